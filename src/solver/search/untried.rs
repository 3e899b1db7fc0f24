//! A position's moves as numbered bits, so that a search can take one at a time and note its place in a byte.

use fearless_simd::Simd;

use crate::engine::{Build, Card, CardSet, Engine, Move, Tableau, Variant};

const REDEAL: u8 = 63;

/// Bits 0 to 3 send a suit's next card home. A card's own bit builds it; 64 more, on its second target.
pub struct Untried([u64; 2]);

impl Untried {
    /// The moves numbered `first` or more.
    #[inline(always)]
    pub fn from<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau, first: u8) -> Self {
        let redeal = engine.can_redeal(tableau) & engine.redeal_matters(tableau);
        let builders = engine.builders(tableau);
        let low = tableau.homeward().suits() | builders.bits() | u64::from(redeal) << REDEAL;
        if engine.rules().build == Build::Suit {
            return Self([low & u64::MAX << (first % 64), 0]);
        }
        let below_tops = tableau.tops.rank_down();
        let with_two = builders & below_tops.flip_suits(1) & below_tops.flip_suits(2);
        let moves = (u128::from(low) | u128::from(with_two.bits()) << 64) & u128::MAX << first;
        Self([moves as u64, (moves >> 64) as u64])
    }

    /// Only this card's move home, which is tried as soon as its position is.
    #[inline(always)]
    pub fn home(card: Card) -> Self {
        Self([1 << card.suit(), 0])
    }

    /// The number of the next move, if any is left.
    #[inline(always)]
    pub fn first(&self) -> Option<u8> {
        match self.0 {
            [0, 0] => None,
            [0, high] => Some(64 + high.trailing_zeros() as u8),
            [low, _] => Some(low.trailing_zeros() as u8),
        }
    }

    #[inline(always)]
    pub fn take<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>, tableau: &Tableau) -> Option<Move> {
        let number = self.first()?;
        self.0 = match self.0 {
            [0, high] => [0, high & (high - 1)],
            [low, high] => [low & (low - 1), high],
        };
        if number == REDEAL {
            return Some(Move::Redeal);
        }
        let card = Card::from_index(number % 64)?;
        if CardSet::ACES.contains(card) {
            return (card.whole_suit() & tableau.cards).lowest().map(Move::Home);
        }
        let targets = engine.targets(tableau, card);
        Some(Move::Build(card, if number < 64 { targets.lowest()? } else { targets.highest()? }))
    }
}
