//! The ways to build that are worth trying, with any mortgages that pay for them.

use super::options::{Choice, Options};
use crate::error::{Error, Result};
use crate::game::{Action, Game, Question, Table};
use crate::ids::{DeedId, GroupId};
use crate::text::{capitalised, counted, listed, printable};

/// The ways to build that are tried. With more, the largest of each group are kept.
const MAX_BUILDS: usize = 14;
/// The buildings that one option may add, and the mortgages that it may take or lift.
const MAX_BUILDINGS: usize = 60;
const MAX_MORTGAGES: usize = 30;

/// What to do, in this order.
#[derive(Clone, Default, PartialEq)]
struct Plan {
    mortgages: Vec<DeedId>,
    /// Mortgages that stand in the way of building.
    lifts: Vec<DeedId>,
    streets: Vec<DeedId>,
}

impl Options<'_> {
    pub(super) fn can_build(&self) -> bool {
        !self.open_groups().is_empty()
    }

    /// The player's whole groups on which a building can be paid for.
    fn open_groups(&self) -> Vec<GroupId> {
        let is_own = |deed: &DeedId| self.table.deed_state(*deed).owner == Some(self.seat);
        let rules = self.table.rules();
        let whole = rules.street_groups().filter(|&it| rules.groups[it].deeds.iter().all(is_own));
        whole.filter(|&group| !self.plans(&[group]).is_empty()).take(MAX_BUILDS).collect()
    }

    /// Building nothing, and for each group and for all in step: up to each even level, as far as
    /// the cash goes, and as far as mortgages go. It keeps the likeliest `most` of those that build.
    pub(super) fn building(&self, most: usize) -> Result<Vec<Choice>> {
        let open = self.open_groups();
        if open.is_empty() {
            return Err(Error::input(format!(
                "{} is to move, and cannot build. That takes a whole group, a building that the bank has, and the cash or deeds to mortgage for it",
                self.name()
            )));
        }
        let mut kept: Vec<(usize, Plan)> = Vec::new();
        for groups in [&open[..]].into_iter().filter(|all| all.len() > 1).chain(open.chunks(1)) {
            let plans = self.plans(groups);
            let from_cash = plans.iter().rposition(|plan| plan.mortgages.is_empty());
            let streets = &self.table.rules().groups[groups[0]].deeds;
            let built: usize =
                streets.iter().map(|&it| usize::from(self.table.deed_state(it).level)).sum();
            let is_even =
                |at: &usize| groups.len() == 1 && (built + at + 1).is_multiple_of(streets.len());
            let ends = [from_cash, plans.len().checked_sub(1)].into_iter().flatten();
            // The levels nearest to what the cash pays for are the likeliest to be right.
            let mut levels = Vec::from_iter((0..plans.len()).filter(is_even));
            levels.sort_by_key(|at| at.abs_diff(from_cash.unwrap_or(0)));
            for (place, at) in ends.chain(levels).enumerate() {
                if kept.iter().all(|(_, plan)| *plan != plans[at]) {
                    kept.push((place, plans[at].clone()));
                }
            }
        }
        kept.sort_by_key(|&(place, _)| place);
        kept.truncate(most.min(MAX_BUILDS));
        // Of options that win alike, the first is given as the best.
        kept.sort_by_key(|(_, plan)| plan.mortgages.len());
        let nothing = self.choice("done", "Build nothing now", "build nothing", Vec::new());
        [Ok(nothing)].into_iter().chain(kept.iter().map(|(_, plan)| self.to_build(plan))).collect()
    }

    /// The plans for one building, two and so on, on each of these groups in turn.
    fn plans(&self, groups: &[GroupId]) -> Vec<Plan> {
        let rules = &self.table.rules;
        let deeds = groups.iter().flat_map(|&group| rules.groups[group].deeds.iter().copied());
        let lifts = Vec::from_iter(deeds.filter(|&it| self.table.deed_state(it).is_mortgaged));
        let spare = self.deeds_to_mortgage(groups);
        let mut needed: i64 = lifts.iter().map(|&it| rules.deed(it).cost_to_lift).sum();
        let cash = self.spare_cash(self.seat);
        // Where the buildings go does not depend on the money, which is counted apart.
        let mut table = self.table.with_money_to_build(self.seat, &lifts);
        let mut plan = Plan { lifts, ..Plan::default() };
        let mut plans = Vec::new();
        for &group in groups.iter().cycle().take(MAX_BUILDINGS) {
            let Some(street) = table.next_site(self.seat, group) else { continue };
            let cost = needed + self.table.house_cost(self.seat, street);
            let Some(mortgages) = self.mortgages_to_raise(cost - cash, &spare) else { continue };
            if cost > rules.max_cash - rules.min_cash || plan.lifts.len() > MAX_MORTGAGES / 3 {
                break;
            }
            table.add_building(self.seat, street);
            needed = cost;
            plan.streets.push(street);
            plans.push(Plan { mortgages, ..plan.clone() });
        }
        plans
    }

    /// The deeds outside some groups that could be mortgaged. Those that earn least for their loan come first.
    pub(super) fn deeds_to_mortgage(&self, groups: &[GroupId]) -> Vec<DeedId> {
        let rules = &self.table.rules;
        let mut deeds = self.table.mortgageable(self.seat);
        deeds.retain(|&it| !groups.contains(&rules.deed(it).group));
        let throw = rules.dice.longest_throw().div_ceil(2);
        let rent_for_loan = |deed: &DeedId| {
            let deed = rules.deed(*deed);
            self.table.rent(deed.square.index(), throw).unwrap_or(0) as f64 / deed.mortgage as f64
        };
        deeds.sort_by(|a, b| rent_for_loan(a).total_cmp(&rent_for_loan(b)));
        deeds.truncate(MAX_MORTGAGES);
        deeds
    }

    /// The first of these deeds whose loans cover an amount, less any that turn out not to be needed.
    pub(super) fn mortgages_to_raise(&self, amount: i64, deeds: &[DeedId]) -> Option<Vec<DeedId>> {
        let loan = |deed: &DeedId| self.table.rules.deed(*deed).mortgage;
        let count = (0..=deeds.len())
            .find(|&count| deeds[..count].iter().map(loan).sum::<i64>() >= amount)?;
        let mut surplus = deeds[..count].iter().map(loan).sum::<i64>() - amount;
        let mut taken = Vec::new();
        for deed in deeds[..count].iter().rev() {
            if loan(deed) <= surplus {
                surplus -= loan(deed);
            } else {
                taken.insert(0, *deed);
            }
        }
        Some(taken)
    }

    fn to_build(&self, plan: &Plan) -> Result<Choice> {
        let (rules, streets) = (&self.table.rules, &plan.streets);
        let mut groups: Vec<GroupId> =
            streets.iter().map(|&street| rules.deed(street).group).collect();
        groups.sort_unstable();
        groups.dedup();
        let on_group = |group: GroupId| {
            let added = |street| streets.iter().filter(|&&it| it == street).count();
            let deeds = &rules.groups[group].deeds;
            let levels: Vec<usize> = deeds
                .iter()
                .map(|&it| usize::from(self.table.deed_state(it).level) + added(it))
                .collect();
            let is_hotel = |level: usize| level == usize::from(rules.hotel_level());
            let name = printable(&rules.groups[group].name);
            match levels[0] {
                level if levels.iter().any(|&other| other != level) => {
                    let noun =
                        if levels.iter().any(|&it| is_hotel(it)) { "building" } else { "house" };
                    let count: usize = deeds.iter().map(|&it| added(it)).sum();
                    format!("{} on {name}", counted(count as u64, noun))
                }
                level if is_hotel(level) => format!("{name} up to hotels"),
                level => format!("{name} up to {} each", counted(level as u64, "house")),
            }
        };
        let what = listed(groups.into_iter().map(on_group));
        let cost = rules.money_text(
            streets.iter().map(|&street| self.table.house_cost(self.seat, street)).sum(),
        );
        let square = |deed: &DeedId| rules.deed(*deed).square.index();
        let mortgages = plan.mortgages.iter().map(|it| Action::Mortgage { square: square(it) });
        let lifts = plan.lifts.iter().map(|it| Action::Lift { square: square(it) });
        let builds = streets.iter().map(|it| Action::Build { square: square(it) });
        let actions: Vec<Action> = mortgages.chain(lifts).chain(builds).collect();
        let names =
            |deeds: &[DeedId]| listed(deeds.iter().map(|&it| rules.label(rules.deed(it).square)));
        let steps = [("mortgage", &plan.mortgages), ("lift the mortgage on", &plan.lifts)];
        let steps = steps.iter().filter(|(_, deeds)| !deeds.is_empty());
        let first = String::from_iter(
            steps
                .clone()
                .map(|(verb, it)| format!("{verb} {}, then ", counted(it.len() as u64, "deed"))),
        );
        let note = steps
            .map(|(verb, deeds)| format!("{verb} {}", names(deeds)))
            .reduce(|first, second| format!("{first}, and then {second}"))
            .map(|steps| format!("To build {what}, {steps}."));
        let how = if plan.mortgages.is_empty() { "" } else { "mortgage to " };
        let (text, condition) = if runs_short(self.table, &actions)? {
            (
                format!("{first}bid for scarce buildings, to build {what}"),
                format!("{how}try to build {what}"),
            )
        } else {
            (format!("{first}build {what} for {cost}"), format!("{how}build {what}"))
        };
        Ok(Choice { note, ..self.choice("build", &capitalised(&text), &condition, actions) })
    }
}

/// Whether rivals get a say in these buildings, because the bank has too few for all.
fn runs_short(table: &Table, actions: &[Action]) -> Result<bool> {
    let mut game = Game::at(table.clone(), 0)?;
    for action in actions {
        game.act(action)?;
        if game.table().decision().is_none_or(|due| due.question != Question::Manage) {
            return Ok(true);
        }
    }
    Ok(false)
}
