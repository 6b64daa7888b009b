//! What a roll does. Doubles, jail, salary and the chaining of effects are written only here.

use super::event::{Event, Release};
use super::sinks::EventSink;
use super::token::{Roll, Token};
use crate::ids::{ChoiceId, DeckId, SquareId};
use crate::rules::{Effect, EffectAction, Heading, Leave, Op, Rival, RouteId, Rules, Stop, Throw};

/// What a roll needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Next {
    /// A card from this deck.
    Card(DeckId, Roll),
    /// One of these options.
    Choice(ChoiceId, Roll),
    /// Nothing: the token rests. If there is another to change places with, it then does so.
    Rest(Option<Rival>),
}

/// Where a roll is headed.
#[derive(Clone, Copy)]
struct Course {
    heading: Heading,
    ends_chain: bool,
    roll: Roll,
}

/// One way for a roll to go on: a throw, or an answer to what it [waits](Next) for.
#[derive(Clone, Copy)]
pub(crate) enum Outcome {
    Throw(Throw),
    Card { roll: Roll, deck: DeckId, card: u32 },
    Option { roll: Roll, choice: ChoiceId, option: u32 },
}

impl Outcome {
    #[inline(always)]
    pub(crate) fn play(self, rules: &Rules, token: &mut Token, sink: &mut impl EventSink) -> Next {
        match self {
            Self::Throw(dice) => throw(rules, token, dice, sink),
            Self::Card { roll, deck, card: drawn } => card(rules, token, roll, deck, drawn, sink),
            Self::Option { roll, choice, option } => {
                choose(rules, token, roll, choice, option, sink)
            }
        }
    }
}

/// Starts a roll, for a player who leaves jail the way `jail.leave` says.
#[inline(always)]
pub(crate) fn throw(
    rules: &Rules,
    token: &mut Token,
    dice: Throw,
    sink: &mut impl EventSink,
) -> Next {
    if token.is_jailed() && rules.jail.leave == Leave::Pay {
        release(rules, token, Release::Fine, sink);
    }
    throw_after_jail_choice(rules, token, dice, sink)
}

/// Starts a roll, for a player who has had the chance to buy their way out of jail.
#[inline(always)]
pub(crate) fn throw_after_jail_choice(
    rules: &Rules,
    token: &mut Token,
    dice: Throw,
    sink: &mut impl EventSink,
) -> Next {
    match count_throw(rules, token, dice, sink) {
        Some(next) => next,
        None => move_by_throw(rules, token, dice, sink),
    }
}

/// Gives jail and doubles their say on a throw. It gives `None` if the throw is then to be moved.
#[inline(always)]
pub(super) fn count_throw(
    rules: &Rules,
    token: &mut Token,
    dice: Throw,
    sink: &mut impl EventSink,
) -> Option<Next> {
    sink.emit(Event::Threw(dice));
    // Whoever rolls has sat out their turns, if the engine counts those at all.
    token.turns_to_miss = 0;
    if token.is_jailed() {
        token.rolls_again = false;
        if dice.double {
            release(rules, token, Release::Double, sink);
        } else if token.jail_attempt >= rules.jail.attempts {
            release(rules, token, Release::Fine, sink);
        } else {
            sink.emit(Event::StayedInJail { attempt: token.jail_attempt });
            token.jail_attempt += 1;
            return Some(rest(rules, token, &Roll::default(), sink));
        }
    } else {
        token.rolls_again = earns_a_roll(rules, dice);
        if let Some(limit) = rules.doubles.jail_after {
            token.doubles_in_a_row = (token.doubles_in_a_row + 1) * u16::from(dice.double);
            if token.doubles_in_a_row >= limit {
                sink.emit(Event::TooManyDoubles(limit));
                return Some(send_to_jail(rules, token, true, sink));
            }
        }
    }
    None
}

/// Whether a throw by a free token earns another. Doubles cannot be predicted, so it has no branch.
#[inline(always)]
pub(crate) fn earns_a_roll(rules: &Rules, dice: Throw) -> bool {
    (dice.double & rules.doubles.roll_again) | dice.again
}

