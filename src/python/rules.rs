//! `cruel.Rules`, and the `rules=` argument that most functions take.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyMappingProxy, PyTuple};

use super::{arguments, errors::CruelError, pickle};
use crate::engine::{Build, Position, Redeal, RedealWhen, Rules, codec::Value};
use crate::notation;

/// A set of rules. `Rules()` is standard Cruel, and each keyword changes one rule.
///
/// The property of the same name describes each keyword, and a choice that does not exist raises
/// `ValueError`. Any function that takes rules also takes their text, which `str` gives and
/// `Rules.parse` reads. `Rules.NAMES` lists the named sets, and `Rules.OPTIONS` maps each keyword
/// to its choices.
///
/// >>> print(Rules(max_redeals=2, runs=True))
/// perseverance
#[pyclass(name = "Rules", module = "cruel", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyRules(pub Rules);

/// A `rules=` argument.
pub enum RulesArgument {
    Omitted,
    Given(Rules),
    /// Text such as "max_redeals=2" changes the rules that a deal or a layout already has, so it cannot be
    /// parsed until those are known.
    Text(String),
}

impl RulesArgument {
    pub fn new(value: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let Some(value) = value else { return Ok(Self::Omitted) };
        if let Ok(rules) = value.cast::<PyRules>() {
            return Ok(Self::Given(rules.get().0));
        }
        let text = arguments::text(value)
            .ok_or_else(|| arguments::wrong_type(value, "rules", "Rules or their text"))?;
        Ok(Self::Text(text.into_owned()))
    }

    /// Returns the rules to play by, for a deal or a layout that has these rules of its `own`.
    pub fn applied_to(&self, own: Rules) -> crate::Result<Rules> {
        match self {
            Self::Omitted => Ok(own),
            Self::Given(rules) => Ok(*rules),
            Self::Text(text) => notation::parse_rules(text, own),
        }
    }

    /// Refuses rules that differ from a position's own, since the rules of a position cannot be changed.
    pub fn check_matches(&self, position: &Position) -> PyResult<()> {
        let own = position.rules();
        let given = self.applied_to(own)?;
        if own == given {
            return Ok(());
        }
        let [own, given] = [own, given].map(notation::rules_text);
        Err(CruelError::new_err(format!("this game is played by the rules {own}, so it cannot take {given}")))
    }
}

#[pymethods]
impl PyRules {
    /// The names of the rule sets that `Rules.parse` knows.
    #[classattr]
    #[pyo3(name = "NAMES")]
    fn names(py: Python<'_>) -> PyResult<Bound<'_, PyTuple>> {
        // The aliases name further sets, which can be read but are never written under those names.
        PyTuple::new(py, [&Rules::NAMED[..], &notation::ALIASES].concat().into_iter().map(|(name, _)| name))
    }

    /// A mapping from each keyword of `Rules` to its choices, with the default first.
    #[classattr]
    #[pyo3(name = "OPTIONS")]
    fn options(py: Python<'_>) -> PyResult<Bound<'_, PyMappingProxy>> {
        let redeal_limits: Vec<_> = [None].into_iter().chain((0..=u8::MAX).map(Some)).collect();
        // These are in the order of `notation::OPTIONS`.
        let choices: [_; notation::OPTIONS.len()] = [
            PyTuple::new(py, Redeal::ALL.map(Redeal::name))?,
            PyTuple::new(py, RedealWhen::ALL.map(RedealWhen::name))?,
            PyTuple::new(py, redeal_limits)?,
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

    /// Read rules from a name, from changes such as "max_redeals=2", or from both.
    ///
    /// Commas separate the parts, and `Rules.NAMES` lists the names. Without a name, the changes
    /// apply to standard Cruel. Text that cannot be read raises `NotationError`.
    ///
    /// >>> Rules.parse("perseverance,build=alternate")
    /// Rules(max_redeals=2, build='alternate', runs=True)
    #[staticmethod]
    fn parse(text: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self(notation::parse_rules(&arguments::required_text(text, "text")?, Rules::CRUEL)?))
    }

    /// How a redeal gathers the piles before it deals them again in fours.
    ///
    /// "bottom_up" takes the piles from first to last, each from its bottom card. "top_down" takes
    /// each from its top card instead. "reverse" takes them from last to first, each from its top.
    #[getter]
    fn redeal(&self) -> &'static str {
        self.0.redeal.name()
    }

    /// When a redeal is allowed: "anytime", or "stuck" if it must wait until no card can move.
    #[getter]
    fn redeal_when(&self) -> &'static str {
        self.0.redeal_when.name()
    }

    /// How many redeals a game may use, from 0 to 255, or None if there is no limit.
    #[getter]
    fn max_redeals(&self) -> Option<u8> {
        self.0.max_redeals
    }

    /// How cards are built down on the piles: in the same "suit", or in "alternate" colours.
    #[getter]
    fn build(&self) -> &'static str {
        self.0.build.name()
    }

    /// Whether several cards at the top of a pile may move together if they are in build order.
    #[getter]
    fn runs(&self) -> bool {
        self.0.runs
    }

    fn __str__(&self) -> String {
        notation::rules_text(self.0)
    }

    fn __repr__(&self) -> String {
        let (rules, defaults) = (self.0, Rules::CRUEL);
        let mut keywords = Vec::new();
        if rules.redeal != defaults.redeal {
            keywords.push(format!("redeal='{}'", self.redeal()));
        }
        if rules.redeal_when != defaults.redeal_when {
            keywords.push(format!("redeal_when='{}'", self.redeal_when()));
        }
        if let Some(max_redeals) = rules.max_redeals {
            keywords.push(format!("max_redeals={max_redeals}"));
        }
        if rules.build != defaults.build {
            keywords.push(format!("build='{}'", self.build()));
        }
        if rules.runs {
            keywords.push("runs=True".into());
        }
        format!("Rules({})", keywords.join(", "))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> pickle::Reduced<'py> {
        pickle::reduce(py, Value::Rules(self.0))
    }
}
