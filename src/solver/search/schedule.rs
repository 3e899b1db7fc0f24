//! Divides the work between looking for a win and proving a loss.
//!
//! Nobody knows beforehand which of the two will succeed, so the solver takes turns at them. It works in
//! *iterations*, each twice as long as the one before, until it has a verdict or reaches a limit. An
//! iteration has three parts:
//!
//! 1. The best-first search looks for a win.
//! 2. The pattern search tries to prove that the first cards of the root lose, whatever lies behind them.
//! 3. An *exhaustive search* works depth first through every position that can be reached. This is the search
//!    by rounds where the rules suit it. Otherwise it is the pattern search, started from the whole position,
//!    which joins in only when the best-first search has come to its last stage.
//!
//! Where the rules suit the search by sampling, each iteration begins with that, and it gets most of the nodes.
//! On the hardest positions, two of the iterations end with a search of patterns with gaps.

use fearless_simd::Simd;

use super::Progress;
use super::best_first::{BestFirst, Context};
use super::rounds::RoundSearch;
use super::sampling::{self, Sampling};
use super::tuning::{
    FIRST_ITERATION_NODES, ROOT_FRONT_STEP, ROUNDS_PERCENT, RootFrontLimits, Stage, Tuning, gap_trial_nodes,
    has_rationed_redeals, sampling_nodes,
};
use crate::engine::{CardSet, Engine, Move, Rules, Tableau, Variant};
use crate::solver::effort::{Budget, LimitReached, MemorySplit};
use crate::solver::prune::gaps::{self, GapSearch};
use crate::solver::prune::patterns::{self, Pattern, PatternSearch, PatternVerdict};
use crate::solver::{Goal, Loss, Options, Outcome, Pruning};

/// When the best-first search fills its memory, it starts again with another random seed, which may still
/// find a win. It does so at most this many times.
const MAX_RESTARTS: u32 = 32;
/// A depth-first search can wander among moves that undo each other. A win of more moves than this is of no
/// use to anyone, and is thrown away.
const MAX_LINE_LEN: usize = 1000;
/// Iterations stop growing after this many, so that their counts of nodes cannot overflow.
const MAX_DOUBLINGS: u32 = 30;

/// The searches that keep their buffers from one position to the next.
#[derive(Default)]
pub struct Searches {
    best_first: BestFirst,
    rounds: RoundSearch,
    pub patterns: PatternSearch,
}

impl Searches {
    /// Runs the searches in turn until one of them decides `root`, or a limit is reached.
    #[inline(always)]
    pub fn decide<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        root: &Tableau,
        options: &Options,
        budget: &mut Budget,
    ) -> Result<Outcome, LimitReached> {
        let mut schedule = Schedule {
            searches: self,
            engine,
            root,
            options,
            running_stage: None,
            restarts: 0,
            front_width: ROOT_FRONT_STEP,
            exhaustive: Exhaustive::first_choice(engine, options),
            sampling: None,
        };
        // `cruel` and `pysol` never sample. Testing `IS_GENERAL` keeps that code out of their copies.
        let may_sample = V::IS_GENERAL
            && sampling::is_suitable(engine.rules(), root.redeals_left)
            && options.goal == Goal::WIN
            && options.restriction.is_none();
        let sampling_start = budget.nodes + options.nodes_before_sampling;
        let mut iteration = 0;
        loop {
            let stage = Tuning::for_rules(engine.rules()).stage(iteration);
            let nodes = FIRST_ITERATION_NODES << iteration.min(MAX_DOUBLINGS);
            if may_sample
                && budget.nodes >= sampling_start
                && let Some(line) = schedule.run_sampling(sampling_nodes(nodes, root.redeals_left), budget)?
            {
                return Ok(Outcome::Winnable(line));
            }
            if let Some(outcome) = schedule.run_best_first(stage, nodes, budget)? {
                return Ok(outcome);
            }
            if let Some(width) = schedule.find_dead_front(RootFrontLimits::of(stage, nodes), budget)? {
                return Ok(Outcome::Unwinnable(Loss::Front(width)));
            }
            if let Some(outcome) = schedule.run_exhaustive(stage, nodes, budget)? {
                return Ok(outcome);
            }
            if let Some(trial_nodes) = gap_trial_nodes(iteration)
                && let Some(tracked) = find_losing_cards(engine.rules(), root, options, trial_nodes, budget)?
            {
                return Ok(Outcome::Unwinnable(Loss::Gaps(tracked)));
            }
            iteration += 1;
        }
    }
}

