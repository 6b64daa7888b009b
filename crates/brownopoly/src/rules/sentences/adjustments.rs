//! The sentences about prices, rents and costs that change.

use indexmap::IndexMap;

use crate::ids::Seat;
use crate::rules::{Expr, Facts, Figure, Holder, Name, Rules, Wording};
use crate::text::choices;

/// A counter with more values is left in its formula.
const MOST_CASES: i64 = 8;

/// The usual amount, and the value of the one counter that a formula reads.
struct Case(i64, i64);

impl Facts for Case {
    fn read(&self, name: Name, _: Seat) -> i64 {
        if name == Name::Amount { self.0 } else { self.1 }
    }

    fn each_player(&self, _: &mut dyn FnMut(Seat)) {}
}

impl Rules {
    /// How prices, rents and costs change for whatever holds these adjustments.
    pub(crate) fn adjustments_of(&self, holder: Holder) -> Vec<String> {
        let Some(scripts) = &self.scripts else { return Vec::new() };
        let phrase = |(figure, _)| {
            let amount = scripts.adjustments.get(&(figure, holder))?;
            let what = match figure {
                Figure::Price => "a deed costs you",
                Figure::HouseCost => "a building costs you",
                Figure::Resale => "for a building the bank pays you",
                Figure::Income => "the rent that you charge is",
                Figure::Rent => "the rent that you pay is",
            };
            let cap = if figure == Figure::Resale {
                ", but never more than the usual amount"
            } else {
                ""
            };
            Some(format!(
                "{what} {}{cap}",
                self.by_cases(amount).unwrap_or_else(|| Wording::full(self).money(amount))
            ))
        };
        Figure::ALL.into_iter().filter_map(phrase).collect()
    }

    /// A formula of one small counter, worked out for each of its values, which is far easier to follow.
    fn by_cases(&self, formula: &Expr) -> Option<String> {
        let mut names =
            Vec::from_iter(formula.names().into_iter().filter(|&it| it != Name::Amount));
        names.dedup();
        let [name @ Name::Counter(counter)] = names[..] else { return None };
        let counter = Some(&self.scripts.as_ref()?.counters[counter])
            .filter(|it| it.max - it.min < MOST_CASES)?;
        if !is_a_line(formula) {
            return None;
        }
        let mut cases: IndexMap<String, Vec<i64>> = IndexMap::new();
        for value in counter.min..=counter.max {
            let [extra, one] = [0, 1].map(|usual| formula.value(&Case(usual, value), Seat::FIRST));
            let part = match one.checked_sub(extra)? {
                0 => self.money_text(extra.max(0)),
                1 => "the usual amount".to_owned(),
                times => format!("{times} times the usual amount"),
            };
            let words = match extra {
                _ if one == extra || extra == 0 => part,
                ..0 => format!("{part} less {}", self.money_text(extra.checked_neg()?)),
                _ => format!("{part} plus {}", self.money_text(extra)),
            };
            cases.entry(words).or_default().push(value);
        }
        let count = Wording::full(self).expr(&Expr::Name(name));
        let case = |(at, (words, values)): (usize, (&String, &Vec<i64>))| {
            format!("{words} if {} is {}", if at == 0 { &count } else { "that" }, choices(values))
        };
        Some(Vec::from_iter(cases.iter().enumerate().map(case)).join("; "))
    }
}

/// Whether a formula only multiplies the usual amount and adds to it, and looks at no other player.
fn is_a_line(formula: &Expr) -> bool {
    use crate::rules::Operator::{Minus, Plus, Times};
    let has_amount = |it: &Expr| it.names().contains(&Name::Amount);
    match formula {
        Expr::Number(_) | Expr::Name(_) => true,
        Expr::OverAll(..) => false,
        Expr::Not(inner) => !has_amount(inner) && is_a_line(inner),
        Expr::Binary(operator, both) => {
            let with_amount = both.iter().filter(|it| has_amount(it)).count();
            let most = match operator {
                Plus | Minus => 2,
                Times => 1,
                _ => 0,
            };
            with_amount <= most && both.iter().all(is_a_line)
        }
    }
}
