//! All that a search may change about some rules, and the rules that each choice gives.

use std::ops::RangeInclusive;

use serde::Serialize;
use serde_json::{Value, json};

use super::assessment::Assessment;
use super::finish::keys_of_the_finish;
use super::rounding::{scaled, scaled_finely, scaled_rents};
use super::targets::Targets;
use super::variable::{NamedKey, Role, Variable};
use crate::error::{Error, Hint, Result};
use crate::game::Table;
use crate::ids::{DeedId, GroupId, Seat, SquareId};
use crate::loader::key_part;
use crate::rules::{Assignment, GroupKind, Rules};
use crate::text::{folded, quoted, suggestion};

/// The least and the greatest factor by which the usual numbers may change.
const SALARY: [f64; 2] = [0.125, 3.0];
const CASH: [f64; 2] = [0.34, 3.0];
const PRICES: [f64; 2] = [0.34, 3.0];
const RENTS: [f64; 2] = [0.125, 8.0];
const HOUSE_COST: [f64; 2] = [0.25, 4.0];
/// From one factor to the next.
const RATIO: f64 = 1.05;
const SEAT_RATIO: f64 = 1.01;

/// What can be kept as it is, beside a group.
const KEEP_WORDS: [&str; 7] = ["all", "cash", "salary", "prices", "rents", "house_costs", "starts"];

/// A step of each variable.
pub(super) type Point = Vec<usize>;

/// One changed key.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct RuleChange {
    /// The key, as an override takes it.
    pub key: String,
    /// The key's value in the original: a number, a list of them, or null if it had none.
    pub from: Value,
    /// The key's new value.
    pub to: Value,
    /// The key in words.
    pub what: String,
}

/// Changes as overrides of the rules.
pub(super) fn assignments(changes: &[RuleChange]) -> Vec<Assignment> {
    changes.iter().map(|it| (it.key.clone(), it.to.to_string().replace(',', ", "))).collect()
}

pub(super) struct Design<'a> {
    pub(super) rules: &'a Rules,
    pub(super) seats: usize,
    pub(super) variables: Vec<Variable>,
    /// The streets, and then any other groups that may be too strong. Empty unless that is a target.
    pub(super) groups_to_even: Vec<GroupId>,
    named: Vec<NamedKey>,
}

impl<'a> Design<'a> {
    /// The usual variables that bear on the targets, less those to keep, and the named ones.
    pub(super) fn new(
        rules: &'a Rules,
        seats: usize,
        targets: Targets,
        vary: &[(String, RangeInclusive<i64>)],
        keep: &[String],
    ) -> Result<Self> {
        let named = vary.iter().map(|(key, range)| NamedKey::new(rules, key, range.clone()));
        let mut design = Self {
            rules,
            seats,
            variables: Vec::new(),
            groups_to_even: Vec::new(),
            named: named.collect::<Result<_>>()?,
        };
        design.check_named()?;
        let is_a_group =
            |text: &str| rules.groups.iter().any(|it| folded(&it.name) == folded(text.trim()));
        let words = keep.iter().flat_map(|text| text.split(move |c| c == ',' && !is_a_group(text)));
        let kept = words.map(|word| design.kept(word)).collect::<Result<Vec<_>>>()?;
        let mut variables = design.usual_variables(targets);
        variables.retain(|it| {
            design.is_named_by_seat(&it.role) || !kept.iter().any(|is_kept| is_kept(&it.role))
        });
        let has_own_role = |key: &NamedKey| {
            key.is(&["start"]) || (key.is(&["money", "start"]) && design.has_cash())
        };
        variables.extend(design.named.iter().filter(|it| !has_own_role(it)).map(Variable::of_key));
        design.variables = variables;
        design.drop_steps_that_change_nothing();
        Ok(design)
    }

