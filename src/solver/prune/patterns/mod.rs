//! Shows that a game is lost by looking only at the first cards of its row.
//!
//! A *pattern* is a front (a prefix of the row) together with some cards that are known to be home. It is
//! *dead* if it loses whatever lies behind it. One dead pattern can settle millions of positions.
//!
//! - `pattern` defines patterns and gives the argument. Read it first.
//! - `search` proves patterns dead.
//! - `store` remembers the patterns that have been met.
//! - `probes` chooses which fronts are worth trying. No verdict rests on it.

mod pattern;
mod probes;
mod search;
mod store;

pub use pattern::{Pattern, Step, holds_under};
pub use search::{PatternSearch, PatternVerdict};
pub use store::{Bounds, PatternStore, Status};
