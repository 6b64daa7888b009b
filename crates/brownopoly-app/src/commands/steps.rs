//! One game of a dice log, roll by roll.

use brownopoly::{Referee, ReplayedPlayer};
use serde::{Deserialize, Serialize};

use super::replay::Replay;
use crate::context::{Context, OpenInput};
use crate::failure::{Failure, Result};
use crate::input::{Input, RulesSource};
use crate::response::Response;

/// The rolls that are given.
const MAX_ROLLS: usize = 10_000;

/// Asks where everyone is after each roll of one game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Steps {
    /// A log of dice.
    pub log: Input,
    /// The rules, in place of those that `replay` usually has.
    pub rules: RulesSource,
    /// The game's number in the log, from 1.
    pub game: u64,
    /// Whether to follow only the tokens and the bank's plain payments, under rules that have more.
    pub bank_only: bool,
    /// The seed for drawing cards, in place of a fresh one.
    pub seed: Option<u64>,
}

/// What [`Steps`] gives.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SteppedGame {
    /// The number of games in the log.
    pub games: u64,
    /// The number of rolls in this game.
    pub all_rolls: usize,
    /// The game's first 10,000 rolls, each in a sentence and with the players after it.
    pub rolls: Vec<(String, Vec<ReplayedPlayer>)>,
}

impl Steps {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Response> {
        let rules = context.rules_or(&self.rules, Replay::USUAL_RULES)?;
        let OpenInput { name, content } = context.open_watched(&self.log)?;
        let referee = Referee::new(&rules).seed(context.seed(self.seed)).bank_only(self.bank_only);
        let mut games = referee.read(&name, content)?;
        let mut stepped = SteppedGame::default();
        loop {
            let keep = |sentence: &str, players: &[ReplayedPlayer]| {
                stepped.all_rolls += 1;
                if stepped.rolls.len() < MAX_ROLLS {
                    stepped.rolls.push((sentence.to_owned(), players.to_vec()));
                }
            };
            let game = if stepped.games + 1 == self.game {
                games.next_stepped(keep)
            } else {
                games.next()
            };
            if game.transpose()?.is_none() {
                break;
            }
            stepped.games += 1;
        }
        if !(1..=stepped.games).contains(&self.game) {
            return Err(Failure::input(format!("{name} has no game {}", self.game)));
        }
        Ok(Response::of_data(&stepped))
    }
}
