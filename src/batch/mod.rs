//! Steps many games at once, for machine learning and for searches that users write with NumPy.
//!
//! A `Batch` holds positions under one set of rules, one in each *row*. A row here is an index into the batch
//! and its arrays, and has nothing to do with the row of cards in a `Tableau`. A step takes one *action* for
//! each game, which is a move given as a number, and describes the new positions in a `Snapshot`.

pub mod action;
pub mod lines;
mod pool;
mod snapshot;
mod stuck;
#[cfg(test)]
mod tests;
mod tree;

use fearless_simd::{Level, Simd};

use crate::engine::{Engine, Position, Rules, Variant};
use crate::with_engine;
pub use pool::{IllegalAction, Pool, RESIGN};
pub use snapshot::{OBSERVATION_SIZE, Snapshot, position_from_observation};

/// Games are stepped in chunks of this many, which fit in the processor's first-level cache. Each stage of a
/// step is a short loop over the chunk, so that the processor can work on several games at the same time.
const CHUNK: usize = 64;

/// An action that is never legal, so a step leaves its game unchanged. No action may be higher than this.
pub const PASS: u8 = 127;

/// Facts that are computed once for each position. They are stored apart from the positions, so that checking
/// the actions of a step reads little memory.
#[derive(Clone, Copy)]
struct Status {
    /// A bit for each legal action, as the low and the high half of a `u128`. A real `u128` is aligned to 16
    /// bytes, which would make this struct larger.
    legal: [u64; 2],
    is_stuck: bool,
}

impl Status {
    #[inline(always)]
    fn of<S: Simd, V: Variant>(engine: Engine<S, V>, position: &Position) -> Self {
        let legal = action::legal(engine, position);
        Self { legal: [legal as u64, (legal >> 64) as u64], is_stuck: stuck::is_stuck(engine, position) }
    }

    /// Bit `i` is set if action `i` is legal.
    #[inline(always)]
    fn legal_actions(&self) -> u128 {
        let [low, high] = self.legal;
        u128::from(low) | (u128::from(high) << 64)
    }

    /// The legal actions, from the lowest up.
    #[inline(always)]
    fn actions(&self) -> impl Iterator<Item = u8> {
        let [low, high] = self.legal;
        set_bits(low).chain(set_bits(high).map(|bit| bit + 64))
    }

    #[inline(always)]
    fn allows(&self, action: u8) -> bool {
        // The remainder by 2 changes nothing up to `PASS`, but it spares the bounds check.
        let half = self.legal[usize::from(action / 64 % 2)];
        (half >> (action % 64)) & 1 == 1
    }

    /// Whether a simulated game goes on from here, as it would in `Referee::play`. That needs a legal action
    /// other than a redeal that only closes up empty piles.
    #[inline(always)]
    fn has_a_move<S: Simd, V: Variant>(&self, engine: Engine<S, V>, position: &Position) -> bool {
        let card_moves = self.legal_actions() & !(1 << action::REDEAL);
        (card_moves != 0) | (self.allows(action::REDEAL) & engine.redeal_matters(position.tableau()))
    }
}

/// Positions under one set of rules, one in each row.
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

    /// Replaces the position in `row`, or adds a row if `row` is past the end. The position must have the
    /// batch's rules.
    pub fn set(&mut self, row: usize, position: Position) {
        debug_assert_eq!(position.rules(), self.rules);
        let status = with_engine!(self.level, self.rules, engine => Status::of(engine, &position));
        if row < self.size() {
            self.positions[row] = position;
            self.statuses[row] = status;
        } else {
            self.positions.push(position);
            self.statuses.push(status);
        }
    }

    /// Takes each game's action if it is legal, and then describes all the games in `snapshot`.
    pub fn step(&mut self, actions: &[u8], snapshot: &mut Snapshot) {
        with_engine!(self.level, self.rules, engine => {
            // Perseverance is common enough in batches to get a copy of the code in which its
            // rules are constants.
            if engine.rules() == Rules::PERSEVERANCE {
                self.step_with(Engine::new(engine.simd, Rules::PERSEVERANCE), actions, snapshot);
            } else {
                self.step_with(engine, actions, snapshot);
            }
        });
    }

    #[inline(always)]
    fn step_with<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        actions: &[u8],
        snapshot: &mut Snapshot,
    ) {
        let games = self.positions.chunks_mut(CHUNK).zip(self.statuses.chunks_mut(CHUNK));
        for (chunk, ((positions, statuses), actions)) in games.zip(actions.chunks(CHUNK)).enumerate() {
            step_chunk(engine, positions, statuses, actions);
            snapshot.write(engine, chunk * CHUNK, positions, statuses);
        }
    }

    /// Describes all the games in `snapshot`, without making a move.
    pub fn observe(&self, snapshot: &mut Snapshot) {
        with_engine!(any rules self.level, self.rules, engine => {
            let first_row = 0;
            snapshot.write(engine, first_row, &self.positions, &self.statuses);
        });
    }
}

/// Takes those of a chunk's actions that are legal, and brings its statuses up to date.
#[inline(always)]
fn step_chunk<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    positions: &mut [Position],
    statuses: &mut [Status],
    actions: &[u8],
) {
    for ((position, status), &action) in positions.iter_mut().zip(&*statuses).zip(actions) {
        if status.allows(action) {
            take_action(engine, position, action);
        }
    }
    for (position, status) in positions.iter().zip(statuses) {
        *status = Status::of(engine, position);
    }
}

/// Makes the move of an action, which must be legal.
#[inline(always)]
fn take_action<S: Simd, V: Variant>(engine: Engine<S, V>, position: &mut Position, action: u8) {
    let made = action::to_move_bits(engine.rules(), position.tableau(), action);
    position.advance(engine, engine.play_branchless(position.tableau(), made), made);
}

/// The indices of the bits that are set, from the lowest up.
#[inline(always)]
fn set_bits(mut bits: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as u8);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
