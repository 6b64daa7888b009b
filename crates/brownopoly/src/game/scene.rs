//! A game as something to watch: the dice that fall, the squares that a token passes, and why.

use serde::Serialize;

use super::event::Event;
use super::flow::observer::{GameEvent, ScriptEvent};
use super::state::State;
use crate::ids::{Seat, SquareId};
use crate::random::Random;
use crate::rules::{Dice, EffectAction, Meeting, Rules, Throw, Track};
use crate::text::capitalised;
use crate::turn::{self, TokenEvent};

/// A longer move is shown as one leap.
const MAX_STEPS: usize = 60;
/// The throws that are tried in search of faces for a total.
const TRIES: usize = 5000;

/// One thing for a screen to show. [`Commentary::scene`](crate::Commentary::scene) gives its words.
#[derive(Clone, Debug)]
pub struct Scene {
    /// Whom it concerns.
    pub seat: usize,
    /// What there is to see, if it is more than words.
    pub sight: Option<Sight>,
    pub(crate) words: Option<Words>,
}

#[derive(Clone, Debug)]
pub(crate) enum Words {
    Event(Event),
    /// What the player does.
    Phrase(String),
    /// What they do with another player, whose name follows.
    With(&'static str, usize),
}

/// What is seen to happen to a player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "sight", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each sight is described as a whole")]
pub enum Sight {
    /// Their turn begins.
    Turn { round: u32 },
    /// They throw. A game keeps only what its rules read of a throw, so the faces are one of the
    /// ways to make that throw. There are none if it is too rare for one to be found.
    Throw { total: i32, faces: Vec<i32>, speed_die: Option<&'static str> },
    /// Their token goes over these squares, and stands on the last. `from` tells which of several it is.
    Move { from: Option<usize>, path: Vec<usize> },
    /// Their token is captured, and put back.
    Knock { from: Option<usize>, to: usize },
    /// They are put in jail, on this square.
    Jail { to: usize },
    /// They draw a card. The deck goes by its title.
    Card { deck: String, text: String },
    /// Cash changes hands. The bank has no seat.
    Payment { payer: Option<usize>, payee: Option<usize>, amount: i64 },
    /// They get the deed on this square.
    Deed { square: usize },
    /// They build on this square.
    Building { square: usize },
    /// They are out of the game.
    Bankruptcy,
}

/// How the token is likely to make its next move. It only decides how that move is drawn.
#[derive(Clone, Copy, Debug, Default)]
enum Gait {
    By(i32),
    Onwards,
    #[default]
    Leap,
}

/// Turns what the engine reports into scenes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Camera {
    pub(super) scenes: Vec<Scene>,
    total: i32,
    gait: Gait,
    /// The square on which the mover's token has arrived last.
    arrival: Option<SquareId>,
    /// Whether nothing but that square can have caused the next move.
    is_sent: bool,
    /// Whether the tokens that it displaces there are captured.
    captures: bool,
}

impl Camera {
    /// For a game that has come past these events unwatched.
    pub(super) fn after<'a>(events: impl Iterator<Item = &'a Event>) -> Self {
        let mut camera = Self::default();
        events.for_each(|event| camera.tell(event, None));
        camera
    }

