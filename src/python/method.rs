//! The method's functions. The Python function that calls each one documents it for users.

use fearless_simd::Level;
use pyo3::prelude::*;

use super::position::PyPosition;
use super::records::{Tuple, record};
use crate::engine::{Card, Move};
use crate::policy::{MethodRule, Policy, Referee, ranked_moves};

#[derive(IntoPyObject)]
struct LookAheadFields {
    #[pyo3(item("move"))]
    made: Move,
    ready: Tuple<Card>,
    spoilt: Tuple<Card>,
    gained: Tuple<Card>,
    dropped_by: Option<u8>,
}

/// Look ahead at each move that the method weighs, in its order of preference.
#[pyfunction]
pub fn look_ahead<'py>(py: Python<'py>, position: &PyPosition) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let ranked = ranked_moves(&position.0);
    let mut records = Vec::new();
    for seen in &ranked {
        let chosen = &ranked[0];
        // Two moves from one pile can have the same faults. The last rule settles that tie too.
        let rule = seen.faults.rule_that_drops_it_for(chosen.faults).unwrap_or(MethodRule::RedealOrRightmost);
        let fields = LookAheadFields {
            made: seen.made,
            ready: Tuple(seen.ready.collect()),
            spoilt: Tuple(seen.spoilt.collect()),
            gained: Tuple(seen.gained.collect()),
            dropped_by: (seen != chosen).then_some(rule as u8),
        };
        records.push(record(py, "LookAhead", fields)?);
    }
    Ok(records)
}

/// Play a game by the method, and return its moves.
#[pyfunction]
pub fn method_line(start: &PyPosition) -> Vec<Move> {
    let unused_seed = 0;
    let mut line = Vec::new();
    Policy::Method.play(Level::new(), &mut Referee::default(), &start.0, unused_seed, Some(&mut line));
    line
}
