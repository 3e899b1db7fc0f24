//! Judges words that are not notation: prose, a mistyped card, or a misspelt name.

use super::cards::{scan_card, scan_rank};

const CARD_WORDS: [&str; 19] = [
    "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king",
    "club", "diamond", "heart", "spade", "empty", "none",
];

/// Whether a word shows its line to be prose, because no slip in typing cards would give it.
pub fn is_prose(word: &str) -> bool {
    let letters = word.chars().filter(|c| c.is_alphabetic()).count();
    if letters == 0 {
        return word.bytes().filter(u8::is_ascii_digit).count() >= 3;
    }
    let lower = word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    let only_card_letters = lower.chars().all(|c| !c.is_alphabetic() || "tjqkacdhs".contains(c));
    let card_and_a_slip = scan_card(&lower).is_some_and(|(_, rest)| rest.len() < 2) && lower != "the";
    let is_long = letters >= 3 || letters == 2 && scan_rank(&lower).is_none() && lower.len() >= 6;
    is_long && !only_card_letters && !card_and_a_slip && !CARD_WORDS.contains(&lower.trim_end_matches('s'))
}

/// Whether a word is a number and one more character, as "7X" and "11S" are.
pub fn is_almost_a_card(word: &str) -> bool {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    matches!(word.len() - rest.len(), 1 | 2) && rest.chars().count() == 1 && rest != "."
}

/// The name that `word` most likely misspells or abbreviates.
pub fn likely<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(40).flat_map(char::to_lowercase).collect();
    let distance = |name: &str| match strsim::osa_distance(&word, name) {
        edits if edits <= name.len().div_ceil(4) => Some(edits),
        edits => (word.len() >= 3 && (name.contains(&word) || word.starts_with(name))).then_some(edits),
    };
    names.into_iter().filter_map(|name| Some((distance(name)?, name))).min().map(|(_, name)| name)
}

/// Whether `word` is `name` but for a slip or two.
pub fn is_close(word: &str, name: &str) -> bool {
    word.len() <= name.len() + 2 && strsim::osa_distance(&word.to_lowercase(), name) <= name.len() / 3
}
