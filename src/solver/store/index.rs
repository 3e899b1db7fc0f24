//! Finds numbered entries by their hashes. The entries themselves are kept elsewhere.

use crate::solver::effort::{BoundedVec, LimitReached};

const FIRST_SLOTS: usize = 1024;

/// A number below `bound`, from the high bits of a hash.
#[inline(always)]
pub fn spread(hash: u64, bound: usize) -> usize {
    ((u128::from(hash) * bound as u128) >> 64) as usize
}

#[derive(Default)]
pub struct Index {
    /// Open addressing. Zero is empty; else the entry's number plus one, and hash in the bits to spare.
    slots: BoundedVec<u32>,
    id_bits: u32,
    /// How many more entries it takes before it must be rebuilt.
    room: usize,
}

impl Index {
    /// The most entries, or the highest number of one.
    pub const MOST: usize = 1 << 30;
    /// The bytes that it needs for each entry when it is fullest.
    pub const ENTRY_BYTES: usize = 6;

    /// Empties it, for at most so many `entries` with numbers below `ids`.
    #[inline(always)]
    pub fn reset(&mut self, entries: usize, ids: usize) {
        self.slots.reset(entries * Self::ENTRY_BYTES / size_of::<u32>());
        (self.id_bits, self.room) = ((ids as u32 + 1).next_power_of_two() - 1, 0);
    }

    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.room == 0
    }

    /// Empties it and makes it larger. The caller then adds its `entries` again.
    #[cold]
    pub fn enlarge(&mut self, entries: usize) -> Result<(), LimitReached> {
        let most = self.slots.max_len();
        let slots = (self.slots.len() * if entries < 1 << 18 { 4 } else { 2 }).max(FIRST_SLOTS).min(most);
        let room = if slots == most { slots * 2 / 3 } else { slots / 3 };
        if room <= entries {
            return Err(LimitReached::Memory);
        }
        self.slots.fill(slots, 0)?;
        self.room = room;
        Ok(())
    }

    /// The first answer that `examine` gives for an entry that may have this hash, or else a free slot.
    #[inline(always)]
    pub fn find<T>(&self, hash: u64, mut examine: impl FnMut(u32) -> Option<T>) -> Result<T, usize> {
        let mut at = spread(hash, self.slots.len());
        while let Some(&slot @ 1..) = self.slots.get(at) {
            if (slot ^ hash as u32) & !self.id_bits == 0
                && let Some(answer) = examine((slot & self.id_bits) - 1)
            {
                return Ok(answer);
            }
            at = if at + 1 == self.slots.len() { 0 } else { at + 1 };
        }
        Err(at)
    }

    /// Fills the free slot that `find` gave. The index must not be full.
    #[inline(always)]
    pub fn put(&mut self, at: usize, hash: u64, id: u32) {
        self.slots[at] = hash as u32 & !self.id_bits | (id + 1);
        self.room -= 1;
    }

    #[inline(always)]
    pub fn add(&mut self, hash: u64, id: u32) {
        if let Err(at) = self.find(hash, |_| None::<()>) {
            self.put(at, hash, id);
        }
    }
}
