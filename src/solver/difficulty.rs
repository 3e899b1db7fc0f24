//! Grades a winnable position by how often a fixed, seeded, casual player wins it.
//!
//! The grade does not depend on how the solver searches, so it is the same on every machine and in every
//! release. That makes everything here a compatibility promise.

use fearless_simd::{Level, Simd};

use super::{NodeLimit, Options, Outcome, Solver};
use crate::deals::Deal;
use crate::engine::{Engine, Move, Position, Rules, Tableau, Variant};
use crate::parallel::Stop;
use crate::rng::SplitMix64;
use crate::with_engine;

const PLAYOUTS: u64 = 64;
/// A playout is lost after so many moves in a row that send no card home.
const PATIENCE: u32 = 40;
/// Enough to leave next to no deal undecided, and counted in nodes to be the same everywhere.
const THOROUGH: Options = Options { node_limit: NodeLimit::Exactly(2_000_000), ..Options::BATCH };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Difficulty {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    fn if_winnable(position: &Position) -> Self {
        match with_engine!(any rules Level::new(), position.rules(), engine => casual_wins(engine, position.tableau()))
        {
            0 => Self::Expert,
            1..4 => Self::Hard,
            4..16 => Self::Medium,
            _ => Self::Easy,
        }
    }
}

#[inline(always)]
fn casual_wins<S: Simd, V: Variant>(engine: Engine<S, V>, start: &Tableau) -> u64 {
    let mut wins = 0;
    for seed in 0..PLAYOUTS {
        let mut rng = SplitMix64::new(seed);
        let (mut tableau, mut idle) = (*start, 0);
        while idle < PATIENCE {
            let moves = engine.moves(&tableau);
            let Some(&chosen) = moves.get(rng.below(moves.len())) else { break };
            idle = if matches!(chosen, Move::Home(_)) { 0 } else { idle + 1 };
            tableau = engine.play(&tableau, chosen);
        }
        wins += u64::from(tableau.is_won());
    }
    wins
}

impl Solver {
    /// `None` unless the position is known to be winnable.
    pub fn difficulty(&mut self, position: &Position, stop: Stop) -> Option<Difficulty> {
        let grade = Difficulty::if_winnable(position);
        (grade != Difficulty::Expert || self.proves_winnable(position, stop)).then_some(grade)
    }

    /// The first of `numbers` that is winnable and, if one is `wanted`, of that grade.
    pub fn find_deal(
        &mut self,
        numbers: impl Iterator<Item = u64>,
        rules: Rules,
        wanted: Option<Difficulty>,
        stop: Stop,
    ) -> Option<u64> {
        numbers.take_while(|_| !stop()).find(|&number| {
            let position = Deal::Number(number).position(rules);
            self.proves_winnable(&position, stop)
                && wanted.is_none_or(|grade| grade == Difficulty::if_winnable(&position))
        })
    }

    fn proves_winnable(&mut self, position: &Position, stop: Stop) -> bool {
        matches!(self.solve(position, &THOROUGH, stop).outcome, Outcome::Winnable(_))
    }
}
