//! `cruel.Card`.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use super::{arguments, pickle};
use crate::engine::{Card, codec::Value};
use crate::notation;

/// A playing card, made from its rank and suit: `Card("5S")` is the five of spades.
///
/// The ranks are A, 2 to 9, T, J, Q and K, and the suits are C, D, H and S. Text that is not a
/// card raises `NotationError`. Cards sort by rank and then by suit, and `str` gives their text.
///
/// >>> Card("TD").rank, Card("TD").suit
/// (10, 'D')
#[pyclass(name = "Card", module = "cruel", frozen, eq, ord, hash)]
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PyCard(pub Card);

/// Each card has one shared Python object, so that reading the piles allocates no cards.
impl<'py> IntoPyObject<'py> for Card {
    type Target = PyCard;
    type Output = Bound<'py, PyCard>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        // `Card::index` masks its result to below 64, so a table of that size needs no bounds check.
        static CARDS: [PyOnceLock<Py<PyCard>>; 64] = [const { PyOnceLock::new() }; 64];
        Ok(CARDS[self.index()].get_or_try_init(py, || Py::new(py, PyCard(self)))?.bind(py).clone())
    }
}

/// Reads a `Card` or its text.
pub fn card_from(value: &Bound<PyAny>) -> PyResult<Card> {
    match value.cast::<PyCard>() {
        Ok(card) => Ok(card.get().0),
        Err(_) => Ok(notation::parse_card(&arguments::required_text(value, "a card")?)?),
    }
}

#[pymethods]
impl PyCard {
    #[new]
    #[pyo3(signature = (text, /))]
    fn new(text: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self(notation::parse_card(&arguments::required_text(text, "a card")?)?))
    }

    /// The rank, from 1 for an ace to 13 for a king.
    #[getter]
    fn rank(&self) -> u8 {
        self.0.rank()
    }

    /// The suit: "C" for clubs, "D" for diamonds, "H" for hearts or "S" for spades.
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
