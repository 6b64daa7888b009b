//! A figure for each square, ready to be drawn.

use super::layout::{Cell, Layout};
use super::places::owner;
use super::position::{Pieces, SEAT_COLOURS};
use super::scale::Scale;
use crate::diagnose::Diagnosis;
use crate::error::Result;
use crate::game::{Position, Table};
use crate::ids::{Seat, SquareId};
use crate::query::Odds;
use crate::rules::{EffectAction, Group, Rules, named_colour};
use crate::simulate::Estimate;
use crate::text::{counted, percent, printable};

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
    /// Each square's group colour.
    pub(super) bands: Vec<Option<u32>>,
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
        Self::new(rules, odds.squares.iter().map(|it| it.probability), Scale::of_shares, caption)
    }

    /// Coloured by simulated odds, which were estimated for these rules.
    pub fn of_estimate(rules: &'a Rules, estimate: &Estimate) -> Self {
        let caption =
            format!("Share of simulated {}s that end on each square", estimate.per.noun());
        let shares = estimate.squares.iter().map(|square| square.probability);
        Self::new(rules, shares, Scale::of_shares, caption)
    }

    /// With the tokens, owners and buildings of a position.
    pub fn showing(self, position: &Position) -> Result<Self> {
        let pieces = Some(Pieces::new(self.rules, position)?);
        Ok(Self { pieces, ..self }.banded_for(position.players()))
    }

    /// With the tokens, owners and buildings of a game in progress under these rules.
    pub fn showing_table(self, table: &Table) -> Self {
        Self { pieces: Some(Pieces::of_table(table)), ..self }.banded_for(table.players().len())
    }

    /// Coloured by how far a program's counts are from these rules.
    pub fn of_misfit(rules: &'a Rules, diagnosis: &Diagnosis) -> Self {
        let details = diagnosis.squares.iter().map(|it| {
            format!("{} against {} by the rules", percent(it.observed, 4), percent(it.expected, 4))
        });
        let errors = diagnosis.squares.iter().map(|square| square.z);
        let caption = "Below or above the rules, in multiples of the usual chance error".to_owned();
        Self { details: details.collect(), ..Self::new(rules, errors, Scale::of_errors, caption) }
    }

    fn new(
        rules: &'a Rules,
        values: impl Iterator<Item = f64>,
        scale_for: fn(&[f64]) -> Scale,
        caption: String,
    ) -> Self {
        let values: Vec<f64> = values.chain(std::iter::repeat(0.0)).take(rules.size()).collect();
        let mut bands = vec![None; rules.size()];
        for (group, colour) in coloured_groups(rules) {
            group.squares.iter().for_each(|square| bands[square.index()] = Some(colour));
        }
        let scale = scale_for(&values);
        Self { rules, values, scale, bands, caption, details: Vec::new(), pieces: None }
            .banded_for(rules.players())
    }

    /// Gives each route's own squares the colour of the seat that takes it.
    fn banded_for(mut self, players: usize) -> Self {
        let Some(routes) = &self.rules.routes else { return self };
        for square in 0..self.bands.len() {
            let Some(route) = self.route_of(square) else { continue };
            let takes_it =
                |&seat: &Seat| usize::from(routes.of_seat(seat, players).get()) == route + 1;
            let seat = Seat::in_order(players.min(SEAT_COLOURS.len())).find(takes_it);
            self.bands[square] = Some(seat.map_or(0xbbbbbb, |seat| SEAT_COLOURS[seat.index()]));
        }
        self
    }

    pub(super) fn route_of(&self, square: usize) -> Option<usize> {
        owner(self.rules.listed_routes(), SquareId::new(square))
    }

    /// Each cell of a layout, with its first square and its value.
    pub(super) fn cells<'l>(
        &self,
        layout: &'l Layout,
    ) -> impl Iterator<Item = (usize, &'l Cell, f64)> {
        let cells = layout.cells.iter().zip(self.means(layout.per_cell)).enumerate();
        cells.map(|(at, (cell, value))| (at * layout.per_cell, cell, value))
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

    /// Each group's name and colour.
    pub(super) fn groups(&self) -> impl Iterator<Item = (&str, u32)> {
        coloured_groups(self.rules).map(|(group, colour)| (group.name.as_str(), colour))
    }

    /// A square's name, which is empty if it has none.
    pub(super) fn name(&self, square: usize) -> String {
        printable(&self.rules.squares[SquareId::new(square)].name).trim().to_owned()
    }
}

/// Groups that have no colour, and are not named after one, take turns with a few.
pub(crate) fn coloured_groups(rules: &Rules) -> impl Iterator<Item = (&Group, u32)> {
    const SPARE: [u32; 6] = [0xe69f00, 0xcc79a7, 0xd55e00, 0x009e73, 0x56b4e9, 0x777777];
    let groups = rules.groups.iter().zip(SPARE.into_iter().cycle());
    groups
        .map(|(group, spare)| (group, group.colour.or(named_colour(&group.name)).unwrap_or(spare)))
}
