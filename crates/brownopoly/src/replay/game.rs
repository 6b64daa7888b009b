//! The players and decks of one game that is being refereed.

use std::collections::BTreeMap;

use serde::Serialize;
use typed_index_collections::TiVec;

use super::table::RefereedTable;
use super::trace::Narrator;
use crate::commentary;
use crate::error::Result;
use crate::game::{Player, Table};
use crate::ids::Seat;
use crate::random::Random;
use crate::rules::{Ending, Rules};
use crate::text::is_default;
use crate::turn::{Account, Decks, Seats, Status, Token};

/// How one game of a log ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ReplayedGame {
    /// The game's number in the log, from 1.
    pub game: u64,
    /// The number of the game's rolls in the log.
    pub rolls: u64,
    /// The players, in their order of play.
    pub players: Vec<ReplayedPlayer>,
    /// The index in `players` of the one who finished a race, or won a whole game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winner: Option<usize>,
    /// Whether the game ended with every token held, so that nobody won.
    #[serde(skip_serializing_if = "is_default")]
    pub deadlock: bool,
    /// Rolls that the log holds after the game was over. They are checked but not played.
    #[serde(skip_serializing_if = "is_default")]
    pub unplayed_rolls: u64,
    /// Whether a payment took some player's cash to `money.min` or `money.max`.
    pub touched_bound: bool,
    /// Each counter's value for each player, if the rules have any. A shared one is the same for all.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub counters: BTreeMap<String, Vec<i64>>,
}

/// One player at the end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ReplayedPlayer {
    /// The player's cash.
    pub cash: i128,
    /// The index of the square that the player stands on.
    pub square: usize,
    /// Whether the player is a prisoner, not a visitor.
    pub in_jail: bool,
}

/// A game that goes on as its dice are given.
pub(crate) struct RefereedGame<'a> {
    rules: &'a Rules,
    pub(crate) seats: Seats,
    pub(crate) accounts: TiVec<Seat, Account<'a>>,
    pub(crate) decks: Decks,
    rolls: u64,
    unplayed_rolls: u64,
    /// Under rules with scripts, this takes the place of the seats, the accounts and the decks.
    table: Option<Box<RefereedTable>>,
}

impl ReplayedGame {
    /// How a whole game stands after so many rolls.
    pub(crate) fn of_table(table: &Table, game: u64, rolls: u64) -> Self {
        let standing = |it: &Player| ReplayedPlayer {
            cash: it.cash().into(),
            square: it.square(),
            in_jail: it.in_jail(),
        };
        Self {
            game,
            rolls,
            players: table.players().iter().map(standing).collect(),
            winner: table.winner().map(Seat::index),
            deadlock: table.ending() == Some(Ending::Deadlock),
            unplayed_rolls: 0,
            touched_bound: false,
            counters: table.all_counters(),
        }
    }
}

impl<'a> RefereedGame<'a> {
    /// The start of the game with this number in a log, which with the seed decides its cards.
    pub(crate) fn new(rules: &'a Rules, seed: u64, number: u64) -> Self {
        Self {
            rules,
            seats: Seats::at_start(rules),
            accounts: Account::of_all(rules),
            decks: Decks::new(rules, &mut Random::stream(seed, number)),
            rolls: 0,
            unplayed_rolls: 0,
            table: None,
        }
    }

    /// The same start at a table of these rules, which have scripts.
    pub(super) fn at_table(
        rules: &'a Rules,
        opening: &Table,
        seed: u64,
        number: u64,
    ) -> Result<Self> {
        let table = RefereedTable::new(rules, opening, &mut Random::stream(seed, number))?;
        Ok(Self { table: Some(Box::new(table)), ..Self::new(rules, seed, number) })
    }

