//! Finds the move that lost a game.
//!
//! A lost game stays lost, so all the winnable positions of a game come before all the lost ones. Bisection
//! finds where the one kind ends and the other begins. In this file the *index* of a position is the number
//! of moves that were played before it, so the start has index 0.

use std::collections::BTreeMap;
use std::fmt;

use super::{Explanation, LineStyle, Verdict, explain, solve};
use crate::engine::{Move, Position};
use crate::parallel::Stop;
use crate::solver::{Limit, Loss, Options, Outcome, Solver};

/// The bisection ends when this many searches have given up, since each of them may use the whole time limit.
const MAX_UNDECIDED: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    /// The verdict of the position that the game has reached.
    pub verdict: Verdict,
    pub finding: Finding,
    /// Why the losing move lost. If the game is lost but no such move is known, this says why a position is
    /// lost: the start if it is proven lost, and otherwise the last position.
    pub explanation: Option<Explanation>,
}

/// What the searches found out about where a game was lost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// The last position can be won.
    StillWinnable(LastWin),
    /// The position of `last_win` can be won, and the one after `losing_move` is proven lost.
    LosingMove { last_win: LastWin, losing_move: Move, loss: Loss },
    /// The position of `last_win` can be won, and the search of a later one gave up.
    UndecidedAfter { last_win: LastWin, limit: Limit },
    /// The start is proven lost.
    LostFromStart(Loss),
    /// The position at the index `first_lost` is proven lost. The searches of earlier positions gave up, so
    /// the start may have been winnable.
    UndecidedBefore { first_lost: usize, limit: Limit },
    /// Every search gave up.
    Undecided(Limit),
}

/// The last position of a game that is known to be winnable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LastWin {
    pub index: usize,
    /// A line that wins from that position.
    pub line: Vec<Move>,
}

/// Reviews a game, given its `moves` and its `positions`: the start, and then the position after each move.
/// Each position that is searched gets the whole of the time and node limits in `options`.
pub fn review(
    solver: &mut Solver,
    positions: &[&Position],
    moves: &[Move],
    options: &Options,
    stop: Stop,
) -> Review {
    assert_eq!(positions.len(), moves.len() + 1, "a game has one more position than it has moves");
    let mut bisection = Bisection::run(solver, positions, options, stop);
    if let Some(last_win) = &mut bisection.last_win {
        // The position is solved again to get a short line. If this search gives up, the line that the
        // bisection found is kept.
        let shortened = solve(solver, positions[last_win.index], options, LineStyle::Short, stop);
        if let Outcome::Winnable(line) = shortened.outcome {
            last_win.line = line;
        }
    }

    let is_lost = bisection.first_loss.is_some();
    let finding = bisection.into_finding(moves);
    let verdict = match finding {
        Finding::StillWinnable(_) => Verdict::Winnable,
        _ if is_lost => Verdict::Unwinnable,
        _ => Verdict::Unknown,
    };
    let explanation = match &finding {
        Finding::LosingMove { last_win, losing_move, .. } => {
            explain(solver, positions[last_win.index], Some(*losing_move), options, stop)
        }
        Finding::LostFromStart(_) => explain(solver, positions[0], None, options, stop),
        _ if is_lost => explain(solver, positions[moves.len()], None, options, stop),
        _ => None,
    };
    Review { verdict, finding, explanation }
}

/// The first position of a game that is known to be lost.
#[derive(Clone, Copy)]
struct FirstLoss {
    index: usize,
    loss: Loss,
}

/// What the searches so far have shown.
#[derive(Default)]
struct Bisection {
    last_win: Option<LastWin>,
    first_loss: Option<FirstLoss>,
    /// The limit that ended each search that gave up, by the index of its position.
    undecided: BTreeMap<usize, Limit>,
}

impl Bisection {
    /// Searches the last position first, because a game that can still be won needs no other search.
    fn run(solver: &mut Solver, positions: &[&Position], options: &Options, stop: Stop) -> Self {
        let mut bisection = Self::default();
        let mut next = Some(positions.len() - 1);
        while let Some(index) = next {
            match solver.solve(positions[index], options, stop).outcome {
                Outcome::Winnable(line) => bisection.last_win = Some(LastWin { index, line }),
                Outcome::Unwinnable(loss) => bisection.first_loss = Some(FirstLoss { index, loss }),
                Outcome::Unknown(limit) => {
                    bisection.undecided.insert(index, limit);
                }
            }
            next = bisection.next_to_search(positions.len());
        }
        bisection
    }

    /// Picks the middle one of the positions that lie between the last win and the first loss, and that have
    /// not been searched.
    fn next_to_search(&self, position_count: usize) -> Option<usize> {
        if self.undecided.len() >= MAX_UNDECIDED {
            return None;
        }
        let end = self.first_loss.map_or(position_count, |first_loss| first_loss.index);
        let mut untried =
            (self.index_after_last_win()..end).filter(|index| !self.undecided.contains_key(index));
        let middle = untried.clone().count() / 2;
        untried.nth(middle)
    }

    /// Returns the index of the first position that is not known to be winnable.
    fn index_after_last_win(&self) -> usize {
        self.last_win.as_ref().map_or(0, |last_win| last_win.index + 1)
    }

    fn into_finding(self, moves: &[Move]) -> Finding {
        let after_win = self.index_after_last_win();
        // The gap is the positions between the last win and the first loss. If there are any, the search of
        // at least one of them gave up, and this finds the limit that stopped the earliest.
        let limit_in_gap = || {
            let (_, &limit) = self.undecided.range(after_win..).next().expect("a search in the gap gave up");
            limit
        };
        match (self.last_win, self.first_loss) {
            (Some(last_win), _) if last_win.index == moves.len() => Finding::StillWinnable(last_win),
            (Some(last_win), Some(FirstLoss { index, loss })) if index == after_win => {
                Finding::LosingMove { losing_move: moves[last_win.index], last_win, loss }
            }
            (Some(last_win), _) => Finding::UndecidedAfter { last_win, limit: limit_in_gap() },
            (None, Some(FirstLoss { index: 0, loss })) => Finding::LostFromStart(loss),
            (None, Some(FirstLoss { index, .. })) => {
                Finding::UndecidedBefore { first_lost: index, limit: limit_in_gap() }
            }
            (None, None) => Finding::Undecided(self.undecided[&moves.len()]),
        }
    }
}

impl Finding {
    pub fn last_win(&self) -> Option<&LastWin> {
        match self {
            Self::StillWinnable(last_win)
            | Self::LosingMove { last_win, .. }
            | Self::UndecidedAfter { last_win, .. } => Some(last_win),
            Self::LostFromStart(_) | Self::UndecidedBefore { .. } | Self::Undecided(_) => None,
        }
    }
}

/// Writes the finding as the `reason` that a player reads, in which moves are numbered from 1.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::StillWinnable(last_win) => Outcome::Winnable(last_win.line.clone()).fmt(f),
            Self::LosingMove { last_win, losing_move, loss } => {
                write!(f, "move {}, {losing_move}, lost it: {loss}", last_win.index + 1)
            }
            Self::UndecidedAfter { last_win, limit } => {
                write!(f, "it was winnable before move {}; after that, {limit}", last_win.index + 1)
            }
            Self::LostFromStart(loss) => write!(f, "it was lost from the start: {loss}"),
            Self::UndecidedBefore { first_lost, limit } => {
                write!(
                    f,
                    "it is known to be lost after move {first_lost}; before that, the search gave up: {limit}"
                )
            }
            Self::Undecided(limit) => limit.fmt(f),
        }
    }
}
