//! The kinds of square that a spreadsheet may name.

use super::columns::key;
use crate::sheet::{has, words};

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
    /// It draws from the deck of this name.
    Cards(&'static str),
    Jail,
    GoToJail,
    Parking,
}

/// The first word of each is the one that messages offer.
#[rustfmt::skip]
const KINDS: [(Kind, &str); 13] = [
    (Kind::Street, "street property deed site properties"),
    (Kind::Railway, "railway railroad station rail railways railroads stations rr train transport"),
    (Kind::Utility, "utility utilities electriccompany waterworks"),
    (Kind::Tax, "tax taxes"),
    (Kind::Cards("chance"), "chance"),
    (Kind::Cards("chest"), "chest community cc"),
    (Kind::Start, "go start"),
    (Kind::Jail, "jail prison gaol visiting"),
    (Kind::GoToJail, "go_to_jail g2j"),
    (Kind::Parking, "free_parking parking"),
    (Kind::Plain, "plain blank empty none normal"),
    (Kind::Finish, "finish goal"),
    (Kind::Vague, "special corner other card cards action event ladder snake chute"),
];

impl Kind {
    /// The kind that a text says and no more, as `Chance 2`, `RailroadTile` and `Jail (visiting)` do.
    pub(super) fn named(text: &str) -> Option<Self> {
        const FILLER: &str = "square space tile field card cards free just in only directly the";
        let spelt = |key: &str| {
            let is_it = |word: &str| word.bytes().filter(|&byte| byte != b'_').eq(key.bytes());
            KINDS.iter().find(|(_, words)| words.split(' ').any(is_it)).map(|it| it.0)
        };
        let text = text.get(..text.len().min(60))?;
        let mut words = words(text.split('(').next().unwrap_or(text));
        words.retain(|word| {
            !word.starts_with(char::is_numeric) && !has(std::slice::from_ref(word), FILLER)
        });
        let kinds: Vec<Option<Self>> = words.iter().map(|word| spelt(word)).collect();
        let is_to_jail = ["goto", "to", "go"]
            .iter()
            .any(|go| words.concat().strip_prefix(go).and_then(spelt) == Some(Self::Jail));
        let run_together = [("communitychest", Self::Cards("chest")), ("justvisiting", Self::Jail)];
        spelt(&key(text))
            .or(is_to_jail.then_some(Self::GoToJail))
            .or(spelt(&words.concat()))
            .or(run_together.iter().find(|it| it.0 == words.concat()).map(|it| it.1))
            .or(kinds
                .first()
                .copied()
                .flatten()
                .filter(|first| kinds.iter().all(|it| *it == Some(*first))))
    }

    /// The same, or what the last word says, as in `Income Tax` and `North Station`.
    pub(super) fn of_name(name: &str) -> Option<Self> {
        let last = words(name.split('(').next().unwrap_or(name))
            .into_iter()
            .rfind(|word| !word.starts_with(char::is_numeric));
        let of_last = || {
            Self::named(&last?)
                .filter(|kind| matches!(kind, Self::Tax | Self::Railway | Self::Utility))
        };
        Self::named(name).or_else(of_last)
    }

    pub(super) fn names() -> impl Iterator<Item = &'static str> {
        KINDS
            .iter()
            .filter(|it| it.0 != Self::Vague)
            .filter_map(|(_, words)| words.split(' ').next())
    }

    /// The `kind` that a rules file gives a group of these. Streets need none.
    pub(super) fn of_group(self) -> Option<&'static str> {
        match self {
            Self::Railway => Some("railway"),
            Self::Utility => Some("utility"),
            _ => None,
        }
    }

    pub(super) fn is_deed(self) -> bool {
        matches!(self, Self::Street | Self::Railway | Self::Utility)
    }
}
