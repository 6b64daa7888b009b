//! Runs numbered jobs on several threads, with progress and a way to stop.

mod merge;
mod pool;
mod workers;

use std::ops::{ControlFlow, Range};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

pub(crate) use self::merge::Merge;
pub(crate) use self::pool::Pool;
pub(crate) use self::workers::Workers;
use crate::error::{Error, Result};
use crate::limits;

/// How often the caller is asked while it waits for the last jobs of other threads.
const WATCH_EVERY: Duration = Duration::from_millis(50);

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
/// Each thread gets its worker from `new_worker`. The caller's thread works too, and after each of its
/// jobs it calls `watch`. Jobs are taken in order and a job taken is finished, so the jobs done
/// are always the first ones, and the error returned is that of the first job that failed.
pub(crate) fn run_jobs<Worker: FnMut(u64) -> Result<()>>(
    jobs: Range<u64>,
    threads: usize,
    new_worker: impl Fn() -> Worker + Sync,
    watch: &mut dyn FnMut() -> ControlFlow<()>,
) -> Result<bool> {
    let next = AtomicU64::new(jobs.start);
    let stop = AtomicBool::new(false);
    let failures = Mutex::new(Vec::new());
    let work = |watch: &mut dyn FnMut() -> ControlFlow<()>| {
        let mut worker = new_worker();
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
    let helpers = (threads as u64).min(jobs.end - jobs.start).saturating_sub(1);
    std::thread::scope(|scope| {
        // Nothing is sent. The channel closes when the last helper has ended.
        let (is_working, all_working) = channel::<()>();
        for _ in 0..helpers {
            let is_working = is_working.clone();
            let helper = move || {
                work(&mut || ControlFlow::Continue(()));
                drop(is_working);
            };
            // The result does not depend on the number of threads, so fewer will do.
            if std::thread::Builder::new().spawn_scoped(scope, helper).is_err() {
                break;
            }
        }
        drop(is_working);
        work(watch);
        while helpers > 0 && all_working.recv_timeout(WATCH_EVERY) == Err(RecvTimeoutError::Timeout)
        {
            stop.fetch_or(watch().is_break(), Relaxed);
        }
    });
    let failures = failures.into_inner().expect("no worker panics");
    match failures.into_iter().min_by_key(|&(job, _)| job) {
        Some((_, error)) => Err(error),
        None => Ok(stop.into_inner()),
    }
}
