//! Depth-first search of every position, for a loss too large for the best-first search to hold.
//!
//! It keeps only a 128-bit fingerprint of each position, so six times as many fit. Among ten million
//! positions, the chance that any two share one is below 1 in 10^24.

use fearless_simd::Simd;

use super::budget::Budget;
use super::dead_ends::DeadEnds;
use super::table::Key;
use super::untried::Untried;
use super::{Limit, Loss, Options, Outcome};
use crate::engine::{Engine, Move, Tableau, Variant};

/// Only sideways moves lead deeper, and they give more positions than any memory holds.
const DEEPEST: usize = 1000;

/// Open addressing, with zero for an empty slot.
struct Fingerprints {
    slots: Vec<u128>,
    len: usize,
}

impl Fingerprints {
    /// Whether it is new.
    #[inline(always)]
    fn insert(&mut self, tableau: &Tableau) -> bool {
        let print = Key::of(tableau).fingerprint().max(1);
        let mut index = (((print >> 64) * self.slots.len() as u128) >> 64) as usize;
        while self.slots[index] != 0 {
            if self.slots[index] == print {
                return false;
            }
            index = if index + 1 == self.slots.len() { 0 } else { index + 1 };
        }
        self.slots[index] = print;
        self.len += 1;
        true
    }

    fn is_full(&self) -> bool {
        self.len + 2 >= self.slots.len() / 8 * 7
    }
}

/// The verdict, or `None` if it takes more than `bytes`. `dead_ends` must be ready for this root.
#[inline(always)]
pub fn sweep<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    root: &Tableau,
    dead_ends: &mut DeadEnds,
    options: &Options,
    bytes: usize,
    budget: &mut Budget,
) -> Result<Option<Outcome>, Limit> {
    let mut seen = Fingerprints { slots: vec![0; (bytes / size_of::<u128>()).max(1)], len: 0 };
    seen.insert(root);
    // Each position on the way, its moves that are left, and the move that led to it.
    let mut way = vec![(*root, Untried::from(engine, root, 0), Move::Redeal)];
    while !seen.is_full() && way.len() < DEEPEST {
        let Some((tableau, untried, _)) = way.last_mut() else {
            let loss = Loss::Searched { positions: seen.len as u64, pruned: dead_ends.has_pruned };
            return Ok(Some(Outcome::Unwinnable(loss)));
        };
        let Some(legal) = untried.take(engine, tableau) else {
            way.pop();
            continue;
        };
        let Some(next) = dead_ends.play(engine, options, tableau, legal) else { continue };
        if !seen.insert(&next) {
            continue;
        }
        budget.spend()?;
        if next.is_won() {
            return Ok(Some(Outcome::Winnable(way[1..].iter().map(|step| step.2).chain([legal]).collect())));
        } else if dead_ends.join_crowd(engine, options, &next, budget)?.is_some() {
            way.push((next, Untried::from(engine, &next, 0), legal));
        }
    }
    Ok(None)
}
