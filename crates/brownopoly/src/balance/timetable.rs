//! How long a game takes at a table: so many seconds for each thing that happens, or for each turn.

use serde::Serialize;

use crate::error::{Error, Result};
use crate::game::{Action, GameEvent, Party, Question};
use crate::ids::Seat;
use crate::limits;
use crate::text::{grouped, quoted, suggestion};

#[derive(Clone, Copy)]
enum Kind {
    Throw,
    Card,
    Payment,
    Purchase,
    Bid,
    Building,
    Mortgage,
    Offer,
    Trade,
    Choice,
}

/// Each kind's name and its usual seconds, in the order of [`Kind`]. They are assumptions.
const KINDS: [(&str, u32); 10] = [
    ("throw", 10),
    ("card", 15),
    ("payment", 10),
    ("purchase", 15),
    ("bid", 10),
    ("building", 5),
    ("mortgage", 10),
    ("offer", 30),
    ("trade", 30),
    ("choice", 10),
];

/// The time that one kind of action is taken to last.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ActionTime {
    /// `throw`, `card`, `payment`, `purchase`, `bid`, `building`, `mortgage`, `offer`, `trade` or `choice`.
    pub action: String,
    /// The seconds.
    pub seconds: u32,
}

/// A game's time is counted in *ticks*, which are whole so that threads cannot change their sum.
#[derive(Clone, Copy, Debug)]
pub(super) enum Timetable {
    /// A tick is a turn, of so many seconds.
    PerTurn(f64),
    /// A tick is a second.
    PerAction([u32; KINDS.len()]),
}

impl Timetable {
    pub(super) fn new(seconds_per_turn: Option<f64>, changes: &[(String, u32)]) -> Result<Self> {
        match seconds_per_turn {
            Some(_) if !changes.is_empty() => {
                return Err(Error::input(
                    "give the seconds for a turn or for its actions, not both",
                ));
            }
            Some(seconds) if seconds > 0.0 && seconds <= limits::SECONDS_PER_TURN => {
                return Ok(Self::PerTurn(seconds));
            }
            Some(_) => {
                return Err(Error::input(
                    "a turn must take more than 0 seconds, and at most a day",
                ));
            }
            None => {}
        }
        let mut all = KINDS.map(|(_, seconds)| seconds);
        for (name, seconds) in changes {
            let at = KINDS
                .iter()
                .position(|kind| kind.0.eq_ignore_ascii_case(name.trim()))
                .ok_or_else(|| {
                    Error::input(format!(
                        "there is no action {} to time: {}",
                        quoted(name),
                        suggestion(name, KINDS.map(|it| it.0))
                    ))
                })?;
            if f64::from(*seconds) > limits::SECONDS_PER_TURN {
                return Err(Error::input(format!(
                    "an action takes up to {} seconds",
                    grouped(limits::SECONDS_PER_TURN as u64)
                )));
            }
            all[at] = *seconds;
        }
        Ok(Self::PerAction(all))
    }

    pub(super) fn seconds_per_tick(self) -> f64 {
        if let Self::PerTurn(seconds) = self { seconds } else { 1.0 }
    }

    pub(super) fn listed(self) -> Vec<ActionTime> {
        let Self::PerAction(all) = self else { return Vec::new() };
        KINDS
            .iter()
            .zip(all)
            .map(|(kind, seconds)| ActionTime { action: kind.0.to_owned(), seconds })
            .collect()
    }
}

/// Adds up the seconds of one game.
pub(super) struct Stopwatch {
    table: [u32; KINDS.len()],
    pub(super) seconds: u64,
    /// The turn and the seat of the last offer. A bot's haggling counts as one.
    last_offer: Option<(u64, Seat)>,
}

impl Stopwatch {
    pub(super) fn of(timetable: Timetable) -> Option<Self> {
        let Timetable::PerAction(table) = timetable else { return None };
        Some(Self { table, seconds: 0, last_offer: None })
    }

    pub(super) fn note(&mut self, event: GameEvent<'_>, turn: u64) {
        let kind = match event {
            GameEvent::Threw { .. } | GameEvent::ThrewThree { .. } => Kind::Throw,
            GameEvent::Drew { .. } => Kind::Card,
            // The engine also reports a rent of 0 where none is due.
            GameEvent::Paid(payment)
                if payment.amount > 0
                    && matches!((payment.from, payment.to), (Party::Seat(_), Party::Seat(_))) =>
            {
                Kind::Payment
            }
            GameEvent::Built { .. } => Kind::Building,
            GameEvent::Acted { seat, question, action } => match (question, action) {
                (_, Action::Sell { .. } | Action::SellAll { .. }) => Kind::Building,
                (_, Action::Mortgage { .. } | Action::Lift { .. }) => Kind::Mortgage,
                (_, Action::Offer(_))
                    if self.last_offer.replace((turn, seat)) != Some((turn, seat)) =>
                {
                    Kind::Offer
                }
                (_, Action::Accept) => Kind::Trade,
                (Question::Buy { .. }, _) => Kind::Purchase,
                (Question::Bid { .. } | Question::BidBuilding { .. }, _) => Kind::Bid,
                (
                    Question::Pick { .. }
                    | Question::Choose { .. }
                    | Question::Bus { .. }
                    | Question::Triple,
                    _,
                ) => Kind::Choice,
                _ => return,
            },
            _ => return,
        };
        self.seconds += u64::from(self.table[kind as usize]);
    }
}
