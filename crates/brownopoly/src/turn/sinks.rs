//! Those who receive the events of a roll.

use typed_index_collections::TiVec;

use super::event::Event;
use super::meeting::TokenEvent;
use super::token::Roll;
use crate::ids::{Seat, SquareId};
use crate::rules::{Effect, Money, Op, Rules, Surcharge};

/// Receives the events of a roll.
pub(crate) trait EventSink {
    fn emit(&mut self, event: Event);

    /// Hears what the roll does to a token of a team, other than by its own move.
    fn tell(&mut self, _: Seat, _: TokenEvent) {}

    /// Whether to break off before the effect of the square that the token has just reached. The
    /// roll then seems to rest, and [`arrive`](super::arrive) goes on with it.
    fn stops_on_arrival(&mut self, _: Roll) -> bool {
        false
    }

    /// Whether it takes over the move of an effect from a square, to make it step by step. The roll
    /// then seems to rest, and [`move_to`](super::move_to) goes on with it.
    #[inline(always)]
    fn walks(&mut self, _: SquareId, _: &Effect, _: Roll) -> bool {
        false
    }
}

impl<A: EventSink, B: EventSink> EventSink for (&mut A, &mut B) {
    #[inline(always)]
    fn emit(&mut self, event: Event) {
        self.0.emit(event);
        self.1.emit(event);
    }
}

/// Ignores every event, and so costs nothing.
impl EventSink for () {
    fn emit(&mut self, _: Event) {}
}

impl EventSink for Vec<Event> {
    fn emit(&mut self, event: Event) {
        self.push(event);
    }
}

/// A player's cash, held within the bounds after every payment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Account<'a> {
    money: &'a Money,
    /// Wide enough that no log can overflow it.
    pub(crate) cash: i128,
    /// Whether a payment has left the cash on a bound.
    pub(crate) touched_bound: bool,
}

impl<'a> Account<'a> {
    /// Every seat's, with its opening cash.
    pub(crate) fn of_all(rules: &'a Rules) -> TiVec<Seat, Self> {
        let cash = Seat::in_order(rules.players()).map(|seat| rules.opening_cash.of(seat).into());
        cash.map(|cash| Self { money: &rules.money, cash, touched_bound: false }).collect()
    }
}

impl EventSink for Account<'_> {
    #[inline(always)]
    fn emit(&mut self, event: Event) {
        if let Some(gain) = event.gain() {
            self.cash = self.money.within_bounds(self.cash + gain);
            let is_on = |bound: Option<i64>| bound.map(i128::from) == Some(self.cash);
            self.touched_bound |= gain != 0 && (is_on(self.money.min) || is_on(self.money.max));
        }
    }
}

/// Where a roll has last arrived, and so where rent is due if it rests now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Arrival {
    /// `None` if the token has not moved, was jailed, or meets no effects.
    pub(crate) square: Option<SquareId>,
    pub(crate) surcharge: Option<Surcharge>,
    /// That of the effect whose move comes next.
    pub(crate) announced: Option<Surcharge>,
}

impl Arrival {
    pub(crate) fn on(square: Option<SquareId>, surcharge: Option<Surcharge>) -> Self {
        Self { square, surcharge, announced: None }
    }
}

impl EventSink for Arrival {
    #[inline(always)]
    fn emit(&mut self, event: Event) {
        match event {
            Event::Did(Op::Surcharge(surcharge)) => self.announced = Some(surcharge),
            Event::Moved { to, .. } => {
                *self = Self { square: Some(to), surcharge: self.announced, announced: None };
            }
            Event::Jailed { .. } | Event::SkippedEffects => *self = Self::default(),
            _ => {}
        }
    }
}
