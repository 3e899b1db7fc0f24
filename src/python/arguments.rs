//! Checks plain arguments, so that a bad one raises a `TypeError` or `ValueError` that names it.

use std::borrow::Cow;
use std::num::NonZero;
use std::ops::RangeInclusive;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};

const MAX_THREADS: u64 = 1024;
/// More threads than this for each core would gain nothing, and would starve the thread that hears Ctrl-C.
const MAX_THREADS_PER_CORE: usize = 4;

/// Makes the `TypeError` that says, for example, "seed must be an integer, not str".
pub fn wrong_type(value: &Bound<PyAny>, name: &str, expected: &str) -> PyErr {
    match value.get_type().name() {
        Ok(actual) => PyTypeError::new_err(format!("{name} must be {expected}, not {actual}")),
        Err(error) => error,
    }
}

/// Reads an integer that must lie in `range`. It refuses `True` and `False`, which Python counts as integers.
pub fn integer(value: &Bound<PyAny>, name: &str, range: RangeInclusive<u64>) -> PyResult<u64> {
    let out_of_range =
        || PyValueError::new_err(format!("{name} must be from {} to {}", range.start(), range.end()));
    match value.extract::<u64>() {
        Ok(_) if value.is_instance_of::<PyBool>() => Err(wrong_type(value, name, "an integer")),
        Ok(number) if range.contains(&number) => Ok(number),
        Ok(_) => Err(out_of_range()),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => Err(out_of_range()),
        Err(_) => Err(wrong_type(value, name, "an integer")),
    }
}

pub fn byte(value: &Bound<PyAny>, name: &str) -> PyResult<u8> {
    Ok(integer(value, name, 0..=u8::MAX.into())? as u8)
}

pub fn optional_byte(value: Option<&Bound<PyAny>>, name: &str) -> PyResult<Option<u8>> {
    value.map(|value| byte(value, name)).transpose()
}

/// Returns the text of a `str`, or `None` for any other value. A lone surrogate, which Rust's strings cannot
/// hold, becomes a replacement character that the parsers then refuse.
pub fn text<'a>(value: &'a Bound<PyAny>) -> Option<Cow<'a, str>> {
    value.cast::<PyString>().ok().map(|text| text.to_string_lossy())
}

pub fn required_text<'a>(value: &'a Bound<PyAny>, name: &str) -> PyResult<Cow<'a, str>> {
    text(value).ok_or_else(|| wrong_type(value, name, "a str"))
}

/// Reads a `threads` argument, and returns how many threads to start. `None` means one for each core.
pub fn threads(value: Option<&Bound<PyAny>>) -> PyResult<usize> {
    let Some(value) = value else { return Ok(cores()) };
    let wanted = integer(value, "threads", 1..=MAX_THREADS)? as usize;
    // Counting the cores reads files, so it is skipped when even one core would allow this many threads.
    if wanted <= MAX_THREADS_PER_CORE {
        return Ok(wanted);
    }
    Ok(wanted.min(MAX_THREADS_PER_CORE * cores()))
}

/// Count the cores that this process may use, heeding any quota of its control group.
#[pyfunction]
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}
