//! What a designer asks for, and how far a design is from it.

use serde::Serialize;

use super::assessment::{Assessment, mean, shares_of_wins, spread};
use super::settling::{EVEN_GROUPS, FAIR_SEATS, GroupsVerdict, SeatsVerdict};
use super::tally::{Histogram, Tally};
use crate::exact::SolvedRace;
use crate::text::counted;

/// A length is met within this share of it.
const RIGHT_LENGTH: f64 = 0.10;
/// A search aims for this part of what a target allows, so that other dice still meet it.
const AIM: f64 = 0.5;
/// A search may leave this much more of the games without a winner than the original does.
const MORE_UNWON: f64 = 0.03;
/// A miss has to fall by this much to be worth a change.
const CLEAR_GAIN: f64 = 0.01;
/// A search may lower the mean edge of the streets to this, so that they stay worth buying.
const MIN_EDGE: f64 = 0.05;

#[derive(Clone, Copy, Debug)]
pub(super) enum Length {
    Rounds(f64),
    Minutes(f64),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Targets {
    pub(super) length: Option<Length>,
    pub(super) fair_seats: bool,
    pub(super) even_groups: bool,
}

/// Whether one target is met.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TargetResult {
    /// `rounds`, `minutes`, `fair_seats` or `even_groups`.
    pub id: String,
    /// The target in words.
    pub text: String,
    /// Whether the figures meet it.
    pub met: bool,
    /// Whether the games are enough to be sure of that.
    pub settled: bool,
}

impl Length {
    pub(super) fn wanted(self) -> f64 {
        let (Self::Rounds(wanted) | Self::Minutes(wanted)) = self;
        wanted
    }

    pub(super) fn unit(self) -> &'static str {
        match self {
            Self::Rounds(_) => "round",
            Self::Minutes(_) => "minute",
        }
    }

    /// A verdict's median in this unit, between the ends of its range.
    pub(super) fn of(self, it: &Assessment) -> [Option<f64>; 3] {
        match self {
            Self::Rounds(_) => [it.median_rounds_low, it.median_rounds, it.median_rounds_high]
                .map(|it| it.map(|it| it as f64)),
            Self::Minutes(_) => [it.minutes_low, it.minutes, it.minutes_high],
        }
    }
}

impl Targets {
    pub(super) fn is_empty(self) -> bool {
        self.length.is_none() && !self.fair_seats && !self.even_groups
    }

    pub(super) fn judge(self, figures: &Assessment) -> Vec<TargetResult> {
        let result = |id: &str, text: String, met, settled| TargetResult {
            id: id.to_owned(),
            text,
            met,
            settled,
        };
        let length = self.length.map(|length| {
            let ([low, found, high], wanted) = (length.of(figures), length.wanted());
            let side = |found: Option<f64>| {
                let off = found.unwrap_or(f64::INFINITY) - wanted;
                off.signum() as i8 * i8::from(off.abs() > RIGHT_LENGTH * wanted + 1e-9)
            };
            let text = format!("a game of about {}", counted(wanted as u64, length.unit()));
            result(&format!("{}s", length.unit()), text, side(found) == 0, side(low) == side(high))
        });
        // Where nobody ever wins, all seats and groups are alike, but that is not what was asked.
        let has_winners = figures.has_winners();
        let seats = self.fair_seats.then(|| {
            let settled = figures.seats_verdict != SeatsVerdict::Unsettled || !has_winners;
            let text = format!("fair seats for {} players", figures.seats.len());
            result("fair_seats", text, has_winners && figures.seat_spread <= FAIR_SEATS, settled)
        });
        let groups = self.even_groups.then(|| {
            let settled = figures.groups_verdict != Some(GroupsVerdict::Unsettled);
            let is_even = has_winners && figures.group_spread <= EVEN_GROUPS;
            result("even_groups", "even groups".to_owned(), is_even, settled)
        });
        [length, seats, groups].into_iter().flatten().collect()
    }

    pub(super) fn are_met_by(self, figures: &Assessment) -> bool {
        self.judge(figures).iter().all(|target| target.met)
    }

    /// Whether changes are worth making: they gain a target, lose none, and give any length that
    /// is asked for. Changes that strain for a length out of reach would wreck the design.
    pub(super) fn are_served_by(self, after: &Assessment, before: &Assessment) -> bool {
        let (now, then) = (self.judge(after), self.judge(before));
        let pairs = || now.iter().zip(&then).map(|(now, then)| (now.met, then.met));
        (self.length.is_none() || now[0].met)
            && pairs().any(|(now, then)| now && !then)
            && pairs().all(|(now, then)| now || !then)
    }
}

/// The figures of a design that a search steers by.
#[derive(Clone, Debug)]
pub(super) struct Figures {
    /// The median in the unit of the target, rounds or turns.
    pub(super) length: f64,
    pub(super) seats: Vec<f64>,
    /// Of the groups of streets, and then of any others that may be too strong.
    pub(super) edges: Vec<f64>,
}

impl Figures {
    /// The share of games that nobody wins.
    pub(super) fn unwon(&self) -> f64 {
        1.0 - self.seats.iter().sum::<f64>()
    }
}

