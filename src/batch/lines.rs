//! Stores many lines of play in one array of bytes. Each move is its action number, and `END`
//! follows each line.

use super::action;
use crate::engine::{Move, Position, Rules};

pub const END: u8 = u8::MAX;

/// Adds one line of legal moves to `lines`.
pub fn write(lines: &mut Vec<u8>, rules: Rules, line: &[Move]) {
    let action_of = |&made| action::from_move(rules, made).expect("every legal move has an action");
    lines.extend(line.iter().map(action_of));
    lines.push(END);
}

/// Replays the actions of one line from `start`, and returns their moves. It is `None` if any of
/// them is illegal.
pub fn read(start: &Position, actions: &[u8]) -> Option<Vec<Move>> {
    let mut position = *start;
    let mut moves = Vec::new();
    for &action in actions {
        let made = action::to_move(position.rules(), position.tableau(), action)?;
        position = position.play(made).ok()?;
        moves.push(made);
    }
    Some(moves)
}
