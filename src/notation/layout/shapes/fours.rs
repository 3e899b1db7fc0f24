//! A whole deal of 48 cards with nothing that groups them. They are cut into fours.
//!
//! ```text
//! 7C 7S 6H 4S 9H JH KD JS TD 8S 7H 2C ...
//! ```
//!
//! The cards lie in one line, in two equal lines, or one to a line.

use super::Shape;
use super::grid::DEALT_PILE;
use crate::engine::PILES;
use crate::notation::layout::page::{Page, Separator, is_staggered};
use crate::notation::layout::reading::Reading;
use crate::notation::tokens::Token;

const DEALT_CARDS: usize = PILES * DEALT_PILE;

pub fn read(page: &Page) -> Option<Reading> {
    let height = page.rows.len();
    let is_whole_deal = matches!(height, 1 | 2 | DEALT_CARDS)
        && page.rows.iter().all(|row| row.len() * height == DEALT_CARDS);
    if !is_whole_deal || has_grouping(page) {
        return None;
    }
    let tokens: Vec<Token> = page.tokens().copied().collect();
    Some(Reading::new(Shape::Fours, Ok(tokens.chunks(DEALT_PILE).map(Vec::from).collect())))
}

/// Tells whether anything in the text sets some cards apart from others, and so may show where piles end.
fn has_grouping(page: &Page) -> bool {
    let has_one_separator = match page.separators()[..] {
        [] => true,
        [separator] => page.inner_gaps().all(|gap| gap.count(separator) <= 1),
        // The spaces differ only because a ten is wider than the other cards.
        [Separator::Space, Separator::WideSpace] => page.has_even_steps(),
        _ => false,
    };
    // Taking at least `Space` makes a line that ends in spaces count the same as one that ends in nothing.
    let ends_of_lines_differ = page.rows[..page.rows.len() - 1].windows(2).any(|pair| {
        pair[0].trailing_gap().separator.max(Separator::Space)
            != pair[1].trailing_gap().separator.max(Separator::Space)
    });
    let has_paragraphs =
        page.rows.len() > 2 && page.rows[1..].iter().any(|row| row.follows_break) && !page.is_double_spaced();
    !has_one_separator || ends_of_lines_differ || has_paragraphs || is_staggered(&page.rows[1..])
}
