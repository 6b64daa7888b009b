//! The bot `champion`. It estimates its chance to win, and takes the action that raises that most.

mod accounts;
mod bargaining;
mod buying;
mod estate;
mod estimate;
mod managing;
mod outcome;
mod shortcuts;
mod terms;
mod weights;

use std::sync::Arc;

use self::bargaining::Bargaining;
use self::buying::Sale;
use self::estimate::Estimate;
pub(super) use self::estimate::Memory;
use self::managing::{cheapest_spare, next_site};
use self::shortcuts::plain_answer;
pub(super) use self::weights::Weights;
use super::moving::{choose_move, move_team};
use super::outlook::Outlook;
use super::plain::{bid, usual_answer};
use crate::game::{Action, CompiledDeed, DeedSet, Deeds, Question, View};
use crate::ids::{DeedId, Seat};
use crate::limits::SEATS;
use crate::rules::Wealth;
use crate::valuation::{PRICE, Temper};

#[derive(Clone, Debug)]
pub(super) struct Champion {
    weights: Arc<Weights>,
    bargaining: Bargaining,
    /// The hash of owners at its last search for trades, and the round of the next.
    searched: (u64, u32),
    /// What it saw when it last managed its property.
    seen: Option<Moment>,
    /// Whether it found nothing to do then.
    is_done: bool,
    /// It lifts no mortgage in the round in which it chose to take one.
    borrowed_in_round: u32,
    /// A street of the group that it is building on, and the further houses that it has decided on.
    run: (DeedId, u8),
}

/// As long as this stays the same, so do its plans.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Moment {
    owners: u64,
    cash: i64,
    round: u32,
    is_to_roll: bool,
}

impl Champion {
    /// `before` gives its memory, if it is a bot whose game is over.
    pub(super) fn new(weights: &Arc<Weights>, before: Option<Box<Self>>) -> Box<Self> {
        let mut bargaining = before.map(|bot| bot.bargaining).unwrap_or_default();
        bargaining.clear();
        Box::new(Self {
            weights: weights.clone(),
            bargaining,
            searched: (0, 0),
            seen: None,
            is_done: false,
            borrowed_in_round: 0,
            run: Default::default(),
        })
    }

    #[inline(never)]
    pub(super) fn decide<S: DeedSet>(
        &mut self,
        view: View<'_, S>,
        seat: Seat,
        question: Question,
        memory: &mut Memory,
    ) -> Option<Action> {
        match question {
            Question::Manage => Some(self.manage(view, seat, memory)),
            _ if let Some(action) = plain_answer(view, seat, question, self.weights.habits) => {
                Some(action)
            }
            Question::Buy { square } | Question::Bid { square } => {
                let (estimate, overview) = Estimate::with_overview(view, &self.weights, memory);
                let deed = view.rules.deed(view.rules.deed_on(square));
                let sale = Sale::new(&estimate, overview, seat, deed);
                Some(if question == (Question::Buy { square }) { sale.buy() } else { sale.bid() })
            }
            Question::Trade => {
                let (estimate, overview) = Estimate::with_overview(view, &self.weights, memory);
                Some(self.bargaining.answer(&estimate, overview))
            }
            _ => Self::decide_alone(&Estimate::new(view, &self.weights, memory), seat, question),
        }
    }

    /// Answers a question that concerns only its own strength.
    fn decide_alone<S: DeedSet>(
        estimate: &Estimate<'_, S>,
        seat: Seat,
        question: Question,
    ) -> Option<Action> {
        let view = estimate.view;
        let tables = estimate.valuer.tables;
        let deed_on = |square| view.rules.deed(view.rules.deed_on(square));
        let own = || estimate.standing(seat);
        let best_building = |hotel: bool| {
            let fits = |deed: &CompiledDeed| {
                view.property.next_is_hotel(deed.id) == hotel
                    && view.may_build(seat, deed.id).is_ok()
            };
            estimate.best_building(&own(), fits)
        };
        Some(match question {
            Question::Debt { .. } => estimate.raise_money(&own())?,
            Question::Jail => in_jail(estimate, seat),
            Question::TakeOver { square } => {
                let deed = deed_on(square);
                let keeping = estimate.gain(&own(), deed, estimate.points(deed.interest), |_| {});
                let lifts = estimate.gain_of_lifting(&own(), deed) > keeping;
                if lifts { Action::Lift { square } } else { Action::Keep }
            }
            Question::Demand { hotel } => {
                let builds = best_building(hotel).is_some_and(|it| it.gain > 0);
                Action::Want { count: view.capacity(seat, hotel).count * u32::from(builds) }
            }
            Question::BidBuilding { hotel, least } => {
                let most =
                    best_building(hotel).map_or(0, |it| it.deed.house_cost + tables.money(it.gain));
                bid(most.min(view.spendable(seat)), least.max(1))
            }
            Question::Place { hotel } => match best_building(hotel) {
                Some(best) => Action::Build { square: best.deed.square.index() },
                None => usual_answer(view, seat, question, 0)?,
            },
            Question::Pick { options } if view.rules.has_teams() => {
                move_team(view, options, Temper::Even, true)?
            }
            Question::Bus { .. } | Question::Triple | Question::Pick { .. } => {
                let own = own();
                choose_move(view, (seat, Temper::Even), question, &|id| {
                    tables.money(estimate.gain(&own, view.rules.deed(id), 0, |share| {
                        share.add(1, tables.prices[id], false);
                        share.unsold -= 1;
                    }))
                })?
            }
            _ => usual_answer(view, seat, question, 0)?,
        })
    }

