//! Layouts. Each line is a note (`rules: pysol`), a title, a grid's header or a row of cards; then the rows
//! are read as piles or as a grid. A text with two possible readings is refused.

mod grid;
mod heading;
mod notes;
mod piles;
mod row;

use super::lines::lines;
use super::moves::{after_verdict, is_verdict};
use super::text::{check_size, reworded};
use crate::engine::{Card, CardSet, PILES, Position, Rules};
use crate::{Error, Result};
use heading::Title;
use notes::Notes;
use row::{Kind, Row};

const MAX_TEXT: usize = 1 << 20;
const GRID_ADVICE: &str =
    "for a grid, put the numbers 1 to 12 above it; for piles, label them (1:) or join them with /";

type Piles = Vec<Vec<Card>>;

/// `choose_rules` turns the rules that the text states, or the defaults, into those to play by.
pub fn parse_layout(
    text: &str,
    choose_rules: impl FnOnce(Rules) -> Result<Rules>,
    redeals_left: Option<u8>,
) -> Result<Position> {
    check_size(text, "a layout", MAX_TEXT)?;
    let sheet = Sheet::read(text)?;
    let rules = choose_rules(sheet.notes.rules())?;
    let redeals_left =
        redeals_left.map_or_else(|| sheet.notes.redeals_left(rules), |given| Ok(Some(given)))?;
    let position = sheet.position(&|piles| Position::new(&piles?, rules, redeals_left))?;
    sheet.notes.check_foundations(&position)?;
    Ok(position)
}

/// The lines of a layout, sorted by what they are.
#[derive(Default)]
struct Sheet<'a> {
    notes: Notes<'a>,
    header: Option<Row<'a>>,
    rows: Vec<Row<'a>>,
}

type Validate<'a> = &'a dyn Fn(Result<Piles>) -> Result<Position>;

impl<'a> Sheet<'a> {
    fn read(text: &'a str) -> Result<Self> {
        let (mut sheet, mut titles) = (Self::default(), Vec::new());
        let mut lines = lines(text);
        while let Some(line) = lines.next() {
            if is_verdict(&line) {
                after_verdict(lines)?;
                break;
            }
            if sheet.notes.take(line)? {
                continue;
            }
            let mut row = Row::new(line);
            if row.items.is_empty() {
                continue;
            }
            if !sheet.rows.is_empty() || sheet.header.is_some() {
                sheet.rows.push(row);
            } else if heading::trim_to_header(&mut row)? {
                sheet.header = Some(row);
            } else if let Some(title) = Title::new(&row)? {
                titles.push(title);
            } else {
                sheet.rows.push(row);
            }
        }

        if sheet.rows.is_empty() {
            let nothing = || Error::Notation("there is no layout here: no line holds a pile".into());
            return Err(titles.first().map_or_else(nothing, Title::mistyped));
        }
        let present =
            sheet.rows.iter().flat_map(Row::cards).fold(CardSet::EMPTY, |set, card| set | card.set());
        titles.iter().try_for_each(|title| title.confirm(present))?;
        Ok(sheet)
    }

    fn position(&self, validate: Validate) -> Result<Position> {
        let rows = self.rows.as_slice();
        let has = |test: fn(Kind) -> bool| rows.iter().flat_map(|row| &row.items).any(|item| test(item.kind));
        let is_labelled = has(|kind| matches!(kind, Kind::Label(_))) || piles::are_numbered(rows);
        match &self.header {
            Some(header) if header.items.len() == PILES || !is_labelled => {
                validate(grid::under_header(header, rows))
            }
            _ if is_labelled => validate(piles::labelled(rows)),
            _ if has(|kind| kind == Kind::Slash) => slashed(rows, validate),
            _ => unmarked(rows, validate),
        }
    }
}

/// A line that ends without a slash may end its pile, or may have been wrapped in the middle of it.
fn slashed(rows: &[Row], validate: Validate) -> Result<Position> {
    let Some(row) = piles::open_ended(rows) else { return validate(piles::slashed(rows, false)) };
    let wrapped = piles::slashed(rows, true);
    let is_complete = wrapped.as_ref().is_ok_and(|piles| piles.len() == PILES);
    match (validate(piles::slashed(rows, false)), validate(wrapped)) {
        (Ok(_), Ok(_)) => Err(row.line.refuse(
            "its last pile may end here or go on in the next line: end the line with /, or join the two",
        )),
        (Err(_), wrapped) if is_complete => wrapped,
        (parted, _) => parted,
    }
}

/// Rows with no slash, label or header to say whether they are piles or the rows of a grid.
fn unmarked(rows: &[Row], validate: Validate) -> Result<Position> {
    let first = &rows[0];
    let as_piles = validate(piles::slashed(rows, false));
    if let [only] = rows {
        if let Some(cells) = piles::in_cells(only) {
            return match (as_piles, validate(cells)) {
                (Err(_), cells) if only.items.len() > 6 => cells,
                (Err(error), _) => Err(error),
                (Ok(_), _) => Err(only.line.refuse("this could be one pile or several: join piles with /")),
            };
        }
        if !only.is_delimited() && only.cards().count() == only.items.len() {
            return as_piles;
        }
    }

    let placed = grid::Grid::new(rows);
    let has_gaps = placed.as_ref().is_ok_and(grid::Grid::has_gaps);
    let as_grid = validate(placed.and_then(|grid| grid.piles()));
    let is_wide = first.items.len() == PILES || first.cells >= PILES;
    // A sheet with a pile to a row is this wide only because of a long pile, or if it has a row for each.
    let could_be_piles = !has_gaps
        && (rows.len() >= PILES
            || first.cells > PILES + 1
            || rows.iter().any(|row| row.cards().count() >= PILES));
    if rows.iter().filter(|row| row.is_crosswise()).count() >= 2
        || is_wide && (first.is_crosswise() || !could_be_piles)
    {
        return as_grid;
    }
    let has_empty_pile =
        rows.iter().any(|row| matches!(&row.items[..], [only] if only.kind == Kind::Nothing));
    if has_empty_pile || !is_wide && (!has_gaps || rows.len() >= PILES) {
        let advise = |error| reworded(error, |cause| format!("{cause} ({GRID_ADVICE})"));
        return as_piles.map_err(|error| if first.is_crosswise() { advise(error) } else { error });
    }
    match (as_piles, as_grid) {
        (Ok(piles), Ok(grid)) if piles != grid => {
            Err(first.line.refuse(format!("this could be a grid or a pile to a line: {GRID_ADVICE}")))
        }
        (Err(error), Ok(_)) => Err(reworded(error, |cause| format!("{cause} ({GRID_ADVICE})"))),
        (piles, _) => piles,
    }
}
