//! Decides whether a position can be won. `docs/solver.md` explains how the parts fit.

mod advice;
mod batch;
mod budget;
mod crowding;
mod dead_ends;
mod difficulty;
pub mod evaluation;
mod finish;
pub mod first_pile;
mod hint;
mod last_round;
mod options;
mod outcome;
mod prefix;
mod queue;
mod relaxed;
mod schedule;
mod search;
mod shorten;
mod sweep;
mod table;
#[cfg(test)]
mod tests;
mod tuning;
mod untried;

use fearless_simd::{Level, Simd};

pub use advice::Advice;
pub use batch::solve_many;
pub use difficulty::Difficulty;
pub use first_pile::blocker;
pub use options::{Line, NodeLimit, Options, Pruning};
pub use outcome::{Limit, Loss, Outcome, Report};

use crate::engine::{Engine, Position, Variant};
use crate::parallel::Stop;
use crate::with_engine;
use budget::Budget;
use search::Search;

/// One serves any number of positions in turn. It keeps memory between them, but no knowledge.
pub struct Solver {
    level: Level,
    search: Search,
}

impl Default for Solver {
    fn default() -> Self {
        Self::at(Level::new())
    }
}

impl Solver {
    /// Every level of vector instructions gives the same reports.
    pub fn at(level: Level) -> Self {
        Self { level, search: Search::default() }
    }

    pub fn solve(&mut self, position: &Position, options: &Options, stop: Stop) -> Report {
        self.report(position, options, &mut Budget::new(options, position.rules(), stop))
    }

    fn report(&mut self, position: &Position, options: &Options, budget: &mut Budget) -> Report {
        let (level, rules, search) = (self.level, position.rules(), &mut self.search);
        let mut outcome = match options.advice {
            None => with_engine!(level, rules, engine => decide(engine, search, position, options, budget)),
            // Only the general search heeds advice.
            Some(_) => {
                with_engine!(any rules level, rules, engine => decide(engine, search, position, options, budget))
            }
        };
        search.release();
        if let (Outcome::Winnable(line), Line::Short) = (&mut outcome, options.line) {
            shorten::drop_waste(position, line, budget);
            let root = position.tableau();
            let shorter = with_engine!(any rules level, rules, engine => shorten::beam(engine, root, line, options.room(), budget));
            if let Some(shorter) = shorter {
                *line = shorter;
                shorten::drop_waste(position, line, budget);
            }
        }
        Report { outcome, nodes: budget.nodes }
    }
}

#[inline(always)]
fn decide<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    search: &mut Search,
    position: &Position,
    options: &Options,
    budget: &mut Budget,
) -> Outcome {
    let root = position.tableau();
    if root.is_won() {
        Outcome::Winnable(Vec::new())
    } else if let Some((card, covered)) =
        first_pile::find(engine, root).filter(|_| options.pruning.first_pile)
    {
        Outcome::Unwinnable(Loss::Blocked { card, covered, pile: position.first_pile() + 1 })
    } else if let Some(card) =
        last_round::stranded(engine, root).lowest().filter(|_| options.pruning.last_round)
    {
        Outcome::Unwinnable(Loss::Buried(card))
    } else {
        schedule::search(engine, search, root, options, budget).unwrap_or_else(Outcome::Unknown)
    }
}
