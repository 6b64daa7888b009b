//! The rules files that are built in.

use serde::Serialize;

use crate::text::{nearest, suggestion};

/// A rules file that is built in.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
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
            preset!("classic-short", "Its official short game: dealt deeds, and the richest wins"),
            preset!("classic-speed", "The classic game with the speed die"),
            preset!("classic-pre2008", "The classic game with the older taxes and cards"),
            preset!("classic-uk", "The classic game on the London board, in its older edition"),
            preset!("snakes-and-ladders", "A race of 100 squares with an exact finish"),
            preset!("goose", "The Game of the Goose, in which tokens block and free each other"),
            preset!("ur", "The Royal Game of Ur, with seven tokens each and Finkel's rules"),
            preset!("ludo", "Ludo by the English rules: four tokens each, and blocks"),
            preset!("mensch", "Mensch ärgere dich nicht, where a six has to enter a token"),
            preset!("pig", "Pig: throw again and risk the pot, or hold, until you have 100 points"),
        ]
    }

    /// Help for a name that is no preset's.
    pub(super) fn suggestion(name: &str) -> String {
        const OTHER_NAMES: [(&str, &str); 8] = [
            ("royal-game-of-ur", "ur"),
            ("game-of-ur", "ur"),
            ("mensch-aergere-dich-nicht", "mensch"),
            ("monopoly", "classic"),
            ("monopoly-uk", "classic-uk"),
            ("game-of-the-goose", "goose"),
            ("london", "classic-uk"),
            ("chutes-and-ladders", "snakes-and-ladders"),
        ];
        let own_names = Self::all().iter().map(|preset| preset.name);
        let meant = nearest(name, own_names.clone().chain(OTHER_NAMES.map(|(other, _)| other)));
        match OTHER_NAMES.into_iter().find(|&(other, _)| Some(other) == meant) {
            Some((_, preset)) => format!("did you mean `{preset}`?"),
            None => suggestion(name, own_names),
        }
    }

    pub(super) fn find(name: &str) -> Option<&'static Self> {
        Self::all().iter().find(|preset| preset.name == name)
    }
}
