//! Which parts of a game's state an answer depends on, so that an exact one carries only those.

use std::collections::BTreeSet;

use super::expression::{Expr, Name, Operator};
use super::step::{ScriptStep, Whom};
use super::{Moment, Scripts};
use crate::rules::{Concern, DeckOrder, Op, Rules};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Needs {
    names: BTreeSet<Name>,
    /// Whether one player's figures depend on the other players.
    pub(crate) others: bool,
    /// Whether they depend on what players decide.
    pub(crate) decisions: bool,
}

impl Needs {
    /// What it takes to tell where tokens go, and how some names come out.
    pub(crate) fn of_moves(rules: &Rules, wanted: &[Name]) -> Self {
        let Some(scripts) = rules.scripts.as_deref() else { return Self::default() };
        let mut needs = Self {
            others: rules.traits.tokens_interact
                || rules.starts.differs()
                || rules.has(Concern::KeptCards)
                || rules.uses_order(|order| order != DeckOrder::Random),
            decisions: scripts.paths.iter().any(|paths| paths.has_forks())
                || rules.has_any(&[Concern::OfferedCards, Concern::Teams]),
            ..Self::default()
        };
        needs.names.extend(wanted);
        let of_cards = scripts.kept.values().filter_map(|card| card.only_if.as_ref());
        scripts.gates().chain(of_cards).for_each(|condition| needs.read(condition, scripts));
        // A game that ends cuts the moves short, and so does a bankruptcy.
        scripts.win_if.iter().chain(&scripts.stop_if).for_each(|it| needs.read(it, scripts));
        needs.others |= !(scripts.win_if.is_empty() && scripts.stop_if.is_empty());
        loop {
            let before = needs.clone();
            scripts.steps.iter().for_each(|step| needs.follow(step, scripts));
            if needs.has(Name::Cash) {
                scripts.salary.iter().for_each(|salary| needs.read(salary, scripts));
                needs.others |= rules.has(Concern::PlayerCash) || rules.house_rules.jackpot;
                needs.others |= rules.opening_cash.differs() || rules.can_ruin();
            }
            // These differ from one seat to another, or happen once for all.
            let of_characters = scripts.characters.iter().flat_map(|it| it.hooks.0);
            let hooks = of_characters.chain([scripts.hooks.at(Moment::Round)]);
            let mut steps = hooks.flat_map(|script| scripts.steps_of(script));
            needs.others |= steps.any(|step| needs.matters(step, scripts));
            if needs == before {
                return needs;
            }
        }
    }

    /// What it takes to tell who wins, and what each player may do on the way.
    pub(crate) fn of_the_game(rules: &Rules) -> Self {
        let Some(scripts) = rules.scripts.as_deref() else { return Self::default() };
        let mut needs = Self { others: true, decisions: true, ..Self::default() };
        scripts.expressions().for_each(|expr| needs.read(expr, scripts));
        scripts.steps.iter().for_each(|step| needs.rank(step));
        let may_stop = rules.goal.can_stop_early() || !scripts.stop_if.is_empty();
        if rules.can_ruin()
            || rules.jail.fine > 0
            || rules.has(Concern::PlayerCash)
            || (may_stop && scripts.score.is_none())
        {
            needs.names.insert(Name::Cash);
        }
        needs
    }

    pub(crate) fn has(&self, name: Name) -> bool {
        self.names.contains(&name)
    }

    /// Whether they depend on who owns what.
    pub(crate) fn deeds(&self, rules: &Rules) -> bool {
        use Name::*;
        let is_about_deeds = |name: &Name| {
            matches!(name, Cash | Deeds | Buildings | Owned(_) | Owner | Level | Rent)
        };
        !rules.deeds.is_empty() && self.names.iter().any(is_about_deeds)
    }

    /// Whether they depend on anything that builds up in the course of a game.
    pub(crate) fn history(&self) -> bool {
        use Name::*;
        self.names.iter().any(|name| {
            !matches!(name, Square | ToGo | Company | Throw | Double | Seat | Players | Price)
        })
    }

    fn read(&mut self, expr: &Expr, scripts: &Scripts) {
        expr.visit(&mut |part| self.others |= matches!(part, Expr::OverAll(..)));
        for name in expr.names() {
            self.names.insert(if name == Name::Worth { Name::Cash } else { name });
            self.others |= match name {
                Name::Counter(counter) => {
                    let counter = &scripts.counters[counter];
                    counter.is_shared || counter.start.number().is_none()
                }
                _ => matches!(
                    name,
                    Name::Seat | Name::Players | Name::Is(_) | Name::Hand | Name::Company
                ),
            };
        }
    }

    /// Adds what a step takes to find the players whom it hits.
    fn rank(&mut self, step: &ScriptStep) {
        self.names.extend(match step.whom() {
            Some(Whom::Richest | Whom::Poorest) => Some(Name::Cash),
            Some(Whom::Owner) => Some(Name::Owner),
            _ => None,
        });
    }

    /// Adds what a step depends on, if it makes a difference.
    fn follow(&mut self, step: &ScriptStep, scripts: &Scripts) {
        if let ScriptStep::Count(changes) = step {
            for change in changes {
                if self.has(Name::Counter(change.counter)) {
                    self.read(&change.amount, scripts);
                }
            }
        } else if self.matters(step, scripts) {
            step.expressions().into_iter().for_each(|expr| self.read(expr, scripts));
            self.rank(step);
            self.others |= step.whom().is_some();
            self.decisions |= step.is_a_pick();
        }
    }

    fn matters(&self, step: &ScriptStep, scripts: &Scripts) -> bool {
        let within = step.scripts().into_iter().flat_map(|script| scripts.all_steps_of(script));
        within.chain([step]).any(|step| {
            step.steers()
                || match step {
                    ScriptStep::Count(changes) => {
                        changes.iter().any(|change| self.has(Name::Counter(change.counter)))
                    }
                    ScriptStep::Random(change) => self.has(Name::Counter(change.counter)),
                    ScriptStep::Op(Op::ReverseOrder, _) => true,
                    ScriptStep::Op(..) | ScriptStep::Transfer { .. } => self.has(Name::Cash),
                    _ => false,
                }
        })
    }
}

impl Scripts {
    /// The value of a name that only rises from which on no expression can tell one from another.
    /// There is none unless the name is only ever compared with numbers.
    pub(crate) fn ceiling_of(&self, name: Name) -> Option<i64> {
        let (mut uses, mut comparisons, mut ceiling) = (0, 0, 0);
        let mut note = |part: &Expr| {
            uses += usize::from(*part == Expr::Name(name));
            if let Expr::Binary(operator, both) = part
                && (operator.strength() == Operator::COMPARISON || *operator == Operator::Min)
                && both.contains(&Expr::Name(name))
                && let Some(number) = both.iter().find_map(Expr::number)
            {
                (comparisons, ceiling) = (comparisons + 1, ceiling.max(number + 1));
            }
        };
        self.expressions().for_each(|expr| expr.visit(&mut note));
        (uses == comparisons).then_some(ceiling)
    }
}
