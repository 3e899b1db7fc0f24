use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use super::{arguments, pickle};
use crate::engine::{Card, codec::Value};
use crate::notation;

/// A playing card, such as `Card("5S")`. Cards sort by rank, then suit.
#[pyclass(name = "Card", module = "cruel", frozen, eq, ord, hash)]
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PyCard(pub Card);

/// Each card has one shared object, so that reading the piles makes none.
impl<'py> IntoPyObject<'py> for Card {
    type Target = PyCard;
    type Output = Bound<'py, PyCard>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        static CARDS: [PyOnceLock<Py<PyCard>>; 64] = [const { PyOnceLock::new() }; 64];
        Ok(CARDS[self.index()].get_or_try_init(py, || Py::new(py, PyCard(self)))?.bind(py).clone())
    }
}

#[pymethods]
impl PyCard {
    #[new]
    #[pyo3(signature = (text, /))]
    fn new(text: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self(notation::parse_card(&arguments::required_text(text, "a card")?)?))
    }

    /// 1 for an ace, up to 13 for a king.
    #[getter]
    fn rank(&self) -> u8 {
        self.0.rank()
    }

    /// "C", "D", "H" or "S".
    #[getter]
    fn suit(&self) -> char {
        Card::SUITS[usize::from(self.0.suit())].into()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Card('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> pickle::Reduced<'py> {
        pickle::reduce(py, Value::Card(self.0))
    }
}
