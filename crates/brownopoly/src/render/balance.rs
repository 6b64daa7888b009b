//! The pages for the verdict on a design, and for the changes that balance it.

use serde_json::{Value, json};

use super::page::{EDGE_MEANS, Page, PageTable, RANGE, RANGE_MEANS, percent};
use super::sealed::Layout;
use super::shared_name;
use crate::balance::{Assessment, Balanced, GroupEdge, Outline, RuleChange, TargetResult};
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
        page.table(outlines("<Style", &self.styles, |it| it.name.clone()))
            .table(outlines("<Players", &self.tables, |it| it.players.to_string()))
            .table(seats)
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
        for (figure, name, it) in self.other_tables() {
            add(&format!("{figure}_minutes"), &name, [it.minutes, None, None]);
            add(&format!("{figure}_seat_spread"), &name, [Some(it.seat_spread), None, None]);
        }
        if let Some(it) = &self.drama {
            for (figure, value) in [
                ("lead_changes", it.lead_changes),
                ("comeback_rate", it.comeback_rate),
                ("decisions_that_matter", it.decisions_that_matter),
            ] {
                add(figure, "", [Some(value), None, None]);
            }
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

fn whole(length: Option<f64>) -> String {
    length.map_or("none".to_owned(), |it| grouped(it.round() as u64))
}

/// A row for each table, unless there is only one or they all have the very same games.
fn outlines(title: &str, all: &[Outline], name: fn(&Outline) -> String) -> PageTable {
    let differ =
        all.iter().any(|it| (it.minutes, it.seat_spread) != (all[0].minutes, all[0].seat_spread));
    let has_groups = all.iter().all(|it| it.groups_verdict.is_some());
    let titles = &[title, "Rounds", "Minutes", "Never ends", "Seats apart", "Groups apart"]
        [..5 + usize::from(has_groups)];
    let row = |it: &Outline| {
        let [seats, groups] =
            [it.seat_spread, it.group_spread].map(|spread| format!("{:.1}", 100.0 * spread));
        let rounds = whole(it.median_rounds.map(|it| it as f64));
        [name(it), rounds, whole(it.minutes), percent(it.unfinished.share, 1), seats, groups]
            [..titles.len()]
            .to_vec()
    };
    PageTable::new(titles, all.iter().filter(|_| differ).map(row))
}

fn lower_first(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

impl Assessment {
    /// The findings for a page that has figures from other bots too.
    pub(crate) fn findings_with_bots(&self) -> Vec<String> {
        let mut findings = self.findings.clone();
        if !self.exact && self.styles.is_empty() {
            findings[0] = format!("Between {}, {}", self.bots(), lower_first(&findings[0]));
        }
        findings
    }

    fn bots(&self) -> String {
        match shared_name(&self.players) {
            _ if !self.styles.is_empty() => format!("{} bots of mixed styles", self.players.len()),
            Some(bot) => format!("{} {bot} bots", self.players.len()),
            None => listed(&self.players),
        }
    }

    /// The styles, and the numbers of players if there are several, each with its kind and its name.
    fn other_tables(&self) -> impl Iterator<Item = (&str, String, &Outline)> {
        let tables = self
            .tables
            .iter()
            .filter(|_| self.tables.len() > 1)
            .map(|it| ("table", it.players.to_string(), it));
        self.styles.iter().map(|it| ("style", it.name.clone(), it)).chain(tables)
    }

    /// What the styles and the minutes rest on.
    fn guesses(&self) -> String {
        let styles = if self.styles.is_empty() || self.exact {
            ""
        } else {
            " The styles are assumptions, and were not fitted to people."
        };
        match self.seconds[..] {
            [] => format!("{styles} A turn is taken to last {} seconds.", self.seconds_per_turn),
            _ => format!(
                "{styles} The minutes rest on a guess of the seconds that each action takes."
            ),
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
            "{source} figures come from {} between {}{stopped}.{}{edges} {RANGE_MEANS} Seed {}.",
            counted(self.games, "game"),
            self.bots(),
            self.guesses(),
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
        for (kind, name, it) in self.other_tables().filter(|it| it.0 == "table" || !self.exact) {
            let table = if kind == "table" {
                format!("With {name} players")
            } else {
                format!("With {name} players only")
            };
            add(&format!("{table}: minutes"), whole(it.minutes));
            add(&format!("{table}: seats apart"), format!("{:.1}", 100.0 * it.seat_spread));
            if kind == "table" && it.groups_verdict.is_some() {
                add(&format!("{table}: groups apart"), format!("{:.1}", 100.0 * it.group_spread));
            }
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
        Value::String(text) => text.clone(),
        number => number.to_string(),
    }
}

/// The numbers that a change alters, with a row for each deed.
fn numbers(change: &RuleChange) -> Vec<Vec<String>> {
    if change.items.is_empty() {
        return vec![vec![change.what.clone(), shown(&change.from), shown(&change.to)]];
    }
    let row = |(at, item): (usize, &String)| {
        vec![item.clone(), shown(&change.from[at]), shown(&change.to[at])]
    };
    change.items.iter().enumerate().map(row).collect()
}

impl Balanced {
    fn lead(&self) -> String {
        let (met, missed) = (texts(&self.targets, true), texts(&self.targets, false));
        let count = self.changes.iter().filter(|it| !it.only_follows()).count();
        let changes = counted(count as u64, "change");
        let stopped = if self.interrupted { "the search was stopped, and " } else { "" };
        let outcome = match (count, self.met) {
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
        let verdicts = match self.changes[..] {
            [] => vec![("As it is", &self.before)],
            _ => vec![("Before", &self.before), ("After", &self.after)],
        };
        let columns: Vec<_> = verdicts.iter().map(|(_, verdict)| verdict.column()).collect();
        let row = |(name, _): &(String, String)| {
            let cell = |column: &Vec<(String, String)>| {
                column.iter().find(|it| it.0 == *name).map_or(String::new(), |it| it.1.clone())
            };
            [name.clone()].into_iter().chain(columns.iter().map(cell)).collect()
        };
        let titles: Vec<&str> = ["<"].into_iter().chain(verdicts.iter().map(|it| it.0)).collect();
        PageTable::new(&titles, columns[0].iter().map(row))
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
            "{source}.{}{edges} {} games were played in all. Seed {}.",
            after.guesses(),
            grouped(self.games_played),
            self.seed
        )
    }
}

impl Layout for Balanced {
    fn page(&self) -> Page {
        let sentences =
            self.changes.iter().map(|it| format!("{} {}", it.text, it.why).trim_end().to_owned());
        let second = self.second_opinion.iter().flat_map(|it| &it.targets);
        let is_unsettled = self.targets.iter().chain(second).any(|target| !target.settled);
        let unsettled = "A target is unsettled if these games are too few to be sure of it.";
        Page::default()
            .paragraph(self.lead())
            .paragraphs(sentences)
            .paragraphs(&self.notes)
            .table(PageTable::new(
                &["<Change", "From", "To"],
                self.changes.iter().flat_map(numbers),
            ))
            .table(self.figures())
            .paragraphs(self.second_verdict())
            .paragraphs(is_unsettled.then_some(unsettled))
            .paragraph(self.method())
            .assuming(&self.after.assumptions)
    }

    fn csv_titles(&self) -> &'static [&'static str] {
        &["key", "from", "to", "text", "why"]
    }

    fn records(&self) -> Value {
        let cell =
            |value: &Value| if value.is_array() { json!(value.to_string()) } else { value.clone() };
        self.changes
            .iter()
            .map(|it| json!({ "key": it.key, "from": cell(&it.from), "to": cell(&it.to), "text": it.text, "why": it.why }))
            .collect()
    }
}
