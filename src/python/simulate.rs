use fearless_simd::{Level, Simd};
use numpy::PyReadwriteArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::arguments::{self, integer, wrong_type};
use super::moves::{PyMove, move_from};
use super::{interrupt::detached, position::PyPosition, source::PySource};
use crate::engine::{Engine, Move, MoveBits, Position, Variant};
use crate::policy::{Player, Policy, Referee, Results, Simulator, Turn, Weights};
use crate::with_engine;

const MAX_REPEATS: u64 = 1_000_000_000;

pub fn policy_names() -> impl ExactSizeIterator<Item = &'static str> {
    Policy::NAMED.iter().map(|&(name, _)| name)
}

fn policy_from(value: &Bound<PyAny>) -> PyResult<Policy> {
    if let Ok(weights) = value.cast::<PyDict>() {
        return weights_from(weights).map(Policy::Weighted);
    }
    let name = arguments::text(value)
        .ok_or_else(|| wrong_type(value, "policy", "a name, a Weighted, a Batched or a callable"))?;
    Policy::NAMED.iter().find(|(known, _)| *known == name).map(|&(_, policy)| policy).ok_or_else(|| {
        let (name, known): (String, Vec<_>) = (name.chars().take(40).collect(), policy_names().collect());
        PyValueError::new_err(format!("there is no policy {name:?}: choose from {}", known.join(", ")))
    })
}

fn weights_from(weights: &Bound<PyDict>) -> PyResult<Weights> {
    let weight = |name| weights.as_any().get_item(name)?.extract::<f64>();
    Ok(Weights {
        home: weight("home")?,
        redeal: weight("redeal")?,
        rank: weight("rank")?,
        pile: weight("pile")?,
        target_pile: weight("target_pile")?,
        sideways: weight("sideways")?,
        empties: weight("empties")?,
        uncovered_rank: weight("uncovered_rank")?,
        frees: weight("frees")?,
        blocks: weight("blocks")?,
        after_redeal: weight("after_redeal")?,
        evaluation: weight("evaluation")?,
    })
}

fn seed_from(value: &Bound<PyAny>) -> PyResult<u64> {
    integer(value, "seed", 0..=u64::MAX)
}

/// The checked settings of a simulation.
#[pyclass(name = "Simulator", module = "cruel._core", frozen)]
#[derive(Clone, Copy)]
pub struct PySimulator {
    seed: u64,
    #[pyo3(get)]
    repeats: usize,
    #[pyo3(get)]
    threads: usize,
}

type Row = (bool, u8, u16, u16);
pub type Columns<'py> = (
    PyReadwriteArray1<'py, bool>,
    PyReadwriteArray1<'py, u8>,
    PyReadwriteArray1<'py, u16>,
    PyReadwriteArray1<'py, u16>,
);

/// The columns, once each is known to have a row for so many games.
pub fn results<'a>(columns: &'a mut Columns, games: usize) -> PyResult<Results<'a>> {
    let (won, cards_home) = (columns.0.as_slice_mut()?, columns.1.as_slice_mut()?);
    let (moves, redeals) = (columns.2.as_slice_mut()?, columns.3.as_slice_mut()?);
    if [won.len(), cards_home.len(), moves.len(), redeals.len()] != [games; 4] {
        return Err(PyValueError::new_err("each result array must have a row for each game"));
    }
    Ok(Results { won, cards_home, moves, redeals })
}

#[pymethods]
impl PySimulator {
    #[new]
    fn new(seed: &Bound<PyAny>, repeats: &Bound<PyAny>, threads: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let repeats = integer(repeats, "repeats", 1..=MAX_REPEATS)? as usize;
        Ok(Self { seed: seed_from(seed)?, repeats, threads: arguments::threads(threads)? })
    }

    /// Plays every game of `source` by a named policy, or by a dict of weights.
    fn fill(&self, policy: &Bound<PyAny>, source: &PySource, mut columns: Columns) -> PyResult<()> {
        let (py, policy) = (policy.py(), policy_from(policy)?);
        let results = results(&mut columns, source.len().saturating_mul(self.repeats))?;
        let (Self { seed, repeats, threads }, source) = (*self, source.filling(&[])?);
        let simulator = Simulator { policy, seed, repeats, threads, level: Level::new() };
        detached(py, None, |stop| simulator.fill(source, stop, results))
    }

    /// One game by a named policy or a callable: its moves, then its row of the results.
    fn play(&self, policy: &Bound<PyAny>, start: &PyPosition, repeat: usize) -> PyResult<(Vec<PyMove>, Row)> {
        let (start, mut referee, mut line) = (start.0, Referee::default(), Vec::new());
        let tally = if policy.is_callable() {
            let mut player = Callable { function: policy, position: start, raised: Ok(()) };
            let tally = with_engine!(portable start.rules(), engine => {
                referee.play(engine, start.tableau(), self.seed, &mut player, Some(&mut line))
            });
            player.raised.map(|()| tally)?
        } else {
            policy_from(policy)?.play(
                Level::new(),
                &mut referee,
                &start,
                Simulator::seed_for(self.seed, repeat),
                Some(&mut line),
            )
        };
        Ok((
            line.into_iter().map(PyMove).collect(),
            (tally.is_won(), tally.cards_home, tally.moves, tally.redeals),
        ))
    }
}

/// A Python function as a player. It resigns when the function raises or gives an illegal move.
struct Callable<'a, 'py> {
    function: &'a Bound<'py, PyAny>,
    position: Position,
    raised: PyResult<()>,
}

impl Callable<'_, '_> {
    fn ask(&mut self) -> PyResult<Option<Move>> {
        let answer = self.function.call1((PyPosition(self.position),))?;
        if answer.is_none() {
            return Ok(None);
        }
        let chosen = move_from(&answer)?;
        self.position = self.position.play(chosen)?;
        Ok(Some(chosen))
    }
}

impl Player for Callable<'_, '_> {
    fn choose<S: Simd, V: Variant>(&mut self, _: Engine<S, V>, _: Turn) -> Option<MoveBits> {
        self.ask().map_err(|error| self.raised = Err(error)).ok()?.map(MoveBits::from)
    }
}
