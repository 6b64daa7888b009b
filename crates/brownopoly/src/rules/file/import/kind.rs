//! The kinds of square that a spreadsheet may name.

use super::columns::{first_words, key, look_up};
use crate::sheet::words;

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
    (Kind::Plain, "plain blank empty none normal"),
    (Kind::Finish, "finish goal"),
    (Kind::Vague, "special corner other card action ladder snake chute"),
];

impl Kind {
    pub(super) fn named(text: &str) -> Option<Self> {
        look_up(&KINDS, &key(text))
    }

    /// The kind that a square's name gives it, as `Chance 2`, `Jail (visiting)` and `Income Tax` do.
    pub(super) fn of_name(name: &str) -> Option<Self> {
        let words = words(name.split('(').next().unwrap_or(name));
        let is_tax = words.last().is_some_and(|word| word == "tax");
        if is_tax { Some(Self::Tax) } else { Self::named(&words.concat()) }
    }

    pub(super) fn names() -> impl Iterator<Item = &'static str> {
        first_words(&KINDS)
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
