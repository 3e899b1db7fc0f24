//! Data structures that remember the positions and patterns that a search has met.
//!
//! They are exact. A hash only chooses where to look, and keys are then compared in full, so a collision can
//! never make a search skip a position.

mod index;
mod row;
mod table;

pub use index::{Index, bucket_of};
pub use row::Row;
pub use table::{Key, Table};
