//! Pictures: the board as a heat map, and charts.

mod board;
mod charts;
mod element;
mod fit;
mod layout;
mod scale;
mod terminal;

pub(crate) use self::charts::{Curve, Whisker, columns, steps, whiskers};
pub(crate) use self::element::{Element, element};
use self::scale::Scale;
use crate::diagnose::{Diagnosis, SquareFit};
use crate::exact::Odds;
use crate::rules::{Action, Route, Rules};
use crate::simulate::Estimate;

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
    rules: &'a Rules,
    values: Vec<f64>,
    scale: Scale,
    /// What the colours show.
    caption: String,
    /// More about each square, for hover and focus. Empty if the value says it all.
    details: Vec<String>,
}

impl<'a> HeatMap<'a> {
    /// Coloured by exact odds, which were solved for these rules.
    pub fn of_odds(rules: &'a Rules, odds: &Odds) -> Self {
        let caption = match odds.after {
            Some(count) => format!(
                "Chance to be on each square after {}",
                crate::text::counted(count, odds.per.noun())
            ),
            None => format!("Share of {}s that end on each square", odds.per.noun()),
        };
        Self::of_shares(rules, odds.squares.iter().map(|square| square.probability), caption)
    }

    /// Coloured by simulated odds, which were estimated for these rules.
    pub fn of_estimate(rules: &'a Rules, estimate: &Estimate) -> Self {
        let caption =
            format!("Share of simulated {}s that end on each square", estimate.per.noun());
        Self::of_shares(rules, estimate.squares.iter().map(|square| square.probability), caption)
    }

    /// Coloured by how far a program's counts are from these rules.
    pub(crate) fn of_misfit(rules: &'a Rules, diagnosis: &Diagnosis) -> Self {
        let values = Self::for_each_square(rules, diagnosis.squares.iter().map(|square| square.z));
        let detail = |square: &SquareFit| {
            format!(
                "{:.4}% against {:.4}% by the rules",
                100.0 * square.observed,
                100.0 * square.expected
            )
        };
        let caption = "Standard errors below or above the rules".to_owned();
        Self {
            rules,
            scale: Scale::of_errors(&values),
            values,
            caption,
            details: diagnosis.squares.iter().map(detail).collect(),
        }
    }

    fn of_shares(rules: &'a Rules, shares: impl Iterator<Item = f64>, caption: String) -> Self {
        let values = Self::for_each_square(rules, shares);
        Self { rules, scale: Scale::of_shares(&values), values, caption, details: Vec::new() }
    }

    fn for_each_square(rules: &Rules, values: impl Iterator<Item = f64>) -> Vec<f64> {
        values.chain(std::iter::repeat(0.0)).take(rules.size()).collect()
    }

    /// The mean of each stretch of so many squares.
    fn means(&self, per_cell: usize) -> impl Iterator<Item = f64> {
        self.values
            .chunks(per_cell)
            .map(|stretch| stretch.iter().sum::<f64>() / stretch.len() as f64)
    }

    /// Where a square always sends the token.
    fn jump_from(&self, square: usize) -> Option<usize> {
        match self.rules.effects[square].action {
            Action::Stay => None,
            action => match self.rules.route(square as u32, action) {
                Route::To { square, .. } => Some(square as usize),
                Route::Jail => {
                    self.rules.jail.square.map(|jail| jail as usize).filter(|&jail| jail != square)
                }
                _ => None,
            },
        }
    }

    /// Each square's group colour. Groups that have none take turns with a few.
    fn group_colours(&self) -> Vec<Option<u32>> {
        const SPARE: [u32; 6] = [0xe69f00, 0xcc79a7, 0xd55e00, 0x009e73, 0x56b4e9, 0x777777];
        let mut colours = vec![None; self.rules.size()];
        for (group, spare) in self.rules.groups.iter().zip(SPARE.into_iter().cycle()) {
            group
                .squares
                .iter()
                .for_each(|&square| colours[square as usize] = Some(group.colour.unwrap_or(spare)));
        }
        colours
    }
}
