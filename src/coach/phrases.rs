//! Words for what a single card can or cannot do.

use super::inspect::{card_on, moved_card};
use crate::engine::{Card, CardSet, Move, Position};
use crate::with_engine;

/// Says in a sentence why a card has no legal move. Returns `None` if it has one.
pub fn why_not(position: &Position, card: Card) -> Option<String> {
    let tableau = position.tableau();
    if !tableau.cards.contains(card) {
        return Some(format!("The {card} is home, and cards never come back from a foundation."));
    }
    if position.legal_moves().iter().any(|&legal| moved_card(legal) == Some(card)) {
        return None;
    }
    let liftable = with_engine!(portable position.rules(), engine => engine.liftable(tableau));
    let must_go_first = (card.lower() & tableau.cards).lowest();
    match must_go_first {
        Some(first) if liftable.contains(card) => {
            let obstacle = why_no_build(position, card)?;
            Some(format!("The {card} cannot move: {obstacle}, and the {first} must go home first."))
        }
        _ => Some(format!("The {card} is covered by the {}.", card_on(position, card)?)),
    }
}

/// Says in a clause why a card cannot be built on another, although it may be picked up.
fn why_no_build(position: &Position, card: Card) -> Option<String> {
    if CardSet::KINGS.contains(card) {
        return Some("a king only goes home".into());
    }
    let targets: Vec<Card> =
        (position.rules().build.targets(card.set()) & position.tableau().cards).collect();
    Some(match targets[..] {
        [] => "the cards that it fits on are home".into(),
        [target] => match card_on(position, target)? {
            cover if cover == card => format!("it is on the {target} already"),
            cover => format!("the {target} is covered by the {cover}"),
        },
        [one, other, ..] => format!("no pile ends in the {one} or the {other}"),
    })
}

/// Tells a player to make a move: "Send the 5S home", "Put the 5S on the 6S" or "Redeal".
pub(super) fn instruction(made: Move) -> String {
    match made {
        Move::Home(card) => format!("Send the {card} home"),
        Move::Build(card, target) => format!("Put the {card} on the {target}"),
        Move::Redeal => "Redeal".into(),
    }
}

/// Says what a `card` does in a move that uses it: "go home", "go on the 6S" or "take the 4S".
pub(super) fn use_phrase(made: Move, card: Card) -> String {
    match made {
        Move::Build(moved, target) if moved == card => format!("go on the {target}"),
        Move::Build(moved, _) => format!("take the {moved}"),
        _ => "go home".into(),
    }
}
