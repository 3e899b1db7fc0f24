//! What a shape makes of a text, and how one reading is chosen.
//!
//! Most wrong readings are impossible positions, such as one with 13 piles, and are dropped for that. Near the
//! end of a game there are so few cards that a wrong reading may be possible. Two marks on a reading deal with
//! that case:
//!
//! - A reading is *unconfirmed* if the text could be in its shape, but nothing shows that it is. It is never
//!   the answer, but it stops a different position from being the answer. For example, a blank line
//!   between two piles could be an empty pile, so it is not passed over.
//! - A reading *gives way* if another is the *usual reading* of such a text. `docs/layouts.md` lists those. The
//!   usual one is taken, with a note. For example, `KS QS` over `JS` is read as two piles, with a note about the grid.

use super::Layout;
use super::facts::{CardOrder, Setup};
use super::messages::{Fault, HOW_TO_BE_CLEAR, Note};
use super::shapes::Shape;
use crate::engine::{Card, PILES, Position, flaw};
use crate::notation::tokens::{Kind, Token};
use crate::{Error, Place, Result};

/// The tokens of each pile, in the order in which they were typed.
pub type TokenPiles<'a> = Vec<Vec<Token<'a>>>;

/// A card, and where it was typed.
#[derive(Clone, Copy)]
pub struct TypedCard {
    pub card: Card,
    pub place: Place,
}

/// What one shape makes of a text.
pub struct Reading {
    pub shape: Shape,
    /// The piles, or the place where the text stops fitting the shape.
    pub piles: Result<Vec<Vec<TypedCard>>>,
    is_confirmed: bool,
    gives_way: bool,
}

/// A reading that gives a possible position.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub shape: Shape,
    pub position: Position,
}

impl Reading {
    /// Makes a confirmed reading that gives way to none. Each pile must be cards, or a dash, or nothing.
    pub fn new(shape: Shape, piles: Result<TokenPiles>) -> Self {
        let piles = piles
            .and_then(|piles| piles.iter().enumerate().map(|(index, pile)| cards_in(pile, index)).collect());
        Self { shape, piles, is_confirmed: true, gives_way: false }
    }

    pub fn confirmed_if(self, is_confirmed: bool) -> Self {
        Self { is_confirmed: self.is_confirmed && is_confirmed, ..self }
    }

    pub fn unconfirmed(self) -> Self {
        self.confirmed_if(false)
    }

    pub fn giving_way_if(self, gives_way: bool) -> Self {
        Self { gives_way: self.gives_way || gives_way, ..self }
    }

    /// Returns the position, or the reason why no game could arrange the cards so.
    fn position(&self, setup: &Setup) -> Result<Position> {
        let typed = self.piles.as_ref().map_err(Clone::clone)?;
        let mut piles: Vec<Vec<Card>> = Vec::new();
        for pile in typed.iter().take(PILES) {
            let mut cards: Vec<Card> = pile.iter().map(|typed| typed.card).collect();
            if setup.card_order == CardOrder::TopFirst {
                cards.reverse();
            }
            piles.push(cards);
        }
        // If the piles are impossible, the error points at the last place where the card at fault was typed.
        Position::new(&piles, setup.rules, setup.redeals_left).map_err(|error| {
            let culprit = flaw(&piles, setup.rules).map(|(card, _)| card);
            match typed.iter().flatten().rfind(|typed| Some(typed.card) == culprit) {
                Some(typed) => typed.place.blame("", error),
                None => error,
            }
        })
    }
}

/// Returns the cards of the pile with this `index`, or an error for the first token that does not belong.
fn cards_in(pile: &[Token], index: usize) -> Result<Vec<TypedCard>> {
    let has_stray_word = pile.iter().any(|token| token.kind == Kind::Word);
    let mut cards = Vec::new();
    // A sheet pads a short pile with empty cells, which may be in quotes.
    let padding = pile.iter().rev().take_while(|token| token.is_empty_quotes()).count();
    let pile = &pile[..pile.len() - padding];
    for token in pile {
        let fault = match token.kind {
            Kind::Word => Fault::NotACard(token.text),
            _ if index >= PILES => return Err(Fault::ThirteenthPile.in_pile(PILES, token.place)),
            Kind::Card(card) => {
                cards.push(TypedCard { card, place: token.place });
                continue;
            }
            // In "- oops" the word is the better thing to blame.
            Kind::Dash if pile.len() == 1 || has_stray_word => continue,
            Kind::Dash => Fault::DashAmongCards,
            _ => Fault::NotACard(token.text),
        };
        return Err(if index < PILES { fault.in_pile(index, token.place) } else { fault.at(token.place) });
    }
    Ok(cards)
}

/// Returns the one position that the readings give, or refuses the text.
pub fn choose(readings: &[Reading], setup: &Setup) -> Result<Layout> {
    let mut possible: Vec<(&Reading, Position)> = Vec::new();
    // The readings come with the likeliest first. A failure is kept only if no possible reading came before
    // it, because only then is its error likely to be what the user needs to hear.
    let mut failed: Vec<(&Reading, Error)> = Vec::new();
    for reading in readings {
        match reading.position(setup) {
            Ok(position) => possible.push((reading, position)),
            Err(error) if possible.is_empty() => failed.push((reading, error)),
            Err(_) => {}
        }
    }
    let likeliest_failure = failed.iter().find(|(reading, _)| reading.is_confirmed).or(failed.first());
    let error = likeliest_failure.map(|(_, error)| error.clone());

    // A reading can give way only if there is a possible one to give way to.
    let has_usual_reading = possible.iter().any(|(reading, _)| !reading.gives_way);
    let (passed_over, competing): (Vec<_>, Vec<_>) =
        possible.into_iter().partition(|(reading, _)| reading.gives_way && has_usual_reading);
    let is_confirmed = competing.iter().any(|(reading, _)| reading.is_confirmed);

    match distinct(&competing)[..] {
        [] => Err(error.unwrap_or_else(|| Fault::NoPiles.into())),
        [taken] if is_confirmed => {
            let other = distinct(&passed_over).into_iter().find(|other| other.position != taken.position);
            let note = other.map(|other| Note::UsualReading { taken, other });
            Ok(Layout { position: taken.position, notes: note.into_iter().collect() })
        }
        [unconfirmed] => match error {
            Some(error) => Err(with_advice(error)),
            None => Err(Fault::UnconfirmedReading(unconfirmed).at(first_card_place(readings))),
        },
        ref several => Err(Fault::SeveralReadings(several).at(first_card_place(readings))),
    }
}

/// Returns each position once, with the first shape that gave it.
fn distinct(possible: &[(&Reading, Position)]) -> Vec<Candidate> {
    let mut candidates: Vec<Candidate> = Vec::new();
    for &(reading, position) in possible {
        if candidates.iter().all(|known| known.position != position) {
            candidates.push(Candidate { shape: reading.shape, position });
        }
    }
    candidates
}

fn with_advice(error: Error) -> Error {
    error.reworded(|cause| format!("{cause} (to be clear, {HOW_TO_BE_CLEAR})"))
}

fn first_card_place(readings: &[Reading]) -> Place {
    let cards = readings.iter().filter_map(|reading| reading.piles.as_ref().ok()).flatten().flatten();
    let places = cards.map(|typed| typed.place);
    places.min_by_key(|place| (place.line, place.column)).unwrap_or(Place { line: 1, column: 1 })
}
