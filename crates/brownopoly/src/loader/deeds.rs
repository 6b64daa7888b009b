//! Reads the groups, and the deeds in them.

use rustc_hash::FxHashMap;

use typed_index_collections::{TiSlice, TiVec, ti_vec};

use crate::document::{Entry, Node, Sources};
use crate::ids::{DeedId, GroupId, SquareId};
use crate::limits;
use crate::rules::{Deed, Group, GroupKind, HOTEL, HouseRules, Meeting, Square};
use crate::text::{counted, quoted, suggestion};

pub(super) struct Board {
    pub(super) squares: TiVec<SquareId, Square>,
    pub(super) groups: TiVec<GroupId, Group>,
    pub(super) deeds: TiVec<DeedId, Deed>,
}

/// The squares with their groups and deeds, from what the file says about each square.
pub(super) fn read(
    root: &Node,
    written: &TiSlice<SquareId, Option<&Node>>,
    sources: &mut Sources,
) -> Board {
    let settings = root.get("groups").map_or(&[][..], Node::entries);
    let by_name: FxHashMap<&str, &Entry> = settings.iter().map(|e| (e.key.as_str(), e)).collect();
    let mut groups = TiVec::<GroupId, Group>::new();
    let mut deeds = TiVec::<DeedId, Deed>::new();
    let mut known = FxHashMap::default();
    let mut squares = ti_vec![Square::default(); written.len()];
    for ((index, square), node) in squares.iter_mut_enumerated().zip(written) {
        let Some(node) = node else { continue };
        square.name = node.text("name").unwrap_or_default().to_owned();
        square.is_parking = node.flag("parking") == Some(true);
        square.meeting =
            meeting(node).or((node.flag("safe") == Some(true)).then_some(Meeting::Share));
        square.place = node.get("place").and_then(|list| place(list, sources));
        square.holds = node.flag("hold") == Some(true);
        let totals = node.get("leave_on").map_or(&[][..], Node::items).iter();
        square.leave_on = totals.filter_map(|total| Some(total.as_integer()? as i32)).collect();
        let Some(name) = node.text("group") else {
            if let (Some(price), None) = (node.get("price"), node.get("group")) {
                sources.error(price.place, "a deed needs a `group`", "name one, even for it alone");
            }
            continue;
        };
        let own = by_name.get(name).map(|entry| &entry.node);
        let number =
            *known.entry(name).or_insert_with(|| groups.push_and_get_key(group(name, own)));
        let group = &mut groups[number];
        group.squares.push(index);
        if node.get("price").is_some() {
            let first = group.deeds.first().map(|&first| &deeds[first]);
            let rents = match group.kind {
                GroupKind::Street => street_rents(node, own, first, sources),
                _ => shared_rents(node, own, group, sources),
            };
            let price = node.integer("price").unwrap_or(0);
            if let (Some(listed), GroupKind::Street) = (node.get("rents"), group.kind) {
                warn_of_slips(listed, node.integer("price"), sources);
            }
            square.deed = Some(deeds.next_key());
            group.deeds.push(deeds.next_key());
            let house_cost = node.integer("house_cost").unwrap_or(group.house_cost);
            deeds.push(Deed { square: index, group: number, price, house_cost, rents });
        }
    }
    for node in written.iter().flatten().filter(|node| node.get("price").is_none()) {
        if let Some(rents) = node.get("rents") {
            sources.warn(
                rents.place,
                "`rents` has no effect",
                "only a square with a `price` is a deed",
            );
        }
    }
    for entry in settings {
        check_settings(
            entry,
            known.get(entry.key.as_str()).map(|&at| &groups[at]),
            &groups.raw,
            sources,
        );
    }
    Board { squares, groups, deeds }
}

/// The `meeting` of the game or of a square.
pub(super) fn meeting(table: &Node) -> Option<Meeting> {
    Some(match table.text("meeting")? {
        "undo" => Meeting::Undo,
        "swap" => Meeting::Swap,
        "send_home" => Meeting::SendHome,
        "forbid" => Meeting::Forbid,
        _ => Meeting::Share,
    })
}

