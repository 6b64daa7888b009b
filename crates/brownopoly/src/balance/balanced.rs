//! The result of a search for balance.

use std::path::Path;

use serde::Serialize;

use super::assessment::Assessment;
use super::changes::{RuleChange, assignments};
use super::outline::Outline;
use super::rounding::Coin;
use super::settling::SeatsVerdict;
use super::targets::{TargetResult, Targets, players_at};
use crate::rules::Rules;
use crate::text::{counted, listed};

/// With fewer games, the range of a seat's win rate is wider than fair seats allow.
const RELIABLE_GAMES: u64 = 4000;

/// The fewest changes that were found to meet some targets.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Balanced {
    /// The title of the rules.
    pub name: String,
    /// Whether the figures after the changes meet every target.
    pub met: bool,
    /// Each target, and whether they meet it.
    pub targets: Vec<TargetResult>,
    /// None if the rules met the targets already, or if no change was found that gains one.
    pub changes: Vec<RuleChange>,
    /// The verdict on the original.
    pub before: Assessment,
    /// The verdict on the changed rules, on the same dice, none of which the search has seen.
    pub after: Assessment,
    /// The verdict on the nearest design, if that was not good enough to be offered.
    pub nearest: Option<Assessment>,
    /// The figures with another kind of bot, unless the game leaves players nothing to decide.
    pub second_opinion: Option<SecondOpinion>,
    /// What else the designer should know, in sentences.
    pub notes: Vec<String>,
    /// The text of a rules file with the changes. It extends the original, if that is a preset or a file.
    pub file: String,
    /// All games that were played, those of the search included.
    pub games_played: u64,
    /// The seed.
    pub seed: u64,
    /// Whether the search was stopped, so that this is the best that it had found.
    pub interrupted: bool,
    #[serde(skip)]
    pub(super) original: Rules,
    #[serde(skip)]
    pub(super) rules: Rules,
}

/// The figures with another kind of bot, which the search has not used.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SecondOpinion {
    /// The verdict on the original.
    pub before: Assessment,
    /// The verdict on the changed rules.
    pub after: Assessment,
    /// Each target, and whether the changed rules meet it with these bots.
    pub targets: Vec<TargetResult>,
}

impl Balanced {
    /// The changed rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// These results with a [`file`](Self::file) that finds the original from this folder. Its path is
    /// to be of the same kind as those of [`Rules::files`], which on a disk are absolute.
    pub fn saved_in(self, folder: &Path) -> Self {
        self.with_file(Some(folder))
    }

    /// These results with a [`file`](Self::file) that stands alone, for an original that cannot be read again.
    pub fn written_whole(self) -> Self {
        Self { file: self.heading() + self.rules.to_toml(), ..self }
    }

    /// `out_of_reach` says why a target is, if that was plain before any search.
    pub(super) fn notes_for_designer(
        &self,
        targets: Targets,
        coin: Coin,
        out_of_reach: Option<String>,
    ) -> Vec<String> {
        let has_searched = out_of_reach.is_none();
        let mut notes =
            out_of_reach.map_or_else(|| self.what_can_be_reached(targets), |why| vec![why]);
        if self.differs_by_seat() {
            notes.push(format!("The result is for {}. For other numbers, balance the original again with `--seats`.", players_at(&self.after.tables)));
        }
        notes.extend(self.styles_left_unfair().filter(|_| targets.fair_seats && self.met));
        notes.extend(self.what_the_coin_cannot_pay(coin));
        let misses =
            |ids: &[&str]| self.targets.iter().any(|it| !it.met && ids.contains(&it.id.as_str()));
        if self.original.goal.rounds.is_some() && misses(&["rounds", "minutes"]) {
            let key = if self.original.goal.turns.is_some() { "turns" } else { "rounds" };
            notes.push(format!("These rules end the game after `ending.{key}`, which a search changes only if it is told to vary that key."));
        }
        let has_few_games = has_searched && !self.after.exact && self.after.games < RELIABLE_GAMES;
        let advice = match (self.met, has_few_games) {
            (true, _) => None,
            (false, false) => Some("It may help to let more keys vary, or to ask for less."),
            (false, true) => Some(
                "With so few games, the search cannot tell a good design from luck. It may help to play more games, to let more keys vary, or to ask for less.",
            ),
        };
        notes.extend(advice.filter(|_| !self.interrupted).map(str::to_owned));
        notes
    }

