//! Finds the best line of play, by one of three measures, and proves that no line is better.
//!
//! Each module starts from the solver's verdict and improves on it. All the searches that this takes share
//! one set of limits. If a limit is reached, the result is the best line so far.

mod cards_left;
mod moves;
mod redeals;
#[cfg(test)]
mod tests;

use super::{LineStyle, decide};
use crate::engine::{Move, Position};
use crate::parallel::Stop;
use crate::solver::effort::Budget;
use crate::solver::{NodeLimit, Options, Outcome, Report, Solver};

/// A caller who leaves the node limit to its default gets this one, under any rules. The usual limits are
/// meant for a verdict alone, which takes far fewer nodes.
const USUAL_NODE_LIMIT: u64 = 50_000_000;

/// What the best line has the fewest of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The redeals in a win.
    Redeals,
    /// All the moves in a win, including its redeals.
    Moves,
    /// The cards that are still on the table at the end of the line.
    CardsLeft,
}

impl Measure {
    /// Each measure, with the name by which a user asks for it.
    pub const NAMED: [(&str, Self); 3] =
        [("redeals", Self::Redeals), ("moves", Self::Moves), ("cards_left", Self::CardsLeft)];
}

/// A verdict, and the line that goes with it.
pub struct Answer {
    pub report: Report,
    /// The winning line. Without a win it is empty, unless the measure was `Measure::CardsLeft`.
    pub line: Vec<Move>,
    /// Whether it is proven that no line is better.
    pub is_optimal: bool,
}

impl From<Report> for Answer {
    /// Makes the answer for a caller who did not ask for the best line.
    fn from(report: Report) -> Self {
        Self { line: report.outcome.line().to_vec(), report, is_optimal: false }
    }
}

/// The best line so far.
struct Best {
    line: Vec<Move>,
    is_optimal: bool,
}

/// Decides a position, and finds its best line by the `measure`.
pub fn minimise(
    solver: &mut Solver,
    position: &Position,
    measure: Measure,
    options: &Options,
    style: LineStyle,
    stop: Stop,
) -> Answer {
    let node_limit = match options.node_limit {
        NodeLimit::Usual => NodeLimit::Exactly(USUAL_NODE_LIMIT),
        given => given,
    };
    let options = Options { wants_line: true, node_limit, ..*options };
    let mut budget = Budget::new(&options, position.rules(), stop);
    // The search for the fewest moves has less to do if it starts from a short line.
    let style = if measure == Measure::Moves { LineStyle::Short } else { style };

    let first_line = match measure {
        Measure::CardsLeft => cards_left::first_line(solver, position, &options, &mut budget),
        Measure::Redeals | Measure::Moves => Vec::new(),
    };
    let mut outcome = decide(solver, position, &options, style, &mut budget);
    let Best { line, is_optimal } = match (measure, &outcome) {
        (Measure::Redeals, Outcome::Winnable(win)) => {
            redeals::fewest(solver, position, win.clone(), &options, style, &mut budget)
        }
        (Measure::Moves, Outcome::Winnable(win)) => {
            moves::fewest(solver, position, win.clone(), &options, &mut budget)
        }
        (Measure::CardsLeft, Outcome::Winnable(win)) => Best { line: win.clone(), is_optimal: true },
        (Measure::CardsLeft, Outcome::Unwinnable(_)) => {
            cards_left::fewest(solver, position, first_line, &options, &mut budget)
        }
        (Measure::CardsLeft, Outcome::Unknown(_)) => {
            // With luck, the first line wins although the search for a verdict did not.
            Best { is_optimal: cards_left_after(position, &first_line) == 0, line: first_line }
        }
        (Measure::Redeals | Measure::Moves, _) => Best { line: Vec::new(), is_optimal: false },
    };
    if cards_left_after(position, &line) == 0 {
        outcome = Outcome::Winnable(line.clone());
    }
    Answer { report: Report { outcome, nodes: budget.nodes }, line, is_optimal }
}

/// Counts the cards that are still on the table at the end of a line.
fn cards_left_after(start: &Position, line: &[Move]) -> u8 {
    let sent_home = line.iter().filter(|made| matches!(made, Move::Home(_))).count();
    start.tableau().cards.size() - sent_home as u8
}
