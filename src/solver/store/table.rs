//! The positions that a search has met, remembered exactly and numbered in order of arrival.

use fearless_simd::{Simd, i8x64, prelude::*, u64x8};

use super::Index;
use crate::engine::{ABSENT, CardSet, Engine, Tableau, Variant};
use crate::solver::effort::{BoundedVec, LimitReached};

/// A whole `Tableau` in one cache line: 56 places, then the tops with the redeals left in the top byte.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key([u64; 8]);

impl Key {
    #[inline(always)]
    pub fn of(tableau: &Tableau) -> Self {
        let (words, _) = tableau.places.as_chunks::<8>();
        let mut key = [tableau.tops.bits() | tableau.redeals_left << 56; 8];
        for (word, bytes) in key.iter_mut().zip(&words[..7]) {
            *word = u64::from_le_bytes(bytes.map(|place| place as u8));
        }
        Self(key)
    }

    #[inline(always)]
    pub fn unpack<S: Simd, V: Variant>(&self, engine: Engine<S, V>) -> Tableau {
        let stored: i8x64<S> = u64x8::load_array_ref(engine.simd, &self.0.map(u64::to_le)).bitcast();
        let places = engine.lanes(CardSet::DECK).select(stored, engine.splat(ABSENT));
        Tableau {
            places: places.to_array(),
            cards: CardSet::from_bits(stored.simd_ge(engine.splat(0)).to_bitmask()),
            tops: CardSet::from_bits(self.0[7]),
            redeals_left: self.0[7] >> 56,
        }
    }

    #[inline(always)]
    pub fn hash(&self) -> u64 {
        #[inline(always)]
        fn fold(a: u64, b: u64) -> u64 {
            let product = u128::from(a) * u128::from(b);
            product as u64 ^ (product >> 64) as u64
        }
        let words = &self.0;
        fold(words[0] ^ 0x243F_6A88_85A3_08D3, words[1] ^ 0x1319_8A2E_0370_7344)
            ^ fold(words[2] ^ 0xA409_3822_299F_31D0, words[3] ^ 0x082E_FA98_EC4E_6C89)
            ^ fold(words[4] ^ 0x4528_21E6_38D0_1377, words[5] ^ 0xBE54_66CF_34E9_0C6C)
            ^ fold(words[6] ^ 0xC0AC_29B7_C97C_50DD, words[7] ^ 0x3F84_D5B5_B547_0917)
    }
}

/// Where `Table::insert` found or put a key.
#[derive(Clone, Copy)]
pub struct Entry {
    pub id: u32,
    pub is_new: bool,
}

/// Each key with a `Note` about it.
pub struct Table<Note> {
    index: Index,
    keys: BoundedVec<Key>,
    pub notes: BoundedVec<Note>,
}

impl<Note> Default for Table<Note> {
    fn default() -> Self {
        Self { index: Index::default(), keys: BoundedVec::default(), notes: BoundedVec::default() }
    }
}

impl<Note> Table<Note> {
    pub const ENTRY_BYTES: usize = size_of::<Key>() + size_of::<Note>() + Index::ENTRY_BYTES;

    /// Empties it, to hold at most so many entries.
    #[inline(always)]
    pub fn reset(&mut self, entries: usize) {
        let entries = entries.min(Index::MOST);
        self.index.reset(entries, entries);
        self.keys.reset(entries);
        self.notes.reset(entries);
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.notes.len()
    }

    #[inline(always)]
    pub fn key(&self, id: u32) -> &Key {
        &self.keys[id as usize]
    }

    /// The key's number, and whether it is new and so has been given `note`. After an error, reset it.
    #[inline(always)]
    pub fn insert(&mut self, key: &Key, note: Note) -> Result<Entry, LimitReached> {
        if self.index.is_full() {
            self.enlarge()?;
        }
        let (hash, id) = (key.hash(), self.len() as u32);
        match self.index.find(hash, |known| (self.key(known) == key).then_some(known)) {
            Ok(known) => Ok(Entry { id: known, is_new: false }),
            Err(free) => {
                self.keys.push(*key)?;
                self.notes.push(note)?;
                self.index.put(free, hash, id);
                Ok(Entry { id, is_new: true })
            }
        }
    }

    #[cold]
    fn enlarge(&mut self) -> Result<(), LimitReached> {
        self.index.enlarge(self.keys.len())?;
        (0..).zip(&*self.keys).for_each(|(id, key)| self.index.add(key.hash(), id));
        Ok(())
    }
}
