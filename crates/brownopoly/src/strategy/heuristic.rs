//! The configurable bot: buying, bidding, building, jail and debts.

use std::hint::select_unpredictable;

use super::moving::choose_move;
use super::outlook::Outlook;
use super::parameters::{JailPolicy, Parameters};
use super::trading::{NO_PRICE, Trading};
use crate::game::{Action, Capacity, CompiledRules, DeedSet, Deeds, Question, View};
use crate::ids::{DeedId, Seat};
use crate::rules::{HOTEL, Wealth};
use crate::valuation::Temper;

#[derive(Clone, Debug)]
pub(super) struct HeuristicBot {
    parameters: Parameters,
    /// The part of the reserve that does not depend on the state of the board.
    fixed_reserve: i64,
    pub(super) proposes_trades: bool,
    /// The most levels that it builds on a street.
    pub(super) top_level: u8,
    pub(super) trading: Trading,
}

impl HeuristicBot {
    /// `before` gives its memory, if it is a bot whose game is over.
    pub(super) fn new(parameters: Parameters, rules: &CompiledRules, before: Option<Self>) -> Self {
        let share_of_start = rules.opening_cash.of(Seat::FIRST) * parameters.reserve_percent / 100;
        Self {
            parameters,
            fixed_reserve: parameters.reserve.max(share_of_start),
            top_level: match parameters.build_up_to {
                HOTEL => HOTEL,
                houses => houses.min(rules.hotel_level() - 1),
            },
            proposes_trades: parameters.trade && !rules.house_rules.no_trading,
            trading: Trading::new(parameters, before.map(|bot| bot.trading)),
        }
    }

    pub(super) fn without_offers(self) -> Self {
        Self { proposes_trades: false, ..self }
    }

    /// The engine knows the question where it asks, so only that arm is compiled there.
    #[inline(always)]
    pub(super) fn decide<S: DeedSet>(
        &mut self,
        view: View<'_, S>,
        seat: Seat,
        question: Question,
    ) -> Option<Action> {
        let rules = view.rules;
        let cash = view.spendable(seat);
        let spare = || cash - self.reserve(view, seat);
        let for_deeds = || if self.parameters.buy_from_reserve { cash } else { spare() };
        let bid = |most: i64, least: i64| {
            if most >= least { Action::Bid { amount: most } } else { Action::Decline }
        };
        let percent_of = |worth: i64| {
            let percent = self.parameters.bid_percent;
            (worth / 100)
                .saturating_mul(percent)
                .saturating_add(worth % 100 * percent / 100)
                .min(cash)
        };
        Some(match question {
            Question::Manage if rules.goal.rounds.is_some() => {
                self.manage_against_the_clock(view, seat)
            }
            Question::Manage => self.manage(view, seat, None),
            Question::Buy { square } => {
                let deed = rules.deed(rules.deed_on(square));
                let is_good = self.outlook(view).is_none()
                    || self.trading.worth(view, seat, deed.id) >= deed.price;
                if is_good && for_deeds() >= deed.price { Action::Buy } else { Action::Decline }
            }
            Question::Bid { square } => {
                let worth = self.trading.worth(view, seat, rules.deed_on(square));
                bid(percent_of(worth).min(for_deeds()), 1)
            }
            Question::BidBuilding { least, .. } => bid(
                percent_of(least.saturating_add(least / 2)).min(least.max(spare())),
                least.max(1),
            ),
            Question::Jail => self.in_jail(view, seat),
            Question::Choose { amount, alternative: Some(other) } if other < amount => {
                Action::Alternative
            }
            Question::Choose { .. } => Action::Pay,
            Question::Debt { .. } => raise_money(view, seat)?,
            Question::TakeOver { square } => {
                if rules.deed(rules.deed_on(square)).cost_to_lift <= spare()
                    && self.outlook(view).is_none_or(Outlook::lifts_mortgages)
                {
                    Action::Lift { square }
                } else {
                    Action::Keep
                }
            }
            Question::Trade if self.parameters.trade && self.trading.likes_offer(view) => {
                Action::Accept
            }
            Question::Trade => Action::Decline,
            Question::Demand { hotel } => {
                let Capacity { count: room, lowest_price: cost } = view.capacity(seat, hotel);
                let affordable = (spare() / cost.max(1)).clamp(0, room.into()) as u32;
                let builds_them =
                    self.parameters.build_up_to > 4 * u8::from(hotel) && !self.is_late(view);
                Action::Want { count: if builds_them { affordable } else { 0 } }
            }
            Question::Place { hotel } => place(view, seat, hotel)?,
            Question::Bus { .. } | Question::Triple | Question::Pick { .. } => {
                choose_move(view, (seat, Temper::Even), question, &|deed| {
                    self.trading.worth(view, seat, deed)
                })?
            }
        })
    }

    fn outlook<S: DeedSet>(&self, view: View<'_, S>) -> Option<Outlook> {
        Outlook::of(view, self.parameters.horizon)
    }

    pub(super) fn is_late<S: DeedSet>(&self, view: View<'_, S>) -> bool {
        self.outlook(view).is_some_and(Outlook::is_late)
    }

    /// Manages in a game with a last round, which may mean selling off.
    #[inline(never)]
    fn manage_against_the_clock<S: DeedSet>(&mut self, view: View<'_, S>, seat: Seat) -> Action {
        let outlook = self.outlook(view);
        let sale = outlook.and_then(|outlook| outlook.sell_off(view, seat));
        match sale.unwrap_or_else(|| self.manage(view, seat, outlook)) {
            // Nothing would wake it in time to sell.
            Action::Wait { .. } if view.rules.goal.richest_by == Wealth::Cash => Action::Done,
            action => action,
        }
    }

