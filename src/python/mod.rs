//! The extension module `cruel._core`. It only converts values and delegates, and no other module knows PyO3.
//!
//! The doc comment of anything that Python can see is its docstring, and is written for a Python programmer.
//! `python/cruel/_core.pyi` repeats these docstrings for editors, and a test keeps the two the same.

#![allow(
    clippy::doc_lazy_continuation,
    reason = "Markdown takes the `>>>` of a Python example for a quotation"
)]

mod arguments;
mod batch;
mod card;
mod cause;
mod coach;
mod errors;
mod interrupt;
mod limits;
mod method;
mod moves;
mod pickle;
mod pool;
mod position;
mod records;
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
        arguments::cores,
        batch::{PyGames, read_line},
        card::PyCard,
        coach::{difficulty, explain, find_deal, hint, judge_moves, puzzle_among, puzzle_from, review},
        errors::{
            CruelError, FormatError, IllegalMoveError, LayoutError, NotationError, ProofError, ReadingWarning,
        },
        limits::PyLimits,
        method::{look_ahead, method_line},
        moves::{PyMove, parse_moves},
        pickle::load_value,
        pool::PyPool,
        position::{PyPosition, deal, deal_name},
        rules::PyRules,
        simulate::PySimulator,
        solve::{prove, solve, solve_many},
        source::PySource,
        text::decode_text,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        let py = module.py();
        super::errors::set_default_attributes(py)?;
        module.add("RESTRICTIONS", PyTuple::new(py, super::solve::restriction_names())?)?;
        module.add("POLICIES", PyTuple::new(py, super::simulate::policy_names())?)
    }
}
