//! Joined piles: one separator stands between the cards of a pile, and another, the *joiner*, between piles.
//!
//! ```text
//! KS QS / - / JS        KS, QS; -; JS        KS QS   -   JS        KSQS JS
//! ```
//!
//! The piles may go on over several lines. If the text does not show which separator is the joiner, there is a
//! reading for each that could be.

use super::{Shape, without_joining_dashes};
use crate::Result;
use crate::engine::PILES;
use crate::notation::layout::messages::Fault;
use crate::notation::layout::page::{Gap, Page, Row, Separator, is_staggered};
use crate::notation::layout::reading::{Reading, TokenPiles};
use crate::notation::tokens::{Kind, Token};

/// Which gaps stand between two piles.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Joiner {
    Only(Separator),
    /// This separator and every stronger one.
    AtLeast(Separator),
    /// Any gap that has a space in it.
    Spaced,
}

impl Joiner {
    fn joins(self, gap: &Gap) -> bool {
        match self {
            Self::Only(separator) => gap.separator == separator,
            Self::AtLeast(separator) => gap.separator >= separator,
            Self::Spaced => gap.spaces > 0,
        }
    }
}

pub fn read(page: &Page) -> Vec<Reading> {
    let separators = page.separators();
    let Some(&strongest) = separators.last() else { return Vec::new() };
    // Bullets make each line one pile, unless a strong separator such as a semicolon stands inside the lines.
    let is_list_of_piles = page.rows.iter().any(|row| row.has_bullet) && strongest < Separator::Semicolon;
    if !page.has_slash() && (is_list_of_piles || has_columns(page, strongest)) {
        return Vec::new();
    }
    let mut readings = Vec::new();
    if could_join(page, strongest) {
        readings = read_with(page, Joiner::Only(strongest));
    }
    readings.extend(read_with_weaker_joiner(page, &separators));
    readings
}

/// Returns the readings in which the piles are joined by something other than the strongest separator.
///
/// Each arm below also says whether its readings *give way* to a more usual one (see `reading`). It is usual
/// that a tab, a bar or a slash joins piles, and that uneven lines with an untidy mix of commas and spaces
/// are a pile each.
fn read_with_weaker_joiner(page: &Page, separators: &[Separator]) -> Vec<Reading> {
    let is_untidy_list = |joiner| page.rows.len() > 1 && !lies_in_even_rows(page, joiner);
    let (readings, gives_way) = match *separators {
        // KS QS - JS TS
        [Separator::Space] => (read_with_dashes(page).into_iter().collect(), true),
        // KS,QS, JS,TS
        [mark] if !mark.is_space() && page.has_spaced(mark) && page.has_unspaced(mark) => {
            (read_with(page, Joiner::Spaced), mark >= Separator::Tab || is_untidy_list(Joiner::Spaced))
        }
        // JH,QD KH KD,QH
        [weaker, mark] if weaker >= Separator::Space && page.narrowest(mark) < page.narrowest(weaker) => {
            let joiner = Joiner::Only(weaker);
            let mark_usually_joins = mark >= Separator::Tab && weaker != Separator::Bar;
            (
                read_with(page, joiner),
                mark_usually_joins || (mark == Separator::Comma && is_untidy_list(joiner)),
            )
        }
        // JH, QD KH KD, QH
        [Separator::Space, Separator::Comma]
            if page.narrowest(Separator::Comma) == page.narrowest(Separator::Space) =>
        {
            (read_with(page, Joiner::Only(Separator::Space)), true)
        }
        // In `KS QS, JS / KH, QH` the commas may join the piles, and the slash may join rows of piles.
        [_, middle, .., strongest] if middle >= Separator::Space => {
            let piles = cut(page, Joiner::AtLeast(middle), LineEnds::EndAPile);
            let is_twelve = has_twelve(&piles);
            let reading = Reading::new(Shape::Joined, piles).confirmed_if(is_twelve);
            (vec![reading], strongest >= Separator::Semicolon && middle != Separator::Bar)
        }
        _ => return Vec::new(),
    };
    readings.into_iter().map(|reading| reading.giving_way_if(gives_way)).collect()
}