    /// Both ends of each range have to give a game, so that a mistake shows at once.
    fn check_named(&self) -> Result<()> {
        for (at, NamedKey { key, path, range, .. }) in self.named.iter().enumerate() {
            if self.named[..at].iter().any(|other| other.path == *path) {
                return Err(Error::input(format!("{} has two ranges to vary in", quoted(key))));
            }
            let game_with = |value: &i64| {
                let mut changes = Changes { design: self, all: Vec::new() };
                changes.of_key(key, None, *value);
                let rules = self.rules.changed(&assignments(&changes.all));
                let table = rules.and_then(|rules| Table::opening(&rules, self.seats, 1, None));
                table.map_err(|error| error.at(format!("cannot vary {} to {value}", quoted(key))))
            };
            let (low, high) = (game_with(range.start()), game_with(range.end()));
            // One square of a range may well be no use, as for a jump onto itself.
            let is_square = |value: &i64| (0..self.rules.size() as i64).contains(value);
            if key.ends_with("_to") && is_square(range.start()) && is_square(range.end()) {
                low.or(high)?;
            } else {
                low.and(high)?;
            }
        }
        Ok(())
    }

    fn kept(&self, word: &str) -> Result<impl Fn(&Role) -> bool + use<>> {
        let groups = &self.rules.groups;
        let group = groups.keys().find(|&group| folded(&groups[group].name) == folded(word.trim()));
        let kind = word.trim().to_lowercase().replace(['-', ' '], "_");
        if group.is_none() && !KEEP_WORDS.contains(&kind.as_str()) {
            let names = groups.iter().map(|group| group.name.as_str());
            let help = suggestion(word, KEEP_WORDS.into_iter().chain(names));
            return Err(Error::input(format!("there is no {} to keep: {help}", quoted(word))));
        }
        Ok(move |role: &Role| {
            let (own_kind, own_group) = match *role {
                Role::Salary => ("salary", None),
                Role::Cash | Role::SeatCash(_) => ("cash", None),
                Role::Prices(group) => ("prices", Some(group)),
                Role::Rents(group) => ("rents", Some(group)),
                Role::HouseCost(group) => ("house_costs", Some(group)),
                Role::Start(_) => ("starts", None),
                Role::Key { .. } => return false,
            };
            kind == "all" || kind == own_kind || (group.is_some() && group == own_group)
        })
    }

    fn range_of(&self, path: &[&str]) -> Option<RangeInclusive<i64>> {
        self.named.iter().find(|named| named.is(path)).map(|named| named.range.clone())
    }

    fn is_named_by_seat(&self, role: &Role) -> bool {
        match role {
            Role::Cash | Role::SeatCash(_) => self.range_of(&["money", "start"]).is_some(),
            Role::Start(_) => self.range_of(&["start"]).is_some(),
            _ => false,
        }
    }

    /// Whether the designer has given this key, or a part of it, a range of its own.
    fn is_named(&self, path: &[&str]) -> bool {
        self.named.iter().any(|named| named.is_within(path))
    }

    /// What a factor multiplies to give a seat's cash, if there is any such amount.
    fn cash_to_scale(&self, seat: Seat) -> Option<i64> {
        let cash = &self.rules.opening_cash;
        let of_range =
            self.range_of(&["money", "start"]).map(|range| range.start().midpoint(*range.end()));
        let of_others = cash.values().iter().max().map(|most| most / 3);
        [Some(cash.of(seat)), of_range, of_others].into_iter().flatten().find(|&amount| amount > 0)
    }

    fn has_cash(&self) -> bool {
        Seat::in_order(self.seats).all(|seat| self.cash_to_scale(seat).is_some())
    }

