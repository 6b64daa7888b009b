//! One thing that a search may change, and the values that it may take.

use std::ops::RangeInclusive;

use super::rounding::Coin;
use crate::document::Value;
use crate::error::{Error, Result};
use crate::ids::{GroupId, Seat};
use crate::limits;
use crate::rules::Rules;
use crate::text::quoted;

/// A wider range is thinned out to about so many values.
const MAX_STEPS: usize = 200;
/// What it costs to change something at all, as a distance.
const ANY_CHANGE: f64 = 0.3;
/// The factors that are easy to say, in percent: up to each bound they go in these steps.
const FACTORS: [(usize, usize); 4] = [(150, 5), (200, 10), (400, 25), (800, 50)];

/// The last words of keys that hold money, and so take round numbers.
const AMOUNTS: [&str; 14] = [
    "price",
    "rents",
    "house_cost",
    "pay",
    "collect",
    "salary",
    "fine",
    "pay_each",
    "collect_each",
    "house",
    "hotel",
    "double_ones_bonus",
    "min",
    "max",
];
const SQUARES: [&str; 4] = ["jump_to", "advance_to", "square", "start"];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Role {
    /// The steps of these are factors.
    Prices(GroupId),
    Rents(GroupId),
    HouseCost(GroupId),
    /// The steps of the others are the values themselves.
    Salary,
    /// The opening cash of all seats.
    Cash,
    /// What each seat gets more than the one before.
    SeatStep,
    /// What one seat gets beyond that.
    SeatExtra(Seat),
    /// A limit on the turns. Its highest step stands for none.
    Turns {
        never: i64,
    },
    /// `None` is all seats.
    Start(Option<Seat>),
    Key {
        key: String,
        from: Option<i64>,
    },
}

impl Role {
    pub(super) fn is_seat_cash(&self) -> bool {
        matches!(self, Self::SeatStep | Self::SeatExtra(_))
    }

    /// Whether nothing is known of what it does, so that it has to be tried across its range.
    pub(super) fn is_unforeseeable(&self) -> bool {
        matches!(self, Self::Key { .. } | Self::Start(_))
    }

