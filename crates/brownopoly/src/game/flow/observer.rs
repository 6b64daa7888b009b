//! What happens in a game, and those who observe it.

use super::chance::SpeedFace;
use crate::error::Result;
use crate::game::action::{Action, Question};
use crate::game::payment::Payment;
use crate::game::state::State;
use crate::ids::{DeckId, DeedId, Seat, SquareId};
use crate::rules::{Rules, Surcharge, Throw};
use crate::turn::{Event, TokenEvent};

#[derive(Clone, Copy, Debug)]
pub(crate) enum GameEvent<'a> {
    Turn,
    Threw {
        seat: Seat,
        dice: Throw,
    },
    Drew {
        deck: DeckId,
        card: u32,
    },
    ThrewThree {
        seat: Seat,
        faces: [u32; 2],
        speed: SpeedFace,
    },
    BrokeTie(u32),
    Dealt {
        seat: Seat,
        deed: DeedId,
    },
    /// What the interpreter reports of the mover's roll.
    Rolled(Event),
    /// The mover's token has arrived where any rent is due.
    Landed {
        square: SquareId,
        surcharge: Option<Surcharge>,
    },
    /// The mover's roll is over, with all its cards, payments and meetings.
    Rested,
    Token {
        seat: Seat,
        event: TokenEvent,
    },
    Acted {
        seat: Seat,
        question: Question,
        action: &'a Action,
    },
    Paid(Payment),
    Acquired {
        seat: Seat,
        deed: DeedId,
        completes_group: bool,
    },
    Built {
        seat: Seat,
        deed: DeedId,
    },
    /// The seat has asked for a building that others could use too.
    RanShort {
        seat: Seat,
        deed: DeedId,
    },
    Bankrupt {
        seat: Seat,
    },
    /// A bankrupt's deed is about to go to the creditor or the bank.
    Forfeited(DeedId),
    /// A round is over, with this player alone in the lead.
    Leads(Seat),
}

/// Statistics, logs and bots all follow a game through this.
pub(crate) trait GameObserver {
    fn observe(&mut self, rules: &Rules, state: &State, event: GameEvent<'_>);

    /// Whether it needs the events of the interpreter, `Landed`, and the bank's payments in a roll.
    fn hears_rolls(&self) -> bool {
        false
    }

    /// Whether it is to be told who leads after each round.
    fn follows_the_lead(&self) -> bool {
        false
    }

    /// Whether the engine is to audit the game, and check every action, at each step.
    fn audits(&self) -> bool {
        false
    }

    /// Called at each step, so that an observer can stop the game.
    fn check(&mut self) -> Result<()> {
        Ok(())
    }
}

impl GameObserver for () {
    fn observe(&mut self, _: &Rules, _: &State, _: GameEvent<'_>) {}
}

/// Has the game audited.
pub(crate) struct Auditor;

impl GameObserver for Auditor {
    fn observe(&mut self, _: &Rules, _: &State, _: GameEvent<'_>) {}

    fn audits(&self) -> bool {
        true
    }
}

impl<A: GameObserver, B: GameObserver> GameObserver for (A, B) {
    fn observe(&mut self, rules: &Rules, state: &State, event: GameEvent<'_>) {
        self.0.observe(rules, state, event);
        self.1.observe(rules, state, event);
    }

    fn hears_rolls(&self) -> bool {
        self.0.hears_rolls() || self.1.hears_rolls()
    }

    fn follows_the_lead(&self) -> bool {
        self.0.follows_the_lead() || self.1.follows_the_lead()
    }

    fn audits(&self) -> bool {
        self.0.audits() || self.1.audits()
    }

    fn check(&mut self) -> Result<()> {
        self.0.check()?;
        self.1.check()
    }
}

impl<O: GameObserver> GameObserver for Option<O> {
    fn observe(&mut self, rules: &Rules, state: &State, event: GameEvent<'_>) {
        self.iter_mut().for_each(|observer| observer.observe(rules, state, event));
    }

    fn hears_rolls(&self) -> bool {
        self.iter().any(O::hears_rolls)
    }

    fn follows_the_lead(&self) -> bool {
        self.iter().any(O::follows_the_lead)
    }

    fn audits(&self) -> bool {
        self.iter().any(O::audits)
    }

    fn check(&mut self) -> Result<()> {
        self.iter_mut().try_for_each(O::check)
    }
}

impl<O: GameObserver + ?Sized> GameObserver for &mut O {
    fn observe(&mut self, rules: &Rules, state: &State, event: GameEvent<'_>) {
        (**self).observe(rules, state, event);
    }

    fn hears_rolls(&self) -> bool {
        (**self).hears_rolls()
    }

    fn follows_the_lead(&self) -> bool {
        (**self).follows_the_lead()
    }

    fn audits(&self) -> bool {
        (**self).audits()
    }

    fn check(&mut self) -> Result<()> {
        (**self).check()
    }
}
