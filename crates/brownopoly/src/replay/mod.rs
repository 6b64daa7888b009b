//! The referee: plays a log of dice in the contest's format.

mod game;
mod numbers;
mod table;
mod trace;

use std::io::Read;

use derive_setters::Setters;

pub(crate) use self::game::RefereedGame;
pub use self::game::{ReplayedGame, ReplayedPlayer};
use self::numbers::{Numbers, Problem};
use crate::encoding::{transcoded, unreadable};
use crate::engines::Engine;
use crate::error::{Error, Hint, Result};
use crate::game::Table;
use crate::limits;
use crate::rules::{DeckOrder, Rules, ScriptStep};
use crate::text::{counted, grouped, listed};

/// Plays logs of dice under some rules.
///
/// A log is the number of games, and for each game its number of rolls and then every die.
/// Where cards take the place of the dice, a game is just its number of rolls.
///
/// ```
/// use brownopoly::{Referee, Rules};
///
/// let rules = Rules::preset("brownopoly")?;
/// let log = "1  3  4 4  1 3  5 1";
/// for game in Referee::new(&rules).read("my log", log.as_bytes())? {
///     assert_eq!(game?.players[0].cash, 1458);
/// }
/// # Ok::<(), brownopoly::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Setters)]
#[must_use]
pub struct Referee<'a> {
    #[setters(skip)]
    pub(crate) rules: &'a Rules,
    /// The seed for drawing cards.
    pub(crate) seed: u64,
    /// Whether to follow only the tokens and their plain payments to and from the bank, under rules
    /// that have more. Nobody then buys a deed, and the first option is taken at every choice.
    bank_only: bool,
}

impl<'a> Referee<'a> {
    /// A referee whose seed is 0.
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, seed: 0, bank_only: false }
    }

    /// Whether the seed matters, which it does for any deck that is not a `cycle`, and for any other chance but the dice.
    pub fn needs_seed(&self) -> bool {
        let draws_lots = self.rules.scripts.as_ref().is_some_and(|scripts| {
            let has_luck = scripts
                .steps
                .iter()
                .any(|step| matches!(step, ScriptStep::Chance { .. } | ScriptStep::Random(_)));
            has_luck || (scripts.characters.len() > 1 && !scripts.deals_by_seat)
        });
        draws_lots || self.rules.uses_order(|order| order != DeckOrder::Cycle)
    }

    /// The games of a log that messages call `name`, read as they are asked for.
    pub fn read(self, name: &str, log: impl Read + 'a) -> Result<Games<'a>> {
        Engine::Replay.assumptions(self.rules)?;
        if !self.bank_only && !Engine::Replay.simplified(self.rules).is_empty() {
            let refusal = Engine::Replay.refusal(self.rules, "the result of a log of dice", "play");
            return Err(refusal.with_hint(Hint::Give("bank_only")));
        }
        if self.rules.scripts.as_ref().is_some_and(|scripts| !scripts.dice.is_empty()) {
            let message =
                "a log of dice has the same dice in every roll, and these rules have `use_dice`";
            return Err(Error::input(message).with_hint(Hint::Ask("play")));
        }
        let opening = self
            .rules
            .scripts
            .as_ref()
            .map(|_| Table::for_tokens(&self.rules.clone().without_ruin(), limits::ROUNDS));
        let input = transcoded(log);
        let dice: Vec<Die> = self.rules.dice.faces.iter().map(|faces| Die::new(faces)).collect();
        let is_digit_of = |die: usize, byte: u8| {
            byte.is_ascii_digit() && dice.get(die).is_some_and(|die| die.has((byte - b'0').into()))
        };
        let mut games = Games {
            referee: self,
            opening: opening.transpose()?,
            name: name.to_owned(),
            numbers: Numbers::new(input, self.rules.dice.has_negative_face()),
            digits: [0, 1].map(|die| std::array::from_fn(|byte| is_digit_of(die, byte as u8))),
            dice,
            announced: 0,
            game: 0,
            last_rolls: 0,
            ended: false,
        };
        games.announced = games
            .next_count(|| "the log is empty: it must start with the number of games".into())?;
        if games.numbers.last_line == 1 && games.numbers.is_followed_by_a_word() {
            games.numbers.doubt.get_or_insert(format!(
                "Line 1 is read as {}: if it is a title, start it with #",
                counted(games.announced, "game")
            ));
        }
        Ok(games)
    }
}

