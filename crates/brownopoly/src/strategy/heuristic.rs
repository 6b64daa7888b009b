//! The configurable bot: buying, bidding, building, jail and debts.

use super::bot::{Bot, BotError};
use super::group_values::GroupValues;
use super::parameters::{JailPolicy, Parameters};
use super::trading::Trading;
use crate::game::{Action, Capacity, Decision, DeedState, Question, Table};
use crate::ids::{DeedId, Seat};
use crate::limits;
use crate::rules::{Deed, Rent};

pub(super) struct HeuristicBot<'a> {
    parameters: Parameters,
    group_values: &'a GroupValues,
    trading: Trading<'a>,
}

impl Bot for HeuristicBot<'_> {
    fn decide(
        &mut self,
        table: &Table,
        Decision { seat, question }: Decision,
    ) -> Result<Action, BotError> {
        let seat = Seat::new(seat);
        let cash = table.spendable(seat);
        let for_deeds = || {
            if self.parameters.buy_from_reserve { cash } else { cash - self.reserve(table, seat) }
        };
        let bid = |most: i64, least: i64| {
            if most >= least { Action::Bid { amount: most } } else { Action::Decline }
        };
        let percent_of = |worth: i64| {
            (i128::from(worth) * i128::from(self.parameters.bid_percent) / 100).min(cash.into())
                as i64
        };
        Ok(match question {
            Question::Manage => self.manage(table, seat),
            Question::Buy { square }
                if for_deeds() >= table.rules.deeds()[table.deed_on(square)].price =>
            {
                Action::Buy
            }
            Question::Buy { .. } => Action::Decline,
            Question::Bid { square } => bid(
                percent_of(self.trading.worth(table, seat, table.deed_on(square))).min(for_deeds()),
                1,
            ),
            Question::BidBuilding { least, .. } => bid(
                percent_of(least + least / 2).min(least.max(cash - self.reserve(table, seat))),
                least.max(1),
            ),
            Question::Jail => self.in_jail(table, seat),
            Question::Choose { amount, alternative: Some(other) } if other < amount => {
                Action::Alternative
            }
            Question::Choose { .. } => Action::Pay,
            Question::Debt { .. } => raise_money(table, seat),
            Question::TakeOver { square } => {
                let deed = &table.rules.deeds()[table.deed_on(square)];
                if cash - deed.cost_to_lift() >= self.reserve(table, seat) {
                    Action::Lift { square }
                } else {
                    Action::Keep
                }
            }
            Question::Trade if self.parameters.trade && self.trading.likes_offer(table) => {
                Action::Accept
            }
            Question::Trade => Action::Decline,
            Question::Demand { hotel } => {
                let Capacity { count: room, lowest_price: cost } = table.capacity(seat, hotel);
                let affordable =
                    ((cash - self.reserve(table, seat)) / cost.max(1)).clamp(0, room.into()) as u32;
                Action::Want {
                    count: if self.parameters.build_up_to > 4 * u8::from(hotel) {
                        affordable
                    } else {
                        0
                    },
                }
            }
            Question::Place { hotel } => {
                let open = table.deeds_of(seat).filter(|&(deed, ..)| {
                    table.next_is_hotel(deed) == hotel && table.may_build(seat, deed).is_ok()
                });
                let best = open.max_by_key(|(_, deed, state)| {
                    self.group_values.groups[deed.group].yields[usize::from(state.level)]
                });
                Action::Build {
                    square: best.ok_or("there is no street for the building")?.1.square.index(),
                }
            }
        })
    }
}

impl<'a> HeuristicBot<'a> {
    pub(super) fn new(parameters: Parameters, group_values: &'a GroupValues) -> Self {
        Self { parameters, group_values, trading: Trading::new(parameters, group_values) }
    }

    /// The part of the reserve that does not depend on the state of the board.
    #[inline]
    fn fixed_reserve(&self, table: &Table) -> i64 {
        self.parameters
            .reserve
            .max(table.rules.money().start * self.parameters.reserve_percent / 100)
    }

    #[inline]
    fn reserve(&self, table: &Table, seat: Seat) -> i64 {
        let for_rent = if self.parameters.reserve_for_rent { highest_rent(table, seat) } else { 0 };
        self.fixed_reserve(table).max(for_rent)
    }

