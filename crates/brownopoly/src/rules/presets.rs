//! The rules files that are built in.

use serde::Serialize;

/// A rules file that is built in.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Preset {
    /// The name that loads it.
    pub name: &'static str,
    /// What the game is, in a line.
    pub about: &'static str,
    #[serde(skip)]
    pub(super) text: &'static str,
}

macro_rules! preset {
    ($name:literal, $about:literal) => {
        Preset {
            name: $name,
            about: $about,
            text: include_str!(concat!("../../presets/", $name, ".toml")),
        }
    };
}

impl Preset {
    /// Every preset.
    pub fn all() -> &'static [Self] {
        &[
            preset!("brownopoly", "The 2001 LSU contest game, on an inferred board of 24 squares"),
            preset!("euler84", "Project Euler problem 84: 40 squares, two decks and no money"),
            preset!("classic", "The classic property game on the US board, since 2008"),
            preset!("classic-pre2008", "The same with the older taxes and cards"),
            preset!("classic-uk", "The same on the London board"),
            preset!("snakes-and-ladders", "A race of 100 squares with an exact finish"),
        ]
    }

    pub(super) fn find(name: &str) -> Option<&'static Self> {
        Self::all().iter().find(|preset| preset.name == name)
    }
}
