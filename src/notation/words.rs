//! Judges words that are not notation. Such a word may be prose, a mistyped card or a misspelt name.
//!
//! The readers may skip prose, such as a title. They must never skip a mistyped card, which is
//! called a *slip*.

use super::cards::{rank_named, suit_named};
use super::text::{Pattern, pattern};
use super::tokens::{Kind, Token};

/// The letters that occur in the short names of cards.
const CARD_LETTERS: &str = "tjqkacdhs";
/// A number above this, such as a year or a deal, cannot be a mistyped rank or pile.
const MAX_SLIP_NUMBER: usize = 99;
/// `closest_name` looks at only this many characters of a word.
const MAX_COMPARED_CHARS: usize = 40;

/// Whether a token shows that its line is prose, because no slip in typing cards could give it.
pub fn is_prose(token: &Token) -> bool {
    if let Some(number) = token.number() {
        return number > MAX_SLIP_NUMBER;
    }
    if token.kind != Kind::Word {
        return false;
    }
    let letters = || token.text.chars().filter(|c| c.is_alphabetic());
    // Two letters are enough in a script such as Chinese, where each takes three bytes.
    let is_long = letters().count() >= 3 || (letters().count() == 2 && token.text.len() >= 6);
    let has_only_card_letters = letters().all(|c| CARD_LETTERS.contains(c.to_ascii_lowercase()));
    let names_rank_or_suit = rank_named(token.text).is_some() || suit_named(token.text).is_some();
    is_long && !has_only_card_letters && !names_rank_or_suit && !is_slip(token)
}

/// Whether a token is nearly a card, or stands where a card was lost.
pub fn is_slip(token: &Token) -> bool {
    static SLIP: Pattern = pattern!(
        // A spreadsheet or a script has lost the value, as in "#N/A" or "nan".
        r"^(#.+|nan|null",
        // The rank or the suit is wrong, as in "11S" or "7X".
        r"|\d\d?\D",
        // A card has one character too many, as in "KSx".
        r"|(10|[2-9TJQK])[CDHS♣♦♥♠].",
        // Cards are run together, and something else follows them, as in "KSQSx".
        r"|((10|[2-9TJQK])[CDHS♣♦♥♠]){2}.+",
        // A suit is left over because its rank was misspelt, as in "kng of spades".
        r"|clubs|diamonds|hearts|spades)$"
    );
    // The word "the" would match as the ten of hearts with one character too many.
    token.kind == Kind::Word && SLIP.is_match(token.text) && !token.is_one_of(&["the"])
}

/// Whether a token is a slip, or a card that can lie in a pile. Aces do not count, because "as"
/// and "ad" are words.
pub fn is_cardlike(token: &Token) -> bool {
    token.card().is_some_and(|card| card.rank() > 1) || is_slip(token)
}

/// The one of `names` that `word` most likely misspells or abbreviates, if any is close enough.
///
/// A name is close enough if it takes at most one edit for every four of its letters. It is also close enough
/// if the word has at least three letters, and is part of the name or begins with it.
pub fn closest_name<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(MAX_COMPARED_CHARS).flat_map(char::to_lowercase).collect();
    let close_names = names.into_iter().filter_map(|name| {
        let edits = strsim::osa_distance(&word, name);
        let is_misspelt = edits <= name.len().div_ceil(4);
        let overlaps = word.len() >= 3 && (name.contains(&word) || word.starts_with(name));
        (is_misspelt || overlaps).then_some((edits, name))
    });
    close_names.min().map(|(_, name)| name)
}
