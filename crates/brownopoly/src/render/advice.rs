//! The page of advice for a position.

use serde_json::{Value, json};

use super::page::{Page, PageTable, RANGE, RANGE_MEANS, percent};
use super::sealed::Layout;
use super::shared_name;
use crate::advise::{Advice, AdvisedOption, Price, SeatChance};
use crate::text::{choices, grouped, listed, money_text, percent_range, points};

/// The options that one sentence names as too close to call.
const MAX_NAMED: usize = 3;
/// A sentence names only the first if any is longer than this.
const MAX_CONDITION: usize = 50;
/// With fewer games, options may win equally often by luck.
const MANY_GAMES: u64 = 1000;

impl Layout for Advice {
    fn page(&self) -> Page {
        if self.games == 0 {
            return self.exact_page();
        }
        let row = |it: &AdvisedOption| {
            let range = percent_range(it.low, it.high, 1);
            vec![it.text.clone(), percent(it.win_rate, 1), range, grouped(it.games)]
        };
        let options = self.options.iter().filter(|_| self.options.len() > 1).map(row);
        Page::default()
            .paragraph(self.verdict())
            .paragraphs(self.fair_cash.map(|it| self.fairness(it)))
            .paragraphs(self.max_bid.map(|it| self.bidding(it)))
            .paragraphs(self.reasons())
            .paragraphs(&self.notes)
            .table(PageTable::new(&["<Option", "You win", RANGE, "Games"], options).wrapping())
            .table(self.everyone())
            .paragraph(self.method())
            .assuming(&self.assumptions)
    }

    fn records(&self) -> Value {
        let record = |it: &AdvisedOption| json!({ "id": it.id, "text": it.text, "win_rate": it.win_rate, "low": it.low, "high": it.high, "games": it.games, "reasons": it.reasons.join(" ") });
        self.options.iter().map(record).collect()
    }
}

impl Advice {
    fn exact_page(&self) -> Page {
        let row = |text: &String, chance| vec![text.clone(), percent(chance, 4)];
        let options = self.options.iter().filter(|_| self.options.len() > 1);
        Page::default()
            .paragraph(self.verdict())
            .paragraphs(self.reasons())
            .table(PageTable::new(
                &["<Option", "You win"],
                options.map(|it| row(&it.text, it.win_rate)),
            ))
            .table(PageTable::new(
                &["<Player", "Wins"],
                self.seats.iter().map(|it| row(&it.name, it.win_rate)),
            ))
            .paragraph("These figures are exact, for best play by everyone from here on.")
            .assuming(&self.assumptions)
    }

    /// Those of the best option. The others' are mostly the same, seen from the other side.
    fn reasons(&self) -> Option<String> {
        Some(self.options[0].reasons.join(" ")).filter(|it| !it.is_empty())
    }

    fn verdict(&self) -> String {
        let best = &self.options[0];
        let rate =
            |option: &AdvisedOption| percent(option.win_rate, if self.games == 0 { 2 } else { 0 });
        let name = &self.seats[self.seat].name;
        let subject = match &self.trade {
            Some((_, terms)) => format!("{name}, {terms}."),
            None => format!("{name} is to move."),
        };
        let (wins, if_you) = (rate(best), &best.condition);
        let is_level = self.options[1..].iter().all(|it| it.win_rate == best.win_rate);
        match self.options.get(1) {
            None if self.about.is_none() => {
                format!("{name} is to move, and wins {wins} of games from here.")
            }
            None => format!(
                "{subject} There is only one option here: you win {wins} of games if you {if_you}."
            ),
            Some(next) if self.settled => format!(
                "{subject} {}: you win {wins} of games, against {} if you {}.",
                best.text,
                rate(next),
                next.condition
            ),
            _ if self.games == 0 => {
                let best = choices(self.options[..self.close].iter().map(|it| &it.condition));
                format!("{subject} You win {wins} of games if you {best}.")
            }
            _ if best.games >= MANY_GAMES && is_level => format!(
                "{subject} It makes no difference in these games: you win {wins} either way."
            ),
            _ if self
                .options
                .iter()
                .take(self.close.min(MAX_NAMED))
                .any(|it| it.condition.len() > MAX_CONDITION) =>
            {
                format!(
                    "{subject} {}: you win {wins} of games. But the first {} options are too close to call, and more games may settle it.",
                    best.text, self.close
                )
            }
            _ => {
                let close = self.options.iter().take(self.close.min(MAX_NAMED));
                let rates = listed(close.map(|it| format!("{} if you {}", rate(it), it.condition)));
                format!(
                    "{subject} It is too close to call: you win {rates}. More games may settle it."
                )
            }
        }
    }

