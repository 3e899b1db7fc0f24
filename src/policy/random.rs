//! The `random` policy, which gives every legal move the same chance, the redeal included.
//!
//! It draws an index into the list of `Engine::moves`. Seeded games depend on that order, so it
//! must not change.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::{Player, Turn};
use crate::engine::{Build, CardSet, Choices, Engine, MoveBits, Redeal, RedealWhen, Rules, Variant};

pub struct Random;

impl Player for Random {
    #[inline(always)]
    fn choose<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>, turn: Turn) -> Option<MoveBits> {
        // Every field is named, so that a new rule fails to compile until `choose_in_suit` is checked for it.
        let Rules {
            redeal: Redeal::BottomUp | Redeal::TopDown | Redeal::Reverse,
            redeal_when: RedealWhen::Anytime | RedealWhen::Stuck,
            max_redeals: _,
            build,
            runs: _,
        } = engine.rules();
        match build {
            Build::Suit => Some(choose_in_suit(turn)),
            Build::Alternate => {
                let moves = engine.moves(turn.tableau);
                Some(moves[turn.rng.below(moves.len())].into())
            }
        }
    }
}

/// Draws a move without making the list of moves. When piles build in suit, a card's only target is the next
/// higher card of its suit, so each card among the choices stands for exactly one move.
#[inline(always)]
fn choose_in_suit(turn: Turn) -> MoveBits {
    let Choices { homeward, builders, redeal } = turn.choices;
    let home_count = homeward.size();
    let move_count = home_count + builders.size() + u8::from(redeal);
    let index = turn.rng.below(move_count.into()) as u8;

    let goes_home = index < home_count;
    let cards = select_unpredictable(goes_home, homeward, builders);
    let index_in_cards = select_unpredictable(goes_home, index, index.wrapping_sub(home_count));
    // An index past the last build finds no card, and a move without a card is the redeal.
    let card = cards.only_nth(index_in_cards);
    MoveBits { card, target: select_unpredictable(goes_home, CardSet::EMPTY, card.rank_up()) }
}
