//! The network in floating point, with gradient descent.

use cruel::rng::SplitMix64;
use cruel::solver::evaluation::{Features, HEADS, HIDDEN, ROWS, UNIT};

type Row = [f32; HIDDEN];

/// What fits in a stored byte.
const LARGEST: f32 = 127.0 / UNIT as f32;
/// Every example moves a head, but few move any one row.
const HEAD_RATE: f32 = 0.1;

pub struct Model {
    rows: Vec<Row>,
    heads: [Row; HEADS],
}

/// Uniform, and strictly between 0 and 1.
pub fn uniform(rng: &mut SplitMix64) -> f32 {
    ((rng.next_u64() >> 41) as f32 + 0.5) / (1 << 23) as f32
}

impl Model {
    pub fn random(rng: &mut SplitMix64) -> Self {
        let mut rows: Vec<Row> =
            (0..ROWS).map(|_| std::array::from_fn(|_| (uniform(rng) - 0.5) * 0.05)).collect();
        rows[0] = [0.0; HIDDEN];
        Self { rows, heads: [std::array::from_fn(|unit| if unit % 2 == 0 { -0.5 } else { 0.5 }); HEADS] }
    }

    /// One step of logistic regression toward `target`, a chance of winning.
    #[inline(always)]
    pub fn learn(&mut self, features: &Features, target: f32, rate: f32) {
        let mut hidden = [0.0; HIDDEN];
        features.rows().for_each(|row| add(&mut hidden, &self.rows[row]));
        let hidden = hidden.map(|sum| sum.max(0.0));
        let head = &mut self.heads[usize::from(features.cards / 4)];
        let log_odds: f32 = hidden.iter().zip(&*head).map(|(unit, weight)| unit * weight).sum();
        let step = rate * (target - chance(log_odds));
        let change = std::array::from_fn(|unit| if hidden[unit] > 0.0 { step * head[unit] } else { 0.0 });
        add(head, &hidden.map(|unit| HEAD_RATE * step * unit));
        features.rows().for_each(|row| add(&mut self.rows[row], &change));
    }

    /// The file of weights. Any that has outgrown a byte is cut back here too, so that the two stay alike.
    pub fn quantise(&mut self) -> Vec<u8> {
        let weights = self.rows.iter_mut().chain(&mut self.heads).flatten();
        let store = |weight: &mut f32| {
            *weight = weight.clamp(-LARGEST, LARGEST);
            ((*weight * UNIT as f32).round_ties_even() as i8).cast_unsigned()
        };
        weights.map(store).collect()
    }
}

#[inline(always)]
fn add(sum: &mut Row, row: &Row) {
    *sum = std::array::from_fn(|unit| sum[unit] + row[unit]);
}

pub fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
