//! What a player should know beside the figures: options that are missing, and costs that are not obvious.

use indexmap::IndexSet;

use super::advice::Topic;
use super::options::{Choice, Options};
use crate::game::Trade;

pub(super) fn of(
    options: &Options<'_>,
    topic: Option<Topic>,
    choices: &[Choice],
    trade: Option<&Trade>,
) -> Vec<String> {
    let lacks = |id: &str| choices.iter().all(|choice| choice.id != id);
    let note = match topic {
        Some(Topic::Jail) if lacks("pay_fine") => {
            "You cannot pay the fine now: that takes the cash in hand, and is too late before a last throw."
        }
        Some(Topic::Buy) if lacks("buy") => {
            "Your cash and mortgages do not cover its price. The sale of any buildings is not tried."
        }
        Some(Topic::Offer) if options.table.rules.house_rules.no_trading => {
            "These rules forbid trading."
        }
        Some(Topic::Offer) if lacks("offer") => {
            "No trade was found by which both you and a partner gain."
        }
        Some(Topic::Debt) if !lacks("pay") && options.can_pay_its_debt() => {
            "You can pay that without selling or mortgaging anything."
        }
        Some(Topic::Debt) if !lacks("pay") => {
            "You cannot raise so much, even by selling and mortgaging all that you have."
        }
        Some(Topic::Build | Topic::Turn) => {
            let notes = IndexSet::<_>::from_iter(choices.iter().filter_map(|it| it.note.clone()));
            return notes.into_iter().collect();
        }
        None => {
            "You are not in jail, stand on no deed for sale and cannot build, even with a mortgage."
        }
        _ => return trade.map_or(Vec::new(), |trade| on_mortgages(options, trade)),
    };
    vec![note.to_owned()]
}

fn on_mortgages(options: &Options<'_>, trade: &Trade) -> Vec<String> {
    let (table, rules) = (options.table, &options.table.rules);
    let sides = [(&trade.take, options.seat.index()), (&trade.give, trade.to)];
    let deeds = sides.into_iter().flat_map(|(bundle, taker)| {
        bundle.squares.iter().map(move |&square| (rules.deed(rules.deed_on(square)), taker))
    });
    let notes = deeds.filter(|(deed, _)| table.deed_state(deed.id).is_mortgaged).map(|(deed, taker)| {
        format!(
            "{} is mortgaged. {} has to lift that for {} or pay {} of interest at once, and is bankrupt if they cannot.",
            rules.label(deed.square),
            options.names[taker],
            rules.money_text(deed.cost_to_lift),
            rules.money_text(deed.interest)
        )
    });
    notes.collect()
}
