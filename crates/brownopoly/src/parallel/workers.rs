//! Long work as batches of numbered jobs, which threads and the instances of a split share.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::merge::Merge;
use super::run_jobs;
use crate::error::Result;
use crate::progress::{Monitor, Progress, cancelled, monitored};
use crate::split_work::SplitWork;

const LEAST_BATCH: u64 = 320;

/// Runs the batches of one piece of work, and reports how far it has come.
pub(crate) struct Workers<'a> {
    threads: usize,
    split: Option<&'a SplitWork>,
    watch: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    /// The stage, and the units of it that earlier batches have done.
    pub(crate) progress: Progress,
    /// Whether `watch` has broken.
    pub(crate) is_stopped: bool,
}

impl<'a> Workers<'a> {
    pub(crate) fn new(
        threads: usize,
        split: Option<&'a SplitWork>,
        watch: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Self {
        Self { threads, split, watch, progress: Progress::new("games", 0, None), is_stopped: false }
    }

    pub(crate) fn begin(&mut self, unit: &'static str) {
        self.progress = Progress::new(unit, 0, None);
    }

    /// Says how many more units the stage will have.
    pub(crate) fn expect(&mut self, total: u64) {
        self.progress.total = Some(self.progress.done + total);
    }

    /// The most units for the stage's next batch. A split that is stopped keeps only whole batches,
    /// but each batch starts its work anew. So they grow, and a stop loses at most a third.
    pub(crate) fn batch_size(&self) -> u64 {
        self.split.map_or(u64::from(u32::MAX), |_| (self.progress.done / 2).max(LEAST_BATCH))
    }

    /// Reports the stage with so many units more than have been counted.
    fn report(&mut self, more: u64) -> ControlFlow<()> {
        let progress = Progress { done: self.progress.done + more, ..self.progress };
        self.is_stopped = self.is_stopped
            || self.split.is_some_and(SplitWork::is_over)
            || (self.watch)(progress).is_break();
        if self.is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Does work between two batches, which can be cancelled but counts for no unit.
    pub(crate) fn monitored<T>(&mut self, work: impl FnOnce(Monitor<'_>) -> T) -> T {
        monitored(|_| self.report(0), work)
    }

    /// Does slow work that has no jobs just once, where a split would repeat it in every run.
    pub(crate) fn once<T: Serialize + DeserializeOwned>(
        &mut self,
        work: impl FnOnce(Monitor<'_>) -> Result<T>,
    ) -> Result<T> {
        SplitWork::batch(self.split, |_, _| self.monitored(work), |_, _| ())
    }

    /// Cuts numbered units, such as games, into jobs and merges what those give into `blank`. Each
    /// thread gets its worker from `new_worker`. After a stop, the sum is that of the first jobs.
    pub(crate) fn sum<T, Worker: FnMut(Range<u64>) -> Result<T>>(
        &mut self,
        units: Range<u64>,
        per_job: u64,
        blank: T,
        new_worker: impl Fn() -> Worker + Sync,
    ) -> Result<T>
    where
        T: Merge + Send + Serialize + DeserializeOwned,
    {
        let jobs = units.end.saturating_sub(units.start).div_ceil(per_job);
        let split = self.split;
        let own_part = |part: u64, parts: u64| {
            let finished = Mutex::new((blank, 0));
            let lock = || finished.lock().expect("no worker panics");
            let new_worker = || {
                let mut worker = new_worker();
                move |own_job: u64| {
                    let first = units.start + (part + own_job * parts) * per_job;
                    let end = units.end.min(first + per_job);
                    let result = worker(first..end)?;
                    lock().merge((result, end - first));
                    Ok(())
                }
            };
            let own_jobs = jobs.saturating_sub(part).div_ceil(parts);
            run_jobs(0..own_jobs, self.threads, new_worker, &mut || {
                let done = lock().1;
                self.report(done)
            })?;
            Ok(finished.into_inner().expect("no worker panics"))
        };
        let (sum, done) = SplitWork::batch(split, own_part, Merge::merge)?;
        self.progress.done += done;
        Ok(sum)
    }

    /// The result of each job in their order, with jobs as in [`sum`](Self::sum). A stop cancels them.
    pub(crate) fn map<T, Worker: FnMut(Range<u64>) -> Result<T>>(
        &mut self,
        units: Range<u64>,
        per_job: u64,
        new_worker: impl Fn() -> Worker + Sync,
    ) -> Result<Vec<T>>
    where
        T: Send + Serialize + DeserializeOwned,
    {
        let results = self.sum(units, per_job, BTreeMap::new(), || {
            let mut worker = new_worker();
            move |units: Range<u64>| Ok(BTreeMap::from([(units.start, worker(units)?)]))
        })?;
        if self.is_stopped { Err(cancelled()) } else { Ok(results.into_values().collect()) }
    }
}
