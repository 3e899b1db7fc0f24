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

use crate::engine::{Engine, Position, Rules, Variant};
use crate::with_engine;
pub use pool::{IllegalAction, Pool};
pub use snapshot::{OBSERVATION_SIZE, Snapshot, position_from_observation};

/// Games are stepped in chunks that fit the nearest cache. Short loops over one let the games overlap.
const CHUNK: usize = 64;

/// An action that is never legal.
pub const PASS: u8 = 127;

/// What follows from a position. It is kept apart, so that checking the actions reads little memory.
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
        ((self.legal[0] & !(1 << action::REDEAL) | self.legal[1]) != 0)
            | (self.allows(action::REDEAL) & engine.redeal_matters(position.tableau()))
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
        with_engine!(self.level, self.rules, engine => {
            // Perseverance is common enough here for a copy with its rules folded away.
            if engine.rules() == Rules::PERSEVERANCE {
                self.step_by(Engine::new(engine.simd, Rules::PERSEVERANCE), actions, snapshot);
            } else {
                self.step_by(engine, actions, snapshot);
            }
        });
    }

    #[inline(always)]
    fn step_by<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        actions: &[u8],
        snapshot: &mut Snapshot,
    ) {
        let games = self.positions.chunks_mut(CHUNK).zip(self.statuses.chunks_mut(CHUNK));
        for (chunk, ((positions, statuses), actions)) in games.zip(actions.chunks(CHUNK)).enumerate() {
            advance(engine, positions, statuses, actions);
            snapshot.observe(engine, chunk * CHUNK, positions, statuses);
        }
    }

    pub fn observe(&self, snapshot: &mut Snapshot) {
        with_engine!(any rules self.level, self.rules, engine => {
            snapshot.observe(engine, 0, &self.positions, &self.statuses);
        });
    }
}

/// Takes those of a chunk's actions that are legal.
#[inline(always)]
fn advance<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    positions: &mut [Position],
    statuses: &mut [Status],
    actions: &[u8],
) {
    for ((position, status), &action) in positions.iter_mut().zip(&*statuses).zip(actions) {
        if status.allows(action) {
            take(engine, position, action);
        }
    }
    for (position, status) in positions.iter().zip(statuses) {
        *status = Status::of(engine, position);
    }
}

#[inline(always)]
fn take<S: Simd, V: Variant>(engine: Engine<S, V>, position: &mut Position, action: u8) {
    let pick = action::pick(engine.rules(), position.tableau(), action);
    position.advance(engine, engine.make(position.tableau(), pick), pick);
}
