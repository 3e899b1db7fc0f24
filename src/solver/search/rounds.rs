//! An exhaustive depth-first search for games that build in suit and whose redeals are rationed.
//!
//! A *round* is the play between two redeals. Most lines of such a game differ only in the order of the moves
//! within a round. `prune::order` and `prune::forced` remove most of those orders, so the search seldom meets
//! a position twice within a round. It therefore remembers only the positions that begin a round, and it
//! scores none. That makes its nodes far cheaper than those of the best-first search.

use fearless_simd::Simd;

use super::Progress;
use super::tuning::has_rationed_redeals;
use crate::engine::{CardSet, Engine, Move, Rules, Tableau, Variant};
use crate::solver::effort::{BoundedVec, Budget, LimitReached};
use crate::solver::prune::order::{self, SleepSet};
use crate::solver::prune::{Pruning, forced, last_round};
use crate::solver::store::{Key, Table};
use crate::solver::{Goal, Loss};

/// A position on the line that is being searched.
#[derive(Clone, Copy)]
struct Frame {
    tableau: Tableau,
    /// The move that led to it, or `None` for the root.
    reached_by: Option<Move>,
    /// The moves that need not be tried here, because an earlier line has tried them (see `prune::order`).
    asleep: SleepSet,
    /// This includes every card that can be a top in this round. Only `prune::forced` reads it, so it is kept
    /// up to date only in the rounds where that argument holds.
    within_reach: CardSet,
    /// The cards whose move home is still to be tried.
    untried_homeward: CardSet,
    /// The cards whose build is still to be tried.
    untried_builders: CardSet,
    /// Whether a redeal is allowed, and is still to be tried.
    has_untried_redeal: bool,
}

impl Frame {
    const BLANK: Self = Self {
        tableau: Tableau::EMPTY,
        reached_by: None,
        asleep: SleepSet::EMPTY,
        within_reach: CardSet::EMPTY,
        untried_homeward: CardSet::EMPTY,
        untried_builders: CardSet::EMPTY,
        has_untried_redeal: false,
    };

    /// Lists the moves to try: a forced move if there is one, and otherwise all moves. Sleeping
    /// moves are left out.
    #[inline(always)]
    fn list_moves<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>, pruning: Pruning) {
        let mut homeward = CardSet::EMPTY;
        let mut builders = CardSet::EMPTY;
        let mut may_redeal = false;
        match forced::find(engine, &self.tableau, self.within_reach) {
            Some(Move::Home(card)) if pruning.forced => homeward = card.set(),
            Some(Move::Build(card, _)) if pruning.forced => builders = card.set(),
            _ => {
                homeward = self.tableau.homeward();
                builders = engine.builders(&self.tableau);
                may_redeal = engine.can_redeal(&self.tableau);
            }
        }
        self.untried_homeward = homeward - self.asleep.home - self.asleep.build;
        self.untried_builders = builders - self.asleep.build;
        self.has_untried_redeal = may_redeal;
    }

    /// Takes the next move to try off the list, and returns it with the position that it leads to. Moves home
    /// come first, then builds from the highest card down, and then the redeal.
    #[inline(always)]
    fn play_next_move<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>) -> Option<(Move, Tableau)> {
        if let Some(card) = self.untried_homeward.next() {
            return Some((Move::Home(card), engine.remove(&self.tableau, card)));
        }
        if let Some(card) = self.untried_builders.highest()
            && let Some(target) = card.set().rank_up().lowest()
        {
            self.untried_builders = self.untried_builders - card.set();
            return Some((Move::Build(card, target), engine.build(&self.tableau, card, target)));
        }
        if self.has_untried_redeal && engine.redeal_matters(&self.tableau) {
            self.has_untried_redeal = false;
            return Some((Move::Redeal, engine.redeal(&self.tableau)));
        }
        None
    }
}

