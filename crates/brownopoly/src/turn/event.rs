//! What happens during a roll, and those who listen.

use crate::rules::{Deal, Money, Surcharge, Throw};

/// One thing that a roll does, told in the order in which it happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Threw(Throw),
    Fined(i64),
    Released(Release),
    StayedInJail {
        attempt: u16,
    },
    TooManyDoubles(u16),
    Moved {
        from: u32,
        to: u32,
    },
    Blocked {
        on: u32,
    },
    Salary {
        laps: u32,
        each: i64,
    },
    /// Comes before the rest of its effect. Only the whole game acts on it.
    Dealt(Deal),
    Paid(i64),
    Collected(i64),
    Drew {
        deck: u32,
        card: u32,
    },
    Jailed {
        from: u32,
        to: u32,
    },
    Finished,
}

/// How a player gets out of jail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Release {
    Fine,
    Double,
    Card,
}

impl Event {
    /// What the bank pays the player by this event, if it is a payment.
    #[inline(always)]
    pub(crate) fn gain(self) -> Option<i128> {
        match self {
            Self::Fined(amount) | Self::Paid(amount) => Some((-amount).into()),
            Self::Collected(amount) => Some(amount.into()),
            Self::Salary { laps, each } => Some(i128::from(laps) * i128::from(each)),
            _ => None,
        }
    }
}

/// Hears the events of a roll.
pub(crate) trait Sink {
    fn tell(&mut self, event: Event);
}

/// Hears nothing, and so costs nothing.
impl Sink for () {
    #[inline(always)]
    fn tell(&mut self, _: Event) {}
}

impl Sink for Vec<Event> {
    fn tell(&mut self, event: Event) {
        self.push(event);
    }
}

/// A player's cash, held within the bounds after every payment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Purse<'a> {
    money: &'a Money,
    /// Wide enough that no log can overflow it.
    pub(crate) cash: i128,
    /// Whether a payment has left the cash on a bound.
    pub(crate) touched_bound: bool,
}

impl<'a> Purse<'a> {
    pub(crate) fn new(money: &'a Money) -> Self {
        Self { money, cash: money.start.into(), touched_bound: false }
    }
}

impl Sink for Purse<'_> {
    #[inline(always)]
    fn tell(&mut self, event: Event) {
        if let Some(gain) = event.gain() {
            self.cash = self.money.held(self.cash + gain);
            let is_on = |bound: Option<i64>| bound.map(i128::from) == Some(self.cash);
            self.touched_bound |= gain != 0 && (is_on(self.money.min) || is_on(self.money.max));
        }
    }
}

/// Where a roll has last arrived, and so where rent is due if it rests now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Arrival {
    /// `None` if the token has not moved, or was jailed.
    pub(crate) square: Option<u32>,
    pub(crate) surcharge: Option<Surcharge>,
    /// That of the effect whose move comes next.
    announced: Option<Surcharge>,
}

impl Sink for Arrival {
    #[inline(always)]
    fn tell(&mut self, event: Event) {
        match event {
            Event::Dealt(Deal::Rent(surcharge)) => self.announced = Some(surcharge),
            Event::Moved { to, .. } => {
                *self = Self { square: Some(to), surcharge: self.announced, announced: None };
            }
            Event::Jailed { .. } => *self = Self::default(),
            _ => {}
        }
    }
}
