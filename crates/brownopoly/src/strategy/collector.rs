//! The bot `collector`, which goes after a few favourite groups. The idea is that of the GNOME-p3
//! project's background agent, version 5.1.

use std::cmp::Reverse;

use super::plain::{
    Rounds, bid, completes, deeds_of, groups_gained, lift, list_prices, mortgage_cheapest, offer,
    scaled, sell_cheapest, sites, usual_answer,
};
use crate::game::{Action, CompiledDeed, CompiledRules, DeedSet, Deeds, Question, View};
use crate::ids::{GroupId, Seat};
use crate::rules::GroupKind;
use crate::valuation::PRICE;

const MOST_HOUSES: u8 = 3;

#[derive(Clone, Debug)]
pub(super) struct Collector {
    /// Beside the railways, the two groups that pay back soonest.
    favourites: [Option<GroupId>; 2],
    rounds: Rounds,
}

impl Collector {
    pub(super) fn new(rules: &CompiledRules) -> Self {
        let groups = rules.valuations.rents().groups.iter_enumerated();
        let mut streets: Vec<_> = groups.filter(|(_, group)| group.rents.len() > 1).collect();
        streets.sort_by_cached_key(|(_, group)| {
            let yields = (0..).zip(&group.rents).map(|(buildings, &rent)| {
                let outlay = i128::from(group.prices + buildings * group.house_cost);
                i128::from(rent * group.chance) * i128::from(PRICE) / outlay.max(1)
            });
            Reverse(yields.max())
        });
        let favourites = [0, 1].map(|place| streets.get(place).map(|&(id, _)| id));
        Self { favourites, rounds: Rounds::default() }
    }

    #[inline(never)]
    pub(super) fn decide<S: DeedSet>(
        &mut self,
        view: View<'_, S>,
        seat: Seat,
        question: Question,
    ) -> Option<Action> {
        let cash = view.spendable(seat);
        let spare = cash - scaled(view, 200);
        let deed_on = |square| view.rules.deed(view.rules.deed_on(square));
        let is_keen = |deed| self.is_favourite(deed) || completes(view, seat, deed);
        Some(match question {
            Question::Buy { square } => {
                let budget = if is_keen(deed_on(square)) { cash } else { spare };
                if deed_on(square).price <= budget { Action::Buy } else { Action::Decline }
            }
            Question::Bid { square } if is_keen(deed_on(square)) => bid(cash, 1),
            Question::Bid { square } => bid(deed_on(square).price.min(cash), 1),
            Question::Manage => build(view, seat)
                .or_else(|| lift(view, seat, spare))
                .or_else(|| self.next_offer(view, seat))
                .unwrap_or(Action::Done),
            Question::Jail if spare < 0 => Action::Roll,
            Question::Jail if view.state.cards.held_by(seat) > 0 => Action::UseCard,
            Question::Jail => Action::PayFine,
            Question::Debt { .. } => mortgage_cheapest(view, seat).or(sell_cheapest(view, seat))?,
            Question::Trade if accepts(view, seat) => Action::Accept,
            Question::Trade => Action::Decline,
            Question::Demand { hotel } if hotel || build(view, seat).is_none() => {
                Action::Want { count: 0 }
            }
            Question::Place { hotel: false } if let Some(house) = build(view, seat) => house,
            _ => usual_answer(view, seat, question, cash)?,
        })
    }

    fn is_favourite(&self, deed: &CompiledDeed) -> bool {
        deed.kind == GroupKind::Railway || self.favourites.contains(&Some(deed.group))
    }

    fn next_offer<S: DeedSet>(&mut self, view: View<'_, S>, seat: Seat) -> Option<Action> {
        loop {
            let rival = self.rounds.next_rival(view, seat)?;
            if let Some(offer) = self.offer_to(view, seat, rival) {
                return Some(offer);
            }
        }
    }

    fn offer_to<S: DeedSet>(&self, view: View<'_, S>, seat: Seat, rival: Seat) -> Option<Action> {
        let property = &view.game.property;
        let free_deeds = |owner| deeds_of(view, owner).filter(|it| !property.mortgaged.has(it.id));
        // A street that completes a group is its owner's only one.
        let last_street = |owner, other| {
            free_deeds(owner).find(|deed| {
                deed.kind == GroupKind::Street
                    && deed.group_size > 1
                    && completes(view, other, deed)
            })
        };
        let cash = view.spendable(seat);
        let favourite = || {
            free_deeds(rival)
                .find(|it| self.is_favourite(it) && !property.in_whole_group.has(it.id))
        };
        let wanted =
            last_street(rival, seat).or_else(favourite).filter(|_| cash >= scaled(view, 200));
        let sold =
            last_street(seat, rival).filter(|sold| wanted.is_none_or(|it| it.group != sold.group));
        let sale_price = |deed: &CompiledDeed| (deed.price * 3 / 2).max(view.spendable(rival) / 2);
        let asked = match (sold, wanted) {
            (Some(sold), Some(wanted)) => sale_price(sold) - wanted.price * 3 / 4,
            (Some(sold), None) => sale_price(sold),
            (None, wanted) => {
                Some(-wanted?.price * 9 / 8).filter(|asked| cash + asked >= scaled(view, 100))?
            }
        };
        offer(view, [seat, rival], [sold, wanted], asked)
    }
}

fn build<S: DeedSet>(view: View<'_, S>, seat: Seat) -> Option<Action> {
    let level = |deed: &CompiledDeed| view.property.level(deed.id);
    let houses = MOST_HOUSES.min(view.rules.hotel_level() - 1);
    let best = sites(view, seat).filter(|deed| level(deed) < houses).max_by_key(|deed| {
        let at = usize::from(level(deed));
        deed.rents[at + 1] - deed.rents[at] - deed.house_cost
    })?;
    Some(Action::Build { square: best.square.index() })
}

fn accepts<S: DeedSet>(view: View<'_, S>, seat: Seat) -> bool {
    let Some((_, trade)) = &view.state.offer else { return false };
    let (gets, gives) = (&trade.give, &trade.take);
    let is_mortgaged = |&square: &usize| view.property.mortgaged.has(view.rules.deed_on(square));
    if (gets.cash == 0 && gets.squares.is_empty()) || gets.squares.iter().any(is_mortgaged) {
        return false;
    }
    let net = gets.cash - gives.cash;
    let left = view.spendable(seat) + net;
    let gains = net + list_prices(view, gets) > list_prices(view, gives);
    match groups_gained(view, seat, gets, gives) {
        0 => left >= scaled(view, if gains { 100 } else { 200 }),
        groups => groups > 0,
    }
}
