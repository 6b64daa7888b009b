//! The targets at one table as a search sees them, and how far a design is from them.

use serde::{Deserialize, Serialize};

use super::figures::{mean, shares_of_wins, spread};
use super::outline::Outline;
use super::settling::{ENOUGH, EVEN_GROUPS, FAIR_SEATS};
use super::tally::{Histogram, Tally};
use super::targets::{Length, RIGHT_LENGTH, Targets};
use super::timetable::Timetable;
use crate::exact::SolvedRace;

/// A search aims for this part of what a target allows, so that other dice still meet it.
const STRICTNESS: f64 = 0.6;
/// A search may leave this much more of the games without a winner than the original does.
pub(super) const MORE_UNWON: f64 = 0.03;
/// A search may lower the mean edge of the streets to this, so that they stay worth buying.
const MIN_EDGE: f64 = 0.05;

/// The figures of a design at one table that a search steers by.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Figures {
    /// The median in the unit of the target, rounds or ticks.
    pub(super) length: f64,
    pub(super) seats: Vec<f64>,
    /// Of the groups of streets, and then of any others that may be too strong.
    pub(super) edges: Vec<f64>,
    /// The games behind the length and the seats, and those behind each edge. Solved figures have none.
    pub(super) games: Option<[u64; 2]>,
}

impl Figures {
    /// The share of games that nobody wins.
    pub(super) fn unwon(&self) -> f64 {
        1.0 - self.seats.iter().sum::<f64>()
    }

    pub(super) fn shares(&self) -> impl Iterator<Item = f64> + Clone {
        shares_of_wins(self.seats.iter().copied())
    }

    pub(super) fn seat_spread(&self) -> f64 {
        spread(self.shares(), self.shares())
    }

    /// About three standard errors, of the median or of a difference of two shares, and of a difference of two edges.
    pub(super) fn doubts(&self) -> [f64; 2] {
        self.games.map_or([0.0; 2], |games| games.map(|games| 2.0 / (games as f64).sqrt()))
    }
}

/// One of the things that an aim wants.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Want {
    Length,
    Seats,
    Groups,
    Unwon,
}

impl Want {
    pub(super) const ALL: [Self; 4] = [Self::Length, Self::Seats, Self::Groups, Self::Unwon];
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Aim {
    /// In rounds, or with a timetable in its ticks.
    pub(super) length: Option<f64>,
    pub(super) timetable: Option<Timetable>,
    pub(super) fair_seats: bool,
    pub(super) even_groups: bool,
    /// The part of what the target of length allows that it aims for, and that part of the other targets.
    pub(super) strictness: [f64; 2],
    /// Games that never end would be the easiest way to make all seats and groups alike.
    pub(super) max_unwon: f64,
    pub(super) min_edge: f64,
    /// The number of groups of streets.
    pub(super) streets: usize,
    /// What a turn adds to the length, on average.
    pub(super) per_turn: f64,
    /// The length that stands for games that mostly do not end.
    pub(super) endless: f64,
}

/// 0 if every aim is reached at its table.
pub(super) fn mean_miss(aims: &[Aim], figures: &[Figures]) -> f64 {
    mean(aims.iter().zip(figures).map(|(aim, it)| aim.miss(it)))
}

impl Aim {
    /// `before` has the original's figures at this table.
    pub(super) fn new(
        targets: Targets,
        timetable: Timetable,
        before: &Outline,
        max_rounds: u32,
    ) -> Self {
        let timetable = matches!(targets.length, Some(Length::Minutes(_))).then_some(timetable);
        let per_turn = timetable.map_or(1.0 / before.players as f64, |it| {
            before.seconds_per_turn / it.seconds_per_tick()
        });
        let per_unit = timetable.map_or(1.0, |it| 60.0 / it.seconds_per_tick());
        Self {
            length: targets.length.map(|length| length.wanted() * per_unit),
            timetable,
            fair_seats: targets.fair_seats,
            even_groups: targets.even_groups,
            strictness: [STRICTNESS; 2],
            max_unwon: before.unfinished.high + before.ties.high + MORE_UNWON,
            min_edge: mean(before.streets().map(|group| group.edge)).min(MIN_EDGE),
            streets: before.streets().count(),
            per_turn,
            endless: 2.0 * f64::from(max_rounds) * before.players as f64 * per_turn.max(1e-3),
        }
    }

