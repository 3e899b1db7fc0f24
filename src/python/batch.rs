//! The core of `cruel.Batch`. Python allocates every array, and these methods fill them in.

use fearless_simd::Level;
use numpy::{PyReadonlyArray1, PyReadwriteArray1, PyReadwriteArray2};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;

use super::rules::{PyRules, RulesArgument};
use super::{arguments, position::PyPosition, source::PySource};
use crate::Error;
use crate::batch::{Batch, OBSERVATION_SIZE, PASS, Snapshot, action, lines};
use crate::engine::Move;

/// The positions of a `Batch`, one in each row. Its calls are short, so they hold the interpreter's lock.
#[pyclass(name = "Games", module = "cruel._core")]
pub struct PyGames(pub Batch);

#[pymethods]
impl PyGames {
    #[classattr]
    const OBSERVATION_SIZE: usize = OBSERVATION_SIZE;

    #[new]
    fn new(rules: &PyRules) -> Self {
        // `Level::new` finds out which vector instructions this processor has.
        Self(Batch::new(Level::new(), rules.0))
    }

    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.0.rules())
    }

    #[getter]
    fn size(&self) -> usize {
        self.0.size()
    }

    /// How many actions there are under these games' rules.
    #[getter]
    fn action_count(&self) -> usize {
        action::count(self.0.rules())
    }

    /// Return the position in a row.
    fn position(&self, row: usize) -> PyResult<PyPosition> {
        match self.0.position(row) {
            Some(&position) => Ok(PyPosition(position)),
            None => Err(PyIndexError::new_err("there is no such game")),
        }
    }

    /// Return the move that an action stands for in a row, or None if it stands for no move.
    fn to_move(&self, row: usize, action: &Bound<PyAny>) -> PyResult<Option<Move>> {
        let last_action = self.action_count() as u64 - 1;
        let action = arguments::integer(action, "an action", 0..=last_action)? as u8;
        Ok(action::to_move(self.0.rules(), self.position(row)?.0.tableau(), action))
    }

    /// Put the positions of `source` in these rows. A row past the end is added.
    fn set(&mut self, rows: PyReadonlyArray1<usize>, source: &PySource) -> PyResult<()> {
        let rows = rows.as_array();
        source.check_length(rows.len())?;
        let rules = RulesArgument::Given(self.0.rules());
        for (index, &row) in rows.iter().enumerate() {
            let position = source.starts.position(index);
            rules.check_matches(&position)?;
            self.0.set(row, position);
        }
        Ok(())
    }

    /// Check that each action is in range, and return the actions as bytes for `step`.
    ///
    /// A game that is marked in `resting` gets an action that changes nothing.
    fn check_actions(
        &self,
        actions: PyReadonlyArray1<i64>,
        resting: Option<PyReadonlyArray1<bool>>,
    ) -> PyResult<Vec<u8>> {
        let actions = actions.as_slice()?;
        check_range(actions, self.action_count())?;
        let mut bytes: Vec<_> = actions.iter().map(|&action| action as u8).collect();
        if let Some(resting) = resting {
            for (action, &is_resting) in bytes.iter_mut().zip(resting.as_slice()?) {
                // `PASS` is an action that is never legal, so a step leaves its game as it is.
                *action = if is_resting { PASS } else { *action };
            }
        }
        Ok(bytes)
    }

    /// Take the actions that `check_actions` returned, if any, and then describe the games in the arrays.
    fn step<'py>(
        &mut self,
        actions: Option<&[u8]>,
        observations: PyReadwriteArray2<'py, u8>,
        masks: PyReadwriteArray2<'py, u8>,
        cards_home: PyReadwriteArray1<'py, u8>,
        stuck: PyReadwriteArray1<'py, bool>,
    ) -> PyResult<()> {
        let mut arrays = SnapshotArrays { observations, masks, cards_home, stuck };
        let mut snapshot = arrays.borrow_for(&self.0)?;
        match actions {
            None => self.0.observe(&mut snapshot),
            Some(actions) if actions.len() == self.0.size() => self.0.step(actions, &mut snapshot),
            Some(_) => return Err(wrong_row_count()),
        }
        Ok(())
    }

    /// Count the legal moves of all the games together.
    fn count_children(&self) -> usize {
        self.0.count_children()
    }

    /// Return the position after each legal move, and fill in the row and the action that led to it.
    fn children(
        &self,
        mut parents: PyReadwriteArray1<isize>,
        mut actions: PyReadwriteArray1<u8>,
    ) -> PyResult<Self> {
        let (parents, actions) = (parents.as_slice_mut()?, actions.as_slice_mut()?);
        let count = self.count_children();
        if parents.len() != count || actions.len() != count {
            return Err(wrong_row_count());
        }
        Ok(Self(self.0.children(parents, actions)))
    }

    /// Return a copy of the games in these rows.
    fn select(&self, rows: PyReadonlyArray1<usize>) -> PyResult<Self> {
        self.0.select(rows.as_slice()?).map(Self).ok_or_else(wrong_row_count)
    }

    /// Fill in a hash of each position.
    fn keys(&self, mut keys: PyReadwriteArray1<u64>) -> PyResult<()> {
        self.0.keys(keys.as_slice_mut()?);
        Ok(())
    }

    /// Fill in the solver's learned score of each position.
    fn evaluate(&self, mut scores: PyReadwriteArray1<f32>) -> PyResult<()> {
        self.0.evaluate(scores.as_slice_mut()?);
        Ok(())
    }
}

