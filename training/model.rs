//! The solver's network in floating point, which can learn by gradient descent.
//!
//! It has the same shape as `cruel::solver::evaluation::Network`. A *feature* is a fact about a position, and
//! has a weight for each hidden unit. A *head* is a set of weights from the hidden units to the output. The
//! number of cards in the piles decides which head is used.

use cruel::rng::SplitMix64;
use cruel::solver::evaluation::{FEATURES, Features, HEADS, HIDDEN_UNITS, UNIT};

/// One number for each hidden unit.
type Vector = [f32; HIDDEN_UNITS];

/// The largest weight that can be stored. The file holds each weight times `UNIT`, as a signed byte.
const MAX_WEIGHT: f32 = i8::MAX as f32 / UNIT as f32;
/// A feature's weights start as random numbers in a range of this width around zero.
const FIRST_WEIGHT_RANGE: f32 = 0.05;
/// Heads learn at this fraction of the learning rate. They need smaller steps because every example changes a
/// head, while any one feature occurs in few examples.
const HEAD_RATE_FACTOR: f32 = 0.1;

pub struct Model {
    /// The weights from each feature to the hidden units.
    feature_weights: Vec<Vector>,
    /// The sets of weights from the hidden units to the output.
    heads: [Vector; HEADS],
}

impl Model {
    /// Makes an untrained model. Half of its hidden units count for a win, and the other half against.
    pub fn random(rng: &mut SplitMix64) -> Self {
        let mut feature_weights = vec![[0.0; HIDDEN_UNITS]; FEATURES];
        for weight in feature_weights.as_flattened_mut() {
            *weight = (uniform(rng) - 0.5) * FIRST_WEIGHT_RANGE;
        }
        // Feature 0 belongs to the cards that are home, which must add nothing.
        feature_weights[0] = [0.0; HIDDEN_UNITS];
        let head = std::array::from_fn(|unit| if unit % 2 == 0 { -0.5 } else { 0.5 });
        Self { feature_weights, heads: [head; HEADS] }
    }

    /// Takes one step of gradient descent on the logistic loss. The step moves the chance of a win that the
    /// model gives to a position with these `features` toward `label`.
    #[inline(always)]
    pub fn learn(&mut self, features: &Features, label: f32, rate: f32) {
        // First work out the model's own answer.
        let mut sums = [0.0; HIDDEN_UNITS];
        features.numbers().for_each(|feature| add_to(&mut sums, &self.feature_weights[feature]));
        let hidden = sums.map(|sum| sum.max(0.0));
        let head = &mut self.heads[features.head()];
        let log_odds: f32 = hidden.iter().zip(head.iter()).map(|(unit, weight)| unit * weight).sum();

        // Then pass the error back. A hidden unit at zero had no effect on the answer, so its weights stay.
        let step = rate * (label - probability(log_odds));
        let feature_change =
            std::array::from_fn(|unit| if hidden[unit] > 0.0 { step * head[unit] } else { 0.0 });
        let head_change = hidden.map(|unit| HEAD_RATE_FACTOR * step * unit);
        add_to(head, &head_change);
        features.numbers().for_each(|feature| add_to(&mut self.feature_weights[feature], &feature_change));
    }

    /// Rounds each weight to a signed byte, and returns the contents of a file of weights.
    ///
    /// A weight that is too large for a byte is also clamped in the model itself, so that the two stay alike.
    pub fn quantise(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for weight in self.feature_weights.iter_mut().chain(&mut self.heads).flatten() {
            *weight = weight.clamp(-MAX_WEIGHT, MAX_WEIGHT);
            let rounded = (*weight * UNIT as f32).round_ties_even() as i8;
            bytes.push(rounded.cast_unsigned());
        }
        bytes
    }
}

#[inline(always)]
fn add_to(sum: &mut Vector, addend: &Vector) {
    *sum = std::array::from_fn(|unit| sum[unit] + addend[unit]);
}

/// Converts log-odds to a probability. This is the logistic function.
pub fn probability(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// Returns a random number that is strictly between 0 and 1.
pub fn uniform(rng: &mut SplitMix64) -> f32 {
    // An `f32` can hold an integer of this many bits, with 0.5 added, without rounding. So the result is
    // never rounded to 1.
    const BITS: u32 = 23;
    let random_bits = rng.next_u64() >> (u64::BITS - BITS);
    (random_bits as f32 + 0.5) / (1 << BITS) as f32
}
