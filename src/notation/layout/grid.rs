//! The table as it lies: a column for each pile with its playable card last, in one band or several.

use super::*;

const UNCLEAR: &str = "is not clearly in one column of the grid: write - where a pile has no card";

/// A token above a column, and the index of the column's pile.
type Mark<'a> = (Token<'a>, usize);

impl<'a> Table<'a> {
    /// Numbered rows are a grid's only under a header, or if they are as wide as the table.
    pub(super) fn grid_or_labelled(&self) -> Vec<Reading<'a>> {
        let labelled = Reading("labelled piles", true, self.labelled());
        let is_wide = self.rows[0].len() == PILES + 1 && !is_pile_like(&self.rows[0][1..]);
        match self.all.iter().find(|row| row.role == Role::Header) {
            Some(header) if header.len() >= PILES => vec![self.headed()],
            Some(header) if header.line.count() == header.len() => vec![labelled, self.headed()],
            None if is_wide => [labelled].into_iter().chain(self.bare(PILES, true)).collect(),
            _ => vec![labelled],
        }
    }

    /// Weighs the signs that the rows are a grid's against those that each is a pile.
    pub(super) fn grid_or_lines(&self) -> Vec<Reading<'a>> {
        let (mut lines, first, height) = (self.by_line(), &self.rows[0], self.rows.len());
        if let Some(header) = self.all.iter().rfind(|row| row.role == Role::Header) {
            // A few bare numbers from 1 on may count the cards of a pile.
            lines.retain(|_| header.len() <= 6 && matches!(header[0].kind, Kind::Number(..=1)));
            lines.insert(usize::from(height > 7).min(lines.len()), self.headed());
            return lines;
        }
        let (is_wide, is_broad_sheet) = (first.len().max(self.cells) >= PILES, self.cells >= PILES);
        let is_staggered =
            self.any(|row| row.len() != first.len() && row[0].left.abs_diff(first[0].left) > 2);
        // Single spaces are how piles are written, and no sign that anyone lined the cards up.
        let is_spaced = self.any(|row| row.line.text.ends_with("  ") || gaps(row).any(|gap| gap > 1));
        let is_lined_up = is_spaced || is_staggered || is_broad_sheet || !self.any(|row| row.len() > 1);
        let crosswise = self.rows.iter().filter(|row| !is_pile_like(row)).count();
        let is_even = !self.any(|row| row.len() != first.len());
        let is_full =
            is_even && (is_wide && (height > 1 || first.has(Kind::Dash)) || crosswise > 1 && first.len() > 5);
        let is_empty_pile = |row: &Row| row.len() < 3 && row.iter().all(|token| token.kind == Kind::Dash);
        let spare_rows = self.all.iter().rev().take_while(|row| row.is_empty() && row.cells > 1).count();
        let is_list = self.any(|row| row[0].kind == Kind::Bullet || is_empty_pile(row))
            || !is_wide && spare_rows > 0 && height + spare_rows == PILES;
        let is_joined = height == 1 && "|│".contains(first.line.delimiter);
        if is_list || !(is_joined || is_lined_up || is_full || crosswise > 0 || height > 4) {
            return lines;
        }
        let is_sure = is_joined || is_lined_up && (height > 1 || is_wide || first.len() > 6);
        let widths = if first.len() > 6 || is_broad_sheet { &[PILES][..] } else { &[6, PILES, 4, 3] };
        let bare = |&width: &usize| self.bare(width, is_sure || is_full && first.len() > width / 2);
        let grids: Vec<Reading> = widths.iter().flat_map(bare).collect();
        let is_placed = grids.iter().any(|grid| grid.2.is_ok());
        let least = self.rows.iter().flat_map(|row| gaps(row)).min().unwrap_or(0);
        let has_holes =
            self.any(|row| gaps(row).any(|gap| gap > least + 2)) && (height > 1 && least > 1 || is_staggered);
        // A sheet with a pile to a row is this broad only for a long pile, or if it has a row for each.
        let is_long = height >= PILES
            || self.cells > PILES + 2
            || self.any(|row| row.len() >= PILES && row[11].cell >= 11);
        if is_joined
            || is_placed && has_holes && self.cells == 1
            || is_broad_sheet && (is_staggered || !is_long)
        {
            return grids;
        }
        // What looks like a grid but will not go into columns is not thereby piles.
        let is_grid_like = is_staggered || has_holes || self.rows.is_sorted_by(|a, b| a.len() >= b.len());
        let is_spoilt = !is_placed && is_spaced && is_grid_like && height < 8;
        lines.iter_mut().for_each(|reading| reading.1 &= !is_spoilt);
        let at = if is_spoilt || crosswise > 1 && first.len() > 5 { 0 } else { lines.len() };
        lines.splice(at..at, grids);
        lines
    }

    /// How many of the empty cells that begin every row could be a margin, and not empty piles.
    pub(super) fn margins(&self, width: usize) -> std::ops::RangeInclusive<usize> {
        let empty = self.rows.iter().map(|row| row[0].cell).min().unwrap_or(0).min(PILES);
        let is_framed = "|│".contains(self.rows[0].line.delimiter) && empty > 0;
        match self.cells.checked_sub(width) {
            Some(0) if is_framed && self.rows[0].line.text.starts_with(['|', '│']) => 0..=1,
            Some(2) if is_framed => 1..=1,
            spare => 0..=empty.min(spare.unwrap_or(empty)),
        }
    }

    /// Each band lies under the numbers of its piles.
    fn headed(&self) -> Reading<'a> {
        let numbers = self.all.iter().filter(|row| row.role == Role::Header).flat_map(|row| row.iter());
        let first = usize::from(numbers.clone().all(|number| number.number() != Some(0)));
        let mut is_sure = numbers.is_sorted_by(|a, b| a.number() < b.number());
        let mut piles = vec![Vec::new(); PILES + 2];
        let placed = self.all.chunk_by(|_, next| next.role != Role::Header).try_for_each(|rows| {
            let header = rows[0].iter().filter(|_| rows[0].role == Role::Header);
            let marks: Vec<Mark> = header.map(|mark| (*mark, mark.number().unwrap_or(1) - first)).collect();
            // A further band may lack its numbers.
            is_sure &= marks.len() > 6 || bands(rows, true, 0).len() < 2;
            place(
                &bands(rows, false, marks.first().map_or(0, |mark| mark.0.left)).concat(),
                &marks,
                marks.len(),
                &mut piles,
            )
        });
        Reading("a grid", is_sure, placed.map(|()| piles))
    }

    /// Bands of `width` piles with no numbers: a reading for each way that their first rows fit the columns.
    fn bare(&self, width: usize, is_sure: bool) -> Vec<Reading<'a>> {
        let bands = bands(&self.all, width < PILES, if self.is_numbered() { usize::MAX } else { 0 });
        if bands.len() * width > PILES || bands.len() == 1 && width < PILES {
            return Vec::new();
        }
        let (firsts, mut ways) = (|| bands.iter().map(|band| band[0]), Vec::<Vec<Vec<usize>>>::new());
        let mut offer = |column: &dyn Fn(usize, &Token) -> Option<usize>| {
            let of = |row: &[Token]| {
                (0..row.len()).map(|at| column(at, &row[at]).filter(|&c| c < width)).collect()
            };
            ways.extend(firsts().map(of).collect::<Option<_>>().filter(|way| !ways.contains(way)));
        };
        let origin = firsts().map(|row| row[0]).min_by_key(|token| token.left).unwrap_or(self.rows[0][0]);
        let is_full = |row: &[Token]| {
            row.len() == width
                && (row[0].cell == row[width - 1].cell || row.is_sorted_by(|a, b| a.cell < b.cell))
        };
        if firsts().all(is_full) || self.cells == 1 && firsts().all(|row| is_tight(row, 0)) {
            offer(&|at, _| Some(at));
        } else if self.cells > 1 {
            self.margins(width).for_each(|margin| offer(&|_, token| token.cell.checked_sub(margin)));
        } else {
            // Columns are evenly spaced at their left or right edges. Spaces before them may be empty piles.
            for (pitch, side) in (3..=20).flat_map(|pitch| [(pitch, 0), (pitch, 1)]) {
                let edge = |token: &Token| [token.left, token.right][side];
                let far =
                    |token: &Token| edge(token).checked_sub(edge(&origin)).filter(|far| far % pitch == 0);
                let margins = 0..=((origin.right - 1) / pitch).min(PILES);
                margins.for_each(|empty| offer(&|_, token| Some(far(token)? / pitch + empty)));
            }
        }
        let shape = if width < PILES { "bands of a grid" } else { "a grid" };
        let read = |way: &Vec<Vec<usize>>| {
            let mut piles = vec![Vec::new(); PILES];
            let placed = bands.iter().zip(way).enumerate().try_for_each(|(at, (band, columns))| {
                let marks = band[0].iter().zip(columns).map(|(mark, column)| (*mark, at * width + column));
                place(band, &Vec::from_iter(marks), width, &mut piles)
            });
            Reading(shape, is_sure, placed.map(|()| piles))
        };
        let unclear = origin.place.refuse("the columns of this grid are not clear: put 1 to 12 above them");
        let fault = bands[0][0].get(PILES).map_or(unclear, |extra| Err(thirteenth(extra)));
        ways.iter().map(read).chain((width == PILES).then_some(Reading(shape, is_sure, fault))).collect()
    }
}

