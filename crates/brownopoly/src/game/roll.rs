//! Moves a token by the turn code, and turns its events into payments, rent and sales.

use super::chance::ChanceSource;
use super::engine::GameEngine;
use super::observer::{GameEvent, GameObserver};
use super::table::{JailCard, Table};
use super::task::{Party, Payment, Task};
use crate::error::{Error, ErrorKind, Result};
use crate::ids::{DeckId, Seat, SquareId};
use crate::limits;
use crate::rules::{Buildings, GameEffect, Rent, Surcharge};
use crate::turn::{self, Arrival, Event, EventSink, Next};

/// Receives the events of one step of a roll.
struct RollSink<'e, 'a, C, O> {
    engine: &'e mut GameEngine<'a, C, O>,
    arrival: Arrival,
    /// The alternative to the payment that comes next.
    choice: Option<GameEffect>,
}

#[deny(clippy::wildcard_enum_match_arm)]
impl<C: ChanceSource, O: GameObserver> EventSink for RollSink<'_, '_, C, O> {
    #[inline(always)]
    fn emit(&mut self, event: Event) {
        let engine = &mut *self.engine;
        engine.notify(GameEvent::Rolled(event));
        self.arrival.emit(event);
        let mover = Party::Seat(engine.table.mover);
        match event {
            Event::Moved { .. } => self.choice = None,
            Event::Salary { laps, each } => {
                engine.table.players[engine.table.mover].has_lapped = true;
                let square = self.arrival.square.expect("salary follows a move");
                let salaries = turn::salaries_with_house_rules(engine.rules, laps, square);
                engine.charge(Party::Bank, mover, each.saturating_mul(salaries));
            }
            Event::Collected(amount) => engine.charge(Party::Bank, mover, amount),
            Event::Fined(amount) => engine.charge(mover, engine.fee_recipient(), amount),
            Event::Paid(amount) => match self.choice.take() {
                Some(game_effect) => {
                    engine.table.tasks.push_back(Task::Choose { amount, game_effect })
                }
                None => engine.charge(mover, engine.fee_recipient(), amount),
            },
            Event::GameEffect(game_effect @ (GameEffect::OrDraw(_) | GameEffect::OrPercent(_))) => {
                self.choice = Some(game_effect)
            }
            Event::GameEffect(game_effect) => engine.apply(game_effect),
            Event::Threw(_)
            | Event::Released(_)
            | Event::StayedInJail { .. }
            | Event::TooManyDoubles(_)
            | Event::Blocked { .. }
            | Event::Drew { .. }
            | Event::Jailed { .. }
            | Event::Finished => {}
        }
    }
}

