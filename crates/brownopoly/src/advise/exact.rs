//! Advice from a solution, which needs no games.

use super::advice::{Advice, AdvisedOption, SeatChance};
use crate::commentary::Commentary;
use crate::engines::Engine;
use crate::error::Result;
use crate::game::{Question, Table};
use crate::solver::Prospect;
use crate::text::capitalised;

/// For a table whose rules have been solved.
pub(super) fn advice(table: &Table, names: &[String]) -> Result<Advice> {
    let solution = table.rules.valuations.solution();
    let best = table.best_play(solution)?;
    let (due, error) = (table.decision(), solution.facts.error_bound);
    let seat = due.map_or(table.mover(), |due| due.seat);
    let view = |id: &str, order: &str, prospect: &Prospect| {
        let chance = |(name, &win_rate): (&String, &f64)| {
            let (low, high) = ((win_rate - error).max(0.0), (win_rate + error).min(1.0));
            SeatChance { name: name.clone(), win_rate, low, high }
        };
        let seats = Vec::from_iter(names.iter().zip(&prospect.seat_wins).map(chance));
        let SeatChance { win_rate, low, high, .. } = seats[seat];
        let (id, text, condition) = (id.to_owned(), capitalised(order), order.to_owned());
        AdvisedOption { id, text, condition, win_rate, low, high, games: 0, seats }
    };
    let is_asked = due.is_none_or(|due| due.question != Question::Manage)
        && best.seat.map(usize::from) == Some(seat);
    let mut options = Vec::new();
    for (action, prospect) in best.answers.iter().filter(|_| is_asked) {
        let json = serde_json::to_value(action).expect("its keys are strings");
        let order = Commentary::new(&best.table, names).option(action);
        options.push(view(json["action"].as_str().unwrap_or_default(), &order, prospect));
    }
    if options.is_empty() {
        options.push(view("roll", "roll", &best.prospect));
    }
    let close = options.iter().filter(|option| option.high >= options[0].low).count();
    Ok(Advice {
        name: table.rules.name().to_owned(),
        about: None,
        seat,
        seats: options[0].seats.clone(),
        options,
        settled: close == 1,
        fair_cash: None,
        max_bid: None,
        players: vec!["perfect".to_owned(); names.len()],
        games: 0,
        max_rounds: table.state().turn.max_rounds,
        seed: 0,
        notes: Vec::new(),
        assumptions: Engine::Solve.assumptions(&table.rules)?,
        close,
        trade: None,
        currency: table.rules.currency().to_owned(),
    })
}
