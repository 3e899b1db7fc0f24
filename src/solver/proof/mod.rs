//! Writes a loss out as a proof that a separate checker can confirm.
//!
//! A *proof* is a set of dead patterns that covers the position, and covers every successor of each of its
//! own members. `prune::patterns` defines these terms, and shows why such a set means that the game is lost.
//! Each pattern is one line of the proof's text. A proof may also appeal to `prune::last_round`. A loss
//! that was shown by patterns with gaps has a proof of another kind, which `gaps` writes.
//!
//! The search that found the loss may have used other arguments, which a proof cannot state. So the
//! position is proven lost a second time here. No verdict rests on this code: `python/cruel/checker.py`
//! judges its output.

mod gaps;
mod text;

use fearless_simd::{Level, Simd};

use super::effort::{BoundedVec, Budget, LimitReached, MemorySplit, UNLIMITED_NODES};
use super::prune::patterns::{self, Bounds, Pattern, PatternSearch, PatternVerdict, Status};
use super::prune::{Pruning, first_pile, last_round};
use super::store::Row;
use super::{Loss, Options, Outcome, Solver};
use crate::engine::{Engine, Position, Variant};
use crate::parallel::Stop;
use crate::with_engine;

/// For this many lines at the start of a proof, extra work goes into making the line short.
const SHORTENED_LINES: usize = 24;
/// That work may take this many nodes for each width that it tries.
const NODES_PER_WIDTH: u64 = 48;
/// A proof is collected a second time, in the hope of a shorter one, if its number of lines is in this range.
const WORTH_A_SECOND_PASS: std::ops::Range<usize> = 3..1000;
/// When gaps have shown a loss, the search for a proof without them may take this many nodes.
const MAX_NODES_WITHOUT_GAPS: u64 = 20_000_000;
const LINES_BETWEEN_TIME_CHECKS: usize = 256;

impl Solver {
    /// Returns the text of a proof that the position is lost. It returns `None` if the position can be won,
    /// or if a limit is reached. The node limit applies once to finding the verdict, and again to the proof.
    pub fn prove(&mut self, position: &Position, options: &Options, stop: Stop) -> Option<String> {
        let mut budget = Budget::new(options, position.rules(), stop);
        self.prove_within(position, &Options { wants_line: false, ..*options }, &mut budget)
    }

    fn prove_within(
        &mut self,
        position: &Position,
        options: &Options,
        budget: &mut Budget,
    ) -> Option<String> {
        let Outcome::Unwinnable(loss) = self.decide(position, options, budget) else { return None };
        budget.reset_node_count();
        let memory = MemorySplit::of(options.memory_limit);
        if let Loss::Gaps(tracked) = loss {
            let with_gaps = gaps::write(position.tableau(), tracked, memory, budget).ok();
            // A proof without gaps has version 1 of the format, which more checkers can read. So it is
            // preferred if it can be found.
            let no_gaps = Options { pruning: Pruning { gaps: false, ..options.pruning }, ..*options };
            let without_gaps = budget
                .with_at_most(MAX_NODES_WITHOUT_GAPS, |part| self.prove_within(position, &no_gaps, part));
            return without_gaps.or(with_gaps);
        }

        // The prover starts from the patterns that are already known to be dead. The other searches are
        // dropped, so that it can use their part of the memory limit.
        let patterns = std::mem::take(&mut self.searches).patterns;
        let mut prover = Prover { patterns, lines: BoundedVec::default(), uses_last_round: false };
        prover.write(self.level, position, memory, budget).ok()
    }
}

/// Collects the lines of one proof.
struct Prover {
    patterns: PatternSearch,
    /// The ids of the stored patterns that make up the proof so far. Each has the status `InProof`.
    lines: BoundedVec<u32>,
    /// Whether the proof leaves some position to the last-round argument, instead of covering it with a line.
    uses_last_round: bool,
}

impl Prover {
    /// Returns the text of a proof for a position that is known to be lost.
    fn write(
        &mut self,
        level: Level,
        position: &Position,
        memory: MemorySplit,
        budget: &mut Budget,
    ) -> Result<String, LimitReached> {
        // `prove_within` has dropped the search by rounds and the best-first search, so their memory is free.
        let bytes_for_lines = memory.rounds;
        let bytes_for_text = memory.best_first;

        let rules = position.rules();
        let root = Pattern::whole(position.tableau());
        // Shortening one line may find a pattern that makes an earlier line needless. A second pass
        // drops that line.
        for _pass in 0..2 {
            self.clear_lines(bytes_for_lines);
            with_engine!(any rules level, rules, engine => self.collect_lines(engine, &root, budget))?;
            if !WORTH_A_SECOND_PASS.contains(&self.lines.len()) {
                break;
            }
        }
        text::write(&self.patterns.store, &self.lines, self.uses_last_round, rules, bytes_for_text)
    }

