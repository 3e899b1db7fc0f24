//! `Position::is_stuck`, with the common cases settled without a search.

use fearless_simd::Simd;

use crate::engine::{
    Build, CardSet, Engine, MoveBits, Position, Redeal, RedealWhen, Rules, Tableau, Variant,
};

#[inline(always)]
pub fn is_stuck<S: Simd, V: Variant>(engine: Engine<S, V>, position: &Position) -> bool {
    let (tableau, Rules { redeal, redeal_when, max_redeals: _, build, runs: _ }) =
        (position.tableau(), engine.rules());
    if build != Build::Suit {
        looking_one_move_ahead(engine, position)
    } else if !engine.has_redeals(tableau) {
        in_the_last_round(engine, position)
    } else if redeal_when == RedealWhen::Anytime && matches!(redeal, Redeal::BottomUp | Redeal::TopDown) {
        with_a_redeal_at_hand(engine, position)
    } else {
        looking_one_move_ahead(engine, position)
    }
}

/// A build that changes the row's order leads to three layouts: the one before, the one after, and what a
/// redeal makes of one of them, since a build on a fresh deal never leaves the piles in fours. Any other build
/// joins two piles, which uncovers no card and allows no new move; and a redeal undoes it.
#[inline(always)]
fn with_a_redeal_at_hand<S: Simd, V: Variant>(engine: Engine<S, V>, position: &Position) -> bool {
    let tableau = position.tableau();
    let (dealt, in_order) = (engine.dealt_tops(tableau), engine.in_order(tableau));
    let builders = |tops: CardSet| {
        let loose = if engine.rules().runs { tops.up_through(in_order - tops.rank_down()) } else { tops };
        loose & tops.rank_down()
    };
    let (now, later) = (builders(tableau.tops), builders(dealt));
    if !(((now | later) - in_order) | (tableau.wanted() & (tableau.tops | dealt))).is_empty() {
        return false;
    }
    let mut redealt = *position;
    redealt.advance(engine, Tableau { tops: dealt, ..*tableau }, MoveBits::REDEAL);
    if position.same_layout(&redealt) {
        return !tableau.is_won() && now.size() <= 1;
    }
    // There are two layouts already, so a join must turn one into the other.
    let (mut from, to) = if now.is_empty() { (redealt, position) } else { (*position, &redealt) };
    let join = MoveBits { card: (now | later).only_lowest(), target: (now | later).only_lowest().rank_up() };
    if join.card.is_empty() {
        return true;
    }
    from.advance(engine, Tableau { tops: from.tableau().tops - join.target, ..*tableau }, join);
    now.size() + later.size() == 1 && from.same_layout(to)
}

/// With no move at all it is stuck, which is how most such games end.
#[inline(always)]
fn in_the_last_round<S: Simd, V: Variant>(engine: Engine<S, V>, position: &Position) -> bool {
    let tableau = position.tableau();
    let builders = engine.builders(tableau);
    if !tableau.homeward().is_empty() | (builders.size() > 1) {
        return false;
    }
    // In suit and with no redeal, no layout comes twice: any second move makes a third.
    let Some((card, target)) = builders.lowest().zip(builders.rank_up().lowest()) else {
        return !tableau.is_won();
    };
    let after = engine.build(tableau, card, target);
    (after.homeward() | engine.builders(&after)).is_empty()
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
