use std::time::Duration;

use numpy::PyReadwriteArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBool;

use super::arguments::{self, integer};
use super::rules::RulesArgument;
use super::{interrupt::detached, moves::PyMove, position::PyPosition, source::PySource};
use crate::engine::Rules;
use crate::solver::{self, Advice, Difficulty, Line, NodeLimit, Options, Outcome, Pruning, Report, Solver};

const MAX_SECONDS: f64 = 1e9;
const MAX_MEMORY: u64 = 1 << 40;
/// Some rules have next to no deals of some grades, so the hunt for one must end.
const MAX_DEALS_TRIED: u64 = 100_000;

/// The checked limits of a search.
#[pyclass(name = "Options", module = "cruel._core", frozen)]
pub struct PyOptions(Options);

#[pymethods]
impl PyOptions {
    #[new]
    #[pyo3(signature = (time_limit, node_limit, memory_limit, *, batch=false, shorten=false, prune=true))]
    fn new(
        time_limit: Option<&Bound<PyAny>>,
        node_limit: Option<&Bound<PyAny>>,
        memory_limit: Option<&Bound<PyAny>>,
        batch: bool,
        shorten: bool,
        prune: bool,
    ) -> PyResult<Self> {
        let defaults = if batch { Options::BATCH } else { Options::SINGLE };
        let line = if batch {
            Line::None
        } else if shorten {
            Line::Short
        } else {
            Line::First
        };
        let mut options =
            Options { line, pruning: if prune { Pruning::ALL } else { Pruning::NONE }, ..defaults };
        // A caller who names either limit on effort gets no other.
        if time_limit.is_some() || node_limit.is_some() {
            options.time_limit = time_limit.map(seconds).transpose()?.flatten();
            options.node_limit = NodeLimit::Exactly(
                node_limit.map_or(Ok(u64::MAX), |nodes| integer(nodes, "node_limit", 0..=u64::MAX))?,
            );
        }
        if let Some(bytes) = memory_limit {
            options.memory_limit =
                integer(bytes, "memory_limit", 0..=MAX_MEMORY)?.try_into().unwrap_or(usize::MAX);
        }
        Ok(Self(options))
    }
}

fn seconds(value: &Bound<PyAny>) -> PyResult<Option<Duration>> {
    let is_number = !value.is_instance_of::<PyBool>() && value.hasattr("__float__")?;
    match value.extract::<f64>() {
        _ if !is_number => Err(arguments::wrong_type(value, "time_limit", "a number of seconds")),
        Ok(f64::INFINITY) => Ok(None),
        Ok(seconds) if (0.0..=MAX_SECONDS).contains(&seconds) => {
            Ok(Some(Duration::from_secs_f64(seconds.abs())))
        }
        _ => Err(PyValueError::new_err(format!(
            "time_limit must be from 0 to {MAX_SECONDS} seconds, or math.inf"
        ))),
    }
}

/// The verdict's code, the moves, the reason and the nodes.
type Answer = (i8, Vec<PyMove>, String, u64);

fn answer(Report { outcome, nodes }: Report) -> Answer {
    let moves = match &outcome {
        Outcome::Winnable(line) => line.iter().copied().map(PyMove).collect(),
        _ => Vec::new(),
    };
    (outcome.code(), moves, outcome.to_string(), nodes)
}

#[pyfunction]
pub fn solve(
    py: Python,
    position: &PyPosition,
    options: &PyOptions,
    cancel: Option<&Bound<PyAny>>,
) -> PyResult<Answer> {
    detached(py, cancel, |stop| Solver::default().solve(&position.0, &options.0, stop)).map(answer)
}

#[pyfunction]
pub fn hint(
    py: Python,
    position: &PyPosition,
    options: &PyOptions,
    cancel: Option<&Bound<PyAny>>,
) -> PyResult<Answer> {
    detached(py, cancel, |stop| Solver::default().hint(&position.0, &options.0, stop)).map(answer)
}

#[pyfunction]
pub fn solve_many(
    source: &PySource,
    options: &PyOptions,
    threads: Option<&Bound<PyAny>>,
    cancel: Option<&Bound<PyAny>>,
    mut verdicts: PyReadwriteArray1<i8>,
    mut nodes: PyReadwriteArray1<u32>,
) -> PyResult<()> {
    let (py, threads) = (verdicts.py(), arguments::threads(threads)?);
    let (verdicts, nodes) = (verdicts.as_slice_mut()?, nodes.as_slice_mut()?);
    let source = source.filling(&[verdicts.len(), nodes.len()])?;
    detached(py, cancel, |stop| solver::solve_many(source, &options.0, threads, stop, verdicts, nodes))
}

/// As `solve_many`, for a player who is bound by one piece of advice. It serves the study.
#[pyfunction]
pub fn solve_following(
    source: &PySource,
    advice: &str,
    options: &PyOptions,
    threads: Option<&Bound<PyAny>>,
    mut verdicts: PyReadwriteArray1<i8>,
) -> PyResult<()> {
    let known = Advice::NAMED.into_iter().find(|&(name, _)| name == advice);
    let (_, advice) =
        known.ok_or_else(|| PyValueError::new_err(format!("{advice:?} is not known advice")))?;
    let options = Options { advice: Some(advice), ..options.0 };
    let (py, threads, verdicts) = (verdicts.py(), arguments::threads(threads)?, verdicts.as_slice_mut()?);
    let (source, mut nodes) = (source.filling(&[verdicts.len()])?, vec![0; verdicts.len()]);
    detached(py, None, |stop| solver::solve_many(source, &options, threads, stop, verdicts, &mut nodes))
}

#[pyfunction]
pub fn difficulty(py: Python, position: &PyPosition) -> PyResult<Option<usize>> {
    detached(py, None, |stop| Solver::default().difficulty(&position.0, stop).map(|grade| grade as usize))
}

#[pyfunction]
pub fn find_deal(
    start: &Bound<PyAny>,
    grade: Option<usize>,
    rules: Option<&Bound<PyAny>>,
    cancel: Option<&Bound<PyAny>>,
) -> PyResult<Option<u64>> {
    let first = integer(start, "start", 0..=u64::MAX)?;
    let numbers = (0..MAX_DEALS_TRIED).map(|offset| first.wrapping_add(offset));
    let rules = RulesArgument::new(rules)?.instead_of(Rules::CRUEL)?;
    let wanted = grade.and_then(|grade| Difficulty::ALL.get(grade).copied());
    detached(start.py(), cancel, |stop| Solver::default().find_deal(numbers, rules, wanted, stop))
}
