//! Players that need no search, and whole games played by them.

mod careful;
mod greedy;
mod random;
mod referee;
mod simulate;
#[cfg(test)]
mod tests;
mod weighted;

use fearless_simd::Level;

use crate::engine::{Move, Position};
use crate::with_engine;
pub use greedy::greedy_move;
pub use referee::{MAX_MOVES_WITHOUT_HOME, Player, Referee, Tally, Turn};
pub use simulate::{Results, Simulator};
pub use weighted::Weights;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Policy {
    Random,
    Greedy,
    Careful,
    Weighted(Weights),
}

impl Policy {
    pub const NAMED: &[(&str, Self)] =
        &[("random", Self::Random), ("greedy", Self::Greedy), ("careful", Self::Careful)];

    /// Plays one game to its end, and adds its moves to `line`.
    pub fn play(
        &self,
        level: Level,
        referee: &mut Referee,
        start: &Position,
        seed: u64,
        line: Option<&mut Vec<Move>>,
    ) -> Tally {
        let (position, rules, start) = (start, start.rules(), start.tableau());
        match self {
            Self::Random => {
                with_engine!(level, rules, engine => referee.play(engine, start, seed, &mut random::Random, line))
            }
            Self::Careful => {
                with_engine!(level, rules, engine => referee.play(engine, start, seed, &mut careful::Careful, line))
            }
            Self::Weighted(weights) => {
                let player = &mut weighted::Weighted::new(weights, position);
                with_engine!(level, rules, engine => referee.play(engine, start, seed, player, line))
            }
            Self::Greedy => with_engine!(level, rules, engine => greedy::play(engine, referee, start, line)),
        }
    }
}
