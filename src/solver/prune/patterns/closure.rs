//! Proves patterns dead, by depth-first search of their successors.
//!
//! A successor is settled if any front of it is dead, or is open: under search, and so taken for dead. Patterns
//! that lean on each other die together when the earliest of them has no step left (Tarjan's components).
//! Before its steps, a pattern may *probe* a crowded front of its own: if that dies, so does the pattern.
//!
//! A dead pattern keeps only the cards at home that mattered to it, to the rest of its component or to the
//! patterns that cover their successors. Without the others it has the same successors, covered as before.

use arrayvec::ArrayVec;
use fearless_simd::Simd;

use super::probes::{Probe, Probes};
use super::store::{Bounds, PatternStore, Standing};
use super::{Pattern, Step, holds_under};
use crate::engine::{CardSet, Engine, Move, Variant};
use crate::solver::effort::{BoundedVec, Budget, LimitReached};
use crate::solver::prune::{Pruning, first_pile};
use crate::solver::store::Row;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Dead,
    Alive,
    /// The nodes were not enough to tell.
    Open,
}

/// What is to be tried next from a pattern.
#[derive(Clone, Copy)]
enum Task {
    Step(Step),
    /// The width of a front, and the logarithm of the nodes that it may take.
    Probe(u8, u8),
}

struct Frame {
    pattern: Pattern,
    id: u32,
    /// The earliest open pattern that it leans on, or itself.
    leans_on: u32,
    /// The cards at home that have mattered so far.
    home: CardSet,
    /// What led to it; nothing for the first.
    via: Option<Task>,
    /// Where its own begin in `tasks`, and its place in `open`.
    first_task: u32,
    first_open: u32,
    /// The probe that it belongs to is given up at this node.
    last_node: u64,
}

/// What is known of a pattern without searching it.
enum Known {
    /// The cards at home that this rests on, and the open pattern that it leans on, if any.
    Covered(CardSet, Option<u32>),
    /// The cards that must be unseen.
    Alive(CardSet),
}

#[derive(Default)]
pub struct Patterns {
    pub store: PatternStore,
    probes: Probes,
    frames: BoundedVec<Frame>,
    tasks: BoundedVec<Task>,
    /// The patterns that are open, the earliest first.
    open: BoundedVec<u32>,
    /// The moves that won, after a whole position was found alive.
    pub line: Vec<Move>,
    /// How many have died.
    pub dead: u64,
}

impl Patterns {
    /// Forgets everything, to take at most `bytes` from now on.
    pub fn reset(&mut self, bytes: usize) {
        let part = bytes / 32;
        self.store.reset(27 * part);
        self.probes.reset(part);
        self.frames.reset(2 * part / size_of::<Frame>());
        self.tasks.reset(part / size_of::<Task>());
        self.open.reset(part / size_of::<u32>());
        self.dead = 0;
    }

