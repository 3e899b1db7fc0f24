//! Proves patterns dead, by a depth-first search of their successors. `pattern` defines these terms.
//!
//! A pattern is dead once each of its successors is covered by a dead pattern. If the search reaches an empty
//! pattern instead, the patterns on the way to it are alive. Started from a whole position, this is a
//! complete search of the real game.
//!
//! # Cycles
//!
//! Steps can lead back to a pattern whose search has not finished. Such a pattern is *open*. The search
//! assumes that open patterns are dead, so a successor that one of them covers needs no search. The pattern
//! that has this successor then *depends on* the open one, and stays open itself.
//!
//! When a pattern has no step left, and depends on no pattern that was opened before it, the assumption is
//! justified. That pattern and all those opened after it that are still open form a *component*: every
//! successor of a member is covered by a member or by a dead pattern. They are all marked dead together. This
//! is Tarjan's algorithm for strongly connected components. If a search ends in any other way, the patterns
//! that it left open are never marked dead.
//!
//! # Probes
//!
//! Before it tries a pattern's steps, the search may *probe* a narrower front of that pattern, which means
//! searching that front for a limited number of nodes. If the front is dead, so is the pattern, and its steps
//! need not be tried. If the front is alive or undecided, the search goes on as if there had been no probe.
//!
//! # Which cards must be home
//!
//! The fewer cards a dead pattern needs at home, the more positions it covers. So it keeps only those
//! that mattered to it (see `Pattern::home_that_matters`), to the rest of its component, or to the
//! patterns that cover their successors. With the other cards unseen it has the same successors, and they
//! are covered as before.

use fearless_simd::Simd;

use super::probes::{FrontCounts, Probe, Probes};
use super::store::{Bounds, PatternStore, Status};
use super::{Pattern, Step, holds_under};
use crate::engine::{CardSet, Engine, Move, Variant};
use crate::solver::Goal;
use crate::solver::effort::{BoundedVec, Budget, LimitReached};
use crate::solver::prune::{Pruning, first_pile};
use crate::solver::store::Row;

/// The result of searching a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatternVerdict {
    /// Every position that the pattern covers is lost.
    Dead,
    /// Some steps empty the pattern. If it is a whole position, they win the game.
    Alive,
    /// The search used up its nodes before it could tell.
    Undecided,
}

/// Something that is still to be tried from a pattern.
#[derive(Clone, Copy)]
enum Task {
    Step(Step),
    /// Search the pattern's first `width` cards, for up to 2 to the power `log_nodes` nodes. Storing the
    /// logarithm keeps a task small.
    Probe {
        width: u8,
        log_nodes: u8,
    },
}

/// A pattern that the search has just arrived at.
struct Visit {
    pattern: Pattern,
    /// The task that led to it, or `None` for the root.
    reached_by: Option<Task>,
    /// The probe that it is part of, or else the whole search, is given up when the count of
    /// nodes reaches this.
    node_deadline: u64,
}

/// A pattern on the path from the root to the one that is being searched.
struct Frame {
    pattern: Pattern,
    /// The id of its record in the store.
    id: u32,
    /// The id of the earliest open pattern that it depends on, or else its own. Tarjan calls
    /// this the low-link.
    earliest_dependency: u32,
    /// The cards at home that have mattered to its search so far.
    needed_home: CardSet,
    /// As in `Visit`.
    reached_by: Option<Task>,
    /// The index in `PatternSearch::tasks` at which its own tasks begin.
    first_task: u32,
    /// Its index in `PatternSearch::open`.
    open_index: u32,
    /// As in `Visit`.
    node_deadline: u64,
}

/// The conditions on which a pattern counts as dead.
#[derive(Clone, Copy)]
struct Cover {
    /// These cards must be home.
    needed_home: CardSet,
    /// The open pattern with this id must turn out to be dead.
    dependency: Option<u32>,
}

/// What is known about a pattern without searching it.
enum Known {
    Covered(Cover),
    /// Some steps empty the pattern, provided that these cards are unseen, so that they can land.
    Alive {
        needed_unseen: CardSet,
    },
}

/// A depth-first search of patterns. It remembers what it has proven from one call to the
/// next, until `reset`.
#[derive(Default)]
pub struct PatternSearch {
    /// A pattern is dead if no position that it covers can meet this goal.
    goal: Goal,
    pub store: PatternStore,
    front_counts: FrontCounts,
    /// The path from the root to the pattern that is being searched.
    frames: BoundedVec<Frame>,
    /// The tasks that all those frames have left, as one stack.
    tasks: BoundedVec<Task>,
    /// The ids of the open patterns, the earliest first.
    open: BoundedVec<u32>,
    /// After a whole position has been found alive, this holds the moves that win it.
    pub winning_line: Vec<Move>,
    /// How many patterns have been marked dead.
    pub dead_count: u64,
}

