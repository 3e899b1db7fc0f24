//! Text as it comes from files and command lines.

use std::borrow::Cow;

use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::arguments;
use crate::notation;

/// A `str`, or the `bytes` of a file.
pub fn document<'a>(value: &'a Bound<PyAny>) -> PyResult<Cow<'a, str>> {
    match value.cast::<PyBytes>() {
        Ok(bytes) => Ok(notation::decode(bytes.as_bytes())?),
        Err(_) => {
            arguments::text(value).ok_or_else(|| arguments::wrong_type(value, "text", "a str or bytes"))
        }
    }
}

/// Text as it is, or the text of a file's bytes.
#[pyfunction]
pub fn decode_text(text: &Bound<PyAny>) -> PyResult<String> {
    Ok(document(text)?.into_owned())
}
