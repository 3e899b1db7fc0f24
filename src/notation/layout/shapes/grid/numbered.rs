//! A grid under the numbers of its piles. Each band has a header of its own, and rows may be numbered too.
//!
//! ```text
//!     1   2   3   4   5   6
//! 1   KS      JS
//! 2   QS
//!
//!     7   8   9   10  11  12
//! 1           KH
//! ```

use super::{Column, Ruler, Spanned, place_band};
use crate::Result;
use crate::engine::PILES;
use crate::notation::layout::messages::Fault;
use crate::notation::layout::page::{Page, Row};
use crate::notation::layout::reading::{Reading, TokenPiles};
use crate::notation::layout::shapes::Shape;

pub fn read(page: &Page, ruler: Ruler) -> Reading {
    let numbers =
        || page.headers.iter().flat_map(|header| &header.numbers.tokens).filter_map(|token| token.number());
    // Programs number the piles from 0.
    let first_number = if numbers().any(|number| number == 0) { 0 } else { 1 };
    // After a break there may be a further band that lacks its numbers, if there are piles left for one.
    let may_hide_a_band = bands(page)
        .any(|band| band.header.len() <= PILES / 2 && band.rows.iter().skip(1).any(|row| row.follows_break));
    Reading::new(Shape::Grid, piles(page, ruler, first_number))
        .confirmed_if(numbers().is_sorted_by(|a, b| a < b) && !may_hide_a_band)
}

struct Band<'p, 'a> {
    header: &'p Row<'a>,
    rows: &'p [Row<'a>],
}

fn bands<'p, 'a>(page: &'p Page<'a>) -> impl Iterator<Item = Band<'p, 'a>> {
    let rows_above = |header: &Row| page.rows.partition_point(|row| row.start.line < header.start.line);
    page.headers.iter().enumerate().map(move |(index, header)| {
        let end = page.headers.get(index + 1).map_or(page.rows.len(), |next| rows_above(&next.numbers));
        Band { header: &header.numbers, rows: &page.rows[rows_above(&header.numbers)..end] }
    })
}

fn piles<'a>(page: &Page<'a>, ruler: Ruler, first_number: usize) -> Result<TokenPiles<'a>> {
    let first = page.rows[0].first();
    if first.place.line < page.headers[0].numbers.start.line {
        return Err(Fault::NotInOneColumn(first.text).at(first.place));
    }
    // A header's numbers go from 0 to 13 at most. Cards beyond the twelfth pile are refused later.
    let mut piles = vec![Vec::new(); PILES + 2];
    for band in bands(page) {
        let column = |Spanned { token, span }| Some(Column { span, pile: token.number()? - first_number });
        let columns: Vec<Column> = ruler.measure(band.header).into_iter().filter_map(column).collect();
        let rows: Vec<Vec<Spanned>> =
            band.rows.iter().map(|row| without_row_number(ruler.measure(row), &columns)).collect();
        let fills_columns = |row: &[Spanned]| {
            let has_empty_cell = row.windows(2).any(|pair| pair[0].span.end < pair[1].span.start);
            row.len() == columns.len() && (ruler == Ruler::Characters || !has_empty_cell)
        };
        place_band(&rows, &columns, fills_columns, &mut piles)?;
    }
    Ok(piles)
}

/// Removes a number that stands to the left of all the columns.
fn without_row_number<'a>(mut row: Vec<Spanned<'a>>, columns: &[Column]) -> Vec<Spanned<'a>> {
    if row.len() > 1 && row[0].token.number().is_some() && row[0].span.end <= columns[0].span.start {
        row.remove(0);
    }
    row
}
