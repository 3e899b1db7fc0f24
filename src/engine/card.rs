//! Cards, and sets of cards.
//!
//! A card's *index* is `4 * (rank - 1) + suit`, and a `CardSet` has the bit of that index for
//! each of its cards:
//!
//! ```text
//! bit    51 50 49 48   ...    7  6  5  4    3  2  1  0
//! card   KS KH KD KC   ...   2S 2H 2D 2C   AS AH AD AC
//! ```
//!
//! Each rank is one group of four bits. A shift by four therefore turns every card of a set into its
//! neighbour in the same suit, which is how the rules are applied to all the cards at once.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

/// A playing card, stored as its index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

impl Card {
    pub const RANKS: &[u8; 13] = b"A23456789TJQK";
    pub const SUITS: &[u8; 4] = b"CDHS";

    /// Makes the card of `rank`, from 1 (ace) to 13 (king), and `suit`, which is an index into `SUITS`.
    pub const fn new(rank: u8, suit: u8) -> Option<Self> {
        if matches!(rank, 1..=13) && suit < 4 { Some(Self((rank - 1) * 4 + suit)) } else { None }
    }

    pub const fn from_index(index: u8) -> Option<Self> {
        if index < 52 { Some(Self(index)) } else { None }
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        // The mask changes nothing, but it spares the bounds check when this indexes a table of 64 entries.
        (self.0 & 63) as usize
    }

    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self.0 / 4 + 1
    }

    #[inline(always)]
    pub const fn suit(self) -> u8 {
        self.0 % 4
    }

    /// The set that holds only this card.
    #[inline(always)]
    pub const fn set(self) -> CardSet {
        CardSet(1 << self.index())
    }

    /// All thirteen cards of this suit.
    #[inline(always)]
    pub const fn whole_suit(self) -> CardSet {
        CardSet::of_suit(self.suit())
    }

    /// All four cards of this rank.
    #[inline(always)]
    pub const fn whole_rank(self) -> CardSet {
        CardSet(CardSet::ACES.0 << (self.index() / 4 * 4))
    }

    /// The cards of this suit with a lower rank.
    #[inline(always)]
    pub const fn lower(self) -> CardSet {
        CardSet(self.whole_suit().0 & (self.set().0 - 1))
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rank = Self::RANKS[self.index() / 4];
        let suit = Self::SUITS[self.index() % 4];
        write!(f, "{}{}", char::from(rank), char::from(suit))
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of cards, one bit each. It iterates from the lowest rank up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CardSet(u64);

impl CardSet {
    pub const EMPTY: Self = Self(0);
    pub const DECK: Self = Self((1 << 52) - 1);
    pub const ACES: Self = Self(0xF);
    pub const KINGS: Self = Self(0xF << 48);
    pub const CLUBS: Self = Self(0x1_1111_1111_1111);
    /// The 48 cards that are dealt.
    pub const DEALT: Self = Self(Self::DECK.0 & !Self::ACES.0);

    /// All thirteen cards of `suit`, which is an index into `Card::SUITS`.
    #[inline(always)]
    pub const fn of_suit(suit: u8) -> Self {
        Self(Self::CLUBS.0 << suit)
    }

    /// Makes a set from its bits, and ignores any bit beyond the 52 cards.
    #[inline(always)]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits & Self::DECK.0)
    }

    #[inline(always)]
    pub const fn bits(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub const fn size(self) -> u8 {
        self.0.count_ones() as u8
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn contains(self, card: Card) -> bool {
        self.0 & card.set().0 != 0
    }

    #[inline(always)]
    pub const fn lowest(self) -> Option<Card> {
        if self.0 == 0 { None } else { Some(Card(self.0.trailing_zeros() as u8)) }
    }

    #[inline(always)]
    pub const fn highest(self) -> Option<Card> {
        if self.0 == 0 { None } else { Some(Card(self.0.ilog2() as u8)) }
    }

    /// The set that holds only the lowest of these cards. It is empty if this set is.
    #[inline(always)]
    pub const fn only_lowest(self) -> Self {
        // A number and its negative have only their lowest set bit in common.
        Self(self.0 & self.0.wrapping_neg())
    }

    /// The set that holds only the `n`th lowest of these cards, counting from 0. It is empty if
    /// there are too few.
    #[inline(always)]
    pub fn only_nth(self, n: u8) -> Self {
        Self(nth_set_bit(self.0, n))
    }

    /// Replaces each card with the next higher one of its suit. Kings drop out.
    #[inline(always)]
    pub const fn rank_up(self) -> Self {
        Self::from_bits(self.0 << 4)
    }

    /// Replaces each card with the next lower one of its suit. Aces drop out.
    #[inline(always)]
    pub const fn rank_down(self) -> Self {
        Self(self.0 >> 4)
    }

    /// The cards that outrank one of these in its own suit. For example, `{JS, QH}` gives `{QS, KS, KH}`.
    #[inline(always)]
    pub const fn higher(self) -> Self {
        let within_two_ranks = self.0 << 4 | self.0 << 8;
        let within_four_ranks = within_two_ranks | within_two_ranks << 8;
        let within_eight_ranks = within_four_ranks | within_four_ranks << 16;
        Self::from_bits(within_eight_ranks | within_eight_ranks << 32)
    }

    /// Adds the next higher card of the suit for each card of this set that is also in `links`. If the added
    /// card is in `links` too, the card above it is added, and so on.
    ///
    /// For example, `{5S}` with the links `{5S, 6S, 9S}` grows to `{5S, 6S, 7S}`.
    #[inline(always)]
    pub fn with_successors_of(self, links: Self) -> Self {
        let mut cards = self.0;
        // Each pass climbs `stride` ranks at once. `chains` holds each card that is the lowest of `stride`
        // links of consecutive ranks, so that the climb from it is unbroken.
        let mut chains = links.0;
        for stride in [1, 2, 4, 8] {
            cards |= (cards & chains) << (4 * stride);
            chains &= chains >> (4 * stride);
        }
        Self::from_bits(cards)
    }

    /// Replaces each card with one of the same rank and the other colour. The new suit's number is the old
    /// one's exclusive or with `bit`, which must be 1 or 2:
    ///
    /// ```text
    /// bit 1:  clubs <-> diamonds   hearts   <-> spades
    /// bit 2:  clubs <-> hearts     diamonds <-> spades
    /// ```
    #[inline(always)]
    pub const fn flip_suits(self, bit: u32) -> Self {
        // The multiplication repeats a pattern of four suits at every rank.
        let lower_suits = Self::CLUBS.0 * if bit == 1 { 0b0101 } else { 0b0011 };
        let moved_up = (self.0 & lower_suits) << bit;
        let moved_down = (self.0 >> bit) & lower_suits;
        Self(moved_up | moved_down)
    }

    /// Four bits, of which bit `i` is set if this set has a card of suit `i`.
    #[inline(always)]
    pub const fn suits(self) -> u64 {
        // Each step folds the upper half of the ranks onto the lower half.
        let bits = self.0 | self.0 >> 32;
        let bits = bits | bits >> 16;
        let bits = bits | bits >> 8;
        (bits | bits >> 4) & 0xF
    }

    /// Replaces each card with both cards of the same rank in the other colour. For example,
    /// `{5S}` gives `{5D, 5H}`.
    #[inline(always)]
    pub const fn other_colour(self) -> Self {
        const RED_SUITS: u64 = 0b0110;
        const BLACK_SUITS: u64 = 0b1001;
        // The two variables below mark a rank by the bit of its club. Multiplying spreads that bit to two suits.
        let ranks_with_black = (self.0 | self.0 >> 3) & Self::CLUBS.0;
        let ranks_with_red = (self.0 >> 1 | self.0 >> 2) & Self::CLUBS.0;
        Self((ranks_with_black * RED_SUITS) | (ranks_with_red * BLACK_SUITS))
    }
}

/// Keeps only the `n`th lowest set bit, counting from 0. For example, `0b11010` and 1 give `0b01000`.
#[inline(always)]
pub(super) fn nth_set_bit(mut bits: u64, n: u8) -> u64 {
    // `bits & (bits - 1)` clears the lowest set bit, and `bits & (bits - 0)` clears nothing. The first four
    // passes always run, so that a small `n` needs no branch.
    for cleared in 0..4 {
        bits &= bits.wrapping_sub(u64::from(cleared < n));
    }
    for _ in 4..n {
        bits &= bits.wrapping_sub(1);
    }
    bits & bits.wrapping_neg()
}

impl Iterator for CardSet {
    type Item = Card;

    #[inline(always)]
    fn next(&mut self) -> Option<Card> {
        let card = self.lowest()?;
        self.0 &= self.0 - 1;
        Some(card)
    }
}

impl BitAnd for CardSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for CardSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for CardSet {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
