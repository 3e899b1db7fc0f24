//! A copy of the full-screen game. It is known by its line of twelve keys:
//!
//! ```text
//! Deal 7                            cruel rules
//! Moves 0                     KC   KD   KH   9S
//!  1   2   3   4   5   6   7   8   9   0   -   =
//! KS  JS      10S
//! QS
//! ```
//!
//! Above that line are the rules and the foundations. Below it, as far as the next words, each card belongs to
//! the nearest key. A card may be named in two of its corners.

use super::Shape;
use crate::engine::PILES;
use crate::notation::layout::facts::Facts;
use crate::notation::layout::messages::Fault;
use crate::notation::layout::reading::{Reading, TokenPiles};
use crate::notation::tokens::{Line, Token, cards_among};
use crate::{Place, Result};

const KEYS: &str = "1234567890-=";

/// Reads the piles, and gives the heading's rules and foundations to `facts`.
///
/// Returns `None` if the text has no line of keys, and an error if it has one but the heading is incomplete.
pub fn read(text: &str, facts: &mut Facts) -> Result<Option<Reading>> {
    let Some((key_index, key_line)) = text.lines().enumerate().find(|(_, line)| is_key_line(line)) else {
        return Ok(None);
    };
    let lines: Vec<Line> = (1..).zip(text.lines()).map(|(number, text)| Line::of(text, number)).collect();
    read_heading(&lines[..key_index], Place { line: key_index + 1, column: 1 }, facts)?;

    let key_columns: Vec<usize> = keys(key_line).map(|(column, _)| column).collect();
    let table = lines[key_index + 1..].iter().copied().take_while(|&line| !has_words(line));
    let mut piles: TokenPiles = vec![Vec::new(); PILES];
    for card in table.flatten().filter(|token| token.card().is_some()) {
        let pile = &mut piles[nearest_key(&key_columns, &card)];
        // A card that is named in two corners is taken only once.
        let is_second_corner = pile.last().is_some_and(|previous| previous.card() == card.card());
        if !is_second_corner {
            pile.push(card);
        }
    }
    Ok(Some(Reading::new(Shape::Screen, Ok(piles))))
}

/// Yields each key in a line with its column. The selected pile's key is in square brackets.
fn keys(line: &str) -> impl Iterator<Item = (usize, char)> {
    line.chars().enumerate().filter(|&(_, c)| !" \u{A0}[]".contains(c))
}

fn is_key_line(line: &str) -> bool {
    keys(line).map(|(_, key)| key).eq(KEYS.chars())
}

fn read_heading(lines: &[Line], place: Place, facts: &mut Facts) -> Result<()> {
    lines.iter().try_for_each(|&line| facts.read_title(line))?;
    let tokens: Vec<Token> = lines.iter().copied().flatten().collect();
    let foundations = cards_among(&tokens);
    let rules_are_cut_short =
        lines.iter().any(|line| line.text.contains(" rules") && line.text.trim_end().ends_with("..."));
    if foundations.size() != 4 || !facts.has_title_rules() || rules_are_cut_short {
        return Err(Fault::PartOfScreen.at(place));
    }
    facts.state_foundations(foundations, place)
}

/// Tells a word from a card by its last letter, because the screen writes no card in lower case.
fn has_words(mut line: Line) -> bool {
    line.any(|token| token.text.len() > 1 && token.text.ends_with(char::is_lowercase))
}

fn nearest_key(key_columns: &[usize], card: &Token) -> usize {
    // Both middles are doubled, so that they are whole numbers.
    let distance = |&pile: &usize| (2 * key_columns[pile] + 1).abs_diff(card.left() + card.right());
    (0..PILES).min_by_key(distance).unwrap_or(0)
}
