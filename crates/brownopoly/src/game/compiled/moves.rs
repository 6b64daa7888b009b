//! The common steps of a roll as a table, made by running the interpreter on every throw and card.
//!
//! A step is in the table if all it does is move the token, pay it and then charge it a fee. Any
//! other step is left to the interpreter, and so is every step of a game whose events are wanted.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::ids::{DeckId, DeedId, SquareId};
use crate::rules::{GroupKind, Op, Payee, Rules, Throw};
use crate::turn::{self, Arrival, Event, EventSink, Next, Roll, Token};

/// A larger table would not fit the processor's cache, and so gain nothing.
const MAX_MOVES: usize = 1 << 16;

/// What one throw or card does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub(crate) token: Token,
    /// From the bank, and then to the bank.
    pub(crate) gain: u32,
    pub(crate) fee: u32,
    pub(crate) laps: bool,
    pub(crate) then: Then,
}

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(crate) enum Then {
    /// The token rests, and owes so many times a deed's rent. That is 0 where it meets no deed.
    Rest { times: u16, deed: DeedId },
    /// It draws a card, whose move is at that card's place after `row`.
    Draw { row: u16, deck: DeckId },
}

#[derive(Debug, Default)]
pub(crate) struct Moves {
    /// For each run of doubles, a row for each square with the totals of other throws, and then the
    /// same for doubles. So the common moves lie close together.
    throws: Vec<Option<Move>>,
    cards: Vec<Option<Move>>,
    squares: usize,
    totals: usize,
}

impl Moves {
    pub(crate) fn of(rules: &Rules) -> Self {
        if !rules.traits.only_moves_forwards || rules.traits.tokens_interact {
            return Self::default();
        }
        let totals = rules.dice.longest_throw() as usize + 1;
        let squares = rules.size();
        let runs = rules.doubles.jail_after.map_or(1, usize::from);
        let runs = runs.min(MAX_MOVES / 2 / totals / squares);
        let mut builder =
            Builder { rules, cards: 0, card_rows: VecDeque::new(), places: FxHashMap::default() };
        let throws = (0..runs * 2 * squares * totals).map(|place| {
            let row = place / totals;
            let block = row / squares;
            let start = Token::on(SquareId::new(row % squares));
            let token = Token { doubles_in_a_row: (block / 2) as u16, ..start };
            builder.throw(token, rules.dice.throw_of_total((place % totals) as i32, block % 2 == 1))
        });
        let throws = throws.collect();
        let mut cards = Vec::new();
        while let Some((token, deck)) = builder.card_rows.pop_front() {
            let all = 0..rules.decks[deck].cards.len() as u32;
            cards.extend(all.map(|card| builder.card(token, deck, card)));
        }
        Self { throws, cards, squares, totals }
    }

    #[inline(always)]
    pub(crate) fn of_throw(&self, token: &Token, dice: Throw) -> Option<&Move> {
        // A move replaces the whole token. One that sits out has no throw, and every throw decides
        // anew whether it rolls again.
        let Token {
            square,
            doubles_in_a_row,
            jail_attempt,
            rolls_again: _,
            is_held: _,
            turns_to_miss: _,
        } = *token;
        if jail_attempt > 0 {
            return None;
        }
        let block = 2 * usize::from(doubles_in_a_row) + usize::from(dice.double);
        let row = block * self.squares + square.index();
        self.throws.get(row * self.totals + dice.total as usize)?.as_ref()
    }

    pub(crate) fn of_card(&self, row: u16, card: u32) -> Option<&Move> {
        self.cards[usize::from(row) + card as usize].as_ref()
    }
}

struct Builder<'a> {
    rules: &'a Rules,
    /// The moves of cards that have been given a place, and the rows that are still to be filled.
    cards: usize,
    card_rows: VecDeque<(Token, DeckId)>,
    places: FxHashMap<(Token, DeckId), u16>,
}

impl Builder<'_> {
    fn throw(&mut self, mut token: Token, dice: Throw) -> Option<Move> {
        let mut step = Step::new(self.rules);
        step.gain(self.rules.bonus_for(dice));
        let next = turn::throw_after_jail_choice(self.rules, &mut token, dice, &mut step);
        self.finish(token, step, next, Some(dice))
    }

    fn card(&mut self, mut token: Token, deck: DeckId, card: u32) -> Option<Move> {
        let mut step = Step::new(self.rules);
        let next = turn::card(self.rules, &mut token, Roll::default(), deck, card, &mut step);
        self.finish(token, step, next, None)
    }

    fn finish(
        &mut self,
        token: Token,
        step: Step<'_>,
        next: Next,
        dice: Option<Throw>,
    ) -> Option<Move> {
        let rules = self.rules;
        let Step { gain, fee, laps, is_common, arrival, .. } = step;
        let square = arrival.square.map(|square| &rules.squares[square]);
        let meets_jackpot = fee > 0 || square.is_some_and(|square| square.is_parking);
        if !is_common || (meets_jackpot && rules.house_rules.jackpot) {
            return None;
        }
        let then = match (next, square.and_then(|square| square.deed)) {
            (Next::Card(deck, roll), _) if roll == Roll::default() => {
                Then::Draw { deck, row: self.card_row(token, deck)? }
            }
            (Next::Card(..) | Next::Choice(..), _) => return None,
            (Next::Rest(_), None) => Then::Rest { deed: DeedId::default(), times: 0 },
            (Next::Rest(_), Some(deed)) if rules.group_of(deed).kind == GroupKind::Utility => {
                Then::Rest { deed, times: dice?.total.try_into().ok().filter(|&total| total > 0)? }
            }
            (Next::Rest(_), Some(deed)) => Then::Rest { deed, times: 1 },
        };
        Some(Move { token, gain: gain.try_into().ok()?, fee: fee.try_into().ok()?, laps, then })
    }

    fn card_row(&mut self, token: Token, deck: DeckId) -> Option<u16> {
        if let Some(&place) = self.places.get(&(token, deck)) {
            return Some(place);
        }
        let place = u16::try_from(self.cards).ok()?;
        let cards = self.rules.decks[deck].cards.len();
        (self.cards + cards <= MAX_MOVES).then(|| {
            self.cards += cards;
            self.card_rows.push_back((token, deck));
            self.places.insert((token, deck), place);
            place
        })
    }
}

/// Sums up the events of one step.
struct Step<'a> {
    rules: &'a Rules,
    gain: i64,
    fee: i64,
    laps: bool,
    /// Whether a [`Move`] can say all that has happened.
    is_common: bool,
    arrival: Arrival,
}

impl<'a> Step<'a> {
    fn new(rules: &'a Rules) -> Self {
        Self { rules, gain: 0, fee: 0, laps: false, is_common: true, arrival: Arrival::default() }
    }

    fn gain(&mut self, amount: i64) {
        self.gain = self.gain.saturating_add(amount);
        self.is_common &= self.fee == 0;
    }
}

impl EventSink for Step<'_> {
    fn emit(&mut self, event: Event) {
        self.arrival.emit(event);
        match event {
            Event::Salary { laps, each } => {
                let square = self.arrival.square.expect("salary follows a move");
                self.laps = true;
                self.gain(each.saturating_mul(self.rules.salaries(laps, square)));
            }
            Event::Did(Op::Collect { amount, from: Payee::Bank }) => self.gain(amount),
            Event::Fined(amount) | Event::Did(Op::Pay { amount, to: Payee::Bank }) => {
                self.fee = self.fee.saturating_add(amount)
            }
            Event::Did(_) => self.is_common = false,
            // The others only tell what has become of the token.
            _ => {}
        }
    }
}
