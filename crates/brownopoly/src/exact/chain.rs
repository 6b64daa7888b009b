//! Every state that a lone token can reach, found by giving the interpreter every outcome.

use dashu_ratio::RBig;

use super::chance::{Chances, Outcomes};
use super::linear::Scalar;
use crate::error::{Error, Result};
use crate::explore::{Explored, Found, Limit, Process};
use crate::graph::Graph;
use crate::ids::{Seat, SquareId};
use crate::landing::Per;
use crate::limits;
use crate::progress::Monitor;
use crate::rules::{Rules, Throw};
use crate::text::grouped;
use crate::turn::{EventSink, Next, Outcome, Token};

/// The most states that are numbered without hashing.
const MAX_SLOTS: u64 = 1 << 24;

/// Which chain to build from the rules.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scope {
    from: Option<SquareId>,
    all_seats: bool,
    /// The finish and the goal, where a token that rests on either stays for good.
    finish: Option<SquareId>,
    goal: Option<SquareId>,
    /// Whether `cycle` decks keep their order. The other orders are always taken as random.
    cycles: bool,
    /// Whether each option of a choice has an edge, and not only the first.
    all_options: bool,
    max_transitions: usize,
}

impl Default for Scope {
    fn default() -> Self {
        Self {
            from: None,
            all_seats: false,
            finish: None,
            goal: None,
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

    pub(crate) fn halting_at_finish(self, rules: &Rules) -> Self {
        Self { finish: rules.track.finish(), ..self }
    }

    pub(crate) fn halting_on(self, goal: SquareId) -> Self {
        Self { goal: Some(goal), ..self }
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

/// What a state waits for, in a chain that others have listed.
#[derive(Clone, Copy)]
pub(crate) enum Awaits {
    /// Its token rests, and its one edge leads into the next roll.
    Roll,
    /// Its token has halted.
    Nothing,
    /// It has an edge for each option.
    Choice,
    /// It has one for each of the chances at this place.
    Chance(usize),
}

/// States in board order, each with one edge for each outcome that it waits for.
pub(crate) struct Chain<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) states: Vec<State>,
    pub(crate) graph: Graph,
    /// The first state of each seat in its scope.
    pub(super) starts: Vec<u32>,
    pub(super) outcomes: Outcomes<'a>,
    scope: Scope,
    /// All work on this chain reports here.
    pub(crate) monitor: Monitor<'a>,
}

impl<'a> Chain<'a> {
    pub(crate) fn new(rules: &'a Rules, scope: Scope, monitor: Monitor<'a>) -> Result<Self> {
        let play = |token: &mut Token, outcome: Outcome| outcome.play(rules, token, &mut ());
        Self::of_program(rules, scope, rules.dice.throws()?, monitor, play)
    }

    /// The chain of a program that has other throws, and plays outcomes in its own way.
    pub(crate) fn of_program(
        rules: &'a Rules,
        scope: Scope,
        throws: Vec<(Throw, RBig)>,
        monitor: Monitor<'a>,
        play: impl Fn(&mut Token, Outcome) -> Next,
    ) -> Result<Self> {
        let mut outcomes = Outcomes::new(rules, throws, scope.cycles)?;
        outcomes.has_all_options = scope.all_options;
        let (states, graph, starts) = (Vec::new(), Graph::new(), Vec::new());
        if rules.has_teams() {
            return Err(crate::engines::about_a_lone_token());
        }
        let chain = Self { rules, states, graph, starts, outcomes, scope, monitor };
        let seats = Seat::in_order(if scope.all_seats { rules.players() } else { 1 });
        let starts = seats.map(|seat| {
            let token = scope.start(rules, seat);
            // A token that starts on its goal has yet to come back there.
            let has_halted = scope.finish == Some(token.square);
            State { token, next: Next::Rest(None), places: 0, has_halted }
        });
        let runs = u64::from(rules.doubles.jail_after.unwrap_or(0)) + 1;
        let stops = (rules.size() as u64).saturating_mul(chain.outcomes.place_count);
        let slots = stops.checked_mul(runs * 2).filter(|&slots| slots <= MAX_SLOTS).unwrap_or(0);
        let mut token = LoneToken { chain: &chain, play, runs, slots };
        let limit = Limit { states: limits::STATES, edges: scope.max_transitions };
        let found = Explored::of(&mut token, starts, limit, monitor)?.ok_or_else(|| {
            Error::too_large(format!(
                "the chain has {} combinations of square and places in the decks, and {} throws \
                 from each. It passes the limit of {} states or {} transitions",
                grouped(stops),
                grouped(chain.outcomes.throws.len() as u64),
                grouped(limit.states as u64),
                grouped(limit.edges as u64),
            ))
        })?;
        // In board order most edges lead a little way forwards, which keeps the solver's work small.
        let Explored { states, graph, starts } =
            found.sorted_by(|it| (it.places, it.token.square, it.next, it.token, it.has_halted));
        Ok(Self { states, graph, starts, ..chain })
    }

    /// A chain that the whole game has listed. No edge of it can be [applied](Self::apply).
    pub(crate) fn of_listed<Order>(
        rules: &'a Rules,
        Explored { states, graph, starts }: Explored<(Token, Awaits, Order)>,
        chances: Vec<Vec<RBig>>,
        monitor: Monitor<'a>,
    ) -> Result<Self> {
        let state = |(token, awaits, _)| {
            let next = match awaits {
                Awaits::Roll | Awaits::Nothing => Next::Rest(None),
                Awaits::Choice => Next::Choice(Default::default(), Default::default()),
                Awaits::Chance(place) => Next::Card(place.into(), Default::default()),
            };
            State { token, next, places: 0, has_halted: matches!(awaits, Awaits::Nothing) }
        };
        let mut outcomes = Outcomes::new(rules, vec![(Throw::default(), RBig::ONE)], false)?;
        outcomes.listed = Some(chances);
        let states = states.into_iter().map(state).collect();
        Ok(Self { rules, states, graph, starts, outcomes, scope: Scope::default(), monitor })
    }

    /// Follows one edge through the interpreter, which tells `sink` what happens on it.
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
        if square == self.scope.finish || square == self.scope.goal {
            return State { token: Token::on(token.square), next, places: 0, has_halted: true };
        }
        State { token, next, places, has_halted }
    }

    /// The place of the next card in each `cycle` deck whose order matters.
    pub(crate) fn deck_places(&self, state: &State) -> impl Iterator<Item = u64> {
        self.outcomes.deck_places(state.places)
    }

    /// The first seat's first state.
    pub(crate) fn start(&self) -> u32 {
        self.starts[0]
    }

    pub(crate) fn state(&self, number: u32) -> &State {
        &self.states[number as usize]
    }

    pub(crate) fn chances<T: Scalar>(&self) -> Chances<T> {
        self.outcomes.chances()
    }

    /// The target and the chance of each edge that leaves a state.
    pub(crate) fn edges<'c, T>(
        &self,
        state: u32,
        chances: &'c Chances<T>,
    ) -> impl Iterator<Item = (u32, &'c T)> {
        self.graph.row(state).iter().copied().zip(chances.of(self.state(state).next))
    }
}

