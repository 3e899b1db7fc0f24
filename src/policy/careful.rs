//! The `careful` policy, which looks one move ahead with the solver's learned evaluation, and never searches.
//!
//! It rates each move by the position that it gives, or by the position after a following redeal
//! if that is better.

use fearless_simd::Simd;

use super::{Player, Turn};
use crate::engine::{Engine, Move, MoveBits, Tableau, Variant};
use crate::solver::evaluation::Network;
use crate::solver::prune::first_pile;

// An evaluation is an `i32`, so either bonus outweighs any difference between two evaluations.
// `UNBLOCKED_BONUS` also outweighs `NEW_POSITION_BONUS`.
const UNBLOCKED_BONUS: i64 = 1 << 33;
const NEW_POSITION_BONUS: i64 = 1 << 32;

pub struct Careful;

impl Player for Careful {
    #[inline(always)]
    fn choose<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>, turn: Turn) -> Option<MoveBits> {
        let network = Network::for_rules(engine.rules());
        let moves = engine.moves(turn.tableau);
        if let [only] = moves[..] {
            return Some(only.into());
        }
        let mut best = None;
        for &legal in &moves {
            let next = engine.play(turn.tableau, legal);
            let mut rating = rate(engine, network, &turn, &next);
            if legal != Move::Redeal && engine.can_redeal(&next) {
                rating = rating.max(rate(engine, network, &turn, &engine.redeal(&next)));
            }
            if best.is_none_or(|(best_rating, _)| rating > best_rating) {
                best = Some((rating, legal));
            }
        }
        best.map(|(_, chosen)| chosen.into())
    }
}

/// Rates a position, the higher the better.
///
/// What matters most is that the first pile is not blocked by a card that can never leave it, which loses the
/// game. Next comes that the game has not been in this position before, and last comes the evaluation.
#[inline(always)]
fn rate<S: Simd, V: Variant>(engine: Engine<S, V>, network: &Network, turn: &Turn, tableau: &Tableau) -> i64 {
    let mut bonus = 0;
    if first_pile::find(engine, tableau).is_none() {
        bonus += UNBLOCKED_BONUS;
    }
    if turn.visits(tableau) == 0 {
        bonus += NEW_POSITION_BONUS;
    }
    bonus + i64::from(network.score(engine, tableau))
}
