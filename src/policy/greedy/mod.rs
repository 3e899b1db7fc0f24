//! The `greedy` policy. Users compare their results with it, so neither its moves nor its rule for ending a
//! game may ever change.
//!
//! It makes the leftmost foundation move. If there is none, it makes the build of the highest
//! rank that is not sideways, taking the leftmost card and the leftmost target on a tie. If there
//! is none of those, it redeals.
//!
//! This file plays one game under any rules. `lanes` and `refill` play many at once, under the rules that
//! `fits_lanes` accepts.

mod lanes;
mod refill;

use fearless_simd::Simd;

use super::{Ending, Outcome, Referee, Tally};
use crate::engine::{Card, CardSet, Engine, Move, Position, Tableau, Variant};
use crate::with_engine;
pub use refill::{fits_lanes, play_in_lanes};

/// Plays one game from `start`. If `line` is given, the moves are added to it.
///
/// The game is lost when no redeal is left, or when the next one would give a layout that has been dealt
/// already. That redeal is neither made nor counted. The `referee` does not judge this game. It only lends
/// its `History`, to store the layouts that have been dealt.
#[inline(always)]
pub fn play<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    referee: &mut Referee,
    start: &Tableau,
    mut line: Option<&mut Vec<Move>>,
) -> Outcome {
    // The redeals left are set to 0, so that a layout is recognised when it comes again with fewer of them.
    let layout = |tableau: &Tableau| Tableau { redeals_left: 0, ..*tableau };
    let mut tableau = *start;
    let mut tally = Tally::at_start(start);
    let dealt_layouts = &mut referee.history;
    dealt_layouts.begin(start);
    dealt_layouts.insert(&layout(start));
    while !tableau.is_won() {
        let chosen = card_move(engine, &tableau).unwrap_or(Move::Redeal);
        let next = engine.play(&tableau, chosen);
        if chosen == Move::Redeal {
            if !engine.has_redeals(&tableau) {
                break;
            }
            let is_new = dealt_layouts.insert(&layout(&next));
            if !is_new {
                break;
            }
        }
        if let Some(line) = &mut line {
            line.push(chosen);
        }
        tally.count(chosen.into());
        tableau = next;
    }
    Outcome { tally, ending: Ending::at(engine, &tableau) }
}

/// The move that greedy would make next. If no card can move, that is the redeal, even when none is allowed.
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
    let card = leftmost(tableau, builders & builders.highest()?.whole_rank())?;
    let target = leftmost(tableau, engine.targets(tableau, card))?;
    Some(Move::Build(card, target))
}

#[inline(always)]
fn leftmost(tableau: &Tableau, cards: CardSet) -> Option<Card> {
    cards.min_by_key(|&card| tableau.place(card))
}
