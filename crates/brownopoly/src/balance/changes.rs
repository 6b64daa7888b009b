//! A point of the search as changes that can each be said in a sentence.

use std::ops::RangeInclusive;

use serde::Serialize;
use serde_json::{Value, json};

use super::finish::keys_of_the_finish;
use super::opening_cash::OpeningCash;
use super::rounding::Coin;
use super::variable::{NamedKey, Role};
use crate::ids::{DeedId, GroupId, Seat, SquareId};
use crate::loader::key_part;
use crate::rules::{Assignment, GroupKind, Rules};
use crate::text::{counted, listed, printable};

/// One change: an amount, a step from seat to seat, or a factor on a group's numbers.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct RuleChange {
    /// The change in a sentence.
    pub text: String,
    /// What it is for, in a sentence. It is empty if the search was stopped.
    pub why: String,
    /// The key, as an override takes it. Several changes may set `money.start`, each with those before it.
    pub key: String,
    /// The key's value before: a number, a list, an expression, or null if it had none.
    pub from: Value,
    /// The key's new value.
    pub to: Value,
    /// The key in words.
    pub what: String,
    /// If the values are lists with an item for each deed, what to call those items.
    #[serde(skip)]
    pub(crate) items: Vec<String>,
    /// The variables that make it. There are none if it only follows from another change.
    #[serde(skip)]
    pub(super) variables: Vec<usize>,
}

impl RuleChange {
    /// Whether it is no choice of the search's, and only keeps the rules in step with one.
    pub(crate) fn only_follows(&self) -> bool {
        self.variables.is_empty()
    }
}

/// Changes as overrides of the rules.
pub(super) fn assignments(changes: &[RuleChange]) -> Vec<Assignment> {
    let toml = |value: &Value| {
        if value.is_array() { value.to_string().replace(',', ", ") } else { value.to_string() }
    };
    changes.iter().map(|it| (it.key.clone(), toml(&it.to))).collect()
}

pub(super) struct Changes<'a> {
    pub(super) rules: &'a Rules,
    /// The keys that the designer has given ranges of their own, which no factor touches.
    pub(super) named: &'a [NamedKey],
    pub(super) coin: Coin,
    pub(super) seats: RangeInclusive<usize>,
    /// As the changes so far have left it.
    pub(super) cash: OpeningCash,
    pub(super) all: Vec<RuleChange>,
}

