//! A game that people play at one screen, against each other and against bots.

mod first_storage;
mod saved;

use std::collections::VecDeque;
use std::convert::identity;

use brownopoly::{
    Action, Bot, BotError, BuiltInBot, Commentary, Decision, Entrant, Event, Game, Question,
};
use serde::{Deserialize, Serialize};

use self::saved::Moment;
use crate::commands::NewGame;
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::input::Attachments;
use crate::memory::MemoryFiles;
use crate::views::TableView;

/// The latest lines of the log that are kept.
const LOG_LINES: usize = 600;

/// Who plays what.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct SessionSetup {
    /// The game. Its number of players is that of the seats.
    pub game: NewGame,
    /// In their order of play.
    pub seats: Vec<SeatSetup>,
}

/// One player.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct SeatSetup {
    /// What they are called.
    pub name: String,
    /// The built-in bot that plays the seat, if no person does.
    pub bot: Option<String>,
}

/// What a person does when they are asked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Move {
    /// They answer.
    Act(Action),
    /// They let the champion answer.
    Delegate,
    /// They decline a trade, and all that bots offer them until they are next asked to roll.
    DeclineOffers,
    /// Before their roll, they let the person in this seat build or trade.
    HandTo(usize),
}

/// A game in progress, which always waits for a person unless it is over.
pub struct Session {
    game: Game,
    seats: Vec<SeatSetup>,
    seed: u64,
    bots: Vec<Option<BuiltInBot>>,
    cast: Cast,
    notes: Notes,
    /// Moves can be taken back as far as this.
    start: Moment,
    /// What people have done since the start.
    moves: Vec<Move>,
    /// What bots have answered since the start, so that going through the game again gives the
    /// same game whatever they would answer now.
    answers: Vec<Action>,
    /// How many of the answers the game has come past.
    answered: usize,
}

/// Gives the bot that plays in the name of another. Only the reader of storage 1 has any but that very one.
type Cast = fn(Entrant) -> Entrant;

/// What the screen needs to know beside the game.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Notes {
    log: Log,
    last_mover: Option<usize>,
    /// Until the next turn begins.
    handed_to: Option<usize>,
    /// For each seat, until it is asked to roll.
    declines_offers: Vec<bool>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Log {
    latest: VecDeque<LogLine>,
    lines: u64,
}

impl Log {
    fn push(&mut self, text: String, turn_of: Option<usize>) {
        self.lines += 1;
        if self.latest.len() == LOG_LINES {
            self.latest.pop_front();
        }
        self.latest.push_back(LogLine { number: self.lines, text, turn_of });
    }
}

/// One sentence of a game's log.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LogLine {
    /// The line's place in the whole log, from 1.
    pub number: u64,
    /// The sentence.
    pub text: String,
    /// For the heading of a turn, whose turn it is.
    pub turn_of: Option<usize>,
}

/// An answer that a person may give.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Choice {
    /// The answer.
    pub action: Action,
    /// The answer in words.
    pub text: String,
    /// The price of a building, the loan on a mortgage, or the cost of lifting one.
    pub amount: Option<i64>,
    /// If it moves one of several tokens, the square that this stands on.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub from: Option<usize>,
}

/// A game as the person sees it who is being asked.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SessionView<'a> {
    /// The table.
    pub table: TableView<'a>,
    /// What is asked of whom, unless the game is over.
    pub decision: Option<Decision>,
    /// The decision in a sentence, or else how the game has ended.
    pub question: String,
    /// Every legal action that has no free choice.
    pub actions: Vec<Choice>,
    /// The latest sentences of the log.
    pub log: Vec<LogLine>,
    /// The table, as [`Table::restore`](brownopoly::Table::restore) takes it.
    pub saved_table: String,
    /// Whether there is a move to take back.
    pub can_take_back: bool,
}

impl Notes {
    fn add<'a>(&mut self, events: impl Iterator<Item = &'a Event>, words: &Commentary<'_>) {
        for event in events {
            let turn_of = if let Event::Turn { seat, .. } = *event { Some(seat) } else { None };
            if turn_of.is_some() {
                self.last_mover = turn_of;
                self.handed_to = None;
            }
            if let Some(text) = words.event(event) {
                self.log.push(text, turn_of);
            }
        }
    }
}