/// The games of a log. After the last one comes an error if any number is left over.
pub struct Games<'a> {
    referee: Referee<'a>,
    /// Under rules with scripts.
    opening: Option<Table>,
    name: String,
    numbers: Numbers<'a>,
    dice: Vec<Die>,
    /// For the first two dice, which bytes are the digit of a face.
    digits: [[bool; 256]; 2],
    announced: u64,
    /// The game being read, from 1.
    game: u64,
    last_rolls: u64,
    ended: bool,
}

/// The rolls of one game in a log.
#[derive(Default)]
pub(crate) struct LoggedRolls {
    pub(crate) count: usize,
    /// The faces of each roll in turn. Without dice there are none.
    pub(crate) faces: Vec<i32>,
}

impl LoggedRolls {
    pub(crate) fn push(&mut self, faces: &[i32]) {
        self.count += 1;
        self.faces.extend(faces);
    }

    /// The faces of each roll.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &[i32]> {
        let dice = self.faces.len() / self.count.max(1);
        (0..self.count).map(move |roll| &self.faces[roll * dice..][..dice])
    }

    /// The size that a limit counts: the dice, or the rolls of a game without dice.
    pub(crate) fn size(&self) -> u64 {
        self.faces.len().max(self.count) as u64
    }
}

/// The faces of one die, in ascending order.
struct Die {
    faces: Vec<i32>,
    lowest: i64,
    /// How many faces follow on from the lowest without a gap.
    unbroken: u64,
}

impl Die {
    fn new(faces: &[i32]) -> Self {
        let mut faces = faces.to_vec();
        faces.sort_unstable();
        faces.dedup();
        let unbroken =
            faces.iter().zip(faces[0]..).take_while(|&(&face, next)| face == next).count();
        Self { lowest: faces[0].into(), unbroken: unbroken as u64, faces }
    }

    #[inline(always)]
    fn has(&self, face: i64) -> bool {
        (face.wrapping_sub(self.lowest) as u64) < self.unbroken
            || i32::try_from(face).is_ok_and(|face| self.faces.binary_search(&face).is_ok())
    }

    fn described(&self) -> String {
        match self.faces[..] {
            [first, _, .., last] if self.unbroken == self.faces.len() as u64 => {
                format!("{first} to {last}")
            }
            _ => listed(&self.faces),
        }
    }
}

