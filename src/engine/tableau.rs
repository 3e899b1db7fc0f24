use super::{Build, Card, CardSet, Redeal, RedealWhen, Rules};

/// The place of a card that is not on the tableau: far below zero, and neither 0 nor 3 modulo 4, so that
/// no comparison in `Engine` ever selects it. Every such card has this same place.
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
    /// Zero, and unused, where redeals are unlimited. It fits a byte, but padding would be copied bytewise.
    pub redeals_left: u64,
}

impl Tableau {
    pub const EMPTY: Self =
        Self { places: [ABSENT; 64], cards: CardSet::EMPTY, tops: CardSet::EMPTY, redeals_left: 0 };

    /// Lays out piles, each bottom first, with all the redeals that the rules allow.
    #[inline(always)]
    pub fn of(piles: impl Iterator<Item = impl AsRef<[Card]>>, rules: Rules) -> Self {
        let (mut tableau, mut start) =
            (Self { redeals_left: rules.max_redeals.unwrap_or(0).into(), ..Self::EMPTY }, 0);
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

    /// The place of a set's only card; `ABSENT` if it has none, as that reads an ace's.
    #[inline(always)]
    pub fn place_of_one(&self, card: CardSet) -> i8 {
        self.places[card.bits().trailing_zeros() as usize % 64]
    }

    #[inline(always)]
    pub fn is_won(&self) -> bool {
        self.cards.is_empty()
    }

    /// Whether no play can lead from here back to `before`, one move earlier, or to anything before that.
    ///
    /// So it is if a card went home, a limited redeal was used, or a build in suit reordered the row. Such a
    /// build puts a card next to its successor and can part only a pair of lower rank, so unless redeals mirror
    /// the row, no order of the same cards ever comes again.
    #[inline(always)]
    pub fn is_progress_from(&self, before: &Self, rules: Rules) -> bool {
        let Rules {
            redeal,
            redeal_when: RedealWhen::Anytime | RedealWhen::Stuck,
            max_redeals: _,
            build,
            runs: _,
        } = rules;
        let order_never_returns =
            build == Build::Suit && matches!(redeal, Redeal::BottomUp | Redeal::TopDown);
        (before.cards != self.cards)
            | (before.redeals_left != self.redeals_left)
            | (order_never_returns & (before.places != self.places))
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
