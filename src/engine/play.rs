//! The engine, which finds and makes moves on a `Tableau` with vector instructions.
//!
//! Its vectors have 64 lanes, and lane `i` belongs to the card whose index is `i`. Comparing the vector of
//! places with a number gives one bit for each lane, and those bits are a `CardSet`.

use fearless_simd::{Simd, i8x64, mask8x64, prelude::*, u8x64, u16x32, u32x16, u64x8};

use super::{ABSENT, Build, Card, CardSet, Move, MoveList, Redeal, RedealWhen, Rules, Tableau, Variant};

/// Wraps a block of vector code in `Engine::outlined`, to keep compile times down.
///
/// Each vector operation expands to dozens of temporaries, and the compiler's time grows with the
/// square of their number in a function. A wrapped block is optimised on its own first, and only
/// then inlined into its callers.
macro_rules! outlined {
    ($engine:expr, $body:expr) => {
        $engine.outlined(
            #[inline(always)]
            move || $body,
        )
    };
}

/// Finds and makes moves. It trusts that any move it is given is legal.
///
/// `S` is the set of vector instructions that it uses, and `V` supplies its rules.
#[derive(Clone, Copy)]
pub struct Engine<S, V> {
    pub simd: S,
    variant: V,
}

impl<S: Simd, V: Variant> Engine<S, V> {
    #[inline(always)]
    pub fn new(simd: S, variant: V) -> Self {
        Self { simd, variant }
    }

    #[inline(always)]
    pub fn rules(self) -> Rules {
        self.variant.rules()
    }

    /// Runs `body` in a function of its own, which is compiled with this engine's vector instructions. The
    /// closure must be marked `#[inline(always)]`, or it is compiled without those instructions.
    #[inline(always)]
    pub fn outlined<R>(self, body: impl FnOnce() -> R) -> R {
        self.simd.vectorize(body)
    }

    /// What to add to a card's place to get the place of the card that lies on it: 1, or -1 under `top_down`.
    #[inline(always)]
    pub fn upward(self) -> i8 {
        if self.rules().redeal == Redeal::TopDown { -1 } else { 1 }
    }

    /// The place of every card, as a vector.
    #[inline(always)]
    pub fn places(self, tableau: &Tableau) -> i8x64<S> {
        i8x64::load_array_ref(self.simd, &tableau.places)
    }

    /// A vector with `value` in every lane.
    #[inline(always)]
    pub fn splat(self, value: i8) -> i8x64<S> {
        i8x64::splat(self.simd, value)
    }

    /// A mask that is true in the lanes of `cards`.
    #[inline(always)]
    pub fn lanes(self, cards: CardSet) -> mask8x64<S> {
        // With 16-byte vectors on x86-64, `from_bitmask` tests the bits one by one, which is slow
        // to run and slower to compile. So each byte of the set is copied to eight lanes, and
        // each of those lanes tests its own bit.
        if const { cfg!(target_arch = "x86_64") && size_of::<S::u8s>() == 16 } {
            let copies = cards.bits().to_le_bytes().map(|byte| u64::from(byte) * 0x0101_0101_0101_0101);
            let own_bit = u64x8::splat(self.simd, 0x8040_2010_0804_0201).bitcast::<u8x64<S>>();
            return (u64x8::load_array(self.simd, copies).bitcast::<u8x64<S>>() & own_bit).simd_eq(own_bit);
        }
        mask8x64::from_bitmask(self.simd, cards.bits())
    }

    /// The set that holds the card at `place`. It is empty if `place` is outside the row.
    #[inline(always)]
    pub fn card_at(self, tableau: &Tableau, place: i8) -> CardSet {
        outlined!(self, { CardSet::from_bits(self.places(tableau).simd_eq(self.splat(place)).to_bitmask()) })
    }

    /// The cards whose place is less than `place`.
    #[inline(always)]
    pub fn cards_before(self, tableau: &Tableau, place: i8) -> CardSet {
        outlined!(self, {
            tableau.cards & CardSet::from_bits(self.places(tableau).simd_lt(self.splat(place)).to_bitmask())
        })
    }

