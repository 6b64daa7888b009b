//! What each column of a board's spreadsheet holds, by the words of its title.

use crate::document::Shape;
use crate::loader::format;
use crate::sheet::{has, words};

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
    /// At this level, or with about so many owned.
    Rent(usize),
    /// The bare rent of a whole group.
    GroupRent,
    /// All rents in one cell.
    Rents,
    Tax,
    /// The tax of a tax square, and nothing on any other.
    Amount,
    /// Any other key of a square in the rules file.
    Key(&'static str),
    /// For people to read.
    Remark,
    /// A title such as "space", whose cells have to show whether it is an index, a name or a kind.
    Square,
}

use Column::*;

/// What users call each, to set it or when they are told of it.
#[rustfmt::skip]
const ROLES: [(Column, &str); 20] = [
    (Index, "index"), (Name, "name"), (Kind, "kind"), (Group, "group"), (Colour, "colour"), (Price, "price"),
    (Mortgage, "mortgage"), (HouseCost, "house_cost"), (HotelCost, "hotel_cost"), (Rent(0), "rent0"),
    (Rent(1), "rent1"), (Rent(2), "rent2"), (Rent(3), "rent3"), (Rent(4), "rent4"), (Rent(5), "rent_hotel"),
    (GroupRent, "rent_group"), (Rents, "rents"), (Tax, "tax"), (Amount, "amount"), (Remark, "ignore"),
];

const RENT: &str = "rent rents rental toll multiplier";
const HOUSE: &str = "house houses home homes build building buildings upgrade h";
const HOTEL: &str = "hotel hotels";
const OWNED: &str = "owned station stations railroad railroads railways utility utilities";
const COST: &str = "price cost costs value buy purchase";
const GROUP: &str =
    "group set suite block series family monopoly district neighborhood neighbourhood";
const COLOUR: &str = "colour color";
const PLACE: &str = "index position pos at from location idx order";
const NUMBER: &str = "number no nr num id";
const SQUARE: &str = "square space tile field cell property street deed key";
/// With any of these, a title is about something that the rules do not have.
const OTHER: &str = "size count max min total is has x y k thousands millions unmortgage sell image icon owner current";
const MISS: &str = "miss missed skip skipped lose lost wait";
const AGAIN: &str = "again extra another";
const TURN: &str = "turn turns";
const FILLER: &str =
    "of to the per with for a an in board base basic bare site land level amount usd eur gbp";
/// These give no role beside a word that is unknown, as in `pawn value` and `entry fee`.
const VAGUE: &str = "value fee fine given gain received bonus set block series family class label at from order number no id home build key field cell";
const LEVELS: [&str; 7] =
    ["0 zero", "1 one single", "2 two double", "3 three triple", "4 four quadruple", "5 five", "6"];
#[rustfmt::skip]
const PLAIN: [(Column, &str); 12] = [
    (Key("collect"), "given gain received reward bonus"), (Tax, "tax fee fine"), (Price, COST), (Colour, COLOUR), (Group, GROUP), (Kind, "kind type category class"),
    (Name, "name title label"), (Remark, "notes note comment comments remark remarks description"),
    (Key("jump_to"), "goes goto leads dest destination"), (Index, PLACE), (Index, NUMBER), (Square, SQUARE),
];

/// A word as it is compared: `Light Blue`, `light-blue` and `LightBlue` are alike.
pub(super) fn key(text: &str) -> String {
    let mut key = text.to_lowercase();
    key.retain(char::is_alphanumeric);
    if key.is_empty() { text.to_owned() } else { key }
}

/// The known word that is `word`, or else one that starts alike and is a single slip away.
pub(super) fn respelt<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let known = known.filter(|known| word.starts_with(&known[..1]));
    let slips = known.map(|known| (strsim::osa_distance(word, known), known));
    slips.min_by_key(|it| it.0).filter(|it| it.0 <= usize::from(word.len() > 3)).map(|it| it.1)
}

fn vocabulary() -> impl Iterator<Item = &'static str> {
    let lists = [RENT, HOUSE, HOTEL, OWNED, FILLER, "mortgage full"].into_iter().chain(LEVELS);
    lists.chain(PLAIN.map(|(_, list)| list)).flat_map(|list| list.split(' '))
}

/// The known words that are run together in one such as `housecost`.
fn unglued(word: &str) -> Option<Vec<String>> {
    if vocabulary().any(|known| known == word) {
        return Some(vec![word.to_owned()]);
    }
    vocabulary().filter(|known| known.len() > 1).find_map(|known| {
        Some([vec![known.to_owned()], unglued(word.strip_prefix(known)?)?].concat())
    })
}