    /// Empties the proof, and sets how much memory its list of lines may take. Its patterns stay dead.
    fn clear_lines(&mut self, bytes: usize) {
        for &id in self.lines.iter() {
            self.patterns.store.set_status(id, Status::Dead);
        }
        self.lines.reset(bytes / size_of::<u32>());
        self.uses_last_round = false;
    }

    /// Adds a line that covers `root`, and then more lines until every successor of every line is covered.
    #[inline(always)]
    fn collect_lines<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        root: &Pattern,
        budget: &mut Budget,
    ) -> Result<(), LimitReached> {
        let mut to_cover = vec![*root];
        let mut lines_expanded = 0;
        loop {
            while let Some(pattern) = to_cover.pop() {
                self.cover(engine, &pattern, budget)?;
            }
            let Some(&id) = self.lines.get(lines_expanded) else { return Ok(()) };
            let line = self.patterns.store.pattern(id, engine.rules());
            for step in line.steps(engine) {
                to_cover.push(line.after(engine, step));
            }
            lines_expanded += 1;
            if lines_expanded % LINES_BETWEEN_TIME_CHECKS == 0 {
                budget.check_time()?;
            }
        }
    }

    /// Makes sure that the proof covers a dead `pattern`. If it does not yet, this adds the narrowest dead
    /// pattern that covers it as a new line, or else appeals to the last-round argument.
    #[inline(always)]
    fn cover<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        pattern: &Pattern,
        budget: &mut Budget,
    ) -> Result<(), LimitReached> {
        let bounds = Bounds::of(pattern, engine.rules());
        let mut row = Row::EMPTY;
        row.write(engine, &pattern.tableau);
        if self.patterns.store.shortest_cover(&row, bounds, |status| status == Status::InProof).is_some() {
            return Ok(());
        }

        if let Some(blocker) = first_pile::find(engine, &pattern.tableau) {
            // A proof states the first-pile argument as a pattern: the pile up to and including the blocker.
            // Proving that dead takes one node, which does not count against the limit.
            let front = pattern.front(engine, pattern.tableau.place(blocker.card) as u8 + 1);
            let mut free_budget = budget.without_node_limit();
            self.patterns.decide(
                engine,
                &front,
                Pruning::ONLY_PATTERNS,
                UNLIMITED_NODES,
                &mut free_budget,
            )?;
        } else if pattern.is_whole && !last_round::buried_cards(engine, &pattern.tableau).is_empty() {
            self.uses_last_round = true;
            return Ok(());
        } else {
            if self.lines.len() < SHORTENED_LINES && patterns::holds_under(engine.rules()) {
                self.look_for_narrow_dead_front(engine, pattern, &mut budget.without_node_limit())?;
            }
            self.patterns.decide(engine, pattern, Pruning::ALL, UNLIMITED_NODES, budget)?;
        }

        // The searches above have stored a dead pattern that covers this one, because the root is lost and
        // the successors of a dead pattern are dead. Should that ever fail, the caller gets no proof.
        let dead = self.patterns.store.shortest_cover(&row, bounds, |status| status == Status::Dead);
        let id = dead.ok_or(LimitReached::Cancelled)?;
        self.patterns.store.set_status(id, Status::InProof);
        self.lines.push(id)
    }

    /// Briefly searches ever wider fronts of `pattern`, until one is dead. That one stays in the store, where
    /// it can serve as a shorter line than the pattern itself.
    #[inline(always)]
    fn look_for_narrow_dead_front<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        pattern: &Pattern,
        budget: &mut Budget,
    ) -> Result<(), LimitReached> {
        // A front of one card is never dead, because that card can go home.
        for width in 2..pattern.tableau.cards.size() {
            let front = pattern.front(engine, width);
            match self.patterns.decide(engine, &front, Pruning::ALL, NODES_PER_WIDTH, budget) {
                Ok(PatternVerdict::Alive | PatternVerdict::Undecided) => {}
                // The proof can do without a short line, so a full store is no reason to fail here.
                Ok(PatternVerdict::Dead) | Err(LimitReached::Memory) => break,
                Err(reached) => return Err(reached),
            }
        }
        Ok(())
    }
}
