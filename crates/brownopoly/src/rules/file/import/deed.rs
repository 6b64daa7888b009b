//! The price and the rents in a spreadsheet's row.

use super::columns::Column;
use super::kind::Kind;
use super::reader::number;
use super::record::Record;
use crate::document::{Node, Place, Sources, Value};
use crate::limits;
use crate::rules::HOTEL;
use crate::sheet::Notation;

/// Gives a square its price, and a street its rents.
pub(super) fn add(
    notation: &Notation,
    record: &Record,
    is_rent_free: bool,
    square: &mut Node,
    sources: &mut Sources,
) {
    let Some(price) = record.get(Column::Price) else {
        return sources.error(record.place, "this deed has no price", "put it in a column `price`");
    };
    square.set("price", price.clone());
    let mut bare = None;
    if record.kind == Kind::Street {
        let rents = listed_rents(notation, record, sources)
            .or_else(|| street_rents(record, sources))
            .or_else(|| {
                is_rent_free.then(|| {
                    list(vec![Node { value: Value::Integer(0), place: record.place }], record.place)
                })
            });
        let (Some(rents), Some(_)) = (rents, square.get("group")) else {
            let message = "a row with a price is a street, which needs a group and a rent";
            let help = "fill in `group` and `rent`, or give the row another `kind`, such as `tax`";
            square.remove("price");
            return sources.error(record.place, message, help);
        };
        bare = rents.items().first().and_then(Node::as_integer);
        square.set("rents", rents);
    }
    let house_cost = record.get(Column::HouseCost).and_then(Node::as_integer);
    let fixed = [
        (
            Column::Mortgage,
            price.as_integer().map(|price| price / 2),
            "a mortgage is always half the price",
        ),
        (Column::HotelCost, house_cost, "a hotel always costs as much as a house"),
        (
            Column::GroupRent,
            bare.map(|rent| rent.saturating_mul(2)),
            "a whole group always doubles a bare rent",
        ),
    ];
    for (column, used, why) in fixed {
        if let (Some(cell), Some(used)) = (record.amount(column), used)
            && cell
                .as_integer()
                .is_some_and(|given| given.abs_diff(used) > u64::from(column == Column::Mortgage))
        {
            sources.warn(
                cell.place,
                format!("this is left out, because {why}"),
                "the rules have no key for it",
            );
        }
    }
}

fn list(items: Vec<Node>, place: Place) -> Node {
    Node { value: Value::List(items), place }
}

/// The rents that stand in one cell.
fn listed_rents(notation: &Notation, record: &Record, sources: &mut Sources) -> Option<Node> {
    let (cell, text) = record.get(Column::Rents).zip(record.text(Column::Rents))?;
    if record.amounts(|it| matches!(it, Column::Rent(0))).next().is_some() {
        sources.error(cell.place, "this row has rents in other columns too", "keep one form");
    }
    let is_year = |part: &str| {
        part.len() == 4 && ["19", "20"].iter().any(|century| part.starts_with(century))
    };
    let is_day = |part: &str| part.parse().is_ok_and(|day: u8| (1..=31).contains(&day));
    let parts: Vec<&str> = text.split(['/', '-', '.']).collect();
    if matches!(parts[..], [a, b, c] if is_day(b) && (is_day(a) && is_year(c) || is_year(a) && is_day(c)))
    {
        let help = "a spreadsheet makes a date of `2/10/30`. Type the rents again as `2; 10; 30`";
        sources.error(cell.place, "these rents have become a date", help);
        return Some(Node { value: Value::Rejected, place: cell.place });
    }
    let text = text.trim_matches(['[', ']', '(', ')', '{', '}']).replace(", ", "/");
    let mark =
        ['/', ';', '|', ' ', ','].into_iter().find(|&mark| text.contains(mark)).unwrap_or('/');
    let items = text
        .split(mark)
        .map(str::trim)
        .filter(|item| !item.is_empty())
        .take(limits::GROUP_DEEDS + 1);
    let mut rents: Vec<Node> =
        items.map(|item| number(notation, item, cell.place, sources)).collect();
    rents.truncate(
        rents.iter().rposition(|rent| rent.as_integer() != Some(0)).map_or(1, |last| last + 1),
    );
    Some(list(rents, cell.place))
}

