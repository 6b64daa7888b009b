//! The findings that come of comparing tables: where the styles disagree, and what the number of players changes.

use super::assessment::Assessment;
use super::figures::GroupEdge;
use super::outline::Outline;
use super::settling::{FAIR_SEATS, GroupsVerdict, SeatsVerdict};
use crate::text::{counted, grouped, listed, percent};

/// The styles disagree on whether games end if their shares of unfinished ones are this far apart.
const ENDLESS: f64 = 0.05;

/// The names of the styles that pass a test, as in "casual and eager players".
fn styles_that(styles: &[Outline], test: impl Fn(&Outline) -> bool) -> Option<String> {
    let names = Vec::from_iter(styles.iter().filter(|it| test(it)).map(|it| &it.name));
    (!names.is_empty()).then(|| format!("{} players", listed(names)))
}

fn whole(minutes: f64) -> u64 {
    minutes.round() as u64
}

impl Assessment {
    /// The range of minutes over the styles, unless they all take alike.
    pub(super) fn of_styles_lengths(&self) -> Option<String> {
        let by_time = |a: &&Outline, b: &&Outline| {
            a.minutes.unwrap_or(f64::INFINITY).total_cmp(&b.minutes.unwrap_or(f64::INFINITY))
        };
        let (quickest, slowest) =
            (self.styles.iter().min_by(by_time)?, self.styles.iter().max_by(by_time)?);
        let (least, players) = (whole(quickest.minutes?), self.seats.len());
        match slowest.minutes.map(whole) {
            Some(most) if most == least => None,
            Some(most) => Some(format!(
                "A game of {players} takes {} to {}, by how people play: {} players are the quickest, and {} players the slowest.",
                grouped(least),
                counted(most, "minute"),
                quickest.name,
                slowest.name
            )),
            None => Some(format!(
                "A game of {players} takes {} or more, by how people play: {} players are the quickest, and between {} most games do not end.",
                counted(least, "minute"),
                quickest.name,
                styles_that(&self.styles, |it| it.minutes.is_none())?
            )),
        }
    }

    pub(super) fn disagreements(&self) -> impl Iterator<Item = String> {
        let findings = [
            ("whether games end", self.on_endings()),
            ("the seats", self.on_seats()),
            ("the groups", self.on_groups()),
            (
                "the characters",
                self.on_the_strongest(|it| {
                    it.characters.iter().map(|it| (&*it.name, [it.low, it.edge, it.high])).collect()
                }),
            ),
        ];
        findings
            .into_iter()
            .filter_map(|(topic, how)| Some(format!("The styles disagree on {topic}: {}.", how?)))
    }

    fn on_endings(&self) -> Option<String> {
        let by_share =
            |a: &&Outline, b: &&Outline| a.unfinished.share.total_cmp(&b.unfinished.share);
        let (best, worst) =
            (self.styles.iter().min_by(by_share)?, self.styles.iter().max_by(by_share)?);
        let [least, most] = [best, worst].map(|it| percent(it.unfinished.share, 0));
        (worst.unfinished.low - best.unfinished.high > ENDLESS).then(|| {
            format!(
                "{most} of games between {} players never end, and {least} between {} players",
                worst.name, best.name
            )
        })
    }

    /// A style whose seats may well be fair differs from an unfair one if chance cannot explain the gap between the two.
    fn on_seats(&self) -> Option<String> {
        let is_unfair = |it: &Outline| it.seats_verdict == SeatsVerdict::Unfair;
        let worst = self
            .styles
            .iter()
            .filter(|it| is_unfair(it))
            .max_by(|a, b| a.seat_spread.total_cmp(&b.seat_spread))?;
        let best = self
            .styles
            .iter()
            .filter(|it| it.has_winners())
            .min_by(|a, b| a.seat_spread.total_cmp(&b.seat_spread))?;
        let variance = |it: &Outline| 2.0 / it.players as f64 / it.games as f64;
        let is_clear =
            worst.seat_spread - best.seat_spread > 3.0 * (variance(worst) + variance(best)).sqrt();
        let [least, most] = [best, worst].map(|it| 100.0 * it.seat_spread);
        (best.seats_verdict == SeatsVerdict::Fair || (is_clear && best.seat_spread <= FAIR_SEATS)).then(|| {
            let unfair = styles_that(&self.styles, is_unfair).unwrap_or_default();
            format!("they are not fair between {unfair}, where they are up to {most:.1} points apart, but only {least:.1} apart between {} players", best.name)
        })
    }

    fn on_groups(&self) -> Option<String> {
        let judged = |verdict| styles_that(&self.styles, |it| it.groups_verdict == Some(verdict));
        let figure = |it: &'_ GroupEdge| [it.low, it.edge, it.high];
        match judged(GroupsVerdict::Even).zip(judged(GroupsVerdict::Uneven)) {
            Some((even, uneven)) => {
                Some(format!("they are even between {even}, and uneven between {uneven}"))
            }
            None => self.on_the_strongest(|it| {
                it.groups.iter().map(|group| (&*group.name, figure(group))).collect()
            }),
        }
    }

    /// Two styles disagree if the strongest of one is clearly not the strongest of the other.
    fn on_the_strongest(
        &self,
        edges: impl Fn(&Outline) -> Vec<(&str, [f64; 3])>,
    ) -> Option<String> {
        let strongest = |it| edges(it).into_iter().max_by(|a, b| a.1[1].total_cmp(&b.1[1]));
        let mut pairs =
            self.styles.iter().flat_map(|one| self.styles.iter().map(move |other| (one, other)));
        pairs.find_map(|(one, other)| {
            let (first, second) = (strongest(one)?, strongest(other)?);
            let is_clearly_behind = |at, name: &str, best: [f64; 3]| {
                edges(at).iter().any(|it| it.0 == name && it.1[2] < best[0])
            };
            is_clearly_behind(other, first.0, second.1).then(|| {
                format!(
                    "{} is the strongest between {} players, but {} between {} players",
                    first.0, one.name, second.0, other.name
                )
            })
        })
    }

    pub(super) fn of_tables(&self) -> Option<String> {
        let table = |it: &Outline| {
            let length = it.minutes.map_or("most games do not end".to_owned(), |it| {
                format!("it takes {}", counted(whole(it), "minute"))
            });
            let seats = match it.seats_verdict {
                SeatsVerdict::Fair => "the seats are fair",
                SeatsVerdict::Unfair => "the seats are not fair",
                SeatsVerdict::Unsettled => "the seats are unsettled",
            };
            format!("With {} players {length}, and {seats}.", it.players)
        };
        (self.tables.len() > 1).then(|| Vec::from_iter(self.tables.iter().map(table)).join(" "))
    }
}
