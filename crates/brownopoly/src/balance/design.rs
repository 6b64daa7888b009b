//! All that a search may change about some rules, and the rules that each choice gives.

use std::ops::RangeInclusive;

use serde_json::json;

use super::changes::{Changes, RuleChange, assignments};
use super::opening_cash::OpeningCash;
use super::outline::Outline;
use super::rounding::Coin;
use super::targets::Targets;
use super::variable::{NamedKey, Role, Variable};
use crate::error::{Error, Hint, Result};
use crate::game::Table;
use crate::ids::{GroupId, Seat, SquareId};
use crate::limits;
use crate::rules::Rules;
use crate::text::{folded, quoted, suggestion};

/// The least and the greatest factor by which the usual numbers may change.
const SALARY: [f64; 2] = [0.125, 3.0];
const CASH: [f64; 2] = [0.34, 3.0];
const PRICES: [f64; 2] = [0.34, 3.0];
const RENTS: [f64; 2] = [0.125, 8.0];
const HOUSE_COST: [f64; 2] = [0.25, 4.0];

/// What can be kept as it is, beside a group.
const KEEP_WORDS: [&str; 8] =
    ["all", "cash", "salary", "prices", "rents", "house_costs", "starts", "ending"];

/// A step of each variable.
pub(super) type Point = Vec<usize>;

/// What the designer lets a search do.
#[derive(Clone, Debug, Default)]
pub(super) struct Freedom {
    pub(super) vary: Vec<(String, RangeInclusive<i64>)>,
    pub(super) keep: Vec<String>,
    pub(super) coin: Coin,
}

pub(super) struct Design<'a> {
    pub(super) rules: &'a Rules,
    /// The numbers of players that the result is for.
    seats: RangeInclusive<usize>,
    pub(super) variables: Vec<Variable>,
    /// The streets, and then any other groups that may be too strong. Empty unless that is a target.
    pub(super) groups_to_even: Vec<GroupId>,
    named: Vec<NamedKey>,
    coin: Coin,
    cash: OpeningCash,
    /// A typical opening cash, or 0 if there is none to go by.
    pub(super) scale: i64,
    /// Whether the game may be given a limit on its turns.
    may_be_limited: bool,
}

impl<'a> Design<'a> {
    /// The usual variables that bear on the targets, less those to keep, and the named ones.
    pub(super) fn new(
        rules: &'a Rules,
        seats: RangeInclusive<usize>,
        targets: Targets,
        freedom: &Freedom,
    ) -> Result<Self> {
        let Freedom { vary, keep, coin } = freedom;
        let named = vary.iter().map(|(key, range)| NamedKey::new(rules, key, range.clone()));
        let mut design = Self {
            rules,
            variables: Vec::new(),
            groups_to_even: Vec::new(),
            named: named.collect::<Result<_>>()?,
            coin: *coin,
            cash: OpeningCash::of(rules, *seats.end()),
            scale: 0,
            may_be_limited: false,
            seats,
        };
        let of_range =
            design.range_of(&["money", "start"]).map(|range| range.start().midpoint(*range.end()));
        let of_others = rules.opening_cash.values().iter().max().map(|most| most / 3);
        design.scale = [Some(design.cash.amount), of_range, of_others]
            .into_iter()
            .flatten()
            .find(|&it| it > 0)
            .unwrap_or(0);
        design.check_named()?;
        let is_a_group =
            |text: &str| rules.groups.iter().any(|it| folded(&it.name) == folded(text.trim()));
        let words = keep.iter().flat_map(|text| text.split(move |c| c == ',' && !is_a_group(text)));
        let kept = words.map(|word| design.kept(word)).collect::<Result<Vec<_>>>()?;
        design.may_be_limited = !rules.deeds.is_empty()
            && rules.scripts.is_none()
            && !rules.goal.is_a_place()
            && rules.goal.rounds.is_none()
            && !design.is_named(&["ending"])
            && !kept.iter().any(|is_kept| is_kept(&Role::Turns { never: 0 }));
        let mut variables = design.usual_variables(targets);
        variables.retain(|it| {
            design.is_named_by_seat(&it.role) || !kept.iter().any(|is_kept| is_kept(&it.role))
        });
        let has_own_role = |key: &NamedKey| {
            key.is(&["start"]) || (key.is(&["money", "start"]) && design.scale > 0)
        };
        variables.extend(
            design
                .named
                .iter()
                .filter(|it| !has_own_role(it))
                .map(|it| Variable::of_key(it, *coin)),
        );
        design.variables = variables;
        design.drop_steps_that_change_nothing();
        Ok(design)
    }

