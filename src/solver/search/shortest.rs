//! An exhaustive search for a win of at most a given length. It works under all rules.
//!
//! Every win sends the same cards home, so wins differ in length only by their builds and redeals. We call
//! those *paid* moves. The search is given an *allowance* of paid moves, and tries every line within it. If
//! it fails with an allowance of 10 and succeeds with 11, then the win that it found is the shortest.
//!
//! Each round is searched twice: first as the last round of the game, and then as a round that ends in a
//! redeal. Knowing which it is lets the search skip far more:
//!
//! - `prune::misplaced` names cards that need a build each. A line stops when it cannot pay for them.
//! - In the last round, a card that no other card fits on goes home at once. This is the first kind of move
//!   in `prune::forced`, and making it early never adds a move.
//! - `prune::order` tries the moves of a round in one order, and changing their order never adds a move
//!   either. The exception is its rule that a card whose build is asleep need not go home. That rule puts a
//!   build before the move home, so it is not used here.
//! - A position is skipped if it has been searched with at least the same allowance. If that search is still
//!   under way, the line has gone in a circle, and would be shorter without it.

use fearless_simd::{Level, Simd};

use crate::engine::{Build, CardSet, Engine, Move, Position, Tableau, Variant};
use crate::solver::effort::{BoundedVec, Budget, LimitReached};
use crate::solver::prune::order::{self, SleepSet};
use crate::solver::prune::{Pruning, first_pile, forced, misplaced};
use crate::solver::store::{Key, Table};
use crate::with_engine;

/// A position from which only this many paid moves are left is quicker to search again than to look up.
const MAX_UNREMEMBERED_ALLOWANCE: u8 = 1;

/// How the round that is being searched must end.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RoundEnd {
    Win,
    Redeal,
}

/// What the rest of a line has to do, and what it may spend on that.
#[derive(Clone, Copy)]
struct Plan {
    round_end: RoundEnd,
    /// How many more paid moves may be made.
    allowance: u8,
    /// Each of these cards must still make a build.
    must_build: CardSet,
}

impl Plan {
    /// Returns how many paid moves are left over after those that are certain to be needed. It is negative if
    /// the plan cannot succeed.
    #[inline(always)]
    fn spare_moves(self) -> i32 {
        let redeals = i32::from(self.round_end == RoundEnd::Redeal);
        i32::from(self.allowance) - i32::from(self.must_build.size()) - redeals
    }

    /// Returns the plan that remains after a move home or a build.
    #[inline(always)]
    fn after(self, made: Move) -> Self {
        match made {
            Move::Build(card, _) => {
                Self { allowance: self.allowance - 1, must_build: self.must_build - card.set(), ..self }
            }
            _ => self,
        }
    }
}

/// A position on the line that is being searched.
#[derive(Clone, Copy)]
struct Frame {
    tableau: Tableau,
    plan: Plan,
    asleep: SleepSet,
    /// The move that is being tried from here, if one has been started.
    trying: Option<Move>,
    untried_homeward: CardSet,
    untried_builders: CardSet,
    /// The cards that have been built on the first of two targets, and are still to try the second.
    half_tried_builders: CardSet,
    has_untried_redeal: bool,
}

impl Frame {
    /// Makes a frame with all the moves that are awake and that the plan can pay for.
    #[inline(always)]
    fn new<S: Simd, V: Variant>(
        engine: Engine<S, V>,
        tableau: Tableau,
        plan: Plan,
        asleep: SleepSet,
    ) -> Self {
        // With no paid move to spare, only the builds that are needed anyway may be made.
        let affordable = if plan.spare_moves() > 0 { CardSet::DECK } else { plan.must_build };
        Self {
            tableau,
            plan,
            asleep,
            trying: None,
            untried_homeward: tableau.homeward() - asleep.home,
            untried_builders: (engine.builders(&tableau) & affordable) - asleep.build,
            half_tried_builders: CardSet::EMPTY,
            has_untried_redeal: plan.round_end == RoundEnd::Redeal && engine.can_redeal(&tableau),
        }
    }

