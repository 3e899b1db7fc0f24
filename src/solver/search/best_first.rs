//! Best-first search of the real game. It is complete: if it runs out of positions, the game is lost.
//!
//! A position's moves are tried one at a time, and a good result is followed at once, so on an easy deal
//! most moves are never looked at.

use fearless_simd::Simd;

use super::novelty::Novelty;
use super::queue::Queue;
use super::tuning::{FINISH_PER_CARD, FINISH_RISE, FIRST_CREDIT, Plan, Stage, Style};
use super::untried::Untried;
use super::{Progress, finish};
use crate::engine::{Build, CardSet, Engine, Move, Tableau, Variant};
use crate::solver::effort::{Budget, LimitReached};
use crate::solver::evaluation::Network;
use crate::solver::prune::forced;
use crate::solver::prune::patterns::{Pattern, Patterns};
use crate::solver::store::{Entry, Key, Row, Table};
use crate::solver::{Loss, Options};

/// Keeps the cost of a very good position above zero.
const BASE_COST: i32 = 100;

#[derive(Clone, Copy)]
struct Note {
    parent: u32,
    /// The first of its moves that has not been tried.
    untried: u8,
}

#[derive(Default)]
pub struct BestFirst {
    table: Table<Note>,
    queue: Queue,
    novelty: Novelty,
    /// The merit that a position needs for the finisher to be tried on it.
    bar: i32,
    /// The nodes that probes may take. Each position earns some, so that they never starve this search.
    credit: i64,
    has_pruned: bool,
}

impl BestFirst {
    /// Begins afresh, to take at most `bytes`. Each `seed` gives a search of its own.
    #[inline(always)]
    pub fn start(
        &mut self,
        root: &Tableau,
        bytes: usize,
        style: &Style,
        seed: u64,
    ) -> Result<(), LimitReached> {
        let bytes = bytes.saturating_sub(Novelty::bytes(style));
        let entries = bytes / (Table::<Note>::ENTRY_BYTES + Queue::ENTRY_BYTES);
        self.table.reset(entries);
        self.queue.reset(entries);
        self.table.insert(&Key::of(root), Note { parent: 0, untried: 0 })?;
        self.queue.admit()?;
        self.queue.push(0, 0);
        (self.bar, self.credit, self.has_pruned) = (i32::MIN, FIRST_CREDIT, false);
        self.novelty.reset(style, seed)
    }

