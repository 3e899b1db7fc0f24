//! Tries to win an ending with no thought, at a fraction of the cost of searching it.

use fearless_simd::Simd;

use crate::engine::{Build, Engine, Move, Tableau, Variant};

/// Sends cards home, else makes the highest build, else redeals; gives up once redeals stop paying.
#[inline(always)]
pub fn wins<S: Simd, V: Variant>(engine: Engine<S, V>, start: &Tableau, mut watch: impl FnMut(Move)) -> bool {
    let (mut tableau, mut idle_redeals) = (*start, 0);
    loop {
        while let Some(card) = tableau.homeward().lowest() {
            watch(Move::Home(card));
            (tableau, idle_redeals) = (engine.remove(&tableau, card), 0);
        }
        let in_suit = engine.rules().build == Build::Suit;
        let builders = if in_suit { engine.builders(&tableau) } else { engine.advancing(&tableau) };
        if let Some(card) = builders.highest()
            && let Some(target) = engine.targets(&tableau, card).lowest()
        {
            watch(Move::Build(card, target));
            tableau = engine.build(&tableau, card, target);
        } else if idle_redeals < 2 && engine.has_redeals(&tableau) && engine.redeal_matters(&tableau) {
            watch(Move::Redeal);
            (tableau, idle_redeals) = (engine.redeal(&tableau), idle_redeals + 1);
        } else {
            return tableau.is_won();
        }
    }
}
