//! A small neural network that guesses how promising a position is.
//!
//! The guess only decides what a search looks at first. No verdict rests on it.
//!
//! A *feature* is a fact about a position, such as "the card at place 5 is a top, and fits on another top".
//! Each card on the table gives one feature, and the position as a whole gives two more. Each feature has one
//! weight for each of 16 hidden units. The network adds up the weights of the position's features, replaces
//! negative sums by zero, and combines the 16 results into one *score*: the log-odds of a quick win.
//!
//! All arithmetic is in integers, so every machine gets the same score. `training/` makes the weights.

mod features;
mod network;

pub use features::{FEATURES, Features};
pub use network::{HEADS, HIDDEN_UNITS, Network, UNIT, Weights};
