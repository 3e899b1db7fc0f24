//! Facts about positions and moves that a player can see on the table, without the solver.

use std::collections::HashSet;

use crate::engine::{Card, CardSet, Move, Position};
use crate::solver::prune::{first_pile, last_round};
use crate::with_engine;

/// If play can reach more positions than this, a player would not see that it is going round in circles.
const FEW_POSITIONS: usize = 40;

/// Tells whether play goes round in circles: it can reach only a few positions, and can send no card home
/// from any of them.
pub fn goes_round(start: &Position) -> bool {
    let mut seen = HashSet::from([*start]);
    let mut pending = vec![*start];
    while let Some(position) = pending.pop() {
        if !position.tableau().homeward().is_empty() || seen.len() > FEW_POSITIONS {
            return false;
        }
        pending.extend(successors(&position).filter(|&next| seen.insert(next)));
    }
    !start.is_won()
}

/// Tells whether a loss can be seen without search. Either a card can never leave the first pile, or no
/// redeal is left and a card can never be uncovered.
pub(super) fn is_plainly_lost(position: &Position) -> bool {
    first_pile::blocker(position).is_some() || !buried_in_last_round(position).is_empty()
}

/// Returns the cards that can never be uncovered because no redeal is left.
pub(super) fn buried_in_last_round(position: &Position) -> CardSet {
    with_engine!(portable position.rules(), engine => last_round::buried_cards(engine, position.tableau()))
}

/// Returns the position after each legal move.
pub(super) fn successors(position: &Position) -> impl Iterator<Item = Position> {
    position.legal_moves().into_iter().map(|legal| position.play_legal(legal))
}

/// Returns the position after a line of legal moves.
pub(super) fn end_of(start: &Position, line: &[Move]) -> Position {
    line.iter().fold(*start, |position, &made| position.play_legal(made))
}

/// Returns the card that a move moves, or `None` for the redeal.
pub(super) fn moved_card(made: Move) -> Option<Card> {
    match made {
        Move::Home(card) | Move::Build(card, _) => Some(card),
        Move::Redeal => None,
    }
}

/// Returns the cards that a move uses: the card that moves, and any card that it is built on.
pub(super) fn cards_used(made: Move) -> CardSet {
    match made {
        Move::Home(card) => card.set(),
        Move::Build(card, target) => card.set() | target.set(),
        Move::Redeal => CardSet::EMPTY,
    }
}

/// Returns the one of these `cards` that a line uses first.
pub(super) fn first_used(line: &[Move], cards: CardSet) -> Option<Card> {
    line.iter().find_map(|&made| (cards_used(made) & cards).lowest())
}

pub(super) fn set_of(cards: impl IntoIterator<Item = Card>) -> CardSet {
    cards.into_iter().fold(CardSet::EMPTY, |set, card| set | card.set())
}

/// Returns the number of the pile that holds a card, counting from 1.
pub(super) fn pile_number(position: &Position, card: Card) -> usize {
    position.piles().iter().take_while(|pile| !pile.contains(&card)).count() + 1
}

/// Returns the cards that lie over a card in its pile, the nearest first.
pub(super) fn cards_over(position: &Position, card: Card) -> impl Iterator<Item = Card> + use<> {
    let pile = position.piles().into_iter().find(|pile| pile.contains(&card)).unwrap_or_default();
    pile.into_iter().skip_while(move |&other| other != card).skip(1)
}

/// Returns the card that lies directly on a card.
pub(super) fn card_on(position: &Position, card: Card) -> Option<Card> {
    cards_over(position, card).next()
}

/// Returns the cards that a redeal would now leave on top of the piles. There are none if no redeal is left.
pub(super) fn tops_after_redeal(position: &Position) -> CardSet {
    position.preview().map_or(CardSet::EMPTY, |redealt| redealt.tableau().tops)
}
