//! The page for a comparison of rules.

use serde_json::{Value, json};

use super::page::{Page, PageTable, RANGE_MEANS, percent};
use super::sealed::Layout;
use crate::text::{counted, grouped, listed};
use crate::tournament::{Comparison, Difference, Variant};

impl Difference {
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
        format!("{} go {direction} by {}", self.what, self.amount(self.difference))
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

    fn verdict(&self, base: &str, games: u64) -> String {
        let opening = format!("Compared with {base}, {} makes", self.label);
        let real: Vec<String> =
            self.differences.iter().filter(|it| it.real).map(Difference::in_words).collect();
        if real.is_empty() {
            format!(
                "{opening} no difference that {} can tell from chance.{}",
                counted(games, "game"),
                self.sensitivity(games)
            )
        } else {
            format!("{opening} a real difference: {}.", real.join("; "))
        }
    }

    /// How small a difference these games could have shown, and how many games would show less.
    fn sensitivity(&self, games: u64) -> String {
        let length = self.differences.iter().find(|it| it.id == "rounds_played");
        let seats = self.differences.iter().filter(|it| it.id.starts_with("seat_"));
        let seat = seats.max_by(|a, b| a.detectable.total_cmp(&b.detectable));
        let (Some(length), Some(seat)) = (length, seat) else {
            return " Play more games.".to_owned();
        };
        if self.differences.iter().all(|it| it.difference == 0.0) && games > 5 {
            // Something that happens once in n games is missed by 3 n of them one time in twenty.
            return format!(
                " No figure changed at all, so it matters in fewer than about 1 game in {}. Ten times the games would show a change ten times as rare.",
                grouped(games / 3)
            );
        }
        let could_see = format!(
            " They would probably have shown a change of {} rounds in a game's length, or of {} in a seat's wins.",
            length.amount(length.detectable),
            seat.amount(seat.detectable)
        );
        let needed =
            self.shown_differences().filter_map(|it| Some((it.games_needed?, &it.what))).min();
        match needed {
            Some((needed, what)) => format!(
                "{could_see} The clearest change seen is in {what}. If it is real, about {} games would show it.",
                grouped(rounded_up(needed))
            ),
            None => format!(
                "{could_see} Changes half that size would take {} games to show.",
                grouped(4 * games)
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
                let remark = if it.real { "real" } else { "" };
                vec![
                    it.what.clone(),
                    it.shown(it.base),
                    it.shown(it.variant),
                    range,
                    remark.to_owned(),
                ]
            });
            let titles = ["<Measure", "Before", "After", "Change, 95% range", "<"];
            page = page
                .paragraph(variant.verdict(&self.label, self.games))
                .table(PageTable::new(&titles, rows));
        }
        let players = match self.base.only_bot() {
            Some(bot) => format!("{} {bot} bots", self.base.players.len()),
            None => listed(self.base.players.iter().map(|player| &player.name)),
        };
        let stopped = if self.base.interrupted { ", stopped early" } else { "" };
        page.paragraph(format!("Each set of rules got {} between {players}, on the same dice{stopped}. {RANGE_MEANS} A change is called real only if chance would rarely give one so large in any row. Seed {}.", counted(self.games, "game"), self.seed))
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
        let rows = self
            .variants
            .iter()
            .flat_map(|variant| variant.differences.iter().map(move |it| (variant, it)));
        rows.map(|(variant, it)| super::joined(json!({ "label": variant.label }), super::json(it)))
            .collect()
    }
}
