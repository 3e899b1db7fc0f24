//! Grades a winnable position by how often a fixed, seeded, casual player wins it.
//!
//! The grade does not depend on how the solver searches, so it is the same on every machine and in every
//! release. That makes everything here a compatibility promise.

use fearless_simd::{Level, Simd};

use crate::deals::Deal;
use crate::engine::{Build, Engine, Move, Position, Redeal, RedealWhen, Rules, Tableau, Variant};
use crate::parallel::Stop;
use crate::rng::SplitMix64;
use crate::solver::{NodeLimit, Options, Outcome, Solver};
use crate::with_engine;

const PLAYOUTS: u64 = 1024;
/// One move in so many is a needless redeal.
const WHIM: usize = 16;
/// A playout is lost after so many moves in a row that send no card home.
const PATIENCE: u32 = 24;
/// Enough to leave next to no deal undecided, and counted in nodes to be the same everywhere.
const THOROUGH_NODES: u64 = 4_000_000;
const GLANCE_NODES: u64 = 4000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Difficulty {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// The grade that a position has if it is winnable, and whether a playout showed that it is.
    fn by_playouts(position: &Position) -> (Self, bool) {
        let rules = position.rules();
        let wins =
            with_engine!(any rules Level::new(), rules, engine => casual_wins(engine, position.tableau()));
        // The fewest wins for easy, medium and hard. Kinder redeals have higher bars, so that each grade has deals.
        let is_free = rules.max_redeals.is_none() && rules.redeal_when == RedealWhen::Anytime;
        let bars = match (rules.redeal, rules.build) {
            (Redeal::Reverse, _) if is_free => [500, 455, 420],
            (Redeal::TopDown, Build::Suit) if is_free => [140, 75, 30],
            _ => [24, 6, 1],
        };
        (Self::ALL[bars.into_iter().filter(|&bar| wins < bar).count()], wins > 0)
    }
}

/// The casual player moves a random card, but never sideways. It redeals when none can move, or on a whim.
#[inline(always)]
fn casual_wins<S: Simd, V: Variant>(engine: Engine<S, V>, start: &Tableau) -> u64 {
    let mut wins = 0;
    for seed in 0..PLAYOUTS {
        let mut rng = SplitMix64::new(seed);
        let (mut tableau, mut idle) = (*start, 0);
        while idle < PATIENCE && !tableau.is_won() {
            let mut movable = engine.movable_forward(&tableau);
            let on_a_whim = rng.below(WHIM) == 0 && engine.can_redeal(&tableau);
            let chosen = match movable.nth(rng.below(movable.size().into())).filter(|_| !on_a_whim) {
                Some(card) => match engine.targets(&tableau, card).lowest() {
                    Some(target) if !tableau.homeward().contains(card) || rng.below(4) == 0 => {
                        Move::Build(card, target)
                    }
                    _ => Move::Home(card),
                },
                None if engine.has_redeals(&tableau) => Move::Redeal,
                None => break,
            };
            idle = if matches!(chosen, Move::Home(_)) { 0 } else { idle + 1 };
            tableau = engine.play(&tableau, chosen);
        }
        wins += u64::from(tableau.is_won());
    }
    wins
}

/// Grades a position. Returns `None` if it is not known to be winnable, or if `stop` cancels the work.
pub fn difficulty(solver: &mut Solver, position: &Position, stop: Stop) -> Option<Difficulty> {
    let (grade, was_won) = Difficulty::by_playouts(position);
    let is_winnable = was_won || proves_winnable(solver, position, stop);
    (is_winnable && !stop()).then_some(grade)
}

/// The first of `numbers` that is winnable and, if one is `wanted`, of that grade.
pub fn find_deal(
    solver: &mut Solver,
    numbers: impl Iterator<Item = u64>,
    rules: Rules,
    wanted: Option<Difficulty>,
    stop: Stop,
) -> Option<u64> {
    numbers.take_while(|_| !stop()).find(|&number| {
        let position = Deal::Number(number).position(rules);
        // Most deals are settled for less than the playouts cost, and the rest for far more.
        let glance = verdict(solver, &position, GLANCE_NODES, stop);
        !matches!(glance, Outcome::Unwinnable(_))
            && wanted.is_none_or(|grade| grade == Difficulty::by_playouts(&position).0)
            && (matches!(glance, Outcome::Winnable(_)) || proves_winnable(solver, &position, stop))
    })
}

fn proves_winnable(solver: &mut Solver, position: &Position, stop: Stop) -> bool {
    let nodes = THOROUGH_NODES.max(NodeLimit::Usual.under(position.rules()));
    matches!(verdict(solver, position, nodes, stop), Outcome::Winnable(_))
}

fn verdict(solver: &mut Solver, position: &Position, nodes: u64, stop: Stop) -> Outcome {
    solver.solve(position, &Options { node_limit: NodeLimit::Exactly(nodes), ..Options::BATCH }, stop).outcome
}
