//! What a designer asks for, and whether a design gives it.

use serde::Serialize;

use super::outline::Outline;
use super::settling::{EVEN_GROUPS, FAIR_SEATS, GroupsVerdict, SeatsVerdict};
use crate::text::counted;

/// A length is met within this share of it.
pub(super) const RIGHT_LENGTH: f64 = 0.10;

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

    /// A table's median in this unit, between the ends of its range.
    pub(super) fn of(self, table: &Outline) -> [Option<f64>; 3] {
        match self {
            Self::Rounds(_) => table.ranges.rounds,
            Self::Minutes(_) => table.ranges.minutes,
        }
    }
}

/// The numbers of players at some tables, as in "3 to 5 players".
pub(super) fn players_at(tables: &[Outline]) -> String {
    match tables {
        [fewest, .., most] => format!("{} to {} players", fewest.players, most.players),
        _ => format!("{} players", tables.first().map_or(0, |it| it.players)),
    }
}

impl Targets {
    pub(super) fn is_empty(self) -> bool {
        self.length.is_none() && !self.fair_seats && !self.even_groups
    }

    /// A target is met if it is at every table.
    pub(super) fn judge(self, tables: &[Outline]) -> Vec<TargetResult> {
        // `test` says whether a table meets it, and whether its games are enough to be sure of that.
        let result = |id: &str, text: String, test: &dyn Fn(&Outline) -> (bool, bool)| {
            let all = || tables.iter().map(test);
            let settled = all().all(|(_, is_sure)| is_sure) || all().any(|it| it == (false, true));
            TargetResult { id: id.to_owned(), text, met: all().all(|(is_met, _)| is_met), settled }
        };
        let length = self.length.map(|length| {
            let wanted = length.wanted();
            let side = |found: Option<f64>| {
                let off = found.unwrap_or(f64::INFINITY) - wanted;
                off.signum() as i8 * i8::from(off.abs() > RIGHT_LENGTH * wanted + 1e-9)
            };
            let text = format!("a game of about {}", counted(wanted as u64, length.unit()));
            result(&format!("{}s", length.unit()), text, &|table| {
                let [low, found, high] = length.of(table).map(side);
                (found == 0, low == high)
            })
        });
        // Where nobody ever wins, all seats and groups are alike, but that is not what was asked.
        let seats = self.fair_seats.then(|| {
            result("fair_seats", format!("fair seats for {}", players_at(tables)), &|it| {
                (
                    it.has_winners() && it.seat_spread <= FAIR_SEATS,
                    it.seats_verdict != SeatsVerdict::Unsettled || !it.has_winners(),
                )
            })
        });
        let groups = self.even_groups.then(|| {
            result("even_groups", "even groups".to_owned(), &|it| {
                (
                    it.has_winners() && it.group_spread <= EVEN_GROUPS,
                    it.groups_verdict != Some(GroupsVerdict::Unsettled),
                )
            })
        });
        [length, seats, groups].into_iter().flatten().collect()
    }

    pub(super) fn are_met_at(self, tables: &[Outline]) -> bool {
        self.judge(tables).iter().all(|target| target.met)
    }

    /// Whether changes are worth making: they gain a target, lose none, and give any length that
    /// is asked for, at some table at least. Changes that strain for a length out of reach would wreck the design.
    pub(super) fn are_served_by(self, after: &[Outline], before: &[Outline]) -> bool {
        let (now, then) = (self.judge(after), self.judge(before));
        let pairs = || now.iter().zip(&then).map(|(now, then)| (now.met, then.met));
        (self.length.is_none() || after.chunks(1).any(|table| self.judge(table)[0].met))
            && pairs().any(|(now, then)| now && !then)
            && pairs().all(|(now, then)| now || !then)
    }
}
