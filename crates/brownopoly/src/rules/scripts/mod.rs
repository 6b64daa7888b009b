//! The rules that need the whole table: counters, conditions, paths, kept cards, characters and goals.
//!
//! An effect that uses any of them is a *script*, a list of steps that only the whole game can run.
//! To the interpreter it looks like a choice, whose one option holds the script's fixed parts. So an
//! engine that follows a lone token plays those, and [`Needs`] says whether that is the whole truth.

mod expression;
mod lens;
mod needs;
mod odds;
mod paths;
mod ranges;
mod step;
mod wording;

use std::collections::BTreeMap;

use typed_index_collections::TiVec;

pub(crate) use self::expression::{Expr, Facts, Name, Operator};
pub(crate) use self::lens::Lens;
pub(crate) use self::needs::Needs;
pub(crate) use self::odds::{Odds, Throws};
pub(crate) use self::paths::{Junction, Paths};
pub(crate) use self::ranges::Ranges;
pub(crate) use self::step::{Change, DeedsMeant, Script, ScriptOption, ScriptStep, Whom};
pub(crate) use self::wording::Wording;
use crate::ids::{CharacterId, ChoiceId, CounterId, DeckId, DiceId, GroupId, Seat, SquareId};
use crate::rules::{Dice, Effect};

#[derive(Clone, Debug, Default)]
pub(crate) struct Scripts {
    /// Those of all scripts. A script's own lie side by side, after those of the scripts within it.
    pub(crate) steps: Vec<ScriptStep>,
    /// The script that each choice stands for. Under these rules every choice is one.
    pub(crate) of_choices: TiVec<ChoiceId, Script>,
    /// All that steps can do, as effects with made-up amounts, so that questions such as "can
    /// anybody be jailed?" need not know of scripts.
    pub(crate) stand_ins: Vec<Effect>,
    /// Whether tokens may move otherwise than the fixed parts of the scripts say.
    pub(crate) steers: bool,
    pub(crate) counters: TiVec<CounterId, Counter>,
    pub(crate) hooks: Hooks,
    pub(crate) characters: TiVec<CharacterId, Character>,
    pub(crate) deals_by_seat: bool,
    pub(crate) kept: BTreeMap<(DeckId, u32), KeptCard>,
    pub(crate) hand_limit: usize,
    /// What `use_dice` throws.
    pub(crate) dice: TiVec<DiceId, Dice>,
    pub(crate) paths: Option<Paths>,
    pub(crate) salary: Option<Expr>,
    pub(crate) adjustments: BTreeMap<(Figure, Holder), Expr>,
    /// Each of these conditions is one way to end the game.
    pub(crate) win_if: Vec<Expr>,
    pub(crate) stop_if: Vec<Expr>,
    pub(crate) score: Option<Expr>,
    pub(crate) finishes_round: bool,
    /// What `players` is for a token that is followed alone.
    pub(crate) players_meant: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Counter {
    pub(crate) name: String,
    /// It reads only the seat, the number of players and earlier counters.
    pub(crate) start: Expr,
    pub(crate) min: i64,
    pub(crate) max: i64,
    pub(crate) is_shared: bool,
}

/// A time at which effects happen by themselves, and at which kept cards may be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Moment {
    Start,
    Turn,
    BeforeRoll,
    AfterThrow,
    BeforeRent,
    Rest,
    Round,
}

/// A script for each [`Moment`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hooks(pub(crate) [Script; Moment::ALL.len()]);

#[derive(Clone, Debug)]
pub(crate) struct Character {
    pub(crate) name: String,
    pub(crate) text: String,
    pub(crate) hooks: Hooks,
}

#[derive(Clone, Debug)]
pub(crate) struct KeptCard {
    pub(crate) moment: Moment,
    pub(crate) only_if: Option<Expr>,
    pub(crate) script: Script,
}

/// An amount of a deed's that can be adjusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Figure {
    Price,
    HouseCost,
    Resale,
    /// The rent as its owner sees it, and then as the visitor does.
    Income,
    Rent,
}

/// Where an adjustment is written. They apply in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Holder {
    Square(SquareId),
    Group(GroupId),
    Game,
    Character(CharacterId),
}

impl Moment {
    /// Each with its key, and with the words for it.
    pub(crate) const ALL: [(Self, &str, &str); 7] = [
        (Self::Start, "on_start", "before the game begins"),
        (Self::Turn, "on_turn", "at the start of your turn"),
        (Self::BeforeRoll, "before_roll", "before you throw"),
        (Self::AfterThrow, "after_throw", "after you throw and before you move"),
        (Self::BeforeRent, "before_rent", "when you owe rent"),
        (Self::Rest, "on_rest", "after your roll"),
        (Self::Round, "on_round", "at the end of each round"),
    ];

