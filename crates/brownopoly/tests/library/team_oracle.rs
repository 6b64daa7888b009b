//! A second, plain implementation of races with several tokens, and a plain solver for them.
//! It shares no code with the library, and follows the manual's steps of a roll.

use std::collections::HashMap;

#[derive(Clone, Debug, PartialEq)]
enum Effect {
    Nothing,
    MoveBy(i32),
    JumpTo(usize),
    RollAgain,
    Miss,
    /// To stay, or to move on by so many squares and miss a turn.
    Choose(i32),
    /// One card in three moves back a square, and the others are blank.
    Draw,
}

#[derive(Clone, Debug)]
pub(crate) struct Race {
    pub(crate) players: usize,
    tokens: usize,
    faces: Vec<i32>,
    end: &'static str,
    routes: Vec<Vec<usize>>,
    effects: Vec<Effect>,
    meetings: Vec<&'static str>,
    shares_own: bool,
    blocks: bool,
    finish_squares: usize,
    must: Vec<&'static str>,
    enter_on: Option<i32>,
    enter_tries: u8,
    again_on: Option<i32>,
    again_limit: Option<u8>,
    on_again_limit: Effect,
    on_capture: Effect,
}

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }
}

impl Effect {
    fn keys(&self) -> String {
        match self {
            Self::Nothing => String::new(),
            Self::MoveBy(steps) => format!("move_by = {steps}, chain = false"),
            Self::JumpTo(square) => format!("jump_to = {square}"),
            Self::RollAgain => "roll_again = true".to_owned(),
            Self::Miss => "miss_turns = 1".to_owned(),
            Self::Choose(steps) => {
                format!("choose = [{{}}, {{ move_by = {steps}, chain = false, miss_turns = 1 }}]")
            }
            Self::Draw => "draw = 'luck'".to_owned(),
        }
    }
}

impl Race {
    /// Every fourth has no cycle: each roll moves a token forwards, and nothing moves one back.
    pub(crate) fn generated(seed: u64, players: usize) -> Self {
        use Effect::*;
        let mut dice = Dice(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ 0x5555);
        let is_acyclic = seed % 4 == 3;
        let (own, shared, tail) = (dice.below(2), 2 + dice.below(3), dice.below(3));
        let last = 2 * (own + tail) + shared + 1;
        let mut routes = Vec::new();
        for seat in 0..2 {
            let mut middle = Vec::from_iter(1..=shared);
            match dice.below(4) {
                0 if seat == 1 => middle.reverse(),
                1 if seat == 1 => middle.rotate_left(1),
                _ => {}
            }
            let private = |first: usize, count| first..first + count;
            let first = shared + 1 + seat * (own + tail);
            let all = [0]
                .into_iter()
                .chain(private(first, own))
                .chain(middle)
                .chain(private(first + own, tail));
            routes.push(Vec::from_iter(all.chain([last])));
        }
        let effect = |dice: &mut Dice| match is_acyclic {
            true => dice.pick(&[Nothing, Nothing, RollAgain, MoveBy(1), Choose(2)]),
            false => dice.pick(&[
                Nothing,
                Nothing,
                Nothing,
                Nothing,
                RollAgain,
                RollAgain,
                MoveBy(1),
                MoveBy(-2),
                JumpTo(0),
                Miss,
                Choose(2),
                Draw,
            ]),
        };
        let mut effects = Vec::from_iter(
            (0..=last).map(|square| if square % last == 0 { Nothing } else { effect(&mut dice) }),
        );
        if dice.below(2) == 0 {
            // The same lanes for both, so that the seats may mirror each other.
            (0..own + tail).for_each(|at| {
                effects[shared + 1 + own + tail + at] = effects[shared + 1 + at].clone()
            });
        }
        let usual =
            dice.pick(&["send_home", "send_home", "send_home", "forbid", "undo", "swap", "share"]);
        let mut meeting = |_| {
            if is_acyclic {
                "share"
            } else {
                dice.pick(&[usual, usual, usual, usual, "share", "forbid"])
            }
        };
        let meetings = (0..=last).map(&mut meeting).collect();
        let tokens = if players > 2 { 1 + dice.below(2) } else { dice.pick(&[1, 2, 2, 2, 3]) };
        let faces = dice.pick(
            &[vec![1, 2], vec![1, 2, 3], vec![0, 1, 1, 2], vec![1, 1, 2, -1], vec![2, 3]]
                [..if is_acyclic { 2 } else { 5 }],
        );
        let mut cyclic = |one_in| !is_acyclic && dice.below(one_in) == 0;
        let [forbids_own, blocks, enters, tries, again, limit] =
            [2, 2, 3, 2, 3, 2].map(&mut cyclic);
        Self {
            players,
            tokens,
            faces,
            end: if is_acyclic {
                "overshoot"
            } else {
                dice.pick(&["exact", "exact", "overshoot", "bounce"])
            },
            routes,
            effects,
            meetings,
            shares_own: !forbids_own,
            blocks,
            finish_squares: dice.pick(&[1, 1, tokens]),
            must: dice.pick(&[
                vec![],
                vec![],
                vec!["capture"],
                vec!["clear_entry", "enter"],
                vec!["enter", "capture"],
            ]),
            enter_on: enters.then_some(2),
            enter_tries: if enters && tries { 2 } else { 1 },
            again_on: again.then_some(2),
            again_limit: (again && limit).then_some(2),
            on_again_limit: dice.pick(&[Nothing, JumpTo(0), MoveBy(-1)]),
            on_capture: dice.pick(&[Nothing, Nothing, RollAgain, MoveBy(2)]),
        }
    }

