//! How the built-in bots play for whatever a scripted game is won by.
//!
//! Each position gets a worth for each player, from weights that are fitted to the rules when a bot
//! first needs them. A decision is then followed to the end of its roll, through the game's own engine.

mod features;
mod fit;
mod search;

use std::sync::Arc;

use self::search::Search;
use super::plain::{NEVER_MANAGE, bid, lift, sites};
use crate::game::{Action, Decision, DeedSet, Question, View};
use crate::ids::{DeedId, Seat};
use crate::limits;
use crate::rules::Name;
use crate::valuation::Temper;

/// The ways for a roll to go on that are followed for one decision.
const BRANCHES: usize = 400;
/// The bids that are weighed, in percent of the price.
const BIDS: [i64; 6] = [300, 200, 150, 100, 75, 50];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Skill {
    /// It also solves a small game, and judges deeds by the goal.
    Champion,
    Plain(Temper),
}

/// Answers a question if the goal has a say in it. Any other is left to the bot's usual way.
#[inline(never)]
pub(super) fn decide<S: DeedSet>(
    view: View<'_, S>,
    decision: Decision,
    skill: Skill,
) -> Option<Action> {
    let is_champion = skill == Skill::Champion;
    let temper = if let Skill::Plain(temper) = skill { temper } else { Temper::Even };
    let (rules, seat) = (view.rules, Seat::new(decision.seat));
    let has_no_deeds = rules.deeds.is_empty();
    let is_about_wealth =
        |name: &Name| matches!(name, Name::Cash | Name::Worth | Name::Round | Name::Players);
    // The usual ways with deeds are tuned to getting rich.
    let judges_deeds =
        || is_champion && !view.scripts().goals().all(|it| it.names().iter().all(is_about_wealth));
    let search = || Some(fitted_search(view)?.with_temper(temper, view, seat));
    match decision.question {
        Question::Manage if has_no_deeds => Some(NEVER_MANAGE),
        Question::Pick { .. } | Question::Jail | Question::Choose { .. }
            if is_champion && let Some(best) = solved(view, decision) =>
        {
            Some(best)
        }
        Question::Pick { .. } | Question::Choose { alternative: None, .. } => {
            search()?.best(view, decision, BRANCHES)
        }
        Question::Jail | Question::Trade if has_no_deeds => {
            search()?.best(view, decision, BRANCHES)
        }
        Question::Buy { .. } | Question::Trade if judges_deeds() => {
            search()?.best(view, decision, BRANCHES)
        }
        Question::Bid { square } if judges_deeds() => {
            Some(bid(most_for(&search()?, view, seat, rules.deed_on(square)), 1))
        }
        Question::Manage if judges_deeds() => Some(manage(&search()?, view, seat)),
        _ => None,
    }
}

fn fitted_search<S: DeedSet>(view: View<'_, S>) -> Option<Search<'_>> {
    let (rules, players) = (view.rules, view.state.players.count());
    Search::new(rules, rules.valuations.goals(|| fit::weights::<S>(rules, players)))
}

/// What the fitted weights make of each player's position, and how near the game is to its end, from 0 to 1.
pub(super) fn judged<S: DeedSet>(view: View<'_, S>) -> ([f64; limits::SEATS], f64) {
    (
        fitted_search(view).map_or_else(Default::default, |it| it.worths(view.game)),
        features::lateness(view),
    )
}

/// The best answer, in a game that is small enough to be solved at once.
fn solved<S: DeedSet>(view: View<'_, S>, decision: Decision) -> Option<Action> {
    let solve = || {
        view.rules
            .solve_if_small(view.state.players.count(), limits::CHAMPION_POSITIONS)
            .map(Arc::new)
    };
    let solution = view.rules.valuations.small_solution(solve)?;
    // A position that was set up by hand may be one that no game comes to.
    Some(view.ranked_answers(solution, decision).ok()?.into_iter().next()?.0)
}

/// The highest bid at which a seat would rather have a deed than its cash.
fn most_for<S: DeedSet>(search: &Search<'_>, view: View<'_, S>, seat: Seat, deed: DeedId) -> i64 {
    let (before, mut game) = (search.worths(view.game)[seat.index()], view.game.clone());
    game.property.set_owner(view.rules, deed, Some(seat));
    let amounts = BIDS.map(|percent| view.rules.deed(deed).price * percent / 100);
    let is_worth_it = |&amount: &i64| {
        game.state.players[seat].cash = view.state.players[seat].cash - amount;
        amount <= view.spendable(seat) && search.worths(&game)[seat.index()] > before
    };
    amounts.into_iter().find(is_worth_it).unwrap_or(0)
}

/// Builds where that raises the seat's worth the most, or else lifts a mortgage with half its cash.
fn manage<S: DeedSet>(search: &Search<'_>, view: View<'_, S>, seat: Seat) -> Action {
    let built = sites(view, seat).map(|street| {
        let mut game = view.game.clone();
        game.state.players[seat].cash -= view.house_cost(seat, street.id);
        game.property.add_building(view.rules, street);
        (search.worths(&game)[seat.index()], street.square.index())
    });
    let best = built.max_by(|a, b| a.0.total_cmp(&b.0));
    let best = best.filter(|it| it.0 > search.worths(view.game)[seat.index()]);
    let build = best.map(|(_, square)| Action::Build { square });
    build.or_else(|| lift(view, seat, view.spendable(seat) / 2)).unwrap_or(Action::Done)
}
