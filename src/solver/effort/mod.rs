//! What a search may spend: nodes, time and memory. Nothing here can make a verdict wrong.

mod budget;
mod memory;

pub use budget::Budget;
pub use memory::{Bounded, Shares};

/// Why a piece of work ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Nodes,
    Time,
    Cancelled,
    /// Its share of the memory limit is used up.
    Full,
    /// The system would not give it the memory.
    Refused,
}
