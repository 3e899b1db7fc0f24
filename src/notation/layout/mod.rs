//! Layouts. The lines are sorted into notes and a table of cards, and each shape that the table could have
//! offers its reading. A position is accepted only if the sound readings agree.

mod grid;
mod notes;
mod piles;
mod screen;
mod table;

use super::cards::not_a_card;
use super::text::{check_size, pattern};
use super::tokens::{Kind, Line, Token};
use crate::engine::{Card, CardSet, PILES, Position, Rules, flaw};
use crate::{Error, Place, Result};
use notes::Notes;
use table::{Role, Row, Table, cards};

const MAX_TEXT: usize = 1 << 20;
const ADVICE: &str = "join the piles with /, label them (1:), or put the numbers 1 to 12 above a grid";

/// The tokens of each pile, from its bottom.
type Piles<'a> = Vec<Vec<Token<'a>>>;

/// A shape's name, whether it is sure, and the piles that it finds.
/// A reading that is not sure can stand in the way of another, but is never accepted alone.
struct Reading<'a>(&'static str, bool, Result<Piles<'a>>);

/// `choose_rules` turns the rules that the text states, or the defaults, into those to play by.
pub fn parse_layout(
    text: &str,
    choose_rules: impl Fn(Rules) -> Result<Rules>,
    redeals_left: Option<u8>,
) -> Result<Position> {
    check_size(text, "a layout", MAX_TEXT)?;
    let mut notes = Notes::default();
    let (start, readings) = match screen::read(text, &mut notes)? {
        Some(found) => found,
        None => Table::read(text, &mut notes).map(|table| (table.rows[0][0].place, readings(&table)))?,
    };
    let rules = notes.rules(choose_rules, redeals_left.is_some())?;
    let left = if redeals_left.is_some() { redeals_left } else { notes.redeals_left(rules)? };
    let position = agreed(start, readings, |piles| position(piles, notes.is_top_first(), rules, left))?;
    notes.check_foundations(position.tableau().cards).map(|()| position)
}

/// What each shape makes of the table, the likeliest first.
fn readings<'a>(table: &Table<'a>) -> Vec<Reading<'a>> {
    if table.is_numbered() || table.any(|row| row.iter().any(|token| matches!(token.kind, Kind::Label(_)))) {
        return table.grid_or_labelled();
    } else if table.any(|row| row.has(Kind::Slash)) {
        return table.joined();
    }
    let in_cells = table.in_cells();
    let in_fours = table.in_fours().filter(|_| in_cells.is_empty());
    in_cells.into_iter().chain(in_fours).chain(table.grid_or_lines()).collect()
}

fn agreed(start: Place, all: Vec<Reading>, check: impl Fn(Piles) -> Result<Position>) -> Result<Position> {
    let (mut sound, mut any_sure, mut fault) = (Vec::<(&str, Position)>::new(), false, None);
    for Reading(shape, is_sure, piles) in all {
        let found = piles.and_then(&check);
        any_sure |= is_sure && found.is_ok();
        match found {
            Ok(position) if sound.iter().all(|known| known.1 != position) => sound.push((shape, position)),
            Err(error) if sound.is_empty() => fault = fault.or(Some(error)),
            _ => {}
        }
    }
    let clean = |position: &Position| position.to_string().trim_end_matches(" / -").to_owned();
    let shown = sound.iter().take(3).map(|(shape, position)| format!("as {shape}, {:?}", clean(position)));
    match (&sound[..], fault) {
        ([(_, position)], _) if any_sure => Ok(*position),
        ([], Some(fault)) => Err(fault),
        ([_], Some(fault)) => Err(fault.reworded(|cause| format!("{cause} (to be clear, {ADVICE})"))),
        _ => start.refuse(format!("this could be read {}: {ADVICE}", Vec::from_iter(shown).join(", or "))),
    }
}

fn position(piles: Piles, is_top_first: bool, rules: Rules, redeals_left: Option<u8>) -> Result<Position> {
    let mut cards: [Vec<Card>; PILES] = Default::default();
    for (index, pile) in piles.iter().enumerate() {
        // A stray word is the better thing to blame.
        let is_excused = pile.len() == 1 || pile.iter().any(|token| token.kind == Kind::Word);
        for token in pile {
            let refuse = |cause: &str| Err(in_pile(token, index, Error::Notation(cause.into())));
            match token.kind {
                _ if index >= PILES => return Err(thirteenth(token)),
                Kind::Card(card) if is_top_first => cards[index].insert(0, card),
                Kind::Card(card) => cards[index].push(card),
                Kind::Dash if is_excused => {}
                Kind::Dash => return refuse("- stands for an empty pile, and so alone: is a / missing?"),
                Kind::Slash => return refuse("there is nothing before this /: write - for an empty pile"),
                _ => return Err(in_pile(token, index, not_a_card(token.text))),
            }
        }
    }
    Position::new(&cards, rules, redeals_left).map_err(|error| {
        let culprit = flaw(&cards, rules).map(|(card, _)| Kind::Card(card));
        let token = piles.iter().flatten().rfind(|token| Some(token.kind) == culprit);
        token.map_or(error.clone(), |token| token.place.blame("", error))
    })
}

fn in_pile(token: &Token, index: usize, error: Error) -> Error {
    token.place.blame(&format!("pile {}", index + 1), error)
}

fn thirteenth(token: &Token) -> Error {
    in_pile(token, PILES, Error::Layout("there is a thirteenth pile, but the game has only 12 piles".into()))
}