/// Runs the search of patterns with gaps if it suits the rules and the options, and returns the cards by which
/// it shows `root` to be lost.
fn find_losing_cards(
    rules: Rules,
    root: &Tableau,
    options: &Options,
    trial_nodes: u64,
    budget: &mut Budget,
) -> Result<Option<CardSet>, LimitReached> {
    // A pattern may always redeal, so it seldom shows a loss that comes from rationed redeals.
    let is_suitable = gaps::holds_under(rules) && !has_rationed_redeals(rules);
    if !is_suitable || !options.pruning.gaps || options.goal != Goal::WIN {
        return Ok(None);
    }
    GapSearch::new(MemorySplit::of(options.memory_limit).gaps()).find_losing_cards(root, trial_nodes, budget)
}

/// Which exhaustive search is in use. When one can go no further, the next in this list takes over.
#[derive(Clone, Copy)]
enum Exhaustive {
    ByRounds { has_started: bool },
    ByPatterns,
    None,
}

impl Exhaustive {
    #[inline(always)]
    fn first_choice<S: Simd, V: Variant>(engine: Engine<S, V>, options: &Options) -> Self {
        if options.restriction.is_some() {
            // Both exhaustive searches ignore restrictions, so they might win by a forbidden move.
            Self::None
        } else if RoundSearch::is_suitable(engine.rules(), options.pruning) {
            Self::ByRounds { has_started: false }
        } else {
            Self::ByPatterns
        }
    }
}

/// How far the work on one position has come.
struct Schedule<'a, S, V> {
    searches: &'a mut Searches,
    engine: Engine<S, V>,
    root: &'a Tableau,
    options: &'a Options,
    /// The stage that the best-first search is in, or `None` if it must be started.
    running_stage: Option<Stage>,
    /// How often the best-first search has filled its memory.
    restarts: u32,
    /// The width of the next front of the root to try. The narrower ones that were tried are not dead.
    front_width: u8,
    exhaustive: Exhaustive,
    /// The search by sampling, once it has been started.
    sampling: Option<Sampling>,
}

