//! What each column of a board's spreadsheet holds, and each kind of square, by the words people use.

use crate::rules::file::format;
use crate::sheet::{DELIMITERS, Row, Rows, TITLE_ROWS};
use crate::text::folded;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Plain,
    Start,
    Street,
    Railway,
    Utility,
    Tax,
    /// It draws from the deck of this name.
    Cards(&'static str),
    Jail,
    GoToJail,
    Parking,
}

/// The first word of each is the one that messages offer.
#[rustfmt::skip]
const COLUMNS: [(Column, &str); 12] = [
    (Column::Index, "index at # no nr num number pos position id idx squarenumber squareindex spacenumber"),
    (Column::Name, "name title label squarename spacename propertyname streetname"),
    (Column::Kind, "kind type category squaretype spacetype"),
    (Column::Group, "group set block colourgroup colorgroup colourset colorset"),
    (Column::Colour, "colour color"),
    (Column::Price, "price cost purchaseprice buyprice"),
    (Column::Mortgage, "mortgage mortgagevalue"),
    (Column::HouseCost, "house_cost houseprice buildcost buildingcost costperhouse priceperhouse pricebuild"),
    (Column::HotelCost, "hotel_cost hotelprice"),
    (Column::Rents, "rents"),
    (Column::Key("pay"), "tax taxamount fee"),
    (Column::Remark, "notes note comment comments remark remarks description"),
];

#[rustfmt::skip]
const KINDS: [(Kind, &str); 11] = [
    (Kind::Street, "street property deed site"),
    (Kind::Railway, "railway railroad station rail railways railroads stations"),
    (Kind::Utility, "utility utilities"),
    (Kind::Tax, "tax"),
    (Kind::Cards("chance"), "chance"),
    (Kind::Cards("chest"), "chest communitychest community"),
    (Kind::Start, "go start"),
    (Kind::Jail, "jail prison gaol justvisiting injail jailjustvisiting injailjustvisiting"),
    (Kind::GoToJail, "go_to_jail gotoprison gotogaol"),
    (Kind::Parking, "free_parking parking"),
    (Kind::Plain, "plain blank empty none normal corner special other card action"),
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

fn look_up<T: Copy>(table: &[(T, &str)], key: &str) -> Option<T> {
    table
        .iter()
        .find(|(_, words)| words.split(' ').any(|word| is_spelt(word, key)))
        .map(|&(found, _)| found)
}

fn first_words<T>(table: &'static [(T, &'static str)]) -> impl Iterator<Item = &'static str> {
    table.iter().filter_map(|(_, words)| words.split(' ').next())
}

impl Kind {
    pub(super) fn named(text: &str) -> Option<Self> {
        look_up(&KINDS, &key(text))
    }

    pub(super) fn names() -> impl Iterator<Item = &'static str> {
        first_words(&KINDS)
    }

    pub(super) fn is_deed(self) -> bool {
        matches!(self, Self::Street | Self::Railway | Self::Utility)
    }
}

impl Column {
    fn titled(title: &str) -> Option<Self> {
        if title.len() > 60 || !title.contains(|c: char| c.is_alphabetic() || c == '#') {
            return None;
        }
        // "Price (USD)" has a unit, and "Rent (1 house)" has none.
        let unit = title.split_once(['(', '[']).filter(|(_, unit)| {
            !unit.contains(char::is_numeric)
                && unit.chars().filter(|c| c.is_alphabetic()).count() <= 3
                && !folded(unit).contains("set")
        });
        let title = key(unit.map_or(title, |(title, _)| title));
        let own = || format::square_keys().find(|&own| is_spelt(own, &title) && own != "repairs");
        look_up(&COLUMNS, &title)
            .or_else(|| rent_level(&title).map(Self::Rent))
            .or_else(|| own().map(Self::Key))
    }

    pub(super) fn names() -> impl Iterator<Item = &'static str> {
        let rents = ["rent0", "rent1", "rent2", "rent3", "rent4", "rent_hotel"];
        first_words(&COLUMNS).chain(rents).chain(format::square_keys())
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
    const LEVELS: [&str; 6] =
        ["0 base bare basic site", "1 one", "2 two", "3 three", "4 four", "5 hotel 1hotel ahotel"];
    ["rent", "house", "hotel"].iter().find(|&word| title.contains(word))?;
    let level = ["rent", "with", "houses", "house", "build"]
        .iter()
        .fold(title.to_owned(), |rest, word| rest.replace(word, ""));
    let level = if title == "rent" { "0" } else { &level };
    LEVELS.iter().position(|words| words.split(' ').any(|word| word == level))
}

/// The row that names the columns.
pub(super) struct Header {
    pub(super) row: Row,
    pub(super) delimiter: u8,
    /// One for each cell.
    pub(super) columns: Vec<Option<Column>>,
}

impl Header {
    /// Of the first rows under each delimiter, the one that names the most columns.
    pub(super) fn find(text: &str) -> Option<Self> {
        let head = &text[..text.floor_char_boundary(1 << 16)];
        let starts = [0].into_iter().chain(head.match_indices('\n').map(|(at, _)| at + 1));
        // Each line is tried afresh, so that a quote in a title cannot swallow the header.
        let starts = starts.filter(|&at| !head[at..].starts_with('\n')).take(TITLE_ROWS + 1);
        let headers = starts.flat_map(|start| {
            DELIMITERS.into_iter().rev().filter_map(move |delimiter| {
                Self::of(Rows::new(head, start, delimiter).next()?, delimiter)
            })
        });
        let named = |header: &Self| header.columns.iter().flatten().count();
        headers.reduce(|best, next| if named(&next) > named(&best) { next } else { best })
    }

    fn of(row: Row, delimiter: u8) -> Option<Self> {
        let mut columns: Vec<_> = row.cells.iter().map(|cell| Column::titled(&cell.text)).collect();
        // These words mean whichever of the name and the index no other column gives.
        for (at, cell) in row.cells.iter().enumerate() {
            if ["square", "space", "property", "street", "tile", "field"]
                .contains(&key(&cell.text).as_str())
            {
                columns[at] = [Column::Name, Column::Index]
                    .into_iter()
                    .find(|&it| !columns.contains(&Some(it)));
            }
        }
        if !columns.contains(&Some(Column::Group)) {
            columns
                .iter_mut()
                .filter(|it| **it == Some(Column::Colour))
                .for_each(|it| *it = Some(Column::Group));
        }
        let header = Self { row, delimiter, columns };
        let is_header =
            [Column::Index, Column::Name, Column::Kind].into_iter().any(|it| header.has(it));
        // A square's row may hold such a word too, as in `1,Mill Lane,street,60`.
        let named = header.columns.iter().flatten().count();
        let numbers = header.row.filled().filter(|cell| {
            cell.text.starts_with(char::is_numeric) && !cell.text.contains(char::is_alphabetic)
        });
        let is_square = numbers.count() >= named
            || (named == 1 && header.row.filled().any(|cell| Kind::named(&cell.text).is_some()));
        (is_header && !is_square && header.row.fault.is_none()).then_some(header)
    }

    pub(super) fn has(&self, column: Column) -> bool {
        self.columns.contains(&Some(column))
    }
}
