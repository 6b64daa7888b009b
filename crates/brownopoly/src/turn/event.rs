//! What happens during a roll, and the words for it.

use crate::ids::{ChoiceId, DeckId, SquareId};
use crate::rules::{Op, Rules, Throw};
use crate::text::{choices, counted, listed, printable};

/// One thing that a roll does. Events come in the order in which they happen.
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
        from: SquareId,
        to: SquareId,
    },
    Blocked {
        on: SquareId,
    },
    /// The throw is none of those that the square is left on.
    Waited {
        on: SquareId,
    },
    Salary {
        laps: u32,
        each: i64,
    },
    /// An operation of an effect. Each sink carries out those that concern what it keeps.
    Did(Op),
    /// The token stays where it has just been moved, as if that square were plain.
    SkippedEffects,
    Chose {
        choice: ChoiceId,
        option: u32,
    },
    LostTurns(u16),
    Drew {
        deck: DeckId,
        card: u32,
    },
    Jailed {
        from: SquareId,
        to: SquareId,
    },
    Finished,
    /// None of the player's tokens can move by the throw.
    HadNoMove,
    /// So many throws that earn another have ended the turn.
    TooManyAgain(u16),
    /// The token may not rest where its effects have brought it.
    TurnedBack {
        on: SquareId,
    },
    /// The token has sent rivals back to their start.
    Captured {
        on: SquareId,
    },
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
            Self::Fined(amount) => Some((-amount).into()),
            Self::Did(op) => op.gain().map(i128::from),
            Self::Salary { laps, each } => Some(i128::from(laps) * i128::from(each)),
            _ => None,
        }
    }

    /// What the player does in this event, if it is worth telling.
    pub(crate) fn told(self, rules: &Rules, faces: &[i32]) -> Option<String> {
        let sign = rules.currency();
        let square = |index| rules.label(index);
        Some(match self {
            _ if self.gain() == Some(0) => return None,
            Self::Threw(_) if faces.is_empty() => return None,
            Self::Threw(throw) => {
                format!("throws {}{}", listed(faces), if throw.double { " (a double)" } else { "" })
            }
            Self::Fined(fine) => format!("pays the {sign}{fine} fine"),
            Self::Released(Release::Fine) => "leaves jail".to_owned(),
            Self::Released(Release::Double) => "leaves jail for free".to_owned(),
            Self::Released(Release::Card) => "leaves jail with a card".to_owned(),
            Self::StayedInJail { attempt } => {
                format!("stays in jail after attempt {attempt} of {}", rules.jail.attempts)
            }
            Self::TooManyDoubles(1) => "is caught by the double".to_owned(),
            Self::TooManyDoubles(count) => format!("has thrown {count} doubles in a row"),
            Self::Moved { .. } if rules.size() == 1 && rules.scripts.is_some() => return None,
            Self::Moved { from, to } => format!("moves from {} to {}", square(from), square(to)),
            Self::Blocked { on } => format!("has no room to move and stays on {}", square(on)),
            Self::Waited { on } => {
                let totals = choices(&rules.squares[on].leave_on);
                format!("needs a throw of {totals} and stays on {}", square(on))
            }
            Self::Salary { laps: 1, each } => format!("collects {sign}{each} of salary"),
            Self::Salary { laps, each } => format!("collects {laps} salaries of {sign}{each}"),
            Self::Did(op) => return op.told(sign),
            Self::Drew { deck, card } => {
                let name = printable(&rules.decks[deck].name);
                let card = rules.card(deck, card);
                match card.text.as_str() {
                    "" if card.effect.is_blank() => format!("draws a blank from {name}"),
                    "" => format!("draws from {name}"),
                    text => format!("draws \"{}\" from {name}", printable(text)),
                }
            }
            Self::SkippedEffects => "meets no effects there".to_owned(),
            Self::Chose { choice, option } => {
                match rules.choices[choice][option as usize].text.as_str() {
                    "" => format!("takes option {}", option + 1),
                    text => format!("chooses \"{}\"", printable(text)),
                }
            }
            Self::LostTurns(turns) => format!("has to miss {}", counted(turns.into(), "turn")),
            Self::Jailed { from, to } => {
                format!("is jailed, from {} to {}", square(from), square(to))
            }
            Self::Finished if rules.scripts.as_ref().is_some_and(|it| it.has_goal()) => {
                "finishes the race".to_owned()
            }
            Self::Finished => "wins the race".to_owned(),
            Self::HadNoMove => "has no move".to_owned(),
            Self::TooManyAgain(count) => {
                format!(
                    "has earned {} in one turn, which ends it",
                    counted(count.into(), "further throw")
                )
            }
            Self::TurnedBack { on } => format!("may not stay on {}", square(on)),
            Self::Captured { on } => format!("captures on {}", square(on)),
        })
    }
}
