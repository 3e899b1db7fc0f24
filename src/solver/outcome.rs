use std::fmt;
use std::time::Duration;

use crate::engine::{Card, Move};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub outcome: Outcome,
    /// The positions visited on the way to the verdict.
    pub nodes: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Winnable(Vec<Move>),
    Unwinnable(Loss),
    Unknown(Limit),
}

/// Why a position is lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// `pile` counts from 1.
    Blocked { card: Card, covered: Card, pile: usize },
    /// The first so many cards of the row are a dead pattern.
    Front(u8),
    /// No redeals are left, and this card can never be uncovered.
    Buried(Card),
    /// There are so many positions, and each was searched.
    Searched(u64),
    /// A complete search, which the pruning arguments spared some positions.
    DeadEnds,
}

/// What ended a search before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Nodes(u64),
    Time(Duration),
    Memory(usize),
    /// The system had less to give than the limit allows.
    NoMemory,
    Cancelled,
}

impl Outcome {
    /// Empty without a win.
    pub fn line(&self) -> &[Move] {
        if let Self::Winnable(line) = self { line } else { &[] }
    }

    /// The verdict as batches store it.
    pub fn code(&self) -> i8 {
        match self {
            Self::Winnable(_) => 1,
            Self::Unwinnable(_) => 0,
            Self::Unknown(_) => -1,
        }
    }
}

impl Loss {
    pub(super) fn searched(positions: usize, has_pruned: bool) -> Self {
        if has_pruned { Self::DeadEnds } else { Self::Searched(positions as u64) }
    }
}

/// A number with its thousands parted by commas.
fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// The reason for the verdict, as a player would read it.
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
                write!(f, "all {} reachable positions were searched", grouped(positions))
            }
            Self::DeadEnds => write!(f, "every line of play comes to a proven dead end"),
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Nodes(nodes) => write!(f, "the node limit of {} was reached", grouped(nodes)),
            Self::Time(time) => write!(f, "the time limit of {} s was reached", time.as_secs_f64()),
            Self::Memory(bytes) => {
                write!(f, "the memory limit of {} bytes was reached", grouped(bytes as u64))
            }
            Self::NoMemory => write!(f, "the system had no more memory to give"),
            Self::Cancelled => write!(f, "the search was cancelled"),
        }
    }
}