/// Tells whether the text has numbers above it, empty cells or cards that are lined up. Joined piles have none
/// of these, and such a text is left to `cells` and `grid`.
fn has_columns(page: &Page, strongest: Separator) -> bool {
    if !page.headers.is_empty() {
        true
    } else if strongest.is_space() {
        is_lined_up(page, strongest) && !is_table_of_spaced_piles(page)
    } else {
        has_empty_cell(page, strongest)
    }
}

fn is_lined_up(page: &Page, widest: Separator) -> bool {
    // Piles in several rows have single spaces inside them. Without those, wide spaces are holes in a grid.
    let has_holes =
        page.rows.len() > 1 && widest == Separator::WideSpace && !page.inner_gaps().any(Gap::is_single_space);
    has_holes || page.could_be_lined_up() || is_staggered(&page.rows)
}

/// Tells whether wide spaces, all of one width, cut the rows evenly. A grid's holes would not do that.
fn is_table_of_spaced_piles(page: &Page) -> bool {
    let joiner = Joiner::Only(Separator::WideSpace);
    let width = page.narrowest(Separator::WideSpace);
    page.inner_gaps().all(|gap| !joiner.joins(gap) || gap.spaces == width) && lies_in_even_rows(page, joiner)
}

fn has_empty_cell(page: &Page, mark: Separator) -> bool {
    let has_one_at_an_end =
        |row: &Row| row.leading_gap().separator == mark || row.trailing_gap().count(mark) > 1;
    let has_one_inside =
        page.inner_gaps().any(|gap| gap.count(mark) > 1) && !could_be_joined_by_two_bars(page, mark);
    has_one_inside || page.rows.iter().any(has_one_at_an_end)
}

/// Tells whether `||` could be what joins the piles, as in `KS QS || JS` or `KS|QS || JS`. It could not if a
/// single `mark` seems to join some of them.
fn could_be_joined_by_two_bars(page: &Page, mark: Separator) -> bool {
    // If the mark has spaces anywhere, then a mark without them stands inside a pile.
    let is_ever_spaced = page.has_spaced(mark);
    let is_single_joiner = |gap: &Gap| gap.count(mark) == 1 && (gap.spaces > 0 || !is_ever_spaced);
    let has_two_bars = page.inner_gaps().any(|gap| gap.text.contains("||"));
    has_two_bars && !page.inner_gaps().any(is_single_joiner)
}

/// Tells whether `separator` could be the joiner. A slash always could, and so could a bar if the text has
/// only one row or the bar has spaces beside it. Any other separator needs a row with two kinds of separator,
/// one for the cards and one for the piles.
fn could_join(page: &Page, separator: Separator) -> bool {
    match separator {
        Separator::Slash => true,
        Separator::Bar if page.rows.len() == 1 || page.has_spaced(separator) => true,
        Separator::Enclosed | Separator::Nothing | Separator::Hyphen => false,
        // In `(KS QS) JS TS` the last two cards could be one pile or two.
        Separator::Space | Separator::WideSpace if page.separators()[0] == Separator::Enclosed => false,
        _ => page.rows.iter().any(|row| row.mixes_separators()),
    }
}

/// Returns the readings in which `joiner` joins the piles.
fn read_with(page: &Page, joiner: Joiner) -> Vec<Reading> {
    let piles = cut(page, joiner, LineEnds::EndAPile);
    // In `KS,QS - JS` the dash may be an empty pile or a part of the joiner, and neither is the usual reading.
    let joined_by_dashes = piles.as_ref().ok().and_then(|piles| without_joining_dashes(page, piles));
    let mut readings = if page.rows.len() == 1 {
        vec![Reading::new(Shape::Joined, piles)]
    } else {
        read_several_rows(page, joiner, piles)
    };
    readings.extend(joined_by_dashes.map(|piles| Reading::new(Shape::Joined, Ok(piles))));
    readings
}

