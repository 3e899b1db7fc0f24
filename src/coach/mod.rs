//! What is built on verdicts: short lines, the fewest redeals, hints, grades, explanations and puzzles.

mod difficulty;
mod explain;
mod fewest;
mod glance;
mod hint;
mod purpose;
mod puzzle;
mod shorten;
#[cfg(test)]
mod tests;

pub use difficulty::{Difficulty, difficulty, find_deal};
pub use explain::{Explanation, explain};
pub use fewest::fewest_redeals;
pub use glance::{goes_round, why_not};
pub use hint::{hint, is_only_win};
pub use purpose::{Purpose, purpose};
pub use puzzle::{Puzzle, puzzle_among, puzzle_from};

use crate::engine::Position;
use crate::parallel::Stop;
use crate::solver::effort::Budget;
use crate::solver::{Options, Outcome, Report, Solver};

/// As `Solver::solve`, with a short line.
pub fn solve_shortly(solver: &mut Solver, position: &Position, options: &Options, stop: Stop) -> Report {
    let mut budget = Budget::new(options, position.rules(), stop);
    Report { outcome: decide_shortly(solver, position, options, &mut budget), nodes: budget.nodes }
}

fn decide_shortly(
    solver: &mut Solver,
    position: &Position,
    options: &Options,
    budget: &mut Budget,
) -> Outcome {
    let mut outcome = solver.decide(position, &Options { wants_line: true, ..*options }, budget);
    if let Outcome::Winnable(line) = &mut outcome {
        shorten::shorten(solver.level, position, line, options, budget);
    }
    outcome
}
