//! The best trades to offer. The champion's estimate picks a few exchanges of deeds, and games then
//! find the least cash at which the partner gains by each too.

use super::options::{Choice, Options, terms};
use super::playouts::{Mean, Playouts, Trial};
use super::price::break_even;
use crate::error::Result;
use crate::game::{Action, Bundle, Game, Question, Table, Trade};
use crate::ids::{DeedId, Seat};
use crate::progress::Monitor;
use crate::strategy::SignReader;
use crate::text::{capitalised, counted, percent};

/// The exchanges that the estimate looks at, those that get a few games, and those that get a price.
const MAX_EXCHANGES: usize = 600;
const TRIED: usize = 8;
const PRICED: usize = 3;
/// What the partner has to gain, in the chance to win, to have reason to accept.
const REASON: f64 = 0.01;
/// The standard errors by which all games then have to show a gain.
const SURE: f64 = 1.65;
/// A price that more games show to be too low is raised so often, by this part of its range.
const RAISES: usize = 2;
const RAISE: i64 = 16;

/// Deeds for deeds, before any cash is agreed.
struct Exchange {
    partner: Seat,
    give: Vec<DeedId>,
    take: Vec<DeedId>,
}

/// A trade that has been made, with any mortgages that pay for it.
pub(super) struct Deal {
    /// What the player and the partner do.
    pub(super) steps: Vec<(Seat, Action)>,
    /// The table after that, at which the player is asked again.
    pub(super) table: Table,
    /// What the player does, in words.
    pub(super) order: String,
}

/// A deal that both sides gain by.
pub(super) struct Offer {
    pub(super) deal: Deal,
    pub(super) choice: Choice,
}

