//! The limits of a search, checked once and then passed on as one value.

use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBool;

use super::arguments::{integer, wrong_type};
use super::interrupt::{Cancel, run_interruptibly};
use super::rules::PyRules;
use crate::parallel::Stop;
use crate::solver::{Options, Solver};

const MAX_SECONDS: f64 = 1e9;
const MAX_MEMORY_BYTES: u64 = 1 << 40;

/// The public keywords that can end a search early, as one checked value.
///
/// A limit that is None takes the default of the function that receives it.
#[pyclass(name = "Limits", module = "cruel._core", frozen)]
pub struct PyLimits {
    /// The outer `None` means that no time limit was named. The inner one means that `math.inf` was.
    time: Option<Option<Duration>>,
    nodes: Option<u64>,
    memory: Option<usize>,
    pub cancel: Cancel,
}

#[pymethods]
impl PyLimits {
    #[new]
    #[pyo3(signature = (time_limit=None, node_limit=None, memory_limit=None, cancel=None))]
    fn new(
        time_limit: Option<&Bound<PyAny>>,
        node_limit: Option<&Bound<PyAny>>,
        memory_limit: Option<&Bound<PyAny>>,
        cancel: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        Ok(Self {
            time: time_limit.map(duration_from).transpose()?,
            nodes: node_limit.map(|nodes| integer(nodes, "node_limit", 0..=u64::MAX)).transpose()?,
            memory: memory_limit.map(bytes_from).transpose()?,
            cancel: Cancel::new(cancel)?,
        })
    }

    /// Return the node limit that `solve_many` applies to each deal under these rules.
    fn batch_node_limit(&self, rules: &PyRules) -> u64 {
        self.applied_to(Options::BATCH).node_limit.under(rules.0)
    }
}

impl PyLimits {
    /// Returns the solver's `defaults`, with each limit that the caller named put in place of its default.
    pub fn applied_to(&self, defaults: Options) -> Options {
        defaults.limited(self.time, self.nodes, self.memory)
    }

    /// Runs `work` on one position or game within these limits, with a new solver. Ctrl-C stops it too.
    pub fn search<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut Solver, &Options, Stop) -> T + Send,
    ) -> PyResult<T> {
        let options = self.applied_to(Options::SINGLE);
        run_interruptibly(py, &self.cancel, |stop| work(&mut Solver::default(), &options, stop))
    }
}

/// Reads a number of seconds. Returns `None` for infinity.
fn duration_from(value: &Bound<PyAny>) -> PyResult<Option<Duration>> {
    if value.is_instance_of::<PyBool>() || !value.hasattr("__float__")? {
        return Err(wrong_type(value, "time_limit", "a number of seconds"));
    }
    match value.extract::<f64>() {
        Ok(f64::INFINITY) => Ok(None),
        // The range includes -0.0, which `abs` turns into 0.0.
        Ok(seconds) if (0.0..=MAX_SECONDS).contains(&seconds) => {
            Ok(Some(Duration::from_secs_f64(seconds.abs())))
        }
        _ => Err(PyValueError::new_err(format!(
            "time_limit must be from 0 to {MAX_SECONDS} seconds, or math.inf"
        ))),
    }
}

fn bytes_from(value: &Bound<PyAny>) -> PyResult<usize> {
    let bytes = integer(value, "memory_limit", 0..=MAX_MEMORY_BYTES)?;
    // A 32-bit machine cannot count that high, and cannot reach such a limit either.
    Ok(bytes.try_into().unwrap_or(usize::MAX))
}
