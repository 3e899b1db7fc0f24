//! The last round, once no redeals are left.
//!
//! Without a redeal, a card comes into play only when the card that lies on it leaves. Play a kinder game in
//! which a card, once uncovered, is within reach for good, both to move and to be built on. A card leaves its
//! place if one that it fits on is within reach, or if it can go home; with `runs`, also if it fits the card
//! beneath, whose move would carry it. Move by move, the kinder game uncovers and sends home all that the real
//! one does, and no move in it is ever a mistake. If it leaves a card on the table, the position is lost.

use fearless_simd::Simd;

use crate::engine::{Build, CardSet, Engine, Redeal, RedealWhen, Rules, Tableau, Variant};

#[inline(always)]
fn holds_under(rules: Rules) -> bool {
    let Rules {
        redeal: Redeal::BottomUp | Redeal::TopDown | Redeal::Reverse,
        redeal_when: RedealWhen::Anytime | RedealWhen::Stuck,
        max_redeals,
        build: Build::Suit | Build::Alternate,
        runs: _,
    } = rules;
    max_redeals.is_some()
}

/// The cards that can never be uncovered. Empty while there are redeals.
#[inline(always)]
pub fn buried_cards<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau) -> CardSet {
    if holds_under(engine.rules()) && tableau.redeals_left == 0 {
        tableau.cards - within_reach(engine, tableau)
    } else {
        CardSet::EMPTY
    }
}

/// The cards that the kinder game uncovers: all that play can, before the next redeal.
#[inline(always)]
pub fn within_reach<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau) -> CardSet {
    let rules = engine.rules();
    let carried = if rules.runs { engine.on_fitting_card(tableau) } else { CardSet::EMPTY };
    let (mut reached, mut left) = (tableau.tops, CardSet::EMPTY);
    loop {
        let buried = tableau.cards - reached;
        let free = carried | rules.build.fitting(reached) | (tableau.cards - buried.higher());
        let mut leaving = ((reached & free) - left).bits();
        if leaving == 0 {
            return reached;
        }
        left = left | CardSet::from_bits(leaving);
        // A fixed count needs no branch, and a spent set reads as an absent ace, which lies on nothing.
        for _ in 0..4 {
            let place = tableau.places[leaving.trailing_zeros() as usize % 64];
            reached = reached | engine.card_at(tableau, place - engine.upward());
            leaving &= leaving.wrapping_sub(1);
        }
        left = left - CardSet::from_bits(leaving);
    }
}
