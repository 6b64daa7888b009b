//! The interpreter as the host of a request.
//!
//! The work is done on the caller's thread, with the interpreter's lock released. So Ctrl-C reaches
//! a Python bot as it does any Python code, and no thread outlives the call.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use brownopoly::{BotError, Progress};
use brownopoly_app::{Disk, Failure, FileSystem, Host, Notice};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::errors::{exception, raised};

/// Taking the interpreter's lock may mean a wait, so signals are checked no more often.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// What Python code has raised during one call, on any thread.
#[derive(Default)]
pub(crate) struct Raised(Mutex<Exceptions>);

#[derive(Default)]
struct Exceptions {
    /// One that ends the call as it is, such as `KeyboardInterrupt` or `SystemExit`.
    interruption: Option<PyErr>,
    /// Those of bots, each with the text that stands for it in the library's error.
    of_bots: Vec<(String, PyErr)>,
}

impl Raised {
    fn exceptions(&self) -> MutexGuard<'_, Exceptions> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.exceptions().interruption.is_some()
    }

    /// Runs a bot's Python code, unless the call has been interrupted.
    pub(crate) fn call_bot<T>(
        &self,
        call: impl FnOnce(Python<'_>) -> PyResult<T>,
    ) -> Result<T, BotError> {
        if self.is_interrupted() {
            return Err("the call was interrupted".into());
        }
        Python::attach(|py| call(py).map_err(|error| self.keep_from_bot(py, error).into()))
    }

    /// Keeps a bot's exception, and gives the text for the library's error.
    fn keep_from_bot(&self, py: Python<'_>, error: PyErr) -> String {
        let text = error.to_string().replace(char::is_control, " ");
        if error.is_instance_of::<PyException>(py) {
            self.exceptions().of_bots.push((text.clone(), error));
        } else {
            self.exceptions().interruption.get_or_insert(error);
        }
        text
    }

    fn conclude<T>(&self, py: Python<'_>, result: Result<T, Failure>) -> PyResult<T> {
        let Exceptions { interruption, of_bots } = std::mem::take(&mut *self.exceptions());
        if let Some(interruption) = interruption {
            return Err(interruption);
        }
        result.map_err(|failure| {
            let Some((_, cause)) =
                of_bots.into_iter().find(|(text, _)| failure.message.ends_with(text))
            else {
                return raised(failure);
            };
            let error = exception("BotError", failure.message);
            error.set_cause(py, Some(cause));
            error
        })
    }
}

pub(crate) struct Interpreter {
    pub(crate) raised: Arc<Raised>,
    last_signal_check: Cell<Instant>,
    pub(crate) warnings: RefCell<Vec<String>>,
}

/// Does `work` without the interpreter's lock.
pub(crate) fn hosted<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Interpreter) -> Result<T, Failure> + Send,
) -> PyResult<T> {
    let raised = Arc::new(Raised::default());
    let result = py.detach(|| {
        work(&Interpreter {
            raised: raised.clone(),
            last_signal_check: Cell::new(Instant::now()),
            warnings: RefCell::default(),
        })
    });
    raised.conclude(py, result)
}

/// Does `work` without the interpreter's lock, and gives it a way to ask from any thread whether
/// Ctrl-C has been pressed.
pub(crate) fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&(dyn Fn() -> bool + Sync)) -> brownopoly::Result<T> + Send,
) -> PyResult<T> {
    let interruption = OnceLock::new();
    let (caller, last_check) = (thread::current().id(), Mutex::new(Instant::now()));
    let should_stop = || {
        // Python sees signals only on its main thread.
        if thread::current().id() == caller {
            let mut last_check = last_check.lock().unwrap_or_else(PoisonError::into_inner);
            if last_check.elapsed() >= SIGNAL_INTERVAL {
                if let Err(error) = Python::attach(|py| py.check_signals()) {
                    interruption.get_or_init(|| error);
                }
                *last_check = Instant::now();
            }
        }
        interruption.get().is_some()
    };
    let result = py.detach(|| work(&should_stop));
    interruption.into_inner().map_or_else(|| result.map_err(raised), Err)
}

impl Host for Interpreter {
    fn files(&self) -> &dyn FileSystem {
        &Disk
    }

    fn progress(&self, _: Progress) -> ControlFlow<()> {
        if self.last_signal_check.get().elapsed() >= SIGNAL_INTERVAL {
            if let Err(interruption) = Python::attach(|py| py.check_signals()) {
                self.raised.exceptions().interruption.get_or_insert(interruption);
            }
            self.last_signal_check.set(Instant::now());
        }
        if self.raised.is_interrupted() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Ctrl-C raises `KeyboardInterrupt`, which has no place for a result.
    fn takes_partial_results(&self) -> bool {
        false
    }

    fn notify(&self, notice: Notice<'_>) {
        let mut warnings = self.warnings.borrow_mut();
        match notice {
            Notice::Faults(faults) => warnings.extend(faults.iter().map(ToString::to_string)),
            Notice::Warning(warning) => warnings.push(warning.to_owned()),
            Notice::Remark(remark) => Python::attach(|py| {
                // A remark is not worth a failure.
                let _ = py.import("logging").and_then(|it| {
                    it.call_method1("getLogger", ("brownopoly",))?.call_method1("info", (remark,))
                });
            }),
            Notice::Drafting | Notice::RunStarted | Notice::RunEnded(_) => {}
        }
    }
}
