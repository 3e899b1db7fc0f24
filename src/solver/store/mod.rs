//! Exact memory of what a search has met. A hash only chooses where to look: keys are always compared whole.

mod index;
mod row;
mod table;

pub use index::{Index, spread};
pub use row::Row;
pub use table::{Entry, Key, Table};
