//! Counts how often a game has been in each position, so that the referee can end a game that goes round in
//! circles.
//!
//! This runs at every move of a simulation, so it stores as little as it can:
//!
//! - After a move that is progress (see `Tableau::is_progress_from`), no earlier position can come again, and
//!   all of them are forgotten.
//! - Most other moves change only which cards are tops. Positions that differ in nothing else are said to
//!   have the *same row*, and for the last few of those only the tops are stored.
//! - The remaining positions are stored whole.

use std::hint::select_unpredictable;

use crate::engine::{CardSet, Rules, Tableau};
use crate::rng::GOLDEN_RATIO;

/// How many positions are stored as their tops alone.
const RECENT: usize = 4;

/// The positions of one game since it last made progress.
#[derive(Default)]
pub struct History {
    /// The tops of the current position, followed by those of the latest earlier positions that have the same
    /// row. An unused entry is empty. Most moves touch only this small array and not `older`, so thousands of
    /// histories fit in the processor's cache.
    recent_tops: [CardSet; RECENT],
    /// The positions that are not in `recent_tops`.
    older: Vec<Tableau>,
    /// Each position in `older` sets one bit here, which `filter_bit` chooses by a hash. If a position's bit
    /// is clear, it cannot be in `older`, and no search is needed.
    older_filter: u64,
}

impl History {
    /// Forgets the last game, and begins one at `start`.
    #[inline(always)]
    pub fn begin(&mut self, start: &Tableau) {
        self.older.clear();
        self.older_filter = 0;
        self.recent_tops = [start.tops, CardSet::EMPTY, CardSet::EMPTY, CardSet::EMPTY];
    }

    /// Records the move from `before` to `after`. Returns how often the game has been at `after`,
    /// this time included.
    #[inline(always)]
    pub fn record(&mut self, rules: Rules, before: &Tableau, after: &Tableau) -> u8 {
        let is_progress = after.is_progress_from(before, rules);
        let is_same_row = have_same_row(before, after);
        let [first, second, third, last] = self.recent_tops;

        // If the row has changed, all the recent positions leave `recent_tops`. Otherwise only the oldest
        // does, and only if the array is full.
        let some_leave = !is_same_row | !last.is_empty();
        if !is_progress & some_leave {
            let first_leaving = if is_same_row { RECENT - 1 } else { 0 };
            self.move_to_older(before.places, before.cards, before.redeals_left, first_leaving);
        }

        // The processor cannot predict whether a move is progress, so the history is updated without
        // branches.
        self.older.truncate(select_unpredictable(is_progress, 0, self.older.len()));
        self.older_filter = select_unpredictable(is_progress, 0, self.older_filter);
        let kept = |tops| select_unpredictable(is_same_row, tops, CardSet::EMPTY);
        self.recent_tops = [after.tops, kept(first), kept(second), kept(third)];
        self.recent_visits(after.tops) + self.older_visits(after)
    }

    /// How often the game, which is now at `current`, has been at `tableau`.
    #[inline(always)]
    pub fn visits(&self, current: &Tableau, tableau: &Tableau) -> u8 {
        select_unpredictable(have_same_row(current, tableau), self.recent_visits(tableau.tops), 0)
            + self.older_visits(tableau)
    }

    /// Stores `tableau` whole, and returns whether it is new.
    ///
    /// This makes the history a plain set, for a game that does not call `record`.
    #[inline(always)]
    pub fn insert(&mut self, tableau: &Tableau) -> bool {
        let is_new = self.older_visits(tableau) == 0;
        self.push_older(*tableau);
        is_new
    }

    /// Copies the recent positions from index `first_leaving` on to `older`.
    ///
    /// Those positions share everything but their tops, and the shared fields are passed one by one. A
    /// reference would force the caller to keep the tableau in memory, and not in registers, at every move.
    #[inline(never)]
    fn move_to_older(&mut self, places: [i8; 64], cards: CardSet, redeals_left: u64, first_leaving: usize) {
        for tops in self.recent_tops.into_iter().skip(first_leaving).filter(|tops| !tops.is_empty()) {
            self.push_older(Tableau { places, cards, tops, redeals_left });
        }
    }

    #[inline(always)]
    fn push_older(&mut self, tableau: Tableau) {
        self.older_filter |= filter_bit(&tableau);
        self.older.push(tableau);
    }

    #[inline(always)]
    fn recent_visits(&self, tops: CardSet) -> u8 {
        self.recent_tops.iter().map(|&seen| u8::from(seen == tops)).sum()
    }

    #[inline(always)]
    fn older_visits(&self, tableau: &Tableau) -> u8 {
        if self.older_filter & filter_bit(tableau) == 0 {
            return 0;
        }
        // The tops are compared first because that is quick, and settles most cases.
        self.older.iter().filter(|&seen| seen.tops == tableau.tops && seen == tableau).count() as u8
    }
}

/// Whether two tableaus differ in nothing but their tops.
#[inline(always)]
fn have_same_row(one: &Tableau, other: &Tableau) -> bool {
    (one.places == other.places) & (one.redeals_left == other.redeals_left)
}

/// One of 64 bits, chosen by the highest six bits of a hash of the tops.
#[inline(always)]
fn filter_bit(tableau: &Tableau) -> u64 {
    1 << (tableau.tops.bits().wrapping_mul(GOLDEN_RATIO) >> 58)
}
