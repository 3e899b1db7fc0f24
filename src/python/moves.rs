//! `cruel.Move` and `cruel.parse_moves`.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use super::text::document;
use super::{arguments, pickle};
use crate::engine::{Card, Move, codec::Value};
use crate::notation;

/// A move, made from its text.
///
/// `Move("5S-F")` sends the five of spades to its foundation, `Move("5S-6S")` builds it on the
/// six, and `Move("R")` is the redeal. Text that is not a move raises `NotationError`. Whether a
/// move is legal is checked only when it is played, and any function that takes a move also
/// takes its text.
///
/// >>> Move("5S-6S").target
/// Card('6S')
#[pyclass(name = "Move", module = "cruel", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyMove(pub Move);

/// Each move has one shared Python object, so that listing moves allocates none, and a long game holds only
/// pointers.
impl<'py> IntoPyObject<'py> for Move {
    type Target = PyMove;
    type Output = Bound<'py, PyMove>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        // The table has a row for each card that moves and a column for each target. One more row and column
        // stand for no card: a move to a foundation has no target, and the redeal has neither.
        const NO_CARD: usize = 52;
        const SIDE: usize = NO_CARD + 1;
        static MOVES: [PyOnceLock<Py<PyMove>>; SIDE * SIDE] = [const { PyOnceLock::new() }; SIDE * SIDE];
        let (row, column) = match self {
            Move::Build(card, target) => (card.index(), target.index()),
            Move::Home(card) => (card.index(), NO_CARD),
            Move::Redeal => (NO_CARD, NO_CARD),
        };
        Ok(MOVES[row * SIDE + column].get_or_try_init(py, || Py::new(py, PyMove(self)))?.bind(py).clone())
    }
}

/// Reads a `Move` or its text.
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

    /// The card that moves, or None for the redeal. When a run moves, this is its highest card.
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

    /// Whether this move is the redeal.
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

/// Read a list of moves from text, or from the bytes of a file.
///
/// Spaces, commas or new lines may separate the moves. Anything that is not a move raises
/// `NotationError`, whose `line` and `column` say where it is. No move is checked for legality.
///
/// >>> parse_moves("2S-F, 4H-5H R")
/// [Move('2S-F'), Move('4H-5H'), Move('R')]
#[pyfunction]
pub fn parse_moves(text: &Bound<PyAny>) -> PyResult<Vec<Move>> {
    Ok(notation::parse_moves(&document(text)?)?)
}