fn names(seats: &[SeatSetup]) -> Vec<String> {
    seats.iter().map(|seat| seat.name.clone()).collect()
}

impl Session {
    /// Sets the game up, and plays until a person is asked.
    pub fn start(setup: &SessionSetup, host: &dyn Host) -> Result<Self> {
        Self::start_with(setup, host, identity)
    }

    fn start_with(setup: &SessionSetup, host: &dyn Host, cast: Cast) -> Result<Self> {
        let attachments = Attachments::default();
        let context = Context::new(host, &attachments);
        let seed = context.seed(setup.game.seed);
        let new_game = NewGame { players: Some(setup.seats.len()), ..setup.game.clone() };
        let game = Game::at(new_game.table(&context)?, seed)?;
        let mut notes =
            Notes { declines_offers: vec![false; setup.seats.len()], ..Notes::default() };
        notes.add(game.events(), &Commentary::new(game.table(), &names(&setup.seats)));
        Self::at(Moment { game: game.save(), notes }, &setup.seats, (seed, cast), Vec::new())
    }

    /// Plays from `start` until a person is asked. The bots give these `answers` while they last.
    fn at(
        start: Moment,
        seats: &[SeatSetup],
        (seed, cast): (u64, Cast),
        answers: Vec<Action>,
    ) -> Result<Self> {
        let bot = |(number, seat): (u64, &SeatSetup)| {
            let bot = |name: &str| {
                let entrant = cast(Entrant::load_from(name, &MemoryFiles::default())?);
                Ok(BuiltInBot::new(&entrant, seed.wrapping_add(number))?)
            };
            seat.bot.as_deref().map(bot).transpose()
        };
        let mut session = Self {
            game: start.game(seats.len())?,
            seats: seats.to_vec(),
            seed,
            bots: (1..).zip(seats).map(bot).collect::<Result<_>>()?,
            cast,
            notes: start.notes.clone(),
            start,
            moves: Vec::new(),
            answers,
            answered: 0,
        };
        session.play_on()?;
        Ok(session)
    }

    /// Makes these moves, and forgets the answers that bots gave after them.
    fn after(mut self, moves: &[Move]) -> Result<Self> {
        moves.iter().try_for_each(|chosen| self.make(chosen))?;
        self.answers.truncate(self.answered);
        Ok(self)
    }

    /// The game as it was before the last move.
    pub fn taken_back(self) -> Result<Self> {
        let (_, earlier) = self
            .moves
            .split_last()
            .ok_or_else(|| Failure::input("there is no move to take back"))?;
        Self::at(self.start, &self.seats, (self.seed, self.cast), self.answers)?.after(earlier)
    }

    /// Makes a move, and plays until a person is asked again. One that is not allowed changes nothing.
    pub fn make(&mut self, chosen: &Move) -> Result<()> {
        let decision =
            self.game.table().decision().ok_or_else(|| Failure::input("the game is over"))?;
        let (action, next) = match *chosen {
            Move::Act(ref action) => (action.clone(), None),
            Move::DeclineOffers if decision.question == Question::Trade => (Action::Decline, None),
            Move::DeclineOffers => return Err(Failure::input("no trade is on offer")),
            Move::HandTo(seat) => (Action::Done, Some(seat)),
            Move::Delegate => {
                let mut champion =
                    BuiltInBot::new(&(self.cast)(Entrant::load("champion")?), self.seed)?;
                let fresh = champion.decide(self.game.table(), decision);
                (self.answer(fresh)?, None)
            }
        };
        // A person who waited would not be asked to roll. A champion without its memory would
        // make the same offer again and again.
        let is_done = matches!(action, Action::Wait { .. })
            || (*chosen == Move::Delegate && matches!(action, Action::Offer(_)));
        self.act(&if is_done { Action::Done } else { action })?;
        if let Question::Bid { .. } | Question::BidBuilding { .. } = decision.question {
            // The events leave sealed bids out, so the log would not show that there was an auction.
            let name = Commentary::new(self.game.table(), &names(&self.seats)).name(decision.seat);
            let text = format!("{name} answers in the auction, which the highest bid wins.");
            self.notes.log.push(text, None);
        }
        self.notes.declines_offers[decision.seat] |= *chosen == Move::DeclineOffers;
        self.notes.handed_to = next.or(self.notes.handed_to);
        self.moves.push(chosen.clone());
        self.play_on()
    }

