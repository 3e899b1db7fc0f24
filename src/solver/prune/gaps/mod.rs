//! Shows that a game is lost by following only some of its cards, wherever in the row they lie.
//!
//! A few lost deals have no dead front that is narrow enough to search. What loses them is a suit or two, whose
//! cards are spread all along the row. A *pattern with gaps* shows those cards and leaves the others out.
//!
//! - `pattern` defines these patterns and gives the argument. Read it first.
//! - `search` chooses the cards to follow, and proves a pattern dead.

mod pattern;
mod search;
#[cfg(test)]
mod tests;

pub use pattern::{GapPattern, holds_under};
pub use search::GapSearch;
