//! Counts over the games of one design. They are whole numbers, so threads cannot change them.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::timetable::{Stopwatch, Timetable};
use super::usage::{Usage, ways};
use crate::error::Result;
use crate::game::{GameEvent, GameObserver, State, Table};
use crate::ids::{GroupId, Seat};
use crate::parallel::Merge;
use crate::rules::Rules;
use crate::statistics::{NORMAL_95, critical_value, error_of_mean};
use crate::tournament::{EdgeGames, Setup, WHOLE_WIN, edge_of_pair};

/// The leader is noted after each of so many rounds.
const LEAD_ROUNDS: usize = 400;

/// What is measured beside the winner and the length.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    /// The groups whose edges are wanted.
    pub(super) groups: Vec<GroupId>,
    /// How many characters' edges are wanted.
    pub(super) characters: usize,
    pub(super) edge_games: EdgeGames,
    /// Whether to follow who leads and who is knocked out.
    pub(super) follows_games: bool,
    /// How to time the games, if that is wanted.
    pub(super) timetable: Option<Timetable>,
}

impl Plan {
    /// For a run of so many games.
    pub(super) fn new(groups: Vec<GroupId>, games: u64, seats: usize) -> Self {
        Self {
            groups,
            characters: 0,
            edge_games: EdgeGames::of(games, seats),
            follows_games: false,
            timetable: None,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    pub(super) games: u64,
    pub(super) wins: Vec<u64>,
    /// The lengths of the games that finished.
    pub(super) rounds: Histogram,
    pub(super) ticks: Histogram,
    /// The ticks of all ordinary games.
    pub(super) all_ticks: u64,
    /// The round of the first bankruptcy, in the games that have one.
    pub(super) first_out: Histogram,
    /// After each round, from the first.
    pub(super) leads: Vec<Leads>,
    /// In the order of the plan's groups.
    pub(super) edges: Vec<EdgeSums>,
    pub(super) characters: Vec<EdgeSums>,
    pub(super) usage: Usage,
    /// The turns of all games, those for the edges included.
    pub(super) work: u64,
    /// The turns of the ordinary games.
    pub(super) ordinary_work: u64,
}

/// How often each value was seen.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Histogram(BTreeMap<u64, u64>);

/// The games in which one player led after a round.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Leads {
    pub(super) games: u64,
    pub(super) with_winner: u64,
    pub(super) won_by_leader: u64,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct EdgeSums {
    pub(super) games: u64,
    sum: i64,
    squares: i64,
}

struct Course<'a> {
    /// Under rules that have scripts.
    usage: Option<&'a mut Usage>,
    /// With the round after which they led.
    leaders: Vec<(u32, Seat)>,
    first_out: Option<u32>,
    follows_the_lead: bool,
    stopwatch: Option<Stopwatch>,
}

impl GameObserver for Course<'_> {
    fn observe(&mut self, _: &Rules, state: &State, event: GameEvent<'_>) {
        let round = state.turn.round;
        if let Some(usage) = &mut self.usage {
            usage.note(event, |seat| state.players[seat].token.square);
        }
        if let Some(stopwatch) = &mut self.stopwatch {
            stopwatch.note(event, state.turn.count);
        }
        match event {
            GameEvent::Leads(seat) if round as usize <= LEAD_ROUNDS => {
                self.leaders.push((round, seat))
            }
            GameEvent::Bankrupt { .. } => _ = self.first_out.get_or_insert(round),
            _ => {}
        }
    }

    fn follows_the_lead(&self) -> bool {
        self.follows_the_lead
    }
}

impl Tally {
    pub(super) fn of_games(setup: &Setup<'_>, games: Range<u64>, plan: &Plan) -> Result<Self> {
        let mut workspace = setup.workspace();
        let seats = workspace.table.players().len();
        let mut tally = Self::default();
        tally.wins.resize(seats, 0);
        tally.edges.resize(plan.groups.len(), EdgeSums::default());
        tally.characters.resize(plan.characters, EdgeSums::default());
        let (ways, mut usage) = (ways(workspace.table.rules()), Usage::default());
        for game in games {
            let is_scripted = workspace.table.rules.scripts.is_some();
            let mut course = Course {
                usage: (is_scripted && plan.follows_games).then_some(&mut usage),
                leaders: Vec::new(),
                first_out: None,
                follows_the_lead: plan.follows_games,
                stopwatch: plan.timetable.and_then(Stopwatch::of),
            };
            let is_watched = plan.follows_games || course.stopwatch.is_some();
            let observer = is_watched.then_some(&mut course as &mut dyn GameObserver);
            setup.play(game, &mut workspace, observer)?;
            let table = &workspace.table;
            let (winner, turns) = (table.winner(), table.state().turn.count);
            tally.games += 1;
            tally.work += turns;
            tally.ordinary_work += turns;
            if let Some(seat) = winner {
                tally.wins[seat.index()] += 1;
            }
            let ticks = course.stopwatch.as_ref().map_or(turns, |it| it.seconds);
            tally.all_ticks += ticks;
            if table.is_finished() {
                tally.rounds.count(table.round().into());
                tally.ticks.count(ticks);
            }
            tally.count_course(&course, winner);
            usage.note_end(table, &ways);
            for at in (0..plan.characters).filter(|_| plan.edge_games.has(game)) {
                let open = |table: &mut Table, seat| table.open_with_character(seat, at.into());
                tally.characters[at].add(
                    setup.favoured_wins(game, open, &mut workspace)?,
                    winner,
                    seats,
                );
                tally.work += workspace.table.state().turn.count;
            }
            for (at, &group) in plan.groups.iter().enumerate().filter(|_| plan.edge_games.has(game))
            {
                tally.edges[at].add(setup.owner_wins(game, group, &mut workspace)?, winner, seats);
                tally.work += workspace.table.state().turn.count;
            }
        }
        Ok(Self { usage, ..tally })
    }

