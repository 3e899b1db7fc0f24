//! The shapes in which piles are written. Each has a file, which opens with an example.
//!
//! Five shapes can be recognised at a glance, and the first that is recognised settles the matter:
//!
//! | Shape      | It is recognised by                    | Example              |
//! |------------|----------------------------------------|----------------------|
//! | `clean`    | being exactly as the program prints it | `KS QS / - / JS`     |
//! | `screen`   | the game's line of twelve keys         | `1 2 3 ... 0 - =`    |
//! | `json`     | being a JSON list of piles             | `[["KS", "QS"], []]` |
//! | `labelled` | a label                                | `Pile 1: KS QS`      |
//! | `groups`   | brackets or quotes around every pile   | `(KS QS) (JS)`       |
//!
//! There is one exception: numbers that begin the rows of a wide table are also tried as a grid's row numbers.
//!
//! Any other text loses its bullets, or its captions "Row 1", "Row 2" and so on. It is then given to all the
//! remaining shapes, and each that fits offers a reading:
//!
//! | Shape        | It fits if                                                                    |
//! |--------------|-------------------------------------------------------------------------------|
//! | `fours`      | there are 48 cards, with the same separator between them all                  |
//! | `joined`     | there is a slash or a bar, or a line has two kinds of separator               |
//! | `cells`      | a delimiter cuts the text into twelve cells, or cuts its only line            |
//! | `paragraphs` | there is a card to a line, and blank lines part them                          |
//! | `lines`      | each line has one kind of separator, or only an untidy mix of commas and spaces |
//! | `grid`       | there is no slash, and every card lies under a place of the first line        |
//!
//! For example, `JH,QD KH KD,QH` has two kinds of separator. `joined` offers a reading for each as the one that
//! joins the piles. Both are possible positions, so the text is refused.

mod cells;
pub mod clean;
mod fours;
mod grid;
mod groups;
mod joined;
pub mod json;
mod labelled;
mod lines;
mod paragraphs;
pub mod screen;

use std::fmt;

use super::messages::Fault;
use super::page::{Page, Row, Separator};
use super::reading::{Reading, TokenPiles, TypedCard};
use crate::Result;
use crate::engine::PILES;
use crate::notation::text::strip_prefix_ignoring_case;
use crate::notation::tokens::{Kind, Token};

const DASHES: [&str; 3] = ["-", "–", "—"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Screen,
    Json,
    Labelled,
    Groups,
    Joined,
    /// Joined piles, where a line may end in the middle of a pile.
    Wrapped,
    Cells,
    Lines,
    /// A pile to a line, where a blank line is an empty pile.
    LinesWithBlanks,
    Paragraphs,
    Fours,
    Grid,
    /// A grid in several parts, one below the other.
    Bands,
}

/// Completes "this could be read as ...".
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Screen => "the game's screen",
            Self::Json => "JSON",
            Self::Labelled => "labelled piles",
            Self::Groups => "a pile to a group",
            Self::Joined => "joined piles",
            Self::Wrapped => "wrapped lines",
            Self::Cells => "a pile to a cell",
            Self::Lines => "a pile to a line",
            Self::LinesWithBlanks => "a pile to a line, blank ones too",
            Self::Paragraphs => "a pile to a paragraph",
            Self::Fours => "a deal in fours",
            Self::Grid => "a grid",
            Self::Bands => "bands of a grid",
        })
    }
}

/// Returns every reading of the page. The one whose error would help most comes first.
pub fn read(page: &Page) -> Result<Vec<Reading>> {
    let mut readings = if has_row_captions(page) {
        read_captioned_rows(page)
    } else if labelled::has_labels(page) {
        read_labelled(page)
    } else if has_dash_bullets(page) {
        read_bulleted(page)
    } else {
        read_unlabelled(page)
    };
    if readings.is_empty() {
        return Err(match page.tokens().find(|token| token.kind == Kind::Word) {
            Some(word) => Fault::NotACard(word.text).at(word.place),
            None => Fault::NoShapeFits.at(page.rows[0].start),
        });
    }
    for reading in &mut readings {
        refuse_broken_groups(reading, page);
    }
    Ok(readings)
}

/// Brackets around every pile settle the matter. Otherwise each shape offers what readings it has.
fn read_unlabelled(page: &Page) -> Vec<Reading> {
    if let Some(readings) = groups::read(page) {
        return readings;
    }
    let mut readings = Vec::new();
    readings.extend(fours::read(page));
    readings.extend(joined::read(page));
    readings.extend(cells::read(page));
    readings.extend(paragraphs::read(page));
    // This order only chooses whose error is shown. A grid is wider than it is tall, and a list is not.
    if page.rows[0].len() > page.rows.len().max(grid::DEALT_PILE) || !page.headers.is_empty() {
        readings.extend(grid::read(page));
        readings.extend(lines::read(page));
    } else {
        readings.extend(lines::read(page));
        readings.extend(grid::read(page));
    }
    readings
}

