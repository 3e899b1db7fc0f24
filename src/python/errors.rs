use pyo3::create_exception;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::cause::Cause;
use crate::engine::Refusal;
use crate::{Error, Place};

create_exception!(cruel, CruelError, PyValueError, "Input that this package refuses.");
create_exception!(
    cruel,
    NotationError,
    CruelError,
    "Text that is not a card, move, rule set, deal or layout."
);
create_exception!(cruel, LayoutError, CruelError, "Cards that no game could arrange so.");
create_exception!(cruel, IllegalMoveError, CruelError, "A move that the rules forbid in this position.");
create_exception!(
    cruel,
    FormatError,
    CruelError,
    "Stored data that is damaged or comes from a newer version."
);
create_exception!(cruel, ProofError, CruelError, "Text that does not prove the position lost.");

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match error {
            Error::Notation(cause) => NotationError::new_err(cause),
            Error::Layout(cause) => LayoutError::new_err(cause),
            Error::IllegalMove(refusal) => illegal_move(refusal),
            Error::Format(cause) => FormatError::new_err(cause),
            Error::At(place, error) => placed((*error).into(), place),
        }
    }
}

fn illegal_move(refusal: Refusal) -> PyErr {
    let error = IllegalMoveError::new_err(refusal.to_string());
    let with_cause = Python::attach(|py| error.value(py).setattr("cause", Cause::of_refusal(refusal)));
    with_cause.err().unwrap_or(error)
}

fn placed(error: PyErr, place: Place) -> PyErr {
    let set = |name, number: usize| Python::attach(|py| error.value(py).setattr(name, number));
    set("line", place.line).and_then(|()| set("column", place.column)).err().unwrap_or(error)
}
