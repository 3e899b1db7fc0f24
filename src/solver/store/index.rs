//! A hash table that holds only the ids of entries. Its owner keeps the entries, and compares them.
//!
//! It uses open addressing with linear probing: an id goes in the first free slot at or after the one that
//! its hash selects.

use crate::solver::effort::{BoundedVec, LimitReached};

const MIN_SLOTS: usize = 1024;
/// With fewer entries than this, the index grows fourfold. With more, it doubles.
const FAST_GROWTH_ENTRIES: usize = 1 << 18;
const EMPTY_SLOT: u32 = 0;

/// Maps a hash to a number below `buckets`. It uses the hash's high bits, and needs no division.
#[inline(always)]
pub fn bucket_of(hash: u64, buckets: usize) -> usize {
    ((u128::from(hash) * buckets as u128) >> 64) as usize
}

#[derive(Default)]
pub struct Index {
    /// A slot that is in use holds an id plus one in the bits of `id_mask`. Its other bits are those of the
    /// entry's hash, which let `find` pass over most wrong entries without looking at them.
    slots: BoundedVec<u32>,
    id_mask: u32,
    /// How many more entries can be added before the index must be enlarged.
    room: usize,
}

impl Index {
    /// Neither the number of entries nor any id may exceed this.
    pub const MAX_ENTRIES: usize = 1 << 30;
    /// The bytes that the index needs for each entry. A slot has four, and at most two slots
    /// in three are used.
    pub const ENTRY_BYTES: usize = 6;

    /// Empties the index, and prepares it for up to `max_entries` entries whose ids are below `id_limit`.
    /// It then counts as full, so `enlarge` must be called before the first entry is added.
    #[inline(always)]
    pub fn reset(&mut self, max_entries: usize, id_limit: usize) {
        self.slots.reset(max_entries * Self::ENTRY_BYTES / size_of::<u32>());
        self.id_mask = (id_limit as u32 + 1).next_power_of_two() - 1;
        self.room = 0;
    }

    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.room == 0
    }

    /// Makes the index larger, which also empties it. The caller must then add its `entries` entries again.
    #[cold]
    pub fn enlarge(&mut self, entries: usize) -> Result<(), LimitReached> {
        let max_slots = self.slots.max_len();
        let growth = if entries < FAST_GROWTH_ENTRIES { 4 } else { 2 };
        let slots = (self.slots.len() * growth).max(MIN_SLOTS).min(max_slots);
        // A sparse index is faster, so only a third of the slots are used until it can grow no more.
        let capacity = if slots == max_slots { slots * 2 / 3 } else { slots / 3 };
        if capacity <= entries {
            return Err(LimitReached::Memory);
        }
        self.slots.fill(slots, EMPTY_SLOT)?;
        self.room = capacity;
        Ok(())
    }

    /// Returns the id of the first entry that may have this hash and that `is_match` accepts. If there is
    /// none, the error is the free slot where such an entry belongs.
    #[inline(always)]
    pub fn find(&self, hash: u64, mut is_match: impl FnMut(u32) -> bool) -> Result<u32, usize> {
        let mut at = bucket_of(hash, self.slots.len());
        while let Some(&slot) = self.slots.get(at)
            && slot != EMPTY_SLOT
        {
            let hash_bits_agree = (slot ^ hash as u32) & !self.id_mask == 0;
            if hash_bits_agree {
                let id = (slot & self.id_mask) - 1;
                if is_match(id) {
                    return Ok(id);
                }
            }
            at = if at + 1 == self.slots.len() { 0 } else { at + 1 };
        }
        Err(at)
    }

    /// Puts an entry in the free slot that `find` returned. The index must not be full.
    #[inline(always)]
    pub fn put(&mut self, free_slot: usize, hash: u64, id: u32) {
        self.slots[free_slot] = (hash as u32 & !self.id_mask) | (id + 1);
        self.room -= 1;
    }

    /// Adds an entry without looking for an equal one. The index must not be full.
    #[inline(always)]
    pub fn add(&mut self, hash: u64, id: u32) {
        if let Err(free_slot) = self.find(hash, |_| false) {
            self.put(free_slot, hash, id);
        }
    }
}
