//! Pages for the diagnosis of a simulator, and for the check of a contest solution.

use serde_json::{Value, json};

use super::page::{Page, PageTable, percent};
use super::sealed::Layout;
use crate::contest::OutputCheck;
use crate::diagnose::{Diagnoses, Diagnosis, FileDiagnosis, Finding, Misfit, SquareFit, Verdict};
use crate::rules::label;
use crate::text::{counted, grouped, listed};

impl Verdict {
    fn in_words(self) -> &'static str {
        match self {
            Self::Consistent => "Consistent",
            Self::Explained => "Explained",
            Self::PartlyExplained => "Partly explained",
            Self::Unexplained => "Unexplained",
        }
    }
}

impl Diagnosis {
    fn lead(&self) -> String {
        if let Some(answer) = &self.answer {
            return self.lead_for_an_answer(answer);
        }
        let rolls = counted(self.rolls, "roll");
        let (subject, fit, do_not) = match self.misfit {
            _ if self.exact => ("The table".to_owned(), "fits", "does not"),
            Some(_) => (format!("The counts of {rolls}"), "fit", "do not"),
            None => (format!("The trace of {rolls}"), "fits", "does not"),
        };
        let name = &self.name;
        let chance = percent(self.p_value, usize::from(self.p_value < 0.01));
        let finding = match self.verdict {
            Verdict::Consistent if self.exact => format!("{fit} {name} to the last digit given."),
            Verdict::Consistent if self.misfit.is_some() => format!(
                "{fit} {name}: a correct program is at least this far off {chance} of the time."
            ),
            Verdict::Consistent => format!("{fit} {name}: every roll is possible."),
            Verdict::Explained => format!("{do_not} fit {name}, and this is why:"),
            Verdict::PartlyExplained => {
                format!("{do_not} fit {name}. This is one reason, but there must be another:")
            }
            Verdict::Unexplained if self.leads.is_empty() => {
                format!("{do_not} fit {name}, and no known mistake accounts for it.")
            }
            Verdict::Unexplained => {
                format!("{do_not} fit {name}, and the cause cannot be told for certain.")
            }
        };
        format!("{}. {subject} {finding}", self.verdict.in_words())
    }

    fn lead_for_an_answer(&self, answer: &str) -> String {
        // The problem asks about other dice than its example has, so the dice are named.
        let dice = self.assumptions.first().map(|dice| format!(" with {dice}"));
        let game = self.name.clone() + &dice.unwrap_or_default();
        match (self.verdict, self.leads.len()) {
            (Verdict::Consistent, _) => {
                format!(
                    "Right. {answer} is the answer for {game}. Many faulty programs give it too."
                )
            }
            (_, 0) => format!(
                "Wrong. {answer} is not the answer for {game}, and no usual mistake gives it by itself."
            ),
            _ => format!(
                "Wrong. {answer} is not the answer for {game}. Each of these usual causes can give just that answer:"
            ),
        }
    }

    fn misfit_in_words(&self, misfit: Misfit) -> String {
        if self.exact {
            return "At least one share is wrong in a digit that is given.".to_owned();
        }
        let [whole, left] = [misfit.chi_square, misfit.left].map(|it| grouped(it.round() as u64));
        let left = format!(" Allowing for what is established brings it down to {left}.");
        let left = if misfit.left < misfit.chi_square { &left } else { "" };
        let chance = misfit.degrees_of_freedom;
        format!(
            "The misfit, which measures how far the counts are from the rules, is {whole}.{left} A correct program has about {chance}."
        )
    }

    fn furthest_off(&self) -> PageTable {
        let mut off: Vec<&SquareFit> = self.squares.iter().collect();
        off.sort_by(|a, b| b.z.abs().total_cmp(&a.z.abs()));
        let shown =
            off.iter().take(8).enumerate().filter(|(rank, it)| *rank < 3 || it.z.abs() > 3.0);
        let rows = shown.map(|(_, it)| {
            let name = label(it.index, &self.squares[it.index].name);
            vec![name, percent(it.observed, 4), percent(it.expected, 4), format!("{:+.1}", it.z)]
        });
        PageTable::new(&["<Furthest off", "Program", "Rules", "Times the usual error"], rows)
    }

    fn blind_spots_in_words(&self) -> Option<String> {
        let spots = &self.blind_spots;
        let remedy = if spots.last()?.rolls > self.rolls { "too small" } else { "rounded too far" };
        let spots =
            listed(spots.iter().map(|it| format!("{} ({})", it.id, counted(it.rolls, "roll"))));
        Some(format!(
            "This sample is {remedy} to reveal some usual mistakes. Each would show in unrounded counts of so many rolls: {spots}."
        ))
    }
}

fn ids(findings: &[Finding]) -> String {
    let mut ids: Vec<&str> = findings.iter().map(|finding| finding.id.as_str()).collect();
    ids.dedup();
    ids.join(" ")
}

