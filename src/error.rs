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
    At {
        place: Place,
        /// The part of the line that is at fault, such as `pile 3` or `move 2`. It may be empty.
        part: String,
        error: Box<Error>,
    },
}

/// A place in a text: a line, and a character in that line. Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    /// Attaches this place to `error`, so that its message begins with the line number.
    ///
    /// In the message, `part` follows the line number. It may be empty. For example, `"move 3"` gives
    /// `line 2, move 3: ...`.
    pub(crate) fn blame(self, part: &str, error: Error) -> Error {
        Error::At { place: self, part: part.to_owned(), error: Box::new(error) }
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
            Self::At { place, part, error } => {
                Self::At { place, part, error: Box::new(error.reworded(reword)) }
            }
            other => other,
        }
    }

    /// Returns the message without its line number, for a caller that read one line of a longer text.
    pub fn message_without_line(&self) -> String {
        match self {
            Self::At { part, error, .. } if part.is_empty() => error.to_string(),
            Self::At { part, error, .. } => format!("{part}: {error}"),
            other => other.to_string(),
        }
    }
}

pub type Result<T> = std::result::Result<T, Error>;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Notation(cause) | Self::Layout(cause) | Self::Format(cause) => f.write_str(cause),
            Self::IllegalMove(refusal) => refusal.fmt(f),
            Self::At { place, part, error } if part.is_empty() => write!(f, "line {}: {error}", place.line),
            Self::At { place, part, error } => write!(f, "line {}, {part}: {error}", place.line),
        }
    }
}

impl std::error::Error for Error {}
