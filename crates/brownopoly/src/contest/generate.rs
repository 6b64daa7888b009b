//! Writes dice logs that exercise every rule.

use std::fmt::Write;
use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};

use crate::error::{Error, Result};
use crate::limits;
use crate::random::Random;
use crate::rules::{Rules, Throw};
use crate::text::grouped;
use crate::turn::{Dealer, Event, Purse, Sink, Token};

/// Throws that are tried for one roll before a game ends for lack of one within the bounds.
const TRIES: usize = 60;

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
}

/// A player as the generator follows them.
#[derive(Clone, Copy)]
struct Player<'a> {
    token: Token,
    purse: Purse<'a>,
}

/// A throw that has been tried, with how often its kind of situation has been seen.
struct Choice<'a> {
    times: u64,
    kind: u64,
    player: Player<'a>,
    decks: Dealer,
    faces: Vec<u32>,
}

/// Keeps a player's cash, and sums up the kinds of events in a roll.
struct Situation<'a, 'b>(&'a mut Purse<'b>, FxHasher);

impl Sink for Situation<'_, '_> {
    fn tell(&mut self, event: Event) {
        self.0.tell(event);
        std::mem::discriminant(&event).hash(&mut self.1);
        match event {
            Event::Moved { to, .. } => (to == 0).hash(&mut self.1),
            Event::Threw(throw) => throw.double.hash(&mut self.1),
            _ => {}
        }
    }
}

impl<'a> LogGenerator<'a> {
    /// 300 games of up to 200 rolls, with seed 0.
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, games: 300, rolls: 200, seed: 0 }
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

    /// The log in pieces, made as they are asked for: its first line, and then each game.
    pub fn pieces(&self) -> Result<impl Iterator<Item = Result<String>>> {
        let dice = self.rules.dice.0.len();
        if self.rolls.saturating_mul(dice as u64) > limits::HELD_DICE || self.games > limits::GAMES
        {
            let (dice, games) = (grouped(limits::HELD_DICE), grouped(limits::GAMES));
            return Err(Error::too_large(format!(
                "the limit is {games} games, each of {dice} dice"
            )));
        }
        let mut seen = FxHashMap::default();
        let games = (1..=self.games).map(move |game| {
            let faces =
                self.game(game, &mut seen).map_err(|error| error.at(format!("game {game}")))?;
            let mut text = format!("{}\n", faces.len() / dice);
            for face in faces {
                writeln!(text, "{face}").expect("writing to a string cannot fail");
            }
            Ok(text)
        });
        Ok([Ok(format!("{}\n", self.games))].into_iter().chain(games))
    }

    /// Lengths grow with the square of the game's number, from none to the most.
    fn length(&self, game: u64) -> u64 {
        let (before, others) = (u128::from(game - 1), u128::from(self.games - 1));
        if others == 0 {
            self.rolls
        } else {
            (u128::from(self.rolls) * before * before).div_ceil(others * others) as u64
        }
    }

    fn game(&self, game: u64, seen: &mut FxHashMap<u64, u64>) -> Result<Vec<u32>> {
        let rules = self.rules;
        let mut dealer = Dealer::new(rules, &mut Random::stream(self.seed, game));
        let mut random = Random::stream(!self.seed, game);
        let mut players = vec![
            Player { token: Token::default(), purse: Purse::new(&rules.money) };
            rules.players
        ];
        let (mut log, mut mover) = (Vec::new(), 0);
        let mut faces = vec![0; rules.dice.0.len()];
        for _ in 0..self.length(game) {
            let choices = if game.is_multiple_of(2) { 1 + random.below(6) } else { 1 };
            let (mut best, mut found) = (None::<Choice<'_>>, 0);
            for _ in 0..TRIES {
                faces
                    .iter_mut()
                    .zip(&rules.dice.0)
                    .for_each(|(face, die)| *face = *random.pick(die));
                let (mut player, mut dealer) = (players[mover], dealer.clone());
                let mut situation = Situation(&mut player.purse, FxBuildHasher.build_hasher());
                (player.token.run, player.token.attempt).hash(&mut situation.1);
                dealer.roll(rules, &mut player.token, Throw::of(&faces), &mut situation)?;
                let kind = situation.1.finish();
                let times = seen.get(&kind).copied().unwrap_or(0);
                if player.purse.touched_bound {
                    continue;
                }
                if best.as_ref().is_none_or(|best| times < best.times) {
                    best =
                        Some(Choice { times, kind, player, decks: dealer, faces: faces.clone() });
                }
                found += 1;
                if found == choices {
                    break;
                }
            }
            let Some(Choice { times, kind, player, decks, faces }) = best else { break };
            if seen.len() < 100_000 {
                seen.insert(kind, times + 1);
            }
            (players[mover], dealer) = (player, decks);
            log.extend(faces);
            if player.token.has_finished(rules) {
                break;
            }
            mover = player.token.next_mover(mover, players.len());
        }
        Ok(log)
    }
}
