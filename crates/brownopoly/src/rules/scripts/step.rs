//! The steps that scripts are made of.

use super::expression::Expr;
use crate::ids::{CounterId, DeckId, DiceId, GroupId};
use crate::limits::{MONEY, REPEATS};
use crate::rules::{Alternative, EffectAction, Op, Surcharge};

/// A run of [`Scripts::steps`](super::Scripts::steps).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Script {
    pub(crate) first: u32,
    pub(crate) end: u32,
}

/// One thing that a script does to its *subject*, who is the mover unless `who` names another.
#[derive(Clone, Debug)]
pub(crate) enum ScriptStep {
    /// An operation, with [amounts](Op::with_amounts) in place of its own.
    Op(Op, Vec<Expr>),
    /// A payment that the subject makes to other players, or gets from them.
    Transfer {
        amount: Expr,
        others: Whom,
        is_paid: bool,
    },
    Count(Vec<Change>),
    /// Sets a counter as a die would, whose number of faces is the amount.
    Random(Change),
    /// A move or a draw. `by` takes the place of the steps of a `MoveBy`.
    Act {
        action: EffectAction,
        by: Option<Expr>,
        ends_chain: bool,
    },
    Swap(Whom),
    If {
        condition: Expr,
        then: Script,
        otherwise: Script,
    },
    Chance {
        wins: Expr,
        out_of: u32,
        then: Script,
        otherwise: Script,
    },
    For(Whom, Script),
    Choose(Vec<ScriptOption>),
    UseDice(DiceId),
    AddToThrow(Expr),
    ThrowAgain,
    /// Multiplies the rent that is due.
    RentTimes(Expr),
    TakeDeed(DeedsMeant),
    GiveDeed(DeedsMeant),
    /// Puts the card that has just been drawn into the subject's hand.
    Keep(DeckId, u32),
}

#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub(crate) counter: CounterId,
    pub(crate) amount: Expr,
    /// Whether the amount is added to the counter, or takes its place.
    pub(crate) is_added: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct ScriptOption {
    pub(crate) text: String,
    pub(crate) only_if: Option<Expr>,
    pub(crate) script: Script,
}

