//! The coach's functions. The Python function that calls each one documents it for users.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::arguments::integer;
use super::cause::Cause;
use super::interrupt::{Cancel, run_interruptibly};
use super::limits::PyLimits;
use super::moves::{PyMove, move_from};
use super::position::PyPosition;
use super::records::{Tuple, record};
use super::rules::RulesArgument;
use crate::coach::{self, Difficulty, Finding, Verdict};
use crate::engine::{Card, Move, Position, Rules};
use crate::solver::Solver;

/// The fields of a `cruel.Hint` that has a move.
#[derive(IntoPyObject)]
struct HintWithMove {
    verdict: Verdict,
    #[pyo3(item("move"))]
    best_move: Move,
    reason: String,
    purpose: String,
    nudge: String,
    cards: Tuple<Card>,
    only: Option<bool>,
    losing: Tuple<Move>,
    trap: Option<Move>,
}

/// The fields of a `cruel.Hint` for a game that is won, lost or undecided.
#[derive(IntoPyObject)]
struct HintWithoutMove {
    verdict: Verdict,
    #[pyo3(item("move"))]
    best_move: Option<Move>,
    reason: String,
    cause: Option<Cause>,
}

/// Find a move that keeps the game winnable.
#[pyfunction]
pub fn hint<'py>(py: Python<'py>, position: &PyPosition, limits: &PyLimits) -> PyResult<Bound<'py, PyAny>> {
    let position = &position.0;
    let hint = limits.search(py, |solver, options, stop| coach::hint(solver, position, options, stop))?;
    let verdict = Verdict::of(&hint.outcome);
    let reason = hint.outcome.to_string();
    let Some(advice) = hint.advice else {
        let cause = Cause::of_outcome(&hint.outcome, position);
        return record(py, "Hint", HintWithoutMove { verdict, best_move: None, reason, cause });
    };
    let fields = HintWithMove {
        verdict,
        best_move: advice.best_move,
        reason,
        purpose: advice.purpose.text,
        nudge: advice.nudge,
        cards: Tuple(advice.purpose.cards),
        only: advice.is_only_win,
        losing: Tuple(advice.losing),
        trap: advice.trap,
    };
    record(py, "Hint", fields)
}

#[derive(IntoPyObject)]
struct AnalysisFields {
    verdict: Verdict,
    winning: Tuple<Move>,
    losing: Tuple<Move>,
    unknown: Tuple<Move>,
}

/// Sort the legal moves of a position by whether the game can still be won after them.
#[pyfunction]
pub fn judge_moves<'py>(
    py: Python<'py>,
    position: &PyPosition,
    limits: &PyLimits,
) -> PyResult<Bound<'py, PyAny>> {
    let analysis =
        limits.search(py, |solver, options, stop| coach::judge_moves(solver, &position.0, options, stop))?;
    let fields = AnalysisFields {
        verdict: analysis.verdict,
        winning: Tuple(analysis.winning),
        losing: Tuple(analysis.losing),
        unknown: Tuple(analysis.unknown),
    };
    record(py, "Analysis", fields)
}

#[derive(IntoPyObject)]
struct ReviewFields<'py> {
    verdict: Verdict,
    last_winnable: Option<usize>,
    losing_move: Option<Move>,
    winning_line: Tuple<Move>,
    reason: String,
    cause: Option<Cause>,
    explanation: Option<Bound<'py, PyAny>>,
}

/// Find where a game was lost. `positions` holds the start, and then the position after each move.
#[pyfunction]
pub fn review<'py>(
    py: Python<'py>,
    positions: Vec<Bound<PyPosition>>,
    moves: Vec<Bound<PyMove>>,
    limits: &PyLimits,
) -> PyResult<Bound<'py, PyAny>> {
    if positions.len() != moves.len() + 1 {
        return Err(PyValueError::new_err("a game must have one more position than it has moves"));
    }
    let positions = borrow_positions(&positions);
    let moves: Vec<_> = moves.iter().map(|made| made.get().0).collect();
    let review = limits
        .search(py, |solver, options, stop| coach::review(solver, &positions, &moves, options, stop))?;

    let last_win = review.finding.last_win();
    let fields = ReviewFields {
        verdict: review.verdict,
        last_winnable: last_win.map(|last_win| last_win.index),
        losing_move: match review.finding {
            Finding::LosingMove { losing_move, .. } => Some(losing_move),
            _ => None,
        },
        winning_line: Tuple(last_win.map_or_else(Vec::new, |last_win| last_win.line.clone())),
        reason: review.finding.to_string(),
        cause: cause_of_finding(&review.finding, &positions),
        explanation: review.explanation.map(|explanation| explanation_record(py, explanation)).transpose()?,
    };
    record(py, "Review", fields)
}

fn cause_of_finding(finding: &Finding, positions: &[&Position]) -> Option<Cause> {
    match finding {
        Finding::StillWinnable(_) => None,
        Finding::LosingMove { last_win, loss, .. } => {
            Some(Cause::of_loss(*loss, positions[last_win.index + 1]))
        }
        Finding::LostFromStart(loss) => Some(Cause::of_loss(*loss, positions[0])),
        Finding::UndecidedAfter { limit, .. }
        | Finding::UndecidedBefore { limit, .. }
        | Finding::Undecided(limit) => Some(Cause::of_limit(*limit)),
    }
}

