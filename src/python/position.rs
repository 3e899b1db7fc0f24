//! `cruel.Position` and `cruel.deal`.

use std::ffi::CString;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::card::card_from;
use super::errors::ReadingWarning;
use super::moves::move_from;
use super::rules::{PyRules, RulesArgument};
use super::text::document;
use super::{arguments, pickle};
use crate::batch::{OBSERVATION_SIZE, action, position_from_observation};
use crate::coach;
use crate::deals::Deal;
use crate::engine::{Card, CardSet, Move, Position, Rules, codec::Value};
use crate::notation;
use crate::solver::prune::first_pile;

/// The cards on the table, together with the rules and the number of redeals left.
///
/// A position never changes: `play` returns a new one. Get one from `deal`, `Position.parse` or
/// `Position.from_piles`. `str` gives its layout, without the rules.
///
/// >>> deal(42).play("2S-F").cards_home
/// 1
#[pyclass(name = "Position", module = "cruel", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyPosition(pub Position);

#[pymethods]
impl PyPosition {
    /// Read a layout from text, or from the bytes of a file.
    ///
    /// The simplest layout lists each pile from its bottom card, with "/" between piles. Cards that
    /// are left out are on the foundations. `rules` and `redeals_left` override what the text says.
    ///
    /// Raises `NotationError` if the text cannot be read, and `LayoutError` if no game could
    /// arrange the cards in that way. Gives a `ReadingWarning` if the text leaves room for doubt.
    ///
    /// >>> Position.parse("KS QS / JS").legal_moves()
    /// [Move('JS-F'), Move('JS-QS'), Move('R')]
    #[staticmethod]
    #[pyo3(signature = (text, rules=None, *, redeals_left=None))]
    fn parse(
        py: Python,
        text: &Bound<PyAny>,
        rules: Option<&Bound<PyAny>>,
        redeals_left: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let text = document(text)?;
        let rules = RulesArgument::new(rules)?;
        let redeals_left = arguments::optional_byte(redeals_left, "redeals_left")?;
        let layout = notation::parse_layout(&text, |own| rules.applied_to(own), redeals_left)?;
        for note in layout.notes {
            let message = CString::new(note.to_string())?;
            PyErr::warn(py, &py.get_type::<ReadingWarning>(), &message, 1)?;
        }
        Ok(Self(layout.position))
    }

