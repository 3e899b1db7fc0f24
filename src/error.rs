use std::fmt;

use crate::engine::Refusal;

/// Why input was refused. Each kind is a distinct exception in Python.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// Text that is not a card, move, rule set, deal name or layout.
    Notation(String),
    /// Readable cards that no game could arrange so.
    Layout(String),
    /// A move that the rules forbid in this position.
    IllegalMove(Refusal),
    /// Stored bytes that are damaged or come from a newer version.
    Format(String),
    /// One of the others, at this place in a text.
    At(Place, Box<Error>),
}

/// A line, and a character in it. Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    /// Puts `error` here. `within` may name a pile or a move.
    pub(crate) fn blame(self, within: &str, error: Error) -> Error {
        Error::At(self, Box::new(error.reworded(|cause| format!("line {}{within}: {cause}", self.line))))
    }

    pub(crate) fn refuse<T>(self, cause: impl Into<String>) -> Result<T> {
        Err(self.blame("", Error::Notation(cause.into())))
    }
}

impl Error {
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
