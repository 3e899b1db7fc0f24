use super::text::{MAX_PHRASE, check_size, is_blank, is_not};
use crate::engine::Card;
use crate::{Error, Result};

pub fn parse_card(text: &str) -> Result<Card> {
    check_size(text, "a card", MAX_PHRASE)?;
    match scan_card(text.trim_matches(is_blank)) {
        Some((card, "")) => Ok(card),
        _ => Err(not_a_card(text)),
    }
}

pub fn not_a_card(text: &str) -> Error {
    is_not(text, "a card: write a rank (2 to 10, T, J, Q, K), then a suit (C, D, H, S)")
}

/// The card that `text` begins with, and the rest.
#[inline]
pub fn scan_card(text: &str) -> Option<(Card, &str)> {
    let (rank, rest) = scan_rank(text)?;
    let mut chars = rest.chars();
    let suit = match chars.next()? {
        'C' | 'c' | '♣' | '♧' => 0,
        'D' | 'd' | '♦' | '♢' => 1,
        'H' | 'h' | '♥' | '♡' | '❤' => 2,
        'S' | 's' | '♠' | '♤' => 3,
        _ => return None,
    };
    let rest = chars.as_str();
    Some((Card::new(rank, suit)?, rest.strip_prefix(['\u{FE0E}', '\u{FE0F}']).unwrap_or(rest)))
}

#[inline]
pub fn scan_rank(text: &str) -> Option<(u8, &str)> {
    let (rank, length) = match text.as_bytes() {
        [b'1', b'0', ..] => (10, 2),
        [digit @ b'2'..=b'9', ..] => (digit - b'0', 1),
        [b'T' | b't', ..] => (10, 1),
        [b'J' | b'j', ..] => (11, 1),
        [b'Q' | b'q', ..] => (12, 1),
        [b'K' | b'k', ..] => (13, 1),
        [b'A' | b'a', ..] => (1, 1),
        _ => return None,
    };
    Some((rank, &text[length..]))
}
