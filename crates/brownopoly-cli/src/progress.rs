//! The progress bar, and the speed of a run.

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use brownopoly::Progress;
use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};

use crate::console::note;

/// Work that is over sooner gets no bar, which would only flicker.
const DELAY: Duration = Duration::from_millis(500);
/// The clock says little about a shorter run.
const MIN_TIMED_SECONDS: f64 = 0.05;

pub(crate) struct ProgressDisplay {
    started: Instant,
    /// The bar, and the unit that it counts.
    bar: Option<(ProgressBar, &'static str)>,
    is_wanted: bool,
}

impl ProgressDisplay {
    pub(crate) fn start() -> Self {
        Self { started: Instant::now(), bar: None, is_wanted: true }
    }

    pub(crate) fn show(&mut self, progress: Progress) {
        if !self.is_wanted || self.started.elapsed() < DELAY {
            return;
        }
        self.bar.take_if(|(_, unit)| *unit != progress.unit);
        let (bar, _) = self.bar.get_or_insert_with(|| (new_bar(progress), progress.unit));
        bar.set_length(progress.total.unwrap_or(u64::MAX));
        bar.set_position(progress.done);
    }

    /// Removes the bar until the next report.
    pub(crate) fn hide(&mut self) {
        self.bar = None;
    }

    /// Shows no more bars if output is printed to the same screen meanwhile.
    pub(crate) fn make_way_for_output(&mut self) {
        self.is_wanted = !std::io::stdout().is_terminal();
    }

    /// Gives the speed of a run that was long enough to time.
    pub(crate) fn finish(self, Progress { done, unit, .. }: Progress) {
        drop(self.bar);
        let seconds = self.started.elapsed().as_secs_f64();
        if seconds >= MIN_TIMED_SECONDS && std::env::var_os("BROWNOPOLY_NO_TIMINGS").is_none() {
            let rate = HumanCount((done as f64 / seconds) as u64);
            note(format_args!("{} {unit} in {seconds:.2} s, {rate} a second", HumanCount(done)));
        }
    }
}

fn new_bar(progress: Progress) -> ProgressBar {
    let template = match progress.total {
        Some(_) => "{wide_bar} {percent}% {human_pos} {msg}, {eta} left",
        None => "{spinner} {human_pos} {msg} in {elapsed}",
    };
    ProgressBar::no_length()
        .with_style(ProgressStyle::with_template(template).expect("it is well formed"))
        .with_message(progress.unit)
        .with_finish(ProgressFinish::AndClear)
}