    fn usual_variables(&self, targets: Targets) -> Vec<Variable> {
        let rules = self.rules;
        let mut all = Vec::new();
        if (rules.goal.is_a_place() && !rules.has_teams()) || self.range_of(&["start"]).is_some() {
            all.extend(self.starts(targets));
        }
        let cash_range = self.range_of(&["money", "start"]);
        let is_usual = !rules.goal.is_a_place() && !self.is_named(&["money", "start"]);
        if self.has_cash() && (is_usual || cash_range.is_some()) {
            let first = self.cash_to_scale(Seat::FIRST).unwrap_or(1) as f64;
            let ends = |range: RangeInclusive<i64>| {
                [range.start(), range.end()].map(|&end| end.max(1) as f64 / first)
            };
            all.push(Variable::of_factors(Role::Cash, cash_range.map_or(CASH, ends), RATIO));
            let of_seat = |seat| Variable::of_factors(Role::SeatCash(seat), CASH, SEAT_RATIO);
            all.extend(Seat::in_order(self.seats).filter(|_| targets.fair_seats).map(of_seat));
        }
        if rules.goal.is_a_place() || (targets.length.is_none() && !targets.even_groups) {
            return all;
        }
        // One number in place of an expression would be another rule.
        if rules.scripts.as_ref().is_none_or(|scripts| scripts.salary.is_none()) {
            all.push(Variable::of_factors(Role::Salary, SALARY, RATIO));
        }
        for group in rules.groups_with_deeds() {
            all.push(Variable::of_factors(Role::Prices(group), PRICES, RATIO));
            all.push(Variable::of_factors(Role::Rents(group), RENTS, RATIO));
            if rules.top_level(&rules.deeds[rules.groups[group].deeds[0]]) > 0 {
                all.push(Variable::of_factors(Role::HouseCost(group), HOUSE_COST, RATIO));
            }
        }
        all
    }

    /// Unless they are named, the squares of the first half on which nothing happens.
    fn starts(&self, targets: Targets) -> Vec<Variable> {
        let rules = self.rules;
        let named = self.range_of(&["start"]);
        if named.is_none() && self.is_named(&["start"]) {
            return Vec::new();
        }
        let is_plain = |&square: &SquareId| rules.is_plain(square);
        let of_seat = |seat: Option<Seat>| {
            let from = rules.starts.of(seat.unwrap_or(Seat::FIRST));
            let plain = rules.effects.keys().take(rules.size() / 2).filter(is_plain);
            let mut squares: Vec<i64> = match named.clone() {
                Some(range) => range.collect(),
                None => plain.chain([from]).map(|square| square.index() as i64).collect(),
            };
            squares.sort_unstable();
            squares.dedup();
            Variable::of_values(Role::Start(seat), squares, from.index() as i64)
        };
        if targets.fair_seats || rules.starts.differs() {
            Seat::in_order(self.seats).map(Some).map(of_seat).collect()
        } else {
            vec![of_seat(None)]
        }
    }

    /// Rounding makes some factors give the designer's own numbers, and all of them for a rent of 0.
    fn drop_steps_that_change_nothing(&mut self) {
        let origin = self.origin();
        let unchanged = self.changes(&origin);
        let is_useful = |at: usize, step: usize| {
            let mut point = origin.clone();
            point[at] = step;
            // A seat's cash may be held at an end of its range only until that of all has moved.
            let is_cash = matches!(self.variables[at].role, Role::Cash | Role::SeatCash(_));
            step == origin[at] || is_cash || self.changes(&point) != unchanged
        };
        let pruned = self.variables.iter().enumerate().map(|(at, variable)| {
            let steps = variable.steps.iter().enumerate().filter(|&(step, _)| is_useful(at, step));
            Variable { role: variable.role.clone(), steps: steps.map(|(_, step)| *step).collect() }
        });
        let is_needed = |it: &Variable| it.steps.len() > 1 || it.steps[0].position != 0.0;
        self.variables = pruned.filter(is_needed).collect();
    }

    /// Leaves railways and utilities out of the evening of groups, if they are weaker than all streets.
    pub(super) fn choose_groups(&mut self, targets: Targets, before: &Assessment) {
        if !targets.even_groups {
            return;
        }
        let weakest = before.streets().map(|it| it.low).fold(f64::INFINITY, f64::min);
        let measured = self.rules.groups_with_edges().zip(&before.groups);
        let others = measured.filter(|(_, it)| !it.is_street && it.high > weakest).map(|it| it.0);
        self.groups_to_even = self.rules.street_groups().chain(others).collect();
        self.variables.retain(|variable| match variable.role {
            Role::Prices(group) | Role::Rents(group) => {
                targets.length.is_some() || self.groups_to_even.contains(&group)
            }
            _ => true,
        });
    }

