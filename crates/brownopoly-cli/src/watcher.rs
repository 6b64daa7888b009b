//! The progress of a long run.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use brownopoly::Progress;
use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};

use crate::console::note;
use crate::interrupt;

/// Shows the progress of a long run on a terminal, and turns Ctrl-C into a request to stop.
pub(crate) struct Watcher {
    unit: &'static str,
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Watcher {
    pub(crate) fn new(unit: &'static str) -> Self {
        interrupt::ask_first();
        Self { unit, started: Instant::now(), bar: None }
    }

    pub(crate) fn watch(&mut self, progress: Progress) -> ControlFlow<()> {
        if self.started.elapsed() > Duration::from_millis(500) {
            let bar = self.bar.get_or_insert_with(|| {
                let template = match progress.total {
                    Some(_) => "{wide_bar} {percent}% {human_pos} {msg}, {eta} left",
                    None => "{spinner} {human_pos} {msg} in {elapsed}",
                };
                ProgressBar::new(progress.total.unwrap_or(u64::MAX))
                    .with_style(ProgressStyle::with_template(template).expect("it is well formed"))
                    .with_message(self.unit)
                    .with_finish(ProgressFinish::AndClear)
            });
            bar.set_position(progress.done);
        }
        if interrupt::was_asked() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Clears the bar, and gives the speed of a run that was long enough to time.
    pub(crate) fn finish(self, done: u64) {
        drop(self.bar);
        let seconds = self.started.elapsed().as_secs_f64();
        if seconds >= 0.05 && std::env::var_os("BROWNOPOLY_NO_TIMINGS").is_none() {
            let (unit, rate) = (self.unit, HumanCount((done as f64 / seconds) as u64));
            note(format_args!("{} {unit} in {seconds:.2} s, {rate} a second", HumanCount(done)));
        }
    }
}