/// The numbers that begin the rows may label piles, or count the rows of a grid.
fn read_labelled(page: &Page) -> Vec<Reading> {
    match page.headers.first() {
        // The header numbers all the piles, so the numbers at the side can only count rows.
        Some(header) if header.numbers.len() >= PILES => grid::read(page),
        // A short header of bare numbers may number the cards of each pile, or the piles of a band.
        Some(header) if !header.has_words => {
            [labelled::read(page)].into_iter().chain(grid::read(page)).collect()
        }
        // A number and then twelve places may be a numbered row of a grid.
        None if labelled::has_numbered_rows(page) && page.rows[0].len() == 1 + PILES => {
            [labelled::read(page)].into_iter().chain(grid::read(&page.without_first_tokens())).collect()
        }
        _ => vec![labelled::read(page)],
    }
}

/// Tells whether the rows begin with "Row 1", "Row 2" and so on.
fn has_row_captions(page: &Page) -> bool {
    let is_captioned = |(number, row): (usize, &Row)| {
        row.first().kind == Kind::Number(number)
            && strip_prefix_ignoring_case(row.first().text, "row").is_some()
    };
    page.headers.is_empty() && (1..).zip(&page.rows).all(is_captioned)
}

/// Such a row may be a row of piles, a row of a grid or one pile, just as it could without its caption.
fn read_captioned_rows(page: &Page) -> Vec<Reading> {
    read_unlabelled(&page.without_first_tokens())
}

fn has_dash_bullets(page: &Page) -> bool {
    let has_bullet = |row: &Row| {
        row.first().is_one_of(&DASHES) && (row.len() == 1 || row.inner_gaps()[0].separator.is_space())
    };
    page.rows.len() > 1 && page.rows.iter().all(|row| !row.has_bullet && has_bullet(row))
}

/// A dash at the start of every row is a bullet, or else an empty pile.
fn read_bulleted(page: &Page) -> Vec<Reading> {
    let mut list = page.without_first_tokens();
    for row in &mut list.rows {
        row.has_bullet = true;
    }
    let mut readings = read_unlabelled(&list);
    if let Some(with_empty_piles) = groups::read(page) {
        readings.extend(with_empty_piles);
    } else {
        // The usual reading is that the dashes are bullets, unless wide spaces set them apart as piles.
        let gives_way = page.separators().last() != Some(&Separator::WideSpace);
        readings.extend(joined::read(page).into_iter().map(|reading| reading.giving_way_if(gives_way)));
        readings.extend(grid::read(page));
    }
    readings
}

/// Brackets are never dropped: whatever the shape, a group of cards begins and ends where piles do.
fn refuse_broken_groups(reading: &mut Reading, page: &Page) {
    let Ok(piles) = &reading.piles else { return };
    let is_at = |card: Option<&TypedCard>, place| card.is_some_and(|card| card.place == place);
    let broken = page.brackets.groups.iter().find(|group| {
        let begins = piles.iter().take(PILES).position(|pile| is_at(pile.first(), group.first));
        let ends = piles.iter().take(PILES).position(|pile| is_at(pile.last(), group.last));
        begins.is_none() || ends.is_none() || (group.is_one_pile && begins != ends)
    });
    if let Some(group) = broken {
        reading.piles = Err(Fault::GroupIsNoPile.at(group.first));
    }
}

/// In `KSQS - JS - TS` or `(KS QS) - (JS)`, what looks like an empty pile may be what joins the piles. If in
/// every line each second pile is a dash between spaces, this returns the other piles.
fn without_joining_dashes<'a>(page: &Page, piles: &TokenPiles<'a>) -> Option<TokenPiles<'a>> {
    let is_joining_dash = |pile: &[Token]| match pile {
        [dash] if dash.is_one_of(&DASHES) => page.gap_before(dash).is_single_space(),
        _ => false,
    };
    // Piles and dashes must take turns, though a new line may begin with a pile. `follows_pile` says that the
    // last item was a pile, so that a dash is due.
    let mut others = TokenPiles::new();
    let mut follows_pile = false;
    let mut line = 0;
    for pile in piles {
        let begins_line = pile.first().is_some_and(|token| token.place.line > line) && !is_joining_dash(pile);
        if follows_pile && !begins_line {
            if !is_joining_dash(pile) {
                return None;
            }
            follows_pile = false;
        } else {
            others.push(pile.clone());
            follows_pile = true;
        }
        line = pile.last().map_or(line, |token| token.place.line);
    }
    (others.len() < piles.len() && follows_pile).then_some(others)
}
