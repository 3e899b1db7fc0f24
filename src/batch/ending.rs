//! `Position::is_stuck`, with the common cases settled without a search.

use fearless_simd::Simd;

use crate::engine::{Build, Engine, Position, Redeal, RedealWhen, Rules, Tableau, Variant};

#[inline(always)]
pub fn is_stuck<S: Simd, V: Variant>(engine: Engine<S, V>, position: &Position) -> bool {
    let (tableau, Rules { redeal, redeal_when, max_redeals, build, runs }) =
        (position.tableau(), engine.rules());
    let redeals_freely = redeal_when == RedealWhen::Anytime
        && matches!(redeal, Redeal::BottomUp | Redeal::TopDown)
        && (max_redeals.is_none() || tableau.redeals_left >= 2);
    if !(redeals_freely && build == Build::Suit) {
        if build == Build::Suit && redeal_when == RedealWhen::Anytime && !engine.has_redeals(tableau) {
            return in_the_last_round(engine, position);
        }
        return looking_one_move_ahead(engine, position);
    }
    // A build that changes the row's order leads to three layouts: the one before, the one after, and
    // what a redeal makes of one of them, since a build on a fresh deal never leaves the piles in fours.
    let dealt = engine.dealt_tops(tableau);
    let builders = (tableau.tops & tableau.tops.rank_down()) | (dealt & dealt.rank_down());
    let reordering = builders - engine.in_order(tableau);
    if !(reordering | (tableau.wanted() & (tableau.tops | dealt))).is_empty() {
        return false;
    }
    if builders.is_empty() && !runs { !tableau.is_won() } else { position.is_stuck() }
}

/// With no move at all it is stuck, which is how most such games end.
#[inline(always)]
fn in_the_last_round<S: Simd, V: Variant>(engine: Engine<S, V>, position: &Position) -> bool {
    let tableau = position.tableau();
    if !tableau.homeward().is_empty() {
        return false;
    }
    let mut builders = engine.builders(tableau);
    match (builders.next(), builders.next()) {
        (None, _) => !tableau.is_won(),
        // In suit and with no redeal, no layout comes twice: any second move makes a third.
        (Some(card), None) => card.set().rank_up().lowest().is_some_and(|target| {
            let after = engine.build(tableau, card, target);
            (after.homeward() | engine.builders(&after)).is_empty()
        }),
        _ => false,
    }
}

#[inline(always)]
fn looking_one_move_ahead<S: Simd, V: Variant>(engine: Engine<S, V>, position: &Position) -> bool {
    let tableau = position.tableau();
    if is_lively(engine, tableau) {
        return false;
    }
    let moves = engine.moves(tableau);
    for &legal in &moves {
        if is_lively(engine, &engine.play(tableau, legal)) {
            return false;
        }
    }
    if moves.is_empty() { !tableau.is_won() } else { position.is_stuck() }
}

/// It has a foundation move, or two builds and so three layouts.
#[inline(always)]
fn is_lively<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau) -> bool {
    !tableau.homeward().is_empty() || engine.builders(tableau).size() >= 2
}
