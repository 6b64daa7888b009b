//! What to do in a position: each option is played out many times on the same dice.

mod advice;
mod building;
mod debts;
mod decision;
mod exact;
mod notes;
mod offers;
mod options;
mod playouts;
mod price;
mod ranking;
mod reasons;
mod review;
mod styles;
mod whole_turn;

use std::ops::ControlFlow;

use derive_setters::Setters;

pub use self::advice::{Advice, AdvisedOption, SeatChance, Topic};
use self::options::{Choice, Options, STAY_OUT, terms};
use self::playouts::{Playouts, Trial};
pub use self::price::Price;
use self::price::break_even;
pub use self::review::{CostlyDecision, Course, CoursePoint, Review, TurningPoint};
use crate::commentary::Commentary;
use crate::engines::Engine;
use crate::error::{Error, Hint, Result};
use crate::game::{Bundle, Game, Position, Question, Table, Trade};
use crate::ids::{DeedId, Seat, SquareId};
use crate::limits;
use crate::parallel::{self, Workers};
use crate::progress::{Progress, carry_on, monitored};
use crate::rules::Rules;
use crate::split_work::SplitWork;
use crate::statistics::{NORMAL_95, wilson};
use crate::strategy::Entrant;
use crate::text::grouped;
use crate::tournament::champions_or;

/// Advises the player who is to move in a position.
///
/// ```
/// use brownopoly::{Adviser, Position, Rules};
///
/// let rules = Rules::preset("classic")?;
/// let position = Position::read("table", "[[players]]\nin_jail = true\n[[players]]".as_bytes())?;
/// let advice = Adviser::new(&rules, &position).games(50).run()?;
/// assert_eq!(advice.options.len(), 2);
/// # Ok::<(), brownopoly::Error>(())
/// ```
#[derive(Clone, Debug, Setters)]
#[setters(strip_option)]
#[must_use]
pub struct Adviser<'a> {
    #[setters(skip)]
    rules: &'a Rules,
    #[setters(skip)]
    start: Start<'a>,
    #[setters(skip)]
    names: Vec<String>,
    /// The question. Otherwise it is a trade that has been described, or else the first that
    /// applies of a debt, jail, the deed that the player stands on, and building.
    #[setters(rename = "about")]
    topic: Option<Topic>,
    /// The squares of the deeds that the player gives in a trade.
    give: &'a [usize],
    /// The squares of the deeds that the player gets. A deed of the bank's is one to buy.
    take: &'a [usize],
    /// What the player pays in the trade. Below 0 they get it.
    cash: i64,
    /// The partner's seat, from 0. It is needed only if neither the deeds nor the number of players tell.
    #[setters(rename = "with")]
    partner: Option<usize>,
    /// The total that the player has just thrown, for advice on the decision that it brings.
    throw: Option<i32>,
    /// The bots that play on: one for each seat, or one for all. If all are `perfect`, the advice is exact.
    players: Option<&'a [Entrant]>,
    /// The most games for one option.
    games: u64,
    /// The seed.
    seed: u64,
    /// The number of threads. The result is the same.
    threads: Option<usize>,
    /// Shares the games with other instances. The result is the same.
    split: Option<&'a SplitWork>,
}

