//! Hands out a position's moves one at a time, in a fixed order.
//!
//! Each move has a number below 128, and moves are tried from the lowest number up. So the best-first search
//! can put a position aside, and remember in one byte which move comes next.
//!
//! | Number | Move |
//! | --- | --- |
//! | 0 to 3 | The next card of that suit goes home. These are the indices of the aces, which never move. |
//! | 4 to 51 | The card with that `Card::index` is built on its first target. |
//! | 63 | The redeal. |
//! | 64 + a card's index | That card is built on its second target. This needs alternating colours. |

use fearless_simd::Simd;

use crate::engine::{Build, Card, CardSet, Engine, Move, Tableau, Variant};

const REDEAL: u8 = 63;
const SECOND_TARGET: u8 = 64;

/// The moves of a position that have not been tried, with one bit for each move's number.
pub struct UntriedMoves {
    /// The moves numbered 0 to 63.
    low: u64,
    /// The moves numbered from 64 up.
    high: u64,
}

impl UntriedMoves {
    /// Returns the position's moves whose number is at least `first`. A redeal that changes
    /// nothing is left out.
    #[inline(always)]
    pub fn starting_at<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau, first: u8) -> Self {
        let has_redeal = engine.can_redeal(tableau) & engine.redeal_matters(tableau);
        let builders = engine.builders(tableau);
        let low = tableau.homeward().suits() | builders.bits() | (u64::from(has_redeal) << REDEAL);
        if engine.rules().build == Build::Suit {
            // No card has a second target, so every number is below 64 and the `% 64` changes nothing.
            return Self { low: low & (u64::MAX << (first % 64)), high: 0 };
        }

        // Flipping either bit of a suit gives one of the two suits of the other colour.
        let below_tops = tableau.tops.rank_down();
        let with_two_targets = builders & below_tops.flip_suits(1) & below_tops.flip_suits(2);
        let all_moves = u128::from(low) | (u128::from(with_two_targets.bits()) << SECOND_TARGET);
        let untried = all_moves & (u128::MAX << first);
        Self { low: untried as u64, high: (untried >> 64) as u64 }
    }

    /// Returns a set with just one move, which sends `card` home.
    #[inline(always)]
    pub fn only_home(card: Card) -> Self {
        Self { low: 1 << card.suit(), high: 0 }
    }

    /// Returns the number of the next move, if any is left.
    #[inline(always)]
    pub fn next_number(&self) -> Option<u8> {
        if self.low != 0 {
            Some(self.low.trailing_zeros() as u8)
        } else if self.high != 0 {
            Some(SECOND_TARGET + self.high.trailing_zeros() as u8)
        } else {
            None
        }
    }

    /// Removes the next move and returns it, if any is left. `tableau` is the position that the
    /// moves belong to.
    #[inline(always)]
    pub fn pop<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>, tableau: &Tableau) -> Option<Move> {
        let number = self.next_number()?;
        // This clears the lowest bit that is set.
        if self.low != 0 {
            self.low &= self.low - 1;
        } else {
            self.high &= self.high - 1;
        }

        if number == REDEAL {
            return Some(Move::Redeal);
        }
        let card = Card::from_index(number % SECOND_TARGET)?;
        if CardSet::ACES.contains(card) {
            // An ace's number stands for sending the lowest card of its suit on the table home.
            return (card.whole_suit() & tableau.cards).lowest().map(Move::Home);
        }
        let targets = engine.targets(tableau, card);
        let target = if number < SECOND_TARGET { targets.lowest()? } else { targets.highest()? };
        Some(Move::Build(card, target))
    }
}
