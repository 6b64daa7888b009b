//! Pages for the diagnosis of a simulator, and for the check of a contest solution.

use serde_json::{Value, json};

use super::page::{Page, Table, percent};
use super::sealed::Present;
use crate::contest::OutputCheck;
use crate::diagnose::{Diagnosis, Finding, SquareFit, Verdict};
use crate::rules::label;
use crate::text::{counted, grouped, listed};

impl Present for Diagnosis {
    fn page(&self) -> Page {
        let what = if self.misfit.is_some() { "counts of" } else { "trace of" };
        let subject = format!("The {what} {}", counted(self.rolls, "roll"));
        let (fit, dont) =
            if self.misfit.is_some() { ("fit", "do not") } else { ("fits", "does not") };
        let mut page = Page::default().paragraph(match self.verdict {
            Verdict::Consistent if self.misfit.is_some() => {
                format!("Consistent. {subject} {fit} {} (p = {:.2}).", self.name, self.p_value)
            }
            Verdict::Consistent => {
                format!("Consistent. {subject} {fit} {}: every roll is possible.", self.name)
            }
            Verdict::Explained => {
                format!("Explained. {subject} {dont} fit {}, and this is why:", self.name)
            }
            Verdict::Unexplained => format!(
                "Unexplained. {subject} {dont} fit {}, and no known mistake accounts for it.",
                self.name
            ),
        });
        let named = |square: &usize| label(*square, &self.squares[*square].name);
        page = self.mistakes.iter().fold(page, |page, mistake| mistake.add_to(page, "", &named));
        page = self.impossible_roll.iter().fold(page, |page, roll| page.paragraph(&roll.text));
        page = self
            .leads
            .iter()
            .fold(page, |page, lead| lead.add_to(page, "A lead, not established: ", &named));
        if let Some(misfit) = self.misfit.filter(|_| self.verdict != Verdict::Consistent) {
            let left = match misfit.left < misfit.chi_square {
                true => format!(
                    ", of which all of the above leaves {}",
                    grouped(misfit.left.round() as u64)
                ),
                false => String::new(),
            };
            let (whole, chance) =
                (grouped(misfit.chi_square.round() as u64), misfit.degrees_of_freedom);
            page = page.paragraph(format!(
                "The misfit (chi-square) is {whole}{left}. Chance alone gives about {chance}."
            ));
            let mut off: Vec<&SquareFit> = self.squares.iter().collect();
            off.sort_by(|a, b| b.z.abs().total_cmp(&a.z.abs()));
            let rows = off
                .iter()
                .take(8)
                .enumerate()
                .filter(|(rank, square)| *rank < 3 || square.z.abs() > 3.0)
                .map(|(_, square)| {
                    vec![
                        named(&square.index),
                        percent(square.observed, 4),
                        percent(square.expected, 4),
                        format!("{:+.1}", square.z),
                    ]
                });
            page = page
                .table(Table::new(&["<Furthest off", "Program", "Rules", "Standard errors"], rows));
        }
        if let Some(last) = self.blind_spots.last() {
            let spots = self
                .blind_spots
                .iter()
                .map(|spot| format!("{} ({})", spot.id, counted(spot.rolls, "roll")));
            let remedy = if last.rolls > self.rolls { "too small" } else { "rounded too far" };
            page = page.paragraph(format!(
                "This sample is {remedy} to reveal some usual mistakes. Exact counts of so many rolls would: {}.",
                listed(spots, "and")
            ));
        }
        self.notes.iter().fold(page, Page::paragraph)
    }

    fn records(&self) -> Value {
        match &self.impossible_roll {
            Some(roll) => json!([{ "line": roll.line, "roll": roll.roll, "text": roll.text }]),
            None if self.squares.is_empty() => {
                json!([{ "verdict": self.verdict, "rolls": self.rolls }])
            }
            None => super::json(&self.squares),
        }
    }
}

impl Finding {
    fn add_to(&self, page: Page, prefix: &str, named: &dyn Fn(&usize) -> String) -> Page {
        let shown = match self.squares[..] {
            [] => String::new(),
            _ => format!(" It shows most on {}.", listed(self.squares.iter().map(named), "and")),
        };
        let page = page.paragraph(format!("{prefix}[{}] {}{shown}", self.id, self.text));
        self.rivals.iter().fold(page, |page, rival| {
            rival.add_to(page, "This output cannot tell that from: ", named)
        })
    }
}

impl Present for OutputCheck {
    fn page(&self) -> Page {
        let games = counted(self.games, "game");
        let page = Page::default().paragraph(match (self.matches, self.differing_games) {
            (true, _) => format!("The output is right in all {games}."),
            (false, 0) => {
                format!("The cash is right in all {games}, but the output is laid out differently.")
            }
            (false, wrong) => format!("The output is wrong in {} of {games}.", grouped(wrong)),
        });
        let page = self.layout.iter().fold(page, Page::paragraph);
        let Some(game) = &self.shortest else { return page };
        let page = match self.mistakes[..] {
            [] => page.paragraph("No known misreading reproduces it."),
            _ => self
                .mistakes
                .iter()
                .fold(page.paragraph("This reproduces it exactly:"), |page, one| {
                    one.add_to(page, "", &usize::to_string)
                }),
        };
        let rows = game.cash.iter().enumerate().map(|(seat, cash)| {
            let theirs =
                game.theirs.get(seat).map_or("missing".to_owned(), |cash| format!("${cash}"));
            vec![(seat + 1).to_string(), format!("${cash}"), theirs]
        });
        page.paragraph(format!("The shortest game that differs is game {}:", game.game))
            .lines(&game.trace)
            .table(Table::new(&["Player", "Rules", "Solution"], rows))
    }

    fn records(&self) -> Value {
        let ids: Vec<&str> = self.mistakes.iter().map(|mistake| mistake.id.as_str()).collect();
        let shortest = self.shortest.as_ref().map(|game| game.game);
        json!([{ "matches": self.matches, "games": self.games, "differing_games": self.differing_games, "shortest": shortest, "mistakes": ids.join(" ") }])
    }
}
