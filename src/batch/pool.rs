//! Plays whole games for a policy that chooses the moves of many games in one call, as `cruel.Batched` does.
//!
//! A `Pool` keeps a `Batch` full of unfinished games. When a game ends, its result is stored and
//! the next game takes its row. Games end by the same rules as in any other simulation, because
//! each row has a `Referee`.

use std::ops::Range;

use fearless_simd::{Level, Simd};

use super::{Batch, CHUNK, Status, action, lines, step_chunk};
use crate::deals::Source;
use crate::engine::{Engine, Position, Rules, Tableau, Variant};
use crate::policy::{Ending, Outcome, Referee, Results, Tally};
use crate::with_engine;

/// A policy gives this number in place of an action to give up a game. It is never legal, so a step leaves
/// the position as it is.
pub const RESIGN: u8 = 126;

/// How many actions a `RunningGame` collects in its `buffer` before it moves them to `earlier_actions`.
const BUFFER_SIZE: usize = 32;

/// What is kept about the game in one row of the batch, apart from its position.
#[derive(Default)]
struct RunningGame {
    number: usize,
    referee: Referee,
    /// The game's counts so far. `tally.cards_home` is brought up to date only when the game ends.
    tally: Tally,
    /// The latest actions. They move to `earlier_actions` only when the buffer is full, because a write there
    /// at every step would miss the processor's cache.
    buffer: [u8; BUFFER_SIZE],
    earlier_actions: Vec<u8>,
}

impl RunningGame {
    #[inline(always)]
    fn record_action(&mut self, taken: u8) {
        self.buffer[self.buffered()] = taken;
        self.tally.moves += 1;
        self.tally.redeals += u16::from(taken == action::REDEAL);
        if self.buffered() == 0 {
            self.earlier_actions.extend(self.buffer);
        }
    }

    /// How many actions are waiting in the buffer.
    #[inline(always)]
    fn buffered(&self) -> usize {
        usize::from(self.tally.moves) % BUFFER_SIZE
    }
}

#[derive(Clone, Copy, Default)]
struct FinishedGame {
    outcome: Outcome,
    /// Where the game's actions begin in `Pool::finished_actions`.
    first_action: usize,
}

/// Says where `Pool::step` was given an action that is not legal.
pub struct IllegalAction {
    pub row: usize,
    pub game: usize,
}

/// Plays a range of games, as many at a time as its batch has rows.
pub struct Pool {
    batch: Batch,
    /// This has an entry for each row of the batch.
    running: Vec<RunningGame>,
    /// The numbers of the games to play. Game `n` begins from position `n / repeats` of the source.
    games: Range<usize>,
    next_game: usize,
    /// How many games are played from each starting position.
    repeats: usize,
    /// This has an entry for each of `games`, which is filled in when that game ends.
    finished: Vec<FinishedGame>,
    /// The actions of all the finished games, in the order in which the games ended.
    finished_actions: Vec<u8>,
}

impl Pool {
    /// Starts the first games, in at most `rows` rows. Every position of `source` must have these `rules`.
    pub fn new(source: &Source, rules: Rules, games: Range<usize>, repeats: usize, rows: usize) -> Self {
        let mut pool = Self {
            batch: Batch::new(Level::new(), rules),
            running: Vec::new(),
            next_game: games.start,
            repeats,
            finished: vec![FinishedGame::default(); games.len()],
            finished_actions: Vec::new(),
            games,
        };
        with_engine!(any rules Level::new(), rules, engine => {
            while pool.running.len() < rows {
                let mut game = RunningGame::default();
                let Some((position, status)) = pool.start_next_game(engine, source, &mut game) else { break };
                pool.batch.positions.push(position);
                pool.batch.statuses.push(status);
                pool.running.push(game);
            }
        });
        pool
    }

    /// The games in play. It has no rows once all the games have ended.
    pub fn batch(&self) -> &Batch {
        &self.batch
    }

    /// How many games the pool plays in all.
    pub fn games(&self) -> usize {
        self.games.len()
    }

