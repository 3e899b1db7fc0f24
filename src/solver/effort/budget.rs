//! Counts the nodes that a search visits, and tells it when it is out of nodes or time, or is cancelled.

use std::time::{Duration, Instant};

use super::LimitReached;
use crate::engine::Rules;
use crate::parallel::Stop;
use crate::solver::{Limit, Options};

/// Reading the clock costs too much to do at every node.
const NODES_BETWEEN_CHECKS: u64 = 1024;

/// A time limit that is running.
#[derive(Clone, Copy)]
struct Timer {
    started: Instant,
    limit: Duration,
}

/// The limits of a search, and how much of them it has used.
pub struct Budget<'a> {
    /// The nodes that have been visited so far.
    pub nodes: u64,
    /// The limits are next checked when `nodes` reaches this.
    next_check: u64,
    node_limit: u64,
    /// This is kept only to be reported. Each `BoundedVec` enforces its own part of it.
    memory_limit: usize,
    timer: Option<Timer>,
    stop: Stop<'a>,
}

impl<'a> Budget<'a> {
    /// Makes a budget with the limits of `options`, and starts its clock.
    pub fn new(options: &Options, rules: Rules, stop: Stop<'a>) -> Self {
        Self {
            nodes: 0,
            next_check: 0,
            node_limit: options.node_limit.under(rules),
            memory_limit: options.memory_limit,
            timer: options.time_limit.map(|limit| Timer { started: Instant::now(), limit }),
            stop,
        }
    }

    /// Gives another search the whole node limit again. The clock keeps running.
    pub fn reset_node_count(&mut self) {
        self.nodes = 0;
        self.next_check = 0;
    }

    /// Returns a separate budget with the same deadline and no node limit. It is for small pieces of work
    /// whose nodes should not count against this one.
    pub fn without_node_limit(&self) -> Self {
        Self { nodes: 0, next_check: 0, node_limit: u64::MAX, ..*self }
    }

    pub fn nodes_left(&self) -> u64 {
        self.node_limit - self.nodes
    }

    /// Lets `work` spend at most `nodes` nodes of this budget. The other limits stay as they are.
    pub fn with_at_most<R>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> R) -> R {
        let node_limit = self.nodes + nodes.min(self.nodes_left());
        let mut part = Self { node_limit, next_check: self.nodes, ..*self };
        let result = work(&mut part);
        self.nodes = part.nodes;
        result
    }

    /// Counts one more node, or fails if a limit has been reached.
    #[inline(always)]
    pub fn spend_node(&mut self) -> Result<(), LimitReached> {
        if self.nodes >= self.next_check {
            self.check_limits()?;
        }
        self.nodes += 1;
        Ok(())
    }

    #[cold]
    fn check_limits(&mut self) -> Result<(), LimitReached> {
        if self.nodes >= self.node_limit {
            return Err(LimitReached::Nodes);
        }
        self.check_time()?;
        self.next_check = self.node_limit.min(self.nodes + NODES_BETWEEN_CHECKS);
        Ok(())
    }

    /// Fails if the caller has cancelled the search, or its time is up.
    pub fn check_time(&self) -> Result<(), LimitReached> {
        if (self.stop)() {
            return Err(LimitReached::Cancelled);
        }
        if let Some(timer) = self.timer
            && timer.started.elapsed() >= timer.limit
        {
            return Err(LimitReached::Time);
        }
        Ok(())
    }

    /// Returns the limit that was reached, with the value that the caller set for it.
    pub fn limit(&self, reached: LimitReached) -> Limit {
        match reached {
            LimitReached::Nodes => Limit::Nodes(self.node_limit),
            LimitReached::Time => Limit::Time(self.timer.map_or(Duration::ZERO, |timer| timer.limit)),
            LimitReached::Cancelled => Limit::Cancelled,
            LimitReached::Memory => Limit::Memory(self.memory_limit),
            LimitReached::NoMemory => Limit::NoMemory,
        }
    }
}
