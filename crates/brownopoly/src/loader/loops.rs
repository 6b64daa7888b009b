//! Finds chains of effects that a token could never leave, and turns that could never end.
//!
//! Both are closed classes in the graph of all that the interpreter can do with a roll, whatever
//! the dice and the cards. A choice follows its first option, as it does in the end for every engine.

use crate::error::{Error, Result};
use crate::explore::{Explored, Found, Limit, Process};
use crate::ids::{ChoiceId, DeckId, SquareId};
use crate::limits;
use crate::progress::Monitor;
use crate::rules::{Alternative, Op, Rules, Throw};
use crate::text::grouped;
use crate::turn::{self, Event, EventSink, Next, Roll, Token};

/// Squares that a token could go round for ever.
pub(super) struct Loop {
    pub(super) squares: Vec<SquareId>,
    /// Whether the token rests on the way, so that only its turn is endless.
    pub(super) rests: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Due {
    EndOfTurn,
    Throw,
    Effect,
    Card(DeckId),
    Option(ChoiceId, u32),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    square: SquareId,
    due: Due,
    roll: Roll,
}

impl State {
    fn at(square: SquareId, due: Due) -> Self {
        Self { square, due, roll: Roll::default() }
    }
}

/// Any roll by a free token, one effect at a time.
struct AnyRoll<'a> {
    rules: &'a Rules,
    /// Empty unless a throw can lead anywhere that an arrival does not.
    throws: Vec<Throw>,
    /// Doubles alone may prolong a turn without end, since `limits::ROLLS_PER_TURN` cuts it short.
    watches_turns: bool,
}

/// Stops the interpreter where it arrives on an effect.
#[derive(Default)]
struct Brake {
    arrived_with: Option<Roll>,
    offered_deck: Option<DeckId>,
}

impl EventSink for Brake {
    fn emit(&mut self, event: Event) {
        if let Event::Did(Op::PayOr { instead: Alternative::Draw(deck), .. }) = event {
            self.offered_deck = Some(deck);
        }
    }

    fn stops_on_arrival(&mut self, roll: Roll) -> bool {
        self.arrived_with = Some(roll);
        true
    }
}

/// Each loop with no way out, whether or not a token can get there.
pub(super) fn endless_loops(rules: &Rules) -> Result<Vec<Loop>> {
    let earns_rolls =
        !rules.dice.again_on.is_empty() || rules.all_ops().any(|op| op == Op::RollAgain);
    let doubles_end_turns = rules.doubles.jail_after.is_some() && rules.dice.can_throw_a_double();
    // With routes, whether a throw moves at all depends on the other tokens, and a script may end a turn in many ways.
    let watches_turns =
        earns_rolls && !doubles_end_turns && rules.routes.is_none() && rules.scripts.is_none();
    let needs_throws = watches_turns || !rules.traits.only_moves_forwards;
    let throws = if needs_throws { rules.dice.throws()? } else { Vec::new() };
    let throws = throws.into_iter().map(|(throw, _)| throw).collect();
    let mut process = AnyRoll { rules, throws, watches_turns };

    let effects = rules.effects.keys().map(|square| State::at(square, Due::Effect));
    // A position may put a token anywhere, and a repeated throw may loop only from there.
    let anywhere = rules.effects.keys().filter(|_| rules.traits.repeats_throw);
    let waiting = rules.starts.values().iter().copied().chain(anywhere);
    let starts = effects.chain(waiting.filter_map(|square| process.throw_from(square)));
    let mut starts = Vec::from_iter(starts.filter(|_| rules.listed_routes().is_empty()));
    for (route, id) in rules.listed_routes().iter().zip(rules.routes.iter().flat_map(|it| it.ids()))
    {
        let roll = Roll { route: Some(id), ..Roll::default() };
        for &square in &route.squares {
            starts.push(State { square, due: Due::Effect, roll });
            starts.extend(rules.traits.repeats_throw.then_some(State {
                square,
                due: Due::Throw,
                roll,
            }));
        }
    }
    let limit = Limit { states: limits::STATES, edges: limits::TRANSITIONS };
    let found = Explored::of(&mut process, starts, limit, Monitor::NONE)?.ok_or_else(|| {
        Error::too_large(format!(
            "the squares and their cards combine in too many ways: the limit is {} draws with {} outcomes",
            grouped(limit.states as u64),
            grouped(limit.edges as u64)
        ))
    })?;
    let described = |class: Vec<u32>| {
        let states = || class.iter().map(|&number| found.states[number as usize]);
        let mut squares = Vec::from_iter(states().map(|state| state.square));
        squares.sort_unstable();
        squares.dedup();
        let rests = states().any(|state| state.due == Due::Throw);
        states().all(|state| state.due != Due::EndOfTurn).then_some(Loop { squares, rests })
    };
    let mut loops = Vec::from_iter(found.graph.closed_classes().into_iter().filter_map(described));
    // Several throws may go round the same squares.
    loops.sort_by(|a, b| a.squares.cmp(&b.squares));
    loops.dedup_by(|a, b| a.squares == b.squares);
    Ok(loops)
}

