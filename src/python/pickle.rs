//! Pickles cards, moves, rules and positions as the versioned bytes that `engine::codec` defines.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyBytes;

use super::{position::PyPosition, rules::PyRules};
use crate::engine::codec::{self, Value};

/// What `__reduce__` returns: the function that rebuilds a value, and the arguments to call it with.
pub type Reduced<'py> = PyResult<(Bound<'py, PyAny>, (Bound<'py, PyBytes>,))>;

pub fn reduce(py: Python, value: Value) -> Reduced {
    static LOADER: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let loader = LOADER.import(py, "cruel._core", "load_value")?;
    Ok((loader.clone(), (PyBytes::new(py, &codec::encode(&value)),)))
}

/// Rebuild a pickled value. Stored pickles name this function, so it can never move or be renamed.
#[pyfunction]
pub fn load_value(py: Python, payload: &[u8]) -> PyResult<Py<PyAny>> {
    match codec::decode(payload)? {
        Value::Card(card) => card.into_py_any(py),
        Value::Move(chosen) => chosen.into_py_any(py),
        Value::Rules(rules) => PyRules(rules).into_py_any(py),
        Value::Position(position) => PyPosition(position).into_py_any(py),
    }
}
