//! The same games under several rules, on paired dice.

use std::ops::{ControlFlow, Range};

use serde::Serialize;

use super::Tournament;
use super::edge::EdgeGames;
use super::measures::{Difference, Measure, Sums};
use super::setup::{Setup, Start};
use super::standings::Standings;
use crate::error::{Error, Result};
use crate::limits;
use crate::parallel::{self, Merge, Workers};
use crate::progress::{Progress, carry_on};
use crate::rules::Rules;
use crate::strategy::Entrant;

/// How other rules change a tournament.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Comparison {
    /// What the first rules are called.
    pub label: String,
    /// The games played under each of the rules.
    pub games: u64,
    /// The seed.
    pub seed: u64,
    /// The tournament under the first rules.
    pub base: Standings,
    /// The tournaments under the other rules.
    pub variants: Vec<Variant>,
}

/// A tournament under other rules.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Variant {
    /// What these rules are called.
    pub label: String,
    /// The tournament under these rules.
    pub standings: Standings,
    /// How it differs from the base.
    pub differences: Vec<Difference>,
}

impl Tournament<'_> {
    /// Plays the same games under the tournament's rules, called `label`, and under each variant.
    ///
    /// ```
    /// use brownopoly::{Entrant, Loader, Rules, Tournament};
    ///
    /// let traders = vec![Entrant::load("trader")?; 4];
    /// let (rules, rich) = (Rules::preset("classic")?, Loader::preset("classic").set("money.start=9000").load()?);
    /// let tournament = Tournament::new(&rules, &traders).games(500);
    /// let comparison = tournament.compare("classic", &[("rich", &rich)])?;
    /// assert!(comparison.variants[0].differences.iter().any(|difference| difference.real));
    /// # Ok::<(), brownopoly::Error>(())
    /// ```
    pub fn compare(&self, label: &str, variants: &[(&str, &Rules)]) -> Result<Comparison> {
        self.compare_watched(label, variants, carry_on)
    }

    /// Makes a [comparison](Self::compare), with `watch` as for [`run_watched`](Self::run_watched).
    pub fn compare_watched(
        &self,
        label: &str,
        variants: &[(&str, &Rules)],
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Comparison> {
        if !(1..=limits::VARIANTS).contains(&variants.len()) {
            return Err(Error::input(format!(
                "a comparison takes 1 to {} other rules",
                limits::VARIANTS
            )));
        }
        self.refuse_a_table("compared")?;
        self.check_games()?;
        let mut workers =
            Workers::new(parallel::thread_count(self.threads)?, self.split, &mut watch);
        workers.expect(self.games);
        let all_rules: Vec<&Rules> =
            [self.rules].into_iter().chain(variants.iter().map(|variant| variant.1)).collect();
        let lineups: Vec<_> = all_rules.iter().map(|rules| self.entrants_under(rules)).collect();
        let all: Vec<Tournament<'_>> = all_rules
            .iter()
            .zip(&lineups)
            .map(|(rules, entrants)| Tournament { rules, entrants, ..*self })
            .collect();
        let setups = all.iter().map(|it| workers.monitored(|monitor| Setup::new(it, monitor)));
        let setups = setups.collect::<Result<Vec<_>>>()?;
        let has_edges = self.compare_edges
            && matches!(self.start, Start::Opening)
            && self.rules.groups_with_deeds().count() <= limits::EDGE_GROUPS;
        let measures = Measure::common_to(&all, has_edges);
        let most_seats = lineups.iter().map(Vec::len).max().unwrap_or(1);
        let edge_games = EdgeGames::of(self.games, most_seats);
        let blank =
            all.iter().map(|it| Ok((it.blank_standings()?, vec![Sums::default(); measures.len()])));
        let blank = blank.collect::<Result<Vec<_>>>()?;
        let play = |games: Range<u64>| {
            let mut parts = blank.clone();
            let mut workspaces: Vec<_> = setups.iter().map(Setup::workspace).collect();
            for game in games {
                let mut base = None;
                for (at, (standings, sums)) in parts.iter_mut().enumerate() {
                    let (setup, workspace) = (&setups[at], &mut workspaces[at]);
                    all[at].play_and_count(setup, game, workspace, standings, None)?;
                    let own = Measure::take(&measures, (at, setup), game, edge_games, workspace)?;
                    let base = base.get_or_insert_with(|| own.clone());
                    for (sums, (base, own)) in sums.iter_mut().zip(base.iter().zip(own)) {
                        sums.add(base.zip(own));
                    }
                }
            }
            Ok(parts)
        };
        let (mut first, end) = (self.first_game, self.first_game + self.games);
        let mut results = blank.clone();
        while first < end && !workers.is_stopped {
            let games = first..end.min(first + workers.batch_size());
            first = games.end;
            results.merge(workers.sum(games, self.games_per_job(), blank.clone(), || play)?);
        }
        let mut results = results.into_iter();
        let base = self.concluded(results.next().expect("the base is first").0);
        let looks = measures.len() * variants.len();
        let variants =
            variants.iter().zip(results).map(|((label, _), (standings, sums))| Variant {
                label: (*label).to_owned(),
                standings: self.concluded(standings),
                differences: measures
                    .iter()
                    .zip(sums)
                    .filter(|(_, sums)| sums.pairs > 1)
                    .map(|(measure, sums)| sums.difference(measure, looks, base.games))
                    .collect(),
            });
        Ok(Comparison {
            label: label.to_owned(),
            games: base.games,
            seed: self.seed,
            variants: variants.collect(),
            base,
        })
    }

    fn entrants_under(&self, rules: &Rules) -> Vec<Entrant> {
        let seats = if self.fill_seats { rules.players() } else { self.entrants.len() };
        self.entrants.iter().cycle().take(seats).cloned().collect()
    }
}
