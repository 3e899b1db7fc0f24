use std::time::Duration;

/// The arguments that let a search skip positions. Each is written out beside its code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pruning {
    pub first_pile: bool,
    pub prefix: bool,
}

impl Pruning {
    pub const ALL: Self = Self { first_pile: true, prefix: true };
    pub const NONE: Self = Self { first_pile: false, prefix: false };
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub node_limit: u64,
    pub time_limit: Option<Duration>,
    /// Bytes for one search.
    pub memory_limit: usize,
    pub pruning: Pruning,
    /// Whether to spend more time, once a win is found, on making its line short.
    pub shorten: bool,
}

impl Options {
    /// Counted in nodes alone, so that a verdict is the same on every machine.
    pub const BATCH: Self = Self {
        node_limit: 100_000,
        time_limit: None,
        memory_limit: 250_000_000,
        pruning: Pruning::ALL,
        shorten: false,
    };
    pub const SINGLE: Self = Self {
        node_limit: u64::MAX,
        time_limit: Some(Duration::from_secs(10)),
        shorten: true,
        ..Self::BATCH
    };
}