fn street_rents(record: &Record, sources: &mut Sources) -> Option<Node> {
    let levels: Vec<Option<&Node>> =
        (0..=HOTEL.into()).map(|level| record.get(Column::Rent(level))).collect();
    let place = levels.iter().flatten().next()?.place;
    let count = (0..levels.len())
        .rfind(|&level| record.amount(Column::Rent(level)).is_some())
        .map_or(1, |last| last + 1);
    if let Some(gap) = levels[..count].iter().position(Option::is_none) {
        let help =
            "a street has a bare rent, and then one for each of four houses before its hotel";
        sources.error(
            place,
            format!("a rent is missing before or between these: `{}`", Column::Rent(gap)),
            help,
        );
        return Some(Node { value: Value::Rejected, place });
    }
    Some(list(levels[..count].iter().flatten().map(|&rent| rent.clone()).collect(), place))
}

/// The rents of one of so many railways or utilities, by the number owned.
///
/// Sheets put them under whichever titles they have, so only their order counts.
pub(super) fn shared_rents(
    notation: &Notation,
    record: &Record,
    deeds: usize,
    sources: &mut Sources,
) -> Option<Node> {
    if let Some(rents) = listed_rents(notation, record, sources) {
        return Some(rents)
            .filter(|it| it.items().first().is_none_or(|first| first.as_integer() != Some(0)));
    }
    let columns = [Column::Rent(0), Column::GroupRent]
        .into_iter()
        .chain((1..=HOTEL.into()).map(Column::Rent));
    let mut rents: Vec<Node> =
        columns.filter_map(|column| record.amount(column).cloned()).collect();
    if rents.len() > deeds {
        // A last rent may be repeated to fill the columns, and a bare rent may stand before the real ones.
        rents.dedup_by_key(|rent| rent.as_integer());
        let fall = rents.windows(2).rposition(|pair| pair[0].as_integer() > pair[1].as_integer());
        rents.drain(..fall.map_or(0, |at| at + 1).min(rents.len().saturating_sub(deeds)));
    }
    let place = rents.first()?.place;
    Some(list(rents, place))
}

/// Gives railways or utilities with only a first rent, or none, the usual ones after it.
pub(super) fn complete(
    settings: &mut Node,
    kind: Kind,
    deeds: usize,
    price: i64,
    sources: &mut Sources,
) {
    let given = settings.get("rents").map_or(&[][..], Node::items);
    let place = given.first().map_or(settings.place, |first| first.place);
    // An average throw of 7 times this would cost more than the deed, so it is a rent and no factor.
    let is_no_factor = |first: i64| kind == Kind::Utility && first.saturating_mul(7) > price;
    let mut rent = match given.first().map(Node::as_integer) {
        _ if given.len() > 1 || settings.get("rents").is_some_and(Node::is_rejected) => return,
        Some(None) => return,
        Some(Some(first)) if !is_no_factor(first) && deeds == 1 => return,
        Some(Some(first)) if !is_no_factor(first) => first,
        _ if kind == Kind::Utility => 4,
        _ => price / 8,
    };
    let mut rents = Vec::new();
    for _ in 0..deeds.min(limits::GROUP_DEEDS) {
        rents.push(Node { value: Value::Integer(rent), place });
        rent = rent.saturating_mul(if kind == Kind::Utility { 5 } else { 4 }) / 2;
    }
    let rents = list(rents, place);
    let what = if kind == Kind::Utility {
        "the factors of the throw for these utilities"
    } else {
        "the rents of these railways"
    };
    let help =
        "the sheet has none for each number owned. Put them under `rent0`, `rent1` and so on";
    sources.warn(place, format!("{what} are taken to be {}", rents.inline()), help);
    settings.set("rents", rents);
}
