//! What the bots that follow a short list of rules have in common.

use super::heuristic::place;
use super::moving::choose_move;
use crate::game::{Action, Bundle, CompiledDeed, DeedSet, Deeds, Question, View};
use crate::ids::Seat;
use crate::valuation::Temper;

/// The opening cash that their amounts are meant for.
const USUAL_CASH: i128 = 1500;

/// An amount, in proportion to the opening cash of these rules.
pub(super) fn scaled<S: DeedSet>(view: View<'_, S>, amount: i128) -> i64 {
    (i128::from(view.rules.opening_cash.of(Seat::FIRST)) * amount / USUAL_CASH) as i64
}

/// Answers the questions on which their rules are silent, with so much cash to spare.
pub(super) fn usual_answer<S: DeedSet>(
    view: View<'_, S>,
    seat: Seat,
    question: Question,
    spare: i64,
) -> Option<Action> {
    Some(match question {
        Question::Choose { amount, alternative: Some(other) } if other < amount => {
            Action::Alternative
        }
        Question::Choose { .. } => Action::Pay,
        Question::TakeOver { .. } => Action::Keep,
        Question::Demand { hotel } => {
            let room = view.capacity(seat, hotel);
            let count = (spare / room.lowest_price.max(1)).clamp(0, room.count.into());
            Action::Want { count: count as u32 }
        }
        Question::BidBuilding { least, .. } => bid(least.max(1).min(spare), least.max(1)),
        Question::Place { hotel } => place(view, seat, hotel)?,
        _ => {
            choose_move(view, (seat, Temper::Even), question, &|deed| view.rules.deed(deed).price)?
        }
    })
}

pub(super) fn bid(amount: i64, least: i64) -> Action {
    if amount >= least { Action::Bid { amount } } else { Action::Decline }
}

pub(super) fn deeds_of<S: DeedSet>(
    view: View<'_, S>,
    seat: Seat,
) -> impl Iterator<Item = &CompiledDeed> {
    view.game.property.of(seat).iter().map(move |deed| view.rules.deed(deed))
}

/// The streets on which a seat could build now.
pub(super) fn sites<S: DeedSet>(
    view: View<'_, S>,
    seat: Seat,
) -> impl Iterator<Item = &CompiledDeed> {
    let open =
        view.groups_to_build_on(seat).flat_map(move |first| &view.rules.groups[first.group].deeds);
    open.filter(move |&&deed| view.may_build(seat, deed).is_ok())
        .map(move |&deed| view.rules.deed(deed))
}

/// Lifts the cheapest mortgage, if that takes no more than `spare`.
pub(super) fn lift<S: DeedSet>(view: View<'_, S>, seat: Seat, spare: i64) -> Option<Action> {
    let mortgaged = view.property.of(seat).and(&view.property.mortgaged);
    let deed = view.rules.deed(view.rules.by_price.first_of(mortgaged)?);
    (deed.cost_to_lift <= spare).then(|| Action::Lift { square: deed.square.index() })
}

pub(super) fn mortgage_cheapest<S: DeedSet>(view: View<'_, S>, seat: Seat) -> Option<Action> {
    let property = &view.game.property;
    let bare = property.of(seat).without(&property.mortgaged).without(&property.in_built_group);
    let deed =
        view.rules.by_price.first_of(bare).filter(|_| !view.rules.house_rules.no_mortgages)?;
    Some(Action::Mortgage { square: view.rules.deed(deed).square.index() })
}

pub(super) fn sell_cheapest<S: DeedSet>(view: View<'_, S>, seat: Seat) -> Option<Action> {
    let street =
        view.rules.by_price.first_of(view.property.of(seat).and(&view.property.to_sell_from))?;
    Some(Action::Sell { square: view.rules.deed(street).square.index() })
}

/// Whether a seat lacks only this deed of its group.
pub(super) fn completes<S: DeedSet>(view: View<'_, S>, seat: Seat, deed: &CompiledDeed) -> bool {
    let own = view.property.of(seat);
    !own.has(deed.id) && own.count_in(&deed.members) + 1 == usize::from(deed.group_size)
}

/// How many more whole groups a seat has after a trade.
pub(super) fn groups_gained<S: DeedSet>(
    view: View<'_, S>,
    seat: Seat,
    gets: &Bundle,
    gives: &Bundle,
) -> i64 {
    let rules = view.rules;
    let before = view.property.of(seat);
    let (mut after, mut changed) = (before.clone(), S::empty(rules.deeds.len()));
    for (bundle, is_own) in [(gets, true), (gives, false)] {
        for &square in &bundle.squares {
            after.set(rules.deed_on(square), is_own);
            changed.set(rules.deed_on(square), true);
        }
    }
    let groups = changed.one_of_each(|deed| &rules.deed(deed).members);
    let gain = |members| i64::from(after.has_all(members)) - i64::from(before.has_all(members));
    groups.map(|deed| gain(&rules.deed(deed).members)).sum()
}

pub(super) fn list_prices<S: DeedSet>(view: View<'_, S>, bundle: &Bundle) -> i64 {
    bundle.squares.iter().map(|&square| view.rules.deed(view.rules.deed_on(square)).price).sum()
}

/// An offer of at most one deed each way, for which the seat gets so much cash or pays it. `None`
/// if it is not allowed.
pub(super) fn offer<S: DeedSet>(
    view: View<'_, S>,
    [seat, partner]: [Seat; 2],
    [given, wanted]: [Option<&CompiledDeed>; 2],
    asked: i64,
) -> Option<Action> {
    let bundle = |deed: Option<&CompiledDeed>, cash: i64| {
        Bundle::new(cash.max(0), Vec::from_iter(deed.map(|deed| deed.square.index())), 0)
    };
    let action = Action::offer(partner.index(), bundle(given, -asked), bundle(wanted, asked));
    matches!(&action, Action::Offer(trade) if view.may_offer(seat, trade).is_ok()).then_some(action)
}

/// Hands out each rival once in each of a seat's own turns.
#[derive(Clone, Debug, Default)]
pub(super) struct Rounds {
    round: u32,
    asked: usize,
}

impl Rounds {
    pub(super) fn next_rival<S: DeedSet>(&mut self, view: View<'_, S>, seat: Seat) -> Option<Seat> {
        let (turn, players) = (&view.state.turn, &view.state.players);
        if turn.round != self.round {
            *self = Self { round: turn.round, asked: 0 };
        }
        while turn.mover == seat && self.asked + 1 < players.count() {
            self.asked += 1;
            let rival = seat.after(self.asked, players.count());
            if !players[rival].is_out {
                return Some(rival);
            }
        }
        None
    }
}

/// The answer of a bot that has no use for building or trading.
pub(super) const NEVER_MANAGE: Action = Action::Wait { cash: i64::MAX };
