//! The searches of the real game, and the schedule that divides the work between them.
//!
//! - `schedule` runs the searches in turn until one has a verdict. Read it first.
//! - `best_first` is the search that finds most wins. It uses `queue`, `untried`, `novelty` and `playout`.
//! - `sampling` finds wins by random play, in games with alternating colours, runs and few redeals.
//! - `rounds` is an exhaustive search for games whose redeals are rationed.
//! - `shortest` looks for a win of at most a given length. It is not part of the schedule.
//! - `restriction` limits the moves that the player may make, to test a piece of advice.
//! - `tuning` holds the numbers that steer all of these.

mod best_first;
mod novelty;
mod playout;
pub(super) mod queue;
mod restriction;
mod rounds;
pub(super) mod sampling;
mod schedule;
mod shortest;
#[cfg(test)]
mod tests;
pub(super) mod tuning;
mod untried;

pub use restriction::Restriction;
pub use schedule::Searches;
pub use shortest::ShortestSearch;

use super::Loss;

/// The state of a search after it has run for the nodes that it was given.
enum Progress {
    /// It found a win, whose moves its `winning_line` gives.
    Won,
    Lost(Loss),
    /// It has no verdict yet, and can be run again.
    Paused,
}