/// The arrays of a `cruel.Snapshot` that the core fills in.
pub struct SnapshotArrays<'py> {
    pub observations: PyReadwriteArray2<'py, u8>,
    pub masks: PyReadwriteArray2<'py, u8>,
    pub cards_home: PyReadwriteArray1<'py, u8>,
    pub stuck: PyReadwriteArray1<'py, bool>,
}

impl SnapshotArrays<'_> {
    /// Borrows the arrays as slices, after checking that each has a row for each game of `batch`.
    pub fn borrow_for(&mut self, batch: &Batch) -> PyResult<Snapshot<'_>> {
        let snapshot = Snapshot {
            observations: self.observations.as_slice_mut()?,
            masks: self.masks.as_slice_mut()?,
            cards_home: self.cards_home.as_slice_mut()?,
            stuck: self.stuck.as_slice_mut()?,
        };
        let row_counts = [
            snapshot.observations.len() / OBSERVATION_SIZE,
            snapshot.masks.len() / action::count(batch.rules()),
            snapshot.cards_home.len(),
            snapshot.stuck.len(),
        ];
        if row_counts.iter().any(|&rows| rows != batch.size()) {
            return Err(wrong_row_count());
        }
        Ok(snapshot)
    }
}

pub fn wrong_row_count() -> PyErr {
    PyValueError::new_err("each array must have a row for each game")
}

/// Return the moves that a line of action numbers makes from `start`.
#[pyfunction]
pub fn read_line(start: &PyPosition, actions: &[u8]) -> PyResult<Vec<Move>> {
    Ok(lines::read(&start.0, actions).ok_or_else(|| Error::Format("this line of play is damaged".into()))?)
}

/// Refuses the actions unless each is from 0 to `action_count - 1`.
fn check_range(actions: &[i64], action_count: usize) -> PyResult<()> {
    // An action is out of range exactly if `action` or `last - action` is negative. Combining all the sign bits
    // with no early exit lets the compiler use vector instructions.
    let last = action_count as i64 - 1;
    let combined = actions.iter().fold(0, |combined, &action| combined | action | last.wrapping_sub(action));
    if combined < 0 {
        return Err(PyValueError::new_err(format!("an action must be from 0 to {last}")));
    }
    Ok(())
}