    #[inline(always)]
    pub(super) fn reserve<S: DeedSet>(&self, view: View<'_, S>, seat: Seat) -> i64 {
        if self.parameters.reserve_for_rent {
            self.fixed_reserve.max(highest_rent(view, seat))
        } else {
            self.fixed_reserve
        }
    }

    /// Trades, builds or lifts a mortgage, or else waits for the cash that one of those needs.
    #[inline(always)]
    fn manage<S: DeedSet>(
        &mut self,
        view: View<'_, S>,
        seat: Seat,
        outlook: Option<Outlook>,
    ) -> Action {
        let (rules, property) = (view.rules, &view.game.property);
        let spare = view.spendable(seat) - self.reserve(view, seat);
        let mut cheapest = NO_PRICE;
        if self.proposes_trades && !outlook.is_some_and(Outlook::is_late) {
            match self.trading.propose(view, seat, spare) {
                Ok(trade) => return Action::Offer(trade),
                Err(cost) => cheapest = cost,
            }
        }
        let values = rules.valuations.groups();
        let mut best = u32::MAX;
        for first in view.groups_to_build_on(seat) {
            let limit = self.top_level;
            if limit < HOTEL
                && property.group_levels(first) >= u32::from(first.group_size) * u32::from(limit)
            {
                continue;
            }
            // None of this can be predicted, so it has no branches.
            let level = property.lowest_level(rules, first);
            let rank = values.ranks[first.id][usize::from(level % 8)];
            let is_affordable = first.house_cost <= spare;
            let is_in_stock = property.supply.of_kind(level + 1 == rules.hotel_level()) > 0;
            best = best.min(select_unpredictable(is_affordable & is_in_stock, rank, u32::MAX));
            cheapest =
                cheapest.min(select_unpredictable(is_affordable, cheapest, first.house_cost));
        }
        let pays = |&&(first, level): &&(DeedId, u8)| {
            outlook.is_none_or(|outlook| {
                outlook.is_worth_building(
                    view,
                    values.groups[rules.deed(first).group].yields[usize::from(level)],
                )
            })
        };
        if let Some(&(first, level)) = values.steps.get(best as usize).filter(pays) {
            // The last of the lowest streets, since later ones tend to earn more.
            let street = property.above(level).last_missing(&rules.deed(first).members);
            let street = rules.deed(street.expect("some street is the lowest"));
            return Action::Build { square: street.square.index() };
        }
        let mortgaged = property.of(seat).and(&property.mortgaged);
        if !mortgaged.is_empty()
            && outlook.is_none_or(Outlook::lifts_mortgages)
            && let Some(deed) =
                rules.by_price.first_of(mortgaged.preferring(&property.in_whole_group))
        {
            let deed = rules.deed(deed);
            if deed.cost_to_lift <= spare {
                return Action::Lift { square: deed.square.index() };
            }
            cheapest = cheapest.min(deed.cost_to_lift);
        }
        Action::Wait { cash: cheapest + self.fixed_reserve + rules.min_cash }
    }

    #[inline(always)]
    fn in_jail<S: DeedSet>(&self, view: View<'_, S>, seat: Seat) -> Action {
        let leaves = !self.is_late(view)
            && match self.parameters.jail {
                JailPolicy::Leave => true,
                JailPolicy::Stay => false,
                JailPolicy::Adaptive => {
                    !(&view.rules.first_deeds).without(&view.property.in_sold_out_group).is_empty()
                }
            };
        let has_card = view.state.cards.held_by(seat) > 0;
        // A last throw that fails costs the fine.
        let jail = view.rules.jail;
        let risks_fine =
            view.state.players[seat].token.jail_attempt >= jail.attempts && jail.fine > 0;
        if has_card && (leaves || risks_fine) {
            Action::UseCard
        } else if leaves {
            Action::PayFine
        } else {
            Action::Roll
        }
    }
}

#[inline(never)]
fn highest_rent<S: DeedSet>(view: View<'_, S>, seat: Seat) -> i64 {
    let highest_throw = view.rules.dice.longest_throw().into();
    let others = view.property.sold.without(view.property.of(seat));
    others.iter().map(|deed| view.rent(deed, highest_throw).min(i64::MAX / 4)).max().unwrap_or(0)
}

/// Puts a building where it pays best.
#[inline(never)]
pub(super) fn place<S: DeedSet>(view: View<'_, S>, seat: Seat, hotel: bool) -> Option<Action> {
    let (rules, property) = (view.rules, &view.game.property);
    let open = property.of(seat).iter().filter(|&deed| {
        property.next_is_hotel(deed) == hotel && view.may_build(seat, deed).is_ok()
    });
    let best = open.max_by_key(|&deed| {
        rules.valuations.groups().groups[rules.deed(deed).group].yields
            [usize::from(property.level(deed))]
    })?;
    Some(Action::Build { square: rules.deed(best).square.index() })
}

/// Mortgages lone deeds first, then whole groups without buildings, and then sells buildings.
#[inline(always)]
pub(super) fn raise_money<S: DeedSet>(view: View<'_, S>, seat: Seat) -> Option<Action> {
    let (rules, property) = (view.rules, &view.game.property);
    let own = property.of(seat);
    let bare = own.without(&property.mortgaged).without(&property.in_built_group);
    if !bare.is_empty() && !rules.house_rules.no_mortgages {
        let deed =
            rules.by_price.first_of(bare.preferring(bare.without(&property.in_whole_group)))?;
        return Some(Action::Mortgage { square: rules.deed(deed).square.index() });
    }
    let street = rules.by_price.first_of(own.and(&property.to_sell_from))?;
    Some(Action::Sell { square: rules.deed(street).square.index() })
}
