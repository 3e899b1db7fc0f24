use std::hint::select_unpredictable as select;

use fearless_simd::Simd;

use super::{Player, Turn};
use crate::engine::{Build, CardSet, Choices, Engine, MoveBits, Variant};

/// Takes any move with the same chance, the redeal among them. Seeds depend on the order of `Engine::moves`.
pub struct Random;

impl Player for Random {
    #[inline(always)]
    fn choose<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>, turn: Turn) -> Option<MoveBits> {
        if engine.rules().build != Build::Suit {
            let moves = engine.moves(turn.tableau);
            return Some(moves[turn.rng.below(moves.len())].into());
        }
        let Choices { homeward, builders, redeal } = turn.choices;
        let homes = homeward.size();
        let index = turn.rng.below((homes + builders.size() + u8::from(redeal)).into()) as u8;
        // Past the last build there is no card, which is the redeal.
        let (cards, index, is_build) =
            select(index < homes, (homeward, index, false), (builders, index.wrapping_sub(homes), true));
        let card = cards.only_nth(index);
        Some(MoveBits { card, target: select(is_build, card.rank_up(), CardSet::EMPTY) })
    }
}
