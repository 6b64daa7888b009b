//! The verdict on a design, and the search for changes that meet its targets.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use brownopoly::{Balancer, Progress};
use serde::{Deserialize, Serialize};

use super::shared::Given;
use super::tournament::{Player, rounds};
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::input::{Origin, RulesSource};
use crate::response::Response;

/// The verdict on some rules or, with targets, a few changes that meet them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Balance {
    /// The rules.
    pub rules: RulesSource,
    /// The bots, one for each seat or one for all.
    pub players: Option<Vec<Player>>,
    /// The ordinary games behind each verdict.
    pub games: Option<u64>,
    /// The rounds after which a game stops unfinished.
    pub max_rounds: Option<u64>,
    /// The time that a turn takes.
    pub seconds_per_turn: Option<f64>,
    /// The time that kinds of action take, each as `ACTION=SECONDS`.
    pub seconds: Vec<String>,
    /// The numbers of players, as `FEWEST..MOST` or as one number.
    pub seats: Option<String>,
    /// The amount of which every changed one is a multiple.
    pub coin: Option<i64>,
    /// The median length to aim for, in rounds.
    pub rounds: Option<u64>,
    /// The median length to aim for, in minutes.
    pub minutes: Option<u64>,
    /// Whether all seats are to win alike.
    pub fair_seats: bool,
    /// Whether all groups of streets are to be as strong as each other.
    pub even_groups: bool,
    /// More that may change, each as `KEY=LOW..HIGH`.
    pub vary: Vec<String>,
    /// What must not change.
    pub keep: Vec<String>,
    /// Where to write the changed rules.
    pub output: Option<PathBuf>,
    /// The seed, in place of a fresh one.
    pub seed: Option<u64>,
    /// The most threads to use.
    pub threads: Option<usize>,
}

impl Balance {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Response> {
        if self.rounds.is_some() && self.minutes.is_some() {
            return Err(Failure::input("give the length in rounds or in minutes, not both"));
        }
        let rules = context.rules(&self.rules)?;
        let entrants =
            self.players.as_deref().map(|all| Player::entrants(all, context)).transpose()?;
        let mut balancer = Balancer::new(&rules)
            .seed(context.seed(self.seed))
            .fair_seats(self.fair_seats)
            .even_groups(self.even_groups)
            .given(entrants.as_deref(), Balancer::players)
            .given(self.games, Balancer::games)
            .given(self.max_rounds.map(rounds), Balancer::max_rounds)
            .given(self.seconds_per_turn, Balancer::seconds_per_turn)
            .given(self.seats.as_deref().map(seats).transpose()?, Balancer::seats)
            .given(self.coin, Balancer::coin)
            .given(self.rounds.map(rounds), Balancer::rounds)
            .given(self.minutes.map(rounds), Balancer::minutes)
            .given(self.threads, Balancer::threads)
            .given(context.host.split_work(), Balancer::split);
        for text in &self.vary {
            let (key, low, high) = key_and_range(text).ok_or_else(|| {
                Failure::input(format!(
                    "cannot vary `{}`: write a key and two whole numbers, as in jail.fine=0..100",
                    text.escape_debug()
                ))
            })?;
            balancer = balancer.vary(key, low..=high);
        }
        for text in
            self.seconds.iter().flat_map(|all| all.split(',')).filter(|it| !it.trim().is_empty())
        {
            let parts = text
                .split_once('=')
                .and_then(|(action, seconds)| Some((action, seconds.trim().parse().ok()?)));
            let (action, seconds) = parts.ok_or_else(|| {
                Failure::input(format!(
                    "cannot time `{}`: write an action and its whole seconds, as in throw=15",
                    text.escape_debug()
                ))
            })?;
            balancer = balancer.seconds(action, seconds);
        }
        balancer = self.keep.iter().fold(balancer, |balancer, what| balancer.keep(what));

        if !self.asks_for_a_search() {
            let verdict = context.run(
                || balancer.assess_watched(context.watch()),
                |it| {
                    Progress::new("games", it.games + it.edge_games * it.groups.len() as u64, None)
                },
            )?;
            let was_stopped = verdict.interrupted;
            return Ok(Response { was_stopped, ..Response::about(&rules, verdict) });
        }
        let output = context.create(self.output.as_deref())?;
        let mut balanced = context.run(
            || balancer.search_watched(context.watch()),
            |balanced| Progress::new("games", balanced.games_played, None),
        )?;
        let mut failure = None;
        let files = context.host.files();
        // A pipe cannot be read again, so no file can extend it.
        let is_from_a_pipe = matches!(&self.rules.origin, Some(Origin::Named(path)) if files.is_device(path))
            || rules.files().first().is_some_and(|file| files.is_device(file));
        if is_from_a_pipe {
            balanced = balanced.written_whole();
        }
        let has_a_result = (balanced.met && !balanced.interrupted) || !balanced.changes.is_empty();
        if let Some((file, path)) = output.zip(self.output.as_deref()).filter(|_| has_a_result) {
            if !files.is_device(path) && !is_from_a_pipe {
                balanced =
                    balanced.saved_in(files.identity(path).parent().unwrap_or(Path::new("")));
            }
            failure = file.finish_run(&balanced.file, balanced.interrupted).err();
        }
        let changed = Arc::new(balanced.rules().clone());
        Ok(Response {
            was_stopped: balanced.interrupted,
            report_failure: failure,
            changed_file: (self.output.is_none() && !balanced.changes.is_empty())
                .then(|| balanced.file.clone()),
            ..Response::about(&changed, balanced)
        })
    }

    /// Options that only a search takes are an error without a target, which the search reports.
    fn asks_for_a_search(&self) -> bool {
        let has_target =
            self.rounds.or(self.minutes).is_some() || self.fair_seats || self.even_groups;
        has_target
            || self.output.is_some()
            || self.coin.is_some()
            || !self.vary.is_empty()
            || !self.keep.is_empty()
    }
}

fn seats(text: &str) -> Result<RangeInclusive<usize>> {
    let (fewest, most) =
        text.split_once("..").or(text.split_once(['-', '–'])).unwrap_or((text, text));
    let range = fewest.trim().parse().and_then(|fewest| Ok(fewest..=most.trim().parse()?));
    range.map_err(|_| {
        Failure::input(format!(
            "`{}` is no number of players: write one, or a range such as 3..5",
            text.escape_debug()
        ))
    })
}

fn key_and_range(text: &str) -> Option<(&str, i64, i64)> {
    let (key, range) = text.rsplit_once('=')?;
    let (low, high) = range.split_once("..")?;
    let number = |text: &str| text.trim().replace('_', "").parse().ok();
    Some((key, number(low)?, number(high)?))
}
