//! Finds the labels that take more than one token to recognise: `1st pile:`, `A:` and `"3":`.
//!
//! They become tokens of the kind `Label`, which `3:` and `Pile 3` already are.

use crate::notation::text::is_one_of;
use crate::notation::tokens::{Kind, Token};

const PILE_WORDS: &[&str] = &["pile", "column", "col", "stack"];
const ORDINALS: [[&str; 2]; 12] = [
    ["1st", "first"],
    ["2nd", "second"],
    ["3rd", "third"],
    ["4th", "fourth"],
    ["5th", "fifth"],
    ["6th", "sixth"],
    ["7th", "seventh"],
    ["8th", "eighth"],
    ["9th", "ninth"],
    ["10th", "tenth"],
    ["11th", "eleventh"],
    ["12th", "twelfth"],
];
const LETTERS: [&str; 12] = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"];

/// Remembers the letters that the lines so far have used.
#[derive(Default)]
pub struct LabelFinder {
    has_seen_a: bool,
}

impl LabelFinder {
    /// Returns the tokens of `line`, with each label made into one token.
    pub fn find<'a>(&mut self, line: &'a str, tokens: &[Token<'a>]) -> Vec<Token<'a>> {
        let mut found = Vec::with_capacity(tokens.len());
        let mut rest = tokens;
        while let Some(&first) = rest.first() {
            let (token, length) = match self.scan_label(line, rest) {
                Some((number, length)) => {
                    let text = &line[first.offset..rest[length - 1].end_offset()];
                    (Token { kind: Kind::Label(number), text, ..first }, length)
                }
                None => (first, 1),
            };
            found.push(token);
            rest = &rest[length..];
        }
        found
    }

    /// Returns the pile's number and the number of tokens in its label, if `tokens` begin with one.
    fn scan_label(&mut self, line: &str, tokens: &[Token]) -> Option<(usize, usize)> {
        let (name, length) = match tokens {
            [first, ..] if !matches!(first.kind, Kind::Word | Kind::Number(_)) => return None,
            [word, name, ..] if word.is_one_of(PILE_WORDS) && name.kind == Kind::Word => (name, 2),
            [name, word, ..] if word.is_one_of(PILE_WORDS) && word.kind == Kind::Word => (name, 2),
            _ => (&tokens[0], 1),
        };
        // "First pile is blocked" and "A: my game" are titles.
        let after = &line[tokens[length - 1].end_offset()..];
        if tokens.get(length).is_some_and(|next| next.kind == Kind::Word && !could_begin_label(next)) {
            return None;
        }
        if let Kind::Number(number) = name.kind {
            let is_quoted_key = after.starts_with("\":") || after.starts_with("':");
            return is_quoted_key.then_some((number, length));
        }
        // Without a word such as "pile", a name is a label only if a mark closes it, as in "A:" or "1st)".
        let is_closed = after.trim_start_matches(['"', '\'', '*']).starts_with([':', ')', '.']);
        if length == 1 && !is_closed {
            return None;
        }
        if let Some(index) = ORDINALS.iter().position(|names| is_one_of(name.text, names)) {
            return Some((index + 1, length));
        }
        // Letters must begin at A, because "C:" and "D:" alone would more likely name suits.
        let index = LETTERS.iter().position(|letter| name.is_one_of(&[letter]))?;
        self.has_seen_a |= index == 0;
        self.has_seen_a.then_some((index + 1, length))
    }
}

/// After the label of an empty pile comes the next label, as in `A: B: KS`.
fn could_begin_label(word: &Token) -> bool {
    word.is_one_of(&LETTERS) || word.is_one_of(PILE_WORDS) || word.is_one_of(ORDINALS.as_flattened())
}
