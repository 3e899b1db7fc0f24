//! Trains the network that the solver scores positions with (`src/solver/evaluation`).
//! `make weights` runs it.
//!
//! ```text
//! train FILE MILLIONS_OF_EXAMPLES RULES...
//! ```
//!
//! Training works in batches. For each batch, the network plays random deals by its own scores, and each
//! position that it meets becomes an *example*, labelled with how well the game went from there. The network
//! then learns from those examples, and plays the next batch a little better. At the end, its weights are
//! written to `FILE`.

mod model;
mod self_play;

use std::error::Error;

use cruel::deals::Deal;
use cruel::engine::Rules;
use cruel::rng::SplitMix64;
use cruel::solver::evaluation::Network;
use cruel::{notation, with_engine};
use fearless_simd::{Level, dispatch};
use model::{Model, uniform};
use self_play::{Example, GameResult};

/// The learning rate starts at this value, and falls steadily to zero.
const FIRST_LEARNING_RATE: f32 = 0.04;
/// The chance that a deal is played again after the network has lost it. This gives more examples from hard
/// deals, which take most of the solver's time.
const REPLAY_CHANCE: f32 = 0.85;
const EXAMPLES_PER_BATCH: usize = 20_000;
/// The seed is fixed, so that a training run can be repeated.
const SEED: u64 = 1;
const USAGE: &str = "usage: train FILE MILLIONS_OF_EXAMPLES RULES...";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [file, millions, rule_texts @ ..] = &arguments[..] else {
        return Err(USAGE.into());
    };
    let mut rule_sets = Vec::new();
    for text in rule_texts {
        rule_sets.push(notation::parse_rules(text, Rules::CRUEL)?);
    }
    if rule_sets.is_empty() {
        return Err("name the rules to train on".into());
    }
    let batches = millions.parse::<usize>()? * 1_000_000 / EXAMPLES_PER_BATCH;

    let level = Level::new();
    let mut rng = SplitMix64::new(SEED);
    let mut model = Model::random(&mut rng);
    for batch in 0..batches {
        let network = Network::new(model.quantise().as_slice().try_into()?);
        let examples = play_batch(level, &network, &rule_sets, &mut rng);
        let rate = FIRST_LEARNING_RATE * (1.0 - batch as f32 / batches as f32);
        learn_batch(level, &mut model, examples, rate, &mut rng);
    }
    Ok(std::fs::write(file, model.quantise())?)
}

/// Plays random deals, each under one of `rule_sets`, until they have given enough examples for a batch.
fn play_batch(level: Level, network: &Network, rule_sets: &[Rules], rng: &mut SplitMix64) -> Vec<Example> {
    let mut examples = Vec::new();
    while examples.len() < EXAMPLES_PER_BATCH {
        let rules = rule_sets[rng.below(rule_sets.len())];
        let start = *Deal::Number(rng.next_u64()).position(rules).tableau();
        loop {
            let result = with_engine!(level, rules, engine => {
                self_play::play_game(engine, network, &start, rng, &mut examples)
            });
            let plays_again = result == GameResult::Lost && uniform(rng) < REPLAY_CHANCE;
            if !plays_again {
                break;
            }
        }
    }
    examples
}

/// Trains the model once on each example, in random order.
fn learn_batch(level: Level, model: &mut Model, mut examples: Vec<Example>, rate: f32, rng: &mut SplitMix64) {
    // `dispatch!` compiles the loop with the machine's vector instructions.
    dispatch!(level, _ => {
        while !examples.is_empty() {
            let example = examples.swap_remove(rng.below(examples.len()));
            model.learn(&example.features, example.label, rate);
        }
    });
}
