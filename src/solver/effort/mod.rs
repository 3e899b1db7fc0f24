//! Keeps a search within its limits of nodes, time and memory.
//!
//! Reaching a limit can only make a verdict "unknown". Nothing here can make a verdict wrong.

mod budget;
mod memory;

pub use budget::Budget;
pub use memory::{BoundedVec, MemorySplit};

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
