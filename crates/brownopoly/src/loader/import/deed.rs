//! The price and the rents in a spreadsheet's row.

use super::columns::Column::*;
use super::kind::Kind;
use super::record::Record;
use crate::document::{Node, Sources, Value};

/// Some sheets write all that a player pays as negative. Such a column is read without its signs.
pub(super) fn drop_signs(rows: &mut [Record]) {
    for role in (0..6).map(Rent).chain([Price, HouseCost, HotelCost, GroupRent, Tax, Amount]) {
        let is_signed = rows.iter().all(|row| !row.kind.is_deed() || row.integer(role) <= Some(0));
        let is_paid = |kind: Kind| kind == Kind::Tax || (is_signed && kind.is_deed());
        for row in rows.iter_mut().filter(|row| is_paid(row.kind)) {
            row.change(role, |amount| if amount < -1 { amount.saturating_neg() } else { amount });
        }
    }
}

/// Gives a square its price, and a street its rents.
pub(super) fn add(row: &Record, has_rents: bool, square: &mut Node, sources: &mut Sources) {
    let Some(price) = row.get(Price) else {
        return sources.error(row.place, "this deed has no price", "put it in a column `price`");
    };
    let mut rents = (row.kind == Kind::Street).then(|| street_rents(row, sources)).flatten();
    if row.kind == Kind::Street && !has_rents {
        let help = "the odds are right all the same. For more, add a column `rent`";
        sources.warn(row.place, "the sheet has no rents, so this street earns nothing", help);
        rents = Some(Node::list_at(vec![Node::integer_at(0, row.place)], row.place));
    }
    if row.kind == Kind::Street && (rents.is_none() || square.get("group").is_none()) {
        let message = "a row with a price is a street, which needs a group and a rent";
        let help = "fill in `group` and `rent`, or give the row another `kind`, such as `tax`";
        return sources.error(row.place, message, help);
    }
    square.set("price", price.clone());
    rents.into_iter().for_each(|rents| square.set("rents", rents));
    let fixed = [
        (Mortgage, Price, 0.5, "a mortgage is always half the price"),
        (HotelCost, HouseCost, 1.0, "a hotel always costs as much as a house"),
        (GroupRent, Rent(0), 2.0, "a whole group always doubles a bare rent"),
    ];
    for (role, source, factor, why) in fixed {
        let amounts = row.integer(role).filter(|&own| own > 0).zip(row.integer(source));
        let is_off = |it: (i64, i64)| (it.0 as f64 - factor * it.1 as f64).abs() >= 1.0;
        if amounts.is_some_and(is_off) && (role == Mortgage || row.kind == Kind::Street) {
            let place = row.get(role).map_or(row.place, |cell| cell.place);
            sources.warn(place, format!("this is left out, because {why}"), "no key holds it");
        }
    }
}

/// The rents by their levels, up to the last that is more than a filler.
fn rents(row: &Record) -> Vec<Option<&Node>> {
    let is_filled = |&level: &usize| row.amount(Rent(level)).is_some();
    let last = (0..row.cells.len() + 6).rfind(is_filled).unwrap_or(0);
    (0..=last).map(|level| row.get(Rent(level))).collect()
}

fn street_rents(row: &Record, sources: &mut Sources) -> Option<Node> {
    let rents = rents(row);
    let place = rents.iter().flatten().next()?.place;
    let Some(gap) = rents.iter().position(Option::is_none) else {
        return Some(Node::list_at(rents.into_iter().flatten().cloned().collect(), place));
    };
    let message = format!("a rent is missing before or between these: `{}`", Rent(gap).name());
    let help = "a street has a bare rent, and then one for each of four houses before its hotel";
    Some(Node { value: sources.reject(place, message, help), place })
}

/// The rents of one of so many railways or utilities, by the number owned.
///
/// Sheets put them under whichever titles they have, so only their order counts.
pub(super) fn shared_rents(row: &Record, deeds: usize, sources: &mut Sources) -> Option<Node> {
    let mut cells = rents(row);
    cells.insert(1, row.get(GroupRent));
    let cells = cells.into_iter().flatten().filter(|it| !matches!(it.as_integer(), Some(0 | -1)));
    let mut rents: Vec<Node> = cells.cloned().collect();
    let (place, count) = (rents.first()?.place, rents.len());
    if rents.iter().any(Node::is_rejected) {
        return Some(Node { value: Value::Rejected, place });
    } else if count > deeds {
        // A last rent may be repeated to fill the columns, and a bare rent may precede the real ones.
        rents.dedup_by_key(|rent| rent.as_integer());
        let fall = rents.windows(2).rposition(|pair| pair[0].as_integer() > pair[1].as_integer());
        rents.drain(..fall.map_or(0, |at| at + 1).min(rents.len().saturating_sub(deeds)));
    }
    let rents = Node::list_at(rents, place);
    if rents.items().len() < count {
        let message = format!("the rents by the number owned are taken to be {}", rents.inline());
        sources.warn(place, message, "this row has more rents than its group has deeds");
    }
    Some(rents)
}