    pub(super) fn with_file(self, folder: Option<&Path>) -> Self {
        match self.original.extending_file(&assignments(&self.changes), folder) {
            Some(short) => Self { file: self.heading() + &short, ..self },
            None => self.written_whole(),
        }
    }

    fn differs_by_seat(&self) -> bool {
        self.changes.iter().any(|it| it.key.ends_with("start") && it.to.is_array())
    }

    fn heading(&self) -> String {
        if self.differs_by_seat() {
            format!("# Balanced for {}.\n", players_at(&self.after.tables))
        } else {
            String::new()
        }
    }

    /// Cash is worth more to some styles than to others, so what suits their mixture may not suit each.
    fn styles_left_unfair(&self) -> Option<String> {
        let unfair = self.after.styles.iter().filter(|it| it.seats_verdict == SeatsVerdict::Unfair);
        let apart = |it: &Outline| {
            format!("{:.0} points apart if all are {} players", 100.0 * it.seat_spread, it.name)
        };
        let all = listed(unfair.map(apart));
        (!all.is_empty())
            .then(|| format!("The seats are fair at a table of mixed styles, but about {all}."))
    }

    fn what_the_coin_cannot_pay(&self, coin: Coin) -> Option<String> {
        let rules = &self.rules;
        let deeds = || rules.deeds.iter();
        let kinds: [(&str, Vec<i64>); 4] = [
            ("the opening cash", rules.opening_cash.values().to_vec()),
            ("the salary", vec![rules.money.salary]),
            (
                "some prices",
                deeds().flat_map(|it| [it.price, rules.groups[it.group].house_cost]).collect(),
            ),
            ("some rents", deeds().flat_map(|it| it.rents.iter().copied()).collect()),
        ];
        let odd = listed(
            kinds.iter().filter(|it| it.1.iter().any(|&amount| !coin.pays(amount))).map(|it| it.0),
        );
        let coin = rules.money_text(coin.0.filter(|_| !odd.is_empty())?);
        Some(format!(
            "Every new amount is a multiple of {coin}. Of your own amounts {odd} cannot be paid with that, and the search has left those as they are."
        ))
    }

    /// For each target that is missed, how near the search came.
    fn what_can_be_reached(&self, targets: Targets) -> Vec<String> {
        let (before, nearest) =
            (&self.before.tables, &self.nearest.as_ref().unwrap_or(&self.after).tables);
        let missed = targets.judge(nearest).into_iter().filter(|it| !it.met && !self.interrupted);
        let apart = |what: &str, spread: fn(&Outline) -> f64| {
            let [now, then] = [before, nearest]
                .map(|tables| 100.0 * tables.iter().map(spread).fold(0.0, f64::max));
            format!(
                "The {what} are {now:.1} points apart now, and the search could bring them no closer than {:.1}.",
                then.min(now)
            )
        };
        let sentence = |target: TargetResult| match (target.id.as_str(), targets.length) {
            ("fair_seats", _) => apart("seats", |it| it.seat_spread),
            ("even_groups", _) | (_, None) => apart("groups", |it| it.group_spread),
            (_, Some(length)) => {
                let at = |table: &Outline| {
                    let found = counted(length.of(table)[1]?.round() as u64, length.unit());
                    Some(if nearest.len() > 1 {
                        format!("{found} with {} players", table.players)
                    } else {
                        found
                    })
                };
                match nearest.iter().map(at).collect::<Option<Vec<_>>>() {
                    None => "Most games do not end, whatever the search changes.".to_owned(),
                    Some(all) => format!(
                        "The nearest length that the search can reach is about {}.",
                        listed(all)
                    ),
                }
            }
        };
        missed
            .filter(|_| nearest.iter().any(Outline::has_winners) || targets.length.is_some())
            .map(sentence)
            .collect()
    }
}
