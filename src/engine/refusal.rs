//! Why a move is illegal: the rule that it breaks, and the cards that stand in its way.

use std::fmt;

use super::position::plainly;
use super::{Build, Card, CardSet, Move, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub refused: Move,
    pub obstacle: Obstacle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// This lower card of the suit must go home first.
    Waiting(Card),
    Covered {
        card: Card,
        by: Card,
    },
    /// The cards that lie on this one are not a run.
    NoRun(Card),
    AtHome(Card),
    /// The card does not fit on the target, as piles are built.
    Misfit(Card, Card, Build),
    NoRedeals,
    /// The redeal must wait for this card.
    CanMove(Card),
    Won,
}

impl Refusal {
    pub(super) fn of(position: &Position, refused: Move) -> Self {
        let obstacle = match refused {
            Move::Home(card) => not_home(position, card),
            Move::Build(card, target) => not_built(position, card, target),
            Move::Redeal if position.redeals_left() == Some(0) => Obstacle::NoRedeals,
            Move::Redeal => {
                let advancing = plainly!(position, engine => engine.movable_forward(position.tableau()));
                advancing.lowest().map_or(Obstacle::Won, Obstacle::CanMove)
            }
        };
        Self { refused, obstacle }
    }
}

fn not_home(position: &Position, card: Card) -> Obstacle {
    let cards = position.tableau().cards;
    match (card.lower() & cards).lowest() {
        Some(first) => Obstacle::Waiting(first),
        None if cards.contains(card) => covered(position, card),
        None => Obstacle::AtHome(card),
    }
}

fn not_built(position: &Position, card: Card, target: Card) -> Obstacle {
    let (tableau, rules) = (position.tableau(), position.rules());
    if let Some(gone) = [card, target].into_iter().find(|&card| !tableau.cards.contains(card)) {
        Obstacle::AtHome(gone)
    } else if !rules.build.targets(card.set()).contains(target) {
        Obstacle::Misfit(card, target, rules.build)
    } else if plainly!(position, engine => engine.liftable(tableau)).contains(card) {
        covered(position, target)
    } else if rules.runs {
        Obstacle::NoRun(card)
    } else {
        covered(position, card)
    }
}

fn covered(position: &Position, card: Card) -> Obstacle {
    let tableau = position.tableau();
    let cover = plainly!(position, engine => engine.card_at(tableau, tableau.place(card) + engine.upward()));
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
                let way = if build == Build::Suit { "in suit" } else { "in alternating colours" };
                let skips = card.rank() + 1 != target.rank() && card.suit() == target.suit();
                write!(f, "piles build down {way}{}", if skips { ", one rank at a time" } else { "" })
            }
            Obstacle::NoRedeals => write!(f, "no redeals are left"),
            Obstacle::CanMove(card) => {
                write!(f, "the {card} can still move, and these rules redeal only when no card can")
            }
            Obstacle::Won => write!(f, "the game is won"),
        }
    }
}
