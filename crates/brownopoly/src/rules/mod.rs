//! Valid rules. Everything past this module trusts them and checks nothing again.

mod colour;
mod dice;
mod edit;
mod effect;
mod feature;
mod file;
mod lookup;
mod loops;
mod presets;
mod property;
mod route;
mod settings;
mod summary;
mod traits;
mod words;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use typed_index_collections::{TiSlice, TiVec};

pub(crate) use self::colour::named_colour;
pub(crate) use self::dice::{Dice, NamedFaces, Throw};
pub(crate) use self::edit::RulesDraft;
pub(crate) use self::effect::{
    Card, ChoiceOption, Deck, DeckOrder, Effect, EffectAction, Rival, Step,
};
pub(crate) use self::feature::Feature;
#[cfg(test)]
pub(crate) use self::file::keys_by_feature;
pub(crate) use self::file::{Assignment, key_part};
pub use self::file::{Importer, Loader, SheetColumn};
pub(crate) use self::lookup::label;
pub use self::presets::Preset;
pub(crate) use self::property::{
    Buildings, Deal, Deed, EndingRules, GameEffect, Group, GroupKind, HOTEL, Holding, HouseRules,
    Rank, Rent, Surcharge, Wealth,
};
pub(crate) use self::route::Route;
pub(crate) use self::settings::{BySeat, Doubles, End, Jail, Leave, Meeting, Money};
pub use self::summary::Summary;
use self::traits::Traits;
pub(crate) use self::words::how_to_balance;
use crate::error::Result;
use crate::fault::Fault;
use crate::ids::{ChoiceId, DeckId, DeedId, GroupId, SquareId};
use crate::text::money_text;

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
    // The fields are private and have no setters. To change one, see `edit`.
    name: String,
    currency: Arc<str>,
    dice: Dice,
    /// The deck that takes the place of the dice.
    move_with: Option<DeckId>,
    players: usize,
    starts: BySeat<SquareId>,
    opening_cash: BySeat<i64>,
    meeting: Meeting,
    /// Apart from `squares`, to keep the hot loops in the cache.
    effects: TiVec<SquareId, Effect>,
    on_throw: BTreeMap<(SquareId, NamedFaces), Effect>,
    /// Each has at least one option.
    choices: TiVec<ChoiceId, Vec<ChoiceOption>>,
    squares: Arc<TiVec<SquareId, Square>>,
    groups: TiVec<GroupId, Group>,
    deeds: TiVec<DeedId, Deed>,
    decks: TiVec<DeckId, Deck>,
    end: End,
    doubles: Doubles,
    jail: Jail,
    money: Money,
    house_rules: HouseRules,
    /// What the bank starts with.
    buildings: Buildings,
    houses_per_hotel: u8,
    deal: Deal,
    has_speed_die: bool,
    ending: EndingRules,
    traits: Traits,
    source: Source,
}

/// Where rules came from.
#[derive(Clone, Debug, Default)]
struct Source {
    text: Arc<str>,
    warnings: Vec<Fault>,
    files: Vec<PathBuf>,
    base: Option<file::Base>,
    /// Whether an override gave the number of players.
    sets_players: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Square {
    /// Empty if the square has none.
    pub(crate) name: String,
    pub(crate) deed: Option<DeedId>,
    /// Whether the jackpot is won here.
    pub(crate) is_parking: bool,
    /// Whether tokens share it whatever `meeting` says.
    pub(crate) is_safe: bool,
    /// Whether it holds a token until another takes its place.
    pub(crate) holds: bool,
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
        &self.source.text
    }

    /// [`to_toml`](Self::to_toml) as JSON.
    pub fn to_json(&self) -> String {
        let table: toml::Table = self.source.text.parse().expect("valid rules are valid TOML");
        serde_json::to_string_pretty(&table).expect("TOML keys are strings")
    }

    /// The title.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The sign that output puts before an amount of money.
    pub fn currency(&self) -> &str {
        &self.currency
    }