impl<S: Simd, V: Variant> Schedule<'_, S, V> {
    /// Runs the search by sampling for about `nodes` nodes, and returns its win if it finds one.
    #[inline(always)]
    fn run_sampling(&mut self, nodes: u64, budget: &mut Budget) -> Result<Option<Vec<Move>>, LimitReached> {
        let sampling = self.sampling.get_or_insert_with(Sampling::new);
        Ok(match sampling.run(self.engine, self.root, nodes, budget)? {
            Progress::Won => Some(std::mem::take(&mut sampling.line)),
            Progress::Lost(_) | Progress::Paused => None,
        })
    }

    /// Runs the best-first search for about `nodes` nodes, and returns its verdict if it reaches one. The
    /// search starts again from the root if the stage has changed, or if it filled its memory last time.
    #[inline(always)]
    fn run_best_first(
        &mut self,
        stage: Stage,
        nodes: u64,
        budget: &mut Budget,
    ) -> Result<Option<Outcome>, LimitReached> {
        let Searches { best_first, patterns, .. } = &mut *self.searches;
        let weights = Tuning::for_rules(self.engine.rules()).cost_weights(stage);
        if self.running_stage != Some(stage) {
            self.running_stage = Some(stage);
            let bytes = MemorySplit::of(self.options.memory_limit).best_first;
            // The count of nodes differs at each start, and is the same on every machine.
            let seed = budget.nodes;
            best_first.start(self.root, bytes, weights, seed)?;
        }
        let context = Context { engine: self.engine, weights, options: self.options };
        match best_first.run(context, stage, nodes, patterns, budget) {
            Ok(Progress::Won) if self.options.wants_line => {
                Ok(Some(Outcome::Winnable(best_first.winning_line(self.engine))))
            }
            Ok(Progress::Won) => Ok(Some(Outcome::Winnable(Vec::new()))),
            Ok(Progress::Lost(loss)) => Ok(Some(Outcome::Unwinnable(loss))),
            Ok(Progress::Paused) => Ok(None),
            Err(LimitReached::Memory) if self.restarts < MAX_RESTARTS => {
                self.running_stage = None;
                self.restarts += 1;
                Ok(None)
            }
            Err(reached) => Err(reached),
        }
    }

    /// Searches ever wider fronts of the root, and returns the width of one that is dead. If it cannot decide
    /// a front within `limits`, it stops, and the next call begins with that front.
    #[inline(always)]
    fn find_dead_front(
        &mut self,
        limits: RootFrontLimits,
        budget: &mut Budget,
    ) -> Result<Option<u8>, LimitReached> {
        let pruning = self.options.pruning;
        if !pruning.patterns || !patterns::holds_under(self.engine.rules()) {
            return Ok(None);
        }
        let node_deadline = budget.nodes + limits.nodes;
        while self.front_width <= limits.max_width && self.front_width < self.root.cards.size() {
            let front = Pattern::whole(self.root).front(self.engine, self.front_width);
            let nodes_left = node_deadline.saturating_sub(budget.nodes);
            match self.searches.patterns.decide(self.engine, &front, pruning, nodes_left, budget) {
                Ok(PatternVerdict::Dead) => return Ok(Some(self.front_width)),
                Ok(PatternVerdict::Alive) => self.front_width += ROOT_FRONT_STEP,
                // The other searches have memory of their own, so they can go on when this one is full.
                Ok(PatternVerdict::Undecided) | Err(LimitReached::Memory) => break,
                Err(reached) => return Err(reached),
            }
        }
        Ok(None)
    }

    /// Runs the exhaustive search for its part of an iteration in which the best-first search got
    /// `best_first_nodes`, and returns its verdict if it reaches one.
    #[inline(always)]
    fn run_exhaustive(
        &mut self,
        stage: Stage,
        best_first_nodes: u64,
        budget: &mut Budget,
    ) -> Result<Option<Outcome>, LimitReached> {
        let progress = match self.exhaustive {
            // `cruel` and `pysol` never search by rounds. The guard keeps that code out of their copies.
            Exhaustive::ByRounds { .. } if V::IS_GENERAL => {
                self.search_by_rounds(best_first_nodes * ROUNDS_PERCENT / 100, budget)
            }
            Exhaustive::ByPatterns if stage == Stage::Thorough => {
                let percent = Tuning::for_rules(self.engine.rules()).pattern_search_percent;
                self.search_by_patterns(best_first_nodes * percent / 100, budget)
            }
            _ => return Ok(None),
        };
        match progress {
            Ok(Progress::Won) => {
                let line = self.take_exhaustive_line();
                if line.len() <= MAX_LINE_LEN {
                    return Ok(Some(Outcome::Winnable(line)));
                }
                self.give_up_exhaustive();
            }
            Ok(Progress::Lost(loss)) => return Ok(Some(Outcome::Unwinnable(loss))),
            Ok(Progress::Paused) => {}
            Err(LimitReached::Memory) => self.give_up_exhaustive(),
            Err(reached) => return Err(reached),
        }
        Ok(None)
    }

    /// Runs the search by rounds for about `nodes` nodes. It starts that search first, if need be.
    #[inline(always)]
    fn search_by_rounds(&mut self, nodes: u64, budget: &mut Budget) -> Result<Progress, LimitReached> {
        let pruning = self.options.pruning;
        if let Exhaustive::ByRounds { has_started: false } = self.exhaustive {
            self.exhaustive = Exhaustive::ByRounds { has_started: true };
            let bytes = MemorySplit::of(self.options.memory_limit).rounds;
            self.searches.rounds.start(self.engine, self.root, self.options.goal, pruning, bytes)?;
        }
        self.searches.rounds.run(self.engine, pruning, nodes, budget)
    }

    /// Runs the pattern search on the whole root for about `nodes` nodes. It begins at the root each time,
    /// but skips whatever it has already proven dead.
    #[inline(always)]
    fn search_by_patterns(&mut self, nodes: u64, budget: &mut Budget) -> Result<Progress, LimitReached> {
        let pruning = self.options.pruning;
        let patterns = &mut self.searches.patterns;
        Ok(match patterns.decide(self.engine, &Pattern::whole(self.root), pruning, nodes, budget)? {
            PatternVerdict::Alive => Progress::Won,
            // Without pruning, each dead pattern is one position that was searched.
            PatternVerdict::Dead if pruning == Pruning::NONE => {
                Progress::Lost(Loss::Searched(patterns.dead_count))
            }
            PatternVerdict::Dead => Progress::Lost(Loss::DeadEnds),
            PatternVerdict::Undecided => Progress::Paused,
        })
    }

    /// Returns the moves of the win that the exhaustive search has just found.
    #[inline(always)]
    fn take_exhaustive_line(&mut self) -> Vec<Move> {
        match self.exhaustive {
            Exhaustive::ByRounds { .. } => self.searches.rounds.winning_line(),
            _ => std::mem::take(&mut self.searches.patterns.winning_line),
        }
    }

    /// Replaces an exhaustive search that has filled its memory, or whose win is too long to use.
    #[inline(always)]
    fn give_up_exhaustive(&mut self) {
        if let Exhaustive::ByRounds { .. } = self.exhaustive {
            self.exhaustive = Exhaustive::ByPatterns;
        } else {
            self.exhaustive = Exhaustive::None;
            // The best-first search goes on, and its probes need room in the store of patterns.
            self.searches
                .patterns
                .reset(self.options.goal, MemorySplit::of(self.options.memory_limit).patterns);
        }
    }
}
