//! What a roll does. Doubles, jail, salary and the chaining of effects are written only here.
//!
//! Chance is the caller's business. [`throw`] and [`card`] each apply one outcome to a [`Token`]
//! and say what the roll [waits](Next) for, so the same code serves a log, a random walk and a
//! solver that lists all outcomes.

mod dealer;
mod event;
mod slips;

pub(crate) use dealer::{Dealer, Thrower};
pub(crate) use event::{Arrival, Event, Purse, Release, Sink};
pub(crate) use slips::{Play, RunSlip};

use crate::rules::{Action, Effect, End, Leave, Route, Rules, Throw};

/// All that the rules remember about a player's movement. The default stands at the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Token {
    pub(crate) square: u32,
    /// Doubles in a row, counted only if the rules care.
    pub(crate) run: u16,
    /// 0 when free. In jail, the number of the next attempt to leave.
    pub(crate) attempt: u16,
    /// Whether the turn goes on after this roll.
    pub(crate) rolls_again: bool,
}

impl Token {
    #[inline]
    pub(crate) fn is_jailed(&self) -> bool {
        self.attempt > 0
    }

    /// Who rolls next, once `mover` has made the roll that left this token.
    #[inline(always)]
    pub(crate) fn next_mover(&self, mover: usize, players: usize) -> usize {
        let next = mover + usize::from(!self.rolls_again);
        std::hint::select_unpredictable(next == players, 0, next)
    }

    /// Whether a resting token has finished a race.
    #[inline]
    pub(crate) fn has_finished(&self, rules: &Rules) -> bool {
        rules.end != End::Loop && self.square == rules.last_square()
    }

    /// The token that makes the next roll in the long run, where a finished race starts again.
    #[inline]
    pub(crate) fn restarted(self, rules: &Rules) -> Self {
        if self.has_finished(rules) { Self::default() } else { self }
    }
}

/// What a roll needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Next {
    /// A card from this deck.
    Card(u32),
    /// Nothing: the token rests and the roll is over.
    Rest,
}

/// Starts a roll, for a player who leaves jail the way `jail.leave` says.
#[inline(always)]
pub(crate) fn throw(rules: &Rules, token: &mut Token, dice: Throw, sink: &mut impl Sink) -> Next {
    if token.is_jailed() && rules.jail.leave == Leave::Pay {
        release(rules, token, Release::Fine, sink);
    }
    throw_as_placed(rules, token, dice, sink)
}

/// Starts a roll, for a player who has had the chance to buy their way out of jail.
#[inline(always)]
pub(crate) fn throw_as_placed(
    rules: &Rules,
    token: &mut Token,
    dice: Throw,
    sink: &mut impl Sink,
) -> Next {
    sink.tell(Event::Threw(dice));
    if token.is_jailed() {
        token.rolls_again = false;
        if dice.double {
            release(rules, token, Release::Double, sink);
        } else if token.attempt >= rules.jail.attempts {
            release(rules, token, Release::Fine, sink);
        } else {
            sink.tell(Event::StayedInJail { attempt: token.attempt });
            token.attempt += 1;
            return rest(rules, token, sink);
        }
    } else {
        token.rolls_again = dice.double & rules.doubles.roll_again;
        if let Some(limit) = rules.doubles.jail_after {
            token.run = (token.run + 1) * u16::from(dice.double);
            if token.run >= limit {
                sink.tell(Event::TooManyDoubles(limit));
                return imprison(rules, token, true, sink);
            }
        }
    }
    follow(rules, token, rules.forwards(token.square, dice.total), sink)
}

/// Goes on with a roll that waits for a card: `card` is an index into the deck's `cards`.
#[inline(always)]
pub(crate) fn card(
    rules: &Rules,
    token: &mut Token,
    deck: u32,
    card: u32,
    sink: &mut impl Sink,
) -> Next {
    sink.tell(Event::Drew { deck, card });
    let effect = &rules.decks[deck as usize].cards[card as usize].effect;
    if effect.is_blank() {
        return rest(rules, token, sink);
    }
    let route = meet(rules, token, effect, sink);
    follow(rules, token, route, sink)
}

/// Frees a jailed token.
#[inline]
pub(crate) fn release(rules: &Rules, token: &mut Token, how: Release, sink: &mut impl Sink) {
    token.attempt = 0;
    if how == Release::Fine {
        sink.tell(Event::Fined(rules.jail.fine));
    }
    sink.tell(Event::Released(how));
}

/// Settles an effect's money and says where its action leads.
#[inline(always)]
fn meet(rules: &Rules, token: &Token, effect: &Effect, sink: &mut impl Sink) -> Route {
    if let Some(deal) = effect.deal {
        sink.tell(Event::Dealt(deal));
    }
    if effect.pay > 0 {
        sink.tell(Event::Paid(effect.pay));
    }
    if effect.collect > 0 {
        sink.tell(Event::Collected(effect.collect));
    }
    match effect.action {
        // By far the commonest action, so it is spared the jump table.
        Action::Draw(deck) => Route::Draw(deck),
        action => rules.route(token.square, action),
    }
}

/// Moves from arrival to arrival. Valid rules have no endless chain, so this ends.
#[inline(always)]
fn follow(rules: &Rules, token: &mut Token, mut route: Route, sink: &mut impl Sink) -> Next {
    while let Route::To { square, laps } = route {
        sink.tell(Event::Moved { from: token.square, to: square });
        if laps > 0 {
            sink.tell(Event::Salary { laps, each: rules.money.salary });
        }
        token.square = square;
        let effect = &rules.effects[square as usize];
        if effect.is_blank() {
            return rest(rules, token, sink);
        }
        route = meet(rules, token, effect, sink);
    }
    match route {
        Route::Draw(deck) => return Next::Card(deck),
        Route::Jail => return imprison(rules, token, rules.jail.ends_turn, sink),
        Route::Blocked => sink.tell(Event::Blocked { on: token.square }),
        Route::Stay | Route::To { .. } => {}
    }
    rest(rules, token, sink)
}

#[inline(always)]
fn imprison(rules: &Rules, token: &mut Token, ends_turn: bool, sink: &mut impl Sink) -> Next {
    let jail = rules.jail.square.expect("valid rules that jail a player have a jail");
    sink.tell(Event::Jailed { from: token.square, to: jail });
    token.square = jail;
    token.attempt = 1;
    if ends_turn {
        token.run = 0;
        token.rolls_again = false;
    }
    rest(rules, token, sink)
}

#[inline(always)]
fn rest(rules: &Rules, token: &mut Token, sink: &mut impl Sink) -> Next {
    if token.has_finished(rules) {
        token.rolls_again = false;
        sink.tell(Event::Finished);
    }
    Next::Rest
}
