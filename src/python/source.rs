use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyRange};

use super::arguments::integer;
use super::position::position_from;
use super::rules::RulesArgument;
use crate::deals::Source;
use crate::engine::{Position, Rules};

/// A piece of a batch: a `range`, a uint64 array, or a list of deals and positions.
#[pyclass(name = "Source", module = "cruel._core", frozen)]
pub struct PySource {
    source: Source,
    len: usize,
}

impl PySource {
    pub fn len(&self) -> usize {
        self.len
    }

    /// The source, once it is known to fill results of these lengths.
    pub fn filling(&self, lengths: &[usize]) -> PyResult<&Source> {
        if lengths.iter().any(|&len| len != self.len) {
            return Err(PyValueError::new_err("each result array must be as long as the deals"));
        }
        Ok(&self.source)
    }
}

fn positions(items: &[Bound<PyAny>], rules: &RulesArgument) -> PyResult<Vec<Position>> {
    let mut positions = Vec::with_capacity(items.len());
    for item in items {
        positions.push(position_from(item, rules)?);
        // A PySolFC number is slow enough to deal that a long list must let other threads and Ctrl-C in.
        if positions.len() % 4096 == 0 {
            item.py().detach(|| ());
            item.py().check_signals()?;
        }
    }
    Ok(positions)
}

#[pymethods]
impl PySource {
    #[new]
    fn new(deals: &Bound<PyAny>, rules: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let (len, given) = (deals.len()?, RulesArgument::new(rules)?);
        let rules = given.instead_of(Rules::CRUEL)?;
        let number = |deal: Bound<PyAny>| integer(&deal, "a deal number", 0..=u64::MAX);
        let source = if deals.is_instance_of::<PyRange>() && len > 1 {
            number(deals.get_item(-1)?)?;
            let first = number(deals.get_item(0)?)?;
            Source::Range { first, step: number(deals.get_item(1)?)?.wrapping_sub(first), rules }
        } else if deals.is_instance_of::<PyRange>() || deals.is_instance_of::<PyList>() {
            let items: Vec<_> = deals.try_iter()?.collect::<PyResult<_>>()?;
            if items.iter().all(|item| item.is_instance_of::<PyInt>()) {
                Source::Numbers { numbers: items.into_iter().map(number).collect::<PyResult<_>>()?, rules }
            } else {
                Source::Positions(positions(&items, &given)?)
            }
        } else {
            Source::Numbers { numbers: deals.extract::<PyReadonlyArray1<u64>>()?.as_array().to_vec(), rules }
        };
        Ok(Self { source, len })
    }
}
