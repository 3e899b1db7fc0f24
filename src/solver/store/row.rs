//! Lists a tableau's cards in the order of its row, so that its fronts (prefixes) can be hashed and compared.
//!
//! A `Tableau` gives the place of each card, and a `Row` gives the card at each place. Each card is one byte,
//! called a *symbol*: its `Card::index`, and a mark if it is the first of its pile in the row. With `*` for
//! the mark, the piles `4S 9H / 2C KD 7S` become `*4S 9H *2C KD 7S` under the default rules.
//!
//! The mark is on a pile's first card and not on its last, because a front does not say whether its last pile
//! goes on. So the front `*4S 9H *2C` is a plain prefix of every row that begins with those cards and piles.

use fearless_simd::{Simd, prelude::*, u8x64};

use crate::engine::{Card, Engine, Pile, Tableau, Variant};
use crate::rng::SplitMix64;

/// The bits of a symbol that hold the card's index.
const CARD_BITS: u8 = 63;
/// The mark on a symbol whose card begins a pile.
const BEGINS_PILE: u8 = 64;
/// Every card but the four aces can be in the row.
const MAX_LEN: usize = 48;

/// A random odd number for each place. The hash of a front is the sum of each symbol times
/// its place's number.
const MULTIPLIERS: [u64; MAX_LEN] = {
    let mut multipliers = [0; MAX_LEN];
    let mut rng = SplitMix64::new(0);
    let mut place = 0;
    while place < MAX_LEN {
        multipliers[place] = rng.next_u64() | 1;
        place += 1;
    }
    multipliers
};

/// The symbols of a row, and the hash of each of its fronts.
pub struct Row {
    /// Only the first `len` symbols and hashes mean anything.
    symbols: [u8; 64],
    hashes: [u64; MAX_LEN],
    len: usize,
    /// Bit `n` is set if a pile ends after the first `n` cards, and another pile follows it.
    pub pile_ends: u64,
}

impl Row {
    pub const EMPTY: Self = Self { symbols: [0; 64], hashes: [0; MAX_LEN], len: 0, pile_ends: 0 };

    /// Overwrites this with the row of `tableau`. A `Row` is large, so a search reuses one
    /// instead of making many.
    #[inline(always)]
    pub fn write<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>, tableau: &Tableau) {
        self.write_cards_with_tops_marked(engine, tableau);
        let mut symbols = u8x64::load_array_ref(engine.simd, &self.symbols);
        if engine.upward() > 0 {
            // Here a top is the last card of its pile in the row, so each mark moves on to the next card.
            let marks = symbols.shift_elements_right::<1>(BEGINS_PILE) & BEGINS_PILE;
            symbols = (symbols & CARD_BITS) | marks;
        }
        let pile_starts = (symbols & BEGINS_PILE).simd_eq(BEGINS_PILE).to_bitmask();
        self.symbols = symbols.to_array();
        self.len = usize::from(tableau.cards.size());

        // A pile ends wherever another starts, except at place 0.
        let places_in_row = (1 << self.len) - 1;
        self.pile_ends = pile_starts & places_in_row & !1;

        // This hashes past the end of a short row too, because a loop of fixed length is quicker.
        for (slot, hash) in self.hashes.iter_mut().zip(Self::hash_fronts(&self.symbols[..MAX_LEN])) {
            *slot = hash;
        }
    }

    /// Stores each card's index at its place in `symbols`, with the `BEGINS_PILE` bit set on the tops.
    #[inline(always)]
    fn write_cards_with_tops_marked<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>, tableau: &Tableau) {
        let indices = u8x64::load_array(engine.simd, std::array::from_fn(|index| index as u8));
        let marked = engine.lanes(tableau.tops).select(indices | BEGINS_PILE, indices).to_array();
        // Cards that are not on the table all go to place 63, which is beyond the end of any row.
        let places = engine.places(tableau).bitcast::<u8x64<S>>().min(63).to_array();
        // `black_box` makes the compiler read the bytes from memory, instead of picking them out of vectors.
        let (marked, places) = std::hint::black_box((&marked, &places));
        // Cards 0 to 3 are the aces. The `% 64` changes nothing, but spares a bounds check.
        for card in 4..52 {
            self.symbols[usize::from(places[card] % 64)] = marked[card];
        }
    }

    #[inline(always)]
    pub fn symbols(&self) -> &[u8] {
        // The `min` changes nothing, but spares a bounds check. So does the one in `hashes`.
        &self.symbols[..self.len.min(MAX_LEN)]
    }

    /// Returns the hash of the first card, the hash of the first two cards, and so on to the whole row.
    #[inline(always)]
    pub fn hashes(&self) -> &[u64] {
        &self.hashes[..self.len.min(MAX_LEN)]
    }

    /// Returns the `Card::index` of a symbol's card.
    #[inline(always)]
    pub fn card_index(symbol: u8) -> u8 {
        symbol & CARD_BITS
    }

    /// Works out the hash of the first symbol, the hash of the first two symbols, and so on.
    #[inline(always)]
    pub fn hash_fronts(symbols: &[u8]) -> impl Iterator<Item = u64> {
        symbols.iter().zip(&MULTIPLIERS).scan(0, |hash: &mut u64, (&symbol, multiplier)| {
            *hash = hash.wrapping_add(multiplier.wrapping_mul(symbol.into()));
            Some(*hash)
        })
    }

    /// Splits symbols into piles. Each pile keeps the order of the row, so under `top_down` its
    /// top comes first.
    pub fn piles(symbols: &[u8]) -> impl Iterator<Item = Pile> {
        let piles = symbols.chunk_by(|_, next| next & BEGINS_PILE == 0);
        piles.map(|pile| {
            pile.iter().filter_map(|&symbol| Card::from_index(Self::card_index(symbol))).collect()
        })
    }
}
