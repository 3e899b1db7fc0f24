//! A pile to a cell of a spreadsheet or a table. An empty cell is an empty pile.
//!
//! ```text
//! "KS, QS",,JS        | KS QS |  | JS |
//! ```
//!
//! The piles lie in one row, or fill two rows of six, three rows of four or four rows of three.

use super::{Shape, grid};
use crate::engine::PILES;
use crate::notation::layout::page::{Page, Row, Separator};
use crate::notation::layout::reading::{Reading, TokenPiles};

/// A frame of bars adds an empty cell at each end of a row.
pub const FRAME_CELLS: usize = 2;
/// The piles fill at most this many rows, which are then three cells wide.
const MAX_ROWS: usize = 4;

pub fn read(page: &Page) -> Vec<Reading> {
    let height = page.rows.len();
    if page.has_slash() || height > MAX_ROWS || !headers_number_the_piles(page) {
        return Vec::new();
    }
    let width = PILES / height;
    let Some(delimiter) = page.delimiter() else {
        return read_single_cards_without_delimiter(page, width).into_iter().collect();
    };
    let fills_width = |row: &Row| (width..=width + FRAME_CELLS).contains(&row.cells(delimiter).len());
    let is_full = page.rows.iter().all(fills_width);
    // Tabs before the only row are an indent, but any other delimiter there ends an empty cell.
    let begins_with_empty_cell = delimiter != Separator::Tab
        && page.headers.is_empty()
        && page.rows[0].leading_gap().count(delimiter) > 0;
    let has_delimiter_inside = page.inner_gaps().any(|gap| gap.count(delimiter) > 0);
    let is_row_of_cells = height == 1 && (has_delimiter_inside || begins_with_empty_cell);
    if !is_full && !is_row_of_cells {
        return Vec::new();
    }
    let has_cell_with_several_cards = page.delimiter_of_single_cards().is_none();
    let is_confirmed = has_cell_with_several_cards || (height == 1 && delimiter == Separator::Bar);
    if !is_confirmed && !could_be_single_card_piles(page) {
        return Vec::new();
    }

    let read = |margin| Reading::new(Shape::Cells, Ok(piles(page, delimiter, margin, width)));
    page.margins(delimiter, width).rev().map(|margin| read(margin).confirmed_if(is_confirmed)).collect()
}

/// Tells whether any headers count from 1 without a gap, so that they agree with the order of the cells.
fn headers_number_the_piles(page: &Page) -> bool {
    let numbers = page.headers.iter().flat_map(|header| &header.numbers.tokens);
    let has_one_for_each_row = page.headers.is_empty() || page.headers.len() == page.rows.len();
    has_one_for_each_row && (1..).zip(numbers).all(|(expected, token)| token.number() == Some(expected))
}

/// Rows of single cards are usually a grid or a pile to a line. But they could be rows of one-card piles if
/// they have dashes, or lie in two rows as a table often does.
fn could_be_single_card_piles(page: &Page) -> bool {
    let has_dash = page.rows.iter().any(Row::has_dash);
    page.rows.len() > 1 && (has_dash || (page.rows.len() == 2 && !grid::is_spaced_like_a_pile(page)))
}

fn read_single_cards_without_delimiter(page: &Page, width: usize) -> Option<Reading> {
    let is_full = page.rows.iter().all(|row| row.len() == width && !row.mixes_separators());
    let piles = || page.tokens().map(|&token| vec![token]).collect();
    (is_full && could_be_single_card_piles(page))
        .then(|| Reading::new(Shape::Cells, Ok(piles())).unconfirmed())
}

/// Each row holds `width` piles, after `margin` empty cells that are no piles.
fn piles<'a>(page: &Page<'a>, delimiter: Separator, margin: usize, width: usize) -> TokenPiles<'a> {
    let mut piles = TokenPiles::new();
    for (index, row) in page.rows.iter().enumerate() {
        // The empty piles at the end of a row are dropped below, and put back here if another row follows.
        while piles.len() < index * width {
            piles.push(Vec::new());
        }
        piles.extend(row.cells(delimiter)[margin..].iter().map(|cell| cell.to_vec()));
        while piles.last().is_some_and(Vec::is_empty) {
            piles.pop();
        }
    }
    piles
}
