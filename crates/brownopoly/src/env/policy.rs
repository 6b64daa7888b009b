//! A trained policy as a bot.

use std::sync::Arc;

use super::fields::Values;
use super::interface::{Answerer, Prompt};
use super::setup::Setup;
use crate::error::Error;
use crate::game::{Action, Decision, Table};
use crate::ids::Seat;
use crate::strategy::{Bot, BotError, BuiltInBot};

/// It asks its policy just what an episode would, and leaves the same questions to the helper.
pub(super) struct PolicyBot<Policy> {
    pub(super) setup: Arc<Setup>,
    pub(super) policy: Policy,
    pub(super) helper: BuiltInBot,
    pub(super) prompt: Prompt,
}

impl<Policy: FnMut(&[f32], &[bool]) -> Result<i64, BotError>> Bot for PolicyBot<Policy> {
    fn decide(&mut self, table: &Table, decision: Decision) -> Result<Action, BotError> {
        let Setup { interface, fields, opening, .. } = &*self.setup;
        if !has_same_layout(table, opening) {
            let message =
                "this policy is for another board, other rules or another number of players";
            return Err(Error::input(message).into());
        }
        match interface.route_at(table, decision, &mut self.prompt) {
            Answerer::Nobody(action) => Ok(action),
            Answerer::Helper => self.helper.decide(table, decision),
            Answerer::Learner => {
                let mut observation = vec![0.0; fields.len()];
                let mut mask = vec![false; interface.actions.count()];
                let (seat, prompt) = (Seat::new(decision.seat), &self.prompt);
                interface.observe(table, seat, Some(prompt), &mut Values::new(&mut observation));
                prompt.write_mask(&mut mask);
                let answer = (self.policy)(&observation, &mask)?;
                let number = interface.check(table.rules(), prompt, answer)?;
                Ok(interface.meaning(table, prompt, number).expect("it is allowed"))
            }
        }
    }
}

/// Prices, house rules and cards may differ, so that a policy can be tried under other rules.
fn has_same_layout(one: &Table, other: &Table) -> bool {
    fn sizes(table: &Table) -> impl Iterator<Item = usize> {
        let rules = table.rules();
        let deeds = rules.deeds.iter().flat_map(|deed| {
            [
                deed.square.index(),
                rules.groups[deed.group].deeds[0].index(),
                (rules.top_level(deed) > 0).into(),
            ]
        });
        let counts =
            [table.players().len(), rules.size(), rules.has_speed_die.into(), rules.deeds.len()];
        counts.into_iter().chain(deeds).chain(rules.choices.iter().map(Vec::len))
    }
    // Each switch is a number in the observation.
    let [own, others] = [one, other].map(|table| table.switches().map(|switch| switch.key));
    sizes(one).eq(sizes(other)) && own.eq(others)
}
