//! Losses, limits and refusals as `cruel.Cause`.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyTuple, PyType};

use crate::engine::{Card, Obstacle, Position, Refusal};
use crate::solver::{Limit, Loss, Outcome};

pub struct Cause {
    kind: &'static str,
    cards: Vec<Card>,
    number: Option<Number>,
}

#[derive(IntoPyObject)]
enum Number {
    Count(u64),
    Seconds(f64),
}

impl Cause {
    fn naming(kind: &'static str, cards: &[Card]) -> Self {
        Self { kind, cards: cards.to_vec(), number: None }
    }

    fn counting(self, count: u64) -> Self {
        Self { number: Some(Number::Count(count)), ..self }
    }

    /// A win has none.
    pub fn of_outcome(outcome: &Outcome, position: &Position) -> Option<Self> {
        match *outcome {
            Outcome::Winnable(_) => None,
            Outcome::Unwinnable(loss) => Some(Self::of_loss(loss, position)),
            Outcome::Unknown(limit) => Some(Self::of_limit(limit)),
        }
    }

    fn of_loss(loss: Loss, position: &Position) -> Self {
        match loss {
            Loss::Blocked { card, covered, pile } => {
                Self::naming("blocked", &[card, covered]).counting(pile as u64)
            }
            Loss::Front(width) => Self::naming("front", &position.row()[..width.into()]),
            Loss::Buried(card) => Self::naming("buried", &[card]),
            Loss::Searched(positions) => Self::naming("searched", &[]).counting(positions),
            Loss::DeadEnds => Self::naming("dead_ends", &[]),
        }
    }

    fn of_limit(limit: Limit) -> Self {
        match limit {
            Limit::Nodes(nodes) => Self::naming("node_limit", &[]).counting(nodes),
            Limit::Time(time) => {
                Self { number: Some(Number::Seconds(time.as_secs_f64())), ..Self::naming("time_limit", &[]) }
            }
            Limit::Memory(bytes) => Self::naming("memory_limit", &[]).counting(bytes as u64),
            Limit::NoMemory => Self::naming("no_memory", &[]),
            Limit::Cancelled => Self::naming("cancelled", &[]),
        }
    }

    pub fn of_refusal(refusal: Refusal) -> Self {
        match refusal.obstacle {
            Obstacle::Waiting(first) => Self::naming("waiting", &[first]),
            Obstacle::Covered { card, by } => Self::naming("covered", &[card, by]),
            Obstacle::NoRun(card) => Self::naming("no_run", &[card]),
            Obstacle::AtHome(card) => Self::naming("at_home", &[card]),
            Obstacle::Misfit(card, target, _) => Self::naming("misfit", &[card, target]),
            Obstacle::NoRedeals => Self::naming("no_redeals", &[]),
            Obstacle::CanMove(card) => Self::naming("can_move", &[card]),
            Obstacle::Won => Self::naming("won", &[]),
        }
    }
}

impl<'py> IntoPyObject<'py> for Cause {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        CLASS.import(py, "cruel", "Cause")?.call1((self.kind, PyTuple::new(py, self.cards)?, self.number))
    }
}
