//! Builds the results whose classes are written in Python, such as `cruel.Solution` and `cruel.Verdict`.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyTuple};

use crate::coach::{Difficulty, Verdict};

/// Looks a class up by its public name in `cruel`.
fn public_class<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    static PACKAGE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    PACKAGE.get_or_try_init(py, || py.import("cruel").map(Bound::unbind))?.bind(py).getattr(name)
}

/// Makes an instance of a public dataclass. `fields` is a struct that derives `IntoPyObject`, and its fields
/// become the keyword arguments.
pub fn record<'py>(
    py: Python<'py>,
    class_name: &str,
    fields: impl IntoPyObject<'py, Output = Bound<'py, PyDict>, Error = PyErr>,
) -> PyResult<Bound<'py, PyAny>> {
    public_class(py, class_name)?.call((), Some(&fields.into_pyobject(py)?))
}

/// Items that reach Python as a tuple. A plain `Vec` would become a list, which cannot be hashed.
pub struct Tuple<T>(pub Vec<T>);

impl<'py, T: IntoPyObject<'py>> IntoPyObject<'py> for Tuple<T> {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        PyTuple::new(py, self.0)
    }
}

impl<'py> IntoPyObject<'py> for Verdict {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        // Each member is looked up once, since a small search takes only microseconds.
        static MEMBERS: [PyOnceLock<Py<PyAny>>; 3] = [const { PyOnceLock::new() }; 3];
        let name = match self {
            Self::Winnable => "WINNABLE",
            Self::Unwinnable => "UNWINNABLE",
            Self::Unknown => "UNKNOWN",
        };
        let look_up = || public_class(py, "Verdict")?.getattr(name).map(Bound::unbind);
        Ok(MEMBERS[self as usize].get_or_try_init(py, look_up)?.bind(py).clone())
    }
}

impl<'py> IntoPyObject<'py> for Difficulty {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        public_class(py, "Difficulty")?.call1((self.name(),))
    }
}
