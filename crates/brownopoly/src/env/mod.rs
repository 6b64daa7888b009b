//! Whole games for programs that learn: actions as numbers with a mask, observations and rewards.

mod actions;
mod batch;
mod episode;
mod fields;
mod interface;
mod observation;
mod offers;
mod policy;
mod questions;
mod scripts;
mod setup;
mod workers;

use std::sync::Arc;

use derive_setters::Setters;

pub use self::batch::{Batch, BatchArrays};
pub use self::episode::Episode;
use self::episode::{NEVER, nothing_to_learn};
use self::interface::{Interface, Prompt};
use self::policy::PolicyBot;
pub use self::setup::Reward;
use self::setup::Setup;
use crate::error::{Error, Result};
use crate::game::Table;
use crate::ids::Seat;
use crate::limits;
use crate::parallel;
use crate::strategy::{Bot, BotError, BuiltInBot, Entrant};
use crate::text::grouped;

/// One of so many games has to have a decision for a learner.
const TRIAL_GAMES: usize = 300;

/// The options of an [`Env`].
///
/// ```
/// use brownopoly::{Entrant, EnvBuilder, Rules, Table};
///
/// let opening = Table::opening(&Rules::preset("classic")?, 2, 200, None)?;
/// let env = EnvBuilder::new(opening).opponents(&[Entrant::load("trader")?]).build()?;
/// let mut episode = env.episode(7, 0)?;
/// let mut mask = vec![false; env.actions().len()];
/// while let Some(seat) = episode.seat() {
///     episode.mask(seat, &mut mask);
///     episode.step(mask.iter().position(|&is_allowed| is_allowed).unwrap() as i64)?;
/// }
/// # Ok::<(), brownopoly::Error>(())
/// ```
#[derive(Clone, Debug, Setters)]
#[setters(strip_option)]
#[must_use]
pub struct EnvBuilder {
    #[setters(skip)]
    opening: Table,
    #[setters(skip)]
    opponents: Vec<Entrant>,
    /// The seat of a learner with opponents, from 0, in place of one that is drawn for each game.
    seat: Option<usize>,
    #[setters(skip)]
    topics: Option<Vec<String>>,
    /// The built-in bot that answers what a learner is not asked, in place of `trader`.
    helper: Option<Entrant>,
    /// Whether a learner may mortgage, and sell buildings, when it has no debt.
    voluntary_sales: bool,
    /// What a learner is paid for.
    reward: Reward,
}

/// The actions and observations of one game's rules, from which episodes and batches are made.
#[derive(Clone, Debug)]
pub struct Env(Arc<Setup>);

impl EnvBuilder {
    /// Every game starts from this table, which gives the rules, the players and the limit on
    /// rounds. Every seat learns every kind of question, and is paid for winning.
    pub fn new(opening: Table) -> Self {
        Self {
            opening,
            opponents: Vec::new(),
            seat: None,
            topics: None,
            helper: None,
            voluntary_sales: false,
            reward: Reward::Win,
        }
    }

    /// Built-in bots for all seats but one, in the order in which they follow the learner.
    pub fn opponents(self, opponents: &[Entrant]) -> Self {
        Self { opponents: opponents.to_vec(), ..self }
    }

    /// The kinds of question that a learner is asked: `manage`, `buy`, `bid`, `jail`, `debt`,
    /// `trade`, `choose` and `shortage`. The helper answers the others.
    pub fn learn(self, topics: &[String]) -> Self {
        Self { topics: Some(topics.to_vec()), ..self }
    }

    /// Checks the options, and tries a game.
    pub fn build(&self) -> Result<Env> {
        self.check()?;
        for asks_first_roll in [false, self.topics.is_none()] {
            let env = self.env(asks_first_roll)?;
            if Episode::blank(env.0.clone()).try_restart(0, 0, TRIAL_GAMES, NEVER)? {
                return Ok(env);
            }
        }
        Err(nothing_to_learn())
    }

    fn check(&self) -> Result<()> {
        let (rules, players) = (self.opening.rules(), self.opening.players().len());
        if rules.size() > limits::ENV_SQUARES {
            let most = grouped(limits::ENV_SQUARES as u64);
            return Err(Error::too_large(format!("an environment takes up to {most} squares")));
        }
        if !self.opponents.is_empty() {
            self.opening.check_seats(self.opponents.len() + 1)?;
        }
        if self.seat.is_some_and(|seat| seat >= players) {
            return Err(Error::input(format!("the seat must be 0 to {}", players - 1)));
        }
        if self.reward == Reward::Worth && !rules.has_money() {
            return Err(Error::input("these rules have no money, so there is no worth to reward"));
        }
        self.opponents.iter().chain(&self.helper).try_for_each(Entrant::check_is_built_in)
    }

