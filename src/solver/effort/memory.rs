//! Keeps the process within the memory limit.
//!
//! `MemorySplit` divides the limit among the parts of the solver, and everything that grows during a search
//! is a `BoundedVec` whose maximum length fits its part.
//!
//! An allocator may hold on to memory that has been freed, so a vector that kept doubling could leave the
//! process with twice the memory that it uses. A `BoundedVec` therefore doubles only while it is small, and
//! then reserves its maximum length at once. That wastes nothing, because the system supplies each page only
//! when it is first written.

use std::ops::{Deref, DerefMut};

use super::LimitReached;

const MIN_CAPACITY: usize = 64;
/// A vector stops doubling when it would pass its maximum length divided by this.
const DOUBLING_DIVISOR: usize = 32;
/// The bytes that must still be free after a vector grows, so that the caller can go on and
/// report its result.
const HEADROOM_BYTES: usize = 4 << 20;
/// A reservation of fewer bytes than this is made without checking for headroom.
const NEGLIGIBLE_BYTES: usize = HEADROOM_BYTES / 32;

/// The bytes that each part of the solver and the coach may take.
///
/// They add up to 90% of the limit. The rest is for outgrown buffers, the network's weights and the code.
#[derive(Clone, Copy)]
pub struct MemorySplit {
    pub best_first: usize,
    pub patterns: usize,
    pub rounds: usize,
    pub short_lines: usize,
    pub hints: usize,
}

impl MemorySplit {
    /// Divides a memory limit, which is given in bytes.
    pub fn of(limit: usize) -> Self {
        let percent = limit / 100;
        Self {
            best_first: 26 * percent,
            patterns: 52 * percent,
            rounds: 6 * percent,
            short_lines: 5 * percent,
            hints: percent,
        }
    }

    /// Returns the part for the search of patterns with gaps. That search borrows the part of the search by
    /// rounds, because no rule set uses both.
    pub fn gaps(self) -> usize {
        self.rounds
    }

    /// Returns the parts of all the solver's searches together, for a search that runs in their place.
    pub fn solver(self) -> usize {
        self.best_first + self.patterns + self.rounds
    }
}

/// A vector with a maximum length, which returns an error when it cannot grow.
///
/// The maximum is zero until `reset` sets it.
pub struct BoundedVec<T> {
    items: Vec<T>,
    max_len: usize,
}

impl<T> Default for BoundedVec<T> {
    fn default() -> Self {
        Self { items: Vec::new(), max_len: 0 }
    }
}

impl<T> BoundedVec<T> {
    /// Empties the vector and sets its maximum length. It keeps its memory unless that exceeds the maximum.
    #[inline(always)]
    pub fn reset(&mut self, max_len: usize) {
        if self.items.capacity() > max_len {
            self.items = Vec::new();
        }
        self.items.clear();
        self.max_len = max_len;
    }

    pub fn max_len(&self) -> usize {
        self.max_len
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) -> Result<(), LimitReached> {
        if self.items.len() == self.items.capacity() {
            self.grow(self.items.len() + 1)?;
        }
        self.items.push(item);
        Ok(())
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }

    /// Raises the capacity to at least `needed` items: by doubling while the vector is small, and otherwise
    /// to its maximum length. If the system refuses the maximum, it tries doubling instead.
    #[cold]
    fn grow(&mut self, needed: usize) -> Result<(), LimitReached> {
        if needed > self.max_len {
            return Err(LimitReached::Memory);
        }
        let doubled = needed.max(2 * self.items.len()).max(MIN_CAPACITY).min(self.max_len);
        let preferred = if doubled > self.max_len / DOUBLING_DIVISOR { self.max_len } else { doubled };
        if self.try_reserve(preferred) || self.try_reserve(doubled) {
            Ok(())
        } else {
            Err(LimitReached::NoMemory)
        }
    }

    /// Raises the capacity to `capacity` items, if the system has that much memory and some headroom besides.
    fn try_reserve(&mut self, capacity: usize) -> bool {
        // The headroom is held while the items are reserved, which shows that there is room for both.
        let mut headroom = Vec::<u8>::new();
        let needs_headroom = capacity * size_of::<T>() >= NEGLIGIBLE_BYTES;
        if needs_headroom && headroom.try_reserve_exact(HEADROOM_BYTES).is_err() {
            return false;
        }
        let is_reserved = self.items.try_reserve_exact(capacity - self.items.len()).is_ok();
        // Without this, the compiler could remove an allocation that is never used.
        std::hint::black_box(headroom);
        is_reserved
    }
}

impl<T: Clone> BoundedVec<T> {
    #[inline(always)]
    pub fn extend(&mut self, items: &[T]) -> Result<(), LimitReached> {
        if self.items.len() + items.len() > self.items.capacity() {
            self.grow(self.items.len() + items.len())?;
        }
        self.items.extend_from_slice(items);
        Ok(())
    }

    /// Replaces the contents with `len` copies of `item`. After an error the contents are unchanged.
    #[inline(always)]
    pub fn fill(&mut self, len: usize, item: T) -> Result<(), LimitReached> {
        if len > self.items.capacity() {
            self.grow(len)?;
        }
        self.items.clear();
        self.items.resize(len, item);
        Ok(())
    }
}

impl<T> Deref for BoundedVec<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for BoundedVec<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
