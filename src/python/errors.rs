//! The package's exceptions, and how the core's errors become them.

use pyo3::create_exception;
use pyo3::exceptions::{PyUserWarning, PyValueError};
use pyo3::prelude::*;

use super::cause::Cause;
use crate::engine::Refusal;
use crate::{Error, Place};

create_exception!(
    cruel,
    CruelError,
    PyValueError,
    "The base of the errors that this package raises when it refuses input.\n\n\
     If the fault is at one place in a text, `line` and `column` say where, counting from 1.\n\
     Otherwise they are None."
);
create_exception!(
    cruel,
    NotationError,
    CruelError,
    "Raised for text that is not a card, move, rule set, deal or layout."
);
create_exception!(
    cruel,
    LayoutError,
    CruelError,
    "Raised for a layout that can be read, but that no game could reach."
);
create_exception!(
    cruel,
    IllegalMoveError,
    CruelError,
    "Raised for a move that the rules forbid in its position. `cause` gives the reason as data."
);
create_exception!(
    cruel,
    FormatError,
    CruelError,
    "Raised for stored data that is damaged, or that comes from a newer version."
);
create_exception!(
    cruel,
    ProofError,
    CruelError,
    "Raised for text that is not a proof, or that does not prove the position lost."
);
create_exception!(
    cruel,
    ReadingWarning,
    PyUserWarning,
    "Warns that a layout or a saved game was read in a way that its owner may not expect.\n\n\
     For example, the text also fits a second position, or its title was not understood."
);

/// Gives the exception classes the attributes that only some of their instances set.
pub fn set_default_attributes(py: Python) -> PyResult<()> {
    py.get_type::<CruelError>().setattr("line", py.None())?;
    py.get_type::<CruelError>().setattr("column", py.None())?;
    py.get_type::<IllegalMoveError>().setattr("cause", py.None())
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        exception_for(&error, error.to_string())
    }
}

/// Makes the exception of the class that fits `error`, with this message.
fn exception_for(error: &Error, message: String) -> PyErr {
    match error {
        Error::Notation(_) => NotationError::new_err(message),
        Error::Layout(_) => LayoutError::new_err(message),
        Error::IllegalMove(refusal) => illegal_move(*refusal, message),
        Error::Format(_) => FormatError::new_err(message),
        Error::At { place, error: inner, .. } => {
            with_place(exception_for(inner, message), *place, error.message_without_line())
        }
    }
}

fn illegal_move(refusal: Refusal, message: String) -> PyErr {
    let error = IllegalMoveError::new_err(message);
    with_attributes(error, |exception| exception.setattr("cause", Cause::of_refusal(refusal)))
}

fn with_place(error: PyErr, place: Place, message_without_line: String) -> PyErr {
    with_attributes(error, |exception| {
        exception.setattr("line", place.line)?;
        exception.setattr("column", place.column)?;
        exception.setattr("_message_without_line", message_without_line)
    })
}

/// Lets `set` add attributes to an exception. If that fails, the failure is raised in its place.
fn with_attributes(error: PyErr, set: impl FnOnce(&Bound<PyAny>) -> PyResult<()>) -> PyErr {
    match Python::attach(|py| set(error.value(py))) {
        Ok(()) => error,
        Err(failure) => failure,
    }
}
