//! A grid without numbers. It is twelve piles wide, or lies in bands that blank lines part.
//!
//! ```text
//! KS  --  JS  --  --  --
//! QS
//!
//! --  --  KH  --  --  --
//! ```
//!
//! Nothing says which pile a column is, so there is a reading for each way that the columns can be counted.

use std::ops::Range;

use super::{Column, DEALT_PILE, Ruler, Spanned, is_spaced_like_a_pile, place_band};
use crate::engine::PILES;
use crate::notation::layout::messages::Fault;
use crate::notation::layout::page::{NARROWEST_COLUMN, Page, Row, Separator, is_staggered};
use crate::notation::layout::reading::{Reading, TokenPiles};
use crate::notation::layout::shapes::Shape;
use crate::{Error, Result};

/// The ways to share twelve piles evenly among several bands.
const BAND_WIDTHS: [usize; 4] = [6, 4, 3, 2];

/// The rows of a band, measured.
type Band<'a> = Vec<Vec<Spanned<'a>>>;
/// For each band, the index of the column in which each token of its first row stands.
type Counting = Vec<Vec<usize>>;

pub fn read(page: &Page, ruler: Ruler) -> Vec<Reading> {
    if is_plainly_a_list(page) || is_plainly_one_pile(page) {
        return Vec::new();
    }
    let mut readings = read_bands(page, ruler);
    // Blank lines part bands, unless the rows are too wide for that or the whole text is double-spaced.
    if !page.has_blank_between_rows() || readings.is_empty() || page.is_double_spaced() {
        let grid = Grid::new(page, ruler, &[&page.rows], PILES);
        let whole = grid.readings();
        if whole.is_empty() {
            readings.push(Reading::new(Shape::Grid, Err(grid.unclear_columns())));
        }
        readings.extend(whole);
    }
    readings
}

fn read_bands(page: &Page, ruler: Ruler) -> Vec<Reading> {
    let parts: Vec<&[Row]> = page.rows.chunk_by(|_, next| !next.follows_break).collect();
    let is_one_column =
        ruler == Ruler::Characters && page.inner_gaps().next().is_none() && !is_staggered(&page.rows);
    if parts.len() == 1 || is_one_column {
        return Vec::new();
    }
    let widths = BAND_WIDTHS.into_iter().filter(|width| parts.len() * width <= PILES);
    widths.flat_map(|width| Grid::new(page, ruler, &parts, width).readings()).collect()
}

/// Tells whether the text is plainly a pile to a line. Two things show that, because each marks an empty pile
/// in such a list and has no use in a grid: a dash alone in its line, and empty rows that bring a sheet of
/// fewer than twelve columns up to exactly twelve rows.
fn is_plainly_a_list(page: &Page) -> bool {
    let has_lone_dash = page.rows.len() > 1 && page.rows.iter().any(Row::is_lone_dash);
    let is_narrow_sheet = page.delimiter().is_some_and(|delimiter| page.cell_count(delimiter) < PILES);
    let empty_rows = page.empty_sheet_rows();
    let is_padded_to_twelve_rows = empty_rows > 0 && page.rows.len() + empty_rows == PILES;
    has_lone_dash || (is_narrow_sheet && is_padded_to_twelve_rows)
}

/// One line of cards with single spaces is how a pile is written, unless it is set in like a grid's only row.
fn is_plainly_one_pile(page: &Page) -> bool {
    let has_only_spaces = page.delimiter().is_none() && !page.brackets.wrap_each_card;
    let is_indented = page.rows[0].leading_gap().spaces >= NARROWEST_COLUMN;
    page.rows.len() == 1
        && !is_indented
        && has_only_spaces
        && is_spaced_like_a_pile(page)
        && !page.rows[0].has_dash()
}

/// The rows of a page, taken as bands of `width` piles.
struct Grid<'p, 'a> {
    page: &'p Page<'a>,
    ruler: Ruler,
    bands: Vec<Band<'a>>,
    width: usize,
}

