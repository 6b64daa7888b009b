//! Which actions are allowed, and why not.

use super::view::View;
use crate::error::{Error, Result};
use crate::game::action::{Action, Bundle, Decision, Question, Trade};
use crate::game::sets::deed_set::{DeedSet, Deeds};
use crate::ids::{DeedId, Seat};
use crate::text::as_json;

/// The reason, if something is not allowed.
pub(crate) type Allowed<T = ()> = std::result::Result<T, &'static str>;

fn require(holds: bool, otherwise: &'static str) -> Allowed {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl<S: DeedSet> View<'_, S> {
    /// Whether an action answers a decision.
    pub(crate) fn check(self, decision: Decision, action: &Action) -> Result<()> {
        self.allows(decision, action).map_err(|why| {
            Error::input(format!(
                "player {} may not answer {} with {}: {why}",
                decision.seat + 1,
                as_json(&decision.question),
                as_json(action)
            ))
        })
    }

    fn can_afford(self, seat: Seat, amount: i64) -> Allowed {
        require(self.spendable(seat) >= amount, "there is not enough cash")
    }

    #[inline]
    pub(crate) fn may_pay_fine(self, seat: Seat) -> Allowed {
        require(
            self.state.players[seat].token.may_pay_fine(self.rules),
            "the last attempt has to be thrown",
        )?;
        self.can_afford(seat, self.rules.jail.fine)
    }

    fn own_deed(self, seat: Seat, square: usize) -> Allowed<DeedId> {
        let deed = self
            .rules
            .squares
            .raw
            .get(square)
            .and_then(|square| square.deed)
            .ok_or("that square is no deed")?;
        require(self.property.owner(deed) == Some(seat), "the deed is not the player's")
            .map(|()| deed)
    }

    fn is_in_bare_group(self, deed: DeedId) -> Allowed {
        require(
            !self.property.in_built_group.has(deed),
            "the group's buildings have to be sold first",
        )
    }

    /// For a deed of the seat's.
    pub(crate) fn may_build(self, seat: Seat, id: DeedId) -> Allowed {
        let property = &self.property;
        let deed = self.rules.deed(id);
        require(
            !self.rules.house_rules.build_on_landing,
            "these rules allow building only on landing",
        )?;
        require(property.in_whole_group.has(id), "building needs the whole group")?;
        require(property.level(id) < deed.top_level, "nothing more can be built there")?;
        require(!property.mortgaged.has_any(&deed.members), "part of the group is mortgaged")?;
        require(
            self.rules.house_rules.uneven_building
                || property.level(id) == property.lowest_level(self.rules, deed),
            "a group is built up evenly",
        )?;
        self.has_room_to_build(seat, id)
    }

    /// The part of the rules on building that concerns only the street itself, the bank and the cash.
    #[inline(always)]
    pub(crate) fn has_room_to_build(self, seat: Seat, id: DeedId) -> Allowed {
        let property = &self.property;
        require(
            property.level(id) < self.rules.deed(id).top_level,
            "nothing more can be built there",
        )?;
        require(!property.mortgaged.has(id), "it is mortgaged")?;
        require(
            property.supply.of_kind(property.next_is_hotel(id)) > 0,
            "the bank has no such building left",
        )?;
        self.can_afford(seat, self.house_cost(seat, id))
    }

    fn may_sell(self, deed: DeedId) -> Allowed {
        require(self.property.level(deed) > 0, "nothing is built there")?;
        require(self.property.to_sell_from.has(deed), "a group is sold down evenly")
    }

    #[inline]
    pub(crate) fn allows(self, Decision { seat, question }: Decision, action: &Action) -> Allowed {
        use Question as Q;
        let seat = Seat::new(seat);
        let may_raise =
            matches!(question, Q::Manage | Q::Buy { .. } | Q::Bid { .. } | Q::Debt { .. });
        match (question, action) {
            (Q::Manage, Action::Done | Action::Wait { .. })
            | (Q::Buy { .. } | Q::Bid { .. } | Q::BidBuilding { .. } | Q::Trade, Action::Decline)
            | (Q::Jail, Action::Roll)
            | (Q::Choose { .. }, Action::Pay | Action::Alternative)
            | (Q::TakeOver { .. }, Action::Keep)
            | (Q::Trade, Action::Accept) => Ok(()),
            (Q::Buy { square }, Action::Buy) => {
                self.can_afford(seat, self.price(seat, self.rules.deed_on(square)))
            }
            (Q::Bid { .. } | Q::BidBuilding { .. }, &Action::Bid { amount }) => {
                let least = if let Q::BidBuilding { least, .. } = question { least } else { 1 };
                require(amount >= least, "the bid is too low")?;
                self.can_afford(seat, amount)
            }
            (Q::Jail, Action::PayFine) => self.may_pay_fine(seat),
            (Q::Jail, Action::UseCard) => {
                require(self.state.cards.held_by(seat) > 0, "the player has no such card")
            }
            (Q::Demand { hotel }, &Action::Want { count }) => require(
                count <= self.capacity(seat, hotel).count,
                "there is no room or no cash for so many",
            ),
            (Q::Manage, &Action::Build { square }) => {
                self.may_build(seat, self.own_deed(seat, square)?)
            }
            (Q::Place { hotel }, &Action::Build { square }) => {
                let deed = self.own_deed(seat, square)?;
                require(
                    self.property.next_is_hotel(deed) == hotel,
                    "that street takes the other kind of building",
                )?;
                self.may_build(seat, deed)
            }
            (_, &Action::Sell { square }) if may_raise => {
                self.may_sell(self.own_deed(seat, square)?)
            }
            (_, &Action::SellAll { square }) if may_raise => require(
                self.is_in_bare_group(self.own_deed(seat, square)?).is_err(),
                "nothing is built there",
            ),
            (_, &Action::Mortgage { square }) if may_raise => {
                let deed = self.own_deed(seat, square)?;
                require(!self.rules.house_rules.no_mortgages, "these rules forbid mortgages")?;
                require(!self.property.mortgaged.has(deed), "it is mortgaged already")?;
                self.is_in_bare_group(deed)
            }
            (Q::Manage | Q::TakeOver { .. }, &Action::Lift { square }) => {
                let deed = self.own_deed(seat, square)?;
                require(
                    question == Q::Manage || question == Q::TakeOver { square },
                    "another deed is being taken over",
                )?;
                require(self.property.mortgaged.has(deed), "it is not mortgaged")?;
                self.can_afford(seat, self.rules.deed(deed).cost_to_lift)
            }
            (Q::Bus { first, second }, Action::Move { steps }) => require(
                [first, second, first + second].contains(steps),
                "the bus moves by one die or by both",
            ),
            (Q::Triple, &Action::Move { steps }) => require(
                (1..=self.rules.size()).contains(&(steps as usize)),
                "a move is of 1 square up to a whole lap",
            ),
            (Q::Pick { options }, &Action::Pick { option }) => {
                require(option < options, "there is no such option: they count from 0")
            }
            (Q::Manage, Action::Offer(trade)) => self.may_offer(seat, trade),
            _ => Err("it does not answer the question"),
        }
    }

    pub(crate) fn may_offer(self, seat: Seat, trade: &Trade) -> Allowed {
        require(!self.rules.house_rules.no_trading, "these rules forbid trading")?;
        let is_playing = self.state.players.get(trade.to).is_some_and(|partner| !partner.is_out);
        require(
            is_playing && trade.to != seat.index(),
            "a trade needs another player who is still in the game",
        )?;
        require(
            trade.give != Bundle::default() || trade.take != Bundle::default(),
            "the trade is empty",
        )?;
        let partner = Seat::new(trade.to);
        for (side, other, bundle) in [(seat, partner, &trade.give), (partner, seat, &trade.take)] {
            require(
                bundle.squares.is_empty() || self.may_buy(other),
                "no deed can be had on the first lap",
            )?;
            require(bundle.cash >= 0, "cash in a trade cannot be negative")?;
            self.can_afford(side, bundle.cash)?;
            require(
                bundle.jail_cards <= self.state.cards.held_by(side),
                "there are not so many jail cards",
            )?;
            for (at, square) in bundle.squares.iter().enumerate() {
                self.is_in_bare_group(self.own_deed(side, *square)?)?;
                require(!bundle.squares[..at].contains(square), "a deed is listed twice")?;
            }
        }
        Ok(())
    }

    /// The answer that does least, or else buys.
    pub(crate) fn first_legal_action(self, decision: Decision) -> Option<Action> {
        let mut actions = Vec::new();
        self.list_legal_actions(decision, &mut actions);
        actions.into_iter().next()
    }

    /// As [`Table::legal_actions`](crate::Table::legal_actions) has them.
    pub(crate) fn list_legal_actions(self, decision: Decision, actions: &mut Vec<Action>) {
        use Action::{Accept, Alternative, Buy, Decline, Done, Keep, Pay, PayFine, Roll, UseCard};
        actions.clear();
        let Decision { seat, question } = decision;
        let seat = Seat::new(seat);
        let mut consider = |action: Action| {
            if self.allows(decision, &action).is_ok() && actions.last() != Some(&action) {
                actions.push(action);
            }
        };
        [Done, Buy, Accept, Decline, Roll, PayFine, UseCard, Pay, Alternative, Keep]
            .into_iter()
            .for_each(&mut consider);
        let most = self.spendable(seat);
        match question {
            Question::Bid { square } => {
                let price = self.rules.deed(self.rules.deed_on(square)).price;
                [1, price, most].into_iter().for_each(|amount| consider(Action::Bid { amount }));
            }
            Question::BidBuilding { least, .. } => {
                [least, most].into_iter().for_each(|amount| consider(Action::Bid { amount }))
            }
            Question::Demand { hotel } => (0..=self.capacity(seat, hotel).count)
                .for_each(|count| consider(Action::Want { count })),
            Question::Bus { first, second } => {
                [first.min(second), first.max(second), first + second]
                    .into_iter()
                    .for_each(|steps| consider(Action::Move { steps }))
            }
            Question::Triple => {
                (1..=self.rules.size() as u32).for_each(|steps| consider(Action::Move { steps }))
            }
            Question::Pick { options } => {
                (0..options).for_each(|option| consider(Action::Pick { option }))
            }
            _ => {}
        }
        for id in self.property.of(seat).iter() {
            let deed = self.rules.deed(id);
            let square = deed.square.index();
            let on_deed = [
                Action::Build { square },
                Action::Sell { square },
                Action::Mortgage { square },
                Action::Lift { square },
            ];
            on_deed.into_iter().for_each(&mut consider);
            if deed.first_of_group == id {
                consider(Action::SellAll { square });
            }
        }
    }
}