impl<C: ChanceSource, O: GameObserver> GameEngine<'_, C, O> {
    /// Who gets fines and taxes.
    #[inline]
    pub(super) fn fee_recipient(&self) -> Party {
        if self.rules.house_rules().jackpot { Party::Pot } else { Party::Bank }
    }

    #[inline(always)]
    pub(super) fn throw(&mut self) -> Result<()> {
        let rules = self.rules;
        let seat = self.table.mover;
        let dice = self.chance.throw(seat)?;
        self.notify(GameEvent::Threw { seat, dice });
        if rules.house_rules().double_ones_bonus > 0
            && dice.double
            && dice.total as usize == rules.dice().faces.len()
        {
            self.charge(Party::Bank, Party::Seat(seat), rules.house_rules().double_ones_bonus);
        }
        self.table.throw_total = dice.total;
        self.table.drawn = 0;
        let mut token = self.table.players[seat].token;
        let mut sink = RollSink { engine: self, arrival: Arrival::default(), choice: None };
        let next = turn::throw_after_jail_choice(rules, &mut token, dice, &mut sink);
        let arrival = sink.arrival;
        self.table.players[seat].token = token;
        self.follow_up(next, arrival)
    }

    pub(super) fn draw(&mut self, deck: DeckId) -> Result<()> {
        let rules = self.rules;
        let seat = self.table.mover;
        let mut token = self.table.players[seat].token;
        self.table.drawn += 1;
        if self.table.drawn > limits::DRAWS_PER_ROLL {
            let message = format!(
                "the token never comes to rest: it keeps drawing cards on {}",
                rules.label(token.square)
            );
            return Err(Error::new(ErrorKind::Rules, message));
        }
        let Some(card) = self.chance.draw(deck)? else { return Ok(()) };
        self.notify(GameEvent::Drew { deck, card });
        if rules.card(deck, card).effect.game_effect == Some(GameEffect::JailCard) {
            self.chance.decks().withhold(deck, card);
            self.table.jail_cards.push(JailCard { holder: seat, deck, card });
        }
        let mut sink = RollSink { engine: self, arrival: Arrival::default(), choice: None };
        let next = turn::card(rules, &mut token, deck, card, &mut sink);
        let arrival = sink.arrival;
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
    pub(super) fn land(&mut self, square: SquareId, surcharge: Option<Surcharge>) -> Result<()> {
        let seat = self.table.mover;
        let square = &self.rules.squares()[square];
        if square.is_parking && self.table.pot > 0 {
            self.transfer(Payment::new(Party::Pot, Party::Seat(seat), self.table.pot));
        }
        let Some(deed) = square.deed else { return Ok(()) };
        let owner = match self.table.deed_states[deed].owner {
            None if self.table.may_buy(seat) => {
                self.table.tasks.push_front(Task::Sale { deed });
                return Ok(());
            }
            Some(owner) if owner != seat => owner,
            _ => return Ok(()),
        };
        if self.rules.house_rules().no_rent_in_jail && self.table.players[owner].token.is_jailed() {
            return Ok(());
        }
        let amount = match self.table.rent(deed, surcharge) {
            None => return Ok(()),
            Some(Rent::Flat(amount)) => amount,
            Some(Rent::TimesThrow(amount)) => amount.saturating_mul(self.table.throw_total.into()),
            Some(Rent::TimesFreshThrow(amount)) => {
                let dice = self.chance.throw(seat)?;
                self.notify(GameEvent::Threw { seat, dice });
                amount.saturating_mul(dice.total.into())
            }
        };
        self.settle(Payment {
            from: Party::Seat(seat),
            to: Party::Seat(owner),
            amount,
            rent_of: Some(deed),
        });
        Ok(())
    }

    fn apply(&mut self, game_effect: GameEffect) {
        let seat = self.table.mover;
        let count = self.table.players.len();
        let others = (1..count).map(|place| Party::Seat(seat.after(place, count)));
        match game_effect {
            GameEffect::PayEach(amount) => {
                others.for_each(|other| self.charge(Party::Seat(seat), other, amount))
            }
            GameEffect::CollectEach(amount) => {
                others.for_each(|other| self.charge(other, Party::Seat(seat), amount))
            }
            GameEffect::Repairs { house, hotel } => {
                let buildings = self.table.deeds_of(seat).map(|(.., state)| state.buildings());
                let bill = buildings
                    .map(|Buildings { houses, hotels }| {
                        i64::from(houses) * house + i64::from(hotels) * hotel
                    })
                    .sum();
                self.charge(Party::Seat(seat), self.fee_recipient(), bill);
            }
            GameEffect::JailCard
            | GameEffect::Rent(_)
            | GameEffect::OrDraw(_)
            | GameEffect::OrPercent(_) => {}
        }
    }
}

impl Table {
    #[inline]
    pub(super) fn may_buy(&self, seat: Seat) -> bool {
        self.players[seat].has_lapped || !self.rules.house_rules().no_buying_first_lap
    }

    /// What the second option of a choice costs the mover, unless it is to draw a card.
    pub(super) fn alternative(&self, game_effect: GameEffect) -> Option<i64> {
        let GameEffect::OrPercent(percent) = game_effect else { return None };
        let property = self.deeds_of(self.mover).map(|(_, deed, state)| {
            let buildings = i64::from(state.level) * self.rules.groups()[deed.group].house_cost;
            deed.price + buildings
                - if state.is_mortgaged && self.deducts_mortgages { deed.mortgage() } else { 0 }
        });
        let worth = i128::from(self.players[self.mover].cash) + i128::from(property.sum::<i64>());
        Some((worth.max(0) * i128::from(percent) / 100) as i64)
    }
}
