//! The extension module `cruel._core`. It only converts and delegates; nothing else knows PyO3.

mod arguments;
mod batch;
mod card;
mod cause;
mod coach;
mod errors;
mod interrupt;
mod moves;
mod pickle;
mod pool;
mod position;
mod rules;
mod simulate;
mod solve;
mod source;
mod text;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    use pyo3::{prelude::*, types::PyTuple};

    #[pymodule_export]
    use super::{
        batch::{PyGames, read_line},
        card::PyCard,
        coach::{explain, hint, puzzle},
        errors::{CruelError, FormatError, IllegalMoveError, LayoutError, NotationError, ProofError},
        moves::{PyMove, parse_moves},
        pickle::load_value,
        pool::PyPool,
        position::{PyPosition, deal, deal_name},
        rules::PyRules,
        simulate::PySimulator,
        solve::{PyOptions, difficulty, find_deal, prove, solve, solve_many},
        source::PySource,
        text::decode_text,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        module.py().get_type::<IllegalMoveError>().setattr("cause", module.py().None())?;
        for name in ["line", "column"] {
            module.py().get_type::<CruelError>().setattr(name, module.py().None())?;
        }
        module.add(
            "RESTRICTIONS",
            PyTuple::new(module.py(), crate::solver::Restriction::NAMED.map(|(name, _)| name))?,
        )?;
        module.add("POLICIES", PyTuple::new(module.py(), super::simulate::policy_names())?)
    }
}
