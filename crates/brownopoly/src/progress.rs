//! How long work reports its progress, and learns that it should stop.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;

use crate::error::{Error, ErrorKind, Result};

/// Arithmetic steps between two reports: a few milliseconds' worth.
const WORK_BETWEEN_REPORTS: usize = 1 << 20;

/// How far a long run has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The rolls, games or other units that are finished.
    pub done: u64,
    /// How many there will be, if that is known.
    pub total: Option<u64>,
    /// What is counted, such as "rolls". An exact answer has several stages, each with its own unit.
    pub unit: &'static str,
}

impl Progress {
    /// `done` units of `total`.
    pub fn new(unit: &'static str, done: u64, total: Option<u64>) -> Self {
        Self { done, total, unit }
    }
}

/// The handle through which a solver reports. It is cheap enough to call for every state.
#[derive(Clone, Copy)]
pub(crate) struct Monitor<'a>(Option<&'a dyn Fn(usize, Progress) -> ControlFlow<()>>);

impl Monitor<'_> {
    /// For work that nobody watches.
    pub(crate) const NONE: Monitor<'static> = Monitor(None);

    /// Records so many arithmetic steps. The error means that the work is cancelled.
    #[inline]
    pub(crate) fn report(self, work: usize, progress: Progress) -> Result<()> {
        match self.0 {
            Some(listener) if listener(work, progress).is_break() => Err(cancelled()),
            _ => Ok(()),
        }
    }
}

pub(crate) fn cancelled() -> Error {
    Error::new(ErrorKind::Cancelled, "the work was cancelled")
}

/// A `watch` that never stops the work.
pub(crate) fn carry_on(_: Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// Does `work` with a monitor that calls `watch` now and then. Once that breaks, every report fails.
pub(crate) fn monitored<T>(
    watch: impl FnMut(Progress) -> ControlFlow<()>,
    work: impl FnOnce(Monitor<'_>) -> T,
) -> T {
    let watch = RefCell::new(watch);
    let unreported = Cell::new(0usize);
    let answer = Cell::new(ControlFlow::Continue(()));
    let listener = |steps: usize, progress: Progress| {
        unreported.set(unreported.get().saturating_add(steps));
        if unreported.get() >= WORK_BETWEEN_REPORTS && answer.get().is_continue() {
            unreported.set(0);
            answer.set(watch.borrow_mut()(progress));
        }
        answer.get()
    };
    work(Monitor(Some(&listener)))
}
