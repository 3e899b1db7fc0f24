//! MemorySplit the effort between looking for a win and proving a loss.
//!
//! Work goes in turns, each twice as long as the last. In a turn, the best-first search runs; then ever wider
//! fronts of the root are tried; then, once the dash is over, a search that aims to be complete.

use fearless_simd::Simd;

use super::Progress;
use super::best_first::BestFirst;
use super::rounds::Rounds;
use super::tuning::{FIRST_TURN_NODES, FRONT_STEP, Plan};
use crate::engine::{Engine, Tableau, Variant};
use crate::solver::effort::{Budget, LimitReached, MemorySplit};
use crate::solver::prune::patterns::{self, Fate, Pattern, Patterns};
use crate::solver::{Loss, Options, Outcome, Pruning};

/// A search that fills its memory starts again with other luck, which may still find a win; but not for ever.
const MOST_REFILLS: u32 = 32;
/// Depth-first search can wander among moves that undo each other. So long a win is of no use to anyone.
const LONGEST_LINE: usize = 1000;

#[derive(Default)]
pub struct Searches {
    best_first: BestFirst,
    rounds: Rounds,
    pub patterns: Patterns,
}

/// The search that aims to be complete. When one fills its memory, the next takes over.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sweep {
    Rounds { is_started: bool },
    Patterns,
    None,
}

impl Searches {
    #[inline(always)]
    pub fn decide<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        root: &Tableau,
        options: &Options,
        budget: &mut Budget,
    ) -> Result<Outcome, LimitReached> {
        let plan = Plan::for_rules(engine.rules());
        let mut sweep = match options.restriction {
            Some(_) => Sweep::None,
            None if Rounds::suits(engine.rules(), options.pruning) => Sweep::Rounds { is_started: false },
            None => Sweep::Patterns,
        };
        let (mut running, mut refills, mut width) = (None, 0, FRONT_STEP);
        for turn in 0.. {
            let (stage, effort) = (plan.stage(turn), FIRST_TURN_NODES << turn.min(30));
            if running.replace(stage) != Some(stage) {
                let bytes = MemorySplit::of(options.memory_limit).best_first;
                self.best_first.start(root, bytes, plan.style(stage), budget.nodes)?;
            }
            match self.best_first.run(engine, stage, &mut self.patterns, options, effort, budget) {
                Ok(Progress::Won) if options.wants_line => {
                    return Ok(Outcome::Winnable(self.best_first.line(engine)));
                }
                Ok(Progress::Won) => return Ok(Outcome::Winnable(Vec::new())),
                Ok(Progress::Lost(loss)) => return Ok(Outcome::Unwinnable(loss)),
                Ok(Progress::Paused) => {}
                Err(LimitReached::Memory) if refills < MOST_REFILLS => {
                    (running, refills) = (None, refills + 1)
                }
                Err(halt) => return Err(halt),
            }
            let (widest, front_effort) = plan.front_effort(stage, effort);
            if self.has_dead_front(engine, root, (&mut width, widest), options, front_effort, budget)? {
                return Ok(Outcome::Unwinnable(Loss::Front(width)));
            }
            let effort = plan.sweep_effort(stage, sweep == Sweep::Patterns, effort);
            if effort > 0
                && let Some(outcome) = self.sweep(engine, root, &mut sweep, options, effort, budget)?
            {
                return Ok(outcome);
            }
        }
        unreachable!("the turns do not end")
    }

    /// Widens the root's front until one is dead, or does not yield to `effort`. `width` stays at that one.
    #[inline(always)]
    fn has_dead_front<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        root: &Tableau,
        (width, widest): (&mut u8, u8),
        options: &Options,
        effort: u64,
        budget: &mut Budget,
    ) -> Result<bool, LimitReached> {
        let last_node = budget.nodes + effort;
        let is_allowed = options.pruning.patterns && patterns::holds_under(engine.rules());
        while is_allowed && *width <= widest && *width < root.cards.size() {
            let (front, nodes) =
                (Pattern::whole(root).front(engine, *width), last_node.saturating_sub(budget.nodes));
            match self.patterns.decide(engine, &front, options.pruning, nodes, budget) {
                Ok(Fate::Alive) => *width += FRONT_STEP,
                Err(LimitReached::Memory) => break,
                fate => return Ok(fate? == Fate::Dead),
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn sweep<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        root: &Tableau,
        sweep: &mut Sweep,
        options: &Options,
        effort: u64,
        budget: &mut Budget,
    ) -> Result<Option<Outcome>, LimitReached> {
        let shares = MemorySplit::of(options.memory_limit);
        let (progress, line) = match *sweep {
            Sweep::Rounds { is_started } if V::IS_GENERAL => {
                *sweep = Sweep::Rounds { is_started: true };
                let root = (!is_started).then_some((root, shares.rounds));
                let progress = self.rounds.run(engine, root, options.pruning, effort, budget);
                let line = if let Ok(Progress::Won) = progress { self.rounds.line() } else { Vec::new() };
                (progress, line)
            }
            Sweep::Patterns => {
                let fate =
                    self.patterns.decide(engine, &Pattern::whole(root), options.pruning, effort, budget);
                let progress = fate.map(|fate| match fate {
                    Fate::Alive => Progress::Won,
                    Fate::Dead if options.pruning == Pruning::NONE => {
                        Progress::Lost(Loss::Searched(self.patterns.dead))
                    }
                    Fate::Dead => Progress::Lost(Loss::DeadEnds),
                    Fate::Open => Progress::Paused,
                });
                (progress, std::mem::take(&mut self.patterns.line))
            }
            _ => return Ok(None),
        };
        match progress {
            Ok(Progress::Won) if line.len() <= LONGEST_LINE => return Ok(Some(Outcome::Winnable(line))),
            Ok(Progress::Lost(loss)) => return Ok(Some(Outcome::Unwinnable(loss))),
            Ok(Progress::Paused) => {}
            Ok(Progress::Won) | Err(LimitReached::Memory) if *sweep != Sweep::Patterns => {
                *sweep = Sweep::Patterns
            }
            Ok(Progress::Won) | Err(LimitReached::Memory) => {
                // What remains is to look for a win, and probes need the room for that.
                self.patterns.reset(shares.patterns);
                *sweep = Sweep::None;
            }
            Err(halt) => return Err(halt),
        }
        Ok(None)
    }
}
