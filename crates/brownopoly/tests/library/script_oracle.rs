//! Small games with counters for two players, and a plain solver that shares no code with the library.
//!
//! Each game ends for certain and has no ties, so that best play has one value.

use std::collections::HashMap;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct State {
    square: [usize; 2],
    stars: [i32; 2],
    keys: [i32; 2],
    rain: i32,
    clock: i32,
    misses: [bool; 2],
    card_holder: Option<usize>,
    /// The seat that is the first character.
    fox: usize,
    mover: usize,
    round: i32,
    throw: i32,
    has_won: [bool; 2],
    is_last_round: bool,
}

/// An expression as the rules have it, and what it means.
type Formula = (&'static str, fn(&State, usize) -> i32);

const AMOUNTS: [Formula; 9] = [
    ("1", |_, _| 1),
    ("1", |_, _| 1),
    ("-1", |_, _| -1),
    ("2 - stars", |s, me| 2 - s.stars[me]),
    ("keys + rain", |s, me| s.keys[me] + s.rain),
    ("(square - 3) / 2", |s, me| (s.square[me] as f64 / 2.0 - 1.5).floor() as i32),
    ("min(seat, 1 + keys)", |s, me| (me as i32 + 1).min(1 + s.keys[me])),
    ("highest(stars) - stars", |s, me| s.stars[0].max(s.stars[1]) - s.stars[me]),
    ("1 - 2 * rain", |s, _| 1 - 2 * s.rain),
];

const CONDITIONS: [Formula; 6] = [
    ("keys > 0", |s, me| (s.keys[me] > 0).into()),
    ("not rain", |s, _| (s.rain == 0).into()),
    ("stars < 2 and square != 1", |s, me| (s.stars[me] < 2 && s.square[me] != 1).into()),
    ("rain == 1 or total(keys) == 0", |s, _| (s.rain == 1 || s.keys == [0, 0]).into()),
    ("square % 2 == 0", |s, me| s.square[me].is_multiple_of(2).into()),
    ("hand == 0", |s, me| (s.card_holder != Some(me)).into()),
];

const COUNTERS: [&str; 3] = ["stars", "keys", "rain"];
const PLAYERS: [&str; 6] =
    ["'next'", "'all'", "'leader'", "'last'", "'chosen'", "{ most = 'stars' }"];

enum Effect {
    Nothing,
    Add(usize, Formula),
    Set(usize, Formula),
    If(Formula, Box<[Effect; 2]>),
    /// One in four, and one more for a key.
    Chance(Box<[Effect; 2]>),
    Do(Box<[Effect; 2]>),
    Who(usize, Box<Effect>),
    /// The second option has the condition.
    Choose(Formula, Box<[Effect; 2]>),
    Walk(usize),
    Miss,
    Draw,
}

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.below(all.len())]
    }

    /// Only an effect that `is_free` may move, draw or choose.
    fn effect(&mut self, depth: usize, is_free: bool) -> Effect {
        let two = |dice: &mut Self, first: bool| {
            Box::new([dice.effect(depth - 1, first), dice.effect(depth - 1, is_free)])
        };
        match self.below(if depth == 0 { 7 } else { 15 }) {
            0 => Effect::Set(self.below(3), self.pick(&AMOUNTS)),
            1 => Effect::Add(self.below(3), self.pick(&AMOUNTS)),
            2 if is_free => Effect::Walk(1 + self.below(2)),
            3 if is_free => Effect::Miss,
            4 if is_free => Effect::Draw,
            7 => Effect::If(self.pick(&CONDITIONS), two(self, is_free)),
            8 => Effect::Chance(two(self, is_free)),
            9 => Effect::Do(two(self, false)),
            10 | 11 => Effect::Who(self.below(6), Box::new(self.effect(0, is_free))),
            12.. if is_free => Effect::Choose(self.pick(&CONDITIONS), two(self, is_free)),
            _ => Effect::Add(0, self.pick(&AMOUNTS)),
        }
    }

    fn sometimes(&mut self, depth: usize) -> Effect {
        if self.below(4) == 0 { self.effect(depth, false) } else { Effect::Nothing }
    }
}

