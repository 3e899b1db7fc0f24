//! Plays out the lines that a player would naturally try in a lost position, as far as where they fail.
//!
//! Each such line is called a *try*. The *focus* is the set of cards that an explanation is about. A try uses
//! only redeals and moves that are near the focus. If the rightmost card of the focus is in pile 3, for
//! example, those are the moves from or onto piles 1 to 3.

use std::collections::{HashSet, VecDeque};

use crate::coach::inspect::{
    cards_used, end_of, goes_round, is_plainly_lost, moved_card, pile_number, set_of,
};
use crate::engine::{CardSet, Move, Position};
use crate::policy::greedy_move;

const MAX_TRIES: usize = 3;
/// A try with more moves than this is shown only if there is no other.
const MAX_SHORT_MOVES: usize = 12;
/// Every try is cut off at this length, because play can wander for very long where builds can be undone.
const MAX_MOVES: usize = 100;
/// A *dead end* is a position that is plainly lost, or in which play goes round in circles. The search for
/// the nearest one looks at this many positions.
const MAX_NEARBY_POSITIONS: usize = 4000;

/// Returns one to three tries that end in different positions, the shortest first. If there is nothing to try,
/// the only try is a redeal, or is empty.
pub fn tries(start: &Position, focus: CardSet) -> Vec<Vec<Move>> {
    let first_moves = natural_moves(start, focus);
    let mut lines: Vec<_> =
        first_moves.into_iter().map(|first| play_out(start, vec![first], focus)).collect();
    // Among lines of the same length, one that begins with the redeal comes first.
    lines.sort_by_key(|line| (line.len(), line[0] != Move::Redeal));

    let Some(shortest) = lines.first() else {
        let only_try = if start.can_redeal() { vec![Move::Redeal] } else { Vec::new() };
        return vec![only_try];
    };
    if !is_short(shortest) {
        let direct = way_to_nearest_dead_end(start).map(|way| play_out(start, way, focus));
        return match direct {
            Some(direct) if direct.len() < shortest.len() => vec![direct],
            _ => vec![shortest.clone()],
        };
    }
    let mut ends = HashSet::new();
    lines.retain(|line| is_short(line) && ends.insert(end_of(start, line)));
    lines.truncate(MAX_TRIES);
    lines
}

/// Returns the tries for a position where a redeal loses at once. That redeal is the first try.
pub fn tries_with_redeal_first(start: &Position, focus: CardSet) -> Vec<Vec<Move>> {
    let mut lines = vec![vec![Move::Redeal]];
    lines.extend(tries(start, focus).into_iter().filter(|line| line[0] != Move::Redeal && is_short(line)));
    lines.truncate(MAX_TRIES);
    lines
}

fn is_short(line: &[Move]) -> bool {
    line.len() <= MAX_SHORT_MOVES
}

/// Extends a `line` with `natural_moves` until the game becomes plainly lost, or no move leads anywhere new.
/// Plainly lost means that the loss can be seen without search.
fn play_out(start: &Position, mut line: Vec<Move>, focus: CardSet) -> Vec<Move> {
    let began_plainly_lost = is_plainly_lost(start);
    let has_become_plainly_lost = |position: &Position| !began_plainly_lost && is_plainly_lost(position);
    let mut position = end_of(start, &line);
    let mut seen = HashSet::from([*start.tableau(), *position.tableau()]);
    while !has_become_plainly_lost(&position) && line.len() < MAX_MOVES {
        let mut moves = natural_moves(&position, focus).into_iter();
        let Some(made) = moves.find(|&made| seen.insert(*position.play_legal(made).tableau())) else {
            // A last redeal shows the player that it only leads back.
            if line.last() != Some(&Move::Redeal) && position.can_redeal() {
                line.push(Move::Redeal);
            }
            break;
        };
        position = position.play_legal(made);
        line.push(made);
    }
    line
}

/// Lists the legal moves that could matter to the focus. The greedy policy's move comes first. The redeal
/// comes last, unless it is that move.
fn natural_moves(position: &Position, focus: CardSet) -> Vec<Move> {
    let obvious = greedy_move(position);
    let is_lost_already = is_plainly_lost(position);
    let near = cards_near(position, focus);
    let matters = |made: Move| match moved_card(made) {
        None => true,
        // Building on cards that are plainly stuck achieves nothing, so in a plainly lost position a move
        // counts only if the moved card itself is near the focus.
        Some(card) if is_lost_already => near.contains(card),
        Some(_) => !(cards_used(made) & near).is_empty(),
    };
    let mut moves: Vec<_> = position.legal_moves().into_iter().filter(|&made| matters(made)).collect();

    // If the rules allow a redeal only when no card can move, other cards have to be played off first.
    let redeal_must_wait = || !position.can_redeal() && position.preview().is_some();
    if moves.is_empty() && !is_lost_already && redeal_must_wait() {
        moves.push(obvious);
    }
    moves.sort_by_key(|&made| made != obvious);
    moves
}

/// Returns the cards of all the piles up to the last one that holds a card of the focus.
fn cards_near(position: &Position, focus: CardSet) -> CardSet {
    let tableau = position.tableau();
    let Some(last_card) = (focus & tableau.cards).max_by_key(|&card| tableau.place(card)) else {
        return CardSet::EMPTY;
    };
    set_of(position.piles().into_iter().take(pile_number(position, last_card)).flatten())
}

/// Searches breadth first for the fewest moves after which the game is plainly lost or goes round in circles.
fn way_to_nearest_dead_end(start: &Position) -> Option<Vec<Move>> {
    let mut seen = HashSet::from([*start.tableau()]);
    let mut pending = VecDeque::from([(*start, Vec::new())]);
    while seen.len() < MAX_NEARBY_POSITIONS {
        let (position, way) = pending.pop_front()?;
        for made in position.legal_moves() {
            let next = position.play_legal(made);
            if !seen.insert(*next.tableau()) {
                continue;
            }
            let way_to_next = [&way[..], &[made]].concat();
            if is_plainly_lost(&next) || goes_round(&next) {
                return Some(way_to_next);
            }
            pending.push_back((next, way_to_next));
        }
    }
    None
}
