//! Checks plain arguments, so that a bad one raises a `TypeError` or `ValueError` that names it.

use std::borrow::Cow;
use std::num::NonZero;
use std::ops::RangeInclusive;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};

const MAX_THREADS: u64 = 1024;
const MOST_FOR_A_CORE: u64 = 4;

pub fn wrong_type(value: &Bound<PyAny>, name: &str, expected: &str) -> PyErr {
    match value.get_type().name() {
        Ok(actual) => PyTypeError::new_err(format!("{name} must be {expected}, not {actual}")),
        Err(error) => error,
    }
}

pub fn integer(value: &Bound<PyAny>, name: &str, range: RangeInclusive<u64>) -> PyResult<u64> {
    let outside =
        || PyValueError::new_err(format!("{name} must be from {} to {}", range.start(), range.end()));
    match value.extract::<u64>() {
        Ok(_) if value.is_instance_of::<PyBool>() => Err(wrong_type(value, name, "an integer")),
        Ok(number) if range.contains(&number) => Ok(number),
        Ok(_) => Err(outside()),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => Err(outside()),
        Err(_) => Err(wrong_type(value, name, "an integer")),
    }
}

pub fn optional_byte(value: Option<&Bound<PyAny>>, name: &str) -> PyResult<Option<u8>> {
    value.map(|value| Ok(integer(value, name, 0..=255)? as u8)).transpose()
}

/// The text of a `str`, with any lone surrogate replaced, for a parser to refuse.
pub fn text<'a>(value: &'a Bound<PyAny>) -> Option<Cow<'a, str>> {
    value.cast::<PyString>().ok().map(|text| text.to_string_lossy())
}

pub fn required_text<'a>(value: &'a Bound<PyAny>, name: &str) -> PyResult<Cow<'a, str>> {
    text(value).ok_or_else(|| wrong_type(value, name, "a str"))
}

/// `None` means one for each core. Far more than that would gain nothing, and would starve the one thread
/// that hears Ctrl-C, so fewer are started.
pub fn threads(value: Option<&Bound<PyAny>>) -> PyResult<usize> {
    let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
    // Counting the cores reads files, which a small batch on one thread should not pay for.
    Ok(match value.map(|value| integer(value, "threads", 1..=MAX_THREADS)).transpose()? {
        None => cores(),
        Some(few @ ..=MOST_FOR_A_CORE) => few as usize,
        Some(many) => many.min(MOST_FOR_A_CORE * cores() as u64) as usize,
    })
}
