//! The page for how long it takes to reach a square.

use serde_json::{Value as Json, json};

use super::page::{Page, PageTable, by_seat, percent};
use super::sealed::Layout;
use crate::exact::{Reach, Waiting};
use crate::statistics::NORMAL_95;
use crate::text::counted;

impl Layout for Reach {
    fn page(&self) -> Page {
        let race = self.race();
        let mut page = Page::default().paragraphs(race.as_ref().filter(|_| self.is_joint));
        let [from, goal] = &self.labels;
        let to = format!("{} {goal}", self.manner.unwrap_or("reach"));
        let decimals = if self.lone_games.is_some() { 1 } else { 4 };
        let subject = if self.is_joint && race.is_some() {
            "For a token alone,"
        } else {
            &format!("{}:", self.name)
        };
        let Some(rolls) = &self.rolls else {
            page = page.paragraph(match self.lone_games {
                Some(_) => format!("{subject} {goal} was not reached from {from} in any game."),
                None => format!("{subject} {goal} cannot be reached from {from}."),
            });
            let others_can = self.seat_wins.iter().any(|&chance| chance > 0.0);
            return self.closed(page, race.filter(|_| others_can), None);
        };
        // Where every turn has one roll, the turns would only repeat the rolls.
        let turns = self.turns.as_ref().filter(|turns| turns.distribution != rolls.distribution);
        let in_turns = turns.map(|turns| format!(", which is {:.decimals$} turns", turns.mean));
        let mean =
            format!("{:.decimals$} rolls on average{}", rolls.mean, in_turns.unwrap_or_default());
        let lead = match self.mean_rolls {
            Some(_) if self.manner.is_some() => {
                format!("{subject} from {from}, to {to} for the first time takes {mean}.")
            }
            Some(_) => format!("{subject} getting from {from} to {goal} takes {mean}."),
            None => {
                let chance = percent(self.probability, decimals);
                let within = self.within_the_game().filter(|_| self.lone_games.is_some());
                let to = within.map_or(format!("ever to {to}"), |it| format!("to {to} {it}"));
                format!(
                    "{subject} a start on {from} gives a chance of {chance} {to}. When it does, that takes {mean}."
                )
            }
        };
        page = page
            .paragraph(lead)
            .paragraph(format!(
                "A single try is typically {:.1} rolls from the average (the standard deviation).",
                rolls.deviation
            ))
            .table(quantiles(rolls, turns));
        self.closed(page, race.filter(|_| self.seat_wins.len() > 1), turns)
    }

    fn records(&self) -> Json {
        let [rolls, turns] =
            [&self.rolls, &self.turns].map(|w| w.as_ref().map_or(&[][..], |w| &w.distribution));
        let rows = 0..rolls.len().max(turns.len()).max(1);
        let row = |n: usize| json!({ "count": n, "rolls": rolls.get(n), "turns": turns.get(n) });
        rows.map(row).collect()
    }
}

impl Reach {
    /// The limit on the time to get there, if the rules end the game after some round.
    fn within_the_game(&self) -> Option<String> {
        self.last_round.map(|round| format!("within the game's {}", counted(round.into(), "round")))
    }

    /// Who gets there first, in sentences.
    fn race(&self) -> Option<String> {
        if self.is_joint && self.nobody_wins == Some(1.0) {
            let within = self.within_the_game().unwrap_or("before the game ends".to_owned());
            return Some(format!("{}: nobody reaches {} {within}.", self.name, self.labels[1]));
        }
        let lead = if self.is_joint {
            format!("{}: the chance to reach {} first", self.name, self.labels[1])
        } else {
            "The chance to get there first".to_owned()
        };
        let mut text = format!("{lead} is {}.", by_seat(&self.seat_wins));
        if let nobody @ 1e-12.. = self.nobody_wins? {
            text += &format!(" In {} of games nobody does.", percent(nobody, 2));
        }
        if let Some(rolls) = self.mean_game_rolls {
            text += &format!(
                " When somebody gets there, that takes {rolls:.1} rolls in all, on average."
            );
        }
        Some(text)
    }

    fn closed(&self, page: Page, race: Option<String>, turns: Option<&Waiting>) -> Page {
        let fractions = [
            ("chance", self.probability_fraction.as_ref().filter(|_| self.mean_rolls.is_none())),
            ("average of rolls", self.mean_rolls_fraction.as_ref()),
            ("average of turns", self.mean_turns_fraction.as_ref().filter(|_| turns.is_some())),
        ];
        let fractions = fractions.into_iter().filter(|_| self.rolls.is_some());
        page.paragraphs(race.filter(|_| !self.is_joint))
            .paragraphs(
                fractions.filter_map(|(what, it)| Some(format!("The exact {what} is {}.", it?))),
            )
            .paragraphs(&self.notes)
            .played(self.doubt())
            .assuming(&self.assumptions)
    }

    /// All played games, and how far their figures can be trusted.
    fn doubt(&self) -> Option<(u64, String)> {
        let samples = || self.games.into_iter().chain(self.lone_games);
        let root = (samples().min()? as f64).sqrt();
        let mut doubt =
            format!("a chance is within {:.1} points of the truth", 50.0 * NORMAL_95 / root + 0.05);
        if let Some((games, rolls)) = self.lone_games.zip(self.rolls.as_ref()) {
            let margin = NORMAL_95 * rolls.deviation / (games as f64 * self.probability).sqrt();
            doubt += &format!(", and a lone token's average within {:.1} rolls", margin + 0.05);
        }
        Some((samples().sum(), doubt))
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
