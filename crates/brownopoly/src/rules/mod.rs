//! Valid rules. Everything past this module trusts them and checks nothing again.

mod dice;
mod file;
mod loops;
mod presets;
mod property;
mod route;
mod summary;

use std::sync::Arc;

pub(crate) use dice::{Dice, Throw};
pub use file::Loader;
pub use presets::Preset;
pub(crate) use property::{Deal, Deed, GroupKind, HOTEL, Holding, HouseRules, Rent, Surcharge};
pub(crate) use route::Route;
pub use summary::Summary;

use crate::error::{Error, Result};
use crate::fault::Fault;
use crate::text::{listed, nearest, printable, quoted};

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

/// What a square or a card does: money first, then the action.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Effect {
    pub(crate) pay: i64,
    pub(crate) collect: i64,
    pub(crate) action: Action,
    pub(crate) deal: Option<Deal>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    #[default]
    Stay,
    AdvanceTo(u32),
    /// To the next square of this group.
    AdvanceToNext(u32),
    MoveBy(i32),
    JumpTo(u32),
    GoToJail,
    Draw(u32),
}

#[derive(Clone, Debug)]
pub(crate) struct Deck {
    pub(crate) name: String,
    pub(crate) order: Order,
    /// Each has at least one copy. Empty only if nothing draws from the deck.
    pub(crate) cards: Vec<Card>,
}

#[derive(Clone, Debug)]
pub(crate) struct Card {
    pub(crate) text: String,
    pub(crate) copies: u32,
    pub(crate) effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Random,
    Cycle,
    Shuffle,
    Reshuffle,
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

impl Effect {
    /// Most squares and cards are blank, and one branch for that is cheaper than one for each part.
    #[inline(always)]
    pub(crate) fn is_blank(&self) -> bool {
        (self.pay | self.collect == 0) & matches!(self.action, Action::Stay) & self.deal.is_none()
    }
}

impl Money {
    /// The cash that a player keeps when a payment would leave them with `cash`.
    pub(crate) fn held(&self, cash: i128) -> i128 {
        let cash = self.min.map_or(cash, |min| cash.max(min.into()));
        self.max.map_or(cash, |max| cash.min(max.into()))
    }
}

impl Deck {
    /// The index in `cards` of every copy, in the listed order.
    pub(crate) fn pile(&self) -> Vec<u32> {
        let copies = |(index, card): (u32, &Card)| std::iter::repeat_n(index, card.copies as usize);
        (0..).zip(&self.cards).flat_map(copies).collect()
    }

    pub(crate) fn size(&self) -> u32 {
        self.cards.iter().map(|card| card.copies).sum()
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

    /// Whether any square can be owned.
    pub fn has_deeds(&self) -> bool {
        !self.deeds.is_empty()
    }

    /// Settings in the file that have no effect.
    pub fn warnings(&self) -> &[Fault] {
        &self.warnings
    }

    /// The index of the square with this index, or else with this name in any letter case.
    pub fn find_square(&self, name: &str) -> Result<usize> {
        let named = |is_it: &dyn Fn(&str) -> bool| -> Vec<usize> {
            let names = self.squares.iter().map(|square| square.name.as_str()).enumerate();
            names.filter(|(_, name)| !name.is_empty() && is_it(name)).map(|(at, _)| at).collect()
        };
        let mut found = named(&|other| other == name);
        if found.is_empty() {
            let folded = name.trim().to_lowercase();
            found = named(&|other| other.to_lowercase() == folded);
        }
        match (&found[..], name.trim().parse::<usize>()) {
            (_, Ok(index)) if index < self.size() => Ok(index),
            (&[only], _) => Ok(only),
            ([], _) => {
                let names = self.squares.iter().map(|square| square.name.as_str());
                let help = match nearest(name, names.filter(|name| !name.is_empty())) {
                    Some(near) => format!("Did you mean {}?", quoted(near)),
                    None => format!("Give a name, or an index from 0 to {}", self.size() - 1),
                };
                Err(Error::input(format!("there is no square {}. {help}", quoted(name))))
            }
            _ => Err(Error::input(format!(
                "{} is the name of squares {}. Give one of these indices",
                quoted(name),
                listed(&found, "and")
            ))),
        }
    }

    /// An index that a caller gave, if the board has it.
    pub(crate) fn checked_square(&self, index: usize) -> Result<u32> {
        let last = self.last_square();
        u32::try_from(index).ok().filter(|&index| index <= last).ok_or_else(|| {
            Error::input(format!("{} has no square {index}: its last is {last}", self.name))
        })
    }

    /// Replaces each square that an effect or jail names by another.
    pub(crate) fn retarget(&mut self, other: impl Fn(u32) -> u32) {
        let cards = self.decks.iter_mut().flat_map(|deck| &mut deck.cards);
        for effect in self.effects.iter_mut().chain(cards.map(|card| &mut card.effect)) {
            if let Action::AdvanceTo(square) | Action::JumpTo(square) = &mut effect.action {
                *square = other(*square);
            }
        }
        self.jail.square = self.jail.square.map(other);
    }

    /// The effects of all squares and all cards.
    pub(crate) fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        let cards = self.decks.iter().flat_map(|deck| &deck.cards);
        self.effects.iter().chain(cards.map(|card| &card.effect))
    }

    pub(crate) fn last_square(&self) -> u32 {
        self.effects.len() as u32 - 1
    }

    /// "Jail (10)", or "square 10" if it has no name.
    pub(crate) fn label(&self, square: u32) -> String {
        label(square as usize, &self.squares[square as usize].name)
    }

    /// The decks that a square draws from, directly or through another deck's card.
    pub(crate) fn decks_in_use(&self) -> Vec<bool> {
        let mut used = vec![false; self.decks.len()];
        let mut pending: Vec<&Effect> = self.effects.iter().collect();
        while let Some(effect) = pending.pop() {
            if let (Action::Draw(deck), _) | (_, Some(Deal::OrDraw(deck))) =
                (effect.action, effect.deal)
                && !std::mem::replace(&mut used[deck as usize], true)
            {
                pending.extend(self.decks[deck as usize].cards.iter().map(|card| &card.effect));
            }
        }
        used
    }

    /// Whether some deck that is drawn from has an order for which `test` holds.
    pub(crate) fn uses_order(&self, test: impl Fn(Order) -> bool) -> bool {
        self.decks.iter().zip(self.decks_in_use()).any(|(deck, used)| used && test(deck.order))
    }
}

/// "Jail (10)", or "square 10" if the name is empty.
pub(crate) fn label(index: usize, name: &str) -> String {
    match name {
        "" => format!("square {index}"),
        _ => format!("{} ({index})", printable(name)),
    }
}