    /// `seen` is the event as the players' bots get it, if they do.
    pub(super) fn follow(
        &mut self,
        rules: &Rules,
        state: &State,
        event: GameEvent<'_>,
        seen: Option<&Event>,
    ) {
        let mover = state.turn.mover;
        let sight = match event {
            GameEvent::Threw { seat, dice } if seen.is_some() => {
                self.throw(dice.total);
                if dice.named.is_some_and(|faces| {
                    rules.on_throw.contains_key(&(state.players[seat].token.square, faces))
                }) {
                    self.gait = Gait::Onwards;
                }
                let other = state.ledger.as_ref().and_then(|ledger| ledger.of(seat).dice);
                let thrown = other.zip(rules.scripts.as_ref()).map(|(id, all)| &all.dice[id]);
                let faces = faces_of(thrown.unwrap_or(&rules.dice), dice, state.turn.rolls);
                Some(Sight::Throw { total: dice.total, faces, speed_die: None })
            }
            GameEvent::ThrewThree { faces, speed, .. } => {
                let faces = Vec::from(faces.map(|face| face as i32));
                self.throw(faces.iter().sum());
                self.gait = Gait::Onwards;
                Some(Sight::Throw { total: self.total, faces, speed_die: Some(speed.name()) })
            }
            GameEvent::Script { event: ScriptEvent::Adjusted(total), .. } => {
                self.throw(total);
                None
            }
            GameEvent::Drew { deck, card, .. } => {
                let card = rules.card(deck, card);
                self.expect(card.effect.action);
                let deck = capitalised(&rules.decks[deck].title());
                Some(Sight::Card { deck, text: card.text.clone() })
            }
            GameEvent::Rolled(turn::Event::Chose { choice, option }) => {
                self.expect(rules.choices[choice][option as usize].effect.action);
                None
            }
            GameEvent::Script { seat, event: ScriptEvent::Stepped(square) } => {
                return self.show(seat, Sight::Move { from: None, path: vec![square.index()] });
            }
            GameEvent::Rolled(turn::Event::Moved { from, to }) => {
                Some(self.arrive(rules, state, from, to))
            }
            GameEvent::Rolled(
                event @ (turn::Event::StayedInJail { .. }
                | turn::Event::TooManyDoubles(_)
                | turn::Event::Blocked { .. }
                | turn::Event::LostTurns(_)),
            ) => return self.say(mover, event.told(rules, &[]).map(Words::Phrase)),
            GameEvent::Token { seat, event: TokenEvent::ChangedPlacesWith(other) } => {
                return self.say(seat, Some(Words::With("changes places with", other.index())));
            }
            GameEvent::Rolled(turn::Event::Captured { .. }) => {
                self.captures = true;
                None
            }
            GameEvent::Token { event: TokenEvent::Met(_), .. } => {
                self.captures =
                    self.arrival.is_some_and(|on| rules.meeting_on(on) == Meeting::SendHome);
                None
            }
            GameEvent::Rested => {
                self.captures = false;
                None
            }
            GameEvent::Token { seat, event: TokenEvent::Displaced(to) } => {
                let from = self.arrival.filter(|_| rules.tokens() > 1).map(SquareId::index);
                Some(if self.captures && seat != mover {
                    Sight::Knock { from, to: to.index() }
                } else {
                    Sight::Move { from, path: vec![to.index()] }
                })
            }
            _ => None,
        };
        if let Some(seen) = seen {
            self.tell(seen, sight);
        }
    }

    fn tell(&mut self, event: &Event, sight: Option<Sight>) {
        let (sight, words) = (sight.or_else(|| plain_sight(event)), Words::Event(event.clone()));
        self.scenes.extend(event.subject().map(|seat| Scene { seat, sight, words: Some(words) }));
    }

    fn show(&mut self, seat: Seat, sight: Sight) {
        self.scenes.push(Scene { seat: seat.index(), sight: Some(sight), words: None });
    }

    fn say(&mut self, seat: Seat, words: Option<Words>) {
        self.scenes.push(Scene { seat: seat.index(), sight: None, words });
    }

    fn throw(&mut self, total: i32) {
        (self.total, self.gait, self.is_sent) = (total, Gait::By(total), false);
    }

    fn expect(&mut self, action: EffectAction) {
        self.is_sent = false;
        self.gait = match action {
            EffectAction::MoveBy(steps) => Gait::By(steps),
            EffectAction::RepeatThrow => Gait::By(self.total),
            EffectAction::AdvanceTo(_) | EffectAction::AdvanceToNext(_) => Gait::Onwards,
            _ => Gait::Leap,
        };
    }

