//! What all the readers share: kinds of character, limits and the wording of refusals.

use std::fmt::Display;

use crate::{Error, Result};

/// The most bytes in a card, a move, a rule set, a deal's name or a range.
pub const MAX_PHRASE: usize = 1000;

/// Spaces of any kind, quotes, and the invisible marks that editors and web pages leave behind.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '"' | '\'' | '`' | '‘' | '’' | '“' | '”' | '„' | '«' | '»')
        || matches!(c, '\u{1A}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
}

/// What a spreadsheet puts between cells.
pub fn is_delimiter(c: char) -> bool {
    matches!(c, '\t' | ',' | ';')
}

pub fn is_separator(c: char) -> bool {
    is_blank(c) || is_delimiter(c)
}

pub fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '−')
}

pub fn strip_prefix_ignoring_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// The start of `text` for which `keep` holds, and the rest.
pub fn split_while(text: &str, keep: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !keep(c)).unwrap_or(text.len()))
}

/// A user's text for a message: cut short, and with control characters spelt out.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(44) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

pub fn is_not(text: &str, kind: impl Display) -> Error {
    Error::Notation(format!("{} is not {kind}", quoted(text)))
}

pub fn check_size(text: impl AsRef<[u8]>, kind: &str, most: usize) -> Result<()> {
    if text.as_ref().len() <= most {
        return Ok(());
    }
    let limit = if most >> 20 > 0 { format!("{} MiB", most >> 20) } else { format!("{most} bytes") };
    Err(Error::Notation(format!("the text of {kind} is longer than the limit of {limit}")))
}

/// A regular expression that ignores letter case, compiled when it is first needed.
pub type Pattern = std::sync::LazyLock<regex_lite::Regex>;

macro_rules! pattern {
    ($($part:literal),+) => {
        std::sync::LazyLock::new(|| regex_lite::Regex::new(concat!("(?i)", $($part),+)).unwrap())
    };
}
pub(super) use pattern;
