//! Every state that a lone token can reach, found by giving the turn code every outcome.

use dashu_ratio::RBig;
use rustc_hash::FxHashMap;

use super::chance::{Chances, Outcome, Outcomes};
use super::linear::Scalar;
use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::ids::{Seat, SquareId};
use crate::landing::Per;
use crate::limits;
use crate::progress::{Monitor, Progress};
use crate::rules::{Rules, Throw};
use crate::text::grouped;
use crate::turn::{EventSink, Next, Token};

/// The largest array of states that is indexed directly.
const DIRECT_INDEX: u64 = 1 << 24;
/// Following one edge costs about as much as so many arithmetic steps.
pub(super) const WORK_PER_EDGE: usize = 16;

/// Which chain to build from the rules.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scope {
    from: Option<SquareId>,
    all_seats: bool,
    halts: Halts,
    /// Whether `cycle` decks keep their order. The other orders are always taken as random.
    cycles: bool,
    /// Whether each option of a choice has an edge, and not only the first.
    all_options: bool,
    max_transitions: usize,
}

/// Squares on which a token that rests there stays for good.
#[derive(Clone, Copy, Debug, Default)]
struct Halts {
    finish: Option<SquareId>,
    goal: Option<SquareId>,
}

impl Default for Scope {
    fn default() -> Self {
        Self {
            from: None,
            all_seats: false,
            halts: Halts::default(),
            cycles: true,
            all_options: false,
            max_transitions: limits::TRANSITIONS,
        }
    }
}

impl Scope {
    /// From a square, if one is given, in place of the first seat's start.
    pub(crate) fn from(rules: &Rules, square: Option<usize>) -> Result<Self> {
        let from = square.map(|square| rules.checked_square(square)).transpose()?;
        Ok(Self { from, ..Self::default() })
    }

    pub(crate) fn start(self, rules: &Rules, seat: Seat) -> Token {
        self.from.map_or_else(|| Token::at_start(rules, seat), Token::on)
    }

    /// With all that the other seats' tokens can reach too.
    pub(crate) fn for_all_seats(self) -> Self {
        Self { all_seats: true, ..self }
    }

    /// With every option of each choice. Such a chain has no chances until one is kept for each.
    pub(super) fn with_all_options(self) -> Self {
        Self { all_options: true, ..self }
    }

    /// All decks drawn with replacement, and a lower limit on the size.
    pub(crate) fn rough(max_transitions: usize) -> Self {
        Self { cycles: false, max_transitions, ..Self::default() }
    }

    pub(crate) fn up_to(self, max_transitions: usize) -> Self {
        Self { max_transitions, ..self }
    }

    pub(crate) fn halting_at_finish(mut self, rules: &Rules) -> Self {
        self.halts.finish = rules.is_race().then(|| rules.last_square());
        self
    }

    pub(crate) fn halting_on(mut self, goal: SquareId) -> Self {
        self.halts.goal = Some(goal);
        self
    }
}

/// A token that rests, or that waits for a card or a choice in the middle of a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub(crate) token: Token,
    pub(crate) next: Next,
    /// The places in all `cycle` decks, as the digits of one number.
    places: u64,
    /// Whether the token rests on a square where the chain stops.
    pub(crate) has_halted: bool,
}

impl State {
    pub(crate) fn rests(&self) -> bool {
        matches!(self.next, Next::Rest(_))
    }

    /// The rolls, or turns, that a visit stands for.
    pub(crate) fn count(&self, per: Per) -> u32 {
        if self.rests() { per.count(&self.token) } else { 0 }
    }

    pub(crate) fn is_counted(&self, per: Per) -> bool {
        self.count(per) > 0
    }
}

/// States in board order, each with one edge for each outcome that it waits for.
pub(crate) struct Chain<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) states: Vec<State>,
    pub(crate) graph: Graph,
    /// The first state of each seat in its scope.
    pub(super) starts: Vec<u32>,
    pub(super) outcomes: Outcomes<'a>,
    halts: Halts,
    /// All work on this chain reports here.
    pub(crate) monitor: Monitor<'a>,
}

impl<'a> Chain<'a> {
    pub(crate) fn new(rules: &'a Rules, scope: Scope, monitor: Monitor<'a>) -> Result<Self> {
        Self::explore(rules, scope, rules.dice().throws()?, monitor, |chain, state, outcome| {
            chain.apply(state, outcome, &mut ())
        })
    }

    /// The chain of a program that has other throws, and plays outcomes in its own way.
    pub(crate) fn of_program(
        rules: &'a Rules,
        scope: Scope,
        throws: Vec<(Throw, RBig)>,
        play: impl Fn(&mut Token, Outcome) -> Next,
    ) -> Result<Self> {
        Self::explore(rules, scope, throws, Monitor::NONE, |chain, state, outcome| {
            chain.follow(state, outcome, &play)
        })
    }

