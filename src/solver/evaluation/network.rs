use std::sync::OnceLock;

use fearless_simd::{Simd, i8x16, i16x16, prelude::*};

use super::{Features, ROWS};
use crate::engine::{Build, Engine, Redeal, RedealWhen, Rules, Tableau, Variant};

pub const HIDDEN: usize = 16;
/// One set of output weights for each fourth number of cards.
pub const HEADS: usize = 13;
/// A score of this much is odds of e to 1; a stored weight of this much is 1.
pub const UNIT: i32 = 64;

/// A file of weights: `ROWS` rows, then `HEADS` rows, of `HIDDEN` signed bytes.
pub type Weights = [u8; (ROWS + HEADS) * HIDDEN];

/// Long enough that no `u16` can index past it, so a lookup needs no check. The padding is never touched.
const PADDED: usize = 8 * (1 << 16) + HIDDEN;

pub struct Network {
    rows: Box<[i8; PADDED]>,
    heads: [[i16; HIDDEN]; HEADS],
}

impl Network {
    /// The network that was trained on rules most like these.
    pub fn for_rules(rules: Rules) -> &'static Self {
        static NETWORKS: [OnceLock<Network>; 6] = [const { OnceLock::new() }; 6];
        let is_rationed =
            rules.redeal_when == RedealWhen::Stuck || rules.max_redeals.is_some_and(|most| most < 16);
        let (index, weights): (usize, &Weights) = match (rules.redeal, rules.build, is_rationed) {
            (Redeal::TopDown, Build::Suit, false) => (0, include_bytes!("weights/top_down.bin")),
            (Redeal::TopDown, Build::Suit, true) => (1, include_bytes!("weights/top_down_rationed.bin")),
            (Redeal::TopDown, Build::Alternate, _) => (2, include_bytes!("weights/top_down_alternate.bin")),
            (_, Build::Suit, false) => (3, include_bytes!("weights/bottom_up.bin")),
            (_, Build::Suit, true) => (4, include_bytes!("weights/bottom_up_rationed.bin")),
            (_, Build::Alternate, _) => (5, include_bytes!("weights/bottom_up_alternate.bin")),
        };
        NETWORKS[index].get_or_init(|| Self::new(weights))
    }

    pub fn new(weights: &Weights) -> Self {
        let (stored, heads) = weights.split_at(ROWS * HIDDEN);
        let mut rows = vec![0; PADDED];
        for (weight, byte) in rows.iter_mut().zip(stored) {
            *weight = byte.cast_signed();
        }
        let head = |head: usize| std::array::from_fn(|unit| heads[head * HIDDEN + unit].cast_signed().into());
        Self { rows: rows.try_into().expect("it has that length"), heads: std::array::from_fn(head) }
    }

    /// The log-odds, in `UNIT`s, that good play wins soon from here.
    #[inline(always)]
    pub fn score<S: Simd, V: Variant>(&self, engine: Engine<S, V>, tableau: &Tableau) -> i32 {
        let (simd, features) = (engine.simd, Features::of(engine, tableau));
        let [one, other] = features.position_rows();
        let mut sums = [self.row(simd, one * 2), self.row(simd, other * 2)];
        for &[one, other] in std::hint::black_box(features.doubled_card_rows()).as_chunks().0 {
            sums = [sums[0] + self.row(simd, one), sums[1] + self.row(simd, other)];
        }
        let hidden = (sums[0] + sums[1]).max(0);
        let head = i16x16::load_array_ref(simd, &self.heads[usize::from(features.cards / 4)]);
        hidden.pairwise_dot_product(head).reduce_sum() >> UNIT.ilog2()
    }

    #[inline(always)]
    fn row<S: Simd>(&self, simd: S, doubled: u16) -> i16x16<S> {
        let (low, high) = i8x16::from_slice(simd, &self.rows[usize::from(doubled) * 8..][..HIDDEN]).widen();
        low.combine(high)
    }
}
