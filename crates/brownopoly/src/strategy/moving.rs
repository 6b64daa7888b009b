//! Where a built-in bot moves when it has the choice.

use crate::game::{Action, DeedSet, Deeds, Question, View};
use crate::ids::{DeedId, Seat, SquareId};
use crate::rules::{Alternative, Op, Payee, Rent};
use crate::turn::{self, Event, EventSink, Next, Roll, RollEnd, Token};
use crate::valuation::{Landing, Lookahead, Temper};

/// What it is worth in a race to win or to go bankrupt. Cash only decides between equal options.
const TURNS_FOR_THE_GAME: f64 = 1000.0;
const TURNS_FOR_A_COIN: f64 = 1e-9;

/// What the bot would pay for a deed of the bank's.
type WorthOfDeed<'a> = &'a dyn Fn(DeedId) -> i64;

/// Answers a question about where to move.
#[inline(never)]
pub(super) fn choose_move<S: DeedSet>(
    view: View<'_, S>,
    (seat, temper): (Seat, Temper),
    question: Question,
    worth_of_deed: WorthOfDeed<'_>,
) -> Option<Action> {
    let mover = Mover { view, seat, temper, worth_of_deed, from: view.state.turn.moved_from };
    match question {
        Question::Bus { first, second } => {
            best_move(mover, &mut [first + second, first, second].into_iter())
        }
        Question::Pick { options } if view.rules.has_teams() => {
            move_team(view, options, temper, false)
        }
        Question::Pick { options } => best_option(mover, options),
        _ => best_move(mover, &mut (1..=view.rules.size() as u32)),
    }
}

/// Picks a token or an option in a race of teams. With `looks_on` it allows for the next roll.
#[inline(never)]
pub(super) fn move_team<S: DeedSet>(
    view: View<'_, S>,
    options: u32,
    temper: Temper,
    looks_on: bool,
) -> Option<Action> {
    let (rules, race) = (view.rules, view.state.race(Some(Question::Pick { options })));
    let option =
        rules.valuations.teams(rules).best_option(rules, &race, options, temper, looks_on)?;
    Some(Action::Pick { option })
}

/// The first of some moves forwards that is worth the most.
fn best_move<S: DeedSet>(
    mover: Mover<'_, S>,
    moves: &mut dyn Iterator<Item = u32>,
) -> Option<Action> {
    let Mover { view, seat, .. } = mover;
    let roll = Roll::after_throw(view.rules, view.state.turn.throw_total);
    let from = view.state.players[seat].token.square;
    let step = |steps, token: &mut _, sink: &mut _| {
        turn::move_further(view.rules, token, roll, steps, sink)
    };
    Mover { from, ..mover }.best(moves, &step).map(|steps| Action::Move { steps })
}

/// The first option of a square or a card that is worth the most.
fn best_option<S: DeedSet>(mover: Mover<'_, S>, options: u32) -> Option<Action> {
    let view = mover.view;
    let (choice, roll) = view.state.turn.choice;
    let step = |option, token: &mut _, sink: &mut _| {
        turn::choose(view.rules, token, roll, choice, option, sink)
    };
    mover.best(&mut (0..options), &step).map(|option| Action::Pick { option })
}

/// Whether to pay an amount, or to draw the card that is offered in its place. No deed counts.
pub(crate) fn pay_or_draw<S: DeedSet>(
    view: View<'_, S>,
    seat: Seat,
    amount: i64,
    temper: Temper,
) -> Option<Action> {
    let worth_of_deed = &|_| Default::default();
    let turn = &view.state.turn;
    let step = |draws, _: &mut Token, sink: &mut Landing| {
        if let (1, Alternative::Draw(deck)) = (draws, turn.offered) {
            return Next::Card(deck, Roll::after_throw(view.rules, turn.throw_total));
        }
        sink.emit(Event::Did(Op::Pay { amount, to: Payee::Bank }));
        Next::Rest(None)
    };
    let draws =
        Mover { view, seat, temper, worth_of_deed, from: turn.moved_from }.best(&mut (0..2), &step);
    Some(if draws? == 1 { Action::Alternative } else { Action::Pay })
}

struct Mover<'a, S: DeedSet> {
    view: View<'a, S>,
    seat: Seat,
    temper: Temper,
    worth_of_deed: WorthOfDeed<'a>,
    /// Where the move began.
    from: SquareId,
}

