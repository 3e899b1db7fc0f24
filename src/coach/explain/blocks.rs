//! Finds, among the facts that no play can change (`LastingFacts`), one or two pairs of cards that are enough
//! to show a loss.

use super::lasting::LastingFacts;
use crate::coach::inspect::{cards_over, pile_number};
use crate::engine::{Card, CardSet, Position};

/// Two cards in one pile, of which the `blocker` lies somewhere over the `stuck` one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Block {
    pub blocker: Card,
    pub stuck: Card,
}

impl Block {
    pub fn is_in(self, position: &Position) -> bool {
        cards_over(position, self.stuck).any(|card| card == self.blocker)
    }

    /// Tells whether the stuck card must go home before the blocker can, being a lower card of its suit.
    pub fn is_within_suit(self) -> bool {
        self.blocker.lower().contains(self.stuck)
    }
}

/// A block in which a card lies for ever over a lower card of its own suit.
#[derive(Clone, Copy)]
pub struct Cover {
    pub block: Block,
    /// The card that the blocker fits on, if exactly one such card is in the piles. That card never comes to
    /// the top.
    pub target: Option<Card>,
}

/// Finds the cover that is easiest to see. The best blocker for this is a king, and the next best is a card
/// that also lies over its own target. Among equals, the cover that comes first in the row is taken.
pub fn plainest_cover(position: &Position, facts: &LastingFacts) -> Option<Cover> {
    let with_target = |block: Block| {
        let targets = position.rules().build.targets(block.blocker.set()) & position.tableau().cards;
        let target = if targets.size() == 1 { targets.lowest() } else { None };
        Cover { block, target }
    };
    let covers =
        lasting_blocks(position, facts).into_iter().filter(|block| block.is_within_suit()).map(with_target);
    covers.min_by_key(|&Cover { block, target }| {
        let is_king = CardSet::KINGS.contains(block.blocker);
        let covers_target = target.is_some_and(|target| facts.always_over(target).contains(block.blocker));
        // `false` sorts before `true`, so these are negated to put them first.
        (!is_king, !covers_target)
    })
}

/// Finds blocks in two piles such that each blocker waits for the card that is stuck under the other.
pub fn deadlock(position: &Position, facts: &LastingFacts) -> Option<[Block; 2]> {
    // A card waits for the lower cards of its suit, and for the cards that it could be built on.
    let waits_for = |card: Card, awaited: Card| {
        (card.lower() | position.rules().build.targets(card.set())).contains(awaited)
    };
    let blocks = lasting_blocks(position, facts);
    for &one in &blocks {
        for &other in &blocks {
            if waits_for(one.blocker, other.stuck)
                && waits_for(other.blocker, one.stuck)
                && pile_number(position, one.blocker) < pile_number(position, other.blocker)
            {
                return Some([one, other]);
            }
        }
    }
    None
}

/// Lists each block that lasts for ever and whose blocker can neither go home nor be built on another card.
/// The list runs from the front of the row.
fn lasting_blocks(position: &Position, facts: &LastingFacts) -> Vec<Block> {
    let reachable = position.tableau().cards - facts.buried;
    let can_never_move = |card: Card| {
        let has_no_target = (position.rules().build.targets(card.set()) & reachable).is_empty();
        let waits_for_buried_card = !(card.lower() & facts.buried).is_empty();
        has_no_target && waits_for_buried_card
    };
    let mut blocks = Vec::new();
    for stuck in position.row() {
        for blocker in cards_over(position, stuck) {
            if facts.always_over(stuck).contains(blocker) && can_never_move(blocker) {
                blocks.push(Block { blocker, stuck });
            }
        }
    }
    blocks
}