    fn no_changes(&self) -> Changes<'_> {
        Changes {
            rules: self.rules,
            named: &self.named,
            coin: self.coin,
            seats: self.seats.clone(),
            cash: self.cash.clone(),
            all: Vec::new(),
        }
    }

    /// Both ends of each range have to give a game, so that a mistake shows at once.
    fn check_named(&self) -> Result<()> {
        for (at, NamedKey { key, path, range, .. }) in self.named.iter().enumerate() {
            if self.named[..at].iter().any(|other| other.path == *path) {
                return Err(Error::input(format!("{} has two ranges to vary in", quoted(key))));
            }
            let game_with = |value: &i64| {
                let mut changes = self.no_changes();
                changes.of_key(&[], key, None, *value);
                let rules = self.rules.changed(&assignments(&changes.all));
                let table =
                    rules.and_then(|rules| Table::opening(&rules, *self.seats.end(), 1, None));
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
                Role::Cash | Role::SeatStep | Role::SeatExtra(_) => ("cash", None),
                Role::Prices(group) => ("prices", Some(group)),
                Role::Rents(group) => ("rents", Some(group)),
                Role::HouseCost(group) => ("house_costs", Some(group)),
                Role::Start(_) => ("starts", None),
                Role::Turns { .. } => ("ending", None),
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
            Role::Cash | Role::SeatStep | Role::SeatExtra(_) => {
                self.range_of(&["money", "start"]).is_some()
            }
            Role::Start(_) => self.range_of(&["start"]).is_some(),
            _ => false,
        }
    }

    /// Whether the designer has given this key, or a part of it, a range of its own.
    fn is_named(&self, path: &[&str]) -> bool {
        self.named.iter().any(|named| named.is_within(path))
    }

    fn usual_variables(&self, targets: Targets) -> Vec<Variable> {
        let rules = self.rules;
        let mut all = Vec::new();
        if (rules.goal.is_a_place() && !rules.has_teams()) || self.range_of(&["start"]).is_some() {
            all.extend(self.starts(targets));
        }
        let is_usual = !rules.goal.is_a_place() && !self.is_named(&["money", "start"]);
        let changes_the_game = targets.length.is_some() || targets.even_groups;
        if self.scale > 0 && (is_usual || self.range_of(&["money", "start"]).is_some()) {
            all.extend(self.of_cash(targets.fair_seats, changes_the_game));
        }
        if rules.goal.is_a_place() || !changes_the_game {
            return all;
        }
        // One number in place of an expression would be another rule.
        if rules.scripts.as_ref().is_none_or(|scripts| scripts.salary.is_none())
            && rules.money.salary > 0
        {
            let salary = rules.money.salary;
            let range = SALARY.map(|factor| (factor * salary as f64).ceil() as i64);
            all.push(Variable::of_amounts(Role::Salary, salary, range, self.coin));
        }
        for group in rules.groups_with_deeds() {
            all.push(Variable::of_factors(Role::Rents(group), RENTS));
            if rules.top_level(&rules.deeds[rules.groups[group].deeds[0]]) > 0 {
                all.push(Variable::of_factors(Role::HouseCost(group), HOUSE_COST));
            }
            all.push(Variable::of_factors(Role::Prices(group), PRICES));
        }
        all
    }

    fn of_cash(&self, by_seat: bool, for_all: bool) -> Vec<Variable> {
        let (cash, range) = (&self.cash, self.range_of(&["money", "start"]));
        let mut all = Vec::new();
        if cash.has_plain_amount()
            && (for_all || range.is_some() || (by_seat && !self.rules.deeds.is_empty()))
        {
            let usual = CASH.map(|factor| (factor * self.scale as f64).ceil() as i64);
            let range = range.map_or(usual, |range| [*range.start(), *range.end()]);
            all.push(Variable::of_amounts(Role::Cash, cash.amount, range, self.coin));
        }
        if by_seat {
            let unit = self.coin.fine_unit(self.scale);
            all.push(Variable::around(Role::SeatStep, cash.step, unit, self.scale / 2));
            let extra = |seat: Seat| {
                Variable::around(Role::SeatExtra(seat), cash.extras[seat.index()], unit, self.scale)
            };
            all.extend(Seat::in_order(*self.seats.end()).map(extra));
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
            Seat::in_order(*self.seats.end()).map(Some).map(of_seat).collect()
        } else {
            vec![of_seat(None)]
        }
    }

    /// Rounding makes some factors give the designer's own numbers, and all of them for a rent of 0.
    fn drop_steps_that_change_nothing(&mut self) {
        let changes_nothing = |role: &Role, value| {
            let mut changes = self.no_changes();
            changes.add(0, role, value);
            changes.all.is_empty() && !matches!(role, Role::Start(_))
        };
        let pruned = self.variables.iter().map(|Variable { role, steps }| {
            let useful =
                steps.iter().filter(|it| it.position == 0.0 || !changes_nothing(role, it.value));
            Variable { role: role.clone(), steps: useful.copied().collect() }
        });
        let is_needed = |it: &Variable| it.steps.iter().any(|step| step.position != 0.0);
        self.variables = pruned.filter(is_needed).collect();
    }

    /// Leaves railways and utilities out of the evening of groups, if they are weaker than all streets at every table.
    pub(super) fn choose_groups(&mut self, targets: Targets, tables: &[Outline]) {
        let is_strong = |at: usize, table: &Outline| {
            let weakest = table.streets().map(|it| it.low).fold(f64::INFINITY, f64::min);
            table.groups.get(at).is_some_and(|it| !it.is_street && it.high > weakest)
        };
        let others = self
            .rules
            .groups_with_edges()
            .enumerate()
            .filter(|&(at, _)| tables.iter().any(|table| is_strong(at, table)));
        let all = self.rules.street_groups().chain(others.map(|it| it.1));
        self.groups_to_even = all.filter(|_| targets.even_groups).collect();
    }

    /// Lets the search end the game after about so many turns, if it may.
    pub(super) fn allow_a_limit(&mut self, turns: f64) {
        let [low, never] =
            [0.5, 4.0].map(|factor| ((factor * turns) as i64).clamp(1, limits::ROUNDS.into()));
        let limit = || Variable::of_amounts(Role::Turns { never }, never, [low, never], Coin(None));
        self.variables.extend(self.may_be_limited.then(limit));
    }

    /// The variable that is such a limit.
    pub(super) fn limit(&self) -> Option<usize> {
        self.variables.iter().position(|it| matches!(it.role, Role::Turns { .. }))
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
        let rules = self.has_sound_cash(point).then(|| self.rules_at(point))??;
        let seated = rules.seating_if_it_matters(*self.seats.end());
        let mut affordable =
            self.rules.groups_with_deeds().filter(|&it| self.rules.is_affordable(it));
        let is_sound = rules.warnings().len() <= self.rules.warnings().len()
            && (self.may_lack_cash()
                || affordable.all(|group| seated.as_ref().unwrap_or(&rules).is_affordable(group)));
        is_sound.then_some(rules)
    }

    /// Where a group that cannot be paid for has no edge, not even a named range may cause that.
    fn may_lack_cash(&self) -> bool {
        self.is_named(&["money", "start"]) && self.rules.money.min.is_none()
    }

    /// Whether each seat's cash is within its range, and no lower than the designer's own groups need.
    /// That is quick to tell, since it loads no rules.
    pub(super) fn has_sound_cash(&self, point: &Point) -> bool {
        let (cash, rules) = (self.cash_at(point), self.rules);
        let affordable = rules
            .groups_with_deeds()
            .filter(|&it| rules.is_affordable(it) && !self.may_lack_cash());
        let least = affordable
            .map(|group| rules.price_of(group) + rules.money.min.unwrap_or(0))
            .max()
            .unwrap_or(0);
        let range = self
            .range_of(&["money", "start"])
            .unwrap_or(least..=rules.money.max.unwrap_or(i64::MAX));
        cash == self.cash_at(&self.origin())
            || (0..*self.seats.end()).all(|seat| range.contains(&cash.of_seat(seat)))
    }

    /// The opening cash at a point, as a multiple of the designer's own.
    pub(super) fn wealth_at(&self, point: &Point) -> f64 {
        let more = (self.cash_at(point).amount - self.cash.amount) as f64;
        (1.0 + more / self.scale.max(1) as f64).max(CASH[0])
    }

    pub(super) fn cash_at(&self, point: &Point) -> OpeningCash {
        let mut cash = self.cash.clone();
        for (variable, &step) in self.variables.iter().zip(point) {
            cash.set(&variable.role, variable.steps[step].value as i64);
        }
        cash
    }

    pub(super) fn changes(&self, point: &Point) -> Vec<RuleChange> {
        let mut changes = self.no_changes();
        let values = || {
            self.variables
                .iter()
                .zip(point)
                .map(|(it, &step)| (&it.role, it.steps[step].value))
                .enumerate()
        };
        let (fewest, most) = (*self.seats.start(), *self.seats.end());
        let starts =
            Vec::from_iter(values().filter(|(_, (role, _))| matches!(role, Role::Start(_))));
        if !starts.is_empty() {
            let start = |seat| {
                starts
                    .iter()
                    .find(|(_, (role, _))| [Some(seat), None].map(Role::Start).contains(role))
            };
            let variables = Vec::from_iter(starts.iter().map(|it| it.0));
            changes.of_starts(&variables, most, |seat| {
                start(seat).map(|(_, (_, square))| *square as usize)
            });
        }
        values().for_each(|(at, (role, value))| changes.add(at, role, value));
        if changes.all.is_empty() {
            return Vec::new();
        }
        if changes.all.iter().any(|it| it.key == "start" && it.to.is_array()) && fewest < most {
            let text = format!("The list of starts serves from {fewest} players on.");
            changes.follow(
                ["min_players", "Fewest players", &text, "Smaller tables use its first squares."],
                json!(self.rules.min_players),
                json!(fewest),
            );
        }
        let players = self.rules.players().clamp(fewest, most);
        let text = format!("The game is for {players} players.");
        changes.follow(
            ["players", "Players", &text, "The figures were measured for that number."],
            json!(self.rules.players()),
            json!(players),
        );
        changes.all
    }
}