impl Layout for Diagnoses {
    fn page(&self) -> Page {
        let verdict = |file: &FileDiagnosis| {
            file.diagnosis.as_ref().map_or("Unreadable", |it| it.verdict.in_words())
        };
        let kinds = ["Consistent", "Explained", "Partly explained", "Unexplained", "Unreadable"];
        let totals = kinds.into_iter().filter_map(|kind| {
            let count = self.files.iter().filter(|file| verdict(file) == kind).count();
            (count > 0).then(|| format!("{count} {}", kind.to_lowercase()))
        });
        let rows = self.files.iter().map(|file| {
            let cells = |it: &Diagnosis| [grouped(it.rolls), ids(&it.mistakes), ids(&it.leads)];
            let cells = file.diagnosis.as_ref().map(cells).unwrap_or_default();
            [file.file.clone(), verdict(file).to_owned()].into_iter().chain(cells).collect()
        });
        let titles = ["<File", "<Verdict", "Rolls", "<Mistakes", "<Leads, not proven"];
        let first = self.files.iter().find_map(|file| file.diagnosis.as_ref());
        Page::default()
            .paragraph(format!("{}: {}.", counted(self.files.len() as u64, "file"), listed(totals)))
            .table(PageTable::new(&titles, rows))
            .paragraphs(self.files.iter().filter_map(|file| file.error.as_ref()))
            .paragraph("Diagnose one file alone to see its mistakes in words.")
            .assuming(first.map_or(&[], |first| &first.assumptions))
    }

    fn records(&self) -> Value {
        let record = |FileDiagnosis { file, diagnosis, error }: &FileDiagnosis| {
            let it = diagnosis.as_ref();
            json!({
                "file": file,
                "verdict": it.map(|it| it.verdict),
                "rolls": it.map(|it| it.rolls),
                "p_value": it.map(|it| it.p_value),
                "mistakes": it.map(|it| ids(&it.mistakes)),
                "leads": it.map(|it| ids(&it.leads)),
                "error": error,
            })
        };
        self.files.iter().map(record).collect()
    }
}

impl Layout for Diagnosis {
    fn page(&self) -> Page {
        let named = |square: &usize| label(*square, &self.squares[*square].name);
        let unproven = if self.answer.is_some() { "" } else { "A possible cause, not proven: " };
        let mut page = Page::default()
            .paragraph(self.lead())
            .findings(&self.mistakes, "", &named)
            .paragraphs(self.impossible_roll.iter().map(|roll| &roll.text))
            .findings(&self.leads, unproven, &named);
        if let Some(misfit) = self.misfit.filter(|_| self.verdict != Verdict::Consistent) {
            page = page.paragraph(self.misfit_in_words(misfit)).table(self.furthest_off());
        }
        page = page.paragraphs(self.blind_spots_in_words()).paragraphs(&self.notes);
        if self.answer.is_some() {
            page = page
                .paragraph("The counts of all squares show what a program really does. Make a million rolls or more, print each square's number and count, and diagnose that output. In Python:")
                .lines(&["for square, count in enumerate(counts): print(square, count)".to_owned()]);
        }
        page.assuming(&self.assumptions)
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

impl Page {
    /// Adds a paragraph for each finding and for each of its rivals. `named` names a square.
    fn findings(self, all: &[Finding], prefix: &str, named: &dyn Fn(&usize) -> String) -> Self {
        all.iter().fold(self, |page, Finding { id, text, squares, rivals, .. }| {
            let shown = match squares[..] {
                [] => String::new(),
                _ => format!(" It shows most on {}.", listed(squares.iter().map(named))),
            };
            let page = page.paragraph(format!("{prefix}[{id}] {text}{shown}"));
            page.findings(rivals, "This would give much the same output: ", named)
        })
    }
}

impl Layout for OutputCheck {
    fn page(&self) -> Page {
        let games = counted(self.games, "game");
        let page = Page::default().paragraph(match (self.matches, self.differing_games) {
            (true, _) => format!("The output is right in all {games}."),
            (false, 0) => {
                format!("The cash is right in all {games}, but the output is laid out differently.")
            }
            (false, wrong) => format!("The output is wrong in {} of {games}.", grouped(wrong)),
        });
        let page = page.paragraphs(&self.layout);
        let Some(game) = &self.shortest else { return page };
        let page = page.paragraph(match self.verdict {
            _ if self.mistakes.is_empty() => {
                "No known misreading of the problem gives this output."
            }
            Verdict::Explained => "This would give exactly that output:",
            _ => "This would give most of the wrong amounts, but there must be another cause too:",
        });
        let page = page.findings(&self.mistakes, "", &usize::to_string);
        let sign = &self.currency;
        let rows = game.cash.iter().enumerate().map(|(seat, cash)| {
            let theirs =
                game.theirs.get(seat).map_or("missing".to_owned(), |cash| format!("{sign}{cash}"));
            vec![(seat + 1).to_string(), format!("{sign}{cash}"), theirs]
        });
        page.paragraph(format!("The shortest game that differs is game {}:", game.game))
            .lines(&game.trace)
            .table(PageTable::new(&["Player", "Rules", "Solution"], rows))
    }

    fn records(&self) -> Value {
        let shortest = self.shortest.as_ref().map(|game| game.game);
        json!([{ "matches": self.matches, "games": self.games, "differing_games": self.differing_games, "shortest": shortest, "mistakes": ids(&self.mistakes) }])
    }
}
