//! How the configurable bot values deeds, and makes and weighs trades.
//!
//! A holding is worth its prices plus a premium for each group, most of which comes with the last
//! deed. Gathering a group in one hand therefore makes a gain, and an offer splits it evenly.

use super::appraisal::PARTS;
use super::planner::Planner;
use crate::game::{Action, Bundle, Table};

/// A trade that the bot would like: all of a partner's deeds of one group, perhaps for its own of another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prospect {
    partner: usize,
    wanted: u32,
    given: Option<u32>,
    gain: i64,
    /// What the bot pays, or gets if it is negative.
    price: i64,
}

impl Planner<'_> {
    /// The premium for so many deeds of a group.
    fn premium(&self, table: &Table, group: u32, count: usize) -> i64 {
        let appraised = &self.appraisal.groups[group as usize];
        let (size, opponents) =
            (usize::from(table.blocks[group as usize].size), i64::from(table.players_left) - 1);
        let rent = appraised.extra_rent * self.parameters.horizon * opponents / PARTS;
        let whole = (rent - appraised.building_cost / 2).max(appraised.prices / 4);
        if count == size {
            whole
        } else {
            whole / (3 * size * size) as i64 * (count * count) as i64
        }
    }

    /// What a seat gains by so many more deeds of a group, beyond their prices.
    fn premium_change(&self, table: &Table, seat: usize, group: u32, change: isize) -> i64 {
        let owned = usize::from(table.blocks[group as usize].owned[seat]);
        self.premium(table, group, owned.saturating_add_signed(change))
            - self.premium(table, group, owned)
    }

    /// What one more deed is worth to a seat. A bot that does not trade goes by the price.
    pub(super) fn worth(&self, table: &Table, seat: usize, deed: u32) -> i64 {
        let deed = &table.rules.deeds[deed as usize];
        deed.price
            + if self.parameters.trade {
                self.premium_change(table, seat, deed.group, 1) / 2
            } else {
                0
            }
    }

    pub(super) fn likes_offer(&self, table: &Table) -> bool {
        let Some((proposer, trade)) = table.offer() else { return false };
        let group_of = |square: &usize| table.group_of(table.deed_on(*square)).0;
        let gain = |seat: usize, gets: &Bundle, gives: &Bundle| {
            let plain = |bundle: &Bundle| {
                let deeds: i64 = bundle
                    .squares
                    .iter()
                    .map(|&square| face_value(table, table.deed_on(square)))
                    .sum();
                i128::from(bundle.cash)
                    + i128::from(deeds + bundle.jail_cards as i64 * table.rules.jail.fine)
            };
            let count = |bundle: &Bundle, group| {
                bundle.squares.iter().filter(|square| group_of(square) == group).count() as isize
            };
            let groups = || gets.squares.iter().chain(&gives.squares).map(group_of);
            let distinct = groups()
                .enumerate()
                .filter(|&(at, group)| groups().position(|other| other == group) == Some(at));
            let premiums = distinct.map(|(_, group)| {
                self.premium_change(table, seat, group, count(gets, group) - count(gives, group))
            });
            plain(gets) - plain(gives) + premiums.map(i128::from).sum::<i128>()
        };
        let (own, theirs) =
            (gain(trade.to, &trade.give, &trade.take), gain(proposer, &trade.take, &trade.give));
        own > 0 && own * 100 >= theirs * i128::from(self.parameters.fair_percent)
    }

    /// The best offer that it can afford and has not tried, or else the least cash that one needs.
    pub(super) fn propose(
        &mut self,
        table: &Table,
        seat: usize,
        spare: i64,
    ) -> Result<Action, i64> {
        if self.prospects.0 != table.transfers {
            let mut prospects = std::mem::take(&mut self.prospects.1);
            list_shared_groups(table, seat, &mut self.shared_groups);
            self.find_prospects(table, seat, &mut prospects);
            self.prospects = (table.transfers, prospects);
        }
        let prospects = &mut self.prospects.1;
        while let Some(at) = prospects.iter().position(|prospect| prospect.price <= spare.max(0)) {
            let Prospect { partner, wanted, given, price, .. } = prospects.remove(at);
            let squares = |group: u32, owner: usize| {
                deeds_in(table, group, owner)
                    .map(|deed| table.rules.deeds[deed as usize].square as usize)
            };
            let give = Bundle::new(
                price.max(0),
                given.into_iter().flat_map(|group| squares(group, seat)).collect::<Vec<_>>(),
                0,
            );
            // A partner who is short of cash is asked for what they have.
            let take = Bundle::new(
                (-price).clamp(0, table.spendable(partner)),
                squares(wanted, partner).collect::<Vec<_>>(),
                0,
            );
            let offer = Action::offer(partner, give, take);
            if matches!(&offer, Action::Offer(trade) if table.may_offer(seat, trade).is_ok()) {
                return Ok(offer);
            }
        }
        Err(prospects.iter().map(|prospect| prospect.price).min().unwrap_or(i64::MAX))
    }

    fn find_prospects(&self, table: &Table, seat: usize, prospects: &mut Vec<Prospect>) {
        prospects.clear();
        let shared = self.shared_groups.iter().copied();
        for wanted in shared.clone().filter(|&group| self.appraisal.groups[group as usize].top > 0)
        {
            let block = &table.blocks[wanted as usize];
            for partner in (0..table.players.len())
                .filter(|&partner| partner != seat && block.owned[partner] > 0)
            {
                let (gets, loses) = self.move_deeds(table, wanted, partner, seat);
                let mut add = |given, own: i64, theirs: i64| {
                    if own + theirs > 1 {
                        prospects.push(Prospect {
                            partner,
                            wanted,
                            given,
                            gain: own + theirs,
                            price: (own - theirs) / 2,
                        });
                    }
                };
                add(None, gets, loses);
                let completes = |&given: &u32| {
                    let block = &table.blocks[given as usize];
                    (given != wanted) & (block.owned[seat] + block.owned[partner] == block.size)
                };
                for given in shared.clone().filter(completes).take(3) {
                    let (they_get, gives) = self.move_deeds(table, given, seat, partner);
                    add(Some(given), gets + gives, loses + they_get);
                }
            }
        }
        prospects.sort_unstable_by_key(|it| {
            (std::cmp::Reverse(it.gain), it.wanted, it.partner, it.given)
        });
    }

    /// What each of two seats gains if `from`'s deeds of a group go to `to`: first `to`, then `from`.
    fn move_deeds(&self, table: &Table, group: u32, from: usize, to: usize) -> (i64, i64) {
        let count = table.blocks[group as usize].owned[from] as isize;
        let face: i64 = deeds_in(table, group, from).map(|deed| face_value(table, deed)).sum();
        (
            self.premium_change(table, to, group, count) + face,
            self.premium_change(table, from, group, -count) - face,
        )
    }
}

/// The groups that a seat has part of. Until the bank has sold out of one, luck may complete it for nothing.
fn list_shared_groups(table: &Table, seat: usize, shared: &mut Vec<u32>) {
    // Each is written and only some are kept, which spares a branch that cannot be predicted.
    shared.resize(table.blocks.len(), 0);
    let mut count = 0;
    for (number, block) in (0..).zip(&table.blocks) {
        let own = block.owned[seat];
        shared[count] = number;
        count += usize::from((own > 0) & (own < block.size) & block.is_sold_out());
    }
    shared.truncate(count);
}

fn deeds_in(table: &Table, group: u32, owner: usize) -> impl Iterator<Item = u32> {
    table.rules.groups[group as usize]
        .deeds
        .iter()
        .copied()
        .filter(move |&deed| table.titles[deed as usize].is_of(owner))
}

fn face_value(table: &Table, number: u32) -> i64 {
    let deed = &table.rules.deeds[number as usize];
    deed.price - if table.titles[number as usize].is_mortgaged { deed.cost_to_lift() } else { 0 }
}
