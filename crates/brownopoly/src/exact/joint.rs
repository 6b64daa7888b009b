//! The chain of all tokens together, for races in which they affect each other.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::chain::Chain;
use super::chance::{Chances, Outcomes};
use super::linear::{Matrix, Scalar};
use super::passage::Passage;
use super::seat_wins::SEAT_ERROR;
use crate::error::{Error, Result};
use crate::explore::{Explored, Found, Limit, Process, WORK_PER_EDGE};
use crate::ids::{Seat, SquareId};
use crate::limits::{self, SEATS};
use crate::progress::{Monitor, Progress};
use crate::rules::Rules;
use crate::text::grouped;
use crate::turn::{Next, RollEnd, Seats, Status, Token, TokenEvent, TurnOrder};

/// Smaller chances are dropped on the way to the median, which ends turns that could go on for ever.
const PRUNE_BELOW: f64 = 1e-16;
/// The edges that may be followed for it.
const MAX_MEDIAN_WORK: usize = 500_000_000;

/// How a race between all tokens ends.
pub(super) struct JointRace {
    pub(super) seat_wins: Vec<f64>,
    pub(super) nobody_wins: f64,
    /// The rolls of all players in a game that somebody wins.
    pub(super) mean_rolls: Option<f64>,
    /// The turns of all players within which half of all games are over, if that was asked.
    pub(super) median_turns: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    /// Each seat's token, by its number among those that have been found.
    tokens: [u32; SEATS],
    order: TurnOrder,
    status: Status,
    next: Next,
    /// Where the roll in progress began.
    from: SquareId,
    /// The places in the `cycle` decks, which all seats share.
    places: u64,
}

impl State {
    /// A state between rolls with nothing but its status, which is all that matters once a game is over.
    fn bare(status: Status) -> Self {
        let (order, next) = (TurnOrder::default(), Next::Rest(None));
        Self { tokens: [0; SEATS], order, status, next, from: SquareId::START, places: 0 }
    }
}

/// The process of all seats' tokens.
struct AllTokens<'a> {
    rules: &'a Rules,
    goal: SquareId,
    outcomes: Outcomes<'a>,
    tokens: IndexSet<Token, FxBuildHasher>,
    /// The state that is being followed, unpacked.
    seats: Seats,
    /// The turns that end on each edge of the graph, missed ones included.
    turns: Vec<u16>,
}

/// About how many states the tokens of a chain for all seats have together.
pub(super) fn expected_states(chain: &Chain<'_>) -> f64 {
    let players = chain.rules.players();
    let resting = chain.states.iter().filter(|state| state.rests());
    let squares = BTreeSet::from_iter(resting.map(|state| state.token.square)).len();
    (squares as f64).powi(players as i32) * players as f64 * chain.outcomes.place_count as f64
}

/// Solves the race of a chain's tokens. The median is sought if there is a limit on its turns.
pub(super) fn solve(
    chain: &Chain<'_>,
    goal: SquareId,
    max_turns: Option<u64>,
) -> Result<JointRace> {
    let (rules, monitor, players) = (chain.rules, chain.monitor, chain.starts.len());
    // Not all combinations occur, so only a clear excess is refused without a try.
    if players > SEATS || expected_states(chain) > 2.0 * limits::JOINT_STATES as f64 {
        return Err(too_large());
    }
    let outcomes = Outcomes::new(rules, rules.dice.throws()?, true)?;
    let chances = outcomes.chances::<f64>();
    let tokens = chain.starts.iter().map(|&start| chain.state(start).token).collect();
    let seats = Seats { tokens, ..Seats::at_start(rules) };
    let mut process =
        AllTokens { rules, goal, outcomes, tokens: IndexSet::default(), seats, turns: Vec::new() };
    let start = process.packed(State::bare(process.seats.status));
    let limit = Limit { states: limits::JOINT_STATES, edges: limits::JOINT_TRANSITIONS };
    let found = Explored::of(&mut process, [start], limit, monitor)?.ok_or_else(too_large)?;
    let median =
        max_turns.map(|most| median_turns(&found, &chances, &process.turns, most, monitor));
    let median_turns = median.transpose()?.flatten();
    // The solver likes an order in which most edges lead forwards.
    let found = found.sorted_by(|state| {
        let squares = state.tokens[..players].iter().map(|&it| process.tokens[it as usize].square);
        (state.status.mover().is_none(), state.places, squares.map(SquareId::index).sum::<usize>())
    });
    let matrix = matrix(&found, &chances);
    let Explored { states, starts, .. } = found;

    let mut race = JointRace {
        seat_wins: vec![0.0; players],
        nobody_wins: 1.0,
        mean_rolls: None,
        median_turns,
    };
    let Some(passage) = Passage::new(&matrix, starts[0], states.len(), monitor) else {
        return Ok(race);
    };
    let mut visits = passage.visits(&passage.at_start())?;
    for (visits, &state) in visits.iter_mut().zip(&passage.live) {
        let State { status, next, .. } = states[state as usize];
        if let Some(winner) = status.winner() {
            race.seat_wins[winner.index()] = *visits;
        }
        if status.mover().is_none() || !matches!(next, Next::Rest(_)) {
            *visits = 0.0;
        }
    }
    let won = f64::total(race.seat_wins.iter().copied());
    race.nobody_wins = if passage.is_certain() { 0.0 } else { (1.0 - won).max(0.0) };
    // What is left of the visits are the rolls. Each counts by its chance to lead to a win.
    race.mean_rolls = Some(passage.arrivals(&passage.visits(&visits)?) / won);
    Ok(race)
}

