//! The pages for the verdict on a design, and for the changes that balance it.

use serde_json::{Value, json};

use super::page::{EDGE_MEANS, Page, PageTable, RANGE, RANGE_MEANS, percent};
use super::sealed::Layout;
use crate::balance::{Assessment, Balanced, GroupEdge, SecondOpinion, TargetResult};
use crate::text::{counted, grouped, listed, points};
use crate::tournament::Record;

impl Layout for Assessment {
    fn page(&self) -> Page {
        let seat = |it: &Record| {
            let range = format!("{} to {}", percent(it.low, 1), percent(it.high, 1));
            [it.name.clone(), percent(it.win_rate, 1)]
                .into_iter()
                .chain((!self.exact).then_some(range))
                .collect()
        };
        let titles = ["<Seat", "Win rate", RANGE];
        let seats =
            PageTable::new(&titles[..if self.exact { 2 } else { 3 }], self.seats.iter().map(seat))
                .with_intervals(self.seats.iter().map(|it| [it.low, it.win_rate, it.high]));
        let mut groups: Vec<&GroupEdge> = self.groups.iter().collect();
        groups.sort_by(|a, b| b.edge.total_cmp(&a.edge));
        let group = |it: &&GroupEdge| {
            vec![
                it.name.clone(),
                points(it.edge),
                format!("{} to {}", points(it.low), points(it.high)),
            ]
        };
        let bars = groups.iter().map(|it| [it.low, it.edge, it.high].map(|end| end.max(0.0)));
        let groups = PageTable::new(&["<Group", "Edge", RANGE], groups.iter().map(group))
            .with_intervals(bars);
        let page =
            Page::default().paragraph(format!("{}: {}", self.name, lower_first(&self.findings[0])));
        let page = self.findings[1..].iter().fold(page, Page::paragraph);
        page.table(seats).table(groups).paragraph(self.method()).assuming(&self.assumptions)
    }

    fn records(&self) -> Value {
        let row = |figure: &str, name: &str, [value, low, high]: [Option<f64>; 3]| json!({ "figure": figure, "name": name, "value": value, "low": low, "high": high });
        let whole = |rounds: [Option<u64>; 3]| rounds.map(|it| it.map(|it| it as f64));
        let mut rows = vec![
            row(
                "median_rounds",
                "",
                whole([self.median_rounds, self.median_rounds_low, self.median_rounds_high]),
            ),
            row("minutes", "", [self.minutes, self.minutes_low, self.minutes_high]),
        ];
        for (figure, it) in [("unfinished", self.unfinished), ("ties", self.ties)] {
            rows.push(row(figure, "", [it.share, it.low, it.high].map(Some)));
        }
        rows.extend(
            self.first_out.map(|it| row("first_out", "", whole([it.round, it.low, it.high]))),
        );
        rows.extend(
            self.early_leader
                .map(|it| row("early_leader", "", [it.win_rate, it.low, it.high].map(Some))),
        );
        rows.extend(
            self.seats
                .iter()
                .map(|it| row("win_rate", &it.name, [it.win_rate, it.low, it.high].map(Some))),
        );
        rows.extend(
            self.groups
                .iter()
                .map(|it| row("edge", &it.name, [it.edge, it.low, it.high].map(Some))),
        );
        rows.into()
    }
}

