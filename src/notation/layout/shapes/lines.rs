//! A pile to a line, with or without bullets.
//!
//! ```text
//! KS QS        - KS, QS
//! -            -
//! JS           - JS
//! ```

use super::Shape;
use super::cells::FRAME_CELLS;
use crate::engine::PILES;
use crate::notation::layout::messages::Fault;
use crate::notation::layout::page::{Blank, Gap, NARROWEST_COLUMN, Page, Row, Separator, is_staggered};
use crate::notation::layout::reading::{Reading, TokenPiles};
use crate::notation::tokens::Token;

pub fn read(page: &Page) -> Vec<Reading> {
    if page.has_slash() {
        return read_slashes_between_cards(page).into_iter().collect();
    }
    if is_joined_by_bars(page) || has_header_of_piles(page) || is_sheet_with_a_column_for_each_pile(page) {
        return Vec::new();
    }
    // Twelve lines leave no room for a further pile, so nothing inside them can part two piles.
    let has_twelve_lines = page.rows.len() == PILES;
    if !has_twelve_lines && let Some(token) = token_after_unexplained_gap(page) {
        return vec![Reading::new(Shape::Lines, Err(Fault::UnevenSeparators(token.text).at(token.place)))];
    }
    // With fewer lines, the reading is confirmed only if nothing suggests a grid or several piles in a line.
    let is_confirmed = has_twelve_lines
        || !(has_empty_cell_before_a_card(page)
            || has_uneven_indents(page)
            || has_room_for_columns(page)
            || has_two_separators(page));
    // The usual reading of cards that are lined up, with holes among them, is a grid.
    let gives_way = !has_twelve_lines && page.token_after_hole().is_some();
    let readings = read_blank_lines(page).into_iter();
    readings.map(|reading| reading.confirmed_if(is_confirmed).giving_way_if(gives_way)).collect()
}

/// Reads lines such as `KS/QS/JS` as a pile each. The slashes could also join piles of one card, so this
/// reading is confirmed only if there are more than twelve cards.
fn read_slashes_between_cards(page: &Page) -> Option<Reading> {
    let fits =
        page.rows.len() > 1 && page.separators() == [Separator::Slash] && !page.has_spaced(Separator::Slash);
    let reading = || Reading::new(Shape::Lines, Ok(piles(page, Blanks::Skipped)));
    fits.then(|| reading().confirmed_if(page.tokens().count() > PILES))
}

fn is_joined_by_bars(page: &Page) -> bool {
    page.rows.len() == 1 && page.separators().contains(&Separator::Bar)
}

/// Tells whether a header numbers the piles, which makes them columns and not lines. A header of a few bare
/// numbers that start at 0 or 1, such as `1,2,3,4`, may instead number the cards within each pile.
fn has_header_of_piles(page: &Page) -> bool {
    let longest_row = page.rows.iter().map(Row::len).max().unwrap_or(0);
    page.headers.iter().any(|header| {
        let count = header.numbers.len();
        let is_few = count <= PILES / 2 || (count == longest_row && count < PILES);
        let starts_bare = matches!(header.numbers.first().text, "0" | "1");
        !(is_few && starts_bare)
    })
}

/// A sheet with a pile to a row is twelve cells wide only if a pile is that long, or if it has twelve rows.
fn is_sheet_with_a_column_for_each_pile(page: &Page) -> bool {
    let Some(delimiter) = page.delimiter() else { return false };
    let is_twelve_wide = (PILES..=PILES + FRAME_CELLS).contains(&page.cell_count(delimiter));
    let could_be_piles = page.rows.len() >= PILES
        || page.rows.iter().any(|row| row.len() >= PILES && !row.has_dash() && !row.mixes_separators());
    is_twelve_wide && (!could_be_piles || has_empty_cell_before_a_card(page))
}

/// Returns a token whose separator shows that its line is not one pile. A line may mix spaces and commas, as
/// people do by accident, and `joined` then offers the other reading.
fn token_after_unexplained_gap<'p, 'a>(page: &'p Page<'a>) -> Option<&'p Token<'a>> {
    let is_untidy = |gap: &Gap| {
        let is_one_comma = gap.separator == Separator::Comma && gap.count(Separator::Comma) == 1;
        gap.separator.is_space() || is_one_comma
    };
    let after_other_separator = |row: &'p Row<'a>| {
        let strongest = row.inner_gaps().iter().map(|gap| gap.separator).max()?;
        let is_explained = !row.mixes_separators() || row.inner_gaps().iter().all(is_untidy);
        let index = row.inner_gaps().iter().position(|gap| gap.separator == strongest)?;
        (!is_explained).then(|| &row.tokens[index + 1])
    };
    let after_hole = page.token_after_hole().filter(|_| !page.could_be_lined_up());
    after_hole.or_else(|| page.rows.iter().find_map(after_other_separator))
}

