use fearless_simd::{Simd, i8x64, mask8x64, prelude::*, u8x64, u16x32, u32x16, u64x8};

use super::{ABSENT, Build, Card, CardSet, Move, MoveList, Redeal, RedealWhen, Rules, Tableau};

/// A source of rules. The two common sets are types, so code that is generic over this folds their rules away.
pub trait Variant: Copy {
    /// False for the common sets, which need no code for anything rare.
    const IS_GENERAL: bool = false;

    fn rules(self) -> Rules;
}

/// `Rules::CRUEL`, known at compile time.
#[derive(Clone, Copy)]
pub struct BottomUp;

/// `Rules::PYSOL`, known at compile time.
#[derive(Clone, Copy)]
pub struct TopDown;

impl Variant for BottomUp {
    #[inline(always)]
    fn rules(self) -> Rules {
        Rules::CRUEL
    }
}

impl Variant for TopDown {
    #[inline(always)]
    fn rules(self) -> Rules {
        Rules::PYSOL
    }
}

impl Variant for Rules {
    const IS_GENERAL: bool = true;

    #[inline(always)]
    fn rules(self) -> Rules {
        self
    }
}

/// Has a piece of vector code optimised on its own, and only then inlined. Inlined raw, each vector operation
/// brings dozens of temporaries, and the compiler's time grows with the square of their number in a function.
macro_rules! apart {
    ($engine:expr, $body:expr) => {
        $engine.outlined(
            #[inline(always)]
            move || $body,
        )
    };
}