impl Column {
    /// What a title says, and how far to doubt that: twice for each word that is not understood.
    pub(super) fn titled(title: &str) -> Option<(Self, usize)> {
        if let Some(column) = Self::called(title).or((title == "#").then_some(Index)) {
            return Some((column, usize::from(title == "#")));
        }
        let words = words(title.get(..title.len().min(60))?).into_iter();
        let mut words = Vec::from_iter(words.flat_map(|word| unglued(&word).unwrap_or(vec![word])));
        let unknown = words.iter().filter(|word| vocabulary().all(|known| known != *word)).count();
        // A unit in brackets leaves no doubt, and may be any word.
        if unknown > usize::from(title.contains('(')) {
            words.retain(|word| VAGUE.split(' ').all(|vague| vague != word));
        }
        let says = |list| has(&words, list);
        if words.len() > 6 || says(OTHER) {
            return None;
        }
        let level = LEVELS.iter().position(|level| says(level));
        let column = match level {
            _ if says("mortgage") => Mortgage,
            _ if says(MISS) && says(TURN) => Key("miss_turns"),
            _ if says(AGAIN) && (says(TURN) || says("roll throw spin")) => Key("roll_again"),
            None | Some(1) if says(COST) && !says(RENT) && says(HOUSE) => HouseCost,
            None | Some(1) if says(COST) && !says(RENT) && says(HOTEL) => HotelCost,
            _ if says(HOTEL) || (level.is_none() && says(RENT) && says("h")) => Rent(5),
            Some(at) if says(HOUSE) || says(OWNED) || (says(RENT) && !says("double")) => Rent(at),
            _ if says(RENT) && (says(GROUP) || says(COLOUR) || says("m full double")) => GroupRent,
            _ if says(RENT) && says("with") && says(HOUSE) && !says("no") => Rent(1),
            _ if says(RENT) => Rent(0),
            _ if says(HOUSE) && !says(NUMBER) && !says("h") => HouseCost,
            _ if words == ["to"] || words == ["go", "to"] => Key("jump_to"),
            _ if says("forward forwards") || words == ["move"] => Key("move_by"),
            _ if says(COLOUR) && (says(GROUP) || says("name")) => Group,
            _ => PLAIN.iter().find(|(_, list)| says(list))?.0,
        };
        let is_weak = (column == Index && !says(PLACE)) || (column == Group && says(PLACE));
        let is_weak = is_weak || column == Square || (column == Price && says("value"));
        Some((column, 2 * unknown + usize::from(is_weak)))
    }

    /// What a title would say if its misspelt words were right, as `Hous cost` and `1 hosue` would.
    pub(super) fn respelt(title: &str) -> Option<Self> {
        let words = words(title.get(..title.len().min(60))?);
        let mended = words.iter().map(|word| respelt(word, vocabulary()));
        let mended = mended.collect::<Option<Vec<&str>>>().filter(|mended| *mended != words)?;
        Self::titled(&mended.join(" ")).map(|it| it.0).filter(|&it| it != Square)
    }

    /// The column whose role has just this name.
    fn called(role: &str) -> Option<Self> {
        let role = key(role.get(..role.len().min(60))?);
        let is_it = |name: &str| name.bytes().filter(|&byte| byte != b'_').eq(role.bytes());
        let of_rules = || format::square_keys().find(|&own| own != "at" && is_it(own)).map(Key);
        ROLES.iter().find(|(_, name)| is_it(name)).map(|it| it.0).or_else(of_rules)
    }

    pub(super) fn roles() -> impl Iterator<Item = &'static str> {
        let is_new = |own: &&str| matches!(Self::called(own), Some(Key(_)));
        ROLES.map(|(_, name)| name).into_iter().chain(format::square_keys().filter(is_new))
    }

    /// The shape of the key that it holds, if it holds one.
    pub(super) fn shape(self) -> Option<&'static Shape> {
        let Key(name) = self else { return None };
        format::RULES.child("squares")?.child("0")?.child(name)
    }

    /// Whether it tells which square a row is about.
    pub(super) fn is_label(self) -> bool {
        matches!(self, Index | Name | Kind | Square)
    }

    pub(super) fn is_of_deeds(self) -> bool {
        self == Price || self.is_rent()
    }

    pub(super) fn is_rent(self) -> bool {
        matches!(self, Rent(_) | GroupRent | Rents)
    }

    pub(super) fn is_money(self) -> bool {
        matches!(self, Price | Mortgage | HouseCost | HotelCost | Rent(_) | GroupRent | Tax)
            || matches!(self, Amount | Key("pay" | "collect" | "pay_each" | "collect_each"))
    }

    pub(super) fn name(self) -> &'static str {
        let role = ROLES.iter().find(|role| role.0 == self).map_or("a seventh rent", |it| it.1);
        if let Key(name) = self { name } else { role }
    }
}
