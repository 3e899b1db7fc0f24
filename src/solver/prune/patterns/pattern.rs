//! A pattern and its successors.
//!
//! Unless redeals mirror the row, what happens to its front does not depend on the order of the rest. A pattern
//! knows only a front, whose last pile it takes to be whole, and some cards that are home. It covers every
//! position that begins so and has those cards home. Its successors grant all that unseen cards could allow:
//!
//! - builds within the front are as ever, and a redeal is always allowed;
//! - a loose card leaves, with its run, if a card that it fits on is unseen;
//! - a top goes home unless a lower card of its suit is in the front;
//! - an unseen card lands on a top that it fits.
//!
//! A real move from a covered position gives one that the pattern or a successor covers (a run that arrives
//! does so card by card). So if a set of patterns, none empty, covers all its own successors, no move leads
//! out of what it covers, and the win is not in it. Such patterns are *dead*.

use arrayvec::ArrayVec;
use fearless_simd::{Simd, prelude::*};

use crate::engine::{
    ABSENT, Build, Card, CardSet, Engine, Move, Redeal, RedealWhen, Rules, Tableau, Variant,
};

/// Whether a front alone can be dead. Whole positions can be under any rules.
#[inline(always)]
pub fn holds_under(rules: Rules) -> bool {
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

#[derive(Clone, Copy)]
pub struct Pattern {
    pub tableau: Tableau,
    pub home: CardSet,
    /// A position of the real game, which redeals only as the rules allow.
    pub is_whole: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Play(Move),
    Leave(Card),
    Land(Card, Card),
}

/// Two cards fit on each of 12 tops, whether they land or are built. Each may leave; and there is the redeal.
pub type Steps = ArrayVec<Step, { 2 * 12 + 48 + 1 }>;

impl Pattern {
    #[inline(always)]
    pub fn whole(tableau: &Tableau) -> Self {
        Self { tableau: *tableau, home: CardSet::DECK - tableau.cards, is_whole: true }
    }

    /// The pattern of the first `width` cards.
    #[inline(always)]
    pub fn front<S: Simd, V: Variant>(&self, engine: Engine<S, V>, width: u8) -> Self {
        let (tableau, width) = (&self.tableau, width as i8);
        let (places, cards) = (engine.places(tableau), engine.cards_before(tableau, width));
        let last = if engine.upward() > 0 { engine.card_at(tableau, width - 1) } else { CardSet::EMPTY };
        let tableau = Tableau {
            places: places.simd_lt(engine.splat(width)).select(places, engine.splat(ABSENT)).to_array(),
            cards,
            tops: (tableau.tops & cards) | last,
            redeals_left: 0,
        };
        Self { tableau, home: self.home, is_whole: false }
    }

    #[inline(always)]
    fn unseen(&self) -> CardSet {
        CardSet::DECK - self.tableau.cards - self.home
    }

    /// The cards at home without which it would have other successors.
    #[inline(always)]
    pub fn home_that_matters<S: Simd, V: Variant>(&self, engine: Engine<S, V>) -> CardSet {
        let rules = engine.rules();
        let redeals_as_a_front_does =
            holds_under(rules) && rules.redeal_when == RedealWhen::Anytime && rules.max_redeals.is_none();
        if self.is_whole && !redeals_as_a_front_does {
            return self.home;
        }
        self.home
            & (rules.build.fitting(self.tableau.tops) | rules.build.targets(engine.liftable(&self.tableau)))
    }

    /// The steps to its successors, the likeliest to empty it last. One that a listed one covers is left out.
    #[inline(always)]
    pub fn steps<S: Simd, V: Variant>(&self, engine: Engine<S, V>) -> Steps {
        let (tableau, build, mut steps) = (&self.tableau, engine.rules().build, Steps::new());
        let (loose, unseen) = (engine.liftable(tableau), self.unseen());
        let builders = loose & build.fitting(tableau.tops);
        let idle = builders
            & if build == Build::Suit { engine.in_order(tableau) } else { engine.on_fitting_card(tableau) };
        for card in idle {
            steps.extend(engine.targets(tableau, card).map(|target| Step::Play(Move::Build(card, target))));
        }
        for card in build.fitting(tableau.tops) & unseen {
            steps.extend(engine.targets(tableau, card).map(|target| Step::Land(card, target)));
        }
        if (!self.is_whole || engine.can_redeal(tableau)) && engine.redeal_matters(tableau) {
            steps.push(Step::Play(Move::Redeal));
        }
        for card in builders - idle {
            steps.extend(engine.targets(tableau, card).map(|target| Step::Play(Move::Build(card, target))));
        }
        let leaving = loose & build.fitting(unseen);
        steps.extend(
            (tableau.tops - tableau.cards.higher() - leaving).map(|card| Step::Play(Move::Home(card))),
        );
        steps.extend(leaving.map(Step::Leave));
        steps
    }

    #[inline(always)]
    pub fn after<S: Simd, V: Variant>(&self, engine: Engine<S, V>, step: Step) -> Self {
        let tableau = match step {
            Step::Play(made) => engine.play(&self.tableau, made),
            Step::Leave(card) => lift(engine, &self.tableau, card),
            Step::Land(card, target) => land(engine, &self.tableau, card, target),
        };
        Self { tableau, home: self.home | step.sends_home(), is_whole: self.is_whole }
    }

    /// Whether taking away the rearmost card that can go, again and again, empties it.
    #[inline(always)]
    pub fn empties_easily<S: Simd, V: Variant>(&self, engine: Engine<S, V>) -> bool {
        let mut tableau = self.tableau;
        loop {
            let unseen = CardSet::DECK - tableau.cards - self.home;
            let free = engine.rules().build.fitting(unseen) | (tableau.cards - tableau.cards.higher());
            let dealt = engine.dealt_tops(&tableau);
            let Some(card) = engine.rearmost(&tableau, free & (tableau.tops | dealt)) else {
                return tableau.is_won();
            };
            tableau.tops = if tableau.tops.contains(card) { tableau.tops } else { dealt };
            tableau = engine.remove(&tableau, card);
        }
    }
}

impl Step {
    /// The cards that it shows to be home.
    #[inline(always)]
    pub fn sends_home(self) -> CardSet {
        match self {
            Self::Play(Move::Home(card)) => card.set() | card.lower(),
            _ => CardSet::EMPTY,
        }
    }
}

#[inline(always)]
fn land<S: Simd, V: Variant>(engine: Engine<S, V>, front: &Tableau, card: Card, target: Card) -> Tableau {
    let (places, gap) =
        (engine.places(front), engine.splat(front.place(target) + i8::from(engine.upward() > 0)));
    let opened = places.simd_ge(gap).select(places + 1, places);
    Tableau {
        places: engine.lanes(card.set()).select(gap, opened).to_array(),
        cards: front.cards | card.set(),
        tops: (front.tops - target.set()) | card.set(),
        redeals_left: 0,
    }
}

/// Takes away a loose card and any run on it.
#[inline(always)]
fn lift<S: Simd, V: Variant>(engine: Engine<S, V>, front: &Tableau, card: Card) -> Tableau {
    let mut rest = *front;
    while engine.rules().runs && !rest.tops.contains(card) {
        let mut top = card;
        while !rest.tops.contains(top) {
            top =
                engine.card_at(&rest, rest.place(top) + engine.upward()).lowest().expect("a pile has a top");
        }
        rest = engine.remove(&rest, top);
    }
    engine.remove(&rest, card)
}
