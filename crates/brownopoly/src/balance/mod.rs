//! Says what is wrong with a design, and searches for the smallest change that mends it.

mod assessment;
mod balanced;
mod design;
mod direct_search;
mod findings;
mod finish;
mod judge;
mod model_search;
mod proposal;
mod rounding;
mod runner;
mod search;
mod settling;
mod slopes;
mod tally;
mod targets;
mod usage;
mod variable;

use std::ops::{ControlFlow, RangeInclusive};

use derive_setters::Setters;

pub use self::assessment::{
    Assessment, CharacterEdge, EarlyLeader, FirstOut, GroupEdge, Share, WayToEnd,
};
pub use self::balanced::{Balanced, SecondOpinion};
pub use self::design::RuleChange;
use self::design::{Design, Point, assignments};
use self::direct_search::DirectSearch;
use self::findings::without_edges;
use self::judge::{Games, Judge};
use self::runner::{Field, Runner};
use self::search::Search;
pub use self::settling::{GroupsVerdict, SeatsVerdict};
pub use self::targets::TargetResult;
use self::targets::{Aim, Length, Targets};
use crate::error::{Error, ErrorKind, Hint, Result};
use crate::game::{Game, has_small_solution};
use crate::limits;
use crate::parallel::{self, Workers};
use crate::progress::{Progress, carry_on};
use crate::random::Random;
use crate::rules::{Concern, Rules};
use crate::split_work::SplitWork;
use crate::strategy::Entrant;
use crate::text::grouped;
use crate::tournament::champions_or;

/// The ordinary games of a verdict, and of each measurement that decides whether targets are met.
const VERDICT_GAMES: u64 = 4000;
const TARGET_GAMES: u64 = 24_000;
/// The games that confirm the best design of a search that was stopped.
const HASTY_GAMES: u64 = 500;
/// Unless the games are given, there are fewer where each would take more turns than this,
/// with those for the edges.
const TURNS_PER_GAME: u64 = 2500;
const TURNS_PER_TARGET_GAME: u64 = 1000;
/// A search need not play out games that are so many times as long as they should be.
const SEARCHED_LENGTHS: f64 = 6.0;

/// Judges a design, and with targets finds the smallest change that meets them.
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
    /// The time that a turn takes, in place of 30 seconds, or 10 in a game without deeds.
    seconds_per_turn: Option<f64>,
    /// The seed.
    seed: u64,
    /// The number of threads. The result is the same.
    threads: Option<usize>,
    /// Shares the games with other instances. The result is the same.
    split: Option<&'a SplitWork>,
    #[setters(skip)]
    targets: Targets,
    #[setters(skip)]
    vary: Vec<(String, RangeInclusive<i64>)>,
    #[setters(skip)]
    keep: Vec<String>,
}

