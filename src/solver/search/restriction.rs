//! The guides' rules of thumb, each as a restriction on a player's moves.

use fearless_simd::Simd;

use crate::engine::{CardSet, Engine, Move, Tableau, Variant};
use crate::solver::prune::first_pile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restriction {
    /// No redeal while a card can go home.
    HomeBeforeRedeal,
    /// No redeal while a card can move, other than sideways.
    MoveBeforeRedeal,
    /// If a card can go home, one must.
    HomeAtOnce,
    /// No card goes home more than two ranks above the lowest foundation.
    LevelFoundations,
    /// Never fix a card for ever over a lower one in the first pile.
    GuardFirstPile,
}

impl Restriction {
    pub const NAMED: [(&str, Self); 5] = [
        ("home_before_redeal", Self::HomeBeforeRedeal),
        ("move_before_redeal", Self::MoveBeforeRedeal),
        ("home_at_once", Self::HomeAtOnce),
        ("level_foundations", Self::LevelFoundations),
        ("guard_first_pile", Self::GuardFirstPile),
    ];

    #[inline(always)]
    pub fn allows<S: Simd, V: Variant>(self, engine: Engine<S, V>, tableau: &Tableau, legal: Move) -> bool {
        match (self, legal) {
            (Self::HomeBeforeRedeal | Self::HomeAtOnce, Move::Redeal)
            | (Self::HomeAtOnce, Move::Build(..)) => tableau.homeward().is_empty(),
            (Self::MoveBeforeRedeal, Move::Redeal) => engine.movable_forward(tableau).is_empty(),
            (Self::LevelFoundations, Move::Home(card)) => {
                // The lowest foundation stands one rank below the lowest card that is still out.
                CardSet::lowest(tableau.cards).is_some_and(|lowest| card.rank() <= lowest.rank() + 1)
            }
            (Self::GuardFirstPile, _) => first_pile::find(engine, &engine.play(tableau, legal)).is_none(),
            _ => true,
        }
    }
}
