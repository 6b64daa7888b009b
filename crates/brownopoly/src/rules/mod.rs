//! Valid rules. Everything past this module trusts them and checks nothing again.

mod dice;
mod effect;
mod file;
mod lookup;
mod loops;
mod presets;
mod property;
mod route;
mod summary;

use std::path::PathBuf;
use std::sync::Arc;

pub(crate) use dice::{Dice, Throw};
pub(crate) use effect::{Action, Card, Deck, Effect, Order};
pub use file::Loader;
pub(crate) use lookup::label;
pub use presets::Preset;
pub(crate) use property::{Deal, Deed, GroupKind, HOTEL, Holding, HouseRules, Rent, Surcharge};
pub(crate) use route::Route;
pub use summary::Summary;

use crate::error::Result;
use crate::fault::Fault;

/// A game's rules, checked and ready for any question.
///
/// ```
/// use brownopoly::Rules;
///
/// let rules = Rules::from_toml("dice = '1d4'\nsquares = [{ name = 'Home' }]\nsize = 9")?;
/// assert_eq!(rules.size(), 9);
/// # Ok::<(), brownopoly::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rules {
    pub(crate) name: String,
    pub(crate) dice: Dice,
    pub(crate) players: usize,
    /// What each square does, apart from `squares` to keep the hot loops in the cache.
    pub(crate) effects: Vec<Effect>,
    pub(crate) squares: Arc<[Square]>,
    pub(crate) groups: Vec<Group>,
    /// In board order.
    pub(crate) deeds: Vec<Deed>,
    pub(crate) decks: Vec<Deck>,
    pub(crate) end: End,
    pub(crate) doubles: Doubles,
    pub(crate) jail: Jail,
    pub(crate) money: Money,
    pub(crate) house_rules: HouseRules,
    /// The bank's houses, and its hotels.
    buildings: [u32; 2],
    text: Arc<str>,
    warnings: Vec<Fault>,
    files: Vec<PathBuf>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Square {
    /// Empty if the square has none.
    pub(crate) name: String,
    /// An index into the rules' deeds.
    pub(crate) deed: Option<u32>,
    /// Whether the jackpot is won here.
    pub(crate) is_parking: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub(crate) name: String,
    /// In board order, and never empty.
    pub(crate) squares: Vec<u32>,
    /// Indices into the rules' deeds, in board order.
    pub(crate) deeds: Vec<u32>,
    pub(crate) kind: GroupKind,
    pub(crate) house_cost: i64,
    /// As 0xRRGGBB.
    pub(crate) colour: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Loop,
    Exact,
    Overshoot,
    Bounce,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Doubles {
    pub(crate) roll_again: bool,
    pub(crate) jail_after: Option<u16>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Jail {
    /// `None` only if nothing can jail a player.
    pub(crate) square: Option<u32>,
    pub(crate) leave: Leave,
    pub(crate) attempts: u16,
    pub(crate) fine: i64,
    pub(crate) ends_turn: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leave {
    Pay,
    Roll,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Money {
    pub(crate) start: i64,
    pub(crate) salary: i64,
    pub(crate) min: Option<i64>,
    pub(crate) max: Option<i64>,
}

impl Money {
    /// The cash that a player keeps when a payment would leave them with `cash`.
    pub(crate) fn held(&self, cash: i128) -> i128 {
        let cash = self.min.map_or(cash, |min| cash.max(min.into()));
        self.max.map_or(cash, |max| cash.min(max.into()))
    }
}

impl Rules {
    /// The preset of this name. [`Loader`] also reads files and applies overrides.
    pub fn preset(name: &str) -> Result<Self> {
        Loader::preset(name).load()
    }

    /// The rules that this text gives. It may extend a preset, but not a file.
    pub fn from_toml(text: &str) -> Result<Self> {
        Loader::text("rules", text).load()
    }

    /// The JSON Schema of the rules file, for editors.
    pub fn json_schema() -> String {
        file::json_schema()
    }

    /// A rules file that gives these rules by itself, with `extends` and overrides worked in.
    pub fn to_toml(&self) -> &str {
        &self.text
    }

    /// [`to_toml`](Self::to_toml) as JSON.
    pub fn to_json(&self) -> String {
        let table: toml::Table = self.text.parse().expect("valid rules are valid TOML");
        serde_json::to_string_pretty(&table).expect("TOML keys are strings")
    }

    /// The title.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of squares.
    pub fn size(&self) -> usize {
        self.effects.len()
    }

    /// How many players take turns.
    pub fn players(&self) -> usize {
        self.players
    }

    /// Whether the game is a race to the last square rather than a loop.
    pub fn is_race(&self) -> bool {
        self.end != End::Loop
    }

    /// The files that they were read from, with all that those extend.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Settings in the file that have no effect.
    pub fn warnings(&self) -> &[Fault] {
        &self.warnings
    }
}
