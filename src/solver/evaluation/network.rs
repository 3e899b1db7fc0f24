//! Loads the network's weights, and scores a position with them.

use std::sync::OnceLock;

use fearless_simd::{Simd, i8x16, i16x16, prelude::*};

use super::{FEATURES, Features};
use crate::engine::{Build, Engine, Redeal, RedealWhen, Rules, Tableau, Variant};

pub const HIDDEN_UNITS: usize = 16;
/// A *head* is a set of output weights. There is one for 0 to 3 cards on the table, one for 4
/// to 7, and so on.
pub const HEADS: usize = 13;
/// Scores and stored weights are fixed-point numbers, in which this value stands for 1. So a score of `UNIT`
/// means odds of e to 1.
pub const UNIT: i32 = 64;

/// A file of weights. It has `HIDDEN_UNITS` signed bytes for each feature, and then as many for each head.
pub type Weights = [u8; (FEATURES + HEADS) * HIDDEN_UNITS];

/// The features' weights are padded to this length, so that no `u16` can index past them and a look-up needs
/// no bounds check. The padding is never read or written, so it takes no real memory.
const PADDED_LEN: usize = HIDDEN_UNITS / 2 * (1 << 16) + HIDDEN_UNITS;

/// A game whose limit on redeals is at least this is scored as if it had no limit.
const PLENTY_OF_REDEALS: u8 = 16;

pub struct Network {
    feature_weights: Box<[i8; PADDED_LEN]>,
    heads: [[i16; HIDDEN_UNITS]; HEADS],
}

impl Network {
    /// Returns the network that was trained on the rules most like these. Each is loaded when first needed.
    pub fn for_rules(rules: Rules) -> &'static Self {
        static NETWORKS: [OnceLock<Network>; 6] = [const { OnceLock::new() }; 6];
        let is_rationed = rules.redeal_when == RedealWhen::Stuck
            || rules.max_redeals.is_some_and(|limit| limit < PLENTY_OF_REDEALS);
        // The `reverse` redeal has no networks of its own, and uses those of `bottom_up`.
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

    /// Reads a network from the bytes of a file of weights.
    pub fn new(weights: &Weights) -> Self {
        let (feature_bytes, head_bytes) = weights.split_at(FEATURES * HIDDEN_UNITS);
        let mut feature_weights = vec![0; PADDED_LEN];
        for (weight, byte) in feature_weights.iter_mut().zip(feature_bytes) {
            *weight = byte.cast_signed();
        }
        let mut heads = [[0; HIDDEN_UNITS]; HEADS];
        for (weight, byte) in heads.as_flattened_mut().iter_mut().zip(head_bytes) {
            *weight = byte.cast_signed().into();
        }
        Self { feature_weights: feature_weights.try_into().expect("it has that length"), heads }
    }

    /// Returns the log-odds that good play wins soon from this position, multiplied by `UNIT`.
    #[inline(always)]
    pub fn score<S: Simd, V: Variant>(&self, engine: Engine<S, V>, tableau: &Tableau) -> i32 {
        self.score_features(engine.simd, &Features::of(engine, tableau))
    }

    /// Does the same as `score`, for a position whose features are known.
    #[inline(always)]
    pub fn score_features<S: Simd>(&self, simd: S, features: &Features) -> i32 {
        // There are two running sums, so that each addition need not wait for the one before it.
        let [by_cards, by_redeals] = features.position_features();
        let mut even_sum = self.weights_of(simd, by_cards * 2);
        let mut odd_sum = self.weights_of(simd, by_redeals * 2);
        // `black_box` makes the compiler read the features from memory, instead of picking
        // them out of vectors.
        let (pairs, _) = std::hint::black_box(features.doubled_card_features()).as_chunks();
        for &[even, odd] in pairs {
            even_sum += self.weights_of(simd, even);
            odd_sum += self.weights_of(simd, odd);
        }

        let hidden = (even_sum + odd_sum).max(0);
        let head = i16x16::load_array_ref(simd, &self.heads[features.head()]);
        // Both factors are multiplied by `UNIT`, so the shift divides their product by it once.
        hidden.pairwise_dot_product(head).reduce_sum() >> UNIT.ilog2()
    }

    /// Returns a feature's weights, widened to 16 bits. It takes twice the feature's number, as
    /// `Features` has it.
    #[inline(always)]
    fn weights_of<S: Simd>(&self, simd: S, doubled_feature: u16) -> i16x16<S> {
        let start = usize::from(doubled_feature) * (HIDDEN_UNITS / 2);
        let (low, high) = i8x16::from_slice(simd, &self.feature_weights[start..][..HIDDEN_UNITS]).widen();
        low.combine(high)
    }
}
