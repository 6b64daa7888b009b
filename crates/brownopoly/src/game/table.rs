//! Everything about a game that its players can see.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::action::{Decision, Trade};
use super::task::{Phase, Task};
use crate::limits::SEATS;
use crate::rules::{Deed, Group, HOTEL, Holding, Rent, Rules, Surcharge};
use crate::turn::Token;

/// A game as its players see it: no order of the cards, no coming dice and no sealed bids.
#[derive(Clone, Debug)]
pub struct Table {
    pub(crate) rules: Arc<Rules>,
    pub(crate) players: Vec<Player>,
    /// One for each of the rules' deeds.
    pub(crate) titles: Vec<Title>,
    /// One for each of the rules' groups: totals over `titles`.
    pub(crate) blocks: Vec<Block>,
    pub(crate) jail_cards: Vec<JailCard>,
    /// The bank's houses, and its hotels.
    pub(crate) supply: [u32; 2],
    pub(crate) pot: i64,
    /// Minus all cash that the bank has put into the game.
    pub(crate) bank: i128,
    /// Those who are not bankrupt.
    pub(crate) players_left: u8,
    /// The cash that a player cannot part with, kept here because every payment needs it.
    pub(crate) floor: i64,
    pub(crate) mover: usize,
    pub(crate) round: u32,
    pub(crate) turns: u64,
    /// Counts the times that a deed changed hands.
    pub(crate) transfers: u64,
    pub(super) max_rounds: u32,
    pub(super) phase: Phase,
    /// The throw of the roll in progress, and the cards that it has drawn.
    pub(super) pips: u32,
    pub(super) drawn: u32,
    /// What has to be settled, in order, before the phase goes on.
    pub(super) tasks: VecDeque<Task>,
    pub(super) offer: Option<(usize, Trade)>,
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
    pub(crate) deeds: Vec<u32>,
    pub(crate) groups: Vec<u32>,
    /// The player is asked to manage once their cash is this high.
    pub(super) wakes_at: i64,
}

