//! Cuts text into lines and tokens, each with its place. Layouts and lists of moves are read from these.

use super::cards::{is_in_word, scan_card, scan_named_card, suit_named};
use super::text::{Pattern, is_blank, is_dash, is_separator, pattern, split_while};
use super::words::is_cardlike;
use crate::Place;
use crate::engine::Card;

static RULED: Pattern = pattern!(r"^\s*```[a-z]*\s*$|^[^\w🂡-🃞]*(---|===|___+|\*\*\*|~~~|──|══)[^\w🂡-🃞]*$");
static LOST_VALUE: Pattern = pattern!(r"^#(N/A|REF!|VALUE!|NAME\?|NUM!|NULL!|DIV/0!)");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Card(Card),
    /// `-` or `empty`: a place without a card.
    Dash,
    /// An arrow, or a dash that is joined to the word before it.
    Link,
    Slash,
    /// `*`, `•` or `:` at the start of a line.
    Bullet,
    /// `3:`, `#3` or `Pile 3`.
    Label(usize),
    /// `3` or `Row 3`: a pile, a row of a grid, or a card that has lost its suit.
    Number(usize),
    Word,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub place: Place,
    pub cell: usize,
    /// Its edges on the page, in characters.
    pub left: usize,
    pub right: usize,
}

impl Token<'_> {
    pub fn card(&self) -> Option<Card> {
        if let Kind::Card(card) = self.kind { Some(card) } else { None }
    }

    pub fn number(&self) -> Option<usize> {
        if let Kind::Label(number) | Kind::Number(number) = self.kind { Some(number) } else { None }
    }

    /// Whether it is one of `words`, which spaces part.
    pub fn is(&self, words: &str) -> bool {
        is_one_of(self.text, words)
    }
}

/// What is left of a line. It yields its tokens.
#[derive(Clone, Copy, Default)]
pub struct Line<'a> {
    pub text: &'a str,
    pub number: usize,
    pub cell: usize,
    /// What parts its cells: the strongest mark that it has, so that `KS, QS; JS` is two.
    pub delimiter: char,
    column: usize,
    is_quoted: bool,
    previous: &'a str,
}

/// Each line and its comment. Any line ending is taken.
pub fn lines(text: &str) -> impl Iterator<Item = (Line<'_>, Line<'_>)> + Clone {
    let texts = text.trim_start_matches('\u{FEFF}').lines().map(|text| text.trim_end_matches('\r'));
    let texts = texts.flat_map(|text| text.split(['\r', '\u{85}', '\u{2028}', '\u{2029}']));
    (1..).zip(texts).map(|(number, whole)| {
        if whole.is_empty() {
            return (Line::of(whole, number), Line::of(whole, number));
        }
        let start = whole.match_indices(['#', '/']).map(|(at, _)| at).find(|&at| starts_comment(whole, at));
        let text = start.map_or(whole, |at| whole[..at].trim_end_matches(' '));
        let mark = ["|", "│", "],", "\t", ";", ","].into_iter().find(|mark| text.trim().contains(mark));
        let delimiter = mark.and_then(|mark| mark.chars().next()).unwrap_or('\t');
        let line = Line { delimiter, ..Line::of(text, number) };
        (line, Line { text: &whole[text.len()..], column: text.chars().count(), ..line })
    })
}

/// Neither `#3 5S-6S`, nor a cell that has lost its value, nor a doubled slash may hide the rest of a line.
fn starts_comment(line: &str, at: usize) -> bool {
    let (before, mut after) = (line[..at].trim_end_matches(is_blank), Line::of(&line[at + 1..], 0));
    let is_notation = |token: Token| token.is("r redeal") || is_cardlike(&token);
    match line.as_bytes()[at..] {
        [b'#', b'0'..=b'9', ..] => {
            !(before.ends_with("ile") || before.contains('#') || after.any(is_notation))
        }
        [b'#', ..] => !LOST_VALUE.is_match(&line[at..]),
        [_, b'/', ..] => before.is_empty() || after.nth(1).is_some_and(|next| next.kind == Kind::Word),
        _ => false,
    }
}

impl<'a> Line<'a> {
    pub fn of(text: &'a str, number: usize) -> Self {
        Self { text, number, ..Self::default() }
    }

