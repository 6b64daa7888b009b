//! The actions of a game as a fixed range of numbers.

use std::ops::Range;

use typed_index_collections::TiVec;

use super::offers::{OFFERS, Offers};
use crate::game::{Action, Decision, DeedSet, Deeds, Question, View};
use crate::ids::{DeedId, Seat};
use crate::rules::Rules;

const PLAIN: [(&str, Action); 10] = [
    ("done", Action::Done),
    ("buy", Action::Buy),
    ("decline", Action::Decline),
    ("accept", Action::Accept),
    ("roll", Action::Roll),
    ("pay_fine", Action::PayFine),
    ("use_card", Action::UseCard),
    ("pay", Action::Pay),
    ("alternative", Action::Alternative),
    ("keep", Action::Keep),
];
/// In percent of a deed's price, or of the lowest bid for a building.
const BIDS: [i64; 8] = [25, 50, 75, 100, 125, 150, 200, 300];
const WANTS: [u32; 3] = [0, 1, 2];
const BUS: [&str; 3] = ["bus_first_die", "bus_second_die", "bus_both_dice"];

/// What a number stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Slot {
    Plain(usize),
    Bid(i64),
    BidAllCash,
    Want(u32),
    WantAll,
    Offer(usize),
    Build(DeedId),
    Sell(DeedId),
    Mortgage(DeedId),
    Lift(DeedId),
    Bus(usize),
    Move(u32),
    Pick(u32),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Actions {
    slots: Vec<Slot>,
    bids: Range<usize>,
    wants: Range<usize>,
    offers: Range<usize>,
    /// The bus, and the moves after three alike.
    moves: Range<usize>,
    picks: Range<usize>,
    of_deeds: TiVec<DeedId, Range<usize>>,
    /// Whether a learner may mortgage and sell when it has no debt.
    may_raise_freely: bool,
}

impl Actions {
    pub(super) fn new(rules: &Rules, may_raise_freely: bool) -> Self {
        let mut slots: Vec<Slot> = (0..PLAIN.len()).map(Slot::Plain).collect();
        let mut add = |is_needed: bool, more: &mut dyn Iterator<Item = Slot>| {
            let first = slots.len();
            slots.extend(more.filter(|_| is_needed));
            first..slots.len()
        };
        let has_deeds = !rules.deeds.is_empty();
        let bids = add(has_deeds, &mut BIDS.map(Slot::Bid).into_iter().chain([Slot::BidAllCash]));
        let wants = add(has_deeds, &mut WANTS.map(Slot::Want).into_iter().chain([Slot::WantAll]));
        let offers = add(has_deeds, &mut (0..OFFERS).map(Slot::Offer));
        let of_deed = |(id, deed)| {
            let of_buildings =
                [Slot::Build(id), Slot::Sell(id)].into_iter().filter(|_| rules.top_level(deed) > 0);
            add(true, &mut of_buildings.chain([Slot::Mortgage(id), Slot::Lift(id)]))
        };
        let of_deeds = rules.deeds.iter_enumerated().map(of_deed).collect();
        let steps = (1..=rules.size() as u32).map(Slot::Move);
        let moves = add(rules.has_speed_die, &mut (0..BUS.len()).map(Slot::Bus).chain(steps));
        let picks = add(true, &mut (0..most_options(rules) as u32).map(Slot::Pick));
        Self { slots, bids, wants, offers, moves, picks, of_deeds, may_raise_freely }
    }

    pub(super) fn count(&self) -> usize {
        self.slots.len()
    }

    pub(super) fn names(&self, rules: &Rules) -> Vec<String> {
        let on = |verb: &str, deed: DeedId| format!("{verb}_{}", rules.deeds[deed].square);
        let name = |slot: &Slot| match *slot {
            Slot::Plain(at) => PLAIN[at].0.to_owned(),
            Slot::Bid(percent) => format!("bid_{percent}_percent"),
            Slot::BidAllCash => "bid_all_cash".to_owned(),
            Slot::Want(count) => format!("want_{count}"),
            Slot::WantAll => "want_all".to_owned(),
            Slot::Offer(at) => format!("offer_{at}"),
            Slot::Build(deed) => on("build", deed),
            Slot::Sell(deed) => on("sell", deed),
            Slot::Mortgage(deed) => on("mortgage", deed),
            Slot::Lift(deed) => on("lift", deed),
            Slot::Bus(at) => BUS[at].to_owned(),
            Slot::Move(steps) => format!("move_{steps}"),
            Slot::Pick(option) => format!("pick_{option}"),
        };
        self.slots.iter().map(name).collect()
    }

