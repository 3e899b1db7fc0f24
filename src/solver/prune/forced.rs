//! Finds a move that may as well be made at once, so that a search need not try the position's other moves.
//!
//! The argument is for a round (the play between two redeals) that must be played out, which means that it
//! ends only when no card can move other than sideways. The last round of a game with limited redeals is such
//! a round, and so is every round under `redeal_when=stuck`.
//!
//! Suppose that a card can move now, other than sideways. Suppose also that making this move first leaves
//! every other move of the round possible, and leads to the same end of the round. Then no other move need be
//! tried before it. We call such a move *forced*. There are three kinds:
//!
//! 1. A card can go home, and no card on the table fits on it. Nothing can ever cover it, so it goes home in
//!    this round whatever else is played. Until then it is only in the way. When piles build in suit, this is
//!    true of every card that can go home: if the 5S can, then the 4S is home already.
//! 2. Piles build in suit with `runs`, and the move is any build, such as 7S-8S. Before the round ends, the
//!    7S must either make that build or go home, and it can go home from the 8S just as well. Cards that join
//!    these two end up in the same run, whether they join before the build or after it.
//! 3. Piles build in suit without `runs`, and the move is a build in which neither card can take part in
//!    another build during this round. For example, 7S-8S is forced if neither the 6S nor the 9S can be a top
//!    before the next redeal.
//!
//! None of this holds while the player may end a round early by a redeal. Every move shifts the cards behind
//! it in the row, so the player may do better to redeal without making it.

use fearless_simd::Simd;

use crate::engine::{Build, CardSet, Engine, Move, Redeal, RedealWhen, Rules, Tableau, Variant};

/// Returns whether the argument is valid at this position, which it is if the round must be played out.
#[inline(always)]
pub fn holds_at(rules: Rules, tableau: &Tableau) -> bool {
    // Every field is named, so that a new rule fails to compile until the argument has been checked for it.
    let Rules {
        redeal: Redeal::BottomUp | Redeal::TopDown | Redeal::Reverse,
        redeal_when,
        max_redeals,
        build: Build::Suit | Build::Alternate,
        runs: _,
    } = rules;
    redeal_when == RedealWhen::Stuck || (max_redeals.is_some() && tableau.redeals_left == 0)
}

/// Returns the cards that can go home, and on which no card on the table fits. Sending one home is the first
/// kind of forced move.
#[inline(always)]
pub fn safe_homeward(rules: Rules, tableau: &Tableau) -> CardSet {
    tableau.homeward() - rules.build.targets(tableau.cards)
}

/// Returns a move that may be made before all others without losing any win, if there is one.
///
/// `within_reach` must include every card that can be a top before the next redeal. It may include others.
#[inline(always)]
pub fn find<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    tableau: &Tableau,
    within_reach: CardSet,
) -> Option<Move> {
    let rules = engine.rules();
    if !holds_at(rules, tableau) {
        return None;
    }
    if let Some(card) = safe_homeward(rules, tableau).lowest() {
        return Some(Move::Home(card));
    }
    let forced_builders = match rules.build {
        Build::Alternate => return None,
        Build::Suit if rules.runs => engine.builders(tableau),
        Build::Suit => {
            let reachable = within_reach & tableau.cards;
            // For example, 7S-8S is not forced if the 6S is reachable, since that could be built on the 7S.
            // Nor is it forced if the 9S is reachable, since the 8S could be built on that.
            let could_take_a_card = reachable.rank_up();
            let whose_target_could_move = reachable.rank_down().rank_down();
            engine.builders(tableau) - could_take_a_card - whose_target_could_move
        }
    };
    let card = forced_builders.lowest()?;
    let target = card.set().rank_up().lowest()?;
    Some(Move::Build(card, target))
}
