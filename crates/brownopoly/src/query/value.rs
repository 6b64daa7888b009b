//! What each deed and group earns at each level of development, and what to build next.

use std::ops::ControlFlow;

use serde::Serialize;

use super::change::{Against, Change};
use super::rates::Rates;
use crate::error::{Error, Result};
use crate::exact::ArrivalRates;
use crate::ids::DeedId;
use crate::progress::{Monitor, Progress, carry_on, monitored};
use crate::rules::{Group, GroupKind, Holding, Rules};

/// Asks what each deed and group earns.
///
/// ```
/// use brownopoly::{Rules, ValueQuery};
///
/// let value = ValueQuery::new(&Rules::preset("classic")?).solve()?;
/// assert_eq!(value.build_next[0].group, "orange");
/// # Ok::<(), brownopoly::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct ValueQuery<'a> {
    rules: &'a Rules,
    against: Option<&'a Rules>,
}

/// What each deed and group earns from one opponent in the long run.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Value {
    /// The title of the rules.
    pub name: String,
    /// Every deed, in board order.
    pub deeds: Vec<DeedValue>,
    /// Every group that has deeds.
    pub groups: Vec<GroupValue>,
    /// All building, in the order that pays back soonest.
    pub build_next: Vec<Building>,
    /// How each rent per roll differs from that under other rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<Against>,
    /// The played games that the figures come from, under rules that cannot be solved.
    pub games: Option<u64>,
    /// With `games`: the share by which the least sure deed's rent may be off, 19 times in 20.
    pub margin: Option<f64>,
    /// What the answer takes for granted, in phrases.
    pub assumptions: Vec<String>,
}

/// What one deed earns.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct DeedValue {
    /// The index of the deed's square.
    pub index: usize,
    /// The name of the deed's square.
    pub name: String,
    /// The name of the deed's group.
    pub group: String,
    /// What the deed earns at each level of development, in order.
    pub levels: Vec<Level>,
}

/// What a group earns.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GroupValue {
    /// The group's name.
    pub name: String,
    /// What the group earns at each level of development, in order.
    pub levels: Vec<Level>,
}

/// One level of development.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Level {
    /// `single`, `whole_block`, `1_house` to `4_houses` or `hotel`, or else `own_1` and up.
    pub label: String,
    /// The expected rent for one roll of one opponent.
    pub rent_per_roll: f64,
    /// The expected rent for one turn of one opponent, unless a turn can go on for ever.
    pub rent_per_turn: Option<f64>,
    /// What the step to this level costs.
    pub cost: f64,
    /// The opposing rolls in which the step's extra rent repays it. `None` is never.
    pub payback_rolls: Option<f64>,
    /// The price and all buildings up to this level.
    pub outlay: f64,
    /// The opposing rolls in which the rent repays the whole outlay.
    pub outlay_payback_rolls: Option<f64>,
}

/// Building a whole group up to a level, or one street where building may be uneven.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Building {
    /// The group's name.
    pub group: String,
    /// The street in words, if it is built on alone.
    pub street: Option<String>,
    /// The level to build to, from the group's previous entry.
    pub label: String,
    /// What this building costs.
    pub cost: f64,
    /// The extra rent for one roll of one opponent.
    pub rent_per_roll: f64,
    /// The opposing rolls in which that rent repays the cost.
    pub payback_rolls: f64,
    /// The opposing rolls in which it also makes up for the owner's repairs. `None` is never.
    pub net_payback_rolls: Option<f64>,
}

impl<'a> ValueQuery<'a> {
    /// The value of every deed under these rules.
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, against: None }
    }

    /// Also asks the same of other rules, and gives the differences.
    pub fn against(self, other: &'a Rules) -> Self {
        Self { against: Some(other), ..self }
    }

    /// Solves the chain.
    pub fn solve(&self) -> Result<Value> {
        self.solve_watched(carry_on)
    }

    /// Solves the chain, with `watch` as for
    /// [`OddsQuery::solve_watched`](crate::OddsQuery::solve_watched).
    pub fn solve_watched(&self, watch: impl FnMut(Progress) -> ControlFlow<()>) -> Result<Value> {
        monitored(watch, |monitor| self.answer(monitor))
    }

    pub(crate) fn answer(&self, monitor: Monitor<'_>) -> Result<Value> {
        let mut value = Valuer::new(self.rules, monitor)?.value();
        if let Some(other) = self.against {
            let other = Valuer::new(other, monitor)?.value();
            value.against = Some(Against::new(&other.name, value.rents(), other.rents()));
            value.games = value.games.max(other.games);
            value.margin = value.margin.into_iter().chain(other.margin).reduce(f64::hypot);
        }
        Ok(value)
    }
}

