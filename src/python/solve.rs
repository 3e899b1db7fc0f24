//! The solver's functions. The Python function that calls each one documents it for users.

use numpy::{PyArray1, PyReadwriteArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::arguments;
use super::cause::Cause;
use super::interrupt::run_interruptibly;
use super::limits::PyLimits;
use super::position::PyPosition;
use super::records::{Tuple, record};
use super::source::PySource;
use crate::batch::lines;
use crate::coach::{self, Answer, LineStyle, Measure, Verdict};
use crate::engine::{Move, Position};
use crate::parallel::Stop;
use crate::solver::{self, Options, Pruning, Restriction, Solver};

#[derive(IntoPyObject)]
struct SolutionFields {
    verdict: Verdict,
    moves: Tuple<Move>,
    reason: String,
    nodes: u64,
    cause: Option<Cause>,
    optimal: bool,
}

/// Decide a position. With `minimise`, go on to look for the best line by that measure.
#[pyfunction]
#[pyo3(signature = (position, limits, *, shorten, prune, minimise))]
pub fn solve<'py>(
    py: Python<'py>,
    position: &PyPosition,
    limits: &PyLimits,
    shorten: bool,
    prune: bool,
    minimise: Option<&Bound<PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let position = &position.0;
    let measure = minimise.map(measure_from).transpose()?;
    let style = if shorten { LineStyle::Short } else { LineStyle::FirstFound };
    let pruning = if prune { Pruning::ALL } else { Pruning::NONE };
    let Answer { report, line, is_optimal } = limits.search(py, |solver, options, stop| {
        let options = Options { pruning, ..*options };
        match measure {
            Some(measure) => coach::minimise(solver, position, measure, &options, style, stop),
            None => coach::solve(solver, position, &options, style, stop).into(),
        }
    })?;
    let fields = SolutionFields {
        verdict: Verdict::of(&report.outcome),
        moves: Tuple(line),
        reason: report.outcome.to_string(),
        nodes: report.nodes,
        cause: Cause::of_outcome(&report.outcome, position),
        optimal: is_optimal,
    };
    record(py, "Solution", fields)
}

/// Return the text of a proof that a position is lost, or None if no proof is found.
#[pyfunction]
pub fn prove(py: Python, position: &PyPosition, limits: &PyLimits) -> PyResult<Option<String>> {
    limits.search(py, |solver, options, stop| solver.prove(&position.0, options, stop))
}

/// What `solve_many` records about the positions of one thread's job, apart from their verdicts and nodes.
#[derive(Default, PartialEq)]
struct Extras {
    /// The lines, in the form that `PackedLines` reads.
    lines: Vec<u8>,
    is_optimal: Vec<bool>,
}

/// Decide every position of `source`, and fill in its entry of `verdicts` and of `nodes`.
///
/// With `minimise`, it also fills in `optimal`, which may otherwise be empty. With `keep_lines`, it returns
/// the lines in the form that `PackedLines` reads. Otherwise the array that it returns is empty.
#[pyfunction]
#[pyo3(signature = (
    source, limits, verdicts, nodes, optimal, *, threads, keep_lines, shorten, prune, following, minimise
))]
#[expect(clippy::too_many_arguments, reason = "Python passes the options by keyword")]
pub fn solve_many<'py>(
    py: Python<'py>,
    source: &PySource,
    limits: &PyLimits,
    mut verdicts: PyReadwriteArray1<i8>,
    mut nodes: PyReadwriteArray1<u32>,
    mut optimal: PyReadwriteArray1<bool>,
    threads: Option<&Bound<PyAny>>,
    keep_lines: bool,
    shorten: bool,
    prune: bool,
    following: Option<&Bound<PyAny>>,
    minimise: Option<&Bound<PyAny>>,
) -> PyResult<Bound<'py, PyArray1<u8>>> {
    let options = Options {
        wants_line: keep_lines,
        pruning: if prune { Pruning::ALL } else { Pruning::NONE },
        restriction: following.map(restriction_from).transpose()?,
        ..limits.applied_to(Options::BATCH)
    };
    let measure = minimise.map(measure_from).transpose()?;
    let style = if shorten { LineStyle::Short } else { LineStyle::FirstFound };
    let threads = arguments::threads(threads)?;
    let (verdicts, nodes) = (verdicts.as_slice_mut()?, nodes.as_slice_mut()?);
    source.check_length(verdicts.len())?;
    source.check_length(nodes.len())?;

    let solve_one = |solver: &mut Solver, position: &Position, stop: Stop, extras: &mut Extras| {
        let Some(measure) = measure else {
            let report = coach::solve(solver, position, &options, style, stop);
            if keep_lines {
                lines::write(&mut extras.lines, position.rules(), report.outcome.line());
            }
            return report;
        };
        let answer = coach::minimise(solver, position, measure, &options, style, stop);
        lines::write(&mut extras.lines, position.rules(), &answer.line);
        extras.is_optimal.push(answer.is_optimal);
        answer.report
    };
    let extras = run_interruptibly(py, &limits.cancel, |stop| {
        solver::solve_many(&source.starts, threads, stop, verdicts, nodes, solve_one)
    })?;

    let found_optimal = extras.iter().flat_map(|extras| &extras.is_optimal);
    for (entry, &is_optimal) in optimal.as_slice_mut()?.iter_mut().zip(found_optimal) {
        *entry = is_optimal;
    }
    Ok(PyArray1::from_iter(py, extras.into_iter().flat_map(|extras| extras.lines)))
}

fn measure_from(value: &Bound<PyAny>) -> PyResult<Measure> {
    let name = arguments::text(value);
    match Measure::NAMED.into_iter().find(|&(known, _)| name.as_deref() == Some(known)) {
        Some((_, measure)) => Ok(measure),
        None => Err(PyValueError::new_err(r#"minimise must be "redeals", "moves", "cards_left" or None"#)),
    }
}

/// Lists the values that the `following` argument can take.
pub fn restriction_names() -> Vec<&'static str> {
    Restriction::NAMED.iter().map(|&(name, _)| name).collect()
}

/// Reads the `following` argument, which names a piece of advice that the search must never break.
fn restriction_from(value: &Bound<PyAny>) -> PyResult<Restriction> {
    let name = arguments::text(value).ok_or_else(|| arguments::wrong_type(value, "following", "a name"))?;
    match Restriction::NAMED.into_iter().find(|&(known, _)| known == name) {
        Some((_, restriction)) => Ok(restriction),
        None => {
            Err(PyValueError::new_err(format!("following must be one of {}", restriction_names().join(", "))))
        }
    }
}
