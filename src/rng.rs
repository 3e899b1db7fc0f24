//! The random number generator SplitMix64.
//!
//! Deal numbers, seeded games and difficulty grades are defined by its output, so the output must never
//! change.

/// 2^64 divided by the golden ratio. The generator adds it to its state for each output. Multiplying by it is
/// also a cheap hash, because it spreads the low bits of a number over the high ones.
pub(crate) const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

#[derive(Clone, Debug)]
pub struct SplitMix64(u64);

impl SplitMix64 {
    #[inline(always)]
    pub const fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// Makes the generator for `seed` with its first `outputs` outputs skipped, in constant time.
    #[inline(always)]
    pub fn skipping(seed: u64, outputs: u64) -> Self {
        Self(seed.wrapping_add(outputs.wrapping_mul(GOLDEN_RATIO)))
    }

    #[inline(always)]
    pub const fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_RATIO);
        // The shifts and multipliers are those of the standard algorithm.
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ (z >> 31)
    }

    /// Draws a number in `0..bound`, as the next output times `bound`, divided by 2^64.
    #[inline(always)]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }
}
