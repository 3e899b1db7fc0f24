//! Many positions under one set of rules, each given an action in one call: the engine for learning.

pub mod action;
mod ending;
pub mod lines;
mod pool;
mod snapshot;
#[cfg(test)]
mod tests;
mod tree;

use fearless_simd::{Level, Simd};

use crate::engine::{Engine, Move, Position, Rules, Variant};
use crate::with_engine;
pub use pool::Pool;
pub use snapshot::{OBSERVATION_SIZE, Snapshot, position_seen};

/// Games are stepped and shown in chunks that fit the nearest cache: a bit each in a `u64`.
const CHUNK: usize = 64;

/// An action that is never legal.
pub const PASS: u8 = 127;

/// What follows from a position. It is kept apart, so that sorting the actions reads little memory.
#[derive(Clone, Copy)]
struct Status {
    /// A bit for each action.
    legal: [u64; 2],
    is_stuck: bool,
}

impl Status {
    #[inline(always)]
    fn of<S: Simd, V: Variant>(engine: Engine<S, V>, position: &Position) -> Self {
        let legal = action::legal(engine, position);
        Self { legal: [legal as u64, (legal >> 64) as u64], is_stuck: ending::is_stuck(engine, position) }
    }

    /// As the referee counts them: a redeal that only closes up the piles is none.
    #[inline(always)]
    fn has_a_move<S: Simd, V: Variant>(&self, engine: Engine<S, V>, position: &Position) -> bool {
        (self.legal[0] & !(1 << action::REDEAL) | self.legal[1]) != 0
            || (self.allows(action::REDEAL) && engine.redeal_matters(position.tableau()))
    }

    #[inline(always)]
    fn allows(&self, action: u8) -> bool {
        self.legal[usize::from(action / 64 % 2)] >> (action % 64) & 1 == 1
    }
}

#[derive(Clone)]
pub struct Batch {
    level: Level,
    rules: Rules,
    positions: Vec<Position>,
    statuses: Vec<Status>,
}

impl Batch {
    pub fn new(level: Level, rules: Rules) -> Self {
        Self { level, rules, positions: Vec::new(), statuses: Vec::new() }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn size(&self) -> usize {
        self.positions.len()
    }

    pub fn position(&self, row: usize) -> Option<&Position> {
        self.positions.get(row)
    }

    /// Puts a position with this batch's rules in a row, or after the last.
    pub fn set(&mut self, row: usize, position: Position) {
        debug_assert_eq!(position.rules(), self.rules);
        let status = with_engine!(self.level, self.rules, engine => Status::of(engine, &position));
        if row < self.size() {
            (self.positions[row], self.statuses[row]) = (position, status);
        } else {
            self.positions.push(position);
            self.statuses.push(status);
        }
    }

    /// Takes each game's action if it is legal, then fills `snapshot`. Actions go up to `PASS`.
    pub fn step(&mut self, actions: &[u8], snapshot: &mut Snapshot) {
        self.step_and_show(actions, Some(snapshot));
    }

    fn advance(&mut self, actions: &[u8]) {
        self.step_and_show(actions, None);
    }

    fn step_and_show(&mut self, actions: &[u8], mut snapshot: Option<&mut Snapshot>) {
        let games = self.positions.chunks_mut(CHUNK).zip(self.statuses.chunks_mut(CHUNK));
        with_engine!(self.level, self.rules, engine => {
            for (chunk, ((positions, statuses), actions)) in games.zip(actions.chunks(CHUNK)).enumerate() {
                for row in rows(play(engine, positions, statuses, actions)) {
                    statuses[row] = Status::of(engine, &positions[row]);
                }
                let Some(snapshot) = &mut snapshot else { continue };
                for (row, (position, status)) in (chunk * CHUNK..).zip(positions.iter().zip(&*statuses)) {
                    snapshot.show(engine, row, position, status);
                }
            }
        });
    }

    pub fn show(&self, snapshot: &mut Snapshot) {
        with_engine!(self.level, self.rules, engine => {
            for (row, (position, status)) in self.positions.iter().zip(&self.statuses).enumerate() {
                snapshot.show(engine, row, position, status);
            }
        });
    }
}

/// Makes the legal moves of a chunk one kind at a time, since a branch on the kind could not be predicted.
/// Returns the rows that moved.
#[inline(always)]
fn play<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    positions: &mut [Position],
    statuses: &[Status],
    actions: &[u8],
) -> u64 {
    let (mut moved, mut homes, mut redeals) = (0, 0, 0);
    for (status, &action) in statuses.iter().zip(actions).rev() {
        moved = moved << 1 | u64::from(status.allows(action));
        homes = homes << 1 | u64::from((action::HOME..action::REDEAL).contains(&action));
        redeals = redeals << 1 | u64::from(action == action::REDEAL);
    }
    for row in rows(moved & homes) {
        if let Some(card) = action::home(positions[row].tableau(), actions[row]) {
            advance(engine, &mut positions[row], Move::Home(card));
        }
    }
    for row in rows(moved & redeals) {
        advance(engine, &mut positions[row], Move::Redeal);
    }
    for row in rows(moved & !homes & !redeals) {
        if let Some((card, target)) = action::build(engine.rules(), actions[row]) {
            advance(engine, &mut positions[row], Move::Build(card, target));
        }
    }
    moved
}

#[inline(always)]
fn advance<S: Simd, V: Variant>(engine: Engine<S, V>, position: &mut Position, chosen: Move) {
    position.advance(engine, engine.play(position.tableau(), chosen), chosen);
}

#[inline(always)]
fn rows(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let row = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        row
    })
}
