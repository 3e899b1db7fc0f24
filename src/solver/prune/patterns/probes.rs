//! Chooses the fronts that are worth trying to prove dead: those that many positions have shared.
//!
//! The counts are lossy, which is harmless: they only share out effort.

use crate::solver::effort::{BoundedVec, LimitReached};
use crate::solver::search::tuning::{CROWDED, PROBE_NODES};
use crate::solver::store::{Row, spread};

/// Counts are added as the fronts met outgrow them, up to this many.
const MOST_COUNTS: usize = 1 << 17;
const FEWEST_COUNTS: usize = 1 << 10;

/// A front to try, and the nodes that it may take.
#[derive(Clone, Copy)]
pub struct Probe {
    pub width: u8,
    pub nodes: u64,
}

#[derive(Default)]
pub struct Probes {
    /// A count above, and a byte of its front's hash below.
    counts: BoundedVec<u32>,
    joined: usize,
}

impl Probes {
    pub fn reset(&mut self, bytes: usize) {
        self.counts.reset((bytes / size_of::<u32>()).min(MOST_COUNTS));
        self.joined = 0;
    }

    /// Counts the fronts that end with a pile, and gives each whose count has just doubled, shortest first.
    #[inline(always)]
    pub fn join(&mut self, row: &Row, mut due: impl FnMut(Probe)) -> Result<(), LimitReached> {
        if self.joined >= 2 * self.counts.len() && self.counts.len() < self.counts.max_len() {
            self.counts.fill((self.counts.len() * 16).max(FEWEST_COUNTS).min(self.counts.max_len()), 0)?;
        }
        self.joined += 1;
        let mut widths = row.pile_ends;
        while widths != 0 {
            let width = widths.trailing_zeros() as u8;
            let hash = row.hashes()[usize::from(width) - 1];
            let at = spread(hash, self.counts.len());
            let (Some(slot), tag) = (self.counts.get_mut(at), (hash >> 24) as u8) else { break };
            if *slot as u8 != tag {
                // A newcomer wears the holder down. No wider front of a new one can be crowded.
                *slot = if *slot >> 9 == 0 { 1 << 8 | u32::from(tag) } else { *slot >> 9 << 8 | *slot & 255 };
                break;
            }
            *slot = slot.wrapping_add(1 << 8);
            let count = *slot >> 8;
            if count >= CROWDED && count.is_power_of_two() {
                due(Probe { width, nodes: u64::from(count) * PROBE_NODES });
            }
            widths &= widths - 1;
        }
        Ok(())
    }
}
