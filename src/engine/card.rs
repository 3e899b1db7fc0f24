use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

/// One byte, `00rrrrss`: the rank (ace is 0) and the suit (C, D, H, S).
///
/// The next card of a suit is four further on, so in a `CardSet` it is a shift away.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

impl Card {
    pub const RANKS: &[u8; 13] = b"A23456789TJQK";
    pub const SUITS: &[u8; 4] = b"CDHS";

    /// `rank` is 1 (ace) to 13 (king); `suit` indexes `SUITS`.
    pub const fn new(rank: u8, suit: u8) -> Option<Self> {
        if matches!(rank, 1..=13) && suit < 4 { Some(Self((rank - 1) * 4 + suit)) } else { None }
    }

    pub const fn from_index(index: u8) -> Option<Self> {
        if index < 52 { Some(Self(index)) } else { None }
    }

    /// The mask changes nothing, but spares the bounds check in a 64-entry table.
    #[inline(always)]
    pub const fn index(self) -> usize {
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

    #[inline(always)]
    pub const fn set(self) -> CardSet {
        CardSet(1 << self.index())
    }

    #[inline(always)]
    pub const fn whole_suit(self) -> CardSet {
        CardSet(CardSet::CLUBS << self.suit())
    }

    /// The cards of this suit with a lower rank.
    #[inline(always)]
    pub const fn lower(self) -> CardSet {
        CardSet(self.whole_suit().0 & (self.set().0 - 1))
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (rank, suit) = (Self::RANKS[self.index() / 4], Self::SUITS[self.index() % 4]);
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
    const CLUBS: u64 = 0x1_1111_1111_1111;
    pub const EMPTY: Self = Self(0);
    pub const DECK: Self = Self((1 << 52) - 1);
    pub const ACES: Self = Self(0xF);
    pub const KINGS: Self = Self(0xF << 48);
    /// The 48 cards that are dealt.
    pub const DEALT: Self = Self(Self::DECK.0 & !Self::ACES.0);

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

    /// The lowest card alone, if there is one.
    #[inline(always)]
    pub const fn only_lowest(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    /// The card that has `index` lower ones, alone, if there is one. Small indices take no branch.
    #[inline(always)]
    pub fn only_nth(self, index: u8) -> Self {
        let without = |bits: u64, step| bits & bits.wrapping_sub(u64::from(step < index));
        Self((4..index).fold((0..4).fold(self.0, without), without)).only_lowest()
    }

    #[inline(always)]
    pub const fn highest(self) -> Option<Card> {
        if self.0 == 0 { None } else { Some(Card(self.0.ilog2() as u8)) }
    }

    /// Each card's successor in its suit.
    #[inline(always)]
    pub const fn rank_up(self) -> Self {
        Self::from_bits(self.0 << 4)
    }

    /// Each card's predecessor in its suit.
    #[inline(always)]
    pub const fn rank_down(self) -> Self {
        Self(self.0 >> 4)
    }

    /// The cards that outrank one of these in its own suit.
    #[inline(always)]
    pub const fn higher(self) -> Self {
        let bits = self.0 << 4 | self.0 << 8;
        let bits = bits | bits << 8;
        let bits = bits | bits << 16;
        Self::from_bits(bits | bits << 32)
    }

    /// These cards, and the successor of any that is one of `links`, and so on.
    #[inline(always)]
    pub fn up_through(self, links: Self) -> Self {
        let (mut cards, mut links) = (self.0, links.0);
        for shift in [4, 8, 16, 32] {
            cards |= (cards & links) << shift;
            links &= links >> shift;
        }
        Self::from_bits(cards)
    }

    /// For each card, the one whose suit differs in this `bit`, which is 1 or 2.
    #[inline(always)]
    pub const fn flip_suits(self, bit: u32) -> Self {
        let without = Self::CLUBS * if bit == 1 { 0b0101 } else { 0b0011 };
        Self((self.0 & without) << bit | self.0 >> bit & without)
    }

    /// One bit for each suit that has a card here.
    #[inline(always)]
    pub const fn suits(self) -> u64 {
        let bits = self.0 | self.0 >> 32;
        let bits = bits | bits >> 16;
        let bits = bits | bits >> 8;
        (bits | bits >> 4) & 0xF
    }

    /// For each card, the two of its rank in the other colour.
    #[inline(always)]
    pub const fn other_colour(self) -> Self {
        let black = (self.0 | self.0 >> 3) & Self::CLUBS;
        let red = (self.0 >> 1 | self.0 >> 2) & Self::CLUBS;
        Self((black * 0b0110) | (red * 0b1001))
    }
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
