//! Describes a position to the network, as a list of numbered features.
//!
//! The feature of a card on the table is `256 * place group + class`. The *place group*, from 1 to 24, says
//! where in the row the card lies (see `place_groups`). The *class* is a byte that says how the card relates
//! to its target and to the lower cards of its suit:
//!
//! | Bits | Meaning |
//! | --- | --- |
//! | 0, 1 | The target's place minus the card's, modulo 4. At zero, one redeal can make both of them tops. |
//! | 2 | The target lies before the card. |
//! | 3 | The target is within three places. With bits 0 and 1 clear, it means that the card is a king. |
//! | 4, 5 | Where the first lower card of its suit lies (see `lower_card_bits`). |
//! | 6 | The card is a top. |
//! | 7 | The card fits on a top. |
//!
//! A card that is home has feature 0, whose weights are all zero. Features 1 to 255 describe
//! the whole position.
//!
//! Each vector here has one lane for each card, so the features of all the cards are worked out together.
//! `to_vector` turns the result of a comparison into lanes of all ones or all zeros, so `is_far & BIT` has
//! `BIT` in just the lanes where `is_far` holds.

use fearless_simd::{Simd, i8x64, prelude::*, u8x64, u16x32};

use crate::engine::{ABSENT, CardSet, Engine, RedealWhen, Rules, Tableau, Variant};

const PLACE_GROUPS: usize = 24;
/// How many features there are.
pub const FEATURES: usize = (1 + PLACE_GROUPS) * 256;

// The bits of a card's class.
const TARGET_DISTANCE: i8 = 0b11;
const TARGET_IS_BEFORE: i8 = 1 << 2;
const TARGET_IS_NEAR: i8 = 1 << 3;
const LOWER_CARD_IS_BEFORE: i8 = 1 << 4;
const LOWER_CARD_IS_AFTER: i8 = 1 << 5;
/// This bit is set only together with `LOWER_CARD_IS_AFTER`.
const LOWER_CARD_IS_FAR: i8 = 1 << 4;
const IS_TOP: i8 = 1 << 6;

/// The features of one position.
#[derive(Clone, Copy)]
pub struct Features {
    /// Twice the number of each card's feature, by `Card::index`. A feature has 16 bytes of weights, and the
    /// processor can multiply an index by 8 for free, so the doubled number saves a step in finding them.
    doubled: [u16; 64],
    /// How many cards are on the table.
    cards: u8,
    /// The result of `redeal_class`.
    redeal_class: u8,
}

impl Features {
    #[inline(always)]
    pub fn of<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau) -> Self {
        let places = engine.places(tableau);
        let classes =
            target_bits(engine, places) | lower_card_bits(engine, places) | top_bits(engine, tableau);
        let groups = place_groups(engine, places);

        // Interleaving makes a 16-bit number for each card, with its class as the low byte and its group as
        // the high one. That takes two vectors.
        let is_on_table = places.simd_ge(engine.splat(0)).to_vector();
        let (first_half, second_half) = (classes & is_on_table).interleave(groups & is_on_table);
        let mut doubled = [0; 64];
        let (halves, _) = doubled.as_chunks_mut::<32>();
        for (half, bytes) in halves.iter_mut().zip([first_half, second_half]) {
            let features: u16x32<S> = bytes.bitcast();
            *half = (features + features).to_array();
        }
        Self { doubled, cards: tableau.cards.size(), redeal_class: redeal_class(engine.rules(), tableau) }
    }

    /// Returns twice the feature of each of the 48 dealt cards. The four aces are always home,
    /// and are left out.
    #[inline(always)]
    pub(super) fn doubled_card_features(&self) -> &[u16; 48] {
        self.doubled[4..52].try_into().expect("48 cards are dealt")
    }

    /// Returns the two features of the whole position. The first, from 1 to 49, gives the number of cards on
    /// the table. The second, from 64 up, combines the `redeal_class` with a quarter of that number.
    #[inline(always)]
    pub(super) fn position_features(&self) -> [u16; 2] {
        let by_cards = 1 + u16::from(self.cards);
        let by_redeals = 64 + u16::from(self.redeal_class) * 16 + u16::from(self.cards / 4);
        [by_cards, by_redeals]
    }

    /// Returns which of the network's `HEADS` sets of output weights scores this position.
    #[inline(always)]
    pub fn head(&self) -> usize {
        usize::from(self.cards / 4)
    }

    /// Returns the number of each feature that the position has, for training.
    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        let of_cards = self.doubled_card_features().iter().map(|doubled| doubled / 2);
        let of_cards_on_table = of_cards.filter(|&feature| feature != 0);
        of_cards_on_table.chain(self.position_features()).map(usize::from)
    }
}

