//! Chooses which fronts (prefixes of the row) are worth trying to prove dead.
//!
//! A *probe* is a short search that tries to prove one front dead. It pays best on a front that many
//! positions share, because a success settles them all. So this module counts how often each front has been
//! seen, and asks for a probe when the count becomes large, and again each time that it doubles.
//!
//! Fronts whose hashes collide disturb each other's counts. That is harmless, because the counts only decide
//! where effort goes.

use arrayvec::ArrayVec;

use crate::solver::effort::{BoundedVec, LimitReached};
use crate::solver::search::tuning::{PROBE_NODES_PER_SIGHTING, SIGHTINGS_BEFORE_PROBE};
use crate::solver::store::{Row, bucket_of};

// The table of counters starts small, so that an easy deal does not pay for clearing a large one.
const MIN_COUNTERS: usize = 1 << 10;
const MAX_COUNTERS: usize = 1 << 17;
const GROWTH: usize = 16;

/// A request to try to prove a front dead.
#[derive(Clone, Copy)]
pub struct Probe {
    /// How many cards the front has.
    pub width: u8,
    /// How many nodes the attempt may take.
    pub nodes: u64,
}

/// A row has at most 12 piles, and gives at most one probe for each.
pub type Probes = ArrayVec<Probe, 12>;

/// The count of one front in the high 24 bits, and a *tag* in the low 8. The tag is a byte of the front's
/// hash, which tells it from most other fronts that map to the same counter.
#[derive(Clone, Copy)]
struct Counter(u32);

impl Counter {
    #[inline(always)]
    fn new(count: u32, tag: u8) -> Self {
        Self((count << 8) | u32::from(tag))
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.0 >> 8
    }

    #[inline(always)]
    fn tag(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    fn increment(&mut self) {
        self.0 = self.0.wrapping_add(1 << 8);
    }

    /// Records that a different front mapped to this counter. That halves the count, and if nothing is left
    /// of it, the new front takes the counter over.
    #[inline(always)]
    fn collide(&mut self, new_tag: u8) {
        let halved = self.count() / 2;
        *self = if halved == 0 { Self::new(1, new_tag) } else { Self::new(halved, self.tag()) };
    }
}

/// Counts how often each front has been seen.
#[derive(Default)]
pub struct FrontCounts {
    counters: BoundedVec<Counter>,
    rows_counted: usize,
}

impl FrontCounts {
    /// Forgets all counts, and sets how much memory they may take.
    pub fn reset(&mut self, bytes: usize) {
        self.counters.reset((bytes / size_of::<Counter>()).min(MAX_COUNTERS));
        self.rows_counted = 0;
    }

    /// Counts each front of `row` that ends where a pile does. It adds a probe to `due` for each one that has
    /// now been seen often enough, the narrowest first.
    #[inline(always)]
    pub fn count(&mut self, row: &Row, due: &mut Probes) -> Result<(), LimitReached> {
        self.grow_if_crowded()?;
        self.rows_counted += 1;
        // Each set bit is the width of a front.
        let mut widths = row.pile_ends;
        while widths != 0 {
            let width = widths.trailing_zeros() as u8;
            let hash = row.hashes()[usize::from(width) - 1];
            let bucket = bucket_of(hash, self.counters.len());
            // Under a tiny memory limit there are no counters at all.
            let Some(counter) = self.counters.get_mut(bucket) else { break };
            // The bucket comes from the hash's highest bits, so the tag is taken from other bits.
            let tag = (hash >> 24) as u8;
            if counter.tag() != tag {
                counter.collide(tag);
                // This front is rare, so the wider fronts that begin with it are rare too.
                break;
            }
            counter.increment();
            let count = counter.count();
            if count >= SIGHTINGS_BEFORE_PROBE && count.is_power_of_two() {
                due.push(Probe { width, nodes: u64::from(count) * PROBE_NODES_PER_SIGHTING });
            }
            // This clears the lowest bit, which is the width that has just been counted.
            widths &= widths - 1;
        }
        Ok(())
    }

    /// Starts again with a larger table, once two rows have been counted for each counter.
    #[inline(always)]
    fn grow_if_crowded(&mut self) -> Result<(), LimitReached> {
        let len = self.counters.len();
        let max_len = self.counters.max_len();
        if self.rows_counted >= 2 * len && len < max_len {
            self.counters.fill((len * GROWTH).max(MIN_COUNTERS).min(max_len), Counter(0))?;
        }
        Ok(())
    }
}
