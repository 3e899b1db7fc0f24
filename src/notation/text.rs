//! What all the readers share: blanks, lines, comments, limits and the wording of refusals.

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

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn locate(self, error: Error) -> Error {
        reworded(error, |cause| format!("line {}: {cause}", self.number))
    }

    pub fn refuse(self, cause: impl Display) -> Error {
        self.locate(Error::Notation(cause.to_string()))
    }

    /// If the line begins with the words of `key`, what follows them and any `:` or `=`.
    pub fn value_of(self, key: &str) -> Option<&'a str> {
        let rest = key.split(' ').try_fold(self.text, |rest, word| {
            strip_prefix_ignoring_case(rest.trim_start_matches(|c| is_separator(c) || c == '_'), word)
        })?;
        let value = rest.trim_start_matches(|c| is_separator(c) || c == ':' || c == '=');
        (value.len() < rest.len() || rest.is_empty()).then(|| value.trim_end_matches(is_separator))
    }
}

/// The lines that say something, without their comments. Any line ending is taken.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let (mut rest, mut number) = (text.trim_start_matches('\u{FEFF}'), 0);
    std::iter::from_fn(move || {
        while !rest.is_empty() {
            let (line, end) =
                split_while(rest, |c| !matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}'));
            rest = end.strip_prefix("\r\n").unwrap_or(&end[end.chars().next().map_or(0, char::len_utf8)..]);
            number += 1;
            if !line.is_empty() && !is_decoration(without_comment(line)) {
                return Some(Line { number, text: without_comment(line) });
            }
        }
        None
    })
}

fn without_comment(line: &str) -> &str {
    // In "Pile #3" the sign is part of a label.
    let is_label = |at: usize| {
        let before = line[..at].trim_end_matches(' ').as_bytes().last_chunk::<4>();
        before.is_some_and(|word| word.eq_ignore_ascii_case(b"pile"))
            && line[at + 1..].starts_with(|c: char| c.is_ascii_digit())
    };
    let start = line.bytes().enumerate().find(|&(at, byte)| byte == b'#' && !is_label(at));
    let line = start.map_or(line, |(at, _)| &line[..at]);
    if line.trim_start_matches(is_blank).starts_with("// ") { "" } else { line }
}

/// An empty row, a ruled line or a Markdown fence.
fn is_decoration(line: &str) -> bool {
    let inner = line.trim_start_matches(is_separator);
    inner.is_empty()
        || matches!(line.trim(), "```text" | "```txt")
        || ["---", "===", "___", "***", "───"].iter().any(|rule| inner.starts_with(rule))
            && inner.chars().all(|c| is_separator(c) || "-=_*─".contains(c))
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

pub fn reworded(mut error: Error, reword: impl FnOnce(&str) -> String) -> Error {
    let (Error::Notation(cause) | Error::Layout(cause) | Error::IllegalMove(cause) | Error::Format(cause)) =
        &mut error;
    *cause = reword(cause);
    error
}

pub fn check_size(text: impl AsRef<[u8]>, kind: &str, most: usize) -> Result<()> {
    if text.as_ref().len() <= most {
        return Ok(());
    }
    let limit = if most >> 20 > 0 { format!("{} MiB", most >> 20) } else { format!("{most} bytes") };
    Err(Error::Notation(format!("the text of {kind} is longer than the limit of {limit}")))
}
