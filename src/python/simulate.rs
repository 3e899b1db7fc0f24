//! The core of `cruel.simulate`, for built-in policies, weights and plain Python functions.

use fearless_simd::{Level, Simd};
use numpy::PyReadwriteArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::arguments::{self, integer, wrong_type};
use super::interrupt::{Cancel, run_interruptibly};
use super::moves::move_from;
use super::{position::PyPosition, source::PySource};
use crate::engine::{Engine, Move, MoveBits, Position, Variant};
use crate::policy::{Outcome, Player, Policy, Referee, Results, Simulator, Turn, Weights};
use crate::with_engine;

const MAX_REPEATS: u64 = 1_000_000_000;
/// An error message quotes at most this many characters of an unknown policy's name.
const MAX_QUOTED_CHARS: usize = 40;

/// The checked settings of a simulation. If `threads` is None, there is one for each core.
#[pyclass(name = "Simulator", module = "cruel._core", frozen)]
pub struct PySimulator {
    seed: u64,
    /// How many times each deal is played.
    #[pyo3(get)]
    repeats: usize,
    /// How many threads play the games.
    #[pyo3(get)]
    threads: usize,
}

#[pymethods]
impl PySimulator {
    #[new]
    fn new(seed: &Bound<PyAny>, repeats: &Bound<PyAny>, threads: Option<&Bound<PyAny>>) -> PyResult<Self> {
        Ok(Self {
            repeats: integer(repeats, "repeats", 1..=MAX_REPEATS)? as usize,
            seed: integer(seed, "seed", 0..=u64::MAX)?,
            threads: arguments::threads(threads)?,
        })
    }

    /// Play every game of `source` and fill in the results. `policy` is a name or a dict of weights.
    fn fill(
        &self,
        py: Python,
        policy: &Bound<PyAny>,
        source: &PySource,
        mut results: ResultArrays,
    ) -> PyResult<()> {
        let &Self { seed, repeats, threads } = self;
        let simulator =
            Simulator { policy: policy_from(policy)?, seed, repeats, threads, level: Level::new() };
        let results = results.borrow_for(source.len.saturating_mul(repeats))?;
        run_interruptibly(py, &Cancel::NEVER, |stop| simulator.fill(&source.starts, stop, results))
    }

    /// Play again one game that `fill` played, given which `repeat` of its start it was, from 0.
    fn replay(&self, policy: &Bound<PyAny>, start: &PyPosition, repeat: usize) -> PyResult<PyPlayedGame> {
        let seed = Simulator::seed_for(self.seed, repeat);
        let mut line = Vec::new();
        let outcome =
            policy_from(policy)?.play(Level::new(), &mut Referee::default(), &start.0, seed, Some(&mut line));
        Ok(PyPlayedGame::new(line, outcome))
    }

    /// Play one game by asking a function for each move.
    fn play_by_function(&self, function: &Bound<PyAny>, start: &PyPosition) -> PyResult<PyPlayedGame> {
        let start = start.0;
        let mut player = FunctionPlayer { function, position: start, exception: None };
        let mut referee = Referee::default();
        let mut line = Vec::new();
        // Each move calls Python, so a faster engine than the portable one would gain nothing.
        let outcome = with_engine!(portable start.rules(), engine => {
            referee.play(engine, start.tableau(), self.seed, &mut player, Some(&mut line))
        });
        match player.exception {
            Some(exception) => Err(exception),
            None => Ok(PyPlayedGame::new(line, outcome)),
        }
    }
}

/// The moves of one game in `line`, and its entry in each array of a `Simulation`.
#[pyclass(name = "PlayedGame", module = "cruel._core", frozen)]
pub struct PyPlayedGame {
    line: Vec<Move>,
    #[pyo3(get)]
    won: bool,
    #[pyo3(get)]
    cards_home: u8,
    #[pyo3(get)]
    moves: u16,
    #[pyo3(get)]
    redeals: u16,
    #[pyo3(get)]
    ending: u8,
}

#[pymethods]
impl PyPlayedGame {
    #[getter]
    fn line(&self) -> Vec<Move> {
        self.line.clone()
    }
}

impl PyPlayedGame {
    fn new(line: Vec<Move>, Outcome { tally, ending }: Outcome) -> Self {
        Self {
            line,
            won: tally.is_won(),
            cards_home: tally.cards_home,
            moves: tally.moves,
            redeals: tally.redeals,
            ending: ending as u8,
        }
    }
}

/// The arrays that hold a simulation's results, read from the attributes of Python's `ResultArrays`.
#[derive(FromPyObject)]
pub struct ResultArrays<'py> {
    won: PyReadwriteArray1<'py, bool>,
    cards_home: PyReadwriteArray1<'py, u8>,
    moves: PyReadwriteArray1<'py, u16>,
    redeals: PyReadwriteArray1<'py, u16>,
    endings: PyReadwriteArray1<'py, u8>,
}

impl ResultArrays<'_> {
    /// Borrows the arrays as slices, after checking that each has an entry for this many games.
    pub fn borrow_for(&mut self, games: usize) -> PyResult<Results<'_>> {
        let results = Results {
            won: self.won.as_slice_mut()?,
            cards_home: self.cards_home.as_slice_mut()?,
            moves: self.moves.as_slice_mut()?,
            redeals: self.redeals.as_slice_mut()?,
            endings: self.endings.as_slice_mut()?,
        };
        let lengths = [
            results.won.len(),
            results.cards_home.len(),
            results.moves.len(),
            results.redeals.len(),
            results.endings.len(),
        ];
        if lengths.iter().any(|&length| length != games) {
            return Err(PyValueError::new_err("each result array must have a row for each game"));
        }
        Ok(results)
    }
}

pub fn policy_names() -> Vec<&'static str> {
    Policy::NAMED.iter().map(|&(name, _)| name).collect()
}

/// Reads the name of a built-in policy, or the fields of a `cruel.Weighted` as a dict.
fn policy_from(value: &Bound<PyAny>) -> PyResult<Policy> {
    if let Ok(weights) = value.cast::<PyDict>() {
        return weights_from(weights).map(Policy::Weighted);
    }
    let name = arguments::text(value)
        .ok_or_else(|| wrong_type(value, "policy", "a name, a Weighted, a Batched or a callable"))?;
    if let Some(&(_, policy)) = Policy::NAMED.iter().find(|(known, _)| *known == name) {
        return Ok(policy);
    }
    let quoted: String = name.chars().take(MAX_QUOTED_CHARS).collect();
    Err(PyValueError::new_err(format!(
        "there is no policy {quoted:?}: choose from {}",
        policy_names().join(", ")
    )))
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
        revisits: weight("revisits")?,
        noise: weight("noise")?,
    })
}

/// A player that asks a Python function for each move.
///
/// If the function raises or gives an illegal move, the player resigns and keeps the exception for its caller.
struct FunctionPlayer<'a, 'py> {
    function: &'a Bound<'py, PyAny>,
    position: Position,
    exception: Option<PyErr>,
}

impl FunctionPlayer<'_, '_> {
    /// Asks for a move and plays it. Returns `None` if the function resigns.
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

impl Player for FunctionPlayer<'_, '_> {
    fn choose<S: Simd, V: Variant>(&mut self, _: Engine<S, V>, _: Turn) -> Option<MoveBits> {
        match self.ask() {
            Ok(chosen) => chosen.map(MoveBits::from),
            Err(exception) => {
                self.exception = Some(exception);
                None
            }
        }
    }
}
