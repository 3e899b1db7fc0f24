//! The spellings of a card.
//!
//! Each `scan_` function reads something from the start of a text, and returns it with the rest of the text.

use super::text::{MAX_PHRASE, check_size, is_blank, is_not, split_while};
use crate::engine::Card;
use crate::{Error, Result};

const RANK_NAMES: [&str; 13] =
    ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"];
const SUIT_NAMES: [&str; 4] = ["club", "diamond", "heart", "spade"];
/// These invisible characters may follow a suit's symbol, to have it drawn as text or as an emoji.
const VARIATION_SELECTORS: [char; 2] = ['\u{FE0E}', '\u{FE0F}'];

/// Reads a text that is one card, in any spelling.
pub fn parse_card(text: &str) -> Result<Card> {
    check_size(text, "a card", MAX_PHRASE)?;
    let trimmed = text.trim_matches(is_blank);
    match scan_card(trimmed).or_else(|| scan_named_card(trimmed)) {
        Some((card, "")) => Ok(card),
        _ => Err(not_a_card(text)),
    }
}

pub fn not_a_card(text: &str) -> Error {
    is_not(text, "a card: write a rank (2 to 10, T, J, Q, K), then a suit (C, D, H, S)")
}

/// Scans a card in a short spelling: `TH`, `10♥`, `H10` or `🂺`.
#[inline]
pub fn scan_card(text: &str) -> Option<(Card, &str)> {
    if let Some((rank, rest)) = scan_rank(text) {
        let (suit, rest) = scan_suit(rest)?;
        Some((Card::new(rank, suit)?, rest))
    } else if let Some((suit, rest)) = scan_suit(text) {
        let (rank, rest) = scan_rank(rest)?;
        Some((Card::new(rank, suit)?, rest))
    } else {
        scan_picture(text)
    }
}

/// Scans a card in words: `ten of hearts`, `10 hearts` or `10 ♥`.
pub fn scan_named_card(text: &str) -> Option<(Card, &str)> {
    let (rank, rest) = split_while(text, char::is_alphanumeric);
    let rest = [" of ", " Of ", " OF ", " "].iter().find_map(|between| rest.strip_prefix(between))?;
    let (suit, rest) = split_while(rest, is_in_word);
    // In "2 C 3 D" a lone letter could belong to the rank on either side of it.
    if suit.len() == 1 {
        return None;
    }
    Some((Card::new(rank_named(rank)?, suit_named(suit)?)?, rest))
}

/// Returns the rank, from 1 to 13, that a whole word such as `Q`, `10` or `queen` names.
pub fn rank_named(word: &str) -> Option<u8> {
    if let Some((rank, "")) = scan_rank(word) {
        return Some(rank);
    }
    let index = RANK_NAMES.iter().position(|name| name.eq_ignore_ascii_case(word))?;
    Some(index as u8 + 1)
}

/// Returns the suit, from 0 to 3, that a whole word such as `H`, `♥` or `hearts` names.
pub fn suit_named(word: &str) -> Option<u8> {
    if let Some((suit, "")) = scan_suit(word) {
        return Some(suit);
    }
    let singular = word.trim_end_matches(['s', 'S']);
    let index = SUIT_NAMES.iter().position(|name| name.eq_ignore_ascii_case(singular))?;
    Some(index as u8)
}

/// Tells whether a character can be part of a word or a card, and so does not end one.
pub fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '♠'..='♧' | '❤' | '🂠'..='🃟') || VARIATION_SELECTORS.contains(&c)
}

#[inline]
fn scan_rank(text: &str) -> Option<(u8, &str)> {
    if let Some(rest) = text.strip_prefix("10") {
        return Some((10, rest));
    }
    let first = text.as_bytes().first()?.to_ascii_uppercase();
    let index = Card::RANKS.iter().position(|&rank| rank == first)?;
    Some((index as u8 + 1, &text[1..]))
}

#[inline]
fn scan_suit(text: &str) -> Option<(u8, &str)> {
    let mut chars = text.chars();
    let suit = match chars.next()? {
        'C' | 'c' | '♣' | '♧' => 0,
        'D' | 'd' | '♦' | '♢' => 1,
        'H' | 'h' | '♥' | '♡' | '❤' => 2,
        'S' | 's' | '♠' | '♤' => 3,
        _ => return None,
    };
    Some((suit, chars.as_str().trim_start_matches(VARIATION_SELECTORS)))
}

/// Scans one of Unicode's playing cards, such as `🂺`.
fn scan_picture(text: &str) -> Option<(Card, &str)> {
    // Unicode gives each suit 16 places, in the reverse of our order, with a knight above the jack.
    const PLACES_PER_SUIT: u8 = 16;
    const KNIGHT: u8 = 12;
    const SPADES: u8 = 3;

    let mut chars = text.chars();
    let picture = chars.next().filter(|c| ('🂡'..='🃞').contains(c))?;
    let offset = (picture as u32 - '🂠' as u32) as u8;
    let rank = match offset % PLACES_PER_SUIT {
        KNIGHT => return None,
        place if place > KNIGHT => place - 1,
        place => place,
    };
    Some((Card::new(rank, SPADES - offset / PLACES_PER_SUIT)?, chars.as_str()))
}
