use std::time::Duration;

use super::{Pruning, Restriction};
use crate::engine::{Build, Rules};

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
            (Self::Usual, Rules::CRUEL | Rules::PYSOL) => 7_000,
            (Self::Usual, Rules { build: Build::Alternate, .. }) => 500_000,
            // Most nodes here are those of the search by rounds, which are cheap.
            (Self::Usual, _) => 20_000_000,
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
    /// Decides the game for a player who is bound by this, instead of for a free one.
    pub restriction: Option<Restriction>,
    /// Whether a win comes with its moves.
    pub wants_line: bool,
}

impl Options {
    /// Counted in nodes alone, so that a verdict is the same on every machine.
    pub const BATCH: Self = Self {
        node_limit: NodeLimit::Usual,
        time_limit: None,
        memory_limit: 250_000_000,
        pruning: Pruning::ALL,
        restriction: None,
        wants_line: false,
    };
    pub const SINGLE: Self = Self {
        node_limit: NodeLimit::NONE,
        time_limit: Some(Duration::from_secs(10)),
        wants_line: true,
        ..Self::BATCH
    };

    /// These options with the limits that a caller named. One who names either limit on effort gets no other.
    pub fn limited(self, time: Option<Option<Duration>>, nodes: Option<u64>, memory: Option<usize>) -> Self {
        let (time_limit, node_limit) = match (time, nodes) {
            (None, None) => (self.time_limit, self.node_limit),
            _ => (time.flatten(), nodes.map_or(NodeLimit::NONE, NodeLimit::Exactly)),
        };
        Self { time_limit, node_limit, memory_limit: memory.unwrap_or(self.memory_limit), ..self }
    }
}
