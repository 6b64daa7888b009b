//! What a printed kit and one for Tabletop Simulator are both made from.

use std::collections::BTreeSet;

use super::board::Board;
use super::cards::Cards;
use super::fonts::{FontData, Fonts};
use super::pieces::Pieces;
use super::typeset::Setter;
use crate::error::{Error, Hint, Result};
use crate::limits;
use crate::rules::Rules;
use crate::text::{all_listed, grouped, printable};

pub(super) const SHORTEN: &str = "Shorter names and texts would help";

pub(super) struct Workshop {
    /// With their pictures.
    pub(super) rules: Rules,
    pub(super) setter: Setter,
    /// What the designer should know, in sentences.
    pub(super) notes: Vec<String>,
}

impl Workshop {
    pub(super) fn new(rules: &Rules, fonts: &[(String, FontData)]) -> Result<Self> {
        let characters = rules.scripts.as_ref().map_or(0, |it| it.characters.len() as u64);
        let cards = rules.decks.iter().map(|deck| u64::from(deck.size())).sum::<u64>() + characters;
        let sizes = [
            (rules.size() as u64, limits::PRINTED_SQUARES as u64, "squares"),
            (cards, limits::PRINTED_CARDS, "cards"),
            (rules.players() as u64, limits::SEATS as u64, "players"),
        ];
        if let Some((count, most, what)) = sizes.into_iter().find(|it| it.0 > it.1) {
            let (count, most) = (grouped(count), grouped(most));
            return Err(Error::too_large(format!(
                "a kit takes at most {most} {what}, and this game has {count}"
            )));
        }
        let within = |so_far: usize, (subject, rule): (String, String)| {
            Some(so_far + subject.len() + rule.len()).filter(|&it| it <= limits::PRINTED_CHARACTERS)
        };
        if rules.rules_with_subjects().try_fold(0, within).is_none() {
            let most = grouped(limits::PRINTED_CHARACTERS as u64);
            return Err(Error::too_large(format!(
                "the rules of all squares and cards may take {most} bytes in words"
            )));
        }
        let paths =
            BTreeSet::from_iter(rules.source.pictures.all.values().map(|it| printable(&it.path)));
        // So that nobody hands on a picture of theirs unawares.
        let notes = (!paths.is_empty())
            .then(|| format!("The kit holds the pictures {}.", all_listed(paths)));
        Ok(Self {
            rules: rules.with_pictures()?,
            setter: Setter::new(Fonts::new(fonts)?),
            notes: Vec::from_iter(notes),
        })
    }

    pub(super) fn cards(&self, bleed: f32) -> Cards<'_> {
        Cards { setter: &self.setter, rules: &self.rules, bleed }
    }

    pub(super) fn pieces(&self) -> Pieces<'_> {
        Pieces { setter: &self.setter, rules: &self.rules }
    }

    pub(super) fn board(&mut self, centimetres: f64) -> Result<Board> {
        let [least, most] = [limits::LEAST_BOARD_CM, limits::BOARD_CM];
        if !(f64::from(least)..=f64::from(most)).contains(&centimetres) {
            return Err(Error::input(format!("a board is from {least} to {most} cm wide")));
        }
        let board = Board::new(&self.setter, &self.rules, 10.0 * centimetres as f32);
        self.setter.fonts.check()?;
        self.check("A wider board or shorter names would help")
            .map_err(|it| it.with_hint(Hint::Give("board_cm")))?;
        Ok(board)
    }

    /// Checks all text since the last time.
    pub(super) fn check(&mut self, advice: &str) -> Result<()> {
        self.notes.extend(self.setter.check(advice)?);
        Ok(())
    }
}
