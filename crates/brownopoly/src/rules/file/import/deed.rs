//! The price and the rents in a spreadsheet's row.

use super::columns::Column;
use super::kind::Kind;
use super::reader::number;
use super::record::Record;
use crate::document::{Node, Sources, Value};
use crate::limits;
use crate::rules::HOTEL;
use crate::sheet::Notation;

/// Gives a square its price, and a street its rents.
pub(super) fn add(notation: &Notation, record: &Record, square: &mut Node, sources: &mut Sources) {
    let Some(price) = record.get(Column::Price) else {
        return sources.error(record.place, "this deed has no price", "put it in a column `price`");
    };
    square.set("price", price.clone());
    if record.kind() == Kind::Street {
        let (Some(rents), Some(_)) = (rents(notation, record, sources), record.get(Column::Group))
        else {
            let help = "fill in `group` and `rent`, or give the row another `kind`, such as `tax`";
            return sources.error(
                record.place,
                "a row with a price is a street, which needs a group and a rent",
                help,
            );
        };
        if let Some(bare) =
            rents.items().first().filter(|bare| bare.as_integer() > price.as_integer())
        {
            sources.warn(
                bare.place,
                "this rent is higher than the price",
                "check both, and put quotes round any number with a comma",
            );
        }
        square.set("rents", rents);
    }
    let fixed = [
        (
            Column::Mortgage,
            price.as_integer().map(|price| price / 2),
            "a mortgage is always half the price",
        ),
        (
            Column::HotelCost,
            record.get(Column::HouseCost).and_then(Node::as_integer),
            "a hotel always costs as much as a house",
        ),
    ];
    for (column, used, why) in fixed {
        if let (Some(cell), Some(used)) = (record.get(column), used)
            && cell
                .as_integer()
                .is_some_and(|given| given.abs_diff(used) > u64::from(column == Column::Mortgage))
        {
            sources.warn(cell.place, format!("this is left out, and {used} is used"), why);
        }
    }
}

pub(super) fn rents(notation: &Notation, record: &Record, sources: &mut Sources) -> Option<Node> {
    let mut levels: Vec<Option<Node>> =
        (0..=HOTEL.into()).map(|level| record.get(Column::Rent(level)).cloned()).collect();
    if let Some(Node { value: Value::Text(text), place }) = record.get(Column::Rents) {
        if levels.iter().any(Option::is_some) {
            sources.error(*place, "this row has rents in other columns too", "keep one form");
        }
        let text = text.trim_matches(['[', ']']).replace(", ", "/");
        let mark =
            ['/', ';', '|', ' ', ','].into_iter().find(|&mark| text.contains(mark)).unwrap_or('/');
        let items = text
            .split(mark)
            .map(str::trim)
            .filter(|item| !item.is_empty())
            .take(limits::GROUP_DEEDS + 1);
        levels = items.map(|item| Some(number(notation, item, *place, sources))).collect();
    }
    let is_given =
        |level: &Option<Node>| level.as_ref().is_some_and(|node| node.as_integer() != Some(0));
    // A railway's rents may stand under the number owned, from `rent1` on.
    if record.kind() != Kind::Street
        && matches!(&levels[..], [first, second, ..] if !is_given(first) && is_given(second))
    {
        levels.remove(0);
    }
    let count = levels.iter().rposition(is_given).map_or(1, |last| last + 1);
    let place = levels.iter().flatten().next()?.place;
    let Some(rents) = levels.into_iter().take(count).collect::<Option<Vec<Node>>>() else {
        sources.error(
            place,
            "a rent is missing before or between these",
            "fill them from `rent0` on, without a gap",
        );
        return Some(Node { value: Value::Rejected, place });
    };
    if let Some(pair) = rents
        .windows(2)
        .find(|pair| pair[1].as_integer().is_some() && pair[1].as_integer() < pair[0].as_integer())
    {
        sources.warn(
            pair[1].place,
            "this rent is lower than the one before it",
            "check it, and put quotes round any number with a comma",
        );
    }
    Some(Node { value: Value::List(rents), place })
}