impl Effect {
    fn keys(&self) -> String {
        let branches =
            |[a, b]: &[Self; 2]| format!("then = {{{}}}, else = {{{}}}", a.keys(), b.keys());
        match self {
            Self::Nothing => "collect = 0".into(),
            Self::Add(counter, amount) => format!("add.{} = '{}'", COUNTERS[*counter], amount.0),
            Self::Set(counter, amount) => format!("set.{} = '{}'", COUNTERS[*counter], amount.0),
            Self::If(condition, both) => format!("if = '{}', {}", condition.0, branches(both)),
            Self::Chance(both) => format!("chance = '1 + keys', out_of = 4, {}", branches(both)),
            Self::Do(both) => format!("do = [{{{}}}, {{{}}}]", both[0].keys(), both[1].keys()),
            Self::Who(whom, effect) => format!("who = {}, {}", PLAYERS[*whom], effect.keys()),
            Self::Choose(condition, both) => {
                let [first, second] = [0, 1].map(|at| both[at].keys());
                format!("choose = [{{{first}}}, {{ only_if = '{}', {second} }}]", condition.0)
            }
            Self::Walk(steps) => format!("move_by = {steps}, chain = false"),
            Self::Miss => "miss_turns = 1".into(),
            Self::Draw => "draw = 'd'".into(),
        }
    }
}

pub(crate) struct Board {
    squares: Vec<Effect>,
    /// Whether square 1 leads to square 3 as well, whether square 3 stops, and what passing square 0 does.
    paths: (bool, bool, Effect),
    on_turn_of_the_fox: Effect,
    on_rest: Effect,
    on_round: Effect,
    may_throw_slowly: bool,
    /// Without a limit, a clock moves by chance, and positions can come again.
    rounds: Option<i32>,
    finishes_round: bool,
}

enum Tree {
    Turn(State),
    Numbered(usize),
    Won(usize),
    Chance(Vec<(f64, Tree)>),
    Choice(usize, Vec<Tree>),
}

type Then<'a> = &'a dyn Fn(State) -> Tree;

fn even(trees: impl IntoIterator<Item = Tree>) -> Tree {
    let all = Vec::from_iter(trees);
    let share = 1.0 / all.len() as f64;
    Tree::Chance(all.into_iter().map(|tree| (share, tree)).collect())
}

impl Board {
    pub(crate) fn generated(seed: u64) -> Self {
        let mut dice = Dice(Xoshiro256PlusPlus::seed_from_u64(seed));
        Self {
            squares: (0..4 + dice.below(2)).map(|_| dice.effect(2, true)).collect(),
            paths: (dice.below(3) == 0, dice.below(4) == 0, dice.sometimes(1)),
            on_turn_of_the_fox: dice.sometimes(0),
            on_rest: dice.sometimes(1),
            on_round: dice.sometimes(0),
            may_throw_slowly: dice.below(4) == 0,
            rounds: dice.pick(&[None, Some(3), Some(4)]),
            finishes_round: dice.below(3) == 0,
        }
    }

    fn has_characters(&self) -> bool {
        !matches!(self.on_turn_of_the_fox, Effect::Nothing)
    }

    pub(crate) fn to_toml(&self) -> String {
        let mut squares = Vec::from_iter(self.squares.iter().map(Effect::keys));
        squares[0] += &format!(", on_pass = {{{}}}", self.paths.2.keys());
        squares[1] += if self.paths.0 { ", next = [2, 3]" } else { "" };
        squares[3] += &format!(", stop = {}", self.paths.1);
        let (limit, tick) = match self.rounds {
            Some(rounds) => (format!("ending.rounds = {rounds}"), ""),
            None => {
                ("ending.stop_if = 'clock == 1'".into(), ", { chance = 10, then.set.clock = 1 }")
            }
        };
        let mut text = format!(
            "dice = '1d3'\nplayers = 2\nsquares = [{{{}}}]
counters.stars.max = 3\ncounters.keys = {{ max = 1, start = 'seat - 1' }}
counters.rain = {{ max = 1, shared = true }}\ncounters.clock = {{ max = 1, shared = true }}
decks.d.cards = [{{}}, {{ keep = 'after_throw', add_to_throw = 1 }}]
on_rest = [{{{}}}{tick}]\non_round = {{ who = 'all', do = [{{{}}}] }}\n{limit}
ending.win_if = 'stars == 3'\nending.score = '10 * stars + 2 * keys + seat'\nending.finish_round = {}\n",
            squares.join("},\n{"),
            self.on_rest.keys(),
            self.on_round.keys(),
            self.finishes_round,
        );
        if self.has_characters() {
            let effect = self.on_turn_of_the_fox.keys();
            text += &format!("characters = {{ Fox.on_turn = {{{effect}}}, Hen = {{}} }}\n");
        }
        if self.may_throw_slowly {
            text += "before_roll.choose = [{}, { use_dice = '1d2' }]\n";
        }
        text
    }