    pub(crate) fn to_toml(&self) -> String {
        let squares =
            self.effects.iter().zip(&self.meetings).map(|(effect, meeting)| {
                format!("{{ meeting = '{meeting}', {} }},", effect.keys())
            });
        format!(
            "players = {}\ntokens = {}\ndice = [{:?}]\nend = '{}'\nroutes = {:?}\nmeeting_own = '{}'\nblocks = {}
finish_squares = {}\nmust = {:?}\nenter_on = {:?}\nenter_tries = {}\nagain_on = {:?}\nagain_limit = {}
on_again_limit = {{ {} }}\non_capture = {{ {} }}\nsquares = [{}]
decks.luck.cards = [{{ move_by = -1, chain = false }}, {{ copies = 2 }}]",
            self.players,
            self.tokens,
            self.faces,
            self.end,
            self.routes,
            if self.shares_own { "share" } else { "forbid" },
            self.blocks,
            self.finish_squares,
            self.must,
            Vec::from_iter(self.enter_on),
            self.enter_tries,
            Vec::from_iter(self.again_on),
            self.again_limit.map_or("'never'".to_owned(), |limit| limit.to_string()),
            self.on_again_limit.keys(),
            self.on_capture.keys(),
            String::from_iter(squares),
        )
    }
}

/// Where all stand before a roll, as steps along their routes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Table {
    steps: Vec<Vec<usize>>,
    misses: Vec<bool>,
    mover: usize,
    agains: u8,
    tries: u8,
    last_moved: Option<usize>,
}

/// A roll in progress.
#[derive(Clone)]
struct Roll {
    table: Table,
    again: bool,
    is_last: bool,
}

enum Node {
    Chance(Vec<Node>),
    Choice(usize, Vec<Node>),
    /// The number of the next table, and the turns that end before it.
    Next(usize, f64),
    Won(usize),
}

struct Lister<'a> {
    race: &'a Race,
    tables: Vec<Table>,
    numbers: HashMap<Table, usize>,
}

impl Race {
    fn route(&self, seat: usize) -> &[usize] {
        &self.routes[seat * self.routes.len() / self.players]
    }

    fn is_open(&self, square: usize) -> bool {
        square == 0 || (square == self.effects.len() - 1 && self.finish_squares == 1)
    }

    fn count(&self, table: &Table, seat: usize, square: usize) -> usize {
        table.steps[seat].iter().filter(|&&step| self.route(seat)[step] == square).count()
    }

    /// The most tokens that one rival has on a square where tokens do not simply share.
    fn rivals(&self, table: &Table, square: usize) -> usize {
        let others = (0..self.players).filter(|&seat| seat != table.mover);
        let most = others.map(|seat| self.count(table, seat, square)).max().unwrap_or(0);
        if self.is_open(square) || self.meetings[square] == "share" { 0 } else { most }
    }

    fn may_rest(&self, table: &Table, step: usize) -> bool {
        let square = self.route(table.mover)[step];
        let rivals = self.rivals(table, square);
        let has_own =
            !self.shares_own && !self.is_open(square) && self.count(table, table.mover, square) > 0;
        !(has_own
            || (self.blocks && rivals > 1)
            || (rivals > 0 && self.meetings[square] == "forbid"))
    }

