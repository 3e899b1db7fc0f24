//! Grades a winnable position by how often a fixed, seeded, casual player wins it.
//!
//! The grade does not depend on how the solver searches, so it is the same on every machine and in every
//! release. The constants, and the order in which random numbers are drawn, must therefore never change.

use fearless_simd::{Level, Simd};

use super::Verdict;
use crate::deals::Deal;
use crate::engine::{Build, Engine, Move, Position, Redeal, RedealWhen, Rules, Tableau, Variant};
use crate::parallel::Stop;
use crate::rng::SplitMix64;
use crate::solver::{NodeLimit, Options, Solver};
use crate::with_engine;

/// The casual player tries each position this many times. Each try is called a playout.
const PLAYOUTS: u64 = 1024;
/// At each move, the casual player has one chance in this many of redealing although a card could move.
const EARLY_REDEAL_ODDS: usize = 16;
/// If its card could either go home or build, the casual player has one chance in this many of building.
const BUILD_INSTEAD_ODDS: usize = 4;
/// A playout counts as lost after this many moves in a row that send no card home.
const MAX_IDLE_MOVES: u32 = 24;
/// A search of this many nodes (positions visited) decides almost every deal. A limit in nodes gives the same
/// verdict on every machine.
const THOROUGH_NODES: u64 = 4_000_000;
/// A search of this many nodes decides most deals, and takes less time than the playouts do.
const QUICK_NODES: u64 = 4000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Difficulty {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        }
    }

    /// Grades a winnable position, given how many of its playouts were won.
    fn from_wins(wins: u64, rules: Rules) -> Self {
        // Rules that make the game easier ask for more wins, so that every grade still has deals.
        let redeals_freely = rules.max_redeals.is_none() && rules.redeal_when == RedealWhen::Anytime;
        let [wins_for_easy, wins_for_medium, wins_for_hard] = match (rules.redeal, rules.build) {
            (Redeal::Reverse, _) if redeals_freely => [500, 455, 420],
            (Redeal::TopDown, Build::Suit) if redeals_freely => [140, 75, 30],
            _ => [24, 6, 1],
        };
        if wins >= wins_for_easy {
            Self::Easy
        } else if wins >= wins_for_medium {
            Self::Medium
        } else if wins >= wins_for_hard {
            Self::Hard
        } else {
            Self::Expert
        }
    }
}

/// Grades a position. Returns `None` if it is not known to be winnable, or if `stop` cancels the work.
pub fn difficulty(solver: &mut Solver, position: &Position, stop: Stop) -> Option<Difficulty> {
    let wins = casual_wins(position);
    let is_winnable = wins > 0 || thorough_search_wins(solver, position, stop);
    (is_winnable && !stop()).then(|| Difficulty::from_wins(wins, position.rules()))
}

/// Finds the first of the deal `numbers` that is winnable and, if a grade is `wanted`, has that grade.
pub fn find_deal(
    solver: &mut Solver,
    numbers: impl Iterator<Item = u64>,
    rules: Rules,
    wanted: Option<Difficulty>,
    stop: Stop,
) -> Option<u64> {
    numbers.take_while(|_| !stop()).find(|&number| {
        // The three tests run from the cheapest to the dearest: a quick search, playouts, a thorough search.
        let position = Deal::Number(number).position(rules);
        let quick_verdict = verdict_within(solver, &position, QUICK_NODES, stop);
        if quick_verdict == Verdict::Unwinnable {
            return false;
        }
        if wanted.is_some_and(|grade| grade != Difficulty::from_wins(casual_wins(&position), rules)) {
            return false;
        }
        quick_verdict == Verdict::Winnable || thorough_search_wins(solver, &position, stop)
    })
}

fn thorough_search_wins(solver: &mut Solver, position: &Position, stop: Stop) -> bool {
    let nodes = THOROUGH_NODES.max(NodeLimit::Usual.under(position.rules()));
    verdict_within(solver, position, nodes, stop) == Verdict::Winnable
}

fn verdict_within(solver: &mut Solver, position: &Position, nodes: u64, stop: Stop) -> Verdict {
    let options = Options { node_limit: NodeLimit::Exactly(nodes), ..Options::BATCH };
    Verdict::of(&solver.solve(position, &options, stop).outcome)
}

/// Counts the playouts that the casual player wins.
fn casual_wins(position: &Position) -> u64 {
    with_engine!(any rules Level::new(), position.rules(), engine => count_wins(engine, position.tableau()))
}

#[inline(always)]
fn count_wins<S: Simd, V: Variant>(engine: Engine<S, V>, start: &Tableau) -> u64 {
    let mut wins = 0;
    for seed in 0..PLAYOUTS {
        let mut rng = SplitMix64::new(seed);
        let mut tableau = *start;
        let mut idle_moves = 0;
        while idle_moves < MAX_IDLE_MOVES && !tableau.is_won() {
            let Some(chosen) = casual_move(engine, &tableau, &mut rng) else { break };
            idle_moves = if matches!(chosen, Move::Home(_)) { 0 } else { idle_moves + 1 };
            tableau = engine.play(&tableau, chosen);
        }
        wins += u64::from(tableau.is_won());
    }
    wins
}

/// Chooses the casual player's move, or returns `None` if it has none.
///
/// The player moves a random card, but never moves one sideways, that is, between two cards that it fits on.
/// The player redeals when no card can move, and now and then when one can.
#[inline(always)]
fn casual_move<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    tableau: &Tableau,
    rng: &mut SplitMix64,
) -> Option<Move> {
    let mut movable = engine.movable_forward(tableau);
    let redeals_early = rng.below(EARLY_REDEAL_ODDS) == 0 && engine.can_redeal(tableau);
    let random_card = movable.nth(rng.below(movable.size().into()));
    match random_card {
        Some(card) if !redeals_early => match engine.targets(tableau, card).lowest() {
            Some(target) if !tableau.homeward().contains(card) || rng.below(BUILD_INSTEAD_ODDS) == 0 => {
                Some(Move::Build(card, target))
            }
            _ => Some(Move::Home(card)),
        },
        _ => engine.has_redeals(tableau).then_some(Move::Redeal),
    }
}
