//! What all the readers share: kinds of character, limits and the wording of refusals.

use std::fmt::Display;

use crate::{Error, Result};

/// The most bytes in a card, a move, a rule set, a deal's name or a range.
pub const MAX_PHRASE: usize = 1000;
/// The most characters of a user's text that a message repeats.
const MAX_QUOTED: usize = 44;
const MIB: usize = 1 << 20;

/// Tells whether a character is a space of any kind, a quote or an invisible mark.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_quote(c) || is_invisible(c)
}

pub fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '‘' | '’' | '“' | '”' | '„' | '«' | '»')
}

/// Editors and web pages leave these behind: an end-of-file mark, zero-width spaces and a byte order mark.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{1A}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
}

/// Tells whether a spreadsheet could put this character between its cells.
pub fn is_delimiter(c: char) -> bool {
    matches!(c, '\t' | ',' | ';')
}

pub fn is_separator(c: char) -> bool {
    is_blank(c) || is_delimiter(c)
}

/// Tells whether a character is a hyphen, a dash of any length or a minus sign.
pub fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '−')
}

/// Tells whether `text` is one of `words`, in either letter case.
pub fn is_one_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

pub fn strip_prefix_ignoring_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Splits `text` before the first character for which `keep` is false.
pub fn split_while(text: &str, keep: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !keep(c)).unwrap_or(text.len()))
}

/// Quotes a user's text for a message. A long text is cut short, and control characters are spelt out.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Makes an error such as `"1S" is not a card`, where `kind` is "a card".
pub fn is_not(text: &str, kind: impl Display) -> Error {
    Error::Notation(format!("{} is not {kind}", quoted(text)))
}

/// Refuses a text of more than `most` bytes. The message calls the text `kind`, such as "a layout".
pub fn check_size(text: impl AsRef<[u8]>, kind: &str, most: usize) -> Result<()> {
    if text.as_ref().len() <= most {
        return Ok(());
    }
    let limit = if most >= MIB { format!("{} MiB", most / MIB) } else { format!("{most} bytes") };
    Err(Error::Notation(format!("the text of {kind} is longer than the limit of {limit}")))
}

/// A regular expression that ignores letter case, and is compiled when it is first needed.
pub type Pattern = std::sync::LazyLock<regex_lite::Regex>;

/// Makes a `Pattern` from one or more string literals, which are joined.
macro_rules! pattern {
    ($($part:literal),+) => {
        std::sync::LazyLock::new(|| regex_lite::Regex::new(concat!("(?i)", $($part),+)).unwrap())
    };
}
pub(super) use pattern;
