use pyo3::prelude::*;

use super::solve::{Answer, PyOptions, answer};
use super::{interrupt::detached, moves::move_from, position::PyPosition};
use crate::coach::{self, Explanation, Purpose, Puzzle};
use crate::engine::{Card, Move};
use crate::solver::Solver;

/// The purpose, the nudge, their cards, and whether no other move wins.
type Advice = (String, String, Vec<Card>, Option<bool>);
/// The kind, the text, the stuck cards, the blockers and the tries.
type Explained = (&'static str, String, Vec<Card>, Vec<Card>, Vec<Vec<Move>>);
/// The position, the answer, the grade's index and the purpose.
type Posed = (PyPosition, Move, usize, String);

#[pyfunction]
pub fn hint(
    py: Python,
    position: &PyPosition,
    options: &PyOptions,
    cancel: Option<&Bound<PyAny>>,
) -> PyResult<(Answer, Option<Advice>)> {
    let (position, options, solver) = (&position.0, &options.0, &mut Solver::default());
    let (report, advice) = detached(py, cancel, |stop| {
        let report = coach::hint(solver, position, options, stop);
        let advice = report.outcome.line().split_first().map(|(&made, rest)| {
            let Purpose { text, nudge, cards } = coach::purpose(position, made, rest);
            (text, nudge, cards, coach::is_only_win(solver, position, made, options, stop))
        });
        (report, advice)
    })?;
    Ok((answer(report, position), advice))
}

#[pyfunction]
pub fn explain(
    py: Python,
    position: &PyPosition,
    made: Option<&Bound<PyAny>>,
    options: &PyOptions,
    cancel: Option<&Bound<PyAny>>,
) -> PyResult<Option<Explained>> {
    let (position, made) = (&position.0, made.map(move_from).transpose()?);
    made.map(|made| position.play(made)).transpose()?;
    let found = detached(py, cancel, |stop| {
        coach::explain(&mut Solver::default(), position, made, &options.0, stop)
    })?;
    Ok(found.map(|Explanation { kind, text, stuck, blockers, tries }| (kind, text, stuck, blockers, tries)))
}

/// From the positions that were played, or else from those that the only one given leads to.
#[pyfunction]
pub fn puzzle(
    py: Python,
    positions: Vec<PyRef<PyPosition>>,
    were_played: bool,
    options: &PyOptions,
    cancel: Option<&Bound<PyAny>>,
) -> PyResult<Option<Posed>> {
    let positions: Vec<_> = positions.iter().map(|position| position.0).collect();
    let found = detached(py, cancel, |stop| match were_played {
        true => coach::puzzle_among(&mut Solver::default(), &positions, &options.0, stop),
        false => coach::puzzle_from(&mut Solver::default(), positions.first()?, &options.0, stop),
    })?;
    Ok(found.map(|Puzzle { position, answer, difficulty, purpose }| {
        (PyPosition(position), answer, difficulty as usize, purpose.text)
    }))
}