    fn count_course(&mut self, course: &Course<'_>, winner: Option<Seat>) {
        if let Some(round) = course.first_out {
            self.first_out.count(round.into());
        }
        for &(round, leader) in &course.leaders {
            let round = round as usize;
            self.leads.resize(self.leads.len().max(round), Leads::default());
            self.leads[round - 1].merge(Leads {
                games: 1,
                with_winner: winner.is_some().into(),
                won_by_leader: (winner == Some(leader)).into(),
            });
        }
    }
}

impl Merge for Tally {
    fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.work += other.work;
        self.ordinary_work += other.ordinary_work;
        self.rounds.merge(other.rounds);
        self.ticks.merge(other.ticks);
        self.all_ticks += other.all_ticks;
        self.first_out.merge(other.first_out);
        self.wins.merge(other.wins);
        self.leads.merge(other.leads);
        self.edges.merge(other.edges);
        self.characters.merge(other.characters);
        self.usage.merge(other.usage);
    }
}

impl Merge for Histogram {
    fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(value, count)| *self.0.entry(value).or_default() += count);
    }
}

impl Histogram {
    fn count(&mut self, value: u64) {
        *self.0.entry(value).or_default() += 1;
    }

    pub(super) fn total(&self) -> u64 {
        self.0.values().sum()
    }

    /// The least value that so many are at or below, and the part of its own count that it takes.
    fn at_rank(&self, rank: f64) -> Option<(u64, f64)> {
        let mut below = 0.0;
        self.0.iter().find_map(|(&value, &count)| {
            let part = (rank - below) / count as f64;
            below += count as f64;
            (part <= 1.0).then_some((value, part))
        })
    }

    /// The low end of the median's 95% interval, the median and the high end, among so many games.
    /// Those that were not counted are longer than any.
    pub(super) fn median(&self, games: u64) -> [Option<u64>; 3] {
        let half = games as f64 / 2.0;
        let margin = NORMAL_95 * (games as f64).sqrt() / 2.0;
        [half - margin, half, half + margin].map(|rank| Some(self.at_rank(rank)?.0))
    }

    /// The median as if each value were spread from a half below it to a half above.
    pub(super) fn smooth_median(&self, games: u64) -> Option<f64> {
        self.at_rank(games as f64 / 2.0).map(|(value, part)| value as f64 - 0.5 + part)
    }

    /// The mean logarithm, with every game cut off at `cap`. It follows the median with less noise.
    pub(super) fn mean_logarithm(&self, games: u64, cap: f64) -> f64 {
        let of = |value: f64, count: u64| libm::log(value.clamp(1.0, cap)) * count as f64;
        let counted: f64 = self.0.iter().map(|(&value, &count)| of(value as f64, count)).sum();
        (counted + of(cap, games - self.total())) / games as f64
    }
}

impl Merge for Leads {
    fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.with_winner += other.with_winner;
        self.won_by_leader += other.won_by_leader;
    }
}

impl Merge for EdgeSums {
    fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.sum += other.sum;
        self.squares += other.squares;
    }
}

impl EdgeSums {
    /// `winner` is that of the ordinary game on the same dice.
    fn add(&mut self, favoured_wins: bool, winner: Option<Seat>, seats: usize) {
        let value = edge_of_pair(favoured_wins, winner.is_some(), seats);
        self.merge(Self { games: 1, sum: value, squares: value * value });
    }

    pub(super) fn mean(self) -> f64 {
        self.sum as f64 / WHOLE_WIN as f64 / self.games.max(1) as f64
    }

    /// Half the width of the mean's 95% interval.
    pub(super) fn margin(self) -> f64 {
        let squares = self.squares as f64 / (WHOLE_WIN * WHOLE_WIN) as f64;
        let error = error_of_mean(self.mean(), squares, self.games.max(1) as f64);
        error * critical_value(0.05, self.games.saturating_sub(1) as usize)
    }
}
