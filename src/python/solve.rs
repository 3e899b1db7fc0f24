use std::time::Duration;

use numpy::{PyArray1, PyReadwriteArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBool;

use super::arguments::{self, integer};
use super::rules::{PyRules, RulesArgument};
use super::{cause::Cause, interrupt::detached, moves::PyMove, position::PyPosition, source::PySource};
use crate::batch::lines;
use crate::coach::{self, Difficulty};
use crate::engine::{Position, Rules};
use crate::solver::{self, Options, Pruning, Report, Restriction, Solver};

const MAX_SECONDS: f64 = 1e9;
const MAX_MEMORY: u64 = 1 << 40;

/// The checked limits of a search.
#[pyclass(name = "Options", module = "cruel._core", frozen)]
pub struct PyOptions(pub Options);

#[pymethods]
impl PyOptions {
    #[new]
    #[pyo3(signature = (time_limit, node_limit, memory_limit, *, batch=false, prune=true, following=None))]
    fn new(
        time_limit: Option<&Bound<PyAny>>,
        node_limit: Option<&Bound<PyAny>>,
        memory_limit: Option<&Bound<PyAny>>,
        batch: bool,
        prune: bool,
        following: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let time = time_limit.map(seconds).transpose()?;
        let nodes = node_limit.map(|nodes| integer(nodes, "node_limit", 0..=u64::MAX)).transpose()?;
        let bytes = memory_limit.map(|bytes| integer(bytes, "memory_limit", 0..=MAX_MEMORY)).transpose()?;
        let bytes = bytes.map(|bytes| bytes.try_into().unwrap_or(usize::MAX));
        let options = if batch { Options::BATCH } else { Options::SINGLE }.limited(time, nodes, bytes);
        let pruning = if prune { Pruning::ALL } else { Pruning::NONE };
        Ok(Self(Options { pruning, restriction: following.map(restriction).transpose()?, ..options }))
    }

    fn nodes_under(&self, rules: &PyRules) -> u64 {
        self.0.node_limit.under(rules.0)
    }
}

fn restriction(value: &Bound<PyAny>) -> PyResult<Restriction> {
    let name = arguments::text(value).ok_or_else(|| arguments::wrong_type(value, "following", "a name"))?;
    let known = Restriction::NAMED.into_iter().find(|&(known, _)| known == name);
    known.map(|(_, restriction)| restriction).ok_or_else(|| {
        let names = Restriction::NAMED.map(|(name, _)| name).join(", ");
        PyValueError::new_err(format!("following must be one of {names}"))
    })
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

/// The verdict's code, the moves, the reason, the nodes and the cause.
pub type Answer = (i8, Vec<PyMove>, String, u64, Option<Cause>);

pub fn answer(Report { outcome, nodes }: Report, position: &Position) -> Answer {
    let moves = outcome.line().iter().copied().map(PyMove).collect();
    (outcome.code(), moves, outcome.to_string(), nodes, Cause::of_outcome(&outcome, position))
}

/// The answer, and whether it is proven to have the fewest redeals.
#[pyfunction]
pub fn solve(
    py: Python,
    position: &PyPosition,
    options: &PyOptions,
    shorten: bool,
    fewest_redeals: bool,
    cancel: Option<&Bound<PyAny>>,
) -> PyResult<(Answer, bool)> {
    let (position, options, solver) = (&position.0, &options.0, &mut Solver::default());
    let (report, is_optimal) = detached(py, cancel, |stop| match (fewest_redeals, shorten) {
        (true, _) => coach::fewest_redeals(solver, position, options, shorten, stop),
        (false, true) => (coach::solve_shortly(solver, position, options, stop), false),
        (false, false) => (solver.solve(position, options, stop), false),
    })?;
    Ok((answer(report, position), is_optimal))
}

#[pyfunction]
pub fn prove(
    py: Python,
    position: &PyPosition,
    options: &PyOptions,
    cancel: Option<&Bound<PyAny>>,
) -> PyResult<Option<String>> {
    detached(py, cancel, |stop| Solver::default().prove(&position.0, &options.0, stop))
}

/// Gives the `lines`, short or as first found, if those are asked for.
#[pyfunction]
pub fn solve_many<'py>(
    source: &PySource,
    options: &PyOptions,
    short_lines: Option<bool>,
    threads: Option<&Bound<PyAny>>,
    cancel: Option<&Bound<PyAny>>,
    mut verdicts: PyReadwriteArray1<'py, i8>,
    mut nodes: PyReadwriteArray1<u32>,
) -> PyResult<Bound<'py, PyArray1<u8>>> {
    let (py, threads) = (verdicts.py(), arguments::threads(threads)?);
    let (verdicts, nodes) = (verdicts.as_slice_mut()?, nodes.as_slice_mut()?);
    let source = source.filling(&[verdicts.len(), nodes.len()])?;
    let options = Options { wants_line: short_lines.is_some(), ..options.0 };
    let written = detached(py, cancel, |stop| {
        solver::solve_many(source, threads, stop, verdicts, nodes, |solver, position, stop, written| {
            let report = match short_lines {
                Some(true) => coach::solve_shortly(solver, position, &options, stop),
                _ => solver.solve(position, &options, stop),
            };
            if short_lines.is_some() {
                lines::write(written, position.rules(), report.outcome.line());
            }
            report
        })
    })?;
    Ok(PyArray1::from_vec(py, written))
}

#[pyfunction]
pub fn difficulty(
    py: Python,
    position: &PyPosition,
    cancel: Option<&Bound<PyAny>>,
) -> PyResult<Option<usize>> {
    detached(py, cancel, |stop| {
        coach::difficulty(&mut Solver::default(), &position.0, stop).map(|grade| grade as usize)
    })
}

#[pyfunction]
pub fn find_deal(
    start: &Bound<PyAny>,
    tries: &Bound<PyAny>,
    grade: Option<usize>,
    rules: Option<&Bound<PyAny>>,
    cancel: Option<&Bound<PyAny>>,
) -> PyResult<Option<u64>> {
    let numbers =
        (integer(start, "start", 0..=u64::MAX)?..=u64::MAX)
            .take(integer(tries, "tries", 0..=u32::MAX.into())? as usize);
    let rules = RulesArgument::new(rules)?.instead_of(Rules::CRUEL)?;
    let wanted = grade.and_then(|grade| Difficulty::ALL.get(grade).copied());
    detached(start.py(), cancel, |stop| {
        coach::find_deal(&mut Solver::default(), numbers, rules, wanted, stop)
    })
}
