//! The result of a tournament. Its counts are whole numbers, so parts add up to exactly the whole.

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
use typed_index_collections::TiVec;

use super::edge::WHOLE_WIN;
use crate::error::{Error, Result};
use crate::game::{GameEvent, GameObserver, State, Table};
use crate::ids::{DeedId, GroupId, Seat};
use crate::limits;
use crate::parallel::Merge;
use crate::rules::{Ending, Group, Rules};
use crate::statistics::{NORMAL_95, wilson};

/// Who won how often, and how long the games took.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Standings {
    /// The title of the rules.
    pub name: String,
    /// The seed.
    pub seed: u64,
    /// The limit on a game's rounds.
    pub max_rounds: u32,
    /// The first and the last number of each run of games played.
    pub game_numbers: Vec<[u64; 2]>,
    /// Whether the run was stopped early.
    pub interrupted: bool,
    /// The games played.
    pub games: u64,
    /// The games that someone won, and those that ended in a tie.
    pub finished: u64,
    /// The games that ended with no winner: several players were the richest, or every token was held.
    #[serde(default)]
    pub ties: u64,
    /// The ties in which every token was held.
    #[serde(default)]
    pub deadlocks: u64,
    /// The games that reached the limit on rounds.
    pub unfinished: u64,
    /// The turns of all players in all games.
    pub turns: u64,
    /// The rolls of all players in all games. Results that were stored without them have 0.
    #[serde(default)]
    pub rolls: u64,
    /// The rolls of all players in an average game.
    #[serde(default)]
    pub mean_rolls: Option<f64>,
    /// The round by which half of all games were finished, if that many were.
    pub median_rounds: Option<u32>,
    /// One for each entrant, in the order given.
    pub players: Vec<Record>,
    /// One for each seat.
    pub seats: Vec<Record>,
    /// One for each round in which some game finished.
    pub survival: Vec<Survival>,
    /// One for each group that has deeds.
    pub groups: Vec<GroupRecord>,
    /// What the games take for granted, in phrases.
    #[serde(default)]
    pub assumptions: Vec<String>,
    /// Tells apart results of different rules or positions.
    pub(super) fingerprint: String,
}

/// The wins of an entrant or a seat.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Record {
    /// The name of the entrant or the seat.
    pub name: String,
    /// The games won.
    pub wins: u64,
    /// The share of all games that it won, unfinished ones included.
    pub win_rate: f64,
    /// The lower end of the win rate's 95% interval.
    pub low: f64,
    /// The upper end of the win rate's 95% interval.
    pub high: f64,
}

/// A step of the survival curve.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Survival {
    /// The round.
    pub round: u32,
    /// The games that finished in it.
    pub finished: u64,
    /// The share of all games still running after it.
    pub running: f64,
}

/// What a group earned, and how its first owner fared.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GroupRecord {
    /// The group's name.
    pub name: String,
    /// The rent paid on it in all games.
    pub rent: f64,
    /// The rent paid on it in an average game.
    pub rent_per_game: f64,
    /// The finished games in which someone gathered the whole group, other than from a bankrupt.
    /// A player who starts with the group counts too.
    pub completed: u64,
    /// The `completed` games that were won by the first player to gather the group.
    pub wins: u64,
    /// `wins` as a share of `completed`.
    pub win_rate: Option<f64>,
    /// The lower end of the win rate's 95% interval.
    pub low: Option<f64>,
    /// The upper end of the win rate's 95% interval.
    pub high: Option<f64>,
    /// The win rate if the group made no difference: 1 over the players who were left by then.
    pub par: Option<f64>,
    /// The sum of `par` over the games, in parts of [`WHOLE_WIN`], and the games that it is over.
    #[serde(default)]
    par_parts: [u64; 2],
    /// `rent` in two words, high and low, which add up without rounding.
    rent_words: [u64; 2],
}

impl Record {
    /// A seat's wins in so many games.
    pub(crate) fn of_seat(seat: usize, wins: u64, games: u64) -> Self {
        let mut record = Self { name: format!("seat {}", seat + 1), wins, ..Self::default() };
        record.conclude(games.max(1) as f64);
        record
    }

    fn conclude(&mut self, games: f64) {
        self.win_rate = self.wins as f64 / games;
        (self.low, self.high) = wilson(self.win_rate, games, NORMAL_95);
    }
}

impl GroupRecord {
    pub(super) fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    fn exact_rent(&self) -> u128 {
        u128::from(self.rent_words[0]) << 64 | u128::from(self.rent_words[1])
    }

