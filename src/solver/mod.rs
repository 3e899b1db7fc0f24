//! Decides whether a position can be won.

mod batch;
mod difficulty;
mod first_pile;
mod options;
mod outcome;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::time::Instant;

pub use batch::solve_many;
pub use difficulty::Difficulty;
pub use first_pile::blocker;
pub use options::{Options, Pruning};
pub use outcome::{Limit, Loss, Outcome, Report};

use crate::engine::{Move, Position};
use crate::parallel::Stop;

#[derive(Default)]
pub struct Solver;

impl Solver {
    pub fn solve(&mut self, position: &Position, options: &Options, stop: Stop) -> Report {
        let started = Instant::now();
        let mut nodes = vec![(*position, 0, Move::Redeal)];
        let mut seen = HashSet::from([*position.tableau()]);
        let mut open = BinaryHeap::from([(Reverse(0), 0)]);
        let outcome = loop {
            let Some((_, mut id)) = open.pop() else {
                break Outcome::Unwinnable(Loss::Searched(nodes.len() as u64));
            };
            let current = nodes[id].0;
            if current.is_won() {
                let mut line = Vec::new();
                while id > 0 {
                    line.insert(0, nodes[id].2);
                    id = nodes[id].1;
                }
                break Outcome::Winnable(line);
            } else if stop() {
                break Outcome::Unknown(Limit::Cancelled);
            } else if nodes.len() as u64 > options.node_limit {
                break Outcome::Unknown(Limit::Nodes(options.node_limit));
            } else if nodes.len() * 500 > options.memory_limit {
                break Outcome::Unknown(Limit::Memory(options.memory_limit));
            } else if let Some(limit) = options.time_limit.filter(|&limit| started.elapsed() > limit) {
                break Outcome::Unknown(Limit::Time(limit));
            }
            match blocker(&current).filter(|_| options.pruning.first_pile) {
                Some((card, covered)) if id == 0 => {
                    break Outcome::Unwinnable(Loss::Blocked { card, covered, pile: 1 });
                }
                Some(_) => continue,
                None => {}
            }
            for legal in current.legal_moves() {
                let next = current.play_legal(legal);
                if seen.insert(*next.tableau()) {
                    open.push((Reverse(next.tableau().cards.size()), nodes.len()));
                    nodes.push((next, id, legal));
                }
            }
        };
        Report { outcome, nodes: nodes.len() as u64 }
    }

    pub fn hint(&mut self, position: &Position, options: &Options, stop: Stop) -> Report {
        self.solve(position, options, stop)
    }
}
