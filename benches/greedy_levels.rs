//! Greedy games in lanes beside the general engine, with each set of instructions that this machine has.
//!
//! Run with `cargo bench --bench greedy_levels`. Each figure is the best of many short runs.

use std::time::Instant;

use cruel::deals::Source;
use cruel::engine::{Rules, levels};
use cruel::parallel::NEVER;
use cruel::policy::{Policy, Referee, Results, Simulator};

const DEALS: usize = 8192;

fn nanoseconds_a_deal(mut run: impl FnMut()) -> f64 {
    let once = |_| {
        let start = Instant::now();
        run();
        start.elapsed().as_secs_f64()
    };
    (0..40).map(once).fold(f64::INFINITY, f64::min) * 1e9 / DEALS as f64
}

fn main() {
    for (name, level) in levels() {
        for (rules_name, rules) in &Rules::NAMED[..2] {
            let source = Source::Range { first: 1, step: 1, rules: *rules };
            let (mut won, mut cards_home) = ([false; DEALS], [0; DEALS]);
            let (mut moves, mut redeals) = ([0; DEALS], [0; DEALS]);
            let simulator = Simulator { policy: Policy::Greedy, seed: 0, repeats: 1, threads: 1, level };
            let lanes = nanoseconds_a_deal(|| {
                let results = Results {
                    won: &mut won,
                    cards_home: &mut cards_home,
                    moves: &mut moves,
                    redeals: &mut redeals,
                };
                simulator.fill(&source, NEVER, results);
            });
            let mut referee = Referee::default();
            let general = nanoseconds_a_deal(|| {
                for index in 0..DEALS {
                    let tally = Policy::Greedy.play(level, &mut referee, &source.position(index), 0, None);
                    assert_eq!((tally.is_won(), tally.moves), (won[index], moves[index]));
                }
            });
            println!(
                "{name:9} {rules_name:6} lanes {lanes:5.0} ns a deal, general {general:5.0} ns: {:4.1} times",
                general / lanes
            );
        }
    }
}
