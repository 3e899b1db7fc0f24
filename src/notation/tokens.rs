//! Cuts text into lines and tokens, each with its place. Layouts and lists of moves are read from these.

use super::cards::{is_in_word, scan_card, scan_named_card, suit_named};
use super::text::{is_blank, is_dash, is_one_of, is_separator, split_while, strip_prefix_ignoring_case};
use super::words::is_cardlike;
use crate::Place;
use crate::engine::{Card, CardSet};

/// The words that make a label of the number after them, as in `Pile 3`.
const LABEL_NAMES: &[&str] = &["#", "p", "t", "pile", "col", "column", "stack", "tableau", "move"];
/// The ways to write an empty place, other than a dash or empty brackets.
const EMPTY_PLACE: &[&str] = &[".", "..", "_", "__", "·", "empty", "none", "nil"];
/// What a spreadsheet shows in a cell whose value it has lost.
const SPREADSHEET_ERRORS: &[&str] = &["#N/A", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#DIV/0!"];
/// A line that holds one of these, and no word or card, is a ruled line.
const RULED_LINE_MARKS: &[&str] = &["---", "===", "___", "***", "~~~", "──", "══"];
const EMPTY_QUOTES: &[&str] = &["\"\"", "''", "“”", "‘’", "``"];
const SPACES: [char; 2] = [' ', '\u{A0}'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Card(Card),
    /// A place without a card: `-`, `[]`, `""` or `empty`.
    Dash,
    /// An arrow, or a dash that touches the token before it, as in `5S-6S`.
    Link,
    Slash,
    /// `*`, `•`, `+` or `:` at the start of a line.
    Bullet,
    /// `3:`, `#3` or `Pile 3`.
    Label(usize),
    /// `3` or `Row 3`. It may number a pile or a row of a grid, or be a card that has lost its suit.
    Number(usize),
    Word,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub place: Place,
    /// The number of bytes before the token in its line.
    pub offset: usize,
}

impl Token<'_> {
    pub fn card(&self) -> Option<Card> {
        if let Kind::Card(card) = self.kind { Some(card) } else { None }
    }

    pub fn number(&self) -> Option<usize> {
        if let Kind::Label(number) | Kind::Number(number) = self.kind { Some(number) } else { None }
    }

    /// Tells whether the token is one of `words`, in either letter case.
    pub fn is_one_of(&self, words: &[&str]) -> bool {
        is_one_of(self.text, words)
    }

    /// Tells whether the token is a pair of quotes with nothing between them.
    pub fn is_empty_quotes(&self) -> bool {
        EMPTY_QUOTES.contains(&self.text)
    }

    /// Returns the offset of the first byte after the token.
    pub fn end_offset(&self) -> usize {
        self.offset + self.text.len()
    }

    /// Returns the number of characters before the token in its line.
    pub fn left(&self) -> usize {
        self.place.column - 1
    }

    /// Returns the number of characters in its line up to the token's end.
    pub fn right(&self) -> usize {
        self.left() + self.text.chars().count()
    }
}

/// A line of text, and an iterator over its tokens. Spaces, commas, quotes and brackets are not tokens.
#[derive(Clone, Copy, Default)]
pub struct Line<'a> {
    /// The part of the line that has not been read yet.
    pub text: &'a str,
    /// Lines count from 1.
    pub number: usize,
    bytes_read: usize,
    characters_read: usize,
    previous_token: &'a str,
    /// The last character that was read, if it was not part of a token.
    previous_mark: Option<char>,
}

/// Yields each line of a text with its comment, which may be empty. Any line ending is taken.
pub fn lines(text: &str) -> impl Iterator<Item = (Line<'_>, Line<'_>)> + Clone {
    let texts = text
        .trim_start_matches('\u{FEFF}')
        .lines()
        .flat_map(|text| text.trim_end_matches('\r').split(['\r', '\u{85}', '\u{2028}', '\u{2029}']));
    (1..).zip(texts).map(|(number, text)| split_off_comment(text, number))
}

fn split_off_comment(whole: &str, number: usize) -> (Line<'_>, Line<'_>) {
    let mut marks = whole.match_indices(['#', '/']).map(|(offset, _)| offset);
    let Some(start) = marks.find(|&offset| starts_comment(whole, offset)) else {
        return (Line::of(whole, number), Line::of("", number));
    };
    let (text, comment) = whole.split_at(whole[..start].trim_end_matches(' ').len());
    (Line::of(text, number), Line { characters_read: text.chars().count(), ..Line::of(comment, number) })
}

