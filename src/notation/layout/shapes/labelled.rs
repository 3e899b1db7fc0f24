//! Labelled piles. Each goes where its label says, and a pile that is not named is empty.
//!
//! ```text
//! Pile 1: KS QS       1st pile: KS QS       A) KS QS       1,KS,QS
//! Pile 3: JS          3rd pile: JS          C) JS          3,JS
//! ```
//!
//! A line may hold several labels. A pile goes on to further lines only if its label has a line to itself.

use super::Shape;
use crate::Result;
use crate::engine::PILES;
use crate::notation::layout::messages::Fault;
use crate::notation::layout::page::{Page, Row, Separator};
use crate::notation::layout::reading::{Reading, TokenPiles};
use crate::notation::tokens::{Kind, Token};

pub fn has_labels(page: &Page) -> bool {
    has_numbered_rows(page) || page.tokens().any(|token| matches!(token.kind, Kind::Label(_)))
}

/// Bare numbers are labels only if every row begins with one. A few would more likely be mistyped cards.
pub fn has_numbered_rows(page: &Page) -> bool {
    page.rows.len() > 1 && page.rows.iter().all(|row| row.first().number().is_some())
}

pub fn read(page: &Page) -> Reading {
    Reading::new(Shape::Labelled, piles(page))
}

fn piles<'a>(page: &Page<'a>) -> Result<TokenPiles<'a>> {
    let has_numbered_rows = has_numbered_rows(page);
    let label = |index: usize, token: &Token| match token.kind {
        Kind::Label(number) => Some(number),
        Kind::Number(number) if index == 0 && has_numbered_rows => Some(number),
        _ => None,
    };
    // Programs number the piles from 0. That is believed only if all twelve are there.
    let labels = page.rows.iter().flat_map(|row| row.tokens.iter().enumerate());
    let counts_from_zero = labels.filter_map(|(index, token)| label(index, token)).eq(0..PILES);

    let mut reader = Reader { piles: vec![Vec::new(); PILES], label_lines: [None; PILES], open_pile: None };
    for row in &page.rows {
        reader.begin_line();
        for (index, token) in row.tokens.iter().enumerate() {
            if ends_a_pile(row, index) {
                reader.open_pile = None;
            }
            match label(index, token) {
                Some(number) if counts_from_zero => reader.open(number + 1, token)?,
                Some(number) => reader.open(number, token)?,
                None => reader.add(token)?,
            }
        }
    }
    Ok(reader.piles)
}

/// A slash ends a pile. So does a bar, unless the row is a table's and has one between all its cards.
fn ends_a_pile(row: &Row, gap_index: usize) -> bool {
    // This gives `None` for a gap that does not have a card on each side.
    let bar_between_cards = |index: usize| {
        let has_cards_beside = (1..row.len()).contains(&index)
            && row.tokens[index - 1..=index].iter().all(|token| token.card().is_some());
        has_cards_beside.then(|| row.gaps[index].separator == Separator::Bar)
    };
    let neighbour_has_no_bar =
        || [gap_index - 1, gap_index + 1].into_iter().any(|index| bar_between_cards(index) == Some(false));
    row.gaps[gap_index].separator == Separator::Slash
        || (bar_between_cards(gap_index) == Some(true) && neighbour_has_no_bar())
}

struct Reader<'a> {
    piles: TokenPiles<'a>,
    /// The line in which each pile's label was found.
    label_lines: [Option<usize>; PILES],
    /// The index of the pile that takes the next card.
    open_pile: Option<usize>,
}

impl<'a> Reader<'a> {
    /// Closes the open pile if its cards began in the same line as its label.
    fn begin_line(&mut self) {
        if let Some(index) = self.open_pile
            && self.piles[index].first().map(|card| card.place.line) == self.label_lines[index]
        {
            self.open_pile = None;
        }
    }

    fn open(&mut self, number: usize, label: &Token) -> Result<()> {
        if number == PILES + 1 {
            return Err(Fault::ThirteenthPile.in_pile(PILES, label.place));
        }
        if !(1..=PILES).contains(&number) {
            return Err(Fault::NoSuchPile(number).at(label.place));
        }
        if let Some(first_line) = self.label_lines[number - 1].replace(label.place.line) {
            return Err(Fault::PileGivenTwice { number, first_line }.at(label.place));
        }
        self.open_pile = Some(number - 1);
        Ok(())
    }

    fn add(&mut self, token: &Token<'a>) -> Result<()> {
        match (token.kind, self.open_pile) {
            // The labels say where the piles go, so it does not matter whether a dash is a bullet or an empty
            // pile.
            (Kind::Dash, _) => {}
            (Kind::Link, Some(index)) if self.piles[index].is_empty() => {}
            (_, Some(index)) => self.piles[index].push(*token),
            (Kind::Word, None) => return Err(Fault::NotACard(token.text).at(token.place)),
            (_, None) => return Err(Fault::PileWithoutLabel.at(token.place)),
        }
        Ok(())
    }
}
