//! Commands that play whole games under one set of rules.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use brownopoly::{Assessment, ErrorKind, Game, Rules, Standings, Table};
use serde::{Deserialize, Serialize};

use super::balance::Balance;
use super::shared::with_report;
use super::solve::playing_from;
use super::tournament::{Lineup, Tournament, read_position, rounds, usual_seats};
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::input::{Input, RulesSource};
use crate::response::{Content, Response, report_page};
use crate::views::TableView;

/// A tournament between bots.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Play {
    /// The games.
    pub tournament: Tournament,
    /// The saved solution that the bot `perfect` plays from.
    pub solution: Option<Input>,
    /// Where to write every outcome and decision.
    pub log: Option<PathBuf>,
    /// Where to write the result as an HTML page.
    pub report: Option<PathBuf>,
}

impl Play {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Response> {
        let tournament = &self.tournament;
        context.check_standard_input(
            [&tournament.rules],
            tournament.position.iter().chain(&self.solution),
        )?;
        let rules = context.rules(&tournament.rules)?;
        let mut lineup = tournament.lineup(context, &rules)?;
        if let Some(input) = &self.solution {
            let (players, seats) = (tournament.players.as_deref(), lineup.entrants.len());
            lineup.entrants = playing_from(context, (input, &rules), players, seats)?;
        }
        let report = context.create(self.report.as_deref())?;
        let mut log = context.create(self.log.as_deref())?;
        let writer = log.as_mut().map(|log| &mut log.draft as &mut dyn Write);
        let standings = tournament.play(context, &rules, &lineup, writer)?;
        let was_stopped = standings.interrupted;
        if let Some(log) = log {
            log.finish_run("", was_stopped)?;
        }
        let response = Response { was_stopped, ..Response::about(&rules, standings) };
        Ok(with_report(context, report, response))
    }
}

/// A tournament that goes on from a game in progress, under that game's rules.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct PlayOn {
    /// The game's place in [`Attachments::tables`](crate::Attachments::tables).
    pub table: usize,
    /// The games.
    pub tournament: Tournament,
}

impl PlayOn {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Response> {
        let table = context.attached_table(self.table)?;
        let rules = Arc::new(table.rules().clone());
        let lineup = self.tournament.lineup_at(context, &rules, Some(table))?;
        let standings = self.tournament.play(context, &rules, &lineup, None)?;
        let was_stopped = standings.interrupted;
        Ok(Response { was_stopped, ..Response::about(&rules, standings) })
    }
}

/// One HTML page with every answer that applies to the rules.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Report {
    /// Where to write it. Without a path, the response holds it.
    pub output: Option<PathBuf>,
    /// The games, which are played if the rules have deeds or it names players.
    pub tournament: Tournament,
}

/// A report whose verdict is the very one that [`Balance`] gives.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct ReportWith {
    /// The report.
    pub report: Report,
    /// The options of its verdict, without any target.
    pub verdict: Balance,
}

impl ReportWith {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Response> {
        self.report.run_with(context, |_, _| match self.verdict.run(context) {
            Ok(response) => response
                .into_result()
                .map(Some)
                .ok_or_else(|| Failure::input("the verdict of a report takes no targets")),
            Err(failure) if failure.kind == ErrorKind::TooLarge => Ok(None),
            Err(failure) => Err(failure),
        })
    }
}

impl Report {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Response> {
        self.run_with(context, |rules, lineup| self.tournament.verdict(context, rules, lineup))
    }

    fn run_with(
        &self,
        context: &Context<'_>,
        judge: impl FnOnce(&Rules, &Lineup) -> Result<Option<Assessment>>,
    ) -> Result<Response> {
        let tournament = &self.tournament;
        context.check_standard_input([&tournament.rules], &tournament.position)?;
        let rules = context.pictured_rules(&tournament.rules)?;
        let lineup = tournament.lineup(context, &rules)?;
        let output = context.create(self.output.as_deref())?;
        let mut report = brownopoly::Report::new(&rules)
            .exact_answers_watched(context.watch())
            .map_err(|error| Failure::of_odds(error, &tournament.rules))?;
        let plays = match &tournament.players {
            Some(players) => !players.is_empty(),
            None => tournament.position.is_some() || report.wants_a_tournament(),
        };
        let mut seed = None;
        let mut was_stopped = false;
        if plays {
            let standings = tournament.play(context, &rules, &lineup, None)?;
            report = report.standings(&standings);
            seed = Some(standings.seed);
            was_stopped = standings.interrupted;
        }
        let is_a_whole_game = plays || (tournament.players.is_none() && report.wants_a_verdict());
        if is_a_whole_game
            && tournament.position.is_none()
            && !was_stopped
            && let Some(verdict) = judge(&rules, &lineup)?
        {
            report = report.verdict(&verdict);
            seed = Some(verdict.seed);
            was_stopped = verdict.interrupted;
        }
        let page = report_page(report, seed, context.host);
        let content = match output {
            Some(file) => file.finish_run(&page, was_stopped).map(|()| Content::nothing())?,
            None => Content::text(page),
        };
        Ok(Response { was_stopped, ..Response::about(&rules, content) })
    }
}

/// Adds up the results of different games of one tournament.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Merge {
    /// One result.
    pub first: Standings,
    /// The other.
    pub second: Standings,
}

impl Merge {
    pub(crate) fn run(&self) -> Result<Response> {
        Ok(Response::new(self.first.clone().merged(&self.second)?))
    }
}

/// One game, for the front end to step through.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct NewGame {
    /// The rules.
    pub rules: RulesSource,
    /// The number of players, in place of that of the position or the rules.
    pub players: Option<usize>,
    /// The rounds after which it stops unfinished.
    pub max_rounds: Option<u64>,
    /// Where it starts from.
    pub position: Option<Input>,
    /// The seed, in place of a fresh one.
    pub seed: Option<u64>,
}

impl NewGame {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Response> {
        let table = self.table(context)?;
        let rules = Arc::new(table.rules().clone());
        let game = Game::at(table, context.seed(self.seed))?;
        Ok(Response { game: Some(Box::new(game)), ..Response::about(&rules, Content::nothing()) })
    }

    /// The table as it is set up, before anything has happened at it.
    pub(crate) fn show(&self, context: &Context<'_>) -> Result<Response> {
        let table = self.table(context)?;
        let response = Response::of_data(&TableView::of(&table, &[]));
        Ok(Response { table: Some(table), ..response })
    }

    pub(crate) fn table(&self, context: &Context<'_>) -> Result<Table> {
        context.check_standard_input([&self.rules], &self.position)?;
        let rules = context.rules(&self.rules)?;
        let position = read_position(context, self.position.as_ref())?;
        let players = self.players.unwrap_or_else(|| usual_seats(&rules, position.as_ref()));
        let max_rounds = self.max_rounds.map_or(Game::usual_max_rounds(&rules), rounds);
        Ok(Table::opening(&rules, players, max_rounds, position.as_ref())?)
    }
}
