//! The real options of the player who is to move, for each kind of question.

use super::playouts::Trial;
use crate::error::{Error, Result};
use crate::game::{Action, Game, Player, Table, Trade};
use crate::ids::{DeedId, Seat, SquareId};
use crate::rules::Rules;
use crate::strategy::Script;
use crate::text::listed;

/// What follows "if you" in the option to neither buy a deed nor bid for it.
pub(super) const STAY_OUT: &str = "leave it";

/// For how long a player makes no other trade, in the games that compare offers.
const ROUNDS_WITHOUT_TRADES: u32 = 10;

pub(super) struct Choice {
    /// The name of its action in a game log.
    pub(super) id: String,
    /// As an order, such as "Stay in jail", and as what follows "if you".
    pub(super) text: String,
    pub(super) condition: String,
    /// What is too long for its text.
    pub(super) note: Option<String>,
    pub(super) reasons: Vec<String>,
    pub(super) trial: Trial,
}

impl Choice {
    /// Its text as a part of a sentence.
    pub(super) fn order(&self) -> String {
        let mut letters = self.text.chars();
        letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
    }

    /// The same choice, once these steps have led to its table from an earlier one.
    pub(super) fn after(self, table: &Table, steps: &[(Seat, Action)]) -> Self {
        let script = Script { steps: [steps, self.trial.steps()].concat(), ..self.trial.script };
        Self { trial: Trial::new(table, script), ..self }
    }

    /// Otherwise the player's bot would soon make the very trade that an option is to be compared with.
    pub(super) fn without_other_trades(mut self, seat: Seat) -> Self {
        self.trial.script.shuns_trades = Some((seat, self.trial.round() + ROUNDS_WITHOUT_TRADES));
        self
    }

    /// Lets the player's bot build at once.
    pub(super) fn managing_freely(mut self) -> Self {
        self.trial.script.holds_back = None;
        self
    }
}

/// What each side of a trade gives, in words.
pub(super) fn terms(rules: &Rules, trade: &Trade) -> [String; 2] {
    [&trade.give, &trade.take].map(|bundle| {
        let deeds = bundle.squares.iter().map(|&square| rules.label(SquareId::new(square)));
        let all = listed(deeds.chain((bundle.cash > 0).then(|| rules.money_text(bundle.cash))));
        if all.is_empty() { "nothing".to_owned() } else { all }
    })
}

pub(super) struct Options<'a> {
    pub(super) table: &'a Table,
    pub(super) seat: Seat,
    pub(super) names: &'a [String],
}

