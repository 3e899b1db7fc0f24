//! The operations that a tree search over batches needs: expanding positions, keeping some of them,
//! recognising those that were seen before, and scoring them. A *child* of a position is the position after
//! one legal move.

use super::{Batch, Status, take_action};
use crate::rng::GOLDEN_RATIO;
use crate::solver::evaluation::{Network, UNIT};
use crate::solver::store::Key;
use crate::with_engine;

/// The score of a won position. The network only estimates, and rates some other positions above a won one,
/// but its scores stay below about 20.
const SCORE_OF_A_WIN: f32 = 50.0;

impl Batch {
    /// How many legal moves the rows have in all.
    pub fn count_children(&self) -> usize {
        self.statuses.iter().flat_map(|status| status.legal).map(|bits| bits.count_ones() as usize).sum()
    }

    /// Makes a batch of the children of every row, ordered by row and then by action.
    ///
    /// It writes each child's parent row to `parents` and its action to `actions`. Both must have
    /// `count_children` entries.
    pub fn children(&self, parents: &mut [isize], actions: &mut [u8]) -> Self {
        let mut children = Self::new(self.level, self.rules);
        children.positions.reserve_exact(parents.len());
        children.statuses.reserve_exact(parents.len());
        with_engine!(self.level, self.rules, engine => {
            for (row, (position, status)) in self.positions.iter().zip(&self.statuses).enumerate() {
                for action in status.actions() {
                    parents[children.size()] = row as isize;
                    actions[children.size()] = action;
                    let mut child = *position;
                    take_action(engine, &mut child, action);
                    children.positions.push(child);
                }
            }
            for child in &children.positions {
                children.statuses.push(Status::of(engine, child));
            }
        });
        children
    }

    /// Makes a batch of the given rows, in that order. It is `None` if a row is out of range.
    pub fn select(&self, rows: &[usize]) -> Option<Self> {
        rows.iter().all(|&row| row < self.size()).then(|| Self {
            positions: rows.iter().map(|&row| self.positions[row]).collect(),
            statuses: rows.iter().map(|&row| self.statuses[row]).collect(),
            ..Self::new(self.level, self.rules)
        })
    }

    /// Writes a hash of each position. Equal positions have equal keys, and others almost surely do not.
    pub fn keys(&self, keys: &mut [u64]) {
        for (key, position) in keys.iter_mut().zip(&self.positions) {
            let tableau_hash = Key::of(position.tableau()).hash();
            let occupied_hash = u64::from(position.occupied()).wrapping_mul(GOLDEN_RATIO);
            *key = tableau_hash ^ occupied_hash;
        }
    }

    /// Writes the solver's learned estimate for each position, which is the log-odds of a quick win. The
    /// network gives it as an integer in which `UNIT` stands for 1.
    pub fn evaluate(&self, scores: &mut [f32]) {
        let network = Network::for_rules(self.rules);
        with_engine!(self.level, self.rules, engine => {
                    for (score, position) in scores.iter_mut().zip(&self.positions) {
                        let estimate = network.score(engine, position.tableau()) as f32 / UNIT as f32;
        *score = if position.is_won() { SCORE_OF_A_WIN } else { estimate };
                    }
                });
    }
}
