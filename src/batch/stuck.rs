//! A fast path for `Position::is_stuck`, which a batch must answer for every game at every step.
//!
//! A game that is not won is stuck if no card will ever move, or if only two layouts can be reached and
//! neither has a foundation move. So it is not stuck if a foundation move can be reached, or if a card can
//! move and three layouts can be reached. The functions here show one or the other without trying every move.

use fearless_simd::Simd;

use crate::engine::{
    Build, CardSet, Engine, MoveBits, Position, Redeal, RedealWhen, Rules, Tableau, Variant,
};

#[inline(always)]
pub fn is_stuck<S: Simd, V: Variant>(engine: Engine<S, V>, position: &Position) -> bool {
    // Every field is named, so that a new rule fails to compile until it has been checked here.
    let Rules { redeal, redeal_when, max_redeals: _, build, runs: _ } = engine.rules();
    match build {
        Build::Alternate => is_stuck_under_any_rules(engine, position),
        Build::Suit if !engine.has_redeals(position.tableau()) => is_stuck_without_redeals(engine, position),
        Build::Suit => match (redeal_when, redeal) {
            (RedealWhen::Anytime, Redeal::BottomUp | Redeal::TopDown) => {
                is_stuck_with_free_redeal(engine, position)
            }
            (RedealWhen::Anytime, Redeal::Reverse) | (RedealWhen::Stuck, _) => {
                is_stuck_under_any_rules(engine, position)
            }
        },
    }
}

/// Decides the case in which piles build in suit, a redeal is allowed now, and redeals keep the
/// order of the row.
///
/// There are two kinds of build:
///
/// - A build that changes the order of the row shows that three layouts can be reached. Two are the
///   layouts before and after the build. A build on freshly dealt piles never leaves them in fours, so at
///   least one of those two is not freshly dealt. Redealing that one gives the third.
/// - Any other build is a *join*: it puts a whole pile on its neighbour. A join uncovers no card and allows
///   no new move, and a redeal undoes it.
#[inline(always)]
fn is_stuck_with_free_redeal<S: Simd, V: Variant>(engine: Engine<S, V>, position: &Position) -> bool {
    let tableau = position.tableau();
    let dealt_tops = engine.dealt_tops(tableau);
    let in_order = engine.in_order(tableau);
    let builds_now = builders_in_suit(engine.rules(), tableau.tops, in_order);
    let builds_after_redeal = builders_in_suit(engine.rules(), dealt_tops, in_order);
    let builders = builds_now | builds_after_redeal;

    let reordering_builders = builders - in_order;
    let homeward = tableau.wanted() & (tableau.tops | dealt_tops);
    if !(reordering_builders | homeward).is_empty() {
        return false;
    }

    // From here on, every build is a join.
    let mut redealt = *position;
    redealt.advance(engine, Tableau { tops: dealt_tops, ..*tableau }, MoveBits::REDEAL);
    if position.same_layout(&redealt) {
        // The redeal changes nothing, so one join makes a second layout, and only two joins make a third.
        return !tableau.is_won() && builds_now.size() <= 1;
    }
    if builders.is_empty() {
        return true;
    }

    // The redeal gives a second layout. The game is stuck only if there is a single join, and it turns one of
    // the two layouts into the other.
    let card = builders.only_lowest();
    let join = MoveBits { card, target: card.rank_up() };
    let join_follows_redeal = builds_now.is_empty();
    let (mut joined, other) = if join_follows_redeal { (redealt, position) } else { (*position, &redealt) };
    // A join changes nothing but that its target is no longer a top.
    let tops_after_join = joined.tableau().tops - join.target;
    joined.advance(engine, Tableau { tops: tops_after_join, ..*tableau }, join);
    let join_count = builds_now.size() + builds_after_redeal.size();
    join_count == 1 && joined.same_layout(other)
}

/// The cards that could build in suit if the row had these `tops`.
///
/// `in_order` holds each card that would lie directly on the next higher card of its suit, if the row were
/// one tall pile.
#[inline(always)]
fn builders_in_suit(rules: Rules, tops: CardSet, in_order: CardSet) -> CardSet {
    let fit_on_a_top = tops.rank_down();
    // Where that higher card is a top, a pile ends between the two, so they are not part of one run.
    let lie_on_higher_card = in_order - fit_on_a_top;
    // A run is found by starting at a top card and going up in rank, for as long as each card lies on the next.
    let liftable = if rules.runs { tops.with_successors_of(lie_on_higher_card) } else { tops };
    liftable & fit_on_a_top
}

/// Decides the case in which piles build in suit and no redeal is left.
///
/// No layout can then come twice, so any second move reaches a third layout. The game is stuck if it has no
/// move, or if its only move is a build after which there is none.
#[inline(always)]
fn is_stuck_without_redeals<S: Simd, V: Variant>(engine: Engine<S, V>, position: &Position) -> bool {
    let tableau = position.tableau();
    let builders = engine.builders(tableau);
    if !tableau.homeward().is_empty() | (builders.size() > 1) {
        return false;
    }
    let Some((card, target)) = builders.lowest().zip(builders.rank_up().lowest()) else {
        return !tableau.is_won();
    };
    let after = engine.build(tableau, card, target);
    (after.homeward() | engine.builders(&after)).is_empty()
}

/// Settles most positions by looking one move ahead, and leaves the rest to `Position::is_stuck`.
#[inline(always)]
fn is_stuck_under_any_rules<S: Simd, V: Variant>(engine: Engine<S, V>, position: &Position) -> bool {
    let tableau = position.tableau();
    if is_clearly_not_stuck(engine, tableau) {
        return false;
    }
    let moves = engine.moves(tableau);
    for &legal in &moves {
        if is_clearly_not_stuck(engine, &engine.play(tableau, legal)) {
            return false;
        }
    }
    if moves.is_empty() { !tableau.is_won() } else { position.is_stuck() }
}

/// Whether there is a foundation move, or there are two builds, which make three layouts with this one.
#[inline(always)]
fn is_clearly_not_stuck<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau) -> bool {
    !tableau.homeward().is_empty() || engine.builders(tableau).size() >= 2
}
