//! The page for how long it takes to reach a square.

use serde_json::{Value as Json, json};

use super::page::{Page, PageTable, by_seat, percent};
use super::sealed::Layout;
use crate::exact::{Reach, Waiting};

impl Layout for Reach {
    fn page(&self) -> Page {
        let [from, to] = &self.labels;
        let Some(rolls) = &self.rolls else {
            let lead = format!("{}: {to} cannot be reached from {from}.", self.name);
            return Page::default().paragraph(lead).assuming(&self.assumptions);
        };
        // Where no roll earns another, the turns would only repeat the rolls.
        let turns = self.turns.as_ref().filter(|turns| turns.distribution != rolls.distribution);
        let in_turns = turns.map(|turns| format!(", which is {:.4} turns", turns.mean));
        let mean = format!("{:.4} rolls on average{}", rolls.mean, in_turns.unwrap_or_default());
        let lead = match self.mean_rolls {
            Some(_) => format!("{}: getting from {from} to {to} takes {mean}.", self.name),
            None => format!(
                "{}: a token from {from} has a chance of {} ever to reach {to}. When it does, that takes {mean}.",
                self.name,
                percent(self.probability, 4)
            ),
        };
        let mut page = Page::default()
            .paragraph(lead)
            .paragraph(format!(
                "A single try is typically {:.1} rolls from the average (the standard deviation).",
                rolls.deviation
            ))
            .table(quantiles(rolls, turns));
        page = match self.seat_wins.len() {
            0 => page.paragraph("The turns go on too long to tell which seat gets there first."),
            1 => page,
            _ => page.paragraph(format!(
                "The chance to get there first is {}.",
                by_seat(&self.seat_wins)
            )),
        };
        let fractions = [
            ("chance", self.probability_fraction.as_ref().filter(|_| self.mean_rolls.is_none())),
            ("average of rolls", self.mean_rolls_fraction.as_ref()),
            ("average of turns", self.mean_turns_fraction.as_ref().filter(|_| turns.is_some())),
        ];
        for (what, fraction) in fractions {
            if let Some(fraction) = fraction {
                page = page.paragraph(format!("The exact {what} is {fraction}."));
            }
        }
        self.notes.iter().fold(page, Page::paragraph).assuming(&self.assumptions)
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

fn quantiles(rolls: &Waiting, turns: Option<&Waiting>) -> PageTable {
    let rows = rolls.quantiles.iter().enumerate().map(|(at, quantile)| {
        let mut row = vec![percent(quantile.share, 0), quantile.within.to_string()];
        if let Some(turns) = turns {
            row.push(turns.quantiles.get(at).map_or(String::new(), |it| it.within.to_string()));
        }
        row
    });
    let titles = ["Share of tries", "Within rolls", "Within turns"];
    PageTable::new(&titles[..2 + usize::from(turns.is_some())], rows)
}
