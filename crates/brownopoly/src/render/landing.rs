//! Pages for exact and simulated landing odds.

use serde_json::Value;

use super::json;
use super::page::{Page, Table, percent};
use super::sealed::Present;
use crate::rules::label;
use crate::text::{counted, grouped, listed};
use crate::{Estimate, Odds, Per};

/// A table shows all squares of a board up to this size, and so many of a larger one.
const MOST_ROWS: usize = 120;

impl Present for Odds {
    fn page(&self) -> Page {
        let leaders = self.ranking.iter().take(self.top.unwrap_or(3)).map(|&at| &self.squares[at]);
        let leaders = leaders.map(|square| (label(square.index, &square.name), square.probability));
        let mut lead = format!(
            "{}: in the long run {}",
            self.name,
            most_often(self.per, leaders, &self.modal)
        );
        if self.in_jail > 0.0 {
            lead += &format!(" Prisoners are {} of all.", percent(self.in_jail, 2));
        }
        let title = format!("Per {}", self.per.noun());
        let row = |at: usize| {
            let square = &self.squares[at];
            (square.name.as_str(), vec![percent(square.probability, 4)])
        };
        ranked(Page::default().paragraph(lead), &self.ranking, self.top, &[&title], row)
            .assuming(&self.assumptions)
    }

    fn records(&self) -> Value {
        json(&self.squares)
    }
}

impl Present for Estimate {
    fn page(&self) -> Page {
        let named = |at: usize| label(at, &self.squares[at].name);
        let leaders = self.ranking.iter().take(self.top.unwrap_or(self.ranked));
        let leaders = leaders.map(|&at| (named(at), self.squares[at].probability));
        let top = format!("The order of the top {}", self.ranked.min(self.squares.len()));
        let order = match self.unsettled_pair.map(|pair| pair.map(named)) {
            None => format!("{top} is settled."),
            Some([upper, lower]) if self.too_close_to_call => {
                format!(
                    "{top} is too close to call: {upper} and {lower} differ by less than the tolerance."
                )
            }
            Some([upper, lower]) => format!(
                "{top} is not settled: {upper} and {lower} may swap. --until-ranked {} runs until it is.",
                self.ranked
            ),
        };
        let stopped = if self.interrupted { " (stopped early)" } else { "" };
        let (rolls, leaders) =
            (counted(self.rolls, "roll"), most_often(self.per, leaders, &self.modal));
        let page = Page::default()
            .paragraph(format!("{}: in {rolls}{stopped} {leaders}", self.name))
            .paragraph(order);
        let title = format!("Per {}", self.per.noun());
        let row = |at: usize| {
            let square = &self.squares[at];
            let interval = format!("{} to {}", percent(square.low, 4), percent(square.high, 4));
            (
                square.name.as_str(),
                vec![grouped(square.count), percent(square.probability, 4), interval],
            )
        };
        ranked(page, &self.ranking, self.top, &["Count", &title, "95% interval"], row)
            .assuming(&self.assumptions)
            .paragraph(format!("Seed {}, {}.", self.seed, counted(self.walks, "walk")))
    }

    fn records(&self) -> Value {
        json(&self.squares)
    }
}

fn most_often(per: Per, leaders: impl Iterator<Item = (String, f64)>, modal: &str) -> String {
    let leaders =
        listed(leaders.map(|(name, share)| format!("{name} {}", percent(share, 2))), "and");
    format!("a {} ends most often on {leaders}. The modal string is {modal}.", per.noun())
}

/// Adds the table of squares by rank. `row` gives a square's name and its cells under `titles`.
fn ranked<'a>(
    page: Page,
    ranking: &[usize],
    top: Option<usize>,
    titles: &[&str],
    row: impl Fn(usize) -> (&'a str, Vec<String>),
) -> Page {
    let rows = (1usize..).zip(ranking).take(top.unwrap_or(MOST_ROWS)).map(|(rank, &at)| {
        let (name, cells) = row(at);
        [vec![rank.to_string(), at.to_string(), name.to_owned()], cells].concat()
    });
    let page = page.table(Table::new(&[&["Rank", "Square", "<Name"], titles].concat(), rows));
    match ranking.len().saturating_sub(MOST_ROWS) {
        hidden @ 1.. if top.is_none() => page.paragraph(format!(
            "Not shown: {}. --top or --format csv gives more.",
            counted(hidden as u64, "less likely square")
        )),
        _ => page,
    }
}
