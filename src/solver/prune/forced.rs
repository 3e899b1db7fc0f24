//! Moves that may as well be made at once, in a round that must be played out.
//!
//! That is the last round, and any round under `redeal_when=stuck`: it ends only when no card can advance. Say
//! that a card can advance now, and that making its move first leaves every other move of the round possible
//! and leads to the same end. Then no other move need be tried first. This is so for
//!
//! - a card that can go home, if no card on the table fits on it. Nothing can cover it, so it goes home in
//!   this round whatever is played, and until then it is only in the way;
//! - in suit with `runs`, any build. The card must make it or go home, which it can do from there as well,
//!   and cards that join before or after it end in the same run;
//! - in suit without `runs`, a build of which neither card can take part in another build in this round.
//!
//! While a redeal may cut a round short, none of this holds: every move shifts the cards behind it.

use fearless_simd::Simd;

use crate::engine::{Build, CardSet, Engine, Move, Redeal, RedealWhen, Rules, Tableau, Variant};

#[inline(always)]
pub fn holds_at(rules: Rules, tableau: &Tableau) -> bool {
    let Rules {
        redeal: Redeal::BottomUp | Redeal::TopDown | Redeal::Reverse,
        redeal_when,
        max_redeals,
        build: Build::Suit | Build::Alternate,
        runs: _,
    } = rules;
    redeal_when == RedealWhen::Stuck || (max_redeals.is_some() && tableau.redeals_left == 0)
}

/// A move that can be made first, if there is one. `within_reach` holds all that this round can uncover.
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
    if let Some(card) = (tableau.homeward() - rules.build.targets(tableau.cards)).lowest() {
        return Some(Move::Home(card));
    }
    let reached = within_reach & tableau.cards;
    let builders = match (rules.build, rules.runs) {
        (Build::Suit, true) => engine.builders(tableau),
        (Build::Suit, false) => {
            engine.builders(tableau) - reached.rank_up() - reached.rank_down().rank_down()
        }
        (Build::Alternate, _) => return None,
    };
    let card = builders.lowest()?;
    Some(Move::Build(card, card.set().rank_up().lowest()?))
}