    /// The steps that a token goes through, one at a time.
    fn walk(&self, seat: usize, from: usize, steps: i32) -> Option<Vec<usize>> {
        let last = self.route(seat).len() as i32 - 1;
        let mut all = Vec::new();
        for far in 1..=steps.abs() {
            let at = from as i32 + far * steps.signum();
            all.push(match self.end {
                "exact" if at > last => return None,
                "bounce" if at > last => (2 * last - at).max(0),
                _ => at.clamp(0, last),
            } as usize);
        }
        Some(all)
    }

    fn target(&self, table: &Table, from: usize, total: i32) -> Option<usize> {
        let route = self.route(table.mover);
        let steps = match self.enter_on {
            Some(needed) if from == 0 => i32::from(total == needed),
            _ => total,
        };
        let path = self.walk(table.mover, from, steps)?;
        let to = *path.last()?;
        let is_blocked =
            self.blocks && path.iter().any(|&step| self.rivals(table, route[step]) > 1);
        let stays = from == route.len() - 1 || (from == 0 && total < 0);
        (!stays && !is_blocked && (to == from || self.may_rest(table, to))).then_some(to)
    }
}

impl Lister<'_> {
    fn throw(&mut self, table: &Table, total: i32) -> Node {
        let (race, own) = (self.race, &table.steps[table.mover]);
        let mut roll =
            Roll { table: table.clone(), again: race.again_on == Some(total), is_last: false };
        if roll.again && race.again_limit.is_some() {
            roll.table.agains += 1;
            if Some(roll.table.agains) == race.again_limit {
                roll.is_last = true;
                return match table.last_moved {
                    Some(step) => self.follow(roll, step, step, &race.on_again_limit),
                    None => self.end(roll),
                };
            }
        }
        let mut moves = Vec::from_iter(
            own.iter().filter_map(|&from| Some((from, race.target(table, from, total)?))),
        );
        moves.dedup();
        for &kind in &race.must {
            let is_of_kind = |&(from, to): &(usize, usize)| match kind {
                "enter" => from == 0,
                "clear_entry" => from == 1 && own.contains(&0),
                _ => {
                    let square = race.route(table.mover)[to];
                    race.meetings[square] == "send_home" && race.rivals(table, square) > 0
                }
            };
            if moves.iter().any(is_of_kind) {
                moves.retain(is_of_kind);
                break;
            }
        }
        if moves.is_empty() {
            let could_move = |&from: &usize| {
                from > 0 && race.faces.iter().any(|&it| race.target(table, from, it).is_some())
            };
            if race.enter_tries > 1 && own.contains(&0) && !own.iter().any(could_move) {
                roll.table.tries = (roll.table.tries + 1).min(race.enter_tries);
                roll.again |= roll.table.tries < race.enter_tries;
            }
            return self.end(roll);
        }
        let arrive = |(from, to): (usize, usize)| {
            self.follow(roll.clone(), from, to, &race.effects[race.route(table.mover)[to]])
        };
        Node::Choice(table.mover, moves.into_iter().map(arrive).collect())
    }

    fn follow(&mut self, mut roll: Roll, from: usize, at: usize, effect: &Effect) -> Node {
        let mover = roll.table.mover;
        match *effect {
            Effect::Nothing => self.rest(roll, from, at),
            Effect::MoveBy(steps) => {
                let path = self.race.walk(mover, at, steps);
                self.rest(roll, from, path.map_or(at, |path| path[path.len() - 1]))
            }
            Effect::JumpTo(_) => self.rest(roll, from, 0),
            Effect::RollAgain => self.rest(Roll { again: true, ..roll }, from, at),
            Effect::Miss => {
                (roll.table.misses[mover], roll.is_last) = (true, true);
                self.rest(roll, from, at)
            }
            Effect::Choose(steps) => {
                let stay = self.rest(roll.clone(), from, at);
                (roll.table.misses[mover], roll.is_last) = (true, true);
                Node::Choice(mover, vec![stay, self.follow(roll, from, at, &Effect::MoveBy(steps))])
            }
            Effect::Draw => {
                let cards = [Effect::MoveBy(-1), Effect::Nothing, Effect::Nothing];
                Node::Chance(
                    cards.iter().map(|card| self.follow(roll.clone(), from, at, card)).collect(),
                )
            }
        }
    }

    fn rest(&mut self, mut roll: Roll, from: usize, mut at: usize) -> Node {
        let (race, table) = (self.race, &mut roll.table);
        let (mover, square) = (table.mover, race.route(table.mover)[at]);
        let meeting = if at != from && race.rivals(table, square) > 0 {
            race.meetings[square]
        } else {
            "share"
        };
        if meeting == "undo" {
            (at, table.misses[mover]) = (from, false);
        } else if at != from && !race.may_rest(table, at) {
            at = from;
        }
        for seat in
            (0..race.players).filter(|&seat| seat != mover && at != from && meeting != "share")
        {
            let route = race.route(seat);
            while let Some(token) = table.steps[seat].iter().position(|&step| route[step] == square)
            {
                let began = route.iter().position(|&it| it == race.route(mover)[from]);
                let has_room = |step: &usize| race.shares_own || !table.steps[seat].contains(step);
                let is_home = |step: usize| step + race.finish_squares >= route.len();
                let may_go = |step: &usize| {
                    has_room(step) && is_home(*step) <= is_home(table.steps[seat][token])
                };
                table.steps[seat][token] =
                    began.filter(|step| meeting == "swap" && may_go(step)).unwrap_or(0);
            }
        }
        *table.steps[mover].iter_mut().find(|step| **step == from).unwrap() = at;
        table.last_moved = race.again_limit.map(|_| at);
        if table.steps[mover]
            .iter()
            .all(|&step| step + race.finish_squares >= race.route(mover).len())
        {
            return Node::Won(mover);
        }
        if meeting == "send_home" && at != from {
            return self.follow(roll, at, at, &race.on_capture);
        }
        self.end(roll)
    }

    fn end(&mut self, Roll { mut table, again, is_last }: Roll) -> Node {
        table.steps.iter_mut().for_each(|steps| steps.sort_unstable());
        let mut turns = 0.0;
        if is_last || !again {
            (table.agains, table.tries, table.last_moved) = (0, 0, None);
            loop {
                (table.mover, turns) = ((table.mover + 1) % self.race.players, turns + 1.0);
                if !std::mem::take(&mut table.misses[table.mover]) {
                    break;
                }
            }
        }
        let number = *self.numbers.entry(table.clone()).or_insert(self.tables.len());
        if number == self.tables.len() {
            self.tables.push(table);
        }
        Node::Next(number, turns)
    }
}

