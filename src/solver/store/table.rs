//! A set of the positions that a search has met. Each gets an id: 0 for the first added, 1 for the
//! next, and so on.

use fearless_simd::{Simd, i8x64, prelude::*, u64x8};

use super::Index;
use crate::engine::{ABSENT, CardSet, Engine, Tableau, Variant};
use crate::solver::effort::{BoundedVec, LimitReached};

/// A whole `Tableau`, packed into the 64 bytes of one cache line.
///
/// The first seven words hold the first 56 of its `places`, which include those of all 52 cards. The last
/// word holds its `tops`, with its `redeals_left` in the highest byte.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key([u64; 8]);

const PLACE_WORDS: usize = 7;
const REDEALS_SHIFT: u32 = 56;

impl Key {
    #[inline(always)]
    pub fn of(tableau: &Tableau) -> Self {
        let mut words = [0; 8];
        let (place_chunks, _) = tableau.places.as_chunks::<8>();
        for (word, places) in words.iter_mut().zip(&place_chunks[..PLACE_WORDS]) {
            *word = u64::from_le_bytes(places.map(|place| place as u8));
        }
        words[PLACE_WORDS] = tableau.tops.bits() | (tableau.redeals_left << REDEALS_SHIFT);
        Self(words)
    }

    /// Makes a key for something other than a tableau, which its owner has packed into 64 bytes.
    #[inline(always)]
    pub fn from_bytes(bytes: &[u8; 64]) -> Self {
        let (words, _) = bytes.as_chunks::<8>();
        Self(std::array::from_fn(|word| u64::from_le_bytes(words[word])))
    }

    /// Returns the bytes that this key was made from.
    #[inline(always)]
    pub fn bytes(&self) -> [u8; 64] {
        let words = self.0.map(u64::to_le_bytes);
        std::array::from_fn(|byte| words[byte / 8][byte % 8])
    }

    /// Returns the tableau that this key was made from.
    #[inline(always)]
    pub fn unpack<S: Simd, V: Variant>(&self, engine: Engine<S, V>) -> Tableau {
        let bytes: i8x64<S> = u64x8::load_array_ref(engine.simd, &self.0.map(u64::to_le)).bitcast();
        let places = engine.lanes(CardSet::DECK).select(bytes, engine.splat(ABSENT));
        let last_word = self.0[PLACE_WORDS];
        // `from_bits` drops the bits that stand for no card.
        Tableau {
            places: places.to_array(),
            cards: CardSet::from_bits(bytes.simd_ge(engine.splat(0)).to_bitmask()),
            tops: CardSet::from_bits(last_word),
            redeals_left: last_word >> REDEALS_SHIFT,
        }
    }

    /// Hashes the key by multiplying its words in pairs. The constants are arbitrary: they are digits of pi.
    #[inline(always)]
    pub fn hash(&self) -> u64 {
        let words = &self.0;
        folded_product(words[0] ^ 0x243F_6A88_85A3_08D3, words[1] ^ 0x1319_8A2E_0370_7344)
            ^ folded_product(words[2] ^ 0xA409_3822_299F_31D0, words[3] ^ 0x082E_FA98_EC4E_6C89)
            ^ folded_product(words[4] ^ 0x4528_21E6_38D0_1377, words[5] ^ 0xBE54_66CF_34E9_0C6C)
            ^ folded_product(words[6] ^ 0xC0AC_29B7_C97C_50DD, words[7] ^ 0x3F84_D5B5_B547_0917)
    }
}

/// Mixes two words into one, by combining the high and low halves of their 128-bit product.
#[inline(always)]
fn folded_product(left: u64, right: u64) -> u64 {
    let product = u128::from(left) * u128::from(right);
    product as u64 ^ (product >> 64) as u64
}

/// Where `Table::insert` found or put a key.
#[derive(Clone, Copy)]
pub struct Entry {
    pub id: u32,
    pub is_new: bool,
}

/// A set of keys, each with a `Note`: whatever the search wants to remember about that position.
pub struct Table<Note> {
    index: Index,
    keys: BoundedVec<Key>,
    /// The note of each entry, by its id.
    pub notes: BoundedVec<Note>,
}

impl<Note> Default for Table<Note> {
    fn default() -> Self {
        Self { index: Index::default(), keys: BoundedVec::default(), notes: BoundedVec::default() }
    }
}

impl<Note> Table<Note> {
    /// The memory that one entry takes.
    pub const ENTRY_BYTES: usize = size_of::<Key>() + size_of::<Note>() + Index::ENTRY_BYTES;

    /// Empties the table, and sets how many entries it may hold.
    #[inline(always)]
    pub fn reset(&mut self, max_entries: usize) {
        let max_entries = max_entries.min(Index::MAX_ENTRIES);
        self.index.reset(max_entries, max_entries);
        self.keys.reset(max_entries);
        self.notes.reset(max_entries);
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.notes.len()
    }

    #[inline(always)]
    pub fn key(&self, id: u32) -> &Key {
        &self.keys[id as usize]
    }

    /// Adds a key with its note. If the key is already there, it keeps the note that it has.
    ///
    /// After an error the table must be reset before it is used again.
    #[inline(always)]
    pub fn insert(&mut self, key: &Key, note: Note) -> Result<Entry, LimitReached> {
        if self.index.is_full() {
            self.enlarge_index()?;
        }
        let hash = key.hash();
        let new_id = self.len() as u32;
        match self.index.find(hash, |id| self.key(id) == key) {
            Ok(id) => Ok(Entry { id, is_new: false }),
            Err(free_slot) => {
                self.keys.push(*key)?;
                self.notes.push(note)?;
                self.index.put(free_slot, hash, new_id);
                Ok(Entry { id: new_id, is_new: true })
            }
        }
    }

    #[cold]
    fn enlarge_index(&mut self) -> Result<(), LimitReached> {
        self.index.enlarge(self.keys.len())?;
        for (id, key) in self.keys.iter().enumerate() {
            self.index.add(key.hash(), id as u32);
        }
        Ok(())
    }
}