    fn add_rent(&mut self, rent: u128) {
        let sum = self.exact_rent() + rent;
        self.rent_words = [(sum >> 64) as u64, sum as u64];
    }
}

/// Notes each group's rent and first owner in one game.
#[derive(Clone)]
pub(super) struct GroupObserver {
    groups: TiVec<GroupId, GroupHistory>,
    deeds: TiVec<DeedId, DeedHistory>,
}

#[derive(Clone, Copy, Default)]
struct DeedHistory {
    rent: u128,
    /// Whether it was a bankrupt's, and has yet to find a new owner.
    is_forfeited: bool,
}

#[derive(Clone, Copy, Default)]
struct GroupHistory {
    /// With the number of players who were left then.
    first_owner: Option<(Seat, u8)>,
    /// Such a group shows who is winning already, and not what helps to win.
    is_from_a_bankrupt: bool,
}

impl GroupObserver {
    pub(super) fn new(table: &Table) -> Self {
        let history = |group: &Group| {
            let owner = group.deeds.first().and_then(|&deed| table.owner_of_group(deed));
            let first_owner = owner.map(|seat| (seat, table.state().players.left));
            GroupHistory { first_owner, ..GroupHistory::default() }
        };
        let groups = table.rules.groups.iter().map(history).collect();
        Self { groups, deeds: table.rules.deeds.iter().map(|_| DeedHistory::default()).collect() }
    }

    pub(super) fn start_as(&mut self, start: &Self) {
        self.groups.raw.clone_from(&start.groups.raw);
        self.deeds.raw.clone_from(&start.deeds.raw);
    }
}

impl GameObserver for GroupObserver {
    #[inline(always)]
    fn observe(&mut self, rules: &Rules, state: &State, event: GameEvent<'_>) {
        match event {
            GameEvent::Paid(payment) => {
                if let Some(history) = payment.rent_of.and_then(|deed| self.deeds.get_mut(deed)) {
                    history.rent += payment.amount as u128;
                }
            }
            GameEvent::Acquired { seat, deed, completes_group } => {
                let history = &mut self.groups[rules.deeds[deed].group];
                history.is_from_a_bankrupt |= std::mem::take(&mut self.deeds[deed].is_forfeited);
                if completes_group & !history.is_from_a_bankrupt {
                    history.first_owner.get_or_insert((seat, state.players.left));
                }
            }
            GameEvent::Forfeited(deed) => self.deeds[deed].is_forfeited = true,
            _ => {}
        }
    }
}

/// Adds only the counts.
impl Merge for Standings {
    fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.turns += other.turns;
        self.rolls = self.rolls.saturating_add(other.rolls);
        self.ties += other.ties;
        self.deadlocks += other.deadlocks;
        let records = self.players.iter_mut().chain(&mut self.seats);
        records
            .zip(other.players.iter().chain(&other.seats))
            .for_each(|(own, more)| own.wins += more.wins);
        other.survival.iter().for_each(|step| self.add_finished(step.round, step.finished));
        for (own, more) in self.groups.iter_mut().zip(&other.groups) {
            own.add_rent(more.exact_rent());
            own.completed += more.completed;
            own.wins += more.wins;
            own.par_parts = [0, 1].map(|at| own.par_parts[at].saturating_add(more.par_parts[at]));
        }
    }
}

impl Standings {
    /// Counts a game. `entrant_at` says who had a seat.
    pub(super) fn count(
        &mut self,
        opening: &Table,
        table: &Table,
        groups: &GroupObserver,
        entrant_at: impl Fn(Seat) -> usize,
    ) {
        let winner = table.winner();
        self.games += 1;
        self.turns += table.state().turn.count - opening.state().turn.count;
        self.rolls += table.state().turn.rolls - opening.state().turn.rolls;
        if let Some(seat) = winner {
            self.seats[seat.index()].wins += 1;
            self.players[entrant_at(seat)].wins += 1;
        }
        self.ties += u64::from(table.is_finished() && winner.is_none());
        self.deadlocks += u64::from(table.ending() == Some(Ending::Deadlock));
        if table.is_finished() {
            self.add_finished(table.round(), 1);
        }
        for (record, group) in self.groups.iter_mut().zip(table.rules.groups_with_deeds()) {
            let deeds = &table.rules.groups[group].deeds;
            record.add_rent(deeds.iter().map(|&deed| groups.deeds[deed].rent).sum());
            if let (Some(winner), Some((owner, players))) =
                (winner, groups.groups[group].first_owner)
            {
                record.completed += 1;
                record.wins += u64::from(owner == winner);
                record.par_parts[0] += WHOLE_WIN as u64 / u64::from(players);
                record.par_parts[1] += 1;
            }
        }
    }

