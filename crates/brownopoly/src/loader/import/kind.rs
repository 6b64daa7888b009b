//! The kinds of square that a spreadsheet may name.

use super::columns::key;
use crate::sheet::{starts_with_a_digit, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Plain,
    /// A word such as "corner", which leaves it to the row's other cells.
    Vague,
    Start,
    Finish,
    Street,
    Railway,
    Utility,
    Tax,
    /// A square that draws from the deck of this name.
    Cards(&'static str),
    Jail,
    GoToJail,
    Parking,
}

const FILLER: &str = "square space tile field card cards free just in only directly the collect";
/// The first word of each is the one that messages offer.
#[rustfmt::skip]
const KINDS: [(Kind, &str); 13] = [
    (Kind::Street, "street property deed site properties"),
    (Kind::Railway, "railway railroad station rail railways railroads stations rr train transport"),
    (Kind::Utility, "utility utilities electriccompany waterworks"),
    (Kind::Tax, "tax taxes"),
    (Kind::Cards("chance"), "chance"),
    (Kind::Cards("chest"), "chest community cc communitychest"),
    (Kind::Start, "go start"),
    (Kind::Jail, "jail prison gaol visiting justvisiting"),
    (Kind::GoToJail, "go_to_jail g2j"),
    (Kind::Parking, "free_parking parking"),
    (Kind::Plain, "plain blank empty none normal"),
    (Kind::Finish, "finish goal"),
    (Kind::Vague, "special corner other card cards action event ladder snake chute"),
];

pub(super) fn is_kind(text: &str) -> bool {
    Kind::named(text).is_some()
}

impl Kind {
    /// The kind that a text says and no more, as `Chance 2`, `RailroadTile` and `Jail (visiting)` do.
    pub(super) fn named(text: &str) -> Option<Self> {
        let spelt = |key: &str| {
            let is_it = |word: &str| word.bytes().filter(|&byte| byte != b'_').eq(key.bytes());
            KINDS.iter().find(|(_, words)| words.split(' ').any(is_it)).map(|it| it.0)
        };
        let text = text.get(..text.len().min(60))?;
        let mut words = words(text.split('(').next().unwrap_or(text));
        words.retain(|it| !starts_with_a_digit(it) && FILLER.split(' ').all(|filler| filler != it));
        let joined = words.concat();
        let leads_to_jail = |go| joined.strip_prefix(go).and_then(spelt) == Some(Self::Jail);
        let to_jail = ["goto", "to", "go"].into_iter().any(leads_to_jail).then_some(Self::GoToJail);
        let of_all = words.iter().map(|word| spelt(word)).reduce(|a, b| a.filter(|_| a == b));
        spelt(&key(text)).or(to_jail).or(spelt(&joined)).or(of_all.flatten())
    }

    /// The kind that a name says, if only by its last word, as in `Income Tax` and `North Station`.
    pub(super) fn of_name(name: &str) -> Option<Self> {
        let words = words(name.split('(').next().unwrap_or(name));
        let last = words.iter().rfind(|word| !word.starts_with(char::is_numeric));
        let is_telling = |kind: &Self| matches!(kind, Self::Tax | Self::Railway | Self::Utility);
        Self::named(name).or_else(|| Self::named(last?).filter(is_telling))
    }

    pub(super) fn names() -> impl Iterator<Item = &'static str> {
        let kinds = KINDS.iter().filter(|it| it.0 != Self::Vague);
        kinds.filter_map(|(_, words)| words.split(' ').next())
    }

    pub(super) fn words() -> impl Iterator<Item = &'static str> {
        KINDS.iter().filter(|it| it.0 != Self::Vague).flat_map(|it| it.1.split(' '))
    }

    /// The `kind` that a rules file gives a group of these. Streets need none.
    pub(super) fn of_group(self) -> Option<&'static str> {
        let kinds = [(Self::Railway, "railway"), (Self::Utility, "utility")];
        kinds.into_iter().find(|it| it.0 == self).map(|it| it.1)
    }

    pub(super) fn is_deed(self) -> bool {
        matches!(self, Self::Street | Self::Railway | Self::Utility)
    }
}
