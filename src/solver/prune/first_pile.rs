//! The dead first pile.
//!
//! A card among the lowest four of the first pile keeps its place through every redeal, and so does each
//! card beneath it, until it is played. If it covers a lower card of its suit it cannot go home first, so it
//! must leave by a build. A king has none. Nor has a card whose every target lies beneath it, unless `runs`
//! lets it leave on the back of one. Such a card stays for ever, and the game is lost.

use fearless_simd::Simd;

use crate::engine::{Build, Card, CardSet, Engine, Position, Redeal, RedealWhen, Rules, Tableau, Variant};
use crate::with_engine;

#[inline(always)]
fn holds_under(rules: Rules) -> bool {
    let Rules {
        redeal,
        redeal_when: RedealWhen::Anytime | RedealWhen::Stuck,
        max_redeals: _,
        build: Build::Suit | Build::Alternate,
        runs: _,
    } = rules;
    redeal == Redeal::BottomUp
}

/// A card that is fixed for ever in the first pile, and the lowest card of its suit that it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blocker {
    pub card: Card,
    pub covered: Card,
}

pub fn blocker(position: &Position) -> Option<Blocker> {
    with_engine!(portable position.rules(), engine => find(engine, position.tableau()))
}

#[inline(always)]
pub fn find<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau) -> Option<Blocker> {
    let rules = engine.rules();
    if !holds_under(rules) {
        return None;
    }
    // Most positions are cleared by this alone.
    let front = engine.cards_before(tableau, 4);
    if (front & front.higher() & (CardSet::KINGS | rules.build.fitting(front))).is_empty() {
        return None;
    }
    let mut beneath = engine.card_at(tableau, 0);
    for place in 1..4 {
        if !(beneath & tableau.tops).is_empty() {
            return None;
        }
        let card = engine.card_at(tableau, place).lowest()?;
        let is_fixed = CardSet::KINGS.contains(card)
            || (!rules.runs && (rules.build.targets(card.set()) - beneath).is_empty());
        if is_fixed && let Some(covered) = (card.lower() & beneath).lowest() {
            return Some(Blocker { card, covered });
        }
        beneath = beneath | card.set();
    }
    None
}