    /// How many piles lie to the left of the one that contains `place`. Empty piles do not count.
    #[inline(always)]
    pub fn piles_before(self, tableau: &Tableau, place: i8) -> u8 {
        // This counts the tops that come earlier in the row. Under `top_down` a pile begins with its own top,
        // so there the count includes `place` itself, and the pile's own top is then subtracted.
        let own_tops = u8::from(self.upward() < 0);
        let tops = self.cards_before(tableau, place + own_tops as i8) & tableau.tops;
        tops.size().saturating_sub(own_tops)
    }

    /// The one of `cards` that comes last in the row.
    #[inline(always)]
    pub fn rearmost(self, tableau: &Tableau, cards: CardSet) -> Option<Card> {
        outlined!(self, {
            let last_place = self.lanes(cards).select(self.places(tableau), self.splat(-1)).reduce_max();
            self.card_at(tableau, last_place).lowest()
        })
    }

    /// Given a value for each card, gives each card the values of the two cards that it fits on.
    ///
    /// With alternating colours, the lane of the 5C gets the value of the 6D in the first vector and that of
    /// the 6H in the second. In suit it gets the value of the 6C in both.
    #[inline(always)]
    pub fn values_of_targets(self, values: i8x64<S>) -> [i8x64<S>; 2] {
        // The next higher card of a suit is four lanes further on.
        let of_successor = values.shift_elements_left::<4>(ABSENT);
        if self.rules().build == Build::Suit {
            return [of_successor; 2];
        }
        // The four lanes of each rank are rearranged in two ways, each of which swaps red suits with black ones:
        //
        //     C D H S  ->  D C S H  and  H S C D
        //
        // Rotating wider lanes does this, because SSE2 cannot shuffle bytes.
        let pairs = of_successor.bitcast::<u16x32<S>>();
        let fours = of_successor.bitcast::<u32x16<S>>();
        [((pairs << 8) | (pairs >> 8)).bitcast(), ((fours << 16) | (fours >> 16)).bitcast()]
    }

    /// The cards that would lie directly on the next higher card of their suit, if the whole row were one
    /// tall pile. The two cards may really be in one pile or in neighbouring piles. Building such a card on
    /// that higher card does not change the order of the row.
    #[inline(always)]
    pub fn in_order(self, tableau: &Tableau) -> CardSet {
        outlined!(self, {
            let places = self.places(tableau);
            let successor_places = places.shift_elements_left::<4>(ABSENT);
            CardSet::from_bits((places - self.upward()).simd_eq(successor_places).to_bitmask())
        })
    }

    /// The cards that lie on a card that they fit. A build by one of them is a sideways move.
    #[inline(always)]
    pub fn on_fitting_card(self, tableau: &Tableau) -> CardSet {
        let [on_first, on_second] = self.on_each_target(tableau);
        on_first | on_second
    }

    /// The cards that lie on their first target, and those that lie on their second, as `values_of_targets`
    /// orders the two.
    #[inline(always)]
    fn on_each_target(self, tableau: &Tableau) -> [CardSet; 2] {
        outlined!(self, {
            let places = self.places(tableau);
            // Nothing lies on a top, because the card one place upward of it belongs to another pile. So the
            // tops are treated as absent.
            let covered_places = self.lanes(tableau.tops).select(self.splat(ABSENT), places);
            let [first_target, second_target] = self.values_of_targets(covered_places);
            let beneath = places - self.splat(self.upward());
            [
                CardSet::from_bits(beneath.simd_eq(first_target).to_bitmask()),
                CardSet::from_bits(beneath.simd_eq(second_target).to_bitmask()),
            ]
        })
    }

