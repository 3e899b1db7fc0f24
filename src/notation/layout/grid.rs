//! Reads rows as they lie on the table: a column for each pile, with its playable card last.

use super::Piles;
use super::piles::thirteenth;
use super::row::{Item, Kind, Row};
use crate::engine::PILES;
use crate::{Error, Result};

/// A pile and its run can be no taller.
const MAX_ROWS: usize = 15;

/// For each row, its items and their columns.
pub struct Grid<'a>(Vec<Vec<(usize, &'a Item<'a>)>>);

/// How to tell the column of an item in a row that does not fill them all.
enum Ruler<'a> {
    /// The cells of a spreadsheet, from this one on.
    Cells(usize),
    /// The cell of one of these items.
    CellsOf(&'a [Item<'a>]),
    /// The characters beneath one of these items.
    Beneath(&'a [Item<'a>]),
}

impl Ruler<'_> {
    fn column(&self, item: &Item) -> Option<usize> {
        match self {
            Self::Cells(first) => item.cell.checked_sub(*first),
            Self::CellsOf(marks) => marks.iter().position(|mark| mark.cell == item.cell),
            Self::Beneath(marks) => {
                let covers = |a: &Item, b: &Item| a.span.start <= b.span.start && b.span.end <= a.span.end;
                let lines_up = |mark: &Item| covers(mark, item) || covers(item, mark);
                marks.iter().position(lines_up).filter(|&first| !marks[first + 1..].iter().any(lines_up))
            }
        }
    }

    fn width(&self) -> usize {
        match self {
            Self::Cells(_) => PILES,
            Self::CellsOf(marks) | Self::Beneath(marks) => marks.len(),
        }
    }
}

pub fn under_header(header: &Row, rows: &[Row]) -> Result<Piles> {
    let marks = header.items.as_slice();
    if marks.len() <= 6 && matches!(marks[0].kind, Kind::Number(_)) {
        return Err(header
            .line
            .refuse("these numbers could count piles or cards: above a grid, write all 12"));
    }
    let ruler = if is_in_cells(header) { Ruler::CellsOf(marks) } else { Ruler::Beneath(marks) };
    // A sheet may number its rows in a column before the piles.
    let is_index = |item: &Item| matches!(item.kind, Kind::Number(_)) && item.cell < marks[0].cell;
    Grid::place(rows.iter().map(|row| &row.items[usize::from(is_index(&row.items[0]))..]), &ruler)?.piles()
}

impl<'a> Grid<'a> {
    /// Places the items of a grid that has no header, by its first row.
    pub fn new(rows: &'a [Row<'a>]) -> Result<Self> {
        let (first, marks) = (&rows[0], rows[0].items.as_slice());
        let ruler = if marks.len() > PILES {
            marks.iter().enumerate().try_for_each(|(pile, item)| check_place(item, pile))?;
            return Err(marks[PILES].locate(PILES, thirteenth()));
        } else if is_in_cells(first) || first.cells >= PILES {
            match marks.len() {
                PILES => Ruler::CellsOf(marks),
                _ => Ruler::Cells(usize::from(
                    first.cells == PILES + 1 && marks[marks.len() - 1].cell == PILES,
                )),
            }
        } else if marks.len() < PILES && !is_evenly_spaced(marks) {
            return Err(first.line.refuse(format!(
                "this row of a grid has {} columns, not {PILES}: write - for each empty pile",
                marks.len()
            )));
        } else {
            Ruler::Beneath(marks)
        };
        // Single spaces throughout are no sign that anyone lined the cards up.
        if let Ruler::Beneath(_) = ruler
            && rows.iter().all(|row| !row.line.text.contains("  ") && !row.line.text.contains("\u{A0}\u{A0}"))
            && let Some(short) = rows.iter().find(|row| row.items.len() < marks.len())
        {
            return Err(short.line.refuse(format!(
                "this row fills {} of the grid's {} columns: write - where a pile has no card",
                short.items.len(),
                marks.len()
            )));
        }
        Self::place(rows.iter().map(|row| row.items.as_slice()), &ruler)
    }

    fn place(rows: impl Iterator<Item = &'a [Item<'a>]>, ruler: &Ruler) -> Result<Self> {
        let mut grid = Vec::new();
        for items in rows {
            let mut row: Vec<(usize, &Item)> = Vec::new();
            for (index, item) in items.iter().enumerate() {
                let refuse = |cause| Err(Error::Notation(format!("line {}: {cause}", item.line)));
                let is_full = items.len() >= ruler.width();
                let column = if is_full { Some(index) } else { ruler.column(item) };
                check_place(item, ruler.column(item).unwrap_or(index))?;
                match column {
                    _ if grid.len() == MAX_ROWS => {
                        return refuse(format!("a grid has at most {MAX_ROWS} rows"));
                    }
                    Some(PILES..) => return Err(item.locate(PILES, thirteenth())),
                    Some(column)
                        if column < ruler.width() && row.last().is_none_or(|last| last.0 < column) =>
                    {
                        row.push((column, item))
                    }
                    _ => {
                        return refuse(format!(
                            "{} is not clearly in one column of the grid: write - where a pile has no card",
                            item.text
                        ));
                    }
                }
            }
            grid.push(row);
        }
        Ok(Self(grid))
    }

    /// Whether some row passes over a column, as a pile written on a line would not.
    pub fn has_gaps(&self) -> bool {
        let first = self.0.iter().flatten().map(|&(column, _)| column).min().unwrap_or(0);
        self.0.iter().any(|row| row.iter().zip(first..).any(|(&(column, _), expected)| column != expected))
    }

    pub fn piles(&self) -> Result<Piles> {
        let mut piles = vec![Vec::new(); PILES];
        for (height, row) in self.0.iter().enumerate() {
            for &(column, item) in row {
                let Kind::Card(card) = item.kind else { continue };
                if piles[column].len() < height {
                    let cause =
                        format!("the column has a gap above the {card}; each pile starts in the first row");
                    return Err(item.locate(column, Error::Layout(cause)));
                }
                piles[column].push(card);
            }
        }
        Ok(piles)
    }
}

fn check_place(item: &Item, pile: usize) -> Result<()> {
    if item.kind == Kind::Nothing { Ok(()) } else { item.card(pile).map(drop) }
}

fn is_in_cells(row: &Row) -> bool {
    row.is_delimited() && row.items.windows(2).all(|pair| pair[0].cell < pair[1].cell)
}

/// Whether the items leave no room for an empty column before or among them.
fn is_evenly_spaced(items: &[Item]) -> bool {
    let gaps = || items.windows(2).map(|pair| pair[1].span.start - pair[0].span.end);
    items[0].span.start < 3 && gaps().max().unwrap_or(0) <= gaps().min().unwrap_or(0) + 2
}
