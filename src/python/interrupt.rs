//! Runs long work with the interpreter released, while still hearing Ctrl-C and a `cancel` event.

use std::cell::{Cell, OnceCell};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use super::arguments::wrong_type;
use crate::parallel::Stop;

/// Each look takes the interpreter's lock, which another Python thread may hold for 5 ms.
const BETWEEN_LOOKS: Duration = Duration::from_millis(30);

/// Raises what a signal handler raised; a set `cancel` only makes the `Stop` say so from then on.
pub fn detached<T: Send>(
    py: Python,
    cancel: Option<&Bound<PyAny>>,
    work: impl FnOnce(Stop) -> T + Send,
) -> PyResult<T> {
    let is_set = |event: &Bound<PyAny>| {
        event
            .getattr("is_set")
            .map_err(|_| wrong_type(event, "cancel", "a threading.Event"))
            .map(Bound::unbind)
    };
    let is_set = cancel.map(is_set).transpose()?;
    let is_cancelled =
        |py: Python| is_set.as_ref().map_or(Ok(false), |is_set| is_set.call0(py)?.is_truthy(py));
    let cancelled_already = is_cancelled(py)?;
    py.detach(|| {
        let last_look = Cell::new(Instant::now());
        let stopped = Cell::new(cancelled_already);
        let raised = OnceCell::new();
        let result = work(&|| {
            if !stopped.get() && last_look.get().elapsed() >= BETWEEN_LOOKS {
                // An interpreter that is shutting down cannot be attached to, and wants no answer.
                let look = Python::try_attach(|py| py.check_signals().and_then(|()| is_cancelled(py)));
                stopped.set(look.unwrap_or(Ok(true)).unwrap_or_else(|error| raised.set(error).is_ok()));
                last_look.set(Instant::now());
            }
            stopped.get()
        });
        raised.into_inner().map_or(Ok(result), Err)
    })
}
