//! PySolFC's game numbers, as its version 3.6.1 deals them.

use std::fmt;

use rand_mt::Mt;

use crate::engine::{Card, CardSet};
use crate::{Error, Result};

/// Plain numbers below this are the `ms` games of the same number.
const FIRST_TWISTED: u128 = 32_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PysolGame {
    number: u128,
    /// Shuffled by Microsoft's congruential generator, not the Mersenne Twister.
    microsoft: bool,
}

impl PysolGame {
    /// The game `ms<number>` if `ms`, else plain `<number>`.
    pub fn new(number: u128, ms: bool) -> Result<Self> {
        if number == 0 {
            return Err(Error::Notation("PySolFC's game numbers start at 1".into()));
        }
        if ms && number >= 1 << 33 {
            return Err(Error::Notation("PySolFC's ms game numbers end at 8589934591".into()));
        }
        Ok(Self { number, microsoft: ms || number < FIRST_TWISTED })
    }

    /// The cards pile by pile, each from its bottom.
    pub(super) fn shuffle(self) -> [Card; 48] {
        let mut deck: Vec<Card> = CardSet::DECK.collect();
        if self.microsoft {
            swap_down(&mut deck, congruential(self.number as u64));
        } else {
            // This deck starts suit by suit: clubs, spades, hearts, diamonds.
            deck.sort_by_key(|card| [0, 3, 2, 1][usize::from(card.suit())]);
            swap_down(&mut deck, twister(self.number));
        }
        deck.retain(|&card| !CardSet::ACES.contains(card));
        deck.reverse();
        // The cards go across the piles, one to each.
        std::array::from_fn(|index| deck[index / 4 + index % 4 * 12])
    }
}

fn swap_down(deck: &mut [Card], mut pick: impl FnMut(usize) -> usize) {
    for last in (1..deck.len()).rev() {
        deck.swap(last, pick(last + 1));
    }
}

fn congruential(number: u64) -> impl FnMut(usize) -> usize {
    let mut state = number as u32;
    move |bound| {
        state = state.wrapping_mul(214_013).wrapping_add(2_531_011);
        let high = (state >> 16) as usize;
        let value = match number >> 31 {
            0 => high & 0x7FFF,
            1 => high | 0x8000,
            _ => high + 1,
        };
        value % bound
    }
}

/// Seeded and read as CPython's `random.random()` is.
fn twister(number: u128) -> impl FnMut(usize) -> usize {
    let words = 0..=number.ilog2() / 32;
    let mut generator = Mt::new_with_key(words.map(|word| (number >> (32 * word)) as u32));
    move |bound| {
        let (high, low) = (generator.next_u32() >> 5, generator.next_u32() >> 6);
        let unit = (f64::from(high) * 2f64.powi(26) + f64::from(low)) / 2f64.powi(53);
        (unit * bound as f64) as usize
    }
}

impl fmt::Display for PysolGame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let prefix = if self.microsoft && self.number >= FIRST_TWISTED { "ms" } else { "" };
        write!(f, "{prefix}{}", self.number)
    }
}