/// One player or several, as seen from the subject.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Whom {
    Others,
    All,
    /// The others on the subject's square.
    Company,
    Next,
    Leader,
    Last,
    Richest,
    Poorest,
    Chosen,
    Mover,
    /// Of the deed that the subject stands on.
    Owner,
    Most(Expr),
    Least(Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DeedsMeant {
    /// The one that the subject stands on.
    Here,
    Any,
    Of(GroupId),
}

impl Script {
    pub(crate) fn is_empty(self) -> bool {
        self.first == self.end
    }

    /// All but its first step.
    pub(crate) fn rest(self) -> Self {
        Self { first: self.first + 1, ..self }
    }
}

impl ScriptStep {
    /// The scripts that it may go on with.
    pub(crate) fn scripts(&self) -> Vec<Script> {
        match self {
            Self::If { then, otherwise, .. } | Self::Chance { then, otherwise, .. } => {
                vec![*then, *otherwise]
            }
            Self::For(_, script) => vec![*script],
            Self::Choose(options) => options.iter().map(|option| option.script).collect(),
            _ => Vec::new(),
        }
    }

    pub(crate) fn changes(&self) -> &[Change] {
        match self {
            Self::Count(changes) => changes,
            Self::Random(change) => std::slice::from_ref(change),
            _ => &[],
        }
    }

    pub(crate) fn whom(&self) -> Option<&Whom> {
        match self {
            Self::Transfer { others: whom, .. } | Self::Swap(whom) | Self::For(whom, _) => {
                Some(whom)
            }
            _ => None,
        }
    }

    /// Its own, without those of its scripts.
    pub(crate) fn expressions(&self) -> Vec<&Expr> {
        let mut all = match self {
            Self::Op(_, amounts) => amounts.iter().collect(),
            Self::Count(changes) => changes.iter().map(|change| &change.amount).collect(),
            Self::Act { by, .. } => by.iter().collect(),
            Self::Choose(options) => options.iter().filter_map(|it| it.only_if.as_ref()).collect(),
            Self::Transfer { amount: only, .. }
            | Self::If { condition: only, .. }
            | Self::Chance { wins: only, .. }
            | Self::AddToThrow(only)
            | Self::RentTimes(only) => vec![only],
            Self::Swap(_) | Self::For(..) | Self::UseDice(_) | Self::ThrowAgain => Vec::new(),
            Self::TakeDeed(_) | Self::GiveDeed(_) | Self::Keep(..) | Self::Random(_) => Vec::new(),
        };
        if let Some(Whom::Most(measure) | Whom::Least(measure)) = self.whom() {
            all.push(measure);
        }
        all
    }

    /// Whether it leads to a question for a player.
    pub(crate) fn is_a_pick(&self) -> bool {
        match self {
            Self::TakeDeed(deeds) | Self::GiveDeed(deeds) => *deeds != DeedsMeant::Here,
            Self::Choose(_) | Self::Keep(..) => true,
            _ => self.whom() == Some(&Whom::Chosen),
        }
    }

    /// Whether it changes by itself where or when some token moves.
    pub(crate) fn steers(&self) -> bool {
        match self {
            Self::Op(op, _) => matches!(
                op,
                Op::MissTurns(_)
                    | Op::RollAgain
                    | Op::KeepJailCard
                    | Op::PayOr { instead: Alternative::Draw(_), .. }
            ),
            Self::Act { .. } | Self::Swap(_) | Self::Keep(..) => true,
            Self::UseDice(_) | Self::AddToThrow(_) | Self::ThrowAgain => true,
            _ => false,
        }
    }
}

impl Op {
    /// The same operation with other amounts, in the order of its keys. Each is held to its key's range.
    pub(crate) fn with_amounts(self, amounts: &[i64]) -> Self {
        let amount = |at: usize, most: i64| amounts.get(at).map_or(0, |it| *it.clamp(&0, &most));
        let cash = amount(0, MONEY);
        match self {
            Self::Pay { to, .. } => Self::Pay { amount: cash, to },
            Self::Collect { from, .. } => Self::Collect { amount: cash, from },
            Self::PayOr { instead: Alternative::OfAssets(_), .. } => {
                Self::PayOr { amount: cash, instead: Alternative::OfAssets(amount(1, 100) as u32) }
            }
            Self::PayOr { instead, .. } => Self::PayOr { amount: cash, instead },
            Self::Repairs { .. } => Self::Repairs { house: cash, hotel: amount(1, MONEY) },
            Self::Surcharge(surcharge) => Self::Surcharge(match surcharge {
                Surcharge::Times(_) => Surcharge::Times(amount(0, REPEATS) as u32),
                Surcharge::Throw(_) => Surcharge::Throw(amount(0, REPEATS) as u32),
            }),
            Self::MissTurns(_) => Self::MissTurns(amount(0, REPEATS) as u16),
            Self::KeepJailCard | Self::RollAgain | Self::ReverseOrder => self,
        }
    }

    /// The amounts that [`with_amounts`](Self::with_amounts) would replace, each with its key.
    pub(crate) fn amounts(self) -> Vec<(&'static str, i64)> {
        use crate::rules::Payee::EachPlayer;
        match self {
            Self::Pay { amount, to: EachPlayer } => vec![("pay_each", amount)],
            Self::Collect { amount, from: EachPlayer } => vec![("collect_each", amount)],
            Self::PayOr { amount, instead: Alternative::OfAssets(percent) } => {
                vec![("pay", amount), ("or_percent", percent.into())]
            }
            Self::Pay { amount, .. } | Self::PayOr { amount, .. } => vec![("pay", amount)],
            Self::Collect { amount, .. } => vec![("collect", amount)],
            Self::Repairs { house, hotel } => {
                vec![("repairs.house", house), ("repairs.hotel", hotel)]
            }
            Self::Surcharge(Surcharge::Times(times)) => vec![("rent_times", times.into())],
            Self::Surcharge(Surcharge::Throw(times)) => vec![("rent_throw", times.into())],
            Self::MissTurns(turns) => vec![("miss_turns", turns.into())],
            Self::KeepJailCard | Self::RollAgain | Self::ReverseOrder => Vec::new(),
        }
    }
}
