//! Keeps the process within the memory limit.
//!
//! Everything that grows in a search is a `BoundedVec` with a fixed share of the limit. An allocator may keep
//! what is freed, so a buffer doubles only while it is small, and then asks once for its whole share. The
//! system supplies the pages as they are first used.

use std::ops::{Deref, DerefMut};

use super::LimitReached;

/// A buffer doubles until it would pass this fraction of its share.
const SMALL: usize = 32;
/// What must still be free after a buffer grows, so that the caller can go on and report.
const HEADROOM: usize = 4 << 20;

/// Bytes for each part of the solver. The rest is for outgrown buffers, the weights and the code.
#[derive(Clone, Copy)]
pub struct MemorySplit {
    pub best_first: usize,
    pub patterns: usize,
    pub rounds: usize,
    pub short_lines: usize,
    pub hints: usize,
}

impl MemorySplit {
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
}

/// A vector that says so when it cannot grow.
pub struct BoundedVec<T> {
    items: Vec<T>,
    most: usize,
}

impl<T> Default for BoundedVec<T> {
    fn default() -> Self {
        Self { items: Vec::new(), most: 0 }
    }
}

impl<T> BoundedVec<T> {
    /// Empties it, to hold at most so many items from now on.
    #[inline(always)]
    pub fn reset(&mut self, most: usize) {
        if self.items.capacity() > most {
            self.items = Vec::new();
        }
        self.items.clear();
        self.most = most;
    }

    pub fn max_len(&self) -> usize {
        self.most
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

    #[cold]
    fn grow(&mut self, needed: usize) -> Result<(), LimitReached> {
        if needed > self.most {
            return Err(LimitReached::Memory);
        }
        let doubled = needed.max(2 * self.items.len()).max(64).min(self.most);
        let wanted = if doubled > self.most / SMALL { self.most } else { doubled };
        let is_trifling = |size: usize| size * size_of::<T>() < HEADROOM / 32;
        let mut reserve = |size: usize| {
            let mut headroom = Vec::<u8>::new();
            (is_trifling(size) || headroom.try_reserve_exact(HEADROOM).is_ok())
                && self.items.try_reserve_exact(size - self.items.len()).is_ok()
                && std::hint::black_box(headroom).is_empty()
        };
        if reserve(wanted) || reserve(doubled) { Ok(()) } else { Err(LimitReached::NoMemory) }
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

    /// Makes it `len` copies of `item`. If that fails, it is as it was.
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
