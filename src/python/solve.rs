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
use crate::coach::{self, FewestRedeals, LineStyle, Verdict};
use crate::engine::Move;
use crate::solver::{self, Options, Pruning, Restriction};

#[derive(IntoPyObject)]
struct SolutionFields {
    verdict: Verdict,
    moves: Tuple<Move>,
    reason: String,
    nodes: u64,
    cause: Option<Cause>,
    optimal: bool,
}

/// Decide a position. With `fewest_redeals`, go on to look for the win that has the fewest.
#[pyfunction]
#[pyo3(signature = (position, limits, *, shorten, prune, fewest_redeals))]
pub fn solve<'py>(
    py: Python<'py>,
    position: &PyPosition,
    limits: &PyLimits,
    shorten: bool,
    prune: bool,
    fewest_redeals: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let position = &position.0;
    let style = if shorten { LineStyle::Short } else { LineStyle::FirstFound };
    let pruning = if prune { Pruning::ALL } else { Pruning::NONE };
    let (report, optimal) = limits.search(py, |solver, options, stop| {
        let options = Options { pruning, ..*options };
        if fewest_redeals {
            let FewestRedeals { report, is_optimal } =
                coach::fewest_redeals(solver, position, &options, style, stop);
            (report, is_optimal)
        } else {
            (coach::solve(solver, position, &options, style, stop), false)
        }
    })?;
    let fields = SolutionFields {
        verdict: Verdict::of(&report.outcome),
        moves: Tuple(report.outcome.line().to_vec()),
        reason: report.outcome.to_string(),
        nodes: report.nodes,
        cause: Cause::of_outcome(&report.outcome, position),
        optimal,
    };
    record(py, "Solution", fields)
}

/// Return the text of a proof that a position is lost, or None if no proof is found.
#[pyfunction]
pub fn prove(py: Python, position: &PyPosition, limits: &PyLimits) -> PyResult<Option<String>> {
    limits.search(py, |solver, options, stop| solver.prove(&position.0, options, stop))
}

/// Decide every position of `source`, and fill in its entry of `verdicts` and of `nodes`.
///
/// With `keep_lines`, it returns the winning lines in the form that `PackedLines` reads. Otherwise
/// the array that it returns is empty.
#[pyfunction]
#[pyo3(signature = (source, limits, verdicts, nodes, *, threads, keep_lines, shorten, prune, following))]
#[expect(clippy::too_many_arguments, reason = "Python passes the options by keyword")]
pub fn solve_many<'py>(
    py: Python<'py>,
    source: &PySource,
    limits: &PyLimits,
    mut verdicts: PyReadwriteArray1<i8>,
    mut nodes: PyReadwriteArray1<u32>,
    threads: Option<&Bound<PyAny>>,
    keep_lines: bool,
    shorten: bool,
    prune: bool,
    following: Option<&Bound<PyAny>>,
) -> PyResult<Bound<'py, PyArray1<u8>>> {
    let options = Options {
        wants_line: keep_lines,
        pruning: if prune { Pruning::ALL } else { Pruning::NONE },
        restriction: following.map(restriction_from).transpose()?,
        ..limits.applied_to(Options::BATCH)
    };
    let style = if shorten { LineStyle::Short } else { LineStyle::FirstFound };
    let threads = arguments::threads(threads)?;
    let (verdicts, nodes) = (verdicts.as_slice_mut()?, nodes.as_slice_mut()?);
    source.check_length(verdicts.len())?;
    source.check_length(nodes.len())?;

    let packed_lines = run_interruptibly(py, &limits.cancel, |stop| {
        solver::solve_many(
            &source.starts,
            threads,
            stop,
            verdicts,
            nodes,
            |solver, position, stop, packed| {
                let report = coach::solve(solver, position, &options, style, stop);
                if keep_lines {
                    lines::write(packed, position.rules(), report.outcome.line());
                }
                report
            },
        )
    })?;
    Ok(PyArray1::from_vec(py, packed_lines))
}

/// Lists the values that the `following` argument can take.
pub fn restriction_names() -> Vec<&'static str> {
    Restriction::NAMED.iter().map(|&(name, _)| name).collect()
}

fn restriction_from(value: &Bound<PyAny>) -> PyResult<Restriction> {
    let name = arguments::text(value).ok_or_else(|| arguments::wrong_type(value, "following", "a name"))?;
    match Restriction::NAMED.into_iter().find(|&(known, _)| known == name) {
        Some((_, restriction)) => Ok(restriction),
        None => {
            Err(PyValueError::new_err(format!("following must be one of {}", restriction_names().join(", "))))
        }
    }
}
