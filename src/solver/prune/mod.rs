//! The arguments that let a search skip positions. Every "unwinnable" verdict rests on them being right.
//!
//! - `first_pile` and `last_round` show that a position is lost, without any search.
//! - `patterns` shows that a position is lost by searching only the first cards of its row.
//! - `gaps` does so by searching only some of its cards, wherever in the row they lie.
//! - `forced` and `order` show that some of a position's moves need not be tried.
//! - `misplaced` shows that a win needs at least so many builds.
//!
//! Each module begins with its argument in full. Its function `holds_under` (`holds_at` in `forced`) says for
//! which rules the argument is valid. That function names every field and variant of `Rules` on purpose: a
//! new rule then fails to compile until someone has checked the argument against it. `misplaced` is valid
//! under all rules, and names them in `find`.

pub mod first_pile;
pub mod forced;
pub mod gaps;
pub mod last_round;
pub mod misplaced;
pub mod order;
pub mod patterns;

use fearless_simd::Simd;

use super::Goal;
use crate::engine::{Engine, Tableau, Variant};

/// Which arguments a search may use. Each field is named after the argument's module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pruning {
    pub first_pile: bool,
    pub last_round: bool,
    pub patterns: bool,
    pub gaps: bool,
    pub forced: bool,
    pub order: bool,
    pub misplaced: bool,
}

impl Pruning {
    pub const ALL: Self = Self {
        first_pile: true,
        last_round: true,
        patterns: true,
        gaps: true,
        forced: true,
        order: true,
        misplaced: true,
    };
    pub const NONE: Self = Self {
        first_pile: false,
        last_round: false,
        patterns: false,
        gaps: false,
        forced: false,
        order: false,
        misplaced: false,
    };
    pub const ONLY_PATTERNS: Self = Self { patterns: true, ..Self::NONE };

    /// Returns whether one of the arguments that need no search is allowed, and shows that play from this
    /// position cannot meet the goal.
    #[inline(always)]
    pub fn rules_out<S: Simd, V: Variant>(self, engine: Engine<S, V>, tableau: &Tableau, goal: Goal) -> bool {
        (self.first_pile && first_pile::rules_out(engine, tableau, goal))
            || (self.last_round && goal.is_missed_with(last_round::buried_cards(engine, tableau)))
    }
}