/// The end of a line may end a pile, as it does in `piles`, or the text may have been wrapped there. So
/// `KS QS / JS` over `TS / 9S` has two readings, and is refused.
fn read_several_rows(page: &Page, joiner: Joiner, piles: Result<TokenPiles>) -> Vec<Reading> {
    let is_twelve = has_twelve(&piles);
    let is_table = lies_in_even_rows(page, joiner);
    let by_rows = Reading::new(Shape::Joined, piles);
    if joiner == Joiner::Only(Separator::WideSpace) {
        // The usual reading of uneven spaces in uneven rows is a pile to a line.
        return vec![by_rows.confirmed_if(is_table).giving_way_if(!is_table)];
    }
    // Without a slash, twelve piles or even rows, each line may as well be one untidy pile.
    let by_rows = by_rows.confirmed_if(joiner == Joiner::Only(Separator::Slash) || is_twelve || is_table);
    let wrapped = cut(page, joiner, LineEnds::MayWrap);
    if has_twelve(&wrapped) {
        vec![Reading::new(Shape::Wrapped, wrapped), by_rows]
    } else {
        let wrapped = Reading::new(Shape::Wrapped, wrapped).unconfirmed();
        vec![by_rows, wrapped.giving_way_if(is_twelve && is_table)]
    }
}

/// Reads a text with nothing but spaces and dashes between its cards, such as `KS QS - JS TS`.
fn read_with_dashes(page: &Page) -> Option<Reading> {
    let are_in_one_pile = |one: &Token, next: &Token| one.kind != Kind::Dash && next.kind != Kind::Dash;
    let pieces: TokenPiles =
        page.rows.iter().flat_map(|row| row.tokens.chunk_by(are_in_one_pile)).map(Vec::from).collect();
    let piles = without_joining_dashes(page, &pieces)?;
    let is_twelve = piles.len() == PILES;
    let shows_piles = is_twelve || piles.iter().any(|pile| pile.len() > 1);
    shows_piles.then(|| Reading::new(Shape::Joined, Ok(piles)).confirmed_if(is_twelve))
}

/// Tells whether the piles lie in rows of six, four or three, or fill six rows of two. The last row may be short.
fn lies_in_even_rows(page: &Page, joiner: Joiner) -> bool {
    let piles_in_rows: Vec<usize> = page
        .rows
        .iter()
        .map(|row| 1 + row.inner_gaps().iter().filter(|gap| joiner.joins(gap)).count())
        .collect();
    let width = piles_in_rows[0];
    let Some((&last, others)) = piles_in_rows.split_last() else { return false };
    (matches!(width, 3 | 4 | 6) || (width == 2 && page.rows.len() == 6))
        && others.iter().all(|&count| count == width)
        && last <= width
}

fn has_twelve(piles: &Result<TokenPiles>) -> bool {
    piles.as_ref().is_ok_and(|piles| piles.len() == PILES)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LineEnds {
    EndAPile,
    /// A line that ends without a joiner may have been wrapped in the middle of a pile.
    MayWrap,
}

/// Cuts the page's tokens into piles at each joiner.
fn cut<'a>(page: &Page<'a>, joiner: Joiner, line_ends: LineEnds) -> Result<TokenPiles<'a>> {
    let mut piles = TokenPiles::new();
    let mut end_of_previous_row = None;
    for row in &page.rows {
        for (index, (gap, token)) in row.gaps.iter().zip(&row.tokens).enumerate() {
            // Between two lines there are two gaps: the end of one, and the start of the next.
            let gaps = [Some(gap), end_of_previous_row.take()].into_iter().flatten();
            let slashes: usize = gaps.clone().map(|gap| gap.count(Separator::Slash)).sum();
            // A slash must have a pile before it, so there is none before the first pile and one between two
            // piles.
            let most_slashes = if piles.is_empty() { 0 } else { 1 };
            if slashes > most_slashes {
                return Err(Fault::NothingBeforeSlash.in_pile(piles.len(), token.place));
            }
            let follows_line_end = index == 0 && line_ends == LineEnds::EndAPile;
            let begins_pile = follows_line_end || gaps.clone().any(|gap| joiner.joins(gap));
            match piles.last_mut() {
                Some(pile) if !begins_pile => pile.push(*token),
                _ => piles.push(vec![*token]),
            }
        }
        end_of_previous_row = Some(row.trailing_gap());
    }
    Ok(piles)
}
