//! A grid: the table as it lies, with a column for each pile and the playable cards last.
//!
//! ```text
//! 1   2   3        KS,,JS        | KS | - | JS |
//! KS      JS       QS,,          | QS | - | -  |
//! QS
//! ```
//!
//! A *band* is a part of a grid, such as the upper of two rows of six piles. The first line of a band shows
//! where its columns are. `numbered` reads a grid in which that line is a header, and `bare` one without.

mod bare;
mod numbered;

use std::ops::Range;

use crate::Result;
use crate::notation::layout::messages::Fault;
use crate::notation::layout::page::{Gap, Page, Row, Separator, is_staggered};
use crate::notation::layout::reading::{Reading, TokenPiles};
use crate::notation::tokens::{Kind, Token};

/// The number of cards that are dealt to a pile. Any card above them must build down.
pub const DEALT_PILE: usize = 4;

pub fn read(page: &Page) -> Vec<Reading> {
    let Some(ruler) = Ruler::of(page) else { return Vec::new() };
    if page.headers.is_empty() { bare::read(page, ruler) } else { vec![numbered::read(page, ruler)] }
}

/// Tells whether the rows are typed as piles usually are, as `KS QS` or `KS, QS`, with no sign of columns.
/// The answer is no for a text with one card to a line, because that may be a single column.
pub fn is_spaced_like_a_pile(page: &Page) -> bool {
    let is_usual = |gap: &Gap| match gap.separator {
        Separator::Nothing | Separator::Hyphen => true,
        Separator::Space => gap.spaces == 1,
        Separator::Comma => gap.spaces == 1 && gap.count(Separator::Comma) == 1,
        _ => false,
    };
    let has_room_at_an_end = |row: &Row| {
        row.trailing_gap().spaces > 1
            || row.trailing_gap().count(Separator::Comma) > 1
            || row.leading_gap().count(Separator::Comma) > 0
    };
    page.inner_gaps().next().is_some()
        && page.inner_gaps().all(is_usual)
        && !page.rows.iter().any(has_room_at_an_end)
        && !is_staggered(&page.rows)
}

/// How the distance across a row is measured.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ruler {
    Cells(Separator),
    Characters,
}

impl Ruler {
    /// Returns `None` if something groups the cards within a row, because a grid cannot account for that.
    fn of(page: &Page) -> Option<Self> {
        if page.has_slash() || page.rows.iter().any(|row| row.has_bullet) {
            return None;
        }
        if let Some(delimiter) = page.delimiter_of_single_cards() {
            return Some(Self::Cells(delimiter));
        }
        if page.rows.len() == 1 && page.delimiter().is_some() {
            return None;
        }
        let separators = page.separators();
        let is_spaced = separators.iter().all(|separator| separator.is_space());
        let is_run_together = matches!(separators[..], [Separator::Nothing | Separator::Hyphen])
            && !page.brackets.wrap_each_card;
        (is_spaced || is_run_together).then_some(Self::Characters)
    }

    fn measure<'a>(self, row: &Row<'a>) -> Vec<Spanned<'a>> {
        let mut cell = 0;
        let measure = |(gap, &token): (&Gap, &Token<'a>)| match self {
            Self::Characters => Spanned { token, span: token.left()..token.right() },
            Self::Cells(delimiter) => {
                cell += gap.count(delimiter);
                Spanned { token, span: cell..cell + 1 }
            }
        };
        row.gaps.iter().zip(&row.tokens).map(measure).collect()
    }
}

/// A token, and the cells or characters that it covers.
#[derive(Clone)]
struct Spanned<'a> {
    token: Token<'a>,
    span: Range<usize>,
}

/// Where a pile's column is, as its number or its first card shows.
struct Column {
    span: Range<usize>,
    pile: usize,
}

impl Column {
    fn lines_up_with(&self, span: &Range<usize>) -> bool {
        let covers =
            |outer: &Range<usize>, inner: &Range<usize>| outer.start <= inner.start && inner.end <= outer.end;
        covers(&self.span, span) || covers(span, &self.span)
    }
}

/// Puts the cards of a band in the piles of the columns above them.
///
/// A row for which `fills_columns` is true has no gap, so its cards go in order and need not line up.
fn place_band<'a>(
    rows: &[Vec<Spanned<'a>>],
    columns: &[Column],
    fills_columns: impl Fn(&[Spanned]) -> bool,
    piles: &mut TokenPiles<'a>,
) -> Result<()> {
    let is_dash = |spanned: &Spanned| spanned.token.kind == Kind::Dash;
    for (height, row) in rows.iter().enumerate() {
        // A grid may be padded with dashes to the height of a deal, but no further.
        if height >= DEALT_PILE && row.iter().all(is_dash) {
            return Err(Fault::RowOfDashes.at(row[0].token.place));
        }
        let goes_in_order = fills_columns(row);
        for (index, Spanned { token, span }) in
            row.iter().enumerate().filter(|(_, spanned)| !is_dash(spanned))
        {
            let column = if goes_in_order {
                columns.get(index)
            } else {
                columns.iter().find(|column| column.lines_up_with(span))
            };
            match column.map(|column| column.pile) {
                Some(pile) if piles[pile].len() == height => piles[pile].push(*token),
                Some(pile) if piles[pile].len() < height => {
                    return Err(Fault::GapAbove(token.text).in_pile(pile, token.place));
                }
                _ if token.card().is_none() => return Err(Fault::NotACard(token.text).at(token.place)),
                _ => return Err(Fault::NotInOneColumn(token.text).at(token.place)),
            }
        }
    }
    Ok(())
}