    /// Whether a front of this position is dead. A crowded one is searched, if `may_probe`.
    #[inline(always)]
    pub fn condemns<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        (position, row): (&Pattern, &Row),
        pruning: Pruning,
        may_probe: bool,
        budget: &mut Budget,
    ) -> Result<bool, LimitReached> {
        let bounds = Bounds::of(position, engine.rules());
        if self.store.shortest_cover(row, bounds, |standing| standing == Standing::Dead).is_some() {
            return Ok(true);
        }
        for Probe { width, nodes } in self.due(engine, row, pruning)? {
            if may_probe
                && self.decide(engine, &position.front(engine, width), pruning, nodes, budget)? == Fate::Dead
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn due<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        row: &Row,
        pruning: Pruning,
    ) -> Result<ArrayVec<Probe, 12>, LimitReached> {
        let mut due = ArrayVec::new();
        if pruning.patterns && holds_under(engine.rules()) {
            self.probes.join(row, |probe| due.push(probe))?;
        }
        Ok(due)
    }

    /// The fate of a pattern, as far as so many `nodes` can tell. After an error, only the dead can be trusted.
    #[inline(never)]
    pub fn decide<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        root: &Pattern,
        pruning: Pruning,
        nodes: u64,
        budget: &mut Budget,
    ) -> Result<Fate, LimitReached> {
        let fate = engine.outlined(
            #[inline(always)]
            || self.search(engine, root, pruning, budget.nodes.saturating_add(nodes), budget),
        );
        self.drop_open(0);
        self.frames.truncate(0);
        self.tasks.truncate(0);
        fate
    }

    #[inline(always)]
    fn search<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        root: &Pattern,
        pruning: Pruning,
        mut last_node: u64,
        budget: &mut Budget,
    ) -> Result<Fate, LimitReached> {
        let (mut pattern, mut via, mut row) = (*root, None, Row::EMPTY);
        loop {
            match self.visit(engine, (&pattern, &mut row), via, pruning, last_node, budget)? {
                Some(Known::Covered(..)) if via.is_none() => return Ok(Fate::Dead),
                Some(Known::Covered(home, leans_on)) => self.cover(via, home, leans_on),
                Some(Known::Alive(unseen)) => {
                    if pattern.is_whole {
                        self.note_line(via);
                    }
                    if self.back_out(via, Some(unseen)) {
                        return Ok(Fate::Alive);
                    }
                }
                None => {}
            }
            let frame = loop {
                let Some(frame) = self.frames.last() else { return Ok(Fate::Dead) };
                if self.tasks.len() == frame.first_task as usize {
                    self.close();
                } else if budget.nodes < frame.last_node {
                    break frame;
                } else if self.back_out(Some(Task::Step(Step::Play(Move::Redeal))), None) {
                    return Ok(Fate::Open);
                }
            };
            via = self.tasks.pop();
            (pattern, last_node) = match via.expect("the frame has a task") {
                Task::Step(step) => (frame.pattern.after(engine, step), frame.last_node),
                Task::Probe(width, nodes) => {
                    (frame.pattern.front(engine, width), frame.last_node.min(budget.nodes + (1 << nodes)))
                }
            };
        }
    }

    /// Opens a pattern, unless its fate is known.
    #[inline(always)]
    fn visit<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        (pattern, row): (&Pattern, &mut Row),
        via: Option<Task>,
        pruning: Pruning,
        last_node: u64,
        budget: &mut Budget,
    ) -> Result<Option<Known>, LimitReached> {
        let tableau = &pattern.tableau;
        if tableau.is_won() {
            return Ok(Some(Known::Alive(CardSet::EMPTY)));
        }
        let is_condemned = match pattern.is_whole {
            true => pruning.proves_lost(engine, tableau),
            false => pruning.first_pile && first_pile::find(engine, tableau).is_some(),
        };
        if is_condemned {
            return Ok(Some(Known::Covered(CardSet::EMPTY, None)));
        }
        row.write(engine, tableau);
        let bounds = Bounds::of(pattern, engine.rules());
        if let Some(id) = self.store.shortest_cover(row, bounds, |_| true) {
            let is_open = self.store.standing(id) == Standing::Open;
            let home = if is_open { CardSet::EMPTY } else { self.store.bounds(id).home };
            return Ok(Some(Known::Covered(home, is_open.then_some(id))));
        }
        if !pattern.is_whole {
            if let Some(id) =
                self.store.find(row, row.symbols().len(), bounds, |standing| standing == Standing::Alive)
            {
                return Ok(Some(Known::Alive(self.store.bounds(id).home)));
            } else if pattern.empties_easily(engine) {
                return Ok(Some(Known::Alive(CardSet::EMPTY)));
            }
        }

        budget.spend_node()?;
        let (first_task, first_open) = (self.tasks.len() as u32, self.open.len() as u32);
        // Listed before it is opened, so that no failure leaves it open for good.
        self.open.push(self.store.next_id())?;
        let id = self.store.add_open(row, bounds).inspect_err(|_| _ = self.open.pop())?;
        let home = if pruning.patterns { pattern.home_that_matters(engine) } else { pattern.home };
        self.frames.push(Frame {
            pattern: *pattern,
            id,
            leans_on: id,
            home,
            via,
            first_task,
            first_open,
            last_node,
        })?;
        for step in pattern.steps(engine) {
            self.tasks.push(Task::Step(step))?;
        }
        for Probe { width, nodes } in self.due(engine, row, pruning)?.into_iter().rev() {
            self.tasks.push(Task::Probe(width, nodes.ilog2() as u8))?;
        }
        Ok(None)
    }

    /// Tells the last frame that what its task led to is covered.
    #[inline(always)]
    fn cover(&mut self, via: Option<Task>, home: CardSet, leans_on: Option<u32>) {
        let Some(frame) = self.frames.last_mut() else { return };
        frame.leans_on = frame.leans_on.min(leans_on.unwrap_or(u32::MAX));
        match via {
            // What an open pattern needs is kept whole, as the component will share it.
            Some(Task::Step(step)) if leans_on.is_none() => {
                frame.home = frame.home | (home - step.sends_home())
            }
            Some(Task::Probe(..)) => {
                frame.home = frame.home | home;
                self.tasks.truncate(frame.first_task as usize);
            }
            _ => frame.home = frame.home | home,
        }
    }

    /// Ends the last frame, all of whose successors are covered.
    #[inline(always)]
    fn close(&mut self) {
        let Some(Frame { pattern, id, leans_on, home, via, first_open, .. }) = self.frames.pop() else {
            return;
        };
        if leans_on < id {
            return self.cover(via, home, Some(leans_on));
        }
        for &member in &self.open[first_open as usize..] {
            self.store.settle(member, Standing::Dead, self.store.bounds(member).home & home);
        }
        self.dead += self.open.len() as u64 - u64::from(first_open);
        self.open.truncate(first_open as usize);
        self.cover(via, pattern.home & home, None);
    }

    /// Ends the innermost probe, as alive if it is known what must be `unseen`. True if that was the search.
    fn back_out(&mut self, mut via: Option<Task>, mut unseen: Option<CardSet>) -> bool {
        while let Some(Task::Step(step)) = via {
            let frame = self.frames.pop().expect("a step comes from a frame");
            self.tasks.truncate(frame.first_task as usize);
            self.drop_open(frame.first_open as usize);
            if let Some(unseen) = &mut unseen {
                if let Step::Land(card, _) = step {
                    *unseen = *unseen | card.set();
                }
                self.store.settle(frame.id, Standing::Alive, *unseen);
            }
            via = frame.via;
        }
        via.is_none()
    }

    fn drop_open(&mut self, first: usize) {
        for &id in &self.open[first..] {
            self.store.settle(id, Standing::Dropped, CardSet::EMPTY);
        }
        self.open.truncate(first);
    }

    fn note_line(&mut self, last: Option<Task>) {
        let tasks = self.frames.iter().map(|frame| frame.via).chain([last]);
        self.line.clear();
        self.line.extend(tasks.filter_map(|task| match task {
            Some(Task::Step(Step::Play(made))) => Some(made),
            _ => None,
        }));
    }
}
