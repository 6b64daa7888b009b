//! The exact answers.

use std::path::PathBuf;

use brownopoly::{CashQuery, HeatMap, OddsQuery, Per, ReachQuery, Rules, ValueQuery};
use serde::{Deserialize, Serialize};

use super::shared::{Given, at_least_one, write};
use super::tournament::read_position;
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::input::{Input, RulesSource};
use crate::response::{Form, Response};

/// The exact odds of resting on each square.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "OddsRequest"))]
#[serde(default, deny_unknown_fields)]
pub struct Odds {
    /// The rules.
    pub rules: RulesSource,
    /// Whether to count rolls or turns.
    pub per: Per,
    /// How many squares lead the answer.
    pub top: Option<usize>,
    /// Asks where the token is after so many rolls or turns, in place of the long run.
    pub after: Option<u64>,
    /// The square to start from, by name or index.
    pub from: Option<String>,
    /// Whether to give exact fractions too.
    pub fractions: bool,
    /// Other rules, to give the differences from.
    pub against: Option<RulesSource>,
}

impl Odds {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Response> {
        context.check_standard_input(self.against.iter().chain([&self.rules]), None)?;
        let against = self.against.as_ref().map(|other| context.rules(other)).transpose()?;
        let rules = context.rules(&self.rules)?;
        let query = OddsQuery::new(&rules)
            .per(self.per)
            .fractions(self.fractions)
            .given(at_least_one("top", self.top)?, OddsQuery::top)
            .given(self.after, OddsQuery::after)
            .given(find_square(&rules, &self.from)?, OddsQuery::from)
            .given(against.as_deref(), OddsQuery::against);
        let odds = query
            .solve_watched(context.watch())
            .map_err(|error| unsolved_odds(error, self.after, &self.rules))?;
        Ok(Response::about(&rules, odds))
    }
}

/// The board, coloured by its exact odds.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Board {
    /// The rules.
    pub rules: RulesSource,
    /// Whether to count rolls or turns.
    pub per: Per,
    /// Shows where the token is after so many rolls or turns, in place of the long run.
    pub after: Option<u64>,
    /// A position whose tokens, owners and buildings are drawn on it.
    pub position: Option<Input>,
    /// Where to write the picture: as PNG if the name ends so, and otherwise as SVG.
    pub output: Option<PathBuf>,
}

impl Board {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Response> {
        context.check_standard_input([&self.rules], &self.position)?;
        let rules = context.pictured_rules(&self.rules)?;
        let position = read_position(context, self.position.as_ref())?;
        let png = cfg!(feature = "png").then_some("png");
        let output = self.output.as_deref().map(|path| context.create_as(path, png)).transpose()?;
        let query = OddsQuery::new(&rules).per(self.per).given(self.after, OddsQuery::after);
        let odds = query
            .solve_watched(context.watch())
            .map_err(|error| unsolved_odds(error, self.after, &self.rules))?;
        if let Some(position) = &position {
            HeatMap::of_odds(&rules, &odds).showing(position)?;
        }
        let response = Response { position, ..Response::about(&rules, odds) };
        match output {
            #[cfg(feature = "png")]
            Some(file) if file.has_ending("png") => file.finish(crate::png::of_svg(
                &response.render(Form::Svg, context.host)?,
                context.host,
            )?)?,
            file => write(context, file, &response, Form::Svg)?,
        }
        Ok(response)
    }
}

/// How long it takes to reach a square.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ReachRequest"))]
#[serde(default, deny_unknown_fields)]
pub struct Reach {
    /// The rules.
    pub rules: RulesSource,
    /// The goal, by name or index. In a race it may be left out.
    pub to: Option<String>,
    /// The square to start from.
    pub from: Option<String>,
    /// Whether to give exact fractions too.
    pub fractions: bool,
}

impl Reach {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Response> {
        let rules = context.rules(&self.rules)?;
        let query = ReachQuery::new(&rules)
            .fractions(self.fractions)
            .given(find_square(&rules, &self.to)?, ReachQuery::to)
            .given(find_square(&rules, &self.from)?, ReachQuery::from);
        let reach = query.solve_watched(context.watch()).map_err(Failure::of_solver)?;
        Ok(Response::about(&rules, reach))
    }
}

/// The first player's cash at one moment.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "CashRequest"))]
#[serde(default, deny_unknown_fields)]
pub struct Cash {
    /// The rules.
    pub rules: RulesSource,
    /// After so many turns of their own.
    pub turns: Option<u64>,
    /// Or else after so many rolls by all players together.
    pub rolls: Option<u64>,
}

impl Cash {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Response> {
        let rules = context.rules(&self.rules)?;
        let query = match (self.turns, self.rolls) {
            (Some(turns), None) => CashQuery::after_turns(&rules, turns),
            (None, Some(rolls)) => CashQuery::after_rolls(&rules, rolls),
            _ => return Err(Failure::input("give either turns or rolls")),
        };
        let cash = query.solve_watched(context.watch()).map_err(Failure::of_solver)?;
        Ok(Response::about(&rules, cash))
    }
}

/// What each deed and group earns.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ValueRequest"))]
#[serde(default, deny_unknown_fields)]
pub struct Value {
    /// The rules.
    pub rules: RulesSource,
    /// Other rules, to give the differences from.
    pub against: Option<RulesSource>,
}

impl Value {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Response> {
        context.check_standard_input(self.against.iter().chain([&self.rules]), None)?;
        let against = self.against.as_ref().map(|other| context.rules(other)).transpose()?;
        let rules = context.rules(&self.rules)?;
        let query = ValueQuery::new(&rules).given(against.as_deref(), ValueQuery::against);
        let value = query.solve_watched(context.watch()).map_err(Failure::of_solver)?;
        Ok(Response::about(&rules, value))
    }
}

/// A simulation can stand in only for the long run.
fn unsolved_odds(error: brownopoly::Error, after: Option<u64>, rules: &RulesSource) -> Failure {
    if after.is_some() { Failure::of_solver(error) } else { Failure::of_odds(error, rules) }
}

fn find_square(rules: &Rules, name: &Option<String>) -> Result<Option<usize>> {
    Ok(name.as_deref().map(|name| rules.find_square(name)).transpose()?)
}
