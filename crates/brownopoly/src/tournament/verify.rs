//! Plays a game log through the live engine, and checks every line of it.

use std::io::Read;

use super::lines::Lines;
use super::log::{Header, Line};
use crate::commentary::Narrator;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Auditor, ChanceSource, CompiledRules, Hidden, Position, SpeedFace, Table};
use crate::ids::{DeckId, DeedId, DiceId, Seat};
use crate::loader::Loader;
use crate::random::Random;
use crate::replay::ReplayedGame;
use crate::rules::{Alternative, Dice, Op, Rulebook, Rules, Throw};
use crate::text::as_json;
use crate::turn::Decks;

/// The games of a log that a [`Tournament`](super::Tournament) wrote, verified as they are read.
///
/// A line that the rules contradict is an error of kind [`Mismatch`](ErrorKind::Mismatch).
pub struct GameLog<'a> {
    lines: Lines<'a>,
    opening: Table,
    /// Those of the game's dice, and then of each `use_dice`.
    throws: Vec<Vec<Throw>>,
    games: u64,
    ended: bool,
}

fn mismatch(due: &str) -> Error {
    Error::new(ErrorKind::Mismatch, format!("by the rules, what comes here is {due}"))
}

/// Outcomes read from the log.
struct LoggedChance<'l, 'a> {
    lines: &'l mut Lines<'a>,
    rules: &'l Rules,
    throws: &'l [Vec<Throw>],
    /// Says which cards are in the decks. Their order is the log's.
    decks: Decks,
    rolls: u64,
}

impl LoggedChance<'_, '_> {
    fn read_throw(&mut self, dice: &Dice, throws: &[Throw], thrower: Seat) -> Result<Throw> {
        self.rolls += 1;
        if dice.faces.is_empty() {
            return Ok(dice.throw(&[]));
        }
        let logged = match self.lines.next()? {
            Line::Throw { seat, total, double, faces } if seat == thrower.index() => {
                let named = dice.find_named(&faces);
                (faces.is_empty() || named.is_some())
                    .then(|| Throw { named, ..dice.throw_of_total(total, double) })
            }
            _ => None,
        };
        logged
            .filter(|throw| throws.binary_search(throw).is_ok())
            .ok_or_else(|| mismatch(&format!("a throw of {dice} by seat {}", thrower.index())))
    }
}

impl ChanceSource for LoggedChance<'_, '_> {
    fn throw(&mut self, rules: &CompiledRules, thrower: Seat) -> Result<Throw> {
        self.read_throw(&rules.dice, &self.throws[0], thrower)
    }

    fn throw_other(&mut self, rules: &CompiledRules, thrower: Seat, id: DiceId) -> Result<Throw> {
        let dice = rules.scripts.as_ref().map_or(&rules.dice, |scripts| &scripts.dice[id]);
        self.read_throw(dice, &self.throws[id.index() + 1], thrower)
    }

    fn try_luck(&mut self, wins: u32, out_of: u32) -> Result<bool> {
        match self.lines.next()? {
            Line::Luck { comes_up } if (if comes_up { wins > 0 } else { wins < out_of }) => {
                Ok(comes_up)
            }
            _ => Err(mismatch(&format!("a chance of {wins} in {out_of}"))),
        }
    }

    fn throw_with_speed_die(
        &mut self,
        rules: &Rules,
        thrower: Seat,
    ) -> Result<([u32; 2], SpeedFace)> {
        self.rolls += 1;
        let is_face = |(die, face): (&Vec<i32>, u32)| {
            i32::try_from(face).is_ok_and(|face| die.contains(&face))
        };
        match self.lines.next()? {
            Line::SpeedThrow { seat, faces, speed_die }
                if seat == thrower.index() && rules.dice.faces.iter().zip(faces).all(is_face) =>
            {
                Ok((faces, speed_die))
            }
            _ => Err(mismatch(&format!(
                "a throw of {} and the speed die by seat {}",
                rules.dice,
                thrower.index()
            ))),
        }
    }

    fn draw(&mut self, from: DeckId) -> Result<Option<u32>> {
        let name = &self.rules.decks[from].name;
        let cards = self.decks.cards(from);
        if cards.is_empty() {
            return Ok(None);
        }
        match self.lines.next()? {
            Line::Card { deck, card } if deck == *name && cards.contains(&card) => Ok(Some(card)),
            _ => Err(mismatch(&format!("a card that is in the deck {name}"))),
        }
    }

    fn break_tie(&mut self, bidders: u32) -> Result<u32> {
        match self.lines.next()? {
            Line::Tie { winner } if winner < bidders => Ok(winner),
            _ => Err(mismatch(&format!("a lot among {bidders}"))),
        }
    }