/// Borrows a game's positions, of which there may be a million, so that none has to be copied.
fn borrow_positions<'a>(positions: &'a [Bound<PyPosition>]) -> Vec<&'a Position> {
    positions.iter().map(|position| &position.get().0).collect()
}

#[derive(IntoPyObject)]
struct ExplanationFields {
    kind: &'static str,
    text: String,
    stuck: Tuple<Card>,
    blockers: Tuple<Card>,
    tries: Tuple<Tuple<Move>>,
    habit: Option<&'static str>,
    better: Option<Move>,
    cards: Tuple<Card>,
}

/// Say why a position is lost, or why a move loses it. Returns None unless the loss is proven.
#[pyfunction]
pub fn explain<'py>(
    py: Python<'py>,
    position: &PyPosition,
    r#move: Option<&Bound<PyAny>>,
    limits: &PyLimits,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let position = &position.0;
    let made = r#move.map(move_from).transpose()?;
    if let Some(made) = made {
        // Playing the move checks that it is legal.
        position.play(made)?;
    }
    let found =
        limits.search(py, |solver, options, stop| coach::explain(solver, position, made, options, stop))?;
    found.map(|explanation| explanation_record(py, explanation)).transpose()
}

fn explanation_record(py: Python<'_>, explanation: coach::Explanation) -> PyResult<Bound<'_, PyAny>> {
    let fields = ExplanationFields {
        kind: explanation.kind,
        text: explanation.text,
        stuck: Tuple(explanation.stuck),
        blockers: Tuple(explanation.blockers),
        tries: Tuple(explanation.tries.into_iter().map(Tuple).collect()),
        habit: explanation.habit,
        better: explanation.better,
        cards: Tuple(explanation.cards),
    };
    record(py, "Explanation", fields)
}

#[derive(IntoPyObject)]
struct PuzzleFields {
    position: PyPosition,
    #[pyo3(item("move"))]
    answer: Move,
    difficulty: Difficulty,
    purpose: String,
}

/// Find a puzzle that play can reach from a position.
#[pyfunction]
pub fn puzzle_from<'py>(
    py: Python<'py>,
    start: &PyPosition,
    limits: &PyLimits,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let found =
        limits.search(py, |solver, options, stop| coach::puzzle_from(solver, &start.0, options, stop))?;
    found.map(|puzzle| puzzle_record(py, puzzle)).transpose()
}

/// Find a puzzle among the positions of a played game.
#[pyfunction]
pub fn puzzle_among<'py>(
    py: Python<'py>,
    positions: Vec<Bound<PyPosition>>,
    limits: &PyLimits,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let positions = borrow_positions(&positions);
    let found =
        limits.search(py, |solver, options, stop| coach::puzzle_among(solver, &positions, options, stop))?;
    found.map(|puzzle| puzzle_record(py, puzzle)).transpose()
}

fn puzzle_record(py: Python<'_>, puzzle: coach::Puzzle) -> PyResult<Bound<'_, PyAny>> {
    let fields = PuzzleFields {
        position: PyPosition(puzzle.position),
        answer: puzzle.answer,
        difficulty: puzzle.difficulty,
        purpose: puzzle.purpose.text,
    };
    record(py, "Puzzle", fields)
}

/// Grade a position. Returns None if it is not known to be winnable, or if `cancel` is set.
#[pyfunction]
pub fn difficulty(
    py: Python,
    position: &PyPosition,
    cancel: Option<&Bound<PyAny>>,
) -> PyResult<Option<Difficulty>> {
    run_interruptibly(py, &Cancel::new(cancel)?, |stop| {
        coach::difficulty(&mut Solver::default(), &position.0, stop)
    })
}

/// Find the first winnable deal among `tries` numbers from `start`, of a difficulty if one is named.
#[pyfunction]
pub fn find_deal(
    py: Python,
    start: &Bound<PyAny>,
    tries: &Bound<PyAny>,
    difficulty: Option<&Bound<PyAny>>,
    rules: Option<&Bound<PyAny>>,
    cancel: Option<&Bound<PyAny>>,
) -> PyResult<Option<u64>> {
    let wanted = difficulty.map(difficulty_from).transpose()?;
    let start = integer(start, "start", 0..=u64::MAX)?;
    let tries = integer(tries, "tries", 0..=u32::MAX.into())? as usize;
    let rules = RulesArgument::new(rules)?.applied_to(Rules::CRUEL)?;
    let numbers = (start..=u64::MAX).take(tries);
    run_interruptibly(py, &Cancel::new(cancel)?, |stop| {
        coach::find_deal(&mut Solver::default(), numbers, rules, wanted, stop)
    })
}

/// Reads a `cruel.Difficulty` or its name.
fn difficulty_from(value: &Bound<PyAny>) -> PyResult<Difficulty> {
    for grade in Difficulty::ALL {
        if value.eq(grade.name())? {
            return Ok(grade);
        }
    }
    let names = Difficulty::ALL.map(Difficulty::name).join(", ");
    Err(PyValueError::new_err(format!("difficulty must be one of {names}, not {}", value.repr()?)))
}
