//! Defines a pattern and its successors, and shows why a dead pattern means a lost game.
//!
//! # Patterns
//!
//! Unless a redeal reverses the row, what happens to the front of the row does not depend on the order of the
//! cards behind it. A *pattern* therefore records only a front, and some cards that are home. All other cards
//! are *unseen*: they may lie anywhere behind the front, or be home. A pattern *covers* every position, and
//! every other pattern, whose row begins with its front and which has at least those cards home.
//!
//! # Successors
//!
//! A pattern is played like a small game, in which its last pile counts as complete and the unseen cards give
//! all the help that they could. Each of these *steps* leads to a *successor* of the pattern:
//!
//! - A card makes a build within the front, as in the real game.
//! - The front is redealt. This is always allowed.
//! - A card that can be picked up *leaves* the front, with any run on it, if a card that it fits on is
//!   unseen.
//! - A top goes home, unless a lower card of its suit is in the front.
//! - An unseen card *lands* on a top that it fits.
//!
//! # The argument
//!
//! Take a position that a pattern covers, and make any real move. The new position is covered by the same
//! pattern, or by one that its steps lead to. (A run that arrives from behind the front lands card by card.)
//!
//! Now take a set of patterns, none of them empty, that covers every successor of each of its members. No
//! move leads out of the positions that the set covers. The won position is not among them, because its row
//! is empty. So all those positions are lost, and we call the patterns *dead*. A pattern that some steps
//! empty is *alive*, which says nothing about the real game unless the pattern is a whole position.
//!
//! For example, under `top_down` take the front `JD KD`, which is one pile with the king on top. The king
//! cannot move, and a redeal changes nothing. The only successor is `JD KD QD`, in which the queen has
//! landed. There the queen cannot go home before the jack, and has no other target. Both patterns are dead.
//!
//! The same argument limits how many cards can go home. The cards of a front are on the table, and so are all
//! the higher cards of their suits. If those are too many for a `Goal` in every pattern of such a set, then
//! no position that it covers can meet that goal. In the example, at least three diamonds always stay.

use arrayvec::ArrayVec;
use fearless_simd::{Simd, prelude::*};

use crate::engine::{
    ABSENT, Build, Card, CardSet, Engine, Move, Redeal, RedealWhen, Rules, Tableau, Variant,
};
use crate::solver::Goal;

/// Returns whether a mere front can be proven dead under these rules. The pattern of a whole position can be
/// proven dead under any rules.
#[inline(always)]
pub fn holds_under(rules: Rules) -> bool {
    // Every field is named, so that a new rule fails to compile until the argument has been checked for it.
    let Rules {
        redeal,
        redeal_when: RedealWhen::Anytime | RedealWhen::Stuck,
        max_redeals: _,
        build: Build::Suit | Build::Alternate,
        runs: _,
    } = rules;
    match redeal {
        Redeal::BottomUp | Redeal::TopDown => true,
        Redeal::Reverse => false,
    }
}

/// The first cards of a row, and some cards that are known to be home. Every other card is unseen.
#[derive(Clone, Copy)]
pub struct Pattern {
    /// The cards of the front, laid out as if they were the only ones on the table.
    pub tableau: Tableau,
    pub home: CardSet,
    /// Whether this is a whole position of the real game. If so, it may redeal only when the rules allow.
    pub is_whole: bool,
}

/// A change that leads from a pattern to one of its successors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A move home, a build within the front, or a redeal.
    Play(Move),
    /// The card, with any run on it, goes onto an unseen card, and so leaves the front.
    Leave(Card),
    /// An unseen card goes onto a top of the front.
    Land { card: Card, target: Card },
}

/// At most two cards can be built or land on each of 12 tops. Each of 48 cards can leave or go home, and
/// there is one redeal.
pub type Steps = ArrayVec<Step, { 2 * 12 + 48 + 1 }>;

