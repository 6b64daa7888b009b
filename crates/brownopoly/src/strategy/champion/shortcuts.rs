//! The answers that are plain without an estimate, which takes most of a champion's time.

use super::managing::cheapest_spare;
use super::weights::Habits;
use crate::game::{Action, DeedSet, Deeds, Question, View};
use crate::ids::Seat;
use crate::valuation::PRICE;

pub(super) fn plain_answer<S: DeedSet>(
    view: View<'_, S>,
    seat: Seat,
    question: Question,
    habits: Habits,
) -> Option<Action> {
    let (rules, property) = (view.rules, &view.game.property);
    match question {
        // Nobody can charge it much yet, and some rival could pay the price at an auction.
        Question::Buy { square }
            if property.in_built_group.is_empty() && rules.goal.rounds.is_none() =>
        {
            let price = rules.deed(rules.deed_on(square)).price;
            let left = rules.valuations.rents().points(view.spendable(seat) - price);
            let has_a_rival = view.state.others(seat).any(|rival| view.spendable(rival) >= price);
            (has_a_rival && left >= i64::from(habits.ample_cash) * PRICE).then_some(Action::Buy)
        }
        Question::Debt { .. } => {
            let own = property.of(seat);
            let bare = own.without(&property.mortgaged).without(&property.in_built_group);
            let mut built =
                own.and(&property.to_sell_from).one_of_each(|deed| &rules.deed(deed).members);
            match built.next() {
                _ if habits.mortgages_cheapest
                    && let Some(mortgage) = cheapest_spare(view, seat) =>
                {
                    Some(mortgage)
                }
                Some(only) if bare.is_empty() && built.next().is_none() => {
                    Some(Action::Sell { square: rules.deed(only).square.index() })
                }
                _ => None,
            }
        }
        _ => None,
    }
}
