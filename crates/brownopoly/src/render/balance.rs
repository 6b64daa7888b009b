//! The pages for the verdict on a design, and for the changes that balance it.

use serde_json::{Value, json};

use super::page::{EDGE_MEANS, Page, PageTable, RANGE, RANGE_MEANS, percent};
use super::sealed::Layout;
use super::shared_name;
use crate::balance::{Assessment, Balanced, GroupEdge, SecondOpinion, TargetResult};
use crate::text::{counted, grouped, listed, percent_range, points};
use crate::tournament::Record;

impl Layout for Assessment {
    fn page(&self) -> Page {
        let titles = &["<Seat", "Win rate", RANGE][..if self.exact { 2 } else { 3 }];
        let seat = |it: &Record| {
            let cells =
                [it.name.clone(), percent(it.win_rate, 1), percent_range(it.low, it.high, 1)];
            cells[..titles.len()].to_vec()
        };
        let seats = PageTable::new(titles, self.seats.iter().map(seat))
            .with_intervals(self.seats.iter().map(|it| [it.low, it.win_rate, it.high]));
        let mut groups: Vec<&GroupEdge> = self.groups.iter().collect();
        groups.sort_by(|a, b| b.edge.total_cmp(&a.edge));
        let group = |it: &&GroupEdge| {
            let range = format!("{} to {}", points(it.low), points(it.high));
            vec![it.name.clone(), points(it.edge), range]
        };
        let bars = groups.iter().map(|it| [it.low, it.edge, it.high].map(|end| end.max(0.0)));
        let groups = PageTable::new(&["<Group", "Edge", RANGE], groups.iter().map(group))
            .with_intervals(bars);
        let characters = self.characters.iter().map(|it| {
            vec![
                it.name.clone(),
                points(it.edge),
                format!("{} to {}", points(it.low), points(it.high)),
            ]
        });
        let characters = PageTable::new(&["<Character", "Edge", RANGE], characters);
        let lead = format!("{}: {}", self.name, lower_first(&self.findings[0]));
        let page = Page::default().paragraph(lead).paragraphs(&self.findings[1..]);
        page.table(seats)
            .table(groups)
            .table(characters)
            .paragraph(self.method())
            .assuming(&self.assumptions)
    }

    fn records(&self) -> Value {
        let mut rows = Vec::new();
        let mut add = |figure: &str, name: &str, [value, low, high]: Figure| {
            rows.push(
                json!({ "figure": figure, "name": name, "value": value, "low": low, "high": high }),
            );
        };
        let [rounds, minutes] = self.lengths();
        add("median_rounds", "", rounds);
        add("minutes", "", minutes);
        for (figure, it) in [("unfinished", self.unfinished), ("ties", self.ties)] {
            add(figure, "", [it.share, it.low, it.high].map(Some));
        }
        if let Some(it) = self.first_out {
            add("first_out", "", in_rounds([it.round, it.low, it.high]));
        }
        if let Some(it) = self.early_leader {
            add("early_leader", "", [it.win_rate, it.low, it.high].map(Some));
        }
        for it in &self.seats {
            add("win_rate", &it.name, [it.win_rate, it.low, it.high].map(Some));
        }
        for it in &self.groups {
            add("edge", &it.name, [it.edge, it.low, it.high].map(Some));
        }
        for it in &self.characters {
            add("character_edge", &it.name, [it.edge, it.low, it.high].map(Some));
        }
        for it in &self.endings {
            add("ending", &it.way, [it.share, it.low, it.high].map(Some));
        }
        rows.into()
    }
}

/// A value with the low and the high end of its range, as far as they are known.
type Figure = [Option<f64>; 3];

fn in_rounds(rounds: [Option<u64>; 3]) -> Figure {
    rounds.map(|it| it.map(|it| it as f64))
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
        match shared_name(&self.players) {
            Some(bot) => format!("{} {bot} bots", self.players.len()),
            None => listed(&self.players),
        }
    }

    /// The median game in rounds, and in minutes.
    fn lengths(&self) -> [Figure; 2] {
        let rounds = [self.median_rounds, self.median_rounds_low, self.median_rounds_high];
        [in_rounds(rounds), [self.minutes, self.minutes_low, self.minutes_high]]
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
        let length = |[value, low, high]: Figure| match (value, low.zip(high)) {
            (None, _) => "none".to_owned(),
            (Some(value), Some((low, high))) if high - low >= 1.0 => {
                format!("{} ±{}", value.round(), ((high - low) / 2.0).ceil())
            }
            (Some(value), _) => value.round().to_string(),
        };
        let ([rounds, minutes], never) = (self.lengths(), self.unfinished);
        let mut rows = Vec::new();
        let mut add = |name: &str, value: String| rows.push((name.to_owned(), value));
        add("Median rounds", length(rounds));
        add("Median minutes", length(minutes));
        add("Never ends", figure(never.share, never.low, never.high, "%"));
        for it in &self.seats {
            add(&format!("Wins of {}", it.name), figure(it.win_rate, it.low, it.high, "%"));
        }
        add("Best seat less worst", format!("{:.1}", 100.0 * self.seat_spread));
        for it in &self.groups {
            add(&format!("Edge of {}", it.name), figure(it.edge, it.low, it.high, ""));
        }
        if self.groups_verdict.is_some() {
            add("Best group less worst street", format!("{:.1}", 100.0 * self.group_spread));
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
        let titled = |before, after, unchanged: String, of_bots: String| match self.changes[..] {
            [] => vec![(unchanged, before)],
            _ => vec![(format!("Before{of_bots}"), before), (format!("After{of_bots}"), after)],
        };
        let mut verdicts = titled(&self.before, &self.after, "As it is".to_owned(), String::new());
        if let Some(SecondOpinion { before, after, .. }) = &self.second_opinion {
            let bots = format!("{}s", before.players[0]);
            verdicts.extend(titled(before, after, format!("With {bots}"), format!(", {bots}")));
        }
        let columns: Vec<_> = verdicts.iter().map(|(_, verdict)| verdict.column()).collect();
        let row = |(at, (name, _)): (usize, &(String, String))| {
            let cells = columns
                .iter()
                .map(|column| column.get(at).map_or(String::new(), |it| it.1.clone()));
            [name.clone()].into_iter().chain(cells).collect()
        };
        let titles: Vec<&str> = ["<"].into_iter().chain(verdicts.iter().map(|it| &*it.0)).collect();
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
        let second = self.second_opinion.iter().flat_map(|it| &it.targets);
        let is_unsettled = self.targets.iter().chain(second).any(|target| !target.settled);
        let unsettled = "A target is unsettled if these games are too few to be sure of it.";
        Page::default()
            .paragraph(self.lead())
            .paragraphs(&self.notes)
            .table(PageTable::new(&["<Change", "From", "To"], changes))
            .table(self.figures())
            .paragraphs(self.second_verdict())
            .paragraphs(is_unsettled.then_some(unsettled))
            .paragraph(self.method())
            .assuming(&self.after.assumptions)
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
