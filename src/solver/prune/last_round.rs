//! Shows that a game is lost in its *last round*, which is the play after its last redeal, because some card
//! can never be uncovered.
//!
//! Without a redeal, a card becomes a top only when the card that lies on it leaves. To see which cards
//! ever can, we play a *relaxed game* that is easier than the real one. In it, a card that has once been
//! uncovered is *within reach* for good: it can always be moved and always be built on, whatever has been
//! put on it since. A card that is within reach leaves its place, and uncovers the card beneath, if any
//! of these is true:
//!
//! - A card that it fits on is within reach.
//! - It can go home, because every lower card of its suit is home or within reach.
//! - The rules have `runs`, and it fits on the card beneath it, whose move would carry it along.
//!
//! Move by move, the relaxed game uncovers and sends home every card that the real game does. No move in it
//! is ever a mistake, because a move only brings more cards within reach, so it can be played without search.
//! If it leaves a card covered, then so does every line of the real game, and the position is lost.
//!
//! For example, in `QH KS / QS KH` only the two kings are within reach. Neither fits on anything, and neither
//! can go home while its queen is covered. So the queens are never uncovered.

use fearless_simd::Simd;

use crate::engine::{Build, CardSet, Engine, Redeal, RedealWhen, Rules, Tableau, Variant};

/// `within_reach` moves exactly this many cards in each pass, because a loop of fixed length needs no branch.
const CARDS_PER_PASS: usize = 4;

/// Returns whether a game under these rules can run out of redeals. Once it has run out, the reasoning at the
/// top of this file is valid under any rules.
#[inline(always)]
fn holds_under(rules: Rules) -> bool {
    // Every field is named, so that a new rule fails to compile until the argument has been checked for it.
    let Rules {
        redeal: Redeal::BottomUp | Redeal::TopDown | Redeal::Reverse,
        redeal_when: RedealWhen::Anytime | RedealWhen::Stuck,
        max_redeals,
        build: Build::Suit | Build::Alternate,
        runs: _,
    } = rules;
    max_redeals.is_some()
}

/// Returns cards that can never be uncovered. It finds none while a redeal is left.
#[inline(always)]
pub fn buried_cards<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau) -> CardSet {
    if holds_under(engine.rules()) && tableau.redeals_left == 0 {
        tableau.cards - within_reach(engine, tableau)
    } else {
        CardSet::EMPTY
    }
}

/// Plays the relaxed game, in which a card stays within reach once it is uncovered, and returns the cards
/// that come within reach. They include every card that real play can make a top before the next redeal.
#[inline(always)]
pub fn within_reach<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau) -> CardSet {
    let rules = engine.rules();
    let carried_by_run = if rules.runs { engine.on_fitting_card(tableau) } else { CardSet::EMPTY };
    let mut reached = tableau.tops;
    let mut moved = CardSet::EMPTY;
    loop {
        let covered = tableau.cards - reached;
        let can_go_home = tableau.cards - covered.higher();
        let can_leave = carried_by_run | rules.build.fitting(reached) | can_go_home;
        let leaving = (reached & can_leave) - moved;
        if leaving.is_empty() {
            return reached;
        }

        let mut waiting = leaving.bits();
        for _ in 0..CARDS_PER_PASS {
            // Once no card is waiting, there are 64 trailing zeros, and the `% 64` makes this read the place
            // of card 0, the ace of clubs. An ace is never in the piles, so no card is found beneath it.
            let place = tableau.places[waiting.trailing_zeros() as usize % 64];
            // If the card is the bottom of its pile, this finds a neighbouring pile's top, which is reached
            // already, or else nothing.
            reached = reached | engine.card_at(tableau, place - engine.upward());
            // This clears the lowest bit.
            waiting &= waiting.wrapping_sub(1);
        }
        // Any cards that are still waiting move in a later pass.
        moved = (moved | leaving) - CardSet::from_bits(waiting);
    }
}
