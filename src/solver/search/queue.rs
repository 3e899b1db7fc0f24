//! A priority queue of table entries with small integer costs: cheapest first, and newest first on a tie.

use crate::solver::effort::{BoundedVec, LimitReached};

const COSTS: usize = 2048;
const END: u32 = u32::MAX;

/// An entry may be in the queue only once at a time.
pub struct Queue {
    /// One bit for each cost that has an entry; the other `heads` hold rubbish.
    occupied: [u64; COSTS / 64],
    /// One bit for each word of `occupied` that is not zero.
    summary: u32,
    heads: [u32; COSTS],
    /// By entry, the next of the same cost.
    links: BoundedVec<u32>,
}

impl Default for Queue {
    fn default() -> Self {
        Self { occupied: [0; COSTS / 64], summary: 0, heads: [END; COSTS], links: BoundedVec::default() }
    }
}

impl Queue {
    pub const ENTRY_BYTES: usize = size_of::<u32>();

    #[inline(always)]
    pub fn reset(&mut self, entries: usize) {
        (self.occupied, self.summary) = ([0; COSTS / 64], 0);
        self.links.reset(entries);
    }

    /// Makes room for the next entry of the table.
    #[inline(always)]
    pub fn admit(&mut self) -> Result<(), LimitReached> {
        self.links.push(END)
    }

    /// The least cost of any entry, or more than any cost if there is none.
    #[inline(always)]
    pub fn least(&self) -> i32 {
        let word = self.summary.trailing_zeros() as usize;
        self.occupied.get(word).map_or(i32::MAX, |bits| (word * 64) as i32 + bits.trailing_zeros() as i32)
    }

    #[inline(always)]
    pub fn push(&mut self, id: u32, cost: i32) {
        let cost = cost.clamp(0, COSTS as i32 - 1) as usize;
        let (word, bit) = (&mut self.occupied[cost / 64], 1 << (cost % 64));
        self.links[id as usize] = if *word & bit == 0 { END } else { self.heads[cost] };
        self.heads[cost] = id;
        *word |= bit;
        self.summary |= 1 << (cost / 64);
    }

    /// The cheapest entry and its cost.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u32, i32)> {
        let cost = self.least() as usize;
        let id = *self.heads.get(cost)?;
        self.heads[cost] = self.links[id as usize];
        let word = &mut self.occupied[cost / 64];
        *word &= !(u64::from(self.heads[cost] == END) << (cost % 64));
        self.summary &= !(u32::from(*word == 0) << (cost / 64));
        Some((id, cost as i32))
    }
}
