//! What each column of a board's spreadsheet holds, by the words people use.

use crate::rules::file::format;
use crate::rules::file::format::RulesShape;
use crate::sheet::is_currency;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Index,
    Name,
    Kind,
    Group,
    Colour,
    Price,
    Mortgage,
    HouseCost,
    HotelCost,
    /// At this level, or with one more than this owned.
    Rent(usize),
    /// All rents in one cell.
    Rents,
    /// Any other key of a square in the rules file.
    Key(&'static str),
    /// For people to read.
    Remark,
}

/// The first word of each is the one that messages offer.
#[rustfmt::skip]
const COLUMNS: [(Column, &str); 13] = [
    (Column::Index, "index at from # no nr num number pos position id idx squarenumber squareindex spacenumber"),
    (Column::Name, "name title label squarename spacename propertyname streetname"),
    (Column::Kind, "kind type category squaretype spacetype"),
    (Column::Group, "group set block colourgroup colorgroup colourset colorset"),
    (Column::Colour, "colour color"),
    (Column::Price, "price cost purchaseprice buyprice"),
    (Column::Mortgage, "mortgage mortgagevalue"),
    (Column::HouseCost, "house_cost housescost houseprice buildcost buildingcost costperhouse priceperhouse pricebuild"),
    (Column::HotelCost, "hotel_cost hotelprice"),
    (Column::Rents, "rents"),
    (Column::Key("pay"), "tax taxamount fee amount"),
    (Column::Key("jump_to"), "jump_to to goesto goto leadsto destination"),
    (Column::Remark, "notes note comment comments remark remarks description"),
];

/// A word as it is compared: `Light Blue`, `light-blue` and `LightBlue` are alike.
pub(super) fn key(text: &str) -> String {
    let mut key = text.to_lowercase();
    key.retain(char::is_alphanumeric);
    if key.is_empty() { text.to_owned() } else { key }
}

fn is_spelt(word: &str, key: &str) -> bool {
    word.bytes().filter(|&byte| byte != b'_').eq(key.bytes())
}

pub(super) fn look_up<T: Copy>(table: &[(T, &str)], key: &str) -> Option<T> {
    table
        .iter()
        .find(|(_, words)| words.split(' ').any(|word| is_spelt(word, key)))
        .map(|&(found, _)| found)
}

pub(super) fn first_words<T>(
    table: &'static [(T, &'static str)],
) -> impl Iterator<Item = &'static str> {
    table.iter().filter_map(|(_, words)| words.split(' ').next())
}

impl Column {
    pub(super) fn titled(title: &str) -> Option<Self> {
        if title.len() > 60 || !title.contains(|c: char| c.is_alphabetic() || c == '#') {
            return None;
        }
        // "Price (USD)" has a unit, and "Rent (1 house)" has none.
        let unit = title
            .split_once(['(', '['])
            .filter(|(_, unit)| is_currency(unit.to_lowercase().trim_end_matches([')', ']'])));
        let title = key(unit.map_or(title, |(title, _)| title));
        let own = || format::square_keys().find(|&own| is_spelt(own, &title));
        look_up(&COLUMNS, &title)
            .or_else(|| rent_level(&title).map(Self::Rent))
            .or_else(|| own().map(Self::Key))
    }

    pub(super) fn names() -> impl Iterator<Item = &'static str> {
        let rents = ["rent0", "rent1", "rent2", "rent3", "rent4", "rent_hotel"];
        first_words(&COLUMNS).chain(rents).chain(format::square_keys())
    }

    /// The shape of the key that it holds, if it holds one.
    pub(super) fn shape(self) -> Option<&'static RulesShape> {
        let Self::Key(name) = self else { return None };
        format::RULES.child("squares")?.child("0")?.child(name)
    }

    pub(super) fn is_money(self) -> bool {
        matches!(
            self,
            Self::Price | Self::Mortgage | Self::HouseCost | Self::HotelCost | Self::Rent(_)
        ) || matches!(self, Self::Key("pay" | "collect" | "pay_each" | "collect_each"))
    }
}

/// The level in a title such as `rent2`, `renthotel` or `2houses`.
fn rent_level(title: &str) -> Option<usize> {
    const LEVELS: [&str; 7] = [
        "0 base bare basic site",
        "1 one",
        "2 two",
        "3 three",
        "4 four",
        "5 hotel 1hotel ahotel",
        "6",
    ];
    if let [level @ b'1'..=b'4', b'h'] = title.as_bytes() {
        return Some(usize::from(level - b'0'));
    }
    ["rent", "house", "hotel"].iter().find(|&word| title.contains(word))?;
    let level = ["rent", "with", "houses", "house", "build"]
        .iter()
        .fold(title.to_owned(), |rest, word| rest.replace(word, ""));
    let level = if title == "rent" { "0" } else { &level };
    LEVELS.iter().position(|words| words.split(' ').any(|word| word == level))
}
