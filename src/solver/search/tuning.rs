//! The numbers that steer the search. They affect how soon it finds a verdict, but never whether the verdict
//! is right.
//!
//! Each was chosen by timing the solver on many random deals.

use crate::engine::{Build, Redeal, RedealWhen, Rules};

/// The nodes that the best-first search gets in the schedule's first iteration. Each later one
/// gets twice as many.
pub const FIRST_ITERATION_NODES: u64 = 100;

/// The schedule tries to prove the root's first 4 cards dead, then its first 8, and so on.
pub const ROOT_FRONT_STEP: u8 = 4;
/// In the quick stage those tries stop at this width, and may take this many nodes in each iteration.
const QUICK_ROOT_FRONTS: RootFrontLimits = RootFrontLimits { max_width: 8, nodes: 30 };
/// In later stages they stop at this width, and may take this percentage of the best-first search's nodes.
const ROOT_FRONT_MAX_WIDTH: u8 = 24;
const ROOT_FRONT_PERCENT: u64 = 4;

/// The search by rounds gets this percentage of the best-first search's nodes, because its own
/// are far cheaper.
pub const ROUNDS_PERCENT: u64 = 1000;

/// A position's cost rises with the number of earlier positions that share its fronts of these widths.
pub const COUNTED_FRONT_WIDTHS: [u8; 4] = [4, 8, 12, 16];

/// A front is probed (searched in the hope that it is dead) once it has been seen this many times, and again
/// each time that its count doubles.
pub const SIGHTINGS_BEFORE_PROBE: u32 = 16;
/// A probe may take this many nodes for each time that its front has been seen.
pub const PROBE_NODES_PER_SIGHTING: u64 = 8;
/// What the best-first search may spend on probes before it has earned anything, in hundredths of a node.
pub const FIRST_PROBE_ALLOWANCE: i64 = 10_000;

/// After a playout fails, the next one waits for a position whose merit is higher by this much.
pub const PLAYOUT_MERIT_RISE: i32 = 24;
/// A position's *merit* is its score, less this much for each card on the table.
pub const PLAYOUT_MERIT_PER_CARD: i32 = 10;

/// The best-first search goes through three stages, and starts again from the root at each. A later stage
/// takes more into account, so it costs more for each node but solves harder deals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The search follows the network's score. This wins most deals.
    Quick,
    /// It also avoids positions whose first cards are the same as in many earlier positions.
    Broad,
    /// It also prefers positions where some card has a rare place or neighbour. It skips positions that a
    /// dead pattern covers, and probes for more such patterns.
    Thorough,
}

/// What the best-first search adds to a position's cost. It looks at the cheapest position first.
///
/// One unit of cost is worth a sixteenth of one unit of log-odds in the network's score.
#[derive(Clone, Copy)]
pub struct CostWeights {
    /// The cost of each card on the table, in quarters of a unit.
    pub per_card: i32,
    /// The cost of each of the position's moves that has already been tried.
    pub per_tried_move: i32,
    /// After a sideways move, a position's cost is raised to at least its parent's, and then this is added.
    pub sideways_move: i32,
    /// The cost of each doubling of the positions that share one of its fronts (see `COUNTED_FRONT_WIDTHS`).
    pub common_front: i32,
    /// The cost of each doubling of the positions that share its rarest pair of a card and its place.
    pub common_place: i32,
    /// The cost of each doubling of the positions that share its rarest pair of neighbouring cards.
    pub common_neighbour: i32,
    /// A random cost below this is added too.
    pub noise: i32,
}

const QUICK_WEIGHTS: CostWeights = CostWeights {
    per_card: 9,
    per_tried_move: 7,
    sideways_move: 8,
    common_front: 0,
    common_place: 0,
    common_neighbour: 0,
    noise: 0,
};
const BROAD_WEIGHTS: CostWeights = CostWeights {
    per_card: 0,
    per_tried_move: 26,
    sideways_move: 0,
    common_front: 3,
    common_place: 0,
    common_neighbour: 0,
    noise: 4,
};
const THOROUGH_WEIGHTS: CostWeights = CostWeights {
    per_card: 6,
    per_tried_move: 12,
    sideways_move: 6,
    common_front: 2,
    common_place: 6,
    common_neighbour: 6,
    noise: 4,
};

/// How far one iteration of the schedule goes in trying to prove a front of the root dead.
#[derive(Clone, Copy)]
pub struct RootFrontLimits {
    pub max_width: u8,
    pub nodes: u64,
}

