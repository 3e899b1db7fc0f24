//! Tries to win by a rule of thumb, at a fraction of the cost of a search. It can only find wins.

use fearless_simd::{Simd, prelude::*};

use crate::engine::{Build, Engine, Move, Rules, Tableau, Variant};

#[inline(always)]
pub fn wins<S: Simd, V: Variant>(engine: Engine<S, V>, start: &Tableau, watch: impl FnMut(Move)) -> bool {
    match engine.rules() {
        Rules::CRUEL | Rules::PYSOL => rearmost_first(engine, *start, watch),
        _ => home_first(engine, *start, watch),
    }
}

/// Moves the rearmost card that can move now or after a redeal, which keeps the moves in front for later.
/// It ends, since each build reorders the row, and in suit no order comes twice.
#[inline(always)]
fn rearmost_first<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    mut tableau: Tableau,
    mut watch: impl FnMut(Move),
) -> bool {
    loop {
        let (places, in_order) = (engine.places(&tableau), engine.in_order(&tableau));
        let (wanted, dealt) = (tableau.wanted(), engine.dealt_tops(&tableau));
        let [now, later] = [tableau.tops, dealt].map(|tops| tops & (wanted | (tops.rank_down() - in_order)));
        let rearmost = engine.lanes(now | later).select(places, engine.splat(-1)).reduce_max();
        let Some(card) = engine.at(&tableau, rearmost).lowest() else { return tableau.is_won() };
        if !now.contains(card) {
            watch(Move::Redeal);
            tableau.tops = dealt;
        }
        if wanted.contains(card) {
            watch(Move::Home(card));
            tableau = engine.remove(&tableau, card);
        } else if let Some(target) = card.set().rank_up().lowest() {
            watch(Move::Build(card, target));
            tableau = engine.build(&tableau, card, target);
        }
    }
}

/// Sends cards home, else makes the highest build, else redeals; gives up once redeals stop paying.
#[inline(always)]
fn home_first<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    mut tableau: Tableau,
    mut watch: impl FnMut(Move),
) -> bool {
    let mut idle_redeals = 0;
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