/// Finds and makes moves. It trusts that a move it is given is legal.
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

    /// Runs an `#[inline(always)]` closure with this engine's instructions, in a function of its own.
    #[inline(always)]
    pub fn outlined<R>(self, body: impl FnOnce() -> R) -> R {
        self.simd.vectorize(body)
    }

    /// The step in the row from a card to the one that lies on it.
    #[inline(always)]
    pub fn upward(self) -> i8 {
        if self.rules().redeal == Redeal::TopDown { -1 } else { 1 }
    }

    #[inline(always)]
    pub fn places(self, tableau: &Tableau) -> i8x64<S> {
        i8x64::load_array_ref(self.simd, &tableau.places)
    }

    #[inline(always)]
    pub fn splat(self, value: i8) -> i8x64<S> {
        i8x64::splat(self.simd, value)
    }

    /// The lanes of `cards`.
    #[inline(always)]
    pub fn lanes(self, cards: CardSet) -> mask8x64<S> {
        // For SSE2 `from_bitmask` tests the bits one by one, which is slow to run and slower to compile.
        if const { cfg!(target_arch = "x86_64") && size_of::<S::u8s>() == 16 } {
            let spread = cards.bits().to_le_bytes().map(|byte| u64::from(byte) * 0x0101_0101_0101_0101);
            let bits = u64x8::splat(self.simd, 0x8040_2010_0804_0201).bitcast::<u8x64<S>>();
            return (u64x8::load_array(self.simd, spread).bitcast::<u8x64<S>>() & bits).simd_eq(bits);
        }
        mask8x64::from_bitmask(self.simd, cards.bits())
    }

    /// The card at `place`, if there is one.
    #[inline(always)]
    pub fn card_at(self, tableau: &Tableau, place: i8) -> CardSet {
        apart!(self, { CardSet::from_bits(self.places(tableau).simd_eq(self.splat(place)).to_bitmask()) })
    }

    /// The cards whose place is less than `place`.
    #[inline(always)]
    pub fn cards_before(self, tableau: &Tableau, place: i8) -> CardSet {
        apart!(self, {
            tableau.cards & CardSet::from_bits(self.places(tableau).simd_lt(self.splat(place)).to_bitmask())
        })
    }

    /// How many piles that hold a card come before the one with this `place` in it.
    #[inline(always)]
    pub fn piles_before(self, tableau: &Tableau, place: i8) -> u8 {
        // Under `top_down` a pile's own top comes first, so that one is always counted, and then taken off.
        let own_top = self.upward() < 0;
        (self.cards_before(tableau, place + i8::from(own_top)) & tableau.tops)
            .size()
            .saturating_sub(own_top.into())
    }

    /// The last of `cards` in the row.
    #[inline(always)]
    pub fn rearmost(self, tableau: &Tableau, cards: CardSet) -> Option<Card> {
        apart!(self, {
            self.card_at(tableau, self.lanes(cards).select(self.places(tableau), self.splat(-1)).reduce_max())
                .lowest()
        })
    }

    /// For each card, what `values` holds for the two that it fits on; in suit, twice for the one.
    #[inline(always)]
    pub fn values_of_targets(self, values: i8x64<S>) -> [i8x64<S>; 2] {
        let of_successor = values.shift_elements_left::<4>(ABSENT);
        if self.rules().build == Build::Suit {
            return [of_successor; 2];
        }
        // Flipping either bit of a suit gives one of the other colour. Rotations do it, as SSE2 cannot shuffle bytes.
        let (pairs, fours) = (of_successor.bitcast::<u16x32<S>>(), of_successor.bitcast::<u32x16<S>>());
        [((pairs << 8) | (pairs >> 8)).bitcast(), ((fours << 16) | (fours >> 16)).bitcast()]
    }

    /// The cards that are already beside their successor in the row, so that a build in suit would not reorder it.
    #[inline(always)]
    pub fn in_order(self, tableau: &Tableau) -> CardSet {
        apart!(self, {
            let places = self.places(tableau);
            let successors = places.shift_elements_left::<4>(ABSENT);
            CardSet::from_bits((places - self.upward()).simd_eq(successors).to_bitmask())
        })
    }

    /// The cards that lie on a card that they fit. A build by one of them is a sideways move.
    #[inline(always)]
    pub fn on_fitting_card(self, tableau: &Tableau) -> CardSet {
        let [one, other] = self.resting_on(tableau);
        one | other
    }

    /// Those that lie on each of the two cards of `values_of_targets`.
    #[inline(always)]
    fn resting_on(self, tableau: &Tableau) -> [CardSet; 2] {
        apart!(self, {
            let places = self.places(tableau);
            let [one, other] =
                self.values_of_targets(self.lanes(tableau.tops).select(self.splat(ABSENT), places));
            let beneath = places - self.splat(self.upward());
            [
                CardSet::from_bits(beneath.simd_eq(one).to_bitmask()),
                CardSet::from_bits(beneath.simd_eq(other).to_bitmask()),
            ]
        })
    }

    /// The cards that may be picked up: the tops and, with `runs`, those beneath that continue a run.
    #[inline(always)]
    pub fn liftable(self, tableau: &Tableau) -> CardSet {
        let mut loose = tableau.tops;
        if !self.rules().runs {
            return loose;
        }
        let [one, other] = self.resting_on(tableau);
        if self.rules().build == Build::Suit {
            return loose.up_through(one);
        }
        let mut newest = loose;
        while !newest.is_empty() {
            newest = ((newest & one).flip_suits(1) | (newest & other).flip_suits(2)).rank_up();
            loose = loose | newest;
        }
        loose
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
        tableau.homeward() | (self.builders(tableau) - self.on_fitting_card(tableau))
    }

    #[inline(always)]
    pub fn has_redeals(self, tableau: &Tableau) -> bool {
        self.rules().max_redeals.is_none() || tableau.redeals_left > 0
    }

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
            _ => self.dealt_tops(tableau) != tableau.tops,
        }
    }

    /// Foundation moves, then builds, each from the lowest rank up, then a redeal that matters.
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

    /// Takes a top card off the tableau.
    #[inline(always)]
    pub fn remove(self, tableau: &Tableau, card: Card) -> Tableau {
        apart!(self, {
            let (places, place) = (self.places(tableau), self.splat(tableau.place(card)));
            let closed = places.simd_gt(place).select(places - self.splat(1), places);
            Tableau {
                places: places.simd_eq(place).select(self.splat(ABSENT), closed).to_array(),
                cards: tableau.cards - card.set(),
                // If the pile is now empty, this neighbour is another pile's top already.
                tops: (tableau.tops - card.set())
                    | self.card_at(tableau, tableau.place(card) - self.upward()),
                redeals_left: tableau.redeals_left,
            }
        })
    }

    #[inline(always)]
    pub fn build(self, tableau: &Tableau, card: Card, target: Card) -> Tableau {
        apart!(self, {
            let up = self.upward();
            let (places, base) = (self.places(tableau), tableau.place(card));
            let mut length = 1;
            while self.rules().runs
                && (self.card_at(tableau, base + (length - 1) * up) & tableau.tops).is_empty()
            {
                length += 1;
            }
            // Cut the run out of the row, then open a gap for it beside the target.
            let start = if up > 0 { base } else { base - (length - 1) };
            let gap = tableau.place(target) + i8::from(up > 0);
            let gap = if gap > start { gap - length } else { gap };
            let after = places.simd_ge(self.splat(start + length));
            let cut = after.select(places - self.splat(length), places);
            let opened = cut.simd_ge(self.splat(gap)).select(cut + self.splat(length), cut);
            let run = places.simd_ge(self.splat(start)) & !after;
            let uncovered = self.card_at(tableau, base - up);
            Tableau {
                places: run.select(places + self.splat(gap - start), opened).to_array(),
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

    /// The tops of this row when it is cut into fours.
    #[inline(always)]
    pub fn dealt_tops(self, tableau: &Tableau) -> CardSet {
        apart!(self, {
            CardSet::from_bits(
                self.dealt_lanes(self.places(tableau), tableau.cards.size() as i8).to_bitmask(),
            )
        })
    }

    /// The `places` that are tops when a row of so many `cards` is cut into fours.
    #[inline(always)]
    pub fn dealt_lanes(self, places: i8x64<S>, cards: i8) -> mask8x64<S> {
        let phase = places & self.splat(3);
        if self.upward() < 0 {
            return phase.simd_eq(self.splat(0));
        }
        phase.simd_eq(self.splat(3)) | places.simd_eq(self.splat(cards - 1))
    }
}
