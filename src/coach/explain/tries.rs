//! Plays the natural tries in a lost position out to where they fail.

use std::collections::HashSet;

use crate::coach::glance::named_by;
use crate::engine::{CardSet, Move, Position};
use crate::policy::greedy_move;

const MOST_TRIES: usize = 3;
/// A longer line is shown only if there is no other.
const SHORT: usize = 10;
/// Where builds can undo each other, play may wander for very long.
const LONGEST: usize = 60;

/// Only moves of the cards that are `near` the trouble, and redeals, are tried. Each line begins with another move,
/// and ends where `has_failed`, or where nothing new can be tried. The shortest comes first.
pub fn tries(
    start: &Position,
    near: impl Fn(&Position) -> CardSet,
    has_failed: impl Fn(&Position) -> bool,
) -> Vec<Vec<Move>> {
    let play_out = |first: Move| {
        let (mut position, mut line) = (start.play_legal(first), vec![first]);
        let mut seen = HashSet::from([*start.tableau(), *position.tableau()]);
        while !has_failed(&position) && line.len() < LONGEST {
            let mut moves = natural_moves(&position, near(&position)).into_iter();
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
    };
    let mut lines: Vec<_> = natural_moves(start, near(start)).into_iter().map(play_out).collect();
    lines.sort_by_key(Vec::len);
    lines.truncate(lines.iter().filter(|line| line.len() <= SHORT).count().clamp(1, MOST_TRIES));
    if lines.is_empty() {
        lines.push(start.can_redeal().then_some(Move::Redeal).into_iter().collect());
    }
    lines
}

/// The obvious move first, and the redeal last.
fn natural_moves(position: &Position, near: CardSet) -> Vec<Move> {
    let obvious = greedy_move(position);
    let mut moves = position.legal_moves().to_vec();
    moves.retain(|&made| made == Move::Redeal || !(named_by(made) & near).is_empty());
    // Where the redeal must wait, other cards have to be played off first.
    if moves.is_empty() && !position.can_redeal() && position.preview().is_some() {
        moves.push(obvious);
    }
    moves.sort_by_key(|&made| made != obvious);
    moves
}