    fn run(&self, effect: &Effect, mut s: State, me: usize, then: Then<'_>) -> Tree {
        let other = 1 - me;
        match effect {
            Effect::Nothing => then(s),
            Effect::Add(counter, amount) | Effect::Set(counter, amount) => {
                let amount = amount.1(&s, me);
                let (value, most) = match counter {
                    0 => (&mut s.stars[me], 3),
                    1 => (&mut s.keys[me], 1),
                    _ => (&mut s.rain, 1),
                };
                let before = if matches!(effect, Effect::Add(..)) { *value } else { 0 };
                *value = (before + amount).clamp(0, most);
                then(s)
            }
            Effect::If(condition, both) => {
                self.run(&both[usize::from(condition.1(&s, me) == 0)], s, me, then)
            }
            Effect::Chance(both) => {
                let [lucky, unlucky] = [0, 1].map(|at| self.run(&both[at], s, me, then));
                let chance = f64::from(1 + s.keys[me]) / 4.0;
                Tree::Chance(vec![(chance, lucky), (1.0 - chance, unlucky)])
            }
            Effect::Do(both) => self.run(&both[0], s, me, &|s| self.run(&both[1], s, me, then)),
            Effect::Who(1, effect) => {
                self.run(effect, s, me, &|s| self.run(effect, s, other, then))
            }
            Effect::Who(whom, effect) => {
                let is_other = match whom {
                    2 => s.square[other] > s.square[me],
                    3 => s.square[other] < s.square[me],
                    5 => s.stars[other] > s.stars[me],
                    _ => true,
                };
                self.run(effect, s, if is_other { other } else { me }, then)
            }
            Effect::Choose(condition, both) => {
                let offered = &both[..1 + condition.1(&s, me) as usize];
                Tree::Choice(me, offered.iter().map(|it| self.run(it, s, me, then)).collect())
            }
            Effect::Walk(steps) => self.walk(s, me, *steps, then),
            Effect::Miss => {
                s.misses[me] = true;
                then(s)
            }
            Effect::Draw if s.card_holder.is_some() => then(s),
            Effect::Draw => even([then(s), then(State { card_holder: Some(me), ..s })]),
        }
    }

    fn walk(&self, s: State, me: usize, steps: usize, then: Then<'_>) -> Tree {
        let step = |to: usize| {
            let mut s = s;
            s.square[me] = to;
            match to {
                _ if steps == 1 => then(s),
                3 if self.paths.1 => then(s),
                0 => self.run(&self.paths.2, s, me, &|s| self.walk(s, me, steps - 1, then)),
                _ => self.walk(s, me, steps - 1, then),
            }
        };
        match s.square[me] {
            1 if self.paths.0 => Tree::Choice(me, vec![step(2), step(3)]),
            here => step((here + 1) % self.squares.len()),
        }
    }

    fn turn(&self, mut s: State) -> Tree {
        let me = s.mover;
        if std::mem::take(&mut s.misses[me]) {
            return self.pass_on(s);
        }
        let rest = |s| self.run(&self.on_rest, s, me, &|s| self.tick(s));
        let arrive = |s: State| self.run(&self.squares[s.square[me]], s, me, &rest);
        let go = |s: State| self.walk(s, me, s.throw as usize, &arrive);
        let thrown = |s: State| match s.card_holder == Some(me) {
            true => Tree::Choice(
                me,
                vec![go(s), go(State { card_holder: None, throw: s.throw + 1, ..s })],
            ),
            false => go(s),
        };
        let throw = |s, faces| even((1..=faces).map(|throw| thrown(State { throw, ..s })));
        let roll = |s| match self.may_throw_slowly {
            true => Tree::Choice(me, vec![throw(s, 3), throw(s, 2)]),
            false => throw(s, 3),
        };
        if s.fox == me { self.run(&self.on_turn_of_the_fox, s, me, &roll) } else { roll(s) }
    }

