//! What stands between a game and a learner: which decisions reach it, and as which numbers.

use super::actions::Actions;
use super::fields::Fields;
use super::observation::{Observer, money_unit};
use super::offers::{OFFERS, Offers, offers};
use super::questions::{QUESTIONS, kind_of};
use crate::error::{Error, Result};
use crate::game::{Action, Decision, DeedSet, Question, Table, View, with_view};
use crate::ids::Seat;
use crate::rules::Rules;
use crate::text::quoted;

/// The kinds of question that can be learnt, or left to a bot.
const TOPICS: [&str; 8] = ["manage", "buy", "bid", "jail", "debt", "trade", "choose", "shortage"];

fn topic_of(question: Question) -> &'static str {
    match question {
        Question::Manage => "manage",
        Question::Buy { .. } => "buy",
        Question::Bid { .. } => "bid",
        Question::Jail => "jail",
        Question::Debt { .. } | Question::TakeOver { .. } => "debt",
        Question::Trade => "trade",
        Question::Choose { .. }
        | Question::Bus { .. }
        | Question::Triple
        | Question::Pick { .. } => "choose",
        Question::Demand { .. } | Question::BidBuilding { .. } | Question::Place { .. } => {
            "shortage"
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Interface {
    pub(super) actions: Actions,
    /// Whether a learner is asked each kind of question.
    is_learnt: [bool; QUESTIONS.len()],
    money_unit: f32,
}

/// The decision that a learner has in hand.
#[derive(Clone, Debug, Default)]
pub(super) struct Prompt {
    /// The numbers that it may answer with, in rising order.
    pub(super) allowed: Vec<usize>,
    offers: Offers,
}

/// Who answers a decision of a learner's seat.
pub(super) enum Answerer {
    Learner,
    Helper,
    Nobody(Action),
}

impl Interface {
    /// Without `topics` it learns all.
    pub(super) fn new(
        rules: &Rules,
        topics: Option<&[String]>,
        may_raise_freely: bool,
    ) -> Result<Self> {
        if let Some(unknown) =
            topics.into_iter().flatten().find(|it| !TOPICS.contains(&it.as_str()))
        {
            let (unknown, all) = (quoted(unknown), TOPICS.join(", "));
            let message = format!("{unknown} is no kind of question. The kinds are {all}");
            return Err(Error::input(message));
        }
        let is_learnt = |topic| topics.is_none_or(|all| all.iter().any(|it| it == topic));
        Ok(Self {
            actions: Actions::new(rules, may_raise_freely),
            is_learnt: QUESTIONS.map(|(_, example)| is_learnt(topic_of(example))),
            money_unit: money_unit(rules),
        })
    }

    /// Fills the prompt, unless the helper is to answer. A learner manages only before its own roll.
    #[inline]
    pub(super) fn route<S: DeedSet>(
        &self,
        view: View<'_, S>,
        decision: Decision,
        prompt: &mut Prompt,
    ) -> Answerer {
        let seat = Seat::new(decision.seat);
        let is_managing = decision.question == Question::Manage;
        if !self.is_learnt[kind_of(decision.question)] {
            return Answerer::Helper;
        }
        if is_managing && view.state.turn.mover != seat {
            prompt.allowed.clear();
            return Answerer::Nobody(Action::Done);
        }
        prompt.offers = if is_managing { offers(view, seat) } else { [None; OFFERS] };
        self.actions.list_allowed(view, decision, &prompt.offers, &mut prompt.allowed);
        match prompt.allowed[..] {
            [only] => self
                .actions
                .meaning(only, view, decision, &prompt.offers)
                .map_or(Answerer::Helper, Answerer::Nobody),
            [] => Answerer::Helper,
            _ => Answerer::Learner,
        }
    }

    /// [Routes](Self::route) the decision that is due at a table.
    pub(super) fn route_at(
        &self,
        table: &Table,
        decision: Decision,
        prompt: &mut Prompt,
    ) -> Answerer {
        with_view!(table, view => self.route(view, decision, prompt))
    }

    /// What a number means at the decision that is due.
    pub(super) fn meaning(&self, table: &Table, prompt: &Prompt, number: usize) -> Option<Action> {
        let decision = table.decision()?;
        with_view!(table, view => self.actions.meaning(number, view, decision, &prompt.offers))
    }

    /// `prompt` is there if the seat is being asked.
    pub(super) fn observe(
        &self,
        table: &Table,
        seat: Seat,
        prompt: Option<&Prompt>,
        fields: &mut impl Fields,
    ) {
        let decision = prompt.and(table.decision());
        let offers = prompt.map_or(&[None; OFFERS], |prompt| &prompt.offers);
        let money_unit = self.money_unit;
        with_view!(table, view => Observer { view, seat, decision, offers, money_unit }.write(fields));
    }

    /// Refuses a number that the prompt does not allow.
    pub(super) fn check(&self, rules: &Rules, prompt: &Prompt, number: i64) -> Result<usize> {
        let index = usize::try_from(number).ok();
        if let Some(allowed) = index.filter(|it| prompt.allowed.contains(it)) {
            return Ok(allowed);
        }
        let names = self.actions.names(rules);
        Err(Error::input(match index.and_then(|at| names.get(at)) {
            Some(name) => format!("the mask does not allow action {number}, `{name}`"),
            None => format!("there is no action {number}: they go from 0 to {}", names.len() - 1),
        }))
    }
}

impl Prompt {
    pub(super) fn write_mask(&self, mask: &mut [bool]) {
        mask.fill(false);
        self.allowed.iter().for_each(|&number| mask[number] = true);
    }
}
