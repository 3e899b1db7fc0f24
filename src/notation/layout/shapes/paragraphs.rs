//! A pile to a paragraph: a card to a line, and a blank line between the piles.
//!
//! ```text
//! KS
//! QS
//!
//! JS
//! ```
//!
//! A text as short as this example could also be a pile to a line, and is refused. It takes more than twelve
//! cards to rule that out.

use super::Shape;
use crate::engine::PILES;
use crate::notation::layout::page::Page;
use crate::notation::layout::reading::{Reading, TokenPiles};

pub fn read(page: &Page) -> Option<Reading> {
    if page.rows.iter().any(|row| row.len() > 1) || page.has_slash() || !page.headers.is_empty() {
        return None;
    }
    let paragraphs: Vec<_> = page.rows.chunk_by(|_, next| !next.follows_break).collect();
    // A single paragraph could be one pile, unless it is a list with bullets or a column of a sheet.
    let is_list_or_sheet =
        page.rows[0].has_bullet || page.delimiter().is_some_and(|mark| page.cell_count(mark) > 2);
    // If every paragraph has only one card, the text is a pile to a line, which `lines` reads.
    if (paragraphs.len() == 1 && is_list_or_sheet) || paragraphs.len() == page.rows.len() {
        return None;
    }
    let piles: TokenPiles =
        paragraphs.iter().map(|rows| rows.iter().map(|row| *row.first()).collect()).collect();
    // Extra blank lines, or a line of words, could stand for an empty pile.
    let is_evenly_parted = paragraphs[1..].iter().all(|rows| rows[0].blanks_above.len() == 1);
    let is_confirmed = paragraphs.len() > 1 && (is_evenly_parted || piles.len() == PILES);
    Some(Reading::new(Shape::Paragraphs, Ok(piles)).confirmed_if(is_confirmed))
}
