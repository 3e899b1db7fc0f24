//! The errors with which the crate refuses bad input. Their messages are written for the user.

use std::fmt;

use crate::engine::Refusal;

/// Why input was refused. Each kind is a distinct exception in Python.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// Text that is not a card, move, rule set, deal name or layout.
    Notation(String),
    /// Cards that can be read, but that no game could arrange in this way.
    Layout(String),
    /// A move that the rules forbid in this position.
    IllegalMove(Refusal),
    /// Stored bytes that are damaged or come from a newer version.
    Format(String),
    /// Another error, together with the place in a text where it was found.
    At(Place, Box<Error>),
}

/// A place in a text: a line, and a character in that line. Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    /// Attaches this place to `error`, and begins its message with the line number.
    ///
    /// `within` follows the number, and may be empty. For example, `", move 3"` gives `line 2, move 3: ...`.
    pub(crate) fn blame(self, within: &str, error: Error) -> Error {
        Error::At(self, Box::new(error.reworded(|cause| format!("line {}{within}: {cause}", self.line))))
    }

    /// Returns a notation error at this place.
    pub(crate) fn refuse<T>(self, cause: impl Into<String>) -> Result<T> {
        Err(self.blame("", Error::Notation(cause.into())))
    }
}

impl Error {
    /// Passes the message of a notation or layout error through `reword`. Other errors are
    /// returned unchanged.
    pub(crate) fn reworded(self, reword: impl FnOnce(&str) -> String) -> Self {
        match self {
            Self::Notation(cause) => Self::Notation(reword(&cause)),
            Self::Layout(cause) => Self::Layout(reword(&cause)),
            Self::At(place, error) => Self::At(place, Box::new(error.reworded(reword))),
            other => other,
        }
    }
}

pub type Result<T> = std::result::Result<T, Error>;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Notation(cause) | Self::Layout(cause) | Self::Format(cause) => f.write_str(cause),
            Self::IllegalMove(refusal) => refusal.fmt(f),
            Self::At(_, error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Error {}
