//! Everything about a game that its players can see.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::action::{Decision, Trade};
use super::task::{Phase, Task};
use crate::ids::{DeckId, DeedId, GroupId, Seat};
use crate::limits::SEATS;
use crate::rules::{Buildings, Deed, Group, Holding, Rent, Rules, Surcharge};
use crate::turn::Token;
use typed_index_collections::{TiVec, ti_vec};

/// A game as its players see it: no order of the cards, no coming dice and no sealed bids.
#[derive(Clone, Debug)]
pub struct Table {
    /// Whether a player's worth is less their mortgages, as it was for logs of format 1.
    pub(crate) deducts_mortgages: bool,
    pub(crate) rules: Arc<Rules>,
    pub(crate) players: TiVec<Seat, Player>,
    pub(crate) deed_states: TiVec<DeedId, DeedState>,
    /// Totals over `deed_states`.
    pub(crate) group_totals: TiVec<GroupId, GroupTotals>,
    pub(crate) jail_cards: Vec<JailCard>,
    /// What the bank has left.
    pub(crate) supply: Buildings,
    pub(crate) pot: i64,
    /// Minus all cash that the bank has put into the game.
    pub(crate) bank: i128,
    /// Those who are not bankrupt.
    pub(crate) players_left: u8,
    /// The cash that a player cannot part with, kept here because every payment needs it.
    pub(crate) floor: i64,
    pub(crate) mover: Seat,
    pub(crate) round: u32,
    pub(crate) turns: u64,
    /// Counts the times that a deed changed hands.
    pub(crate) transfers: u64,
    pub(super) max_rounds: u32,
    pub(super) phase: Phase,
    /// The throw of the roll in progress, and the cards that it has drawn.
    pub(super) throw_total: u32,
    pub(super) drawn: u32,
    /// What has to be settled, in order, before the phase goes on.
    pub(super) tasks: VecDeque<Task>,
    pub(super) offer: Option<(Seat, Trade)>,
    pub(super) decision: Option<Decision>,
    pub(super) ending: Option<Ending>,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// This seat is the last one left, or has finished a race.
    Winner(usize),
    /// The limit on rounds was reached. Nobody has won.
    Unfinished,
}

/// One player.
#[derive(Clone, Debug)]
pub struct Player {
    pub(crate) token: Token,
    pub(crate) cash: i64,
    pub(crate) is_out: bool,
    pub(crate) has_lapped: bool,
    /// Mortgaged deeds.
    pub(crate) mortgages: u32,
    /// Their deeds, and the groups that they own whole, in ascending order.
    pub(crate) deeds: Vec<DeedId>,
    pub(crate) groups: Vec<GroupId>,
    /// The player is asked to manage once their cash is this high.
    pub(super) manages_at: i64,
}

/// Who holds a deed, and in what state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DeedState {
    pub(crate) owner: Option<Seat>,
    pub(crate) level: u8,
    pub(crate) is_mortgaged: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GroupTotals {
    /// The deeds that each seat has.
    pub(super) owned: [u16; SEATS],
    /// All its deeds, owned or not.
    pub(crate) size: u16,
    pub(crate) levels: u32,
    pub(crate) mortgages: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct JailCard {
    pub(crate) holder: Seat,
    pub(crate) deck: DeckId,
    pub(crate) card: u32,
}

/// A deed and its state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DeedView<'a> {
    /// Its square.
    pub square: usize,
    /// That square's name.
    pub name: &'a str,
    /// Its group's name.
    pub group: &'a str,
    /// Its price.
    pub price: i64,
    /// The price of a building on it.
    pub house_cost: i64,
    /// Its rents as the rules file lists them.
    pub rents: &'a [i64],
    /// The seat that owns it.
    pub owner: Option<usize>,
    /// Its houses, or 5 for a hotel.
    pub level: u8,
    /// Whether it is mortgaged.
    pub mortgaged: bool,
}

impl Player {
    /// Their cash.
    pub fn cash(&self) -> i64 {
        self.cash
    }

