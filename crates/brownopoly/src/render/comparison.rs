//! The page for a comparison of rules.

use std::cmp::max_by_key;

use serde_json::{Value, json};

use super::page::{EDGE_MEANS, Page, PageTable, RANGE_MEANS, percent};
use super::sealed::Layout;
use crate::text::{counted, grouped, listed};
use crate::tournament::{Comparison, Difference, Standings, Variant};

impl Difference {
    /// The name of the group whose edge it is.
    fn group(&self) -> Option<&str> {
        self.id.strip_prefix("group_")
    }

    fn shown(&self, figure: f64) -> String {
        if self.is_share { percent(figure, 1) } else { format!("{figure:.1}") }
    }

    fn signed(&self, figure: f64) -> String {
        format!("{}{}", if figure >= 0.0 { "+" } else { "" }, self.shown(figure))
    }

    /// The size of a change, with its unit.
    fn amount(&self, change: f64) -> String {
        if self.is_share {
            format!("{:.1} percentage points", 100.0 * change.abs())
        } else {
            format!("{:.1}", change.abs())
        }
    }

    fn in_words(&self) -> String {
        let direction = if self.difference > 0.0 { "up" } else { "down" };
        let amount = self.amount(self.difference);
        let longer = if self.difference > 0.0 { "longer" } else { "shorter" };
        match self.id.as_str() {
            "rounds_played" => format!("games are {amount} rounds {longer}"),
            "length" => format!("games that finish are {amount} rounds {longer}"),
            _ if self.group().is_some() => {
                format!("the {} goes {direction} by {amount}", self.what)
            }
            _ => format!("{} go {direction} by {amount}", self.what),
        }
    }
}

impl Variant {
    /// Which of the same bots wins is chance, unless the seats say so too.
    fn shown_differences(&self) -> impl Iterator<Item = &Difference> + Clone {
        let hides_players = self.standings.has_one_built_in_bot();
        self.differences
            .iter()
            .filter(move |it| it.real || !(hides_players && it.id.starts_with("player_")))
    }

    fn verdict(&self, label: &str, base: &Standings) -> String {
        if self.standings.is_of_the_same_game(base) {
            return format!("{label} and {} are the same rules, so nothing differs.", self.label);
        }
        let opening = format!("Compared with {label}, {} makes", self.label);
        let (edges, others): (Vec<&Difference>, Vec<&Difference>) =
            self.differences.iter().filter(|it| it.real).partition(|it| it.group().is_some());
        let mut real: Vec<String> = others.iter().map(|it| it.in_words()).collect();
        for (is_up, word) in [(true, "stronger"), (false, "weaker")] {
            let moved = edges.iter().filter(|it| (it.difference > 0.0) == is_up);
            let groups: Vec<&str> = moved.filter_map(|it| it.group()).collect();
            let verb = if groups.len() == 1 { "gets" } else { "get" };
            real.extend((!groups.is_empty()).then(|| format!("{} {verb} {word}", listed(&groups))));
        }
        if real.is_empty() {
            format!(
                "{opening} no difference that {} can tell from chance.{}{}",
                counted(base.games, "game"),
                self.lengths(),
                self.sensitivity(base)
            )
        } else {
            format!("{opening} a real difference: {}.{}", real.join("; "), self.lengths())
        }
    }

    /// How long a game is under both rules, and how sure the change is.
    fn lengths(&self) -> String {
        let length = self.differences.iter().find(|it| it.id == "rounds_played");
        length.map_or_else(String::new, |it| {
            format!(
                " A game lasts {} rounds on average, where it lasted {}, and that change lies between {} and {}.",
                it.shown(it.variant),
                it.shown(it.base),
                it.signed(it.low),
                it.signed(it.high)
            )
        })
    }