    /// Says why the mover's token moves, where that is not plain, and gives its way.
    fn arrive(&mut self, rules: &Rules, state: &State, from: SquareId, to: SquareId) -> Sight {
        let mover = state.turn.mover;
        let routes = rules.routes.as_ref().filter(|routes| routes.are_listed);
        let route = routes.map(|all| all.get(all.of_seat(mover, state.players.count())));
        let track = route.map_or(rules.track, |route| route.track(rules.track));
        let step = |square: SquareId| match route {
            Some(route) => route.step_of(square).map(|step| SquareId::new(step.into())),
            None => Some(square),
        };
        // On a board with paths, each step has been shown already.
        let ends = step(from).zip(step(to)).filter(|_| rules.paths().is_none());
        let steps = ends.and_then(|(from, to)| walk(track, from, to, self.gait));
        let bounces = steps.as_ref().is_some_and(|steps| {
            steps.split_last().is_some_and(|(_, way)| way.iter().any(|&it| track.is_finish(it)))
        });
        let label = rules.label(from);
        let is_back = !track.is_loop() && ends.is_some_and(|(from, to)| to < from);
        let reason = match rules.effects[from].action {
            _ if !self.is_sent || self.arrival != Some(from) => None,
            EffectAction::RepeatThrow => Some(format!("repeats the throw on {label}")),
            EffectAction::MoveBy(..0) => Some(format!("is sent back from {label}")),
            EffectAction::JumpTo(_) if is_back => Some(format!("is sent back from {label}")),
            EffectAction::MoveBy(_)
            | EffectAction::JumpTo(_)
            | EffectAction::AdvanceTo(_)
            | EffectAction::AdvanceToNext(_) => Some(format!("is sent on from {label}")),
            _ => None,
        };
        let bounce = bounces.then(|| "overshoots the finish and bounces back".to_owned());
        for phrase in reason.into_iter().chain(bounce) {
            self.say(mover, Some(Words::Phrase(phrase)));
        }
        self.expect(rules.effects[to].action);
        (self.arrival, self.is_sent, self.captures) = (Some(to), true, false);
        let square = |step: SquareId| route.map_or(step, |it| it.squares[step.index()]).index();
        let path = steps.map_or(vec![to.index()], |steps| steps.into_iter().map(square).collect());
        Sight::Move { from: (rules.tokens() > 1).then_some(from.index()), path }
    }
}

/// The squares that a token passes on its way to `to`, if it gets there in this gait.
fn walk(track: Track, from: SquareId, to: SquareId, gait: Gait) -> Option<Vec<SquareId>> {
    let by = |steps: i32| {
        let end = track.moved_by(from, steps)?.square;
        if end != to || steps == 0 || steps.unsigned_abs() as usize > MAX_STEPS {
            return None;
        }
        let stops = (1..=steps.abs()).filter_map(|far| track.moved_by(from, far * steps.signum()));
        let mut squares = Vec::from_iter(stops.map(|stop| stop.square));
        squares.dedup();
        Some(squares)
    };
    let ahead = track.steps_between(from, to) as i32;
    match gait {
        // After a bounce, a throw that is repeated goes backwards.
        Gait::By(steps) => {
            by(steps).or_else(|| by(-steps)).or_else(|| by(ahead).filter(|_| ahead < steps))
        }
        Gait::Onwards if track.is_loop() || to > from => by(ahead),
        Gait::Onwards | Gait::Leap => None,
    }
}

/// Faces that make a throw, each set as likely as it is among those that do.
fn faces_of(dice: &Dice, throw: Throw, seed: u64) -> Vec<i32> {
    let mut random = Random::stream(seed, 0);
    let cast = |_| Vec::from_iter(dice.faces.iter().map(|die| *random.pick(die)));
    (0..TRIES).map(cast).find(|faces| dice.throw(faces) == throw).unwrap_or_default()
}

/// The sight of an event that says all there is to see.
fn plain_sight(event: &Event) -> Option<Sight> {
    Some(match *event {
        Event::Turn { round, .. } => Sight::Turn { round },
        Event::Jailed { square, .. } => Sight::Jail { to: square },
        Event::Paid { payer, payee, amount, .. } => Sight::Payment { payer, payee, amount },
        Event::Acquired { square, .. } => Sight::Deed { square },
        Event::Built { square, .. } => Sight::Building { square },
        Event::Bankrupt { .. } => Sight::Bankruptcy,
        _ => return None,
    })
}
