//! Moves a token by the turn code, and turns what that tells into payments, rent and sales.

use super::engine::Engine;
use super::fate::{Fate, Happening, Watcher};
use super::table::{JailCard, Table};
use super::task::{Party, Payment, Task};
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::rules::{Deal, Rent, Surcharge};
use crate::turn::{self, Arrival, Event, Next, Sink};

/// Listens to one step of a roll.
struct Step<'e, 'a, F, W> {
    engine: &'e mut Engine<'a, F, W>,
    arrival: Arrival,
    /// The alternative to the payment that comes next.
    choice: Option<Deal>,
}

impl<F: Fate, W: Watcher> Sink for Step<'_, '_, F, W> {
    #[inline(always)]
    fn tell(&mut self, event: Event) {
        let engine = &mut *self.engine;
        engine.tell(Happening::Rolled(event));
        self.arrival.tell(event);
        let mover = Party::of(engine.table.mover);
        match event {
            Event::Moved { .. } => self.choice = None,
            Event::Salary { laps, each } => {
                engine.table.players[engine.table.mover].has_lapped = true;
                let extra = engine.rules.house_rules.double_go && self.arrival.square == Some(0);
                engine.charge(
                    Party::Bank,
                    mover,
                    each.saturating_mul(i64::from(laps) + i64::from(extra)),
                );
            }
            Event::Collected(amount) => engine.charge(Party::Bank, mover, amount),
            Event::Fined(amount) => engine.charge(mover, engine.taxman(), amount),
            Event::Paid(amount) => match self.choice.take() {
                Some(deal) => engine.table.tasks.push_back(Task::Choose { amount, deal }),
                None => engine.charge(mover, engine.taxman(), amount),
            },
            Event::Dealt(deal @ (Deal::OrDraw(_) | Deal::OrPercent(_))) => self.choice = Some(deal),
            Event::Dealt(deal) => engine.deal(deal),
            _ => {}
        }
    }
}

