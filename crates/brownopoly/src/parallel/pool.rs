//! Threads for work whose pieces are too short to start a thread for each.

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// Its threads end with it. With one thread, all work stays on the caller's.
pub(crate) struct Pool(Option<ThreadPool>);

impl Pool {
    pub(crate) fn new(threads: usize) -> Self {
        // No result depends on the number of threads, so one will do if no more can be had.
        Self(
            (threads > 1)
                .then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok())
                .flatten(),
        )
    }

    /// Does work that often [joins](Self::join), which is quicker from inside the pool.
    pub(crate) fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.0 {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// Does two pieces of work, at the same time if a thread is free.
    pub(crate) fn join<T: Send>(
        &self,
        first: impl FnOnce() -> T + Send,
        second: impl FnOnce() -> T + Send,
    ) -> (T, T) {
        match &self.0 {
            Some(pool) => pool.join(first, second),
            None => (first(), second()),
        }
    }
}