    /// The cards that may be picked up. They are the tops and, with `runs`, every card of a run.
    #[inline(always)]
    pub fn liftable(self, tableau: &Tableau) -> CardSet {
        let mut liftable = tableau.tops;
        if !self.rules().runs {
            return liftable;
        }
        let [on_first, on_second] = self.on_each_target(tableau);
        if self.rules().build == Build::Suit {
            return liftable.with_successors_of(on_first);
        }
        // Each pass goes one card deeper into every run, from the cards found last to the targets that they
        // lie on. `flip_suits(1)` gives the suit of a card's first target, and `flip_suits(2)` that of its
        // second.
        let mut deepest = liftable;
        while !deepest.is_empty() {
            deepest = ((deepest & on_first).flip_suits(1) | (deepest & on_second).flip_suits(2)).rank_up();
            liftable = liftable | deepest;
        }
        liftable
    }

    /// The cards that can go onto another pile now.
    #[inline(always)]
    pub fn builders(self, tableau: &Tableau) -> CardSet {
        self.liftable(tableau) & self.rules().build.fitting(tableau.tops)
    }

    /// The tops that `card` fits on.
    #[inline(always)]
    pub fn targets(self, tableau: &Tableau, card: Card) -> CardSet {
        self.rules().build.targets(card.set()) & tableau.tops
    }

    #[inline(always)]
    pub fn can_build(self, tableau: &Tableau, card: Card, target: Card) -> bool {
        self.targets(tableau, card).contains(target) && self.liftable(tableau).contains(card)
    }

    /// The cards that can move, other than sideways.
    #[inline(always)]
    pub fn movable_forward(self, tableau: &Tableau) -> CardSet {
        // In suit a card has one target. If it lies on that target, the target is covered and it cannot build.
        let sideways = match self.rules().build {
            Build::Suit => CardSet::EMPTY,
            Build::Alternate => self.on_fitting_card(tableau),
        };
        tableau.homeward() | (self.builders(tableau) - sideways)
    }

    /// Whether a redeal is left, even if it has to wait until no card can move.
    #[inline(always)]
    pub fn has_redeals(self, tableau: &Tableau) -> bool {
        self.rules().max_redeals.is_none() || tableau.redeals_left > 0
    }

    /// Whether the rules allow a redeal now.
    #[inline(always)]
    pub fn can_redeal(self, tableau: &Tableau) -> bool {
        self.has_redeals(tableau)
            && (self.rules().redeal_when == RedealWhen::Anytime || self.movable_forward(tableau).is_empty())
    }

    /// Whether a redeal would change the row or its tops.
    #[inline(always)]
    pub fn redeal_matters(self, tableau: &Tableau) -> bool {
        match self.rules().redeal {
            Redeal::Reverse => tableau.cards.size() > 1,
            Redeal::BottomUp | Redeal::TopDown => self.dealt_tops(tableau) != tableau.tops,
        }
    }

    /// Lists the foundation moves and then the builds, each from the lowest rank up.
    /// The redeal comes last, if it is allowed and would change something.
    #[inline(always)]
    pub fn moves(self, tableau: &Tableau) -> MoveList {
        let mut moves = MoveList::new();
        for card in tableau.homeward() {
            moves.push(Move::Home(card));
        }
        for card in self.builders(tableau) {
            for target in self.targets(tableau, card) {
                moves.push(Move::Build(card, target));
            }
        }
        if self.can_redeal(tableau) && self.redeal_matters(tableau) {
            moves.push(Move::Redeal);
        }
        moves
    }

    #[inline(always)]
    pub fn play(self, tableau: &Tableau, chosen: Move) -> Tableau {
        match chosen {
            Move::Home(card) => self.remove(tableau, card),
            Move::Build(card, target) => self.build(tableau, card, target),
            Move::Redeal => self.redeal(tableau),
        }
    }

