//! A bot that plays as the champion does, but for the trades that a script has it haggle over.

use std::ops::RangeInclusive;

use brownopoly::{Action, Bot, BotError, BuiltInBot, Bundle, Decision, Entrant, Question, Table};

use crate::stand_in::StandIn;

/// The prices that it tries for one wish.
const STEPS: i64 = 24;
/// It stays within the engine's limit on a player's actions before a turn.
const MAX_OFFERS: usize = 70;

/// Later it leaves the trading to the champion in it, which saves much time in a long game.
const LAST_ROUND: u32 = 40;

/// A trade that a script would like.
#[derive(Clone)]
pub struct Wish {
    pub partner: usize,
    pub give: Vec<usize>,
    pub take: Vec<usize>,
    /// What it would pay, from the least to the most. Below 0 it gets paid.
    pub prices: RangeInclusive<i64>,
}

/// The wishes of a seat at a table, with the dearest first.
pub type Script = fn(&Table, usize) -> Vec<Wish>;

/// How a haggler finds the partner's price.
#[derive(Clone, Copy)]
pub enum Method {
    /// It offers a little more each time.
    Asking,
    /// It asks a copy of the champion in secret, so that its first offer is the lowest that will do.
    Knowing,
}

/// `champion` is the bot that it plays like, and that it expects to face.
pub fn haggler(name: &str, script: Script, method: Method, champion: &Entrant) -> Entrant {
    let usual = BuiltInBot::new(champion, 0).expect("the champion is built in");
    let stand_in = StandIn::of(champion);
    Entrant::new(name, move |_| Haggler {
        script,
        method,
        usual: usual.clone(),
        stand_in: stand_in.clone(),
        turn: (0, 0),
        owners: Vec::new(),
        offers: Vec::new(),
        made: 0,
    })
}

struct Haggler {
    script: Script,
    method: Method,
    usual: BuiltInBot,
    stand_in: StandIn,
    /// The round, the mover and the owners for which it has listed its offers, with the next one last.
    turn: (u32, usize),
    owners: Vec<Option<usize>>,
    offers: Vec<Action>,
    made: usize,
}

impl Haggler {
    fn next_action(&mut self, table: &Table, decision: Decision) -> Result<Action, BotError> {
        if decision.question == Question::Manage
            && table.round() <= LAST_ROUND
            && let Some(offer) = self.next_offer(table, decision.seat)
        {
            return Ok(offer);
        }
        Ok(match self.usual.decide(table, decision)? {
            // It has to be asked again before its turn.
            Action::Wait { .. } => Action::Done,
            action => {
                // The champion's own move may have made a listed offer illegal.
                self.offers.clear();
                action
            }
        })
    }

    fn next_offer(&mut self, table: &Table, seat: usize) -> Option<Action> {
        let turn = (table.round(), table.mover());
        let is_new_turn = std::mem::replace(&mut self.turn, turn) != turn;
        if is_new_turn {
            self.made = 0;
        }
        if is_new_turn || table.deeds().map(|deed| deed.owner).ne(self.owners.iter().copied()) {
            self.owners = table.deeds().map(|deed| deed.owner).collect();
            // Before its own turn it haggles with everyone, and before another's with that player.
            let wishes = (self.script)(table, seat)
                .into_iter()
                .filter(|it| [seat, it.partner].contains(&turn.1));
            let ladders = wishes.map(|wish| ladder(table, seat, &wish));
            self.offers = match self.method {
                Method::Asking => ladders.flatten().collect(),
                Method::Knowing => ladders
                    .filter_map(|offers| self.lowest_accepted(table, offers))
                    .take(1)
                    .collect(),
            };
            self.offers.reverse();
        }
        self.made += 1;
        self.offers.pop().filter(|_| self.made <= MAX_OFFERS)
    }

    fn lowest_accepted(&self, table: &Table, offers: Vec<Action>) -> Option<Action> {
        let is_accepted = |offer: &Action| self.stand_in.foresee(table, offer).is_some();
        offers.last().filter(|highest| is_accepted(highest))?;
        offers.get(offers.partition_point(|offer| !is_accepted(offer))).cloned()
    }
}

/// The offers for a wish that both sides can pay, from the lowest price up.
fn ladder(table: &Table, seat: usize, wish: &Wish) -> Vec<Action> {
    let cash = |seat: usize| table.players()[seat].cash().max(0);
    let (least, most) =
        (*wish.prices.start().max(&-cash(wish.partner)), *wish.prices.end().min(&cash(seat)));
    let step = ((wish.prices.end() - wish.prices.start()) / STEPS).max(10);
    let offer = |price: i64| {
        let give = Bundle::new(price.max(0), wish.give.clone(), 0);
        Action::offer(wish.partner, give, Bundle::new((-price).max(0), wish.take.clone(), 0))
    };
    (least..=most).step_by(step as usize).map(offer).collect()
}

impl Bot for Haggler {
    fn decide(&mut self, table: &Table, decision: Decision) -> Result<Action, BotError> {
        let action = self.next_action(table, decision)?;
        if let (Action::Offer(_), Method::Knowing) = (&action, self.method) {
            self.stand_in.answer(table, &action);
        }
        Ok(action)
    }
}