    /// Goes on for about `effort` nodes. After `LimitReached::Memory` it must be started again.
    #[inline(always)]
    pub(super) fn run<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        stage: Stage,
        patterns: &mut Patterns,
        options: &Options,
        effort: u64,
        budget: &mut Budget,
    ) -> Result<Progress, LimitReached> {
        let style = Plan::for_rules(engine.rules()).style(stage);
        // The earlier stages are the quicker for having no code that reads rows.
        if stage == Stage::Patient {
            engine.outlined(
                #[inline(always)]
                || self.search::<S, V, true>(engine, style, patterns, options, effort, budget),
            )
        } else {
            engine.outlined(
                #[inline(always)]
                || self.search::<S, V, false>(engine, style, patterns, options, effort, budget),
            )
        }
    }

    #[inline(always)]
    fn search<S: Simd, V: Variant, const IS_PATIENT: bool>(
        &mut self,
        engine: Engine<S, V>,
        style: &Style,
        patterns: &mut Patterns,
        options: &Options,
        effort: u64,
        budget: &mut Budget,
    ) -> Result<Progress, LimitReached> {
        let (network, mut row) = (Network::for_rules(engine.rules()), Row::EMPTY);
        let last_node = budget.nodes.saturating_add(effort);
        while budget.nodes < last_node {
            let Some((mut id, mut cost)) = self.queue.pop() else {
                return Ok(Progress::Lost(Loss::searched(self.table.len(), self.has_pruned)));
            };
            let mut tableau = self.table.key(id).unpack(engine);
            if self.table.len() == 1 {
                cost = cost_of(network.score(engine, &tableau), &tableau, style);
            }
            let mut untried = self.untried(engine, options, &tableau, self.table.notes[id as usize].untried);
            while let Some(legal) = untried.take(engine, &tableau) {
                if V::IS_GENERAL
                    && options.restriction.is_some_and(|rule| !rule.allows(engine, &tableau, legal))
                {
                    continue;
                }
                let next = engine.play(&tableau, legal);
                // A card's move seldom blocks the first pile, and the next redeal shows it if it does.
                let is_worth_testing = legal == Move::Redeal || !engine.has_redeals(&next);
                if is_worth_testing && options.pruning.proves_lost(engine, &next) {
                    self.has_pruned = true;
                    continue;
                }
                let Entry { id: child, is_new: true } =
                    self.table.insert(&Key::of(&next), Note { parent: id, untried: 0 })?
                else {
                    continue;
                };
                self.queue.admit()?;
                budget.spend_node()?;
                if next.is_won() {
                    return Ok(Progress::Won);
                }

                let mut child_cost =
                    if style.per_front > 0 { self.novelty.charge_fronts(engine, &next, style) } else { 0 };
                if IS_PATIENT {
                    row.write(engine, &next);
                    if self.has_dead_front(
                        engine,
                        patterns,
                        options,
                        (&Pattern::whole(&next), &row),
                        budget,
                    )? {
                        self.has_pruned = true;
                        continue;
                    }
                    child_cost += self.novelty.charge_cards(&row, style);
                }
                let score = network.score(engine, &next);
                if options.restriction.is_none() && self.finishes(engine, &next, legal, score) {
                    return Ok(Progress::Won);
                }
                child_cost += cost_of(score, &next, style);
                if let (Build::Alternate, Move::Build(card, _)) = (engine.rules().build, legal)
                    && engine.on_fitting_card(&tableau).contains(card)
                {
                    child_cost = child_cost.max(cost) + style.per_sideways;
                }

                // Go on from the cheapest of the parent, the child and the queue, without queueing that one.
                cost += style.per_try;
                let least = self.queue.least();
                if let Some(first) = untried.first() {
                    if cost < child_cost && cost <= least {
                        self.queue.push(child, child_cost);
                        continue;
                    }
                    self.table.notes[id as usize].untried = first;
                    self.queue.push(id, cost);
                }
                if child_cost > least {
                    self.queue.push(child, child_cost);
                    break;
                }
                (id, cost, tableau) = (child, child_cost, next);
                untried = self.untried(engine, options, &tableau, 0);
            }
        }
        Ok(Progress::Paused)
    }

    #[inline(always)]
    fn untried<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        options: &Options,
        tableau: &Tableau,
        first: u8,
    ) -> Untried {
        if options.pruning.forced
            && options.restriction.is_none()
            && let Some(Move::Home(card)) = forced::find(engine, tableau, CardSet::DECK)
        {
            self.has_pruned = true;
            return Untried::home(card);
        }
        Untried::from(engine, tableau, first)
    }

    #[inline(always)]
    fn has_dead_front<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        patterns: &mut Patterns,
        options: &Options,
        position: (&Pattern, &Row),
        budget: &mut Budget,
    ) -> Result<bool, LimitReached> {
        let nodes_before = budget.nodes;
        let is_dead = match patterns.condemns(engine, position, options.pruning, self.credit > 0, budget) {
            // This search has room of its own, and goes on without probes.
            Err(LimitReached::Memory) => {
                self.credit = i64::MIN / 2;
                false
            }
            answer => answer?,
        };
        self.credit +=
            Plan::for_rules(engine.rules()).probe_share - 100 * (budget.nodes - nodes_before).cast_signed();
        Ok(is_dead)
    }

    /// Tries the finisher where the score is high and rising, and as the last round begins.
    #[inline(always)]
    fn finishes<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        tableau: &Tableau,
        made: Move,
        score: i32,
    ) -> bool {
        let merit = score - FINISH_PER_CARD * i32::from(tableau.cards.size());
        self.bar = self.bar.saturating_sub(1);
        if score >= Plan::for_rules(engine.rules()).finish_score && merit >= self.bar {
            self.bar = merit + FINISH_RISE;
        } else if engine.has_redeals(tableau) || made != Move::Redeal {
            return false;
        }
        finish::wins(engine, tableau, |_| ())
    }

    /// After a win, the moves from the root to the newest entry, and the finisher's from there.
    #[inline(always)]
    pub fn line<S: Simd, V: Variant>(&self, engine: Engine<S, V>) -> Vec<Move> {
        let won = self.table.len() as u32 - 1;
        let (mut line, mut id) = (Vec::new(), won);
        while id != 0 {
            let parent = self.table.notes[id as usize].parent;
            let tableau = self.table.key(parent).unpack(engine);
            for legal in engine.moves(&tableau) {
                if Key::of(&engine.play(&tableau, legal)) == *self.table.key(id) {
                    line.push(legal);
                    break;
                }
            }
            id = parent;
        }
        line.reverse();
        finish::wins(engine, &self.table.key(won).unpack(engine), |made| line.push(made));
        line
    }
}

#[inline(always)]
fn cost_of(score: i32, tableau: &Tableau, style: &Style) -> i32 {
    BASE_COST + ((style.per_card * i32::from(tableau.cards.size()) - score) >> 2)
}