impl Options<'_> {
    pub(super) fn no_offer(&self) -> Choice {
        self.choice("done", "Make no offer", "make no offer", Vec::new())
            .without_other_trades(self.seat)
            .managing_freely()
    }

    /// The best first. `as_it_stands` is the trial without any offer, and gets all its games.
    pub(super) fn offers(
        &self,
        as_it_stands: &mut Trial,
        playouts: &mut Playouts<'_>,
    ) -> Result<Vec<Offer>> {
        let exchanges = self.promising()?;
        if exchanges.is_empty() {
            return Ok(Vec::new());
        }
        playouts.extend(as_it_stands, playouts.most_games)?;
        let mut tried = Vec::new();
        for (exchange, price) in exchanges {
            let Some(offer) = self.offer(&exchange, price) else { continue };
            let both =
                |winner| f64::from(winner == Some(self.seat) || winner == Some(exchange.partner));
            tried.push((
                playouts.try_price(offer.choice.trial)?.lead_over(as_it_stands, both).value,
                exchange,
            ));
        }
        tried.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut offers = Vec::new();
        for (_, exchange) in tried.iter().filter(|it| it.0 > REASON).take(PRICED) {
            offers.extend(self.priced(exchange, as_it_stands, playouts)?);
        }
        let rate = |offer: &Offer| offer.choice.trial.rate(Some(self.seat));
        offers.retain(|it| rate(it) > as_it_stands.rate(Some(self.seat)));
        offers.sort_by(|a, b| rate(b).total_cmp(&rate(a)));
        Ok(offers)
    }

    /// The offer at the lowest price at which the partner gains, if the player can pay that.
    fn priced(
        &self,
        exchange: &Exchange,
        before: &Trial,
        playouts: &mut Playouts<'_>,
    ) -> Result<Option<Offer>> {
        let (partner, [least, most]) = (Some(exchange.partner), self.prices(exchange));
        let lacking = |trial: &Trial| {
            let gain = trial.lead_over(before, |winner| f64::from(winner == partner));
            Mean { value: REASON - gain.value, ..gain }
        };
        let found = break_even(least..=most, None, |price| match self.offer(exchange, price) {
            Some(offer) => Ok(lacking(&playouts.try_price(offer.choice.trial)?)),
            // It fails for want of cash on one side or the other.
            None => Ok(Mean { value: if price < 0 { 1.0 } else { -1.0 }, error: 0.0 }),
        })?;
        let prices = (found.cash..=most).step_by(((most - least) / RAISE).max(1) as usize);
        for mut offer in prices.take(1 + RAISES).filter_map(|price| self.offer(exchange, price)) {
            playouts.extend(&mut offer.choice.trial, playouts.most_games)?;
            let [then, now] = [before, &offer.choice.trial].map(|it| it.rate(partner));
            let gain = offer.choice.trial.lead_over(before, |winner| f64::from(winner == partner));
            if gain.value > SURE * gain.error {
                let (name, [then, now]) =
                    (&self.names[exchange.partner.index()], [then, now].map(|it| percent(it, 1)));
                offer.choice.reasons.push(format!("{name} has reason to accept, and wins {now} of games with this trade, against {then} without it."));
                return Ok(Some(offer));
            }
        }
        Ok(None)
    }

    /// The sets of a seat's deeds that are worth trading: all of a group, or one of it.
    fn lots(&self, owner: Seat) -> Vec<Vec<DeedId>> {
        let is_bare =
            |deeds: &[DeedId]| deeds.iter().all(|&it| self.table.deed_state(it).level == 0);
        let mut lots = Vec::new();
        for group in self.table.rules.groups.iter().filter(|group| is_bare(&group.deeds)) {
            let own = Vec::from_iter(
                group
                    .deeds
                    .iter()
                    .copied()
                    .filter(|&it| self.table.deed_state(it).owner == Some(owner)),
            );
            let singles = Vec::from_iter(own.iter().filter(|_| own.len() > 1).map(|&it| vec![it]));
            lots.extend([own].into_iter().filter(|it| !it.is_empty()).chain(singles));
        }
        lots
    }

    /// Exchanges with the price at which the estimate leaves the partner as they are, with those first that then leave the player best off.
    fn promising(&self) -> Result<Vec<(Exchange, i64)>> {
        let (table, rules) = (self.table, &self.table.rules);
        let group = |lot: &[DeedId]| lot.first().map(|&it| rules.deed(it).group);
        let is_of_use = |lot: &[DeedId], to: Seat| {
            let mates = group(lot).into_iter().flat_map(|it| &rules.groups[it].deeds);
            mates.filter(|&&it| table.deed_state(it).owner == Some(to)).count() + lot.len() - 1 > 0
        };
        let mut all = Vec::new();
        for partner in table.state().others(self.seat).filter(|_| !rules.house_rules.no_trading) {
            let [own, theirs] =
                [self.seat, partner].map(|it| [&self.lots(it)[..], &[Vec::new()]].concat());
            let pairs = theirs.iter().flat_map(|take| own.iter().map(move |give| (give, take)));
            for (give, take) in
                pairs.filter(|(give, take)| group(give) != group(take)).take(10 * MAX_EXCHANGES)
            {
                let uses = [(give, partner), (take, self.seat)]
                    .iter()
                    .filter(|(lot, to)| lot.is_empty() || is_of_use(lot, *to))
                    .count();
                all.push((uses, Exchange { partner, give: give.clone(), take: take.clone() }));
            }
        }
        all.sort_by_key(|it| std::cmp::Reverse(it.0));
        let mut reader = SignReader::new(table, Monitor::NONE)?;
        let mut chances = |table: &Table| {
            let squares = reader.strengths(table).map(|it| (it as f64).powi(2));
            squares.map(|it| it / squares.iter().sum::<f64>())
        };
        let (before, mut rated) = (chances(table), Vec::new());
        for (_, exchange) in all.into_iter().take(MAX_EXCHANGES) {
            let ([mut low, mut high], partner) = (self.prices(&exchange), exchange.partner.index());
            let precision = ((high - low) / 32).max(1);
            while high - low > precision {
                let middle = low.midpoint(high);
                let gains = self
                    .deal(&exchange, middle)
                    .map_or(middle > 0, |it| chances(&it.table)[partner] >= before[partner]);
                if gains { high = middle } else { low = middle }
            }
            let after = self.deal(&exchange, high).map(|it| chances(&it.table));
            rated.extend(after.map(|it| {
                (it[self.seat.index()] + (it[partner] - before[partner]).min(0.0), exchange, high)
            }));
        }
        rated.sort_by(|a, b| b.0.total_cmp(&a.0));
        // The estimate is least sure of what a whole group is worth, so the exchanges that give the player one
        // get half of the places, and first those that give the partner one too.
        let (mut first, mut others): (Vec<_>, Vec<_>) =
            rated.into_iter().partition(|it| self.completes(&it.1.take, self.seat));
        first.sort_by_key(|it| !self.completes(&it.1.give, it.1.partner));
        others.extend(first.split_off(first.len().min(TRIED / 2)));
        others.sort_by(|a, b| b.0.total_cmp(&a.0));
        Ok(first
            .into_iter()
            .chain(others)
            .take(TRIED)
            .map(|(_, exchange, price)| (exchange, price))
            .collect())
    }

    /// Whether a lot is all that a seat lacks of a group of streets.
    fn completes(&self, lot: &[DeedId], seat: Seat) -> bool {
        let rules = &self.table.rules;
        let is_theirs =
            |deed: &DeedId| lot.contains(deed) || self.table.deed_state(*deed).owner == Some(seat);
        let first = lot.first().map(|&it| rules.deed(it));
        first.is_some_and(|it| {
            it.top_level > 0 && rules.groups[it.group].deeds.iter().all(is_theirs)
        })
    }

    /// The deeds that could be mortgaged to pay for an exchange.
    fn pledges(&self, exchange: &Exchange) -> Vec<DeedId> {
        let rules = &self.table.rules;
        self.deeds_to_mortgage(&Vec::from_iter(
            exchange.give.iter().chain(&exchange.take).map(|&it| rules.deed(it).group),
        ))
    }

    /// The least and the most that the player could pay. Below 0 they get it.
    fn prices(&self, exchange: &Exchange) -> [i64; 2] {
        let loans: i64 =
            self.pledges(exchange).iter().map(|&it| self.table.rules.deed(it).mortgage).sum();
        let most = (self.spare_cash(self.seat) + loans)
            .min(self.table.rules.max_cash - self.table.rules.min_cash);
        [
            if exchange.give.is_empty() { 0 } else { -self.spare_cash(exchange.partner).max(0) },
            if exchange.take.is_empty() { 0 } else { most.max(0) },
        ]
    }

    /// There is none if the rules do not allow it, or if the interest on a mortgage would leave somebody in debt.
    fn deal(&self, exchange: &Exchange, price: i64) -> Option<Deal> {
        let rules = &self.table.rules;
        let square = |deed: &DeedId| rules.deed(*deed).square.index();
        let bundle = |deeds: &[DeedId], cash: i64| {
            Bundle::new(cash.max(0), Vec::from_iter(deeds.iter().map(square)), 0)
        };
        let trade = Trade {
            to: exchange.partner.index(),
            give: bundle(&exchange.give, price),
            take: bundle(&exchange.take, -price),
        };
        let mortgages =
            self.mortgages_to_raise(price - self.spare_cash(self.seat), &self.pledges(exchange))?;
        let first = match mortgages[..] {
            [] => String::new(),
            [only] => format!("mortgage {}, then ", rules.label(rules.deed(only).square)),
            _ => format!("mortgage {}, then ", counted(mortgages.len() as u64, "deed")),
        };
        let [give, take] = terms(rules, &trade);
        let order = format!("{first}offer {} {give} for {take}", self.names[trade.to]);
        let own = mortgages
            .iter()
            .map(|it| Action::Mortgage { square: square(it) })
            .chain([Action::Offer(Box::new(trade))]);
        let mut steps = Vec::from_iter(
            own.map(|action| (self.seat, action)).chain([(exchange.partner, Action::Accept)]),
        );
        let mut game = Game::at(self.table.clone(), 0).ok()?;
        steps.iter().try_for_each(|(_, action)| game.act(action)).ok()?;
        while let Some(due) =
            game.table().decision().filter(|due| matches!(due.question, Question::TakeOver { .. }))
        {
            game.act(&Action::Keep).ok()?;
            steps.push((Seat::new(due.seat), Action::Keep));
        }
        let is_back = game
            .table()
            .decision()
            .is_some_and(|due| (due.seat, due.question) == (self.seat.index(), Question::Manage));
        let is_in = !game.table().players()[exchange.partner.index()].is_bankrupt();
        (is_back && is_in).then(|| Deal { steps, table: game.table, order })
    }

    fn offer(&self, exchange: &Exchange, price: i64) -> Option<Offer> {
        let deal = self.deal(exchange, price)?;
        let choice = self.choice("offer", &capitalised(&deal.order), &deal.order, Vec::new());
        Some(Offer {
            choice: choice.after(self.table, &deal.steps).without_other_trades(self.seat),
            deal,
        })
    }
}
