//! Charges a position for being like many before it.
//!
//! A search that only follows the evaluation sinks into the back of a hopeless front, where moves are
//! plentiful; so a position pays for a crowded front. The hardest wins need some card to be brought where
//! nothing else calls for it; so a position is cheap if any one card has a rare place or a rare neighbour.
//! The counts are lossy, which is harmless: they only order the search.

use fearless_simd::{Simd, i16x32, prelude::*, u8x64};

use super::tuning::{FRONTS, Style};
use crate::engine::{Engine, Tableau, Variant};
use crate::rng::SplitMix64;
use crate::solver::effort::{BoundedVec, LimitReached};
use crate::solver::store::Row;

const FRONT_COUNTS: usize = 1 << 11;
/// For each card, 64 counts by its place, and 64 by the card before it.
const CARD_COUNTS: usize = 2 * 64 * 64;

#[derive(Default)]
pub struct Novelty {
    fronts: BoundedVec<u32>,
    cards: BoundedVec<u32>,
    /// A random multiplier for each pair of cards.
    mixers: [i16; 32],
    noise: u32,
}

impl Novelty {
    /// The counts of fronts and of cards that a style needs.
    #[inline(always)]
    fn counts(style: &Style) -> [usize; 2] {
        [FRONT_COUNTS * usize::from(style.per_front > 0), CARD_COUNTS * usize::from(style.per_place > 0)]
    }

    #[inline(always)]
    pub fn bytes(style: &Style) -> usize {
        Self::counts(style).iter().sum::<usize>() * size_of::<u32>()
    }

    /// Each `seed` gives a search of its own.
    #[inline(always)]
    pub fn reset(&mut self, style: &Style, seed: u64) -> Result<(), LimitReached> {
        let [fronts, cards] = Self::counts(style);
        if fronts == 0 {
            return Ok(());
        }
        let mut rng = SplitMix64::new(seed);
        self.mixers = std::array::from_fn(|_| rng.next_u64() as i16);
        self.noise = rng.next_u64() as u32;
        self.fronts.reset(FRONT_COUNTS);
        self.cards.reset(CARD_COUNTS);
        self.fronts.fill(fronts, 0)?;
        self.cards.fill(cards, 0)
    }

    #[inline(always)]
    pub fn charge_fronts<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        tableau: &Tableau,
        style: &Style,
    ) -> i32 {
        let Some(counts) = self.fronts.first_chunk_mut::<FRONT_COUNTS>() else { return 0 };
        let places: u8x64<S> = engine.places(tableau).bitcast();
        let mixers = i16x32::load_array_ref(engine.simd, &self.mixers);
        let mut crowding = 0;
        for width in FRONTS {
            // Zero for a card that is behind the front, or absent.
            let front: i16x32<S> = u8x64::splat(engine.simd, width).saturating_sub(places).bitcast();
            let hash =
                front.pairwise_dot_product(mixers).reduce_sum().cast_unsigned().wrapping_mul(0x9E37_79B9);
            crowding += logarithm(count(&mut counts[(hash >> (32 - FRONT_COUNTS.ilog2())) as usize]));
        }
        self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        ((self.noise >> 28) as i32 * style.noise + crowding * style.per_front) / 16
    }

    #[inline(always)]
    pub fn charge_cards(&mut self, row: &Row, style: &Style) -> i32 {
        let Some(counts) = self.cards.first_chunk_mut::<CARD_COUNTS>() else { return 0 };
        let (mut by_place, mut by_neighbour, mut before) = (u32::MAX, u32::MAX, 0);
        for (place, symbol) in row.symbols().iter().enumerate() {
            let card = usize::from(symbol & 63);
            by_place = by_place.min(count(&mut counts[place % 64 * 64 + card]));
            by_neighbour = by_neighbour.min(count(&mut counts[(64 + before) * 64 + card]));
            before = card;
        }
        (style.per_place * logarithm(by_place) + style.per_neighbour * logarithm(by_neighbour)) / 16
    }
}

#[inline(always)]
fn count(counter: &mut u32) -> u32 {
    *counter = counter.wrapping_add(1);
    *counter
}

/// A float's leading bits are its logarithm in sixteenths, near enough, and the same everywhere.
#[inline(always)]
fn logarithm(count: u32) -> i32 {
    ((count as f32).to_bits() >> 19) as i32 - 127 * 16
}
