//! The opening cash as a designer would say it: an amount, a step from seat to seat, and what single seats get beyond that.

use serde_json::{Value, json};

use super::variable::Role;
use crate::ids::Seat;
use crate::limits::SEATS;
use crate::rules::Rules;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct OpeningCash {
    pub(super) amount: i64,
    pub(super) step: i64,
    pub(super) extras: [i64; SEATS],
    form: Form,
}

/// How the rules file writes it.
#[derive(Clone, Debug, PartialEq)]
enum Form {
    Formula,
    /// One amount for each of so many seats.
    List(usize),
    /// An expression of the designer's that none of that would give at every table. It stands for `amount`.
    Own(String),
}

impl OpeningCash {
    /// The simplest reading of these rules' cash, at tables of up to so many seats.
    pub(super) fn of(rules: &Rules, seats: usize) -> Self {
        let written = rules.look_up("money.start").ok().and_then(|(_, node)| node);
        let text = written.as_ref().and_then(|node| node.as_text());
        let form = match (text, rules.opening_cash.seats()) {
            (None, Some(seats)) => Form::List(seats),
            _ => Form::Formula,
        };
        let own = Self::reading(rules, seats, form);
        let Some(text) = text else { return own };
        let at_a_full_table = rules.seating(SEATS);
        let is_alike =
            |seat: Seat| at_a_full_table.opening_cash.of(seat) == own.of_seat(seat.index());
        if !text.contains("players") && Seat::in_order(SEATS).all(is_alike) {
            return own;
        }
        Self {
            amount: own.of_seat(0),
            step: 0,
            extras: [0; SEATS],
            form: Form::Own(text.to_owned()),
        }
    }

    fn reading(rules: &Rules, seats: usize, form: Form) -> Self {
        let seats = if let Form::List(listed) = form { listed.min(SEATS) } else { seats };
        let seated = rules.seating(seats);
        let cash = Vec::from_iter(Seat::in_order(seats).map(|seat| seated.opening_cash.of(seat)));
        let through = |(seat, step): (usize, i64)| {
            let amount = cash[seat] - step * seat as i64;
            let extras = std::array::from_fn(|at| {
                cash.get(at).map_or(0, |own| own - amount - step * at as i64)
            });
            Self { amount, step, extras, form: form.clone() }
        };
        let flat = (0..seats).rev().map(|seat| (seat, 0));
        let readings =
            flat.chain((1..seats).map(|seat| (seat, cash[seat] - cash[seat - 1]))).map(through);
        let parts =
            |it: &Self| it.extras.iter().chain([&it.step]).filter(|&&part| part != 0).count();
        readings.min_by_key(parts).expect("there is a seat")
    }

    /// Whether `amount` stands in the file as it is.
    pub(super) fn has_plain_amount(&self) -> bool {
        !matches!(self.form, Form::Own(_))
    }

    /// Sets the part that a variable stands for, if it stands for any.
    pub(super) fn set(&mut self, role: &Role, amount: i64) {
        match role {
            Role::Cash => self.amount = amount,
            Role::SeatStep => self.step = amount,
            Role::SeatExtra(seat) => self.extras[seat.index()] = amount,
            _ => {}
        }
    }

    pub(super) fn of_seat(&self, seat: usize) -> i64 {
        self.amount + self.step * seat as i64 + self.extras[seat]
    }

    /// The value of `money.start`.
    pub(super) fn value(&self) -> Value {
        let term = |amount: i64, times: String| match amount {
            0 => String::new(),
            _ => format!(" {} {} * ({times})", if amount > 0 { '+' } else { '-' }, amount.abs()),
        };
        let extras =
            (1..).zip(self.extras).map(|(seat, extra)| term(extra, format!("seat == {seat}")));
        let terms = term(self.step, "seat - 1".to_owned()) + &String::from_iter(extras);
        match &self.form {
            Form::Own(text) if terms.is_empty() => json!(text),
            Form::Own(text) => json!(format!("({text}){terms}")),
            _ if terms.is_empty() => json!(self.amount),
            Form::Formula => json!(format!("{}{terms}", self.amount)),
            Form::List(seats) => (0..*seats).map(|seat| self.of_seat(seat)).collect(),
        }
    }
}