    fn manage<S: DeedSet>(&mut self, view: View<'_, S>, seat: Seat, memory: &mut Memory) -> Action {
        let state = &view.game.state;
        let counts_cash = view.rules.goal.richest_by == Wealth::Cash;
        let outlook = Outlook::of(view, 1).filter(|_| counts_cash);
        if let Some(outlook) = outlook {
            return outlook.sell_off(view, seat).unwrap_or(Action::Done);
        }
        if let Some(step) = self.next_of_run(view, seat) {
            return step;
        }
        self.run.1 = 0;
        let now = Moment {
            owners: state.ownership_hash,
            cash: state.players[seat].cash,
            // Its own rounds start once it has rolled, which is the time to build.
            round: state.turn.round + u32::from(seat < state.turn.clock),
            is_to_roll: state.turn.mover == seat,
        };
        self.bargaining.note_answer(now.owners, self.weights.habits);
        if self.seen.replace(now) != Some(now) {
            self.bargaining.break_off();
            self.is_done = false;
        }
        if !self.is_done {
            if let Some(action) = self.next_action(view, seat, now, memory) {
                return action;
            }
            self.is_done = true;
        }
        let property = &view.game.property;
        let has_room = !property.of(seat).and(&property.open_groups).is_empty();
        if has_room || (counts_cash && view.rules.goal.rounds.is_some()) {
            return Action::Done;
        }
        Action::Wait { cash: now.cash + view.rules.valuations.rents().money(PRICE / 2).max(1) }
    }

    /// The next house of a run, or a mortgage for it. A run ends if anything comes between two of its houses.
    fn next_of_run<S: DeedSet>(&mut self, view: View<'_, S>, seat: Seat) -> Option<Action> {
        let left = std::mem::take(&mut self.run.1).checked_sub(1)?;
        let group = view.property.of(seat).has(self.run.0).then(|| view.rules.deed(self.run.0))?;
        let street = next_site(view, group).filter(|_| !view.state.turn.is_first_action())?;
        if view.spendable(seat) < street.house_cost {
            self.run.1 = left + 1;
            return cheapest_spare(view, seat);
        }
        view.may_build(seat, street.id).ok()?;
        self.run.1 = left;
        Some(Action::Build { square: street.square.index() })
    }

    fn next_action<S: DeedSet>(
        &mut self,
        view: View<'_, S>,
        seat: Seat,
        now: Moment,
        memory: &mut Memory,
    ) -> Option<Action> {
        let property = &view.game.property;
        let is_due = self.searched.0 != now.owners || now.round >= self.searched.1;
        if is_due && !view.rules.house_rules.no_trading {
            self.searched = (now.owners, now.round + self.weights.habits.search_every);
            self.bargaining.find_exchanges(view, seat, &self.weights);
        }
        if self.bargaining.has_business() {
            let (estimate, overview) = Estimate::with_overview(view, &self.weights, memory);
            self.bargaining.weigh_all(&estimate, overview, seat);
            if let Some(offer) = self.bargaining.next_offer(&estimate, &overview.chances) {
                return Some(offer);
            }
        }
        let has_choices = |deeds: &S| !property.of(seat).and(deeds).is_empty();
        // It is asked again after its own roll, and knows more then.
        if now.is_to_roll
            || !(has_choices(&property.open_groups) || has_choices(&property.mortgaged))
        {
            return None;
        }
        let estimate = Estimate::new(view, &self.weights, memory);
        if !estimate.can_pay_for_anything(seat) {
            return None;
        }
        let own = estimate.standing(seat);
        if let Some(best) = estimate.best_building(&own, |_| true).filter(|it| it.gain > 0) {
            let action = estimate.step_to_build(&own, best.deed)?;
            if matches!(action, Action::Mortgage { .. }) {
                self.borrowed_in_round = now.round;
                self.run = (best.deed.id, self.weights.habits.mortgages_cheapest.into());
            } else if matches!(action, Action::Build { .. }) {
                self.run = (best.deed.id, estimate.further_houses(&own, &best));
            }
            return Some(action);
        }
        estimate.best_lift(&own).filter(|_| self.borrowed_in_round != now.round)
    }
}

/// Each seat's strength, in points.
pub(super) fn strengths<S: DeedSet>(
    view: View<'_, S>,
    weights: &Weights,
    memory: &mut Memory,
) -> [i64; SEATS] {
    let (_, overview) = Estimate::with_overview(view, weights, memory);
    std::array::from_fn(|seat| overview.chances.strength(Seat::new(seat)))
}

fn in_jail<S: DeedSet>(estimate: &Estimate<'_, S>, seat: Seat) -> Action {
    let (view, jail) = (estimate.view, estimate.view.rules.jail);
    let has_card = view.state.cards.held_by(seat) > 0;
    // A last throw that fails costs the fine.
    let risks_fine = view.state.players[seat].token.jail_attempt >= jail.attempts && jail.fine > 0;
    if has_card && (risks_fine || estimate.leaves_jail(seat, 0)) {
        Action::UseCard
    } else if view.may_pay_fine(seat).is_ok() && estimate.leaves_jail(seat, jail.fine) {
        Action::PayFine
    } else {
        Action::Roll
    }
}
