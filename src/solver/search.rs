//! Best-first search of the real game. It is complete: if it runs out of positions, the game is lost.
//!
//! A position's moves are tried one at a time, and a good result is followed at once, so on an easy deal
//! most moves are never looked at.

use fearless_simd::Simd;

use super::budget::Budget;
use super::crowding::{Crowd, Crowding};
use super::evaluation::Network;
use super::prefix::{Fate, Prefixes};
use super::queue::Queue;
use super::table::{Key, Table};
use super::tuning::{CROWDED, FINISH_STEP, FRONTS, QUICK, Style};
use super::untried::Untried;
use super::{Limit, Loss, Options, finish, first_pile, last_round, relaxed};
use crate::engine::{Engine, Move, Tableau, Variant};

/// Keeps the cost of a very good position above zero.
const BASE_COST: i32 = 100;

#[derive(Clone, Copy)]
struct Note {
    parent: u32,
    /// The first of its moves that has not been tried.
    untried: u8,
}

#[derive(Default)]
pub struct Search {
    table: Table<Note>,
    queue: Queue,
    pub crowding: Crowding,
    pub prefixes: Prefixes,
    /// The finisher has yet to be tried on this many cards or fewer.
    finish_cards: u8,
    has_pruned: bool,
    room: usize,
}

pub enum Progress {
    /// The finisher wins from this entry.
    Won(u32),
    Lost(Loss),
    /// The nodes are spent; the search can go on.
    Paused,
    /// The table is full.
    Full,
}

impl Search {
    /// Begins afresh, to hold at most `room` positions.
    #[inline(always)]
    pub fn start<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>, root: &Tableau, room: usize) {
        self.table.clear();
        self.queue.clear();
        self.table.insert(&Key::of(root), Note { parent: 0, untried: 0 });
        self.queue
            .push(0, cost_of(Network::for_rules(engine.rules()).score(engine, root), root, QUICK.per_card));
        (self.finish_cards, self.has_pruned, self.room) = (root.cards.size().saturating_sub(1), false, room);
    }

    /// Hands back the memory of a large search.
    pub fn release(&mut self) {
        if self.table.is_large() || self.prefixes.is_large() {
            *self = Self::default();
        }
    }

    /// Goes on for about `effort` nodes. A search that `IS_BROAD` needs `crowding` and `prefixes` reset.
    #[inline(always)]
    pub fn run<S: Simd, V: Variant, const IS_BROAD: bool>(
        &mut self,
        engine: Engine<S, V>,
        options: &Options,
        style: Style,
        effort: u64,
        budget: &mut Budget,
    ) -> Result<Progress, Limit> {
        let network = Network::for_rules(engine.rules());
        let advice = options.advice.filter(|_| V::IS_GENERAL);
        let last_node = budget.nodes.saturating_add(effort);
        while budget.nodes < last_node {
            let Some((mut id, mut cost)) = self.queue.pop() else {
                let positions = self.table.len() as u64;
                return Ok(Progress::Lost(Loss::Searched { positions, pruned: self.has_pruned }));
            };
            let mut tableau = self.table.key(id).unpack(engine);
            let mut untried = Untried::from(engine, &tableau, self.table.notes[id as usize].untried);
            while let Some(legal) = untried.take(engine, &tableau) {
                if let Some(advice) = advice
                    && !advice.allows(engine, &tableau, legal)
                {
                    continue;
                }
                let next = engine.play(&tableau, legal);
                if (options.pruning.first_pile && first_pile::find(engine, &next).is_some())
                    || (options.pruning.last_round && !last_round::stranded(engine, &next).is_empty())
                {
                    self.has_pruned = true;
                    continue;
                }
                let (child, true) = self.table.insert(&Key::of(&next), Note { parent: id, untried: 0 })
                else {
                    continue;
                };
                budget.spend()?;
                if next.is_won() || (advice.is_none() && self.finishes(engine, &next)) {
                    return Ok(Progress::Won(child));
                } else if self.table.len() >= self.room {
                    return Ok(Progress::Full);
                }

                let mut child_cost = 0;
                if IS_BROAD {
                    let crowd = self.crowding.join(engine, &next);
                    if options.pruning.prefix && self.has_dead_front(engine, &next, &crowd, budget)? {
                        self.has_pruned = true;
                        continue;
                    }
                    child_cost = self.crowding.charge(&crowd, style.per_crowd);
                }
                child_cost += cost_of(network.score(engine, &next), &next, style.per_card);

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
                untried = Untried::from(engine, &tableau, 0);
            }
        }
        Ok(Progress::Paused)
    }

    /// Tries the finisher where it is likeliest to pay: at new lows in cards, and in the last round.
    #[inline(always)]
    fn finishes<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>, tableau: &Tableau) -> bool {
        if tableau.cards.size() <= self.finish_cards {
            self.finish_cards = tableau.cards.size().saturating_sub(FINISH_STEP);
        } else if engine.has_redeals(tableau) {
            return false;
        }
        finish::wins(engine, tableau, |_| ())
    }

    #[inline(always)]
    fn has_dead_front<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        tableau: &Tableau,
        crowd: &Crowd,
        budget: &mut Budget,
    ) -> Result<bool, Limit> {
        if relaxed::holds_under(engine.rules()) {
            for (size, width) in crowd.0.into_iter().zip(FRONTS) {
                if size >= CROWDED && self.prefixes.ask(engine, tableau, width, budget)? == Fate::Dead {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// The moves from the root to entry `won`, and on to the end.
    #[inline(always)]
    pub fn line<S: Simd, V: Variant>(&self, engine: Engine<S, V>, won: u32) -> Vec<Move> {
        let mut line = Vec::new();
        let mut id = won;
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
fn cost_of(score: i32, tableau: &Tableau, per_card: i32) -> i32 {
    BASE_COST + ((per_card * i32::from(tableau.cards.size()) - score) >> 2)
}
