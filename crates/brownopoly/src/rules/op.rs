//! The operations that an effect is made of: what each is, which answers it concerns, and its words.

#![deny(clippy::wildcard_enum_match_arm)]

use super::{Concern, Feature, Surcharge};
use crate::ids::DeckId;
use crate::text::counted;

/// A part of an effect that leaves the token where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Pay {
        amount: i64,
        to: Payee,
    },
    Collect {
        amount: i64,
        from: Payee,
    },
    /// A payment to the bank, which the player may avoid.
    PayOr {
        amount: i64,
        instead: Alternative,
    },
    Repairs {
        house: i64,
        hotel: i64,
    },
    KeepJailCard,
    /// Changes the rent where the effect's move arrives.
    Surcharge(Surcharge),
    MissTurns(u16),
    RollAgain,
    ReverseOrder,
}

/// The other side of a payment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Payee {
    Bank,
    EachPlayer,
    Player(Rank),
}

/// One of the other players, by their wealth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rank {
    Richest,
    Poorest,
}

/// What a player may do in place of a payment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Alternative {
    Draw(DeckId),
    /// A percentage of the player's [assets](super::Wealth::Assets), or of their worth.
    OfAssets(u32),
    OfWorth(u32),
}

impl Op {
    /// What it adds to the player's cash, for an engine in which the bank stands in for one other
    /// player and no alternative is taken.
    #[inline(always)]
    pub(crate) fn gain(self) -> Option<i64> {
        match self {
            Self::Pay { amount, to: Payee::Bank | Payee::Player(_) }
            | Self::PayOr { amount, .. } => Some(-amount),
            Self::Collect { amount, from: Payee::Bank | Payee::Player(_) } => Some(amount),
            Self::Pay { .. }
            | Self::Collect { .. }
            | Self::Repairs { .. }
            | Self::KeepJailCard
            | Self::Surcharge(_)
            | Self::MissTurns(_)
            | Self::RollAgain
            | Self::ReverseOrder => None,
        }
    }

    /// What it reads or writes besides the mover's token and the cash of [`gain`](Self::gain).
    /// Every engine decides from this whether it can follow the operation.
    pub(super) fn feature(self) -> Option<Feature> {
        let (concern, name) = match self {
            Self::Pay { to: Payee::Bank, .. } | Self::Collect { from: Payee::Bank, .. } => {
                return None;
            }
            Self::Pay { .. } | Self::Collect { .. } => {
                (Concern::PlayerCash, "payments between players")
            }
            Self::PayOr { instead: Alternative::Draw(_), .. } => {
                (Concern::OfferedCards, "the option to draw a card instead of paying")
            }
            Self::PayOr { .. } => (Concern::OtherCash, "the option to pay a percentage"),
            Self::KeepJailCard => (Concern::KeptCards, "get-out-of-jail cards"),
            Self::Repairs { .. } => (Concern::Buildings, "repairs"),
            Self::ReverseOrder => (Concern::OtherTokens, "reversing the order of play"),
            Self::Surcharge(_) | Self::MissTurns(_) | Self::RollAgain => return None,
        };
        Some(Feature { concern, name })
    }

    /// The few words for it that fit on a board, with a sign for money.
    pub(super) fn in_words(self, sign: &str) -> String {
        let who = |rank| if rank == Rank::Richest { "richest" } else { "poorest" };
        match self {
            Self::Pay { amount, to } => match to {
                Payee::Bank => format!("pay {sign}{amount}"),
                Payee::EachPlayer => format!("pay each {sign}{amount}"),
                Payee::Player(rank) => format!("pay {sign}{amount} to {}", who(rank)),
            },
            Self::Collect { amount, from } => match from {
                Payee::Bank => format!("get {sign}{amount}"),
                Payee::EachPlayer => format!("get {sign}{amount} from each"),
                Payee::Player(rank) => format!("get {sign}{amount} from {}", who(rank)),
            },
            Self::PayOr { amount, instead } => match instead {
                Alternative::Draw(_) => format!("pay {sign}{amount} or draw"),
                Alternative::OfAssets(percent) | Alternative::OfWorth(percent) => {
                    format!("pay {sign}{amount} or {percent}%")
                }
            },
            Self::Repairs { .. } => "repairs".to_owned(),
            Self::KeepJailCard => "jail card".to_owned(),
            Self::Surcharge(Surcharge::Times(times)) => format!("rent × {times}"),
            Self::Surcharge(Surcharge::Throw(times)) => format!("rent of {times} throws"),
            Self::MissTurns(turns) => format!("miss {}", counted(turns.into(), "turn")),
            Self::RollAgain => "roll again".to_owned(),
            Self::ReverseOrder => "reverse order".to_owned(),
        }
    }

    /// What a story of the game says that the player does, unless its consequences tell that.
    pub(crate) fn told(self, sign: &str) -> Option<String> {
        match self {
            Self::Pay { amount, .. } | Self::PayOr { amount, .. } => {
                self.gain().map(|_| format!("pays {sign}{amount}"))
            }
            Self::Collect { amount, .. } => self.gain().map(|_| format!("collects {sign}{amount}")),
            Self::ReverseOrder => Some("reverses the order of play".to_owned()),
            Self::Repairs { .. }
            | Self::KeepJailCard
            | Self::Surcharge(_)
            | Self::MissTurns(_)
            | Self::RollAgain => None,
        }
    }
}