impl PatternSearch {
    /// Forgets every pattern, and sets the goal and how much memory the search may take.
    pub fn reset(&mut self, goal: Goal, bytes: usize) {
        self.goal = goal;
        // The memory is divided into 32 parts, of which the store gets most.
        let part = bytes / 32;
        self.store.reset(27 * part);
        self.front_counts.reset(part);
        self.frames.reset(2 * part / size_of::<Frame>());
        self.tasks.reset(part / size_of::<Task>());
        self.open.reset(part / size_of::<u32>());
        self.dead_count = 0;
    }

    /// Returns whether a dead pattern covers `position`, whose row is `row`.
    ///
    /// If none is known and `may_probe` is set, it also searches those fronts of the position that have been
    /// seen often enough to be worth it.
    #[inline(always)]
    pub fn proves_lost<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        position: &Pattern,
        row: &Row,
        pruning: Pruning,
        may_probe: bool,
        budget: &mut Budget,
    ) -> Result<bool, LimitReached> {
        let bounds = Bounds::of(position, engine.rules());
        if self.store.shortest_cover(row, bounds, |status| status == Status::Dead).is_some() {
            return Ok(true);
        }
        // The fronts are counted even when they may not be probed.
        let probes = self.count_fronts(engine, row, pruning)?;
        if !may_probe {
            return Ok(false);
        }
        for Probe { width, nodes } in probes {
            let front = position.front(engine, width);
            if self.decide(engine, &front, pruning, nodes, budget)? == PatternVerdict::Dead {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Counts one more sighting of each front of `row`, and returns the probes that are now due.
    #[inline(always)]
    fn count_fronts<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        row: &Row,
        pruning: Pruning,
    ) -> Result<Probes, LimitReached> {
        let mut due = Probes::new();
        if pruning.patterns && holds_under(engine.rules()) {
            self.front_counts.count(row, &mut due)?;
        }
        Ok(due)
    }

    /// Searches `root` for about `nodes` nodes, to find out whether it is dead.
    ///
    /// After an error, the patterns that are marked dead can still be trusted, but nothing else
    /// in the store can.
    #[inline(never)]
    pub fn decide<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        root: &Pattern,
        pruning: Pruning,
        nodes: u64,
        budget: &mut Budget,
    ) -> Result<PatternVerdict, LimitReached> {
        let verdict = engine.outlined(
            #[inline(always)]
            || self.search(engine, root, pruning, nodes, budget),
        );
        // Unless the root was proven dead, the patterns that are still open were only assumed to be dead.
        self.abandon_open_from(0);
        self.frames.truncate(0);
        self.tasks.truncate(0);
        verdict
    }

    /// Runs the depth-first search for `decide`, which clears up after it.
    #[inline(always)]
    fn search<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        root: &Pattern,
        pruning: Pruning,
        nodes: u64,
        budget: &mut Budget,
    ) -> Result<PatternVerdict, LimitReached> {
        let node_deadline = budget.nodes.saturating_add(nodes);
        let mut visit = Visit { pattern: *root, reached_by: None, node_deadline };
        let mut row = Row::EMPTY;
        loop {
            match self.look_up(engine, &visit.pattern, &mut row, pruning) {
                Some(Known::Covered(cover)) => self.report_covered(visit.reached_by, cover),
                Some(Known::Alive { needed_unseen }) => {
                    if visit.pattern.is_whole {
                        self.record_winning_line(visit.reached_by);
                    }
                    self.mark_path_alive(visit.reached_by, needed_unseen);
                    if self.frames.is_empty() {
                        return Ok(PatternVerdict::Alive);
                    }
                }
                None => {
                    budget.spend_node()?;
                    self.push_frame(engine, &visit, &row, pruning)?;
                }
            }
            if let Some(verdict) = self.backtrack(budget.nodes) {
                return Ok(verdict);
            }
            visit = self.start_next_task(engine, budget.nodes);
        }
    }

    /// Returns what is known about a pattern without searching it. If nothing is, `row` now holds its row.
    #[inline(always)]
    fn look_up<S: Simd, V: Variant>(
        &self,
        engine: Engine<S, V>,
        pattern: &Pattern,
        row: &mut Row,
        pruning: Pruning,
    ) -> Option<Known> {
        let tableau = &pattern.tableau;
        if !self.goal.is_missed_with(tableau.cards) {
            return Some(Known::Alive { needed_unseen: CardSet::EMPTY });
        }
        // The last-round argument does not apply to a mere front, which may always redeal.
        let is_lost = if pattern.is_whole {
            pruning.rules_out(engine, tableau, self.goal)
        } else {
            pruning.first_pile && first_pile::rules_out(engine, tableau, self.goal)
        };
        if is_lost {
            return Some(Known::Covered(Cover { needed_home: CardSet::EMPTY, dependency: None }));
        }

        row.write(engine, tableau);
        if let Some(id) = self.store.shortest_cover(row, Bounds::of(pattern, engine.rules()), |_| true) {
            let cover = if self.store.status(id) == Status::Open {
                // The cards that an open pattern needs at home are settled later, for its whole component.
                Cover { needed_home: CardSet::EMPTY, dependency: Some(id) }
            } else {
                Cover { needed_home: self.store.bounds(id).home, dependency: None }
            };
            return Some(Known::Covered(cover));
        }

        // A whole position takes neither of these short cuts, because it must be won by real moves.
        if !pattern.is_whole {
            if let Some(id) = self.store.find_alive(row, pattern.home) {
                // In a record that is alive, `Bounds::home` holds the cards that must be unseen.
                return Some(Known::Alive { needed_unseen: self.store.bounds(id).home });
            }
            if pattern.empties_easily(engine, self.goal) {
                return Some(Known::Alive { needed_unseen: CardSet::EMPTY });
            }
        }
        None
    }

    /// Begins the search of a pattern whose row is `row`: stores it as open, and pushes its
    /// frame and its tasks.
    #[inline(always)]
    fn push_frame<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        visit: &Visit,
        row: &Row,
        pruning: Pruning,
    ) -> Result<(), LimitReached> {
        let pattern = &visit.pattern;
        let first_task = self.tasks.len() as u32;
        let open_index = self.open.len() as u32;
        let id = self.add_open(row, Bounds::of(pattern, engine.rules()))?;
        // If patterns are switched off, a record keeps all its cards at home, so it covers no other layout.
        let needed_home = if pruning.patterns { pattern.home_that_matters(engine) } else { pattern.home };
        self.frames.push(Frame {
            pattern: *pattern,
            id,
            earliest_dependency: id,
            needed_home,
            reached_by: visit.reached_by,
            first_task,
            open_index,
            node_deadline: visit.node_deadline,
        })?;

        // Tasks are taken from the end, so the probes run before the steps, and the narrowest
        // probe runs first.
        for step in pattern.steps(engine) {
            self.tasks.push(Task::Step(step))?;
        }
        for Probe { width, nodes } in self.count_fronts(engine, row, pruning)?.into_iter().rev() {
            self.tasks.push(Task::Probe { width, log_nodes: nodes.ilog2() as u8 })?;
        }
        Ok(())
    }

    /// Adds an open pattern both to the store and to the list `open`. After an error it is in neither.
    #[inline(always)]
    fn add_open(&mut self, row: &Row, bounds: Bounds) -> Result<u32, LimitReached> {
        // The list comes first. An open record that was missing from it would be assumed dead for ever.
        self.open.push(self.store.next_id())?;
        let added = self.store.add_open(row, bounds);
        if added.is_err() {
            self.open.pop();
        }
        added
    }

    /// Pops frames until the last one has a task left, and nodes left for it. If that pops the root, the
    /// search is over, and this returns its verdict.
    #[inline(always)]
    fn backtrack(&mut self, nodes_spent: u64) -> Option<PatternVerdict> {
        while let Some(frame) = self.frames.last() {
            let has_task = self.tasks.len() != frame.first_task as usize;
            if !has_task {
                self.finish_frame();
            } else if nodes_spent < frame.node_deadline {
                return None;
            } else {
                self.abandon_probe();
                if self.frames.is_empty() {
                    return Some(PatternVerdict::Undecided);
                }
            }
        }
        Some(PatternVerdict::Dead)
    }

    /// Takes the last frame's next task, and returns the pattern that it leads to.
    #[inline(always)]
    fn start_next_task<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>, nodes_spent: u64) -> Visit {
        let frame = self.frames.last().expect("the search is not over");
        let task = self.tasks.pop().expect("the frame has a task");
        match task {
            Task::Step(step) => Visit {
                pattern: frame.pattern.after(engine, step),
                reached_by: Some(task),
                node_deadline: frame.node_deadline,
            },
            Task::Probe { width, log_nodes } => Visit {
                pattern: frame.pattern.front(engine, width),
                reached_by: Some(task),
                node_deadline: frame.node_deadline.min(nodes_spent + (1 << log_nodes)),
            },
        }
    }

    /// Tells the last frame that the pattern which its `task` led to is covered. It does nothing if that
    /// pattern is the root, which no frame led to.
    #[inline(always)]
    fn report_covered(&mut self, task: Option<Task>, cover: Cover) {
        let Some(frame) = self.frames.last_mut() else { return };
        if let Some(dependency) = cover.dependency {
            frame.earliest_dependency = frame.earliest_dependency.min(dependency);
        }

        // Cards that the step itself puts home need not be home before it. But a successor that depends on
        // an open pattern is in the same component as this frame. `finish_frame` gives the whole component
        // the `needed_home` of its first member, so the successor's cards must all be passed up to that.
        let needed_home = match task {
            Some(Task::Step(step)) if cover.dependency.is_none() => {
                cover.needed_home - step.cards_shown_home()
            }
            _ => cover.needed_home,
        };
        frame.needed_home = frame.needed_home | needed_home;

        if let Some(Task::Probe { .. }) = task {
            // A front of the frame's own pattern is covered, so its other tasks are needless.
            self.tasks.truncate(frame.first_task as usize);
        }
    }

    /// Pops the last frame, all of whose successors are covered. Unless it depends on an earlier open
    /// pattern, it is the first member of a component, and the whole component is marked dead.
    #[inline(always)]
    fn finish_frame(&mut self) {
        let Some(frame) = self.frames.pop() else { return };
        if frame.earliest_dependency < frame.id {
            let cover = Cover { needed_home: frame.needed_home, dependency: Some(frame.earliest_dependency) };
            self.report_covered(frame.reached_by, cover);
            return;
        }

        let component = &self.open[frame.open_index as usize..];
        for &member in component {
            self.store.update(member, Status::Dead, self.store.bounds(member).home & frame.needed_home);
        }
        self.dead_count += component.len() as u64;
        self.open.truncate(frame.open_index as usize);
        let cover = Cover { needed_home: frame.pattern.home & frame.needed_home, dependency: None };
        self.report_covered(frame.reached_by, cover);
    }

    /// Handles a pattern that is alive if the cards `needed_unseen` are unseen, and that `reached_by` led to.
    ///
    /// Every pattern that led to it by steps is alive too, so this pops their frames and marks them. It stops
    /// at a probe, because a pattern may be dead although a narrower front of it is alive.
    ///
    /// Only the cards that land are added to `needed_unseen`, and not the unseen targets that cards leave
    /// for. In alternating colours such a target may be home in another pattern with the same front, which
    /// is then wrongly taken to be alive. That changes no verdict, because an alive front proves nothing.
    fn mark_path_alive(&mut self, mut reached_by: Option<Task>, mut needed_unseen: CardSet) {
        while let Some(Task::Step(step)) = reached_by {
            let frame = self.abandon_frame();
            if let Step::Land { card, .. } = step {
                needed_unseen = needed_unseen | card.set();
            }
            self.store.update(frame.id, Status::Alive, needed_unseen);
            reached_by = frame.reached_by;
        }
    }

    /// Pops all the frames of the innermost probe. If no probe is running, it pops those of the whole search.
    fn abandon_probe(&mut self) {
        loop {
            let frame = self.abandon_frame();
            if !matches!(frame.reached_by, Some(Task::Step(_))) {
                return;
            }
        }
    }

    /// Pops the last frame and drops its tasks. Its pattern and all later open ones are marked as abandoned.
    #[inline(always)]
    fn abandon_frame(&mut self) -> Frame {
        let frame = self.frames.pop().expect("there is a frame to abandon");
        self.tasks.truncate(frame.first_task as usize);
        self.abandon_open_from(frame.open_index as usize);
        frame
    }

    /// Marks the open patterns from index `first` of the list `open` onward as abandoned, and
    /// takes them off it.
    fn abandon_open_from(&mut self, first: usize) {
        for &id in &self.open[first..] {
            self.store.update(id, Status::Abandoned, CardSet::EMPTY);
        }
        self.open.truncate(first);
    }

    /// Saves the moves that lead from the root to the last frame, followed by the move of `last_task`.
    fn record_winning_line(&mut self, last_task: Option<Task>) {
        self.winning_line.clear();
        for task in self.frames.iter().map(|frame| frame.reached_by).chain([last_task]) {
            if let Some(Task::Step(Step::Play(made))) = task {
                self.winning_line.push(made);
            }
        }
    }
}
