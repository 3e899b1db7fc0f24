//! Applies the pruning arguments, for every search of the real game.

use fearless_simd::Simd;

use super::budget::Budget;
use super::crowding::{Crowd, Crowding};
use super::prefix::{Fate, Prefixes};
use super::tuning::{CROWDED, FRONTS};
use super::{Limit, Options, first_pile, last_round, relaxed};
use crate::engine::{Engine, Move, Tableau, Variant};

#[derive(Default)]
pub struct DeadEnds {
    pub crowding: Crowding,
    pub prefixes: Prefixes,
    /// Whether any position has been skipped as provably lost.
    pub has_pruned: bool,
}

impl DeadEnds {
    /// What a move gives, unless that is plainly lost or the advice forbids it.
    #[inline(always)]
    pub fn play<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        options: &Options,
        tableau: &Tableau,
        legal: Move,
    ) -> Option<Tableau> {
        if V::IS_GENERAL
            && let Some(advice) = options.advice
            && !advice.allows(engine, tableau, legal)
        {
            return None;
        }
        let next = engine.play(tableau, legal);
        if (options.pruning.first_pile && first_pile::find(engine, &next).is_some())
            || (options.pruning.last_round && !last_round::stranded(engine, &next).is_empty())
        {
            self.has_pruned = true;
            return None;
        }
        Some(next)
    }

    /// Counts a position among those with the same fronts. `None` if one of them is dead.
    #[inline(always)]
    pub fn join_crowd<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        options: &Options,
        tableau: &Tableau,
        budget: &mut Budget,
    ) -> Result<Option<Crowd>, Limit> {
        let crowd = self.crowding.join(engine, tableau);
        if options.pruning.prefix && relaxed::holds_under(engine.rules()) {
            for (size, width) in crowd.0.into_iter().zip(FRONTS) {
                if size >= CROWDED && self.prefixes.ask(engine, tableau, width, budget)? == Fate::Dead {
                    self.has_pruned = true;
                    return Ok(None);
                }
            }
        }
        Ok(Some(crowd))
    }
}
