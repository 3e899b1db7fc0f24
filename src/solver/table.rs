//! The positions that a search has met, remembered exactly and numbered in order of arrival.

use fearless_simd::{Simd, prelude::*};
use xxhash_rust::xxh3::xxh3_128;

use crate::engine::{CardSet, Engine, Tableau, Variant};

/// A whole `Tableau` in one cache line: 56 places, then the tops with the redeals left in the top byte.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key([u64; 8]);

impl Key {
    #[inline(always)]
    pub fn of(tableau: &Tableau) -> Self {
        let (words, _) = tableau.places.as_chunks::<8>();
        let mut key = [tableau.tops.bits() | u64::from(tableau.redeals_left) << 56; 8];
        for (word, bytes) in key.iter_mut().zip(&words[..7]) {
            *word = u64::from_le_bytes(bytes.map(|place| place as u8));
        }
        Self(key)
    }

    #[inline(always)]
    pub fn unpack<S: Simd, V: Variant>(&self, engine: Engine<S, V>) -> Tableau {
        let mut tableau = Tableau {
            tops: CardSet::from_bits(self.0[7]),
            redeals_left: (self.0[7] >> 56) as u8,
            ..Tableau::EMPTY
        };
        for (places, word) in tableau.places.as_chunks_mut::<8>().0.iter_mut().zip(&self.0[..7]) {
            *places = word.to_le_bytes().map(|place| place as i8);
        }
        tableau.cards = CardSet::from_bits(engine.places(&tableau).simd_ge(engine.splat(0)).to_bitmask());
        tableau
    }

    #[inline(always)]
    pub fn fingerprint(&self) -> u128 {
        xxh3_128(self.0.map(u64::to_le_bytes).as_flattened())
    }

    /// Only chooses where to look: equal hashes are never taken for equal keys.
    #[inline(always)]
    pub fn hash(&self) -> u32 {
        #[inline(always)]
        fn fold(a: u64, b: u64) -> u64 {
            let product = u128::from(a) * u128::from(b);
            product as u64 ^ (product >> 64) as u64
        }
        let words = &self.0;
        let mixed = fold(words[0] ^ 0x243F_6A88_85A3_08D3, words[1] ^ 0x1319_8A2E_0370_7344)
            ^ fold(words[2] ^ 0xA409_3822_299F_31D0, words[3] ^ 0x082E_FA98_EC4E_6C89)
            ^ fold(words[4] ^ 0x4528_21E6_38D0_1377, words[5] ^ 0xBE54_66CF_34E9_0C6C)
            ^ fold(words[6] ^ 0xC0AC_29B7_C97C_50DD, words[7] ^ 0x3F84_D5B5_B547_0917);
        (mixed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32
    }
}

const FIRST_SLOTS: usize = 512;
/// Room for more entries than this is not worth keeping for the next deal.
const LARGE: usize = 1 << 16;

/// Each key with a `Note` about it.
pub struct Table<Note> {
    /// Open addressing, at most half full: a hash above, the entry's number plus one below.
    slots: Vec<u64>,
    keys: Vec<Key>,
    pub notes: Vec<Note>,
}

impl<Note> Default for Table<Note> {
    fn default() -> Self {
        Self { slots: Vec::new(), keys: Vec::new(), notes: Vec::new() }
    }
}

impl<Note> Table<Note> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    #[inline(always)]
    pub fn key(&self, id: u32) -> &Key {
        &self.keys[id as usize]
    }

    pub fn is_large(&self) -> bool {
        self.keys.capacity() > LARGE
    }

    pub fn clear(&mut self) {
        self.slots.clear();
        self.keys.clear();
        self.notes.clear();
    }

    /// The key's number, and whether it is new and so has been given `note`.
    #[inline(always)]
    pub fn insert(&mut self, key: &Key, note: Note) -> (u32, bool) {
        if self.keys.len() * 2 >= self.slots.len() {
            self.grow();
        }
        let hash = key.hash();
        let mut index = hash as usize;
        loop {
            index &= self.slots.len() - 1;
            let slot = self.slots[index];
            if slot == 0 {
                break;
            }
            if (slot >> 32) as u32 == hash && self.key(slot as u32 - 1) == key {
                return (slot as u32 - 1, false);
            }
            index += 1;
        }
        self.keys.push(*key);
        self.notes.push(note);
        self.slots[index] = u64::from(hash) << 32 | self.keys.len() as u64;
        (self.keys.len() as u32 - 1, true)
    }

    #[cold]
    fn grow(&mut self) {
        if self.slots.is_empty() {
            return self.slots.resize(FIRST_SLOTS, 0);
        }
        let mut slots = vec![0; self.slots.len() * if self.keys.len() < 1 << 12 { 4 } else { 2 }];
        let mask = slots.len() - 1;
        for &slot in self.slots.iter().filter(|&&slot| slot != 0) {
            let mut index = (slot >> 32) as usize & mask;
            while slots[index] != 0 {
                index = (index + 1) & mask;
            }
            slots[index] = slot;
        }
        self.slots = slots;
    }
}
