//! What a comparison measures in each game, and whether it differs between two sets of rules.

use serde::{Deserialize, Serialize};

use super::Tournament;
use super::edge::{EdgeGames, WHOLE_WIN, edge_of_pair};
use super::setup::{Setup, Workspace};
use crate::error::Result;
use crate::ids::{GroupId, Seat};
use crate::parallel::Merge;
use crate::rules::Rules;
use crate::statistics::{NORMAL_80, critical_value, error_of_mean};

/// One measure under the base and a variant, over pairs of games with the same dice.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Difference {
    /// `finished`, `rounds_played`, `length`, `player_N`, `seat_N`, `ties` if the rules allow any, and
    /// `group_NAME` for an edge. Where the numbers of players differ, `first_seat` and `last_seat`
    /// stand for the players and the seats.
    pub id: String,
    /// The measure in words.
    pub what: String,
    /// The pairs that it is taken over.
    pub pairs: u64,
    /// The measure's mean under the base.
    pub base: f64,
    /// The measure's mean under the variant.
    pub variant: f64,
    /// `variant` minus `base`.
    pub difference: f64,
    /// The lower end of the difference's 95% interval.
    pub low: f64,
    /// The upper end of the difference's 95% interval.
    pub high: f64,
    /// Whether it is beyond chance, allowing for the number of differences looked at.
    pub real: bool,
    /// The size of a true difference that so many games call real four times in five.
    pub detectable: f64,
    /// If it is not real: the games that would show a true difference of this size four times in
    /// five. `None` also where no difference at all was seen.
    pub games_needed: Option<u64>,
    #[serde(skip)]
    pub(crate) is_share: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Measure {
    Finished,
    RoundsPlayed,
    Length,
    Player {
        entrant: usize,
        name: String,
    },
    Seat(Seat),
    /// A seat's wins above an even share.
    FirstSeat,
    LastSeat,
    Ties,
    /// The group has an id under each set of rules.
    Edge {
        name: String,
        ids: Vec<GroupId>,
    },
}

