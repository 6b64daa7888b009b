//! Writes dice logs that exercise every rule.

use std::fmt::Write;
use std::hash::{Hash, Hasher};

use derive_setters::Setters;
use rustc_hash::{FxHashMap, FxHasher};

use super::bounds;
use crate::engines::Engine;
use crate::error::{Error, Hint, Result};
use crate::ids::SquareId;
use crate::limits;
use crate::random::Random;
use crate::replay::{LoggedRolls, RefereedGame, check_length};
use crate::rules::Rules;
use crate::text::grouped;
use crate::turn::{Account, Decks, Event, EventSink};

/// Throws that are tried for one roll before a game ends for lack of one within the bounds.
const TRIES: usize = 60;
/// Kinds of situation that are remembered, which bounds the memory on a huge board.
const MAX_SITUATIONS: usize = 100_000;

/// Makes a log of dice in the contest's format, with short games first.
///
/// Every other game is steered towards situations that have been rare so far. No throw takes cash
/// to a bound, and a game ends early if none can avoid it.
///
/// ```
/// use brownopoly::{LogGenerator, Referee, Rules};
///
/// let rules = Rules::preset("brownopoly")?;
/// let log: String = LogGenerator::new(&rules).games(20).seed(1).pieces()?.collect::<Result<_, _>>()?;
/// assert_eq!(Referee::new(&rules).read("log", log.as_bytes())?.count(), 20);
/// # Ok::<(), brownopoly::Error>(())
/// ```
#[derive(Clone, Debug, Setters)]
#[must_use]
pub struct LogGenerator<'a> {
    #[setters(skip)]
    rules: &'a Rules,
    /// The number of games.
    games: u64,
    /// The rolls of the longest game.
    rolls: u64,
    /// The seed. A [`Referee`](crate::Referee) with the same one draws the same cards.
    seed: u64,
    /// Whether to add a game for each bound on cash, as long as it takes to press against that.
    bounds: bool,
}

/// Follows a throw that is only tried: keeps the mover's cash, and sums up the kinds of events.
struct Situation<'a> {
    account: Account<'a>,
    kind: FxHasher,
}

impl EventSink for Situation<'_> {
    fn emit(&mut self, event: Event) {
        self.account.emit(event);
        std::mem::discriminant(&event).hash(&mut self.kind);
        match event {
            Event::Moved { to, .. } => (to == SquareId::START).hash(&mut self.kind),
            Event::Threw(throw) => throw.double.hash(&mut self.kind),
            Event::Did(op) => op.gain().map(i64::signum).hash(&mut self.kind),
            _ => {}
        }
    }
}

impl<'a> LogGenerator<'a> {
    /// 300 games of up to 200 rolls, with seed 0.
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, games: 300, rolls: 200, seed: 0, bounds: false }
    }

    /// The log in pieces, made as they are asked for: its first line, and then each game.
    pub fn pieces(&self) -> Result<impl Iterator<Item = Result<String>>> {
        let dice = self.rules.dice.faces.len();
        if self.rolls.saturating_mul(dice as u64) > limits::HELD_DICE || self.games > limits::GAMES
        {
            let dice = grouped(limits::HELD_DICE);
            let games = grouped(limits::GAMES);
            return Err(Error::too_large(format!(
                "the limit is {games} games, each of {dice} dice"
            )));
        }
        super::refuse_scripts(self.rules)?;
        Engine::Replay.assumptions(self.rules)?;
        check_length(self.rules, self.rolls)?;
        let mut seen = FxHashMap::default();
        let money = self.rules.money;
        let signs = [money.min.map(|_| -1.0), money.max.map(|_| 1.0)];
        let signs: Vec<f64> = signs.into_iter().flatten().filter(|_| self.bounds).collect();
        if self.bounds && signs.is_empty() {
            return Err(
                Error::input("these rules have no bounds on cash").with_hint(Hint::Omit("bounds"))
            );
        }
        let count = self.games + signs.len() as u64;
        let games = (1..=count).map(move |game| {
            let start = RefereedGame::new(self.rules, self.seed, game);
            let random = Random::stream(!self.seed, game);
            let rolls = match game.checked_sub(self.games + 1) {
                Some(extra) => bounds::game(self.rules, signs[extra as usize], start, random),
                None => self.game(game, start, random, &mut seen),
            };
            let rolls = rolls.map_err(|error| error.at(format!("game {game}")))?;
            let mut text = format!("{}\n", rolls.count);
            for face in rolls.faces {
                writeln!(text, "{face}").expect("writing to a string cannot fail");
            }
            Ok(text)
        });
        Ok([Ok(format!("{count}\n"))].into_iter().chain(games))
    }

    /// Lengths grow with the square of the game's number, from none to the most.
    fn length(&self, game: u64) -> u64 {
        let before = u128::from(game - 1);
        let others = u128::from(self.games - 1);
        if others == 0 {
            self.rolls
        } else {
            (u128::from(self.rolls) * before * before).div_ceil(others * others) as u64
        }
    }

    fn game(
        &self,
        number: u64,
        mut game: RefereedGame<'_>,
        mut random: Random,
        seen: &mut FxHashMap<u64, u64>,
    ) -> Result<LoggedRolls> {
        let rules = self.rules;
        let mut log = LoggedRolls::default();
        let mut faces = vec![0; rules.dice.faces.len()];
        let mut decks = Decks::default();
        for _ in 0..self.length(number) {
            let Some(mover) = game.seats.status.mover() else { break };
            let choices = if number.is_multiple_of(2) { 1 + random.below(6) } else { 1 };
            // The throw whose kind of situation has been seen the fewest times.
            let mut best = None::<(u64, u64, Vec<i32>)>;
            let mut found = 0;
            for _ in 0..TRIES {
                for (face, die) in faces.iter_mut().zip(&rules.dice.faces) {
                    *face = *random.pick(die);
                }
                let mut token = game.seats.tokens[mover];
                let mut situation =
                    Situation { account: game.accounts[mover], kind: FxHasher::default() };
                (token.doubles_in_a_row, token.jail_attempt).hash(&mut situation.kind);
                decks.clone_from(&game.decks);
                decks.roll(rules, &mut token, rules.dice.throw(&faces), &mut situation)?;
                if situation.account.touched_bound {
                    continue;
                }
                let kind = situation.kind.finish();
                let times = seen.get(&kind).copied().unwrap_or(0);
                if best.as_ref().is_none_or(|&(fewest, ..)| times < fewest) {
                    best = Some((times, kind, faces.clone()));
                }
                found += 1;
                if found == choices {
                    break;
                }
            }
            let Some((times, kind, faces)) = best else { break };
            if seen.len() < MAX_SITUATIONS {
                seen.insert(kind, times + 1);
            }
            game.roll(&faces)?;
            log.push(&faces);
        }
        Ok(log)
    }
}