    /// Takes the next move off the list: first the moves home, then the builds, and then the redeal.
    #[inline(always)]
    fn next_move<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>) -> Option<Move> {
        if let Some(card) = self.untried_homeward.next() {
            return Some(Move::Home(card));
        }
        let has_two_targets = |card| engine.targets(&self.tableau, card).size() == 2;
        if let Some(card) = self.untried_builders.next() {
            if engine.rules().build == Build::Alternate && has_two_targets(card) {
                self.half_tried_builders = self.half_tried_builders | card.set();
            }
            return Some(Move::Build(card, engine.targets(&self.tableau, card).lowest()?));
        }
        if let Some(card) = self.half_tried_builders.next() {
            return Some(Move::Build(card, engine.targets(&self.tableau, card).highest()?));
        }
        let may_redeal = std::mem::take(&mut self.has_untried_redeal);
        (may_redeal && engine.redeal_matters(&self.tableau)).then_some(Move::Redeal)
    }
}

/// The greatest allowances with which a position has been searched.
#[derive(Clone, Copy, Default)]
struct Searched {
    /// For a win in the same round.
    without_redeal: Option<u8>,
    /// For a win of any kind.
    in_full: Option<u8>,
}

/// A search for a short win. It remembers the positions of one call to `find_win` for the next, so it serves
/// only one root.
pub struct ShortestSearch {
    pruning: Pruning,
    frames: BoundedVec<Frame>,
    searched: Table<Searched>,
    max_searched: usize,
}

impl ShortestSearch {
    /// Makes a search that may take `bytes` of memory.
    pub fn new(pruning: Pruning, bytes: usize) -> Self {
        // The memory is divided into 16 parts, of which the table gets all but one.
        let part = bytes / 16;
        let max_searched = 15 * part / Table::<Searched>::ENTRY_BYTES;
        let mut search =
            Self { pruning, frames: BoundedVec::default(), searched: Table::default(), max_searched };
        search.frames.reset(part / size_of::<Frame>());
        search.searched.reset(max_searched);
        search
    }

    /// Returns a win from `root` that has at most `allowance` paid moves, or `None` if there is no such win.
    /// It may be called again with a greater allowance only after it has returned `None`.
    pub fn find_win(
        &mut self,
        level: Level,
        root: &Position,
        allowance: u8,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move>>, LimitReached> {
        with_engine!(level, root.rules(), engine => {
            let is_won = self.search(engine, root.tableau(), allowance, budget)?;
            Ok(is_won.then(|| self.winning_line(engine, root.tableau())))
        })
    }

    /// The main loop. It makes the next move of the last position on the line, or steps back if there is
    /// none. It returns whether it found a win, which the frames then hold.
    #[inline(always)]
    fn search<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        root: &Tableau,
        allowance: u8,
        budget: &mut Budget,
    ) -> Result<bool, LimitReached> {
        let uses_sleep_sets = self.pruning.order && order::holds_under(engine.rules());
        // The root need not be freshly dealt, so `prune::misplaced` does not apply to it.
        let must_build = CardSet::EMPTY;
        self.begin_round(engine, root, allowance, must_build)?;
        while let Some(frame) = self.frames.last_mut() {
            if frame.tableau.is_won() {
                return Ok(true);
            }
            frame.trying = frame.next_move(engine);
            let Some(made) = frame.trying else {
                self.frames.pop();
                continue;
            };
            budget.spend_node()?;

            if made == Move::Redeal {
                let dealt = engine.redeal(&frame.tableau);
                let allowance = frame.plan.allowance - 1;
                let must_build =
                    if self.pruning.misplaced { misplaced::find(engine, &dealt) } else { CardSet::EMPTY };
                self.begin_round(engine, &dealt, allowance, must_build)?;
                continue;
            }
            let child = engine.play(&frame.tableau, made);
            let plan = frame.plan.after(made);
            if uses_sleep_sets {
                let asleep = frame.asleep.after(engine.rules(), made);
                frame.asleep.add(made);
                self.push_frame(engine, child, plan, asleep)?;
            } else if self.is_new(&child, plan.round_end, plan.allowance)? {
                // Without sleep sets, only the table keeps the search from trying every order of moves.
                self.push_frame(engine, child, plan, SleepSet::EMPTY)?;
            }
        }
        Ok(false)
    }

