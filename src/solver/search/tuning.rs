//! The numbers that steer the search. They change its speed, never the truth of a verdict.
//! Each was chosen by the time spent on many random deals.

use crate::engine::{Build, Redeal, RedealWhen, Rules};

/// What the best-first search weighs, beside the evaluation. It begins afresh at each stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Nothing. This wins most deals.
    Dash,
    /// Crowded fronts.
    Broad,
    /// Rare places and neighbours too. It also skips dead patterns, and probes for more.
    Patient,
}

/// Weights in a position's cost, where a unit is a 16th of the evaluation's log-odds.
#[derive(Clone, Copy)]
pub struct Style {
    /// In quarter units, for each card on the table.
    pub per_card: i32,
    /// For each of its moves that has been tried.
    pub per_try: i32,
    /// Over its parent's cost, after a sideways move.
    pub per_sideways: i32,
    /// For each doubling of the positions that share one of its `FRONTS`, its rarest place or its rarest pair.
    pub per_front: i32,
    pub per_place: i32,
    pub per_neighbour: i32,
    /// The most that chance adds.
    pub noise: i32,
}

pub struct Plan {
    /// The first turn of the broad stage, and of the patient one.
    turns: [u32; 2],
    styles: [Style; 3],
    /// Probes may take so many nodes for each hundred of the patient search.
    pub probe_share: i64,
    /// The same for the sweep by patterns.
    sweep_share: u64,
    /// The finisher is not tried below this score. Under `cruel` it wins about one time in 20 there.
    pub finish_score: i32,
}

const DASH: Style = Style {
    per_card: 9,
    per_try: 7,
    per_sideways: 8,
    per_front: 0,
    per_place: 0,
    per_neighbour: 0,
    noise: 0,
};
const BROAD: Style = Style { per_card: 0, per_try: 26, per_sideways: 0, per_front: 3, noise: 4, ..DASH };
const PATIENT: Style = Style {
    per_card: 6,
    per_try: 12,
    per_sideways: 6,
    per_front: 2,
    per_place: 6,
    per_neighbour: 6,
    noise: 4,
};

const FREE: Plan = Plan {
    turns: [2, 5],
    styles: [DASH, BROAD, PATIENT],
    probe_share: 30,
    sweep_share: 50,
    finish_score: -50,
};
const TOP_DOWN: Plan = Plan { turns: [2, 4], finish_score: -40, ..FREE };
const REVERSE: Plan = Plan { finish_score: -200, ..FREE };
const RATIONED: Plan = Plan {
    turns: [1, 9],
    styles: [Style { per_card: 13, per_try: 15, ..DASH }, BROAD, PATIENT],
    probe_share: 5,
    sweep_share: 100,
    ..FREE
};
const ALTERNATE: Plan = Plan { turns: [3, 6], sweep_share: 10, ..FREE };
const ALTERNATE_RATIONED: Plan = Plan {
    turns: [3, 8],
    styles: [DASH, Style { per_card: 6, ..BROAD }, PATIENT],
    probe_share: 2,
    sweep_share: 5,
    ..FREE
};

impl Plan {
    #[inline(always)]
    pub fn for_rules(rules: Rules) -> &'static Self {
        match (rules.build, rules.redeal_when == RedealWhen::Stuck || rules.max_redeals.is_some()) {
            (Build::Suit, false) => match rules.redeal {
                Redeal::BottomUp => &FREE,
                Redeal::TopDown => &TOP_DOWN,
                Redeal::Reverse => &REVERSE,
            },
            (Build::Suit, true) => &RATIONED,
            (Build::Alternate, false) => &ALTERNATE,
            (Build::Alternate, true) => &ALTERNATE_RATIONED,
        }
    }

    #[inline(always)]
    pub fn stage(&self, turn: u32) -> Stage {
        match self.turns {
            [broad, _] if turn < broad => Stage::Dash,
            [_, patient] if turn < patient => Stage::Broad,
            _ => Stage::Patient,
        }
    }

    #[inline(always)]
    pub fn style(&self, stage: Stage) -> &Style {
        &self.styles[stage as usize]
    }

    /// The widest front of the root to try in a turn of this `effort`, and the nodes for it.
    #[inline(always)]
    pub fn front_effort(&self, stage: Stage, effort: u64) -> (u8, u64) {
        if stage == Stage::Dash { (8, FRONT_NODES) } else { (24, effort * FRONT_SHARE / 100) }
    }

    #[inline(always)]
    pub fn sweep_effort(&self, stage: Stage, is_by_patterns: bool, effort: u64) -> u64 {
        match (stage, is_by_patterns) {
            (Stage::Patient, true) => effort * self.sweep_share / 100,
            (_, true) => 0,
            (_, false) => effort * ROUNDS_SHARE / 100,
        }
    }
}

pub const FIRST_TURN_NODES: u64 = 100;
const FRONT_NODES: u64 = 30;
const FRONT_SHARE: u64 = 4;
pub const FRONT_STEP: u8 = 4;
/// Its nodes are far cheaper than the best-first search's.
const ROUNDS_SHARE: u64 = 1000;

/// The widths of the fronts whose crowds are charged for.
pub const FRONTS: [u8; 4] = [4, 8, 12, 16];

/// A front is probed when so many positions have shared it, and again at each doubling, with so many nodes
/// for each of them.
pub const CROWDED: u32 = 16;
pub const PROBE_NODES: u64 = 8;
/// What the patient search may spend on probes before it has earned any, in hundredths of a node.
pub const FIRST_CREDIT: i64 = 10_000;

/// After the finisher fails, it waits for a score higher by this, where a card gone home counts as
/// `FINISH_PER_CARD`. The bar sinks by one with each node.
pub const FINISH_RISE: i32 = 24;
pub const FINISH_PER_CARD: i32 = 10;
