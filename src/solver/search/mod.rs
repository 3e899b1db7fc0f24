//! The searches of the real game, and the schedule that shares effort between them.

mod best_first;
mod finish;
mod novelty;
mod queue;
mod restriction;
mod rounds;
mod schedule;
#[cfg(test)]
mod tests;
pub(super) mod tuning;
mod untried;

pub use restriction::Restriction;
pub use schedule::Searches;

use super::Loss;

/// How far a search has come when it hands back.
enum Progress {
    /// Its `line` wins.
    Won,
    Lost(Loss),
    /// The nodes are spent; it can go on.
    Paused,
}
