//! A game in words, for the people who play it: what is asked, what can be done, and what has happened.

mod narrator;

pub(crate) use self::narrator::Narrator;
use crate::game::{Action, Bundle, Event, OptionView, Pick, Question, Scene, Table, Words};
use crate::ids::SquareId;
use crate::rules::{Ending, Rules};
use crate::text::{counted, listed, printable};

/// Puts a game into words, with the players' names.
#[derive(Clone, Copy, Debug)]
pub struct Commentary<'a> {
    table: &'a Table,
    names: &'a [String],
}

impl<'a> Commentary<'a> {
    /// Seats that have no name are called "Player 1" and so on.
    pub fn new(table: &'a Table, names: &'a [String]) -> Self {
        Self { table, names }
    }

    /// What a seat is called.
    pub fn name(self, seat: usize) -> String {
        let given =
            self.names.get(seat).map(|name| printable(name.trim())).filter(|it| !it.is_empty());
        given.map_or_else(|| format!("Player {}", seat + 1), Into::into)
    }

    /// The decision that is due, or else how the game has ended.
    pub fn question(self) -> String {
        let Some(decision) = self.table.decision() else {
            let said = |it: Ending| it.in_words(self.table.round(), |seat| self.name(seat));
            return self.table.ending().map(said).unwrap_or_default();
        };
        let building = |is_hotel| if is_hotel { "hotel" } else { "house" };
        let asked = match decision.question {
            Question::Manage if self.table.mover() == decision.seat => {
                "it is your turn.".to_owned()
            }
            Question::Manage => {
                format!("you may build or trade before {} rolls.", self.name(self.table.mover()))
            }
            Question::Buy { square } => format!("{} is for sale.", self.square(square)),
            Question::Bid { square } => format!(
                "{} is up for auction. Bid the most that you would pay. The winner pays just more than the next best bid.",
                self.square(square)
            ),
            Question::Jail => "you are in jail.".to_owned(),
            Question::Pick { .. } if let Some(total) = self.table.throw() => {
                format!("you have thrown {total}. Pick a token.")
            }
            Question::Pick { .. } if let Some(&pick) = self.table.picks().first() => {
                self.about(pick)
            }
            Question::Choose { .. } | Question::Pick { .. } => "you have a choice.".to_owned(),
            Question::Debt { amount } => {
                let cash = self.table.players()[decision.seat].cash;
                format!(
                    "you owe {}, and have {}. Raise the rest.",
                    self.money(amount),
                    self.money(cash)
                )
            }
            Question::TakeOver { square } => {
                format!("you have got {} with a mortgage on it.", self.square(square))
            }
            Question::Trade => self.table.offer().map_or_else(String::new, |(from, trade)| {
                let [give, take] =
                    [&trade.give, &trade.take].map(|it| bundle_in_words(self.table.rules(), it));
                format!("{} offers you {give} for {take}.", self.name(from))
            }),
            Question::Demand { hotel } => {
                format!("the bank is short of {}s. How many would you buy now?", building(hotel))
            }
            Question::BidBuilding { hotel, least } => {
                format!(
                    "a scarce {} is up for auction, from {}.",
                    building(hotel),
                    self.money(least)
                )
            }
            Question::Place { hotel } => format!("where does your {} go?", building(hotel)),
            Question::Bus { .. } => "the bus takes you by either die, or by both.".to_owned(),
            Question::Triple => "with three alike you may go to any square.".to_owned(),
        };
        format!("{}, {asked}", self.name(decision.seat))
    }

    /// How the game is won, in a sentence.
    pub fn goal(self) -> String {
        format!("By these rules, {}.", self.table.rules().ending_in_words())
    }

