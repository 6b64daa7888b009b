//! The page of advice for a position.

use serde_json::{Value, json};

use super::page::{Page, PageTable, RANGE_MEANS, percent};
use super::sealed::Layout;
use crate::advise::{Advice, AdvisedOption, Price, SeatChance};
use crate::text::{grouped, listed, money_text};

/// The options that one sentence names as too close to call.
const MAX_NAMED: usize = 3;
/// With fewer games, options may win equally often by luck.
const MANY_GAMES: u64 = 1000;

impl Layout for Advice {
    fn page(&self) -> Page {
        let mut page = Page::default().paragraph(self.verdict());
        let prices =
            [self.fair_cash.map(|it| self.fairness(it)), self.max_bid.map(|it| self.bidding(it))];
        page = prices.iter().flatten().chain(&self.notes).fold(page, Page::paragraph);
        if self.options.len() > 1 {
            let row = |it: &AdvisedOption| {
                vec![
                    it.text.clone(),
                    percent(it.win_rate, 1),
                    range(it.low, it.high),
                    grouped(it.games),
                ]
            };
            let titles = ["<Option", "You win", "95% range", "Games"];
            page = page.table(PageTable::new(&titles, self.options.iter().map(row)));
        }
        page.table(self.everyone()).paragraph(self.method()).assuming(&self.assumptions)
    }

    fn records(&self) -> Value {
        let record = |it: &AdvisedOption| json!({ "id": it.id, "text": it.text, "win_rate": it.win_rate, "low": it.low, "high": it.high, "games": it.games });
        self.options.iter().map(record).collect()
    }
}

fn range(low: f64, high: f64) -> String {
    format!("{} to {}", percent(low, 1), percent(high, 1))
}

impl Advice {
    fn verdict(&self) -> String {
        let best = &self.options[0];
        let rate = |option: &AdvisedOption| percent(option.win_rate, 0);
        let name = &self.seats[self.seat].name;
        let subject = match &self.trade {
            Some((_, terms)) => format!("{name}, {terms}."),
            None => format!("{name} is to move."),
        };
        match &self.options[1..] {
            [] if self.about.is_none() => {
                format!("{name} is to move, and wins {} of games from here.", rate(best))
            }
            [] => format!(
                "{subject} There is only one option here: you win {} of games if you {}.",
                rate(best),
                best.condition
            ),
            [next, ..] if self.settled => format!(
                "{subject} {}: you win {} of games, against {} if you {}.",
                best.text,
                rate(best),
                rate(next),
                next.condition
            ),
            others
                if best.games >= MANY_GAMES
                    && others.iter().all(|it| it.win_rate == best.win_rate) =>
            {
                format!(
                    "{subject} It makes no difference in these games: you win {} either way.",
                    rate(best)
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
            let mut row = vec![it.name.clone(), percent(it.win_rate, 1)];
            match after.map(|option| &option.seats[seat]) {
                Some(after) => row.extend([
                    percent(after.win_rate, 1),
                    format!("{:+.1}", 100.0 * (after.win_rate - it.win_rate)),
                ]),
                None => row.push(range(it.low, it.high)),
            }
            row
        };
        let titles: &[&str] = match after {
            Some(_) => &["<Player", "Without the trade", "With it", "Points gained"],
            None if self.options.len() > 1 => {
                &["<Player", "Wins after the first option", "95% range"]
            }
            None => &["<Player", "Wins", "95% range"],
        };
        PageTable::new(titles, self.seats.iter().enumerate().map(row))
    }

    fn method(&self) -> String {
        let bots = match &self.players[..] {
            [first, others @ ..] if others.iter().all(|other| other == first) => {
                format!("{first} bots play")
            }
            all => format!("the bots {} play", listed(all)),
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
