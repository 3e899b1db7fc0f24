use fearless_simd::Simd;

use super::{Player, Turn};
use crate::engine::{Engine, Move, MoveBits, Tableau, Variant};
use crate::solver::evaluation::Network;
use crate::solver::prune::first_pile;

/// Judges what each move leaves, and what the redeal after it would leave, with the solver's evaluation.
/// It avoids blocking the first pile and going back to where it has been, but never searches.
pub struct Careful;

impl Player for Careful {
    #[inline(always)]
    fn choose<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>, turn: Turn) -> Option<MoveBits> {
        let network = Network::for_rules(engine.rules());
        let (moves, mut best) = (engine.moves(turn.tableau), None);
        if let [only] = moves[..] {
            return Some(only.into());
        }
        for &legal in &moves {
            let next = engine.play(turn.tableau, legal);
            let mut merit = merit(engine, network, &turn, &next);
            if legal != Move::Redeal && engine.can_redeal(&next) {
                merit = merit.max(self::merit(engine, network, &turn, &engine.redeal(&next)));
            }
            if best.is_none_or(|(most, _)| merit > most) {
                best = Some((merit, legal));
            }
        }
        best.map(|(_, chosen)| chosen.into())
    }
}

/// Unblocked before blocked, new before familiar, then by score.
#[inline(always)]
fn merit<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    network: &Network,
    turn: &Turn,
    tableau: &Tableau,
) -> (bool, bool, i32) {
    (first_pile::find(engine, tableau).is_none(), turn.visits(tableau) == 0, network.score(engine, tableau))
}
