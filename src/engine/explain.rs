//! Says why a move is illegal, naming the card and the rule.

use super::position::plainly;
use super::{Build, Card, CardSet, Move, Position};

pub fn illegal(position: &Position, refused: Move) -> String {
    match refused {
        Move::Home(card) => format!("{card} cannot go to its foundation: {}", not_home(position, card)),
        Move::Build(card, target) => {
            format!("{card} cannot go on {target}: {}", not_built(position, card, target))
        }
        Move::Redeal => format!("cannot redeal: {}", no_redeal(position)),
    }
}

fn not_home(position: &Position, card: Card) -> String {
    let tableau = position.tableau();
    match (card.lower() & tableau.cards).lowest() {
        Some(first) => format!("the {first} must go first"),
        None if tableau.cards.contains(card) => covered(position, card),
        None => "it is there already".into(),
    }
}

fn not_built(position: &Position, card: Card, target: Card) -> String {
    let (tableau, rules) = (position.tableau(), position.rules());
    if !tableau.cards.contains(card) {
        "cards never come back from a foundation".into()
    } else if !tableau.cards.contains(target) {
        format!("the {target} is on its foundation")
    } else if CardSet::KINGS.contains(card) {
        "a king can only go to its foundation".into()
    } else if !rules.build.targets(card.set()).contains(target) {
        let way = if rules.build == Build::Suit { "in suit" } else { "in alternating colours" };
        let step = if card.rank() + 1 == target.rank() || card.suit() != target.suit() {
            ""
        } else {
            ", one rank at a time"
        };
        format!("piles build down {way}{step}")
    } else if plainly!(position, engine => engine.loose(tableau)).contains(card) {
        covered(position, target)
    } else if rules.runs {
        format!("the cards on the {card} are not a run")
    } else {
        covered(position, card)
    }
}

fn covered(position: &Position, card: Card) -> String {
    let tableau = position.tableau();
    let cover = plainly!(position, engine => engine.at(tableau, tableau.place(card) + engine.upward()));
    cover.map(|cover| format!("the {card} is covered by the {cover}")).collect()
}

fn no_redeal(position: &Position) -> String {
    if position.redeals_left() == Some(0) {
        return "no redeals are left".into();
    }
    match plainly!(position, engine => engine.advancing(position.tableau())).lowest() {
        Some(card) => format!("the {card} can still move, and these rules redeal only when no card can"),
        None => "the game is won".into(),
    }
}
