//! Best-first search of the real game. It is complete: if it runs out of positions, the game is lost.
//!
//! A position's moves are tried one at a time, and a good result is followed at once, so on an easy deal
//! most moves are never looked at.

use fearless_simd::Simd;

use super::budget::Budget;
use super::dead_ends::DeadEnds;
use super::evaluation::Network;
use super::queue::Queue;
use super::table::{Key, Table};
use super::tuning::{FINISH_STEP, QUICK, Style};
use super::untried::Untried;
use super::{Limit, Loss, Options, finish};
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
    pub dead_ends: DeadEnds,
    /// The finisher has yet to be tried on this many cards or fewer.
    finish_cards: u8,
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
        (self.finish_cards, self.dead_ends.has_pruned, self.room) =
            (root.cards.size().saturating_sub(1), false, room);
    }

    /// Hands back the memory of a large search.
    pub fn release(&mut self) {
        if self.table.is_large() || self.dead_ends.prefixes.is_large() {
            *self = Self::default();
        }
    }

    /// Hands back the memory of the positions, but keeps what is known of prefixes.
    pub fn drop_positions(&mut self) {
        (self.table, self.queue) = Default::default();
    }

    /// Goes on for about `effort` nodes. A search that `IS_BROAD` needs its `dead_ends` made ready.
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
        let last_node = budget.nodes.saturating_add(effort);
        while budget.nodes < last_node {
            let Some((mut id, mut cost)) = self.queue.pop() else {
                let positions = self.table.len() as u64;
                return Ok(Progress::Lost(Loss::Searched { positions, pruned: self.dead_ends.has_pruned }));
            };
            let mut tableau = self.table.key(id).unpack(engine);
            let mut untried = Untried::from(engine, &tableau, self.table.notes[id as usize].untried);
            while let Some(legal) = untried.take(engine, &tableau) {
                let Some(next) = self.dead_ends.play(engine, options, &tableau, legal) else { continue };
                let (child, true) = self.table.insert(&Key::of(&next), Note { parent: id, untried: 0 })
                else {
                    continue;
                };
                budget.spend()?;
                if next.is_won() || (options.advice.is_none() && self.finishes(engine, &next)) {
                    return Ok(Progress::Won(child));
                } else if self.table.len() >= self.room {
                    return Ok(Progress::Full);
                }

                let mut child_cost = 0;
                if IS_BROAD {
                    let Some(crowd) = self.dead_ends.join_crowd(engine, options, &next, budget)? else {
                        continue;
                    };
                    child_cost = self.dead_ends.crowding.charge(&crowd, style.per_crowd);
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
