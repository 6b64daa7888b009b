//! Runs a call on a thread of its own, so that Python has its lock back and Ctrl-C works at once.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::{exception, raised};

/// What a call and the Python bots in it share with the waiting caller.
#[derive(Default)]
pub(crate) struct Control {
    is_abandoned: AtomicBool,
    /// Exceptions of Python bots, each with the text that stands for it in the library's error.
    pub(crate) bot_errors: Mutex<Vec<(String, PyErr)>>,
}

impl Control {
    pub(crate) fn flow(&self) -> ControlFlow<()> {
        if self.is_abandoned.load(Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn explained(&self, py: Python<'_>, error: brownopoly::Error) -> PyErr {
        let mut causes = self.bot_errors.lock().expect("no bot panics");
        let Some(at) = causes.iter().position(|(text, _)| error.message().ends_with(text)) else {
            return raised(error);
        };
        let failure = exception("BotError", error.to_string());
        failure.set_cause(py, Some(causes.swap_remove(at).1));
        failure
    }
}

/// After Ctrl-C, rolling and playing stop at their next batch. A solve runs out unheard.
pub(crate) fn run<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Arc<Control>) -> brownopoly::Result<T> + Send + 'static,
) -> PyResult<T> {
    let control = Arc::new(Control::default());
    let (sender, receiver) = channel();
    let (shared, receiver) = (control.clone(), Mutex::new(receiver));
    let wait = |milliseconds| {
        py.detach(|| {
            receiver
                .lock()
                .expect("only this thread locks it")
                .recv_timeout(Duration::from_millis(milliseconds))
        })
    };
    std::thread::Builder::new()
        .stack_size(8 << 20)
        .spawn(move || drop(sender.send(work(&shared))))?;
    loop {
        match wait(50) {
            Ok(result) => return result.map_err(|error| control.explained(py, error)),
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the engine panicked"));
            }
            Err(RecvTimeoutError::Timeout) => py.check_signals().inspect_err(|_| {
                control.is_abandoned.store(true, Relaxed);
                // A moment for Python bots to finish, before the interpreter may shut down.
                drop(wait(200));
            })?,
        }
    }
}