    /// The 12 piles, each listed from its bottom card to its top card, which is the playable one.
    #[getter]
    fn piles<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let piles = self.0.piles().map(|pile| PyTuple::new(py, pile));
        PyTuple::new(py, piles.into_iter().collect::<PyResult<Vec<_>>>()?)
    }

    /// The top card of each foundation, in the order clubs, diamonds, hearts, spades.
    #[getter]
    fn foundations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.foundations())
    }

    /// The rules by which this position is played.
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.0.rules())
    }

    /// How many redeals may still be made, or None if the rules set no limit.
    #[getter]
    fn redeals_left(&self) -> Option<u8> {
        self.0.redeals_left()
    }

    /// Whether every card is on its foundation.
    #[getter]
    fn is_won(&self) -> bool {
        self.0.is_won()
    }

    /// Whether the game is plainly lost, because no move leads anywhere.
    ///
    /// A position may be unwinnable long before it is stuck, and `solve` can tell when it is.
    #[getter]
    fn is_stuck(&self) -> bool {
        self.0.is_stuck()
    }

    /// A card that can never leave the first pile and a lower card of its suit beneath it, or None.
    ///
    /// Such a pair proves that the game is lost. None does not prove that it can be won.
    #[getter]
    fn blocker(&self) -> Option<(Card, Card)> {
        first_pile::blocker(&self.0).map(|blocker| (blocker.card, blocker.covered))
    }

    /// Whether play can only go round in circles.
    ///
    /// This is true if at most 40 positions can be reached, and no card can go to a foundation in
    /// any of them.
    #[getter]
    fn goes_round(&self) -> bool {
        coach::goes_round(&self.0)
    }

    /// Say in a sentence why a card cannot move. Returns None if it has a legal move.
    ///
    /// >>> deal(42).why_not("7C")
    /// 'The 7C is covered by the 7S.'
    fn why_not(&self, card: &Bound<PyAny>) -> PyResult<Option<String>> {
        Ok(coach::why_not(&self.0, card_from(card)?))
    }

    /// List the legal moves: first those to a foundation, then the builds, and last the redeal.
    ///
    /// A redeal that would change nothing is left out, although `play` accepts it.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.0.legal_moves())
    }

    /// Return the position after a move, which is a `Move` or its text.
    ///
    /// Raises `IllegalMoveError` if the rules forbid the move, and `NotationError` if the text is
    /// not a move.
    fn play(&self, r#move: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self(self.0.play(move_from(r#move)?)?))
    }

    /// Return the position that a redeal would give now, or None if no redeal is to come.
    ///
    /// It answers even if the rules make the redeal wait until no card can move.
    fn preview(&self) -> Option<Self> {
        self.0.preview().map(Self)
    }

    /// Make a position from up to 12 piles, each listed from its bottom card.
    ///
    /// A card is a `Card` or its text, and cards that are left out are on the foundations.
    /// `redeals_left` defaults to all that the `rules` allow. Raises `LayoutError` if no game could
    /// arrange the cards in that way.
    ///
    /// >>> Position.from_piles([["KS", "QS"], ["JS"]]) == Position.parse("KS QS / JS")
    /// True
    #[staticmethod]
    #[pyo3(signature = (piles, rules=None, *, redeals_left=None))]
    fn from_piles(
        piles: &Bound<PyAny>,
        rules: Option<&Bound<PyAny>>,
        redeals_left: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let rules = RulesArgument::new(rules)?.applied_to(Rules::CRUEL)?;
        let piles: Vec<_> =
            items(piles, "piles", "a list of piles")?.iter().map(pile_from).collect::<PyResult<_>>()?;
        let redeals_left = arguments::optional_byte(redeals_left, "redeals_left")?;
        Ok(Self(Position::new(&piles, rules, redeals_left)?))
    }

    /// Rebuild the position that one row of `Snapshot.observations` shows.
    ///
    /// An observation does not record the rules, so pass `rules` unless they are standard Cruel.
    /// Raises `ValueError` if the numbers are not an observation.
    #[staticmethod]
    #[pyo3(signature = (observation, rules=None))]
    fn from_observation(observation: &Bound<PyAny>, rules: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let rules = RulesArgument::new(rules)?.applied_to(Rules::CRUEL)?;
        let values = items(observation, "observation", "a row of integers")?;
        let byte = |value| arguments::byte(value, "an observation's value");
        let bytes: Vec<u8> = values.iter().map(byte).collect::<PyResult<_>>()?;
        let wrong_size = |_| PyValueError::new_err(format!("an observation has {OBSERVATION_SIZE} values"));
        Ok(Self(position_from_observation(&bytes.try_into().map_err(wrong_size)?, rules)?))
    }

    /// The cards of all the piles, in the order in which a redeal would gather them and deal them.
    #[getter]
    fn row<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        // The "reverse" redeal mirrors the engine's row, so the order is read after a redeal.
        PyTuple::new(py, self.0.play_legal(Move::Redeal).row())
    }

    /// How many of the 48 dealt cards are on the foundations. The four aces are not counted.
    #[getter]
    fn cards_home(&self) -> u8 {
        CardSet::DEALT.size() - self.0.tableau().cards.size()
    }

    /// Return the action number that stands for a move in a `Batch` or a Gymnasium environment.
    ///
    /// Raises `IllegalMoveError` if the move is not legal in this position.
    fn action(&self, r#move: &Bound<PyAny>) -> PyResult<Option<u8>> {
        let made = move_from(r#move)?;
        // Playing the move checks that it is legal.
        self.0.play(made)?;
        Ok(action::from_move(self.0.rules(), made))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        let rules = self.0.rules();
        let mut text = format!("Position.parse('{}'", self.0);
        if rules != Rules::CRUEL {
            text += &format!(", rules='{}'", notation::rules_text(rules));
        }
        if let Some(left) = self.0.redeals_left().filter(|&left| Some(left) != rules.max_redeals) {
            text += &format!(", redeals_left={left}");
        }
        text + ")"
    }

    /// Draw the position for a notebook.
    fn _repr_svg_(&self) -> String {
        crate::svg::svg(&self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> pickle::Reduced<'py> {
        pickle::reduce(py, Value::Position(self.0))
    }
}

/// Collects the items of any iterable except text. It stops after more items than any valid argument has, so
/// that an endless iterator is refused for its length and does not hang.
fn items<'py>(value: &Bound<'py, PyAny>, name: &str, expected: &str) -> PyResult<Vec<Bound<'py, PyAny>>> {
    match value.try_iter() {
        Ok(items) if arguments::text(value).is_none() => items.take(OBSERVATION_SIZE + 1).collect(),
        _ => Err(arguments::wrong_type(value, name, expected)),
    }
}

fn pile_from(value: &Bound<PyAny>) -> PyResult<Vec<Card>> {
    items(value, "a pile", "a list of cards")?.iter().map(card_from).collect()
}

fn deal_from(value: &Bound<PyAny>) -> PyResult<Deal> {
    match arguments::text(value) {
        Some(name) => Ok(notation::parse_deal(&name)?),
        None => arguments::integer(value, "a deal number", 0..=u64::MAX).map(Deal::Number),
    }
}

/// Reads a deal number, a deal's name or a `Position`.
pub fn position_from(value: &Bound<PyAny>, rules: &RulesArgument) -> PyResult<Position> {
    if let Ok(position) = value.cast::<PyPosition>() {
        let position = position.get().0;
        rules.check_matches(&position)?;
        return Ok(position);
    }
    let deal = deal_from(value)?;
    Ok(deal.position(rules.applied_to(deal.own_rules())?))
}

/// Return the opening position of a deal.
///
/// `deal` is a number from 0 to 2**64 - 1, or a name such as "pysol:24" for one of PySolFC's
/// games. `rules` is a `Rules` or its text. By default a number is played by the "cruel" rules,
/// and PySolFC's games by the "pysol" rules. A `Position` is returned unchanged.
///
/// Raises `ValueError` for a number out of range, `NotationError` for a name or rules that cannot
/// be read, and `CruelError` if `rules` differ from those of a `Position`.
///
/// >>> deal(42).piles[0]
/// (Card('7C'), Card('7S'), Card('6H'), Card('4S'))
#[pyfunction]
#[pyo3(signature = (deal, rules=None))]
pub fn deal(deal: &Bound<PyAny>, rules: Option<&Bound<PyAny>>) -> PyResult<PyPosition> {
    position_from(deal, &RulesArgument::new(rules)?).map(PyPosition)
}

/// Return the standard spelling of a deal's name, such as "42" or "pysol:24".
#[pyfunction]
pub fn deal_name(deal: &Bound<PyAny>) -> PyResult<String> {
    Ok(deal_from(deal)?.to_string())
}