fn too_large() -> Error {
    let [states, transitions] =
        [limits::JOINT_STATES, limits::JOINT_TRANSITIONS].map(|most| grouped(most as u64));
    Error::too_large(format!(
        "together they pass the limit of {SEATS} players, {states} states or {transitions} transitions"
    ))
}

impl Process for AllTokens<'_> {
    type State = State;

    fn expand(&mut self, state: State, found: &mut Found<'_, Self>) {
        let Some(mover) = state.status.mover() else { return };
        for outcome in 0..self.outcomes.count(state.next) {
            let (after, turns) = self.follow(state, mover, outcome);
            found.edge(self, after);
            self.turns.push(turns);
        }
    }
}

impl AllTokens<'_> {
    /// A state with the tokens and the order of `seats`.
    fn packed(&mut self, mut state: State) -> State {
        for (number, &token) in state.tokens.iter_mut().zip(&self.seats.tokens) {
            if self.tokens.get_index(*number as usize) != Some(&token) {
                *number = self.tokens.insert_full(token).0 as u32;
            }
        }
        State { order: self.seats.order, ..state }
    }

    /// The next state, and the turns that have ended on the way.
    fn follow(&mut self, mut state: State, mover: Seat, outcome: usize) -> (State, u16) {
        let seats = &mut self.seats;
        seats.order = state.order;
        for (token, &number) in seats.tokens.iter_mut().zip(&state.tokens) {
            *token = self.tokens[number as usize];
        }
        if let Next::Rest(_) = state.next {
            state.from = seats.tokens[mover].square;
        }
        let outcome = self.outcomes.take(state.next, outcome, &mut state.places);
        state.next = outcome.play(self.rules, &mut seats.tokens[mover], &mut seats.order);
        let Next::Rest(swap_with) = state.next else { return (self.packed(state), 0) };
        let mut missed = 0;
        let mut count = |_, event| missed += u16::from(matches!(event, TokenEvent::SatOut { .. }));
        seats.after_roll(self.rules, mover, RollEnd { from: state.from, swap_with }, &mut count);
        let Some(next) = seats.status.mover().filter(|_| seats.tokens[mover].square != self.goal)
        else {
            // A race may also be over with nobody on a goal that is not its finish.
            let has_won = seats.tokens[mover].square == self.goal;
            return (State::bare(if has_won { Status::Won(mover) } else { Status::Deadlock }), 1);
        };
        let after =
            State { tokens: state.tokens, places: state.places, ..State::bare(seats.status) };
        (self.packed(after), missed + u16::from(missed > 0 || next != mover))
    }
}

/// Follows the chances of all states turn by turn, until half of all games are over.
fn median_turns(
    Explored { states, graph, .. }: &Explored<State>,
    chances: &Chances<f64>,
    turns_of_edges: &[u16],
    max_turns: u64,
    monitor: Monitor<'_>,
) -> Result<Option<u64>> {
    // The chance of each state after so many turns.
    let mut due = BTreeMap::from([(0u64, FxHashMap::from_iter([(0u32, 1.0)]))]);
    let (mut over, mut work) = (0.0, 0);
    while let Some((turns, shares)) = due.pop_first().filter(|&(turns, _)| turns <= max_turns) {
        let work_before = work;
        for (state, share) in shares.into_iter().filter(|&(_, share)| share > PRUNE_BELOW) {
            let State { status, next, .. } = states[state as usize];
            over += if status.mover().is_none() { share } else { 0.0 };
            let passing = &turns_of_edges[graph.span(state)];
            let edges = graph.row(state).iter().zip(chances.of(next)).zip(passing);
            for ((&to, chance), &passed) in edges {
                let later = due.entry(turns + u64::from(passed)).or_default();
                *later.entry(to).or_default() += share * chance;
                work += 1;
            }
        }
        if over >= 0.5 - SEAT_ERROR {
            return Ok(Some(turns));
        }
        if work > MAX_MEDIAN_WORK {
            return Err(too_large());
        }
        let progress = Progress::new("turns", turns, None);
        monitor.report(WORK_PER_EDGE * (work - work_before), progress)?;
    }
    Ok(None)
}

/// The chances between the states. Every win leads to one more state after them all.
fn matrix(Explored { states, graph, .. }: &Explored<State>, chances: &Chances<f64>) -> Matrix<f64> {
    let mut matrix = Matrix::with_capacity(graph.edge_count() + SEATS);
    for (number, state) in (0..).zip(states) {
        let edges = graph.row(number).iter().copied().zip(chances.of(state.next).iter().copied());
        matrix.push_row(edges.chain(state.status.winner().map(|_| (states.len() as u32, 1.0))));
    }
    matrix.push_row([]);
    matrix
}