/// The targets as a search sees them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aim {
    /// In rounds, or else in turns.
    pub(super) length: Option<f64>,
    pub(super) counts_turns: bool,
    /// The share by which the length may be off.
    pub(super) length_slack: f64,
    pub(super) fair_seats: bool,
    pub(super) even_groups: bool,
    /// Games that never end would be the easiest way to make all seats and groups alike.
    pub(super) max_unwon: f64,
    pub(super) min_edge: f64,
    /// The number of groups of streets.
    pub(super) streets: usize,
    /// The length that stands for games that mostly do not end.
    pub(super) endless: f64,
}

impl Aim {
    pub(super) fn new(targets: Targets, before: &Assessment) -> Self {
        let counts_turns = matches!(targets.length, Some(Length::Minutes(_)));
        let length = targets.length.map(|length| match length {
            Length::Rounds(rounds) => rounds,
            Length::Minutes(minutes) => minutes * 60.0 / before.seconds_per_turn,
        });
        let per_round = if counts_turns { before.seats.len() as f64 } else { 1.0 };
        Self {
            length,
            counts_turns,
            length_slack: AIM * RIGHT_LENGTH,
            fair_seats: targets.fair_seats,
            even_groups: targets.even_groups,
            max_unwon: before.unfinished.high + before.ties.high + MORE_UNWON,
            min_edge: mean(before.streets().map(|group| group.edge)).min(MIN_EDGE),
            streets: before.streets().count(),
            endless: 2.0 * f64::from(before.max_rounds) * per_round,
        }
    }

    /// The lengths of a tally's games, in the unit of the target.
    pub(super) fn lengths<'t>(&self, tally: &'t Tally) -> &'t Histogram {
        if self.counts_turns { &tally.turns } else { &tally.rounds }
    }

    pub(super) fn figures_of(&self, tally: &Tally) -> Figures {
        Figures {
            length: self.lengths(tally).smooth_median(tally.games).unwrap_or(self.endless),
            seats: tally.wins.iter().map(|&wins| wins as f64 / tally.games as f64).collect(),
            edges: tally.edges.iter().map(|sums| sums.mean()).collect(),
        }
    }

    pub(super) fn figures_of_race(&self, race: SolvedRace) -> Figures {
        let per_unit = if self.counts_turns { 1 } else { race.seat_wins.len() as u64 };
        let length =
            race.median_turns.map_or(self.endless, |turns| turns.div_ceil(per_unit) as f64);
        Figures { length, seats: race.seat_wins, edges: Vec::new() }
    }

    /// Whether one verdict is clearly nearer to the aims than another.
    pub(super) fn is_nearer(&self, one: &Assessment, other: &Assessment) -> bool {
        let miss = |verdict: &Assessment| {
            let turns = verdict.minutes.map(|minutes| minutes * 60.0 / verdict.seconds_per_turn);
            let length =
                if self.counts_turns { turns } else { verdict.median_rounds.map(|it| it as f64) };
            self.miss(&Figures {
                length: length.unwrap_or(self.endless),
                seats: verdict.seats.iter().map(|seat| seat.win_rate).collect(),
                edges: verdict
                    .streets()
                    .chain(verdict.groups.iter().filter(|it| !it.is_street))
                    .map(|group| group.edge)
                    .collect(),
            })
        };
        miss(one) < miss(other) - CLEAR_GAIN
    }

    /// By how much the figures miss each aim, less what so many games leave in doubt, in
    /// multiples of what the aim allows. Solved figures have infinitely many games.
    pub(super) fn excesses(&self, figures: &Figures, [games, edge_games]: [f64; 2]) -> [f64; 4] {
        let excess = |miss: f64, allowed: f64| (miss / allowed - 1.0).max(0.0);
        // About three standard errors, of the median or of a difference of two shares.
        let doubt = |games: f64| 2.0 / games.sqrt();
        let length = self.length.map_or(0.0, |wanted| {
            // A short game has to hit the very round.
            let allowed = self.length_slack.max(0.3 / wanted);
            excess(libm::log(figures.length / wanted).abs() - doubt(games), allowed)
        });
        let shares = shares_of_wins(figures.seats.iter().copied());
        let seats = spread(shares.clone(), shares) - doubt(games);
        let edges = figures.edges.iter().copied();
        let streets = edges.clone().take(self.streets);
        let too_weak = (self.min_edge - mean(streets.clone())).max(0.0);
        let groups = spread(edges, streets) + too_weak - doubt(edge_games);
        [
            length,
            if self.fair_seats { excess(seats, AIM * FAIR_SEATS) } else { 0.0 },
            if self.even_groups { excess(groups, AIM * EVEN_GROUPS) } else { 0.0 },
            ((figures.unwon() - doubt(games) - self.max_unwon) / MORE_UNWON).max(0.0),
        ]
    }

    /// 0 if every aim is reached. One large miss counts less than several of half its size, so
    /// a target that cannot be met does not cost the others.
    pub(super) fn miss(&self, figures: &Figures) -> f64 {
        self.excesses(figures, [f64::INFINITY; 2]).into_iter().map(libm::log1p).sum()
    }

    /// Whether more games could still show that every aim is reached.
    pub(super) fn may_be_reached(&self, tally: &Tally) -> bool {
        let edge_games = tally.edges.first().map_or(tally.games, |sums| sums.games);
        let games = [tally.games, edge_games].map(|games| games as f64);
        self.excesses(&self.figures_of(tally), games) == [0.0; 4]
    }
}
