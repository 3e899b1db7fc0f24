//! Shows that a game is lost because a card can never leave the first pile.
//!
//! The `bottom_up` redeal lays the first four cards of the row out as the first pile, in the same order. So
//! take a card that is among the bottom four of the first pile. Until it is played, it keeps its place
//! through every redeal, and so does each card beneath it.
//!
//! Suppose that one of the cards beneath it is a lower card of its own suit. Then it cannot go home, because
//! the lower card must go first. It can leave only by a build, and in two cases no build is ever possible:
//!
//! - The card is a king, which fits on nothing. An example is the KH in `JH KH` (bottom card first).
//! - Every card that it fits on lies beneath it. An example is the 7S in `5S 8S 7S`, when piles build in
//!   suit. This case does not hold with `runs`, because the 8S could then move and carry the 7S with it.
//!
//! Such a card, which we call a *blocker*, stays for ever, and so the game is lost. The cards beneath it
//! stay too, which limits how many cards can go home.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use crate::engine::{Build, Card, CardSet, Engine, Position, Redeal, RedealWhen, Rules, Tableau, Variant};
use crate::solver::Goal;
use crate::with_engine;

/// A redeal makes piles of this many cards.
pub(super) const DEALT_PILE_SIZE: i8 = 4;

/// A card that can never leave the first pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blocker {
    pub card: Card,
    /// The lowest card of its suit that lies beneath it.
    pub covered: Card,
}

/// Returns whether the reasoning at the top of this file is valid under these rules.
#[inline(always)]
fn holds_under(rules: Rules) -> bool {
    // Every field is named, so that a new rule fails to compile until the argument has been checked for it.
    let Rules {
        redeal,
        redeal_when: RedealWhen::Anytime | RedealWhen::Stuck,
        max_redeals: _,
        build: Build::Suit | Build::Alternate,
        runs: _,
    } = rules;
    redeal == Redeal::BottomUp
}

/// Does the same as `find`, for a caller that has a `Position` and no `Engine`.
pub fn blocker(position: &Position) -> Option<Blocker> {
    with_engine!(portable position.rules(), engine => find(engine, position.tableau()))
}

/// Returns a card that can never leave the first pile, if there is one. If there are several, it returns the
/// one nearest the bottom of the pile.
#[inline(always)]
pub fn find<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau) -> Option<Blocker> {
    let rules = engine.rules();
    if !holds_under(rules) {
        return None;
    }

    // A blocker outranks another of the first four cards in its suit, and it is a king or fits on one of
    // them. Most positions have no such card, and this test is much quicker than looking at each card.
    let first_four = engine.cards_before(tableau, DEALT_PILE_SIZE);
    let candidates = first_four & first_four.higher() & (CardSet::KINGS | rules.build.fitting(first_four));
    if candidates.is_empty() {
        return None;
    }
    // Both branches make the same check. The copies that are compiled for `cruel` and `pysol` call it as a
    // separate function, because their search is faster with this rare path kept out of its loop.
    if V::IS_GENERAL {
        check_each_card(engine, tableau)
    } else {
        check_each_card_out_of_line(engine, *tableau)
    }
}

/// Returns every card that can never leave the first pile. It does not branch on the cards, so it is quicker
/// than `find` where many positions have a blocker, as they do in a simulation.
#[inline(always)]
pub fn blockers<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau) -> CardSet {
    let rules = engine.rules();
    let mut blockers = CardSet::EMPTY;
    if !holds_under(rules) {
        return blockers;
    }
    let mut beneath = engine.card_at(tableau, 0);
    for place in 1..DEALT_PILE_SIZE {
        let card = engine.card_at(tableau, place);
        let is_in_first_pile = (beneath & tableau.tops).is_empty();
        let can_never_build = !(card & CardSet::KINGS).is_empty()
            | (!rules.runs & (rules.build.targets(card) - beneath).is_empty());
        let over_a_lower_card = card & beneath.higher();
        blockers = blockers
            | select_unpredictable(is_in_first_pile & can_never_build, over_a_lower_card, CardSet::EMPTY);
        beneath = beneath | card;
    }
    blockers
}

/// Returns whether the first pile holds back so many cards that the goal cannot be met.
#[inline(always)]
pub fn rules_out<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau, goal: Goal) -> bool {
    // Any blocker prevents a win, so the cards need to be counted only for an easier goal.
    find(engine, tableau).is_some()
        && (goal == Goal::WIN || goal.is_missed_with(fixed_cards(engine, tableau)))
}

/// Returns the cards that can never leave the first pile: its highest blocker, and all the cards beneath.
#[inline(always)]
pub fn fixed_cards<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau) -> CardSet {
    let mut fixed = CardSet::EMPTY;
    let mut beneath = CardSet::EMPTY;
    for place in 0..DEALT_PILE_SIZE {
        let Some(card) = engine.card_at(tableau, place).lowest() else { break };
        if holds_under(engine.rules()) && as_blocker(engine.rules(), card, beneath).is_some() {
            fixed = beneath | card.set();
        }
        if tableau.tops.contains(card) {
            break;
        }
        beneath = beneath | card.set();
    }
    fixed
}

/// Keeps `check_each_card` out of the searches' main loops. Where the rules are known at compile time, the
/// compiler would otherwise move much of `check_each_card` ahead of the quick test in `find`, and run it for
/// every position.
#[inline(never)]
fn check_each_card_out_of_line<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    tableau: Tableau,
) -> Option<Blocker> {
    engine.outlined(
        #[inline(always)]
        || check_each_card(engine, &tableau),
    )
}

/// Goes up the bottom four cards of the first pile, and returns the first that is a blocker.
#[inline(always)]
fn check_each_card<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau) -> Option<Blocker> {
    let rules = engine.rules();
    let bottom_place = 0;
    let mut beneath = engine.card_at(tableau, bottom_place);
    for place in 1..DEALT_PILE_SIZE {
        let pile_has_ended = !(beneath & tableau.tops).is_empty();
        if pile_has_ended {
            return None;
        }
        let card = engine.card_at(tableau, place).lowest()?;
        if let Some(blocker) = as_blocker(rules, card, beneath) {
            return Some(blocker);
        }
        beneath = beneath | card.set();
    }
    None
}

/// Returns a card of the first pile as a blocker, if the cards `beneath` it make it one.
#[inline(always)]
pub fn as_blocker(rules: Rules, card: Card, beneath: CardSet) -> Option<Blocker> {
    let can_never_build = CardSet::KINGS.contains(card)
        || (!rules.runs && (rules.build.targets(card.set()) - beneath).is_empty());
    let covered = (card.lower() & beneath).lowest()?;
    can_never_build.then_some(Blocker { card, covered })
}