    fn add_finished(&mut self, round: u32, games: u64) {
        self.finished += games;
        match self.survival.binary_search_by_key(&round, |step| step.round) {
            Ok(at) => self.survival[at].finished += games,
            Err(at) => self.survival.insert(at, Survival { round, finished: games, running: 0.0 }),
        }
    }

    /// Works out all that follows from the counts.
    pub(super) fn conclude(mut self) -> Self {
        let games = self.games.max(1) as f64;
        self.unfinished = self.games - self.finished;
        self.mean_rolls = (self.rolls > 0).then(|| self.rolls as f64 / games);
        for record in self.players.iter_mut().chain(&mut self.seats) {
            record.conclude(games);
        }
        let mut running = self.games;
        for step in &mut self.survival {
            running -= step.finished;
            step.running = running as f64 / games;
        }
        self.median_rounds =
            self.survival.iter().find(|step| step.running <= 0.5).map(|step| step.round);
        for group in &mut self.groups {
            group.rent = group.exact_rent() as f64;
            group.rent_per_game = group.rent / games;
            group.win_rate =
                (group.completed > 0).then(|| group.wins as f64 / group.completed as f64);
            (group.low, group.high) =
                group.win_rate.map(|rate| wilson(rate, group.completed as f64, NORMAL_95)).unzip();
            let [parts, games] = group.par_parts.map(|count| count as f64);
            group.par = (games > 0.0).then(|| parts / games / WHOLE_WIN as f64);
        }
        self
    }

    /// The share of all games that were still running after a round.
    pub(crate) fn running_after(&self, round: u32) -> f64 {
        self.survival[..self.survival.partition_point(|step| step.round <= round)]
            .last()
            .map_or(1.0, |step| step.running)
    }

    /// Whether both are under the same rules, and from the same position.
    pub(crate) fn is_of_the_same_game(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }

    /// Whether the counts fit each other and the limits, as those that were read from a file may not.
    fn is_sound(&self) -> bool {
        let is_run =
            |&[first, last]: &[u64; 2]| (1..=last).contains(&first) && last <= limits::GAMES;
        let finished: u128 = self.survival.iter().map(|step| u128::from(step.finished)).sum();
        let records = self.players.iter().chain(&self.seats).map(|record| record.wins);
        let mut counts = records.chain(self.groups.iter().flat_map(|it| [it.completed, it.wins]));
        let length = |[first, last]: &[u64; 2]| u128::from(last - first + 1);
        self.game_numbers.iter().all(is_run)
            && self.game_numbers.iter().map(length).sum::<u128>() == self.games.into()
            && self.games <= limits::GAMES
            && self.turns <= limits::GAMES * limits::SEATS as u64 * u64::from(limits::ROUNDS)
            && finished == self.finished.into()
            && self.finished <= self.games
            && self.ties <= self.finished
            && self.deadlocks <= self.ties
            && counts.all(|count| count <= self.finished)
            && self.groups.iter().all(|group| group.exact_rent() < 1 << 127)
    }

    /// Joins the results of other games of the same tournament, as if all had been played at once.
    pub fn merged(mut self, other: &Self) -> Result<Self> {
        if !self.is_sound() || !other.is_sound() {
            return Err(Error::input("the counts of one of these results do not add up"));
        }
        let terms = |all: &Self| {
            let names: Vec<_> = all.players.iter().map(|player| player.name.clone()).collect();
            (all.fingerprint.clone(), all.seed, all.max_rounds, names)
        };
        if terms(&self) != terms(other) {
            return Err(Error::input(
                "these results differ in their rules, players, seed or limit on rounds",
            ));
        }
        let mut runs = [&self.game_numbers[..], &other.game_numbers].concat();
        runs.sort_unstable();
        if let Some(pair) = runs.windows(2).find(|pair| pair[1][0] <= pair[0][1]) {
            return Err(Error::input(format!("game {} is in both results", pair[1][0])));
        }
        let joined =
            runs.chunk_by(|a, b| a[1] + 1 == b[0]).map(|run| [run[0][0], run[run.len() - 1][1]]);
        self.game_numbers = joined.collect();
        self.interrupted = self.interrupted || other.interrupted;
        let has_rolls = self.rolls > 0 && other.rolls > 0;
        self.merge(other.clone());
        self.rolls *= u64::from(has_rolls);
        let phrases =
            IndexSet::<&String>::from_iter(self.assumptions.iter().chain(&other.assumptions));
        self.assumptions = phrases.into_iter().cloned().collect();
        Ok(self.conclude())
    }
}
