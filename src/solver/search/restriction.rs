//! Advice that guides to the game give, stated as restrictions on a player's moves.
//!
//! Solving a deal under a restriction shows whether a player who never breaks that advice can still win it.

use fearless_simd::Simd;

use crate::engine::{CardSet, Engine, Move, Tableau, Variant};
use crate::solver::prune::first_pile;

/// A piece of advice that forbids some legal moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restriction {
    /// The player may not redeal while a card can go home.
    HomeBeforeRedeal,
    /// The player may not redeal while a card can move, other than sideways.
    MoveBeforeRedeal,
    /// If any card can go home, the player must send a card home.
    HomeAtOnce,
    /// The player may not send a card home if it is more than two ranks above the lowest foundation.
    LevelFoundations,
    /// The player may not make a move that leaves a card stuck in the first pile (see `prune::first_pile`).
    GuardFirstPile,
}

impl Restriction {
    /// Each restriction, with the name by which a user asks for it.
    pub const NAMED: [(&str, Self); 5] = [
        ("home_before_redeal", Self::HomeBeforeRedeal),
        ("move_before_redeal", Self::MoveBeforeRedeal),
        ("home_at_once", Self::HomeAtOnce),
        ("level_foundations", Self::LevelFoundations),
        ("guard_first_pile", Self::GuardFirstPile),
    ];

    /// Returns whether a player who follows this advice may make a move that is legal in `tableau`.
    #[inline(always)]
    pub fn allows<S: Simd, V: Variant>(self, engine: Engine<S, V>, tableau: &Tableau, legal: Move) -> bool {
        match (self, legal) {
            (Self::HomeBeforeRedeal | Self::HomeAtOnce, Move::Redeal)
            | (Self::HomeAtOnce, Move::Build(..)) => tableau.homeward().is_empty(),
            (Self::MoveBeforeRedeal, Move::Redeal) => engine.movable_forward(tableau).is_empty(),
            (Self::LevelFoundations, Move::Home(card)) => {
                // The lowest foundation stands one rank below the lowest card on the table.
                CardSet::lowest(tableau.cards).is_some_and(|lowest| card.rank() <= lowest.rank() + 1)
            }
            (Self::GuardFirstPile, _) => first_pile::find(engine, &engine.play(tableau, legal)).is_none(),
            _ => true,
        }
    }
}
