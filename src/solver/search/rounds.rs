//! Depth-first search from one redeal to the next, for games in suit whose redeals are rationed.
//!
//! Most positions of such a game differ only in the order of a round's moves. With `order` and `forced` few
//! are met twice, so only those that a redeal gives are remembered, and none is evaluated.

use fearless_simd::Simd;

use super::Progress;
use crate::engine::{CardSet, Engine, Move, RedealWhen, Rules, Tableau, Variant};
use crate::solver::Loss;
use crate::solver::effort::{BoundedVec, Budget, LimitReached};
use crate::solver::prune::order::{self, Asleep};
use crate::solver::prune::{Pruning, forced, last_round};
use crate::solver::store::{Key, Table};

#[derive(Clone, Copy)]
struct Frame {
    tableau: Tableau,
    via: Option<Move>,
    asleep: Asleep,
    /// All that this round can uncover.
    within_reach: CardSet,
    /// The moves that are yet to be tried.
    homeward: CardSet,
    builders: CardSet,
    may_redeal: bool,
}

impl Frame {
    const BLANK: Self = Self {
        tableau: Tableau::EMPTY,
        via: None,
        asleep: Asleep { home: CardSet::EMPTY, build: CardSet::EMPTY },
        within_reach: CardSet::EMPTY,
        homeward: CardSet::EMPTY,
        builders: CardSet::EMPTY,
        may_redeal: false,
    };
}

#[derive(Default)]
pub struct Rounds {
    /// The first `depth` are the line being searched. The rest are kept to be written over.
    frames: BoundedVec<Frame>,
    depth: usize,
    pub(super) dealt: Table<()>,
}

impl Rounds {
    pub fn suits(rules: Rules, pruning: Pruning) -> bool {
        let is_rationed = rules.redeal_when == RedealWhen::Stuck || rules.max_redeals.is_some();
        is_rationed && order::holds_under(rules) && pruning.order
    }

    #[inline(always)]
    fn start<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        root: &Tableau,
        pruning: Pruning,
        bytes: usize,
    ) -> Result<(), LimitReached> {
        self.frames.reset(bytes / 16 / size_of::<Frame>());
        self.depth = 0;
        self.dealt.reset(bytes / 16 * 15 / Table::<()>::ENTRY_BYTES);
        self.enter(engine, pruning, root, None, Asleep::default(), last_round::within_reach(engine, root))
    }

    #[inline(always)]
    fn enter<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        pruning: Pruning,
        tableau: &Tableau,
        via: Option<Move>,
        asleep: Asleep,
        within_reach: CardSet,
    ) -> Result<(), LimitReached> {
        if self.depth == self.frames.len() {
            self.frames.push(Frame::BLANK)?;
        }
        let (homeward, builders, may_redeal) = match forced::find(engine, tableau, within_reach) {
            Some(Move::Home(card)) if pruning.forced => (card.set(), CardSet::EMPTY, false),
            Some(Move::Build(card, _)) if pruning.forced => (CardSet::EMPTY, card.set(), false),
            _ => (tableau.homeward(), engine.builders(tableau), engine.can_redeal(tableau)),
        };
        let (homeward, builders) = (homeward - asleep.home - asleep.build, builders - asleep.build);
        self.frames[self.depth] =
            Frame { tableau: *tableau, via, asleep, within_reach, homeward, builders, may_redeal };
        self.depth += 1;
        Ok(())
    }

    /// Goes on for about `effort` nodes, from where it was or from a new root with so many bytes.
    #[inline(always)]
    pub(super) fn run<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        root: Option<(&Tableau, usize)>,
        pruning: Pruning,
        effort: u64,
        budget: &mut Budget,
    ) -> Result<Progress, LimitReached> {
        engine.outlined(
            #[inline(always)]
            || {
                if let Some((root, bytes)) = root {
                    self.start(engine, root, pruning, bytes)?;
                }
                self.search(engine, pruning, effort, budget)
            },
        )
    }

    #[inline(always)]
    fn search<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        pruning: Pruning,
        effort: u64,
        budget: &mut Budget,
    ) -> Result<Progress, LimitReached> {
        let last_node = budget.nodes.saturating_add(effort);
        while budget.nodes < last_node {
            let Some(frame) = self.frames.get_mut(self.depth.wrapping_sub(1)) else {
                return Ok(Progress::Lost(Loss::DeadEnds));
            };
            let (made, next) = if let Some(card) = frame.homeward.next() {
                (Move::Home(card), engine.remove(&frame.tableau, card))
            } else if let Some(card) = frame.builders.highest()
                && let Some(target) = card.set().rank_up().lowest()
            {
                frame.builders = frame.builders - card.set();
                (Move::Build(card, target), engine.build(&frame.tableau, card, target))
            } else if std::mem::take(&mut frame.may_redeal) && engine.redeal_matters(&frame.tableau) {
                (Move::Redeal, engine.redeal(&frame.tableau))
            } else {
                self.depth -= 1;
                continue;
            };
            let (asleep, mut within_reach) = (frame.asleep.make(engine.rules(), made), frame.within_reach);
            if made == Move::Redeal {
                if pruning.proves_lost(engine, &next) || !self.dealt.insert(&Key::of(&next), ())?.is_new {
                    continue;
                } else if forced::holds_at(engine.rules(), &next) {
                    within_reach = last_round::within_reach(engine, &next);
                }
            }
            budget.spend_node()?;
            self.enter(engine, pruning, &next, Some(made), asleep, within_reach)?;
            if next.is_won() {
                return Ok(Progress::Won);
            }
        }
        Ok(Progress::Paused)
    }

    /// After a win, its moves.
    pub fn line(&self) -> Vec<Move> {
        self.frames[..self.depth].iter().filter_map(|frame| frame.via).collect()
    }
}
