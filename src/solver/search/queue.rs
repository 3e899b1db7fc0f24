//! The priority queue of the best-first search. It gives the cheapest entry first, and of those the newest.
//!
//! Costs are small integers, so this is a *bucket queue*: it keeps a linked list of entries for each cost.
//! Two levels of bitmaps say which lists are not empty, so finding the cheapest entry needs no loop.

use crate::solver::effort::{BoundedVec, LimitReached};

/// Costs are clamped to be at least zero and less than this.
const COSTS: usize = 2048;
const END_OF_LIST: u32 = u32::MAX;

/// A position in the queue: its id in the search's table, and its cost.
#[derive(Clone, Copy)]
pub struct Queued {
    pub id: u32,
    pub cost: i32,
}

/// An id must not be pushed while it is already in the queue.
pub struct Queue {
    /// One bit for each cost, which is set if that cost's list has an entry.
    occupied_costs: [u64; COSTS / 64],
    /// One bit for each word of `occupied_costs`, which is set if that word is not zero.
    occupied_words: u32,
    /// The first id in each cost's list. It means nothing unless that cost's bit is set.
    heads: [u32; COSTS],
    /// For each id, the next id in its list.
    links: BoundedVec<u32>,
}

impl Default for Queue {
    fn default() -> Self {
        Self {
            occupied_costs: [0; COSTS / 64],
            occupied_words: 0,
            heads: [END_OF_LIST; COSTS],
            links: BoundedVec::default(),
        }
    }
}

impl Queue {
    /// The memory that each id takes.
    pub const ENTRY_BYTES: usize = size_of::<u32>();

    /// Empties the queue, and sets how many ids it may know.
    #[inline(always)]
    pub fn reset(&mut self, max_ids: usize) {
        self.occupied_costs = [0; COSTS / 64];
        self.occupied_words = 0;
        self.links.reset(max_ids);
    }

    /// Makes room for one more id, so that it can be pushed. Ids count up from 0, as those of a `Table` do.
    #[inline(always)]
    pub fn allow_next_id(&mut self) -> Result<(), LimitReached> {
        self.links.push(END_OF_LIST)
    }

    /// Returns the cost of the cheapest entry, or `i32::MAX` if the queue is empty.
    #[inline(always)]
    pub fn least_cost(&self) -> i32 {
        // In an empty queue this is 32, which is past the last word.
        let word_index = self.occupied_words.trailing_zeros() as usize;
        match self.occupied_costs.get(word_index) {
            Some(word) => (word_index * 64) as i32 + word.trailing_zeros() as i32,
            None => i32::MAX,
        }
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Queued) {
        let cost = entry.cost.clamp(0, COSTS as i32 - 1) as usize;
        let word = &mut self.occupied_costs[cost / 64];
        let bit = 1 << (cost % 64);
        self.links[entry.id as usize] = if *word & bit == 0 { END_OF_LIST } else { self.heads[cost] };
        self.heads[cost] = entry.id;
        *word |= bit;
        self.occupied_words |= 1 << (cost / 64);
    }

    /// Removes the cheapest entry and returns it, unless the queue is empty.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Queued> {
        let cost = self.least_cost() as usize;
        // An empty queue has the cost `i32::MAX`, for which there is no list.
        let id = *self.heads.get(cost)?;
        self.heads[cost] = self.links[id as usize];

        // Each bit is cleared by shifting a condition into place, because the processor could not
        // predict an `if`.
        let list_is_empty = self.heads[cost] == END_OF_LIST;
        let word = &mut self.occupied_costs[cost / 64];
        *word &= !(u64::from(list_is_empty) << (cost % 64));
        let word_is_empty = *word == 0;
        self.occupied_words &= !(u32::from(word_is_empty) << (cost / 64));
        Some(Queued { id, cost: cost as i32 })
    }
}
