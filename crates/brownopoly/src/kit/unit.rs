//! The largest amount that every payment of a game is a multiple of, however rare it is.

use crate::rules::{Alternative, Expr, Figure, Name, Op, Operator, Rules, ScriptStep, Surcharge};

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

/// What an expression is always a multiple of, if all sums of money are multiples of `unit`.
fn divisor(expr: &Expr, unit: i64) -> i64 {
    use Operator::{Max, Min, Minus, Plus, Remainder, Times};
    match expr {
        Expr::Number(number) => *number,
        Expr::Name(Name::Amount | Name::Cash | Name::Price | Name::Rent | Name::Worth) => unit,
        Expr::OverAll(_, inner) => divisor(inner, unit),
        Expr::Binary(operator, both) => {
            let [left, right] = [0, 1].map(|side| divisor(&both[side], unit));
            match operator {
                Plus | Minus | Min | Max | Remainder => gcd(left, right),
                Times => left.checked_mul(right).unwrap_or(left),
                _ => 1,
            }
        }
        _ => 1,
    }
}

/// The sums of money that an operation with these amounts pays.
fn sums(op: Op, amounts: Vec<Expr>) -> Vec<Expr> {
    match op {
        Op::PayOr { instead: Alternative::OfAssets(_) | Alternative::OfWorth(_), .. } => {
            vec![Expr::Number(1)]
        }
        Op::Surcharge(Surcharge::Times(_)) | Op::MissTurns(_) => Vec::new(),
        _ => amounts,
    }
}

/// Bids and trades are left out, since players keep those to the notes that they have.
pub(super) fn unit_of(rules: &Rules) -> i64 {
    let mut fixed = vec![rules.money.salary, rules.jail.fine, rules.house_rules.double_ones_bonus];
    fixed
        .extend(rules.opening_cash.values().iter().chain(&rules.money.min).chain(&rules.money.max));
    for deed in &rules.deeds {
        fixed.extend(deed.rents.iter().chain([&deed.price]));
        if rules.top_level(deed) > 0 {
            fixed.extend([deed.house_cost, deed.house_cost / 2]);
        }
        if !rules.house_rules.no_mortgages {
            fixed.extend([deed.mortgage(), deed.interest()]);
        }
    }
    let mut all = Vec::from_iter(fixed.into_iter().map(Expr::Number));
    let mut halved = Vec::new();
    if let Some(scripts) = &rules.scripts {
        all.extend(scripts.salary.iter().chain(scripts.adjustments.values()).cloned());
        halved.extend(
            scripts.adjustments.iter().filter(|it| it.0.0 == Figure::HouseCost).map(|it| it.1),
        );
        all.extend(scripts.steps.iter().flat_map(|step| match step {
            ScriptStep::Op(op, amounts) => sums(*op, amounts.clone()),
            ScriptStep::Transfer { amount, .. } => vec![amount.clone()],
            _ => Vec::new(),
        }));
    }
    // Under scripts, the effects that stand in for them have made-up amounts.
    let plain = rules
        .effects
        .iter()
        .chain(rules.decks.iter().flat_map(|it| &it.cards).map(|it| &it.effect));
    let others = rules.all_effects().filter(|_| rules.scripts.is_none());
    for &op in plain.chain(rules.on_throw.values()).chain(others).flat_map(|effect| &effect.ops) {
        all.extend(sums(op, op.amounts().into_iter().map(|it| Expr::Number(it.1)).collect()));
    }
    let unit = all.iter().fold(0, |unit, sum| gcd(unit, divisor(sum, 0)));
    // The bank buys a building back at half of what it costs, which is twice a unit until it is adjusted.
    let half = |cost: &&Expr| {
        Some(divisor(cost, 2 * unit)).filter(|it| it % 2 == 0).map_or(1, |it| it / 2)
    };
    halved.iter().map(half).fold(unit, gcd).max(1)
}
