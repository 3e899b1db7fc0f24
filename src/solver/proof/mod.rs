//! Writes a loss out as a proof: a set of dead patterns that covers the position and all their successors.
//!
//! A search is free to use arguments that a proof cannot state, so the position is proved again here, by
//! patterns alone. Nothing rests on this code being right: `python/cruel/checker.py` judges its text.

mod text;

use fearless_simd::Simd;

use super::effort::{BoundedVec, Budget, LimitReached, MemorySplit};
use super::prune::patterns::{self, Bounds, Fate, Pattern, Patterns, Standing};
use super::prune::{Pruning, first_pile, last_round};
use super::store::Row;
use super::{Options, Outcome, Solver};
use crate::engine::{Engine, Position, Variant};
use crate::parallel::Stop;
use crate::with_engine;

/// Each of a proof's first so many lines is cut as short as so many nodes for each width can make it.
const TRIMMED_LINES: usize = 24;
const TRIM_NODES: u64 = 48;

impl Solver {
    /// The text of a proof that the position is lost; `None` if it is not, or a limit is met. The node limit
    /// holds for the verdict, and again for the proof.
    pub fn prove(&mut self, position: &Position, options: &Options, stop: Stop) -> Option<String> {
        let mut budget = Budget::new(options, position.rules(), stop);
        let verdict = self.decide(position, &Options { wants_line: false, ..*options }, &mut budget);
        let Outcome::Unwinnable(_) = verdict else { return None };
        // The proof takes the memory of the searches, and starts from what they found dead.
        let patterns = std::mem::take(&mut self.searches).patterns;
        let mut prover = Prover { patterns, cited: BoundedVec::default(), argues_last_round: false };
        budget.reset_node_count();
        prover.write(self, position, MemorySplit::of(options.memory_limit), &mut budget).ok()
    }
}

struct Prover {
    patterns: Patterns,
    /// The records of the proof's lines.
    cited: BoundedVec<u32>,
    argues_last_round: bool,
}

impl Prover {
    fn write(
        &mut self,
        solver: &Solver,
        position: &Position,
        shares: MemorySplit,
        budget: &mut Budget,
    ) -> Result<String, LimitReached> {
        let (rules, root) = (position.rules(), Pattern::whole(position.tableau()));
        // Trimming one line may find a pattern that makes an earlier one needless, hence a second pass.
        for _ in 0..2 {
            for &id in &*self.cited {
                self.patterns.store.settle(id, Standing::Dead, self.patterns.store.bounds(id).home);
            }
            self.cited.reset(shares.rounds / size_of::<u32>());
            self.argues_last_round = false;
            with_engine!(any rules solver.level, rules, engine => self.collect(engine, &root, budget))?;
            if !(3..1000).contains(&self.cited.len()) {
                break;
            }
        }
        text::write(&self.patterns.store, &self.cited, self.argues_last_round, rules, shares.best_first)
    }

    /// Cites a pattern that covers the root, then one for each successor of each that is cited.
    #[inline(always)]
    fn collect<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        root: &Pattern,
        budget: &mut Budget,
    ) -> Result<(), LimitReached> {
        let (mut uncovered, mut expanded) = (vec![*root], 0);
        loop {
            while let Some(pattern) = uncovered.pop() {
                self.cite(engine, &pattern, budget)?;
            }
            let Some(&id) = self.cited.get(expanded) else { return Ok(()) };
            let pattern = self.patterns.store.pattern(id, engine.rules());
            for step in pattern.steps(engine) {
                uncovered.push(pattern.after(engine, step));
            }
            expanded += 1;
            if expanded % 256 == 0 {
                budget.check_time()?;
            }
        }
    }

    #[inline(always)]
    fn cite<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        pattern: &Pattern,
        budget: &mut Budget,
    ) -> Result<(), LimitReached> {
        let (mut row, bounds) = (Row::EMPTY, Bounds::of(pattern, engine.rules()));
        row.write(engine, &pattern.tableau);
        if self.patterns.store.shortest_cover(&row, bounds, |standing| standing == Standing::Cited).is_some()
        {
            return Ok(());
        }
        if let Some(first_pile::Blocker { card, .. }) = first_pile::find(engine, &pattern.tableau) {
            // As a pattern, that argument is the pile up to the card. It takes one node, whatever the limit.
            let front = pattern.front(engine, pattern.tableau.place(card) as u8 + 1);
            self.patterns.decide(
                engine,
                &front,
                Pruning::ONLY_PATTERNS,
                u64::MAX,
                &mut budget.without_node_limit(),
            )?;
        } else if pattern.is_whole && !last_round::buried_cards(engine, &pattern.tableau).is_empty() {
            self.argues_last_round = true;
            return Ok(());
        } else {
            if self.cited.len() < TRIMMED_LINES && patterns::holds_under(engine.rules()) {
                self.trim(engine, pattern, &mut budget.without_node_limit())?;
            }
            self.patterns.decide(engine, pattern, Pruning::ALL, u64::MAX, budget)?;
        }
        let dead = self.patterns.store.shortest_cover(&row, bounds, |standing| standing == Standing::Dead);
        // There is one, as the root is lost and a dead pattern's successors are dead. If not, no proof.
        let id = dead.ok_or(LimitReached::Cancelled)?;
        self.patterns.store.settle(id, Standing::Cited, self.patterns.store.bounds(id).home);
        self.cited.push(id)
    }

    /// Looks briefly for the shortest dead front.
    #[inline(always)]
    fn trim<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        pattern: &Pattern,
        budget: &mut Budget,
    ) -> Result<(), LimitReached> {
        for width in 2..pattern.tableau.cards.size() {
            match self.patterns.decide(
                engine,
                &pattern.front(engine, width),
                Pruning::ALL,
                TRIM_NODES,
                budget,
            ) {
                Ok(Fate::Dead) | Err(LimitReached::Memory) => break,
                fate => _ = fate?,
            }
        }
        Ok(())
    }
}
