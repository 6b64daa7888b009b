//! Valid rules. Everything past this module trusts them and checks nothing again.

mod colour;
mod dice;
mod effect;
mod feature;
mod goal;
mod heading;
mod lookup;
mod op;
mod pictures;
mod property;
mod routes;
mod rulebook;
mod scripts;
mod sentences;
mod settings;
mod source;
mod square;
mod summary;
mod track;
mod variants;

use std::ops::Deref;
use std::path::PathBuf;

pub(crate) use self::colour::named_colour;
pub(crate) use self::dice::{Dice, NamedFaces, Throw};
pub(crate) use self::effect::{Card, ChoiceOption, Deck, DeckOrder, Effect, EffectAction, Rival};
pub(crate) use self::feature::{Concern, Feature};
pub use self::goal::Ending;
pub(crate) use self::goal::{Goal, Wealth};
pub(crate) use self::heading::Heading;
pub(crate) use self::lookup::label;
pub(crate) use self::op::{Alternative, Op, Payee, Rank};
pub(crate) use self::pictures::{Image, Picture, Pictured, Pictures};
pub(crate) use self::property::{
    Buildings, Deal, Deed, Group, GroupKind, HOTEL, Holding, HouseRules, Rent, Surcharge,
};
pub(crate) use self::routes::{MoveKind, Route, RouteId, Routes, Step};
pub(crate) use self::rulebook::Rulebook;
pub(crate) use self::scripts::{
    Change, Character, Counter, DeedsMeant, Expr, Facts, Figure, Holder, Hooks, Junction, KeptCard,
    Lens, Moment, Name, Needs, Odds, Opening, Operator, Paths, Ranges, Script, ScriptOption,
    ScriptStep, Scripts, Throws, Whom, Wording,
};
pub(crate) use self::sentences::Chapter;
pub(crate) use self::settings::{
    BySeat, Doubles, Jail, Leave, Meeting, Money, how_to_balance, serves,
};
pub(crate) use self::source::{Assignment, Base, Source};
pub(crate) use self::square::Square;
pub use self::summary::Summary;
pub(crate) use self::track::{End, Stop, Track};
use crate::fault::Fault;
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
    /// Private, so that it can be read from anywhere and changed from nowhere.
    book: Rulebook,
    pub(crate) traits: Traits,
    pub(crate) source: Source,
}

/// Facts that follow from the rules as a whole, worked out once so that a roll need not search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Traits {
    /// Whether some effect moves by the throw again.
    pub(crate) repeats_throw: bool,
    /// Whether every throw does no more than move the token forwards by its total.
    pub(crate) only_moves_forwards: bool,
    /// Whether one player's roll can change where, or when, another moves.
    pub(crate) tokens_interact: bool,
}

#[doc(hidden)]
impl Deref for Rules {
    type Target = Rulebook;

    fn deref(&self) -> &Rulebook {
        &self.book
    }
}

impl Rules {
    /// Rules that have no file yet. Only the loader may hand them on, once it has checked them.
    pub(crate) fn unchecked(mut book: Rulebook) -> Self {
        book.tabulate_routes();
        book.work_out_opening_cash();
        let repeats_throw = book.all_effects().any(|it| it.action == EffectAction::RepeatThrow);
        let traits = Traits {
            repeats_throw,
            only_moves_forwards: !repeats_throw
                && book.move_with.is_none()
                && book.routes.is_none()
                && book.scripts.is_none()
                && book.on_throw.is_empty()
                && !book.squares.iter().any(Square::restricts_throws)
                && book.dice.lowest_total() >= 0,
            tokens_interact: book.has_meetings()
                || book.routes.is_some()
                || book.squares.iter().any(|square| square.holds)
                || book.all_effects().any(|effect| effect.concerns(Concern::OtherTokens)),
        };
        Self { book, traits, source: Source::default() }
    }

    /// A rules file that gives these rules by itself, with `extends` and overrides worked in.
    pub fn to_toml(&self) -> &str {
        &self.source.text
    }

    /// The keys of [`to_toml`](Self::to_toml) as JSON.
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
    pub fn size(&self) -> usize {
        self.track.size
    }

    /// How many players take turns.
    pub fn players(&self) -> usize {
        self.players
    }

    /// How many tokens each player has.
    pub fn tokens(&self) -> usize {
        self.routes.as_ref().map_or(1, |routes| routes.tokens)
    }

    /// Whether the game is a race to the last square rather than a loop.
    pub fn is_race(&self) -> bool {
        !self.track.is_loop()
    }

    /// Whether anyone has cash, or ever pays or is paid.
    pub fn has_money(&self) -> bool {
        self.has_any(&[Concern::BankCash, Concern::Deeds, Concern::PlayerCash])
            || self.house_rules.double_ones_bonus > 0
    }

    /// The files that the rules were read from, with all that those extend.
    pub fn files(&self) -> &[PathBuf] {
        &self.source.files
    }

    /// Settings in the file that have no effect.
    pub fn warnings(&self) -> &[Fault] {
        &self.source.warnings
    }

    /// An amount with its sign.
    pub(crate) fn money_text(&self, amount: i64) -> String {
        money_text(&self.currency, amount)
    }
}
