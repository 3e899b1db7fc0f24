//! Lines of play in bulk: an action a byte, with `END` after each line.

use super::action;
use crate::engine::{Move, Position, Rules};

pub const END: u8 = u8::MAX;

pub fn write(lines: &mut Vec<u8>, rules: Rules, line: &[Move]) {
    lines.extend(line.iter().map(|&made| action::from_move(rules, made).unwrap_or(END)));
    lines.push(END);
}

/// The moves that these actions make from `start`; `None` unless each is legal.
pub fn read(start: &Position, actions: &[u8]) -> Option<Vec<Move>> {
    let mut position = *start;
    let play = |&action| {
        let made = action::to_move(position.rules(), position.tableau(), action)?;
        position = position.play(made).ok()?;
        Some(made)
    };
    actions.iter().map(play).collect()
}
