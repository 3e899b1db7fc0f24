use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use super::text::document;
use super::{arguments, pickle};
use crate::engine::{Card, Move, codec::Value};
use crate::notation;

/// A move: `Move("5S-F")` to the foundation, `Move("5S-6S")` onto a card, or `Move("R")`, the redeal.
#[pyclass(name = "Move", module = "cruel", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyMove(pub Move);

/// Each move has one shared object, so that listing moves makes none and a long game holds only pointers.
impl<'py> IntoPyObject<'py> for Move {
    type Target = PyMove;
    type Output = Bound<'py, PyMove>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        // A row for each card and one for the redeal; a column for each target and one for the foundation.
        static MOVES: [PyOnceLock<Py<PyMove>>; 53 * 53] = [const { PyOnceLock::new() }; 53 * 53];
        let (row, column) = match self {
            Move::Build(card, target) => (card.index(), target.index()),
            Move::Home(card) => (card.index(), 52),
            Move::Redeal => (52, 52),
        };
        Ok(MOVES[row * 53 + column].get_or_try_init(py, || Py::new(py, PyMove(self)))?.bind(py).clone())
    }
}

/// A `Move` or its text.
pub fn move_from(value: &Bound<PyAny>) -> PyResult<Move> {
    if let Ok(known) = value.cast::<PyMove>() {
        return Ok(known.get().0);
    }
    let text =
        arguments::text(value).ok_or_else(|| arguments::wrong_type(value, "a move", "a Move or its text"))?;
    Ok(notation::parse_move(&text)?)
}

#[pymethods]
impl PyMove {
    #[new]
    #[pyo3(signature = (text, /))]
    fn new<'py>(text: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Self>> {
        move_from(text)?.into_pyobject(text.py())
    }

    /// The card that moves (for a run, its highest), or None for the redeal.
    #[getter]
    fn card(&self) -> Option<Card> {
        match self.0 {
            Move::Home(card) | Move::Build(card, _) => Some(card),
            Move::Redeal => None,
        }
    }

    /// The card that is built on, or None if this is not a build.
    #[getter]
    fn target(&self) -> Option<Card> {
        match self.0 {
            Move::Build(_, target) => Some(target),
            _ => None,
        }
    }

    /// Whether the card goes to its foundation.
    #[getter]
    fn is_foundation(&self) -> bool {
        matches!(self.0, Move::Home(_))
    }

    /// Whether this is the redeal.
    #[getter]
    fn is_redeal(&self) -> bool {
        self.0 == Move::Redeal
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Move('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> pickle::Reduced<'py> {
        pickle::reduce(py, Value::Move(self.0))
    }
}

/// Read a list of moves from text or a file's bytes.
#[pyfunction]
pub fn parse_moves(text: &Bound<PyAny>) -> PyResult<Vec<Move>> {
    Ok(notation::parse_moves(&document(text)?)?)
}