/// Tells whether the `#` or `/` at `offset` begins a comment. It does not if that would hide cards or moves.
fn starts_comment(line: &str, offset: usize) -> bool {
    let before = line[..offset].trim_end_matches(is_blank);
    // This is only looked at, so its line number does not matter.
    let mut after = Line::of(&line[offset + 1..], 0);
    match line.as_bytes()[offset..] {
        // "Game #42" ends in a comment, but in "Pile #3", "#1 KS #2" and "#3 5S-6S" the numbers are labels.
        [b'#', b'0'..=b'9', ..] => {
            let is_notation = |token: Token| token.is_one_of(&["r", "redeal"]) || is_cardlike(&token);
            // "ile" ends both "Pile" and "pile".
            let is_label = before.ends_with("ile") || before.contains('#') || after.any(is_notation);
            !is_label
        }
        [b'#', ..] => !starts_with_spreadsheet_error(&line[offset..]),
        // "KS // a note" has a comment, but "KS // QS" and the mistyped "KS // QSx" have a doubled slash.
        [b'/', b'/', ..] => {
            before.is_empty()
                || after
                    .find(|next| next.kind != Kind::Slash)
                    .is_some_and(|next| next.kind == Kind::Word && !is_cardlike(&next))
        }
        _ => false,
    }
}

fn starts_with_spreadsheet_error(text: &str) -> bool {
    SPREADSHEET_ERRORS.iter().any(|error| strip_prefix_ignoring_case(text, error).is_some())
}

impl<'a> Line<'a> {
    pub fn of(text: &'a str, number: usize) -> Self {
        Self { text, number, ..Self::default() }
    }

    /// Returns the next token without moving past it.
    pub fn first(mut self) -> Option<Token<'a>> {
        self.next()
    }

    /// Tells whether this is a ruled line, such as `-----` or `|---|---|`, or a Markdown code fence.
    pub fn is_ruled(&self) -> bool {
        if self.text.starts_with(char::is_alphanumeric) {
            return false;
        }
        if let Some(language) = self.text.trim().strip_prefix("```") {
            return language.chars().all(|c| c.is_ascii_alphabetic());
        }
        let has_word_or_card = self.text.contains(|c: char| c.is_alphanumeric() || ('🂡'..='🃞').contains(&c));
        !has_word_or_card && RULED_LINE_MARKS.iter().any(|rule| self.text.contains(rule))
    }

    /// Scans the token that begins with the character `first`, or returns `None` if that only parts tokens.
    fn scan_token(&self, first: char, touches_previous: bool) -> Option<(Kind, &'a str)> {
        let after = &self.text[first.len_utf8()..];
        let begins_line = self.previous_token.is_empty();
        let follows_closing_mark = self.previous_mark.is_some_and(|mark| ")]}\"'”’`*".contains(mark));
        // A pair of empty quotes is an empty place, unless its first quote closes something, as in
        // `"KS""QS"`.
        if !touches_previous
            && self.previous_mark != Some(first)
            && let Some(rest) = strip_empty_quotes(self.text)
        {
            return Some((Kind::Dash, rest));
        }
        match first {
            ' ' => None,
            '/' => Some((Kind::Slash, after)),
            '*' | '•' | ':' | '+' if begins_line && (after.is_empty() || after.starts_with(' ')) => {
                Some((Kind::Bullet, after))
            }
            '[' | '(' | '{' => {
                after.trim_start().strip_prefix([']', ')', '}']).map(|rest| (Kind::Dash, rest))
            }
            '#' if starts_with_spreadsheet_error(self.text) => {
                let (_, rest) = split_while(after, |c| !is_separator(c));
                Some((Kind::Word, rest))
            }
            // This marks a quotation in an e-mail or in Markdown.
            '>' if begins_line => None,
            // This is a full stop.
            '.' if (touches_previous || follows_closing_mark) && !after.starts_with('.') => None,
            '|' | '│' | ':' | '*' | ')' | ']' | '}' => None,
            _ if is_separator(first) => None,
            _ if is_dash(first) || is_in_arrow(first) => {
                let (mark, rest) = split_while(self.text, |c| is_dash(c) || is_in_arrow(c));
                let is_link = touches_previous || mark.contains(is_in_arrow);
                Some((if is_link { Kind::Link } else { Kind::Dash }, rest))
            }
            _ => Some(self.scan_word(first, touches_previous)),
        }
    }

    /// Scans a card, a label or a number, or failing those any word.
    fn scan_word(&self, first: char, touches_previous: bool) -> (Kind, &'a str) {
        if let Some((card, rest)) = scan_card(self.text) {
            let follows_card = touches_previous && scan_card(self.previous_token).is_some();
            if follows_card || ends_word_of_cards(rest) {
                return (Kind::Card(card), rest);
            }
        }
        // In "♣ 5 ♦ 2" each rank belongs to the suit before it, so "5 ♦" is not a card there.
        if let Some((card, rest)) = scan_named_card(self.text)
            && suit_named(self.previous_token).is_none()
        {
            return (Kind::Card(card), rest);
        }
        if let Some(label_or_number) = scan_label_or_number(self.text) {
            return label_or_number;
        }
        // Any other mark makes a word with its own repeats, such as "??".
        let (word, rest) = if is_in_word(first) {
            split_while(self.text, is_in_word)
        } else {
            split_while(self.text, |c| c == first)
        };
        (if is_one_of(word, EMPTY_PLACE) { Kind::Dash } else { Kind::Word }, rest)
    }
}

