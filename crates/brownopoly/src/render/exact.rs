//! Pages for reach, cash and value, and for the differences between two rules.

use serde_json::{Value as Json, json};

use super::page::{Page, Table, dollars, percent};
use super::sealed::Present;
use crate::exact::{Against, Cash, Change, Level, Reach, Value, Waiting};
use crate::text::{counted, listed};

/// A distribution is shown in at most so many rows.
const MOST_ROWS: usize = 20;

impl Present for Reach {
    fn page(&self) -> Page {
        let [from, to] = &self.labels;
        let Some(rolls) = &self.rolls else {
            let lead = format!("{}: {to} cannot be reached from {from}.", self.name);
            return Page::default().paragraph(lead).assuming(&self.assumptions);
        };
        let turns = self.turns.as_ref().map(|turns| format!(", or {:.4} turns", turns.mean));
        let mean = format!("{:.4} rolls on average{}", rolls.mean, turns.unwrap_or_default());
        let mut page = Page::default().paragraph(match self.mean_rolls {
            Some(_) => format!("{}: from {from} to {to} takes {mean}.", self.name),
            None => format!(
                "{}: from {from}, {to} may never be reached. Its chance is {}, and it then takes {mean}.",
                self.name,
                percent(self.probability, 4)
            ),
        });
        let columns: Vec<&Waiting> =
            [Some(rolls), self.turns.as_ref()].into_iter().flatten().collect();
        let row = |title: String, cell: &dyn Fn(&Waiting) -> String| {
            std::iter::once(title).chain(columns.iter().map(|column| cell(column))).collect()
        };
        let mut rows = vec![
            row("Mean".to_owned(), &|waiting| format!("{:.4}", waiting.mean)),
            row("Deviation".to_owned(), &|waiting| format!("{:.4}", waiting.deviation)),
        ];
        rows.extend(rolls.quantiles.iter().enumerate().map(|(at, quantile)| {
            let title = if quantile.share == 0.5 {
                "Median".to_owned()
            } else {
                format!("{} within", percent(quantile.share, 0))
            };
            row(title, &|waiting| {
                waiting.quantiles.get(at).map_or(String::new(), |q| q.within.to_string())
            })
        }));
        page = page.table(Table::new(&["<", "Rolls", "Turns"][..=columns.len()], rows));
        page = match self.seat_wins.len() {
            0 => page.paragraph("The turns go on too long to tell which seat gets there first."),
            1 => page,
            _ => page.paragraph(format!("First there: {}.", by_seat(&self.seat_wins))),
        };
        let fractions = [
            ("chance", self.probability_fraction.as_ref().filter(|_| self.mean_rolls.is_none())),
            ("mean rolls", self.mean_rolls_fraction.as_ref()),
            (
                "mean turns",
                self.mean_turns_fraction
                    .as_ref()
                    .filter(|&turns| Some(turns) != self.mean_rolls_fraction.as_ref()),
            ),
        ];
        for (what, fraction) in fractions {
            page = fraction
                .into_iter()
                .fold(page, |page, exact| page.paragraph(format!("Exact {what}: {exact}")));
        }
        page.assuming(&self.assumptions)
    }

    fn records(&self) -> Json {
        let [rolls, turns] =
            [&self.rolls, &self.turns].map(|w| w.as_ref().map_or(&[][..], |w| &w.distribution));
        let rows = 0..rolls.len().max(turns.len()).max(1);
        rows.map(
            |count| json!({ "count": count, "rolls": rolls.get(count), "turns": turns.get(count) }),
        )
        .collect()
    }
}

fn by_seat(chances: &[f64]) -> String {
    listed(
        (1..)
            .zip(chances)
            .map(|(seat, &chance): (u32, _)| format!("seat {seat} {}", percent(chance, 2))),
        "and",
    )
}

impl Present for Cash {
    fn page(&self) -> Page {
        let moment = match self.turns {
            Some(turns) => format!("{} of their own", counted(turns, "turn")),
            None => format!("{} by all players", counted(self.rolls.unwrap_or(0), "roll")),
        };
        let sign = if self.mean <= -0.005 { "-" } else { "" };
        let mut lead = format!(
            "{}: dealing only with the bank, after {moment} the first player has {sign}${:.2} on average, with a deviation of ${:.2}.",
            self.name,
            self.mean.abs(),
            self.deviation
        );
        if let [low, _, median, _, high] = self.quantiles[..] {
            lead += &format!(
                " The median is {}, and 90% of games fall from {} to {}.",
                dollars(median.cash),
                dollars(low.cash),
                dollars(high.cash)
            );
        }
        let bands = self.bands();
        let rows = bands.iter().map(|&(low, high, chance)| {
            vec![
                if low == high {
                    dollars(low)
                } else {
                    format!("{} to {}", dollars(low), dollars(high))
                },
                percent(chance, 4),
            ]
        });
        let mut page = Page::default().paragraph(lead).table(
            Table::new(&["Cash", "Chance"], rows).with_bars(bands.iter().map(|band| band.2)),
        );
        if let (Some(tie), 2..) = (self.tie, self.seat_ahead.len()) {
            page = page.paragraph(format!(
                "Ahead: {}. A tie: {}.",
                by_seat(&self.seat_ahead),
                percent(tie, 2)
            ));
        }
        if self.left_over > 1e-15 {
            page = page.paragraph(format!(
                "Cases with a chance of {:.0e} in all are left over.",
                self.left_over
            ));
        }
        page.assuming(&self.assumptions)
    }

    fn records(&self) -> Json {
        super::json(&self.distribution)
    }
}

