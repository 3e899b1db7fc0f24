//! The last round. Holds under any rules, once no redeals are left.
//!
//! Without a redeal, a card comes into play only when the card that lies on it leaves. Play a kinder game in
//! which a card, once uncovered, is within reach for good, both to move and to be built on. A card leaves its
//! place if one that it fits on is within reach, or if it can go home; with `runs`, also if it fits the card
//! beneath, whose move would carry it. Move by move, the kinder game uncovers and sends home all that the real
//! one does, and no move in it is ever a mistake. If it leaves a card on the table, the position is lost.

use fearless_simd::Simd;

use crate::engine::{CardSet, Engine, Tableau, Variant};

/// The cards that can never go home. Empty while there are redeals.
#[inline(always)]
pub fn stranded<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau) -> CardSet {
    if engine.has_redeals(tableau) {
        return CardSet::EMPTY;
    }
    let rules = engine.rules();
    let carried = if rules.runs { engine.resting(tableau) } else { CardSet::EMPTY };
    let (mut reached, mut left) = (tableau.tops, CardSet::EMPTY);
    loop {
        let buried = tableau.cards - reached;
        let stranded = buried | buried.higher();
        let leaving = (reached & (carried | rules.build.fitting(reached))) | (reached - stranded);
        if leaving == left {
            return stranded;
        }
        for card in leaving - left {
            reached = reached | engine.at(tableau, tableau.place(card) - engine.upward());
        }
        left = leaving;
    }
}
