//! Searches the relaxed game, and remembers its answers for the rest of one solve.
//!
//! Nothing is kept from one solve to the next, so a node count never depends on what was solved before.

use fearless_simd::Simd;

use super::budget::Budget;
use super::queue::Queue;
use super::table::{Key, Table};
use super::tuning::{CHECK_NODES, CHECK_PRICE, CHECK_RECALLS, FIRST_CREDIT};
use super::{Limit, Pruning, first_pile, relaxed};
use crate::engine::{CardSet, Engine, Tableau, Variant};

/// A front is first searched when it has been asked about so often, and again at each doubling.
const FIRST_CHECK: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// Every position that begins so is lost.
    Dead,
    Clears,
    Open,
}

/// How much the relaxed game keeps in mind. More proves more, in a far larger search.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Recall {
    /// A watched card is forgotten if it is pushed so many places past the width.
    pub slack: u8,
    /// Whether a card that goes home is kept from landing again.
    pub notes_home: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct View {
    /// So many cards are watched.
    pub width: u8,
    pub recall: Recall,
}

#[derive(Clone, Copy, Default)]
struct Note {
    /// The last search that met this prefix, counting from 1, and the entry that it came from.
    search: u32,
    parent: u32,
    /// How often the real search has asked about it.
    asked: u32,
    /// What `asked` was when it was last searched on that account.
    checked_at: u32,
    /// How many of `CHECK_RECALLS` have failed to prove it dead.
    stage: u8,
    /// The last view in which it cleared.
    cleared: View,
}

#[derive(Default)]
pub struct Prefixes {
    table: Table<Note>,
    queue: Queue,
    results: Vec<Tableau>,
    /// By search, whether it ended in a proof.
    proved: Vec<bool>,
    /// The cards that are home at the root, and so in every position after it.
    home: CardSet,
    first_pile: bool,
    room: usize,
    /// Earned by each question and spent on each search in vain, so that those never starve the real search.
    credit: i64,
}

impl Prefixes {
    /// Makes ready for the positions that follow from `root`, holding at most `room` entries.
    pub fn reset(&mut self, root: &Tableau, pruning: Pruning, room: usize) {
        (self.home, self.first_pile, self.room) = (CardSet::DECK - root.cards, pruning.first_pile, room);
        self.table.clear();
        self.credit = FIRST_CREDIT;
        self.proved.clear();
        self.proved.push(false);
    }

    pub fn is_large(&self) -> bool {
        self.table.is_large()
    }

    /// Keeps only the fronts that the real search asks about most, and their proofs.
    #[cold]
    fn make_room(&mut self) {
        let is_kept =
            |note: &Note| note.asked >= if self.proved[note.search as usize] { 1 } else { FIRST_CHECK };
        let ids = (0..).zip(&self.table.notes).filter(|(_, note)| is_kept(note));
        let kept: Vec<(Key, Note)> =
            ids.take(self.room / 4).map(|(id, &note)| (*self.table.key(id), note)).collect();
        self.table.clear();
        for (key, note) in kept {
            self.table.insert(&key, note);
        }
    }

