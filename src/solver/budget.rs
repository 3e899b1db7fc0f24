//! Counts a search's effort against its limits.

use std::time::{Duration, Instant};

use super::{Limit, Options};
use crate::engine::Rules;
use crate::parallel::Stop;

/// The clock and the `Stop` are asked once in so many nodes.
const BETWEEN_CHECKS: u64 = 1024;

pub struct Budget<'a> {
    pub nodes: u64,
    next_check: u64,
    node_limit: u64,
    /// When the search began, and how long it may take.
    clock: Option<(Instant, Duration)>,
    stop: Stop<'a>,
}

impl<'a> Budget<'a> {
    pub fn new(options: &Options, rules: Rules, stop: Stop<'a>) -> Self {
        let clock = options.time_limit.map(|limit| (Instant::now(), limit));
        Self { nodes: 0, next_check: 0, node_limit: options.node_limit.under(rules), clock, stop }
    }

    /// Starts the count again for another position. The clock runs on.
    pub fn renew_nodes(&mut self) {
        (self.nodes, self.next_check) = (0, 0);
    }

    /// Pays for one node.
    #[inline(always)]
    pub fn spend(&mut self) -> Result<(), Limit> {
        if self.nodes >= self.next_check {
            self.check()?;
        }
        self.nodes += 1;
        Ok(())
    }

    #[cold]
    fn check(&mut self) -> Result<(), Limit> {
        if self.nodes >= self.node_limit {
            return Err(Limit::Nodes(self.node_limit));
        }
        self.check_time()?;
        self.next_check = self.node_limit.min(self.nodes + BETWEEN_CHECKS);
        Ok(())
    }

    pub fn check_time(&self) -> Result<(), Limit> {
        match self.clock {
            _ if (self.stop)() => Err(Limit::Cancelled),
            Some((started, limit)) if started.elapsed() >= limit => Err(Limit::Time(limit)),
            _ => Ok(()),
        }
    }
}
