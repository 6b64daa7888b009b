//! The interpreter: what a roll does, and who rolls next.
//!
//! Chance and decisions are the caller's business. Each [`Outcome`] is applied to a [`Token`], and
//! the answer says what the roll [waits](Next) for then. So the same code serves a log, a random
//! walk and an explorer that tries them all.

mod decks;
mod dice_roller;
mod event;
mod meeting;
mod order;
mod race;
mod roll;
mod seats;
mod sinks;
mod team;
mod teams;
mod token;

pub(crate) use self::decks::{Decks, Pile};
pub(crate) use self::dice_roller::DiceRoller;
pub(crate) use self::event::{Event, Release};
pub(crate) use self::meeting::{RollEnd, TokenEvent, meet};
pub(crate) use self::order::TurnOrder;
pub(crate) use self::race::{Due, Race};
pub(crate) use self::roll::{
    Next, Outcome, act, arrive, card, choose, earns_a_roll, follow_any_throw, move_further,
    move_to, release, rest, throw, throw_after_jail_choice,
};
pub(crate) use self::seats::{Seats, Status};
pub(crate) use self::sinks::{Account, Arrival, EventSink};
pub(crate) use self::team::{Movable, Team};
pub(crate) use self::teams::{TeamTurn, Teams, Thrown};
pub(crate) use self::token::{Roll, Token};