fn lower_first(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

impl Assessment {
    /// The findings for a page that has figures from other bots too.
    pub(crate) fn findings_with_bots(&self) -> Vec<String> {
        let mut findings = self.findings.clone();
        if !self.exact {
            findings[0] = format!("Between {}, {}", self.bots(), lower_first(&findings[0]));
        }
        findings
    }

    fn bots(&self) -> String {
        match &self.players[..] {
            [first, others @ ..] if others.iter().all(|other| other == first) => {
                format!("{} {first} bots", self.players.len())
            }
            all => listed(all),
        }
    }

    fn method(&self) -> String {
        let source = if self.exact {
            "The length and the seats' chances are exact. The other"
        } else {
            "These"
        };
        let stopped = if self.interrupted { " (stopped early)" } else { "" };
        let edges = match self.edge_games {
            0 => String::new(),
            games => {
                format!(" {EDGE_MEANS} Each group got {} more for that.", counted(games, "game"))
            }
        };
        format!(
            "{source} figures come from {} between {}{stopped}.{edges} {RANGE_MEANS} Seed {}.",
            counted(self.games, "game"),
            self.bots(),
            self.seed
        )
    }

    /// Each figure's name, and its value with half the width of its range.
    fn column(&self) -> Vec<(String, String)> {
        let figure = |value: f64, low: f64, high: f64, sign: &str| {
            let margin =
                if high > low { format!(" ±{:.1}", 50.0 * (high - low)) } else { String::new() };
            format!("{:.1}{sign}{margin}", 100.0 * value)
        };
        let length = |[value, low, high]: [Option<f64>; 3]| match (value, low.zip(high)) {
            (None, _) => "none".to_owned(),
            (Some(value), Some((low, high))) if high - low >= 1.0 => {
                format!("{} ±{}", value.round(), ((high - low) / 2.0).ceil())
            }
            (Some(value), _) => value.round().to_string(),
        };
        let rounds = [self.median_rounds, self.median_rounds_low, self.median_rounds_high];
        let unfinished = self.unfinished;
        let mut rows = vec![
            ("Median rounds".to_owned(), length(rounds.map(|it| it.map(|it| it as f64)))),
            (
                "Median minutes".to_owned(),
                length([self.minutes, self.minutes_low, self.minutes_high]),
            ),
            (
                "Never ends".to_owned(),
                figure(unfinished.share, unfinished.low, unfinished.high, "%"),
            ),
        ];
        let seats = self.seats.iter();
        rows.extend(
            seats.map(|it| {
                (format!("Wins of {}", it.name), figure(it.win_rate, it.low, it.high, "%"))
            }),
        );
        rows.push(("Best seat less worst".to_owned(), format!("{:.1}", 100.0 * self.seat_spread)));
        let groups = self.groups.iter();
        rows.extend(
            groups.map(|it| (format!("Edge of {}", it.name), figure(it.edge, it.low, it.high, ""))),
        );
        if self.groups_verdict.is_some() {
            rows.push((
                "Best group less worst street".to_owned(),
                format!("{:.1}", 100.0 * self.group_spread),
            ));
        }
        rows
    }
}

/// The targets that are met, or missed. Those that the games leave open say so.
fn texts(targets: &[TargetResult], met: bool) -> Vec<String> {
    let text = |it: &TargetResult| it.text.clone() + if it.settled { "" } else { " (unsettled)" };
    targets.iter().filter(|target| target.met == met).map(text).collect()
}

/// A number or a list of them, as a designer would read it.
fn shown(value: &Value) -> String {
    match value {
        Value::Array(items) => items.iter().map(shown).collect::<Vec<_>>().join(" "),
        Value::Null => "none".to_owned(),
        number => number.to_string(),
    }
}

impl Balanced {
    fn lead(&self) -> String {
        let (met, missed) = (texts(&self.targets, true), texts(&self.targets, false));
        let changes = counted(self.changes.len() as u64, "change");
        let stopped = if self.interrupted { "the search was stopped, and " } else { "" };
        let outcome = match (self.changes.len(), self.met) {
            (0, true) => format!("nothing needs to change. It already has {}.", listed(met)),
            (1, true) => format!("one change gives {}.", listed(met)),
            (_, true) => format!("{changes} give {}.", listed(met)),
            (0, false) => format!(
                "no change was found that gives {}, so none is offered.",
                missed.join(" and ")
            ),
            (_, false) => {
                let rest = if met.is_empty() {
                    String::new()
                } else {
                    format!(", and gives {}", listed(met))
                };
                format!(
                    "no change was found that gives {}. The nearest result takes {changes}{rest}.",
                    listed(missed)
                )
            }
        };
        format!("{}: {stopped}{outcome}", self.name)
    }

    fn figures(&self) -> PageTable {
        let is_changed = !self.changes.is_empty();
        let mut titles =
            vec![String::from("<"), if is_changed { "Before" } else { "As it is" }.to_owned()];
        let mut verdicts = vec![&self.before];
        if is_changed {
            titles.push("After".to_owned());
            verdicts.push(&self.after);
        }
        if let Some(SecondOpinion { before, after, .. }) = &self.second_opinion {
            let bots = format!("{}s", before.players[0]);
            titles.push(if is_changed {
                format!("Before, {bots}")
            } else {
                format!("With {bots}")
            });
            verdicts.push(before);
            titles.extend(is_changed.then(|| format!("After, {bots}")));
            verdicts.extend(is_changed.then_some(after));
        }
        let columns: Vec<_> = verdicts.iter().map(|verdict| verdict.column()).collect();
        let row = |(at, (name, _)): (usize, &(String, String))| {
            let cells = columns
                .iter()
                .map(|column| column.get(at).map_or(String::new(), |it| it.1.clone()));
            [name.clone()].into_iter().chain(cells).collect()
        };
        let titles: Vec<&str> = titles.iter().map(String::as_str).collect();
        PageTable::new(&titles, columns[0].iter().enumerate().map(row))
    }

    fn second_verdict(&self) -> Option<String> {
        let second = self.second_opinion.as_ref()?;
        let (met, missed) = (texts(&second.targets, true), texts(&second.targets, false));
        let opening = format!("With {}, who play differently,", second.after.bots());
        let caution = "People play differently again, so try the game at a real table.";
        Some(match (met.is_empty(), missed.is_empty()) {
            (_, true) => format!("{opening} every target is met."),
            (true, _) => format!("{opening} no target is met. {caution}"),
            _ => format!(
                "{opening} it has {}, but not {}. {caution}",
                listed(met),
                missed.join(" or ")
            ),
        })
    }

    fn method(&self) -> String {
        let after = &self.after;
        let source = if after.exact {
            "The length and the seats' chances are exact".to_owned()
        } else {
            format!(
                "The figures come from {} between {}, on dice that the search has not seen. The true figure is within the ± 19 times in 20",
                counted(after.games, "game"),
                after.bots()
            )
        };
        let edges = if after.groups.is_empty() { String::new() } else { format!(" {EDGE_MEANS}") };
        format!(
            "{source}.{edges} A turn is taken to last {} seconds. {} games were played in all. Seed {}.",
            after.seconds_per_turn,
            grouped(self.games_played),
            self.seed
        )
    }
}

impl Layout for Balanced {
    fn page(&self) -> Page {
        let changes =
            self.changes.iter().map(|it| vec![it.what.clone(), shown(&it.from), shown(&it.to)]);
        let page = Page::default().paragraph(self.lead());
        let page = self
            .notes
            .iter()
            .fold(page, Page::paragraph)
            .table(PageTable::new(&["<Change", "From", "To"], changes))
            .table(self.figures());
        let all = self.targets.iter().chain(self.second_opinion.iter().flat_map(|it| &it.targets));
        let unsettled =
            "A target is unsettled if these games are too few to be sure of it.".to_owned();
        let unsettled = all.into_iter().any(|target| !target.settled).then_some(unsettled);
        let page = self.second_verdict().iter().chain(&unsettled).fold(page, Page::paragraph);
        page.paragraph(self.method()).assuming(&self.after.assumptions)
    }

    fn csv_titles(&self) -> &'static [&'static str] {
        &["key", "from", "to"]
    }

    fn records(&self) -> Value {
        let cell =
            |value: &Value| if value.is_array() { json!(value.to_string()) } else { value.clone() };
        self.changes
            .iter()
            .map(|it| json!({ "key": it.key, "from": cell(&it.from), "to": cell(&it.to) }))
            .collect()
    }
}