/// The numbers that depend on the rules.
pub struct Tuning {
    /// The iterations of the schedule, counted from 0, at which the second and third stages begin.
    first_broad_iteration: u32,
    first_thorough_iteration: u32,
    quick_weights: CostWeights,
    broad_weights: CostWeights,
    thorough_weights: CostWeights,
    /// In the thorough stage, probes may take this many nodes for each hundred positions that
    /// the search meets.
    pub probe_percent: i64,
    /// In the thorough stage, the exhaustive search by patterns gets this percentage of the
    /// best-first search's nodes.
    pub pattern_search_percent: u64,
    /// No playout is tried from a position with a lower score. Under `cruel`, about 1 in 20
    /// wins at this score.
    pub min_playout_score: i32,
}

const BOTTOM_UP: Tuning = Tuning {
    first_broad_iteration: 2,
    first_thorough_iteration: 5,
    quick_weights: QUICK_WEIGHTS,
    broad_weights: BROAD_WEIGHTS,
    thorough_weights: THOROUGH_WEIGHTS,
    probe_percent: 30,
    pattern_search_percent: 50,
    min_playout_score: -50,
};
const TOP_DOWN: Tuning = Tuning { first_thorough_iteration: 4, min_playout_score: -40, ..BOTTOM_UP };
const REVERSE: Tuning = Tuning { min_playout_score: -200, ..BOTTOM_UP };
const RATIONED: Tuning = Tuning {
    first_broad_iteration: 1,
    first_thorough_iteration: 9,
    quick_weights: CostWeights { per_card: 13, per_tried_move: 15, ..QUICK_WEIGHTS },
    probe_percent: 5,
    pattern_search_percent: 100,
    ..BOTTOM_UP
};
const ALTERNATE: Tuning =
    Tuning { first_broad_iteration: 3, first_thorough_iteration: 6, pattern_search_percent: 10, ..BOTTOM_UP };
const ALTERNATE_RATIONED: Tuning = Tuning {
    first_broad_iteration: 3,
    first_thorough_iteration: 8,
    broad_weights: CostWeights { per_card: 6, ..BROAD_WEIGHTS },
    probe_percent: 2,
    pattern_search_percent: 5,
    ..BOTTOM_UP
};

impl Tuning {
    #[inline(always)]
    pub fn for_rules(rules: Rules) -> &'static Self {
        match rules.build {
            Build::Suit if has_rationed_redeals(rules) => &RATIONED,
            Build::Suit => match rules.redeal {
                Redeal::BottomUp => &BOTTOM_UP,
                Redeal::TopDown => &TOP_DOWN,
                Redeal::Reverse => &REVERSE,
            },
            Build::Alternate if has_rationed_redeals(rules) => &ALTERNATE_RATIONED,
            Build::Alternate => &ALTERNATE,
        }
    }

    /// Returns the stage of the best-first search in this iteration of the schedule.
    #[inline(always)]
    pub fn stage(&self, iteration: u32) -> Stage {
        if iteration < self.first_broad_iteration {
            Stage::Quick
        } else if iteration < self.first_thorough_iteration {
            Stage::Broad
        } else {
            Stage::Thorough
        }
    }

    #[inline(always)]
    pub fn cost_weights(&self, stage: Stage) -> &CostWeights {
        match stage {
            Stage::Quick => &self.quick_weights,
            Stage::Broad => &self.broad_weights,
            Stage::Thorough => &self.thorough_weights,
        }
    }
}

impl RootFrontLimits {
    /// Returns the limits for an iteration in this stage, in which the best-first search gets
    /// `best_first_nodes`.
    #[inline(always)]
    pub fn of(stage: Stage, best_first_nodes: u64) -> Self {
        if stage == Stage::Quick {
            QUICK_ROOT_FRONTS
        } else {
            Self { max_width: ROOT_FRONT_MAX_WIDTH, nodes: best_first_nodes * ROOT_FRONT_PERCENT / 100 }
        }
    }
}

/// Returns the nodes for the search by sampling, in an iteration that gives the best-first search
/// `best_first_nodes`. Sampling cannot show a loss. So its share is smaller where a complete search may soon
/// finish, which is in the first iterations and when only one redeal is left.
pub fn sampling_nodes(best_first_nodes: u64, redeals_left: u64) -> u64 {
    // The multiple is 4 in the first iteration, and doubles with each later one until it reaches its maximum.
    let multiple = 4 * best_first_nodes / FIRST_ITERATION_NODES;
    let max_multiple = if redeals_left > 1 { 32 } else { 2 };
    best_first_nodes * multiple.min(max_multiple)
}

/// Returns the nodes for each trial of the search of patterns with gaps, if that search runs in this iteration.
/// The first run comes after about 300,000 nodes, and finds most of the losses that any run can.
pub fn gap_trial_nodes(iteration: u32) -> Option<u64> {
    match iteration {
        10 => Some(15_000),
        13 => Some(60_000),
        _ => None,
    }
}

/// Returns whether redeals are limited in number, or must wait until no card can move.
#[inline(always)]
pub fn has_rationed_redeals(rules: Rules) -> bool {
    rules.redeal_when == RedealWhen::Stuck || rules.max_redeals.is_some()
}
