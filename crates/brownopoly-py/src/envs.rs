//! The learning environment, with its results as NumPy arrays. NumPy is loaded only when one is made.

use std::sync::Arc;

use brownopoly::{BatchArrays, Bot, BotError, Entrant, EnvBuilder, HeatMap, OddsQuery, Reward};
use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray1, PyReadwriteArray2};
use pyo3::prelude::*;

use crate::bots::BuiltInBot;
use crate::errors::{as_json, exception, parsed, raised};
use crate::host::{Raised, interruptible};
use crate::table::Table;

#[pyclass(frozen, module = "brownopoly._native")]
pub(crate) struct Env(brownopoly::Env);

#[pymethods]
impl Env {
    #[new]
    fn new(
        opening: &Table,
        opponents: Vec<PyRef<'_, BuiltInBot>>,
        seat: Option<usize>,
        learn: Option<Vec<String>>,
        helper: &BuiltInBot,
        voluntary_sales: bool,
        reward: &str,
    ) -> PyResult<Self> {
        let opponents: Vec<Entrant> = opponents.iter().map(|bot| bot.entrant.clone()).collect();
        let mut builder = EnvBuilder::new(opening.0.clone())
            .opponents(&opponents)
            .helper(helper.entrant.clone())
            .voluntary_sales(voluntary_sales)
            .reward(parsed::<Reward>(&as_json(&reward))?);
        builder = seat.into_iter().fold(builder, EnvBuilder::seat);
        builder = learn.as_deref().into_iter().fold(builder, EnvBuilder::learn);
        builder.build().map(Self).map_err(raised)
    }

    #[staticmethod]
    fn versions() -> (u32, u32) {
        (brownopoly::Env::ACTIONS_VERSION, brownopoly::Env::OBSERVATION_VERSION)
    }

    fn actions(&self) -> Vec<String> {
        self.0.actions()
    }

    fn fields(&self) -> Vec<String> {
        self.0.fields().to_vec()
    }

    fn episode(&self, seed: u64, number: u64) -> PyResult<Episode> {
        self.0.episode(seed, number).map(Episode).map_err(raised)
    }

    fn restore(&self, saved: &str) -> PyResult<Episode> {
        self.0.restore(saved).map(Episode).map_err(raised)
    }

    fn restore_format_1(&self, seed: u64, number: u64, actions: Vec<i64>) -> PyResult<Episode> {
        self.0.restore_format_1(seed, number, &actions).map(Episode).map_err(raised)
    }

    fn batch(&self, py: Python<'_>, size: usize, seed: u64, threads: usize) -> PyResult<Batch> {
        interruptible(py, |should_stop| self.0.batch_until(size, seed, threads, should_stop))
            .map(Batch)
    }
}

#[pyclass(module = "brownopoly._native")]
pub(crate) struct Episode(brownopoly::Episode);

#[pymethods]
impl Episode {
    fn seat(&self) -> Option<usize> {
        self.0.seat()
    }

    fn learner(&self) -> Option<usize> {
        self.0.learner()
    }

    fn step(&mut self, action: i64) -> PyResult<Vec<f32>> {
        self.0.step(action).map_err(raised)?;
        Ok(self.0.rewards().to_vec())
    }

    fn observe(&self, seat: usize, mut values: PyReadwriteArray1<'_, f32>) -> PyResult<()> {
        self.0.observe(seat, values.as_slice_mut()?);
        Ok(())
    }

    fn mask(&self, seat: usize, mut mask: PyReadwriteArray1<'_, bool>) -> PyResult<()> {
        self.0.mask(seat, mask.as_slice_mut()?);
        Ok(())
    }

    fn is_over_for(&self, seat: usize) -> (bool, bool) {
        self.0.is_over_for(seat)
    }

    fn meaning(&self, action: usize) -> String {
        as_json(&self.0.meaning(action))
    }

    fn table(&self) -> Table {
        Table(self.0.table().clone())
    }

    /// The game's seed and its number.
    fn origin(&self) -> (u64, u64) {
        self.0.origin()
    }

    fn save(&self) -> String {
        self.0.save()
    }

    /// The board as text and as SVG.
    fn board(&self) -> PyResult<(String, String)> {
        let table = self.0.table();
        let odds = OddsQuery::new(table.rules()).solve().map_err(raised)?;
        let map = HeatMap::of_odds(table.rules(), &odds).showing_table(table);
        Ok((map.to_text(false), map.to_svg()))
    }
}

