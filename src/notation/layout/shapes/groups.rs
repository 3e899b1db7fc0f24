//! A pile to a group: every pile is in brackets or quotes. They may be nested, and may span lines.
//!
//! ```text
//! [('KS', 'QS'), (), ('JS',)]
//! "KS QS" "" "JS"
//! ```

use super::{Shape, without_joining_dashes};
use crate::engine::PILES;
use crate::notation::layout::page::{Page, Separator, Spot};
use crate::notation::layout::reading::{Reading, TokenPiles};

/// Returns `None` if brackets do not account for all the structure in the text: if a card lies outside them,
/// or if there are numbers above them, or empty cells or blank lines that could be empty piles.
pub fn read(page: &Page) -> Option<Vec<Reading>> {
    if page.brackets.piles.is_empty() || !page.headers.is_empty() || has_empty_cell(page) {
        return None;
    }
    let piles = piles(page)?;
    if page.has_blank_between_rows() && piles.len() != PILES {
        return None;
    }
    let joined_by_dashes = without_joining_dashes(page, &piles);
    let readings = [piles].into_iter().chain(joined_by_dashes);
    Some(readings.map(|piles| Reading::new(Shape::Groups, Ok(piles))).collect())
}

/// Returns `None` if a card lies outside the brackets. Any other token there, such as a dash, is a pile by
/// itself.
fn piles<'a>(page: &Page<'a>) -> Option<TokenPiles<'a>> {
    let mut piles = TokenPiles::new();
    let mut tokens = page.tokens().copied().peekable();
    for pair in &page.brackets.piles {
        while let Some(token) = tokens.next_if(|token| Spot::of(token) < pair.open) {
            piles.push(vec![token.card().is_none().then_some(token)?]);
        }
        piles.push(std::iter::from_fn(|| tokens.next_if(|token| pair.holds(Spot::of(token)))).collect());
    }
    for token in tokens {
        piles.push(vec![token.card().is_none().then_some(token)?]);
    }
    Some(piles)
}

/// Tells whether a row begins with a delimiter, or has two with nothing between them.
fn has_empty_cell(page: &Page) -> bool {
    let Some(delimiter) = page.delimiter() else { return false };
    let is_delimiter = |c| Separator::of(c) == Some(delimiter);
    page.rows.iter().any(|row| {
        let begins_empty = row.leading_gap().text.trim_start_matches(' ').starts_with(is_delimiter);
        let has_two_together = row.gaps.iter().any(|gap| {
            let pieces: Vec<&str> = gap.text.split(is_delimiter).collect();
            pieces.len() > 2 && pieces[1..pieces.len() - 1].iter().any(|piece| piece.trim().is_empty())
        });
        begins_empty || has_two_together
    })
}
