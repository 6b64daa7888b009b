//! Advice from a solution, which needs games only for its reasons.

use super::advice::{Advice, AdvisedOption, SeatChance};
use super::options::Options;
use super::playouts::Playouts;
use super::reasons;
use crate::commentary::Commentary;
use crate::engines::Engine;
use crate::error::Result;
use crate::game::{Question, Table};
use crate::ids::Seat;
use crate::solver::Prospect;
use crate::text::capitalised;

/// For a table whose rules have been solved.
pub(super) fn advice(
    table: &Table,
    names: &[String],
    playouts: &mut Playouts<'_>,
) -> Result<Advice> {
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
        AdvisedOption {
            id,
            text,
            condition,
            win_rate,
            low,
            high,
            games: 0,
            seats,
            actions: Vec::new(),
            reasons: Vec::new(),
        }
    };
    let is_asked = due.is_none_or(|due| due.question != Question::Manage)
        && best.seat.map(usize::from) == Some(seat);
    let (mut options, mut choices) = (Vec::new(), Vec::new());
    let at_the_decision = Options { table: &best.table, seat: Seat::new(seat), names };
    for (action, prospect) in best.answers.iter().filter(|_| is_asked) {
        let (id, order) = (action.name(), Commentary::new(&best.table, names).option(action));
        options
            .push(AdvisedOption { actions: vec![action.clone()], ..view(&id, &order, prospect) });
        choices.push(at_the_decision.choice(&id, &order, &order, vec![action.clone()]));
    }
    reasons::add(&at_the_decision, &mut choices, playouts)?;
    options.iter_mut().zip(choices).for_each(|(option, choice)| option.reasons = choice.reasons);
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
        depends_on_players: false,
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