impl<'a> Iterator for Line<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let mut touches_previous = !matches!(self.previous_token, "" | "/");
        loop {
            let first = self.text.chars().next()?;
            if let Some((kind, rest)) = self.scan_token(first, touches_previous) {
                let text = &self.text[..self.text.len() - rest.len()];
                let place = Place { line: self.number, column: self.characters_read + 1 };
                let token = Token { kind, text, place, offset: self.bytes_read };
                self.text = rest;
                self.bytes_read += text.len();
                self.characters_read += text.chars().count();
                self.previous_token = text;
                self.previous_mark = None;
                return Some(token);
            }
            self.text = &self.text[first.len_utf8()..];
            self.bytes_read += first.len_utf8();
            self.characters_read += 1;
            self.previous_mark = Some(first);
            touches_previous = false;
        }
    }
}

/// Removes a pair of quotes with nothing between them. In `"""KS` the quotes open something, and are kept.
fn strip_empty_quotes(text: &str) -> Option<&str> {
    let rest = EMPTY_QUOTES.iter().find_map(|quotes| text.strip_prefix(quotes))?;
    let opens_something =
        rest.starts_with(|c: char| is_in_word(c) || text.starts_with(c)) || scan_card(rest).is_some();
    if opens_something { None } else { Some(rest) }
}

fn is_in_arrow(c: char) -> bool {
    matches!(c, '>' | '=' | '→' | '⇒' | '⟶' | '➔' | '➜' | '➡' | '\u{FE0F}')
}

/// Tells whether the rest of a word holds only cards, and perhaps an F for the foundation. This is what
/// makes cards of `5S6S` and `5SF`, but not of `5Sx`.
fn ends_word_of_cards(mut rest: &str) -> bool {
    while let Some((_, after_card)) = scan_card(rest) {
        rest = after_card;
    }
    !rest.trim_start_matches(['f', 'F']).starts_with(is_in_word)
}

/// Scans a label such as `3:`, `3)`, `#3` or `Pile 3`, or a number such as `3` or `Row 3:`.
fn scan_label_or_number(text: &str) -> Option<(Kind, &str)> {
    let (name, rest) = split_while(text, |c| c.is_ascii_alphabetic() || c == '#');
    let has_label_name = is_one_of(name, LABEL_NAMES);
    if !(has_label_name || name.is_empty() || name.eq_ignore_ascii_case("row")) {
        return None;
    }
    let rest = rest.trim_start_matches(|c| SPACES.contains(&c) || c == '#' || c == '_');
    let (digits, rest) = split_while(rest, char::is_numeric);
    let number = digits.parse().ok()?;

    let after_closing_mark = strip_closing_mark(rest);
    if after_closing_mark.is_none() && rest.starts_with(is_in_word) {
        return None;
    }
    let is_label = has_label_name || (name.is_empty() && after_closing_mark.is_some());
    let kind = if is_label { Kind::Label(number) } else { Kind::Number(number) };
    Some((kind, after_closing_mark.unwrap_or(rest)))
}

/// Removes the `:`, `.` or `)` that closes a label, unless it is part of a time or a date such as `10:30`.
fn strip_closing_mark(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(SPACES).strip_prefix([':', '.', ')'])?;
    let number_goes_on = rest.starts_with(char::is_numeric) && scan_card(rest).is_none();
    if number_goes_on { None } else { Some(rest) }
}

/// Returns the cards that these tokens name.
pub fn cards_among<'a>(tokens: impl IntoIterator<Item = &'a Token<'a>>) -> CardSet {
    tokens.into_iter().filter_map(Token::card).fold(CardSet::EMPTY, |cards, card| cards | card.set())
}
