//! Runs long work while other Python threads keep running, and stops it on Ctrl-C or a `cancel` event.

use std::cell::{Cell, OnceCell};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use super::arguments::wrong_type;
use crate::parallel::Stop;

/// Python is asked this often whether to stop. Asking more often would slow the work, because it needs the
/// interpreter's lock, and another Python thread may keep it waiting 5 ms for that.
const POLL_INTERVAL: Duration = Duration::from_millis(30);

/// A `cancel=` argument, which is a `threading.Event` or `None`.
pub struct Cancel {
    /// The event's bound `is_set` method.
    is_set: Option<Py<PyAny>>,
}

impl Cancel {
    pub const NEVER: Self = Self { is_set: None };

    pub fn new(event: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let Some(event) = event else { return Ok(Self::NEVER) };
        let is_set = event.getattr("is_set").map_err(|_| wrong_type(event, "cancel", "a threading.Event"))?;
        Ok(Self { is_set: Some(is_set.unbind()) })
    }

    fn is_set(&self, py: Python) -> PyResult<bool> {
        match &self.is_set {
            Some(is_set) => is_set.call0(py)?.is_truthy(py),
            None => Ok(false),
        }
    }
}

/// Releases the interpreter's lock and runs `work`, which must call its `Stop` now and then to learn
/// whether it should give up.
///
/// If `cancel` is set, the work stops early and its result is returned as usual. If a signal handler raises,
/// as it does on Ctrl-C, the work stops early and the exception is returned in place of its result.
pub fn run_interruptibly<T: Send>(
    py: Python,
    cancel: &Cancel,
    work: impl FnOnce(Stop) -> T + Send,
) -> PyResult<T> {
    let is_cancelled_already = cancel.is_set(py)?;
    py.detach(|| {
        let poller = Poller {
            cancel,
            last_poll: Cell::new(Instant::now()),
            is_stopped: Cell::new(is_cancelled_already),
            exception: OnceCell::new(),
        };
        let result = work(&|| poller.should_stop());
        match poller.exception.into_inner() {
            Some(exception) => Err(exception),
            None => Ok(result),
        }
    })
}

/// Asks Python at intervals whether the work should stop. Once the answer is yes, it stays yes.
struct Poller<'a> {
    cancel: &'a Cancel,
    last_poll: Cell<Instant>,
    is_stopped: Cell<bool>,
    exception: OnceCell<PyErr>,
}

impl Poller<'_> {
    fn should_stop(&self) -> bool {
        if !self.is_stopped.get() && self.last_poll.get().elapsed() >= POLL_INTERVAL {
            self.is_stopped.set(self.ask_python());
            self.last_poll.set(Instant::now());
        }
        self.is_stopped.get()
    }

    fn ask_python(&self) -> bool {
        let answer = Python::try_attach(|py| {
            py.check_signals()?;
            self.cancel.is_set(py)
        });
        match answer {
            Some(Ok(is_cancelled)) => is_cancelled,
            Some(Err(exception)) => {
                self.exception.get_or_init(|| exception);
                true
            }
            // The interpreter is shutting down, so nobody is waiting for the result.
            None => true,
        }
    }
}