    fn explore(
        rules: &'a Rules,
        scope: Scope,
        throws: Vec<(Throw, RBig)>,
        monitor: Monitor<'a>,
        apply: impl Fn(&Self, &State, usize) -> State,
    ) -> Result<Self> {
        let mut outcomes = Outcomes::new(rules, throws, scope.cycles)?;
        outcomes.has_all_options = scope.all_options;
        let place_count = outcomes.place_count;
        let Scope { halts, max_transitions, .. } = scope;
        let mut index = Index::new(rules, place_count);
        let mut states = Vec::new();
        let seats = Seat::in_order(if scope.all_seats { rules.players() } else { 1 });
        let starts = seats.map(|seat| {
            let token = scope.start(rules, seat);
            // A token that starts on its goal has yet to come back there.
            let has_halted = halts.finish == Some(token.square);
            index
                .number(State { token, next: Next::Rest(None), places: 0, has_halted }, &mut states)
        });
        let mut chain = Self {
            rules,
            states: Vec::new(),
            graph: Graph::new(),
            starts: starts.collect(),
            outcomes,
            halts,
            monitor,
        };
        while let Some(&state) = states.get(chain.graph.len()) {
            for outcome in 0..chain.outcomes.count(state.next) {
                let next = apply(&chain, &state, outcome);
                chain.graph.push(index.number(next, &mut states));
            }
            chain.graph.end_row();
            let progress = Progress::new("states found", states.len() as u64, None);
            monitor.report(WORK_PER_EDGE * chain.outcomes.count(state.next), progress)?;
            if states.len() > limits::STATES || chain.graph.edge_count() > max_transitions {
                let bound = (rules.size() as u64).saturating_mul(place_count);
                return Err(Error::too_large(format!(
                    "the chain has {} combinations of square and places in the decks, and {} throws \
                     from each. It passes the limit of {} states or {} transitions",
                    grouped(bound),
                    grouped(chain.outcomes.throws.len() as u64),
                    grouped(limits::STATES as u64),
                    grouped(max_transitions as u64),
                )));
            }
        }
        chain.sort(states);
        Ok(chain)
    }

    /// Renumbers the states in board order, in which most edges lead a little way forwards.
    fn sort(&mut self, mut found: Vec<State>) {
        let mut order: Vec<u32> = self.graph.nodes().collect();
        // States are found nearly in this order, which a stable sort makes use of.
        order.sort_by_key(|&old| {
            let state = &found[old as usize];
            (state.places, state.token.square, state.next, state.token, state.has_halted)
        });
        let mut number = vec![0; order.len()];
        for (new, &old) in (0..).zip(&order) {
            number[old as usize] = new;
        }
        let mut graph = Graph::with_capacity(self.graph.edge_count());
        for &old in &order {
            self.graph.row(old).iter().for_each(|&target| graph.push(number[target as usize]));
            graph.end_row();
        }
        self.graph = graph;
        self.starts.iter_mut().for_each(|start| *start = number[*start as usize]);
        // In place, since a second list of the states would cost more than the swaps.
        for at in 0..found.len() {
            while let to = number[at] as usize
                && to != at
            {
                found.swap(at, to);
                number.swap(at, to);
            }
        }
        self.states = found;
    }

    /// Follows one edge through the turn code, which tells `sink` what happens on it.
    #[inline(always)]
    pub(crate) fn apply(&self, state: &State, outcome: usize, sink: &mut impl EventSink) -> State {
        self.follow(state, outcome, |token, outcome| outcome.play(self.rules, token, sink))
    }

    #[inline(always)]
    fn follow(
        &self,
        state: &State,
        outcome: usize,
        play: impl FnOnce(&mut Token, Outcome) -> Next,
    ) -> State {
        let State { mut token, mut places, next, has_halted } = *state;
        if has_halted {
            return *state;
        }
        if state.rests() && token.has_finished(self.rules) {
            token = token.restarted(self.rules);
            places = 0;
        }
        let next = match play(&mut token, self.outcomes.take(next, outcome, &mut places)) {
            // A lone token has nobody to change places with.
            Next::Rest(_) => Next::Rest(None),
            waiting => return State { token, next: waiting, places, has_halted },
        };
        let square = Some(token.square);
        if square == self.halts.finish || square == self.halts.goal {
            return State { token: Token::on(token.square), next, places: 0, has_halted: true };
        }
        State { token, next, places, has_halted }
    }

    /// The place of the next card in each `cycle` deck whose order matters.
    pub(crate) fn deck_places(&self, state: &State) -> impl Iterator<Item = u64> {
        self.outcomes.deck_places(state.places)
    }

    /// The first seat's.
    pub(crate) fn start(&self) -> u32 {
        self.starts[0]
    }

    pub(crate) fn state(&self, number: u32) -> &State {
        &self.states[number as usize]
    }

    pub(crate) fn chances<T: Scalar>(&self) -> Chances<T> {
        self.outcomes.chances()
    }
}

/// Numbers states as they are found.
struct Index {
    /// For free, resting tokens, which are most: their number plus 1. Empty if too large.
    direct: Vec<u32>,
    others: FxHashMap<State, u32>,
    squares: u64,
    runs: u64,
}

impl Index {
    fn new(rules: &Rules, place_count: u64) -> Self {
        let squares = rules.size() as u64;
        let runs = u64::from(rules.doubles().jail_after.unwrap_or(0)) + 1;
        let size = place_count.checked_mul(squares * runs * 2).filter(|&size| size <= DIRECT_INDEX);
        Self {
            direct: vec![0; size.unwrap_or(0) as usize],
            others: FxHashMap::default(),
            squares,
            runs,
        }
    }

    #[inline(always)]
    fn number(&mut self, state: State, found: &mut Vec<State>) -> u32 {
        let State { token, next, places, has_halted } = state;
        let Token { square, doubles_in_a_row, jail_attempt, rolls_again, is_held, turns_to_miss } =
            token;
        let is_free = jail_attempt == 0 && !is_held && turns_to_miss == 0;
        let is_common = matches!(next, Next::Rest(_)) && is_free && !has_halted;
        let slot = if is_common && !self.direct.is_empty() {
            let key = places * self.squares + square.index() as u64;
            let key = key * self.runs + u64::from(doubles_in_a_row);
            let key = key * 2 + u64::from(rolls_again);
            &mut self.direct[key as usize]
        } else {
            self.others.entry(state).or_default()
        };
        if *slot == 0 {
            found.push(state);
            *slot = found.len() as u32;
        }
        *slot - 1
    }
}
