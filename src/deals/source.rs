//! The starting positions of a call that plays or solves many games.

use super::Deal;
use crate::engine::{Position, Rules};

/// Gives a starting position for each index. A `Range` does not store its length: the caller asks for one
/// position for each result that it wants.
#[derive(Clone, Debug)]
pub enum Source {
    /// The deals `first`, `first + step` and so on. The sums wrap, so a falling range has a very large step.
    Range { first: u64, step: u64, rules: Rules },
    /// The deals with these numbers.
    Numbers { numbers: Vec<u64>, rules: Rules },
    /// Positions that each carry their own rules.
    Positions(Vec<Position>),
}

impl Source {
    /// The deal number and rules at `index`, if this is a source of numbered deals.
    #[inline(always)]
    pub fn numbered(&self, index: usize) -> Option<(u64, Rules)> {
        match self {
            Self::Range { first, step, rules } => {
                Some((first.wrapping_add(step.wrapping_mul(index as u64)), *rules))
            }
            Self::Numbers { numbers, rules } => Some((numbers[index], *rules)),
            Self::Positions(_) => None,
        }
    }

    pub fn position(&self, index: usize) -> Position {
        if let Self::Positions(positions) = self {
            return positions[index];
        }
        let (number, rules) = self.numbered(index).expect("every other source holds numbered deals");
        Deal::Number(number).position(rules)
    }
}
