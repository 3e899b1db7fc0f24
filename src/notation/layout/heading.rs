//! What may stand above the cards: titles, and a row of pile numbers.

use super::notes;
use super::piles::thirteenth;
use super::row::{Item, Kind, Row};
use crate::engine::{CardSet, PILES};
use crate::notation::cards::{not_a_card, scan_card};
use crate::notation::lines::Line;
use crate::notation::text::reworded;
use crate::notation::words::{is_almost_a_card, is_prose};
use crate::{Error, Result};

/// Whether the row numbers the piles of a grid. If so, any words are dropped from it.
pub fn trim_to_header(row: &mut Row) -> Result<bool> {
    let number = |item: &Item| if let Kind::Label(n) | Kind::Number(n) = item.kind { Some(n) } else { None };
    let numbers: Vec<usize> = row.items.iter().filter_map(number).collect();
    let is_labels = row.items.iter().all(|item| matches!(item.kind, Kind::Label(_)));
    let fewest = if is_labels {
        2
    } else if numbers.len() == row.items.len() {
        4
    } else {
        PILES - 1
    };
    let is_caption = |item: &Item| item.kind == Kind::Word && !hides_a_card(item);
    if numbers.len() < fewest || !row.items.iter().all(|item| is_caption(item) || number(item).is_some()) {
        return Ok(false);
    }
    let before = row.items.iter().take_while(|item| item.kind == Kind::Word).count();
    if !numbers.iter().copied().eq(1..=numbers.len())
        || numbers.len() < PILES && before + numbers.len() < row.items.len()
    {
        return Err(row.line.refuse("the numbers above a grid must run from 1 to 12, in order"));
    }
    if numbers.len() > PILES {
        return Err(row.line.locate(thirteenth()));
    }
    row.items.retain(|item| item.kind != Kind::Word);
    Ok(true)
}

/// Whether a word is a card with something stuck to it, as "KD-KS" is.
fn hides_a_card(word: &Item) -> bool {
    let mut cards = word.text.char_indices().filter_map(|(at, _)| scan_card(&word.text[at..]));
    cards.any(|(card, _)| card.rank() > 1) && !is_prose(word.text)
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
        let is_pile = is_labelled || words().any(|item| is_almost_a_card(item.text));
        let is_slashed = row.items.iter().any(|item| item.kind == Kind::Slash);
        if row.cards().count() > if is_slashed { 0 } else { prose } || is_pile && prose == 0 {
            return Ok(None);
        }
        notes::refuse_lookalike(row.line)?;
        let doubtful =
            if prose == 0 || is_labelled || is_almost_a_card(first.text) || words().any(hides_a_card) {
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
