//! Reads the deals and positions that a bulk call starts from.

use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyRange};

use super::arguments::integer;
use super::position::position_from;
use super::rules::RulesArgument;
use crate::deals::Source;
use crate::engine::{Position, Rules};

/// Other threads and Ctrl-C get a turn after this many items of a list, since dealing a PySolFC game is slow.
const ITEMS_BETWEEN_PAUSES: usize = 4096;

/// Checked deals for a bulk call, made from a range, a uint64 array, or a list of deals and positions.
#[pyclass(name = "Source", module = "cruel._core", frozen)]
pub struct PySource {
    pub starts: Source,
    pub len: usize,
}

#[pymethods]
impl PySource {
    #[new]
    fn new(deals: &Bound<PyAny>, rules: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let len = deals.len()?;
        let rules_argument = RulesArgument::new(rules)?;
        let rules = rules_argument.applied_to(Rules::CRUEL)?;
        let is_range = deals.is_instance_of::<PyRange>();
        // A range's step is found from its first two items, so a shorter range is read as a list is.
        let starts = if is_range && len > 1 {
            // The last item is read only to check it. If both ends are deal numbers, so are all between them.
            deal_number(&deals.get_item(-1)?)?;
            let first = deal_number(&deals.get_item(0)?)?;
            let second = deal_number(&deals.get_item(1)?)?;
            // A negative step wraps round to a huge one. Adding that wraps round too, so it counts down.
            Source::Range { first, step: second.wrapping_sub(first), rules }
        } else if is_range || deals.is_instance_of::<PyList>() {
            let items: Vec<_> = deals.try_iter()?.collect::<PyResult<_>>()?;
            if items.iter().all(|item| item.is_instance_of::<PyInt>()) {
                let numbers = items.into_iter().map(|item| deal_number(&item)).collect::<PyResult<_>>()?;
                Source::Numbers { numbers, rules }
            } else {
                Source::Positions(positions_from(&items, &rules_argument)?)
            }
        } else {
            Source::Numbers { numbers: deals.extract::<PyReadonlyArray1<u64>>()?.as_array().to_vec(), rules }
        };
        Ok(Self { starts, len })
    }
}

impl PySource {
    /// Refuses an array of this length unless it has one entry for each deal.
    pub fn check_length(&self, len: usize) -> PyResult<()> {
        if len != self.len {
            return Err(PyValueError::new_err("each result array must be as long as the deals"));
        }
        Ok(())
    }
}

fn deal_number(value: &Bound<PyAny>) -> PyResult<u64> {
    integer(value, "a deal number", 0..=u64::MAX)
}

fn positions_from(items: &[Bound<PyAny>], rules: &RulesArgument) -> PyResult<Vec<Position>> {
    let mut positions = Vec::with_capacity(items.len());
    for item in items {
        positions.push(position_from(item, rules)?);
        if positions.len() % ITEMS_BETWEEN_PAUSES == 0 {
            // Releasing the interpreter's lock for a moment lets a waiting thread take it.
            item.py().detach(|| ());
            item.py().check_signals()?;
        }
    }
    Ok(positions)
}
