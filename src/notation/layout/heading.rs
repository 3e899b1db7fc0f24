//! What may stand above the cards: titles, and a row of pile numbers.

use super::notes;
use super::row::{Kind, Row};
use crate::engine::{CardSet, PILES};
use crate::notation::cards::not_a_card;
use crate::notation::text::{Line, reworded};
use crate::notation::words::{is_almost_a_card, is_prose};
use crate::{Error, Result};

pub fn is_header(row: &Row) -> Result<bool> {
    let number =
        |kind| if let Kind::Label(number) | Kind::Number(number) = kind { Some(number) } else { None };
    let Some(numbers) = row.items.iter().map(|item| number(item.kind)).collect::<Option<Vec<_>>>() else {
        return Ok(false);
    };
    if numbers.len() < if row.items.iter().all(|item| matches!(item.kind, Kind::Label(_))) { 2 } else { 4 } {
        return Ok(false);
    }
    if !numbers.iter().copied().eq(1..=numbers.len()) {
        return Err(row.line.refuse("the numbers above a grid must run from 1 to 12, in order"));
    }
    if numbers.len() > PILES {
        return Err(row.line.locate(super::piles::thirteenth()));
    }
    Ok(true)
}

/// A line that reads as a title, though it could still prove to be a mistyped pile.
pub struct Title<'a> {
    line: Line<'a>,
    /// The word to blame if it does.
    stray: &'a str,
    /// The line cannot be a pile if all of these lie in other piles.
    doubtful: CardSet,
}

impl<'a> Title<'a> {
    /// `None` if the row is a pile, well typed or not.
    pub fn new(row: &Row<'a>) -> Result<Option<Self>> {
        let words = || row.items.iter().filter(|item| item.kind == Kind::Word);
        let lone_number = || match row.items.as_slice() {
            [only] if matches!(only.kind, Kind::Number(number) if number > PILES) => Some(only),
            _ => None,
        };
        let Some(stray) = words().next().or_else(lone_number) else { return Ok(None) };
        let prose = words().filter(|item| is_prose(item.text)).count();
        let first = &row.items[0];
        let is_labelled = matches!(first.kind, Kind::Label(_));
        if row.cards().count() > prose || is_labelled && prose == 0 {
            return Ok(None);
        }
        notes::refuse_lookalike(row.line)?;
        let doubtful = if prose == 0 || is_labelled || is_almost_a_card(first.text) {
            CardSet::DEALT
        } else {
            row.cards().fold(CardSet::EMPTY, |set, card| set | card.set()) - CardSet::ACES
        };
        Ok(Some(Self { line: row.line, stray: stray.text, doubtful }))
    }

    pub fn confirm(&self, present: CardSet) -> Result<()> {
        if (self.doubtful - present).is_empty() {
            return Ok(());
        }
        Err(reworded(self.mistyped(), |cause| format!("{cause}; if the line is a title, begin it with #")))
    }

    pub fn mistyped(&self) -> Error {
        self.line.locate(not_a_card(self.stray))
    }
}
