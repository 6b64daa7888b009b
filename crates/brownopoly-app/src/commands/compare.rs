//! The same games under several sets of rules.

use std::path::PathBuf;
use std::sync::Arc;

use brownopoly::{ErrorKind, Game, Progress, Rules};
use serde::{Deserialize, Serialize};

use super::shared::{Given, with_report};
use super::tournament::Tournament;
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::input::{Override, RulesSource};
use crate::response::Response;

/// All rules of a sweep are held at once.
const MAX_SWEPT_MILLIONS_OF_SQUARES: usize = 2;

/// What other rules change about a tournament. It takes one of `with`, `against` and `sweep`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Compare {
    /// The games, and the first rules.
    pub tournament: Tournament,
    /// Compares with the same rules after this edit.
    pub with: Option<Edit>,
    /// Compares with other rules.
    pub against: Option<RulesSource>,
    /// Compares the rules after each later edit with those after the first.
    pub sweep: Option<Vec<Edit>>,
    /// Whether to leave out the groups' edges, which take games of their own.
    pub no_groups: bool,
    /// Where to write the result as an HTML page.
    pub report: Option<PathBuf>,
}

/// A change of the rules, with its name in output.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Edit {
    /// What output calls the changed rules.
    pub label: String,
    /// The change.
    pub overrides: Vec<Override>,
}

impl Edit {
    /// Assignments such as `jail.fine=50`, which also serve as the label.
    pub fn setting(assignments: Vec<String>) -> Self {
        Self {
            label: assignments.join(" "),
            overrides: assignments.into_iter().map(Override::Set).collect(),
        }
    }

    /// One edit for each value of `KEY=A,B,C`. Commas within brackets belong to a value.
    pub fn sweep(text: &str) -> Vec<Self> {
        let Some((key, values)) = text.split_once('=') else { return Vec::new() };
        let mut depth = 0;
        let values = values.split(|c| {
            depth += i32::from(matches!(c, '[' | '{')) - i32::from(matches!(c, ']' | '}'));
            c == ',' && depth == 0
        });
        values.map(|value| Self::setting(vec![format!("{key}={value}")])).collect()
    }
}

struct Labelled {
    label: String,
    rules: Arc<Rules>,
}

impl Labelled {
    fn new(source: &RulesSource, rules: Arc<Rules>) -> Self {
        Self { label: source.label.clone().unwrap_or_else(|| rules.name().to_owned()), rules }
    }
}

impl Compare {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Response> {
        let tournament = &self.tournament;
        context.check_standard_input(
            self.against.iter().chain([&tournament.rules]),
            &tournament.position,
        )?;
        let all = self.all_rules(context)?;
        let (base, others) = all.split_first().expect("there are at least two");
        let is_seated = self.against.is_some() && tournament.names_players();
        let fills_seats =
            !is_seated && others.iter().any(|it| it.rules.players() != base.rules.players());
        if fills_seats && tournament.position.is_some() {
            return Err(Failure::input(
                "a position has its own number of players, which cannot change",
            ));
        }
        let variants: Vec<(&str, &Rules)> =
            others.iter().map(|other| (other.label.as_str(), &*other.rules)).collect();
        let lineup = tournament.lineup(context, &base.rules)?;
        let report = context.create(self.report.as_deref())?;
        let longest = all.iter().map(|it| Game::usual_max_rounds(&it.rules)).max();
        let prepared = tournament
            .prepare(context, &base.rules, &lineup)
            .given(
                longest.filter(|_| tournament.max_rounds.is_none()),
                brownopoly::Tournament::max_rounds,
            )
            .fill_seats(fills_seats)
            .compare_edges(!self.no_groups && !tournament.has_outside_bots());
        let comparison = context.run(
            || prepared.compare_watched(&base.label, &variants, context.watch()),
            |comparison| Progress::new("games", comparison.games, None),
        )?;
        let was_stopped = comparison.base.interrupted;
        let response = Response { was_stopped, ..Response::about(&base.rules, comparison) };
        Ok(with_report(context, report, response))
    }

    /// The first rules, and then the others.
    fn all_rules(&self, context: &Context<'_>) -> Result<Vec<Labelled>> {
        let source = &self.tournament.rules;
        if let (None, Some(other), None) = (&self.with, &self.against, &self.sweep) {
            let labelled = |source| Ok(Labelled::new(source, context.rules(source)?));
            let mut both: Vec<Labelled> =
                [source, other].into_iter().map(labelled).collect::<Result<_>>()?;
            if both[0].label == both[1].label {
                both[1].label.insert_str(0, "the other ");
            }
            return Ok(both);
        }
        // Standard input can be read only once, so every edit starts from this one loader.
        let loader = context.loader(source)?;
        let edited = |edit: &Edit| {
            let rules = context.load(&Override::apply_all(&edit.overrides, loader.clone()))?;
            Ok::<_, Failure>(Labelled { label: edit.label.clone(), rules })
        };
        match (&self.with, &self.against, &self.sweep) {
            (Some(edit), None, None) => {
                Ok(vec![Labelled::new(source, context.load(&loader)?), edited(edit)?])
            }
            (None, None, Some(edits)) if edits.len() < 2 => Err(Failure::input(
                "a sweep needs a key and two or more values, as in money.salary=100,200",
            )),
            (None, None, Some(edits)) => {
                let mut all = Vec::new();
                let mut squares = 0;
                for edit in edits {
                    let labelled = edited(edit)?;
                    squares += labelled.rules.size();
                    if squares > MAX_SWEPT_MILLIONS_OF_SQUARES * 1_000_000 {
                        let message = format!(
                            "the limit for all boards of a sweep is {MAX_SWEPT_MILLIONS_OF_SQUARES},000,000 squares"
                        );
                        return Err(Failure::new(ErrorKind::TooLarge, message));
                    }
                    all.push(labelled);
                }
                Ok(all)
            }
            _ => Err(Failure::input(
                "give one thing to compare with: changes, other rules or a sweep",
            )),
        }
    }
}
