//! Runs numbered jobs on several threads, with progress and a way to stop.

use std::ops::{ControlFlow, Range};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::error::{Error, Result};
use crate::limits;

/// How far a long run has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The rolls or games finished.
    pub done: u64,
    /// How many there will be, if that is known.
    pub total: Option<u64>,
}

/// The number of threads to use: `wanted`, or one for each core.
pub(crate) fn thread_count(wanted: Option<usize>) -> Result<usize> {
    match wanted {
        Some(count) if !(1..=limits::THREADS).contains(&count) => {
            Err(Error::input(format!("the number of threads must be 1 to {}", limits::THREADS)))
        }
        _ if cfg!(not(feature = "threads")) => Ok(1),
        Some(count) => Ok(count),
        None => Ok(std::thread::available_parallelism().map_or(1, usize::from)),
    }
}

/// Runs each job once, and says whether `watch` cut the run short.
///
/// Each thread gets its worker from `hire`. The caller's thread works too, and after each of its
/// jobs it calls `watch`. Jobs are taken in order and a job taken is finished, so the jobs done
/// are always the first ones, and the error returned is that of the first job that failed.
pub(crate) fn run_jobs<Worker: FnMut(u64) -> Result<()>>(
    jobs: Range<u64>,
    threads: usize,
    hire: impl Fn() -> Worker + Sync,
    watch: &mut dyn FnMut() -> ControlFlow<()>,
) -> Result<bool> {
    let next = AtomicU64::new(jobs.start);
    let stop = AtomicBool::new(false);
    let failures = Mutex::new(Vec::new());
    let work = |watch: &mut dyn FnMut() -> ControlFlow<()>| {
        let mut worker = hire();
        while !stop.load(Relaxed) {
            let job = next.fetch_add(1, Relaxed);
            if job >= jobs.end {
                break;
            }
            if let Err(error) = worker(job) {
                failures.lock().expect("no worker panics").push((job, error));
                stop.store(true, Relaxed);
            } else if watch().is_break() {
                stop.store(true, Relaxed);
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..(threads as u64).min(jobs.end - jobs.start) {
            let helper = || work(&mut || ControlFlow::Continue(()));
            // The result does not depend on the number of threads, so fewer will do.
            if std::thread::Builder::new().spawn_scoped(scope, helper).is_err() {
                break;
            }
        }
        work(watch);
    });
    let failures = failures.into_inner().expect("no worker panics");
    match failures.into_iter().min_by_key(|&(job, _)| job) {
        Some((_, error)) => Err(error),
        None => Ok(stop.into_inner()),
    }
}