impl<'a> Balancer<'a> {
    /// With a `champion` in each seat and seed 0, on all cores.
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
            vary: Vec::new(),
            keep: Vec::new(),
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
        self.vary.push((key.to_owned(), range));
        self
    }

    /// Keeps the search from changing a group, or `cash`, `salary`, `prices`, `rents`,
    /// `house_costs`, `starts` or `all` of these.
    pub fn keep(mut self, what: &str) -> Self {
        self.keep.push(what.to_owned());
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
        let entrants = self.checked_entrants()?;
        let mut runner = self.runner(&mut watch)?;
        let usual =
            Games::AtFirst { games: VERDICT_GAMES, turns_each: TURNS_PER_GAME, settles: [true; 2] };
        let judge = self.judge(&mut runner, &entrants)?;
        judge.verdict(&mut runner, self.rules, self.games.map_or(usual, Games::Exactly))
    }

    /// Searches for the smallest change that meets the targets.
    pub fn search(&self) -> Result<Balanced> {
        self.search_watched(carry_on)
    }

    /// Searches for the smallest change that meets the targets. If `watch` breaks, the result is the
    /// best so far, confirmed by a few games.
    pub fn search_watched(
        &self,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Balanced> {
        let entrants = self.checked_entrants()?;
        self.check_targets()?;
        let mut design =
            Design::new(self.rules, entrants.len(), self.targets, &self.vary, &self.keep)?;
        let mut runner = self.runner(&mut watch)?;

        runner.workers.begin("games of the original");
        let judge = self.judge(&mut runner, &entrants)?;
        let before = judge.verdict(&mut runner, self.rules, self.target_games(true))?;
        design.choose_groups(self.targets, &before);
        let mut changes = Vec::new();
        if !runner.workers.is_stopped && !self.targets.are_met_by(&before) {
            design.check_something_varies()?;
            changes = design.changes(&self.best_point(&mut runner, &design, &entrants, &before)?);
        }
        let mut rules = self.rules.changed(&assignments(&changes))?;

        let (mut after, mut nearest) = (before.clone(), None);
        if !changes.is_empty() {
            runner.workers.begin("games to confirm");
            let confirmed = self.confirmation(&mut runner, judge, &rules)?;
            let is_nearer = Aim::new(self.targets, &before).is_nearer(&confirmed, &before);
            if self.targets.are_served_by(&confirmed, &before)
                || (runner.workers.is_stopped && is_nearer)
            {
                after = confirmed;
            } else {
                nearest = is_nearer.then_some(confirmed);
                changes.clear();
                rules = self.rules.clone();
            }
        }
        let second_opinion =
            self.second_opinion(&mut runner, judge, &rules, &after, !changes.is_empty())?;
        let mut balanced = Balanced {
            name: self.rules.name().to_owned(),
            met: self.targets.are_met_by(&after),
            targets: self.targets.judge(&after),
            changes,
            before,
            after,
            nearest,
            second_opinion,
            notes: Vec::new(),
            file: String::new(),
            games_played: runner.played,
            seed: self.seed,
            interrupted: runner.workers.is_stopped,
            original: self.rules.clone(),
            rules,
        };
        balanced.notes = balanced.notes_for_designer(self.targets);
        Ok(balanced.with_file(None))
    }

    fn runner(&self, watch: &'a mut dyn FnMut(Progress) -> ControlFlow<()>) -> Result<Runner<'a>> {
        let workers = Workers::new(parallel::thread_count(self.threads)?, self.split, watch);
        Ok(Runner { workers, played: 0, work: 0 })
    }

    fn checked_entrants(&self) -> Result<Vec<Entrant>> {
        if self.games.is_some_and(|games| !(1..=limits::BALANCE_GAMES).contains(&games)) {
            return Err(Error::input(format!(
                "the games must be 1 to {}",
                grouped(limits::BALANCE_GAMES)
            )));
        }
        if self.seconds_per_turn.is_some_and(|it| !(it > 0.0 && it <= limits::SECONDS_PER_TURN)) {
            return Err(Error::input("a turn must take more than 0 seconds, and at most a day"));
        }
        if self.rules.groups_with_deeds().count() > limits::EDGE_GROUPS {
            let most = limits::EDGE_GROUPS;
            return Err(Error::too_large(format!("a verdict takes up to {most} groups")));
        }
        // A search solves each design that it tries.
        let most = limits::QUICKLY_SOLVED_POSITIONS / if self.vary.is_empty() { 10 } else { 100 };
        // Under scripts, `champion` solves a small game by itself.
        if self.players.is_none()
            && self.rules.scripts.is_none()
            && has_small_solution(self.rules, most)
        {
            return Ok(vec![Entrant::load("perfect")?; self.rules.players()]);
        }
        champions_or(self.players, self.rules.players())
    }

    fn check_targets(&self) -> Result<()> {
        let rules = self.rules;
        if self.targets.is_empty() {
            let message = "a search needs a target: a length, fair seats or even groups";
            return Err(Error::input(message).with_hint(Hint::Give("rounds")));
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
            (self.vary.len(), limits::VARIED_KEYS, "keys to vary"),
        ];
        match sizes.into_iter().find(|(size, most, _)| size > most) {
            Some((_, most, what)) => Err(Error::too_large(format!(
                "a search takes up to {} {what}",
                grouped(most as u64)
            ))),
            None => Ok(()),
        }
    }

    /// With the limit on rounds that was given, or else one that lets the games end.
    fn judge(&self, runner: &mut Runner<'_>, entrants: &'a [Entrant]) -> Result<Judge<'a>> {
        let wanted = match self.targets.length {
            Some(Length::Rounds(rounds)) => {
                ((SEARCHED_LENGTHS * rounds) as u32).min(limits::ROUNDS)
            }
            _ => 0,
        };
        let max_rounds = self.max_rounds.unwrap_or(Game::usual_max_rounds(self.rules).max(wanted));
        let Self { rules: original, seconds_per_turn, seed, .. } = *self;
        let mut judge =
            Judge { original, field: Field { entrants, max_rounds, seed }, seconds_per_turn };
        if self.max_rounds.is_none() {
            judge.allow_for_long_games(runner)?;
        }
        Ok(judge)
    }

    /// The games of a verdict in a search, which may play on until it is sure of the targets.
    fn target_games(&self, plays_on: bool) -> Games {
        let settles = [self.targets.fair_seats, self.targets.even_groups].map(|it| it && plays_on);
        let usual =
            Games::AtFirst { games: TARGET_GAMES, turns_each: TURNS_PER_TARGET_GAME, settles };
        self.games.map_or(usual, Games::Exactly)
    }

    fn best_point(
        &self,
        runner: &mut Runner<'_>,
        design: &Design<'_>,
        entrants: &[Entrant],
        before: &Assessment,
    ) -> Result<Point> {
        let aim = Aim::new(self.targets, before);
        // Turns are at least as many as rounds, and a game without a median has to be played out.
        let usual_length = aim.length.or(before.median_rounds.map(|rounds| rounds as f64));
        let enough = usual_length.map_or(u32::MAX, |length| (SEARCHED_LENGTHS * length) as u32);
        // Dice of its own, so that those of the verdicts are fresh.
        let seed = Random::stream(self.seed, 0).bits();
        let field = Field { entrants, max_rounds: before.max_rounds.min(enough.max(100)), seed };
        let search = Search { design, aim, field, games: self.games.unwrap_or(TARGET_GAMES) };
        let mut best = design.origin();
        let is_a_race = self.rules.goal.is_a_place() && !aim.even_groups;
        let ending = if self.rules.deeds.is_empty() || is_a_race {
            runner.workers.begin("designs tried");
            DirectSearch::run(search, runner, &mut best)
        } else {
            runner.workers.begin("games of the search");
            search.follow_slopes(runner, &mut best)
        };
        match ending {
            Err(error) if error.kind() != ErrorKind::Cancelled => Err(error),
            _ => Ok(best),
        }
    }

    /// A verdict, which after a stop is a quick one that cannot be stopped.
    fn confirmation(
        &self,
        runner: &mut Runner<'_>,
        judge: Judge<'_>,
        rules: &Rules,
    ) -> Result<Assessment> {
        if !runner.workers.is_stopped {
            match judge.verdict(runner, rules, self.target_games(true)) {
                Ok(verdict) if verdict.games >= HASTY_GAMES || !verdict.interrupted => {
                    return Ok(verdict);
                }
                Err(error) if error.kind() != ErrorKind::Cancelled => return Err(error),
                _ => {}
            }
        }
        let games = Games::Exactly(HASTY_GAMES.min(self.games.unwrap_or(HASTY_GAMES)));
        let verdict = judge.verdict(&mut self.runner(&mut carry_on)?, rules, games)?;
        Ok(Assessment { interrupted: true, ..verdict })
    }

    /// With traders, or with champions if the search had only traders.
    fn second_opinion(
        &self,
        runner: &mut Runner<'_>,
        judge: Judge<'_>,
        rules: &Rules,
        first: &Assessment,
        is_changed: bool,
    ) -> Result<Option<SecondOpinion>> {
        use Concern::{Choices, Deeds, Jail, OfferedCards, SpeedDie};
        if runner.workers.is_stopped
            || !rules.has_any(&[Deeds, Choices, Jail, SpeedDie, OfferedCards])
        {
            return Ok(None);
        }
        let has_only_traders = first.players.iter().all(|name| name == "trader");
        let bot = Entrant::load(if has_only_traders { "champion" } else { "trader" })?;
        let entrants = vec![bot; first.players.len()];
        let judge = Judge { field: Field { entrants: &entrants, ..judge.field }, ..judge };
        let mut verdict = |unit, rules| {
            runner.workers.begin(unit);
            judge.verdict(runner, rules, self.target_games(false))
        };
        let both =
            verdict("games of the original, with other bots", self.rules).and_then(|before| {
                let after = if is_changed {
                    verdict("games to confirm, with other bots", rules)?
                } else {
                    before.clone()
                };
                Ok(SecondOpinion { targets: self.targets.judge(&after), before, after })
            });
        match both {
            _ if runner.workers.is_stopped => Ok(None),
            both => both.map(Some),
        }
    }
}
