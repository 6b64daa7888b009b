//! Plays any one game of a tournament, from its number alone.

use super::Tournament;
use super::seating_order::{SeatingOrder, all_orders, rotations};
use super::standings::GroupObserver;
use crate::error::{Error, Result};
use crate::game::{GameObserver, Hidden, Position, Table};
use crate::ids::{GroupId, Seat};
use crate::progress::Monitor;
use crate::random::Random;
use crate::strategy::{Entrant, Seating};

/// Where each game starts.
#[derive(Clone, Copy, Debug)]
pub(super) enum Start<'a> {
    Opening,
    Position(&'a Position),
    Table(&'a Table),
}

impl Start<'_> {
    /// All that tells it from other starts under the same rules.
    pub(super) fn text(self) -> Option<String> {
        match self {
            Self::Opening => None,
            Self::Position(position) => Some(position.content.clone()),
            Self::Table(table) => {
                let mut table = table.clone();
                table.forget_intentions();
                Some(table.save())
            }
        }
    }
}

/// The bots that are given, where a single one stands for all seats, or else a `champion` in each.
pub(crate) fn champions_or(given: Option<&[Entrant]>, seats: usize) -> Result<Vec<Entrant>> {
    Ok(match given {
        None => vec![Entrant::load("champion")?; seats],
        Some([only]) => vec![only.clone(); seats],
        Some(each) => each.to_vec(),
    })
}

/// What all games under one set of rules share.
pub(crate) struct Setup<'a> {
    entrants: &'a [Entrant],
    pub(super) opening: Table,
    /// As it is before the first event.
    groups: GroupObserver,
    seed: u64,
    /// The entrant at each seat, for one game after another.
    orders: Vec<Vec<usize>>,
}

/// The memory in which one thread plays its games.
pub(crate) struct Workspace {
    pub(crate) table: Table,
    hidden: Hidden,
    seating: Seating,
    pub(super) groups: GroupObserver,
}

impl<'a> Setup<'a> {
    /// On a huge board the bots' exact odds take long, so `monitor` can cancel that.
    pub(crate) fn new(tournament: &Tournament<'a>, monitor: Monitor<'_>) -> Result<Self> {
        let Tournament { rules, entrants, max_rounds, start, seed, seating, .. } = *tournament;
        let seats = entrants.len();
        let opening = match start {
            Start::Opening => Table::opening(rules, seats, max_rounds, None)?,
            Start::Position(position) => Table::opening(rules, seats, max_rounds, Some(position))?,
            Start::Table(table) => {
                if table.ending().is_some() {
                    return Err(Error::input("the game is over"));
                }
                table.check_seats(seats)?;
                let mut table = table.clone();
                table.set_max_rounds(max_rounds)?;
                table.forget_intentions();
                table
            }
        };
        opening.rules.valuations.value_groups(&opening.rules, monitor)?;
        entrants.iter().try_for_each(|entrant| entrant.prepare(&opening, monitor))?;
        let groups = GroupObserver::new(&opening);
        let orders = match (start, seating) {
            (Start::Opening, SeatingOrder::Rotate) => rotations(seats),
            (Start::Opening, SeatingOrder::All) => all_orders(seats),
            (_, SeatingOrder::Rotate) => vec![(0..seats).collect()],
            (_, SeatingOrder::All) => {
                return Err(Error::input(
                    "from a position the players keep their seats, so they cannot play every seating",
                ));
            }
        };
        Ok(Self { entrants, opening, groups, seed, orders })
    }

    /// Which entrant has a seat in a game.
    pub(super) fn entrant_at(&self, game: u64, seat: Seat) -> usize {
        self.orders[((game - 1) % self.orders.len() as u64) as usize][seat.index()]
    }

    pub(crate) fn workspace(&self) -> Workspace {
        let hidden = Hidden::seeded(&self.opening, &mut Random::stream(0, 0));
        Workspace {
            table: self.opening.clone(),
            hidden,
            seating: Seating::default(),
            groups: self.groups.clone(),
        }
    }

    /// Plays a game, with any further observer, and leaves its end in `workspace`.
    pub(crate) fn play(
        &self,
        game: u64,
        workspace: &mut Workspace,
        observer: Option<&mut dyn GameObserver>,
    ) -> Result<()> {
        workspace.table.clone_from(&self.opening);
        self.play_from_table(game, workspace, observer)
    }

    /// Plays a game on its usual dice with a group in one player's hands, and says whether they win.
    pub(crate) fn owner_wins(
        &self,
        game: u64,
        group: GroupId,
        workspace: &mut Workspace,
    ) -> Result<bool> {
        self.favoured_wins(game, |table, owner| table.open_with_group(owner, group), workspace)
    }

    /// Plays a game on its usual dice once `open` has given one player something, and says whether they win.
    pub(crate) fn favoured_wins(
        &self,
        game: u64,
        open: impl FnOnce(&mut Table, Seat),
        workspace: &mut Workspace,
    ) -> Result<bool> {
        // The entrants move on with every game, so this gives it to each entrant in each seat.
        let seats = self.entrants.len() as u64;
        let owner = Seat::new(((game - 1) / seats % seats) as usize);
        workspace.table.clone_from(&self.opening);
        open(&mut workspace.table, owner);
        self.play_from_table(game, workspace, None)?;
        Ok(workspace.table.winner() == Some(owner))
    }

    fn play_from_table(
        &self,
        game: u64,
        workspace: &mut Workspace,
        observer: Option<&mut dyn GameObserver>,
    ) -> Result<()> {
        let Workspace { table, hidden, seating, groups } = workspace;
        groups.start_as(&self.groups);
        let mut random = Random::stream(self.seed, game);
        let entrant = |seat| &self.entrants[self.entrant_at(game, seat)];
        seating.seat(table, entrant, &mut random.split())?;
        hidden.reseed(table, &mut random);
        let played = match observer {
            None => seating.play_out_quickly(table, hidden, groups),
            Some(observer) => seating.play_out(table, hidden, &mut (groups, observer)),
        };
        played.map_err(|error| {
            let place = format!("game {game} of seed {}", self.seed);
            match seating.culprit() {
                Some(seat) => error.at(format!("{place}, {} to decide", entrant(seat).name())),
                None => error.at(place),
            }
        })
    }
}
