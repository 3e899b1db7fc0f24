//! Finds the shortest win.
//!
//! Wins differ in length only by their *paid* moves, which are the builds and redeals. `ShortestSearch` looks
//! for a win with no paid move, then with one, and so on. This ends when it finds one, or when it has ruled
//! out every length below that of the best win so far.

use super::Best;
use crate::coach::shorten;
use crate::engine::{Move, Position};
use crate::solver::effort::{Budget, MemorySplit};
use crate::solver::{Options, ShortestSearch, Solver};

/// The beam may keep one position for each this many nodes that have been spent, so that it takes only a
/// small part of the time.
const NODES_PER_BEAM_POSITION: u64 = 500;
const MAX_BEAM_WIDTH: u64 = 5000;

/// Improves on the winning `line`.
pub fn fewest(
    solver: &mut Solver,
    position: &Position,
    mut line: Vec<Move>,
    options: &Options,
    budget: &mut Budget,
) -> Best {
    solver.release_memory();
    let mut search = ShortestSearch::new(options.pruning, MemorySplit::of(options.memory_limit).solver());
    let mut beam_width = shorten::BEAM_WIDTH;
    for allowance in 0..=u8::MAX {
        // Ruling out one more length costs several times all the work so far. A wider beam may spare the last
        // such step by finding the shortest win first, and it improves the line in case a limit is reached.
        let affordable_width = (budget.nodes / NODES_PER_BEAM_POSITION).min(MAX_BEAM_WIDTH) as usize;
        if usize::from(allowance) < paid_moves(&line) && affordable_width >= 2 * beam_width {
            beam_width = affordable_width;
            shorten::shorten_with_beam(solver.level, position, &mut line, beam_width, options, budget);
        }
        if usize::from(allowance) >= paid_moves(&line) {
            return Best { line, is_optimal: true };
        }
        match search.find_win(solver.level, position, allowance, budget) {
            Ok(Some(shortest)) => return Best { line: shortest, is_optimal: true },
            Ok(None) => {}
            Err(_) => break,
        }
    }
    Best { line, is_optimal: false }
}

fn paid_moves(line: &[Move]) -> usize {
    line.iter().filter(|made| !matches!(made, Move::Home(_))).count()
}
