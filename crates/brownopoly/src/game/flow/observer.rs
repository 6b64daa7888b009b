//! What happens in a game, and those who observe it.

use super::chance::SpeedFace;
use crate::error::Result;
use crate::game::action::{Action, Question};
use crate::game::payment::Payment;
use crate::game::state::State;
use crate::game::state::picks::Pick;
use crate::ids::{CharacterId, CounterId, DeckId, DeedId, Seat, SquareId};
use crate::rules::{Counter, Rules, Surcharge, Throw};
use crate::text::printable;
use crate::turn::{Event, TokenEvent};

#[derive(Clone, Copy, Debug)]
pub(crate) enum GameEvent<'a> {
    Turn,
    Threw {
        seat: Seat,
        dice: Throw,
    },
    Drew {
        seat: Seat,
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
    Script {
        seat: Seat,
        event: ScriptEvent,
    },
}

/// What a script does to a player, or has them do.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ScriptEvent {
    Counted {
        counter: CounterId,
        before: i64,
        after: i64,
    },
    Picked(Pick),
    Luck(bool),
    /// The face of a die that is thrown for a counter.
    Cast(u32),
    Became(CharacterId),
    Kept,
    /// The throw counts as this total.
    Adjusted(i32),
    GaveUp(DeedId),
    /// What the interpreter would tell, if it were the player's own move.
    Aside(Event),
    /// The token passes or reaches this square on a path.
    Stepped(SquareId),
    /// The step at this place among all has made a difference.
    Acted(u32),
}

impl ScriptEvent {
    /// What the player does, unless other events tell that.
    pub(crate) fn told(self, rules: &Rules) -> Option<String> {
        let scripts = rules.scripts.as_ref()?;
        Some(match self {
            Self::Counted { counter, before, after } => {
                let Counter { name, is_shared, .. } = &scripts.counters[counter];
                match (is_shared, after.abs_diff(before)) {
                    (true, _) => format!("brings {name} to {after}"),
                    (false, more) if after > before => format!("gains {more} {name} (now {after})"),
                    (false, fewer) => format!("loses {fewer} {name} (now {after})"),
                }
            }
            Self::Picked(
                Pick::PlayNoCard
                | Pick::BuildNothing
                | Pick::Build(_)
                | Pick::Take(_)
                | Pick::Give(_),
            )
            | Self::Stepped(_)
            | Self::Acted(_) => return None,
            Self::Picked(Pick::Play(card)) => format!("plays \"{}\"", card.name(rules)),
            Self::Picked(Pick::Discard(card)) => format!("discards \"{}\"", card.name(rules)),
            Self::Picked(Pick::Branch(square)) => format!("goes by {}", rules.label(square)),
            Self::Picked(Pick::Player(seat)) => format!("picks Player {}", seat.number()),
            Self::Picked(option) => format!("chooses \"{}\"", option.in_words(rules)),
            Self::Luck(true) => "takes a chance, which comes up".to_owned(),
            Self::Luck(false) => "takes a chance, which does not come up".to_owned(),
            Self::Cast(face) => format!("throws a die, which shows {face}"),
            Self::Became(character) => {
                format!("plays as {}", printable(&scripts.characters[character].name))
            }
            Self::Kept => "keeps the card".to_owned(),
            Self::Adjusted(total) => format!("counts the throw as {total}"),
            Self::GaveUp(deed) => format!("gives up {}", rules.label(rules.deeds[deed].square)),
            Self::Aside(event) => return event.told(rules, &[]),
        })
    }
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
