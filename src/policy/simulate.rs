//! Plays a batch of games on many threads.

use fearless_simd::Level;

use super::{Policy, Referee, Tally, greedy};
use crate::deals::Source;
use crate::parallel::{self, Stop};
use crate::rng::SplitMix64;

/// Columns of one length, with a row for each game.
pub struct Results<'a> {
    pub won: &'a mut [bool],
    pub cards_home: &'a mut [u8],
    pub moves: &'a mut [u16],
    pub redeals: &'a mut [u16],
}

impl<'a> Results<'a> {
    #[inline(always)]
    pub(crate) fn set(&mut self, row: usize, tally: Tally) {
        self.won[row] = tally.is_won();
        self.cards_home[row] = tally.cards_home;
        self.moves[row] = tally.moves;
        self.redeals[row] = tally.redeals;
    }

    fn chunks(self, size: usize) -> impl Iterator<Item = Results<'a>> {
        let outcomes = self.won.chunks_mut(size).zip(self.cards_home.chunks_mut(size));
        let lengths = self.moves.chunks_mut(size).zip(self.redeals.chunks_mut(size));
        outcomes.zip(lengths).map(|((won, cards_home), (moves, redeals))| Results {
            won,
            cards_home,
            moves,
            redeals,
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Simulator {
    pub policy: Policy,
    pub seed: u64,
    /// The games played in a row from each start.
    pub repeats: usize,
    pub threads: usize,
    pub level: Level,
}

impl Simulator {
    /// The seed of a start's game number `repeat`. The first keeps the simulation's own.
    pub fn seed_for(seed: u64, repeat: usize) -> u64 {
        if repeat == 0 { seed } else { SplitMix64::skipping(seed, repeat as u64).next_u64() }
    }

    /// Fills `results` with the games from the first so many positions of `source`.
    pub fn fill(&self, source: &Source, interrupted: Stop, results: Results) {
        let Self { policy, seed, repeats, threads, level } = *self;
        let lane_rules = match source {
            Source::Range { rules, .. } | Source::Numbers { rules, .. }
                if policy == Policy::Greedy && repeats == 1 =>
            {
                Some(*rules).filter(|&rules| greedy::fits_lanes(rules))
            }
            _ => None,
        };
        // A job takes some milliseconds at most. Lanes run part empty at its end, so theirs are long.
        let (least, most) = if lane_rules.is_some() { (2048, 16384) } else { (1, 64) };
        let size = (results.won.len() / (threads * 16)).clamp(least, most);
        let jobs = (0..).step_by(size).zip(results.chunks(size));
        parallel::for_each(
            jobs,
            threads,
            interrupted,
            Referee::default,
            |referee, (first, mut results), stop| {
                if let Some(rules) = lane_rules {
                    return greedy::play_in_lanes(level, source, first, rules, &mut results);
                }
                for row in (0..results.won.len()).take_while(|row| row % 8 < 7 || !stop()) {
                    let (start, seed) = (
                        source.position((first + row) / repeats),
                        Self::seed_for(seed, (first + row) % repeats),
                    );
                    results.set(row, policy.play(level, referee, &start, seed, None));
                }
            },
        );
    }
}