/// Empty cells that begin every row are only a margin.
fn has_empty_cell_before_a_card(page: &Page) -> bool {
    let Some(delimiter) = page.delimiter() else { return false };
    let margin = page.rows[0].leading_gap().count(delimiter);
    page.rows.iter().any(|row| row.leading_gap().count(delimiter) != margin)
        || page.inner_gaps().any(|gap| gap.count(delimiter) > 1)
}

/// Tells whether the text has two kinds of separator, such as bars in one line and semicolons in another. One of
/// them may then join piles. A mix of spaces and commas does not count, because that is only untidy.
fn has_two_separators(page: &Page) -> bool {
    let separators = page.separators();
    let is_untidy = |separator: &Separator| separator.is_space() || *separator == Separator::Comma;
    separators.len() > 1 && !separators.iter().all(is_untidy)
}

/// Spaces that are wide enough to hold a card, or wide and uneven, may be those of a grid that is badly lined up.
fn has_room_for_columns(page: &Page) -> bool {
    let spaces = || page.inner_gaps().filter(|gap| gap.separator.is_space());
    let is_uneven =
        spaces().any(|gap| gap.separator == Separator::WideSpace) && !spaces().any(Gap::is_single_space);
    page.rows.len() > 1
        && ((is_uneven && !page.could_be_lined_up()) || spaces().any(|gap| gap.spaces > NARROWEST_COLUMN))
}

fn has_uneven_indents(page: &Page) -> bool {
    if page.rows.iter().any(|row| row.has_bullet) {
        // Any indent makes a list within a list.
        return page.rows.iter().any(|row| row.start.column != page.rows[0].start.column);
    }
    // The first line of a text often loses its indent when it is copied.
    is_staggered(&page.rows[1..])
}

/// A blank line is an empty pile, or else only spacing. This returns the readings that the text allows:
///
/// - If there are twelve rows of cards, or a dash shows how empty piles are written, blank lines are spacing.
/// - If a sheet has twelve rows, its empty ones are empty piles.
/// - If a blank line follows every row, the usual reading is that they are spacing.
/// - Any other blank line between two rows could be either, so `KS QS`, a blank line and `JS` are refused.
fn read_blank_lines(page: &Page) -> Vec<Reading> {
    let skipping = Reading::new(Shape::Lines, Ok(piles(page, Blanks::Skipped)));
    let writes_empty_piles = page.rows.iter().any(Row::is_lone_dash);
    if writes_empty_piles || page.rows.len() >= PILES {
        return vec![skipping];
    }
    let line_count = page.rows.len() + page.blanks().count();
    let counting_all = Reading::new(Shape::LinesWithBlanks, Ok(piles(page, Blanks::AllCounted)));
    let counted_rows_are_a_sheet =
        page.rows.iter().flat_map(|row| &row.blanks_above).all(|&blank| blank == Blank::SheetRow);
    if counted_rows_are_a_sheet && fills_twelve_rows(page) {
        return vec![counting_all];
    }

    let counting_inner = Reading::new(Shape::LinesWithBlanks, Ok(piles(page, Blanks::CountedBetweenRows)));
    let mut readings = if page.is_double_spaced() {
        vec![skipping, counting_inner.unconfirmed().giving_way_if(line_count < PILES)]
    } else {
        vec![skipping.confirmed_if(!page.has_blank_between_rows()), counting_inner.unconfirmed()]
    };
    // Blank lines at the top are a margin, unless they are a sheet's rows or help to make twelve lines.
    if line_count >= PILES || page.rows[0].blanks_above.contains(&Blank::SheetRow) {
        readings.push(counting_all.unconfirmed());
    }
    readings
}

/// Tells whether a sheet's rows, empty ones included, are enough for the twelve piles from the first on.
/// Empty rows under a title could be only spacing.
fn fills_twelve_rows(page: &Page) -> bool {
    let first = &page.rows[0];
    let begins_clearly = first.blanks_above.is_empty() || first.start.line == first.blanks_above.len() + 1;
    begins_clearly
        && page.rows.len() + page.empty_sheet_rows() >= PILES
        && piles(page, Blanks::AllCounted).len() <= PILES
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Blanks {
    Skipped,
    CountedBetweenRows,
    AllCounted,
}

fn piles<'a>(page: &Page<'a>, blanks: Blanks) -> TokenPiles<'a> {
    let mut piles = TokenPiles::new();
    for (index, row) in page.rows.iter().enumerate() {
        if blanks == Blanks::AllCounted || (blanks == Blanks::CountedBetweenRows && index > 0) {
            piles.extend(row.blanks_above.iter().map(|_| Vec::new()));
        }
        piles.push(row.tokens.clone());
    }
    piles
}
