//! The threads of a batch. They stay between its steps, since starting one takes as long as dozens of games' steps.

use std::process;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// How long the caller stays awake for the helpers' last parts, since waking it would take longer than those.
const STAY_AWAKE: Duration = Duration::from_micros(200);

#[derive(Debug)]
pub(super) struct Workers {
    /// The number of threads, the caller's included.
    threads: usize,
    /// The other threads, with the process that started them.
    helpers: Option<(u32, ThreadPool)>,
}

impl Workers {
    pub(super) fn new(threads: usize) -> Self {
        Self { threads, helpers: None }
    }

    /// Does a job on each part. A thread has the same parts each time, which keeps them in its
    /// cache, and then takes others' from their far end.
    pub(super) fn for_each<T: Send>(&mut self, parts: &mut [T], job: impl Fn(&mut T) + Sync) {
        let share = parts.len().div_ceil(self.threads);
        let Some(helpers) = self.helpers() else { return parts.iter_mut().for_each(job) };
        let queues: Vec<_> = parts.chunks_mut(share).map(|it| Mutex::new(it.iter_mut())).collect();
        let work = |thread: usize| {
            for (place, queue) in queues.iter().cycle().skip(thread).take(queues.len()).enumerate()
            {
                let take = || {
                    let mut queue = queue.lock().expect("no job holds a lock");
                    if place == 0 { queue.next() } else { queue.next_back() }
                };
                std::iter::from_fn(take).for_each(&job);
            }
        };
        let at_work = AtomicUsize::new(helpers.current_num_threads());
        helpers.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, helper| {
                work(helper.index() + 1);
                at_work.fetch_sub(1, Relaxed);
            });
            work(0);
            let start = Instant::now();
            while at_work.load(Relaxed) > 0 && start.elapsed() < STAY_AWAKE {
                std::thread::yield_now();
            }
        });
    }

    /// The games do not depend on the threads, so the caller's will do if no others can be started.
    fn helpers(&mut self) -> Option<&ThreadPool> {
        self.forget_after_fork();
        if self.helpers.is_none() && self.threads > 1 {
            match ThreadPoolBuilder::new().num_threads(self.threads - 1).build() {
                Ok(pool) => self.helpers = Some((process::id(), pool)),
                Err(_) => self.threads = 1,
            }
        }
        self.helpers.as_ref().map(|(_, pool)| pool)
    }

    /// A forked process has none of the threads. Even dropping their pool could wait for one's lock.
    fn forget_after_fork(&mut self) {
        std::mem::forget(self.helpers.take_if(|(starter, _)| *starter != process::id()));
    }
}

impl Clone for Workers {
    fn clone(&self) -> Self {
        Self::new(self.threads)
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.forget_after_fork();
    }
}
