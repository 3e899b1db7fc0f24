//! What a search over batches needs: children, chosen rows, keys and the evaluation.

use super::{Batch, Status, take};
use crate::solver::evaluation::{Network, UNIT};
use crate::solver::store::Key;
use crate::with_engine;

impl Batch {
    /// How many legal moves the rows have in all.
    pub fn count_children(&self) -> usize {
        self.statuses.iter().flat_map(|status| status.legal).map(|bits| bits.count_ones() as usize).sum()
    }

    /// What each legal move gives, by row and then by action. Fills in each one's row and action.
    pub fn children(&self, parents: &mut [isize], actions: &mut [u8]) -> Self {
        let mut children = Self::new(self.level, self.rules);
        children.positions.reserve_exact(parents.len());
        children.statuses.reserve_exact(parents.len());
        with_engine!(self.level, self.rules, engine => {
            for (row, (position, status)) in self.positions.iter().zip(&self.statuses).enumerate() {
                for taken in bits(status.legal[0]).chain(bits(status.legal[1]).map(|bit| bit + 64)) {
                    (parents[children.size()], actions[children.size()]) = (row as isize, taken as u8);
                    let mut child = *position;
                    take(engine, &mut child, taken as u8);
                    children.positions.push(child);
                }
            }
            for child in &children.positions {
                children.statuses.push(Status::of(engine, child));
            }
        });
        children
    }

    /// `None` if a row is out of range.
    pub fn select(&self, rows: &[usize]) -> Option<Self> {
        rows.iter().all(|&row| row < self.size()).then(|| Self {
            positions: rows.iter().map(|&row| self.positions[row]).collect(),
            statuses: rows.iter().map(|&row| self.statuses[row]).collect(),
            ..Self::new(self.level, self.rules)
        })
    }

    /// Equal for equal positions, and all but surely not for others.
    pub fn keys(&self, keys: &mut [u64]) {
        for (key, position) in keys.iter_mut().zip(&self.positions) {
            *key = Key::of(position.tableau()).hash()
                ^ u64::from(position.occupied()).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        }
    }

    /// The log-odds of a quick win, as the solver guesses them.
    pub fn evaluate(&self, scores: &mut [f32]) {
        let network = Network::for_rules(self.rules);
        with_engine!(any rules self.level, self.rules, engine => {
            for (score, position) in scores.iter_mut().zip(&self.positions) {
                *score = network.score(engine, position.tableau()) as f32 / UNIT as f32;
            }
        });
    }
}

#[inline(always)]
fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        bit
    })
}
