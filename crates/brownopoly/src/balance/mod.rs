//! Says what is wrong with a design, and searches for a few changes that mend it.

mod aim;
mod assessment;
mod balanced;
mod changes;
mod comparing;
mod design;
mod direct_search;
mod drama;
mod figures;
mod findings;
mod finish;
mod forecast;
mod judge;
mod model_search;
mod opening_cash;
mod outline;
mod proposal;
mod pruning;
mod reach;
mod rounding;
mod runner;
mod search;
mod seat_search;
mod settling;
mod slopes;
mod stages;
mod stakes;
mod style_search;
mod tally;
mod targets;
mod timetable;
mod usage;
mod variable;
mod work;

use std::ops::{ControlFlow, RangeInclusive};

use derive_setters::Setters;

pub use self::assessment::Assessment;
pub use self::balanced::{Balanced, SecondOpinion};
pub use self::changes::RuleChange;
use self::design::{Design, Freedom};
pub use self::drama::{Drama, EstimateCheck};
pub use self::figures::{CharacterEdge, EarlyLeader, FirstOut, GroupEdge, Share, WayToEnd};
use self::findings::without_edges;
use self::judge::{Games, Judge};
pub use self::outline::Outline;
use self::rounding::Coin;
use self::runner::{Field, Runner};
pub use self::settling::{GroupsVerdict, SeatsVerdict};
pub use self::targets::TargetResult;
use self::targets::{Length, Targets};
pub use self::timetable::ActionTime;
use self::timetable::Timetable;
use self::work::{SEARCHED_LENGTHS, Work};
use crate::error::{Error, Hint, Result};
use crate::game::{Game, Table};
use crate::limits;
use crate::parallel::{self, Workers};
use crate::progress::{Progress, carry_on};
use crate::rules::Rules;
use crate::split_work::SplitWork;
use crate::strategy::Entrant;
use crate::text::grouped;

/// The ordinary games of a verdict.
const VERDICT_GAMES: u64 = 4000;
/// Unless the games are given, there are fewer where each would take more turns than this,
/// with those for the edges.
const TURNS_PER_GAME: u64 = 2500;

/// Judges a design, and with targets finds a few changes that meet them.
///
/// ```
/// use brownopoly::{Balancer, Rules};
///
/// let rules = Rules::preset("snakes-and-ladders")?;
/// let balanced = Balancer::new(&rules).games(500).rounds(20).search()?;
/// assert!(balanced.met && balanced.changes[0].key == "start");
/// # Ok::<(), brownopoly::Error>(())
/// ```
#[derive(Clone, Debug, Setters)]
#[setters(strip_option)]
#[must_use]
pub struct Balancer<'a> {
    #[setters(skip)]
    rules: &'a Rules,
    /// The bots, one for each seat or one for all.
    players: Option<&'a [Entrant]>,
    /// The ordinary games behind each verdict, in place of as many as it takes to be sure.
    /// A search plays about 40 times as many in all.
    games: Option<u64>,
    /// The rounds after which a game stops unfinished, in place of 1,000 or more for a long game.
    max_rounds: Option<u32>,
    /// The time that a turn takes, in place of so many seconds for each thing that happens in it.
    seconds_per_turn: Option<f64>,
    /// The numbers of players to judge and to balance for, in place of the rules' own.
    seats: Option<RangeInclusive<usize>>,
    /// The seed.
    seed: u64,
    /// The number of threads. The result is the same.
    threads: Option<usize>,
    /// Shares the games with other instances. The result is the same.
    split: Option<&'a SplitWork>,
    #[setters(skip)]
    targets: Targets,
    #[setters(skip)]
    freedom: Freedom,
    #[setters(skip)]
    seconds: Vec<(String, u32)>,
}

