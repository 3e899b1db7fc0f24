//! The rows of cards in a text, and plain facts about how they lie.
//!
//! `sort` tells the rows from titles, `labels` and `brackets` find what names and what groups the cards, and
//! `row` keeps the punctuation between them. Nothing here decides which cards make a pile.

mod brackets;
mod labels;
mod row;
mod sort;

use std::ops::RangeInclusive;

use super::facts::Facts;
use super::messages::Fault;
use crate::Result;
use crate::engine::PILES;
use crate::notation::tokens::{Kind, Token};
pub use brackets::{Brackets, Spot};
pub use row::{Blank, Gap, Row, Separator};
use sort::{Role, SortedLine};

/// The narrowest that a column of cards can be: a card of two characters, and a space.
pub const NARROWEST_COLUMN: usize = 3;

#[derive(Clone)]
pub struct Page<'a> {
    /// The rows of cards. There is at least one.
    pub rows: Vec<Row<'a>>,
    /// The lines of numbers, such as those above a grid.
    pub headers: Vec<Header<'a>>,
    /// The blank lines after the last row.
    pub blanks_below: Vec<Blank>,
    pub brackets: Brackets,
}

#[derive(Clone)]
pub struct Header<'a> {
    pub numbers: Row<'a>,
    /// The line also has words, as "Pile,1,2,3,4" does.
    pub has_words: bool,
}

impl<'a> Page<'a> {
    /// Finds the rows of cards, and gives all the other lines to `facts`.
    pub fn read(text: &'a str, facts: &mut Facts) -> Result<Self> {
        let lines = sort::sort_lines(text, facts)?;
        // If one pile is written as `KS-QS-JS`, then `KH-QH` in the same text is a pile too, and not a move.
        let has_hyphen_chain = lines.iter().any(has_hyphen_chain);
        let mut page = Self {
            rows: Vec::new(),
            headers: Vec::new(),
            blanks_below: Vec::new(),
            brackets: Brackets::default(),
        };
        let mut follows_break = false;
        for line in &lines {
            match line.role {
                Role::Cards => page.add_row(line, follows_break, has_hyphen_chain)?,
                Role::Header => page.add_header(line),
                Role::Blank(blank) => page.blanks_below.push(blank),
                Role::Title | Role::Brackets => {}
                Role::MarkdownRule => continue,
            }
            follows_break = line.role != Role::Cards;
        }
        if page.rows.is_empty() {
            return Err(Fault::NoPiles.into());
        }
        page.mark_wide_spaces();
        page.brackets = brackets::find(&lines, &mut page.rows)?;
        Ok(page)
    }

    fn add_row(&mut self, line: &SortedLine<'a>, follows_break: bool, hyphens_separate: bool) -> Result<()> {
        let is_separator =
            |token: &Token| token.kind == Kind::Slash || (hyphens_separate && is_hyphen(token));
        let tokens: Vec<Token> = line.tokens.iter().copied().filter(|token| !is_separator(token)).collect();
        if tokens.is_empty() {
            return self.add_lone_slash(&line.tokens);
        }
        let mut row = Row::new(line.text, line.caption_length, tokens);
        if row.first().kind == Kind::Bullet {
            row.remove_first_token();
            row.has_bullet = true;
        }
        row.blanks_above = std::mem::take(&mut self.blanks_below);
        row.follows_break = follows_break;
        self.rows.push(row);
        Ok(())
    }

    /// A slash that has a line to itself ends the row above it.
    fn add_lone_slash(&mut self, tokens: &[Token<'a>]) -> Result<()> {
        match (tokens, self.rows.last_mut().and_then(|row| row.gaps.last_mut())) {
            ([_], Some(gap)) if gap.separator != Separator::Slash => gap.separator = Separator::Slash,
            _ => return Err(Fault::NothingBeforeSlash.at(tokens[0].place)),
        }
        Ok(())
    }

    fn add_header(&mut self, line: &SortedLine<'a>) {
        let numbers: Vec<Token> =
            line.tokens.iter().copied().filter(|token| token.number().is_some()).collect();
        let has_words = numbers.len() < line.tokens.len();
        self.headers.push(Header { numbers: Row::new(line.text, 0, numbers), has_words });
    }

    /// Turns each `Space` that is wider than the narrowest on the page into a `WideSpace`.
    fn mark_wide_spaces(&mut self) {
        let narrowest = self.narrowest_space();
        for row in &mut self.rows {
            let inner = 1..row.len();
            for gap in &mut row.gaps[inner] {
                if gap.separator == Separator::Space && gap.spaces > narrowest {
                    gap.separator = Separator::WideSpace;
                }
            }
        }
    }

    /// Returns a copy of the page without the first token of each row.
    pub fn without_first_tokens(&self) -> Self {
        let mut page = self.clone();
        page.rows.iter_mut().for_each(Row::remove_first_token);
        page
    }

    pub fn tokens(&self) -> impl Iterator<Item = &Token<'a>> {
        self.rows.iter().flat_map(|row| &row.tokens)
    }

