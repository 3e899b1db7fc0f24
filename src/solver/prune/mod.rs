//! The arguments that let a search skip positions. Every "unwinnable" rests on this folder.
//!
//! Each file writes its argument out, and its `holds_under` takes `Rules` apart field by field, so that a
//! new rule does not compile until it has been considered.

pub mod first_pile;
pub mod forced;
pub mod last_round;
pub mod order;
pub mod patterns;

use fearless_simd::Simd;

use crate::engine::{Engine, Tableau, Variant};

/// Which arguments a search may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pruning {
    pub first_pile: bool,
    pub last_round: bool,
    pub patterns: bool,
    pub forced: bool,
    pub order: bool,
}

impl Pruning {
    pub const ALL: Self = Self::all(true);
    pub const NONE: Self = Self::all(false);

    pub const ONLY_PATTERNS: Self = Self { patterns: true, ..Self::NONE };

    const fn all(on: bool) -> Self {
        Self { first_pile: on, last_round: on, patterns: on, forced: on, order: on }
    }

    /// Whether a position is lost by an argument that needs no search.
    #[inline(always)]
    pub fn proves_lost<S: Simd, V: Variant>(self, engine: Engine<S, V>, tableau: &Tableau) -> bool {
        (self.first_pile && first_pile::find(engine, tableau).is_some())
            || (self.last_round && !last_round::buried_cards(engine, tableau).is_empty())
    }
}