    fn tick(&self, s: State) -> Tree {
        match self.rounds {
            Some(_) => self.judge(s),
            None => {
                Tree::Chance(vec![(0.9, self.judge(s)), (0.1, self.judge(State { clock: 1, ..s }))])
            }
        }
    }

    fn judge(&self, mut s: State) -> Tree {
        for seat in [s.mover, 1 - s.mover] {
            if s.stars[seat] == 3 && !self.finishes_round {
                return Tree::Won(seat);
            }
            s.has_won[seat] |= s.stars[seat] == 3;
        }
        s.is_last_round |= s.clock == 1 || s.has_won.contains(&true);
        if s.is_last_round && !self.finishes_round { scored(s) } else { self.pass_on(s) }
    }

    fn pass_on(&self, s: State) -> Tree {
        let next = |s: State| Tree::Turn(State { mover: 1 - s.mover, throw: 0, ..s });
        let close = |s: State| match self.rounds {
            _ if s.is_last_round || Some(s.round + 1) == self.rounds => {
                scored(State { has_won: [0, 1].map(|it| s.has_won[it] || s.stars[it] == 3), ..s })
            }
            Some(_) => next(State { round: s.round + 1, ..s }),
            None => next(s),
        };
        match s.mover {
            0 => next(s),
            _ => self.run(&self.on_round, s, 1, &|s| self.run(&self.on_round, s, 0, &close)),
        }
    }

    /// The first seat's chance with best play, unless more than `most` positions begin a turn.
    pub(crate) fn solve(&self, most: usize) -> Option<f64> {
        let foxes = 0..1 + usize::from(self.has_characters());
        let opening = |fox| Tree::Turn(State { keys: [0, 1], fox, ..State::default() });
        let (mut root, mut numbers, mut states) =
            (even(foxes.map(opening)), HashMap::new(), Vec::new());
        root.number(&mut numbers, &mut states);
        let mut turns = Vec::new();
        while let Some(&state) = states.get(turns.len()) {
            let mut turn = self.turn(state);
            turn.number(&mut numbers, &mut states);
            turns.push(turn);
            if states.len() > most {
                return None;
            }
        }
        let (mut values, mut change) = (vec![0.0; turns.len()], 1.0f64);
        while change > 1e-14 {
            change = 0.0;
            for (at, turn) in turns.iter().enumerate().rev() {
                let value = turn.value(&values);
                change = change.max((value - std::mem::replace(&mut values[at], value)).abs());
            }
        }
        Some(root.value(&values))
    }
}

fn scored(s: State) -> Tree {
    let rank = |seat: usize| (s.has_won[seat], 10 * s.stars[seat] + 2 * s.keys[seat] + seat as i32);
    Tree::Won(usize::from(rank(1) > rank(0)))
}

impl Tree {
    fn number(&mut self, numbers: &mut HashMap<State, usize>, states: &mut Vec<State>) {
        match self {
            Self::Turn(state) => {
                *self = Self::Numbered(*numbers.entry(*state).or_insert_with(|| {
                    states.push(*state);
                    states.len() - 1
                }));
            }
            Self::Chance(all) => all.iter_mut().for_each(|it| it.1.number(numbers, states)),
            Self::Choice(_, all) => all.iter_mut().for_each(|it| it.number(numbers, states)),
            Self::Numbered(_) | Self::Won(_) => {}
        }
    }

    fn value(&self, values: &[f64]) -> f64 {
        match self {
            Self::Turn(_) => unreachable!("all have been numbered"),
            Self::Numbered(at) => values[*at],
            Self::Won(seat) => f64::from(*seat == 0),
            Self::Chance(all) => all.iter().map(|(chance, it)| chance * it.value(values)).sum(),
            Self::Choice(seat, all) => {
                let better = if *seat == 0 { f64::max } else { f64::min };
                all.iter().map(|it| it.value(values)).reduce(better).unwrap()
            }
        }
    }
}
