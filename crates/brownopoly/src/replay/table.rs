//! The players and decks of one game that is being refereed.

use serde::Serialize;

use super::trace::Narrator;
use crate::error::Result;
use crate::random::Random;
use crate::rules::{Rules, Throw};
use crate::turn::{Dealer, Purse, Token};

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

pub(crate) struct Table<'a> {
    rules: &'a Rules,
    players: Vec<(Token, Purse<'a>)>,
    dealer: Dealer,
    mover: usize,
    winner: Option<usize>,
    rolls: u64,
    unplayed_rolls: u64,
}

impl<'a> Table<'a> {
    pub(crate) fn new(rules: &'a Rules, mut random: Random) -> Self {
        Self {
            rules,
            players: vec![(Token::default(), Purse::new(&rules.money)); rules.players],
            dealer: Dealer::new(rules, &mut random),
            mover: 0,
            winner: None,
            rolls: 0,
            unplayed_rolls: 0,
        }
    }

    /// Plays these faces for the player whose turn it is.
    #[inline(always)]
    pub(super) fn roll(&mut self, faces: &[u32]) -> Result<()> {
        let rules = self.rules;
        self.play(|dealer, token, purse| dealer.roll(rules, token, Throw::of(faces), purse))
    }

    /// The same, told to `trace` in a sentence.
    #[inline(never)]
    pub(crate) fn roll_traced(&mut self, faces: &[u32], trace: &mut dyn FnMut(&str)) -> Result<()> {
        let (rules, roll, player) = (self.rules, self.rolls + 1, self.mover + 1);
        self.play(|dealer, token, purse| {
            let mut narrator = Narrator::new(rules, purse, faces);
            dealer.roll(rules, token, Throw::of(faces), &mut narrator)?;
            trace(&format!("Roll {roll}: Player {player} {}.", narrator.finish(token.rolls_again)));
            Ok(())
        })
    }

    #[inline(always)]
    fn play(
        &mut self,
        roll: impl FnOnce(&mut Dealer, &mut Token, &mut Purse<'a>) -> Result<()>,
    ) -> Result<()> {
        self.rolls += 1;
        if self.winner.is_some() {
            self.unplayed_rolls += 1;
            return Ok(());
        }
        let (token, purse) = &mut self.players[self.mover];
        roll(&mut self.dealer, token, purse)?;
        if token.has_finished(self.rules) {
            self.winner = Some(self.mover);
        }
        self.mover = token.next_mover(self.mover, self.rules.players);
        Ok(())
    }

    pub(super) fn result(&self, game: u64) -> ReplayedGame {
        let standing = |(token, purse): &(Token, Purse<'_>)| ReplayedPlayer {
            cash: purse.cash,
            square: token.square as usize,
            in_jail: token.is_jailed(),
        };
        ReplayedGame {
            game,
            rolls: self.rolls,
            players: self.players.iter().map(standing).collect(),
            winner: self.winner,
            unplayed_rolls: self.unplayed_rolls,
            touched_bound: self.players.iter().any(|(_, purse)| purse.touched_bound),
        }
    }
}
