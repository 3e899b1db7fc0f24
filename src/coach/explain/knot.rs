//! Finds the fewest cards that show a loss, among all that is proven to last.

use super::lasting::Lasting;
use crate::coach::glance::{lying_over, pile_number};
use crate::engine::{Card, CardSet, Position};

/// `card` lies over `under`, in one pile.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Hold {
    pub card: Card,
    pub under: Card,
}

impl Hold {
    pub fn is_in(self, position: &Position) -> bool {
        lying_over(position, self.under).any(|card| card == self.card)
    }
}

/// A card lies for ever over a lower one of its suit.
#[derive(Clone, Copy)]
pub struct Cover {
    pub hold: Hold,
    /// The one card that it fits on, if that never comes to the top.
    pub target: Option<Card>,
}

/// Every lasting hold by a card that can neither go home nor be built on another, from the front of the row.
fn holds(position: &Position, lasting: &Lasting) -> Vec<Hold> {
    let reachable = position.tableau().cards - lasting.buried;
    let is_fixed = |card: Card| {
        (position.rules().build.targets(card.set()) & reachable).is_empty()
            && !(card.lower() & lasting.buried).is_empty()
    };
    let over = |under| lying_over(position, under).map(move |card| Hold { card, under });
    let all = position.row().into_iter().flat_map(over);
    all.filter(|hold| lasting.over(hold.under).contains(hold.card) && is_fixed(hold.card)).collect()
}

/// The plainest cover: a king's, or else one whose target is beneath it too.
pub fn cover(position: &Position, lasting: &Lasting) -> Option<Cover> {
    let covers = holds(position, lasting).into_iter().filter(|hold| hold.card.lower().contains(hold.under));
    let with_target = |hold: Hold| {
        let targets = position.rules().build.targets(hold.card.set()) & position.tableau().cards;
        Cover { hold, target: targets.lowest().filter(|_| targets.size() == 1) }
    };
    covers.map(with_target).min_by_key(|&Cover { hold, target }| {
        let is_beneath = target.is_some_and(|target| lasting.over(target).contains(hold.card));
        (!CardSet::KINGS.contains(hold.card), !is_beneath)
    })
}

/// Holds in two piles, each over a card that the other waits for.
pub fn deadlock(position: &Position, lasting: &Lasting) -> Option<[Hold; 2]> {
    let holds = holds(position, lasting);
    let waits = |one: Hold, other: Hold| {
        (one.card.lower() | position.rules().build.targets(one.card.set())).contains(other.under)
    };
    let pairs = holds.iter().flat_map(|&one| holds.iter().map(move |&other| [one, other]));
    let mut apart =
        pairs.filter(|[one, other]| pile_number(position, one.card) < pile_number(position, other.card));
    apart.find(|&[one, other]| waits(one, other) && waits(other, one))
}
