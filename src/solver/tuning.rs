//! The numbers that steer the search. They change its speed, never its verdicts.
//! Each was chosen by the nodes spent on tens of thousands of random deals.

/// Weights in a position's cost, where a unit is about a 16th of the evaluation's log-odds.
#[derive(Clone, Copy)]
pub struct Style {
    /// In quarter units, for each card on the table.
    pub per_card: i32,
    /// Added to a position's cost by each of its moves that has been tried.
    pub per_try: i32,
}

/// For the first dash, which wins most deals.
pub const QUICK: Style = Style { per_card: 9, per_try: 7 };
/// For the second search. This and the later ones also charge for crowding.
pub const BROAD: Style = Style { per_card: 4, per_try: 10 };

/// For a search that has outlasted `SECOND_NODES`, and had better be thorough than lucky.
pub const PATIENT: Style = Style { per_card: 2, per_try: 3 };

pub const QUICK_NODES: u64 = 400;
/// The first broad search keeps its counts in a table small enough to clear and to cache.
pub const SECOND_NODES: u64 = 12_800;
/// The finisher is tried each time that a search gets this many more cards home.
pub const FINISH_STEP: u8 = 3;

/// The fronts that are counted, and the charge for each doubling of a count.
pub const CROWDING: [(u8, i32); 4] = [(4, 3), (8, 3), (14, 3), (24, 3)];
/// The most that chance adds to a cost in a broad search.
pub const NOISE: i32 = 6;

/// So many of the narrowest fronts are also tried in the relaxed game, once they are this crowded.
pub const CHECKED_FRONTS: usize = 3;
pub const CROWDED: u32 = 32;
/// The relaxed game gets this many nodes for each position that has waited behind the front.
pub const CHECK_NODES: u64 = 32;
/// Tried in turn, for as long as the front clears.
pub const CHECK_SLACKS: [u8; 2] = [6, 16];

/// The relaxed game gets this percentage of the effort, for ever wider prefixes of the root.
pub const ROOT_SHARE: u64 = 20;
pub const ROOT_WIDTHS: std::ops::RangeInclusive<u8> = 4..=24;
/// Each slack widens by itself; all but the first wait until a deal has proved hard.
pub const ROOT_SLACKS: [u8; 3] = [4, 0, 12];

/// The positions kept at each depth while a line is shortened.
pub const BEAM_WIDTH: usize = 800;
/// In the evaluation's units. At equal depth, a card more on the table is a move wasted.
pub const BEAM_PER_CARD: i32 = 60;