    pub fn inner_gaps(&self) -> impl Iterator<Item = &Gap<'a>> {
        self.rows.iter().flat_map(Row::inner_gaps)
    }

    /// Returns each separator that stands between two tokens, from the tightest to the strongest. A slash
    /// counts even at the end of a line.
    pub fn separators(&self) -> Vec<Separator> {
        let mut separators: Vec<Separator> = self.inner_gaps().map(|gap| gap.separator).collect();
        if self.has_slash() {
            separators.push(Separator::Slash);
        }
        separators.sort_unstable();
        separators.dedup();
        separators
    }

    pub fn has_slash(&self) -> bool {
        self.rows.iter().flat_map(|row| &row.gaps).any(|gap| gap.separator == Separator::Slash)
    }

    /// Tells whether `separator` is anywhere typed with a space beside it, as in `KS, QS`.
    pub fn has_spaced(&self, separator: Separator) -> bool {
        self.inner_gaps().any(|gap| gap.separator == separator && gap.spaces > 0)
    }

    /// Tells whether `separator` is anywhere typed with no space beside it, as in `KS,QS`.
    pub fn has_unspaced(&self, separator: Separator) -> bool {
        self.inner_gaps().any(|gap| gap.separator == separator && gap.spaces == 0)
    }

    /// Returns the fewest spaces that are typed with `separator`, counting those on both its sides.
    pub fn narrowest(&self, separator: Separator) -> usize {
        let gaps = self.inner_gaps().filter(|gap| gap.separator == separator);
        gaps.map(|gap| gap.text.matches(char::is_whitespace).count()).min().unwrap_or(usize::MAX)
    }

    /// Returns the gap before one of the page's tokens.
    pub fn gap_before(&self, token: &Token) -> &Gap<'a> {
        let row = &self.rows[self.rows.partition_point(|row| row.start.line < token.place.line)];
        &row.gaps[row.tokens.partition_point(|other| other.offset < token.offset)]
    }

    pub fn blanks(&self) -> impl Iterator<Item = Blank> {
        self.rows.iter().flat_map(|row| &row.blanks_above).chain(&self.blanks_below).copied()
    }

    pub fn empty_sheet_rows(&self) -> usize {
        self.blanks().filter(|&blank| blank == Blank::SheetRow).count()
    }

    /// Tells whether a blank line lies between two rows.
    pub fn has_blank_between_rows(&self) -> bool {
        self.rows[1..].iter().any(|row| !row.blanks_above.is_empty())
    }

    /// Tells whether exactly one blank line follows every row but the last.
    pub fn is_double_spaced(&self) -> bool {
        self.rows.len() > 2 && self.rows[1..].iter().all(|row| row.blanks_above.len() == 1)
    }

    /// Returns what parts the cells, if the text could be a sheet or a table.
    pub fn delimiter(&self) -> Option<Separator> {
        fn strongest<'g>(gaps: impl Iterator<Item = &'g Gap<'g>>) -> Option<Separator> {
            gaps.map(|gap| gap.separator).filter(|separator| separator.is_delimiter()).max()
        }
        // Beside another delimiter, a leading tab is an indent, and a mark that ends a line is only
        // punctuation.
        let leading = self.rows.iter().map(Row::leading_gap).filter(|gap| gap.separator != Separator::Tab);
        strongest(self.inner_gaps().chain(leading))
            .or_else(|| strongest(self.rows.iter().flat_map(|row| &row.gaps)))
    }

    /// Returns the delimiter if there is one, and no cell holds more than one token.
    pub fn delimiter_of_single_cards(&self) -> Option<Separator> {
        self.delimiter().filter(|&delimiter| self.inner_gaps().all(|gap| gap.count(delimiter) > 0))
    }

    /// Returns the number of cells in the longest row.
    pub fn cell_count(&self, delimiter: Separator) -> usize {
        let delimiters = |row: &Row| row.gaps.iter().map(|gap| gap.count(delimiter)).sum::<usize>();
        1 + self.rows.iter().map(delimiters).max().unwrap_or(0)
    }

    /// Returns how many of the empty cells that begin every row could be a margin, if the table has `width`
    /// columns. The others are empty piles.
    pub fn margins(&self, delimiter: Separator, width: usize) -> RangeInclusive<usize> {
        let cells = self.cell_count(delimiter);
        let empty_cells =
            self.rows.iter().map(|row| row.leading_gap().count(delimiter)).min().unwrap_or(0).min(PILES);
        // If there are cells enough for all the columns, only those to spare can be a margin.
        let widest_margin =
            |needed: usize| if cells < needed { empty_cells } else { empty_cells.min(cells - needed) };

        let ends_with_bar = |row: &Row| row.trailing_gap().separator == Separator::Bar;
        let could_be_framed =
            delimiter == Separator::Bar && empty_cells > 0 && self.rows.iter().all(ends_with_bar);
        if !could_be_framed {
            // ",,KS,QS" may have a margin of no cells, one or two.
            0..=widest_margin(width)
        } else if cells != width {
            // In "| KS | QS |" the first and the last bar are a frame, and make no pile.
            1..=widest_margin(width + 1).max(1)
        } else if self.rows[0].leading_gap().text.starts_with(' ') {
            // There is a cell for each column, and in "   | KS |" the spaces are the first, empty one.
            0..=0
        } else {
            // The first bar may be a frame, or may end an empty first pile.
            0..=1
        }
    }

    fn narrowest_space(&self) -> usize {
        let spaces = self.inner_gaps().filter(|gap| gap.separator.is_space());
        spaces.map(|gap| gap.spaces).min().unwrap_or(1)
    }

    /// Tells whether there are several rows, and any difference in their spaces serves to line the cards up. That is
    /// so if all the spaces are the same, and also here:
    ///
    /// ```text
    /// KS  10S QS
    /// 10H KH
    /// ```
    pub fn could_be_lined_up(&self) -> bool {
        self.rows.len() > 1 && self.has_even_steps()
    }

    /// Tells whether it is always as far from one token to the next, by their left or their right edges.
    pub fn has_even_steps(&self) -> bool {
        [Token::left, Token::right].into_iter().any(|edge| {
            let pairs = self.rows.iter().flat_map(|row| row.tokens.windows(2));
            let mut steps = pairs.map(|pair| edge(&pair[1]) - edge(&pair[0]));
            let first = steps.next();
            steps.all(|step| Some(step) == first)
        })
    }

    /// Returns the first token that has room for a missing card before it, as the `JS` has in `KS QS    JS`.
    pub fn token_after_hole(&self) -> Option<&Token<'a>> {
        let hole = self.narrowest_space() + NARROWEST_COLUMN;
        let mut pairs = self.rows.iter().flat_map(|row| row.inner_gaps().iter().zip(&row.tokens[1..]));
        pairs.find(|(gap, _)| gap.separator.is_space() && gap.spaces >= hole).map(|(_, token)| token)
    }
}

/// Tells whether some of these rows begin a whole column further in than others.
pub fn is_staggered(rows: &[Row]) -> bool {
    // A caption such as "My layout:" pushes its row in, and that means nothing.
    let has_caption = rows.first().is_some_and(|row| row.leading_gap().offset > 0);
    let rows = if has_caption { &rows[1..] } else { rows };
    rows.iter().any(|row| {
        let is_indented = row.start.column.abs_diff(rows[0].start.column) >= NARROWEST_COLUMN;
        let is_aligned_right = row.first().right() == rows[0].first().right();
        is_indented && !is_aligned_right
    })
}

fn is_hyphen(token: &Token) -> bool {
    token.kind == Kind::Link && token.text == "-"
}

/// Tells whether the line has three cards such as `KS-QS-JS`. Only two would be a move.
fn has_hyphen_chain(line: &SortedLine) -> bool {
    line.tokens.windows(5).any(|chain| {
        is_hyphen(&chain[1])
            && is_hyphen(&chain[3])
            && chain.iter().step_by(2).all(|token| token.card().is_some())
    })
}