    pub fn first(mut self) -> Option<Token<'a>> {
        self.next()
    }

    /// Whether it is a ruled line or a Markdown fence.
    pub fn is_ruled(&self) -> bool {
        self.text.starts_with(|c: char| !c.is_alphanumeric()) && RULED.is_match(self.text)
    }

    /// The token that begins here with `first`, if one does, and the rest.
    fn scan_token(&self, first: char, is_joined: bool) -> Option<(Kind, &'a str)> {
        let (after, is_first) = (&self.text[first.len_utf8()..], self.previous.is_empty());
        let is_arrow = |c| matches!(c, '>' | '=' | '→' | '⇒' | '⟶' | '➔' | '➜' | '➡' | '\u{FE0F}');
        Some(match first {
            ' ' => return None,
            '/' => (Kind::Slash, after),
            '*' | '•' | ':' | '+' if is_first && !after.starts_with(|c| c != ' ') => (Kind::Bullet, after),
            '[' if after.trim_start().starts_with(']') => (Kind::Dash, after),
            '#' if LOST_VALUE.is_match(self.text) => (Kind::Word, split_while(after, |c| !is_separator(c)).1),
            '>' if is_first => return None,
            '.' if is_joined && !after.starts_with('.') => return None,
            _ if is_separator(first) || "|│:*()[]{}".contains(first) => return None,
            _ if is_dash(first) || is_arrow(first) => {
                let (mark, rest) = split_while(self.text, |c| is_dash(c) || is_arrow(c));
                (if is_joined || mark.contains(is_arrow) { Kind::Link } else { Kind::Dash }, rest)
            }
            _ => self.scan_word(first, is_joined),
        })
    }

    fn scan_word(&self, first: char, is_joined: bool) -> (Kind, &'a str) {
        // Cards may be run together, as in 5S6S and 5SF.
        let end = || std::iter::successors(Some(self.text), |rest| Some(scan_card(rest)?.1)).last();
        let is_run = || end().is_some_and(|end| !end.trim_start_matches(['f', 'F']).starts_with(is_in_word));
        let is_in_run = is_joined && scan_card(self.previous).is_some();
        // In "♣ 5 ♦ 2" a rank belongs to the suit before it.
        let named = || scan_named_card(self.text).filter(|_| suit_named(self.previous).is_none());
        if let Some((card, rest)) = scan_card(self.text).filter(|_| is_in_run || is_run()).or_else(named) {
            return (Kind::Card(card), rest);
        }
        let (word, rest) = split_while(self.text, |c| c == first || is_in_word(first) && is_in_word(c));
        let is_dash = is_one_of(word, ". .. _ __ · empty none");
        scan_label(self.text).unwrap_or((if is_dash { Kind::Dash } else { Kind::Word }, rest))
    }
}

fn scan_label(text: &str) -> Option<(Kind, &str)> {
    let (name, rest) = split_while(text, |c| c.is_ascii_alphabetic() || c == '#');
    let (digits, rest) = split_while(rest.trim_start_matches([' ', '\u{A0}', '#', '_']), char::is_numeric);
    let is_named = is_one_of(name, "# p pile col column stack tableau move");
    let number = digits.parse().ok().filter(|_| is_named || name.is_empty() || is_one_of(name, "row"))?;
    // Not the start of a date or a time.
    let ends = |rest: &&str| !rest.starts_with(char::is_numeric) || scan_card(rest).is_some();
    let closed = rest.trim_start_matches([' ', '\u{A0}']).strip_prefix([':', '.', ')']).filter(ends);
    let is_label = is_named || name.is_empty() && closed.is_some();
    let rest = closed.or(Some(rest).filter(|rest| !rest.starts_with(is_in_word)))?;
    Some((if is_label { Kind::Label(number) } else { Kind::Number(number) }, rest))
}

fn is_one_of(text: &str, words: &str) -> bool {
    words.as_bytes().split(|&byte| byte == b' ').any(|word| word.eq_ignore_ascii_case(text.as_bytes()))
}

impl<'a> Iterator for Line<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let mut is_joined = !matches!(self.previous, "" | "/");
        loop {
            let (first, left) = (self.text.chars().next()?, self.column);
            if let Some((kind, rest)) = self.scan_token(first, is_joined) {
                let text = &self.text[..self.text.len() - rest.len()];
                (self.text, self.column, self.previous) = (rest, left + text.chars().count(), text);
                let place = Place { line: self.number, column: left + 1 };
                return Some(Token { kind, text, place, cell: self.cell, left, right: self.column });
            }
            self.is_quoted ^= first == '"';
            self.cell += usize::from(first == self.delimiter && !self.is_quoted);
            (self.text, self.column, is_joined) = (&self.text[first.len_utf8()..], left + 1, false);
        }
    }
}
