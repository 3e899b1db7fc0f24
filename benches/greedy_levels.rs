//! Times greedy games played 32 at once in vector lanes, and played one by one by the engine. It does so with
//! each set of vector instructions that this machine has, and checks that both ways give the same results.
//!
//! Run with `cargo bench --bench greedy_levels`. Each figure is the best of many short runs.

use std::time::Instant;

use cruel::deals::Source;
use cruel::engine::{Rules, levels};
use cruel::parallel::NEVER;
use cruel::policy::{Policy, Referee, Results, Simulator};

const DEALS: usize = 8192;
const RUNS: usize = 40;

/// Times `play_all_deals` many times, and returns the best time divided by the number of deals.
fn nanoseconds_per_deal(mut play_all_deals: impl FnMut()) -> f64 {
    let mut best_seconds = f64::INFINITY;
    for _ in 0..RUNS {
        let start = Instant::now();
        play_all_deals();
        best_seconds = best_seconds.min(start.elapsed().as_secs_f64());
    }
    best_seconds * 1e9 / DEALS as f64
}

fn main() {
    for (level_name, level) in levels() {
        for (rules_name, rules) in [("cruel", Rules::CRUEL), ("pysol", Rules::PYSOL)] {
            let source = Source::Range { first: 1, step: 1, rules };
            let mut won = [false; DEALS];
            let mut cards_home = [0; DEALS];
            let mut moves = [0; DEALS];
            let mut redeals = [0; DEALS];
            let mut endings = [0; DEALS];
            let simulator = Simulator { policy: Policy::Greedy, seed: 0, repeats: 1, threads: 1, level };
            let lanes = nanoseconds_per_deal(|| {
                let results = Results {
                    won: &mut won,
                    cards_home: &mut cards_home,
                    moves: &mut moves,
                    redeals: &mut redeals,
                    endings: &mut endings,
                };
                simulator.fill(&source, NEVER, results);
            });
            let mut referee = Referee::default();
            let general = nanoseconds_per_deal(|| {
                for index in 0..DEALS {
                    let tally =
                        Policy::Greedy.play(level, &mut referee, &source.position(index), 0, None).tally;
                    assert_eq!((tally.is_won(), tally.moves), (won[index], moves[index]));
                }
            });
            let speedup = general / lanes;
            print!("{level_name:9} {rules_name:6} ");
            println!("lanes {lanes:5.0} ns a deal, general {general:5.0} ns: {speedup:4.1} times");
        }
    }
}