impl Pattern {
    /// Returns the pattern of a whole position, in which no card is unseen.
    #[inline(always)]
    pub fn whole(tableau: &Tableau) -> Self {
        Self { tableau: *tableau, home: CardSet::DECK - tableau.cards, is_whole: true }
    }

    /// Returns the pattern that keeps only the first `width` cards of this one's row. The rest become unseen.
    #[inline(always)]
    pub fn front<S: Simd, V: Variant>(&self, engine: Engine<S, V>, width: u8) -> Self {
        let width = width as i8;
        let places = engine.places(&self.tableau);
        let cards = engine.cards_before(&self.tableau, width);
        // Where piles run from bottom to top, the cut may take a pile's top away. The last card
        // kept is its new top.
        let new_top =
            if engine.upward() > 0 { engine.card_at(&self.tableau, width - 1) } else { CardSet::EMPTY };
        let tableau = Tableau {
            places: places.simd_lt(engine.splat(width)).select(places, engine.splat(ABSENT)).to_array(),
            cards,
            tops: (self.tableau.tops & cards) | new_top,
            // A front may always redeal, so it keeps no count of redeals.
            redeals_left: 0,
        };
        Self { tableau, home: self.home, is_whole: false }
    }

    #[inline(always)]
    fn unseen(&self) -> CardSet {
        CardSet::DECK - self.tableau.cards - self.home
    }

    /// Returns the cards whose being home takes a step away from the pattern. If one of them were unseen, it
    /// could land on a top, or a card could leave for it. Its other cards at home make no difference.
    #[inline(always)]
    pub fn home_that_matters<S: Simd, V: Variant>(&self, engine: Engine<S, V>) -> CardSet {
        let rules = engine.rules();
        let redeals_as_a_front_does =
            holds_under(rules) && rules.redeal_when == RedealWhen::Anytime && rules.max_redeals.is_none();
        if self.is_whole && !redeals_as_a_front_does {
            // With any card unseen it would be a mere front, which may always redeal. These rules do not
            // redeal in that way, so every card matters.
            return self.home;
        }
        let could_land = rules.build.fitting(self.tableau.tops);
        let could_take_a_card = rules.build.targets(engine.liftable(&self.tableau));
        self.home & (could_land | could_take_a_card)
    }

    /// Lists the steps to its successors. Those most likely to empty the pattern come last, because the
    /// search takes them from the end.
    ///
    /// Two kinds of step are left out, because what they lead to is covered anyway. One is a redeal
    /// that changes nothing. The other is a move home by a card that can also leave, since leaving
    /// gives the same front.
    #[inline(always)]
    pub fn steps<S: Simd, V: Variant>(&self, engine: Engine<S, V>) -> Steps {
        let tableau = &self.tableau;
        let build = engine.rules().build;
        let liftable = engine.liftable(tableau);
        let unseen = self.unseen();
        let builders = liftable & build.fitting(tableau.tops);
        // A build achieves little if it leaves the row in the same order, or if it is a sideways move.
        let weak_builders = match build {
            Build::Suit => builders & engine.in_order(tableau),
            Build::Alternate => builders & engine.on_fitting_card(tableau),
        };

        let mut steps = Steps::new();
        push_builds(engine, tableau, weak_builders, &mut steps);
        for card in build.fitting(tableau.tops) & unseen {
            steps.extend(engine.targets(tableau, card).map(|target| Step::Land { card, target }));
        }
        let may_redeal = !self.is_whole || engine.can_redeal(tableau);
        if may_redeal && engine.redeal_matters(tableau) {
            steps.push(Step::Play(Move::Redeal));
        }
        push_builds(engine, tableau, builders - weak_builders, &mut steps);
        let leaving = liftable & build.fitting(unseen);
        let going_home = tableau.tops - tableau.cards.higher() - leaving;
        steps.extend(going_home.map(|card| Step::Play(Move::Home(card))));
        steps.extend(leaving.map(Step::Leave));
        steps
    }

