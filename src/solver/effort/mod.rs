//! What a search may spend: nodes, time and memory. Nothing here can make a verdict wrong.

mod budget;
mod memory;

pub use budget::Budget;
pub use memory::{BoundedVec, MemorySplit};

/// Why a piece of work ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LimitReached {
    Nodes,
    Time,
    Cancelled,
    /// Its share of the memory limit is used up.
    Memory,
    /// The system would not give it the memory.
    NoMemory,
}
