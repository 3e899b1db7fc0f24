//! Plays a batch of games on many threads.

use fearless_simd::Level;

use super::{Policy, Referee, Tally};
use crate::deals::Source;
use crate::parallel::{self, Stop};

/// Columns of one length, with a row for each game.
pub struct Results<'a> {
    pub won: &'a mut [bool],
    pub cards_home: &'a mut [u8],
    pub moves: &'a mut [u16],
    pub redeals: &'a mut [u16],
}

impl<'a> Results<'a> {
    #[inline(always)]
    pub(super) fn set(&mut self, row: usize, tally: Tally) {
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

/// Fills `results` for the first so many positions of `source`.
pub fn simulate(
    source: &Source,
    policy: Policy,
    seed: u64,
    threads: usize,
    interrupted: Stop,
    results: Results,
) {
    let (level, size) = (Level::new(), (results.won.len() / (threads * 16)).clamp(1, 64));
    let jobs = results.chunks(size).enumerate();
    parallel::for_each(jobs, threads, interrupted, Referee::default, |referee, (job, mut results), _| {
        for row in 0..results.won.len() {
            results
                .set(row, policy.play(level, referee, &source.position(job * size + row), seed, &mut |_| ()));
        }
    });
}
