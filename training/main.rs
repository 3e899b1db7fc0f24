//! Trains the solver's evaluation by self-play on random 64-bit deal numbers. `make weights` runs it.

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

/// The rate falls from this to zero.
const LEARNING_RATE: f32 = 0.04;
/// The chance that a lost deal is played again: hard deals take most of the solver's time.
const REPLAY: f32 = 0.85;
const EXAMPLES_A_ROUND: usize = 20_000;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [file, millions, rule_sets @ ..] = &arguments[..] else {
        return Err("usage: train FILE MILLIONS_OF_EXAMPLES RULES...".into());
    };
    let rule_sets: Vec<Rules> =
        rule_sets.iter().map(|text| notation::parse_rules(text, Rules::CRUEL)).collect::<Result<_, _>>()?;
    let rounds = millions.parse::<usize>()? * 1_000_000 / EXAMPLES_A_ROUND;
    let (level, mut rng) = (Level::new(), SplitMix64::new(1));
    let mut model = Model::random(&mut rng);
    let mut examples = Vec::new();
    for round in 0..rounds {
        let network = Network::new(model.quantise()[..].try_into()?);
        while examples.len() < EXAMPLES_A_ROUND {
            let rules = *rule_sets.get(rng.below(rule_sets.len())).ok_or("name the rules to train on")?;
            let start = *Deal::Number(rng.next_u64()).position(rules).tableau();
            while with_engine!(level, rules, engine => self_play::loses(engine, &network, &start, &mut rng, &mut examples))
                && uniform(&mut rng) < REPLAY
            {}
        }
        let rate = LEARNING_RATE * (1.0 - round as f32 / rounds as f32);
        dispatch!(level, _ => while !examples.is_empty() {
            let (features, target) = examples.swap_remove(rng.below(examples.len()));
            model.learn(&features, target, rate);
        });
    }
    Ok(std::fs::write(file, model.quantise())?)
}
