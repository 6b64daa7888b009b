//! The options at whatever decision a game in progress has come to, other than a debt.

use super::options::{Choice, Options, mortgages_for};
use crate::commentary::Commentary;
use crate::error::Result;
use crate::game::{Action, Decision, Question};
use crate::strategy::{Bot, BuiltInBot, Entrant};
use crate::text::{capitalised, listed};

const MAX_OPTIONS: usize = 48;
/// The bids that are tried, in percent of the price.
const BIDS: [i64; 5] = [50, 100, 150, 200, 300];

/// Each real answer, and whatever the champion would do.
pub(super) fn choices(options: &Options<'_>, decision: Decision) -> Result<Vec<Choice>> {
    let table = options.table;
    let builds = decision.question == Question::Manage && options.can_build();
    let mut choices = if builds { options.building(usize::MAX)? } else { Vec::new() };
    let mut champion = BuiltInBot::new(&Entrant::load("champion")?, 0)?;
    let mut actions = Vec::from_iter(champion.decide(table, decision).ok());
    let raises_cash = |action: &Action| {
        matches!(action, Action::Sell { .. } | Action::SellAll { .. } | Action::Mortgage { .. })
    };
    let mut others = table.legal_actions();
    others.retain(|action| !raises_cash(action));
    if let Question::Bid { square } = decision.question {
        let price = table.rules.deed(table.rules.deed_on(square)).price;
        others.retain(|action| !matches!(action, Action::Bid { .. }));
        others.extend(BIDS.map(|percent| Action::Bid { amount: price * percent / 100 }));
    }
    actions.extend(others);

    let words = Commentary::new(table, options.names);
    if let Question::Buy { square } = decision.question
        && let price = table.price(table.rules.deed_on(square))
        && table.check(&Action::Buy).is_err()
        && price <= table.means(options.seat)
    {
        let mortgages = mortgages_for(table, price)?;
        let steps = listed(mortgages.iter().map(|it| words.action(it)));
        let order = format!("{steps}, and buy it for {}", table.rules.money_text(price));
        let plan = [mortgages, vec![Action::Buy]].concat();
        choices.push(options.choice("buy", &capitalised(&order), &order, plan));
        // The champion's first mortgage would be half of the same plan.
        actions.retain(|action| !raises_cash(action));
    }
    for action in actions {
        let action = if matches!(action, Action::Wait { .. }) { Action::Done } else { action };
        let is_a_plan_already = builds && matches!(action, Action::Done | Action::Build { .. });
        let order = words.action(&action);
        let is_new = choices.iter().all(|choice| choice.condition != order);
        if table.check(&action).is_ok()
            && is_new
            && !is_a_plan_already
            && choices.len() < MAX_OPTIONS
        {
            choices.push(options.choice(
                &action.name(),
                &capitalised(&order),
                &order,
                vec![action],
            ));
        }
    }
    Ok(choices)
}
