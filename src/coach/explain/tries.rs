//! Plays the natural tries in a lost position out to where they fail.

use std::collections::{HashSet, VecDeque};

use crate::coach::glance::{goes_round, is_tied, mover, named_by, pile_number};
use crate::engine::{CardSet, Move, Position};
use crate::policy::greedy_move;

const MOST_TRIES: usize = 3;
/// A longer line is shown only if there is no other.
const SHORT: usize = 12;
/// Where builds can undo each other, play may wander for very long.
const LONGEST: usize = 100;
/// The positions among which a nearer dead end is sought.
const NEARBY: usize = 4000;

/// Lines that end in different places, the shortest first. They redeal, and play from or onto the piles as
/// far as the last that holds a card of the `knot`.
pub fn tries(start: &Position, knot: CardSet) -> Vec<Vec<Move>> {
    let mut lines: Vec<_> =
        natural_moves(start, knot).into_iter().map(|first| play_out(start, vec![first], knot)).collect();
    lines.sort_by_key(|line| (line.len(), line[0] != Move::Redeal));
    if lines.first().is_some_and(|line| line.len() > SHORT) {
        let nearest = way_to_dead_end(start).map(|way| play_out(start, way, knot));
        lines = Vec::from_iter(lines.into_iter().chain(nearest).min_by_key(Vec::len));
    }
    let mut ends = HashSet::new();
    lines.retain(|line| (line.len() <= SHORT || ends.is_empty()) && ends.insert(end_of(start, line)));
    lines.truncate(MOST_TRIES);
    if lines.is_empty() {
        lines.push(Vec::from_iter(start.can_redeal().then_some(Move::Redeal)));
    }
    lines
}

/// The same, where a redeal at once ties the knot.
pub fn redeal_first(start: &Position, knot: CardSet) -> Vec<Vec<Move>> {
    let others = tries(start, knot).into_iter().filter(|line| line[0] != Move::Redeal && line.len() <= SHORT);
    [vec![Move::Redeal]].into_iter().chain(others).take(MOST_TRIES).collect()
}

pub fn end_of(start: &Position, line: &[Move]) -> Position {
    line.iter().fold(*start, |position, &made| position.play_legal(made))
}

/// Goes on until a knot is tied, or there is nothing new to try.
fn play_out(start: &Position, mut line: Vec<Move>, knot: CardSet) -> Vec<Move> {
    let (mut position, was_tied) = (end_of(start, &line), is_tied(start));
    let mut seen = HashSet::from([*start.tableau(), *position.tableau()]);
    while (was_tied || !is_tied(&position)) && line.len() < LONGEST {
        let mut moves = natural_moves(&position, knot).into_iter();
        let Some(made) = moves.find(|&made| seen.insert(*position.play_legal(made).tableau())) else {
            // A last redeal shows that it only leads back.
            line.extend(
                (line.last() != Some(&Move::Redeal) && position.can_redeal()).then_some(Move::Redeal),
            );
            break;
        };
        position = position.play_legal(made);
        line.push(made);
    }
    line
}

/// The obvious move first, and the redeal last.
fn natural_moves(position: &Position, knot: CardSet) -> Vec<Move> {
    let (obvious, is_tied) = (greedy_move(position), is_tied(position));
    let last = (knot & position.tableau().cards).max_by_key(|&card| position.tableau().place(card));
    let piles = position.piles().into_iter().take(last.map_or(0, |last| pile_number(position, last)));
    let near = piles.flatten().fold(CardSet::EMPTY, |near, card| near | card.set());
    let mut moves = position.legal_moves().to_vec();
    // Building on a knot that is tied already tries nothing.
    moves.retain(|&made| {
        mover(made).is_none_or(|card| near.contains(card) || !(is_tied || (named_by(made) & near).is_empty()))
    });
    // Where the redeal must wait, other cards have to be played off first.
    if moves.is_empty() && !is_tied && !position.can_redeal() && position.preview().is_some() {
        moves.push(obvious);
    }
    moves.sort_by_key(|&made| made != obvious);
    moves
}

fn way_to_dead_end(start: &Position) -> Option<Vec<Move>> {
    let (mut seen, mut pending) = (HashSet::from([*start.tableau()]), VecDeque::from([(*start, Vec::new())]));
    while let Some((position, way)) = pending.pop_front().filter(|_| seen.len() < NEARBY) {
        for made in position.legal_moves() {
            let (next, way) = (position.play_legal(made), [&way[..], &[made]].concat());
            if !seen.insert(*next.tableau()) {
                continue;
            } else if is_tied(&next) || goes_round(&next) {
                return Some(way);
            }
            pending.push_back((next, way));
        }
    }
    None
}
