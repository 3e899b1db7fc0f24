//! The answers that the solver gives, and the sentences that state them to a player.

use std::fmt;
use std::time::Duration;

use crate::engine::{Card, CardSet, Move};

/// An outcome, and the work that it took.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub outcome: Outcome,
    /// How many positions and patterns were visited on the way to the verdict.
    pub nodes: u64,
}

/// A verdict, with the winning moves, the reason for the loss, or the limit that was reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The moves may be left out unless `Options::wants_line` is set.
    Winnable(Vec<Move>),
    Unwinnable(Loss),
    Unknown(Limit),
}

/// Why a position is lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// `card` can never leave the first pile, where it lies over `covered`, a lower card of its suit.
    /// `pile` is the number of that pile, counted from 1. It is more than 1 if empty piles come before it.
    Blocked { card: Card, covered: Card, pile: usize },
    /// This many cards at the start of the row lose the game, however the other cards lie.
    Front(u8),
    /// No redeals are left, and this card can never be uncovered.
    Buried(Card),
    /// A complete search without pruning met this many positions, and none of them is won.
    Searched(u64),
    /// A complete search found no win. It skipped positions by the arguments in `prune`, so it cannot say how
    /// many positions can be reached.
    DeadEnds,
    /// A complete search of patterns with gaps found no win, when it tracked these cards.
    Gaps(CardSet),
}

/// What ended a search before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Nodes(u64),
    Time(Duration),
    Memory(usize),
    /// The system ran out of memory before the memory limit was reached.
    NoMemory,
    Cancelled,
}

impl Outcome {
    /// Returns the winning moves, or no moves if this is not a win.
    pub fn line(&self) -> &[Move] {
        if let Self::Winnable(line) = self { line } else { &[] }
    }

    /// Returns the verdict as the number that arrays of verdicts hold.
    pub fn code(&self) -> i8 {
        match self {
            Self::Winnable(_) => 1,
            Self::Unwinnable(_) => 0,
            Self::Unknown(_) => -1,
        }
    }
}

/// Writes a number with commas between its thousands, such as `20,000,000`.
fn with_commas(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

/// Writes the reason for the verdict, as a player would read it.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Winnable(line) => match line.len() {
                0 => write!(f, "the game is won"),
                1 => write!(f, "one more move wins"),
                moves => write!(f, "a line of {moves} moves wins"),
            },
            Self::Unwinnable(loss) => loss.fmt(f),
            Self::Unknown(limit) => limit.fmt(f),
        }
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Blocked { card, covered, pile } => {
                write!(f, "the {card} in pile {pile} covers the {covered} and can never move")
            }
            Self::Front(cards) => write!(f, "the first {cards} cards lose the game, however the rest lie"),
            Self::Buried(card) => write!(f, "no redeals are left, and the {card} can never be uncovered"),
            Self::Searched(1) => write!(f, "no card can move"),
            Self::Searched(positions) => {
                write!(f, "all {} reachable positions were searched", with_commas(positions))
            }
            Self::DeadEnds | Self::Gaps(_) => write!(f, "every line of play comes to a proven dead end"),
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Nodes(nodes) => write!(f, "the node limit of {} was reached", with_commas(nodes)),
            Self::Time(time) => write!(f, "the time limit of {} s was reached", time.as_secs_f64()),
            Self::Memory(bytes) => {
                write!(f, "the memory limit of {} bytes was reached", with_commas(bytes as u64))
            }
            Self::NoMemory => write!(f, "the system had no more memory to give"),
            Self::Cancelled => write!(f, "the search was cancelled"),
        }
    }
}
