//! The sentences about what is laid out before the first turn.

use super::{Phrases, only};
use crate::ids::{Seat, SquareId};
use crate::limits;
use crate::rules::{DeckOrder, Moment, Opening, Route, Rules, Wording};
use crate::text::{counted, listed};

impl Rules {
    pub(super) fn of_the_opening(&self) -> Phrases {
        let squares = counted(self.size() as u64, "square");
        let shape = if self.track.is_loop() { "a ring of" } else { "a race over" };
        let starts = listed(self.starts.values().iter().map(|&square| self.label(square)));
        let by_seat = if self.starts.seats().is_some() { ", by seat" } else { "" };
        let (players, tokens) = (counted(self.players as u64, "player"), self.tokens());
        let paid = if self.deal.is_paid { ", and pays their prices" } else { "" };
        let mut all = vec![
            Some(format!("the board is {shape} {squares}, numbered from 0")),
            Some(format!(
                "the game is set up for {players}. Seat 1 begins, and the turns go to the left, from each seat to the next"
            )),
            only(tokens > 1, format!("each player has {tokens} tokens")),
            only(self.listed_routes().is_empty(), format!("tokens start on {starts}{by_seat}")),
            only(
                !self.listed_routes().is_empty(),
                "your tokens start on the first square of your route, and keep to that route",
            ),
        ];
        all.extend(
            self.listed_routes().iter().enumerate().map(|(at, it)| Some(self.of_route(at, it))),
        );
        all.push(only(self.has_money(), self.of_opening_cash()));
        all.extend(self.decks_in_use().into_iter().map(|deck| {
            let deck = &self.decks[deck];
            let (name, cards) = (deck.title(), counted(deck.size().into(), "card"));
            Some(match deck.order {
                DeckOrder::Cycle => format!(
                    "stack the deck {name}, of {cards}, face down with the first in its list on top"
                ),
                _ => format!("shuffle the deck {name}, of {cards}, and put it face down"),
            })
        }));
        let deeds = counted(self.deal.deeds.into(), "deed");
        all.push(only(
            self.deal.deeds > 0,
            format!("each player is dealt {deeds} at random{paid}"),
        ));
        let Some(scripts) = &self.scripts else { return all };
        let seats = self.players.min(limits::SEATS);
        let opening = Opening::new(&scripts.counters.raw, seats);
        all.extend(scripts.counters.iter().zip(opening.values().chunks(seats)).map(
            |(it, starts)| {
                let whose = if it.is_shared { "all players share" } else { "each player has" };
                let start = match it.start.number() {
                    Some(number) => number.to_string(),
                    None => format!(
                        "{}, here {} by seat,",
                        Wording::full(self).expr(&it.start),
                        listed(starts)
                    ),
                };
                Some(format!(
                    "{whose} a count of {}, which starts at {start} and stays from {} to {}",
                    it.name, it.min, it.max
                ))
            },
        ));
        let how =
            if scripts.deals_by_seat { "by seat, in their listed order" } else { "at random" };
        let again = if scripts.characters.len() < self.players {
            ". When they run out, they are dealt again"
        } else {
            ""
        };
        all.push(only(
            !scripts.characters.is_empty(),
            format!("each player is dealt a character, {how}{again}"),
        ));
        all.push(self.own_hook(Moment::Start));
        all
    }

    fn of_opening_cash(&self) -> String {
        let amounts = listed(self.opening_cash.values().iter().map(|&it| self.money_text(it)));
        let is_by_seat = self.opening_cash.differs();
        match &self.opening_formula {
            Some((formula, _)) => {
                let formula = Wording::full(self).money(formula);
                format!("the opening cash is {formula}. Here that makes {amounts}, by seat")
            }
            None if is_by_seat => format!("the opening cash is {amounts}, by seat"),
            None => format!(
                "each player starts with {}",
                self.money_text(self.opening_cash.of(Seat::FIRST))
            ),
        }
    }

    /// The first seat that takes a listed route, if any does.
    pub(crate) fn seat_on_route(&self, route: usize) -> Option<Seat> {
        self.seats_on_route(route).next()
    }

    fn seats_on_route(&self, route: usize) -> impl Iterator<Item = Seat> {
        let players = self.players.min(limits::SEATS);
        Seat::in_order(players).filter(move |&seat| {
            self.routes
                .as_ref()
                .is_some_and(|it| usize::from(it.of_seat(seat, players).get()) == route + 1)
        })
    }

    fn of_route(&self, at: usize, route: &Route) -> String {
        let runs = route.squares.chunk_by(|from, to| from.index() + 1 == to.index());
        let run = |run: &[SquareId]| match run {
            [first, .., last] => format!("{first} to {last}"),
            _ => run[0].to_string(),
        };
        let squares = Vec::from_iter(runs.map(run)).join(", ");
        let seats = listed(self.seats_on_route(at).map(|seat| format!("seat {}", seat.number())));
        let whose = if seats.is_empty() { "a larger table".to_owned() } else { seats };
        format!("route {}, for {whose}, is the squares {squares}", at + 1)
    }
}
