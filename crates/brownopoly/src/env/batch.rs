//! Many games that are stepped at once, each of which starts again when it is over.

use super::episode::{Episode, NEVER, ShouldStop};
use super::workers::Workers;
use crate::error::{Error, Result};
use crate::progress::cancelled;

/// The games that a thread takes at a time.
const ROWS_PER_PART: usize = 4;

/// Games against the same opponents. The game in row `r` is followed by the one numbered `size` higher.
#[derive(Clone, Debug)]
pub struct Batch {
    episodes: Vec<Episode>,
    /// A bit for each action that a row allowed after the last step, or nothing if a game may have
    /// changed since. Looking into each game instead would take it out of its own thread's cache.
    allowed: Vec<u64>,
    /// Whether a step was stopped, with some games moved on and others not.
    is_half_stepped: bool,
    workers: Workers,
    fields: usize,
    actions: usize,
}

/// Where a step of a batch puts its results. Each array has one row for each game.
#[derive(Debug)]
pub struct BatchArrays<'a> {
    /// What each learner sees. Where a game has just ended, that is the next game.
    pub observations: &'a mut [f32],
    /// The actions that each learner may take, in the game that it sees.
    pub masks: &'a mut [bool],
    /// The learner's reward for this step.
    pub rewards: &'a mut [f32],
    /// Whether the game has ended for the learner by its rules.
    pub terminated: &'a mut [bool],
    /// Whether the game has reached the limit on rounds.
    pub truncated: &'a mut [bool],
    /// The last observation of each game that has ended. The other rows are left as they are.
    pub final_observations: &'a mut [f32],
}

impl Batch {
    pub(super) fn new(
        episodes: Vec<Episode>,
        threads: usize,
        fields: usize,
        actions: usize,
    ) -> Self {
        let workers = Workers::new(threads.min(episodes.len().div_ceil(ROWS_PER_PART)));
        Self { episodes, allowed: Vec::new(), is_half_stepped: false, workers, fields, actions }
    }

    /// The batch's games, as they stand.
    pub fn episodes(&self) -> &[Episode] {
        &self.episodes
    }

    /// The batch's games, to start them again or to bring them to where stored ones were.
    pub fn episodes_mut(&mut self) -> &mut [Episode] {
        self.allowed.clear();
        &mut self.episodes
    }

    /// Writes every learner's observation and mask.
    ///
    /// # Panics
    ///
    /// If an array has not one row for each game.
    pub fn observe(&self, observations: &mut [f32], masks: &mut [bool]) {
        let size = self.episodes.len();
        assert_eq!([observations.len(), masks.len()], [size * self.fields, size * self.actions]);
        let rows = observations.chunks_mut(self.fields).zip(masks.chunks_mut(self.actions));
        for (episode, (observation, mask)) in self.episodes.iter().zip(rows) {
            let seat = episode.learner().unwrap_or_default();
            episode.observe(seat, observation);
            episode.mask(seat, mask);
        }
    }

    /// Takes one action in each game. If any is not allowed, no game changes.
    ///
    /// # Panics
    ///
    /// If one of `arrays` has not one row for each game.
    pub fn step(&mut self, actions: &[i64], arrays: BatchArrays<'_>) -> Result<()> {
        self.step_until(actions, arrays, NEVER)
    }

    /// A [`step`](Self::step) that is cancelled as soon as `should_stop` says so, on any thread.
    /// The batch then takes no further steps.
    pub fn step_until(
        &mut self,
        actions: &[i64],
        arrays: BatchArrays<'_>,
        should_stop: &(dyn Fn() -> bool + Sync),
    ) -> Result<()> {
        if self.is_half_stepped {
            return Err(Error::input(
                "the last step was stopped in the middle, so reset the batch",
            ));
        }
        let (size, fields, count) = (self.episodes.len(), self.fields, self.actions);
        let words = count.div_ceil(64);
        self.allowed.resize(size * words, 0);
        self.check(actions, words)?;
        let mut rest = arrays;
        let rows = (self.episodes.chunks_mut(ROWS_PER_PART))
            .zip(self.allowed.chunks_mut(ROWS_PER_PART * words))
            .zip(actions.chunks(ROWS_PER_PART));
        let mut parts = Vec::from_iter(rows.map(|((episodes, allowed), actions)| Part {
            arrays: rest.split_off(episodes.len(), fields, count),
            episodes,
            allowed,
            actions,
            result: Ok(()),
        }));
        self.workers.for_each(&mut parts, |part| {
            if should_stop() {
                part.result = Err(cancelled());
                return;
            }
            part.allowed.fill(0);
            let games = part.episodes.iter_mut().zip(part.allowed.chunks_mut(words));
            part.result = games.zip(part.actions).try_for_each(|((episode, allowed), &action)| {
                let row = part.arrays.split_off(1, fields, count);
                step_one(episode, action, size as u64, row, should_stop)?;
                episode.allowed().iter().for_each(|at| allowed[at / 64] |= 1 << (at % 64));
                Ok(())
            });
        });
        let result = parts.into_iter().try_for_each(|part| part.result);
        self.is_half_stepped = result.is_err();
        result
    }

    fn check(&self, actions: &[i64], words: usize) -> Result<()> {
        let size = self.episodes.len();
        if actions.len() != size {
            return Err(Error::input(format!(
                "a batch of {size} games takes {size} actions, not {}",
                actions.len()
            )));
        }
        for (row, (allowed, &action)) in self.allowed.chunks(words).zip(actions).enumerate() {
            let word = usize::try_from(action).ok().and_then(|at| allowed.get(at / 64));
            if word.is_none_or(|word| word >> (action % 64) & 1 == 0) {
                let checked = self.episodes[row].check(action);
                checked.map_err(|error| error.at(format!("row {row} of the batch")))?;
            }
        }
        Ok(())
    }
}

/// Some rows of a step.
struct Part<'a> {
    episodes: &'a mut [Episode],
    allowed: &'a mut [u64],
    actions: &'a [i64],
    arrays: BatchArrays<'a>,
    result: Result<()>,
}

fn step_one(
    episode: &mut Episode,
    action: i64,
    size: u64,
    row: BatchArrays<'_>,
    should_stop: ShouldStop<'_>,
) -> Result<()> {
    episode.step_until(action, should_stop)?;
    let seat = episode.learner().unwrap_or_default();
    row.rewards[0] = episode.rewards()[seat];
    (row.terminated[0], row.truncated[0]) = episode.is_over_for(seat);
    if episode.seat().is_none() {
        episode.observe(seat, row.final_observations);
        let (seed, number) = episode.origin();
        episode.restart_until(seed, number.wrapping_add(size), should_stop)?;
    }
    let seat = episode.learner().unwrap_or_default();
    episode.observe(seat, row.observations);
    episode.mask(seat, row.masks);
    Ok(())
}

impl<'a> BatchArrays<'a> {
    /// Takes so many rows off the front.
    fn split_off(&mut self, rows: usize, fields: usize, actions: usize) -> Self {
        fn front<'a, T>(array: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            array.split_off_mut(..count).expect("each array has a row for each game")
        }
        Self {
            observations: front(&mut self.observations, rows * fields),
            masks: front(&mut self.masks, rows * actions),
            rewards: front(&mut self.rewards, rows),
            terminated: front(&mut self.terminated, rows),
            truncated: front(&mut self.truncated, rows),
            final_observations: front(&mut self.final_observations, rows * fields),
        }
    }
}
