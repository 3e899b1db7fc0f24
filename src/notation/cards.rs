//! The spellings of a card.

use super::text::{MAX_PHRASE, check_size, is_blank, is_not, split_while};
use crate::engine::Card;
use crate::{Error, Result};

const RANKS: &str = "ace two three four five six seven eight nine ten jack queen king";
const SUITS: &str = "club diamond heart spade";

pub fn parse_card(text: &str) -> Result<Card> {
    check_size(text, "a card", MAX_PHRASE)?;
    let card = text.trim_matches(is_blank);
    match scan_card(card).or_else(|| scan_named_card(card)) {
        Some((card, "")) => Ok(card),
        _ => Err(not_a_card(text)),
    }
}

pub fn not_a_card(text: &str) -> Error {
    is_not(text, "a card: write a rank (2 to 10, T, J, Q, K), then a suit (C, D, H, S)")
}

/// The card that `text` begins with, as `TH`, `H10` or one character, and the rest.
#[inline]
pub fn scan_card(text: &str) -> Option<(Card, &str)> {
    let (rank, suit, rest) = if let Some((rank, rest)) = scan_rank(text) {
        scan_suit(rest).map(|(suit, rest)| (rank, suit, rest))?
    } else if let Some((suit, rest)) = scan_suit(text) {
        scan_rank(rest).map(|(rank, rest)| (rank, suit, rest))?
    } else {
        // Unicode has 16 places for each suit, spades first, and a knight as its twelfth card.
        let code = text.chars().next().filter(|c| ('🂡'..='🃞').contains(c))? as u32 - 0x1F0A0;
        let rank = Some(code as u8 % 16).filter(|&rank| rank != 12)?;
        (rank - u8::from(rank > 12), 3 - code as u8 / 16, &text[4..])
    };
    Some((Card::new(rank, suit)?, rest))
}

/// A card in words: `ten of hearts`, `10 hearts`, `10 ♥`.
pub fn scan_named_card(text: &str) -> Option<(Card, &str)> {
    let (rank, rest) = split_while(text, char::is_alphanumeric);
    let rest = [" of ", " Of ", " OF ", " "].iter().find_map(|between| rest.strip_prefix(between))?;
    let (suit, rest) = split_while(rest, is_in_word);
    Some((Card::new(rank_named(rank)?, suit_named(suit).filter(|_| suit.len() > 1)?)?, rest))
}

pub fn rank_named(word: &str) -> Option<u8> {
    let short = scan_rank(word).filter(|(_, rest)| rest.is_empty()).map(|(rank, _)| rank);
    short.or_else(|| Some(RANKS.split(' ').position(|name| name.eq_ignore_ascii_case(word))? as u8 + 1))
}

pub fn suit_named(word: &str) -> Option<u8> {
    let short = scan_suit(word).filter(|(_, rest)| rest.is_empty()).map(|(suit, _)| suit);
    let word = word.trim_end_matches(['s', 'S']);
    short.or_else(|| Some(SUITS.split(' ').position(|name| name.eq_ignore_ascii_case(word))? as u8))
}

pub fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '♠'..='♧' | '❤' | '\u{FE0E}' | '\u{FE0F}' | '🂠'..='🃟')
}

#[inline]
fn scan_rank(text: &str) -> Option<(u8, &str)> {
    let first = text.as_bytes().first()?.to_ascii_uppercase();
    let rank = || Some((Card::RANKS.iter().position(|&rank| rank == first)? as u8 + 1, &text[1..]));
    text.strip_prefix("10").map(|rest| (10, rest)).or_else(rank)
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
    Some((suit, chars.as_str().trim_start_matches(['\u{FE0E}', '\u{FE0F}'])))
}