    /// Trades, builds or lifts a mortgage, or else waits for the cash that one of those needs.
    fn manage(&mut self, table: &Table, seat: Seat) -> Action {
        let spare = table.spendable(seat) - self.reserve(table, seat);
        let mut cheapest = i64::MAX / 2;
        if self.parameters.trade && !table.rules.house_rules().no_trading {
            match self.trading.propose(table, seat, spare) {
                Ok(offer) => return offer,
                Err(cost) => cheapest = cheapest.min(cost),
            }
        }
        let mut best: Option<(i64, DeedId)> = None;
        for &id in &table.players[seat].groups {
            let group = &table.rules.groups()[id];
            let totals = &table.group_totals[id];
            let valued = &self.group_values.groups[id];
            let size = group.deeds.len() as u32;
            let top = valued.top.min(self.parameters.build_up_to);
            if totals.levels >= size * u32::from(top) || totals.mortgages > 0 {
                continue;
            }
            if group.house_cost > spare {
                cheapest = cheapest.min(group.house_cost);
                continue;
            }
            // The last of the lowest streets, since later ones tend to earn more.
            let street =
                group.deeds.iter().rev().copied().min_by_key(|&deed| table.deed_states[deed].level);
            let Some(street) =
                street.filter(|&street| table.supply.of_kind(table.next_is_hotel(street)) > 0)
            else {
                continue;
            };
            let yields = valued.yields[usize::from(table.deed_states[street].level)];
            if best.is_none_or(|(most, _)| yields > most) {
                best = Some((yields, street));
            }
        }
        if let Some((_, street)) = best {
            return Action::Build { square: table.rules.deeds()[street].square.index() };
        }
        if table.players[seat].mortgages > 0 {
            let rank = |deed: &Deed| u8::from(!table.owns_group(seat, deed.group));
            let deed = first_choice(table, seat, |_, deed, state| {
                state.is_mortgaged.then_some(rank(deed))
            })
            .expect("one is mortgaged");
            if deed.cost_to_lift() <= spare {
                return Action::Lift { square: deed.square.index() };
            }
            cheapest = cheapest.min(deed.cost_to_lift());
        }
        Action::Wait { cash: cheapest + self.fixed_reserve(table) + table.floor }
    }

    fn in_jail(&self, table: &Table, seat: Seat) -> Action {
        let leaves = match self.parameters.jail {
            JailPolicy::Leave => true,
            JailPolicy::Stay => false,
            JailPolicy::Adaptive => table.deed_states.iter().any(|state| state.owner.is_none()),
        };
        if !leaves {
            Action::Roll
        } else if table.jail_cards(seat.index()) > 0 {
            Action::UseCard
        } else {
            Action::PayFine
        }
    }
}

fn highest_rent(table: &Table, seat: Seat) -> i64 {
    let highest_throw: i64 = table
        .rules
        .dice()
        .faces
        .iter()
        .map(|die| die.iter().copied().max().map_or(0, i64::from))
        .sum();
    let others = table.deed_states.iter_enumerated().filter(|(_, state)| !state.is_of(seat));
    let rents = others.filter_map(|(deed, _)| table.rent(deed, None)).map(|rent| match rent {
        Rent::Flat(amount) => amount,
        Rent::TimesThrow(amount) | Rent::TimesFreshThrow(amount) => {
            amount.saturating_mul(highest_throw).min(i64::MAX / 4)
        }
    });
    rents.max().unwrap_or(0)
}

/// Mortgages lone deeds first, then sells buildings, and mortgages whole groups in between.
fn raise_money(table: &Table, seat: Seat) -> Action {
    let is_bare = |deed: &Deed| table.group_totals[deed.group].levels == 0;
    let choice = first_choice(table, seat, |id, deed, state| {
        let rank = u8::from(table.owns_group(seat, deed.group)) + u8::from(!is_bare(deed));
        (!state.is_mortgaged & (is_bare(deed) || table.may_sell(id).is_ok())).then_some(rank)
    });
    let deed = choice.expect("a debt is asked about only if it can be met");
    let square = deed.square.index();
    if is_bare(deed) { Action::Mortgage { square } } else { Action::Sell { square } }
}

/// Of a seat's deeds that have a rank, from 0 to 2, the first by rank, price and square.
#[inline(always)]
fn first_choice(
    table: &Table,
    seat: Seat,
    rank: impl Fn(DeedId, &Deed, &DeedState) -> Option<u8>,
) -> Option<&Deed> {
    // All three go into one number, so that the search has no branch to mispredict.
    const DEED_BITS: u32 = 20;
    const PRICE_BITS: u32 = 40;
    const { assert!(limits::PLAYED_DEEDS < 1 << DEED_BITS && limits::MONEY < 1 << PRICE_BITS) };
    let keys = table.deeds_of(seat).map(|(id, deed, state)| {
        let rank = u64::from(rank(id, deed, state).unwrap_or(3));
        (rank << PRICE_BITS | deed.price as u64) << DEED_BITS | id.index() as u64
    });
    let best = keys.fold(u64::MAX, u64::min);
    (best >> (PRICE_BITS + DEED_BITS) < 3)
        .then(|| &table.rules.deeds()[DeedId::new((best % (1 << DEED_BITS)) as usize)])
}
