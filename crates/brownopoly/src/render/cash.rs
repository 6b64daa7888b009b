//! The page for a player's cash.

use serde_json::Value as Json;

use super::page::{Page, PageTable, by_seat, percent};
use super::sealed::Layout;
use crate::exact::Cash;
use crate::statistics::NORMAL_95;
use crate::text::counted;

/// A distribution is shown in at most so many rows.
const MAX_ROWS: usize = 20;

impl Layout for Cash {
    fn page(&self) -> Page {
        let currency = &self.currency;
        let money = |amount: i64| {
            format!("{}{currency}{}", if amount < 0 { "-" } else { "" }, amount.unsigned_abs())
        };
        let moment = match self.turns {
            Some(turns) => format!("{} of their own", counted(turns, "turn")),
            None => format!("{} by all players", counted(self.rolls.unwrap_or(0), "roll")),
        };
        let sign = if self.mean <= -0.005 { "-" } else { "" };
        let mut lead = format!(
            "{}: after {moment}, the first player has {sign}{currency}{:.2} on average{}.",
            self.name,
            self.mean.abs(),
            if self.has_deeds { ", if nobody buys a deed" } else { "" }
        );
        if let [low, _, median, _, high] = self.quantiles[..] {
            lead += &format!(
                " Half of the time it is {} or less, and nine times in ten between {} and {}.",
                money(median.cash),
                money(low.cash),
                money(high.cash)
            );
        }
        let bands = self.bands();
        let rows = bands.iter().map(|&Band { low, high, chance }| {
            vec![
                if low == high { money(low) } else { format!("{} to {}", money(low), money(high)) },
                percent(chance, if self.games.is_some() { 2 } else { 4 }),
            ]
        });
        let table =
            PageTable::new(&["Cash", "Chance"], rows).with_bars(bands.iter().map(|it| it.chance));
        let spread = format!(
            "A single game is typically {currency}{:.2} from the average (the standard deviation).",
            self.deviation
        );
        let mut page = Page::default().paragraph(lead).paragraph(spread).table(table);
        if let (Some(tie), 2..) = (self.tie, self.seat_ahead.len()) {
            page = page.paragraph(format!(
                "The chance to have the most cash is {}. That of a tie is {}.",
                by_seat(&self.seat_ahead),
                percent(tie, 2)
            ));
        }
        if self.left_over > 1e-15 {
            page = page.paragraph(format!(
                "Very unlikely cases are left out. Their chances add up to about {:.0e}.",
                self.left_over
            ));
        }
        let doubt = |games: u64| {
            let margin = NORMAL_95 * self.deviation / (games as f64).sqrt();
            (games, format!("the average is within {currency}{margin:.2} of the truth"))
        };
        page.played(self.games.map(doubt)).assuming(&self.assumptions)
    }

    fn records(&self) -> Json {
        super::json(&self.distribution)
    }
}

/// A row of the table: a range of amounts, and its chance.
struct Band {
    low: i64,
    high: i64,
    chance: f64,
}

impl Cash {
    /// The amounts in bands of one round width, with the far tails joined to the outer bands.
    fn bands(&self) -> Vec<Band> {
        let (low, high) = (end_of_tail(self.amounts()), end_of_tail(self.amounts().rev()));
        let widths = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i64.pow(power)));
        let width =
            widths.into_iter().find(|width| (high - low) / width < MAX_ROWS as i64).unwrap_or(1);
        let band = |cash: i64| match self.distribution.len() {
            ..=MAX_ROWS => cash,
            _ => cash.clamp(low, high).div_euclid(width),
        };
        let bands = self.distribution.chunk_by(|a, b| band(a.cash) == band(b.cash));
        bands
            .map(|band| Band {
                low: band[0].cash,
                high: band[band.len() - 1].cash,
                chance: band.iter().map(|amount| amount.probability).sum(),
            })
            .collect()
    }
}

/// The first amount past a far tail. Chances are summed, because in a wide spread each is tiny.
fn end_of_tail(mut amounts: impl Iterator<Item = (i64, f64)>) -> i64 {
    let mut tail = 0.0;
    let end = amounts.find(|&(_, chance)| {
        tail += chance;
        tail > 1e-5
    });
    end.map_or(0, |(cash, _)| cash)
}
