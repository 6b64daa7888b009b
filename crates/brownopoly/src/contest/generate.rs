//! Writes dice logs that exercise every rule.

use std::fmt::Write;
use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};

use super::bounds;
use crate::error::{Error, Hint, Result};
use crate::ids::SquareId;
use crate::limits;
use crate::random::Random;
use crate::replay::LoggedRolls;
use crate::rules::Rules;
use crate::text::grouped;
use crate::turn::{Account, Decks, Event, EventSink, RollEnd, Seats, Token, TurnOrder};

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
#[derive(Clone, Debug)]
#[must_use]
pub struct LogGenerator<'a> {
    rules: &'a Rules,
    games: u64,
    rolls: u64,
    seed: u64,
    reaches_bounds: bool,
}

/// A player as the generator follows them.
#[derive(Clone, Copy)]
struct Player<'a> {
    token: Token,
    order: TurnOrder,
    account: Account<'a>,
}

/// A throw that has been tried, with how often its kind of situation has been seen.
struct Choice<'a> {
    times: u64,
    kind: u64,
    player: Player<'a>,
    decks: Decks,
    faces: Vec<i32>,
    end: RollEnd,
}

/// Keeps a player's cash, and sums up the kinds of events in a roll.
struct Situation<'a, 'b> {
    account: &'a mut Account<'b>,
    kind: FxHasher,
}

impl EventSink for Situation<'_, '_> {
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
        Self { rules, games: 300, rolls: 200, seed: 0, reaches_bounds: false }
    }

    /// The number of games.
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// The rolls of the longest game.
    pub fn rolls(self, rolls: u64) -> Self {
        Self { rolls, ..self }
    }

    /// The seed. A [`Referee`](crate::Referee) with the same one draws the same cards.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Whether to add a game for each bound on cash, as long as it takes to press against that.
    pub fn bounds(self, reaches_bounds: bool) -> Self {
        Self { reaches_bounds, ..self }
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
        if dice == 0 && self.rolls > limits::ROLLS_WITHOUT_DICE {
            let most = grouped(limits::ROLLS_WITHOUT_DICE);
            return Err(Error::input(format!("a game without dice takes up to {most} rolls")));
        }
        let mut seen = FxHashMap::default();
        let money = self.rules.money;
        let signs = [money.min.map(|_| -1.0), money.max.map(|_| 1.0)];
        let signs: Vec<f64> = signs.into_iter().flatten().filter(|_| self.reaches_bounds).collect();
        if self.reaches_bounds && signs.is_empty() {
            return Err(
                Error::input("these rules have no bounds on cash").with_hint(Hint::Omit("bounds"))
            );
        }
        let count = self.games + signs.len() as u64;
        let games = (1..=count).map(move |game| {
            let decks = Decks::new(self.rules, &mut Random::stream(self.seed, game));
            let random = Random::stream(!self.seed, game);
            let rolls = match game.checked_sub(self.games + 1) {
                Some(extra) => bounds::game(self.rules, signs[extra as usize], decks, random),
                None => self.game(game, decks, random, &mut seen),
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
        game: u64,
        mut decks: Decks,
        mut random: Random,
        seen: &mut FxHashMap<u64, u64>,
    ) -> Result<LoggedRolls> {
        let rules = self.rules;
        let mut seats = Seats::at_start(rules);
        let mut accounts = Account::of_all(rules);
        let mut log = LoggedRolls::default();
        let mut faces = vec![0; rules.dice.faces.len()];
        for _ in 0..self.length(game) {
            let Some(mover) = seats.status.mover() else { break };
            let choices = if game.is_multiple_of(2) { 1 + random.below(6) } else { 1 };
            let mut best = None::<Choice<'_>>;
            let mut found = 0;
            for _ in 0..TRIES {
                faces
                    .iter_mut()
                    .zip(&rules.dice.faces)
                    .for_each(|(face, die)| *face = *random.pick(die));
                let mut player = Player {
                    token: seats.tokens[mover],
                    order: seats.order,
                    account: accounts[mover],
                };
                let mut decks = decks.clone();
                let mut situation =
                    Situation { account: &mut player.account, kind: FxBuildHasher.build_hasher() };
                (player.token.doubles_in_a_row, player.token.jail_attempt)
                    .hash(&mut situation.kind);
                let dice = rules.dice.throw(&faces);
                let end = decks.roll(
                    rules,
                    &mut player.token,
                    dice,
                    &mut (&mut player.order, &mut situation),
                )?;
                let kind = situation.kind.finish();
                let times = seen.get(&kind).copied().unwrap_or(0);
                if player.account.touched_bound {
                    continue;
                }
                if best.as_ref().is_none_or(|best| times < best.times) {
                    best = Some(Choice { times, kind, player, decks, faces: faces.clone(), end });
                }
                found += 1;
                if found == choices {
                    break;
                }
            }
            let Some(Choice { times, kind, player, decks: drawn, faces, end }) = best else {
                break;
            };
            if seen.len() < MAX_SITUATIONS {
                seen.insert(kind, times + 1);
            }
            (seats.tokens[mover], seats.order) = (player.token, player.order);
            accounts[mover] = player.account;
            decks = drawn;
            log.push(&faces);
            seats.after_roll(rules, mover, end, &mut |_, _| {});
        }
        Ok(log)
    }
}
