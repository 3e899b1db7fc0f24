//! The arrangement of the cards, in the form that the engine works on.

use super::{Build, Card, CardSet, Redeal, RedealWhen, Rules};

/// The value that `Tableau::places` holds for a card that is not in the piles.
///
/// It is far below zero, so that it is never next to a real place. It is neither 0 nor 3 modulo 4, so that a
/// redeal never takes it for a top. So no comparison of places in `Engine` ever selects an absent card.
pub const ABSENT: i8 = -127;

/// Everything that decides the rest of a game, apart from the rules.
///
/// The piles are joined, first to last, into one *row*. A card's *place* is its index in that row.
///
/// ```text
/// piles    4S 9H / - / 2C KD 7S
/// row      4S 9H 2C KD 7S        places: 4S→0, 9H→1, 2C→2, KD→3, 7S→4
/// tops        9H       7S
/// ```
///
/// Each pile enters the row from its bottom to its top, or from its top to its bottom under
/// `top_down`. A redeal then leaves the row as it is and only changes which cards are tops. Under
/// `reverse` it also mirrors the row.
///
/// The tableau stores the place of each card, and not the card at each place. A move is then a few
/// comparisons and additions on one vector, and no byte has to change lanes. Empty piles are not stored,
/// because they take no card and a redeal closes them up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tableau {
    /// The place of each card, indexed by `Card::index`. The array has 64 entries so that it fills a vector,
    /// and the twelve beyond the deck are `ABSENT`.
    pub places: [i8; 64],
    /// The cards that are still in the piles.
    pub cards: CardSet,
    pub tops: CardSet,
    /// This is always 0 if redeals are unlimited. A byte would hold it, but would leave padding
    /// that slows copies.
    pub redeals_left: u64,
}

impl Tableau {
    pub const EMPTY: Self =
        Self { places: [ABSENT; 64], cards: CardSet::EMPTY, tops: CardSet::EMPTY, redeals_left: 0 };

    /// A tableau with no cards, and with all the redeals that the rules allow.
    #[inline(always)]
    pub(super) fn empty(rules: Rules) -> Self {
        Self { redeals_left: rules.max_redeals.unwrap_or(0).into(), ..Self::EMPTY }
    }

    /// Lays out piles, each bottom first, with all the redeals that the rules allow.
    #[inline(always)]
    pub fn of(piles: impl Iterator<Item = impl AsRef<[Card]>>, rules: Rules) -> Self {
        let mut tableau = Self::empty(rules);
        let mut start = 0;
        for pile in piles {
            let pile = pile.as_ref();
            let Some(top) = pile.last() else { continue };
            for (height, card) in pile.iter().enumerate() {
                let offset = if rules.redeal == Redeal::TopDown { pile.len() - 1 - height } else { height };
                tableau.places[card.index()] = (start + offset) as i8;
                tableau.cards = tableau.cards | card.set();
            }
            tableau.tops = tableau.tops | top.set();
            start += pile.len();
        }
        tableau
    }

    #[inline(always)]
    pub fn place(&self, card: Card) -> i8 {
        self.places[card.index()]
    }

    /// The place of the only card in a set, or `ABSENT` if the set is empty.
    #[inline(always)]
    pub fn place_of_one(&self, card: CardSet) -> i8 {
        // An empty set has 64 trailing zeros. That wraps round to the ace of clubs, which is always absent.
        self.places[card.bits().trailing_zeros() as usize % 64]
    }

    /// How many of the 48 dealt cards are on the foundations.
    #[inline(always)]
    pub fn cards_home(&self) -> u8 {
        CardSet::DEALT.size() - self.cards.size()
    }

    #[inline(always)]
    pub fn is_won(&self) -> bool {
        self.cards.is_empty()
    }

    /// Whether the move from `before` to this tableau was *progress*, which means that no later play can lead
    /// back to `before` or to any position earlier in the game.
    ///
    /// A move is progress if it sent a card home or used one of a limited number of redeals. A build in suit
    /// is progress too if it changed the order of the row, unless redeals mirror the row.
    ///
    /// To see why, call two neighbours in the row a *pair* if they are in the order that a build in suit
    /// leaves them in, such as the 6S on the 7S. A build that changes the row makes one new pair, and any
    /// pair that it breaks up is of lower rank. So the highest pair that has changed since an earlier
    /// position is always a new one, and the row cannot be as it was.
    #[inline(always)]
    pub fn is_progress_from(&self, before: &Self, rules: Rules) -> bool {
        // Every field is named, so that a new rule fails to compile until it has been checked here.
        let Rules {
            redeal,
            redeal_when: RedealWhen::Anytime | RedealWhen::Stuck,
            max_redeals: _,
            build,
            runs: _,
        } = rules;
        let order_never_returns = match (build, redeal) {
            (Build::Suit, Redeal::BottomUp | Redeal::TopDown) => true,
            (Build::Suit, Redeal::Reverse) | (Build::Alternate, _) => false,
        };
        // `|` and `&` evaluate both sides, which avoids branches that could not be predicted.
        (before.cards != self.cards)
            | (before.redeals_left != self.redeals_left)
            | (order_never_returns & (before.places != self.places))
    }

    /// The card that each foundation takes next, which is the lowest card of its suit in the piles.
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