    /// The number of the game in each row.
    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        self.running.iter().map(|game| game.number)
    }

    /// Gives, for each row and each action, how often that row's game has been in the position that the action
    /// leads to. The entry of an illegal action is 0.
    pub fn revisits(&self) -> Vec<u8> {
        let Batch { level, rules, positions, statuses } = &self.batch;
        let action_count = action::count(*rules);
        let mut revisits = vec![0; positions.len() * action_count];
        with_engine!(*level, *rules, engine => {
            for (row, counts) in revisits.chunks_exact_mut(action_count).enumerate() {
                let tableau = positions[row].tableau();
                for action in statuses[row].actions() {
                    let made = action::to_move_bits(engine.rules(), tableau, action);
                    let after = engine.play_branchless(tableau, made);
                    counts[usize::from(action)] = self.running[row].referee.visits(tableau, &after);
                }
            }
        });
        revisits
    }

    /// Takes one action in each row, or `RESIGN`, and replaces the games that end. If any action is illegal,
    /// none is taken.
    pub fn step(&mut self, source: &Source, actions: &[u8]) -> Result<(), IllegalAction> {
        let mut statuses_and_actions = self.batch.statuses.iter().zip(actions);
        let is_refused = |(status, &action): (&Status, &u8)| !status.allows(action) && action != RESIGN;
        if let Some(row) = statuses_and_actions.position(is_refused) {
            return Err(IllegalAction { row, game: self.running[row].number });
        }
        with_engine!(self.batch.level, self.batch.rules, engine => {
            let ended_rows = self.take_actions(engine, actions);
            // A row that gets no new game is filled from the last row. Going backwards ensures that the game
            // which moves up is not one that has ended.
            for row in ended_rows.into_iter().rev() {
                let ending = match actions[row] {
                    RESIGN => Ending::Resigned,
                    _ => ending_at(&self.batch.positions[row], &self.batch.statuses[row]),
                };
                self.replace_game(engine, source, row, ending);
            }
        });
        Ok(())
    }

    /// Takes a legal action, or `RESIGN`, in each row. Returns the rows whose games have ended, in rising order.
    #[inline(always)]
    fn take_actions<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>, actions: &[u8]) -> Vec<usize> {
        let mut ended_rows = Vec::new();
        let mut before = [Tableau::EMPTY; CHUNK];
        for first_row in (0..actions.len()).step_by(CHUNK) {
            let rows = first_row..actions.len().min(first_row + CHUNK);
            let positions = &mut self.batch.positions[rows.clone()];
            let statuses = &mut self.batch.statuses[rows.clone()];
            let games = &mut self.running[rows.clone()];
            let actions = &actions[rows];
            for (index, game) in games.iter_mut().enumerate() {
                before[index] = *positions[index].tableau();
                if actions[index] != RESIGN {
                    game.record_action(actions[index]);
                }
            }
            step_chunk(engine, positions, statuses, actions);
            for (index, (game, position)) in games.iter_mut().zip(&*positions).enumerate() {
                let may_continue =
                    game.referee.record_move(engine.rules(), &before[index], position.tableau());
                if !(may_continue & statuses[index].has_a_move(engine, position)) | (actions[index] == RESIGN)
                {
                    ended_rows.push(first_row + index);
                }
            }
        }
        ended_rows
    }

    /// Stores the result of the game that has ended in `row`, and starts the next game there.
    /// If there is no next game, the row is removed.
    #[inline(always)]
    fn replace_game<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        source: &Source,
        row: usize,
        ending: Ending,
    ) {
        let mut game = std::mem::take(&mut self.running[row]);
        game.tally.cards_home = self.batch.positions[row].tableau().cards_home();
        self.finished[game.number - self.games.start] = FinishedGame {
            outcome: Outcome { tally: game.tally, ending },
            first_action: self.finished_actions.len(),
        };
        self.finished_actions.append(&mut game.earlier_actions);
        self.finished_actions.extend(&game.buffer[..game.buffered()]);

        if let Some((position, status)) = self.start_next_game(engine, source, &mut game) {
            self.batch.positions[row] = position;
            self.batch.statuses[row] = status;
            self.running[row] = game;
        } else {
            self.batch.positions.swap_remove(row);
            self.batch.statuses.swap_remove(row);
            self.running.swap_remove(row);
        }
    }

    /// Resets `game` for the next game that has a move to make, and returns that game's first position and
    /// status. Any game before it that has no move at all is recorded as finished.
    #[inline(always)]
    fn start_next_game<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        source: &Source,
        game: &mut RunningGame,
    ) -> Option<(Position, Status)> {
        while self.next_game < self.games.end {
            let position = source.position(self.next_game / self.repeats);
            let status = Status::of(engine, &position);
            game.number = self.next_game;
            game.tally = Tally::at_start(position.tableau());
            self.next_game += 1;
            if status.has_a_move(engine, &position) {
                game.referee.begin(position.tableau());
                return Some((position, status));
            }
            let ending = ending_at(&position, &status);
            self.finished[game.number - self.games.start] =
                FinishedGame { outcome: Outcome { tally: game.tally, ending }, first_action: 0 };
        }
        None
    }

    /// Fills a row of `results` for each game, and returns the games' actions in the format of
    /// `batch::lines`. All the games must have ended.
    pub fn finish(&self, results: &mut Results) -> Vec<u8> {
        let mut lines = Vec::with_capacity(self.finished_actions.len() + self.finished.len());
        for (row, &FinishedGame { outcome, first_action }) in self.finished.iter().enumerate() {
            results.set(row, outcome);
            lines.extend(&self.finished_actions[first_action..][..outcome.tally.moves.into()]);
            lines.push(lines::END);
        }
        lines
    }
}

/// Does what `Ending::at` does, more quickly, because a status already says whether its position is stuck.
#[inline(always)]
fn ending_at(last: &Position, status: &Status) -> Ending {
    if last.is_won() {
        Ending::Won
    } else if status.is_stuck {
        Ending::Stuck
    } else {
        Ending::Looping
    }
}
