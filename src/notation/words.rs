//! Judges words that are not notation: prose, a mistyped card, or a misspelt name.

use super::cards::{rank_named, suit_named};
use super::text::{Pattern, pattern};
use super::tokens::{Kind, Token};

/// Whether a token shows its line to be prose, because no slip in typing cards would give it.
pub fn is_prose(token: &Token) -> bool {
    let letters = || token.text.chars().filter(|c| c.is_alphabetic());
    let is_long = letters().count() >= 3 || letters().count() == 2 && token.text.len() >= 6;
    let is_card_like = letters().all(|c| "tjqkacdhs".contains(c.to_ascii_lowercase()))
        || rank_named(token.text).or(suit_named(token.text)).is_some();
    token.number() > Some(99) || token.kind == Kind::Word && is_long && !is_card_like && !is_slip(token)
}

/// Whether a token is nearly a card, as `7X`, `11S`, `KSx` and the `spades` of a misspelt rank are.
pub fn is_slip(token: &Token) -> bool {
    static SLIP: Pattern =
        pattern!(r"^(#.+|\d\d?\D|(10|[2-9TJQK])[CDHS♣♦♥♠].|nan|null|clubs|diamonds|hearts|spades)$");
    token.kind == Kind::Word && SLIP.is_match(token.text) && !token.is("the")
}

/// Whether a token is a card of the piles, or nearly one. Aces are left out, being also words.
pub fn is_cardlike(token: &Token) -> bool {
    token.card().is_some_and(|card| card.rank() > 1) || is_slip(token)
}

/// The name that `word` most likely misspells or abbreviates.
pub fn closest_name<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(40).flat_map(char::to_lowercase).collect();
    let distance = |name: &str| match strsim::osa_distance(&word, name) {
        edits if edits <= name.len().div_ceil(4) => Some(edits),
        edits => (word.len() >= 3 && (name.contains(&word) || word.starts_with(name))).then_some(edits),
    };
    names.into_iter().filter_map(|name| Some((distance(name)?, name))).min().map(|(_, name)| name)
}