    /// The square that they stand on.
    pub fn square(&self) -> usize {
        self.token.square.index()
    }

    /// Whether they are a prisoner.
    pub fn in_jail(&self) -> bool {
        self.token.is_jailed()
    }

    /// Whether they are out of the game.
    pub fn is_bankrupt(&self) -> bool {
        self.is_out
    }
}

impl GroupTotals {
    pub(super) fn unowned(group: &Group) -> Self {
        Self { size: group.deeds.len() as u16, ..Self::default() }
    }

    #[inline]
    pub(crate) fn owned_by(&self, seat: Seat) -> u16 {
        self.owned[seat.index()]
    }

    pub(crate) fn is_sold_out(&self) -> bool {
        self.owned.iter().sum::<u16>() == self.size
    }
}

impl DeedState {
    #[inline]
    pub(crate) fn is_of(&self, seat: Seat) -> bool {
        self.owner == Some(seat)
    }

    #[inline]
    pub(crate) fn buildings(&self) -> Buildings {
        Buildings::at_level(self.level)
    }
}

impl Table {
    pub(super) fn new(rules: Arc<Rules>, players: usize, max_rounds: u32) -> Self {
        let cash = rules.money().start;
        let player = Player {
            token: Token::default(),
            cash,
            is_out: false,
            has_lapped: false,
            mortgages: 0,
            deeds: Vec::new(),
            groups: Vec::new(),
            manages_at: i64::MIN,
        };
        Self {
            deducts_mortgages: false,
            players: ti_vec![player; players],
            deed_states: ti_vec![DeedState::default(); rules.deeds().len()],
            group_totals: rules.groups().iter().map(GroupTotals::unowned).collect(),
            jail_cards: Vec::new(),
            supply: rules.supply(),
            pot: 0,
            bank: -i128::from(cash) * players as i128,
            players_left: players as u8,
            floor: rules.money().min.unwrap_or(0),
            mover: Seat::FIRST,
            round: 1,
            turns: 0,
            transfers: 0,
            max_rounds,
            phase: Phase::START,
            throw_total: 0,
            drawn: 0,
            tasks: VecDeque::with_capacity(16),
            offer: None,
            decision: None,
            ending: None,
            rules,
        }
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The players, by seat.
    pub fn players(&self) -> &[Player] {
        &self.players.raw
    }

    /// Every deed, in board order.
    pub fn deeds(&self) -> impl Iterator<Item = DeedView<'_>> {
        self.rules.deeds().iter().zip(&self.deed_states).map(|(deed, state)| {
            let group = &self.rules.groups()[deed.group];
            DeedView {
                square: deed.square.index(),
                name: &self.rules.squares()[deed.square].name,
                group: &group.name,
                price: deed.price,
                house_cost: group.house_cost,
                rents: &deed.rents,
                owner: state.owner.map(Seat::index),
                level: state.level,
                mortgaged: state.is_mortgaged,
            }
        })
    }

    /// How many cards a seat holds that free from jail.
    pub fn jail_cards(&self, seat: usize) -> usize {
        self.jail_cards.iter().filter(|card| card.holder.index() == seat).count()
    }

    /// The houses and the hotels that the bank has left.
    pub fn supply(&self) -> [u32; 2] {
        [self.supply.houses, self.supply.hotels]
    }

    /// The jackpot.
    pub fn pot(&self) -> i64 {
        self.pot
    }

    /// The seat whose turn it is, or comes next.
    pub fn mover(&self) -> usize {
        self.mover.index()
    }

    /// The round being played, from 1.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// The trade that is waiting for an answer, with the seat that proposed it.
    pub fn offer(&self) -> Option<(usize, &Trade)> {
        self.offer.as_ref().map(|(seat, trade)| (seat.index(), trade))
    }

