//! Finds the line that leaves the fewest cards on the table, in a position that has no known win.
//!
//! It asks the solver again and again for a line that leaves fewer cards than the best so far (see
//! `solver::Goal`). When the solver proves that there is none, the best so far is the best of all.

use super::{Best, cards_left_after};
use crate::coach::shorten::drop_needless_moves;
use crate::engine::{Move, Position};
use crate::solver::effort::Budget;
use crate::solver::{Goal, Options, Outcome, Solver};

/// The first line takes at most this many nodes.
const FIRST_LINE_NODES: u64 = 1000;

/// Returns a fair line after a brief search. It is found before the verdict, which may use up the limits.
pub fn first_line(
    solver: &mut Solver,
    position: &Position,
    options: &Options,
    budget: &mut Budget,
) -> Vec<Move> {
    let nodes = FIRST_LINE_NODES.min(budget.nodes_left() / 2);
    budget.with_at_most(nodes, |brief| improve(solver, position, Vec::new(), options, brief).line)
}

/// Improves on `line`, in a position that is proven lost.
pub fn fewest(
    solver: &mut Solver,
    position: &Position,
    line: Vec<Move>,
    options: &Options,
    budget: &mut Budget,
) -> Best {
    let mut best = improve(solver, position, line, options, budget);
    drop_needless_moves(position, &mut best.line, budget);
    best
}

/// Looks for ever better lines short of a win, until there is none or a limit is reached.
fn improve(
    solver: &mut Solver,
    position: &Position,
    mut line: Vec<Move>,
    options: &Options,
    budget: &mut Budget,
) -> Best {
    let is_optimal = loop {
        let cards_left = cards_left_after(position, &line);
        // A single card can always go home, so only a win does better than to leave two.
        if cards_left <= 2 {
            break true;
        }
        let goal = Goal { max_cards_left: cards_left - 1 };
        match solver.decide(position, &Options { goal, ..*options }, budget) {
            Outcome::Winnable(better) => line = better,
            Outcome::Unwinnable(_) => break true,
            Outcome::Unknown(_) => break false,
        }
    };
    Best { line, is_optimal }
}