impl Cash {
    /// The amounts in bands of one round width, with the far tails joined to the outer bands.
    fn bands(&self) -> Vec<(i64, i64, f64)> {
        let amounts = || self.distribution.iter().map(|amount| (amount.cash, amount.probability));
        let (low, high) = (end_of_tail(amounts()), end_of_tail(amounts().rev()));
        let widths = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i64.pow(power)));
        let width =
            widths.into_iter().find(|width| (high - low) / width < MOST_ROWS as i64).unwrap_or(1);
        let band = |cash: i64| match self.distribution.len() {
            ..=MOST_ROWS => cash,
            _ => cash.clamp(low, high).div_euclid(width),
        };
        let bands = self.distribution.chunk_by(|a, b| band(a.cash) == band(b.cash));
        bands
            .map(|band| {
                (band[0].cash, band[band.len() - 1].cash, band.iter().map(|a| a.probability).sum())
            })
            .collect()
    }
}

/// The first amount past a far tail. Chances are summed, because in a wide spread each is tiny.
fn end_of_tail(mut amounts: impl Iterator<Item = (i64, f64)>) -> i64 {
    let mut tail = 0.0;
    let end = amounts.find(|&(_, chance)| {
        tail += chance;
        tail > 1e-5
    });
    end.map_or(0, |(cash, _)| cash)
}

impl Present for Value {
    fn page(&self) -> Page {
        if let Some(against) = &self.against {
            let shown = |rent: f64| format!("{rent:.4}");
            return against
                .page(&self.name, "rent per opposing roll", None, shown)
                .assuming(&self.assumptions);
        }
        let lead = match self.build_next.first() {
            Some(best) => format!(
                "building {} up to {} pays back soonest, in {:.1} opposing rolls",
                best.group,
                level_name(&best.label).replace("hotel", "hotels"),
                best.payback_rolls
            ),
            None => "nothing is worth building".to_owned(),
        };
        let builds = self.build_next.iter().map(|step| {
            let figures = [
                format!("{:.0}", step.cost),
                format!("{:.4}", step.rent_per_roll),
                format!("{:.1}", step.payback_rolls),
            ];
            [&[step.group.clone(), level_name(&step.label)][..], &figures].concat()
        });
        let groups =
            self.groups.iter().flat_map(|group| level_rows(group.name.clone(), &group.levels));
        let deeds = self
            .deeds
            .iter()
            .flat_map(|deed| level_rows(crate::rules::label(deed.index, &deed.name), &deed.levels));
        let titles = |first| [first, "<Level", "Per roll", "Per turn", "Step", "Outlay"];
        Page::default()
            .paragraph(format!("{}: {lead}.", self.name))
            .table(Table::new(&["<Build on", "<Up to", "Cost", "Extra rent", "Payback"], builds).with_bars(self.build_next.iter().map(|step| step.payback_rolls)))
            .paragraph("Expected rent, and the opposing rolls that pay back the last step and the whole outlay:")
            .table(Table::new(&titles("<Group"), groups))
            .table(Table::new(&titles("<Deed"), deeds))
            .assuming(&self.assumptions)
    }

    fn records(&self) -> Json {
        if let Some(against) = &self.against {
            return super::json(&against.changes);
        }
        let levels =
            self.deeds.iter().flat_map(|deed| deed.levels.iter().map(move |level| (deed, level)));
        let rows = levels.map(|(deed, level)| {
            super::joined(
                json!({ "index": deed.index, "name": deed.name, "group": deed.group }),
                super::json(level),
            )
        });
        rows.collect()
    }
}

fn level_name(label: &str) -> String {
    label.replace('_', " ")
}

fn level_rows(name: String, levels: &[Level]) -> impl Iterator<Item = Vec<String>> {
    let rolls =
        |payback: Option<f64>| payback.map_or("never".to_owned(), |rolls| format!("{rolls:.1}"));
    levels.iter().map(move |level| {
        vec![
            name.clone(),
            level_name(&level.label),
            format!("{:.4}", level.rent_per_roll),
            level.rent_per_turn.map_or(String::new(), |rent| format!("{rent:.4}")),
            rolls(level.payback_rolls),
            rolls(level.outlay_payback_rolls),
        ]
    })
}

impl Against {
    /// The changes of `what`, largest first. `shown` writes one figure.
    pub(super) fn page(
        &self,
        name: &str,
        what: &str,
        top: Option<usize>,
        shown: impl Fn(f64) -> String,
    ) -> Page {
        let mut changes: Vec<&Change> =
            self.changes.iter().filter(|change| change.difference.abs() > 1e-12).collect();
        changes.sort_by(|a, b| b.difference.abs().total_cmp(&a.difference.abs()));
        let named = |change: &Change| {
            let level = change.label.as_deref().map(|label| format!(", {}", level_name(label)));
            crate::rules::label(change.index, &change.name) + &level.unwrap_or_default()
        };
        let both = format!("{name} against {}", self.name);
        let Some(most) = changes.first() else {
            return Page::default()
                .paragraph(format!("{both}: the {what} is the same everywhere."));
        };
        let lead = format!(
            "{both}: the {what} differs most on {}, at {} against {}.",
            named(most),
            shown(most.value),
            shown(most.against)
        );
        let rows = changes.iter().take(top.unwrap_or(super::landing::MOST_ROWS)).map(|change| {
            let sign = if change.difference > 0.0 { "+" } else { "" };
            vec![
                named(change),
                shown(change.value),
                shown(change.against),
                format!("{sign}{}", shown(change.difference)),
            ]
        });
        let table = Table::new(&["<Square", "These rules", "Against", "Difference"], rows);
        Page::default().paragraph(lead).table(table).hiding(changes.len(), top, "smaller change")
    }
}
