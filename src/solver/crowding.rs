//! Charges a position for beginning like many before it.
//!
//! Moves at the back of the row are plentiful and leave the front as it is, while a change at the front
//! renews all that lies behind. Without this charge a search sinks into the back of a hopeless front.
//! The counts are lossy, which is harmless: they only order the search.

use fearless_simd::{Simd, i16x32, prelude::*, u8x64};

use super::tuning::{FRONTS, NOISE};
use crate::engine::{Engine, Tableau, Variant};
use crate::rng::SplitMix64;

const MOST_COUNTS: usize = 1 << 18;

#[derive(Default)]
pub struct Crowding {
    counts: Vec<u32>,
    /// A random multiplier for each pair of cards.
    keys: [i16; 32],
    noise: u32,
}

/// For each width in `FRONTS`, how many positions have had the same cards in those places.
pub struct Crowd(pub [u32; FRONTS.len()]);

impl Crowding {
    /// Makes ready for about so many `positions`. Each `seed` gives a search of its own.
    pub fn reset(&mut self, positions: usize, seed: u64) {
        let mut rng = SplitMix64::new(seed);
        self.keys = std::array::from_fn(|_| rng.next_u64() as i16);
        self.noise = rng.next_u64() as u32;
        self.counts.clear();
        self.counts.resize((positions / 4).next_power_of_two().min(MOST_COUNTS), 0);
    }

    #[inline(always)]
    pub fn join<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>, tableau: &Tableau) -> Crowd {
        let places: u8x64<S> = engine.places(tableau).bitcast();
        let keys = i16x32::load_array_ref(engine.simd, &self.keys);
        let mut crowd = [0; FRONTS.len()];
        for (size, width) in crowd.iter_mut().zip(FRONTS) {
            // Zero for a card that is behind the front, or absent.
            let front: i16x32<S> = u8x64::splat(engine.simd, width).saturating_sub(places).bitcast();
            let hash =
                front.pairwise_dot_product(keys).reduce_sum().cast_unsigned().wrapping_mul(0x9E37_79B9);
            let slot = (hash >> (32 - MOST_COUNTS.ilog2())) as usize & (self.counts.len() - 1);
            self.counts[slot] += 1;
            *size = self.counts[slot];
        }
        Crowd(crowd)
    }

    #[inline(always)]
    pub fn charge(&mut self, crowd: &Crowd, weight: i32) -> i32 {
        self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let mut charge = (self.noise >> 28) as i32 * NOISE;
        for size in crowd.0 {
            // A float's leading bits are its logarithm in sixteenths, near enough, and the same everywhere.
            charge += weight * (((size as f32).to_bits() >> 19) as i32 - 127 * 16);
        }
        charge / 16
    }
}
