//! The core of a simulation whose moves a `cruel.Batched` function chooses.

use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray1, PyReadwriteArray2};
use pyo3::prelude::*;

use super::batch::{PyGames, SnapshotArrays, wrong_row_count};
use super::rules::{PyRules, RulesArgument};
use super::simulate::ResultArrays;
use super::{position::PyPosition, source::PySource};
use crate::batch::{IllegalAction, PASS, Pool, RESIGN};
use crate::deals::Source;
use crate::engine::Position;

/// The games that one thread plays for a `Batched` policy.
///
/// Each deal of `source` is played `repeats` times, and the pool plays the games numbered from
/// `first_game` up to but not including `end_game`. At most `max_rows` are in play at once, and
/// a new game takes the place of one that ends. Its calls release the interpreter's lock.
#[pyclass(name = "Pool", module = "cruel._core")]
pub struct PyPool {
    pool: Pool,
    source: Py<PySource>,
}

/// An action that a policy chose, and that its game does not allow.
#[pyclass(name = "RefusedAction", module = "cruel._core", frozen)]
pub struct PyRefusedAction {
    /// The row of the game in the last snapshot.
    #[pyo3(get)]
    row: usize,
    /// The number of the game within the pool's source.
    #[pyo3(get)]
    game: usize,
    position: Position,
}

#[pymethods]
impl PyRefusedAction {
    /// The position in which the action was chosen.
    #[getter]
    fn position(&self) -> PyPosition {
        PyPosition(self.position)
    }
}

#[pymethods]
impl PyPool {
    #[classattr]
    const RESIGN: u8 = RESIGN;

    #[new]
    #[pyo3(signature = (source, rules, *, first_game, end_game, repeats, max_rows))]
    fn new(
        source: Bound<PySource>,
        rules: &PyRules,
        first_game: usize,
        end_game: usize,
        repeats: usize,
        max_rows: usize,
    ) -> PyResult<Self> {
        if repeats == 0 || end_game > source.get().len.saturating_mul(repeats) {
            return Err(wrong_row_count());
        }
        let starts = &source.get().starts;
        // Positions carry their own rules, and all the games of a pool must share one set. Game `n` starts
        // from position `n / repeats`, so only the positions that this pool plays are checked.
        if let Source::Positions(positions) = starts {
            for position in positions.iter().take(end_game.div_ceil(repeats)).skip(first_game / repeats) {
                RulesArgument::Given(rules.0).check_matches(position)?;
            }
        }
        let pool = Pool::new(starts, rules.0, first_game..end_game, repeats, max_rows);
        Ok(Self { pool, source: source.unbind() })
    }

    /// How many games are in play. It is 0 once all have ended.
    #[getter]
    fn rows(&self) -> usize {
        self.pool.batch().size()
    }

    /// Describe the games that are in play in the arrays.
    fn observe<'py>(
        &self,
        py: Python<'py>,
        observations: PyReadwriteArray2<'py, u8>,
        masks: PyReadwriteArray2<'py, u8>,
        cards_home: PyReadwriteArray1<'py, u8>,
        stuck: PyReadwriteArray1<'py, bool>,
    ) -> PyResult<()> {
        let batch = self.pool.batch();
        let mut arrays = SnapshotArrays { observations, masks, cards_home, stuck };
        let mut snapshot = arrays.borrow_for(batch)?;
        py.detach(|| batch.observe(&mut snapshot));
        Ok(())
    }

    /// Return a copy of the games that are in play.
    fn games(&self, py: Python) -> PyGames {
        PyGames(py.detach(|| self.pool.batch().clone()))
    }

    /// Return the number of the game in each row.
    fn numbers<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<isize>> {
        PyArray1::from_iter(py, self.pool.numbers().map(usize::cast_signed))
    }

    /// Return how often each game has been where each action leads, as one row after another.
    fn revisits<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u8>> {
        PyArray1::from_vec(py, py.detach(|| self.pool.revisits()))
    }

    /// Take an action in each game. Returns None, unless one of the actions is not allowed.
    fn step(&mut self, py: Python, actions: PyReadonlyArray1<i64>) -> PyResult<Option<PyRefusedAction>> {
        let actions = actions.as_slice()?;
        if actions.len() != self.rows() {
            return Err(wrong_row_count());
        }
        let starts = &self.source.get().starts;
        let pool = &mut self.pool;
        let stepped = py.detach(|| {
            // A negative or huge action becomes `PASS`, which is never legal, so the pool refuses it.
            let bytes: Vec<_> =
                actions.iter().map(|action| action.cast_unsigned().min(PASS.into()) as u8).collect();
            pool.step(starts, &bytes)
        });
        let Err(IllegalAction { row, game }) = stepped else { return Ok(None) };
        Ok(pool.batch().position(row).map(|&position| PyRefusedAction { row, game, position }))
    }

    /// Fill in the results of the games, and return their lines in the form that `PackedLines` reads.
    fn finish<'py>(&self, py: Python<'py>, mut results: ResultArrays) -> PyResult<Bound<'py, PyArray1<u8>>> {
        let mut results = results.borrow_for(self.pool.games())?;
        let packed_lines = py.detach(|| self.pool.finish(&mut results));
        Ok(PyArray1::from_vec(py, packed_lines))
    }
}