impl Changes<'_> {
    fn push(
        &mut self,
        variables: &[usize],
        [key, what, text]: [String; 3],
        from: Value,
        to: Value,
    ) {
        if from != to {
            let (why, items, variables) = (String::new(), Vec::new(), variables.to_vec());
            self.all.push(RuleChange { text, why, key, from, to, what, items, variables });
        }
    }

    /// Changes a key because of other changes.
    pub(super) fn follow(&mut self, [key, what, text, why]: [&str; 4], from: Value, to: Value) {
        let count = self.all.len();
        self.push(&[], [key, what, text].map(str::to_owned), from, to);
        self.all[count..].iter_mut().for_each(|it| it.why = why.to_owned());
    }

    fn is_named(&self, path: &[&str]) -> bool {
        self.named.iter().any(|named| named.is_within(path))
    }

    fn by_a_factor(&self, factor: f64) -> String {
        let change = match (100.0 * factor).round() as i64 {
            percent @ ..100 => format!("fall by {}%", 100 - percent),
            percent @ ..200 => format!("rise by {}%", percent - 100),
            _ => format!("rise to {factor} times as much"),
        };
        // A coin may well turn a small amount into a larger one.
        let rounding = self
            .coin
            .0
            .map(|coin| format!(", in steps of at least {}", self.rules.money_text(coin)));
        change + rounding.as_deref().unwrap_or("")
    }

    fn moves(&self, what: &str, from: i64, to: i64) -> String {
        let [old, new] = [from, to].map(|amount| self.rules.money_text(amount));
        format!("{what} {} from {old} to {new}.", if to > from { "rises" } else { "falls" })
    }

    /// Adds the change that a variable makes at a value. The starts are [added together](Self::of_starts).
    pub(super) fn add(&mut self, variable: usize, role: &Role, value: f64) {
        let (at, amount) = (&[variable][..], value as i64);
        match *role {
            Role::Salary if !self.is_named(&["money", "salary"]) => {
                let from = self.rules.money.salary;
                let words = [
                    "money.salary".to_owned(),
                    "Salary".to_owned(),
                    self.moves("The salary", from, amount),
                ];
                self.push(at, words, json!(from), json!(amount));
            }
            Role::Cash | Role::SeatStep | Role::SeatExtra(_) => self.of_cash(at, role, amount),
            Role::Prices(group) if value != 1.0 => {
                let price = |deed: DeedId, factor| {
                    json!(self.coin.halvable().scaled(self.rules.deeds[deed].price, factor))
                };
                let values = self.by_deed(group, "price", value, price);
                self.of_deeds(at, group, ["price", "Price"], value, values);
            }
            Role::Rents(group) if value != 1.0 => self.of_rents(at, group, value),
            Role::HouseCost(group) => {
                let group = &self.rules.groups[group];
                let (name, to) =
                    (printable(&group.name), self.coin.halvable().scaled(group.house_cost, value));
                let what = format!("A house on {name}");
                let words = [
                    format!("groups.{}.house_cost", key_part(&group.name)),
                    what,
                    self.moves(&format!("The cost of a house on {name}"), group.house_cost, to),
                ];
                if !self.is_named(&["groups", &group.name, "house_cost"]) {
                    self.push(at, words, json!(group.house_cost), json!(to));
                }
            }
            Role::Turns { never } if amount != never => {
                let rounds = self.seats.clone().map(|seats| {
                    format!(
                        "{} with {seats} players",
                        counted((amount as u64).div_ceil(seats as u64), "round")
                    )
                });
                let text = format!("The richest player wins after {}.", listed(rounds));
                self.push(
                    at,
                    ["ending.turns".to_owned(), "Limit on turns".to_owned(), text],
                    Value::Null,
                    json!(amount),
                );
            }
            Role::Key { ref key, from } => self.of_key(at, key, from, amount),
            _ => {}
        }
    }

    /// Changes a key that the designer has named.
    pub(super) fn of_key(&mut self, at: &[usize], key: &str, from: Option<i64>, to: i64) {
        let text = match from {
            Some(from) => format!("`{}` goes from {from} to {to}.", printable(key)),
            None => format!("`{}` is set to {to}.", printable(key)),
        };
        self.push(at, [key.to_owned(), key.to_owned(), text], json!(from), json!(to));
        let rules = self.rules;
        if key == "size" && rules.track.finish().is_some() {
            for (key, what) in keys_of_the_finish(rules) {
                let text = format!("{what} is now at square {}.", to - 1);
                self.follow(
                    [&key, what, &text, "The finish stays last."],
                    json!(rules.size() - 1),
                    json!(to - 1),
                );
            }
        }
    }

    fn of_cash(&mut self, at: &[usize], role: &Role, amount: i64) {
        let before = self.cash.clone();
        let more = |amount: i64| {
            format!(
                "{} {}",
                self.rules.money_text(amount.abs()),
                if amount > 0 { "more" } else { "less" }
            )
        };
        let text = match *role {
            Role::SeatStep if amount == 0 => {
                "Later seats no longer start with more or less.".to_owned()
            }
            Role::SeatStep => {
                format!("Each later seat starts with {} than the one before.", more(amount))
            }
            Role::SeatExtra(seat) => format!(
                "Seat {} starts with {}.",
                seat.number(),
                more(amount - before.extras[seat.index()])
            ),
            _ => self.moves("The opening cash", before.amount, amount),
        };
        self.cash.set(role, amount);
        self.push(
            at,
            ["money.start".to_owned(), "Opening cash".to_owned(), text],
            before.value(),
            self.cash.value(),
        );
    }

    fn of_rents(&mut self, at: &[usize], id: GroupId, factor: f64) {
        let (rules, group) = (self.rules, &self.rules.groups[id]);
        let rents =
            |deed: DeedId, factor| json!(self.coin.scaled_rents(&rules.deeds[deed].rents, factor));
        if group.kind == GroupKind::Street {
            let values = self.by_deed(id, "rents", factor, rents);
            return self.of_deeds(at, id, ["rents", "Rents"], factor, values);
        }
        let (name, [from, to]) =
            (printable(&group.name), [1.0, factor].map(|factor| rents(group.deeds[0], factor)));
        let text = format!("The rents of {name} {}.", self.by_a_factor(factor));
        if !self.is_named(&["groups", &group.name, "rents"]) {
            self.push(
                at,
                [
                    format!("groups.{}.rents", key_part(&group.name)),
                    format!("Rents of {name}"),
                    text,
                ],
                from,
                to,
            );
        }
    }

    /// A key's values for all deeds of a group, before and after a factor.
    fn by_deed(
        &self,
        group: GroupId,
        key: &str,
        factor: f64,
        scaled: impl Fn(DeedId, f64) -> Value,
    ) -> [Value; 2] {
        let is_named = |deed: DeedId| {
            self.is_named(&["squares", &self.rules.deeds[deed].square.index().to_string(), key])
        };
        let deeds = &self.rules.groups[group].deeds;
        [1.0, factor].map(|factor| {
            deeds
                .iter()
                .map(|&deed| scaled(deed, if is_named(deed) { 1.0 } else { factor }))
                .collect()
        })
    }

    fn of_deeds(
        &mut self,
        at: &[usize],
        group: GroupId,
        [key, noun]: [&str; 2],
        factor: f64,
        [from, to]: [Value; 2],
    ) {
        let (rules, count) = (self.rules, self.all.len());
        let (group, plural) = (&rules.groups[group], format!("{}s", noun.trim_end_matches('s')));
        let name = printable(&group.name);
        let text = format!("The {} of {name} {}.", plural.to_lowercase(), self.by_a_factor(factor));
        self.push(
            at,
            [
                format!("groups.{}.deeds.{key}", key_part(&group.name)),
                format!("{plural} of {name}"),
                text,
            ],
            from,
            to,
        );
        let items = || {
            group
                .deeds
                .iter()
                .map(|&deed| format!("{noun} of {}", rules.label(rules.deeds[deed].square)))
        };
        self.all[count..].iter_mut().for_each(|it| it.items = items().collect());
    }

    /// Moves the starts of so many seats to these squares.
    pub(super) fn of_starts(
        &mut self,
        variables: &[usize],
        seats: usize,
        start: impl Fn(Seat) -> Option<usize>,
    ) {
        let rules = self.rules;
        let old = |seat: Seat| rules.starts.of(seat).index();
        let [from, to] =
            [&old as &dyn Fn(Seat) -> usize, &|seat| start(seat).unwrap_or_else(|| old(seat))].map(
                |of| {
                    let mut squares = Vec::from_iter(Seat::in_order(seats).map(of));
                    squares.truncate(if squares.iter().all(|&it| it == squares[0]) {
                        1
                    } else {
                        seats
                    });
                    squares
                },
            );
        let text = match to[..] {
            [all] => format!("All tokens start on {}.", rules.label(SquareId::new(all))),
            _ => format!("The seats start on the squares {}, in their order.", listed(&to)),
        };
        let [from, to] = [from, to]
            .map(|squares| if let [all] = squares[..] { json!(all) } else { json!(squares) });
        self.push(variables, ["start".to_owned(), "Start".to_owned(), text], from, to);
    }
}