fn place(list: &Node, sources: &mut Sources) -> Option<[i32; 2]> {
    let [column, row] = list.items() else {
        if !list.is_rejected() {
            sources.error(list.place, "`place` takes a column and a row", "write it as in [3, 0]");
        }
        return None;
    };
    Some([column.as_integer()? as i32, row.as_integer()? as i32])
}

fn group(name: &str, settings: Option<&Node>) -> Group {
    Group {
        name: name.to_owned(),
        kind: match settings.and_then(|node| node.text("kind")) {
            Some("railway") => GroupKind::Railway,
            Some("utility") => GroupKind::Utility,
            _ => GroupKind::Street,
        },
        house_cost: settings.and_then(|node| node.integer("house_cost")).unwrap_or(0),
        colour: settings.and_then(|node| colour(node.text("colour")?)),
        squares: Vec::new(),
        deeds: Vec::new(),
    }
}

fn colour(text: &str) -> Option<u32> {
    let digits = text
        .strip_prefix('#')
        .filter(|hex| hex.len() == 6 && hex.bytes().all(|byte| byte.is_ascii_hexdigit()));
    u32::from_str_radix(digits?, 16).ok()
}

fn amounts(list: &Node) -> Vec<i64> {
    list.items().iter().map(|item| item.as_integer().unwrap_or(0)).collect()
}

fn street_rents(
    street: &Node,
    group: Option<&Node>,
    first: Option<&Deed>,
    sources: &mut Sources,
) -> Vec<i64> {
    let rents = street.get("rents").map(amounts).unwrap_or_default();
    let place = street.place_of("rents");
    let is_rejected = |node: Option<&Node>| node.is_some_and(Node::is_rejected);
    if is_rejected(street.get("rents")) || is_rejected(group.and_then(|group| group.get("kind"))) {
        return Vec::new();
    }
    if !(1..=usize::from(HOTEL) + 1).contains(&rents.len()) {
        let help = "list the bare rent, those with 1 to 4 houses and that with a hotel, as far as it \
                    can be built. For a railway or a utility, set `kind` under [groups.NAME]";
        sources.error(place, "a street needs 1 to 6 `rents`", help);
        return Vec::new();
    }
    match first.map(|first| first.rents.len()) {
        Some(others @ 1..) if others != rents.len() => {
            let message =
                format!("the first street of this group has {}", counted(others as u64, "rent"));
            sources.error(
                place,
                message,
                "give all streets of a group as many, so that they build evenly",
            );
        }
        // It is said once for a group, unless its streets have costs of their own.
        _ if rents.len() > 1
            && first.is_none_or(|first| first.house_cost > 0)
            && street.get("house_cost").or(group.and_then(|it| it.get("house_cost"))).is_none() =>
        {
            let name = street.text("group").unwrap_or_default();
            let message = format!("the group {} has no `house_cost`", quoted(name));
            sources.error(place, message, format!("set it under [groups.{name}]"));
        }
        _ => {}
    }
    rents
}

/// Warns of the first rent that looks mistyped.
fn warn_of_slips(rents: &Node, price: Option<i64>, sources: &mut Sources) {
    /// The classic board's largest step is five times.
    const MAX_STEP: i64 = 20;
    let rents: Vec<(&Node, i64)> =
        rents.items().iter().filter_map(|it| Some((it, it.as_integer()?))).collect();
    let too_dear =
        rents.first().filter(|bare| price.is_some_and(|price| 0 < price && price < bare.1));
    let of_steps = rents.windows(2).find_map(|pair| match (pair[0].1, pair[1].1) {
        (before, rent) if rent < before => {
            Some((pair[1].0, "this rent is lower than the one before it"))
        }
        (before @ 1.., rent) if rent / MAX_STEP > before => {
            Some((pair[1].0, "this rent is over 20 times the one before it"))
        }
        _ => None,
    });
    if let Some((rent, message)) =
        too_dear.map(|bare| (bare.0, "this rent is higher than the price")).or(of_steps)
    {
        sources.warn(
            rent.place,
            message,
            "check both for a typing error, or a comma within a number",
        );
    }
}

