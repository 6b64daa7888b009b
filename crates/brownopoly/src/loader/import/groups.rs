//! Gathers a spreadsheet's rows into groups, with what the deeds of each share.

use rustc_hash::{FxHashMap, FxHashSet};

use super::columns::Column::{self, Colour, HouseCost, Price, Rent, Rents};
use super::columns::key;
use super::deed;
use super::kind::{Kind, is_kind};
use super::layout::Layout;
use super::record::Record;
use crate::document::{Node, Sources};
use crate::limits::GROUP_DEEDS;
use crate::rules::named_colour;
use crate::text::quoted;

/// A group under the spelling that it has first.
pub(super) struct Group<'a> {
    pub(super) name: String,
    /// The kind of its deeds, or `Plain` if it has none.
    pub(super) kind: Kind,
    pub(super) settings: Node,
    pub(super) rows: Vec<&'a Record>,
}

pub(super) fn of<'a>(rows: &'a [Record], layout: &Layout, sources: &mut Sources) -> Vec<Group<'a>> {
    let has_prices = layout.has_any(Column::is_of_deeds);
    // Houses need real groups.
    let has_groups = layout.has_any(|it| matches!(it, Column::Group | Rent(1..) | Rents));
    let mut kinds = FxHashMap::<_, FxHashSet<_>>::default();
    for row in rows.iter().filter(|row| row.kind.is_deed()) {
        kinds.entry(row.text(Column::Group).map(key)).or_default().insert(row.kind.of_group());
    }
    let (mut groups, mut places) = (Vec::<Group<'a>>::new(), FxHashMap::default());
    for row in rows {
        let own = row.text(Column::Group);
        let kinds = kinds.get(&own.map(key)).map_or(0, FxHashSet::len);
        let real = own.filter(|name| !["0", "-1"].contains(name));
        let name = match row.kind {
            Kind::Street if has_prices && !has_groups => {
                let message = "the sheet has no groups, so all streets are put in one";
                sources.warn(row.place, message, "add a column `group`");
                Some("streets")
            }
            Kind::Street => own,
            // Railways and utilities that share a colour with other deeds get a group of their own.
            Kind::Railway | Kind::Utility => real.filter(|_| kinds == 1).or(row.kind.of_group()),
            // A column of groups may hold the other squares' kinds.
            _ => real.filter(|name| kinds == 0 && !is_kind(name)),
        };
        let Some(name) = name.map(str::to_owned) else { continue };
        let at = *places.entry(key(&name)).or_insert(groups.len());
        if at == groups.len() {
            let kind = if row.kind.is_deed() && has_prices { row.kind } else { Kind::Plain };
            groups.push(Group { name, kind, settings: Node::table(row.place), rows: Vec::new() });
        }
        groups[at].rows.push(row);
    }
    groups.iter_mut().for_each(|group| group.settle(sources));
    groups
}

impl Group<'_> {
    /// Takes what the rows say about their group, on which they must agree.
    fn settle(&mut self, sources: &mut Sources) {
        if let Some(word) = self.kind.of_group() {
            self.settings.set("kind", Node::text_at(word, self.settings.place));
        }
        if let Some(cell) = self.rows.iter().find_map(|row| row.get(Colour)) {
            let message = "colours such as this are left out";
            match cell.as_text().and_then(colour) {
                Some(colour) => self.settings.set("colour", Node::text_at(&colour, cell.place)),
                None => sources.warn(cell.place, message, "write them like #f08c24"),
            }
        }
        for row in self.rows.iter().filter(|_| self.kind.is_deed()) {
            let (setting, node) = match self.kind {
                Kind::Street => ("house_cost", row.get(HouseCost).cloned()),
                _ => ("rents", deed::shared_rents(row, self.rows.len(), sources)),
            };
            let Some(node) = node else { continue };
            let Some(first) = self.settings.get(setting) else {
                self.settings.set(setting, node);
                continue;
            };
            if !first.is_rejected() && !node.is_rejected() && first.inline() != node.inline() {
                let message = format!("this `{setting}` differs from an earlier row of its group");
                let help = format!("all of {} must have {}", quoted(&self.name), first.inline());
                sources.error(node.place, message, help);
            }
        }
    }

    /// Fills in the cost of a house, or the later rents, if the sheet and the base leave them open.
    pub(super) fn complete(&mut self, sources: &mut Sources) {
        let (place, deeds) = (self.settings.place, self.rows.len().min(GROUP_DEEDS));
        let price = self.rows[0].integer(Price).unwrap_or(0).max(0);
        let has_houses = self.rows.iter().any(|row| row.amount(Rent(1)).is_some());
        if self.kind == Kind::Street && has_houses && self.settings.get("house_cost").is_none() {
            let message = "this group has no cost of a house, so half its first price is taken";
            sources.warn(place, message, "put it in a column `house_cost`");
            self.settings.set("house_cost", Node::integer_at(price / 2, place));
        }
        let (first, halves) = match (self.kind, self.settings.get("rents").map(Node::items)) {
            (Kind::Railway, None) => (price / 8, 4),
            (Kind::Railway, Some([first])) if deeds > 1 => (first.as_integer().unwrap_or(0), 4),
            (Kind::Utility, None) => (4, 5),
            // If an average throw of 7 times it would cost more than the deed, it is no factor.
            (Kind::Utility, Some([first])) if first.as_integer() > Some(price / 7) => (4, 5),
            (Kind::Utility, Some([first])) if deeds > 1 => (first.as_integer().unwrap_or(0), 5),
            _ => return,
        };
        let rents = std::iter::successors(Some(first), |it| Some(it.saturating_mul(halves) / 2));
        let rents = rents.take(deeds).map(|rent| Node::integer_at(rent, place));
        let rents = Node::list_at(rents.collect(), place);
        let message = format!("the rents by the number owned are taken to be {}", rents.inline());
        sources.warn(place, message, "put each under `rent0`, `rent1` and so on");
        self.settings.set("rents", rents);
    }
}

/// `#f08c24`, from that or from `F08C24` or a word such as `orange`.
fn colour(text: &str) -> Option<String> {
    let digits = Some(text.trim_start_matches('#')).filter(|digits| digits.len() == 6);
    Some(format!("#{:06x}", named_colour(text).or_else(|| u32::from_str_radix(digits?, 16).ok())?))
}
