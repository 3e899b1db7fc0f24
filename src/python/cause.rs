//! Converts losses, limits and refused moves to `cruel.Cause`.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyTuple, PyType};

use crate::engine::{Card, Obstacle, Position, Refusal};
use crate::solver::{Limit, Loss, Outcome};

/// The fields of a `cruel.Cause`, whose docstring explains them.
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
    fn new(kind: &'static str, cards: &[Card]) -> Self {
        Self { kind, cards: cards.to_vec(), number: None }
    }

    fn with_count(self, count: u64) -> Self {
        Self { number: Some(Number::Count(count)), ..self }
    }

    fn with_seconds(self, seconds: f64) -> Self {
        Self { number: Some(Number::Seconds(seconds)), ..self }
    }

    /// Returns the cause of the `outcome` of a `position`, or `None` if the outcome is a win.
    pub fn of_outcome(outcome: &Outcome, position: &Position) -> Option<Self> {
        match *outcome {
            Outcome::Winnable(_) => None,
            Outcome::Unwinnable(loss) => Some(Self::of_loss(loss, position)),
            Outcome::Unknown(limit) => Some(Self::of_limit(limit)),
        }
    }

    pub fn of_loss(loss: Loss, position: &Position) -> Self {
        match loss {
            Loss::Blocked { card, covered, pile } => {
                Self::new("blocked", &[card, covered]).with_count(pile as u64)
            }
            // The first `width` cards of the row, which is the piles joined end to end, lose the game.
            Loss::Front(width) => Self::new("front", &position.row()[..width.into()]),
            Loss::Buried(card) => Self::new("buried", &[card]),
            Loss::Searched(positions) => Self::new("searched", &[]).with_count(positions),
            Loss::DeadEnds | Loss::Gaps(_) => Self::new("dead_ends", &[]),
        }
    }

    pub fn of_limit(limit: Limit) -> Self {
        match limit {
            Limit::Nodes(nodes) => Self::new("node_limit", &[]).with_count(nodes),
            Limit::Time(time) => Self::new("time_limit", &[]).with_seconds(time.as_secs_f64()),
            Limit::Memory(bytes) => Self::new("memory_limit", &[]).with_count(bytes as u64),
            Limit::NoMemory => Self::new("no_memory", &[]),
            Limit::Cancelled => Self::new("cancelled", &[]),
        }
    }

    pub fn of_refusal(refusal: Refusal) -> Self {
        match refusal.obstacle {
            Obstacle::Waiting(first) => Self::new("waiting", &[first]),
            Obstacle::Covered { card, by } => Self::new("covered", &[card, by]),
            Obstacle::NoRun(card) => Self::new("no_run", &[card]),
            Obstacle::AtHome(card) => Self::new("at_home", &[card]),
            Obstacle::Misfit(card, target, _) => Self::new("misfit", &[card, target]),
            Obstacle::NoRedeals => Self::new("no_redeals", &[]),
            Obstacle::CanMove(card) => Self::new("can_move", &[card]),
            Obstacle::Won => Self::new("won", &[]),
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
