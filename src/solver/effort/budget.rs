//! Counts a search's effort against its limits.

use std::time::{Duration, Instant};

use super::LimitReached;
use crate::engine::Rules;
use crate::parallel::Stop;
use crate::solver::{Limit, Options};

/// The clock and the `Stop` are asked once in so many nodes.
const BETWEEN_CHECKS: u64 = 1024;

pub struct Budget<'a> {
    pub nodes: u64,
    next_check: u64,
    node_limit: u64,
    memory_limit: usize,
    /// When the search began, and how long it may take.
    clock: Option<(Instant, Duration)>,
    stop: Stop<'a>,
}

impl<'a> Budget<'a> {
    pub fn new(options: &Options, rules: Rules, stop: Stop<'a>) -> Self {
        Self {
            nodes: 0,
            next_check: 0,
            node_limit: options.node_limit.under(rules),
            memory_limit: options.memory_limit,
            clock: options.time_limit.map(|limit| (Instant::now(), limit)),
            stop,
        }
    }

    /// Starts the count again for another search. The clock runs on.
    pub fn reset_node_count(&mut self) {
        (self.nodes, self.next_check) = (0, 0);
    }

    /// A budget on the same clock, for a little work whose nodes do not count.
    pub fn without_node_limit(&self) -> Self {
        Self { nodes: 0, next_check: 0, node_limit: u64::MAX, ..*self }
    }

    /// Pays for one node.
    #[inline(always)]
    pub fn spend_node(&mut self) -> Result<(), LimitReached> {
        if self.nodes >= self.next_check {
            self.check()?;
        }
        self.nodes += 1;
        Ok(())
    }

    #[cold]
    fn check(&mut self) -> Result<(), LimitReached> {
        if self.nodes >= self.node_limit {
            return Err(LimitReached::Nodes);
        }
        self.check_time()?;
        self.next_check = self.node_limit.min(self.nodes + BETWEEN_CHECKS);
        Ok(())
    }

    pub fn check_time(&self) -> Result<(), LimitReached> {
        match self.clock {
            _ if (self.stop)() => Err(LimitReached::Cancelled),
            Some((started, limit)) if started.elapsed() >= limit => Err(LimitReached::Time),
            _ => Ok(()),
        }
    }

    /// The limit behind a halt, as the caller set it.
    pub fn limit(&self, halt: LimitReached) -> Limit {
        match halt {
            LimitReached::Nodes => Limit::Nodes(self.node_limit),
            LimitReached::Time => Limit::Time(self.clock.map_or(Duration::ZERO, |(_, limit)| limit)),
            LimitReached::Cancelled => Limit::Cancelled,
            LimitReached::Memory => Limit::Memory(self.memory_limit),
            LimitReached::NoMemory => Limit::NoMemory,
        }
    }
}
