//! Judges each legal move of a position.

use crate::engine::{Move, Position};
use crate::parallel::Stop;
use crate::solver::{Options, Outcome, Solver};

/// Whether a position can be won, without the line or the reason that an `Outcome` carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Winnable,
    Unwinnable,
    Unknown,
}

impl Verdict {
    pub fn of(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Winnable(_) => Self::Winnable,
            Outcome::Unwinnable(_) => Self::Unwinnable,
            Outcome::Unknown(_) => Self::Unknown,
        }
    }
}

/// A position's verdict, and its legal moves grouped by the verdict of the position that each one leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    pub verdict: Verdict,
    pub winning: Vec<Move>,
    pub losing: Vec<Move>,
    pub unknown: Vec<Move>,
}

/// Finds which legal moves keep the game winnable. Each position that is searched gets the whole of the time
/// and node limits in `options`.
pub fn judge_moves(solver: &mut Solver, position: &Position, options: &Options, stop: Stop) -> Analysis {
    let own_outcome = solver.solve(position, options, stop).outcome;
    let (mut winning, mut losing, mut unknown) = (Vec::new(), Vec::new(), Vec::new());
    for legal in position.legal_moves() {
        // The position's own outcome settles some of the moves without another search.
        let verdict = match &own_outcome {
            Outcome::Unwinnable(_) => Verdict::Unwinnable,
            Outcome::Winnable(line) if line.first() == Some(&legal) => Verdict::Winnable,
            _ => Verdict::of(&solver.solve(&position.play_legal(legal), options, stop).outcome),
        };
        match verdict {
            Verdict::Winnable => winning.push(legal),
            Verdict::Unwinnable => losing.push(legal),
            Verdict::Unknown => unknown.push(legal),
        }
    }

    // The verdict is worked out from those of the moves, because they may settle it even if the search of the
    // position itself gave up.
    let verdict = if position.is_won() || !winning.is_empty() {
        Verdict::Winnable
    } else if unknown.is_empty() {
        Verdict::Unwinnable
    } else {
        Verdict::Unknown
    };
    Analysis { verdict, winning, losing, unknown }
}