/// Each of up to three seats' chances, and then the turns, counted as 0 in a game that nobody wins.
pub(crate) type Figures = [f64; 4];

fn figures(node: &Node, known: &[Figures], is_random: bool) -> Figures {
    let mean = |nodes: &[Node]| {
        let all = nodes.iter().map(|node| figures(node, known, is_random));
        all.fold([0.0; 4], |sum, more| {
            std::array::from_fn(|at| sum[at] + more[at] / nodes.len() as f64)
        })
    };
    match *node {
        Node::Won(seat) => std::array::from_fn(|at| f64::from(at == seat || at == 3)),
        Node::Next(table, turns) => {
            let [a, b, c, left] = known[table];
            [a, b, c, left + turns * (a + b + c)]
        }
        Node::Chance(ref nodes) => mean(nodes),
        Node::Choice(_, ref nodes) if is_random => mean(nodes),
        Node::Choice(seat, ref nodes) => {
            let concerns = |it: &Figures| [it[seat], it[seat] - it[0] - it[1] - it[2], -it[3]];
            let better = |best: Figures, next: Figures| {
                let gaps = concerns(&next)
                    .into_iter()
                    .zip(concerns(&best))
                    .map(|(next, best)| next - best);
                if gaps.into_iter().find(|gap| gap.abs() > 1e-12) > Some(0.0) { next } else { best }
            };
            nodes.iter().map(|node| figures(node, known, false)).reduce(better).unwrap()
        }
    }
}

impl Race {
    /// The figures of the opening, if everyone plays as well as can be or else at random.
    pub(crate) fn solve(&self, is_random: bool) -> Figures {
        let steps = vec![vec![0; self.tokens]; self.players];
        let start = Table { steps, misses: vec![false; self.players], ..Table::default() };
        let mut lister = Lister {
            race: self,
            tables: vec![start.clone()],
            numbers: HashMap::from([(start, 0)]),
        };
        let mut nodes = Vec::new();
        while let Some(table) = lister.tables.get(nodes.len()).cloned() {
            nodes.push(Node::Chance(
                self.faces.iter().map(|&total| lister.throw(&table, total)).collect(),
            ));
        }
        let mut known = vec![[0.0; 4]; nodes.len()];
        for _ in 0..5000 {
            let mut change = 0.0f64;
            for (table, node) in nodes.iter().enumerate().rev() {
                let new = figures(node, &known, is_random);
                change = (0..4)
                    .map(|at| (new[at] - known[table][at]).abs() / new[at].max(1.0))
                    .fold(change, f64::max);
                known[table] = new;
            }
            if change < 1e-15 {
                break;
            }
        }
        known[0]
    }
}
