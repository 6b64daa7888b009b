//! The ways to raise a debt. Each is tried on the engine itself, one sale or mortgage at a time.

use std::collections::BTreeSet;

use super::options::{Choice, Options};
use crate::error::Result;
use crate::game::{Action, Game, Question, Table};
use crate::ids::DeedId;
use crate::progress::Monitor;
use crate::strategy::SignReader;
use crate::text::{capitalised, counted, listed, printable};

/// The ways that are played out.
const MAX_WAYS: usize = 10;
/// The finished ways that are rid of needless steps. Many turn out the same then.
const MAX_TRIMMED: usize = 40;
/// The unfinished ways that are followed at each step. From the later step on only one is.
const BEAM: usize = 40;
const BEAM_STEPS: usize = 30;
/// The next steps that are tried from one of them.
const MAX_STEPS: usize = 40;

struct Way {
    game: Game,
    actions: Vec<Action>,
    /// By the champion's estimate: once it is finished the player's strength, and before that what
    /// they have gained of it for each coin raised.
    merit: f64,
}

fn estate(table: &Table) -> Vec<(u8, bool)> {
    table.deeds().map(|it| (it.level, it.mortgaged)).collect()
}

impl Options<'_> {
    fn owes(&self, table: &Table) -> bool {
        table.decision().is_some_and(|due| {
            due.seat == self.seat.index() && matches!(due.question, Question::Debt { .. })
        })
    }

    pub(super) fn can_pay_its_debt(&self) -> bool {
        self.table.debt().is_none_or(|amount| amount <= self.spare_cash(self.seat))
    }

    /// For a table at which the player has a debt to pay.
    pub(super) fn paying(&self) -> Result<Vec<Choice>> {
        let game = Game::at(self.table.clone(), 0)?;
        if self.owes(game.table()) {
            return Options { table: game.table(), ..*self }.raising();
        }
        let order = if self.can_pay_its_debt() { "pay it" } else { "pay what you have" };
        Ok(vec![self.choice("pay", &capitalised(order), order, Vec::new())])
    }

    /// For a table at which the player is asked to raise money. Where there are many ways, those
    /// that the champion likes best are kept.
    fn raising(&self) -> Result<Vec<Choice>> {
        let mut reader = SignReader::new(self.table, Monitor::NONE)?;
        let mut strength = |table: &Table| reader.strengths(table)[self.seat.index()] as f64;
        let (at_first, cash) = (strength(self.table), self.player().cash());
        let mut open =
            vec![Way { game: Game::at(self.table.clone(), 0)?, actions: Vec::new(), merit: 0.0 }];
        let (mut finished, mut seen) = (Vec::new(), BTreeSet::new());
        while !open.is_empty() {
            let mut next = Vec::new();
            for way in &open {
                for action in way.game.table().legal_actions().into_iter().take(MAX_STEPS) {
                    let (mut game, actions) = (
                        way.game.clone(),
                        [&way.actions[..], std::slice::from_ref(&action)].concat(),
                    );
                    game.act(&action)?;
                    let table = game.table();
                    if !seen.insert(estate(table)) {
                        continue;
                    }
                    if self.owes(table) {
                        let raised = (table.players()[self.seat.index()].cash() - cash).max(1);
                        next.push(Way {
                            merit: (strength(table) - at_first) / raised as f64,
                            game,
                            actions,
                        });
                    } else {
                        finished.push(Way { merit: strength(table), game, actions });
                    }
                }
            }
            next.sort_by(|a, b| b.merit.total_cmp(&a.merit));
            next.truncate(if open[0].actions.len() < BEAM_STEPS { BEAM } else { 1 });
            open = next;
        }
        finished.sort_by(|a, b| b.merit.total_cmp(&a.merit));
        let (mut choices, mut seen) = (Vec::new(), BTreeSet::new());
        for mut way in finished.into_iter().take(MAX_TRIMMED) {
            while let Some(shorter) =
                (0..way.actions.len()).find_map(|at| self.without_a_step(&way, at))
            {
                way = shorter;
            }
            if seen.insert(estate(way.game.table())) && choices.len() < MAX_WAYS {
                let order = self.in_words(&way);
                choices.push(self.choice(
                    &way.actions[0].name(),
                    &capitalised(&order),
                    &order,
                    way.actions,
                ));
            }
        }
        Ok(choices)
    }

    /// There is none if the other steps are not enough.
    fn without_a_step(&self, way: &Way, left_out: usize) -> Option<Way> {
        let (mut game, mut actions) = (Game::at(self.table.clone(), 0).ok()?, Vec::new());
        for (_, action) in way.actions.iter().enumerate().filter(|it| it.0 != left_out) {
            actions.extend(game.act(action).is_ok().then(|| action.clone()));
            if !self.owes(game.table()) {
                return Some(Way { game, actions, merit: way.merit });
            }
        }
        None
    }

    fn in_words(&self, way: &Way) -> String {
        let rules = self.table.rules();
        let states =
            |deed: DeedId| [self.table, way.game.table()].map(|table| table.deed_state(deed));
        let sold =
            |&deed: &DeedId| u64::from(states(deed)[0].level.saturating_sub(states(deed)[1].level));
        let label = |deed: DeedId| rules.label(rules.deeds[deed].square);
        let mut sales = Vec::new();
        for group in rules.groups.iter().filter(|group| group.deeds.iter().any(|it| sold(it) > 0)) {
            if group.deeds.len() > 1
                && group.deeds.iter().all(|it| sold(it) == sold(&group.deeds[0]))
            {
                sales.push(format!(
                    "{} on each street of {}",
                    counted(sold(&group.deeds[0]), "building"),
                    printable(&group.name)
                ));
            } else {
                let streets = group.deeds.iter().filter(|it| sold(it) > 0);
                sales.extend(
                    streets
                        .map(|it| format!("{} on {}", counted(sold(it), "building"), label(*it))),
                );
            }
        }
        let mortgaged = rules
            .deeds
            .keys()
            .filter(|&it| !states(it)[0].is_mortgaged && states(it)[1].is_mortgaged);
        let steps = [("sell", listed(sales)), ("mortgage", listed(mortgaged.map(label)))];
        Vec::from_iter(
            steps.iter().filter(|it| !it.1.is_empty()).map(|(verb, what)| format!("{verb} {what}")),
        )
        .join(", and ")
    }
}
