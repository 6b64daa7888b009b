//! Pages for tournaments and comparisons.

use serde_json::{Value, json};

use super::page::{Page, Table, percent};
use super::sealed::Present;
use crate::text::{counted, grouped, listed};
use crate::tournament::{Comparison, Difference, Record, Standings, Variant};

impl Standings {
    fn lead(&self) -> String {
        let best =
            self.players.iter().rev().max_by_key(|player| player.wins).expect("there are players");
        let is_clear =
            self.players.iter().all(|other| other.name == best.name || other.high < best.low);
        let who = match () {
            () if self.finished == 0 => "nobody wins".to_owned(),
            () if self.players.iter().all(|other| other.name == best.name) => {
                let seat =
                    self.seats.iter().rev().max_by_key(|seat| seat.wins).expect("there are seats");
                format!(
                    "with {} in every seat, {} does best and wins {}",
                    best.name,
                    seat.name,
                    percent(seat.win_rate, 1)
                )
            }
            () if is_clear => {
                format!("{} wins most, with {}", best.name, percent(best.win_rate, 1))
            }
            () => format!(
                "{} leads with {}, which may be chance",
                best.name,
                percent(best.win_rate, 1)
            ),
        };
        let median = self
            .median_rounds
            .map(|rounds| format!(" Half are over by round {rounds}."))
            .unwrap_or_default();
        format!(
            "{}: in {}{}, {who}.{median} After {}, {} ({}) are unfinished.",
            self.name,
            counted(self.games, "game"),
            if self.interrupted { " (stopped early)" } else { "" },
            counted(self.max_rounds.into(), "round"),
            grouped(self.unfinished),
            percent(self.unfinished as f64 / self.games as f64, 1)
        )
    }
}

impl Present for Standings {
    fn page(&self) -> Page {
        let row = |name: String, it: &Record| {
            vec![
                name,
                grouped(it.wins),
                percent(it.win_rate, 1),
                format!("{} to {}", percent(it.low, 1), percent(it.high, 1)),
            ]
        };
        let players = (1..)
            .zip(&self.players)
            .map(|(n, player): (u32, _)| row(format!("{n} {}", player.name), player));
        // Where players keep their seats, as from a position, a second table would repeat the first.
        let is_rotated =
            self.players.iter().zip(&self.seats).any(|(player, seat)| player.wins != seat.wins);
        let seats =
            self.seats.iter().filter(|_| is_rotated).map(|seat| row(seat.name.clone(), seat));
        let interval = |it: &Record| [it.low, it.win_rate, it.high];
        let titles = |first| [first, "Wins", "Win rate", "95% interval"];
        let marks = (0..7)
            .flat_map(|power| [10, 20, 50].map(|round| round * 10u32.pow(power)))
            .filter(|&round| round < self.max_rounds);
        let marks: Vec<u32> = marks.chain([self.max_rounds]).collect();
        let survival = marks
            .iter()
            .map(|&round| vec![grouped(round.into()), percent(self.running_after(round), 1)]);
        let groups = self.groups.iter().map(|group| {
            let won = group.win_rate.map_or(String::new(), |rate| percent(rate, 1));
            vec![
                group.name.clone(),
                format!("{:.0}", group.rent_per_game),
                grouped(group.completed),
                won,
            ]
        });
        Page::default()
            .paragraph(self.lead())
            .table(
                Table::new(&titles("<Player"), players)
                    .with_intervals(self.players.iter().map(interval)),
            )
            .table(
                Table::new(&titles("<Seat"), seats).with_intervals(self.seats.iter().map(interval)),
            )
            .table(
                Table::new(&["After round", "Still running"], survival)
                    .with_bars(marks.iter().map(|&round| self.running_after(round))),
            )
            .table(Table::new(&["<Group", "Rent a game", "Completed", "First owner wins"], groups))
            .paragraph(format!("Win rates are shares of all games. Seed {}.", self.seed))
    }

    fn records(&self) -> Value {
        let of_kind = |kind: &'static str, records: &[Record]| -> Vec<Value> {
            (1..)
                .zip(records)
                .map(|(number, it): (u32, _)| {
                    super::joined(json!({ "kind": kind, "number": number }), super::json(it))
                })
                .collect()
        };
        [of_kind("player", &self.players), of_kind("seat", &self.seats)].concat().into()
    }
}

impl Difference {
    fn shown(&self, figure: f64) -> String {
        if self.is_share { percent(figure, 1) } else { format!("{figure:.1}") }
    }

    fn signed(&self, figure: f64) -> String {
        format!("{}{}", if figure >= 0.0 { "+" } else { "" }, self.shown(figure))
    }
}

impl Variant {
    fn verdict(&self, base: &str) -> String {
        let real = self.differences.iter().filter(|it| it.real);
        let real: Vec<String> = real
            .map(|it| format!("{} from {} to {}", it.what, it.shown(it.base), it.shown(it.variant)))
            .collect();
        match real[..] {
            [] => format!(
                "Against {base}, {} makes no difference that these games can tell from chance.",
                self.label
            ),
            _ => format!(
                "Against {base}, {} makes a real difference: {}.",
                self.label,
                real.join("; ")
            ),
        }
    }
}

impl Present for Comparison {
    fn page(&self) -> Page {
        let page = self.variants.iter().fold(Page::default(), |page, variant| {
            let rows = variant.differences.iter().map(|it| {
                let interval = format!("{} to {}", it.signed(it.low), it.signed(it.high));
                vec![
                    it.what.clone(),
                    it.shown(it.base),
                    it.shown(it.variant),
                    interval,
                    if it.real { "real" } else { "" }.to_owned(),
                ]
            });
            page.paragraph(variant.verdict(&self.label))
                .table(Table::new(&["<Measure", "Base", "Variant", "95% of difference", "<"], rows))
        });
        let players = listed(self.base.players.iter().map(|player| &player.name), "and");
        let stopped = if self.base.interrupted { ", stopped early" } else { "" };
        page.paragraph(format!(
            "{} on paired dice, between {players}{stopped}. Seed {}.",
            counted(self.games, "game"),
            self.seed
        ))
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
