use fearless_simd::Simd;

use super::{Player, Turn};
use crate::engine::{Engine, Move, Variant};

/// Takes any move with the same chance, the redeal among them.
pub struct Random;

impl Player for Random {
    #[inline(always)]
    fn choose<S: Simd, V: Variant>(&mut self, _: Engine<S, V>, turn: Turn) -> Option<Move> {
        Some(turn.moves[turn.rng.below(turn.moves.len())])
    }
}
