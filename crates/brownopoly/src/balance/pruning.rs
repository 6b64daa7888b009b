//! Takes back each change in turn. One that the targets and the styles can do without is dropped,
//! and what goes wrong without any other says what it is for.

use super::aim::{Aim, Figures, MORE_UNWON, Want};
use super::changes::RuleChange;
use super::design::Point;
use super::runner::Runner;
use super::search::Search;
use super::style_search::StyleNeed;
use super::targets::Length;
use super::variable::Role;
use crate::error::Result;
use crate::text::{counted, percent, printable};

/// A change may go if the figures then stay within this part of what the targets allow.
const LENIENCE: f64 = 0.8;
/// Past the first miss, some target is out of reach. Chance can move a miss by the second.
const HOPELESS: f64 = 0.2;
const LUCK: f64 = 0.08;
const FIRST_PART: u64 = 8;

impl Search<'_> {
    pub(super) fn leniently(&self) -> Self {
        self.with_aims(|aim| Aim { strictness: aim.strictness.map(|it| it.max(LENIENCE)), ..aim })
    }

    /// Leaves the changes that are needed at `point`, and gives them with their reasons.
    pub(super) fn prune(
        &self,
        runner: &mut Runner<'_>,
        point: &mut Point,
        needs: &[StyleNeed],
        length: Option<Length>,
    ) -> Result<Vec<RuleChange>> {
        let (design, origin) = (self.design, self.design.origin());
        let mut lenient = self.leniently();
        let mut changes = design.changes(point);
        let size = |change: &RuleChange| {
            change.variables.iter().map(|&at| design.variables[at].size(point[at])).sum::<f64>()
        };
        changes.sort_by(|a, b| size(a).total_cmp(&size(b)));
        let (mut with, mut reasons) = (lenient.measure(runner, point, 1)?, Vec::new());
        // The search cuts long games short, which is no fault of any one change.
        lenient
            .aims
            .iter_mut()
            .zip(&with)
            .for_each(|(aim, it)| aim.max_unwon = aim.max_unwon.max(it.unwon() + MORE_UNWON));
        let mut least_miss = lenient.miss(&with);
        for RuleChange { variables, .. } in changes {
            let mut other = point.clone();
            variables.iter().for_each(|&at| other[at] = origin[at]);
            let need = needs.iter().find(|it| variables == [it.variable]);
            let why = if other == *point {
                "That is the nearest value within the range that you gave.".to_owned()
            } else if let Some(need) =
                // The seats' cash was fitted to the new amount, so taking only that back would say nothing.
                need.filter(|it| design.variables[it.variable].role == Role::Cash)
            {
                need.in_words()
            } else if design.sound_rules_at(&other).is_none() {
                "The other changes would not give sound rules without it.".to_owned()
            } else {
                let without = lenient.measure(
                    runner,
                    &other,
                    if lenient.miss(&with) == 0.0 { FIRST_PART } else { 2 },
                )?;
                // Where a target is missed anyway, a change has to do more for it than luck could.
                let luck = if least_miss > HOPELESS { LUCK } else { 0.0 };
                if lenient.miss(&without) > least_miss + luck {
                    lenient.what_goes_wrong(&with, &without, length)
                } else if let Some(need) = need {
                    need.in_words()
                } else {
                    least_miss = least_miss.min(lenient.miss(&without));
                    (*point, with) = (other, without);
                    continue;
                }
            };
            reasons.push((variables, why));
        }
        let mut changes = design.changes(point);
        for change in changes.iter_mut().filter(|it| !it.only_follows()) {
            change.why = reasons
                .iter()
                .find(|it| it.0 == change.variables)
                .map(|it| it.1.clone())
                .unwrap_or_default();
        }
        Ok(changes)
    }

    fn what_goes_wrong(
        &self,
        with: &[Figures],
        without: &[Figures],
        length: Option<Length>,
    ) -> String {
        let loss = |&(table, want): &(usize, Want)| {
            // So few games may make any aim seem missed, so one that is missed beyond doubt comes first.
            let doubts = without[table].doubts();
            let excess = |figures: &Figures, doubts| {
                self.aims[table].excesses(figures, doubts)[want as usize]
            };
            [doubts, [0.0; 2]]
                .map(|doubts| excess(&without[table], doubts) - excess(&with[table], doubts))
        };
        let all = (0..with.len()).flat_map(|table| Want::ALL.map(|want| (table, want)));
        let (table, want) = all
            .max_by(|a, b| loss(a).partial_cmp(&loss(b)).expect("losses are numbers"))
            .expect("there is a table");
        let (aim, figures) = (self.aims[table], &without[table]);
        let fault = match (want, length) {
            (Want::Length, _) if figures.length >= aim.endless => {
                "It is for the length: without it most games take far too long".to_owned()
            }
            (Want::Length, Some(length)) => {
                format!(
                    "It is for the length: without it a game takes about {}",
                    counted(aim.as_asked(figures.length).round() as u64, length.unit())
                )
            }
            (Want::Seats, _) => format!(
                "It is for fair seats: without it they are about {:.0} points apart",
                100.0 * figures.seat_spread()
            ),
            (Want::Groups, _) => {
                let by_edge =
                    |a: &usize, b: &usize| figures.edges[*a].total_cmp(&figures.edges[*b]);
                let ends =
                    [(0..figures.edges.len()).max_by(by_edge), (0..aim.streets).min_by(by_edge)]
                        .map(|it| it.unwrap_or(0));
                let [strong, weak] = ends.map(|at| {
                    printable(&self.design.rules.groups[self.design.groups_to_even[at]].name)
                });
                let lead = 100.0 * (figures.edges[ends[0]] - figures.edges[ends[1]]);
                format!(
                    "It is for even groups: without it {strong} is about {lead:.0} points ahead of {weak}"
                )
            }
            _ => format!(
                "It makes games end: without it {} have no winner",
                percent(figures.unwon(), 0)
            ),
        };
        match self.fields.len() {
            1 => format!("{fault}."),
            _ => format!("{fault}, with {} players.", figures.seats.len()),
        }
    }
}