impl Options<'_> {
    pub(super) fn name(&self) -> &str {
        &self.names[self.seat.index()]
    }

    pub(super) fn player(&self) -> &Player {
        &self.table.players()[self.seat.index()]
    }

    /// The most that a seat can pay from its cash.
    pub(super) fn spare_cash(&self, seat: Seat) -> i64 {
        self.table.players()[seat.index()].cash() - self.table.rules.min_cash
    }

    pub(super) fn choice(
        &self,
        id: &str,
        text: &str,
        condition: &str,
        actions: Vec<Action>,
    ) -> Choice {
        let steps = actions.into_iter().map(|action| (self.seat, action)).collect();
        let holds_back = matches!(id, "build" | "lift" | "done").then_some(self.seat);
        let trial = Trial::new(self.table, Script { holds_back, ..self.script(steps) });
        let [id, text, condition] = [id, text, condition].map(str::to_owned);
        Choice { id, text, condition, note: None, reasons: Vec::new(), trial }
    }

    fn script(&self, steps: Vec<(Seat, Action)>) -> Script {
        Script { steps, turns: self.table.state().turn.count, ..Script::default() }
    }

    /// Where there is nothing to decide.
    pub(super) fn playing_on(&self) -> Vec<Choice> {
        vec![self.choice("roll", "Roll", "roll", Vec::new())]
    }

    pub(super) fn in_jail(&self) -> Result<Vec<Choice>> {
        let table = self.table;
        if !self.player().in_jail() {
            return Err(Error::input(format!(
                "{} is to move, and is not in jail. Set `to_move` to a prisoner, or `in_jail = true`",
                self.name()
            )));
        }
        let rules = table.rules();
        let is_last = table.state().players[self.seat].token.jail_attempt >= rules.jail.attempts;
        let (text, condition) =
            if is_last { ("Throw for a double", "throw") } else { ("Stay in jail", "stay") };
        let mut choices = vec![self.choice("roll", text, condition, vec![Action::Roll])];
        if table.may_pay_fine(self.seat) {
            let text = format!("Pay the {} fine", rules.money_text(rules.jail.fine));
            choices.push(self.choice("pay_fine", &text, "pay", vec![Action::PayFine]));
        }
        if table.jail_cards(self.seat.index()) > 0 {
            let actions = vec![Action::UseCard];
            choices.push(self.choice("use_card", "Use your card", "use your card", actions));
        }
        Ok(choices)
    }

    /// The options once a roll has brought the player the offer of a deed.
    pub(super) fn buying(&self, deed: DeedId) -> Result<Vec<Choice>> {
        let rules = &self.table.rules;
        let (price, label) = (self.table.price(deed), rules.label(rules.deed(deed).square));
        if rules.house_rules.must_buy || !self.table.may_buy(self.seat) {
            return Err(Error::input(format!(
                "these rules leave {} no choice about buying {label}",
                self.name()
            )));
        }
        let mut table = self.table.clone();
        table.end_roll_with_sale(deed);
        let options = Options { table: &table, ..*self };
        let declining = |text: String, condition, times| {
            options.choice("decline", &text, condition, vec![Action::Decline; times])
        };
        let mut choices = if rules.house_rules.no_auctions {
            vec![declining(format!("Leave {label} to the bank"), STAY_OUT, 1)]
        } else {
            let bidding = format!("Let {label} go to auction, and bid there");
            let leaving = format!("Leave {label} to the others, and do not bid");
            vec![declining(bidding, "let it go to auction", 1), declining(leaving, STAY_OUT, 2)]
        };
        if price <= self.table.means(self.seat) {
            let mut actions = mortgages_for(&table, price)?;
            let how = if actions.is_empty() { "" } else { ", with a mortgage" };
            actions.push(Action::Buy);
            let text = format!("Buy {label} for {}{how}", rules.money_text(price));
            choices.insert(0, options.choice("buy", &text, "buy it", actions));
        }
        Ok(choices)
    }

    pub(super) fn purchase(&self, deed: DeedId, price: i64) -> Trial {
        let mut table = self.table.clone();
        table.end_roll_with_purchase(deed, price);
        Trial::new(&table, Script::default())
    }

    pub(super) fn trading(&self, trade: &Trade) -> Result<Vec<Choice>> {
        self.table
            .may_offer(trade)
            .map_err(|why| Error::input(format!("this trade is not allowed: {why}")))?;
        let accept = self.choice("accept", "Make the trade", "make it", Vec::new());
        Ok(vec![
            Choice { trial: self.trade(trade), ..accept },
            self.choice("decline", "Turn the trade down", "turn it down", Vec::new()),
        ])
    }

    pub(super) fn trade(&self, trade: &Trade) -> Trial {
        let offer = (self.seat, Action::Offer(Box::new(trade.clone())));
        let steps = vec![offer, (Seat::new(trade.to), Action::Accept)];
        Trial::new(self.table, self.script(steps))
    }
}

/// The mortgages, cheapest first, that bring a buyer's cash up to a price which their means cover.
pub(super) fn mortgages_for(table: &Table, price: i64) -> Result<Vec<Action>> {
    let (mut game, mut actions) = (Game::at(table.clone(), 0)?, Vec::new());
    while !game.table().legal_actions().contains(&Action::Buy) {
        let price_of = |action: &Action| match action {
            &Action::Mortgage { square } => {
                Some(table.rules.deed(table.rules.deed_on(square)).price)
            }
            _ => None,
        };
        let legal = game.table().legal_actions().into_iter();
        let cheapest = legal.filter(|it| price_of(it).is_some()).min_by_key(price_of);
        let mortgage = cheapest.ok_or_else(|| Error::input(format!("{price} cannot be raised")))?;
        game.act(&mortgage)?;
        actions.push(mortgage);
    }
    Ok(actions)
}
