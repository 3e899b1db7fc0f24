//! The features of `Weighted` that have to make a move on trial, and the noise.
//!
//! Each feature has its own short loop over the moves. The steps of one move depend on each other, but
//! different moves do not, so the processor can then work on several moves at once.
//!
//! A feature that is 1 or 0 is computed as the size of a set of one card or none, because on x86-64 a choice
//! between two floats compiles to a branch.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;
use fearless_simd::Simd;

use super::Weights;
use crate::engine::{CardSet, Engine, MAX_MOVES, MoveBits, Tableau, Variant};
use crate::policy::Turn;
use crate::rng::SplitMix64;
use crate::solver::evaluation::{Features, Network, UNIT};
use crate::solver::prune::first_pile;

/// A legal move that has been made on trial.
pub struct Trial {
    pub made: MoveBits,
    pub after: Tableau,
    /// The sum of the move's features so far.
    pub score: f64,
}

pub type Trials = ArrayVec<Trial, MAX_MOVES>;

/// Adds the lookahead features to the score of each trial.
///
/// The order of the additions must not change, because their rounding can decide between two moves.
#[inline(always)]
pub fn add_features<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    weights: &Weights,
    turn: &mut Turn,
    trials: &mut [Trial],
) {
    if weights.sideways != 0.0 {
        let on_fitting_card = engine.on_fitting_card(turn.tableau);
        for Trial { made, score, .. } in trials.iter_mut() {
            let built = select_unpredictable(made.is_build(), made.card, CardSet::EMPTY);
            *score += weights.sideways * f64::from((built & on_fitting_card).size());
        }
    }
    if weights.empties != 0.0 || weights.uncovered_rank != 0.0 {
        for trial in trials.iter_mut() {
            let uncovered = uncovered_card(turn.tableau, trial);
            let rank = select_unpredictable(uncovered.is_empty(), 0, super::rank_of_one(uncovered));
            // A card that moves either uncovers one card or empties its pile.
            trial.score += weights.empties * f64::from(trial.made.card.size() - uncovered.size());
            trial.score += weights.uncovered_rank * f64::from(rank);
        }
    }
    if weights.frees != 0.0 {
        for trial in trials.iter_mut() {
            let freed = uncovered_card(turn.tableau, trial) & engine.movable_forward(&trial.after);
            trial.score += weights.frees * f64::from(freed.size());
        }
    }
    if weights.blocks != 0.0 || weights.after_redeal != 0.0 {
        for trial in trials.iter_mut() {
            add_features_of_next_redeal(engine, weights, trial);
        }
    }
    if weights.evaluation != 0.0 {
        add_evaluations(engine, weights.evaluation, trials);
    }
    if weights.revisits != 0.0 {
        for trial in trials.iter_mut() {
            trial.score += weights.revisits * f64::from(turn.visits(&trial.after));
        }
    }
    if weights.noise != 0.0 {
        for trial in trials.iter_mut() {
            trial.score += weights.noise * draw_noise(turn.rng);
        }
    }
}

/// The card that a move uncovers. It is empty if the move empties its pile, or is the redeal.
#[inline(always)]
fn uncovered_card(before: &Tableau, trial: &Trial) -> CardSet {
    select_unpredictable(trial.made.is_redeal(), CardSet::EMPTY, trial.after.tops - before.tops)
}

/// Adds `blocks` and `after_redeal`. The next redeal is the move itself, or one made just after it. If none is
/// left, `blocks` judges the cards as they lie, and `after_redeal` is 0.
#[inline(always)]
fn add_features_of_next_redeal<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    weights: &Weights,
    trial: &mut Trial,
) {
    let is_redeal = trial.made.is_redeal();
    let has_next_redeal = is_redeal | engine.has_redeals(&trial.after);
    let dealt = if !is_redeal && has_next_redeal { engine.redeal(&trial.after) } else { trial.after };
    if weights.blocks != 0.0 {
        trial.score += weights.blocks * f64::from(first_pile::blockers(engine, &dealt).only_lowest().size());
    }
    if weights.after_redeal != 0.0 && has_next_redeal {
        trial.score += weights.after_redeal * f64::from(engine.movable_forward(&dealt).size());
    }
}

#[inline(always)]
fn add_evaluations<S: Simd, V: Variant>(engine: Engine<S, V>, weight: f64, trials: &mut [Trial]) {
    let network = Network::for_rules(engine.rules());
    let mut inputs: ArrayVec<Features, MAX_MOVES> = ArrayVec::new();
    for trial in trials.iter() {
        inputs.push(Features::of(engine, &trial.after));
    }
    for (trial, features) in trials.iter_mut().zip(&inputs) {
        let evaluation = network.score_features(engine.simd, features);
        trial.score += weight * (f64::from(evaluation) / f64::from(UNIT));
    }
}

/// Draws a number from a bell curve with a mean of 0 and a standard deviation of 1.
///
/// It is the sum of four uniform numbers, shifted and scaled. A true normal distribution would need a
/// logarithm, whose rounding differs between machines.
#[inline(always)]
fn draw_noise(rng: &mut SplitMix64) -> f64 {
    const RANGE: f64 = 65536.0;
    const MEAN: f64 = 4.0 * (RANGE - 1.0) / 2.0;
    // A uniform number has a variance of a twelfth of its range squared, so four together have a third.
    const ROOT_OF_THREE: f64 = 1.732_050_807_568_877_2;
    let bits = rng.next_u64();
    let sum: u32 = [0, 16, 32, 48].map(|shift| u32::from((bits >> shift) as u16)).iter().sum();
    (f64::from(sum) - MEAN) * (ROOT_OF_THREE / RANGE)
}
