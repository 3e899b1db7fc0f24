//! Policies, and simulations of many games played by them.
//!
//! A *policy* is a way to choose moves that needs no search. Most are written as a `Player`, which the
//! `Referee` asks for one move at a time until the game is over. A `Simulator` spreads such games over
//! threads. A *line* is the list of moves that a game made.

mod careful;
mod ending;
mod greedy;
mod history;
mod method;
mod random;
mod referee;
mod simulate;
#[cfg(test)]
mod tests;
mod weighted;

use fearless_simd::Level;

use crate::engine::{Move, Position};
use crate::with_engine;
pub use ending::Ending;
pub use greedy::greedy_move;
pub use method::{LookAhead, MethodRule, look_ahead, method_move, ranked_moves, useful_move};
pub use referee::{MAX_MOVES_WITHOUT_HOME, Outcome, Player, Referee, Tally, Turn};
pub use simulate::{Results, Simulator};
pub use weighted::Weights;

// These are the two values of the `LOOKAHEAD` parameter of `Weighted`.
const WITH_LOOKAHEAD: bool = true;
const WITHOUT_LOOKAHEAD: bool = false;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Policy {
    Random,
    Greedy,
    Careful,
    Method,
    Weighted(Weights),
}

impl Policy {
    /// The policies that a user can ask for by name.
    pub const NAMED: &[(&str, Self)] = &[
        ("random", Self::Random),
        ("greedy", Self::Greedy),
        ("careful", Self::Careful),
        ("method", Self::Method),
    ];

    /// Plays one game from `start` to its end. If `line` is given, the moves are added to it.
    pub fn play(
        &self,
        level: Level,
        referee: &mut Referee,
        start: &Position,
        seed: u64,
        line: Option<&mut Vec<Move>>,
    ) -> Outcome {
        let rules = start.rules();
        let tableau = start.tableau();
        match self {
            Self::Random => with_engine!(level, rules, engine => {
                referee.play(engine, tableau, seed, &mut random::Random, line)
            }),
            Self::Careful => with_engine!(level, rules, engine => {
                referee.play(engine, tableau, seed, &mut careful::Careful, line)
            }),
            Self::Method => with_engine!(level, rules, engine => {
                referee.play(engine, tableau, seed, &mut method::Method, line)
            }),
            Self::Weighted(weights) if weights.need_lookahead() => {
                let player = &mut weighted::Weighted::<WITH_LOOKAHEAD>::new(weights, start);
                with_engine!(level, rules, engine => referee.play(engine, tableau, seed, player, line))
            }
            Self::Weighted(weights) => {
                let player = &mut weighted::Weighted::<WITHOUT_LOOKAHEAD>::new(weights, start);
                with_engine!(level, rules, engine => referee.play(engine, tableau, seed, player, line))
            }
            // The greedy policy is not a `Player`, because it does not let the referee end its games. It
            // stops when a redeal would repeat a layout.
            Self::Greedy => {
                with_engine!(level, rules, engine => greedy::play(engine, referee, tableau, line))
            }
        }
    }
}
