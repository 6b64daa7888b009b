//! A game that people play at one screen, against each other and against bots.

mod first_storage;
mod log;
mod saved;
mod trades;
mod view;

use std::convert::identity;

use brownopoly::{
    Action, Bot, BotError, BuiltInBot, Commentary, Decision, Entrant, Game, Question, Review, Trade,
};
use serde::{Deserialize, Serialize};

use self::log::{Log, Scenes};
pub use self::log::{LogLine, SceneView};
use self::saved::Moment;
use self::trades::Haggling;
pub use self::view::{Choice, SessionView};
use crate::commands::NewGame;
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::input::Attachments;
use crate::memory::MemoryFiles;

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
    /// They accept a trade, and may build at once if they then have a whole group.
    Accept,
    /// They decline a trade, and offer this one in its place.
    Counter(Trade),
    /// They follow a plan, as far as the others let them.
    Follow(Vec<Action>),
    /// They have to miss a turn and own nothing, so they are not asked.
    SitOut,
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
    scenes: Scenes,
    /// The offers that have been declined since the last turn began.
    declined: Vec<Trade>,
    /// Only while the game is gone through again, to be reviewed.
    review: Option<Review>,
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
    #[serde(default)]
    haggling: Haggling,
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
        let mut game = Game::at(new_game.table(&context)?, seed)?;
        let mut notes =
            Notes { declines_offers: vec![false; setup.seats.len()], ..Notes::default() };
        (_, notes.last_mover) =
            notes.log.follow(&mut game, &names(&setup.seats), &mut Scenes::default());
        let start = Moment { game: game.save(), notes };
        Self::at(start, &setup.seats, (seed, cast), Vec::new())?.after(&[])
    }

    /// The game at `start`. The bots give these `answers` while they last.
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
        let mut game = start.game(seats.len())?;
        game.take_scenes();
        Ok(Self {
            scenes: Scenes::opening(game.table()),
            game,
            seats: seats.to_vec(),
            seed,
            bots: (1..).zip(seats).map(bot).collect::<Result<_>>()?,
            cast,
            notes: start.notes.clone(),
            start,
            moves: Vec::new(),
            answers,
            answered: 0,
            declined: Vec::new(),
            review: None,
        })
    }

    /// Plays until a person is asked, makes these moves, and forgets the bots' answers after them.
    fn after(mut self, moves: &[Move]) -> Result<Self> {
        self.play_on()?;
        for chosen in moves {
            self.scenes = Scenes::default();
            self.apply(chosen)?;
        }
        self.answers.truncate(self.answered);
        Ok(self)
    }

    /// The game at its start, with the moves that have been made since.
    fn rewound(self) -> Result<(Self, Vec<Move>)> {
        Ok((Self::at(self.start, &self.seats, (self.seed, self.cast), self.answers)?, self.moves))
    }

    /// The game as it was before the last move.
    pub fn taken_back(self) -> Result<Self> {
        let last = self.moves.iter().rposition(|chosen| *chosen != Move::SitOut);
        let last = last.ok_or_else(|| Failure::input("there is no move to take back"))?;
        let (start, moves) = self.rewound()?;
        start.after(&moves[..last])
    }

    /// Goes through the game again to judge it. Bots stand in for themselves, and `people` for persons.
    pub(crate) fn review(self) -> Result<Review> {
        let (mut start, moves) = self.rewound()?;
        let stand_in = |seat: &SeatSetup| Entrant::load(seat.bot.as_deref().unwrap_or("people"));
        let players = start.seats.iter().map(stand_in).collect::<brownopoly::Result<_>>()?;
        let names = names(&start.seats);
        start.review = Some(Review::new(start.game.table(), &names, players, start.seed));
        Ok(start.after(&moves)?.review.expect("it was begun above"))
    }

    /// Makes a move, and plays until a person has something to decide. One that is not allowed
    /// changes nothing.
    pub fn make(&mut self, chosen: &Move) -> Result<()> {
        let shown = std::mem::take(&mut self.scenes);
        self.apply(chosen).inspect_err(|_| self.scenes = shown)?;
        while self.mover_sits_out() && self.game.table().legal_actions() == [Action::Done] {
            let table = self.game.table();
            if table.deeds().any(|deed| deed.owner == Some(table.mover())) {
                break;
            }
            self.apply(&Move::SitOut)?;
        }
        Ok(())
    }

    /// Whether the person who is asked is the mover, and will not get to roll.
    fn mover_sits_out(&self) -> bool {
        let table = self.game.table();
        let mover = &table.players()[table.mover()];
        let is_asked =
            |due: Decision| due.seat == table.mover() && due.question == Question::Manage;
        table.decision().is_some_and(is_asked) && (mover.is_held() || mover.turns_to_miss() > 0)
    }

    fn apply(&mut self, chosen: &Move) -> Result<()> {
        let decision =
            self.game.table().decision().ok_or_else(|| Failure::input("the game is over"))?;
        let seat = decision.seat;
        match *chosen {
            Move::DeclineOffers | Move::Accept | Move::Counter(_)
                if decision.question != Question::Trade =>
            {
                return Err(Failure::input("no trade is on offer"));
            }
            Move::Act(ref action) => self.answer_for_person(action)?,
            Move::SitOut => self.answer_for_person(&Action::Done)?,
            Move::DeclineOffers => {
                self.answer_for_person(&Action::Decline)?;
                self.notes.declines_offers[seat] = true;
            }
            Move::HandTo(next) => {
                self.answer_for_person(&Action::Done)?;
                self.notes.handed_to = Some(next);
            }
            Move::Accept => self.accept(seat)?,
            Move::Counter(ref trade) => self.counter(seat, trade)?,
            Move::Follow(ref plan) => self.follow(seat, plan)?,
            Move::Delegate => {
                let mut champion =
                    BuiltInBot::new(&(self.cast)(Entrant::load("champion")?), self.seed)?;
                let fresh = champion.decide(self.game.table(), decision);
                // A champion without its memory would make the same offer again and again.
                let action = self.answer(fresh)?;
                let is_offer = matches!(action, Action::Offer(_));
                self.answer_for_person(if is_offer { &Action::Done } else { &action })?;
            }
        }
        self.moves.push(chosen.clone());
        self.play_on()
    }

    fn answer_for_person(&mut self, action: &Action) -> Result<()> {
        let Some(Decision { seat, question, .. }) = self.game.table().decision() else {
            return Err(Failure::input("the game is over"));
        };
        // A person who waited would not be asked to roll.
        let action = if matches!(action, Action::Wait { .. }) { &Action::Done } else { action };
        if question == Question::Manage && *action == Action::Done && self.pass_the_floor() {
            return Ok(());
        }
        let before = self.review.is_some().then(|| self.game.table().clone());
        let is_sealed = matches!(question, Question::Bid { .. } | Question::BidBuilding { .. });
        if is_sealed {
            // The events leave sealed bids out, so the log would not show that there was an auction.
            tried(&mut self.game.clone(), action)?;
            let names = names(&self.seats);
            let phrase = "answers in the auction, which the highest bid wins".to_owned();
            self.notes.log.tell(Commentary::new(self.game.table(), &names), seat, phrase);
        }
        self.act(action)?;
        if let Some((review, before)) = self.review.as_mut().zip(before) {
            review.note_answer(&before, action);
        }
        Ok(())
    }

    /// A plan ends early if an offer in it is declined, or if somebody else has to answer.
    fn follow(&mut self, seat: usize, plan: &[Action]) -> Result<()> {
        let holdings = |game: &Game| Vec::from_iter(game.table().deeds().map(|deed| deed.owner));
        for (at, action) in plan.iter().enumerate() {
            let is_asked = |game: &Game, question| {
                game.table().decision().is_some_and(|it| it.seat == seat && it.question == question)
            };
            // The way out of jail is asked for only once the turn has begun.
            if matches!(action, Action::Roll | Action::PayFine | Action::UseCard)
                && is_asked(&self.game, Question::Manage)
            {
                self.answer_for_person(&Action::Done)?;
                self.play_on()?;
                if !is_asked(&self.game, Question::Jail) {
                    break;
                }
            }
            let is_own = self.game.table().decision().is_some_and(|due| due.seat == seat);
            if at > 0 && !(is_own && self.game.clone().act(action).is_ok()) {
                break;
            }
            let before = holdings(&self.game);
            match action {
                Action::Accept => self.accept(seat)?,
                action => self.answer_for_person(action)?,
            }
            self.play_on()?;
            if matches!(action, Action::Offer(_)) && holdings(&self.game) == before {
                break;
            }
        }
        Ok(())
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
        if *action == Action::Decline {
            let table = self.game.table();
            self.declined.extend(table.offer().map(|(_, trade)| trade.clone()));
            self.review.iter_mut().for_each(|review| review.forget_offer(table));
        }
        if *action == Action::Accept {
            self.note_acceptance();
        }
        tried(&mut self.game, action)?;
        let notes = &mut self.notes;
        let (story, mover) =
            notes.log.follow(&mut self.game, &names(&self.seats), &mut self.scenes);
        if mover.is_some() {
            notes.last_mover = mover;
            self.declined.clear();
            (notes.handed_to, notes.haggling) = (None, Haggling::default());
        }
        let mut seats = self.bots.iter().zip(self.game.table().players());
        self.scenes.has_no_audience = seats.all(|(bot, it)| bot.is_some() || it.is_bankrupt());
        if let Some(review) = &mut self.review {
            review.note(self.game.table(), story);
        }
        Ok(())
    }

    /// Everyone may manage between any two turns. People are asked only before their own, after it
    /// if a bot comes next, after a trade, and if they have been handed the table.
    fn play_on(&mut self) -> Result<()> {
        loop {
            let Some(decision @ Decision { seat, question, .. }) = self.game.table().decision()
            else {
                return Ok(());
            };
            if question == Question::Manage && self.go_on_after_trade() {
                continue;
            }
            let table = self.game.table();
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
            if question != Question::Manage || self.notes.haggling.is_on() {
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
}

fn tried(game: &mut Game, action: &Action) -> Result<()> {
    game.act(action).map_err(|error| {
        // The library's message quotes the action as a program would write it.
        let reason = error.message().rsplit_once("}: ").map_or(error.message(), |(_, why)| why);
        Failure::input(format!("that is not allowed: {reason}"))
    })
}
