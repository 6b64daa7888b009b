//! The players and decks of one game that is being refereed.

use serde::Serialize;

use super::trace::Narrator;
use crate::error::Result;
use crate::ids::Seat;
use crate::random::Random;
use crate::rules::{Rules, Throw};
use crate::turn::{Account, Decks, Token, TurnOrder};
use typed_index_collections::{TiVec, ti_vec};

/// How one game of a log ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ReplayedGame {
    /// The game's number in the log, from 1.
    pub game: u64,
    /// The number of its rolls in the log.
    pub rolls: u64,
    /// The players, in their order of play.
    pub players: Vec<ReplayedPlayer>,
    /// The index in `players` of the one who finished a race, or won a whole game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winner: Option<usize>,
    /// Rolls that the log holds after a race was won. They are checked but not played.
    #[serde(skip_serializing_if = "is_zero")]
    pub unplayed_rolls: u64,
    /// Whether a payment took some player's cash to `money.min` or `money.max`.
    pub touched_bound: bool,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

/// One player at the end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ReplayedPlayer {
    /// Their cash.
    pub cash: i128,
    /// The index of the square that they stand on.
    pub square: usize,
    /// Whether they are a prisoner, not a visitor.
    pub in_jail: bool,
}

pub(crate) struct RefereedGame<'a> {
    rules: &'a Rules,
    players: TiVec<Seat, (Token, Account<'a>)>,
    decks: Decks,
    order: TurnOrder,
    rolls: u64,
    unplayed_rolls: u64,
}

impl<'a> RefereedGame<'a> {
    pub(crate) fn new(rules: &'a Rules, mut random: Random) -> Self {
        Self {
            rules,
            players: ti_vec![(Token::default(), Account::new(rules.money())); rules.players()],
            decks: Decks::new(rules, &mut random),
            order: TurnOrder::default(),
            rolls: 0,
            unplayed_rolls: 0,
        }
    }

    /// Plays these faces for the player whose turn it is.
    #[inline(always)]
    pub(super) fn roll(&mut self, faces: &[u32]) -> Result<()> {
        let rules = self.rules;
        self.play(|_, decks, token, account| decks.roll(rules, token, Throw::of(faces), account))
    }

    /// The same, told to `trace` in a sentence.
    #[inline(never)]
    pub(crate) fn roll_traced(&mut self, faces: &[u32], trace: &mut dyn FnMut(&str)) -> Result<()> {
        let rules = self.rules;
        let roll = self.rolls + 1;
        self.play(|mover, decks, token, account| {
            let mut narrator = Narrator::new(rules, account, faces);
            decks.roll(rules, token, Throw::of(faces), &mut narrator)?;
            trace(&format!(
                "Roll {roll}: Player {} {}.",
                mover.number(),
                narrator.finish(token.rolls_again)
            ));
            Ok(())
        })
    }

    #[inline(always)]
    fn play(
        &mut self,
        roll: impl FnOnce(Seat, &mut Decks, &mut Token, &mut Account<'a>) -> Result<()>,
    ) -> Result<()> {
        self.rolls += 1;
        let Some(mover) = self.order.mover() else {
            self.unplayed_rolls += 1;
            return Ok(());
        };
        let (token, account) = &mut self.players[mover];
        roll(mover, &mut self.decks, token, account)?;
        self.order.advance(self.rules, token);
        Ok(())
    }

    pub(super) fn result(&self, game: u64) -> ReplayedGame {
        let standing = |(token, account): &(Token, Account<'_>)| ReplayedPlayer {
            cash: account.cash,
            square: token.square.index(),
            in_jail: token.is_jailed(),
        };
        ReplayedGame {
            game,
            rolls: self.rolls,
            players: self.players.iter().map(standing).collect(),
            winner: self.order.winner().map(Seat::index),
            unplayed_rolls: self.unplayed_rolls,
            touched_bound: self.players.iter().any(|(_, account)| account.touched_bound),
        }
    }
}
