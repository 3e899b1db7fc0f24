//! Moves as sets of cards. In simulation the kind of the next move cannot be predicted, so these are found,
//! chosen and made with no branch on it.

use std::hint::select_unpredictable as select;

use fearless_simd::{Simd, prelude::*};

use super::{ABSENT, Build, CardSet, Engine, Move, Redeal, Tableau, Variant};

/// The same moves as `Engine::moves`, but for the targets of the builds.
#[derive(Clone, Copy)]
pub struct Choices {
    pub homeward: CardSet,
    pub builders: CardSet,
    pub redeal: bool,
}

impl Choices {
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        (self.homeward | self.builders).is_empty() & !self.redeal
    }
}

/// One card or none in each set: a foundation move has no target, and a redeal no card either.
#[derive(Clone, Copy, Default)]
pub struct MoveBits {
    pub card: CardSet,
    pub target: CardSet,
}

impl MoveBits {
    pub const REDEAL: Self = Self { card: CardSet::EMPTY, target: CardSet::EMPTY };

    #[inline(always)]
    pub fn is_redeal(self) -> bool {
        self.card.is_empty()
    }

    #[inline(always)]
    pub fn is_build(self) -> bool {
        !self.target.is_empty()
    }
}

impl From<Move> for MoveBits {
    #[inline(always)]
    fn from(made: Move) -> Self {
        match made {
            Move::Home(card) => Self { card: card.set(), target: CardSet::EMPTY },
            Move::Build(card, target) => Self { card: card.set(), target: target.set() },
            Move::Redeal => Self::REDEAL,
        }
    }
}

impl From<MoveBits> for Move {
    #[inline(always)]
    fn from(pick: MoveBits) -> Self {
        match (pick.card.lowest(), pick.target.lowest()) {
            (Some(card), Some(target)) => Self::Build(card, target),
            (Some(card), None) => Self::Home(card),
            (None, _) => Self::Redeal,
        }
    }
}

impl<S: Simd, V: Variant> Engine<S, V> {
    #[inline(always)]
    pub fn choices(self, tableau: &Tableau) -> Choices {
        let redeal = self.can_redeal(tableau) & self.redeal_matters(tableau);
        Choices { homeward: tableau.homeward(), builders: self.builders(tableau), redeal }
    }

    /// As `play`. Every kind of move is one cut and one insertion, some of them past the row's end.
    #[inline(always)]
    pub fn make(self, tableau: &Tableau, pick: MoveBits) -> Tableau {
        const NOWHERE: i8 = 100;
        let (places, up, rules) = (self.places(tableau), self.upward(), self.rules());
        if rules.runs && rules.build != Build::Suit {
            return self.play(tableau, pick.into());
        }
        let length = if rules.runs { self.run_length(tableau, pick.card) } else { 1 };
        let base = select(pick.is_redeal(), NOWHERE, tableau.place_of_one(pick.card));
        let start = if up > 0 { base } else { base - (length - 1) };
        let gap = tableau.place_of_one(pick.target) + i8::from(up > 0);
        let gap = gap - select(gap > start, length, 0);
        let (gap, landing) = select(pick.is_build(), (gap, gap), (NOWHERE, ABSENT));
        let (is_later, width) = (places.simd_gt(self.splat(start + (length - 1))), self.splat(length));
        let cut = places - (is_later.to_vector() & width);
        let opened = cut + (cut.simd_gt(self.splat(gap - 1)).to_vector() & width);
        let is_moved = places.simd_gt(self.splat(start - 1)) & !is_later;
        let mut moved = is_moved.select(places + self.splat(landing.wrapping_sub(start)), opened);
        let mut dealt_tops = self.dealt_tops(tableau);
        if rules.redeal == Redeal::Reverse {
            let dealt = self.redeal(tableau);
            (moved, dealt_tops) = (select(pick.is_redeal(), self.places(&dealt), moved), dealt.tops);
        }
        let gone = select(pick.is_build(), CardSet::EMPTY, pick.card);
        let tops = (tableau.tops | self.card_at(tableau, base - up)) - gone - pick.target;
        let is_spent = pick.is_redeal() & rules.max_redeals.is_some();
        Tableau {
            places: moved.to_array(),
            cards: tableau.cards - gone,
            tops: select(pick.is_redeal(), dealt_tops, tops),
            redeals_left: tableau.redeals_left - u64::from(is_spent),
        }
    }

    /// How many cards a loose `card` and its run in suit are.
    #[inline(always)]
    fn run_length(self, tableau: &Tableau, card: CardSet) -> i8 {
        const CLUBS: u64 = 0x1_1111_1111_1111;
        let index = card.bits().trailing_zeros() % 64;
        let this_and_lower = (CLUBS << (index % 4)) & (card.bits() << 1).wrapping_sub(1);
        let top = (this_and_lower & tableau.tops.bits() | 1).ilog2();
        (index.saturating_sub(top) / 4 + 1) as i8
    }
}