/// The process of one token, for a chain that has no states yet.
struct LoneToken<'a, Play> {
    chain: &'a Chain<'a>,
    play: Play,
    /// The lengths that a run of doubles can have.
    runs: u64,
    slots: u64,
}

impl<Play: Fn(&mut Token, Outcome) -> Next> Process for LoneToken<'_, Play> {
    type State = State;

    fn expand(&mut self, state: State, found: &mut Found<'_, Self>) {
        for outcome in 0..self.chain.outcomes.count(state.next) {
            found.edge(self, self.chain.follow(&state, outcome, &self.play));
        }
    }

    fn slots(&self) -> usize {
        self.slots as usize
    }

    /// Free, resting tokens have one, and they are most of the states.
    #[inline(always)]
    fn slot(&self, &State { token, next, places, has_halted }: &State) -> Option<usize> {
        let Token { square, doubles_in_a_row, rolls_again, .. } = token;
        let is_free = token == Token { doubles_in_a_row, rolls_again, ..Token::on(square) };
        (is_free && matches!(next, Next::Rest(_)) && !has_halted && self.slots > 0).then(|| {
            let stop = places * self.chain.rules.size() as u64 + square.index() as u64;
            ((stop * self.runs + u64::from(doubles_in_a_row)) * 2 + u64::from(rolls_again)) as usize
        })
    }
}
