//! Dead patterns: beginnings of the row that lose whatever lies behind them.
//!
//! `pattern` has the argument, `store` remembers patterns, and `closure` proves them dead. `probes` only
//! chooses which are worth trying.

mod closure;
mod pattern;
mod probes;
mod store;

pub use closure::{Fate, Patterns};
pub use pattern::{Pattern, Step, holds_under};
pub use store::{Bounds, PatternStore, Standing};
