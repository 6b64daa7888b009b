//! What a player should know beside the figures: options that are missing, and costs that are not obvious.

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
        Some(Topic::Build) => return choices.iter().filter_map(|it| it.note.clone()).collect(),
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
