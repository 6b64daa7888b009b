//! The page for what deeds earn.

use serde_json::{Value as Json, json};

use super::page::{Page, PageTable, level_name};
use super::sealed::Layout;
use crate::exact::{Building, Level, Value};
use crate::text::counted;

impl Layout for Value {
    fn page(&self) -> Page {
        if let Some(against) = &self.against {
            let shown = |rent: f64| format!("{rent:.4}");
            return against
                .page(&self.name, "rent for each roll of an opponent", None, shown)
                .assuming(&self.assumptions);
        }
        let lead = match self.build_next.first() {
            Some(best) => fastest(best),
            None => "nothing is worth building".to_owned(),
        };
        let builds = self.build_next.iter().map(|step| {
            let figures = [
                format!("{:.0}", step.cost),
                format!("{:.4}", step.rent_per_roll),
                format!("{:.1}", step.payback_rolls),
            ];
            [&[step.group.clone(), level_name(&step.label)][..], &figures].concat()
        });
        let groups =
            self.groups.iter().flat_map(|group| level_rows(group.name.clone(), &group.levels));
        let deeds = self
            .deeds
            .iter()
            .flat_map(|deed| level_rows(crate::rules::label(deed.index, &deed.name), &deed.levels));
        let titles =
            |first| [first, "<Level", "Rent a roll", "Rent a turn", "Repays step", "Repays all"];
        let build_titles = ["<Build on", "<Up to", "Cost", "Extra rent", "Rolls to repay"];
        let yields = self.build_next.iter().map(|step| step.rent_per_roll / step.cost.max(1.0));
        let mut page = Page::default().paragraph(format!("{}: {lead}.", self.name));
        if !self.build_next.is_empty() {
            page = page.table(PageTable::new(&build_titles, builds).with_bars(yields)).paragraph(
                "The best buy comes first. Rents are averages for each roll of one opponent.",
            );
        }
        page.paragraph("Below is what each level earns from one opponent. \"Repays step\" is how often they must roll to earn back the cost of that level. \"Repays all\" also counts the deeds and the earlier buildings.")
.table(PageTable::new(&titles("<Group"), groups))
.table(PageTable::new(&titles("<Deed"), deeds))
.assuming(&self.assumptions)
    }

    fn records(&self) -> Json {
        if let Some(against) = &self.against {
            return super::json(&against.changes);
        }
        let levels =
            self.deeds.iter().flat_map(|deed| deed.levels.iter().map(move |level| (deed, level)));
        let rows = levels.map(|(deed, level)| {
            super::joined(
                json!({ "index": deed.index, "name": deed.name, "group": deed.group }),
                super::json(level),
            )
        });
        rows.collect()
    }
}

fn fastest(best: &Building) -> String {
    let (buildings, pay) = match best.label.as_str() {
        "hotel" => ("hotels on".to_owned(), "pay for themselves"),
        "1_house" => ("one house on each street of".to_owned(), "pays for itself"),
        houses => (format!("{} on each street of", level_name(houses)), "pay for themselves"),
    };
    let times = counted(best.payback_rolls.round().max(1.0) as u64, "time");
    format!("{buildings} {} {pay} fastest: after opponents have rolled {times}", best.group)
}

fn level_rows(name: String, levels: &[Level]) -> impl Iterator<Item = Vec<String>> {
    let rolls =
        |payback: Option<f64>| payback.map_or("never".to_owned(), |rolls| format!("{rolls:.1}"));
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
