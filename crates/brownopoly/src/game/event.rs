//! What the players see happen between two decisions.

use serde::Serialize;

use super::action::{Action, Question};
use super::flow::observer::{GameEvent, ScriptEvent};
use super::flow::speed_die::throw_of_pair;
use super::payment::Party;
use super::state::State;
use crate::ids::{DeedId, Seat};
use crate::limits;
use crate::rules::{Rules, Throw};
use crate::text::is_default;
use crate::turn::{self, TokenEvent};

/// Something that happened in a game, in sight of all. Sealed bids are no events.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A turn begins.
    #[non_exhaustive]
    Turn {
        /// Whose turn it is.
        seat: usize,
        /// The round, from 1.
        round: u32,
    },
    /// The dice are thrown, for a move or for a rent.
    #[non_exhaustive]
    Threw {
        /// Who throws.
        seat: usize,
        /// The sum of the dice, without the speed die.
        total: i32,
        /// Whether they all show the same face.
        double: bool,
        /// The speed die, if it was thrown too: `one`, `two`, `three`, `bus` or `move_on`.
        #[serde(skip_serializing_if = "Option::is_none")]
        speed_die: Option<&'static str>,
    },
    /// A token arrives on a square, where it may not stay, or another token puts it there.
    #[non_exhaustive]
    Moved {
        /// Whose token it is.
        seat: usize,
        /// The square.
        square: usize,
        /// The square that it has left, if its player has several tokens and has moved it.
        #[serde(skip_serializing_if = "Option::is_none")]
        origin: Option<usize>,
        /// Whether it was put there, and so meets no effects.
        #[serde(skip_serializing_if = "is_default")]
        displaced: bool,
    },
    /// A card is drawn.
    #[non_exhaustive]
    Drew {
        /// Who draws.
        seat: usize,
        /// The deck's name.
        deck: String,
        /// The card's place in the rules' list of that deck, from 0.
        card: usize,
        /// The card's text, which may be empty.
        text: String,
    },
    /// A player is put in jail.
    #[non_exhaustive]
    Jailed {
        /// That player.
        seat: usize,
        /// The jail's square.
        square: usize,
    },
    /// A square holds a player's token.
    #[non_exhaustive]
    Held {
        /// That player.
        seat: usize,
    },
    /// A rule acts that has no event of its own.
    #[non_exhaustive]
    Effect {
        /// Whom it concerns.
        seat: usize,
        /// What they do, as words that can follow their name.
        text: String,
    },
    /// A turn goes by without a roll.
    #[non_exhaustive]
    SatOut {
        /// Whose turn it was.
        seat: usize,
    },
    /// A player leaves jail, or the square that has held them lets them go.
    #[non_exhaustive]
    Released {
        /// That player.
        seat: usize,
    },
    /// A player answers a question, other than in an auction or with `Done` or `Wait`.
    #[non_exhaustive]
    Acted {
        /// That player.
        seat: usize,
        /// Their answer.
        action: Action,
    },
    /// Cash is paid.
    #[non_exhaustive]
    Paid {
        /// The seat that pays, or `None` for the bank or the jackpot.
        payer: Option<usize>,
        /// The seat that is paid, in the same way.
        payee: Option<usize>,
        /// The amount, which is above 0.
        amount: i64,
        /// If it is rent, the square that it is for.
        square: Option<usize>,
    },
    /// A player gets a deed.
    #[non_exhaustive]
    Acquired {
        /// That player.
        seat: usize,
        /// The deed's square.
        square: usize,
    },
    /// A building goes up.
    #[non_exhaustive]
    Built {
        /// The street's owner.
        seat: usize,
        /// The street's square.
        square: usize,
    },
    /// A player is out of the game.
    #[non_exhaustive]
    Bankrupt {
        /// That player.
        seat: usize,
    },
}

