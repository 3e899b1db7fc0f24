//! Plays many games by one policy. The games are divided into *jobs* of consecutive games, which
//! threads take in turn.

use fearless_simd::Level;

use super::{Outcome, Policy, Referee, greedy};
use crate::deals::Source;
use crate::engine::Rules;
use crate::parallel::{self, Stop};
use crate::rng::SplitMix64;

/// The games are divided into about this many jobs for each thread, so that the threads finish
/// close together.
const JOBS_PER_THREAD: usize = 16;
/// The most games in a job, which keeps it to a few milliseconds.
const MAX_JOB_SIZE: usize = 64;
/// `greedy::play_in_lanes` plays 32 games at once, one in each lane of a vector. Its jobs are long, because
/// its games are much quicker, and because some lanes stand idle at the end of each job.
const MIN_LANE_JOB_SIZE: usize = 2048;
const MAX_LANE_JOB_SIZE: usize = 16384;
/// A job asks whether it should stop once in this many games.
const GAMES_PER_STOP_CHECK: usize = 8;

/// The arrays that a simulation fills. They have the same length, with a row for each game.
pub struct Results<'a> {
    pub won: &'a mut [bool],
    pub cards_home: &'a mut [u8],
    pub moves: &'a mut [u16],
    pub redeals: &'a mut [u16],
    /// The number of each game's `Ending`.
    pub endings: &'a mut [u8],
}

impl<'a> Results<'a> {
    #[inline(always)]
    pub(crate) fn set(&mut self, row: usize, Outcome { tally, ending }: Outcome) {
        self.won[row] = tally.is_won();
        self.cards_home[row] = tally.cards_home;
        self.moves[row] = tally.moves;
        self.redeals[row] = tally.redeals;
        self.endings[row] = ending as u8;
    }

    /// Splits the arrays into pieces of `size` rows.
    fn chunks(self, size: usize) -> impl Iterator<Item = Results<'a>> {
        let scores = self.won.chunks_mut(size).zip(self.cards_home.chunks_mut(size));
        let lengths = self.moves.chunks_mut(size).zip(self.redeals.chunks_mut(size));
        let pieces = scores.zip(lengths).zip(self.endings.chunks_mut(size));
        pieces.map(|(((won, cards_home), (moves, redeals)), endings)| Results {
            won,
            cards_home,
            moves,
            redeals,
            endings,
        })
    }
}

/// The settings of a simulation.
#[derive(Clone, Copy, Debug)]
pub struct Simulator {
    pub policy: Policy,
    pub seed: u64,
    /// How many games are played from each starting position. They take consecutive rows of the results.
    pub repeats: usize,
    pub threads: usize,
    pub level: Level,
}

impl Simulator {
    /// The seed for one of the games that are played from the same starting position. `repeat` counts those
    /// games from 0, and the first has the simulation's own `seed`.
    pub fn seed_for(seed: u64, repeat: usize) -> u64 {
        if repeat == 0 { seed } else { SplitMix64::skipping(seed, repeat as u64).next_u64() }
    }

    /// Plays one game for each row of `results`, taking the starting positions from `source` in order.
    pub fn fill(&self, source: &Source, interrupted: Stop, results: Results) {
        let lane_rules = self.rules_for_lanes(source);
        let even_share = results.won.len() / (self.threads * JOBS_PER_THREAD);
        let job_size = match lane_rules {
            Some(_) => even_share.clamp(MIN_LANE_JOB_SIZE, MAX_LANE_JOB_SIZE),
            None => even_share.clamp(1, MAX_JOB_SIZE),
        };
        let jobs = (0..).step_by(job_size).zip(results.chunks(job_size));
        parallel::for_each(
            jobs,
            self.threads,
            interrupted,
            Referee::default,
            |referee, (first_game, mut results), stop| match lane_rules {
                Some(rules) => greedy::play_in_lanes(self.level, source, first_game, rules, &mut results),
                None => self.play_one_by_one(referee, source, first_game, stop, &mut results),
            },
        );
    }

    /// The rules of the games, if they can be played by the fast path `greedy::play_in_lanes`.
    fn rules_for_lanes(&self, source: &Source) -> Option<Rules> {
        if self.policy != Policy::Greedy || self.repeats != 1 {
            return None;
        }
        match *source {
            Source::Range { rules, .. } | Source::Numbers { rules, .. } if greedy::fits_lanes(rules) => {
                Some(rules)
            }
            _ => None,
        }
    }

    /// Plays the games of one job. Row 0 of `results` is game number `first_game` of the whole simulation.
    fn play_one_by_one(
        &self,
        referee: &mut Referee,
        source: &Source,
        first_game: usize,
        stop: Stop,
        results: &mut Results,
    ) {
        for row in 0..results.won.len() {
            if (row + 1) % GAMES_PER_STOP_CHECK == 0 && stop() {
                return;
            }
            let game = first_game + row;
            let start = source.position(game / self.repeats);
            let seed = Self::seed_for(self.seed, game % self.repeats);
            results.set(row, self.policy.play(self.level, referee, &start, seed, None));
        }
    }
}
