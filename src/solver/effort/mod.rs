//! Keeps a search within its limits of nodes, time and memory.
//!
//! Reaching a limit can only make a verdict "unknown". Nothing here can make a verdict wrong.

mod budget;
mod memory;

pub use budget::Budget;
pub use memory::{BoundedVec, MemorySplit};

/// Given as the `nodes` of a search, this lets it run until it has a verdict or its `Budget` runs out.
pub const UNLIMITED_NODES: u64 = u64::MAX;

/// Why a piece of work ended early. `Budget::limit` turns this into the `Limit` that a caller sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LimitReached {
    Nodes,
    Time,
    Cancelled,
    /// The work has used up its part of the memory limit.
    Memory,
    /// The system refused to give more memory, although the limit allows it.
    NoMemory,
}
