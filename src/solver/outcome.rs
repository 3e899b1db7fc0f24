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

/// The proof that a position is lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// `pile` counts from 1.
    Blocked { card: Card, covered: Card, pile: usize },
    /// So many cards at the front can never all leave.
    Prefix(u8),
    /// No redeals are left, and this card can never be uncovered.
    Buried(Card),
    /// A complete search, which may have been spared some positions by the arguments above.
    Searched { positions: u64, pruned: bool },
}

/// What ended a search before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Nodes(u64),
    Time(Duration),
    Memory(usize),
    Cancelled,
}

impl Outcome {
    /// The verdict as batches store it.
    pub fn code(&self) -> i8 {
        match self {
            Self::Winnable(_) => 1,
            Self::Unwinnable(_) => 0,
            Self::Unknown(_) => -1,
        }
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
        match *self {
            Self::Winnable(ref line) => match line.len() {
                0 => write!(f, "the game is won"),
                1 => write!(f, "one more move wins"),
                moves => write!(f, "a line of {moves} moves wins"),
            },
            Self::Unwinnable(Loss::Blocked { card, covered, pile }) => {
                write!(f, "the {card} in pile {pile} covers the {covered} and can never move")
            }
            Self::Unwinnable(Loss::Prefix(cards)) => {
                write!(f, "the first {cards} cards can never be cleared")
            }
            Self::Unwinnable(Loss::Buried(card)) => {
                write!(f, "no redeals are left, and the {card} can never be uncovered")
            }
            Self::Unwinnable(Loss::Searched { positions: 1, pruned: false }) => write!(f, "no card can move"),
            Self::Unwinnable(Loss::Searched { positions: 1, .. }) => {
                write!(f, "every move is a proven dead end")
            }
            Self::Unwinnable(Loss::Searched { positions, pruned }) => {
                let unless = if pruned { ", up to proven dead ends" } else { "" };
                write!(f, "all {} reachable positions were searched{unless}", grouped(positions))
            }
            Self::Unknown(Limit::Nodes(nodes)) => {
                write!(f, "the node limit of {} was reached", grouped(nodes))
            }
            Self::Unknown(Limit::Time(time)) => {
                write!(f, "the time limit of {} s was reached", time.as_secs_f64())
            }
            Self::Unknown(Limit::Memory(bytes)) => {
                write!(f, "the memory limit of {} bytes was reached", grouped(bytes as u64))
            }
            Self::Unknown(Limit::Cancelled) => write!(f, "the search was cancelled"),
        }
    }
}