    /// A legal answer to the decision that is due, as an order that starts with a small letter.
    pub fn action(self, action: &Action) -> String {
        let (table, rules) = (self.table, self.table.rules());
        let Some(decision) = table.decision().filter(|_| table.check(action).is_ok()) else {
            return String::new();
        };
        let deed = |square| table.rules.deed(table.rules.deed_on(square));
        match (action, decision.question) {
            (Action::Done | Action::Wait { .. }, _) if table.mover() != decision.seat => {
                "end your turn".to_owned()
            }
            (Action::Done | Action::Wait { .. }, _) => "roll".to_owned(),
            (Action::Buy, Question::Buy { square }) => {
                format!("buy it for {}", self.money(table.price(deed(square).id)))
            }
            (Action::Decline, Question::Buy { .. }) if !rules.house_rules.no_auctions => {
                "send it to auction".to_owned()
            }
            (Action::Decline, Question::Bid { .. } | Question::BidBuilding { .. }) => {
                "pass".to_owned()
            }
            (Action::Decline, _) => "decline".to_owned(),
            (Action::Accept, _) => "accept".to_owned(),
            (&Action::Bid { amount }, _) => format!("bid {}", self.money(amount)),
            (Action::Roll, _) => "throw for a double".to_owned(),
            (Action::PayFine, _) => format!("pay the {} fine", self.money(rules.jail.fine)),
            (Action::UseCard, _) => "use your card".to_owned(),
            (Action::Pay, Question::Choose { amount, .. })
            | (Action::Alternative, Question::Choose { alternative: Some(amount), .. }) => {
                format!("pay {}", self.money(amount))
            }
            (Action::Alternative, _) => "draw a card".to_owned(),
            (&Action::Build { square }, Question::Place { .. }) => {
                format!("build on {}", self.square(square))
            }
            (&Action::Build { square }, _) => {
                format!(
                    "build on {} for {}",
                    self.square(square),
                    self.money(table.house_cost(table.actor(), deed(square).id))
                )
            }
            (&Action::Sell { square }, _) => format!("sell a building on {}", self.square(square)),
            (&Action::SellAll { square }, _) => {
                format!(
                    "sell all buildings on {}",
                    printable(&rules.group_of(deed(square).id).name)
                )
            }
            (&Action::Mortgage { square }, _) => {
                format!(
                    "mortgage {} for {}",
                    self.square(square),
                    self.money(deed(square).mortgage)
                )
            }
            (&Action::Lift { square }, _) => {
                let cost = self.money(deed(square).cost_to_lift);
                format!("lift the mortgage on {} for {cost}", self.square(square))
            }
            (Action::Keep, _) => "keep the mortgage, and pay its interest".to_owned(),
            (Action::Offer(trade), _) => {
                let [give, take] = [&trade.give, &trade.take].map(|it| bundle_in_words(rules, it));
                format!("offer {} {give} for {take}", self.name(trade.to))
            }
            (&Action::Want { count }, _) => format!("ask for {count}"),
            (&Action::Move { steps }, _) => {
                let to =
                    rules.track.turned(table.players()[decision.seat].token.square, steps as isize);
                format!("move {steps}, to {}", rules.label(to))
            }
            (&Action::Pick { option }, _) => {
                let OptionView { text, from, .. } = table.options().swap_remove(option as usize);
                match table.picks().get(option as usize) {
                    Some(Pick::Player(seat)) => format!("pick {}", self.name(seat.index())),
                    Some(Pick::Option { .. }) | None if from.is_none() => format!("choose: {text}"),
                    _ => text,
                }
            }
            (Action::Buy | Action::Pay, _) => unreachable!("each answers only one question"),
        }
    }

    /// What a player is asked who may pick this, among others.
    fn about(self, pick: Pick) -> String {
        let ledger = self.table.state().ledger.as_deref();
        let rent = ledger.map_or(0, |it| if it.owes_rent() { it.rent } else { 0 });
        let before = match ledger.and_then(|it| it.unmoved_throw()) {
            Some(total) => format!("you have thrown {total}, and "),
            None if rent > 0 => format!("you owe {} of rent, and ", self.money(rent)),
            None => String::new(),
        };
        before
            + match pick {
                Pick::Option { .. } => "you have a choice.",
                Pick::Player(_) => "you are to pick a player.",
                Pick::Branch(_) => "the way forks.",
                Pick::Take(_) => "you may take a deed.",
                Pick::Give(_) => "you have to give up a deed.",
                Pick::PlayNoCard | Pick::Play(_) => "you may play a card.",
                Pick::Discard(_) => "you have too many cards.",
                Pick::BuildNothing | Pick::Build(_) => "you may build here.",
            }
    }

    /// An option of the solver's, as an order that starts with a small letter.
    pub(crate) fn option(self, action: &Action) -> String {
        match action {
            Action::Roll => "throw for a double".to_owned(),
            Action::PayFine => "leave jail".to_owned(),
            action => self.action(action),
        }
    }

    /// An event as a sentence, unless others tell of it.
    pub fn event(self, event: &Event) -> Option<String> {
        Some(match *event {
            Event::Turn { seat, round } => format!("Round {round}: {}", self.name(seat)),
            _ => format!("{} {}.", self.name(event.subject()?), self.phrase(event)?),
        })
    }