    pub(crate) fn in_words(self) -> &'static str {
        Self::ALL[self as usize].2
    }
}

impl Figure {
    /// Each with its key.
    pub(crate) const ALL: [(Self, &str); 5] = [
        (Self::Price, "price"),
        (Self::HouseCost, "house_cost"),
        (Self::Resale, "resale"),
        (Self::Income, "income"),
        (Self::Rent, "rent"),
    ];
}

impl Hooks {
    pub(crate) fn at(&self, moment: Moment) -> Script {
        self.0[moment as usize]
    }
}

impl Scripts {
    pub(crate) fn steps_of(&self, script: Script) -> &[ScriptStep] {
        &self.steps[script.first as usize..script.end as usize]
    }

    /// The places of a script's steps, and of those of all scripts within it.
    pub(crate) fn span(&self, script: Script) -> std::ops::Range<usize> {
        let within = self.steps_of(script).iter().flat_map(ScriptStep::scripts);
        let firsts = within.filter(|it| !it.is_empty()).map(|it| self.span(it).start);
        firsts.fold(script.first as usize, usize::min)..script.end as usize
    }

    /// The steps of a script, and of all scripts within it.
    pub(crate) fn all_steps_of(&self, script: Script) -> &[ScriptStep] {
        &self.steps[self.span(script)]
    }

    /// The scripts that the game and all characters have for a moment.
    pub(crate) fn hooks_at(&self, moment: Moment) -> impl Iterator<Item = Script> + Clone {
        let of_characters = self.characters.iter().map(|character| &character.hooks);
        [&self.hooks].into_iter().chain(of_characters).map(move |hooks| hooks.at(moment))
    }

    /// The conditions and the score that decide the game.
    pub(crate) fn goals(&self) -> impl Iterator<Item = &Expr> {
        self.win_if.iter().chain(&self.stop_if).chain(&self.score)
    }

    /// The conditions for stepping on to squares.
    pub(crate) fn gates(&self) -> impl Iterator<Item = &Expr> {
        self.paths.iter().flat_map(|paths| &paths.junctions).filter_map(|it| it.enter_if.as_ref())
    }

    /// The expressions that belong to no step, and that a game works out as it goes.
    pub(crate) fn standing_expressions(&self) -> impl Iterator<Item = &Expr> {
        let of_cards = self.kept.values().filter_map(|card| card.only_if.as_ref());
        self.goals()
            .chain(&self.salary)
            .chain(self.adjustments.values())
            .chain(of_cards)
            .chain(self.gates())
    }

    pub(crate) fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.steps.iter().flat_map(ScriptStep::expressions).chain(self.standing_expressions())
    }

    pub(crate) fn reads(&self, name: Name) -> bool {
        self.expressions().any(|it| it.names().contains(&name))
    }

    /// Whether a game can end, or be decided, in a way of theirs.
    pub(crate) fn has_goal(&self) -> bool {
        self.goals().next().is_some() || self.finishes_round
    }

    pub(crate) fn changes_throws(&self) -> bool {
        use ScriptStep::{AddToThrow, ThrowAgain, UseDice};
        self.steps.iter().any(|step| matches!(step, UseDice(_) | AddToThrow(_) | ThrowAgain))
    }

    /// Whether a player is ever asked to pick something.
    pub(crate) fn has_picks(&self) -> bool {
        self.steps.iter().any(ScriptStep::is_a_pick) || self.paths.iter().any(Paths::has_forks)
    }
}

/// What is known before a game begins.
pub(crate) struct Opening {
    players: usize,
    /// Each counter's start for each seat in turn, as far as they have been worked out.
    values: Vec<i64>,
}

impl Opening {
    pub(crate) fn new(counters: &[Counter], players: usize) -> Self {
        let mut opening = Self { players, values: Vec::new() };
        for counter in counters {
            for seat in (0..players).map(Seat::new) {
                let seat = if counter.is_shared { Seat::FIRST } else { seat };
                let start = counter.start.value(&opening, seat);
                opening.values.push(start.max(counter.min).min(counter.max));
            }
        }
        opening
    }

    /// Each counter's start for each seat in turn.
    pub(crate) fn values(&self) -> &[i64] {
        &self.values
    }
}

impl Facts for Opening {
    fn read(&self, name: Name, seat: Seat) -> i64 {
        match name {
            Name::Counter(counter) => {
                let at = counter.index() * self.players + seat.index();
                self.values.get(at).copied().unwrap_or(0)
            }
            Name::Seat => seat.number() as i64,
            Name::Players => self.players as i64,
            Name::Round => 1,
            _ => 0,
        }
    }

    fn each_player(&self, visit: &mut dyn FnMut(Seat)) {
        (0..self.players).map(Seat::new).for_each(visit);
    }
}