    /// The number of squares.
    #[inline]
    pub fn size(&self) -> usize {
        self.effects.len()
    }

    /// How many players take turns.
    #[inline]
    pub fn players(&self) -> usize {
        self.players
    }

    /// Whether that number was asked for, and is not just the file's usual one.
    pub(crate) fn players_were_set(&self) -> bool {
        self.source.sets_players
    }

    /// Whether the game is a race to the last square rather than a loop.
    #[inline]
    pub fn is_race(&self) -> bool {
        self.end != End::Loop
    }

    /// Whether anyone has cash, or ever pays or is paid.
    pub fn has_money(&self) -> bool {
        let features = self.features();
        [Feature::Money, Feature::Deeds, Feature::PlayerPayments, Feature::DoubleOnesBonus]
            .iter()
            .any(|feature| features.contains(feature))
    }

    /// An amount with its sign.
    pub(crate) fn money_text(&self, amount: i64) -> String {
        money_text(&self.currency, amount)
    }

    /// Whether a whole game can finish without a winner.
    pub(crate) fn allows_ties(&self) -> bool {
        let features = self.features();
        features.contains(&Feature::RichestWins) || features.contains(&Feature::Holding)
    }

    /// The files that they were read from, with all that those extend.
    pub fn files(&self) -> &[PathBuf] {
        &self.source.files
    }

    /// Settings in the file that have no effect.
    pub fn warnings(&self) -> &[Fault] {
        &self.source.warnings
    }

    #[inline(always)]
    pub(crate) fn dice(&self) -> &Dice {
        &self.dice
    }

    #[inline(always)]
    pub(crate) fn move_with(&self) -> Option<DeckId> {
        self.move_with
    }

    pub(crate) fn starts(&self) -> &BySeat<SquareId> {
        &self.starts
    }

    pub(crate) fn opening_cash(&self) -> &BySeat<i64> {
        &self.opening_cash
    }

    pub(crate) fn meeting(&self) -> Meeting {
        self.meeting
    }

    /// The effect that takes the place of a throw from a square.
    pub(crate) fn on_throw(&self, from: SquareId, dice: Throw) -> Option<&Effect> {
        self.on_throw.get(&(from, dice.named?))
    }

    pub(crate) fn choices(&self) -> &TiSlice<ChoiceId, Vec<ChoiceOption>> {
        &self.choices
    }

    #[inline(always)]
    pub(crate) fn traits(&self) -> &Traits {
        &self.traits
    }

    #[inline(always)]
    pub(crate) fn effects(&self) -> &TiSlice<SquareId, Effect> {
        &self.effects
    }

    #[inline(always)]
    pub(crate) fn squares(&self) -> &TiSlice<SquareId, Square> {
        &self.squares
    }

    #[inline(always)]
    pub(crate) fn groups(&self) -> &TiSlice<GroupId, Group> {
        &self.groups
    }

    #[inline(always)]
    pub(crate) fn deeds(&self) -> &TiSlice<DeedId, Deed> {
        &self.deeds
    }

    #[inline(always)]
    pub(crate) fn decks(&self) -> &TiSlice<DeckId, Deck> {
        &self.decks
    }

    #[inline(always)]
    pub(crate) fn doubles(&self) -> &Doubles {
        &self.doubles
    }

    #[inline(always)]
    pub(crate) fn jail(&self) -> &Jail {
        &self.jail
    }

    #[inline(always)]
    pub(crate) fn money(&self) -> &Money {
        &self.money
    }

    #[inline(always)]
    pub(crate) fn house_rules(&self) -> &HouseRules {
        &self.house_rules
    }

    #[inline(always)]
    pub(crate) fn has_speed_die(&self) -> bool {
        self.has_speed_die
    }

    pub(crate) fn deal(&self) -> &Deal {
        &self.deal
    }

    #[inline(always)]
    pub(crate) fn ending(&self) -> &EndingRules {
        &self.ending
    }
}