    fn env(&self, asks_first_roll: bool) -> Result<Env> {
        let mut opening = self.opening.clone();
        opening.forget_intentions();
        opening.rules.compile_moves();
        let interface =
            Interface::new(opening.rules(), self.topics.as_deref(), self.voluntary_sales)?;
        let mut fields = Vec::new();
        interface.observe(&opening, Seat::FIRST, None, &mut fields);
        Ok(Env(Arc::new(Setup {
            opening,
            interface,
            opponents: self.opponents.clone(),
            helper: self.helper.clone().map_or_else(|| Entrant::load("trader"), Ok)?,
            seat: self.seat.map(Seat::new),
            reward: self.reward,
            asks_first_roll,
            fields,
        })))
    }
}

impl Env {
    /// A number that changes if the same rules and players ever get other actions, or these other
    /// meanings.
    pub const ACTIONS_VERSION: u32 = 1;
    /// A number that changes if the same rules and players ever get other fields in an
    /// observation, or these other meanings.
    pub const OBSERVATION_VERSION: u32 = 1;

    /// The name of each action.
    pub fn actions(&self) -> Vec<String> {
        self.0.interface.actions.names(self.0.opening.rules())
    }

    /// The name of each field of an observation.
    pub fn fields(&self) -> &[String] {
        &self.0.fields
    }

    /// The game with this seed and number, at a learner's first decision.
    pub fn episode(&self, seed: u64, number: u64) -> Result<Episode> {
        let mut episode = Episode::blank(self.0.clone());
        episode.restart(seed, number).map(|()| episode)
    }

    /// The game that [`Episode::save`] wrote, even if the bots have changed since. They then only
    /// forget what they have offered.
    pub fn restore(&self, text: &str) -> Result<Episode> {
        let mut episode = Episode::blank(self.0.clone());
        episode.restore(text).map(|()| episode)
    }

    /// The game that a pickle of format 1 held, which has only the learners' actions. The bots of
    /// that time play up to there, and today's from there on.
    pub fn restore_format_1(&self, seed: u64, number: u64, actions: &[i64]) -> Result<Episode> {
        let Setup { opponents, helper, .. } = &*self.0;
        let opponents = opponents.iter().cloned().map(Entrant::as_in_format_1).collect();
        let then =
            Setup { opponents, helper: helper.clone().as_in_format_1(), ..(*self.0).clone() };
        let mut episode = Self(Arc::new(then)).episode(seed, number)?;
        actions.iter().try_for_each(|&action| episode.step(action))?;
        self.restore(&episode.save())
    }

    /// The first so many games of a seed. The number of threads does not change them.
    pub fn batch(&self, size: usize, seed: u64, threads: usize) -> Result<Batch> {
        self.batch_until(size, seed, threads, NEVER)
    }

    /// A [`batch`](Self::batch) whose making is cancelled as soon as `should_stop` says so.
    pub fn batch_until(
        &self,
        size: usize,
        seed: u64,
        threads: usize,
        should_stop: &(dyn Fn() -> bool + Sync),
    ) -> Result<Batch> {
        let fields = self.fields().len();
        if self.0.opponents.is_empty() {
            return Err(Error::input("a batch needs opponents"));
        }
        let most = limits::BATCH_GAMES.min(limits::BATCH_VALUES / fields);
        if !(1..=most).contains(&size) {
            let most = grouped(most as u64);
            return Err(Error::input(format!("a batch of these games takes 1 to {most} of them")));
        }
        let threads = parallel::thread_count(Some(threads))?;
        let episodes = (0..size as u64).map(|number| {
            let mut episode = Episode::blank(self.0.clone());
            episode.restart_until(seed, number, should_stop).map(|()| episode)
        });
        let actions = self.0.interface.actions.count();
        Ok(Batch::new(episodes.collect::<Result<_>>()?, threads, fields, actions))
    }

    /// A bot that plays as a learner here would, with a policy that turns an observation and a
    /// mask into an action. `seed` is the helper's. [`Entrant::new`] enters it in a tournament.
    pub fn bot<Policy>(&self, policy: Policy, seed: u64) -> impl Bot + use<Policy>
    where
        Policy: FnMut(&[f32], &[bool]) -> std::result::Result<i64, BotError>,
    {
        let helper = BuiltInBot::new(&self.0.helper, seed).expect("it was checked to be built in");
        PolicyBot { setup: self.0.clone(), policy, helper, prompt: Prompt::default() }
    }
}
