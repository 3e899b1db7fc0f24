//! The coach answers a player's questions, using the solver's verdicts.
//!
//! - `shorten` quickly improves a winning line, and `best` finds the best line of all.
//! - `hint` picks a move, `purpose` says what the move is for, and `nudge` points the way to it.
//! - `analysis` judges each legal move of a position, and `review` finds the move that lost a game.
//! - `explain` says why a position is lost, and `habit` names the habit behind a losing move.
//! - `difficulty` grades deals, and `puzzle` finds positions where only one move wins.
//! - `inspect` and `phrases` hold what can be seen and said without any search.
//!
//! A *line* is a sequence of moves. A card goes *home* when it moves to its foundation. The *row* is all the
//! cards of the piles, in the order in which a redeal would gather them. A *node* is a position that a search
//! visits, or a pattern that stands for many positions. Nodes are the unit in which a search's work is
//! limited.

mod analysis;
mod best;
mod difficulty;
mod explain;
mod habit;
mod hint;
mod inspect;
mod nudge;
mod phrases;
mod purpose;
mod puzzle;
mod review;
mod shorten;
#[cfg(test)]
mod tests;

pub use analysis::{Analysis, Verdict, judge_moves};
pub use best::{Answer, Measure, minimise};
pub use difficulty::{Difficulty, difficulty, find_deal};
pub use explain::{Explanation, explain};
pub use hint::{Advice, Hint, hint};
pub use inspect::goes_round;
pub use phrases::why_not;
pub use purpose::Purpose;
pub use puzzle::{Puzzle, puzzle_among, puzzle_from};
pub use review::{Finding, LastWin, Review, review};

use crate::engine::Position;
use crate::parallel::Stop;
use crate::solver::effort::Budget;
use crate::solver::{Options, Outcome, Report, Solver};

/// Which winning line a caller wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineStyle {
    /// The line that the solver finds first, which may be long.
    FirstFound,
    /// A short line. Finding it costs far more than the verdict does.
    Short,
}

/// Decides a position as `Solver::solve` does, and gives a win in the style that is asked for.
pub fn solve(
    solver: &mut Solver,
    position: &Position,
    options: &Options,
    style: LineStyle,
    stop: Stop,
) -> Report {
    let mut budget = Budget::new(options, position.rules(), stop);
    let outcome = decide(solver, position, options, style, &mut budget);
    Report { outcome, nodes: budget.nodes }
}

/// Does the work of `solve` within a budget that the caller may share among several searches.
fn decide(
    solver: &mut Solver,
    position: &Position,
    options: &Options,
    style: LineStyle,
    budget: &mut Budget,
) -> Outcome {
    if style == LineStyle::FirstFound {
        return solver.decide(position, options, budget);
    }
    let mut outcome = solver.decide(position, &Options { wants_line: true, ..*options }, budget);
    if let Outcome::Winnable(line) = &mut outcome {
        shorten::shorten(solver.level, position, line, options, budget);
    }
    outcome
}