impl Measure {
    /// What applies to all these tournaments. Edges come last, since they play games of their own.
    pub(super) fn common_to(all: &[Tournament<'_>], has_edges: bool) -> Vec<Self> {
        let first = &all[0];
        let mut measures = vec![Self::Finished, Self::RoundsPlayed, Self::Length];
        if all.iter().all(|other| other.entrants.len() == first.entrants.len()) {
            let names = first.entrants.iter().map(|entrant| entrant.name().to_owned());
            measures
                .extend(names.enumerate().map(|(entrant, name)| Self::Player { entrant, name }));
            measures.extend(Seat::in_order(first.entrants.len()).map(Self::Seat));
        } else {
            measures.extend([Self::FirstSeat, Self::LastSeat]);
        }
        measures.extend(all.iter().any(|it| it.rules.allows_ties()).then_some(Self::Ties));
        let edge = |group: GroupId| {
            let name = first.rules.groups[group].name.clone();
            let find = |rules: &Rules| {
                rules.groups_with_edges().find(|&other| rules.groups[other].name == name)
            };
            let ids = all.iter().map(|it| find(it.rules)).collect::<Option<_>>()?;
            Some(Self::Edge { name, ids })
        };
        measures.extend(first.rules.groups_with_deeds().filter(|_| has_edges).filter_map(edge));
        measures
    }

    /// The measures of the game that has just been played under the rules at a place in the
    /// comparison. `None` does not count.
    pub(super) fn take(
        measures: &[Self],
        (place, setup): (usize, &Setup<'_>),
        game: u64,
        edge_games: EdgeGames,
        workspace: &mut Workspace,
    ) -> Result<Vec<Option<i64>>> {
        let table = &workspace.table;
        let (winner, is_finished) = (table.winner(), table.is_finished());
        let (round, seats) = (i64::from(table.round()), table.players().len());
        let share = |is_so: bool| Some(WHOLE_WIN * i64::from(is_so));
        let above_even = |wins: bool| Some(edge_of_pair(wins, winner.is_some(), seats));
        let value = |measure: &Self| {
            Ok(match measure {
                Self::Finished => share(is_finished),
                Self::RoundsPlayed => Some(round),
                Self::Length => is_finished.then_some(round),
                Self::Player { entrant, .. } => {
                    share(winner.is_some_and(|seat| setup.entrant_at(game, seat) == *entrant))
                }
                Self::Seat(seat) => share(winner == Some(*seat)),
                Self::FirstSeat => above_even(winner == Some(Seat::FIRST)),
                Self::LastSeat => above_even(winner == Some(Seat::new(seats - 1))),
                Self::Ties => share(is_finished && winner.is_none()),
                Self::Edge { ids, .. } if edge_games.has(game) => {
                    above_even(setup.owner_wins(game, ids[place], workspace)?)
                }
                Self::Edge { .. } => None,
            })
        };
        measures.iter().map(value).collect()
    }

    fn id_and_words(&self) -> (String, String) {
        let fixed = |id: &str, words: &str| (id.to_owned(), words.to_owned());
        match self {
            Self::Finished => fixed("finished", "games that finish"),
            Self::RoundsPlayed => fixed("rounds_played", "rounds in all games"),
            Self::Length => fixed("length", "rounds in finished games"),
            Self::Player { entrant, name } => {
                let number = entrant + 1;
                (format!("player_{number}"), format!("wins of player {number} ({name})"))
            }
            Self::Seat(seat) => {
                let number = seat.index() + 1;
                (format!("seat_{number}"), format!("wins of seat {number}"))
            }
            Self::FirstSeat => fixed("first_seat", "extra wins of the first seat"),
            Self::LastSeat => fixed("last_seat", "extra wins of the last seat"),
            Self::Ties => fixed("ties", "games that end with no winner"),
            Self::Edge { name, .. } => (format!("group_{name}"), format!("edge of {name}")),
        }
    }
}

/// Sums over the pairs of games, for one measure.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Sums {
    pub(super) pairs: u64,
    base: i128,
    variant: i128,
    squared_differences: u128,
}

impl Merge for Sums {
    fn merge(&mut self, other: Self) {
        self.pairs += other.pairs;
        self.base += other.base;
        self.variant += other.variant;
        self.squared_differences += other.squared_differences;
    }
}

impl Sums {
    pub(super) fn add(&mut self, pair: Option<(i64, i64)>) {
        let Some((base, variant)) = pair else { return };
        let squared_differences = u128::from(base.abs_diff(variant)).pow(2);
        self.merge(Self {
            pairs: 1,
            base: base.into(),
            variant: variant.into(),
            squared_differences,
        });
    }

    pub(super) fn difference(self, measure: &Measure, looks: usize, games: u64) -> Difference {
        let (id, what) = measure.id_and_words();
        let is_share = !matches!(measure, Measure::RoundsPlayed | Measure::Length);
        let unit = if is_share { WHOLE_WIN as f64 } else { 1.0 };
        let pairs = self.pairs as f64;
        let base = self.base as f64 / unit / pairs;
        let variant = self.variant as f64 / unit / pairs;
        let difference = variant - base;
        let error =
            error_of_mean(difference, self.squared_differences as f64 / (unit * unit), pairs);
        let margin = |alpha: f64| error * critical_value(alpha, self.pairs as usize - 1);
        let threshold = margin(0.05 / looks as f64);
        let real = difference.abs() > threshold;
        let detectable = threshold + NORMAL_80 * error;
        // The error falls with the square root of the games, and for so many the normal value holds.
        let needed_errors = critical_value(0.05 / looks as f64, usize::MAX) + NORMAL_80;
        let games_needed = (!real && difference != 0.0)
            .then(|| (games as f64 * (needed_errors * error / difference).powi(2)).ceil() as u64);
        Difference {
            id,
            what,
            pairs: self.pairs,
            base,
            variant,
            difference,
            low: difference - margin(0.05),
            high: difference + margin(0.05),
            real,
            detectable,
            games_needed,
            is_share,
        }
    }
}
