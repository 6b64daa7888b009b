//! Splits long work between several instances of the library that share no memory, such as a
//! browser's workers.
//!
//! They cannot wait for each other in the middle of a run. So each runs the same work up to its first
//! batch of games, plays its part of that, and stops. The caller hands all parts to all of them, and
//! they start again. Work is deterministic, so each comes to the same batch, takes its results as
//! given, and goes on to the next.

use std::sync::{Mutex, MutexGuard};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};
use crate::progress::cancelled;
use crate::text::as_json;

/// One instance's part in a tournament, a comparison, advice or a balance that it is given to.
///
/// ```
/// use brownopoly::{Entrant, Rules, SplitWork, Tournament};
///
/// let (rules, traders) = (Rules::preset("classic")?, vec![Entrant::load("trader")?; 2]);
/// let tournament = Tournament::new(&rules, &traders).games(100);
/// let play = |split: &SplitWork| split.run(|| tournament.split(split).run());
/// let mut instances = [SplitWork::new(0, 2), SplitWork::new(1, 2)];
/// let parts = instances.iter().map(|it| play(it).unwrap_err()).collect();
/// instances[0].add_batch(parts);
/// assert_eq!(play(&instances[0]).unwrap()?, tournament.run()?);
/// # Ok::<(), brownopoly::Error>(())
/// ```
#[derive(Debug)]
pub struct SplitWork {
    part: u64,
    parts: u64,
    /// Every instance's result for each batch so far.
    batches: Vec<Vec<String>>,
    is_stopped: bool,
    run: Mutex<Run>,
}

/// How far one run of the work has come.
#[derive(Debug, Default)]
struct Run {
    passed_batches: usize,
    /// This instance's part of the first batch that is not known.
    own_result: Option<String>,
}

impl SplitWork {
    /// For the instance with this number, from 0, among so many.
    pub fn new(part: u32, parts: u32) -> Self {
        let (part, parts) = (part.into(), parts.max(1).into());
        Self { part, parts, batches: Vec::new(), is_stopped: false, run: Mutex::default() }
    }

    /// Takes what [`run`](Self::run) gave every instance, in their order.
    pub fn add_batch(&mut self, results: Vec<String>) {
        self.batches.push(results);
    }

    /// Has this instance end the work alone, with the batches that are known, as if its `watch` had
    /// broken after them.
    pub fn stop(&mut self) {
        self.is_stopped = true;
    }

    /// Whether the work has been stopped, and the run has used up the known batches.
    pub(crate) fn is_over(&self) -> bool {
        self.is_stopped && self.current_run().passed_batches > self.batches.len()
    }

    /// Runs work whose builders have been given this split. Gives its result if all its batches are
    /// known, and else this instance's part of the next.
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> std::result::Result<T, String> {
        let result = work();
        std::mem::take(&mut *self.current_run()).own_result.map_or(Ok(result), Err)
    }

    fn current_run(&self) -> MutexGuard<'_, Run> {
        self.run.lock().expect("no work is done under this lock")
    }

    /// The result of the next batch, merged from every instance's part. `own_part` gets the number
    /// of this instance and how many there are. Until all parts are known, the run is cancelled.
    pub(crate) fn batch<T: Serialize + DeserializeOwned>(
        split: Option<&Self>,
        own_part: impl FnOnce(u64, u64) -> Result<T>,
        merge: impl Fn(&mut T, T),
    ) -> Result<T> {
        let Some(split) = split else { return own_part(0, 1) };
        let passed = split.current_run().passed_batches;
        split.current_run().passed_batches += 1;
        if let Some([first, others @ ..]) = split.batches.get(passed).map(Vec::as_slice) {
            let read = |text: &String| {
                serde_json::from_str(text)
                    .map_err(|_| Error::input("the parts of the work do not fit together"))
            };
            let mut whole = read(first)?;
            for other in others {
                merge(&mut whole, read(other)?);
            }
            return Ok(whole);
        }
        if split.is_stopped {
            return own_part(0, 1);
        }
        if split.current_run().own_result.is_none() {
            let result = own_part(split.part, split.parts)?;
            split.current_run().own_result = Some(as_json(&result));
        }
        Err(cancelled())
    }
}
