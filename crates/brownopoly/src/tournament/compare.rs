//! The same games under several rules, on paired dice.

use std::ops::ControlFlow;
use std::sync::Mutex;

use serde::Serialize;

use super::arena::Arena;
use super::{Standings, Tournament};
use crate::error::{Error, Result};
use crate::game::Table;
use crate::limits;
use crate::parallel::{self, Progress};
use crate::rules::Rules;
use crate::statistics::critical_value;

/// How other rules change a tournament.
#[derive(Clone, Debug, Serialize)]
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
    /// The others.
    pub variants: Vec<Variant>,
}

/// A tournament under other rules.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Variant {
    /// What these rules are called.
    pub label: String,
    /// Their tournament.
    pub standings: Standings,
    /// How it differs from the base.
    pub differences: Vec<Difference>,
}

/// One measure under the base and a variant, over pairs of games with the same dice.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// `finished`, `rounds_played`, `length`, `player_N` or `seat_N`.
    pub id: String,
    /// The measure in words.
    pub what: String,
    /// The pairs that it is taken over.
    pub pairs: u64,
    /// Its mean under the base.
    pub base: f64,
    /// Its mean under the variant.
    pub variant: f64,
    /// `variant` minus `base`.
    pub difference: f64,
    /// The lower end of the difference's 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// Whether it is beyond chance, allowing for the number of differences looked at.
    pub real: bool,
    #[serde(skip)]
    pub(crate) is_share: bool,
}

/// Sums over the pairs of games, for one measure.
#[derive(Clone, Copy, Default)]
struct Sums {
    pairs: u64,
    base: u128,
    variant: u128,
    squared_differences: u128,
}

/// A game's measures, in the order of [`Tournament::measure_names`]. `None` does not count.
fn measures(table: &Table, entrant_at: impl Fn(usize) -> usize) -> Vec<Option<u32>> {
    let winner = table.winner();
    let seats = 0..table.players().len();
    let wins = seats
        .clone()
        .map(|entrant| winner.map(&entrant_at) == Some(entrant))
        .chain(seats.map(|seat| winner == Some(seat)));
    let lengths =
        [Some(winner.is_some().into()), Some(table.round()), winner.map(|_| table.round())];
    lengths.into_iter().chain(wins.map(|won| Some(won.into()))).collect()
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
        self.compare_watched(label, variants, |_| ControlFlow::Continue(()))
    }

    /// The same, with `watch` as for [`run_watched`](Self::run_watched).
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
        let (jobs, threads) = (self.jobs()?, parallel::thread_count(self.threads)?);
        let all: Vec<&Rules> =
            [self.rules].into_iter().chain(variants.iter().map(|variant| variant.1)).collect();
        let arenas = all.iter().map(|rules| Arena::new(self, rules)).collect::<Result<Vec<_>>>()?;
        let names = self.measure_names();
        let blank: Vec<_> = all
            .iter()
            .map(|rules| (self.blank_standings(rules), vec![Sums::default(); names.len()]))
            .collect();
        let shared = Mutex::new(blank.clone());
        let lock = || shared.lock().expect("no worker panics");
        let worker = || {
            |job: u64| {
                let mut parts: Vec<Standings> =
                    blank.iter().map(|(standings, _)| standings.clone()).collect();
                let mut games = Vec::new();
                for game in self.games_of(job) {
                    let each = arenas.iter().zip(&mut parts).map(|(arena, part)| {
                        Ok(measures(&self.play_into(arena, game, part, None)?, |seat| {
                            arena.entrant_at(game, seat)
                        }))
                    });
                    games.push(each.collect::<Result<Vec<_>>>()?);
                }
                for (at, (standings, sums)) in lock().iter_mut().enumerate() {
                    standings.add_counts(&parts[at]);
                    for game in &games {
                        sums.iter_mut()
                            .zip(game[0].iter().zip(&game[at]))
                            .for_each(|(sums, (base, variant))| sums.add(base.zip(*variant)));
                    }
                }
                Ok(())
            }
        };
        parallel::run_jobs(0..jobs, threads, worker, &mut || {
            let done = lock()[0].0.games;
            watch(Progress { done, total: Some(self.games) })
        })?;
        let mut results = std::mem::take(&mut *lock()).into_iter();
        let base = self.concluded(results.next().expect("the base is first").0);
        let looks = names.len() * variants.len();
        let variants =
            variants.iter().zip(results).map(|((label, _), (standings, sums))| Variant {
                label: (*label).to_owned(),
                standings: self.concluded(standings),
                differences: names
                    .iter()
                    .zip(sums)
                    .filter(|(_, sums)| sums.pairs > 1)
                    .map(|(name, sums)| sums.difference(name, looks))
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

    /// Each measure's id, its words, and whether it is a share.
    fn measure_names(&self) -> Vec<(String, String, bool)> {
        let lengths = [
            ("finished", "share finished", true),
            ("rounds_played", "rounds played, up to the limit", false),
            ("length", "rounds, where both finished", false),
        ];
        let players = (1..).zip(self.entrants).map(|(n, entrant): (u32, _)| {
            (format!("player_{n}"), format!("wins of player {n} ({})", entrant.name()), true)
        });
        let seats = (1..=self.entrants.len())
            .map(|n| (format!("seat_{n}"), format!("wins of seat {n}"), true));
        lengths
            .into_iter()
            .map(|(id, what, is_share)| (id.to_owned(), what.to_owned(), is_share))
            .chain(players)
            .chain(seats)
            .collect()
    }
}

impl Sums {
    fn add(&mut self, pair: Option<(u32, u32)>) {
        let Some((base, variant)) = pair else { return };
        self.pairs += 1;
        self.base += u128::from(base);
        self.variant += u128::from(variant);
        self.squared_differences += u128::from(base.abs_diff(variant)).pow(2);
    }

    fn difference(self, (id, what, is_share): &(String, String, bool), looks: usize) -> Difference {
        let pairs = self.pairs as f64;
        let (base, variant) = (self.base as f64 / pairs, self.variant as f64 / pairs);
        let difference = variant - base;
        let variance = (self.squared_differences as f64 - pairs * difference * difference).max(0.0)
            / (pairs - 1.0);
        // A few pairs that happen to agree leave a doubt of about one game.
        let error = (variance / pairs).sqrt().max(1.0 / pairs);
        let margin = |alpha: f64| error * critical_value(alpha, self.pairs as usize - 1);
        Difference {
            id: id.clone(),
            what: what.clone(),
            pairs: self.pairs,
            base,
            variant,
            difference,
            low: difference - margin(0.05),
            high: difference + margin(0.05),
            real: difference.abs() > margin(0.05 / looks as f64),
            is_share: *is_share,
        }
    }
}