#[derive(Clone, Copy, Debug)]
enum Start<'a> {
    Position(&'a Position),
    Table(&'a Table),
}

impl<'a> Adviser<'a> {
    /// With `champion`s, up to 3,000 games for each option, seed 0 and all cores.
    pub fn new(rules: &'a Rules, position: &'a Position) -> Self {
        Self::starting(rules, Start::Position(position), position.names.clone())
    }

    /// Advises the seat that a game in progress is asking, about that very decision, or
    /// between two turns about a trade that is described. Sealed bids stay unknown.
    pub fn at_table(table: &'a Table, names: &[String]) -> Self {
        let words = Commentary::new(table, names);
        let names = (0..table.players().len()).map(|seat| words.name(seat)).collect();
        Self::starting(table.rules(), Start::Table(table), names)
    }

    fn starting(rules: &'a Rules, start: Start<'a>, names: Vec<String>) -> Self {
        Self {
            rules,
            start,
            names,
            topic: None,
            give: &[],
            take: &[],
            cash: 0,
            partner: None,
            throw: None,
            players: None,
            games: 3000,
            seed: 0,
            threads: None,
            split: None,
        }
    }

    /// Plays the games.
    pub fn run(&self) -> Result<Advice> {
        self.run_watched(carry_on)
    }

    /// Plays the games, with `watch` as for [`OddsQuery::solve_watched`](crate::OddsQuery::solve_watched).
    pub fn run_watched(
        &self,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Advice> {
        if !(1..=limits::ADVICE_GAMES).contains(&self.games) {
            return Err(Error::input(format!(
                "an option takes 1 to {} games",
                grouped(limits::ADVICE_GAMES)
            )));
        }
        let table = self.table()?;
        let entrants = champions_or(self.players, table.players().len())?;
        table.check_seats(entrants.len())?;
        let threads = parallel::thread_count(self.threads)?;
        let prepare = |watch: &mut dyn FnMut(Progress) -> ControlFlow<()>| {
            monitored(watch, |monitor| {
                entrants.iter().try_for_each(|it| it.prepare(&table, monitor))
            })
        };
        let seat = Seat::new(table.decision().map_or(table.mover(), |due| due.seat));
        let options = Options { table: &table, seat, names: &self.names };
        let topic = self.topic(&options)?;
        if entrants.iter().all(Entrant::is_perfect) {
            prepare(&mut watch)?;
            return exact::advice(
                &table,
                &self.names,
                &mut self.playouts(&entrants, threads, &mut watch),
            );
        }
        let due = table.decision().filter(|_| topic.is_none());
        let deed = (topic == Some(Topic::Buy)).then(|| self.deed_to_buy(&options)).transpose()?;
        let trade = (topic == Some(Topic::Trade)).then(|| self.trade(&options)).transpose()?;
        prepare(&mut watch)?;
        let playouts = &mut self.playouts(&entrants, threads, &mut watch);
        let mut choices = match (topic, deed, &trade) {
            (_, Some(deed), _) => options.buying(deed)?,
            (_, _, Some(trade)) => options.trading(trade)?,
            (Some(Topic::Jail), ..) => options.in_jail()?,
            (Some(Topic::Debt), ..) => options.paying()?,
            (Some(Topic::Turn), ..) => options.whole_turn(playouts)?,
            (Some(Topic::Offer), ..) => {
                let mut none = options.no_offer();
                let offers = options.offers(&mut none.trial, playouts)?;
                offers.into_iter().map(|it| it.choice).chain([none]).collect()
            }
            (Some(_), ..) => options.building(usize::MAX)?,
            (None, ..) => match due {
                Some(due) => decision::choices(&options, due)?,
                None => options.playing_on(),
            },
        };
        let mut close = ranking::rank(&mut choices, seat, playouts)?;
        let max_bid = deed.map(|it| self.max_bid(&options, it, &choices, playouts)).transpose()?;
        // Of the two ways to decline a deed, only the better is an option.
        let declines = Vec::from_iter((0..choices.len()).filter(|&at| choices[at].id == "decline"));
        if let (Some(_), &[_, worse]) = (deed, &declines[..]) {
            choices.remove(worse);
            close = ranking::close(&choices, seat, playouts.most_games);
        }
        if topic == Some(Topic::Turn) {
            whole_turn::keep_the_best(&mut choices);
            close = close.min(choices.len());
        }
        reasons::add(&options, &mut choices, playouts)?;
        let exceptions = styles::exceptions(&choices, seat, playouts)?;
        let as_it_stands =
            choices.iter().position(|it| trade.is_some() && it.id == "decline").unwrap_or(0);
        let before = &choices[as_it_stands].trial;
        Ok(Advice {
            name: self.rules.name().to_owned(),
            about: topic,
            seat: seat.index(),
            seats: self.chances(before),
            options: choices.iter().map(|choice| self.advised(choice, seat)).collect(),
            settled: close == 1,
            depends_on_players: !exceptions.is_empty(),
            fair_cash: trade
                .as_ref()
                .map(|it| self.fair_cash(&options, it, before, playouts))
                .transpose()?,
            max_bid,
            players: entrants.iter().map(|entrant| entrant.name().to_owned()).collect(),
            games: playouts.workers.progress.done,
            max_rounds: table.state().turn.max_rounds,
            seed: self.seed,
            notes: match due {
                Some(_) => exceptions,
                None => [exceptions, notes::of(&options, topic, &choices, trade.as_ref())].concat(),
            },
            assumptions: Engine::Play.assumptions(self.rules)?,
            close,
            trade: trade.map(|trade| (trade.to, self.in_words(&trade))),
            currency: self.rules.currency().to_owned(),
        })
    }

    fn playouts<'w>(
        &self,
        entrants: &[Entrant],
        threads: usize,
        watch: &'w mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Playouts<'w>
    where
        'a: 'w,
    {
        let workers = Workers::new(threads, self.split, watch);
        Playouts {
            entrants: entrants.to_vec(),
            seed: self.seed,
            most_games: self.games as usize,
            workers,
        }
    }

    fn table(&self) -> Result<Table> {
        match self.start {
            Start::Position(position) => {
                let max_rounds = Game::usual_max_rounds(self.rules);
                let table =
                    Table::opening(self.rules, position.players(), max_rounds, Some(position))?;
                position.check_is_complete(self.rules)?;
                let Some(total) = self.throw else { return Ok(table) };
                if table.debt().is_some() {
                    return Err(Error::input(
                        "the position has a debt, so the throw has been played",
                    )
                    .with_hint(Hint::Omit("throw")));
                }
                let table = table.after_throw(total)?;
                if table.decision().is_none_or(|due| due.question == Question::Manage) {
                    let message = format!("a throw of {total} leaves the player no choice");
                    return Err(Error::input(message).with_hint(Hint::Omit("throw")));
                }
                Ok(table)
            }
            Start::Table(table) => {
                let due = table.decision().ok_or_else(|| Error::input("the game is over"))?;
                if due.question != Question::Manage && self.give.len() + self.take.len() > 0 {
                    return Err(Error::input("a trade can be weighed only between two turns"));
                }
                let mut table = table.clone();
                table.forget_intentions();
                Ok(table)
            }
        }
    }

    fn unsold(table: &Table, square: usize) -> Option<DeedId> {
        let deed = table.rules.squares.raw.get(square)?.deed?;
        table.deed_state(deed).owner.is_none().then_some(deed)
    }

    fn topic(&self, options: &Options<'_>) -> Result<Option<Topic>> {
        let table = options.table;
        let has_terms = !self.give.is_empty() || self.cash != 0 || self.partner.is_some();
        let described = match self.take {
            &[only] if !has_terms && Self::unsold(table, only).is_some() => Some(Topic::Buy),
            [] if !has_terms => None,
            _ => Some(Topic::Trade),
        };
        let player = options.player();
        let may_choose = table.may_buy(options.seat) && !self.rules.house_rules.must_buy;
        let (due, is_in_debt) = (table.decision(), table.debt().is_some());
        let refuse = |why: &str| Err(Error::input(format!("{} {why}", options.name())));
        Ok(match (self.topic, described) {
            (None | Some(Topic::Debt), None) if is_in_debt => Some(Topic::Debt),
            _ if is_in_debt => {
                return refuse("has a debt to pay first, so no other question can be answered");
            }
            (Some(Topic::Debt), _) => {
                return refuse(
                    "is to move, and owes nothing. Add a line such as `debt = { amount = 600, to = 2 }` to the position",
                );
            }
            (Some(Topic::Turn | Topic::Offer), None)
                if due.is_some_and(|due| due.question != Question::Manage) =>
            {
                return refuse(
                    "is in the middle of a turn, and this question is about what comes before the throw",
                );
            }
            (Some(Topic::Turn | Topic::Offer), None) => self.topic,
            _ if due.is_some() && self.give.is_empty() && self.take.is_empty() => None,
            (Some(Topic::Buy), _) if !has_terms && self.take.len() < 2 => self.topic,
            (Some(topic), Some(_)) if topic != Topic::Trade => {
                return Err(Error::input(
                    "deeds to give or take, cash and a partner describe a trade, and this question is about none",
                ));
            }
            (Some(topic), _) | (None, Some(topic)) => Some(topic),
            _ if player.in_jail() => Some(Topic::Jail),
            _ if may_choose && Self::unsold(table, player.square()).is_some() => Some(Topic::Buy),
            _ => options.can_build().then_some(Topic::Build),
        })
    }

    fn deed_to_buy(&self, options: &Options<'_>) -> Result<DeedId> {
        let here = options.player().square();
        let square = self.rules.checked_square(self.take.first().copied().unwrap_or(here))?;
        Self::unsold(options.table, square.index()).ok_or_else(|| {
            let error = Error::input(format!(
                "{} is no deed that the bank has for sale",
                self.rules.label(square)
            ));
            if self.take.is_empty() { error.with_hint(Hint::Give("take")) } else { error }
        })
    }

    fn trade(&self, options: &Options<'_>) -> Result<Trade> {
        let (table, names) = (options.table, &self.names);
        let owner = |square: usize| -> Result<Option<Seat>> {
            let deed = self.rules.squares[self.rules.checked_square(square)?].deed;
            Ok(deed.and_then(|deed| table.deed_state(deed).owner))
        };
        if self.give.is_empty() && self.take.is_empty() {
            return Err(Error::input("say which deeds change hands").with_hint(Hint::Give("take")));
        }
        for &square in self.take {
            let label = self.rules.label(self.rules.checked_square(square)?);
            match owner(square)? {
                None => return Err(Error::input(format!("no player owns {label}"))),
                Some(seat) if seat == options.seat => {
                    return Err(Error::input(format!(
                        "{} is to move, and owns {label} already",
                        options.name()
                    )));
                }
                Some(_) => {}
            }
        }
        let of_deeds = self.take.first().map(|&it| owner(it)).transpose()?.flatten();
        let only_other = (names.len() == 2).then(|| options.seat.after(1, 2));
        let partner = self.partner.or(of_deeds.or(only_other).map(Seat::index));
        let Some(partner) =
            partner.filter(|&seat| seat < names.len() && seat != options.seat.index())
        else {
            let error = Error::input(format!(
                "{} is to move, so say which other player they trade with",
                options.name()
            ));
            return Err(error.with_hint(Hint::Give("with")));
        };
        for (side, squares, cash) in [
            (options.seat.index(), self.give, self.cash),
            (partner, self.take, self.cash.saturating_neg()),
        ] {
            for &square in squares {
                if owner(square)? != Some(Seat::new(side)) {
                    let label = self.rules.label(SquareId::new(square));
                    return Err(Error::input(format!("{} does not own {label}", names[side])));
                }
            }
            if cash > options.spare_cash(Seat::new(side)) {
                return Err(Error::input(format!(
                    "{} cannot pay {}",
                    names[side],
                    self.rules.money_text(cash)
                )));
            }
        }
        Ok(self.trade_for(partner, self.cash))
    }

    fn trade_for(&self, partner: usize, cash: i64) -> Trade {
        let give = Bundle::new(cash.max(0), self.give, 0);
        Trade { to: partner, give, take: Bundle::new((-cash).max(0), self.take, 0) }
    }

    fn in_words(&self, trade: &Trade) -> String {
        let [give, take] = terms(self.rules, trade);
        format!("you give {give} to {} for {take}", self.names[trade.to])
    }

    fn fair_cash(
        &self,
        options: &Options<'_>,
        trade: &Trade,
        before: &Trial,
        playouts: &mut Playouts<'_>,
    ) -> Result<Price> {
        let (seat, partner) = (options.seat, Seat::new(trade.to));
        break_even(-options.spare_cash(partner)..=options.spare_cash(seat), None, |price| {
            let trial = playouts.try_price(options.trade(&self.trade_for(trade.to, price)))?;
            Ok(trial.lead_over(before, |it| {
                f64::from(it == Some(seat)) - f64::from(it == Some(partner))
            }))
        })
    }

    /// The most to bid. It rests on the very games that ranked buying against staying out, so the
    /// two cannot disagree.
    fn max_bid(
        &self,
        options: &Options<'_>,
        deed: DeedId,
        ranked: &[Choice],
        playouts: &mut Playouts<'_>,
    ) -> Result<Price> {
        let wins = |winner| f64::from(winner == Some(options.seat));
        let passing =
            ranked.iter().find(|it| it.condition == STAY_OUT).expect("it is always an option");
        let mut passing = passing.trial.clone();
        let buying = ranked.iter().find(|it| it.id == "buy").map(|it| it.trial.clone());
        let at_its_price = buying.map(|mut buying| -> Result<_> {
            let games = buying.games().max(passing.games());
            playouts.extend(&mut buying, games)?;
            playouts.extend(&mut passing, games)?;
            Ok((self.rules.deeds[deed].price, buying.lead_over(&passing, wins)))
        });
        let at_its_price = at_its_price.transpose()?;
        let passing = playouts.try_price(passing)?;
        break_even(0..=options.table.means(options.seat), at_its_price, |price| {
            Ok(playouts.try_price(options.purchase(deed, price))?.lead_over(&passing, wins))
        })
    }

    fn chances(&self, trial: &Trial) -> Vec<SeatChance> {
        let chance = |(seat, name): (usize, &String)| {
            let win_rate = trial.rate(Some(Seat::new(seat)));
            let (low, high) = wilson(win_rate, trial.games() as f64, NORMAL_95);
            SeatChance { name: name.clone(), win_rate, low, high }
        };
        self.names.iter().enumerate().map(chance).collect()
    }

    fn advised(&self, choice: &Choice, seat: Seat) -> AdvisedOption {
        let seats = self.chances(&choice.trial);
        let SeatChance { win_rate, low, high, .. } = seats[seat.index()];
        AdvisedOption {
            id: choice.id.to_owned(),
            text: choice.text.clone(),
            condition: choice.condition.clone(),
            actions: choice
                .trial
                .steps()
                .iter()
                .filter(|it| it.0 == seat)
                .map(|it| it.1.clone())
                .collect(),
            reasons: choice.reasons.clone(),
            win_rate,
            low,
            high,
            games: choice.trial.games() as u64,
            seats,
        }
    }
}
