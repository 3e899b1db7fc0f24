use pyo3::prelude::*;

use super::{arguments, card::PyCard, pickle};
use crate::engine::{Move, codec::Value};
use crate::notation;

/// A move: `Move("5S-F")` to the foundation, `Move("5S-6S")` onto a card, or `Move("R")`, the redeal.
#[pyclass(name = "Move", module = "cruel", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyMove(pub Move);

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
    fn new(text: &Bound<PyAny>) -> PyResult<Self> {
        move_from(text).map(Self)
    }

    /// The card that moves (for a run, its highest), or None for the redeal.
    #[getter]
    fn card(&self) -> Option<PyCard> {
        match self.0 {
            Move::Home(card) | Move::Build(card, _) => Some(PyCard(card)),
            Move::Redeal => None,
        }
    }

    /// The card that is built on, or None if this is not a build.
    #[getter]
    fn target(&self) -> Option<PyCard> {
        match self.0 {
            Move::Build(_, target) => Some(PyCard(target)),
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

/// Read a list of moves from text.
#[pyfunction]
pub fn parse_moves(text: &Bound<PyAny>) -> PyResult<Vec<PyMove>> {
    Ok(notation::parse_moves(&arguments::required_text(text, "text")?)?.into_iter().map(PyMove).collect())
}