    /// Returns the successor that one of its `steps` leads to.
    #[inline(always)]
    pub fn after<S: Simd, V: Variant>(&self, engine: Engine<S, V>, step: Step) -> Self {
        let tableau = match step {
            Step::Play(made) => engine.play(&self.tableau, made),
            Step::Leave(card) => remove_with_run(engine, &self.tableau, card),
            Step::Land { card, target } => land(engine, &self.tableau, card, target),
        };
        Self { tableau, home: self.home | step.cards_shown_home(), is_whole: self.is_whole }
    }

    /// Makes one quick attempt to empty a front as far as the goal asks. If it succeeds, the front is alive.
    ///
    /// It keeps removing the last card in the row that can leave or go home, either now or after a redeal.
    #[inline(always)]
    pub fn empties_easily<S: Simd, V: Variant>(&self, engine: Engine<S, V>, goal: Goal) -> bool {
        let mut tableau = self.tableau;
        loop {
            let unseen = CardSet::DECK - tableau.cards - self.home;
            let could_leave = engine.rules().build.fitting(unseen);
            let could_go_home = tableau.cards - tableau.cards.higher();
            let tops_after_redeal = engine.dealt_tops(&tableau);
            let removable = (could_leave | could_go_home) & (tableau.tops | tops_after_redeal);
            let Some(card) = engine.rearmost(&tableau, removable) else {
                return !goal.is_missed_with(tableau.cards);
            };
            if !tableau.tops.contains(card) {
                tableau.tops = tops_after_redeal;
            }
            tableau = engine.remove(&tableau, card);
        }
    }
}

impl Step {
    /// Returns the cards that must be home after this step. If a card goes home, so have all the lower ones
    /// of its suit, even those that were unseen.
    #[inline(always)]
    pub fn cards_shown_home(self) -> CardSet {
        match self {
            Self::Play(Move::Home(card)) => card.set() | card.lower(),
            _ => CardSet::EMPTY,
        }
    }
}

/// Adds a step for each build that one of `builders` can make.
#[inline(always)]
fn push_builds<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    front: &Tableau,
    builders: CardSet,
    steps: &mut Steps,
) {
    for card in builders {
        steps.extend(engine.targets(front, card).map(|target| Step::Play(Move::Build(card, target))));
    }
}

/// Returns the front with an unseen `card` put on `target`, which is one of its tops.
#[inline(always)]
fn land<S: Simd, V: Variant>(engine: Engine<S, V>, front: &Tableau, card: Card, target: Card) -> Tableau {
    // The card goes just after its target in the row, or just before it where piles run from top to bottom.
    let place = if engine.upward() > 0 { front.place(target) + 1 } else { front.place(target) };
    let new_place = engine.splat(place);
    let places = engine.places(front);
    let places_with_gap = places.simd_ge(new_place).select(places + 1, places);
    Tableau {
        places: engine.lanes(card.set()).select(new_place, places_with_gap).to_array(),
        cards: front.cards | card.set(),
        tops: (front.tops - target.set()) | card.set(),
        redeals_left: 0,
    }
}

/// Returns the front without `card`, and without any run that lies on it.
#[inline(always)]
fn remove_with_run<S: Simd, V: Variant>(engine: Engine<S, V>, front: &Tableau, card: Card) -> Tableau {
    let mut rest = *front;
    // `Engine::remove` takes only tops, so the run is taken off from its top down.
    while engine.rules().runs && !rest.tops.contains(card) {
        rest = engine.remove(&rest, top_of_pile(engine, &rest, card));
    }
    engine.remove(&rest, card)
}

/// Returns the top of the pile that holds `card`.
#[inline(always)]
fn top_of_pile<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau, card: Card) -> Card {
    let mut highest = card;
    while !tableau.tops.contains(highest) {
        let above = engine.card_at(tableau, tableau.place(highest) + engine.upward());
        highest = above.lowest().expect("a pile has a top");
    }
    highest
}