    /// What the game is waiting for, or `None` once it is over.
    pub fn decision(&self) -> Option<Decision> {
        self.decision
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub(crate) fn winner(&self) -> Option<Seat> {
        if let Some(Ending::Winner(seat)) = self.ending { Some(Seat::new(seat)) } else { None }
    }

    /// The cash that a seat can part with.
    #[inline]
    pub(crate) fn spendable(&self, seat: Seat) -> i64 {
        self.players[seat].cash - self.floor
    }

    pub(crate) fn deeds_of(&self, seat: Seat) -> impl Iterator<Item = (DeedId, &Deed, &DeedState)> {
        let deed = |&id: &DeedId| (id, &self.rules.deeds()[id], &self.deed_states[id]);
        self.players[seat].deeds.iter().map(deed)
    }

    #[inline]
    pub(crate) fn owns_group(&self, seat: Seat, group: GroupId) -> bool {
        let totals = &self.group_totals[group];
        totals.owned_by(seat) == totals.size
    }

    /// The rent of a deed that is owned and not mortgaged.
    #[inline(always)]
    pub(crate) fn rent(&self, id: DeedId, surcharge: Option<Surcharge>) -> Option<Rent> {
        let deed = &self.rules.deeds()[id];
        let state = self.deed_states[id];
        let owner = state.owner.filter(|_| !state.is_mortgaged)?;
        let owned = self.group_totals[deed.group].owned_by(owner).into();
        Some(self.rules.rent(deed, Holding { owned, level: state.level }, surcharge))
    }

    /// Changes a deed's state, and with it the totals and the supply. Those whom it concerns are
    /// asked to manage again.
    #[inline]
    pub(super) fn set_deed_state(&mut self, id: DeedId, new: DeedState) {
        let old = std::mem::replace(&mut self.deed_states[id], new);
        let group = self.rules.deeds()[id].group;
        if old.owner != new.owner {
            self.change_owner(id, group, old.owner, new.owner);
        }
        if let Some(owner) = old.owner {
            self.players[owner].mortgages -= u32::from(old.is_mortgaged);
        }
        if let Some(owner) = new.owner {
            let player = &mut self.players[owner];
            player.mortgages += u32::from(new.is_mortgaged);
            player.manages_at = i64::MIN;
        }
        let totals = &mut self.group_totals[group];
        totals.levels = totals.levels + u32::from(new.level) - u32::from(old.level);
        totals.mortgages =
            totals.mortgages + u32::from(new.is_mortgaged) - u32::from(old.is_mortgaged);
        let before = self.supply;
        let returned = old.buildings();
        let taken = new.buildings();
        self.supply.houses = before.houses + returned.houses - taken.houses;
        self.supply.hotels = before.hotels + returned.hotels - taken.hotels;
        let is_restocked = |hotel| before.of_kind(hotel) == 0 && self.supply.of_kind(hotel) > 0;
        if is_restocked(false) || is_restocked(true) {
            self.players
                .iter_mut()
                .filter(|player| !player.is_out)
                .for_each(|player| player.manages_at = i64::MIN);
        }
    }

    fn change_owner(&mut self, deed: DeedId, group: GroupId, from: Option<Seat>, to: Option<Seat>) {
        let totals = &mut self.group_totals[group];
        if let Some(seat) = from {
            let player = &mut self.players[seat];
            player.deeds.remove(player.deeds.partition_point(|&other| other < deed));
            if totals.owned[seat.index()] == totals.size {
                player.groups.retain(|&other| other != group);
            }
            totals.owned[seat.index()] -= 1;
        }
        if let Some(seat) = to {
            totals.owned[seat.index()] += 1;
            let player = &mut self.players[seat];
            player.deeds.reserve(self.deed_states.len().min(32).saturating_sub(player.deeds.len()));
            player.deeds.insert(player.deeds.partition_point(|&other| other < deed), deed);
            if totals.owned[seat.index()] == totals.size {
                player.groups.insert(player.groups.partition_point(|&other| other < group), group);
            }
        }
        self.transfers += 1;
        if totals.is_sold_out() {
            let holders = self
                .players
                .iter_mut()
                .zip(totals.owned)
                .filter(|(player, owned)| *owned > 0 && !player.is_out);
            holders.for_each(|(player, _)| player.manages_at = i64::MIN);
        }
    }
}
