//! When a game is over, who has won, and the sentences that say so.

use serde::{Deserialize, Serialize};

use super::{Concern, Op, Payee, Rules, Wording};
use crate::ids::SquareId;
use crate::text::counted;

/// What the players play for. Whatever it says, the last player left has won.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    /// The first token to rest here wins.
    pub(crate) square: Option<SquareId>,
    /// After so many rounds, or so many bankruptcies, the richest wins.
    pub(crate) rounds: Option<u32>,
    /// The turns that are shared out among the players as those rounds, if the rules give these instead.
    pub(crate) turns: Option<u32>,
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

    pub(crate) fn for_players(self, players: usize) -> Self {
        Self {
            rounds: self.turns.map(|turns| turns.div_ceil(players as u32)).or(self.rounds),
            ..self
        }
    }

    pub(crate) fn can_stop_early(&self) -> bool {
        self.rounds.is_some() || self.bankruptcies.is_some()
    }

    pub(crate) fn stops_after_round(&self, round: u32) -> bool {
        self.rounds.is_some_and(|last| round >= last)
    }

    /// Whether a game stops once so many of its players are left.
    pub(crate) fn stops_with(&self, left: usize, players: usize) -> bool {
        left <= 1 || self.bankruptcies.is_some_and(|most| players - left >= most as usize)
    }

    /// Who wins a game that can stop early, and when.
    fn in_words(&self) -> String {
        let who = match self.richest_by {
            Wealth::Assets | Wealth::Worth => "the richest",
            Wealth::Cash => "the player with the most cash",
        };
        let when = self.limits_in_words().join(" or ");
        if self.is_a_place() {
            format!("the first to finish wins, or {who} if nobody has finished after {when}")
        } else {
            format!("{who} wins after {when}")
        }
    }

    fn limits_in_words(&self) -> Vec<String> {
        let shared = self
            .turns
            .map(|turns| format!(" ({turns} divided by the number of players, rounded up)"));
        let rounds = self
            .rounds
            .map(|rounds| counted(rounds.into(), "round") + shared.as_deref().unwrap_or(""));
        let bankruptcies = self.bankruptcies.map(|count| match count {
            1 => "the first bankruptcy".to_owned(),
            _ => format!("{count} bankruptcies"),
        });
        rounds.into_iter().chain(bankruptcies).collect()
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
        let may_stop = self
            .scripts
            .as_ref()
            .is_some_and(|it| !it.stop_if.is_empty() || it.score.is_some() || it.finishes_round);
        self.goal.can_stop_early() || may_stop || self.holds_tokens()
    }

    /// Whether expressions have a say in when a game ends, or in who wins it.
    pub(crate) fn has_own_goal(&self) -> bool {
        self.scripts.as_ref().is_some_and(|scripts| scripts.has_goal())
    }

    /// Who wins, and when.
    pub(crate) fn ending_in_words(&self) -> String {
        let goal = &self.goal;
        let Some(scripts) = self.scripts.as_ref().filter(|it| it.has_goal()) else {
            return match () {
                _ if goal.can_stop_early() => goal.in_words(),
                _ if goal.is_a_place() => "the first to finish wins".to_owned(),
                _ if self.has_bankruptcies() => "the last player left wins".to_owned(),
                _ => "the game has no end".to_owned(),
            };
        };
        let words = Wording::full(self);
        let finish = goal.is_a_place().then(|| "you finish".to_owned());
        let (to_win, to_stop) =
            if scripts.score.is_some() { (None, finish) } else { (finish, None) };
        let ways = |first: Option<String>, conditions: &[_]| -> Vec<String> {
            let all = first.into_iter().chain(conditions.iter().map(|it| words.condition(it)));
            all.map(|way| format!("as soon as {way}")).collect()
        };
        let wins = ways(to_win, &scripts.win_if).join(", or ");
        let limits = goal.limits_in_words().into_iter().map(|limit| format!("after {limit}"));
        let stops =
            Vec::from_iter(ways(to_stop, &scripts.stop_if).into_iter().chain(limits)).join(", or ");
        let best = match (&scripts.score, goal.richest_by) {
            (Some(score), _) => format!("the highest score wins, which is {}", words.expr(score)),
            (None, Wealth::Cash) => "the player with the most cash wins".to_owned(),
            (None, _) => "the richest wins".to_owned(),
        };
        let parts = [
            (!wins.is_empty()).then(|| format!("you win {wins}")),
            (!stops.is_empty()).then(|| format!("the game stops {stops}, and then {best}")),
            scripts
                .finishes_round
                .then(|| "the round in which that happens is first played to its end".to_owned()),
            (!wins.is_empty() && (scripts.finishes_round || scripts.score.is_some())).then(|| {
                let then = if scripts.score.is_some() { &best } else { "it is a tie" };
                format!("if several players have won, {then}")
            }),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join("; ")
    }

    /// Whether a payment can bankrupt a player.
    pub(crate) fn can_ruin(&self) -> bool {
        let only_gives = |op| matches!(op, Op::Collect { from: Payee::Bank, .. });
        let is_about_cash =
            |op: &Op| !matches!(op, Op::MissTurns(_) | Op::RollAgain | Op::ReverseOrder);
        let charges = self.jail.fine > 0 || !self.all_ops().filter(is_about_cash).all(only_gives);
        self.money.min.is_none() && (charges || self.has(Concern::OpeningDebt))
    }

    /// Whether a player of the whole game can go bankrupt, be it only by rent.
    pub(crate) fn has_bankruptcies(&self) -> bool {
        self.can_ruin() || (self.money.min.is_none() && !self.deeds.is_empty())
    }

    /// Whether some square holds a token, so that all of them may come to be held.
    pub(crate) fn holds_tokens(&self) -> bool {
        self.squares.iter().any(|square| square.holds)
    }
}