impl Games<'_> {
    /// Plays the next game, and tells `trace` each roll as a sentence.
    pub fn next_traced(&mut self, mut trace: impl FnMut(&str)) -> Option<Result<ReplayedGame>> {
        self.advance(|refereed, faces| refereed.roll_traced(faces, &mut trace))
    }

    /// Plays the next game, and gives `trace` each roll as a sentence with the players after it.
    pub fn next_stepped(
        &mut self,
        mut trace: impl FnMut(&str, &[ReplayedPlayer]),
    ) -> Option<Result<ReplayedGame>> {
        self.advance(|refereed, faces| {
            let mut told = None;
            refereed.roll_traced(faces, &mut |sentence| told = Some(sentence.to_owned()))?;
            told.inspect(|sentence| trace(sentence, &refereed.result(0).players));
            Ok(())
        })
    }

    /// Plays the next game, and keeps its rolls until their size passes `most`.
    pub(crate) fn next_with_faces(
        &mut self,
        most: u64,
    ) -> Option<Result<(ReplayedGame, LoggedRolls)>> {
        let mut all = LoggedRolls::default();
        let game = self.advance(|refereed, faces| {
            if all.size() <= most {
                all.push(faces);
            }
            refereed.roll(faces)
        });
        Some(game?.map(|game| (game, all)))
    }

    fn advance(
        &mut self,
        play: impl FnMut(&mut RefereedGame<'_>, &[i32]) -> Result<()>,
    ) -> Option<Result<ReplayedGame>> {
        if self.ended {
            return None;
        }
        let outcome = if self.game < self.announced {
            Some(self.read_game(play))
        } else {
            self.leftover().map(Err)
        };
        self.ended = !matches!(outcome, Some(Ok(_)));
        outcome
    }

    fn read_game(
        &mut self,
        mut play: impl FnMut(&mut RefereedGame<'_>, &[i32]) -> Result<()>,
    ) -> Result<ReplayedGame> {
        self.game += 1;
        let games = self.announced;
        let rolls =
            self.next_count(|| cut_short(games, "game") + ", and this one has no number of rolls")?;
        check_length(self.referee.rules, rolls).map_err(|error| self.placed(0, error))?;
        let Referee { rules, seed, .. } = self.referee;
        let mut refereed = match &self.opening {
            Some(opening) => RefereedGame::at_table(rules, opening, seed, self.game)?,
            None => RefereedGame::new(rules, seed, self.game),
        };
        let mut faces = vec![0; self.dice.len()];
        for roll in (0..rolls).map(|before| before + 1) {
            if !self.numbers.plain_pair(&mut faces, &self.digits)
                && !self.numbers.plain_roll(&mut faces, |die, face| self.dice[die].has(face.into()))
            {
                self.read_roll(roll, rolls, &mut faces)?;
            }
            play(&mut refereed, &faces).map_err(|error| self.placed(roll, error))?;
        }
        self.last_rolls = rolls;
        Ok(refereed.result(self.game))
    }

    /// Reads a roll in any form, or says what is wrong with it.
    #[cold]
    fn read_roll(&mut self, roll: u64, rolls: u64, faces: &mut [i32]) -> Result<()> {
        for (die, slot) in faces.iter_mut().enumerate() {
            let face = self.number(roll, || {
                format!(
                    "{} for this game, and die {} is missing",
                    cut_short(rolls, "roll"),
                    die + 1
                )
            })?;
            if !i64::try_from(face).is_ok_and(|face| self.dice[die].has(face)) {
                let faces = self.dice[die].described();
                let message = format!("die {} shows {face}, but its faces are {faces}", die + 1);
                return Err(self.placed(roll, self.misread(message)));
            }
            *slot = face as i32;
        }
        Ok(())
    }

    fn leftover(&mut self) -> Option<Error> {
        let found = match self.numbers.next() {
            Ok(None) => return None,
            Ok(Some(number)) => format!("{number} is left over"),
            Err(Problem::Malformed(_)) => "something is left over".to_owned(),
            Err(Problem::Unreadable(cause)) => return Some(unreadable(&self.name, &cause)),
        };
        let games = counted(self.announced, "game");
        let rolls = self.last_rolls;
        let after = match self.game {
            0 => String::new(),
            game => format!(" after game {game}, roll {rolls}"),
        };
        let message = format!("{found}{after}: the log announces only {games}. Check its counts");
        Some(self.misread(message).at(format!("{}, line {}", self.name, self.numbers.last_line)))
    }

    /// The next number, which is that of the games or of a game's rolls.
    fn next_count(&mut self, if_missing: impl FnOnce() -> String) -> Result<u64> {
        let number = self.number(0, if_missing)?;
        let negative = || self.misread(format!("a count cannot be {number}"));
        u64::try_from(number).map_err(|_| self.placed(0, negative()))
    }

    /// The next number, which belongs to `roll`, or to no roll if that is 0.
    fn number(&mut self, roll: u64, if_missing: impl FnOnce() -> String) -> Result<i128> {
        match self.numbers.next() {
            Ok(Some(number)) => Ok(number),
            Ok(None) => Err(self.placed(roll, self.misread(if_missing()))),
            Err(Problem::Malformed(cause)) => Err(self.placed(roll, Error::input(cause))),
            Err(Problem::Unreadable(cause)) => Err(unreadable(&self.name, &cause)),
        }
    }

    /// A fault, with what may have caused it.
    #[cold]
    fn misread(&self, message: String) -> Error {
        match &self.numbers.doubt {
            Some(doubt) => Error::input(format!("{message}. {doubt}")),
            None => Error::input(message),
        }
    }

    #[cold]
    fn placed(&self, roll: u64, error: Error) -> Error {
        let mut place = format!("{}, line {}", self.name, self.numbers.last_line.max(1));
        for (noun, number) in [("game", self.game), ("roll", roll)] {
            if number > 0 {
                place += &format!(", {noun} {number}");
            }
        }
        error.at(place)
    }
}

/// Refuses too many rolls of a game without dice, whose length the size of a log does not bound.
pub(crate) fn check_length(rules: &Rules, rolls: u64) -> Result<()> {
    if rules.dice.faces.is_empty() && rolls > limits::ROLLS_WITHOUT_DICE {
        let most = grouped(limits::ROLLS_WITHOUT_DICE);
        return Err(Error::input(format!("a game without dice takes up to {most} rolls")));
    }
    Ok(())
}

fn cut_short(announced: u64, noun: &str) -> String {
    format!("the log is cut short: it announces {}", counted(announced, noun))
}

impl Iterator for Games<'_> {
    type Item = Result<ReplayedGame>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance(|refereed, faces| refereed.roll(faces))
    }
}
