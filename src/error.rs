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
}

pub type Result<T> = std::result::Result<T, Error>;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Notation(cause) | Self::Layout(cause) | Self::Format(cause) => f.write_str(cause),
            Self::IllegalMove(refusal) => refusal.fmt(f),
        }
    }
}

impl std::error::Error for Error {}