#[pyclass(module = "brownopoly._native")]
pub(crate) struct Batch(brownopoly::Batch);

#[pymethods]
impl Batch {
    fn observe(
        &self,
        mut observations: PyReadwriteArray2<'_, f32>,
        mut masks: PyReadwriteArray2<'_, bool>,
    ) -> PyResult<()> {
        self.0.observe(observations.as_slice_mut()?, masks.as_slice_mut()?);
        Ok(())
    }

    fn step(
        &mut self,
        py: Python<'_>,
        actions: PyReadonlyArray1<'_, i64>,
        mut arrays: StepArrays<'_>,
    ) -> PyResult<()> {
        let actions = actions.as_slice()?;
        let StepArrays(observations, masks, rewards, terminated, truncated, final_observations) =
            &mut arrays;
        let arrays = BatchArrays {
            observations: observations.as_slice_mut()?,
            masks: masks.as_slice_mut()?,
            rewards: rewards.as_slice_mut()?,
            terminated: terminated.as_slice_mut()?,
            truncated: truncated.as_slice_mut()?,
            final_observations: final_observations.as_slice_mut()?,
        };
        interruptible(py, |should_stop| self.0.step_until(actions, arrays, should_stop))
    }

    /// A copy of the game in a row.
    fn episode(&self, row: usize) -> Episode {
        Episode(self.0.episodes()[row].clone())
    }

    fn set_episode(&mut self, row: usize, episode: &Episode) {
        self.0.episodes_mut()[row].clone_from(&episode.0);
    }
}

#[derive(FromPyObject)]
struct StepArrays<'py>(
    PyReadwriteArray2<'py, f32>,
    PyReadwriteArray2<'py, bool>,
    PyReadwriteArray1<'py, f32>,
    PyReadwriteArray1<'py, bool>,
    PyReadwriteArray1<'py, bool>,
    PyReadwriteArray2<'py, f32>,
);

/// A policy with its environment. Python is called only for the decisions that a learner would get.
#[pyclass(frozen, module = "brownopoly._native")]
#[derive(Clone)]
pub(crate) struct PolicyBot {
    env: brownopoly::Env,
    name: String,
    /// Takes a game's seed, and gives the policy for it.
    make: Arc<Py<PyAny>>,
}

fn ask(py: Python<'_>, policy: &Py<PyAny>, observation: &[f32], mask: &[bool]) -> PyResult<i64> {
    policy
        .call1(py, (PyArray1::from_slice(py, observation), PyArray1::from_slice(py, mask)))?
        .extract(py)
}

#[pymethods]
impl PolicyBot {
    #[new]
    fn new(env: &Env, name: String, make: Py<PyAny>) -> Self {
        Self { env: env.0.clone(), name, make: Arc::new(make) }
    }

    /// One answer, with a fresh helper.
    fn decide(&self, py: Python<'_>, table: &Table, policy: Py<PyAny>) -> PyResult<String> {
        let failure = |message: String| exception("InputError", message);
        let decision = table.0.decision().ok_or_else(|| failure("the game is over".to_owned()))?;
        let mut bot = self.env.bot(|observation, mask| Ok(ask(py, &policy, observation, mask)?), 0);
        let action =
            bot.decide(&table.0, decision).map_err(|cause| match cause.downcast::<PyErr>() {
                Ok(raised) => *raised,
                Err(other) => failure(other.to_string()),
            })?;
        Ok(as_json(&action))
    }
}

impl PolicyBot {
    pub(crate) fn entrant(self, raised: &Arc<Raised>) -> Entrant {
        let Self { env, name, make } = self;
        let raised = raised.clone();
        Entrant::new(&name, move |seed| {
            let (make, raised) = (make.clone(), raised.clone());
            let mut made = None;
            let policy = move |observation: &[f32], mask: &[bool]| -> Result<i64, BotError> {
                raised.call_bot(|py| {
                    let policy = match made.take() {
                        Some(policy) => policy,
                        None => make.call1(py, (seed,))?,
                    };
                    ask(py, made.insert(policy), observation, mask)
                })
            };
            env.bot(policy, seed)
        })
    }
}
