use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::card::PyCard;
use super::moves::move_from;
use super::rules::{PyRules, RulesArgument};
use super::text::document;
use super::{arguments, pickle};
use crate::batch::{OBSERVATION_SIZE, action, position_from_observation};
use crate::coach;
use crate::deals::Deal;
use crate::engine::{Card, Position, Rules, codec::Value};
use crate::notation;
use crate::solver::prune::first_pile;

/// The cards on the table, with the rules and the redeals left. It never changes: `play` gives a new one.
#[pyclass(name = "Position", module = "cruel", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyPosition(pub Position);

#[pymethods]
impl PyPosition {
    /// Read a layout, from text or a file's bytes. `rules` and `redeals_left` win over what the text states.
    #[staticmethod]
    #[pyo3(signature = (text, rules=None, *, redeals_left=None))]
    fn parse(
        text: &Bound<PyAny>,
        rules: Option<&Bound<PyAny>>,
        redeals_left: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let (text, rules) = (document(text)?, RulesArgument::new(rules)?);
        let redeals_left = arguments::optional_byte(redeals_left, "redeals_left")?;
        Ok(Self(notation::parse_layout(&text, |own| rules.instead_of(own), redeals_left)?))
    }

    /// The 12 piles, each from its bottom to its playable card.
    #[getter]
    fn piles<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let piles = self.0.piles().map(|pile| PyTuple::new(py, pile));
        PyTuple::new(py, piles.into_iter().collect::<PyResult<Vec<_>>>()?)
    }

    /// The top card of each foundation: clubs, diamonds, hearts, spades.
    #[getter]
    fn foundations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.foundations())
    }

    /// The rules in force.
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.0.rules())
    }

    /// None if the rules set no limit.
    #[getter]
    fn redeals_left(&self) -> Option<u8> {
        self.0.redeals_left()
    }

    /// Whether the piles are empty.
    #[getter]
    fn is_won(&self) -> bool {
        self.0.is_won()
    }

    /// Whether no move can lead anywhere. A position may be unwinnable long before it is stuck.
    #[getter]
    fn is_stuck(&self) -> bool {
        self.0.is_stuck()
    }

    /// A card fixed for ever in the first pile and the lower card of its suit beneath it, or None.
    #[getter]
    fn blocker(&self) -> Option<(Card, Card)> {
        first_pile::blocker(&self.0).map(|blocker| (blocker.card, blocker.covered))
    }

    /// Whether play can reach only a few positions, and can send no card home from any.
    #[getter]
    fn goes_round(&self) -> bool {
        coach::goes_round(&self.0)
    }

    /// A sentence that says why a card has no legal move, or None if it has one.
    fn why_not(&self, card: &Bound<PyAny>) -> PyResult<Option<String>> {
        Ok(coach::why_not(&self.0, card_from(card)?))
    }

    /// Foundation moves, then builds, then the redeal if it is allowed and would change the layout.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.0.legal_moves())
    }

    /// The position after a move, given as a Move or its text.
    fn play(&self, r#move: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self(self.0.play(move_from(r#move)?)?))
    }

    /// What a redeal would give now, even if it must wait; None if there can be no other.
    fn preview(&self) -> Option<Self> {
        self.0.preview().map(Self)
    }

    /// The position that lists of cards give, each pile from its bottom. Cards are Card objects or their text.
    #[staticmethod]
    #[pyo3(signature = (piles, rules=None, *, redeals_left=None))]
    fn from_piles(
        piles: &Bound<PyAny>,
        rules: Option<&Bound<PyAny>>,
        redeals_left: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let rules = RulesArgument::new(rules)?.instead_of(Rules::CRUEL)?;
        let pile =
            |pile: Bound<PyAny>| items(&pile, "a pile", "a list of cards")?.iter().map(card_from).collect();
        let piles: Vec<Vec<Card>> =
            items(piles, "piles", "a list of piles")?.into_iter().map(pile).collect::<PyResult<_>>()?;
        Ok(Self(Position::new(&piles, rules, arguments::optional_byte(redeals_left, "redeals_left")?)?))
    }

    /// The position that a row of a Snapshot's observations shows. It does not hold the rules.
    #[staticmethod]
    #[pyo3(signature = (observation, rules=None))]
    fn from_observation(observation: &Bound<PyAny>, rules: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let rules = RulesArgument::new(rules)?.instead_of(Rules::CRUEL)?;
        let values = items(observation, "observation", "a row of integers")?;
        let byte = |value| Ok(arguments::integer(value, "an observation's value", 0..=255)? as u8);
        let bytes: Vec<u8> = values.iter().map(byte).collect::<PyResult<_>>()?;
        let wrong_size = |_| PyValueError::new_err(format!("an observation has {OBSERVATION_SIZE} values"));
        Ok(Self(position_from_observation(&bytes.try_into().map_err(wrong_size)?, rules)?))
    }

    /// The cards in the order that a redeal would gather them, and so lay them out.
    #[getter]
    fn row<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.play_legal(crate::engine::Move::Redeal).row())
    }

    /// How many of the 48 dealt cards are on the foundations.
    #[getter]
    fn cards_home(&self) -> u8 {
        48 - self.0.tableau().cards.size()
    }

    /// The number of a legal move, as a Batch and the environments take it.
    fn action(&self, r#move: &Bound<PyAny>) -> PyResult<Option<u8>> {
        let made = move_from(r#move)?;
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

    /// The picture that a notebook shows.
    fn _repr_svg_(&self) -> String {
        crate::svg::svg(&self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> pickle::Reduced<'py> {
        pickle::reduce(py, Value::Position(self.0))
    }
}

/// The first items of anything that iterates but text: more than any position has, but not without end.
fn items<'py>(value: &Bound<'py, PyAny>, name: &str, expected: &str) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let items = value.try_iter().ok().filter(|_| arguments::text(value).is_none());
    items.ok_or_else(|| arguments::wrong_type(value, name, expected))?.take(OBSERVATION_SIZE + 1).collect()
}

fn card_from(value: &Bound<PyAny>) -> PyResult<Card> {
    match value.cast::<PyCard>() {
        Ok(card) => Ok(card.get().0),
        Err(_) => Ok(notation::parse_card(&arguments::required_text(value, "a card")?)?),
    }
}

fn deal_from(value: &Bound<PyAny>) -> PyResult<Deal> {
    match arguments::text(value) {
        Some(name) => Ok(notation::parse_deal(&name)?),
        None => arguments::integer(value, "a deal number", 0..=u64::MAX).map(Deal::Number),
    }
}

/// A deal number, a deal's name or a `Position`.
pub fn position_from(value: &Bound<PyAny>, rules: &RulesArgument) -> PyResult<Position> {
    if let Ok(position) = value.cast::<PyPosition>() {
        return rules.confirm(position.get().0);
    }
    let deal = deal_from(value)?;
    Ok(deal.position(rules.instead_of(deal.own_rules())?))
}

/// The opening position of a deal: a number from 0 to 2**64 - 1, or a name such as "pysol:24".
#[pyfunction]
#[pyo3(signature = (deal, rules=None))]
pub fn deal(deal: &Bound<PyAny>, rules: Option<&Bound<PyAny>>) -> PyResult<PyPosition> {
    position_from(deal, &RulesArgument::new(rules)?).map(PyPosition)
}

/// The one spelling of a deal's name.
#[pyfunction]
pub fn deal_name(deal: &Bound<PyAny>) -> PyResult<String> {
    Ok(deal_from(deal)?.to_string())
}
