//! Accepts text as it comes from files and command lines.

use std::borrow::Cow;

use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::arguments;
use crate::notation;

/// Reads an argument that is a `str`, or the `bytes` of a file in any encoding that `notation` recognises.
pub fn document<'a>(value: &'a Bound<PyAny>) -> PyResult<Cow<'a, str>> {
    match value.cast::<PyBytes>() {
        Ok(bytes) => Ok(notation::decode(bytes.as_bytes())?),
        Err(_) => {
            arguments::text(value).ok_or_else(|| arguments::wrong_type(value, "text", "a str or bytes"))
        }
    }
}

/// Decode the bytes of a file. Text is returned as it is.
#[pyfunction]
pub fn decode_text(text: &Bound<PyAny>) -> PyResult<String> {
    Ok(document(text)?.into_owned())
}