    /// How small a difference these games could have shown, and how many games would show less.
    fn sensitivity(&self, base: &Standings) -> String {
        if base.finished + self.standings.finished == 0 {
            return " No game finished, so there is nothing to compare. Allow more rounds."
                .to_owned();
        }
        let length = self.differences.iter().find(|it| it.id == "rounds_played");
        let is_of_a_seat =
            |it: &&Difference| it.id.starts_with("seat_") || it.id.ends_with("_seat");
        let seats = self.differences.iter().filter(is_of_a_seat);
        let seat = seats.max_by(|a, b| a.detectable.total_cmp(&b.detectable));
        let (Some(length), Some(seat)) = (length, seat.filter(|seat| seat.detectable < 1.0)) else {
            return " So few games can show almost nothing. Play a thousand or more.".to_owned();
        };
        let could_see = format!(
            " With so many games, a change of less than {} rounds in a game's length, or {} in a seat's wins, is easy to miss.",
            length.amount(length.detectable),
            seat.amount(seat.detectable)
        );
        let needed = self.shown_differences().filter_map(|it| Some((it.games_needed?, it)));
        match needed.min_by_key(|&(games, _)| games) {
            Some((games, clearest)) => format!(
                "{could_see} Here {}, which may be luck. About {} games would settle it.",
                clearest.in_words(),
                grouped(rounded_up(games))
            ),
            None => format!(
                "{could_see} No figure changed at all. {} games would show changes of half that size.",
                grouped(4 * base.games)
            ),
        }
    }
}

/// To two significant digits.
fn rounded_up(number: u64) -> u64 {
    let unit = 10u64.pow(number.max(10).ilog10() - 1);
    number.div_ceil(unit).saturating_mul(unit)
}

impl Layout for Comparison {
    fn page(&self) -> Page {
        let mut page = Page::default();
        for variant in &self.variants {
            let rows = variant.shown_differences().map(|it| {
                let range = format!("{} to {}", it.signed(it.low), it.signed(it.high));
                let remark = if it.real { "real" } else { "" }.to_owned();
                vec![it.what.clone(), it.shown(it.base), it.shown(it.variant), range, remark]
            });
            let titles = ["<Measure", "Before", "After", "Change, 95% range", "<"];
            page = page
                .paragraph(variant.verdict(&self.label, &self.base))
                .table(PageTable::new(&titles, rows));
        }
        let is_seated_alike =
            self.variants.iter().all(|it| it.standings.players.len() == self.base.players.len());
        let all = self.variants.iter().map(|it| &it.standings);
        let largest = all.fold(&self.base, |most, it| max_by_key(it, most, |it| it.players.len()));
        let names = listed(largest.players.iter().map(|player| &player.name));
        let players = match largest.only_bot() {
            Some(bot) if is_seated_alike => format!("{} {bot} bots", largest.players.len()),
            Some(bot) => format!("{bot} bots"),
            None if is_seated_alike => names,
            None => format!("the first of {names}"),
        };
        let extra = match is_seated_alike {
            true => "",
            false => {
                " Extra wins are those above an even share, which leaves more room for them, and for edges, among more players."
            }
        };
        let mut rows = self.variants.iter().flat_map(|variant| &variant.differences);
        let has_edges = rows.any(|it| it.group().is_some());
        let edges = if has_edges { format!(" {EDGE_MEANS}") } else { String::new() };
        let stopped = if self.base.interrupted { ", stopped early" } else { "" };
        page.paragraph(format!("Each set of rules got {} between {players}, on the same dice{stopped}.{extra}{edges} {RANGE_MEANS} Trust only the rows marked real: among so many rows, another may look changed by luck. Seed {}.", counted(self.games, "game"), self.seed))
    }

    fn csv_titles(&self) -> &'static [&'static str] {
        &[
            "label",
            "id",
            "what",
            "pairs",
            "base",
            "variant",
            "difference",
            "low",
            "high",
            "real",
            "detectable",
            "games_needed",
        ]
    }

    fn records(&self) -> Value {
        let rows = self.variants.iter().flat_map(|Variant { label, differences, .. }| {
            differences.iter().map(move |it| super::joined(json!({ "label": label }), it))
        });
        rows.collect()
    }
}
