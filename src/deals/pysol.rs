//! Deals the numbered games of PySolFC, as its version 3.6.1 does.
//!
//! PySolFC has two random number generators. A game written `ms<number>` uses that of Microsoft's FreeCell,
//! and so does a plain number below 32,000. Any higher plain number uses Python's Mersenne Twister.

use std::fmt;

use rand_mt::Mt;

use crate::engine::{Card, CardSet, PILES};
use crate::{Error, Result};

/// The lowest plain number that uses the Mersenne Twister.
const FIRST_TWISTER_GAME: u128 = 32_000;
const LAST_MICROSOFT_GAME: u128 = (1 << 33) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PysolGame {
    number: u128,
    uses_microsoft_generator: bool,
}

impl PysolGame {
    /// The game that PySolFC writes as `<number>`.
    pub fn plain(number: u128) -> Result<Self> {
        if number == 0 {
            return Err(Error::Notation("PySolFC's game numbers start at 1".into()));
        }
        Ok(Self { number, uses_microsoft_generator: number < FIRST_TWISTER_GAME })
    }

    /// The game that PySolFC writes as `ms<number>`.
    pub fn microsoft(number: u128) -> Result<Self> {
        if number > LAST_MICROSOFT_GAME {
            return Err(Error::Notation(format!("PySolFC's ms game numbers end at {LAST_MICROSOFT_GAME}")));
        }
        Ok(Self { uses_microsoft_generator: true, ..Self::plain(number)? })
    }

    /// The cards pile by pile, each from its bottom.
    pub(super) fn shuffle(self) -> [Card; 48] {
        // Microsoft's deck starts rank by rank, which is the order of a `CardSet`.
        let mut deck: Vec<Card> = CardSet::DECK.collect();
        if self.uses_microsoft_generator {
            fisher_yates(&mut deck, microsoft_generator(self.number as u64));
        } else {
            // The Mersenne Twister's deck starts suit by suit: clubs, spades, hearts and then diamonds. The
            // table gives each of `Card::SUITS` its turn in that order.
            const ORDER_OF_SUIT: [u8; 4] = [0, 3, 2, 1];
            deck.sort_by_key(|card| ORDER_OF_SUIT[usize::from(card.suit())]);
            fisher_yates(&mut deck, twister_generator(self.number));
        }
        deck.retain(|&card| !CardSet::ACES.contains(card));
        // PySolFC deals from the end of the deck, and across the piles, one card to each in turn.
        deck.reverse();
        std::array::from_fn(|index| {
            let pile = index / 4;
            let height = index % 4;
            deck[height * PILES + pile]
        })
    }
}

/// Shuffles `deck`. `random_below(bound)` must draw a number in `0..bound`.
fn fisher_yates(deck: &mut [Card], mut random_below: impl FnMut(usize) -> usize) {
    for last in (1..deck.len()).rev() {
        deck.swap(last, random_below(last + 1));
    }
}

/// Makes the `random_below` function for `fisher_yates` from the linear congruential generator of Microsoft's
/// C library.
fn microsoft_generator(number: u64) -> impl FnMut(usize) -> usize {
    const MULTIPLIER: u32 = 214_013;
    const INCREMENT: u32 = 2_531_011;
    let mut state = number as u32;
    move |bound| {
        state = state.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT);
        let high_half = (state >> 16) as usize;
        // The original generator gives 15 bits. PySolFC varies the output for games from 2^31,
        // and again from 2^32.
        let value = match number >> 31 {
            0 => high_half & 0x7FFF,
            1 => high_half | 0x8000,
            _ => high_half + 1,
        };
        value % bound
    }
}

/// Makes the `random_below` function for `fisher_yates` from the Mersenne Twister. It gives what
/// `int(random.random() * bound)` gives in CPython after `random.seed(number)`.
fn twister_generator(number: u128) -> impl FnMut(usize) -> usize {
    // The generator is seeded with the number's 32-bit words, from the lowest to the highest that is not
    // zero.
    let highest_word = number.ilog2() / 32;
    let mut generator = Mt::new_with_key((0..=highest_word).map(|word| (number >> (32 * word)) as u32));
    move |bound| {
        // A fraction of 53 bits is made from 27 bits of one output and 26 bits of the next.
        let high = generator.next_u32() >> 5;
        let low = generator.next_u32() >> 6;
        let fraction = (f64::from(high) * 2f64.powi(26) + f64::from(low)) / 2f64.powi(53);
        (fraction * bound as f64) as usize
    }
}

impl fmt::Display for PysolGame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // A low number is the same game with or without the prefix, so the prefix is left out.
        let needs_prefix = self.uses_microsoft_generator && self.number >= FIRST_TWISTER_GAME;
        let prefix = if needs_prefix { "ms" } else { "" };
        write!(f, "{prefix}{}", self.number)
    }
}
