//! The actions of a game as a fixed range of numbers.

use std::ops::Range;

use typed_index_collections::TiVec;

use super::offers::{OFFERS, Offers};
use super::questions::{QUESTIONS, kind_of};
use crate::game::{Action, Decision, DeedSet, Deeds, Question, View};
use crate::ids::{DeedId, Seat};
use crate::limits::SEATS;
use crate::rules::{Rules, ScriptStep};

/// An action without a parameter: its name, itself, and whether it can answer a question.
type Plain = (&'static str, Action, fn(Question) -> bool);

const PLAIN: [Plain; 10] = [
    ("done", Action::Done, |it| it == Question::Manage),
    ("buy", Action::Buy, |it| matches!(it, Question::Buy { .. })),
    ("decline", Action::Decline, |it| {
        is_auction(it) || matches!(it, Question::Buy { .. } | Question::Trade)
    }),
    ("accept", Action::Accept, |it| it == Question::Trade),
    ("roll", Action::Roll, |it| it == Question::Jail),
    ("pay_fine", Action::PayFine, |it| it == Question::Jail),
    ("use_card", Action::UseCard, |it| it == Question::Jail),
    ("pay", Action::Pay, |it| matches!(it, Question::Choose { .. })),
    ("alternative", Action::Alternative, |it| matches!(it, Question::Choose { .. })),
    ("keep", Action::Keep, |it| matches!(it, Question::TakeOver { .. })),
];
/// In percent of a deed's price, or of the lowest bid for a building.
const BIDS: [i64; 8] = [25, 50, 75, 100, 125, 150, 200, 300];
const WANTS: [u32; 3] = [0, 1, 2];
/// The ways to take the bus, which are as long as [`bus_steps`] says.
pub(super) const BUS: [&str; 3] = ["bus_first_die", "bus_second_die", "bus_both_dice"];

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

impl Slot {
    /// Whether a question puts this on offer. Trades and actions on deeds depend on the table.
    fn answers(self, question: Question) -> bool {
        match self {
            Self::Plain(at) => PLAIN[at].2(question),
            Self::Bid(_) | Self::BidAllCash => is_auction(question),
            Self::Want(_) | Self::WantAll => matches!(question, Question::Demand { .. }),
            Self::Bus(_) => matches!(question, Question::Bus { .. }),
            Self::Move(_) => question == Question::Triple,
            Self::Pick(_) => matches!(question, Question::Pick { .. }),
            Self::Offer(_) | Self::Build(_) | Self::Sell(_) | Self::Mortgage(_) | Self::Lift(_) => {
                false
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Actions {
    /// Every action, at the place of its number.
    slots: Vec<Slot>,
    /// The numbers that each kind of question puts on offer.
    of_questions: [Vec<usize>; QUESTIONS.len()],
    offers: Range<usize>,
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
        add(has_deeds, &mut BIDS.map(Slot::Bid).into_iter().chain([Slot::BidAllCash]));
        add(has_deeds, &mut WANTS.map(Slot::Want).into_iter().chain([Slot::WantAll]));
        let offers = add(has_deeds, &mut (0..OFFERS).map(Slot::Offer));
        let of_deed = |(id, deed)| {
            let of_buildings =
                [Slot::Build(id), Slot::Sell(id)].into_iter().filter(|_| rules.top_level(deed) > 0);
            add(true, &mut of_buildings.chain([Slot::Mortgage(id), Slot::Lift(id)]))
        };
        let of_deeds = rules.deeds.iter_enumerated().map(of_deed).collect();
        let steps = (1..=rules.size() as u32).map(Slot::Move);
        add(rules.has_speed_die, &mut (0..BUS.len()).map(Slot::Bus).chain(steps));
        add(true, &mut (0..most_options(rules) as u32).map(Slot::Pick));
        let answering =
            |question| (0..slots.len()).filter(|&it| slots[it].answers(question)).collect();
        let of_questions = QUESTIONS.map(|(_, example)| answering(example));
        Self { slots, of_questions, offers, of_deeds, may_raise_freely }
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
                Action::Move { steps: bus_steps(first, second)[at] }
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
        allowed.extend(self.of_questions[kind_of(question)].iter().copied().filter(is_legal));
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

fn is_auction(question: Question) -> bool {
    matches!(question, Question::Bid { .. } | Question::BidBuilding { .. })
}

/// The length of each way to take the [`BUS`] with these two dice.
pub(super) fn bus_steps(first: u32, second: u32) -> [u32; BUS.len()] {
    [first, second, first + second]
}

pub(super) fn most_options(rules: &Rules) -> usize {
    let tokens = Some(rules.tokens()).filter(|&tokens| tokens > 1);
    let Some(scripts) = &rules.scripts else {
        return rules.choices.iter().map(Vec::len).chain(tokens).max().unwrap_or(0);
    };
    let of_step = |step: &ScriptStep| match step {
        ScriptStep::Choose(options) => options.len(),
        ScriptStep::TakeDeed(_) | ScriptStep::GiveDeed(_) if step.is_a_pick() => rules.deeds.len(),
        ScriptStep::Keep(..) => scripts.hand_limit + 1,
        _ if step.is_a_pick() => SEATS - 1,
        _ => 0,
    };
    let forks = scripts
        .paths
        .iter()
        .flat_map(|it| &it.junctions)
        .map(|it| it.next.len())
        .filter(|&it| it > 1);
    let building = rules.house_rules.build_on_landing.then_some(2);
    scripts.steps.iter().map(of_step).chain(forks).chain(building).chain(tokens).max().unwrap_or(0)
}