    fn money(&self, amount: i64) -> String {
        money_text(&self.currency, amount)
    }

    fn fairness(&self, fair: Price) -> String {
        let partner = self.trade.as_ref().map_or("", |(seat, _)| &self.seats[*seat].name);
        let payment = |cash: i64| match cash {
            0.. => format!("you pay {}", self.money(cash)),
            _ => format!("{partner} pays {}", self.money(-cash)),
        };
        if fair.is_open {
            return "The cash in it makes no difference that these games can show.".to_owned();
        }
        if fair.is_bound {
            let who = if fair.cash > 0 { "you gain" } else { &format!("{partner} gains") };
            return format!("No cash makes it fair: {who} more even if {}.", payment(fair.cash));
        }
        format!(
            "For these deeds, both gain alike if {}. The games cannot tell that from anything between \"{}\" and \"{}\".",
            payment(fair.cash),
            payment(fair.low),
            payment(fair.high)
        )
    }

    fn bidding(&self, most: Price) -> String {
        let [cash, low, high] = [most.cash, most.low, most.high].map(|amount| self.money(amount));
        match most {
            Price { is_open: true, .. } => {
                "These games cannot tell what it is worth paying.".to_owned()
            }
            Price { is_bound: true, cash: 0, .. } => {
                "You do better without it, even if it is free.".to_owned()
            }
            Price { is_bound: true, .. } => {
                format!(
                    "It is worth all that you can raise without selling buildings, which is {cash}."
                )
            }
            Price { low: 0, .. } => {
                format!("It is worth at most {high}, and the games cannot tell how much less.")
            }
            // A best guess in so wide a range would be noise.
            _ if most.high > 2 * most.low => format!(
                "It is worth at least {low}. Between that and {high}, the games cannot tell whether to pay."
            ),
            _ => format!(
                "It is worth paying up to about {cash} ({low} to {high}). Above that, you do better without it."
            ),
        }
    }

    fn everyone(&self) -> PageTable {
        let after = self.options.iter().find(|option| option.id == "accept");
        let row = |(seat, it): (usize, &SeatChance)| {
            let more = match after.map(|option| option.seats[seat].win_rate) {
                Some(after) => vec![percent(after, 1), points(after - it.win_rate)],
                None => vec![percent_range(it.low, it.high, 1)],
            };
            [vec![it.name.clone(), percent(it.win_rate, 1)], more].concat()
        };
        let titles: &[&str] = match after {
            Some(_) => &["<Player", "Without the trade", "With it", "Points gained"],
            None if self.options.len() > 1 => &["<Player", "Wins after the first option", RANGE],
            None => &["<Player", "Wins", RANGE],
        };
        PageTable::new(titles, self.seats.iter().enumerate().map(row))
    }

    fn method(&self) -> String {
        let bots = match shared_name(&self.players) {
            Some(bot) => format!("{bot} bots play"),
            None => format!("the bots {} play", listed(&self.players)),
        };
        let won: f64 = self.seats.iter().map(|seat| seat.win_rate).sum();
        let unwon = if won < 0.9995 {
            format!(
                " Nobody wins {} of them, by a tie or within {} rounds.",
                percent(1.0 - won, 1),
                grouped(self.max_rounds.into())
            )
        } else {
            String::new()
        };
        format!(
            "These figures come from {} games in which {bots} on from here, with the same dice for each option.{unwon} {RANGE_MEANS} Seed {}.",
            grouped(self.games),
            self.seed
        )
    }
}