    /// What the player does in a scene, as words that can follow their name.
    pub fn scene(self, scene: &Scene) -> Option<String> {
        match scene.words.as_ref()? {
            Words::Event(event) => self.phrase(event),
            Words::Phrase(phrase) => Some(phrase.clone()),
            Words::With(phrase, other) => Some(format!("{phrase} {}", self.name(*other))),
        }
    }

    fn phrase(self, event: &Event) -> Option<String> {
        Some(match *event {
            Event::Turn { .. } => return None,
            Event::Threw { total, double, speed_die, .. } => {
                let double = if double { ", a double" } else { "" };
                let third = speed_die
                    .map(|face| format!(", and the speed die shows {}", face.replace('_', " ")));
                format!("throws {total}{double}{}", third.unwrap_or_default())
            }
            Event::Moved { square, displaced: true, .. } => {
                let token = if self.table.rules().tokens() > 1 { "has a token" } else { "is" };
                format!("{token} put on {}", self.square(square))
            }
            Event::Moved { square, origin, .. } => {
                let from =
                    origin.map(|it| format!(" from {}", self.square(it))).unwrap_or_default();
                format!("moves{from} to {}", self.square(square))
            }
            Event::Drew { ref text, .. } if text.is_empty() => "draws a card".to_owned(),
            Event::Drew { ref text, .. } => format!("draws “{}”", printable(text)),
            Event::Jailed { .. } => "goes to jail".to_owned(),
            Event::Effect { ref text, .. } => text.clone(),
            Event::Held { .. } => "is held until another token comes".to_owned(),
            Event::SatOut { .. } => "misses this turn".to_owned(),
            Event::Released { .. } => "is free".to_owned(),
            Event::Acted { ref action, .. } => {
                acted(self.table.rules(), action, &|seat| self.name(seat))?
            }
            Event::Paid { payer: Some(_), payee, amount, square } => {
                let rent = if square.is_some() { " of rent" } else { "" };
                let to = payee.map(|payee| format!(" to {}", self.name(payee))).unwrap_or_default();
                format!("pays {}{rent}{to}", self.money(amount))
            }
            Event::Paid { payer: None, amount, .. } => format!("collects {}", self.money(amount)),
            Event::Acquired { square, .. } => format!("gets {}", self.square(square)),
            Event::Built { square, .. } => format!("builds on {}", self.square(square)),
            Event::Bankrupt { .. } => "is bankrupt".to_owned(),
        })
    }

    fn square(self, square: usize) -> String {
        self.table.rules().label(SquareId::new(square))
    }

    fn money(self, amount: i64) -> String {
        self.table.rules().money_text(amount)
    }
}

fn bundle_in_words(rules: &Rules, bundle: &Bundle) -> String {
    let deeds = bundle.squares.iter().map(|&square| rules.label(SquareId::new(square)));
    let cards = (bundle.jail_cards > 0).then(|| counted(bundle.jail_cards as u64, "jail card"));
    let cash = (bundle.cash > 0).then(|| format!("{}{}", rules.currency(), bundle.cash));
    let all = listed(deeds.chain(cards).chain(cash));
    if all.is_empty() { "nothing".to_owned() } else { all }
}

/// What a player does, as in "declines", unless what it leads to tells that. `name` is a seat's.
fn acted(rules: &Rules, action: &Action, name: &dyn Fn(usize) -> String) -> Option<String> {
    let sign = rules.currency();
    let label = |square: usize| rules.label(SquareId::new(square));
    let bundle = |bundle| bundle_in_words(rules, bundle);
    Some(match *action {
        Action::Decline => "declines".to_owned(),
        Action::Accept => "accepts".to_owned(),
        Action::Alternative => "takes the other option".to_owned(),
        Action::Keep => "keeps the mortgage".to_owned(),
        Action::Bid { amount } => format!("bids {sign}{amount}"),
        Action::Want { count } => format!("wants {}", counted(count.into(), "scarce building")),
        Action::Sell { square } => format!("sells a building on {}", label(square)),
        Action::SellAll { square } => {
            format!("sells all buildings in the group of {}", label(square))
        }
        Action::Mortgage { square } => format!("mortgages {}", label(square)),
        Action::Lift { square } => format!("lifts the mortgage on {}", label(square)),
        Action::Offer(ref trade) => {
            format!("offers {} {} for {}", name(trade.to), bundle(&trade.give), bundle(&trade.take))
        }
        // These are told by what they lead to.
        Action::Done
        | Action::Build { .. }
        | Action::Wait { .. }
        | Action::Buy
        | Action::Roll
        | Action::PayFine
        | Action::UseCard
        | Action::Move { .. }
        | Action::Pick { .. }
        | Action::Pay => return None,
    })
}