impl<'p, 'a> Grid<'p, 'a> {
    fn new(page: &'p Page<'a>, ruler: Ruler, parts: &[&[Row<'a>]], width: usize) -> Self {
        let bands = parts.iter().map(|rows| rows.iter().map(|row| ruler.measure(row)).collect()).collect();
        Self { page, ruler, bands, width }
    }

    fn readings(&self) -> Vec<Reading> {
        let shape = if self.width == PILES { Shape::Grid } else { Shape::Bands };
        let (is_confirmed, gives_way) = (self.is_confirmed(), self.gives_way());
        let read = |counting| {
            Reading::new(shape, self.piles(counting)).confirmed_if(is_confirmed).giving_way_if(gives_way)
        };
        self.countings().iter().map(read).collect()
    }

    /// Tells whether the text shows that its writer meant columns.
    fn is_confirmed(&self) -> bool {
        let first_row = &self.page.rows[0];
        let has_place_for_each_pile = first_row.len() >= PILES
            || self.page.delimiter().is_some_and(|mark| self.page.cell_count(mark) >= PILES);
        let is_spaced_like_a_pile = is_spaced_like_a_pile(self.page);
        if self.page.rows.len() == 1 {
            // One row needs two of three signs: twelve places, a dash, and spacing that is unlike a pile's.
            let signs = [has_place_for_each_pile, first_row.has_dash(), !is_spaced_like_a_pile];
            return signs.into_iter().filter(|&is_present| is_present).count() >= 2;
        }
        if has_place_for_each_pile && (first_row.has_dash() || self.ruler != Ruler::Characters) {
            return true;
        }
        // Rows that are spaced like piles must make a full rectangle, at least half as wide as the table.
        let is_rectangle = self.page.rows.iter().all(|row| row.len() == first_row.len());
        !is_spaced_like_a_pile || (is_rectangle && first_row.len() >= PILES / 2)
    }

    /// Tells whether the usual reading of the text is a pile to a line, as it is for short rows with single
    /// spaces. It is not if every row has twelve places. Nor is it if there are more than four rows: such a
    /// grid is a possible position only if its columns build down, and that does not happen by chance.
    fn gives_way(&self) -> bool {
        let rows = &self.page.rows;
        let is_twelve_wide = rows.iter().all(|row| row.len() == PILES);
        // In `"KS" "QS"` the quotes may hold a pile each.
        let is_row_of_groups = rows.len() == 1 && self.page.brackets.wrap_each_card;
        is_spaced_like_a_pile(self.page) && rows.len() <= DEALT_PILE && !is_twelve_wide && !is_row_of_groups
    }

    fn first_rows(&self) -> impl Iterator<Item = &Vec<Spanned<'a>>> {
        self.bands.iter().map(|band| &band[0])
    }

    /// Returns each way to count the columns that keeps the first rows within the width.
    fn countings(&self) -> Vec<Counting> {
        let is_full = |row: &[Spanned]| row.len() == self.width && self.width * self.bands.len() == PILES;
        let in_order = || vec![self.first_rows().map(|row| (0..row.len()).collect()).collect()];
        let mut countings = match self.ruler {
            _ if self.first_rows().all(|row| is_full(row)) => in_order(),
            Ruler::Cells(delimiter) => self.count_cells(delimiter),
            Ruler::Characters if self.first_rows().all(|row| is_full(row) || has_no_empty_column(row, 0)) => {
                in_order()
            }
            Ruler::Characters => self.count_characters(),
        };
        countings.retain(|counting| counting.iter().flatten().all(|&column| column < self.width));
        countings.sort_unstable();
        countings.dedup();
        countings
    }

    fn count_cells(&self, delimiter: Separator) -> Vec<Counting> {
        let margins = self.page.margins(delimiter, self.width);
        margins.filter_map(|margin| self.count_by(|span| span.start.checked_sub(margin))).collect()
    }

    /// Columns are evenly spaced, by their left or their right edges. The *pitch* is the distance from one to
    /// the next. It may be a fraction of the distance between two cards, with empty piles between them. An
    /// indent may be empty piles too.
    fn count_characters(&self) -> Vec<Counting> {
        let spans = || self.first_rows().flatten().map(|spanned| &spanned.span);
        let Some(origin) = spans().min_by_key(|span| span.start) else { return Vec::new() };
        let least_pitch = NARROWEST_COLUMN.max(1 + spans().map(Range::len).min().unwrap_or(0));
        let edges: [fn(&Range<usize>) -> usize; 2] = [|span| span.start, |span| span.end];

        let mut countings = Vec::new();
        for edge in edges {
            let extent = spans().map(|span| edge(span).saturating_sub(edge(origin))).max().unwrap_or(0);
            let pitches = (1..self.width).map(|steps| if extent == 0 { least_pitch } else { extent / steps });
            for pitch in pitches.filter(|&pitch| pitch >= least_pitch) {
                // Any number of empty piles may come before the leftmost card, if there is room for them.
                for empty_piles in 0..=((origin.end - 1) / pitch).min(self.width) {
                    countings.extend(self.count_by(|span| {
                        let distance = edge(span).checked_sub(edge(origin))?;
                        distance.is_multiple_of(pitch).then_some(empty_piles + distance / pitch)
                    }));
                }
            }
        }
        countings
    }

    /// Returns `None` if `column_of` finds no column for some token of the first rows.
    fn count_by(&self, column_of: impl Fn(&Range<usize>) -> Option<usize>) -> Option<Counting> {
        let column_within_width =
            |spanned: &Spanned| column_of(&spanned.span).filter(|&column| column < self.width);
        self.first_rows().map(|row| row.iter().map(column_within_width).collect()).collect()
    }

    fn piles(&self, counting: &Counting) -> Result<TokenPiles<'a>> {
        let is_spaced_like_a_pile = is_spaced_like_a_pile(self.page);
        let mut piles = vec![Vec::new(); PILES];
        for (index, (band, indexes)) in self.bands.iter().zip(counting).enumerate() {
            let first_row = &band[0];
            let column = |(spanned, column): (&Spanned, &usize)| Column {
                span: spanned.span.clone(),
                pile: index * self.width + column,
            };
            let columns: Vec<Column> = first_row.iter().zip(indexes).map(column).collect();
            // A ten may push the cards after it out of line.
            let left = first_row[0].span.start;
            let fills_columns = |row: &[Spanned]| {
                let is_full = row.len() == self.width && row.len() == columns.len();
                let is_spaced_alike = row.len() == columns.len() || has_same_spaces(row, first_row);
                let has_no_holes =
                    is_spaced_alike && has_no_empty_column(row, left) && has_no_empty_column(first_row, left);
                self.ruler == Ruler::Characters && (is_spaced_like_a_pile || is_full || has_no_holes)
            };
            place_band(band, &columns, fills_columns, &mut piles)?;
        }
        Ok(piles)
    }

    fn unclear_columns(&self) -> Error {
        let first_row = &self.page.rows[0];
        match first_row.tokens.get(PILES) {
            Some(extra) => Fault::ThirteenthPile.in_pile(PILES, extra.place),
            None => Fault::UnclearColumns.at(first_row.start),
        }
    }
}

/// Tells whether each space in `row` is as wide as the one at the same place in `first_row`.
fn has_same_spaces(row: &[Spanned], first_row: &[Spanned]) -> bool {
    let space = |pair: &[Spanned]| pair[1].span.start - pair[0].span.end;
    row.windows(2).zip(first_row.windows(2)).all(|(pair, above)| space(pair) == space(above))
}

/// Tells whether a row that should begin at `left` has no room for an empty column, before or between its cards.
fn has_no_empty_column(row: &[Spanned], left: usize) -> bool {
    row[0].span.start.abs_diff(left) < NARROWEST_COLUMN
        && row.windows(2).all(|pair| pair[1].span.start - pair[0].span.end <= NARROWEST_COLUMN)
}