    pub(super) fn check_something_varies(&self) -> Result<()> {
        if self.variables.is_empty() {
            let message = "there is nothing that a search may change: these rules have none of the usual numbers that bear on the targets, or all are kept";
            return Err(Error::input(message).with_hint(Hint::Give("vary")));
        }
        Ok(())
    }

    pub(super) fn no_game() -> Error {
        Error::input("the ranges to vary in give no valid rules together")
    }

    /// The designer's own numbers, or the nearest that the ranges allow.
    pub(super) fn origin(&self) -> Point {
        self.variables.iter().map(|variable| variable.nearest(0.0)).collect()
    }

    pub(super) fn positions(&self, point: &Point) -> Vec<f64> {
        self.variables.iter().zip(point).map(|(it, &step)| it.steps[step].position).collect()
    }

    pub(super) fn size(&self, point: &Point) -> f64 {
        self.variables.iter().zip(point).map(|(it, &step)| it.size(step)).sum()
    }

    /// The rules at a point, unless they are faulty.
    pub(super) fn rules_at(&self, point: &Point) -> Option<Rules> {
        self.rules.changed(&assignments(&self.changes(point))).ok()
    }

    /// The rules at a point, if a designer could use them: they earn no new warning, and every group
    /// that each player could pay for at the start is still within their means.
    pub(super) fn sound_rules_at(&self, point: &Point) -> Option<Rules> {
        // Where a group that cannot be paid for has no edge, not even a named range may cause that.
        let may_lack_cash = self.is_named(&["money", "start"]) && self.rules.money.min.is_none();
        self.rules_at(point).filter(|rules| {
            let mut affordable =
                self.rules.groups_with_deeds().filter(|&it| self.rules.is_affordable(it));
            rules.warnings().len() <= self.rules.warnings().len()
                && (may_lack_cash || affordable.all(|group| rules.is_affordable(group)))
        })
    }

    pub(super) fn changes(&self, point: &Point) -> Vec<RuleChange> {
        let value_of = |role: Role| {
            let at = self.variables.iter().position(|variable| variable.role == role)?;
            Some(self.variables[at].steps[point[at]].value)
        };
        let mut changes = Changes { design: self, all: Vec::new() };
        changes.by_seat(&value_of);
        let salary = self.rules.money.salary;
        let new_salary = scaled(salary, value_of(Role::Salary).unwrap_or(1.0));
        changes.usual(&["money", "salary"], None, "Salary", json!(salary), json!(new_salary));
        for group in self.rules.groups_with_deeds() {
            let roles = [Role::Prices(group), Role::Rents(group), Role::HouseCost(group)];
            changes.of_group(group, roles.map(|role| value_of(role).unwrap_or(1.0)));
        }
        for (variable, &step) in self.variables.iter().zip(point) {
            if let Role::Key { key, from } = &variable.role {
                changes.of_key(key, *from, variable.steps[step].value as i64);
            }
        }
        // The figures hold only for so many players.
        if !changes.all.is_empty() {
            changes.push("players", "Players", json!(self.rules.players()), json!(self.seats));
        }
        changes.all
    }
}

struct Changes<'a> {
    design: &'a Design<'a>,
    all: Vec<RuleChange>,
}

