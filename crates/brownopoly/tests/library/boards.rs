//! Small generated boards that use every key of movement and money.

use brownopoly::Rules;
use proptest::prelude::*;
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
}

/// The cash gained, and the move.
pub(crate) type Effect = (i64, Move);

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
}

pub(crate) const START: i64 = 5;
pub(crate) const SALARY: i64 = 3;
pub(crate) const FINE: i64 = 2;
pub(crate) const MOST_CASH: i64 = 12;

pub(crate) fn is_in_group(square: i64) -> bool {
    square % 3 == 1
}

fn effect(size: i64) -> impl Strategy<Value = Effect> {
    let movement = prop_oneof![
        9 => Just(Move::Stay),
        1 => (0..size).prop_map(Move::AdvanceTo),
        1 => Just(Move::NextInGroup),
        2 => (-size - 1..size + 2).prop_map(Move::By),
        1 => (0..size).prop_map(Move::JumpTo),
        1 => Just(Move::Jail),
        3 => (0..2usize).prop_map(Move::Draw),
    ];
    (prop_oneof![Just(0), -4..4i64], movement)
}

/// Valid boards whose decks have this order.
pub(crate) fn boards(order: &'static str) -> impl Strategy<Value = Board> {
    use prop::collection::vec;
    let board = move |size: i64| {
        let dice = vec(vec(0..5i64, 1..4), 1..4);
        let decks = vec(vec((effect(size), 1..3usize), 1..4), 2);
        let end =
            prop::sample::select(&["loop", "loop", "loop", "exact", "overshoot", "bounce"][..]);
        let doubles = (any::<bool>(), prop::option::of(1..4i64));
        let jail = (0..size, prop::option::of(1..4i64), any::<bool>());
        (dice, 1..4usize, vec(effect(size), size as usize), decks, end, doubles, jail).prop_map(
            move |(
                dice,
                players,
                squares,
                decks,
                end,
                (roll_again, jail_after),
                (jail, attempts, ends),
            )| Board {
                dice,
                players,
                squares,
                decks,
                order,
                end,
                roll_again,
                jail_after,
                jail,
                attempts,
                ends_turn: ends || attempts.is_some(),
            },
        )
    };
    (2..11i64).prop_flat_map(board).prop_filter("an endless chain", |board| {
        Rules::from_toml(&board.to_toml())
            .inspect_err(|error| crate::assert_mentions(error, &["never comes to rest"]))
            .is_ok()
    })
}

impl Board {
    pub(crate) fn rules(&self) -> Rules {
        crate::rules(&self.to_toml())
    }

    pub(crate) fn to_toml(&self) -> String {
        let table = |&(gain, movement): &Effect, more: String| {
            let movement = match movement {
                Move::Stay => "go_to_jail = false".to_owned(),
                Move::AdvanceTo(square) => format!("advance_to = {square}"),
                Move::NextInGroup => "advance_to_next = 'g'".to_owned(),
                Move::By(steps) => format!("move_by = {steps}"),
                Move::JumpTo(square) => format!("jump_to = {square}"),
                Move::Jail => "go_to_jail = true".to_owned(),
                Move::Draw(deck) => format!("draw = 'd{deck}'"),
            };
            let money = if gain < 0 { "pay" } else { "collect" };
            format!("{{ {money} = {}, {movement}, {more} }},\n", gain.abs())
        };
        let group = |at| format!("group = '{}'", if is_in_group(at) { "g" } else { "other" });
        let squares: String =
            (0..).zip(&self.squares).map(|(at, it)| table(it, group(at))).collect();
        let Self { dice, players, end, roll_again, jail, ends_turn, order, .. } = self;
        let mut text = format!(
            "dice = {dice:?}\nplayers = {players}\nend = '{end}'\nsquares = [\n{squares}]\n\
             doubles.roll_again = {roll_again}\njail.square = {jail}\njail.fine = {FINE}\n\
             jail.ends_turn = {ends_turn}\n\
             money = {{ start = {START}, salary = {SALARY}, min = 0, max = {MOST_CASH} }}\n"
        );
        text.extend(self.jail_after.map(|count| format!("doubles.jail_after = {count}\n")));
        text.extend(self.attempts.map(|n| format!("jail.leave = 'roll'\njail.attempts = {n}\n")));
        for (number, deck) in self.decks.iter().enumerate() {
            let cards: String =
                deck.iter().map(|(it, n)| table(it, format!("copies = {n}"))).collect();
            text += &format!("[decks.d{number}]\norder = '{order}'\ncards = [\n{cards}]\n");
        }
        text
    }
}
