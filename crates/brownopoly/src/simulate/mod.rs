//! Monte Carlo: every roll is really drawn and tallied.

mod bytes;
mod estimate;
mod kernel;
mod mixing;
mod plan;
mod sources;
mod step_table;
mod tally;
mod walker;

use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard};

use derive_setters::Setters;

pub use self::estimate::{Estimate, SquareEstimate};
use self::kernel::Kernel;
use self::mixing::Mixing;
use self::plan::{MIN_WALKS, Plan};
use self::step_table::{LANES, StepTable};
use self::tally::RankingStatus;
pub(crate) use self::tally::Tally;
use self::walker::Walker;
use crate::engines::Engine;
use crate::error::{Error, Result};
use crate::game::{GameEvent, State};
use crate::ids::SquareId;
use crate::landing::{self, Per};
use crate::limits;
use crate::parallel;
use crate::progress::{Progress, carry_on, monitored};
use crate::random::Random;
use crate::rules::{self, Rules};
use crate::text::grouped;
use crate::token_games::{TokenGames, counted_token, needs_games};

const DEFAULT_ROLLS: u64 = 100_000_000;
/// Games are far slower than a lone token.
const DEFAULT_ROLLS_IN_GAMES: u64 = 10_000_000;

/// Estimates the landing odds by rolling.
///
/// The result depends on the rules, the seed and the number of rolls, and on nothing else.
///
/// ```
/// use brownopoly::{Rules, Simulation};
///
/// let rules = Rules::preset("euler84")?;
/// let estimate = Simulation::new(&rules).rolls(1_000_000).seed(7).run()?;
/// assert_eq!(estimate.squares.iter().map(|square| square.count).sum::<u64>(), 1_000_000);
/// assert!(estimate.modal.starts_with("10"));
/// # Ok::<(), brownopoly::Error>(())
/// ```
#[derive(Clone, Debug, Setters)]
#[setters(strip_option)]
#[must_use]
pub struct Simulation<'a> {
    #[setters(skip)]
    rules: &'a Rules,
    /// Whether to count rolls or turns.
    per: Per,
    /// The number of rolls, or with [`until_ranked`](Self::until_ranked) the most to make.
    rolls: Option<u64>,
    /// The seed.
    seed: u64,
    /// The number of threads.
    threads: Option<usize>,
    /// How many squares [`Estimate::modal`] joins, in place of 3, and how many a table shows.
    top: Option<usize>,
    /// Runs until the order of so many top squares is settled or too close to call.
    until_ranked: Option<usize>,
    /// The difference in probability below which two squares are too close to call: 1e-6.
    tolerance: f64,
    /// Whether the processor's vector instructions may be used. The result is the same.
    vector_instructions: bool,
}

