//! The values that expressions can have in any game, which shows conditions that never hold.

use std::collections::BTreeMap;

use super::expression::{Expr, Name, Operator};
use super::step::{Change, ScriptStep};
use super::{Opening, Scripts};
use crate::limits::{GAME_CASH, ROUNDS, SEATS};
use crate::rules::{HOTEL, Rules};

/// The least and the most, both included.
type Range = [i64; 2];

const ANY: Range = [-GAME_CASH, GAME_CASH];
/// The parts of the ranges that are tried before a condition is taken to be possible.
const MAX_TRIES: usize = 2000;

/// No game leaves these ranges, although it need not fill them.
pub(crate) struct Ranges<'a> {
    rules: &'a Rules,
    scripts: &'a Scripts,
    counters: Vec<Range>,
    has_money: bool,
}

impl<'a> Ranges<'a> {
    pub(crate) fn of(rules: &'a Rules, scripts: &'a Scripts) -> Self {
        let counters = scripts.counters.iter().map(|counter| [counter.min, counter.max]).collect();
        let mut ranges = Self { rules, scripts, counters, has_money: rules.has_money() };
        let mut reached = vec![[i64::MAX, i64::MIN]; scripts.counters.len()];
        for players in 1..=SEATS {
            let opening = Opening::new(&scripts.counters.raw, players);
            for (range, starts) in reached.iter_mut().zip(opening.values().chunks(players)) {
                *range = starts.iter().fold(*range, |range, &start| hull(range, [start; 2]));
            }
        }
        for change in scripts.steps.iter().flat_map(ScriptStep::changes) {
            let ([low, high], [min, max]) =
                (ranges.of_expr(&change.amount), ranges.counters[change.counter.index()]);
            let range = &mut reached[change.counter.index()];
            let after = match change.is_added {
                true => {
                    [if low < 0 { min } else { range[0] }, if high > 0 { max } else { range[1] }]
                }
                false => [low, high].map(|end| end.max(min).min(max)),
            };
            *range = hull(*range, after);
        }
        for step in &scripts.steps {
            if let ScriptStep::Random(Change { counter, .. }) = step {
                let [min, max] = ranges.counters[counter.index()];
                reached[counter.index()] = hull(reached[counter.index()], [1.max(min).min(max); 2]);
            }
        }
        ranges.counters = reached;
        ranges
    }

    pub(crate) fn of_name(&self, name: Name) -> Range {
        let (rules, scripts) = (self.rules, self.scripts);
        let (deeds, seats) = (rules.deeds.len() as i64, SEATS as i64);
        match name {
            Name::Counter(counter) => self.counters[counter.index()],
            Name::Cash | Name::Worth if !self.has_money => [0; 2],
            Name::Cash => [-GAME_CASH, rules.money.max.unwrap_or(GAME_CASH)],
            Name::Square => [0, rules.size() as i64 - 1],
            Name::Laps => [0, if rules.track.is_loop() { GAME_CASH } else { 0 }],
            Name::Throw
                if scripts.steps.iter().any(|it| matches!(it, ScriptStep::AddToThrow(_))) =>
            {
                ANY
            }
            Name::Throw => scripts.dice.iter().chain([&rules.dice]).fold([0; 2], |all, dice| {
                hull(all, [dice.lowest_total().into(), dice.longest_throw().into()])
            }),
            Name::Round => [1, rules.goal.rounds.unwrap_or(ROUNDS).into()],
            Name::Seat | Name::Players => [1, seats],
            Name::Deeds => [0, deeds],
            Name::Buildings => [0, deeds * i64::from(HOTEL)],
            Name::Owned(group) => [0, rules.groups[group].deeds.len() as i64],
            Name::ToGo => [0, (rules.size() * rules.tokens()) as i64],
            Name::Company => [0, seats - 1],
            Name::Is(_) | Name::Double => [0, 1],
            Name::Hand => [0, if scripts.kept.is_empty() { 0 } else { scripts.hand_limit as i64 }],
            Name::Owner | Name::Price | Name::Level | Name::Rent if deeds == 0 => [0; 2],
            Name::Owner => [0, seats],
            Name::Level => [0, HOTEL.into()],
            Name::Price | Name::Rent | Name::Amount => [0, GAME_CASH],
            Name::Worth => ANY,
        }
    }

    fn of_expr(&self, expr: &Expr) -> Range {
        self.narrowed(expr, &BTreeMap::new())
    }

    /// With some names held to a part of their ranges.
    fn narrowed(&self, expr: &Expr, parts: &BTreeMap<Name, Range>) -> Range {
        match expr {
            Expr::Number(number) => [*number; 2],
            Expr::Name(name) => parts.get(name).copied().unwrap_or_else(|| self.of_name(*name)),
            Expr::Not(inner) => {
                let [surely, perhaps] = truth(self.narrowed(inner, parts));
                [1 - perhaps, 1 - surely]
            }
            Expr::OverAll(Operator::Plus, inner) => {
                combined(Operator::Times, self.of_expr(inner), [1, SEATS as i64])
            }
            Expr::OverAll(_, inner) => self.of_expr(inner),
            Expr::Binary(operator, both) => {
                combined(*operator, self.narrowed(&both[0], parts), self.narrowed(&both[1], parts))
            }
        }
    }

    /// Whether a condition may ever come out so. It halves the ranges of its names until that is clear.
    pub(crate) fn may_be(&self, condition: &Expr, is_true: bool) -> bool {
        let whole = condition.names().into_iter().map(|name| (name, self.of_name(name)));
        let mut pending = vec![BTreeMap::from_iter(whole)];
        for _ in 0..MAX_TRIES {
            let Some(parts) = pending.pop() else { return false };
            let [surely, perhaps] = truth(self.narrowed(condition, &parts));
            if surely == perhaps && (surely == 1) != is_true {
                continue;
            }
            let widest = parts.iter().max_by_key(|(_, [low, high])| high - low);
            let Some((&name, &[low, high])) =
                widest.filter(|it| surely != perhaps && it.1[0] < it.1[1])
            else {
                return true;
            };
            let middle = low + (high - low) / 2;
            for half in [[low, middle], [middle + 1, high]] {
                pending.push(parts.clone().into_iter().chain([(name, half)]).collect());
            }
        }
        true
    }
}

fn hull(first: Range, second: Range) -> Range {
    [first[0].min(second[0]), first[1].max(second[1])]
}

/// The range of a value as a condition.
fn truth([low, high]: Range) -> Range {
    [i64::from(low > 0 || high < 0), i64::from([low, high] != [0; 2])]
}

fn combined(operator: Operator, left: Range, right: Range) -> Range {
    use Operator::*;
    let corners = |left: Range, right: Range| {
        let values = left.into_iter().flat_map(|a| right.map(|b| [operator.apply(a, b); 2]));
        values.fold([i64::MAX, i64::MIN], hull)
    };
    let is_one_pair = left[0] == left[1] && right[0] == right[1];
    match operator {
        _ if is_one_pair => corners(left, right),
        Or | And => corners(truth(left), truth(right)),
        Equal | Unequal if left[1] < right[0] || right[1] < left[0] => corners(left, right),
        Equal | Unequal => [0, 1],
        Remainder => [(right[0] + 1).min(0), (right[1] - 1).max(0)],
        Divide if right[0] <= 0 && right[1] >= 0 => hull(left, [-left[1], -left[0]]),
        _ => corners(left, right),
    }
}
