//! Cuts text into numbered lines, and drops comments and decoration.

use std::fmt::Display;

use super::cards::scan_card;
use super::text::{is_blank, is_separator, reworded, split_while, strip_prefix_ignoring_case};
use super::words::is_prose;
use crate::Error;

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
            let text = without_comment(line);
            if !text.is_empty() && !is_decoration(text) {
                return Some(Line { number, text });
            }
        }
        None
    })
}

fn without_comment(line: &str) -> &str {
    let bytes = line.as_bytes();
    let starts_comment = |&at: &usize| match bytes[at..] {
        [b'#', ..] => !is_number_sign(&line[..at], &line[at + 1..]) && !is_spreadsheet_error(&line[at + 1..]),
        // Between cards, two slashes are more likely a slip.
        [b'/', b'/', ..] => {
            let next = split_while(line[at + 2..].trim_start(), |c| !c.is_whitespace() && c != '/').0;
            line[..at].chars().rev().all(is_blank) || is_prose(next)
        }
        _ => false,
    };
    (0..bytes.len()).find(starts_comment).map_or(line, |at| &line[..at])
}

/// Whether the `#` between these two numbers a pile or a move, as in "Pile #3" and "#3: 5S-6S".
fn is_number_sign(before: &str, after: &str) -> bool {
    let (digits, rest) = split_while(after, |c| c.is_ascii_digit());
    let rest = rest.trim_start_matches(|c| is_separator(c) || ":.)".contains(c));
    let next = split_while(rest, |c| !is_separator(c) && c != '#').0;
    let is_notation = next.eq_ignore_ascii_case("r")
        || scan_card(next)
            .is_some_and(|(card, rest)| card.rank() > 1 && !rest.starts_with(char::is_alphabetic));
    let word = before.trim_end_matches(' ').as_bytes().last_chunk::<4>();
    !digits.is_empty()
        && (word.is_some_and(|word| word.eq_ignore_ascii_case(b"pile"))
            || is_notation && before.chars().rev().all(is_blank))
}

/// A cell that has lost its value must not hide the rest of its row.
fn is_spreadsheet_error(after: &str) -> bool {
    ["N/A", "REF!", "VALUE!", "NAME?", "NUM!", "NULL!", "DIV/0!"].iter().any(|error| after.starts_with(error))
}

/// An empty row, a ruled line or a Markdown fence.
fn is_decoration(line: &str) -> bool {
    let inner = line.trim_start_matches(is_separator);
    inner.is_empty()
        || matches!(line.trim(), "```text" | "```txt")
        || ["---", "===", "___", "***", "───"].iter().any(|rule| inner.starts_with(rule))
            && inner.chars().all(|c| is_separator(c) || "-=_*─".contains(c))
}
