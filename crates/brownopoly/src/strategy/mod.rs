//! Bots: the trait, and those that are built in.

mod appraisal;
mod parameters;
mod planner;
mod random;
mod trading;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

pub(crate) use self::appraisal::Appraisal;
use self::parameters::Parameters;
use self::planner::Planner;
use self::random::RandomBot;
use crate::encoding::read_unicode_file;
use crate::error::{Error, Result};
use crate::game::{Action, Decision, Table};
use crate::random::Random;
use crate::text::{quoted, suggestion};

const BUILT_IN: [(&str, Option<&str>); 4] = [
    ("random", None),
    ("builder", Some(include_str!("../../bots/builder.toml"))),
    ("trader", Some(include_str!("../../bots/trader.toml"))),
    ("friedman", Some(include_str!("../../bots/friedman.toml"))),
];

/// Why a bot could not decide. It stops a tournament.
pub type BotError = Box<dyn std::error::Error + Send + Sync>;

/// A player of one game.
///
/// ```
/// use brownopoly::{Action, Bot, BotError, Decision, Entrant, Rules, Table, Tournament};
///
/// /// Buys what it can, and otherwise does as little as possible.
/// struct Collector;
///
/// impl Bot for Collector {
///     fn decide(&mut self, table: &Table, _: Decision) -> Result<Action, BotError> {
///         Ok(table.legal_actions().remove(0))
///     }
/// }
///
/// let entrants = [Entrant::new("collector", |_seed| Collector), Entrant::load("builder")?];
/// let standings = Tournament::new(&Rules::preset("classic")?, &entrants).games(40).run()?;
/// assert!(standings.players[1].wins > standings.players[0].wins);
/// # Ok::<(), brownopoly::Error>(())
/// ```
pub trait Bot {
    /// Answers a decision that is due from this bot's seat.
    fn decide(&mut self, table: &Table, decision: Decision) -> Result<Action, BotError>;
}

/// A named kind of bot, of which each game gets a fresh one.
#[derive(Clone)]
pub struct Entrant {
    name: String,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    Random,
    Planner(Parameters),
    Custom(Arc<dyn Fn(u64) -> Box<dyn Bot> + Send + Sync>),
}

impl Entrant {
    /// Your own bot. `make` gets a seed that is fixed by the game and the seat.
    pub fn new<B: Bot + 'static>(
        name: &str,
        make: impl Fn(u64) -> B + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.to_owned(),
            kind: Kind::Custom(Arc::new(move |seed| Box::new(make(seed)))),
        }
    }

    /// `random`, `builder`, `trader` or `friedman`, or else the strategy file at this path.
    pub fn load(name_or_path: &str) -> Result<Self> {
        let path = Path::new(name_or_path);
        match BUILT_IN.iter().find(|(name, _)| *name == name_or_path) {
            Some((name, None)) => Ok(Self { name: (*name).to_owned(), kind: Kind::Random }),
            Some((name, Some(text))) => Self::from_toml(name, text),
            None if path.exists() || name_or_path.contains(['.', '/']) => {
                Self::from_toml(name_or_path, &read_unicode_file(path)?)
            }
            None => {
                let help = suggestion(name_or_path, BUILT_IN.map(|(name, _)| name));
                Err(Error::input(format!(
                    "there is no bot or file {}: {help}",
                    quoted(name_or_path)
                )))
            }
        }
    }

    /// The bot that a strategy file's text configures. `name` serves if the text gives none.
    pub fn from_toml(name: &str, text: &str) -> Result<Self> {
        let (parameters, own_name) = Parameters::read(name, text)?;
        Ok(Self {
            name: own_name.unwrap_or_else(|| name.to_owned()),
            kind: Kind::Planner(parameters),
        })
    }

    /// Its name in output.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn bot<'a>(
        &self,
        appraisal: &'a Appraisal,
        mut random: Random,
    ) -> Box<dyn Bot + 'a> {
        match &self.kind {
            Kind::Random => Box::new(RandomBot { random, actions: Vec::new() }),
            Kind::Planner(parameters) => Box::new(Planner::new(*parameters, appraisal)),
            Kind::Custom(make) => make(random.bits()),
        }
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Entrant").field(&self.name).finish()
    }
}
