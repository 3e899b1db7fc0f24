//! Cuts one line into items, each with its place in cells and in characters.

use std::ops::Range;

use crate::Error;
use crate::engine::Card;
use crate::notation::cards::{not_a_card, scan_card};
use crate::notation::lines::Line;
use crate::notation::text::{
    is_dash, is_delimiter, is_separator, reworded, split_while, strip_prefix_ignoring_case,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Card(Card),
    /// `-`: an empty pile, or an empty place in a grid.
    Nothing,
    Slash,
    /// `3:` or `Pile 3`.
    Label(usize),
    /// One or two digits alone: a label, or a card that has lost its suit.
    Number(usize),
    Word,
}

pub struct Item<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub line: usize,
    pub cell: usize,
    pub span: Range<usize>,
}

impl Item<'_> {
    /// Blames this item, in the pile with the index `pile`, for `error`.
    pub fn locate(&self, pile: usize, error: Error) -> Error {
        reworded(error, |cause| format!("line {}, pile {}: {cause}", self.line, pile + 1))
    }

    pub fn card(&self, pile: usize) -> crate::Result<Card> {
        match self.kind {
            Kind::Card(card) => Ok(card),
            _ => Err(self.locate(pile, not_a_card(self.text))),
        }
    }
}

pub struct Row<'a> {
    pub line: Line<'a>,
    pub items: Vec<Item<'a>>,
    pub cells: usize,
}

impl<'a> Row<'a> {
    pub fn new(line: Line<'a>) -> Self {
        let (mut rest, mut column) = (line.text, 0);
        let mut row = Self { line, items: Vec::with_capacity((rest.len() / 2).min(64)), cells: 1 };
        while let Some(first) = rest.chars().next() {
            if is_separator(first) {
                row.cells += usize::from(is_delimiter(first));
                (rest, column) = (&rest[first.len_utf8()..], column + 1);
                continue;
            }
            let (kind, after) = scan_item(rest);
            let text = &rest[..rest.len() - after.len()];
            let span = column..column + text.chars().count();
            (rest, column) = (after, span.end);
            if !(kind == Kind::Word && row.items.is_empty() && introduces_piles(text)) {
                row.items.push(Item { kind, text, line: line.number, cell: row.cells - 1, span });
            }
        }
        row
    }

    pub fn cards(&self) -> impl Iterator<Item = Card> {
        self.items.iter().filter_map(|item| if let Kind::Card(card) = item.kind { Some(card) } else { None })
    }

    pub fn is_delimited(&self) -> bool {
        self.cells > 1
    }

    /// Whether the row is long and, unlike any pile, mostly fails to build down after its fourth card.
    pub fn is_crosswise(&self) -> bool {
        let breaks = |pair: &&[Item]| match (pair[0].kind, pair[1].kind) {
            (Kind::Card(beneath), Kind::Card(card)) => beneath.rank() != card.rank() + 1,
            _ => true,
        };
        self.items.len() >= 7
            && 2 * self.items.windows(2).skip(3).filter(breaks).count() > self.items.len() - 4
    }
}

fn ends_item(c: char) -> bool {
    is_separator(c) || c == '/'
}

fn scan_item(text: &str) -> (Kind, &str) {
    if let Some(rest) = text.strip_prefix('/') {
        return (Kind::Slash, rest);
    }
    if let Some((card, rest)) = scan_card(text)
        && rest.chars().next().is_none_or(ends_item)
    {
        return (Kind::Card(card), rest);
    }
    scan_label(text).unwrap_or_else(|| {
        let (word, rest) = split_while(text, |c| !ends_item(c));
        let is_nothing = word.len() <= 6 && word.chars().all(is_dash)
            || ["empty", "(empty)"].iter().any(|name| word.eq_ignore_ascii_case(name));
        (if is_nothing { Kind::Nothing } else { Kind::Word }, rest)
    })
}

fn scan_label(text: &str) -> Option<(Kind, &str)> {
    let named =
        ["pile", "column", "col", "stack", "p"].iter().find_map(|n| strip_prefix_ignoring_case(text, n));
    let named = named.or(text.strip_prefix('#'));
    let number = named.map_or(text, |rest| rest.trim_start_matches([' ', '\u{A0}', '#', '_']));
    let (digits, rest) = split_while(number, |c| c.is_ascii_digit());
    let number = digits.parse().ok().filter(|_| digits.len() <= 2)?;
    match rest.trim_start_matches([' ', '\u{A0}']).strip_prefix([':', '.', ')']) {
        // Not the start of a date or a time.
        Some(rest) if !rest.starts_with(|c: char| c.is_ascii_digit()) || scan_card(rest).is_some() => {
            Some((Kind::Label(number), rest))
        }
        None if rest.chars().next().is_none_or(ends_item) => {
            Some((if named.is_some() { Kind::Label(number) } else { Kind::Number(number) }, rest))
        }
        _ => None,
    }
}

fn introduces_piles(word: &str) -> bool {
    ["layout:", "piles:", "tableau:"].iter().any(|name| word.eq_ignore_ascii_case(name))
}