impl Changes<'_> {
    fn push(&mut self, key: &str, what: &str, from: Value, to: Value) {
        if from != to {
            self.all.push(RuleChange { key: key.to_owned(), from, to, what: what.to_owned() });
        }
    }

    /// Changes a key that the designer has named.
    fn of_key(&mut self, key: &str, from: Option<i64>, to: i64) {
        self.push(key, key, json!(from), json!(to));
        let rules = self.design.rules;
        if key == "size" && rules.track.finish().is_some() {
            for (key, what) in keys_of_the_finish(rules) {
                self.push(&key, what, json!(rules.size() - 1), json!(to - 1));
            }
        }
    }

    /// Changes a key that the designer has not named. `square` is what to call its square.
    fn usual(&mut self, path: &[&str], square: Option<&str>, what: &str, from: Value, to: Value) {
        if !self.design.is_named(path) {
            let mut parts: Vec<String> = path.iter().map(|part| key_part(part)).collect();
            if let Some(name) = square {
                parts[1] = key_part(name);
            }
            self.push(&parts.join("."), what, from, to);
        }
    }

    fn by_seat(&mut self, value_of: &dyn Fn(Role) -> Option<f64>) {
        let Design { rules, seats, .. } = *self.design;
        let range = self.design.range_of(&["money", "start"]).filter(|_| self.design.has_cash());
        let cash = |seat| {
            let factors =
                [Role::Cash, Role::SeatCash(seat)].map(|role| value_of(role).unwrap_or(1.0));
            let own = match self.design.cash_to_scale(seat).filter(|_| factors != [1.0; 2]) {
                Some(amount) => scaled_finely(scaled(amount, factors[0]), factors[1]),
                None => rules.opening_cash.of(seat),
            };
            range.as_ref().map_or(own, |range| own.clamp(*range.start(), *range.end()))
        };
        let old_start = |seat| rules.starts.of(seat).index() as i64;
        let start = |seat| {
            let new = value_of(Role::Start(Some(seat))).or(value_of(Role::Start(None)));
            new.map_or(old_start(seat), |square| square as i64)
        };
        let one_or_each = |of: &dyn Fn(Seat) -> i64| {
            let values: Vec<i64> = Seat::in_order(seats).map(of).collect();
            if values.iter().all(|&value| value == values[0]) {
                json!(values[0])
            } else {
                json!(values)
            }
        };
        let old_cash = one_or_each(&|seat| rules.opening_cash.of(seat));
        self.push("money.start", "Opening cash", old_cash, one_or_each(&cash));
        self.push("start", "Start", one_or_each(&old_start), one_or_each(&start));
    }

    fn of_group(&mut self, id: GroupId, [prices, rents, house_cost]: [f64; 3]) {
        let rules = self.design.rules;
        let group = &rules.groups[id];
        let name = group.name.as_str();
        let (from, to) = (json!(group.house_cost), json!(scaled(group.house_cost, house_cost)));
        self.usual(&["groups", name, "house_cost"], None, &format!("A house on {name}"), from, to);
        if group.kind != GroupKind::Street {
            let listed = &rules.deeds[group.deeds[0]].rents;
            let (from, to) = (json!(listed), json!(scaled_rents(listed, rents)));
            self.usual(&["groups", name, "rents"], None, &format!("Rents of {name}"), from, to);
        }
        for &deed in group.deeds.iter().filter(|_| [prices, rents] != [1.0; 2]) {
            self.of_deed(deed, prices, if group.kind == GroupKind::Street { rents } else { 1.0 });
        }
    }

    fn of_deed(&mut self, deed: DeedId, prices: f64, rents: f64) {
        let rules = self.design.rules;
        let deed = &rules.deeds[deed];
        let index = deed.square.index().to_string();
        let name = rules.squares[deed.square].name.as_str();
        let is_unique = rules.squares.iter().filter(|square| square.name == name).count() == 1;
        let square =
            (is_unique && !name.is_empty() && name.parse::<u32>().is_err()).then_some(name);
        let label = square.map_or_else(|| rules.label(deed.square), str::to_owned);
        let (from, to) = (json!(deed.price), json!(scaled(deed.price, prices)));
        self.usual(&["squares", &index, "price"], square, &format!("Price of {label}"), from, to);
        let (from, to) = (json!(deed.rents), json!(scaled_rents(&deed.rents, rents)));
        self.usual(&["squares", &index, "rents"], square, &format!("Rents of {label}"), from, to);
    }
}