impl<'a> Balancer<'a> {
    /// With `people` in each seat and seed 0, on all cores.
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            players: None,
            games: None,
            max_rounds: None,
            seconds_per_turn: None,
            seed: 0,
            threads: None,
            split: None,
            targets: Targets::default(),
            seats: None,
            freedom: Freedom::default(),
            seconds: Vec::new(),
        }
    }

    /// The target that half of all games are over after so many rounds, give or take 10%.
    pub fn rounds(mut self, rounds: u32) -> Self {
        self.targets.length = Some(Length::Rounds(rounds.into()));
        self
    }

    /// The target that half of all games are over after so many minutes, in place of one in rounds.
    pub fn minutes(mut self, minutes: u32) -> Self {
        self.targets.length = Some(Length::Minutes(minutes.into()));
        self
    }

    /// The target that the seats' win rates are within 3 points of each other.
    pub fn fair_seats(mut self, is_wanted: bool) -> Self {
        self.targets.fair_seats = is_wanted;
        self
    }

    /// The target that no group's edge is more than 10 points above that of a group of streets.
    pub fn even_groups(mut self, is_wanted: bool) -> Self {
        self.targets.even_groups = is_wanted;
        self
    }

    /// Lets the search give a key any value in a range, beside the usual things that it may change.
    pub fn vary(mut self, key: &str, range: RangeInclusive<i64>) -> Self {
        self.freedom.vary.push((key.to_owned(), range));
        self
    }

    /// Keeps the search from changing a group, or `cash`, `salary`, `prices`, `rents`,
    /// `house_costs`, `starts`, `ending` or `all` of these.
    pub fn keep(mut self, what: &str) -> Self {
        self.freedom.keep.push(what.to_owned());
        self
    }

    /// Makes every amount that the search changes a multiple of this one.
    pub fn coin(mut self, coin: i64) -> Self {
        self.freedom.coin = Coin(Some(coin));
        self
    }

    /// Sets the time that one kind of [action](ActionTime) takes.
    pub fn seconds(mut self, action: &str, seconds: u32) -> Self {
        self.seconds.push((action.to_owned(), seconds));
        self
    }

    /// Gives the verdict. It takes no notice of targets.
    pub fn assess(&self) -> Result<Assessment> {
        self.assess_watched(carry_on)
    }

    /// Gives the verdict, with `watch` as for [`Tournament::run_watched`](crate::Tournament::run_watched).
    pub fn assess_watched(
        &self,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Assessment> {
        let (mut judge, mut runner) = (self.judge()?, self.runner(&mut watch)?);
        if self.max_rounds.is_none() {
            judge.allow_for_long_games(&mut runner)?;
        }
        let usual =
            Games::AtFirst { games: VERDICT_GAMES, turns_each: TURNS_PER_GAME, settles: [true; 2] };
        judge.verdict(&mut runner, self.rules, self.games.map_or(usual, Games::Exactly))
    }

    /// Searches for a few changes that meet the targets.
    pub fn search(&self) -> Result<Balanced> {
        self.search_watched(carry_on)
    }

    /// Searches for a few changes that meet the targets. If `watch` breaks, the result is the
    /// best so far, confirmed by a few games.
    pub fn search_watched(
        &self,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Balanced> {
        let mut judge = Judge { has_all_edges: self.targets.even_groups, ..self.judge()? };
        self.check_targets()?;
        let seats = judge.fields[0].seats()..=judge.fields[judge.fields.len() - 1].seats();
        let design = Design::new(self.rules, seats, self.targets, &self.freedom)?;
        let mut runner = self.runner(&mut watch)?;
        runner.workers.begin("games of the original");
        if self.max_rounds.is_none() {
            judge.allow_for_long_games(&mut runner)?;
        }
        let Self { targets, games, threads, .. } = *self;
        Work { judge, design, targets, games, threads, coin: self.freedom.coin }.run(&mut runner)
    }

    fn runner(&self, watch: &'a mut dyn FnMut(Progress) -> ControlFlow<()>) -> Result<Runner<'a>> {
        Ok(Runner::new(Workers::new(parallel::thread_count(self.threads)?, self.split, watch)))
    }

    /// Checks the options that a verdict takes.
    fn judge(&self) -> Result<Judge<'a>> {
        if self.games.is_some_and(|games| !(1..=limits::BALANCE_GAMES).contains(&games)) {
            return Err(Error::input(format!(
                "the games must be 1 to {}",
                grouped(limits::BALANCE_GAMES)
            )));
        }
        let timetable = Timetable::new(self.seconds_per_turn, &self.seconds)?;
        if self.rules.groups_with_deeds().count() > limits::EDGE_GROUPS {
            let most = limits::EDGE_GROUPS;
            return Err(Error::too_large(format!("a verdict takes up to {most} groups")));
        }
        let people = [Entrant::load("people")?];
        let bots = self.players.unwrap_or(&people);
        let usual = if bots.len() == 1 { self.rules.players() } else { bots.len() };
        let (fewest, most) = self.seats.clone().map_or((usual, usual), RangeInclusive::into_inner);
        if fewest > most {
            return Err(Error::input(
                "the numbers of players must go from the lower to the higher, as in 3..5",
            ));
        }
        let wanted = match self.targets.length {
            Some(Length::Rounds(rounds)) => {
                ((SEARCHED_LENGTHS * rounds) as u32).min(limits::ROUNDS)
            }
            _ => 0,
        };
        let max_rounds = self.max_rounds.unwrap_or(Game::usual_max_rounds(self.rules).max(wanted));
        let field = |seats: usize| {
            // So that a table which these rules cannot seat is refused before any game.
            Table::opening(self.rules, if bots.is_empty() { 0 } else { seats }, max_rounds, None)?;
            Ok(Field {
                entrants: bots.iter().cycle().take(seats).cloned().collect(),
                max_rounds,
                seed: self.seed,
            })
        };
        let fields = (fewest..=most).map(field).collect::<Result<_>>()?;
        Ok(Judge {
            original: self.rules,
            fields,
            main: usual.clamp(fewest, most) - fewest,
            timetable,
            has_all_edges: true,
        })
    }

    fn check_targets(&self) -> Result<()> {
        let rules = self.rules;
        if self.targets.is_empty() {
            let message = "a search needs a target: a length, fair seats or even groups";
            return Err(Error::input(message).with_hint(Hint::Give("rounds")));
        }
        if self.freedom.coin.0.is_some_and(|coin| !(1..=limits::MONEY).contains(&coin)) {
            return Err(Error::input(format!(
                "the coin must be 1 to {}",
                grouped(limits::MONEY as u64)
            )));
        }
        let limit = self.max_rounds.unwrap_or(limits::ROUNDS);
        match self.targets.length {
            Some(Length::Rounds(0.0) | Length::Minutes(0.0)) => {
                return Err(Error::input("the length to aim for must be 1 or more"));
            }
            Some(Length::Rounds(rounds)) if rounds > limit.into() => {
                let limit = grouped(limit.into());
                let message =
                    format!("games stop after {limit} rounds, which is short of the target");
                return Err(Error::input(message).with_hint(Hint::Give("max_rounds")));
            }
            _ => {}
        }
        if self.targets.even_groups && rules.street_groups().next().is_none() {
            let message = format!("{} has no groups of streets to make even", rules.name());
            return Err(Error::input(message).with_hint(Hint::Omit("even_groups")));
        }
        if let Some(why) =
            without_edges(rules, rules.street_groups()).filter(|_| self.targets.even_groups)
        {
            let message = format!("the groups cannot be made even. {}", why.trim_end_matches('.'));
            return Err(Error::input(message).with_hint(Hint::Omit("even_groups")));
        }
        let sizes = [
            (rules.size(), limits::BALANCED_SQUARES, "squares"),
            (rules.groups_with_deeds().count(), limits::BALANCED_GROUPS, "groups"),
            (self.freedom.vary.len(), limits::VARIED_KEYS, "keys to vary"),
        ];
        match sizes.into_iter().find(|(size, most, _)| size > most) {
            Some((_, most, what)) => Err(Error::too_large(format!(
                "a search takes up to {} {what}",
                grouped(most as u64)
            ))),
            None => Ok(()),
        }
    }
}
