use fearless_simd::Level;
use numpy::{PyReadonlyArray1, PyReadwriteArray1, PyReadwriteArray2};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;

use super::rules::{PyRules, RulesArgument};
use super::{arguments, moves::PyMove, position::PyPosition, source::PySource};
use crate::Error;
use crate::batch::{Batch, OBSERVATION_SIZE, PASS, Snapshot, action, lines};
use crate::engine::Move;

/// The positions of a `cruel.Batch`. Its calls are short, so they keep the interpreter.
#[pyclass(name = "Games", module = "cruel._core")]
pub struct PyGames(Batch);

pub type Arrays<'py> = (
    PyReadwriteArray2<'py, u8>,
    PyReadwriteArray2<'py, u8>,
    PyReadwriteArray1<'py, u8>,
    PyReadwriteArray1<'py, bool>,
);

#[pymethods]
impl PyGames {
    #[classattr]
    const OBSERVATION_SIZE: usize = OBSERVATION_SIZE;

    #[new]
    fn new(rules: &PyRules) -> Self {
        Self(Batch::new(Level::new(), rules.0))
    }

    #[getter]
    fn actions(&self) -> usize {
        action::count(self.0.rules())
    }

    fn position(&self, row: usize) -> PyResult<PyPosition> {
        self.0
            .position(row)
            .copied()
            .map(PyPosition)
            .ok_or_else(|| PyIndexError::new_err("there is no such game"))
    }

    fn to_move(&self, row: usize, action: &Bound<PyAny>) -> PyResult<Option<PyMove>> {
        let action = arguments::integer(action, "an action", 0..=self.actions() as u64 - 1)? as u8;
        Ok(action::to_move(self.0.rules(), self.position(row)?.0.tableau(), action).map(PyMove))
    }

    /// Puts the positions of `source` in these rows; those past the end are added.
    fn set(&mut self, rows: PyReadonlyArray1<usize>, source: &PySource) -> PyResult<()> {
        let rows = rows.as_array();
        let source = source.filling(&[rows.len()])?;
        let rules = RulesArgument::Given(self.0.rules());
        for (index, &row) in rows.iter().enumerate() {
            self.0.set(row, rules.confirm(source.position(index))?);
        }
        Ok(())
    }

    /// The actions as bytes, with one that changes nothing for each game that is `resting`.
    fn check_actions(
        &self,
        actions: PyReadonlyArray1<i64>,
        resting: Option<PyReadonlyArray1<bool>>,
    ) -> PyResult<Vec<u8>> {
        let mut chosen: Vec<_> =
            within_range(actions.as_slice()?, self.actions())?.iter().map(|&action| action as u8).collect();
        if let Some(resting) = resting {
            for (action, &rests) in chosen.iter_mut().zip(resting.as_slice()?) {
                *action |= PASS * u8::from(rests);
            }
        }
        Ok(chosen)
    }

    /// Takes actions from `check_actions`, if there are any, and fills the arrays.
    fn step(&mut self, actions: Option<&[u8]>, mut arrays: Arrays) -> PyResult<()> {
        let snapshot = &mut snapshot(&mut arrays, &self.0)?;
        match actions {
            None => self.0.observe(snapshot),
            Some(actions) if actions.len() == self.0.size() => self.0.step(actions, snapshot),
            Some(_) => return Err(wrong_rows()),
        }
        Ok(())
    }

    fn count_children(&self) -> usize {
        self.0.count_children()
    }

    fn children(
        &self,
        mut parents: PyReadwriteArray1<isize>,
        mut actions: PyReadwriteArray1<u8>,
    ) -> PyResult<Self> {
        let (parents, actions) = (parents.as_slice_mut()?, actions.as_slice_mut()?);
        if [parents.len(), actions.len()] != [self.count_children(); 2] {
            return Err(wrong_rows());
        }
        Ok(Self(self.0.children(parents, actions)))
    }

    fn select(&self, rows: PyReadonlyArray1<usize>) -> PyResult<Self> {
        self.0.select(rows.as_slice()?).map(Self).ok_or_else(wrong_rows)
    }

    fn keys(&self, mut keys: PyReadwriteArray1<u64>) -> PyResult<()> {
        self.0.keys(keys.as_slice_mut()?);
        Ok(())
    }

    fn evaluate(&self, mut scores: PyReadwriteArray1<f32>) -> PyResult<()> {
        self.0.evaluate(scores.as_slice_mut()?);
        Ok(())
    }
}

pub fn wrong_rows() -> PyErr {
    PyValueError::new_err("each array must have a row for each game")
}

/// The arrays, once each is known to have a row for each game of `batch`.
pub fn snapshot<'a>(arrays: &'a mut Arrays, batch: &Batch) -> PyResult<Snapshot<'a>> {
    let (observations, masks) = (arrays.0.as_slice_mut()?, arrays.1.as_slice_mut()?);
    let (cards_home, stuck) = (arrays.2.as_slice_mut()?, arrays.3.as_slice_mut()?);
    let rows = [
        observations.len() / OBSERVATION_SIZE,
        masks.len() / action::count(batch.rules()),
        cards_home.len(),
        stuck.len(),
    ];
    if rows != [batch.size(); 4] {
        return Err(wrong_rows());
    }
    Ok(Snapshot { observations, masks, cards_home, stuck })
}

/// The moves of one of `lines`.
#[pyfunction]
pub fn read_line(start: &PyPosition, actions: &[u8]) -> PyResult<Vec<Move>> {
    Ok(lines::read(&start.0, actions).ok_or_else(|| Error::Format("this line of play is damaged".into()))?)
}

fn within_range(actions: &[i64], count: usize) -> PyResult<&[i64]> {
    // One sign bit for the whole array, with no early exit, lets this run in vectors.
    let last = count as i64 - 1;
    if actions.iter().fold(0, |signs, &action| signs | action | last.wrapping_sub(action)) < 0 {
        return Err(PyValueError::new_err(format!("an action must be from 0 to {last}")));
    }
    Ok(actions)
}
