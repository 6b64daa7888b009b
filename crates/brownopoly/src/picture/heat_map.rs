//! A figure for each square, ready to be drawn.

use super::position::Pieces;
use super::scale::Scale;
use crate::diagnose::{Diagnosis, SquareFit};
use crate::error::Result;
use crate::game::{Position, Table};
use crate::ids::SquareId;
use crate::query::Odds;
use crate::rules::{EffectAction, Rules, named_colour};
use crate::simulate::Estimate;
use crate::text::{counted, printable};

/// The board itself, with each square coloured by a figure.
///
/// ```
/// use brownopoly::{HeatMap, OddsQuery, Rules};
///
/// let rules = Rules::preset("classic")?;
/// let map = HeatMap::of_odds(&rules, &OddsQuery::new(&rules).solve()?);
/// assert!(map.to_svg().contains("Boardwalk"));
/// # Ok::<(), brownopoly::Error>(())
/// ```
pub struct HeatMap<'a> {
    pub(super) rules: &'a Rules,
    pub(super) values: Vec<f64>,
    pub(super) scale: Scale,
    /// What the colours show.
    pub(super) caption: String,
    /// More about each square, for hover and focus. Empty if the value says it all.
    pub(super) details: Vec<String>,
    pub(super) pieces: Option<Pieces>,
}

impl<'a> HeatMap<'a> {
    /// Coloured by odds that were found for these rules.
    pub fn of_odds(rules: &'a Rules, odds: &Odds) -> Self {
        let caption = match odds.after {
            Some(count) => {
                format!("Chance to be on each square after {}", counted(count, odds.per.noun()))
            }
            None => format!("Share of {}s that end on each square", odds.per.noun()),
        };
        let caption = match odds.games {
            Some(games) => format!("{caption}, in {}", counted(games, "played game")),
            None => caption,
        };
        Self::of_shares(rules, odds.squares.iter().map(|square| square.probability), caption)
    }

    /// Coloured by simulated odds, which were estimated for these rules.
    pub fn of_estimate(rules: &'a Rules, estimate: &Estimate) -> Self {
        let caption =
            format!("Share of simulated {}s that end on each square", estimate.per.noun());
        Self::of_shares(rules, estimate.squares.iter().map(|square| square.probability), caption)
    }

    /// With the tokens, owners and buildings of a position.
    pub fn showing(self, position: &Position) -> Result<Self> {
        Ok(Self { pieces: Some(Pieces::new(self.rules, position)?), ..self })
    }

    /// With those of a game in progress under these rules.
    pub fn showing_table(self, table: &Table) -> Self {
        Self { pieces: Some(Pieces::of_table(table)), ..self }
    }

    /// Coloured by how far a program's counts are from these rules.
    pub fn of_misfit(rules: &'a Rules, diagnosis: &Diagnosis) -> Self {
        let values = Self::for_each_square(rules, diagnosis.squares.iter().map(|square| square.z));
        let detail = |square: &SquareFit| {
            format!(
                "{:.4}% against {:.4}% by the rules",
                100.0 * square.observed,
                100.0 * square.expected
            )
        };
        let caption = "Below or above the rules, in multiples of the usual chance error".to_owned();
        Self {
            rules,
            scale: Scale::of_errors(&values),
            values,
            caption,
            details: diagnosis.squares.iter().map(detail).collect(),
            pieces: None,
        }
    }

    fn of_shares(rules: &'a Rules, shares: impl Iterator<Item = f64>, caption: String) -> Self {
        let values = Self::for_each_square(rules, shares);
        Self {
            rules,
            scale: Scale::of_shares(&values),
            values,
            caption,
            details: Vec::new(),
            pieces: None,
        }
    }

    fn for_each_square(rules: &Rules, values: impl Iterator<Item = f64>) -> Vec<f64> {
        values.chain(std::iter::repeat(0.0)).take(rules.size()).collect()
    }

    /// The mean of each stretch of so many squares.
    pub(super) fn means(&self, per_cell: usize) -> impl Iterator<Item = f64> {
        self.values
            .chunks(per_cell)
            .map(|stretch| stretch.iter().sum::<f64>() / stretch.len() as f64)
    }

    /// Where a square always sends the token.
    pub(super) fn jump_from(&self, square: usize) -> Option<usize> {
        let from = SquareId::new(square);
        let is_the_jail = self.rules.effects[from].action == EffectAction::GoToJail
            && self.rules.jail.square == Some(from);
        self.rules.destination(from).filter(|_| !is_the_jail).map(SquareId::index)
    }

    /// What a square does, in a few words. Empty if it does nothing.
    pub(super) fn note(&self, square: usize) -> String {
        self.rules.square_in_words(SquareId::new(square)).join(", ")
    }

    pub(super) fn has_unvisited_square(&self) -> bool {
        self.values.iter().any(|&value| self.scale.step(value).is_none())
    }

    /// Each group's name and colour. Those that have none, and are not named after one, take turns with a few.
    pub(super) fn groups(&self) -> impl Iterator<Item = (&str, u32)> {
        const SPARE: [u32; 6] = [0xe69f00, 0xcc79a7, 0xd55e00, 0x009e73, 0x56b4e9, 0x777777];
        let groups = self.rules.groups.iter().zip(SPARE.into_iter().cycle());
        groups.map(|(group, spare)| {
            (group.name.as_str(), group.colour.or(named_colour(&group.name)).unwrap_or(spare))
        })
    }

    /// Each square's group colour.
    pub(super) fn group_colours(&self) -> Vec<Option<u32>> {
        let mut colours = vec![None; self.rules.size()];
        for (group, (_, colour)) in self.rules.groups.iter().zip(self.groups()) {
            for square in &group.squares {
                colours[square.index()] = Some(colour);
            }
        }
        colours
    }

    /// Empty if the square has none.
    pub(super) fn name(&self, square: usize) -> String {
        printable(&self.rules.squares[SquareId::new(square)].name).trim().to_owned()
    }
}
