//! Numbers that say which square, deed, group, deck or seat is meant, as types that cannot be mixed up.

use std::fmt;

use serde::{Deserialize, Serialize};

macro_rules! id {
    ($(#[$about:meta])* $name:ident($integer:ty)) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize)]
        pub(crate) struct $name($integer);

        impl $name {
            /// `index` is within the limits of the rules, so it fits.
            #[inline(always)]
            pub(crate) const fn new(index: usize) -> Self {
                Self(index as $integer)
            }

            #[inline(always)]
            pub(crate) const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl From<usize> for $name {
            #[inline(always)]
            fn from(index: usize) -> Self {
                Self::new(index)
            }
        }

        impl From<$name> for usize {
            #[inline(always)]
            fn from(id: $name) -> Self {
                id.index()
            }
        }
    };
}

id! {
    /// A square, counted along the board from 0.
    SquareId(u32)
}
id! {
    /// A deed, counted along the board from 0. Squares that cannot be owned are skipped.
    DeedId(u32)
}
id! {
    /// A group, in the order of their first squares.
    GroupId(u32)
}
id! {
    /// A deck, in the order of the rules file.
    DeckId(u32)
}
id! {
    /// An effect `choose`, in the order in which they were read.
    ChoiceId(u32)
}
id! {
    /// A counter, in the order of the rules file.
    CounterId(u16)
}
id! {
    /// A character, in the order of the rules file.
    CharacterId(u16)
}
id! {
    /// The dice of a `use_dice`, in the order in which they were read.
    DiceId(u32)
}
id! {
    /// A place in the order of play, from 0.
    Seat(u16)
}

impl SquareId {
    /// Where salary is paid, and where tokens start unless the rules say otherwise.
    pub(crate) const START: Self = Self(0);
}

impl Seat {
    pub(crate) const FIRST: Self = Self(0);

    /// The seats from the first, round the table.
    pub(crate) fn in_order(players: usize) -> impl Iterator<Item = Self> + Clone {
        (0..players).map(Self::new)
    }

    /// What messages call the player: they count from 1.
    pub(crate) fn number(self) -> usize {
        self.index() + 1
    }
}

impl fmt::Display for SquareId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}
