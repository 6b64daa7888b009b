//! Pages for exact and simulated landing odds.

use serde_json::Value;

use super::json;
use super::page::{MAX_ROWS, Page, PageTable, RANGE, RANGE_MEANS, percent};
use super::sealed::Layout;
use crate::query::Odds;
use crate::rules::label;
use crate::simulate::{Estimate, SquareEstimate};
use crate::text::{counted, grouped, listed, percent_range};

impl Layout for Odds {
    fn page(&self) -> Page {
        if let Some(against) = &self.against {
            let what = format!("share of {}s", self.per.noun());
            let page = against.page(&self.name, &what, self.top, |share| self.shown(share));
            return self.closed(page);
        }
        let named = |at: usize| label(at, &self.squares[at].name);
        let leaders = self.ranking.iter().take(self.top.unwrap_or(3));
        let leaders = leaders.map(|&at| (named(at), self.squares[at].probability));
        let noun = self.per.noun();
        let when = match self.after {
            Some(count) => {
                format!("{} from {}, the token is", counted(count, noun), named(self.from))
            }
            None if self.games.is_some() => format!("{noun}s end"),
            None => format!("in the long run, {noun}s end"),
        };
        let when = if self.games.is_some() { format!("in played games, {when}") } else { when };
        let mut lead = format!("{}: {when} {}", self.name, most_often(leaders));
        if self.in_jail > 0.0 {
            lead += &format!(
                " Jail's figure includes visitors: the token is a prisoner {} of the time.",
                percent(self.in_jail, 2)
            );
        }
        let title = if self.after.is_some() { "Chance".to_owned() } else { format!("Per {noun}") };
        let titles = &[&title, "<Fraction"][..1 + usize::from(self.in_jail_fraction.is_some())];
        let cells = |name: &String, share: f64, fraction: &Option<String>| -> Vec<String> {
            [name.clone(), self.shown(share)].into_iter().chain(fraction.clone()).collect()
        };
        let row = |at: usize| {
            let square = &self.squares[at];
            (square.probability, cells(&square.name, square.probability, &square.fraction))
        };
        let page = Page::default().paragraph(lead).aside(modal(&self.modal));
        let mut page = ranked(page, &self.ranking, self.top, titles, row);
        if self.top.is_none() {
            let mut groups: Vec<_> = self.groups.iter().collect();
            groups.sort_by(|a, b| b.probability.total_cmp(&a.probability));
            let rows = groups.iter().map(|it| cells(&it.name, it.probability, &it.fraction));
            let table = PageTable::new(&[&["<Group"], titles].concat(), rows.take(MAX_ROWS))
                .with_bars(groups.iter().map(|group| group.probability));
            page = page.table(table).hiding(groups.len(), None, "group");
        }
        self.closed(page)
    }

    fn records(&self) -> Value {
        self.against.as_ref().map_or_else(|| json(&self.squares), |against| json(&against.changes))
    }
}

impl Odds {
    fn shown(&self, share: f64) -> String {
        percent(share, if self.games.is_some() { 2 } else { 4 })
    }

    fn closed(&self, page: Page) -> Page {
        let doubt = self.margin.map(|margin| {
            format!("a figure is within {:.2} points of the truth, so squares that are closer may change places", 100.0 * margin)
        });
        page.played(self.games.zip(doubt)).assuming(&self.assumptions)
    }
}

impl Layout for Estimate {
    fn page(&self) -> Page {
        let named = |at: usize| label(at, &self.squares[at].name);
        let leaders = self.ranking.iter().take(self.top.unwrap_or(self.ranked));
        let leaders = leaders.map(|&at| (named(at), self.squares[at].probability));
        let top = format!("The order of the top {}", self.ranked.min(self.squares.len()));
        let order = match self.unsettled_pair.map(|pair| pair.map(named)) {
            None => format!("{top} is settled."),
            Some([upper, lower]) if self.too_close_to_call => {
                format!("{top} is too close to call: {upper} and {lower} are all but level.")
            }
            Some([upper, lower]) => format!(
                "{top} is not settled: with more rolls, {upper} and {lower} may change places."
            ),
        };
        let stopped = if self.interrupted { " (stopped early)" } else { "" };
        let lead = format!(
            "{}: in a run of {}{stopped}, {}s end {}",
            self.name,
            counted(self.rolls, "roll"),
            self.per.noun(),
            most_often(leaders)
        );
        let page = Page::default().paragraph(lead).aside(modal(&self.modal)).paragraph(order);
        let title = format!("Per {}", self.per.noun());
        let row = |at: usize| {
            let SquareEstimate { ref name, count, probability, low, high, .. } = self.squares[at];
            let (share, range) = (percent(probability, 4), percent_range(low, high, 4));
            (probability, vec![name.clone(), grouped(count), share, range])
        };
        ranked(page, &self.ranking, self.top, &["Count", &title, RANGE], row)
            .assuming(&self.assumptions)
            .paragraph(format!("{RANGE_MEANS} Seed {}.", self.seed))
    }

    fn records(&self) -> Value {
        json(&self.squares)
    }
}

fn most_often(leaders: impl Iterator<Item = (String, f64)>) -> String {
    let visited = leaders.filter(|(_, share)| *share > 0.0);
    let leaders = listed(visited.map(|(name, share)| format!("{name} at {}", percent(share, 2))));
    format!("most often on {leaders}.")
}

fn modal(joined: &str) -> String {
    format!("The modal string is {joined}: the numbers of these squares, joined.")
}

/// Adds the table of squares by rank. `row` gives a square's share, and its cells: its name,
/// and those under `titles`.
fn ranked(
    page: Page,
    ranking: &[usize],
    top: Option<usize>,
    titles: &[&str],
    row: impl Fn(usize) -> (f64, Vec<String>),
) -> Page {
    let shown = (1usize..).zip(ranking).take(top.unwrap_or(MAX_ROWS));
    let rows =
        shown.map(|(rank, &at)| [vec![rank.to_string(), at.to_string()], row(at).1].concat());
    let table = PageTable::new(&[&["Rank", "Square", "<Name"], titles].concat(), rows)
        .with_bars(ranking.iter().map(|&at| row(at).0));
    page.table(table).hiding(ranking.len(), top, "less likely square")
}