    /// About the rounds that a game of the right length has. Those without all players are shorter.
    pub(super) fn rounds(&self, players: usize) -> Option<f64> {
        let per_round = if self.timetable.is_some() {
            self.per_turn.max(1e-3) * players as f64 * 0.7
        } else {
            1.0
        };
        self.length.map(|length| length / per_round)
    }

    /// A length in the unit that the designer has asked in.
    pub(super) fn as_asked(&self, length: f64) -> f64 {
        self.timetable.map_or(length, |it| length * it.seconds_per_tick() / 60.0)
    }

    /// The lengths of a tally's games, in the unit of the target.
    pub(super) fn lengths<'t>(&self, tally: &'t Tally) -> &'t Histogram {
        if self.timetable.is_some() { &tally.ticks } else { &tally.rounds }
    }

    pub(super) fn figures_of(&self, tally: &Tally) -> Figures {
        Figures {
            length: self.lengths(tally).smooth_median(tally.games).unwrap_or(self.endless),
            seats: tally.wins.iter().map(|&wins| wins as f64 / tally.games as f64).collect(),
            edges: tally.edges.iter().map(|sums| sums.mean()).collect(),
            games: Some([tally.games, tally.edges.first().map_or(tally.games, |sums| sums.games)]),
        }
    }

    pub(super) fn figures_of_race(&self, race: SolvedRace) -> Figures {
        let of_turns = |turns: u64| match self.timetable {
            Some(_) => turns as f64 * self.per_turn,
            None => turns.div_ceil(race.seat_wins.len() as u64) as f64,
        };
        Figures {
            length: race.median_turns.map_or(self.endless, of_turns),
            seats: race.seat_wins,
            edges: Vec::new(),
            games: None,
        }
    }

    pub(super) fn figures_of_verdict(&self, verdict: &Outline) -> Figures {
        let in_ticks =
            |it: Timetable| verdict.minutes.map(|minutes| minutes * 60.0 / it.seconds_per_tick());
        let others = verdict.groups.iter().filter(|it| !it.is_street);
        Figures {
            length: self
                .timetable
                .map_or(verdict.ranges.rounds[1], in_ticks)
                .unwrap_or(self.endless),
            seats: verdict.seats.iter().map(|seat| seat.win_rate).collect(),
            edges: verdict.streets().chain(others).map(|group| group.edge).collect(),
            games: None,
        }
    }

    /// By how much the figures miss each [`Want`], less some doubts, in multiples of what the aim allows.
    pub(super) fn excesses(
        &self,
        figures: &Figures,
        [doubt, doubt_of_edges]: [f64; 2],
    ) -> [f64; 4] {
        let excess = |miss: f64, allowed: f64| (miss / allowed - 1.0).max(0.0);
        let [of_length, of_others] = self.strictness;
        let length = self.length.map_or(0.0, |wanted| {
            // A short game has to hit the very round.
            let allowed = (of_length * RIGHT_LENGTH).max(0.3 / wanted);
            excess(libm::log(figures.length / wanted).abs() - doubt, allowed)
        });
        let edges = figures.edges.iter().copied();
        let streets = edges.clone().take(self.streets);
        let too_weak = (self.min_edge - mean(streets.clone())).max(0.0);
        let groups = spread(edges, streets) + too_weak - doubt_of_edges;
        [
            length,
            if self.fair_seats {
                excess(figures.seat_spread() - doubt, of_others.min(ENOUGH) * FAIR_SEATS)
            } else {
                0.0
            },
            if self.even_groups { excess(groups, of_others * EVEN_GROUPS) } else { 0.0 },
            ((figures.unwon() - doubt - self.max_unwon) / MORE_UNWON).max(0.0),
        ]
    }

    /// 0 if every aim is reached. One large miss counts less than several of half its size, so
    /// a target that cannot be met does not cost the others.
    pub(super) fn miss(&self, figures: &Figures) -> f64 {
        self.excesses(figures, [0.0; 2]).into_iter().map(libm::log1p).sum()
    }

    /// Whether more games could still show that every aim is reached.
    pub(super) fn may_be_reached(&self, figures: &Figures) -> bool {
        self.excesses(figures, figures.doubts()) == [0.0; 4]
    }
}
