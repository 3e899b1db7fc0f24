//! Raises the cost of a position that resembles many earlier ones, so that the best-first search
//! tries new things.
//!
//! It measures resemblance in two ways:
//!
//! - By *fronts* (prefixes of the row). A move near the back of the row leaves its first cards as they are.
//!   If those are hopeless, a search that only follows the network can waste millions of nodes on rearranging
//!   the back. So a position costs more, the more positions have begun with the same cards.
//! - By *cards*. The hardest wins need some card to be brought to a place that the network sees no reason
//!   for. So a position is cheap if any one of its cards has a place, or a neighbour, that it has seldom had.
//!
//! Fronts whose hashes collide share a count. That is harmless, because the counts only order the search.

use fearless_simd::{Simd, i16x32, prelude::*, u8x64};

use super::tuning::{COUNTED_FRONT_WIDTHS, CostWeights};
use crate::engine::{Engine, Tableau, Variant};
use crate::rng::SplitMix64;
use crate::solver::effort::{BoundedVec, LimitReached};
use crate::solver::store::Row;

/// The fronts of all widths are hashed into one table of this many counters.
const FRONT_COUNTERS: usize = 1 << 11;
/// The counters for cards are two tables of 64 by 64. The first is indexed by a place and the card that is
/// there. The second is indexed by a card and the card that follows it in the row.
const CARD_COUNTERS: usize = 2 * 64 * 64;
const FIRST_NEIGHBOUR_COUNTER: usize = 64 * 64;

/// This is 2^32 divided by the golden ratio. Multiplying by it mixes every bit of a number
/// into the high bits.
const HASH_MULTIPLIER: u32 = 0x9E37_79B9;
// The constants of a linear congruential generator, which is random enough for noise and very cheap.
const NOISE_MULTIPLIER: u32 = 1_664_525;
const NOISE_INCREMENT: u32 = 1_013_904_223;

/// Counts how often the search has seen each front, and each card in each place and beside each neighbour.
#[derive(Default)]
pub struct Novelty {
    front_counts: BoundedVec<u32>,
    card_counts: BoundedVec<u32>,
    /// Random numbers for hashing a front. Each is multiplied by the places of two cards.
    front_multipliers: [i16; 32],
    /// The state of the generator of noise.
    noise_state: u32,
}

impl Novelty {
    /// Returns the memory that the counters take in a search with these weights.
    #[inline(always)]
    pub fn bytes(weights: &CostWeights) -> usize {
        (front_counters_needed(weights) + card_counters_needed(weights)) * size_of::<u32>()
    }

    /// Sets all counts to zero, and chooses new hashes and noise from `seed`.
    #[inline(always)]
    pub fn reset(&mut self, weights: &CostWeights, seed: u64) -> Result<(), LimitReached> {
        if Self::bytes(weights) == 0 {
            // These weights give novelty no cost, as in `Stage::Quick`, so nothing will be counted.
            return Ok(());
        }
        let mut rng = SplitMix64::new(seed);
        self.front_multipliers = std::array::from_fn(|_| rng.next_u64() as i16);
        self.noise_state = rng.next_u64() as u32;
        // `reset` sets only the maximum length of each table. `fill` then makes the counters, or none if
        // these weights do not use that table.
        self.front_counts.reset(FRONT_COUNTERS);
        self.card_counts.reset(CARD_COUNTERS);
        self.front_counts.fill(front_counters_needed(weights), 0)?;
        self.card_counts.fill(card_counters_needed(weights), 0)
    }

