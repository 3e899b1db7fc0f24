//! The numbers that steer the search. They change its speed, never the truth of a verdict.
//! Each was chosen by the nodes spent on tens of thousands of random deals.

use std::ops::RangeInclusive;

use super::prefix::Recall;

/// Weights in a position's cost, where a unit is a 16th of the evaluation's log-odds.
#[derive(Clone, Copy)]
pub struct Style {
    /// In quarter units, for each card on the table.
    pub per_card: i32,
    /// For each of its moves that has been tried.
    pub per_try: i32,
    /// For each doubling of the positions that share one of its `FRONTS`.
    pub per_crowd: i32,
}

/// The first dash, which wins most deals.
pub const QUICK: Style = Style { per_card: 9, per_try: 7, per_crowd: 0 };
/// The second search, whose counts are few enough to clear and to cache.
pub const BROAD: Style = Style { per_card: 4, per_try: 12, per_crowd: 3 };
/// The last, which had better be thorough than lucky.
pub const PATIENT: Style = Style { per_card: 1, per_try: 2, per_crowd: 6 };

/// Effort doubles in steps from the first of these, and must meet the second on its way.
pub const QUICK_NODES: u64 = 400;
pub const SECOND_NODES: u64 = 6400;
/// The finisher is tried each time that a search gets this many more cards home.
pub const FINISH_STEP: u8 = 4;

/// The widths of the fronts that are counted.
pub const FRONTS: [u8; 5] = [4, 8, 12, 16, 20];
/// The most that chance adds to a cost after the first dash.
pub const NOISE: i32 = 10;

/// A front that so many positions share is tried in the relaxed game.
pub const CROWDED: u32 = 32;
/// The relaxed game gets this many nodes for each position that has waited behind the front.
pub const CHECK_NODES: u64 = 32;
/// A node spent there in vain costs so many questions, once the first credit is gone.
pub const CHECK_PRICE: i64 = 4;
pub const FIRST_CREDIT: i64 = 100_000;
/// Tried in turn, for as long as the front clears.
pub const CHECK_RECALLS: [Recall; 3] = [forgetful(6), mindful(8), forgetful(16)];

/// The relaxed game gets this percentage of the effort, for ever wider prefixes of the root.
pub const ROOT_SHARE: u64 = 12;
pub const ROOT_WIDTHS: RangeInclusive<u8> = 4..=24;
/// Each of these widens by itself, with a share of its own. All but the first wait until a deal has proved hard.
pub const ROOT_RECALLS: [Recall; 5] = [forgetful(4), mindful(4), forgetful(0), forgetful(12), mindful(10)];

/// The positions kept at each depth while a line is shortened.
pub const BEAM_WIDTH: usize = 800;
/// In the evaluation's units. At equal depth, a card more on the table is a move wasted.
pub const BEAM_PER_CARD: i32 = 60;

const fn forgetful(slack: u8) -> Recall {
    Recall { slack, notes_home: false }
}

const fn mindful(slack: u8) -> Recall {
    Recall { slack, notes_home: true }
}