impl<F: Fate, W: Watcher> Engine<'_, F, W> {
    /// Who gets fines and taxes.
    #[inline]
    pub(super) fn taxman(&self) -> Party {
        if self.rules.house_rules.jackpot { Party::Pot } else { Party::Bank }
    }

    #[inline(always)]
    pub(super) fn throw(&mut self) -> Result<()> {
        let (rules, seat) = (self.rules, self.table.mover);
        let dice = self.fate.throw(seat)?;
        self.tell(Happening::Threw { seat, dice });
        if rules.house_rules.double_ones_bonus > 0
            && dice.double
            && dice.total as usize == rules.dice.0.len()
        {
            self.charge(Party::Bank, Party::of(seat), rules.house_rules.double_ones_bonus);
        }
        (self.table.pips, self.table.drawn) = (dice.total, 0);
        let mut token = self.table.players[seat].token;
        let mut step = Step { engine: self, arrival: Arrival::default(), choice: None };
        let next = turn::throw_as_placed(rules, &mut token, dice, &mut step);
        let arrival = step.arrival;
        self.table.players[seat].token = token;
        self.follow_up(next, arrival)
    }

    pub(super) fn draw(&mut self, deck: u32) -> Result<()> {
        let (rules, seat) = (self.rules, self.table.mover);
        let mut token = self.table.players[seat].token;
        self.table.drawn += 1;
        if self.table.drawn > limits::DRAWS_PER_ROLL {
            let message = format!(
                "the token never comes to rest: it keeps drawing cards on {}",
                rules.label(token.square)
            );
            return Err(Error::new(ErrorKind::Rules, message));
        }
        let Some(card) = self.fate.draw(deck)? else { return Ok(()) };
        self.tell(Happening::Drew { deck, card });
        if rules.decks[deck as usize].cards[card as usize].effect.deal == Some(Deal::JailCard) {
            self.fate.dealer().withhold(deck, card);
            self.table.jail_cards.push(JailCard { holder: seat, deck, card });
        }
        let mut step = Step { engine: self, arrival: Arrival::default(), choice: None };
        let next = turn::card(rules, &mut token, deck, card, &mut step);
        let arrival = step.arrival;
        self.table.players[seat].token = token;
        self.follow_up(next, arrival)
    }

    #[inline(always)]
    fn follow_up(&mut self, next: Next, arrival: Arrival) -> Result<()> {
        match (next, arrival.square) {
            (Next::Card(deck), _) => self.table.tasks.push_back(Task::Draw { deck }),
            (Next::Rest, Some(square)) if self.table.tasks.is_empty() => {
                self.land(square, arrival.surcharge)?
            }
            (Next::Rest, Some(square)) => {
                self.table.tasks.push_back(Task::Land { square, surcharge: arrival.surcharge })
            }
            (Next::Rest, None) => {}
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn land(&mut self, square: u32, surcharge: Option<Surcharge>) -> Result<()> {
        let (seat, square) = (self.table.mover, &self.rules.squares[square as usize]);
        if square.is_parking && self.table.pot > 0 {
            self.transfer(Payment {
                from: Party::Pot,
                to: Party::of(seat),
                amount: self.table.pot,
                rent_of: None,
            });
        }
        let Some(deed) = square.deed else { return Ok(()) };
        let owner = match self.table.titles[deed as usize].owner.map(usize::from) {
            None if self.table.may_buy(seat) => {
                self.table.tasks.push_front(Task::Sale { deed });
                return Ok(());
            }
            Some(owner) if owner != seat => owner,
            _ => return Ok(()),
        };
        if self.rules.house_rules.no_rent_in_jail && self.table.players[owner].token.is_jailed() {
            return Ok(());
        }
        let amount = match self.table.rent(deed, surcharge) {
            None => return Ok(()),
            Some(Rent::Flat(amount)) => amount,
            Some(Rent::PerPip(amount)) => amount.saturating_mul(self.table.pips.into()),
            Some(Rent::PerFreshPip(amount)) => {
                let dice = self.fate.throw(seat)?;
                self.tell(Happening::Threw { seat, dice });
                amount.saturating_mul(dice.total.into())
            }
        };
        self.settle(Payment {
            from: Party::of(seat),
            to: Party::of(owner),
            amount,
            rent_of: Some(deed),
        });
        Ok(())
    }

    fn deal(&mut self, deal: Deal) {
        let (seat, count) = (self.table.mover, self.table.players.len());
        let others = (1..count).map(|place| Party::of((seat + place) % count));
        match deal {
            Deal::PayEach(amount) => {
                others.for_each(|other| self.charge(Party::of(seat), other, amount))
            }
            Deal::CollectEach(amount) => {
                others.for_each(|other| self.charge(other, Party::of(seat), amount))
            }
            Deal::Repairs { house, hotel } => {
                let buildings = self.table.deeds_of(seat).map(|(.., title)| title.buildings());
                let bill = buildings
                    .map(|[houses, hotels]| i64::from(houses) * house + i64::from(hotels) * hotel)
                    .sum();
                self.charge(Party::of(seat), self.taxman(), bill);
            }
            Deal::JailCard | Deal::Rent(_) | Deal::OrDraw(_) | Deal::OrPercent(_) => {}
        }
    }
}

impl Table {
    #[inline]
    pub(super) fn may_buy(&self, seat: usize) -> bool {
        self.players[seat].has_lapped || !self.rules.house_rules.no_buying_first_lap
    }

    /// What the second option of a choice costs the mover, unless it is to draw a card.
    pub(super) fn alternative(&self, deal: Deal) -> Option<i64> {
        let Deal::OrPercent(percent) = deal else { return None };
        let property = self.deeds_of(self.mover).map(|(_, deed, title)| {
            let buildings =
                i64::from(title.level) * self.rules.groups[deed.group as usize].house_cost;
            deed.price + buildings - if title.is_mortgaged { deed.mortgage() } else { 0 }
        });
        let worth = i128::from(self.players[self.mover].cash) + i128::from(property.sum::<i64>());
        Some((worth.max(0) * i128::from(percent) / 100) as i64)
    }
}