impl<S: DeedSet> Mover<'_, S> {
    fn best(
        &self,
        answers: &mut dyn Iterator<Item = u32>,
        step: &dyn Fn(u32, &mut Token, &mut Landing) -> Next,
    ) -> Option<u32> {
        let lookahead = Lookahead {
            rules: self.view.rules,
            worth: &|landing| self.worth(landing),
            temper: self.temper,
        };
        let token = self.view.state.players[self.seat].token;
        let worth = |answer| lookahead.worth_of(token, &|token, sink| step(answer, token, sink));
        let best = answers.map(|answer| (answer, worth(answer))).min_by(|a, b| b.1.total_cmp(&a.1));
        best.map(|(answer, _)| answer)
    }

    /// In a race that is the lead in turns, and otherwise cash.
    fn worth(&self, landing: &Landing) -> f64 {
        let (rules, players) = (self.view.rules, &self.view.state.players);
        let end = RollEnd { from: self.from, swap_with: landing.swap_with };
        let tokens = self.view.state.tokens_after_meeting(
            rules,
            (self.seat, landing.token),
            end,
            &mut |_, _| {},
        );
        let own = &tokens[self.seat.index()];
        let rivals = f64::from(players.left - 1);
        let gain = landing.gain as f64 + landing.gain_from_each as f64 * rivals
            - self.view.repairs(self.seat, landing.repairs) as f64;
        if rules.goal.is_a_place() {
            let turns_left =
                |seat: Seat| rules.valuations.race(rules).turns_left(&tokens[seat.index()]);
            let others = players.seats().filter(|&seat| seat != self.seat && !players[seat].is_out);
            let lead =
                others.map(turns_left).sum::<f64>() / rivals.max(1.0) - turns_left(self.seat);
            let is_ruined =
                rules.money.min.is_none() && !self.view.can_raise(self.seat, -gain as i64);
            let result = if is_ruined { -1.0 } else { f64::from(own.has_finished(rules)) };
            return result * TURNS_FOR_THE_GAME + lead + gain * TURNS_FOR_A_COIN;
        }
        let fine = if own.is_jailed() { rules.jail.fine } else { 0 };
        let of_deed =
            if own.square == landing.token.square { self.worth_of_arrival(landing) } else { 0 };
        // A square further on is that much nearer to the next salary.
        let per_square = rules.money.salary as f64 / rules.size() as f64;
        let per_turn = per_square * f64::from(rules.dice.longest_throw().max(2)) / 2.0;
        // A jail card may never be needed.
        let of_cards = (landing.jail_cards * rules.jail.fine) as f64 / 2.0;
        gain + of_cards + of_deed as f64 - fine as f64
            + own.square.index() as f64 * per_square
            + own.turns_gained() * per_turn.max(1.0)
    }

    fn worth_of_arrival(&self, landing: &Landing) -> i64 {
        let view = self.view;
        let Some(square) = landing.arrival.square.map(|it| &view.rules.squares[it]) else {
            return 0;
        };
        let jackpot = if square.is_parking { view.state.pot } else { 0 };
        jackpot.saturating_add(square.deed.map_or(0, |deed| self.worth_of_visit(landing, deed)))
    }

    fn worth_of_visit(&self, landing: &Landing, deed: DeedId) -> i64 {
        let view = self.view;
        let price = view.rules.deed(deed).price;
        match view.property.owner(deed) {
            // The chance to buy counts for half the price, and for all that it adds to a group.
            None if price <= view.spendable(self.seat) => (self.worth_of_deed)(deed) - price / 2,
            Some(owner) if owner != self.seat && !view.forgoes_rent(owner) => {
                // This roll's throw also stands for a fresh one.
                let throw = view.state.turn.throw_total.into();
                let surcharge =
                    landing.arrival.surcharge.filter(|_| !view.property.mortgaged.has(deed));
                -match surcharge.map(|it| view.surcharged_rent(deed, owner, it)) {
                    None => view.rent(deed, throw),
                    Some(Rent::Flat(amount)) => amount,
                    Some(Rent::TimesThrow(each) | Rent::TimesFreshThrow(each)) => {
                        each.saturating_mul(throw)
                    }
                }
            }
            _ => 0,
        }
    }
}