impl Event {
    /// What the players see of something that the engine reports.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn seen(rules: &Rules, state: &State, event: GameEvent<'_>) -> Option<Self> {
        let mover = state.turn.mover.index();
        let square_of = |deed: DeedId| rules.deeds[deed].square.index();
        let seat_of = |party: Party| party.seat().map(Seat::index);
        Some(match event {
            GameEvent::Turn => Self::Turn { seat: mover, round: state.turn.round },
            GameEvent::Threw { .. } if rules.move_with.is_some() => return None,
            GameEvent::Threw { seat, dice } => Self::Threw {
                seat: seat.index(),
                total: dice.total,
                double: dice.double,
                speed_die: None,
            },
            GameEvent::ThrewThree { seat, faces, speed } => {
                let Throw { total, double, .. } = throw_of_pair(rules, faces);
                Self::Threw { seat: seat.index(), total, double, speed_die: Some(speed.name()) }
            }
            GameEvent::Script {
                seat,
                event:
                    ScriptEvent::Aside(event @ (turn::Event::Drew { .. } | turn::Event::Jailed { .. })),
            } => {
                return Self::of_roll(rules, seat.index(), event);
            }
            GameEvent::Script { seat, event } => {
                Self::Effect { seat: seat.index(), text: event.told(rules)? }
            }
            GameEvent::Drew { seat, deck, card } => Self::Drew {
                seat: seat.index(),
                deck: rules.decks[deck].name.clone(),
                card: card as usize,
                text: rules.card(deck, card).text.clone(),
            },
            GameEvent::Rolled(event) => return Self::of_roll(rules, mover, event),
            GameEvent::Token { seat, event } => {
                let seat = seat.index();
                match event {
                    TokenEvent::Displaced(to) => {
                        Self::Moved { seat, square: to.index(), origin: None, displaced: true }
                    }
                    TokenEvent::Held => Self::Held { seat },
                    TokenEvent::Freed => Self::Released { seat },
                    TokenEvent::SatOut { .. } => Self::SatOut { seat },
                    TokenEvent::Met(_) | TokenEvent::ChangedPlacesWith(_) => return None,
                }
            }
            GameEvent::Acted { seat, question, action } if is_in_sight(question, action) => {
                Self::Acted { seat: seat.index(), action: action.clone() }
            }
            GameEvent::Paid(payment) if payment.amount > 0 => Self::Paid {
                payer: seat_of(payment.from),
                payee: seat_of(payment.to),
                amount: payment.amount.min(limits::GAME_CASH),
                square: payment.rent_of.map(square_of),
            },
            GameEvent::Acquired { seat, deed, .. } => {
                Self::Acquired { seat: seat.index(), square: square_of(deed) }
            }
            GameEvent::Built { seat, deed } => {
                Self::Built { seat: seat.index(), square: square_of(deed) }
            }
            GameEvent::Bankrupt { seat } => Self::Bankrupt { seat: seat.index() },
            GameEvent::Acted { .. }
            | GameEvent::Paid(_)
            | GameEvent::BrokeTie(_)
            | GameEvent::Dealt { .. }
            | GameEvent::RanShort { .. }
            | GameEvent::Forfeited(_)
            | GameEvent::Landed { .. }
            | GameEvent::Rested
            | GameEvent::Leads(_) => return None,
        })
    }

    /// The seat that it is about.
    pub(crate) fn subject(&self) -> Option<usize> {
        match *self {
            Self::Paid { payer, payee, .. } => payer.or(payee),
            Self::Turn { seat, .. }
            | Self::Threw { seat, .. }
            | Self::Moved { seat, .. }
            | Self::Drew { seat, .. }
            | Self::Jailed { seat, .. }
            | Self::Held { seat }
            | Self::Effect { seat, .. }
            | Self::SatOut { seat }
            | Self::Released { seat }
            | Self::Acted { seat, .. }
            | Self::Acquired { seat, .. }
            | Self::Built { seat, .. }
            | Self::Bankrupt { seat } => Some(seat),
        }
    }

    fn of_roll(rules: &Rules, seat: usize, event: turn::Event) -> Option<Self> {
        use turn::Event::*;
        Some(match event {
            Moved { from, to } => {
                let origin = (rules.tokens() > 1).then_some(from.index());
                Self::Moved { seat, square: to.index(), origin, displaced: false }
            }
            Jailed { to, .. } => Self::Jailed { seat, square: to.index() },
            Released(_) => Self::Released { seat },
            // The game's other events tell these, or what they lead to.
            _ if event.gain().is_some() => return None,
            Threw(_) | Drew { .. } | Chose { .. } | StayedInJail { .. } | TooManyDoubles(_) => {
                return None;
            }
            Blocked { .. } | SkippedEffects | LostTurns(_) | Finished => return None,
            _ => Self::Effect { seat, text: event.told(rules, &[])? },
        })
    }
}

fn is_in_sight(question: Question, action: &Action) -> bool {
    let is_auction = matches!(question, Question::Bid { .. } | Question::BidBuilding { .. });
    let is_sealed = is_auction && matches!(action, Action::Bid { .. } | Action::Decline);
    !is_sealed && !matches!(action, Action::Done | Action::Wait { .. })
}
