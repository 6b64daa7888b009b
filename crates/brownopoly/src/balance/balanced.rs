//! The result of a search for balance.

use std::path::Path;

use serde::Serialize;

use super::assessment::Assessment;
use super::design::{RuleChange, assignments};
use super::targets::{TargetResult, Targets};
use crate::rules::Rules;
use crate::text::counted;

/// With fewer games, the range of a seat's win rate is wider than fair seats allow.
const RELIABLE_GAMES: u64 = 4000;

/// The smallest change that was found to meet some targets.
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

    pub(super) fn notes_for_designer(&self, targets: Targets) -> Vec<String> {
        let mut notes = self.what_can_be_reached(targets);
        if self.differs_by_seat() {
            let players = self.after.seats.len();
            notes.push(format!("The result is for {players} players. For another number, balance the original again with `players` set to it."));
        }
        let misses =
            |ids: &[&str]| self.targets.iter().any(|it| !it.met && ids.contains(&it.id.as_str()));
        if self.original.goal.rounds.is_some() && misses(&["rounds", "minutes"]) {
            notes.push("These rules end the game after `ending.rounds`, which a search changes only if it is told to vary that key.".to_owned());
        }
        let has_few_games = !self.after.exact && self.after.games < RELIABLE_GAMES;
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
        let players = self.after.seats.len();
        if self.differs_by_seat() {
            format!("# Balanced for {players} players.\n")
        } else {
            String::new()
        }
    }

    /// For each target that is missed, how near the search came.
    fn what_can_be_reached(&self, targets: Targets) -> Vec<String> {
        let (before, nearest) = (&self.before, self.nearest.as_ref().unwrap_or(&self.after));
        let missed = targets.judge(nearest).into_iter().filter(|it| !it.met && !self.interrupted);
        let apart = |what: &str, [now, then]: [f64; 2]| {
            format!(
                "The {what} are {:.1} points apart now, and the search could bring them no closer than {:.1}.",
                100.0 * now,
                100.0 * then.min(now)
            )
        };
        let sentence = |target: TargetResult| match (target.id.as_str(), targets.length) {
            ("fair_seats", _) => apart("seats", [before.seat_spread, nearest.seat_spread]),
            ("even_groups", _) | (_, None) => {
                apart("groups", [before.group_spread, nearest.group_spread])
            }
            (_, Some(length)) => {
                let [now, then] = [before, nearest]
                    .map(|it| length.of(it)[1].map(|it| counted(it.round() as u64, length.unit())));
                match (now, then) {
                    (_, None) => "Most games do not end, whatever the search changes.".to_owned(),
                    (None, Some(then)) => {
                        format!("The nearest length that the search can reach is about {then}.")
                    }
                    (now, Some(then)) if now.as_ref() == Some(&then) => format!(
                        "The game takes {then}, and no change that the search may make comes nearer."
                    ),
                    (Some(now), Some(then)) => format!(
                        "The lengths that the search can reach go from today's {now} to about {then}."
                    ),
                }
            }
        };
        missed.filter(|_| nearest.has_winners() || targets.length.is_some()).map(sentence).collect()
    }
}
