//! A learned guess at how promising a position is. It only orders a search: no verdict rests on it.
//!
//! Each card picks one row of weights by its place and its relations to the rest of its suit. The rows are
//! summed into 16 hidden units, whose positive parts give the log-odds of a quick win. All arithmetic is in
//! integers, so every machine gets the same score. `training/` makes the weights by self-play.

mod features;
mod network;

pub use features::{Features, ROWS};
pub use network::{HEADS, HIDDEN, Network, UNIT, Weights};