#[derive(Default)]
pub struct RoundSearch {
    goal: Goal,
    /// The first `depth` frames are the line that is being searched. Any others are kept to be written over.
    frames: BoundedVec<Frame>,
    depth: usize,
    /// The positions that a redeal has led to.
    pub(super) round_starts: Table<()>,
}

impl RoundSearch {
    /// Returns whether this search can be used, and is worth using, with these rules and arguments.
    pub fn is_suitable(rules: Rules, pruning: Pruning) -> bool {
        has_rationed_redeals(rules) && order::holds_under(rules) && pruning.order
    }

    /// Starts a new search from `root`, which may take `bytes` of memory.
    #[inline(always)]
    pub(super) fn start<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        root: &Tableau,
        goal: Goal,
        pruning: Pruning,
        bytes: usize,
    ) -> Result<(), LimitReached> {
        // The memory is divided into 16 parts, of which the table gets all but one.
        let part = bytes / 16;
        self.frames.reset(part / size_of::<Frame>());
        self.goal = goal;
        self.depth = 0;
        self.round_starts.reset(15 * part / Table::<()>::ENTRY_BYTES);
        engine.outlined(
            #[inline(always)]
            || {
                let within_reach = last_round::within_reach(engine, root);
                self.push_frame(engine, pruning, Frame { tableau: *root, within_reach, ..Frame::BLANK })
            },
        )
    }

    /// Lists the moves of a new frame, and puts it at the end of the line.
    #[inline(always)]
    fn push_frame<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        pruning: Pruning,
        mut frame: Frame,
    ) -> Result<(), LimitReached> {
        if self.depth == self.frames.len() {
            self.frames.push(Frame::BLANK)?;
        }
        frame.list_moves(engine, pruning);
        self.frames[self.depth] = frame;
        self.depth += 1;
        Ok(())
    }

    /// Continues the search for about `nodes` nodes.
    #[inline(always)]
    pub(super) fn run<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        pruning: Pruning,
        nodes: u64,
        budget: &mut Budget,
    ) -> Result<Progress, LimitReached> {
        engine.outlined(
            #[inline(always)]
            || self.search(engine, pruning, nodes, budget),
        )
    }

    /// The main loop. It makes the next move of the last position on the line, or steps back
    /// if there is none.
    #[inline(always)]
    fn search<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        pruning: Pruning,
        nodes: u64,
        budget: &mut Budget,
    ) -> Result<Progress, LimitReached> {
        let node_deadline = budget.nodes.saturating_add(nodes);
        while budget.nodes < node_deadline {
            // At depth 0 the index wraps round and finds no frame. Every move of the root has
            // then been searched.
            let Some(frame) = self.frames.get_mut(self.depth.wrapping_sub(1)) else {
                return Ok(Progress::Lost(Loss::DeadEnds));
            };
            let Some((made, child)) = frame.play_next_move(engine) else {
                self.depth -= 1;
                continue;
            };
            let asleep = frame.asleep.after(engine.rules(), made);
            frame.asleep.add(made);

            let mut within_reach = frame.within_reach;
            if made == Move::Redeal {
                if pruning.rules_out(engine, &child, self.goal)
                    || !self.round_starts.insert(&Key::of(&child), ())?.is_new
                {
                    continue;
                }
                if forced::holds_at(engine.rules(), &child) {
                    within_reach = last_round::within_reach(engine, &child);
                }
            }
            budget.spend_node()?;
            let child_frame =
                Frame { tableau: child, reached_by: Some(made), asleep, within_reach, ..Frame::BLANK };
            self.push_frame(engine, pruning, child_frame)?;
            if self.goal.is_met_with(child.cards.size()) {
                return Ok(Progress::Won);
            }
        }
        Ok(Progress::Paused)
    }

    /// Returns the moves of the win that `run` has just reported.
    pub fn winning_line(&self) -> Vec<Move> {
        self.frames[..self.depth].iter().filter_map(|frame| frame.reached_by).collect()
    }
}
