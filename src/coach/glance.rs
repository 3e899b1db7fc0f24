//! What a player can see on the table, with no search.

use std::collections::HashSet;

use crate::engine::{Card, CardSet, Move, Position};
use crate::solver::prune::{first_pile, last_round};
use crate::with_engine;

/// Play that reaches more positions than this is not plainly going round.
const FEW_POSITIONS: usize = 40;

/// Whether play can reach only a few positions, and can send no card home from any.
pub fn goes_round(start: &Position) -> bool {
    let (mut seen, mut pending) = (HashSet::from([*start]), vec![*start]);
    while let Some(position) = pending.pop() {
        if !position.tableau().homeward().is_empty() || seen.len() > FEW_POSITIONS {
            return false;
        }
        pending.extend(successors(&position).filter(|&next| seen.insert(next)));
    }
    !start.is_won()
}

/// Why a card has no legal move; `None` if it has one.
pub fn why_not(position: &Position, card: Card) -> Option<String> {
    let (tableau, build) = (position.tableau(), position.rules().build);
    if !tableau.cards.contains(card) {
        return Some(format!("The {card} is home, and cards never come back from a foundation."));
    } else if position.legal_moves().iter().any(|&legal| mover(legal) == Some(card)) {
        return None;
    }
    let is_loose = with_engine!(portable position.rules(), engine => engine.liftable(tableau)).contains(card);
    let Some(first) = (card.lower() & tableau.cards).lowest().filter(|_| is_loose) else {
        return Some(format!("The {card} is covered by the {}.", lying_on(position, card)?));
    };
    let targets: Vec<Card> = (build.targets(card.set()) & tableau.cards).collect();
    let no_build = match targets[..] {
        _ if CardSet::KINGS.contains(card) => "a king only goes home".into(),
        [] => "the cards that it fits on are home".into(),
        [target] => match lying_on(position, target)? {
            cover if cover == card => format!("it is on the {target} already"),
            cover => format!("the {target} is covered by the {cover}"),
        },
        [one, other, ..] => format!("no pile ends in the {one} or the {other}"),
    };
    Some(format!("The {card} cannot move: {no_build}, and the {first} must go home first."))
}

/// Whether a card can be seen to be fixed for ever: in the first pile, or with no redeal left.
pub(super) fn is_tied(position: &Position) -> bool {
    first_pile::blocker(position).is_some() || !stranded(position).is_empty()
}

pub(super) fn stranded(position: &Position) -> CardSet {
    with_engine!(portable position.rules(), engine => last_round::buried_cards(engine, position.tableau()))
}

pub(super) fn successors(position: &Position) -> impl Iterator<Item = Position> {
    position.legal_moves().into_iter().map(|legal| position.play_legal(legal))
}

pub(super) fn mover(made: Move) -> Option<Card> {
    match made {
        Move::Home(card) | Move::Build(card, _) => Some(card),
        Move::Redeal => None,
    }
}

/// The cards that a move names.
pub(super) fn named_by(made: Move) -> CardSet {
    match made {
        Move::Home(card) => card.set(),
        Move::Build(card, target) => card.set() | target.set(),
        Move::Redeal => CardSet::EMPTY,
    }
}

/// What a move does for one of the cards that it names: "go home", "go on the 6S" or "take the 4S".
pub(super) fn deed(made: Move, card: Card) -> String {
    match made {
        Move::Build(moved, target) if moved == card => format!("go on the {target}"),
        Move::Build(moved, _) => format!("take the {moved}"),
        _ => "go home".into(),
    }
}

/// The number of the pile that holds a card, from 1.
pub(super) fn pile_number(position: &Position, card: Card) -> usize {
    position.piles().iter().take_while(|pile| !pile.contains(&card)).count() + 1
}

/// The cards that lie over one in its pile, the nearest first.
pub(super) fn lying_over(position: &Position, card: Card) -> impl Iterator<Item = Card> + use<> {
    let pile = position.piles().into_iter().find(|pile| pile.contains(&card)).unwrap_or_default();
    pile.into_iter().skip_while(move |&other| other != card).skip(1)
}

pub(super) fn lying_on(position: &Position, card: Card) -> Option<Card> {
    lying_over(position, card).next()
}

/// The tops after the next redeal; none if there will be no other.
pub(super) fn next_tops(position: &Position) -> CardSet {
    position.preview().map_or(CardSet::EMPTY, |dealt| dealt.tableau().tops)
}
