//! Turns the number of a deal into its starting position.
//!
//! A number gives the same cards under all rules and in every release, so the shuffles here must
//! never change.

mod pysol;
mod source;

use std::fmt;

use crate::engine::{Card, Position, Rules};
use crate::rng::SplitMix64;
pub use pysol::PysolGame;
pub use source::Source;

/// A deal in this program's own numbering, or in that of the solitaire collection PySolFC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deal {
    Number(u64),
    Pysol(PysolGame),
}

impl Deal {
    /// The rules that the deal takes unless others are given.
    pub fn own_rules(self) -> Rules {
        match self {
            Self::Number(_) => Rules::CRUEL,
            Self::Pysol(_) => Rules::PYSOL,
        }
    }

    pub fn position(self, rules: Rules) -> Position {
        match self {
            Self::Number(number) => Position::dealt(&shuffle(number), rules),
            Self::Pysol(game) => Position::dealt(&game.shuffle(), rules),
        }
    }
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Pysol(game) => write!(f, "pysol:{game}"),
        }
    }
}

/// The deck before it is shuffled: 2C to KC, and then the same ranks of diamonds, hearts and spades.
const UNSHUFFLED: [Card; 48] = {
    let mut deck = [Card::new(2, 0).unwrap(); 48];
    let mut index = 0;
    while index < 48 {
        let rank = 2 + index % 12;
        let suit = index / 12;
        deck[index as usize] = Card::new(rank, suit).unwrap();
        index += 1;
    }
    deck
};

/// The cards of deal `number`, pile by pile, each from its bottom. This is a Fisher-Yates shuffle.
#[inline(always)]
fn shuffle(number: u64) -> [Card; 48] {
    let mut deck = UNSHUFFLED;
    let mut rng = SplitMix64::new(number);
    for last in (1..48).rev() {
        deck.swap(last, rng.below(last + 1));
    }
    deck
}

#[cfg(test)]
mod tests {
    use crate::notation::parse_deal;

    #[test]
    fn numbers_keep_their_cards() {
        for (name, first_piles) in [
            ("1", "8S 9S 4H 9C / 3D 7S 6C QS"),
            ("42", "7C 7S 6H 4S / 9H JH KD JS"),
            ("pysol:1", "JD QC QH 6D / 2D KH 4H 8S"),
            ("pysol:31999", "JD 6H 2S TC / JH 7H 8S 4D"),
            ("pysol:32000", "7S 9D 7D 8C / 4D 9C 5H 6C"),
            ("pysol:18446744073709551616", "QD QH 7H 4C / 6S JD 5D QC"),
            ("pysol:ms32000", "QD KD 7D 8S / 8D 5C 6S 6H"),
            ("pysol:ms2147483648", "QH 8H 5D 2C / QC 5C TD 9D"),
            ("pysol:ms4294967296", "TS 5D 9S KS / 5S 5H 8D 8H"),
        ] {
            let deal = parse_deal(name).unwrap();
            assert_eq!(deal.to_string(), name);
            let layout = deal.position(deal.own_rules()).to_string();
            assert_eq!(&layout[..first_piles.len()], first_piles);
        }
    }
}
