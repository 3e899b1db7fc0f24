//! Picks the plainest reason for a loss that can be proven: the fewest cards, nearest the front.

use std::ops::RangeInclusive;

use super::knot::{self, Cover, Hold};
use super::lasting::{Lasting, Prover};
use crate::engine::{CardSet, Position};

/// A knot within so many cards of the front is plainer than anything that could be said of the whole table.
const NARROW: RangeInclusive<u8> = 2..=12;
const WIDE: RangeInclusive<u8> = 13..=48;
const ANY: RangeInclusive<u8> = 2..=48;
const FIRST_PILE: RangeInclusive<u8> = 2..=4;

pub enum Reason {
    Covered(Cover),
    /// A redeal now would make this cover. If it `is_certain`, no other play gets the lower card home.
    Redeal {
        hold: Hold,
        is_certain: bool,
    },
    Deadlock([Hold; 2]),
    /// Some cards never come to the top.
    Buried(Box<Lasting>),
    /// No card is known to fail in every line.
    Various,
}

pub fn reason(prover: &mut Prover, lost: &Position) -> Reason {
    let narrow = prover.in_front(lost, NARROW, CardSet::DECK).or_else(|| Lasting::in_last_round(lost));
    if let Some(cover) = narrow.as_ref().and_then(|lasting| knot::cover(lost, lasting)) {
        return Reason::Covered(cover);
    }
    if let Some(dealt) = lost.preview().filter(|_| lost.can_redeal())
        && let Some(lasting) = prover.in_front(&dealt, FIRST_PILE, CardSet::DECK)
        && let Some(Cover { hold, .. }) = knot::cover(&dealt, &lasting)
    {
        let under = hold.under.set();
        let proof = prover.in_front(lost, ANY, under).or_else(|| prover.in_whole(lost, under));
        return Reason::Redeal { hold, is_certain: proof.is_some() };
    }
    if let Some(holds) = narrow.as_ref().and_then(|lasting| knot::deadlock(lost, lasting)) {
        return Reason::Deadlock(holds);
    }
    let buries = |lasting: &Lasting| !lasting.buried.is_empty();
    (narrow.filter(buries))
        .or_else(|| prover.in_whole(lost, CardSet::DECK).filter(buries))
        .or_else(|| prover.in_front(lost, WIDE, CardSet::DECK).filter(buries))
        .map_or(Reason::Various, |lasting| Reason::Buried(Box::new(lasting)))
}
