//! A fast path that finds and makes moves without branching on their kind.
//!
//! In a simulation the processor cannot predict whether the next move is a foundation move, a build or a
//! redeal, and a mispredicted branch costs more than the move. So a move is held here as two sets of cards,
//! and the same instructions make every kind of move. `select_unpredictable(condition, a, b)` is an `if`
//! without a branch.

use std::hint::select_unpredictable;

use fearless_simd::{Simd, i8x64, prelude::*};

use super::{ABSENT, Build, CardSet, Engine, Move, Redeal, RedealWhen, Rules, Tableau, Variant};

/// A place beyond the end of any row. `cut_and_insert` moves no card when it cuts the row there, or opens a
/// gap there.
const PAST_THE_END: i8 = 100;

/// The legal moves of a tableau as sets of cards. They are those of `Engine::moves`, without the
/// builds' targets.
#[derive(Clone, Copy)]
pub struct Choices {
    /// The cards that can go to a foundation.
    pub homeward: CardSet,
    /// The cards that can go onto another pile.
    pub builders: CardSet,
    /// Whether a redeal is allowed and would change something.
    pub redeal: bool,
}

impl Choices {
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        (self.homeward | self.builders).is_empty() & !self.redeal
    }
}

/// A `Move` as two sets, each of one card or none.
///
/// | Move            | `card`   | `target`   |
/// | --------------- | -------- | ---------- |
/// | Build           | the card | its target |
/// | Foundation move | the card | empty      |
/// | Redeal          | empty    | empty      |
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
    pub fn is_home(self) -> bool {
        !self.is_redeal() & !self.is_build()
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
    fn from(bits: MoveBits) -> Self {
        match (bits.card.lowest(), bits.target.lowest()) {
            (Some(card), Some(target)) => Self::Build(card, target),
            (Some(card), None) => Self::Home(card),
            (None, _) => Self::Redeal,
        }
    }
}

impl<S: Simd, V: Variant> Engine<S, V> {
    /// Finds the legal moves, as sets of cards.
    #[inline(always)]
    pub fn choices(self, tableau: &Tableau) -> Choices {
        // Under each of these rules, `Choices` can hold every legal move.
        // Every field is named, so that a new rule fails to compile until it has been checked here.
        let Rules {
            redeal: Redeal::BottomUp | Redeal::TopDown | Redeal::Reverse,
            redeal_when: RedealWhen::Anytime | RedealWhen::Stuck,
            max_redeals: _,
            build: Build::Suit | Build::Alternate,
            runs: _,
        } = self.rules();
        let redeal = self.can_redeal(tableau) & self.redeal_matters(tableau);
        Choices { homeward: tableau.homeward(), builders: self.builders(tableau), redeal }
    }

    /// Makes a legal move, with the same result as `play`. It branches only on the rules, which never change.
    #[inline(always)]
    pub fn play_branchless(self, tableau: &Tableau, made: MoveBits) -> Tableau {
        // This restates what a move does under each of these rules.
        // Every field is named, so that a new rule fails to compile until it has been checked here.
        let Rules { redeal, redeal_when: RedealWhen::Anytime | RedealWhen::Stuck, max_redeals, build, runs } =
            self.rules();
        let length = match (runs, build) {
            (false, Build::Suit | Build::Alternate) => 1,
            (true, Build::Suit) => run_length_in_suit(tableau, made.card),
            // The length of a run in alternating colours can only be found with a loop.
            (true, Build::Alternate) => return self.play(tableau, made.into()),
        };
        let card_place =
            select_unpredictable(made.is_redeal(), PAST_THE_END, tableau.place_of_one(made.card));
        let mut places = self.cut_and_insert(tableau, made, card_place, length);
        let dealt_tops = match redeal {
            Redeal::BottomUp | Redeal::TopDown => self.dealt_tops(tableau),
            Redeal::Reverse => {
                let mirrored = self.redeal(tableau);
                places = select_unpredictable(made.is_redeal(), self.places(&mirrored), places);
                mirrored.tops
            }
        };
        let gone_home = select_unpredictable(made.is_build(), CardSet::EMPTY, made.card);
        let uncovered = self.card_at(tableau, card_place - self.upward());
        let tops_after_card_move = (tableau.tops | uncovered) - gone_home - made.target;
        let redeals_used = u64::from(made.is_redeal() & max_redeals.is_some());
        Tableau {
            places: places.to_array(),
            cards: tableau.cards - gone_home,
            tops: select_unpredictable(made.is_redeal(), dealt_tops, tops_after_card_move),
            redeals_left: tableau.redeals_left - redeals_used,
        }
    }

    /// The places of all the cards after `length` cards, from `card_place` upward, have moved.
    ///
    /// Every move is treated as the cut and the gap that are drawn at `Engine::build`. A step that a move
    /// does not need is done past the end of the row, where it has no effect:
    ///
    /// | Move            | The cut      | The gap           | The moved cards land |
    /// | --------------- | ------------ | ----------------- | -------------------- |
    /// | Build           | at the card  | beside the target | in the gap           |
    /// | Foundation move | at the card  | past the end      | at `ABSENT`          |
    /// | Redeal          | past the end | past the end      | (no card moves)      |
    #[inline(always)]
    fn cut_and_insert(self, tableau: &Tableau, made: MoveBits, card_place: i8, length: i8) -> i8x64<S> {
        let places = self.places(tableau);
        let up = self.upward();
        let start = if up > 0 { card_place } else { card_place - (length - 1) };
        let gap_before_cut = tableau.place_of_one(made.target) + i8::from(up > 0);
        let build_gap = gap_before_cut - select_unpredictable(gap_before_cut > start, length, 0);
        let (gap, landing) =
            select_unpredictable(made.is_build(), (build_gap, build_gap), (PAST_THE_END, ABSENT));

        // `to_vector` sets all the bits of the lanes in which a mask is true, so `& lengths` then gives
        // `length` in those lanes and 0 in the others.
        let is_after_run = places.simd_gt(self.splat(start + (length - 1)));
        let lengths = self.splat(length);
        let cut = places - (is_after_run.to_vector() & lengths);
        let opened = cut + (cut.simd_gt(self.splat(gap - 1)).to_vector() & lengths);
        let is_in_run = places.simd_gt(self.splat(start - 1)) & !is_after_run;
        is_in_run.select(places + self.splat(landing.wrapping_sub(start)), opened)
    }
}

/// How many cards move when the liftable `card` does, if piles build in suit. It is 1 if `card` is empty.
///
/// The run ends at the highest top of the card's suit that is no higher than the card. For example, if the 8S
/// is lifted and the tops in spades are the 3S, the 6S and the 9S, then the run is 8S 7S 6S.
#[inline(always)]
fn run_length_in_suit(tableau: &Tableau, card: CardSet) -> i8 {
    // An empty set has 64 trailing zeros, which the remainder turns into 0.
    let card_index = card.bits().trailing_zeros() % 64;
    let suit = CardSet::of_suit((card_index % 4) as u8);
    let this_and_lower = suit.bits() & (card.bits() << 1).wrapping_sub(1);
    // The `| 1` keeps the argument of `ilog2` from being zero.
    let top_index = ((this_and_lower & tableau.tops.bits()) | 1).ilog2();
    (card_index.saturating_sub(top_index) / 4 + 1) as i8
}
