//! What a caller can ask of a search: its limits, the arguments that it may use, and what it returns.

use std::time::Duration;

use super::search::sampling;
use super::{Goal, Pruning, Restriction};
use crate::engine::{Build, Rules};

/// How many nodes (positions or patterns) a search may visit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeLimit {
    /// The default for the position's rules, which is enough to decide all but a few deals.
    Usual,
    Exactly(u64),
}

impl NodeLimit {
    pub const NONE: Self = Self::Exactly(u64::MAX);

    /// Returns the limit as a number of nodes, for a game with these rules.
    pub fn under(self, rules: Rules) -> u64 {
        match (self, rules) {
            (Self::Exactly(nodes), _) => nodes,
            (Self::Usual, Rules::CRUEL | Rules::PYSOL) => 7_000,
            (Self::Usual, Rules { max_redeals: Some(max), .. })
                if sampling::is_suitable(rules, max.into()) =>
            {
                100_000
            }
            (Self::Usual, Rules { build: Build::Alternate, .. }) => 500_000,
            // This can be so high because most of these nodes are those of `search::rounds`, which are cheap.
            (Self::Usual, _) => 20_000_000,
        }
    }
}

/// The limits and settings of a search. Start from `SINGLE` or `BATCH`.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub node_limit: NodeLimit,
    pub time_limit: Option<Duration>,
    /// The bytes that one search may take.
    pub memory_limit: usize,
    pub goal: Goal,
    pub pruning: Pruning,
    /// If this is set, the verdict is for a player who makes only the moves that it allows.
    pub restriction: Option<Restriction>,
    /// Whether a win must come with its moves. If not, the line of a win may be empty.
    pub wants_line: bool,
    /// The search by sampling waits until the other searches have had this many nodes.
    pub nodes_before_sampling: u64,
}

impl Options {
    /// The defaults for solving many deals. They set no time limit, so a verdict is the same
    /// on every machine.
    pub const BATCH: Self = Self {
        node_limit: NodeLimit::Usual,
        time_limit: None,
        memory_limit: 250_000_000,
        goal: Goal::WIN,
        pruning: Pruning::ALL,
        restriction: None,
        wants_line: false,
        nodes_before_sampling: 0,
    };

    /// The defaults for solving one position while someone waits for the answer.
    pub const SINGLE: Self = Self {
        node_limit: NodeLimit::NONE,
        time_limit: Some(Duration::from_secs(10)),
        wants_line: true,
        ..Self::BATCH
    };

    /// Returns these options for a hint or a puzzle, which uses the search by sampling only as a last
    /// resort. Sampling would find a different win from the other searches, and would leave them few nodes in
    /// which to show that a move loses. Either would change the hint or the puzzle that a player gets.
    pub fn sampling_late(self) -> Self {
        Self { nodes_before_sampling: 500_000, ..self }
    }

    /// Returns these options with the limits that a caller gave. `None` stands for a limit that was not
    /// given, and a `time` of `Some(None)` for a caller who asked for unlimited time.
    ///
    /// Giving either a time limit or a node limit removes the defaults of both. For example, a caller who
    /// asks for a million nodes is not cut off after the default ten seconds.
    pub fn limited(self, time: Option<Option<Duration>>, nodes: Option<u64>, memory: Option<usize>) -> Self {
        let mut options = self;
        if time.is_some() || nodes.is_some() {
            options.time_limit = time.flatten();
            options.node_limit = nodes.map_or(NodeLimit::NONE, NodeLimit::Exactly);
        }
        if let Some(bytes) = memory {
            options.memory_limit = bytes;
        }
        options
    }
}
