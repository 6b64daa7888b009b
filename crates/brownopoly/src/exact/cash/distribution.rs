//! Amounts of cash with their chances, and what payments do to them.

use crate::limits;
use crate::rules::Money;
use crate::turn::{Event, EventSink};

/// Less likely cases are dropped. That ends the loops and keeps the range finite.
const PRUNE_BELOW: f64 = 1e-20;

/// In ascending order of cash. The chances need not add up to 1.
#[derive(Clone, Debug, Default)]
pub(super) struct CashDistribution(pub(super) Vec<(i64, f64)>);

/// Any series of payments within bounds comes to adding a sum and holding it between two values.
#[derive(Clone, Copy, Debug)]
pub(super) struct Payments {
    sum: i64,
    least: i64,
    most: i64,
}

impl Payments {
    pub(super) const NONE: Self =
        Self { sum: 0, least: -limits::EXACT_CASH, most: limits::EXACT_CASH };

    /// A sink that adds the payments that it receives.
    pub(super) fn sink<'a>(&'a mut self, money: &'a Money) -> impl EventSink + 'a {
        struct PaymentSink<'a>(&'a mut Payments, &'a Money);
        impl EventSink for PaymentSink<'_> {
            fn emit(&mut self, event: Event) {
                let (Self(payments, money), Some(gain)) = (self, event.gain()) else { return };
                let narrow = |wide: i128, most: i64| wide.clamp((-most).into(), most.into()) as i64;
                // An end that no bound has set yet stays open.
                let held = |end: i64| {
                    let moved =
                        i128::from(end) + if end.abs() == limits::EXACT_CASH { 0 } else { gain };
                    narrow(money.within_bounds(moved), limits::EXACT_CASH)
                };
                let sum = narrow(i128::from(payments.sum) + gain, 2 * limits::EXACT_CASH);
                **payments =
                    Payments { sum, least: held(payments.least), most: held(payments.most) };
            }
        }
        PaymentSink(self, money)
    }
}

impl CashDistribution {
    /// Adds `weight` times `other` after `payments`, and says how much work that was.
    pub(super) fn add(&mut self, other: &Self, payments: Payments, weight: f64) -> usize {
        // Most amounts are there already, so they are added to in place.
        let known = self.0.len();
        let mut at = 0;
        for &(cash, chance) in &other.0 {
            let cash = (cash + payments.sum).max(payments.least).min(payments.most);
            while at < known && self.0[at].0 < cash {
                at += 1;
            }
            let place = if at < known && self.0[at].0 == cash {
                at
            } else {
                self.0.len().saturating_sub(1)
            };
            match self.0.get_mut(place) {
                Some(amount) if amount.0 == cash => amount.1 += chance * weight,
                _ => self.0.push((cash, chance * weight)),
            }
        }
        if known > 0 && self.0.len() > known {
            let new = self.0[known..].to_vec();
            let mut old = known;
            for (before, &amount) in new.iter().enumerate().rev() {
                while old > 0 && self.0[old - 1].0 > amount.0 {
                    old -= 1;
                    self.0[old + before + 1] = self.0[old];
                }
                self.0[old + before] = amount;
            }
        }
        self.0.len() + 10
    }

    /// Drops the amounts that are too unlikely, and gives their chance.
    pub(super) fn prune(&mut self) -> f64 {
        self.0.extract_if(.., |amount| amount.1 < PRUNE_BELOW).map(|(_, chance)| chance).sum()
    }
}