    pub(super) fn group(&self) -> Option<GroupId> {
        match *self {
            Self::Prices(group) | Self::Rents(group) | Self::HouseCost(group) => Some(group),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) value: f64,
    /// How far it is from the designer's own number, with a sign: the logarithm of a factor, or
    /// else a share of the whole range.
    pub(super) position: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Variable {
    pub(super) role: Role,
    /// In rising order, and never empty.
    pub(super) steps: Vec<Step>,
}

/// A key that the designer has named, with its range.
#[derive(Clone, Debug)]
pub(super) struct NamedKey {
    pub(super) key: String,
    /// The key's parts, with any square as its index.
    pub(super) path: Vec<String>,
    pub(super) from: Option<i64>,
    pub(super) range: RangeInclusive<i64>,
    /// Such a number may be a factor or a bound as well as an amount.
    is_in_expression: bool,
}

impl Variable {
    /// The factors from `low` to `high` that are easy to say.
    pub(super) fn of_factors(role: Role, [low, high]: [f64; 2]) -> Self {
        let next = |&percent: &usize| Some(percent + FACTORS.iter().find(|it| percent < it.0)?.1);
        let factors = std::iter::successors(Some(5), next).map(|percent| percent as f64 / 100.0);
        let step = |value| Step { value, position: libm::log(value) };
        Self { role, steps: factors.filter(|it| (low..=high).contains(it)).map(step).collect() }
    }

    /// The round amounts from `low` to `high`, and the designer's own if it is among them.
    pub(super) fn of_amounts(role: Role, from: i64, [low, high]: [i64; 2], coin: Coin) -> Self {
        let mut variable = Self::of_values(
            role,
            round_values(coin.round_numbers(low, high), Some(from), low..=high),
            from,
        );
        for step in variable.steps.iter_mut().filter(|_| from > 0) {
            step.position = libm::log(step.value.max(0.5) / from as f64);
        }
        variable
    }

    /// The designer's own amount, and the multiples of a unit that are within `reach` of it or of 0.
    pub(super) fn around(role: Role, from: i64, unit: i64, reach: i64) -> Self {
        let reach = reach.max(unit);
        let multiples = |centre: i64| {
            ((centre - reach) / unit..=(centre + reach) / unit).map(|count| count * unit)
        };
        let values =
            round_values(multiples(0).chain(multiples(from)).collect(), Some(from), from..=from);
        let step = |value: i64| Step {
            value: value as f64,
            position: (value - from) as f64 / reach as f64,
        };
        Self { role, steps: values.into_iter().map(step).collect() }
    }

    /// These values, which are in rising order, and not none.
    pub(super) fn of_values(role: Role, values: Vec<i64>, from: i64) -> Self {
        let last = values[values.len() - 1];
        let width = (last - values[0]).max(1) as f64;
        let stride = values.len().div_ceil(MAX_STEPS);
        let is_kept =
            |&(at, value): &(usize, i64)| at % stride == 0 || [from, last].contains(&value);
        let step = |(_, value): (usize, i64)| Step {
            value: value as f64,
            position: (value - from) as f64 / width,
        };
        Self { role, steps: values.into_iter().enumerate().filter(is_kept).map(step).collect() }
    }

    pub(super) fn of_key(named: &NamedKey, coin: Coin) -> Self {
        let NamedKey { key, from, range, .. } = named;
        let (low, high) = (*range.start(), *range.end());
        let is_money =
            named.is_amount() && !(named.is_in_expression && high - low <= MAX_STEPS as i64);
        let values = match is_money || high - low > limits::SQUARES {
            true => Coin(coin.0.filter(|_| is_money)).round_numbers(low, high),
            false => range.clone().collect(),
        };
        let values = round_values(values, *from, range.clone());
        // A key with no value is a limit that is not set, to which the highest comes nearest.
        Self::of_values(Role::Key { key: key.clone(), from: *from }, values, from.unwrap_or(high))
    }

    pub(super) fn nearest(&self, position: f64) -> usize {
        let distance = |at: &usize| (self.steps[*at].position - position).abs();
        (0..self.steps.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
    }

    /// How much of a change a step is. Few changes beat many, and moderate ones a drastic one.
    pub(super) fn size(&self, step: usize) -> f64 {
        let distance = self.steps[step].position.abs();
        if distance == 0.0 { 0.0 } else { ANY_CHANGE + distance / 2.0 + distance * distance / 2.0 }
    }
}

/// Some values in rising order, with the designer's own if it is in the range, or else at least the range's ends.
fn round_values(mut values: Vec<i64>, from: Option<i64>, range: RangeInclusive<i64>) -> Vec<i64> {
    values.extend(from.filter(|from| range.contains(from)));
    if values.is_empty() {
        values = vec![*range.start(), *range.end()];
    }
    values.sort_unstable();
    values.dedup();
    values
}

impl NamedKey {
    pub(super) fn new(rules: &Rules, key: &str, range: RangeInclusive<i64>) -> Result<Self> {
        let refuse =
            |cause: &str| Err(Error::input(format!("cannot vary {}: {cause}", quoted(key))));
        if range.is_empty() {
            return refuse("its range must go from the lower number to the higher");
        }
        if range.start().unsigned_abs().max(range.end().unsigned_abs()) > limits::MONEY as u64 {
            return refuse("its range is past what any key can hold");
        }
        let (path, node) = rules.look_up(key).map_err(|error| error.at("cannot vary"))?;
        let around = key.rsplit_once('.').and_then(|(around, _)| rules.look_up(around).ok()?.1);
        let is_in_expression = around.is_some_and(|node| node.as_text().is_some());
        let mut named =
            Self { key: key.trim().to_owned(), path, from: None, range, is_in_expression };
        if named.is(&["players"]) || named.is(&["min_players"]) || named.is(&["format"]) {
            return refuse("it has to stay as it is. A comparison can sweep the number of players");
        }
        named.from = match node.map(|node| node.value) {
            Some(Value::Integer(number)) => Some(number),
            Some(Value::Text(name)) if SQUARES.contains(&named.word()) => {
                Some(rules.find_square(&name)? as i64)
            }
            Some(Value::Text(_)) if named.is(&["money", "start"]) => None,
            Some(Value::Text(word)) if ["never", "none"].contains(&word.as_str()) => None,
            Some(Value::Text(_)) if rules.look_up(&format!("{key}.0")).is_ok() => {
                if rules.look_up(&format!("{key}.1")).is_ok() {
                    return refuse(
                        "its expression has several numbers. Name one, such as `.0` for the first",
                    );
                }
                return Self::new(rules, &format!("{}.0", named.key), named.range);
            }
            Some(Value::List(_)) if named.is_by_seat() => None,
            Some(Value::List(_)) => {
                return refuse("it is a list. Name one item, such as `.0` for the first");
            }
            Some(_) => return refuse("it does not hold a number"),
            None => named.usual_value(rules),
        };
        Ok(named)
    }

    pub(super) fn is(&self, path: &[&str]) -> bool {
        self.path == path
    }

    /// Whether it is one of the keys that may have a value for each seat.
    fn is_by_seat(&self) -> bool {
        self.is(&["start"]) || self.is(&["money", "start"])
    }

    /// Whether it is this key, or lies within it.
    pub(super) fn is_within(&self, path: &[&str]) -> bool {
        self.path.get(..path.len()).is_some_and(|start| start == path)
    }

    /// The key's last part that is no number.
    fn word(&self) -> &str {
        self.path.iter().rev().find(|part| part.parse::<u32>().is_err()).map_or("", String::as_str)
    }

    fn is_amount(&self) -> bool {
        self.path[0] == "money" || AMOUNTS.contains(&self.word())
    }

    /// What leaving the key out means, if a number would mean the same.
    fn usual_value(&self, rules: &Rules) -> Option<i64> {
        match self.word() {
            "attempts" => Some(rules.jail.attempts.into()),
            "houses" => Some(rules.supply().houses.into()),
            "hotels" => Some(rules.supply().hotels.into()),
            "houses_per_hotel" => Some(i64::from(rules.hotel_level()) - 1),
            "size" => Some(rules.size() as i64),
            "copies" => Some(1),
            "min" | "max" => None,
            "deeds" | "miss_turns" | "start" => Some(0),
            _ => self.is_amount().then_some(0),
        }
    }
}
