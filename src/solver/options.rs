use std::time::Duration;

use super::Advice;
use crate::engine::Rules;

/// The most that a position takes in a search: its key, its notes, and its slots while the table grows.
pub(super) const ENTRY_BYTES: usize = 128;

/// The arguments that let a search skip positions. Each is written out beside its code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pruning {
    pub first_pile: bool,
    pub prefix: bool,
    pub last_round: bool,
}

impl Pruning {
    pub const ALL: Self = Self { first_pile: true, prefix: true, last_round: true };
    pub const NONE: Self = Self { first_pile: false, prefix: false, last_round: false };
}

/// The winning line that is wanted with a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    None,
    First,
    Short,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeLimit {
    /// Enough for all but a few deals under the position's rules.
    Usual,
    Exactly(u64),
}

impl NodeLimit {
    pub const NONE: Self = Self::Exactly(u64::MAX);

    pub fn under(self, rules: Rules) -> u64 {
        match (self, rules) {
            (Self::Exactly(nodes), _) => nodes,
            (Self::Usual, Rules::CRUEL | Rules::PYSOL) => 20_000,
            (Self::Usual, _) => 2_000_000,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub node_limit: NodeLimit,
    pub time_limit: Option<Duration>,
    /// Bytes for one search.
    pub memory_limit: usize,
    pub pruning: Pruning,
    /// Decides the game for a player who follows this, instead of for a free one.
    pub advice: Option<Advice>,
    pub line: Line,
}

impl Options {
    /// Counted in nodes alone, so that a verdict is the same on every machine.
    pub const BATCH: Self = Self {
        node_limit: NodeLimit::Usual,
        time_limit: None,
        memory_limit: 250_000_000,
        pruning: Pruning::ALL,
        advice: None,
        line: Line::None,
    };
    pub const SINGLE: Self = Self {
        node_limit: NodeLimit::NONE,
        time_limit: Some(Duration::from_secs(10)),
        line: Line::Short,
        ..Self::BATCH
    };

    /// How many positions fit in the memory limit, and in the 32 bits that number them.
    pub(super) fn room(&self) -> usize {
        (self.memory_limit / ENTRY_BYTES).min(1 << 30)
    }
}
