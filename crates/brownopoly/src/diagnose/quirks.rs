//! Mistakes that no rules file can express. They wrap the turn code and do not copy it.

use crate::rules::{Rules, Throw};
use crate::turn::{self, Event, Next, Play, RunSlip, Sink, Token};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Quirks {
    pub(super) run: Option<RunSlip>,
    pub(super) no_chain: Option<NoChain>,
    /// Throws wrap round one square early.
    pub(super) short_lap: bool,
}

/// What a card's move fails to trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NoChain {
    Anything,
    Draws,
}

/// Where a step first arrives, and whether it made one double too many.
#[derive(Default)]
struct Witness {
    arrival: Option<u32>,
    hit_limit: bool,
}

impl Sink for Witness {
    fn tell(&mut self, event: Event) {
        match event {
            Event::Moved { to, .. } => self.arrival = self.arrival.or(Some(to)),
            Event::TooManyDoubles(_) => self.hit_limit = true,
            _ => {}
        }
    }
}

impl Play for Quirks {
    fn throw(&self, rules: &Rules, token: &mut Token, mut dice: Throw) -> Next {
        if self.short_lap {
            dice.total += (token.square + dice.total) / rules.last_square().max(1);
        }
        let (before, mut witness) = (*token, Witness::default());
        self.run.inspect(|slip| slip.before_throw(rules, token));
        let next = turn::throw(rules, token, dice, &mut witness);
        self.run.inspect(|slip| slip.after_throw(rules, &before, token, dice, witness.hit_limit));
        next
    }

    fn card(&self, rules: &Rules, token: &mut Token, deck: u32, card: u32) -> Next {
        let (before, mut witness) = (*token, Witness::default());
        let next = turn::card(rules, token, deck, card, &mut witness);
        match (self.no_chain, witness.arrival) {
            (Some(NoChain::Anything), Some(square)) => *token = Token { square, ..before },
            (Some(NoChain::Draws), Some(_)) => {}
            _ => return next,
        }
        Next::Rest
    }
}