/// The rows of cards together or `parted` by other lines, less any number to the left of `edge`.
fn bands<'r, 'a>(rows: &'r [Row<'a>], parted: bool, edge: usize) -> Vec<Vec<&'r [Token<'a>]>> {
    let has_index = |row: &Row| row.len() > 1 && row[0].number().is_some() && row[0].right <= edge;
    let cards = |row: &'r Row<'a>| &row[usize::from(has_index(row))..];
    let band =
        |rows: &'r [Row<'a>]| Vec::from_iter(rows.iter().filter(|row| row.role == Role::Cards).map(cards));
    rows.split(|row| parted && row.role != Role::Cards).map(band).filter(|band| !band.is_empty()).collect()
}

/// Puts each card in the pile of the mark above it. A row that fills all the columns need not line up.
fn place<'a>(band: &[&[Token<'a>]], marks: &[Mark], width: usize, piles: &mut Piles<'a>) -> Result<()> {
    let covers = |a: &Token, b: &Token| a.left <= b.left && b.right <= a.right;
    let (is_card, tops) =
        (|token: &Token| token.kind != Kind::Dash, Vec::from_iter(marks.iter().map(|mark| mark.0)));
    for (height, row) in band.iter().filter(|row| row.iter().any(is_card)).enumerate() {
        let are_tight = || is_tight(row, tops[0].left) && is_tight(&tops, tops[0].left);
        let is_full = row.len() == marks.len() && (row.len() == width || are_tight());
        for (index, token) in row.iter().enumerate().filter(|(_, token)| is_card(token)) {
            let above = || marks.iter().find(|(mark, _)| covers(mark, token) || covers(token, mark));
            match if is_full { marks.get(index) } else { above() } {
                Some(&(_, pile)) if piles[pile].len() == height => piles[pile].push(*token),
                Some(&(_, pile)) if piles[pile].len() < height => {
                    let cause = format!("the column has a gap above the {}", token.text);
                    return Err(in_pile(token, pile, Error::Layout(cause)));
                }
                _ if token.card().is_none() => return Err(token.place.blame("", not_a_card(token.text))),
                _ => return token.place.refuse(format!("{} {UNCLEAR}", token.text)),
            }
        }
    }
    Ok(())
}

/// Whether the tokens, after any bullet, could be one pile: from the fourth card on, it builds down.
fn is_pile_like(tokens: &[Token]) -> bool {
    let tokens = &tokens[usize::from(tokens.len() < PILES && tokens[0].is("-"))..];
    let ranks = tokens.iter().skip(3).map(|token| token.card().map_or(0, Card::rank));
    tokens.iter().all(|token| token.kind != Kind::Dash) && ranks.is_sorted_by(|a, b| *a == b + 1)
}

fn gaps(row: &[Token]) -> impl Iterator<Item = usize> {
    row.windows(2).map(|pair| pair[1].left.saturating_sub(pair[0].right))
}

/// Whether a row that should begin at `left` has no room for an empty column.
fn is_tight(row: &[Token], left: usize) -> bool {
    row[0].left.abs_diff(left) < 3 && gaps(row).all(|gap| gap < 4)
}