impl Value {
    /// Every level of every deed.
    pub(crate) fn deed_levels(&self) -> impl Iterator<Item = (&DeedValue, &Level)> {
        self.deeds.iter().flat_map(|deed| deed.levels.iter().map(move |level| (deed, level)))
    }

    fn rents(&self) -> Vec<Change> {
        let rent = |(deed, level): (&DeedValue, &Level)| {
            Change::new(deed.index, &deed.name, Some(&level.label), level.rent_per_roll)
        };
        self.deed_levels().map(rent).collect()
    }
}

struct Valuer<'a> {
    rules: &'a Rules,
    rates: Rates,
    /// The share of the time in which an owner may collect.
    collecting: f64,
}

impl<'a> Valuer<'a> {
    fn new(rules: &'a Rules, monitor: Monitor<'_>) -> Result<Self> {
        if rules.deeds.is_empty() {
            let message = "has no deeds to value. A deed is a square with a `price`, as in the preset `classic`";
            return Err(Error::input(format!("{} {message}", rules.name())));
        }
        let rates = Rates::of(rules, monitor)?;
        // While opponents roll, the owner stands where their last turn ended.
        let in_jail = rates.per_turn.as_ref().unwrap_or(&rates.per_roll).in_jail;
        let collecting = if rules.house_rules.no_rent_in_jail { 1.0 - in_jail } else { 1.0 };
        Ok(Self { rules, rates, collecting })
    }

    fn value(&self) -> Value {
        let rules = self.rules;
        let mut deeds = Vec::new();
        let mut groups = Vec::new();
        let mut build_next = Vec::new();
        for group in rules.groups.iter().filter(|group| !group.deeds.is_empty()) {
            let stages = developments(rules, group);
            let is_street = group.kind == GroupKind::Street;
            let total =
                |it: &Development| self.rent(&self.rates.per_roll, &group.deeds, it.holding);
            let totals: Vec<f64> = stages.iter().map(total).collect();
            for &deed in &group.deeds {
                let square = rules.deeds[deed].square;
                let levels = self.deed_levels(deed, group, &stages, &totals);
                if is_street && rules.house_rules.uneven_building {
                    let of_whole_group = &levels[usize::from(group.deeds.len() > 1)..];
                    let street = Some(rules.label(square));
                    build_next.extend(self.buildings(group, street, of_whole_group));
                }
                let (index, name) = (square.index(), rules.squares[square].name.clone());
                deeds.push(DeedValue { index, name, group: group.name.clone(), levels });
            }
            let levels = self.group_levels(group, &stages);
            if is_street && !rules.house_rules.uneven_building {
                build_next.extend(self.buildings(group, None, &levels));
            }
            groups.push(GroupValue { name: group.name.clone(), levels });
        }
        deeds.sort_by_key(|deed| deed.index);
        build_next.sort_by(|a, b| a.rank().total_cmp(&b.rank()));
        Value {
            name: rules.name().to_owned(),
            deeds,
            groups,
            build_next,
            against: None,
            games: self.rates.played.map(|(games, _)| games),
            margin: self.rates.played.map(|(_, margin)| margin),
            assumptions: self.rates.assumptions.clone(),
        }
    }

    fn rent(&self, rates: &ArrivalRates, deeds: &[DeedId], holding: Holding) -> f64 {
        self.collecting
            * deeds.iter().map(|&deed| rates.rent(self.rules, deed, holding)).sum::<f64>()
    }

    /// A level for `share` of some deeds, reached from `before` at a cost and with a further gain.
    fn level(
        &self,
        deeds: &[DeedId],
        share: f64,
        Development { label, holding }: &Development,
        cost: f64,
        gain: Option<f64>,
        before: Option<&Level>,
    ) -> Level {
        let rent_at = |rates| share * self.rent(rates, deeds, *holding);
        let rent = rent_at(&self.rates.per_roll);
        let gain = gain.unwrap_or(rent - before.map_or(0.0, |level| level.rent_per_roll));
        let prices: i64 = deeds.iter().map(|&deed| self.rules.deeds[deed].price).sum();
        let outlay = share * prices as f64 + f64::from(holding.level) * self.house_costs(deeds);
        Level {
            label: label.clone(),
            rent_per_roll: rent,
            rent_per_turn: self.rates.per_turn.as_ref().map(rent_at),
            cost,
            payback_rolls: (gain > 0.0).then(|| cost / gain),
            outlay,
            outlay_payback_rolls: (rent > 0.0).then(|| outlay / rent),
        }
    }

    /// What one building on each of some deeds costs.
    fn house_costs(&self, deeds: &[DeedId]) -> f64 {
        deeds.iter().map(|&deed| self.rules.deeds[deed].house_cost as f64).sum()
    }