    /// Pushes a frame for each way in which the round that begins at `start` could end. The cards
    /// `must_build` need a build each if it is the last round.
    #[inline(always)]
    fn begin_round<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        start: &Tableau,
        allowance: u8,
        must_build: CardSet,
    ) -> Result<(), LimitReached> {
        let to_win = Plan { round_end: RoundEnd::Win, allowance, must_build };
        let to_redeal = Plan {
            round_end: RoundEnd::Redeal,
            allowance,
            must_build: misplaced::despite_redeals(engine, start, must_build),
        };
        // A king fits on nothing, so it cannot make the build that it needs.
        let may_win = to_win.spare_moves() >= 0 && (must_build & CardSet::KINGS).is_empty();
        let may_redeal = to_redeal.spare_moves() >= 0 && engine.has_redeals(start);
        if !(may_win || may_redeal) || (self.pruning.first_pile && first_pile::find(engine, start).is_some())
        {
            return Ok(());
        }
        // Both ways of ending the round are about to be tried, which `is_new` records as `RoundEnd::Redeal`.
        if allowance > MAX_UNREMEMBERED_ALLOWANCE && !self.is_new(start, RoundEnd::Redeal, allowance)? {
            return Ok(());
        }
        // The frame that is pushed last is searched first.
        if may_redeal {
            self.push_frame(engine, *start, to_redeal, SleepSet::EMPTY)?;
        }
        if may_win {
            self.push_frame(engine, *start, to_win, SleepSet::EMPTY)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn push_frame<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        mut tableau: Tableau,
        plan: Plan,
        asleep: SleepSet,
    ) -> Result<(), LimitReached> {
        if plan.round_end == RoundEnd::Win && self.pruning.forced {
            while let Some(card) = forced::safe_homeward(engine.rules(), &tableau).lowest() {
                tableau = engine.remove(&tableau, card);
            }
        }
        self.frames.push(Frame::new(engine, tableau, plan, asleep))
    }

    /// Returns whether a position has not yet been searched with this much allowance, and notes that it now
    /// is. By the time that a round is searched with `RoundEnd::Redeal`, it has already failed with
    /// `RoundEnd::Win`. So a position that is met then counts as searched for a win of any kind.
    #[inline(always)]
    fn is_new(
        &mut self,
        tableau: &Tableau,
        round_end: RoundEnd,
        allowance: u8,
    ) -> Result<bool, LimitReached> {
        let entry = match self.searched.insert(&Key::of(tableau), Searched::default()) {
            Ok(entry) => entry,
            // Forgetting costs only time, so a full table is emptied.
            Err(LimitReached::Memory) if self.searched.len() > 0 => {
                self.searched.reset(self.max_searched);
                return Ok(true);
            }
            Err(reached) => return Err(reached),
        };
        let searched = &mut self.searched.notes[entry.id as usize];
        let greatest = match round_end {
            RoundEnd::Win => &mut searched.without_redeal,
            RoundEnd::Redeal => &mut searched.in_full,
        };
        let is_new = greatest.is_none_or(|greatest| allowance > greatest);
        if is_new {
            *greatest = Some(allowance);
        }
        Ok(is_new)
    }

    /// Returns the moves of the win that the frames hold, with the moves home that `push_frame` made.
    #[inline(always)]
    fn winning_line<S: Simd, V: Variant>(&self, engine: Engine<S, V>, root: &Tableau) -> Vec<Move> {
        let mut line = Vec::new();
        let mut tableau = *root;
        for frame in self.frames.iter() {
            while let Some(card) = (tableau.homeward() - frame.tableau.cards).lowest() {
                line.push(Move::Home(card));
                tableau = engine.remove(&tableau, card);
            }
            if let Some(made) = frame.trying {
                line.push(made);
                tableau = engine.play(&tableau, made);
            }
        }
        line
    }
}
