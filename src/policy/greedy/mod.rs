//! The `greedy` policy under any rules. Its moves and its ending are fixed for ever.

mod batch;
mod lanes;

use fearless_simd::Simd;

use super::{Referee, Tally};
use crate::engine::{Card, CardSet, Engine, Move, Position, Tableau, Variant};
use crate::with_engine;
pub use batch::{fits_lanes, play_in_lanes};

/// Plays until no redeal is allowed, or the next would give a layout already dealt. That one is not made.
#[inline(always)]
pub fn play<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    referee: &mut Referee,
    start: &Tableau,
    mut line: Option<&mut Vec<Move>>,
) -> Tally {
    let layout = |tableau: &Tableau| Tableau { redeals_left: 0, ..*tableau };
    let (mut tableau, mut tally) = (*start, Tally::at_start(start));
    referee.begin(start);
    referee.comes_again(&layout(start));
    while !tableau.is_won() {
        let chosen = card_move(engine, &tableau).unwrap_or(Move::Redeal);
        let next = engine.play(&tableau, chosen);
        if chosen == Move::Redeal && (!engine.has_redeals(&tableau) || referee.comes_again(&layout(&next))) {
            break;
        }
        if let Some(line) = &mut line {
            line.push(chosen);
        }
        tally.count(chosen.into());
        tableau = next;
    }
    tally
}

/// What it would play next. That is the redeal if no card can move, whether or not one is allowed.
pub fn greedy_move(position: &Position) -> Move {
    with_engine!(portable position.rules(), engine => card_move(engine, position.tableau()))
        .unwrap_or(Move::Redeal)
}

/// The leftmost foundation move, or else the build of the highest rank that is not sideways.
#[inline(always)]
fn card_move<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau) -> Option<Move> {
    if let Some(card) = leftmost(tableau, tableau.homeward()) {
        return Some(Move::Home(card));
    }
    let builders = engine.movable_forward(tableau);
    let highest_rank = CardSet::from_bits(CardSet::ACES.bits() << (builders.highest()?.index() & !3));
    let card = leftmost(tableau, builders & highest_rank)?;
    Some(Move::Build(card, leftmost(tableau, engine.targets(tableau, card))?))
}

#[inline(always)]
fn leftmost(tableau: &Tableau, cards: CardSet) -> Option<Card> {
    cards.min_by_key(|&card| tableau.place(card))
}
