//! The choices that a kit has.

use serde::{Deserialize, Serialize};

/// A size of paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
    /// 297 by 420 mm.
    A3,
}

/// A part of a kit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Part {
    /// The title page and the rule sheet.
    Rules,
    /// A card for each deed.
    Deeds,
    /// The decks and the characters.
    Cards,
    /// The sheets that make up the board.
    Board,
    /// The notes.
    Money,
    /// Tokens, buildings, tracks for counters, and unusual dice.
    Tokens,
}

impl Paper {
    pub(super) fn millimetres(self) -> [f32; 2] {
        match self {
            Self::A4 => [210.0, 297.0],
            Self::Letter => [215.9, 279.4],
            Self::A3 => [297.0, 420.0],
        }
    }

    pub(crate) fn name(self) -> &'static str {
        ["A4", "Letter", "A3"][self as usize]
    }
}

impl Part {
    /// In the order of the pages, where those that are printed on both sides come first.
    pub(super) const ALL: [Self; 6] =
        [Self::Rules, Self::Deeds, Self::Cards, Self::Board, Self::Money, Self::Tokens];

    pub(crate) fn title(self) -> &'static str {
        ["Rules", "Deeds", "Cards", "Board", "Money", "Tokens"][self as usize]
    }

    pub(crate) fn has_two_sides(self) -> bool {
        matches!(self, Self::Rules | Self::Deeds | Self::Cards)
    }
}
