//! Small generated boards that use every key of movement and money.

use brownopoly::Rules;
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(84),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..Config::default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Move {
    Stay,
    AdvanceTo(i64),
    NextInGroup,
    By(i64),
    JumpTo(i64),
    Jail,
    Draw(usize),
    ByThrow,
    /// Between the board's two options.
    Choose,
    SwapWith(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Effect {
    pub(crate) gain: i64,
    pub(crate) movement: Move,
    pub(crate) miss_turns: i64,
    pub(crate) roll_again: bool,
    pub(crate) chain: bool,
}

/// The rules that races have and property games seldom do.
#[derive(Clone, Debug)]
pub(crate) struct RaceRules {
    /// One for each of the most seats that there can be.
    pub(crate) starts: Vec<i64>,
    pub(crate) again_on: Vec<i64>,
    /// Whether the first deck takes the place of the dice.
    pub(crate) moves_with_cards: bool,
    /// A square, and what the last face of each die does there.
    pub(crate) on_throw: Option<(i64, Effect)>,
    pub(crate) options: [Effect; 2],
    pub(crate) meeting: &'static str,
    pub(crate) safe: Option<i64>,
    pub(crate) holds: Vec<i64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub(crate) dice: Vec<Vec<i64>>,
    pub(crate) players: usize,
    pub(crate) squares: Vec<Effect>,
    /// Each card with its copies.
    pub(crate) decks: Vec<Vec<(Effect, usize)>>,
    pub(crate) order: &'static str,
    pub(crate) end: &'static str,
    pub(crate) roll_again: bool,
    pub(crate) jail_after: Option<i64>,
    pub(crate) jail: i64,
    /// `None` means paying to leave.
    pub(crate) attempts: Option<i64>,
    pub(crate) ends_turn: bool,
    pub(crate) race: RaceRules,
}

pub(crate) const START: i64 = 5;
pub(crate) const SALARY: i64 = 3;
pub(crate) const FINE: i64 = 2;
pub(crate) const MOST_CASH: i64 = 12;

pub(crate) fn is_in_group(square: i64) -> bool {
    square % 3 == 1
}

/// With `rate` at 0 it has none of the rules of races.
fn effect(size: i64, rate: f64) -> impl Strategy<Value = Effect> {
    let usual = prop_oneof![
        9 => Just(Move::Stay),
        1 => (0..size).prop_map(Move::AdvanceTo),
        1 => Just(Move::NextInGroup),
        2 => (-size - 1..size + 2).prop_map(Move::By),
        1 => (0..size).prop_map(Move::JumpTo),
        1 => Just(Move::Jail),
        3 => (0..2usize).prop_map(Move::Draw),
    ];
    let swaps = [Move::SwapWith("leader"), Move::SwapWith("last")];
    let rare = select([[Move::ByThrow; 2], [Move::ByThrow, Move::Choose], swaps].concat());
    let flags = [weighted(rate), weighted(rate), weighted(rate), weighted(rate)];
    (prop_oneof![Just(0), -4..4i64], usual, rare, 1..3i64, flags).prop_map(
        |(gain, usual, rare, turns, [is_rare, misses, roll_again, ends_chain])| Effect {
            gain,
            movement: if is_rare { rare } else { usual },
            miss_turns: turns * i64::from(misses),
            roll_again,
            chain: !ends_chain,
        },
    )
}

fn race_rules(size: i64, rate: f64) -> impl Strategy<Value = RaceRules> {
    let option = || effect(size, rate).prop_filter("a choice", |it| it.movement != Move::Choose);
    let values = (
        vec(0..size - 1, 3),
        vec(0..6i64, 1..3),
        (0..size, effect(size, rate)),
        [option(), option()],
        select(&["undo", "swap", "send_home"][..]),
        0..size,
        vec(0..size, 1..3),
    );
    let is_used = [2.0, 2.0, 1.0, 2.0, 4.0, 2.0, 2.0].map(|times| weighted(times * rate));
    (values, is_used).prop_map(
        |((starts, again_on, on_throw, options, meeting, safe, holds), is_used)| RaceRules {
            starts: if is_used[0] { starts } else { vec![0; 3] },
            again_on: if is_used[1] { again_on } else { Vec::new() },
            moves_with_cards: is_used[2],
            on_throw: (is_used[3] && !is_used[2]).then_some(on_throw),
            options,
            meeting: if is_used[4] { meeting } else { "share" },
            safe: is_used[5].then_some(safe),
            holds: if is_used[6] { holds } else { Vec::new() },
        },
    )
}

fn board(order: &'static str, size: i64, rate: f64) -> impl Strategy<Value = Board> {
    let lowest_face = if rate > 0.0 { -2 } else { 0 };
    let dice = vec(vec(prop_oneof![0..5i64, lowest_face..5i64], 1..4), 1..4);
    let squares = vec(effect(size, rate), size as usize);
    let decks = vec(vec((effect(size, rate), 1..3usize), 1..4), 2);
    let end = select(&["loop", "loop", "loop", "exact", "overshoot", "bounce"][..]);
    let doubles = (any::<bool>(), prop::option::of(1..4i64));
    let jail = (0..size, prop::option::of(1..4i64), any::<bool>());
    (dice, 1..4usize, squares, decks, end, doubles, jail, race_rules(size, rate)).prop_map(
        move |(dice, players, squares, decks, end, doubles, (jail, attempts, ends), race)| Board {
            dice: if race.moves_with_cards { Vec::new() } else { dice },
            players,
            squares,
            decks,
            order,
            end,
            roll_again: doubles.0,
            jail_after: doubles.1,
            jail,
            attempts,
            ends_turn: ends || attempts.is_some(),
            race,
        },
    )
}

/// Valid boards whose decks have this order. A third are plain enough for the engines' fast paths.
pub(crate) fn boards(order: &'static str) -> impl Strategy<Value = Board> {
    let kinds = (2..11i64, select(&[0.0, 0.08, 0.16][..]));
    kinds.prop_flat_map(move |(size, rate)| board(order, size, rate)).prop_filter(
        "an endless chain or turn",
        |board| {
            Rules::from_toml(&board.to_toml())
                .inspect_err(|error| crate::assert_mentions(error, &["that reaches", "never"]))
                .is_ok()
        },
    )
}

/// Boards for one token with nothing to choose, whose answers are always solved.
pub(crate) fn lone_boards(order: &'static str) -> impl Strategy<Value = Board> {
    boards(order)
        .prop_map(|board| Board { players: 1, ..board.without_choices() })
        .prop_filter("an endless turn", |board| Rules::from_toml(&board.to_toml()).is_ok())
}

impl Board {
    pub(crate) fn rules(&self) -> Rules {
        crate::rules(&self.to_toml())
    }

    /// Without choices and changes of place, so that no bot decides anything.
    pub(crate) fn without_choices(mut self) -> Self {
        let cards = self.decks.iter_mut().flatten().map(|(effect, _)| effect);
        let on_throw = self.race.on_throw.iter_mut().map(|(_, effect)| effect);
        for effect in self.squares.iter_mut().chain(cards).chain(on_throw) {
            if matches!(effect.movement, Move::Choose | Move::SwapWith(_)) {
                effect.movement = Move::Stay;
            }
        }
        self
    }

    /// The faces that `on_throw` names.
    pub(crate) fn named_faces(&self) -> Vec<i64> {
        self.dice.iter().map(|die| die[die.len() - 1]).collect()
    }

    fn table(&self, effect: &Effect, more: &str) -> String {
        let Effect { gain, movement, miss_turns, roll_again, chain } = *effect;
        let movement = match movement {
            Move::Stay => "go_to_jail = false".to_owned(),
            Move::AdvanceTo(square) => format!("advance_to = {square}"),
            Move::NextInGroup => "advance_to_next = 'g'".to_owned(),
            Move::By(steps) => format!("move_by = {steps}"),
            Move::JumpTo(square) => format!("jump_to = {square}"),
            Move::Jail => "go_to_jail = true".to_owned(),
            Move::Draw(deck) => format!("draw = 'd{deck}'"),
            Move::ByThrow => "move_by = 'throw'".to_owned(),
            Move::Choose => {
                format!("choose = [{}]", self.race.options.map(|it| self.table(&it, "")).concat())
            }
            Move::SwapWith(rival) => format!("swap_with = '{rival}'"),
        };
        let money = if gain < 0 { "pay" } else { "collect" };
        format!(
            "{{ {money} = {}, {movement}, miss_turns = {miss_turns}, roll_again = {roll_again}, \
             chain = {chain}, {more} }},\n",
            gain.abs()
        )
    }

    fn square(&self, at: i64) -> String {
        let mut more = format!(
            "group = '{}', safe = {}, hold = {}",
            if is_in_group(at) { "g" } else { "other" },
            self.race.safe == Some(at),
            self.race.holds.contains(&at)
        );
        if let Some((_, effect)) = self.race.on_throw.filter(|&(square, _)| square == at) {
            let faces = format!("faces = {:?}", self.named_faces());
            more += &format!(", on_throw = [{}]", self.table(&effect, &faces));
        }
        self.table(&self.squares[at as usize], &more)
    }

    pub(crate) fn to_toml(&self) -> String {
        let squares: String = (0..=self.last()).map(|at| self.square(at)).collect();
        let Self { dice, players, end, roll_again, jail, ends_turn, order, .. } = self;
        let RaceRules { starts, again_on, meeting, .. } = &self.race;
        let dice =
            if dice.is_empty() { "move_with = 'd0'".into() } else { format!("dice = {dice:?}") };
        let starts = &starts[..*players];
        let mut text = format!(
            "{dice}\nplayers = {players}\nend = '{end}'\nsquares = [\n{squares}]\n\
             doubles.roll_again = {roll_again}\njail.square = {jail}\njail.fine = {FINE}\n\
             jail.ends_turn = {ends_turn}\nstart = {starts:?}\nagain_on = {again_on:?}\n\
             meeting = '{meeting}'\n\
             money = {{ start = {START}, salary = {SALARY}, min = 0, max = {MOST_CASH} }}\n"
        );
        text.extend(self.jail_after.map(|count| format!("doubles.jail_after = {count}\n")));
        text.extend(self.attempts.map(|n| format!("jail.leave = 'roll'\njail.attempts = {n}\n")));
        for (number, deck) in self.decks.iter().enumerate() {
            let cards: String =
                deck.iter().map(|(it, n)| self.table(it, &format!("copies = {n}"))).collect();
            text += &format!("[decks.d{number}]\norder = '{order}'\ncards = [\n{cards}]\n");
        }
        text
    }
}