impl Process for AnyRoll<'_> {
    type State = State;

    fn expand(&mut self, State { square, due, roll }: State, found: &mut Found<'_, Self>) {
        let rules = self.rules;
        let mut step = |play: &dyn Fn(&mut Token, &mut Brake) -> Next| {
            let (mut token, mut brake) = (Token::on(square), Brake::default());
            let next = play(&mut token, &mut brake);
            if let Some(deck) = brake.offered_deck.filter(|_| rules.traits.repeats_throw) {
                let mut offer = State::at(square, Due::Card(deck));
                let stride = brake.arrived_with.unwrap_or(roll).stride.abs();
                offer.roll.stride = if rules.move_with.is_some() { 0 } else { stride };
                found.add(self, offer);
            }
            let after = self.after(token, next, brake.arrived_with, found);
            found.edge(self, after);
        };
        match due {
            Due::EndOfTurn => {}
            Due::Effect => step(&|token, sink| turn::arrive(rules, token, roll, sink)),
            Due::Option(choice, option) => {
                step(&|token, sink| turn::choose(rules, token, roll, choice, option, sink))
            }
            Due::Card(deck) if rules.decks[deck].cards.is_empty() => step(&|_, _| Next::Rest(None)),
            Due::Card(deck) => (0..rules.decks[deck].cards.len() as u32).for_each(|card| {
                step(&|token, sink| turn::card(rules, token, roll, deck, card, sink))
            }),
            Due::Throw => self.throws.iter().for_each(|&dice| {
                step(&|token, sink| {
                    token.rolls_again = turn::earns_a_roll(rules, dice);
                    let next;
                    (*token, next) = turn::follow_any_throw(rules, *token, roll.route, dice, sink);
                    next
                })
            }),
        }
    }

    fn slots(&self) -> usize {
        self.rules.size() + 1
    }

    fn slot(&self, state: &State) -> Option<usize> {
        match state.due {
            Due::EndOfTurn => Some(self.rules.size()),
            Due::Effect if state.roll == Roll::default() => Some(state.square.index()),
            _ => None,
        }
    }
}

impl AnyRoll<'_> {
    fn throw_from(&self, square: SquareId) -> Option<State> {
        let is_over = self.throws.is_empty()
            || self.rules.track.is_finish(square)
            || !self.rules.listed_routes().is_empty();
        (!is_over).then_some(State::at(square, Due::Throw))
    }

    /// The state in which a step has left a token. What else may come of it is found too.
    fn after(
        &self,
        token: Token,
        next: Next,
        arrival: Option<Roll>,
        found: &mut Found<'_, Self>,
    ) -> State {
        let waiting = |due, Roll { stride, turns_to_miss, rolls_again, route }: Roll| {
            let turns_to_miss = turns_to_miss.min(self.watches_turns.into());
            let rolls_again = self.watches_turns && (rolls_again || token.rolls_again);
            State {
                square: token.square,
                due,
                roll: Roll { stride, turns_to_miss, rolls_again, route },
            }
        };
        match (arrival, next) {
            (Some(roll), _) => waiting(Due::Effect, roll),
            (_, Next::Card(deck, roll)) => waiting(Due::Card(deck), roll),
            (_, Next::Choice(choice, roll)) => {
                for option in 1..self.rules.choices[choice].len() as u32 {
                    found.add(self, waiting(Due::Option(choice, option), roll));
                }
                waiting(Due::Option(choice, 0), roll)
            }
            (_, Next::Rest(_)) => {
                let throw = self.throw_from(token.square);
                throw.into_iter().for_each(|throw| _ = found.add(self, throw));
                let goes_on = self.watches_turns && token.rolls_again && !token.is_jailed();
                throw.filter(|_| goes_on).unwrap_or(State::at(SquareId::START, Due::EndOfTurn))
            }
        }
    }
}
