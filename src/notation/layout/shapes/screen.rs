//! A copy of the full-screen game. It is known by its line of twelve labels:
//!
//! ```text
//! Deal 7                            cruel rules
//! Moves 0                     KC   KD   KH   9S
//!  1   2   3   4   5   6   7   8   9  10(0) 11(-) 12(=)
//! KS  JS      10S
//! QS
//! ```
//!
//! Above that line are the rules and the foundations. Below it, as far as the next words, each card belongs to
//! the nearest label. A card may be named in two of its corners. In a copy from an older release, each label
//! is only the pile's key.

use super::Shape;
use crate::engine::PILES;
use crate::notation::layout::facts::Facts;
use crate::notation::layout::messages::Fault;
use crate::notation::layout::reading::{Reading, TokenPiles};
use crate::notation::text::{Pattern, pattern};
use crate::notation::tokens::{Line, Token, cards_among};
use crate::{Place, Result};

const KEYS: &str = "1234567890-=";

/// The label above a pile.
struct Label<'a> {
    text: &'a str,
    /// The column of its middle, doubled so that it is a whole number.
    doubled_middle: usize,
}

/// Reads the piles, and gives the heading's rules and foundations to `facts`.
///
/// Returns `None` if the text has no line of labels, and an error if it has one but the heading is incomplete.
pub fn read(text: &str, facts: &mut Facts) -> Result<Option<Reading>> {
    let Some((label_index, label_line)) = text.lines().enumerate().find(|(_, line)| is_label_line(line))
    else {
        return Ok(None);
    };
    let lines: Vec<Line> = (1..).zip(text.lines()).map(|(number, text)| Line::of(text, number)).collect();
    read_heading(&lines[..label_index], Place { line: label_index + 1, column: 1 }, facts)?;

    let labels: Vec<Label> = labels(label_line).collect();
    let table = lines[label_index + 1..].iter().copied().take_while(|&line| !has_words(line));
    let mut piles: TokenPiles = vec![Vec::new(); PILES];
    for card in table.flatten().filter(|token| token.card().is_some()) {
        let pile = &mut piles[nearest_label(&labels, &card)];
        // A card that is named in two corners is taken only once.
        let is_second_corner = pile.last().is_some_and(|previous| previous.card() == card.card());
        if !is_second_corner {
            pile.push(card);
        }
    }
    Ok(Some(Reading::new(Shape::Screen, Ok(piles))))
}

/// Yields each label in a line. The selected pile's label is in square brackets, which are not part of it.
fn labels(line: &str) -> impl Iterator<Item = Label<'_>> {
    static LABEL: Pattern = pattern!(r"[^ \xA0\[\]]+");

    LABEL.find_iter(line).map(|found| {
        let left = line[..found.start()].chars().count();
        Label { text: found.as_str(), doubled_middle: 2 * left + found.as_str().chars().count() }
    })
}

fn is_label_line(line: &str) -> bool {
    // A line of bare numbers heads a grid that someone has typed. Only the game marks the last pile like this.
    if !(line.contains('=') || line.contains("[12]")) {
        return false;
    }
    let mut labels = labels(line);
    let each_pile_has_its_label = (1..).zip(KEYS.chars()).all(|(number, key)| {
        let forms = [format!("{number}"), format!("{number}({key})"), format!("{key}")];
        labels.next().is_some_and(|label| forms.iter().any(|form| form == label.text))
    });
    each_pile_has_its_label && labels.next().is_none()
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

fn nearest_label(labels: &[Label], card: &Token) -> usize {
    let distance = |&pile: &usize| labels[pile].doubled_middle.abs_diff(card.left() + card.right());
    (0..PILES).min_by_key(distance).unwrap_or(0)
}