/// Who holds a deed, and in what state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Title {
    pub(crate) owner: Option<u8>,
    pub(crate) level: u8,
    pub(crate) is_mortgaged: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Block {
    pub(crate) owned: [u16; SEATS],
    /// All its deeds, owned or not.
    pub(crate) size: u16,
    pub(crate) levels: u32,
    pub(crate) mortgages: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct JailCard {
    pub(crate) holder: usize,
    pub(crate) deck: u32,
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
        self.token.square as usize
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

impl Block {
    pub(super) fn unowned(group: &Group) -> Self {
        Self { size: group.deeds.len() as u16, ..Self::default() }
    }

    pub(crate) fn is_sold_out(&self) -> bool {
        self.owned.iter().sum::<u16>() == self.size
    }
}

impl Title {
    #[inline]
    pub(crate) fn is_of(&self, seat: usize) -> bool {
        self.owner == Some(seat as u8)
    }

    /// Its houses, and its hotels.
    pub(crate) fn buildings(&self) -> [u32; 2] {
        if self.level == HOTEL { [0, 1] } else { [self.level.into(), 0] }
    }
}

impl Table {
    pub(super) fn new(rules: Arc<Rules>, players: usize, max_rounds: u32) -> Self {
        let cash = rules.money.start;
        let player = Player {
            token: Token::default(),
            cash,
            is_out: false,
            has_lapped: false,
            mortgages: 0,
            deeds: Vec::new(),
            groups: Vec::new(),
            wakes_at: i64::MIN,
        };
        Self {
            players: vec![player; players],
            titles: vec![Title::default(); rules.deeds.len()],
            blocks: rules.groups.iter().map(Block::unowned).collect(),
            jail_cards: Vec::new(),
            supply: rules.supply(),
            pot: 0,
            bank: -i128::from(cash) * players as i128,
            players_left: players as u8,
            floor: rules.money.min.unwrap_or(0),
            mover: 0,
            round: 1,
            turns: 0,
            transfers: 0,
            max_rounds,
            phase: Phase::START,
            pips: 0,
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
        &self.players
    }

    /// Every deed, in board order.
    pub fn deeds(&self) -> impl Iterator<Item = DeedView<'_>> {
        self.rules.deeds.iter().zip(&self.titles).map(|(deed, title)| {
            let group = &self.rules.groups[deed.group as usize];
            DeedView {
                square: deed.square as usize,
                name: &self.rules.squares[deed.square as usize].name,
                group: &group.name,
                price: deed.price,
                house_cost: group.house_cost,
                rents: &deed.rents,
                owner: title.owner.map(usize::from),
                level: title.level,
                mortgaged: title.is_mortgaged,
            }
        })
    }

    /// How many cards a seat holds that free from jail.
    pub fn jail_cards(&self, seat: usize) -> usize {
        self.jail_cards.iter().filter(|card| card.holder == seat).count()
    }

    /// The houses and the hotels that the bank has left.
    pub fn supply(&self) -> [u32; 2] {
        self.supply
    }

    /// The jackpot.
    pub fn pot(&self) -> i64 {
        self.pot
    }

    /// The seat whose turn it is, or comes next.
    pub fn mover(&self) -> usize {
        self.mover
    }

    /// The round being played, from 1.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// The trade that is waiting for an answer, with the seat that proposed it.
    pub fn offer(&self) -> Option<(usize, &Trade)> {
        self.offer.as_ref().map(|(seat, trade)| (*seat, trade))
    }

    /// What the game is waiting for, or `None` once it is over.
    pub fn decision(&self) -> Option<Decision> {
        self.decision
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub(crate) fn winner(&self) -> Option<usize> {
        if let Some(Ending::Winner(seat)) = self.ending { Some(seat) } else { None }
    }

    /// The cash that a seat can part with.
    #[inline]
    pub(crate) fn spendable(&self, seat: usize) -> i64 {
        self.players[seat].cash - self.floor
    }

    pub(crate) fn deeds_of(&self, seat: usize) -> impl Iterator<Item = (u32, &Deed, &Title)> {
        let deed = |&number: &u32| {
            (number, &self.rules.deeds[number as usize], &self.titles[number as usize])
        };
        self.players[seat].deeds.iter().map(deed)
    }

    #[inline]
    pub(crate) fn owns_group(&self, seat: usize, group: u32) -> bool {
        let block = &self.blocks[group as usize];
        block.owned[seat] == block.size
    }

    /// The rent of a deed that is owned and not mortgaged.
    #[inline(always)]
    pub(crate) fn rent(&self, number: u32, surcharge: Option<Surcharge>) -> Option<Rent> {
        let (deed, title) = (&self.rules.deeds[number as usize], self.titles[number as usize]);
        let owner = title.owner.filter(|_| !title.is_mortgaged)?;
        let owned = self.blocks[deed.group as usize].owned[usize::from(owner)].into();
        Some(self.rules.rent(deed, Holding { owned, level: title.level }, surcharge))
    }

    /// Changes a title, and with it the totals and the supply. Wakes those whom it concerns.
    #[inline]
    pub(super) fn retitle(&mut self, number: u32, new: Title) {
        let old = std::mem::replace(&mut self.titles[number as usize], new);
        let group = self.rules.deeds[number as usize].group;
        if old.owner != new.owner {
            self.change_owner(number, group, old.owner, new.owner);
        }
        if let Some(owner) = old.owner {
            self.players[usize::from(owner)].mortgages -= u32::from(old.is_mortgaged);
        }
        if let Some(owner) = new.owner {
            let player = &mut self.players[usize::from(owner)];
            (player.mortgages, player.wakes_at) =
                (player.mortgages + u32::from(new.is_mortgaged), i64::MIN);
        }
        let block = &mut self.blocks[group as usize];
        block.levels = block.levels + u32::from(new.level) - u32::from(old.level);
        block.mortgages =
            block.mortgages + u32::from(new.is_mortgaged) - u32::from(old.is_mortgaged);
        let before = self.supply;
        self.supply =
            [0, 1].map(|kind| before[kind] + old.buildings()[kind] - new.buildings()[kind]);
        if (0..2).any(|kind| before[kind] == 0 && self.supply[kind] > 0) {
            self.players
                .iter_mut()
                .filter(|player| !player.is_out)
                .for_each(|player| player.wakes_at = i64::MIN);
        }
    }

    fn change_owner(&mut self, deed: u32, group: u32, from: Option<u8>, to: Option<u8>) {
        let block = &mut self.blocks[group as usize];
        if let Some(seat) = from.map(usize::from) {
            let player = &mut self.players[seat];
            player.deeds.remove(player.deeds.partition_point(|&other| other < deed));
            if block.owned[seat] == block.size {
                player.groups.retain(|&other| other != group);
            }
            block.owned[seat] -= 1;
        }
        if let Some(seat) = to.map(usize::from) {
            block.owned[seat] += 1;
            let player = &mut self.players[seat];
            player.deeds.reserve(self.titles.len().min(32).saturating_sub(player.deeds.len()));
            player.deeds.insert(player.deeds.partition_point(|&other| other < deed), deed);
            if block.owned[seat] == block.size {
                player.groups.insert(player.groups.partition_point(|&other| other < group), group);
            }
        }
        self.transfers += 1;
        if block.is_sold_out() {
            let holders = self
                .players
                .iter_mut()
                .zip(block.owned)
                .filter(|(player, owned)| *owned > 0 && !player.is_out);
            holders.for_each(|(player, _)| player.wakes_at = i64::MIN);
        }
    }
}
