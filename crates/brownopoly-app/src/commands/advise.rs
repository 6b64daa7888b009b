//! What to do in a position.

use std::sync::Arc;

use brownopoly::{Adviser, Progress, Rules, Topic};
use serde::{Deserialize, Serialize};

use super::shared::Given;
use super::solve::playing_from;
use super::tournament::{Player, read_position};
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::input::{Input, RulesSource};
use crate::response::Response;

/// Advice for the player who is to move.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Advise {
    /// The rules.
    pub rules: RulesSource,
    /// The position.
    pub position: Option<Input>,
    /// The question, in place of the one that the position raises.
    pub about: Option<Topic>,
    /// The deeds that the player gives in a trade, by name or index.
    pub give: Option<Vec<String>>,
    /// Those that they get, or the one that they could buy.
    pub take: Option<Vec<String>>,
    /// What they pay in the trade. Below 0 they get it.
    pub cash: Option<i64>,
    /// The partner, by name or by number from 1.
    pub with: Option<String>,
    /// The total that the player has just thrown, for advice on the decision that it brings.
    pub throw: Option<i32>,
    /// A saved solution, which makes the advice exact.
    pub solution: Option<Input>,
    /// The bots that play on, one for each seat or one for all.
    pub players: Option<Vec<Player>>,
    /// The most games for one option.
    pub games: Option<u64>,
    /// The seed, in place of a fresh one.
    pub seed: Option<u64>,
    /// The most threads to use.
    pub threads: Option<usize>,
}

impl Advise {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Response> {
        context.check_standard_input([&self.rules], self.position.iter().chain(&self.solution))?;
        let rules = context.rules(&self.rules)?;
        let position = read_position(context, self.position.as_ref())?
            .ok_or_else(|| Failure::input("advice needs a position"))?;
        let partner = self.with.as_deref().map(|name| position.find_player(name)).transpose()?;
        let adviser = Adviser::new(&rules, &position).given(partner, Adviser::with);
        self.ask(context, &rules, adviser.given(self.throw, Adviser::throw), position.players())
    }

    fn ask(
        &self,
        context: &Context<'_>,
        rules: &Arc<Rules>,
        adviser: Adviser<'_>,
        seats: usize,
    ) -> Result<Response> {
        let squares = |names: &Option<Vec<String>>| -> brownopoly::Result<Vec<usize>> {
            names.iter().flatten().map(|name| rules.find_square(name.trim())).collect()
        };
        let (give, take) = (squares(&self.give)?, squares(&self.take)?);
        let players = self.players.as_deref();
        let entrants = match &self.solution {
            Some(input) => Some(playing_from(context, (input, rules), players, seats)?),
            None => players.map(|all| Player::entrants(all, context)).transpose()?,
        };
        let adviser = adviser
            .give(&give)
            .take(&take)
            .seed(context.seed(self.seed))
            .given(self.about, Adviser::about)
            .given(self.cash, Adviser::cash)
            .given(entrants.as_deref(), Adviser::players)
            .given(self.games, Adviser::games)
            .given(self.threads, Adviser::threads)
            .given(context.host.split_work(), Adviser::split);
        let advice = context.run(
            || adviser.run_watched(context.watch()),
            |advice| Progress::new("games", advice.games, None),
        )?;
        Ok(Response::about(rules, advice))
    }
}

/// Advice at the decision that a game in progress has come to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct AdviseOn {
    /// The game's place in [`Attachments::tables`](crate::Attachments::tables).
    pub table: usize,
    /// The players' names.
    pub names: Vec<String>,
    /// The partner's seat in a trade, from 0.
    pub partner: Option<usize>,
    /// The other options. Its rules, position and partner are not used.
    pub advise: Advise,
}

impl AdviseOn {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Response> {
        let table = context.attached_table(self.table)?;
        let adviser = Adviser::at_table(table, &self.names).given(self.partner, Adviser::with);
        self.advise.ask(context, &Arc::new(table.rules().clone()), adviser, table.players().len())
    }
}