    /// The answer that a bot has given here before, or else its `fresh` one. It is asked either way,
    /// since that is how it comes to remember the offers that it has made.
    fn answer(&mut self, fresh: std::result::Result<Action, BotError>) -> Result<Action> {
        if self.answered == self.answers.len() {
            self.answers.push(fresh.map_err(|it| Failure::input(it.to_string()))?);
        }
        self.answered += 1;
        Ok(self.answers[self.answered - 1].clone())
    }

    fn act(&mut self, action: &Action) -> Result<()> {
        self.game.act(action).map_err(|error| {
            // The library's message quotes the action as a program would write it.
            let reason = error.message().rsplit_once("}: ").map_or(error.message(), |(_, why)| why);
            Failure::input(format!("that is not allowed: {reason}"))
        })?;
        Ok(())
    }

    /// Everyone may manage between any two turns. People are asked only before their own, after it
    /// if a bot comes next, and if they have been handed the table.
    fn play_on(&mut self) -> Result<()> {
        let names = names(&self.seats);
        loop {
            let table = self.game.table();
            self.notes.add(self.game.events(), &Commentary::new(table, &names));
            let Some(decision @ Decision { seat, question, .. }) = table.decision() else {
                return Ok(());
            };
            if let Some(bot) = &mut self.bots[seat] {
                let fresh = bot.decide(table, decision);
                let action = self.answer(fresh)?;
                self.act(&action)?;
                continue;
            }
            let is_from_a_bot = table.offer().is_some_and(|(from, _)| self.bots[from].is_some());
            if question == Question::Trade && is_from_a_bot && self.notes.declines_offers[seat] {
                self.act(&Action::Decline)?;
                continue;
            }
            if question != Question::Manage {
                return Ok(());
            }
            self.notes.declines_offers[seat] &= seat != table.mover();
            let ends_a_turn = self.notes.last_mover == Some(seat)
                && self.bots[table.mover()].is_some()
                && table.deeds().next().is_some();
            if seat == table.mover() || self.notes.handed_to == Some(seat) || ends_a_turn {
                return Ok(());
            }
            self.act(&Action::Done)?;
        }
    }

    /// See [`Choice::amount`].
    fn amount(&self, action: &Action) -> Option<i64> {
        let table = self.game.table();
        match (action, table.decision()?.question) {
            // A building that was won in an auction costs what was bid.
            (Action::Build { .. }, Question::Place { .. }) => None,
            (&Action::Build { square }, _) => {
                table.deeds().find(|deed| deed.square == square).map(|deed| deed.house_cost)
            }
            // Trying it on a copy spares restating the rules of mortgages.
            (Action::Mortgage { .. } | Action::Lift { .. }, _) => {
                let mut trial = self.game.clone();
                trial.act(action).ok()?;
                let payment = trial.events().find(|event| !matches!(event, Event::Acted { .. }));
                Some(if let Some(&Event::Paid { amount, .. }) = payment { amount } else { 0 })
            }
            _ => None,
        }
    }

    /// What to show now.
    pub fn view(&self) -> SessionView<'_> {
        let table = self.game.table();
        let names = names(&self.seats);
        let words = Commentary::new(table, &names);
        let options = table.options();
        let choice = |action| {
            let from = if let Action::Pick { option } = action {
                options[option as usize].from
            } else {
                None
            };
            Choice { text: words.action(&action), amount: self.amount(&action), from, action }
        };
        SessionView {
            table: TableView::of(table, &names),
            decision: table.decision(),
            question: words.question(),
            actions: table.legal_actions().into_iter().map(choice).collect(),
            log: self.notes.log.latest.iter().cloned().collect(),
            saved_table: table.save(),
            can_take_back: !self.moves.is_empty(),
        }
    }
}
