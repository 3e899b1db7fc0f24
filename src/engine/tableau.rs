use super::{Card, CardSet};

/// The place of a card that is not on the tableau: far below zero, and neither 0 nor 3 modulo 4, so that
/// no comparison in `Engine` ever selects it.
pub const ABSENT: i8 = -127;

/// All that decides the rest of a game, given the rules.
///
/// The piles are joined, first to last, into one row, and each card knows its place in it. Each pile runs
/// from bottom to top, or from top to bottom under `top_down`, so that a redeal moves no card (but for
/// mirroring the row under `reverse`) and only changes which cards are tops.
///
/// ```text
/// piles    4S 9H / - / 2C KD 7S
/// row      4S 9H 2C KD 7S        places: 4S→0, 9H→1, 2C→2, KD→3, 7S→4
/// tops        9H       7S
/// ```
///
/// Indexing by card makes a move a few whole-vector comparisons and additions, with no shuffle.
/// Empty piles leave no trace, since they take no card and a redeal closes them up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tableau {
    /// By `Card::index`.
    pub places: [i8; 64],
    pub cards: CardSet,
    pub tops: CardSet,
    /// Zero, and unused, where redeals are unlimited.
    pub redeals_left: u8,
}

impl Tableau {
    pub const EMPTY: Self =
        Self { places: [ABSENT; 64], cards: CardSet::EMPTY, tops: CardSet::EMPTY, redeals_left: 0 };

    #[inline(always)]
    pub fn place(&self, card: Card) -> i8 {
        self.places[card.index()]
    }

    #[inline(always)]
    pub fn is_won(&self) -> bool {
        self.cards.is_empty()
    }

    /// The card that each foundation takes next.
    #[inline(always)]
    pub fn wanted(&self) -> CardSet {
        self.cards - self.cards.rank_up()
    }

    /// The cards that can go to a foundation now.
    #[inline(always)]
    pub fn homeward(&self) -> CardSet {
        self.tops & self.wanted()
    }
}
