use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use super::batch::{Arrays, snapshot, wrong_rows};
use super::rules::{PyRules, RulesArgument};
use super::simulate::{Columns, results};
use super::{position::PyPosition, source::PySource};
use crate::batch::{IllegalAction, PASS, Pool};
use crate::deals::Source;

/// The games of a `cruel.Batched` policy on one thread. Its calls release the interpreter.
#[pyclass(name = "Pool", module = "cruel._core")]
pub struct PyPool {
    pool: Pool,
    source: Py<PySource>,
}

#[pymethods]
impl PyPool {
    #[new]
    fn new(
        source: Bound<PySource>,
        rules: &PyRules,
        games: (usize, usize),
        repeats: usize,
        rows: usize,
    ) -> PyResult<Self> {
        if repeats == 0 || games.1 > source.get().len().saturating_mul(repeats) {
            return Err(wrong_rows());
        }
        let starts = source.get().filling(&[])?;
        if let Source::Positions(positions) = starts {
            let own = positions.iter().take(games.1.div_ceil(repeats)).skip(games.0 / repeats);
            own.into_iter()
                .try_for_each(|&position| RulesArgument::Given(rules.0).confirm(position).map(drop))?;
        }
        Ok(Self {
            pool: Pool::new(starts, rules.0, games.0..games.1, repeats, rows),
            source: source.unbind(),
        })
    }

    #[getter]
    fn rows(&self) -> usize {
        self.pool.batch().size()
    }

    fn show(&self, py: Python, mut arrays: Arrays) -> PyResult<()> {
        let (batch, mut snapshot) = (self.pool.batch(), snapshot(&mut arrays, self.pool.batch())?);
        py.detach(|| batch.observe(&mut snapshot));
        Ok(())
    }

    /// `None`, or the row, the game and the position of an action that is not allowed.
    fn step(
        &mut self,
        py: Python,
        actions: PyReadonlyArray1<i64>,
    ) -> PyResult<Option<(usize, usize, PyPosition)>> {
        let (actions, source, pool) = (actions.as_slice()?, self.source.get().filling(&[])?, &mut self.pool);
        if actions.len() != pool.batch().size() {
            return Err(wrong_rows());
        }
        let byte = |&action: &i64| action.cast_unsigned().min(PASS.into()) as u8;
        let refused = py.detach(|| pool.step(source, &actions.iter().map(byte).collect::<Vec<_>>()).err());
        Ok(refused.and_then(|IllegalAction { row, game }| {
            Some((row, game, PyPosition(*pool.batch().position(row)?)))
        }))
    }

    /// Fills the results, and gives the lines.
    fn finish<'py>(&self, py: Python<'py>, mut columns: Columns) -> PyResult<Bound<'py, PyArray1<u8>>> {
        let mut results = results(&mut columns, self.pool.games())?;
        Ok(PyArray1::from_vec(py, py.detach(|| self.pool.finish(&mut results))))
    }
}
