use super::Deal;
use crate::engine::{Position, Rules};

/// The starting positions of a batch. Its length is that of the results it fills.
#[derive(Clone, Debug)]
pub enum Source {
    /// Deals `first`, `first + step`, …; a falling range has a step that wraps.
    Range {
        first: u64,
        step: u64,
        rules: Rules,
    },
    Numbers {
        numbers: Vec<u64>,
        rules: Rules,
    },
    /// Each with rules of its own.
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
        match (self, self.numbered(index)) {
            (Self::Positions(positions), _) => positions[index],
            (_, Some((number, rules))) => Deal::Number(number).position(rules),
            (_, None) => unreachable!("other sources are numbered"),
        }
    }
}
