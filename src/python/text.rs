//! The readers of text that only the command line needs.

use std::borrow::Cow;

use pyo3::prelude::*;

use super::arguments;
use crate::notation;

/// The first and last deal of `FIRST..LAST`.
#[pyfunction]
pub fn parse_range(text: &Bound<PyAny>) -> PyResult<(u64, u64)> {
    Ok(notation::parse_range(&arguments::required_text(text, "text")?)?)
}

/// The text of a file's bytes.
#[pyfunction]
pub fn decode_text(data: &[u8]) -> PyResult<Cow<'_, str>> {
    Ok(notation::decode(data)?)
}
