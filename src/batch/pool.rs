//! Whole games for a player who chooses for many at once. A game that ends gives its row to the next.

use std::ops::Range;

use fearless_simd::{Level, Simd};

use super::{Batch, CHUNK, Status, action, advance, lines};
use crate::deals::Source;
use crate::engine::{Engine, Position, Rules, Tableau, Variant};
use crate::policy::{Referee, Results, Tally};
use crate::with_engine;

const LATEST: usize = 32;

#[derive(Default)]
struct Seat {
    game: usize,
    referee: Referee,
    tally: Tally,
    /// The latest actions wait here, since a write to each game's own list would miss the cache.
    latest: [u8; LATEST],
    actions: Vec<u8>,
}

impl Seat {
    #[inline(always)]
    fn note(&mut self, taken: u8) {
        self.latest[usize::from(self.tally.moves) % LATEST] = taken;
        self.tally.moves += 1;
        self.tally.redeals += u16::from(taken == action::REDEAL);
        if usize::from(self.tally.moves) % LATEST == 0 {
            self.actions.extend(self.latest);
        }
    }
}

/// Says where `Pool::step` was given an action that is not legal.
pub struct IllegalAction {
    pub row: usize,
    pub game: usize,
}

pub struct Pool {
    batch: Batch,
    seats: Vec<Seat>,
    /// Game `n` begins from position `n / repeats` of the source.
    games: Range<usize>,
    next: usize,
    repeats: usize,
    /// For each game, its tally and where its actions begin.
    ended: Vec<(Tally, usize)>,
    actions: Vec<u8>,
}

impl Pool {
    /// Every position of `source` must have these `rules`.
    pub fn new(source: &Source, rules: Rules, games: Range<usize>, repeats: usize, rows: usize) -> Self {
        let (batch, ended) = (Batch::new(Level::new(), rules), vec![Default::default(); games.len()]);
        let mut pool =
            Self { batch, seats: Vec::new(), next: games.start, games, repeats, ended, actions: Vec::new() };
        with_engine!(any rules Level::new(), rules, engine => {
            let mut seat = Seat::default();
            while pool.seats.len() < rows && let Some(game) = pool.deal(engine, source, &mut seat) {
                pool.batch.positions.push(game.0);
                pool.batch.statuses.push(game.1);
                pool.seats.push(std::mem::take(&mut seat));
            }
        });
        pool
    }

    /// The games in play. It has no rows once all have ended.
    pub fn batch(&self) -> &Batch {
        &self.batch
    }

    /// Takes an action in each row. If one is not allowed, gives its row and game, and takes none.
    pub fn step(&mut self, source: &Source, actions: &[u8]) -> Result<(), IllegalAction> {
        if let Some(row) =
            self.batch.statuses.iter().zip(actions).position(|(status, &one)| !status.allows(one))
        {
            return Err(IllegalAction { row, game: self.seats[row].game });
        }
        with_engine!(self.batch.level, self.batch.rules, engine => {
            let (mut ended, mut before) = (Vec::new(), [Tableau::EMPTY; CHUNK]);
            for first in (0..actions.len()).step_by(CHUNK) {
                let rows = first..actions.len().min(first + CHUNK);
                let (positions, statuses) =
                    (&mut self.batch.positions[rows.clone()], &mut self.batch.statuses[rows.clone()]);
                let (seats, actions) = (&mut self.seats[rows.clone()], &actions[rows]);
                for (index, seat) in seats.iter_mut().enumerate() {
                    before[index] = *positions[index].tableau();
                    seat.note(actions[index]);
                }
                advance(engine, positions, statuses, actions);
                for (index, (seat, position)) in seats.iter_mut().zip(&*positions).enumerate() {
                    let goes_on = seat.referee.goes_on(engine.rules(), &before[index], position.tableau());
                    if !(goes_on & statuses[index].has_a_move(engine, position)) {
                        ended.push(first + index);
                    }
                }
            }
            // From the end, so that the row which fills a vacant one has been seen to.
            for row in ended.into_iter().rev() {
                self.replace(engine, source, row);
            }
        });
        Ok(())
    }

    #[inline(always)]
    fn replace<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>, source: &Source, row: usize) {
        let mut seat = std::mem::take(&mut self.seats[row]);
        seat.tally.cards_home = Tally::at_start(self.batch.positions[row].tableau()).cards_home;
        self.ended[seat.game - self.games.start] = (seat.tally, self.actions.len());
        self.actions.append(&mut seat.actions);
        self.actions.extend(&seat.latest[..usize::from(seat.tally.moves) % LATEST]);
        if let Some(game) = self.deal(engine, source, &mut seat) {
            (self.batch.positions[row], self.batch.statuses[row]) = game;
            self.seats[row] = seat;
        } else {
            self.batch.positions.swap_remove(row);
            self.batch.statuses.swap_remove(row);
            self.seats.swap_remove(row);
        }
    }

    /// Seats the next game that has a move to make.
    #[inline(always)]
    fn deal<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        source: &Source,
        seat: &mut Seat,
    ) -> Option<(Position, Status)> {
        while self.next < self.games.end {
            let position = source.position(self.next / self.repeats);
            let status = Status::of(engine, &position);
            (seat.game, seat.tally) = (self.next, Tally::at_start(position.tableau()));
            self.next += 1;
            if status.has_a_move(engine, &position) {
                seat.referee.begin(position.tableau());
                return Some((position, status));
            }
            self.ended[seat.game - self.games.start] = (seat.tally, 0);
        }
        None
    }

    /// Once all have ended, fills a row of `results` for each game, and gives their `lines` in order.
    pub fn finish(&self, results: &mut Results) -> Vec<u8> {
        let mut lines = Vec::with_capacity(self.actions.len() + self.ended.len());
        for (row, &(tally, start)) in self.ended.iter().enumerate() {
            results.set(row, tally);
            lines.extend(&self.actions[start..][..tally.moves.into()]);
            lines.push(lines::END);
        }
        lines
    }

    pub fn games(&self) -> usize {
        self.games.len()
    }
}
