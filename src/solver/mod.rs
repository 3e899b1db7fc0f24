//! Decides whether a position can be won. `docs/solver.md` explains the method with examples.
//!
//! # Parts
//!
//! - `search` looks through the positions of the game, in the order that `evaluation` suggests.
//! - `prune` holds the arguments that let a search skip positions.
//! - `proof` writes a loss out as text that a separate checker can confirm.
//! - `store` remembers the positions that a search has met.
//! - `effort` keeps all of them within their limits of nodes, time and memory.
//!
//! # Terms
//!
//! - A *top* is the card on top of a pile, which the manual calls its free card.
//! - A card goes *home* when it moves to its foundation. A *build* moves a card onto the top of another pile,
//!   and a card that it fits on is its *target*. A *line* is a sequence of moves.
//! - The *row* is all the piles joined into one sequence, in the order that a redeal picks them up. A card's
//!   *place* is its index in the row. Under the default rules, `4S 9H / 2C KD` has the row `4S 9H 2C KD`.
//! - A *front* is a prefix of the row, and its *width* is its number of cards. In that example the front of
//!   width 3 is `4S 9H / 2C`.
//! - A *pattern* is a front together with some cards that are known to be home. It stands for every position
//!   that begins with that front and has those cards home.
//! - A *round* is the play between one redeal and the next.
//! - Redeals are *rationed* if their number is limited, or if they must wait until no card can move.
//! - The *root* is the position that a search starts from. A *node* is one position or pattern that a search
//!   visits, and is the unit in which work is counted.
//!
//! # Idioms
//!
//! - A function that takes an `Engine` is compiled several times (see `with_engine!`). The two *common* rule
//!   sets, `cruel` and `pysol`, have copies of their own. The *general* copies serve any rules, and
//!   `V::IS_GENERAL` is true only in those.
//! - `engine.outlined(..)` runs a closure as a function of its own, with the engine's vector instructions.
//! - `engine.upward() > 0` means that the row takes each pile from its bottom card to its top. It does so
//!   under every redeal but `top_down`.
//! - A `CardSet` is an iterator too. Its `next` removes the lowest card and returns it.

mod batch;
pub(crate) mod effort;
pub mod evaluation;
mod goal;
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
pub use goal::Goal;
pub use options::{NodeLimit, Options};
pub use outcome::{Limit, Loss, Outcome, Report};
pub use prune::Pruning;
pub use search::Restriction;
pub(crate) use search::ShortestSearch;

use crate::engine::{Engine, Position, Variant};
use crate::parallel::Stop;
use crate::with_engine;
use effort::{Budget, MemorySplit};
use prune::first_pile::{self, Blocker};
use prune::last_round;
use search::Searches;

/// Solves any number of positions, one after another.
///
/// It reuses its buffers, but what it finds out about one position never affects its report on the next.
pub struct Solver {
    /// The set of vector instructions that it uses.
    pub(crate) level: Level,
    searches: Searches,
}

impl Default for Solver {
    fn default() -> Self {
        Self::with_level(Level::new())
    }
}

impl Solver {
    /// Makes a solver that uses the given vector instructions. Every level gives the same reports.
    pub fn with_level(level: Level) -> Self {
        Self { level, searches: Searches::default() }
    }

    /// Decides a position within the limits of `options`. It gives up early if `stop` returns true.
    pub fn solve(&mut self, position: &Position, options: &Options, stop: Stop) -> Report {
        let mut budget = Budget::new(options, position.rules(), stop);
        let outcome = self.decide(position, options, &mut budget);
        Report { outcome, nodes: budget.nodes }
    }

    /// Hands its buffers back, so that another kind of search can use their part of the memory limit.
    pub(crate) fn release_memory(&mut self) {
        self.searches = Searches::default();
    }

    /// Does the same as `solve`, but spends the caller's budget, so that several searches can share one.
    pub(crate) fn decide(&mut self, position: &Position, options: &Options, budget: &mut Budget) -> Outcome {
        let searches = &mut self.searches;
        // The copies of the search that are compiled for `cruel` and `pysol` ignore restrictions. So a search
        // with a restriction takes the general copy, whatever its rules.
        with_engine!(common if options.restriction.is_none(), self.level, position.rules(), engine => {
            decide(engine, searches, position, options, budget)
        })
    }
}

/// Tries the arguments that need no search, and searches if they do not settle the position.
#[inline(always)]
fn decide<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    searches: &mut Searches,
    position: &Position,
    options: &Options,
    budget: &mut Budget,
) -> Outcome {
    let root = position.tableau();
    let goal = options.goal;
    searches.patterns.reset(goal, MemorySplit::of(options.memory_limit).patterns);
    if goal.is_met_with(root.cards.size()) {
        return Outcome::Winnable(Vec::new());
    }
    // A blocker always prevents a win, but an easier goal may still be met. So `rules_out` must agree.
    if options.pruning.first_pile
        && let Some(Blocker { card, covered }) = first_pile::find(engine, root)
        && first_pile::rules_out(engine, root, goal)
    {
        return Outcome::Unwinnable(Loss::Blocked { card, covered, pile: position.first_pile() + 1 });
    }
    if options.pruning.last_round
        && let buried = last_round::buried_cards(engine, root)
        && let Some(card) = buried.lowest()
        && goal.is_missed_with(buried)
    {
        return Outcome::Unwinnable(Loss::Buried(card));
    }
    match searches.decide(engine, root, options, budget) {
        Ok(outcome) => outcome,
        Err(reached) => Outcome::Unknown(budget.limit(reached)),
    }
}