    /// Counts the fronts of a position. Returns a cost that grows with how often they have been
    /// seen, plus noise.
    #[inline(always)]
    pub fn cost_of_fronts<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        tableau: &Tableau,
        weights: &CostWeights,
    ) -> i32 {
        if weights.common_front <= 0 {
            return 0;
        }
        // Taking the table as an array of known length spares the bounds checks.
        let Some(counts) = self.front_counts.first_chunk_mut::<FRONT_COUNTERS>() else { return 0 };
        let places: u8x64<S> = engine.places(tableau).bitcast();
        let multipliers = i16x32::load_array_ref(engine.simd, &self.front_multipliers);
        let mut sum_of_logs = 0;
        for width in COUNTED_FRONT_WIDTHS {
            let counter = &mut counts[front_bucket(engine, places, width, multipliers)];
            sum_of_logs += log2_in_sixteenths(increment(counter));
        }
        self.noise_state = self.noise_state.wrapping_mul(NOISE_MULTIPLIER).wrapping_add(NOISE_INCREMENT);
        // The generator's four highest bits give a number from 0 to 15.
        let random_sixteenths = (self.noise_state >> 28) as i32;
        (random_sixteenths * weights.noise + sum_of_logs * weights.common_front) / 16
    }

    /// Counts the place and the neighbour of each card in a row. Returns a cost that grows with how often the
    /// rarest place, and the rarest pair of neighbours, have been seen.
    #[inline(always)]
    pub fn cost_of_cards(&mut self, row: &Row, weights: &CostWeights) -> i32 {
        // The table is empty if these weights do not use it.
        let Some(counts) = self.card_counts.first_chunk_mut::<CARD_COUNTERS>() else { return 0 };
        let mut least_place_count = u32::MAX;
        let mut least_neighbour_count = u32::MAX;
        // The first card has no neighbour before it. Card 0 is an ace, which is never in a row, so it
        // stands for that.
        let mut previous_card = 0;
        for (place, &symbol) in row.symbols().iter().enumerate() {
            let card = usize::from(Row::card_index(symbol));
            // The `% 64` changes nothing, but spares a bounds check.
            let place_count = increment(&mut counts[place % 64 * 64 + card]);
            least_place_count = least_place_count.min(place_count);
            let neighbour_count = increment(&mut counts[FIRST_NEIGHBOUR_COUNTER + previous_card * 64 + card]);
            least_neighbour_count = least_neighbour_count.min(neighbour_count);
            previous_card = card;
        }
        let for_place = weights.common_place * log2_in_sixteenths(least_place_count);
        let for_neighbour = weights.common_neighbour * log2_in_sixteenths(least_neighbour_count);
        (for_place + for_neighbour) / 16
    }
}

/// Returns how many counters for fronts a search with these weights needs.
#[inline(always)]
fn front_counters_needed(weights: &CostWeights) -> usize {
    if weights.common_front > 0 { FRONT_COUNTERS } else { 0 }
}

/// Returns how many counters for cards a search with these weights needs.
#[inline(always)]
fn card_counters_needed(weights: &CostWeights) -> usize {
    if weights.common_place > 0 { CARD_COUNTERS } else { 0 }
}

/// Hashes the first `width` cards of the row to the index of a counter. `places` has each card's place.
#[inline(always)]
fn front_bucket<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    places: u8x64<S>,
    width: u8,
    multipliers: i16x32<S>,
) -> usize {
    // This is each card's distance to the end of the front. It is zero for a card that lies behind the front or
    // is home, so only the front's cards affect the hash. The bytes are taken in pairs, as 32 numbers.
    let distances_to_end: i16x32<S> = u8x64::splat(engine.simd, width).saturating_sub(places).bitcast();
    let sum = distances_to_end.pairwise_dot_product(multipliers).reduce_sum();
    let hash = sum.cast_unsigned().wrapping_mul(HASH_MULTIPLIER);
    (hash >> (u32::BITS - FRONT_COUNTERS.ilog2())) as usize
}

/// Adds one to a counter, and returns its new value.
#[inline(always)]
fn increment(counter: &mut u32) -> u32 {
    *counter = counter.wrapping_add(1);
    *counter
}

/// Returns about 16 times the base-2 logarithm of `count`: 0 for 1, 16 for 2, 24 for 3, and 32 for 4.
///
/// It reads the exponent and the first four bits of the fraction of an `f32`. Unlike a library's logarithm,
/// that gives the same result on every machine.
#[inline(always)]
fn log2_in_sixteenths(count: u32) -> i32 {
    const FRACTION_BITS: u32 = 23;
    const EXPONENT_BIAS: i32 = 127;
    ((count as f32).to_bits() >> (FRACTION_BITS - 4)) as i32 - EXPONENT_BIAS * 16
}