    /// Sends a top card home. The place of each card after it in the row falls by one.
    #[inline(always)]
    pub fn remove(self, tableau: &Tableau, card: Card) -> Tableau {
        outlined!(self, {
            let places = self.places(tableau);
            let vacated = self.splat(tableau.place(card));
            let closed_up = places.simd_gt(vacated).select(places - self.splat(1), places);
            Tableau {
                places: places.simd_eq(vacated).select(self.splat(ABSENT), closed_up).to_array(),
                cards: tableau.cards - card.set(),
                // The card beneath becomes a top. If there is none, this finds another pile's
                // top, or nothing.
                tops: (tableau.tops - card.set())
                    | self.card_at(tableau, tableau.place(card) - self.upward()),
                redeals_left: tableau.redeals_left,
            }
        })
    }

    /// Moves `card`, with any run that lies on it, onto `target`.
    ///
    /// The moving cards are cut out of the row, and a gap is opened for them beside the target. This is
    /// `6S-7S` with `runs`, where `start` is 1, `length` is 2 and `gap` is 3:
    ///
    /// ```text
    /// place     0  1  2  3  4  5
    /// before   9H 6S 5S KD 7S 2C      piles: 9H 6S 5S / KD 7S / 2C
    /// cut      9H KD 7S 2C
    /// opened   9H KD 7S .. .. 2C
    /// after    9H KD 7S 6S 5S 2C      piles: 9H / KD 7S 6S 5S / 2C
    /// ```
    #[inline(always)]
    pub fn build(self, tableau: &Tableau, card: Card, target: Card) -> Tableau {
        outlined!(self, {
            let up = self.upward();
            let places = self.places(tableau);
            let card_place = tableau.place(card);
            // The moving cards reach from `card` up to the top of its pile.
            let mut length = 1;
            if self.rules().runs {
                while (self.card_at(tableau, card_place + (length - 1) * up) & tableau.tops).is_empty() {
                    length += 1;
                }
            }
            let start = if up > 0 { card_place } else { card_place - (length - 1) };
            let gap_before_cut = tableau.place(target) + i8::from(up > 0);
            let gap = if gap_before_cut > start { gap_before_cut - length } else { gap_before_cut };

            let is_after_run = places.simd_ge(self.splat(start + length));
            let cut = is_after_run.select(places - self.splat(length), places);
            let opened = cut.simd_ge(self.splat(gap)).select(cut + self.splat(length), cut);
            let is_in_run = places.simd_ge(self.splat(start)) & !is_after_run;
            let uncovered = self.card_at(tableau, card_place - up);
            Tableau {
                places: is_in_run.select(places + self.splat(gap - start), opened).to_array(),
                tops: (tableau.tops | uncovered) - target.set(),
                ..*tableau
            }
        })
    }

    #[inline(always)]
    pub fn redeal(self, tableau: &Tableau) -> Tableau {
        let mut dealt = *tableau;
        if self.rules().redeal == Redeal::Reverse {
            let mirrored = self.splat(tableau.cards.size() as i8 - 1) - self.places(tableau);
            dealt.places = self.lanes(tableau.cards).select(mirrored, self.splat(ABSENT)).to_array();
        }
        dealt.tops = self.dealt_tops(&dealt);
        if self.rules().max_redeals.is_some() {
            dealt.redeals_left = tableau.redeals_left.saturating_sub(1);
        }
        dealt
    }

    /// The cards that are tops once this row is dealt into piles of four.
    #[inline(always)]
    pub fn dealt_tops(self, tableau: &Tableau) -> CardSet {
        outlined!(self, {
            let is_top = self.dealt_lanes(self.places(tableau), tableau.cards.size() as i8);
            CardSet::from_bits(is_top.to_bitmask())
        })
    }

    /// A mask of the `places` that are tops once a row of `row_length` cards is dealt into piles of four.
    ///
    /// Under `top_down` those are the first of each four. Otherwise they are the last of each four, and the
    /// last of the row, whose pile may be short.
    #[inline(always)]
    pub fn dealt_lanes(self, places: i8x64<S>, row_length: i8) -> mask8x64<S> {
        let place_in_four = places & self.splat(3);
        if self.upward() < 0 {
            return place_in_four.simd_eq(self.splat(0));
        }
        place_in_four.simd_eq(self.splat(3)) | places.simd_eq(self.splat(row_length - 1))
    }
}
