//! The page for best play.

use serde_json::{Value, json};

use super::page::{Page, PageTable, by_seat, percent};
use super::sealed::Layout;
use crate::query::{Solved, SolvedOption};
use crate::text::{counted, listed};

impl Layout for Solved {
    fn page(&self) -> Page {
        let is_alone = self.seat_wins.len() == 1;
        let has_turns = is_alone && self.mean_turns.is_some();
        let row = |it: &SolvedOption| {
            let turns = it.mean_turns.map_or(String::new(), |turns| format!("{turns:.4}"));
            let mut row = vec![it.text.clone(), percent(it.win_rate, 4)];
            row.extend(has_turns.then_some(turns));
            row
        };
        let titles = ["<Option", if is_alone { "Finishes" } else { "Wins" }, "Turns"];
        Page::default()
            .paragraphs(self.best())
            .paragraph(self.chances())
            .table(PageTable::new(&titles[..2 + usize::from(has_turns)], self.options.iter().map(row)))
            .paragraphs(self.most_gain.map(|gain| format!(
                "Each player makes their own chance as high as it can be, and nobody could add more than {} to it by playing otherwise. There may be other such ways to play, with other chances.",
                bound(gain)
            )))
            .paragraph(format!(
                "This comes from all {}. No chance is off by more than {}.",
                counted(self.states, "position"),
                bound(self.error_bound)
            ))
            .assuming(&self.assumptions)
    }

    fn records(&self) -> Value {
        if !self.options.is_empty() {
            return super::json(&self.options);
        }
        (1..)
            .zip(&self.seat_wins)
            .map(|(seat, chance)| json!({ "seat": seat, "win_rate": chance }))
            .collect()
    }
}

/// A small share, rounded up to a power of ten or to two digits.
fn bound(share: f64) -> String {
    match share {
        ..=1e-4 => format!("1e{}", share.max(1e-12).log10().ceil()),
        _ => format!("{:.2} points", (share * 1e4).ceil() / 100.0),
    }
}

impl Solved {
    fn best(&self) -> Option<String> {
        let name = self.names.as_ref()?.get(self.seat?)?;
        Some(format!("{name} has a choice, and this is best: {}.", self.options.first()?.text))
    }

    fn chances(&self) -> String {
        let how = if self.solution.facts.has_choices {
            "with best play"
        } else {
            "nobody has a choice, and"
        };
        let from = if self.names.is_some() { " from here" } else { "" };
        let mut text = format!("{}: ", self.name);
        if let &[chance] = &self.seat_wins[..] {
            return text
                + &match self.mean_turns {
                    Some(turns) if self.nobody_wins == 0.0 => {
                        format!("{how} finishing{from} takes {turns:.4} turns on average.")
                    }
                    Some(turns) => format!(
                        "{how} the chance ever to finish{from} is {}. When it happens, that takes {turns:.4} turns on average.",
                        percent(chance, 4)
                    ),
                    None => format!("the player can never finish{from}."),
                };
        }
        let of_name = |(name, &chance)| format!("{} for {name}", percent(chance, 2));
        let chances = match &self.names {
            Some(names) => listed(names.iter().zip(&self.seat_wins).map(of_name)),
            None => by_seat(&self.seat_wins),
        };
        text += &format!("{how} the chance to win{from} is {chances}.");
        if self.nobody_wins > 0.0 {
            text += &format!(" In {} of games nobody wins.", percent(self.nobody_wins, 2));
        }
        if let Some(turns) = self.mean_turns {
            let game =
                if self.nobody_wins > 0.0 { "A game that somebody wins" } else { "The game" };
            text += &format!(" {game} takes {turns:.1} turns of all players{from}, on average.");
        }
        text
    }
}