    #[inline(never)]
    fn roll_at_table(&mut self, faces: &[i32], trace: Option<&mut dyn FnMut(&str)>) -> Result<()> {
        self.rolls += 1;
        let Some(game) = self.table.as_mut().filter(|it| it.table.ending().is_none()) else {
            self.unplayed_rolls += 1;
            return Ok(());
        };
        let mut told = format!("Roll {}:", self.rolls);
        let mut add = |line: &str| told.extend([" ", line]);
        let narrator = trace.is_some().then(|| commentary::Narrator::new(&mut add));
        game.roll(Some(self.rules.dice.throw(faces)), narrator)?;
        let ending = game
            .table
            .ending()
            .map(|it| it.in_words(game.table.round(), |seat| format!("Player {}", seat + 1)));
        told.extend(ending.iter().flat_map(|it| [" ", it]));
        trace.into_iter().for_each(|trace| trace(&told));
        Ok(())
    }

    /// Plays these faces for the player whose turn it is.
    #[inline(always)]
    pub(crate) fn roll(&mut self, faces: &[i32]) -> Result<()> {
        if self.table.is_some() {
            return self.roll_at_table(faces, None);
        }
        let rules = self.rules;
        let Some(mover) = self.next_mover() else { return Ok(()) };
        let dice = rules.dice.throw(faces);
        let end =
            self.seats.roll(rules, &mut self.decks, (mover, dice), &mut self.accounts[mover])?;
        self.seats.after_roll(rules, mover, end, &mut |_, _| {});
        Ok(())
    }

    /// Plays these faces for the player whose turn it is, and tells the roll to `trace` in a line.
    #[inline(never)]
    pub(crate) fn roll_traced(&mut self, faces: &[i32], trace: &mut dyn FnMut(&str)) -> Result<()> {
        if self.table.is_some() {
            return self.roll_at_table(faces, Some(trace));
        }
        let rules = self.rules;
        let Some(mover) = self.next_mover() else { return Ok(()) };
        let dice = rules.dice.throw(faces);
        let mut narrator =
            Narrator { rules, account: &mut self.accounts[mover], faces, phrases: Vec::new() };
        let end = self.seats.roll(rules, &mut self.decks, (mover, dice), &mut narrator)?;
        let mut of_others = String::new();
        self.seats.after_roll(rules, mover, end, &mut |seat, event| {
            let phrase = event.told(rules);
            if seat == mover && of_others.is_empty() {
                narrator.phrases.push(phrase);
            } else {
                of_others += &format!(" Player {} {phrase}.", seat.number());
            }
        });
        if self.seats.status == Status::Deadlock {
            of_others += " All are held, so nobody wins.";
        }
        if self.seats.tokens[mover].rolls_again {
            narrator.phrases.push("rolls again".to_owned());
        }
        let own = narrator.phrases.join(", ");
        trace(&format!("Roll {}: Player {} {own}.{of_others}", self.rolls, mover.number()));
        Ok(())
    }

    /// Counts a roll, and says whose it is unless the game is over.
    #[inline(always)]
    fn next_mover(&mut self) -> Option<Seat> {
        let mover = self.seats.status.mover();
        self.rolls += 1;
        self.unplayed_rolls += u64::from(mover.is_none());
        mover
    }

    pub(super) fn result(&self, game: u64) -> ReplayedGame {
        if let Some(RefereedTable { table, bounds, .. }) = self.table.as_deref() {
            let (unplayed_rolls, touched_bound) = (self.unplayed_rolls, bounds.are_touched);
            return ReplayedGame {
                unplayed_rolls,
                touched_bound,
                ..ReplayedGame::of_table(table, game, self.rolls)
            };
        }
        let standing = |(token, account): (&Token, &Account<'_>)| ReplayedPlayer {
            cash: account.cash,
            square: token.square.index(),
            in_jail: token.is_jailed(),
        };
        ReplayedGame {
            game,
            rolls: self.rolls,
            players: self.seats.tokens.iter().zip(&self.accounts).map(standing).collect(),
            winner: self.seats.status.winner().map(Seat::index),
            deadlock: self.seats.status == Status::Deadlock,
            unplayed_rolls: self.unplayed_rolls,
            touched_bound: self.accounts.iter().any(|account| account.touched_bound),
            counters: BTreeMap::new(),
        }
    }
}
