//! Picks the plainest reason for a loss that can be proven: the one with the fewest cards, nearest to the
//! front of the row.

use std::ops::RangeInclusive;

use super::blocks::{Block, Cover, deadlock, plainest_cover};
use super::lasting::{LastingFacts, Prover};
use crate::engine::{CardSet, Position};

/// A *front* is the first few cards of the row, and its *width* is how many cards it has. These are the
/// ranges of widths that a proof tries. A reason that lies within a narrow front is plainer than anything
/// that could be said of the whole table.
const NARROW: RangeInclusive<u8> = 2..=12;
const WIDE: RangeInclusive<u8> = 13..=48;
const ANY_WIDTH: RangeInclusive<u8> = 2..=48;
const WITHIN_FIRST_PILE: RangeInclusive<u8> = 2..=4;

/// The kinds of reason for a loss, from the plainest to the least plain.
pub enum Reason {
    /// A card lies for ever over a lower card of its own suit.
    Covered(Cover),
    /// The next redeal would leave a card for ever over a lower card of its own suit, in the first pile.
    Redeal(RedealTrap),
    /// Each of two blockers waits for the card that is stuck under the other.
    Deadlock([Block; 2]),
    /// Some cards never come to the top.
    Buried(Box<LastingFacts>),
    /// No card is known to fail in every line.
    Various,
}

/// A card that a redeal, if it were made now, would leave for ever over a lower card of its suit in the first
/// pile.
#[derive(Clone, Copy)]
pub struct RedealTrap {
    pub block: Block,
    /// Whether it is proven that no other play gets the stuck card home either.
    pub is_certain: bool,
}

pub fn plainest_reason(prover: &mut Prover, lost: &Position) -> Reason {
    let narrow_facts =
        prover.prove_from_front(lost, NARROW, CardSet::DECK).or_else(|| LastingFacts::in_last_round(lost));
    if let Some(cover) = narrow_facts.as_ref().and_then(|facts| plainest_cover(lost, facts)) {
        return Reason::Covered(cover);
    }
    if let Some(trap) = redeal_trap(prover, lost) {
        return Reason::Redeal(trap);
    }
    if let Some(blocks) = narrow_facts.as_ref().and_then(|facts| deadlock(lost, facts)) {
        return Reason::Deadlock(blocks);
    }
    let buries_a_card = |facts: &LastingFacts| !facts.buried.is_empty();
    let burying_facts = narrow_facts
        .filter(buries_a_card)
        .or_else(|| prover.prove_from_whole(lost, CardSet::DECK).filter(buries_a_card))
        .or_else(|| prover.prove_from_front(lost, WIDE, CardSet::DECK).filter(buries_a_card));
    match burying_facts {
        Some(facts) => Reason::Buried(Box::new(facts)),
        None => Reason::Various,
    }
}

fn redeal_trap(prover: &mut Prover, lost: &Position) -> Option<RedealTrap> {
    if !lost.can_redeal() {
        return None;
    }
    let redealt = lost.preview()?;
    let facts = prover.prove_from_front(&redealt, WITHIN_FIRST_PILE, CardSet::DECK)?;
    let block = plainest_cover(&redealt, &facts)?.block;
    let stuck = block.stuck.set();
    let is_certain = prover.prove_from_front(lost, ANY_WIDTH, stuck).is_some()
        || prover.prove_from_whole(lost, stuck).is_some();
    Some(RedealTrap { block, is_certain })
}
