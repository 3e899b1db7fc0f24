//! Explains why a move is illegal: which rule it breaks, and which cards stand in its way.

use std::fmt;

use super::{Build, Card, CardSet, Move, Position};
use crate::with_engine;

/// An illegal move and the reason for it. It prints as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub refused: Move,
    pub obstacle: Obstacle,
}

/// What prevents a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// This lower card of the suit must go home first.
    Waiting(Card),
    /// The card to be moved, or its target, is not the top of its pile.
    Covered {
        card: Card,
        by: Card,
    },
    /// The cards that lie on this one are not a run.
    NoRun(Card),
    /// This card is on its foundation.
    AtHome(Card),
    /// The first card does not fit on the second under this rule for building.
    Misfit(Card, Card, Build),
    /// The game has used all the redeals that the rules allow.
    NoRedeals,
    /// The redeal must wait, because this card can still move.
    CanMove(Card),
    Won,
}

impl Refusal {
    /// Finds the reason why `refused` is illegal in `position`. The move must not be legal.
    pub(super) fn of(position: &Position, refused: Move) -> Self {
        let obstacle = match refused {
            Move::Home(card) => obstacle_to_home(position, card),
            Move::Build(card, target) => obstacle_to_build(position, card, target),
            Move::Redeal => obstacle_to_redeal(position),
        };
        Self { refused, obstacle }
    }
}

fn obstacle_to_home(position: &Position, card: Card) -> Obstacle {
    let cards = position.tableau().cards;
    match (card.lower() & cards).lowest() {
        Some(first) => Obstacle::Waiting(first),
        None if cards.contains(card) => covered(position, card),
        None => Obstacle::AtHome(card),
    }
}

fn obstacle_to_build(position: &Position, card: Card, target: Card) -> Obstacle {
    let tableau = position.tableau();
    let rules = position.rules();
    if let Some(gone) = [card, target].into_iter().find(|&card| !tableau.cards.contains(card)) {
        Obstacle::AtHome(gone)
    } else if !rules.build.targets(card.set()).contains(target) {
        Obstacle::Misfit(card, target, rules.build)
    } else if with_engine!(portable rules, engine => engine.liftable(tableau)).contains(card) {
        covered(position, target)
    } else if rules.runs {
        Obstacle::NoRun(card)
    } else {
        covered(position, card)
    }
}

fn obstacle_to_redeal(position: &Position) -> Obstacle {
    if position.redeals_left() == Some(0) {
        return Obstacle::NoRedeals;
    }
    let movable =
        with_engine!(portable position.rules(), engine => engine.movable_forward(position.tableau()));
    movable.lowest().map_or(Obstacle::Won, Obstacle::CanMove)
}

/// Names the card that lies on `card`, which must not be a top.
fn covered(position: &Position, card: Card) -> Obstacle {
    let tableau = position.tableau();
    let cover = with_engine!(portable position.rules(), engine => {
        engine.card_at(tableau, tableau.place(card) + engine.upward())
    });
    Obstacle::Covered { card, by: cover.lowest().expect("a card that is not a top has one on it") }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.refused {
            Move::Home(card) => write!(f, "{card} cannot go to its foundation: "),
            Move::Build(card, target) => write!(f, "{card} cannot go on {target}: "),
            Move::Redeal => write!(f, "cannot redeal: "),
        }?;
        match self.obstacle {
            Obstacle::Waiting(first) => write!(f, "the {first} must go first"),
            Obstacle::Covered { card, by } => write!(f, "the {card} is covered by the {by}"),
            Obstacle::NoRun(card) => write!(f, "the cards on the {card} are not a run"),
            Obstacle::AtHome(gone) => match self.refused {
                Move::Build(card, _) if card == gone => write!(f, "cards never come back from a foundation"),
                Move::Build(..) => write!(f, "the {gone} is on its foundation"),
                _ => write!(f, "it is there already"),
            },
            Obstacle::Misfit(card, ..) if CardSet::KINGS.contains(card) => {
                write!(f, "a king can only go to its foundation")
            }
            Obstacle::Misfit(card, target, build) => {
                match build {
                    Build::Suit => write!(f, "piles build down in suit")?,
                    Build::Alternate => write!(f, "piles build down in alternating colours")?,
                }
                if card.suit() == target.suit() && card.rank() + 1 != target.rank() {
                    write!(f, ", one rank at a time")?;
                }
                Ok(())
            }
            Obstacle::NoRedeals => write!(f, "no redeals are left"),
            Obstacle::CanMove(card) => {
                write!(f, "the {card} can still move, and these rules redeal only when no card can")
            }
            Obstacle::Won => write!(f, "the game is won"),
        }
    }
}
