//! A tableau written out in the order of its row, so that its fronts can be hashed and compared.

use fearless_simd::{Simd, prelude::*, u8x64};

use crate::engine::{Card, Engine, Pile, Tableau, Variant};
use crate::rng::SplitMix64;

/// Set on a card that begins a pile in the row. The mark comes before a card, not after, since a front
/// says nothing of whether its last pile goes on.
const BEGINS_PILE: u8 = 64;

/// An odd multiplier for each place.
const MIXERS: [u64; 48] = {
    let (mut mixers, mut rng, mut place) = ([0; 48], SplitMix64::new(0), 0);
    while place < 48 {
        mixers[place] = rng.next_u64() | 1;
        place += 1;
    }
    mixers
};

pub struct Row {
    symbols: [u8; 64],
    /// Of the first card, of the first two, and so on.
    hashes: [u64; 48],
    len: usize,
    /// Bit `n` is set if the first `n` cards are whole piles, and more follow.
    pub pile_ends: u64,
}

impl Row {
    pub const EMPTY: Self = Self { symbols: [0; 64], hashes: [0; 48], len: 0, pile_ends: 0 };

    /// Makes it the row of `tableau`, in place, since it is too large to copy for nothing.
    #[inline(always)]
    pub fn write<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>, tableau: &Tableau) {
        let indices = u8x64::load_array(engine.simd, std::array::from_fn(|index| index as u8));
        let marked = engine.lanes(tableau.tops).select(indices | BEGINS_PILE, indices).to_array();
        // Absent cards fall beyond the row.
        let places = engine.places(tableau).bitcast::<u8x64<S>>().min(63).to_array();
        let (marked, places) = std::hint::black_box((&marked, &places));
        for card in 4..52 {
            self.symbols[usize::from(places[card] % 64)] = marked[card];
        }
        let mut symbols = u8x64::load_array_ref(engine.simd, &self.symbols);
        if engine.upward() > 0 {
            // A top ends its pile, so the mark belongs to the next card.
            symbols = (symbols & 63) | (symbols.shift_elements_right::<1>(BEGINS_PILE) & BEGINS_PILE);
        }
        let begins = (symbols & BEGINS_PILE).simd_eq(BEGINS_PILE).to_bitmask();
        (self.symbols, self.len) = (symbols.to_array(), usize::from(tableau.cards.size()));
        self.pile_ends = begins & ((1 << self.len) - 1) & !1;
        // All of them, since a loop of a fixed length is quicker.
        for (slot, hash) in self.hashes.iter_mut().zip(Self::hash_fronts(&self.symbols[..48])) {
            *slot = hash;
        }
    }

    #[inline(always)]
    pub fn symbols(&self) -> &[u8] {
        &self.symbols[..self.len.min(48)]
    }

    #[inline(always)]
    pub fn hashes(&self) -> &[u64] {
        &self.hashes[..self.len.min(48)]
    }

    #[inline(always)]
    pub fn hash_fronts(symbols: &[u8]) -> impl Iterator<Item = u64> {
        symbols.iter().zip(&MIXERS).scan(0, |hash: &mut u64, (&symbol, mixer)| {
            *hash = hash.wrapping_add(mixer.wrapping_mul(symbol.into()));
            Some(*hash)
        })
    }

    /// The piles, each in the order of the row.
    pub fn piles(symbols: &[u8]) -> impl Iterator<Item = Pile> {
        let piles = symbols.chunk_by(|_, next| next & BEGINS_PILE == 0);
        piles.map(|pile| pile.iter().filter_map(|symbol| Card::from_index(symbol & 63)).collect())
    }
}
