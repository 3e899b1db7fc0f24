//! The numbers that steer the search. They change its speed, never its verdicts.
//! Each was chosen by the nodes spent on tens of thousands of random deals.

/// Weights in a position's cost, where a unit is about a 16th of the evaluation's log-odds.
pub struct Style {
    /// In quarter units, for each card on the table.
    pub per_card: i32,
    /// Added to a position's cost by each of its moves that has been tried.
    pub per_try: i32,
}

/// For the first dash, which wins most deals.
pub const QUICK: Style = Style { per_card: 9, per_try: 7 };
/// For all later searches, which also charge for crowding.
pub const BROAD: Style = Style { per_card: 4, per_try: 10 };

pub const QUICK_NODES: u64 = 400;
/// The first broad search keeps its counts in a table small enough to clear and to cache.
pub const SECOND_NODES: u64 = 12_800;
/// With this many cards or fewer, each new low is given to the finisher.
pub const FINISH_CARDS: u8 = 47;
pub const FINISH_STEP: u8 = 3;

/// The fronts that are counted, and the charge for each doubling of a count.
pub const CROWDING: [(u8, i32); 4] = [(4, 3), (8, 3), (16, 3), (24, 1)];
/// The most that chance adds to a cost in a broad search.
pub const NOISE: i32 = 6;

/// So many of the narrowest fronts are also tried in the relaxed game, once they are this crowded.
pub const CHECKED_FRONTS: usize = 2;
pub const CROWDED: u32 = 32;
/// The relaxed game gets this many nodes for each position that has waited behind the front.
pub const CHECK_NODES: u64 = 16;
/// The relaxed game gets this percentage of the effort, for ever wider prefixes of the root.
pub const ROOT_SHARE: u64 = 20;
pub const ROOT_WIDTHS: std::ops::RangeInclusive<u8> = 4..=16;

/// The positions kept at each depth while a line is shortened.
pub const BEAM_WIDTH: usize = 600;
pub const BEAM_PER_CARD: i32 = 60;