    /// The fate of the cards in `view`, as far as `effort` nodes can tell.
    #[inline(always)]
    pub fn decide<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        tableau: &Tableau,
        view: View,
        effort: u64,
        budget: &mut Budget,
    ) -> Result<Fate, Limit> {
        let id = self.enter(&relaxed::front(engine, tableau, view.width));
        self.settle(engine, id, view, effort, budget)
    }

    /// As `decide`, with an effort that keeps in step with how often this front has been asked about.
    #[inline(always)]
    pub fn ask<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        tableau: &Tableau,
        width: u8,
        budget: &mut Budget,
    ) -> Result<Fate, Limit> {
        let id = self.enter(&relaxed::front(engine, tableau, width));
        let note = &mut self.table.notes[id as usize];
        note.asked = note.asked.saturating_add(1);
        self.credit += 1;
        let Note { asked, checked_at, stage, .. } = *note;
        let recall = CHECK_RECALLS.get(usize::from(stage)).copied();
        let is_due = recall.is_some() && asked >= FIRST_CHECK && asked / 2 >= checked_at && self.credit > 0;
        let (effort, nodes_before) = (if is_due { u64::from(asked) * CHECK_NODES } else { 0 }, budget.nodes);
        let fate =
            self.settle(engine, id, View { width, recall: recall.unwrap_or_default() }, effort, budget)?;
        if is_due {
            let note = &mut self.table.notes[id as usize];
            (note.checked_at, note.stage) = (asked, stage + u8::from(fate == Fate::Clears));
            // A proof pays for itself.
            self.credit -= if fate == Fate::Dead {
                0
            } else {
                (budget.nodes - nodes_before).cast_signed() * CHECK_PRICE
            };
        }
        Ok(fate)
    }

    #[inline(always)]
    fn enter(&mut self, front: &Tableau) -> u32 {
        if self.table.len() >= self.room {
            self.make_room();
        }
        self.table.insert(&Key::of(front), Note::default()).0
    }

    #[inline(always)]
    fn fate(&self, id: u32, view: View) -> Fate {
        match self.table.notes[id as usize] {
            note if self.proved[note.search as usize] => Fate::Dead,
            note if note.cleared == view => Fate::Clears,
            _ => Fate::Open,
        }
    }

    #[inline(always)]
    fn settle<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        id: u32,
        view: View,
        effort: u64,
        budget: &mut Budget,
    ) -> Result<Fate, Limit> {
        match self.fate(id, view) {
            Fate::Open if effort > 0 => self.search(engine, id, view, budget.nodes + effort, budget),
            known => Ok(known),
        }
    }

    /// Fewest cards first, until `root` clears, is proved dead, or `last_node` is spent.
    #[inline(never)]
    fn search<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        root: u32,
        view: View,
        last_node: u64,
        budget: &mut Budget,
    ) -> Result<Fate, Limit> {
        let search = self.proved.len() as u32;
        self.proved.push(false);
        let note = &mut self.table.notes[root as usize];
        (note.search, note.parent) = (search, root);
        self.queue.clear();
        self.queue.push(root, 0);
        engine.outlined(
            #[inline(always)]
            || {
                let watched = self.table.key(root).unpack(engine).cards;
                if watched.is_empty() {
                    return Ok(Fate::Clears);
                }
                while let Some((parent, _)) = self.queue.pop() {
                    if budget.nodes >= last_node || self.table.len() >= self.room {
                        return Ok(Fate::Open);
                    }
                    relaxed::moves(
                        engine,
                        &self.table.key(parent).unpack(engine),
                        self.home,
                        view.recall.notes_home,
                        &mut self.results,
                    );
                    for index in 0..self.results.len() {
                        let prefix = relaxed::trim(
                            engine,
                            &self.results[index],
                            watched,
                            view.width + view.recall.slack,
                        );
                        if self.first_pile && first_pile::find(engine, &prefix).is_some() {
                            continue;
                        }
                        let id = self.table.insert(&Key::of(&prefix), Note::default()).0;
                        let fate = if prefix.is_won() { Fate::Clears } else { self.fate(id, view) };
                        let note = &mut self.table.notes[id as usize];
                        if fate == Fate::Clears {
                            self.mark_cleared(parent, view);
                            return Ok(Fate::Clears);
                        } else if fate == Fate::Open && note.search != search {
                            budget.spend()?;
                            (note.search, note.parent) = (search, parent);
                            self.queue.push(id, prefix.cards.size().into());
                        }
                    }
                }
                self.proved[search as usize] = true;
                Ok(Fate::Dead)
            },
        )
    }

    fn mark_cleared(&mut self, mut id: u32, view: View) {
        loop {
            let note = &mut self.table.notes[id as usize];
            note.cleared = view;
            if note.parent == id {
                return;
            }
            id = note.parent;
        }
    }
}
