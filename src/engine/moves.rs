//! The three kinds of move, and how they are written.

use std::fmt;

use arrayvec::ArrayVec;

use super::Card;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Move {
    /// A top card goes to its foundation.
    Home(Card),
    /// The first card, with any run that lies on it, goes onto the second.
    Build(Card, Card),
    Redeal,
}

/// No position has more legal moves than this: at most two cards fit on each of the 12 tops, four cards can go
/// home, and there is one redeal.
pub const MAX_MOVES: usize = 2 * 12 + 4 + 1;

/// The moves of one position, in a list that never allocates.
pub type MoveList = ArrayVec<Move, MAX_MOVES>;

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Home(card) => write!(f, "{card}-F"),
            Self::Build(card, target) => write!(f, "{card}-{target}"),
            Self::Redeal => f.write_str("R"),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