    fn deal(&mut self, rules: &Rules, receiver: Seat, deeds: &[DeedId]) -> Result<DeedId> {
        let dealt = match self.lines.next()? {
            Line::Deal { seat, square } if seat == receiver.index() => {
                deeds.iter().find(|&&deed| rules.deeds[deed].square.index() == square)
            }
            _ => None,
        };
        dealt.copied().ok_or_else(|| {
            mismatch(&format!("the deal of a deed that the bank has to seat {}", receiver.index()))
        })
    }

    fn decks(&mut self) -> &mut Decks {
        &mut self.decks
    }
}

impl<'a> GameLog<'a> {
    /// Whether a file that starts with these bytes is a game log, and not a log of dice.
    pub fn starts(bytes: &[u8]) -> bool {
        bytes.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'{')
    }

    /// Reads the header of a log, which messages call `name`.
    pub fn read(name: &str, log: impl Read + 'a) -> Result<Self> {
        let mut lines = Lines::new(name, log);
        let opening = lines.header().and_then(opening).map_err(|error| lines.placed(error))?;
        let all_dice = [&opening.rules.dice]
            .into_iter()
            .chain(opening.rules.scripts.iter().flat_map(|it| &it.dice));
        let throws =
            all_dice.map(|dice| Ok(dice.throws()?.into_iter().map(|(throw, _)| throw).collect()));
        let throws = throws.collect::<Result<_>>()?;
        Ok(Self { lines, opening, throws, games: 0, ended: false })
    }

    /// The rules that the log carries.
    pub fn rules(&self) -> &Rules {
        self.opening.rules()
    }

    /// Verifies the next game, while `trace` hears each turn as a sentence.
    pub fn next_traced(&mut self, mut trace: impl FnMut(&str)) -> Option<Result<ReplayedGame>> {
        self.advance(Some(Narrator::new(&mut trace)))
    }

    fn advance(&mut self, narrator: Option<Narrator<'_>>) -> Option<Result<ReplayedGame>> {
        if self.ended {
            return None;
        }
        let outcome = self.verify(narrator).map_err(|error| self.lines.placed(error)).transpose();
        self.ended = !matches!(outcome, Some(Ok(_)));
        outcome
    }

    fn verify(&mut self, mut narrator: Option<Narrator<'_>>) -> Result<Option<ReplayedGame>> {
        let game = match self.lines.next()? {
            Line::Game { game, .. } => game,
            Line::Close { games } if games == self.games => {
                if self.lines.has_ended()? {
                    return Ok(None);
                }
                return Err(Error::input("this comes after the log's last line"));
            }
            _ => {
                return Err(mismatch(&format!(
                    "a new game, or the close of a log of {} games",
                    self.games
                )));
            }
        };
        let rules = self.opening.rules();
        let mut table = self.opening.clone();
        let decks = table.possible_decks(&mut Random::stream(0, 0));
        let script =
            LoggedChance { lines: &mut self.lines, rules, throws: &self.throws, decks, rolls: 0 };
        let mut hidden = Hidden::new(script);
        let mut observers = (Auditor, &mut narrator);
        table.resume(None, &mut hidden, &mut observers, &mut ())?;
        while let Some(due) = table.decision() {
            match hidden.chance.lines.next()? {
                Line::Decision { seat, action } if seat == due.seat => {
                    table
                        .check(&action)
                        .map_err(|error| Error::new(ErrorKind::Mismatch, error.message()))?;
                    table.resume(Some(action), &mut hidden, &mut observers, &mut ())?;
                }
                _ => {
                    return Err(mismatch(&format!(
                        "the answer of seat {} to {}",
                        due.seat,
                        as_json(&due.question)
                    )));
                }
            }
        }
        narrator.iter_mut().for_each(Narrator::finish);
        let end = Line::end(&table);
        if hidden.chance.lines.next()? != end {
            return Err(mismatch(&as_json(&end)));
        }
        self.games += 1;
        Ok(Some(ReplayedGame::of_table(&table, game, hidden.chance.rolls)))
    }
}

fn opening(Header { format, players, max_rounds, rules, position, .. }: Header) -> Result<Table> {
    let position =
        position.map(|text| Position::read("the log's position", text.as_bytes())).transpose()?;
    let mut rules = Loader::text("the log's rules", &rules).load()?;
    if format == 1 {
        rules = rules.varied(take_percentages_of_worth);
    }
    Table::opening(&rules, players.len(), max_rounds, position.as_ref())
}

/// In the games of format 1, `or_percent` was a share of the player's worth and not of their assets.
fn take_percentages_of_worth(book: &mut Rulebook) {
    for op in book.all_effects_mut().flat_map(|effect| &mut effect.ops) {
        if let Op::PayOr { amount, instead: Alternative::OfAssets(percent) } = *op {
            *op = Op::PayOr { amount, instead: Alternative::OfWorth(percent) };
        }
    }
}

impl Iterator for GameLog<'_> {
    type Item = Result<ReplayedGame>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance(None)
    }
}