/// Moves a token by a throw, once jail and doubles have had their say.
#[inline(always)]
pub(crate) fn move_by_throw(
    rules: &Rules,
    token: &mut Token,
    dice: Throw,
    sink: &mut impl EventSink,
) -> Next {
    if rules.traits.only_moves_forwards {
        return move_further(rules, token, Roll::default(), dice.total as u32, sink);
    }
    let next;
    (*token, next) = follow_any_throw(rules, *token, None, dice, sink);
    next
}

/// Apart and by value, so that the usual throw keeps its token and its course in registers.
#[inline(never)]
pub(crate) fn follow_any_throw(
    rules: &Rules,
    mut token: Token,
    route: Option<RouteId>,
    dice: Throw,
    sink: &mut impl EventSink,
) -> (Token, Next) {
    let Some(steps) = rules.squares[token.square].steps_for(dice.total) else {
        sink.emit(Event::Waited { on: token.square });
        let next = rest(rules, &mut token, &Roll::default(), sink);
        return (token, next);
    };
    let action = rules.move_with.map_or(EffectAction::MoveBy(steps), EffectAction::Draw);
    let usual = Effect { action, ..Effect::default() };
    let special = dice.named.and_then(|faces| rules.on_throw.get(&(token.square, faces)));
    let roll = Roll { stride: rules.stride(dice.total), route, ..Roll::default() };
    let course = apply_effect(rules, token.square, roll, special.unwrap_or(&usual), sink);
    let next = follow(rules, &mut token, course, sink);
    (token, next)
}

/// Goes on with a roll that waits for a card: `card` is an index into the deck's `cards`.
#[inline(always)]
pub(crate) fn card(
    rules: &Rules,
    token: &mut Token,
    roll: Roll,
    deck: DeckId,
    card: u32,
    sink: &mut impl EventSink,
) -> Next {
    sink.emit(Event::Drew { deck, card });
    let effect = &rules.card(deck, card).effect;
    if effect.is_blank() {
        return rest(rules, token, &roll, sink);
    }
    let course = apply_effect(rules, token.square, roll, effect, sink);
    follow(rules, token, course, sink)
}

/// Goes on with a roll that waits for a choice. An engine without players takes option 0.
#[inline(never)]
pub(crate) fn choose(
    rules: &Rules,
    token: &mut Token,
    roll: Roll,
    choice: ChoiceId,
    option: u32,
    sink: &mut impl EventSink,
) -> Next {
    sink.emit(Event::Chose { choice, option });
    act(rules, token, roll, &rules.choices[choice][option as usize].effect, sink)
}

/// Goes on with a roll that its sink has [stopped](EventSink::stops_on_arrival) on a square.
pub(crate) fn arrive(
    rules: &Rules,
    token: &mut Token,
    roll: Roll,
    sink: &mut impl EventSink,
) -> Next {
    act(rules, token, roll, &rules.effects[token.square], sink)
}

/// Has a token follow an effect from where it stands.
pub(crate) fn act(
    rules: &Rules,
    token: &mut Token,
    roll: Roll,
    effect: &Effect,
    sink: &mut impl EventSink,
) -> Next {
    let course = apply_effect(rules, token.square, roll, effect, sink);
    follow(rules, token, course, sink)
}

/// Moves a token forwards by so many squares, as part of a roll.
#[inline(always)]
pub(crate) fn move_further(
    rules: &Rules,
    token: &mut Token,
    roll: Roll,
    steps: u32,
    sink: &mut impl EventSink,
) -> Next {
    let heading = rules.track.forwards(token.square, steps).into();
    follow(rules, token, Course { heading, ends_chain: false, roll }, sink)
}

/// Makes a move whose end is known, as part of a roll.
#[inline(always)]
pub(crate) fn move_to(
    rules: &Rules,
    token: &mut Token,
    roll: Roll,
    (stop, ends_chain): (Stop, bool),
    sink: &mut impl EventSink,
) -> Next {
    follow(rules, token, Course { heading: Heading::To(stop), ends_chain, roll }, sink)
}

/// Frees a jailed token.
#[inline]
pub(crate) fn release(rules: &Rules, token: &mut Token, how: Release, sink: &mut impl EventSink) {
    token.jail_attempt = 0;
    if how == Release::Fine {
        sink.emit(Event::Fined(rules.jail.fine));
    }
    sink.emit(Event::Released(how));
}