fn shared_rents(
    deed: &Node,
    settings: Option<&Node>,
    group: &Group,
    sources: &mut Sources,
) -> Vec<i64> {
    if let Some(own) = deed.get("rents") {
        let help =
            format!("they go by the number owned, so set them under [groups.{}]", group.name);
        sources.error(own.place, "a railway or a utility has no `rents` of its own", help);
    }
    let shared = settings.and_then(|node| node.get("rents")).map_or(&[][..], Node::items);
    shared.iter().take(limits::GROUP_DEEDS).map(|rent| rent.as_integer().unwrap_or(0)).collect()
}

fn check_settings(entry: &Entry, group: Option<&Group>, all: &[Group], sources: &mut Sources) {
    let name = quoted(&entry.key);
    let node = &entry.node;
    if let Some(colour) = node.text("colour").filter(|text| colour(text).is_none()) {
        let message = format!("{} is not a colour", quoted(colour));
        sources.error(node.place_of("colour"), message, "write it like \"#f08c24\"");
    }
    let Some(group) = group else {
        let help = suggestion(&entry.key, all.iter().map(|group| group.name.as_str()));
        let message = format!("no square is in the group {name}");
        // Near the name of a real group, it is a misspelling and not a leftover.
        let is_misspelt = |group: &Group| {
            !entry.key.contains(char::is_numeric)
                && (3..60).contains(&entry.key.len())
                && strsim::damerau_levenshtein(&group.name, &entry.key) == 1
        };
        let report = if sources.has_room() && all.iter().take(200).any(is_misspelt) {
            Sources::error
        } else {
            Sources::warn
        };
        return report(sources, entry.key_place, message, help);
    };
    let rents = node.get("rents");
    let listed = rents.map_or(0, |rents| rents.items().len()).min(limits::GROUP_DEEDS);
    if group.kind == GroupKind::Street {
        if let (Some(rents), false) = (rents, node.get("kind").is_some_and(Node::is_rejected)) {
            sources.warn(rents.place, "`rents` has no effect here", "each street has its own");
        }
    } else if listed < group.deeds.len() && !rents.is_some_and(Node::is_rejected) {
        let deeds = counted(group.deeds.len() as u64, "deed");
        let help = format!("list one for each number owned, up to {}", limits::GROUP_DEEDS);
        sources.error(
            node.place_of("rents"),
            format!("the group {name} has {deeds}, and needs as many `rents`"),
            help,
        );
    } else if let Some(rents) = rents {
        warn_of_slips(rents, None, sources);
        if listed > group.deeds.len() {
            let message = format!(
                "the group {name} has more `rents` than its {}",
                counted(group.deeds.len() as u64, "deed")
            );
            sources.warn(
                rents.place,
                message,
                "the first is for owning one, the second for two, and so on",
            );
        }
    }
}

pub(super) fn house_rules(root: &Node, squares: &[Square], sources: &mut Sources) -> HouseRules {
    let is_on = |rule: &str| root.flag(&format!("house_rules.{rule}")) == Some(true);
    if is_on("jackpot") && !squares.iter().any(|square| square.is_parking) {
        let help = "give a square `parking = true`";
        sources.error(
            root.place_of("house_rules.jackpot"),
            "there is no square on which to win the jackpot",
            help,
        );
    }
    HouseRules {
        jackpot: is_on("jackpot"),
        double_go: is_on("double_go"),
        no_auctions: is_on("no_auctions"),
        no_rent_in_jail: is_on("no_rent_in_jail"),
        no_buying_first_lap: is_on("no_buying_first_lap"),
        uneven_building: is_on("uneven_building") || is_on("build_on_landing"),
        build_on_landing: is_on("build_on_landing"),
        unlimited_buildings: is_on("unlimited_buildings"),
        no_trading: is_on("no_trading"),
        must_buy: is_on("must_buy"),
        no_mortgages: is_on("no_mortgages"),
        double_ones_bonus: root.integer("house_rules.double_ones_bonus").unwrap_or(0),
    }
}