    /// Before any building, a step is buying this deed last, which also raises the others' rents.
    fn deed_levels(
        &self,
        deed: DeedId,
        group: &Group,
        stages: &[Development],
        totals: &[f64],
    ) -> Vec<Level> {
        let mut levels: Vec<Level> = Vec::new();
        let own = |at: usize| self.rent(&self.rates.per_roll, &[deed], stages[at].holding);
        for (at, stage) in stages.iter().enumerate() {
            let (cost, gain) = match stage.holding {
                Holding { level: 1.., .. } => (self.rules.deeds[deed].house_cost, None),
                Holding { owned: 1, .. } => (self.rules.deeds[deed].price, Some(own(at))),
                Holding { owned, .. } => {
                    let others_rise = (totals[at] - own(at)) - (totals[at - 1] - own(at - 1));
                    let others_owned = (owned - 1) as f64 / (group.deeds.len() - 1) as f64;
                    (self.rules.deeds[deed].price, Some(own(at) + others_rise * others_owned))
                }
            };
            levels.push(self.level(&[deed], 1.0, stage, cost as f64, gain, levels.last()));
        }
        levels
    }

    /// A group of streets starts complete. Part of another group is so many of its average deed.
    fn group_levels(&self, group: &Group, stages: &[Development]) -> Vec<Level> {
        let count = group.deeds.len() as f64;
        let prices = self.rules.price_of(self.rules.deeds[group.deeds[0]].group);
        let mut levels: Vec<Level> = Vec::new();
        for stage in stages {
            let cost = match (group.kind, stage.holding) {
                (GroupKind::Street, Holding { owned, .. }) if owned < group.deeds.len() => continue,
                (GroupKind::Street, Holding { level: 0, .. }) => prices as f64,
                (GroupKind::Street, _) => self.house_costs(&group.deeds),
                _ => prices as f64 / count,
            };
            let share = stage.holding.owned as f64 / count;
            levels.push(self.level(&group.deeds, share, stage, cost, None, levels.last()));
        }
        levels
    }
}

/// A level of development.
struct Development {
    label: String,
    /// What the owner then has.
    holding: Holding,
}

fn developments(rules: &Rules, group: &Group) -> Vec<Development> {
    let all = group.deeds.len();
    let unbuilt =
        |label: String, owned| Development { label, holding: Holding { owned, level: 0 } };
    if group.kind != GroupKind::Street {
        return (1..=all).map(|owned| unbuilt(format!("own_{owned}"), owned)).collect();
    }
    let single = (all > 1).then(|| unbuilt("single".to_owned(), 1));
    let built = (0..=rules.top_level(&rules.deeds[group.deeds[0]])).map(|level| {
        let label = match level {
            0 => "whole_block".to_owned(),
            _ if level == rules.hotel_level() => "hotel".to_owned(),
            1 => "1_house".to_owned(),
            _ => format!("{level}_houses"),
        };
        Development { label, holding: Holding { owned: all, level } }
    });
    single.into_iter().chain(built).collect()
}

impl Building {
    /// Lower is better.
    fn rank(&self) -> f64 {
        self.net_payback_rolls.unwrap_or(f64::INFINITY)
    }
}

impl Valuer<'_> {
    /// Splits the building on a group, or on one street, into stretches. Each goes on for as long
    /// as that pays back sooner. `levels` start with the bare streets.
    fn buildings(&self, group: &Group, street: Option<String>, levels: &[Level]) -> Vec<Building> {
        let streets = if street.is_some() { 1 } else { group.deeds.len() };
        // The owner rolls once for each roll of all the others.
        let per_opposing_roll = streets as f64 / (self.rules.players().max(2) - 1) as f64;
        let repairs = |level: usize| {
            let [house, hotel] = self.rates.per_roll.repairs;
            let standing = self.rules.buildings_at(level as u8);
            per_opposing_roll
                * (house * f64::from(standing.houses) + hotel * f64::from(standing.hotels))
        };
        let mut stretches = Vec::new();
        let mut from = 0;
        loop {
            let stretch = |to: usize| {
                let cost = levels[to].outlay - levels[from].outlay;
                let rent_per_roll = levels[to].rent_per_roll - levels[from].rent_per_roll;
                let net = rent_per_roll - (repairs(to) - repairs(from));
                let building = Building {
                    group: group.name.clone(),
                    street: street.clone(),
                    label: levels[to].label.clone(),
                    cost,
                    rent_per_roll,
                    payback_rolls: cost / rent_per_roll,
                    net_payback_rolls: (net > 0.0).then(|| cost / net),
                };
                (rent_per_roll > 0.0).then_some((to, building))
            };
            // Of stretches that pay back alike, the longest is taken.
            let best = (from + 1..levels.len()).filter_map(stretch).reduce(|best, next| {
                if next.1.rank() <= best.1.rank() * (1.0 + 1e-9) { next } else { best }
            });
            let Some((to, building)) = best else { return stretches };
            stretches.push(building);
            from = to;
        }
    }
}