impl<'a> Simulation<'a> {
    /// 100 million rolls with seed 0, on all cores. Rules that take played games get 10 million.
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            per: Per::Roll,
            rolls: None,
            seed: 0,
            threads: None,
            top: None,
            until_ranked: None,
            tolerance: 1e-6,
            vector_instructions: true,
        }
    }

    /// Makes the rolls.
    pub fn run(&self) -> Result<Estimate> {
        self.run_watched(carry_on)
    }

    /// Makes the rolls, and often calls `watch` on the caller's thread. When that breaks, the
    /// result is that of the walks finished by then.
    pub fn run_watched(
        &self,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Estimate> {
        let threads = parallel::thread_count(self.threads)?;
        let before_any_roll = |_| watch(Progress::new("rolls", 0, None));
        let (rolls, games, mixing, table) = monitored(before_any_roll, |monitor| -> Result<_> {
            if needs_games(Engine::Simulate, self.rules, monitor)? {
                let games = TokenGames::of_the_long_run(self.rules.clone())?;
                let rolls = self.checked_rolls(games.affordable(DEFAULT_ROLLS_IN_GAMES))?;
                return Ok((rolls, Some(games), Mixing::of_games(self.rules), None));
            }
            let rolls = self.checked_rolls(DEFAULT_ROLLS)?;
            let mut mixing = Mixing::of(self.rules, rolls, monitor);
            let table = mixing.steps.take().and_then(|steps| StepTable::of_steps(&steps));
            let is_ordered = self.rules.uses_order(|order| order != rules::DeckOrder::Random);
            let with_decks =
                || is_ordered.then(|| StepTable::with_ordered_decks(self.rules, monitor))?;
            Ok((rolls, None, mixing, table.or_else(with_decks)))
        })?;
        let assumptions = match &games {
            Some(games) => games.assumptions()?,
            None => Engine::Simulate.assumptions(self.rules)?,
        };
        let total = self.until_ranked.is_none().then_some(rolls);
        let run = Run {
            simulation: self,
            table,
            games,
            plan: Plan::new(rolls, self.rules.size(), mixing.warm_up),
            tally: Mutex::new(Tally::new(self.rules.size())),
        };
        let mut watch = || {
            let done = run.tally().rolls;
            watch(Progress::new("rolls", done, total))
        };
        let mut done = 0;
        let all = run.plan.batches();
        let mut look = 0.0;
        loop {
            // Each look doubles the run, and the chances of a wrong call at them add up to 5%.
            look += 1.0;
            let (end, alpha) = match self.until_ranked {
                Some(_) => ((2 * done).max(MIN_WALKS / LANES as u64), 0.05 / (look * (look + 1.0))),
                None => (all, 0.05),
            };
            let stopped =
                parallel::run_jobs(done..end.min(all), threads, || run.worker(), &mut watch)?;
            done = end;
            let mut estimate = self.estimate(&run.tally(), &mixing, alpha)?;
            let is_decided =
                self.until_ranked.is_some() && (estimate.settled || estimate.too_close_to_call);
            if stopped || is_decided || done >= all {
                estimate.interrupted = stopped && estimate.rolls < rolls;
                return Ok(Estimate { assumptions, ..estimate });
            }
        }
    }

    fn checked_rolls(&self, usual: u64) -> Result<u64> {
        let default = if self.until_ranked.is_some() { limits::ROLLS } else { usual };
        let rolls = self.rolls.unwrap_or(default);
        if !(1..=limits::ROLLS).contains(&rolls) {
            let most = grouped(limits::ROLLS);
            return Err(Error::input(format!("the number of rolls must be 1 to {most}")));
        }
        if !(self.tolerance > 0.0 && self.tolerance < 1.0) {
            return Err(Error::input("the tolerance must be between 0 and 1, such as 1e-6"));
        }
        if self.until_ranked == Some(0) {
            return Err(Error::input("the number of places to rank must be 1 or more"));
        }
        Ok(rolls)
    }

    fn estimate(&self, tally: &Tally, mixing: &Mixing, alpha: f64) -> Result<Estimate> {
        let totals = tally.totals();
        if totals.total == 0 {
            return Err(Error::input(format!(
                "no turn ended in {} rolls. Turns may go on for ever under these rules, so count rolls",
                grouped(tally.rolls)
            )));
        }
        let ranking = landing::ranking(&totals.shares);
        let ranked = self.until_ranked.or(self.top).unwrap_or(3);
        let status = totals.ranking_status(&ranking, ranked, alpha, self.tolerance);
        // With traps a whole walk is one trial of which trap it finds.
        let trials = if mixing.has_traps { tally.walks } else { totals.total };
        let square = |(index, square): (usize, &rules::Square)| {
            let count = totals.counts[index];
            let is_possible = count > 0 || mixing.possible[SquareId::new(index)];
            let (low, high) = if is_possible { totals.interval(index, trials) } else { (0.0, 0.0) };
            let name = square.name.clone();
            let probability = totals.shares[index];
            SquareEstimate { index, name, count, probability, low, high }
        };

        Ok(Estimate {
            name: self.rules.name().to_owned(),
            per: self.per,
            rolls: tally.rolls,
            walks: tally.walks,
            seed: self.seed,
            modal: landing::modal(&ranking, self.top.unwrap_or(ranked)),
            settled: status == RankingStatus::Settled,
            too_close_to_call: matches!(status, RankingStatus::TooClose(..)),
            unsettled_pair: match status {
                RankingStatus::Open(upper, lower) | RankingStatus::TooClose(upper, lower) => {
                    Some([upper, lower])
                }
                RankingStatus::Settled => None,
            },
            interrupted: false,
            squares: self.rules.squares.iter().enumerate().map(square).collect(),
            assumptions: Vec::new(),
            warnings: mixing.warning.into_iter().map(str::to_owned).collect(),
            ranking,
            top: self.top,
            ranked,
        })
    }
}

/// What the threads of one simulation share.
struct Run<'a> {
    simulation: &'a Simulation<'a>,
    table: Option<StepTable>,
    /// For rules that a lone token cannot play.
    games: Option<TokenGames>,
    plan: Plan,
    tally: Mutex<Tally>,
}

impl Run<'_> {
    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().expect("no worker panics")
    }

    /// Makes and tallies the batch of walks whose number it is given.
    fn worker(&self) -> impl FnMut(u64) -> Result<()> {
        let Simulation { rules, per, seed, vector_instructions: vectors, .. } = *self.simulation;
        let mut kernel = self.table.as_ref().map(|table| Kernel::new(rules, table, vectors));
        let mut walker = Walker::new(rules, per);
        let mut playing = self.games.as_ref().map(TokenGames::playing);
        move |batch| {
            let mut random = Random::stream(seed, batch);
            let walks = self.plan.batch(batch, &mut random);
            if let Some(kernel) = &mut kernel {
                kernel.walk(&walks, &mut random);
            }
            for (lane, walk) in walks.into_iter().enumerate().filter(|(_, walk)| walk.rolls > 0) {
                let number = batch * LANES as u64 + lane as u64;
                if let Some(kernel) = &kernel {
                    let counts = kernel.visits(lane).map(|(token, visits)| {
                        (token.square, u64::from(visits) * u64::from(per.count(token)))
                    });
                    self.tally().add(number, walk.rolls.into(), counts);
                    continue;
                }
                let rolls = match &mut playing {
                    None => walker.walk(walk, &mut random).map(|()| walk.rolls.into()),
                    Some(playing) => {
                        walker.counts.raw.fill(0);
                        let mut count = |state: &State, event: GameEvent<'_>| {
                            if let Some(token) = counted_token(per, state, event) {
                                walker.counts[token.square] += 1;
                            }
                            true
                        };
                        playing.walk(&mut random, walk.rolls.into(), &mut count)
                    }
                }?;
                let counts =
                    walker.counts.iter_enumerated().map(|(square, &count)| (square, count));
                self.tally().add(number, rolls, counts);
            }
            Ok(())
        }
    }
}