    /// What a number means at a decision, if anything. The game may still not allow it.
    #[inline]
    pub(super) fn meaning<S: DeedSet>(
        &self,
        number: usize,
        view: View<'_, S>,
        decision: Decision,
        offers: &Offers,
    ) -> Option<Action> {
        let seat = Seat::new(decision.seat);
        let square = |deed| view.rules.deed(deed).square.index();
        let bid = |base: i64, percent: i64| Action::Bid {
            amount: (base.saturating_mul(percent) / 100).max(1),
        };
        Some(match (*self.slots.get(number)?, decision.question) {
            (Slot::Plain(at), _) => PLAIN[at].1.clone(),
            (Slot::Bid(percent), Question::Bid { square }) => {
                bid(view.rules.deed(view.rules.deed_on(square)).price, percent)
            }
            (Slot::Bid(percent), Question::BidBuilding { least, .. }) => bid(least, percent),
            (Slot::BidAllCash, _) => Action::Bid { amount: view.spendable(seat) },
            (Slot::Want(count), _) => Action::Want { count },
            (Slot::WantAll, Question::Demand { hotel }) => {
                let count = view.capacity(seat, hotel).count;
                (count > WANTS[WANTS.len() - 1]).then_some(Action::Want { count })?
            }
            (Slot::Offer(at), _) => offers[at]?.action(view),
            (Slot::Build(deed), _) => Action::Build { square: square(deed) },
            (Slot::Sell(deed), _) => Action::Sell { square: square(deed) },
            (Slot::Mortgage(deed), _) => Action::Mortgage { square: square(deed) },
            (Slot::Lift(deed), _) => Action::Lift { square: square(deed) },
            (Slot::Bus(at), Question::Bus { first, second }) => {
                Action::Move { steps: [first, second, first + second][at] }
            }
            (Slot::Move(steps), Question::Triple) => Action::Move { steps },
            (Slot::Pick(option), _) => Action::Pick { option },
            (Slot::Bid(_) | Slot::WantAll | Slot::Bus(_) | Slot::Move(_), _) => return None,
        })
    }

    /// Lists the numbers that a learner may answer with, in rising order. The game judges each
    /// that could apply, apart from the offers, which are made to be legal.
    pub(super) fn list_allowed<S: DeedSet>(
        &self,
        view: View<'_, S>,
        decision: Decision,
        offers: &Offers,
        allowed: &mut Vec<usize>,
    ) {
        allowed.clear();
        let is_legal = |&number: &usize| {
            let action = self.meaning(number, view, decision, offers);
            action.is_some_and(|action| view.allows(decision, &action).is_ok())
        };
        let question = decision.question;
        let (plain, more) = match question {
            Question::Manage => (0..1, 0..0),
            Question::Buy { .. } => (1..3, 0..0),
            Question::Bid { .. } | Question::BidBuilding { .. } => (2..3, self.bids.clone()),
            Question::Trade => (2..4, 0..0),
            Question::Jail => (4..7, 0..0),
            Question::Choose { .. } => (7..9, 0..0),
            Question::TakeOver { .. } => (9..10, 0..0),
            Question::Demand { .. } => (0..0, self.wants.clone()),
            Question::Bus { .. } | Question::Triple => (0..0, self.moves.clone()),
            Question::Pick { .. } => (0..0, self.picks.clone()),
            Question::Debt { .. } | Question::Place { .. } => (0..0, 0..0),
        };
        allowed.extend(plain.chain(more).filter(is_legal));
        allowed.extend(
            self.offers.clone().zip(offers).filter_map(|(number, offer)| offer.map(|_| number)),
        );

        let may_raise = self.may_raise_freely || matches!(question, Question::Debt { .. });
        let is_on_deeds = matches!(
            question,
            Question::Manage | Question::TakeOver { .. } | Question::Place { .. }
        );
        let property = &view.game.property;
        for deed in
            property.of(Seat::new(decision.seat)).iter().filter(|_| may_raise || is_on_deeds)
        {
            // Without a sale or a mortgage, only these have anything to do.
            if may_raise || property.in_whole_group.has(deed) || property.mortgaged.has(deed) {
                let is_offered = |&it: &usize| {
                    may_raise || matches!(self.slots[it], Slot::Build(_) | Slot::Lift(_))
                };
                allowed.extend(self.of_deeds[deed].clone().filter(is_offered).filter(is_legal));
            }
        }
    }
}

pub(super) fn most_options(rules: &Rules) -> usize {
    rules.choices.iter().map(Vec::len).max().unwrap_or(0)
}
