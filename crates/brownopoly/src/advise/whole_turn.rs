//! Plans for all that a player does before their throw: a trade, mortgages, buildings and the way out of jail.

use super::offers::Offer;
use super::options::{Choice, Options};
use super::playouts::Playouts;
use crate::error::Result;
use crate::game::{Action, Game};
use crate::text::capitalised;

/// The offers that a plan may start with, the ways to build after each, and the mortgages that it may lift instead.
const MAX_OFFERS: usize = 2;
const MAX_BUILDS_AFTER_A_TRADE: usize = 4;
const MAX_LIFTS: usize = 3;

/// The plans that an answer lists.
const MAX_LISTED: usize = 6;

/// Shortens ranked plans to the best few. The best without a trade stays, since an offer may be turned down.
pub(super) fn keep_the_best(plans: &mut Vec<Choice>) {
    let alone = plans.iter().position(|plan| plan.id != "offer").unwrap_or(0);
    if alone >= MAX_LISTED {
        plans.swap(alone, MAX_LISTED - 1);
    }
    plans.truncate(MAX_LISTED);
}

impl Options<'_> {
    pub(super) fn whole_turn(&self, playouts: &mut Playouts<'_>) -> Result<Vec<Choice>> {
        let mut plans = self.without_a_trade(usize::MAX)?;
        let offers = self.offers(&mut self.no_offer().trial, playouts)?;
        for Offer { deal, choice: offer } in offers.into_iter().take(MAX_OFFERS) {
            for then in (Options { table: &deal.table, ..*self })
                .without_a_trade(MAX_BUILDS_AFTER_A_TRADE)?
            {
                let order = if then.id == "done" {
                    deal.order.clone()
                } else {
                    format!("{}, then {}", deal.order, then.order())
                };
                let (id, text, reasons) =
                    ("offer".to_owned(), capitalised(&order), offer.reasons.clone());
                plans.push(Choice {
                    id,
                    text,
                    condition: order,
                    reasons,
                    ..then.after(self.table, &deal.steps)
                });
            }
        }
        let mut all = Vec::new();
        for plan in plans {
            all.extend(self.with_each_way_from_jail(plan.without_other_trades(self.seat))?);
        }
        Ok(all)
    }

    /// Doing nothing, up to so many ways to build, and lifting a mortgage.
    fn without_a_trade(&self, builds: usize) -> Result<Vec<Choice>> {
        let mut plans = vec![self.choice("done", "Just roll", "just roll", Vec::new())];
        if self.can_build() {
            plans.extend(self.building(builds)?.into_iter().skip(1));
        }
        let rules = &self.table.rules;
        let is_own = |&it: &_| {
            self.table.deed_state(it).owner == Some(self.seat)
                && self.table.deed_state(it).is_mortgaged
        };
        let mortgaged = rules.deeds.keys().rev().filter(is_own).map(|it| rules.deed(it));
        for deed in mortgaged
            .filter(|it| it.cost_to_lift <= self.spare_cash(self.seat))
            .take(MAX_LIFTS.min(builds / 2))
        {
            let order = format!(
                "lift the mortgage on {} for {}",
                rules.label(deed.square),
                rules.money_text(deed.cost_to_lift)
            );
            plans.push(self.choice(
                "lift",
                &capitalised(&order),
                &order,
                vec![Action::Lift { square: deed.square.index() }],
            ));
        }
        Ok(plans)
    }

    fn with_each_way_from_jail(&self, plan: Choice) -> Result<Vec<Choice>> {
        if !self.player().in_jail() || self.table.mover() != self.seat.index() {
            return Ok(vec![plan]);
        }
        let mut game = Game::at(self.table.clone(), 0)?;
        // In a shortage of buildings nobody can say what cash the plan leaves.
        if plan.trial.steps().iter().try_for_each(|(_, action)| game.act(action)).is_err() {
            return Ok(vec![plan]);
        }
        let with = |way: Choice| {
            let order = if plan.id == "done" {
                way.order()
            } else {
                format!("{}, and {}", plan.order(), way.order())
            };
            let mut trial = plan.trial.clone();
            trial.script.steps.extend_from_slice(way.trial.steps());
            let id = if plan.id == "done" { way.id } else { plan.id.clone() };
            Choice {
                id,
                text: capitalised(&order),
                condition: order,
                note: plan.note.clone(),
                reasons: plan.reasons.clone(),
                trial,
            }
        };
        // A player who has no choice is not asked.
        let ways = Options { table: game.table(), ..*self }.in_jail()?;
        Ok(if ways.len() > 1 { ways.into_iter().map(with).collect() } else { vec![plan] })
    }
}
