//! The page for what deeds earn.

use serde_json::{Value as Json, json};

use super::page::{Page, PageTable, level_name, percent};
use super::sealed::Layout;
use crate::query::{Building, DeedValue, Level, Value};
use crate::rules::label;
use crate::text::counted;

impl Layout for Value {
    fn page(&self) -> Page {
        if let Some(against) = &self.against {
            let what = "rent for each roll of an opponent";
            return self.closed(against.page(&self.name, what, None, |rent| format!("{rent:.4}")));
        }
        let lead = self.build_next.first().and_then(fastest);
        let lead = lead.as_deref().unwrap_or("nothing is worth building");
        let has_repairs =
            self.build_next.iter().any(|it| it.net_payback_rolls != Some(it.payback_rolls));
        let builds = self.build_next.iter().map(|step| {
            let figures = [
                format!("{:.0}", step.cost),
                format!("{:.4}", step.rent_per_roll),
                format!("{:.1}", step.payback_rolls),
            ];
            let place = step.street.as_ref().unwrap_or(&step.group).clone();
            let net = has_repairs.then(|| rolls(step.net_payback_rolls));
            [place, level_name(&step.label)].into_iter().chain(figures).chain(net).collect()
        });
        let groups =
            self.groups.iter().flat_map(|group| level_rows(group.name.clone(), &group.levels));
        let deeds =
            self.deeds.iter().flat_map(|it| level_rows(label(it.index, &it.name), &it.levels));
        let titles =
            |first| [first, "<Level", "Rent a roll", "Rent a turn", "Repays step", "Repays all"];
        let build_titles =
            ["<Build on", "<Up to", "Cost", "Extra rent", "Rolls to repay", "With repairs"];
        let build_titles = &build_titles[..5 + usize::from(has_repairs)];
        let yields = self.build_next.iter().map(|step| step.rent_per_roll / step.cost.max(1.0));
        let mut page = Page::default().paragraph(format!("{}: {lead}.", self.name));
        if !self.build_next.is_empty() {
            page = page.table(PageTable::new(build_titles, builds).with_bars(yields)).paragraph(
                "The best buy comes first. Rents are averages for each roll of one opponent.",
            );
        }
        let page = page.paragraph("Below is what each level earns from one opponent. \"Repays step\" is how often they must roll to earn back the cost of that level. \"Repays all\" also counts the deeds and the earlier buildings.");
        let page = page.table(PageTable::new(&titles("<Group"), groups));
        self.closed(page.table(PageTable::new(&titles("<Deed"), deeds)))
    }

    fn records(&self) -> Json {
        if let Some(against) = &self.against {
            return super::json(&against.changes);
        }
        let rows = self.deed_levels().map(|(DeedValue { index, name, group, .. }, level)| {
            super::joined(json!({ "index": index, "name": name, "group": group }), level)
        });
        rows.collect()
    }
}

impl Value {
    fn closed(&self, page: Page) -> Page {
        let doubt =
            self.margin.map(|it| format!("a rent is within {} of the truth", percent(it, 1)));
        page.played(self.games.zip(doubt)).assuming(&self.assumptions)
    }
}

/// Nothing if even the best building costs more in repairs than it earns.
fn fastest(best: &Building) -> Option<String> {
    let group = &best.group;
    let (buildings, is_one) = match (best.label.as_str(), &best.street) {
        ("hotel", None) => (format!("hotels on {group}"), false),
        ("hotel", Some(street)) => (format!("a hotel on {street}"), true),
        (label, street) => {
            let houses = level_name(label).replace("1 house", "one house");
            let place = street.clone().unwrap_or(format!("each street of {group}"));
            (format!("{houses} on {place}"), label == "1_house")
        }
    };
    let pay = if is_one { "pays for itself" } else { "pay for themselves" };
    let times = counted(best.net_payback_rolls?.round().max(1.0) as u64, "time");
    Some(format!("{buildings} {pay} fastest: after opponents have rolled {times}"))
}

fn rolls(payback: Option<f64>) -> String {
    payback.map_or("never".to_owned(), |rolls| format!("{rolls:.1}"))
}

fn level_rows(name: String, levels: &[Level]) -> impl Iterator<Item = Vec<String>> {
    levels.iter().map(move |level| {
        vec![
            name.clone(),
            level_name(&level.label),
            format!("{:.4}", level.rent_per_roll),
            level.rent_per_turn.map_or(String::new(), |rent| format!("{rent:.4}")),
            rolls(level.payback_rolls),
            rolls(level.outlay_payback_rolls),
        ]
    })
}
