//! A position's moves as numbered bits, so that a search can take one at a time and note its place in a byte.

use fearless_simd::Simd;

use crate::engine::{Build, Card, CardSet, Engine, Move, Tableau, Variant};

const REDEAL: u8 = 63;

/// Bits 0 to 3 send a suit's next card home. A card's own bit builds it; 64 more, on its second target.
pub struct Untried(u128);

impl Untried {
    /// The moves numbered `first` or more.
    #[inline(always)]
    pub fn from<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau, first: u8) -> Self {
        let redeal = engine.can_redeal(tableau) & engine.redeal_matters(tableau);
        let builders = engine.builders(tableau);
        let mut with_two = CardSet::EMPTY;
        if engine.rules().build == Build::Alternate {
            for card in builders {
                if engine.targets(tableau, card).size() > 1 {
                    with_two = with_two | card.set();
                }
            }
        }
        let low = tableau.homeward().suits() | builders.bits() | u64::from(redeal) << REDEAL;
        Self((u128::from(low) | u128::from(with_two.bits()) << 64) & (u128::MAX << first))
    }

    /// The number of the next move, if any is left.
    #[inline(always)]
    pub fn first(&self) -> Option<u8> {
        (self.0 != 0).then_some(self.0.trailing_zeros() as u8)
    }

    #[inline(always)]
    pub fn take<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>, tableau: &Tableau) -> Option<Move> {
        let number = self.first()?;
        self.0 &= self.0 - 1;
        if number == REDEAL {
            return Some(Move::Redeal);
        }
        let card = Card::from_index(number % 64)?;
        if CardSet::ACES.contains(card) {
            return (card.set().higher() & tableau.cards).lowest().map(Move::Home);
        }
        let targets = engine.targets(tableau, card);
        Some(Move::Build(card, if number < 64 { targets.lowest()? } else { targets.highest()? }))
    }
}
