//! The page for a tournament.

use serde_json::{Value, json};

use super::page::{Page, PageTable, RANGE, RANGE_MEANS, percent};
use super::sealed::Layout;
use crate::strategy;
use crate::text::{counted, grouped, percent_range};
use crate::tournament::{Record, Standings};

const PAR_MEANS: &str = "\"Completed\" counts the finished games in which a player gathered the whole group, with no deed \
    from a bankrupt. \"Par\" is how often they would win if all who were left had the same chance. ";

impl Standings {
    /// The name of the bot that is in every seat, if one is.
    pub(super) fn only_bot(&self) -> Option<&str> {
        super::shared_name(self.players.iter().map(|player| &player.name)).map(String::as_str)
    }

    /// Bots of a user's own may differ although they share a name.
    pub(super) fn has_one_built_in_bot(&self) -> bool {
        self.only_bot().is_some_and(strategy::is_built_in)
    }

    fn lead(&self) -> String {
        let (between, records) = match self.only_bot() {
            Some(bot) => (format!(" between {} {bot} bots", self.players.len()), &self.seats),
            None => (String::new(), &self.players),
        };
        let best =
            records.iter().rev().max_by_key(|record| record.wins).expect("there are players");
        let is_clear = records.iter().all(|other| other.name == best.name || other.high < best.low);
        let share = percent(best.win_rate, 1);
        let who = if self.finished == self.ties {
            "nobody wins".to_owned()
        } else if is_clear {
            format!("{} wins most, with {share}", best.name)
        } else {
            format!("{} leads with {share}, but its lead over the next may be chance", best.name)
        };
        let stopped = if self.interrupted { " (stopped early)" } else { "" };
        let mut lead =
            format!("{}: in {}{between}{stopped}, {who}.", self.name, counted(self.games, "game"));
        if let Some(rounds) = self.median_rounds {
            lead += &format!(" Half of the games are over by round {rounds}.");
        }
        let without_winner = [
            (self.ties.saturating_sub(self.deadlocks), "in a tie"),
            (self.deadlocks, "with every token held, so that nobody wins"),
        ];
        for (games, how) in without_winner.into_iter().filter(|&(games, _)| games > 0) {
            let share = percent(games as f64 / self.games as f64, 1);
            let end = if games == 1 { "ends" } else { "end" };
            lead += &format!(" {} ({share}) {end} {how}.", counted(games, "game"));
        }
        let limit = counted(self.max_rounds.into(), "round");
        lead + &match self.unfinished {
            0 if self.ties > 0 => String::new(),
            0 => " Every game has a winner.".to_owned(),
            count => format!(
                " After {limit}, {} ({}) {} still unfinished.",
                grouped(count),
                percent(count as f64 / self.games as f64, 1),
                if count == 1 { "is" } else { "are" }
            ),
        }
    }

    /// The games that go on after round numbers of rounds, for as long as games are still ending.
    fn still_running(&self) -> PageTable {
        let last_ending = self.survival.last().map_or(0, |step| step.round);
        let rounds = (0..7).flat_map(|power| [10, 20, 50].map(|round| round * 10u32.pow(power)));
        let rounds = rounds.filter(|&round| round < last_ending);
        let row = |round: u32| vec![grouped(round.into()), percent(self.running_after(round), 1)];
        PageTable::new(&["After round", "Still running"], rounds.clone().map(row))
            .with_bars(rounds.map(|round| self.running_after(round)))
    }

    fn by_group(&self) -> PageTable {
        let shown = |rate: Option<f64>| rate.map_or(String::new(), |rate| percent(rate, 1));
        let rows = self.groups.iter().map(|group| {
            let range =
                group.win_rate.map(|_| format!("{} to {}", shown(group.low), shown(group.high)));
            vec![
                group.name.clone(),
                format!("{:.0}", group.rent_per_game),
                grouped(group.completed),
                shown(group.win_rate),
                range.unwrap_or_default(),
                shown(group.par),
            ]
        });
        let titles = ["<Group", "Rent a game", "Completed", "First owner wins", RANGE, "Par"];
        PageTable::new(&titles, rows)
    }
}

impl Layout for Standings {
    fn page(&self) -> Page {
        let players = win_rates("<Player", &self.players, |n, name| format!("{n} {name}"));
        let seats = win_rates("<Seat", &self.seats, |_, name| name.to_owned());
        let (first, second) =
            if self.only_bot().is_some() { (seats, players) } else { (players, seats) };
        let mut page = Page::default().paragraph(self.lead()).table(first);
        // Where players keep their seats, as from a position, a second table would repeat the first.
        let is_rotated =
            self.players.iter().zip(&self.seats).any(|(player, seat)| player.wins != seat.wins);
        if is_rotated && !self.has_one_built_in_bot() {
            page = page.table(second);
        }
        let par_means = if self.groups.is_empty() { "" } else { PAR_MEANS };
        let method = format!(
            "{par_means}Win rates of players and seats are shares of all games, finished or not. {RANGE_MEANS} Seed {}.",
            self.seed
        );
        page = page.table(self.still_running()).table(self.by_group());
        page.paragraph(method).assuming(&self.assumptions)
    }

    fn records(&self) -> Value {
        let kinds = [("player", &self.players), ("seat", &self.seats)];
        let rows = kinds.into_iter().flat_map(|(kind, records)| {
            let row = move |(n, it)| super::joined(json!({ "kind": kind, "number": n }), it);
            (1u32..).zip(records).map(row)
        });
        rows.collect()
    }
}

/// `named` gives a record's first cell from its number and its name.
fn win_rates(title: &str, records: &[Record], named: fn(u32, &str) -> String) -> PageTable {
    let rows = (1..).zip(records).map(|(number, it)| {
        let range = percent_range(it.low, it.high, 1);
        vec![named(number, &it.name), grouped(it.wins), percent(it.win_rate, 1), range]
    });
    PageTable::new(&[title, "Wins", "Win rate", RANGE], rows)
        .with_intervals(records.iter().map(|it| [it.low, it.win_rate, it.high]))
}