/// Returns the bits of each card's class that say where its target lies. Of two targets, the
/// later one counts.
#[inline(always)]
fn target_bits<S: Simd, V: Variant>(engine: Engine<S, V>, places: i8x64<S>) -> i8x64<S> {
    let [one_target, other_target] = engine.values_of_targets(places);
    let distance = one_target.max(other_target) - places;
    let is_before = distance.simd_lt(engine.splat(0)).to_vector();
    let is_near = distance.abs().simd_lt(engine.splat(4)).to_vector();
    let bits = (distance & TARGET_DISTANCE) | (is_before & TARGET_IS_BEFORE) | (is_near & TARGET_IS_NEAR);
    // A king has no target. It is marked as near at a distance of zero, which no other card can be.
    engine.lanes(CardSet::KINGS).select(engine.splat(TARGET_IS_NEAR), bits)
}

/// Returns the bits of each card's class that say where the first lower card of its suit lies: before it,
/// fewer than eight places after it, or further on. They are zero if all the lower cards are home.
#[inline(always)]
fn lower_card_bits<S: Simd, V: Variant>(engine: Engine<S, V>, places: i8x64<S>) -> i8x64<S> {
    let lower_place = first_place_of_lower_cards(places);
    let is_far = lower_place.simd_ge(places + 8).to_vector();
    let bits_if_after = (is_far & LOWER_CARD_IS_FAR) | LOWER_CARD_IS_AFTER;
    let bits = lower_place.simd_lt(places).select(engine.splat(LOWER_CARD_IS_BEFORE), bits_if_after);
    let has_lower_card = lower_place.simd_ge(engine.splat(0)).to_vector();
    bits & has_lower_card
}

/// Returns, for each card, the least place of any lower card of its suit, or `ABSENT` if they are all home.
#[inline(always)]
fn first_place_of_lower_cards<S: Simd>(places: i8x64<S>) -> i8x64<S> {
    // Read as unsigned, `ABSENT` is greater than any real place, so a minimum passes over it.
    const NONE: u8 = ABSENT as u8;
    // The next lower card of a suit is four lanes away. The first shift looks one rank down, and each further
    // step doubles the number of ranks that the minimum takes in.
    let least = places.bitcast::<u8x64<S>>().shift_elements_right::<4>(NONE);
    let least = least.min(least.shift_elements_right::<4>(NONE));
    let least = least.min(least.shift_elements_right::<8>(NONE));
    let least = least.min(least.shift_elements_right::<16>(NONE));
    least.min(least.shift_elements_right::<32>(NONE)).bitcast()
}

/// Returns the bits of each card's class that say whether it is a top, and whether it fits on a top.
#[inline(always)]
fn top_bits<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau) -> i8x64<S> {
    let is_top = engine.lanes(tableau.tops).to_vector() & IS_TOP;
    let [one_target, other_target] = engine.values_of_targets(is_top);
    let target_is_top = (one_target | other_target) & IS_TOP;
    // Doubling moves bit 6 up to bit 7.
    is_top | (target_is_top + target_is_top)
}

/// Returns each card's place group. Places 0 to 15 matter most, and have groups 1 to 16 to
/// themselves. Later places share a group if they are equal modulo 4: groups 17 to 20 up to place 27,
/// and groups 21 to 24 beyond.
#[inline(always)]
fn place_groups<S: Simd, V: Variant>(engine: Engine<S, V>, places: i8x64<S>) -> i8x64<S> {
    let is_beyond_27 = places.simd_gt(engine.splat(27)).to_vector();
    // This is 16 to 19, or 20 to 23 beyond place 27. The last line adds one to every group.
    let shared_group = (places & 3) | 16 | (is_beyond_27 & 4);
    places.simd_gt(engine.splat(15)).select(shared_group, places) + 1
}

/// Sums up the redeals as a number. If they are limited, it is one more than the number left, up to 8.
/// If they are unlimited, it is 9 when a redeal must wait until no card can move, and otherwise 0.
#[inline(always)]
fn redeal_class(rules: Rules, tableau: &Tableau) -> u8 {
    match rules {
        Rules { max_redeals: Some(_), .. } => tableau.redeals_left.min(7) as u8 + 1,
        Rules { redeal_when: RedealWhen::Stuck, .. } => 9,
        _ => 0,
    }
}
