//! When a game is over, who has won, and the sentences that say so.

use serde::{Deserialize, Serialize};

use super::{Concern, Op, Payee, Rules};
use crate::ids::SquareId;
use crate::text::counted;

/// What the players play for. Whatever it says, the last player left has won.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    /// The first token to rest here wins.
    pub(crate) square: Option<SquareId>,
    /// After so many rounds, or so many bankruptcies, the richest wins.
    pub(crate) rounds: Option<u32>,
    pub(crate) bankruptcies: Option<u32>,
    pub(crate) richest_by: Wealth,
}

/// A measure of what a player has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wealth {
    Cash,
    /// Cash, the prices of deeds and the cost of buildings.
    Assets,
    /// The assets, less what the bank has lent on mortgages.
    Worth,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// This seat is the last one left, has finished a race, or is the richest at the rules' ending.
    Winner(usize),
    /// The limit on rounds was reached. Nobody has won.
    Unfinished,
    /// Several players are the richest at the rules' ending. Nobody has won.
    Tie,
    /// Every token that is left is held, so none can free another. Nobody has won.
    Deadlock,
}

impl Goal {
    /// Whether a token that rests on this square has won.
    pub(crate) fn is_reached_on(&self, square: SquareId) -> bool {
        self.square == Some(square)
    }

    /// Whether it is won by getting somewhere first, so that the leader is furthest along.
    pub(crate) fn is_a_place(&self) -> bool {
        self.square.is_some()
    }

    pub(crate) fn can_stop_early(&self) -> bool {
        self.rounds.is_some() || self.bankruptcies.is_some()
    }

    pub(crate) fn stops_after_round(&self, round: u32) -> bool {
        self.rounds.is_some_and(|last| round >= last)
    }

    /// Whether a game stops once so many of its players are left.
    pub(crate) fn stops_with(&self, left: usize, players: usize) -> bool {
        left == 1 || self.bankruptcies.is_some_and(|most| players - left >= most as usize)
    }

    /// Who wins a game that can stop early, and when.
    pub(crate) fn in_words(&self) -> String {
        let rounds = self.rounds.map(|rounds| counted(rounds.into(), "round"));
        let bankruptcies = self.bankruptcies.map(|count| match count {
            1 => "the first bankruptcy".to_owned(),
            _ => format!("{count} bankruptcies"),
        });
        let who = match self.richest_by {
            Wealth::Assets | Wealth::Worth => "the richest",
            Wealth::Cash => "the player with the most cash",
        };
        let when = Vec::from_iter(rounds.into_iter().chain(bankruptcies)).join(" or ");
        if self.is_a_place() {
            format!("the first to finish wins, or {who} if nobody has finished after {when}")
        } else {
            format!("{who} wins after {when}")
        }
    }
}

impl Ending {
    /// A sentence about a game that has ended in this round. `name` is a seat's.
    pub(crate) fn in_words(self, round: u32, name: impl Fn(usize) -> String) -> String {
        match self {
            Self::Winner(seat) => format!("{} wins!", name(seat)),
            Self::Tie => "The game ends in a tie.".to_owned(),
            Self::Deadlock => "Every token is held, so nobody wins.".to_owned(),
            Self::Unfinished => format!("Nobody has won after {}.", counted(round.into(), "round")),
        }
    }
}

impl Rules {
    /// Whether a whole game can finish without a winner.
    pub(crate) fn allows_ties(&self) -> bool {
        self.has(Concern::EarlyEnding) || self.holds_tokens()
    }

    /// Whether a payment can bankrupt a player.
    pub(crate) fn can_ruin(&self) -> bool {
        let only_gives = |op| matches!(op, Op::Collect { from: Payee::Bank, .. });
        let is_about_cash =
            |op: &Op| !matches!(op, Op::MissTurns(_) | Op::RollAgain | Op::ReverseOrder);
        let charges = self.jail.fine > 0 || !self.all_ops().filter(is_about_cash).all(only_gives);
        self.money.min.is_none() && (charges || self.has(Concern::OpeningDebt))
    }

    /// Whether some square holds a token, so that all of them may come to be held.
    pub(crate) fn holds_tokens(&self) -> bool {
        self.squares.iter().any(|square| square.holds)
    }
}
