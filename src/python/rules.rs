use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyMappingProxy, PyTuple};

use super::{arguments, errors::CruelError, pickle};
use crate::engine::{Build, Position, Redeal, RedealWhen, Rules, codec::Value};
use crate::notation;

/// A rule set. Wherever one is taken, so is its text: "perseverance,build=alternate".
#[pyclass(name = "Rules", module = "cruel", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyRules(pub Rules);

/// A `rules=` argument. Text may be overrides alone, so its meaning waits for the target's own rules.
pub enum RulesArgument {
    Own,
    Given(Rules),
    Text(String),
}

impl RulesArgument {
    pub fn new(value: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let Some(value) = value else { return Ok(Self::Own) };
        if let Ok(rules) = value.cast::<PyRules>() {
            return Ok(Self::Given(rules.get().0));
        }
        let text = arguments::text(value)
            .ok_or_else(|| arguments::wrong_type(value, "rules", "Rules or their text"))?;
        Ok(Self::Text(text.into_owned()))
    }

    pub fn instead_of(&self, own: Rules) -> crate::Result<Rules> {
        match self {
            Self::Own => Ok(own),
            Self::Given(rules) => Ok(*rules),
            Self::Text(text) => notation::parse_rules(text, own),
        }
    }

    /// A position carries its rules, so any that are given must be the same.
    pub fn confirm(&self, position: Position) -> PyResult<Position> {
        let (own, given) = (position.rules(), self.instead_of(position.rules())?);
        if own == given {
            return Ok(position);
        }
        let [own, given] = [own, given].map(notation::rules_text);
        Err(CruelError::new_err(format!("this game is played by the rules {own}, so it cannot take {given}")))
    }
}

#[pymethods]
impl PyRules {
    /// The names of the rule sets.
    #[classattr]
    #[pyo3(name = "NAMES")]
    fn names(py: Python<'_>) -> PyResult<Bound<'_, PyTuple>> {
        PyTuple::new(py, [&Rules::NAMED[..], &notation::ALIASES].concat().into_iter().map(|(name, _)| name))
    }

    /// Each keyword with its choices, the default first.
    #[classattr]
    #[pyo3(name = "OPTIONS")]
    fn options(py: Python<'_>) -> PyResult<Bound<'_, PyMappingProxy>> {
        let limits: Vec<_> = [None].into_iter().chain((0..=u8::MAX).map(Some)).collect();
        let choices: [_; notation::OPTIONS.len()] = [
            PyTuple::new(py, Redeal::ALL.map(Redeal::name))?,
            PyTuple::new(py, RedealWhen::ALL.map(RedealWhen::name))?,
            PyTuple::new(py, limits)?,
            PyTuple::new(py, Build::ALL.map(Build::name))?,
            PyTuple::new(py, [false, true])?,
        ];
        Ok(PyMappingProxy::new(py, notation::OPTIONS.into_iter().zip(choices).into_py_dict(py)?.as_mapping()))
    }

    #[new]
    #[pyo3(signature = (*, redeal="bottom_up", redeal_when="anytime", max_redeals=None, build="suit", runs=false))]
    fn new(
        redeal: &str,
        redeal_when: &str,
        max_redeals: Option<&Bound<PyAny>>,
        build: &str,
        runs: bool,
    ) -> PyResult<Self> {
        let max_redeals = arguments::optional_byte(max_redeals, "max_redeals")?;
        let mut rules = Rules { max_redeals, runs, ..Rules::CRUEL };
        for (option, value) in [("redeal", redeal), ("redeal_when", redeal_when), ("build", build)] {
            notation::set_rule(&mut rules, option, value)?;
        }
        Ok(Self(rules))
    }

    /// Read a name ("cruel", "pysol", "reverse", "perseverance") and overrides, parted by commas.
    #[staticmethod]
    fn parse(text: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self(notation::parse_rules(&arguments::required_text(text, "text")?, Rules::CRUEL)?))
    }

    /// How a redeal gathers the piles: "bottom_up", "top_down" or "reverse".
    #[getter]
    fn redeal(&self) -> &'static str {
        self.0.redeal.name()
    }

    /// "anytime", or "stuck" if a redeal must wait until no card can move.
    #[getter]
    fn redeal_when(&self) -> &'static str {
        self.0.redeal_when.name()
    }

    /// The redeals that a game may use, or None for no limit.
    #[getter]
    fn max_redeals(&self) -> Option<u8> {
        self.0.max_redeals
    }

    /// Piles build down in "suit", or in "alternate" colours.
    #[getter]
    fn build(&self) -> &'static str {
        self.0.build.name()
    }

    /// Whether the top part of a pile that is in build order may move as one.
    #[getter]
    fn runs(&self) -> bool {
        self.0.runs
    }

    fn __str__(&self) -> String {
        notation::rules_text(self.0)
    }

    fn __repr__(&self) -> String {
        let (rules, usual) = (self.0, Rules::CRUEL);
        let keywords = [
            (rules.redeal != usual.redeal).then(|| format!("redeal='{}'", self.redeal())),
            (rules.redeal_when != usual.redeal_when).then(|| format!("redeal_when='{}'", self.redeal_when())),
            rules.max_redeals.map(|most| format!("max_redeals={most}")),
            (rules.build != usual.build).then(|| format!("build='{}'", self.build())),
            rules.runs.then(|| "runs=True".into()),
        ];
        format!("Rules({})", keywords.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> pickle::Reduced<'py> {
        pickle::reduce(py, Value::Rules(self.0))
    }
}
