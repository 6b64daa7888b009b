//! The report's first section: the heat map and the odds, with their switches.

use crate::error::Result;
use crate::landing::Per;
use crate::picture::{Element, HeatMap, element};
use crate::progress::Monitor;
use crate::query::{Odds, OddsQuery};
use crate::render::page_of;
use crate::rules::{Leave, Rules};

const PERS: [(Per, &str); 2] = [(Per::Roll, "Per roll"), (Per::Turn, "Per turn")];
const POLICIES: [(Leave, &str); 2] =
    [(Leave::Pay, "Pay at once"), (Leave::Roll, "Roll for a double")];

pub(super) fn figure(map: &HeatMap<'_>) -> Element {
    let readout = element("figcaption")
        .set("aria-live", "polite")
        .text("Point at a square, or reach it with Tab and the arrow keys.");
    element("figure").child(map.to_element()).child(readout)
}

/// One view for each way to count and each jail policy that the rules allow. `own` is shown first.
pub(super) fn section(rules: &Rules, own: &Odds, monitor: Monitor<'_>) -> Result<Element> {
    let has_choice = own.in_jail > 0.0 && rules.jail.ends_turn;
    let policies: Vec<_> = POLICIES
        .into_iter()
        .filter(|&(leave, _)| has_choice || leave == rules.jail.leave)
        .collect();
    let pers = &PERS[..if own.rolls_per_turn.is_some() { 2 } else { 1 }];
    let mut views = Vec::new();
    for &(leave, policy) in &policies {
        let mut draft = rules.draft();
        draft.jail.leave = leave;
        let changed = draft.checked()?;
        for &(per, counted) in pers {
            let is_own = (per, leave) == (Per::Roll, rules.jail.leave);
            let view = element("div")
                .class("view")
                .set("data-per", counted)
                .set("data-jail", policy)
                .set_if(!is_own, "hidden", "");
            let odds = if is_own {
                Ok(own.clone())
            } else {
                OddsQuery::new(&changed).per(per).answer(monitor)
            };
            views.push(match odds {
                Ok(odds) => view
                    .child(figure(&HeatMap::of_odds(rules, &odds)))
                    .children(page_of(&odds).apart().2.to_html()),
                Err(error) => view.child(super::left_out(error)?),
            });
        }
    }
    let switches = element("div")
        .class("switches")
        .children(switch("Count", "per", pers, Per::Roll))
        .children(switch("Prisoners", "jail", &policies, rules.jail.leave));
    Ok(super::section("Where tokens rest").child(switches).children(views))
}

fn switch<T: PartialEq>(
    title: &str,
    name: &str,
    options: &[(T, &str)],
    chosen: T,
) -> Option<Element> {
    let labels = options.iter().map(|(option, text)| {
        let input = element("input")
            .set("type", "radio")
            .set("name", name)
            .set("value", text)
            .set("autocomplete", "off");
        element("label")
            .child(input.set_if(*option == chosen, "checked", ""))
            .child(element("span").text(text))
    });
    (options.len() > 1)
        .then(|| element("fieldset").child(element("legend").text(title)).children(labels))
}
