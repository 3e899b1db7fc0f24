//! Decides whether a position can be won. `docs/solver.md` explains how the parts fit.
//!
//! - `search` looks through the real game, in the order that `evaluation` suggests;
//! - `prune` holds the arguments that let it skip positions;
//! - `proof` writes a loss out, for a checker;
//! - `store` remembers positions, and `effort` keeps all of them within their limits.

mod batch;
pub(crate) mod effort;
pub mod evaluation;
mod options;
mod outcome;
mod proof;
pub mod prune;
mod search;
pub(crate) mod store;
#[cfg(test)]
mod tests;

use fearless_simd::{Level, Simd};

pub use batch::solve_many;
pub use options::{NodeLimit, Options};
pub use outcome::{Limit, Loss, Outcome, Report};
pub use prune::Pruning;
pub use search::Restriction;

use crate::engine::{Engine, Position, Variant};
use crate::parallel::Stop;
use crate::with_engine;
use effort::{Budget, MemorySplit};
use prune::{first_pile, last_round};
use search::Searches;

/// One serves any number of positions in turn. It keeps memory between them, but no knowledge.
pub struct Solver {
    pub(crate) level: Level,
    searches: Searches,
}

impl Default for Solver {
    fn default() -> Self {
        Self::at(Level::new())
    }
}

impl Solver {
    /// Every level of vector instructions gives the same reports.
    pub fn at(level: Level) -> Self {
        Self { level, searches: Searches::default() }
    }

    pub fn solve(&mut self, position: &Position, options: &Options, stop: Stop) -> Report {
        let mut budget = Budget::new(options, position.rules(), stop);
        Report { outcome: self.decide(position, options, &mut budget), nodes: budget.nodes }
    }

    pub(crate) fn decide(&mut self, position: &Position, options: &Options, budget: &mut Budget) -> Outcome {
        let (level, rules, searches) = (self.level, position.rules(), &mut self.searches);
        // Only the general search heeds a restriction.
        with_engine!(common if options.restriction.is_none(), level, rules, engine => {
            decide(engine, searches, position, options, budget)
        })
    }
}

#[inline(always)]
fn decide<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    searches: &mut Searches,
    position: &Position,
    options: &Options,
    budget: &mut Budget,
) -> Outcome {
    let root = position.tableau();
    searches.patterns.reset(MemorySplit::of(options.memory_limit).patterns);
    if root.is_won() {
        Outcome::Winnable(Vec::new())
    } else if let Some(first_pile::Blocker { card, covered }) =
        first_pile::find(engine, root).filter(|_| options.pruning.first_pile)
    {
        Outcome::Unwinnable(Loss::Blocked { card, covered, pile: position.first_pile() + 1 })
    } else if let Some(card) =
        last_round::buried_cards(engine, root).lowest().filter(|_| options.pruning.last_round)
    {
        Outcome::Unwinnable(Loss::Buried(card))
    } else {
        let outcome = searches.decide(engine, root, options, budget);
        outcome.unwrap_or_else(|halt| Outcome::Unknown(budget.limit(halt)))
    }
}