/// Carries out an effect's operations and says where its action leads.
#[inline(always)]
fn apply_effect(
    rules: &Rules,
    from: SquareId,
    mut roll: Roll,
    effect: &Effect,
    sink: &mut impl EventSink,
) -> Course {
    let Effect { ref ops, action, ends_chain } = *effect;
    for &op in ops {
        match op {
            Op::MissTurns(turns) => roll.turns_to_miss = roll.turns_to_miss.max(turns),
            Op::RollAgain => roll.rolls_again = true,
            _ if op.gain() == Some(0) => {}
            _ => sink.emit(Event::Did(op)),
        }
    }
    // By far the commonest action, so it is spared the jump table.
    if let EffectAction::Draw(deck) = action {
        return Course { heading: Heading::Draw(deck), ends_chain, roll };
    }
    if sink.walks(from, effect, roll) {
        return Course { heading: Heading::Walk, ends_chain, roll };
    }
    let (heading, stride) = rules.heading_along(roll.route, from, action, roll.stride);
    Course { heading, ends_chain, roll: Roll { stride, ..roll } }
}

/// Moves from arrival to arrival. Valid rules have no endless chain, so this ends.
#[inline(always)]
fn follow(rules: &Rules, token: &mut Token, mut course: Course, sink: &mut impl EventSink) -> Next {
    while let Heading::To(Stop { square, laps }) = course.heading {
        sink.emit(Event::Moved { from: token.square, to: square });
        if laps > 0 {
            sink.emit(Event::Salary { laps, each: rules.money.salary });
        }
        token.square = square;
        if course.ends_chain {
            sink.emit(Event::SkippedEffects);
        }
        let effect = &rules.effects[square];
        if effect.is_blank() | course.ends_chain {
            return rest(rules, token, &course.roll, sink);
        }
        if sink.stops_on_arrival(course.roll) {
            return Next::Rest(None);
        }
        course = apply_effect(rules, square, course.roll, effect, sink);
    }
    match course.heading {
        Heading::Draw(deck) => return Next::Card(deck, course.roll),
        Heading::Choose(choice) => return Next::Choice(choice, course.roll),
        Heading::Jail => return send_to_jail(rules, token, rules.jail.ends_turn, sink),
        Heading::Swap(rival) => {
            rest(rules, token, &course.roll, sink);
            return Next::Rest(Some(rival));
        }
        Heading::Walk => return Next::Rest(None),
        Heading::Blocked => sink.emit(Event::Blocked { on: token.square }),
        Heading::Stay | Heading::To(_) => {}
    }
    rest(rules, token, &course.roll, sink)
}

#[inline(always)]
fn send_to_jail(
    rules: &Rules,
    token: &mut Token,
    ends_turn: bool,
    sink: &mut impl EventSink,
) -> Next {
    // The loader also runs this on rules that lack their jail, to find all their faults at once.
    let jail = rules.jail.square.unwrap_or(token.square);
    sink.emit(Event::Jailed { from: token.square, to: jail });
    token.square = jail;
    token.jail_attempt = 1;
    token.turns_to_miss = 0;
    if ends_turn {
        token.end_turn();
    }
    rest(rules, token, &Roll::default(), sink)
}

/// Ends a roll where its token stands. A copy of `roll` would stall on the writes of its fields.
#[inline(always)]
pub(crate) fn rest(
    rules: &Rules,
    token: &mut Token,
    roll: &Roll,
    sink: &mut impl EventSink,
) -> Next {
    // On a route it is the whole team that finishes.
    if token.has_finished(rules) && roll.route.is_none() {
        token.rolls_again = false;
        token.turns_to_miss = 0;
        sink.emit(Event::Finished);
    } else if roll.turns_to_miss > token.turns_to_miss {
        token.turns_to_miss = roll.turns_to_miss;
        token.end_turn();
        sink.emit(Event::LostTurns(roll.turns_to_miss));
    } else if roll.rolls_again {
        token.rolls_again = token.turns_to_miss == 0;
    }
    Next::Rest(None)
}
