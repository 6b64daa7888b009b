//! How the configurable bot values deeds, and makes and weighs trades.
//!
//! A holding is worth its prices plus a premium for each group, most of which comes with the last
//! deed. Gathering a group in one hand therefore makes a gain, and an offer splits it evenly.

use super::group_values::{FIXED_POINT, GroupValues};
use super::parameters::Parameters;
use crate::game::{Action, Bundle, Table};
use crate::ids::{DeedId, GroupId, Seat};

/// A trade that the bot would like: all of a partner's deeds of one group, perhaps for its own of another.
#[derive(Clone, Copy, Debug)]
struct TradeCandidate {
    partner: Seat,
    wanted: GroupId,
    given: Option<GroupId>,
    gain: i64,
    /// What the bot pays, or gets if it is negative.
    price: i64,
}

pub(super) struct Trading<'a> {
    parameters: Parameters,
    group_values: &'a GroupValues,
    /// The trades that it has not yet offered, best first.
    candidates: Vec<TradeCandidate>,
    /// The table's count of transfers when those were found. They hold until it changes.
    transfers: u64,
    /// The groups that it had part of then.
    shared_groups: Vec<GroupId>,
}

impl<'a> Trading<'a> {
    pub(super) fn new(parameters: Parameters, group_values: &'a GroupValues) -> Self {
        Self {
            parameters,
            group_values,
            candidates: Vec::new(),
            transfers: 0,
            shared_groups: Vec::new(),
        }
    }

    /// The premium for so many deeds of a group.
    fn premium(&self, table: &Table, group: GroupId, count: usize) -> i64 {
        let valued = &self.group_values.groups[group];
        let size = usize::from(table.group_totals[group].size);
        let opponents = i64::from(table.players_left) - 1;
        let rent = valued.extra_rent * self.parameters.horizon * opponents / FIXED_POINT;
        let whole = (rent - valued.building_cost / 2).max(valued.prices / 4);
        if count == size {
            whole
        } else {
            whole / (3 * size * size) as i64 * (count * count) as i64
        }
    }

    /// What a seat gains by so many more deeds of a group, beyond their prices.
    fn premium_change(&self, table: &Table, seat: Seat, group: GroupId, change: isize) -> i64 {
        let owned = usize::from(table.group_totals[group].owned_by(seat));
        self.premium(table, group, owned.saturating_add_signed(change))
            - self.premium(table, group, owned)
    }

    /// What one more deed is worth to a seat. A bot that does not trade goes by the price.
    pub(super) fn worth(&self, table: &Table, seat: Seat, deed: DeedId) -> i64 {
        let deed = &table.rules.deeds()[deed];
        deed.price
            + if self.parameters.trade {
                self.premium_change(table, seat, deed.group, 1) / 2
            } else {
                0
            }
    }

    pub(super) fn likes_offer(&self, table: &Table) -> bool {
        let Some((proposer, trade)) = table.offer() else { return false };
        let group_of = |square: &usize| table.rules.deeds()[table.deed_on(*square)].group;
        let gain = |seat: Seat, gets: &Bundle, gives: &Bundle| {
            let plain = |bundle: &Bundle| {
                let deeds: i64 = bundle
                    .squares
                    .iter()
                    .map(|&square| face_value(table, table.deed_on(square)))
                    .sum();
                i128::from(bundle.cash)
                    + i128::from(deeds + bundle.jail_cards as i64 * table.rules.jail().fine)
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
        let own = gain(Seat::new(trade.to), &trade.give, &trade.take);
        let theirs = gain(Seat::new(proposer), &trade.take, &trade.give);
        own > 0 && own * 100 >= theirs * i128::from(self.parameters.fair_percent)
    }

    /// The best offer that it can afford and has not tried, or else the least cash that one needs.
    pub(super) fn propose(&mut self, table: &Table, seat: Seat, spare: i64) -> Result<Action, i64> {
        if self.transfers != table.transfers {
            let mut candidates = std::mem::take(&mut self.candidates);
            list_shared_groups(table, seat, &mut self.shared_groups);
            self.find_candidates(table, seat, &mut candidates);
            self.candidates = candidates;
            self.transfers = table.transfers;
        }
        let candidates = &mut self.candidates;
        while let Some(at) = candidates.iter().position(|candidate| candidate.price <= spare.max(0))
        {
            let TradeCandidate { partner, wanted, given, price, .. } = candidates.remove(at);
            let squares = |group: GroupId, owner: Seat| {
                deeds_in(table, group, owner).map(|deed| table.rules.deeds()[deed].square.index())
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
            let offer = Action::offer(partner.index(), give, take);
            if matches!(&offer, Action::Offer(trade) if table.may_offer(seat, trade).is_ok()) {
                return Ok(offer);
            }
        }
        Err(candidates.iter().map(|candidate| candidate.price).min().unwrap_or(i64::MAX))
    }

    fn find_candidates(&self, table: &Table, seat: Seat, candidates: &mut Vec<TradeCandidate>) {
        candidates.clear();
        let shared = self.shared_groups.iter().copied();
        for wanted in shared.clone().filter(|&group| self.group_values.groups[group].top > 0) {
            let totals = &table.group_totals[wanted];
            for partner in table
                .players
                .keys()
                .filter(|&partner| partner != seat && totals.owned_by(partner) > 0)
            {
                let (gets, loses) = self.move_deeds(table, wanted, partner, seat);
                let mut add = |given, own: i64, theirs: i64| {
                    if own + theirs > 1 {
                        candidates.push(TradeCandidate {
                            partner,
                            wanted,
                            given,
                            gain: own + theirs,
                            price: (own - theirs) / 2,
                        });
                    }
                };
                add(None, gets, loses);
                let completes = |&given: &GroupId| {
                    let totals = &table.group_totals[given];
                    (given != wanted)
                        & (totals.owned_by(seat) + totals.owned_by(partner) == totals.size)
                };
                for given in shared.clone().filter(completes).take(3) {
                    let (they_get, gives) = self.move_deeds(table, given, seat, partner);
                    add(Some(given), gets + gives, loses + they_get);
                }
            }
        }
        candidates.sort_unstable_by_key(|it| {
            (std::cmp::Reverse(it.gain), it.wanted, it.partner, it.given)
        });
    }

    /// What each of two seats gains if `from`'s deeds of a group go to `to`: first `to`, then `from`.
    fn move_deeds(&self, table: &Table, group: GroupId, from: Seat, to: Seat) -> (i64, i64) {
        let count = table.group_totals[group].owned_by(from) as isize;
        let face: i64 = deeds_in(table, group, from).map(|deed| face_value(table, deed)).sum();
        (
            self.premium_change(table, to, group, count) + face,
            self.premium_change(table, from, group, -count) - face,
        )
    }
}

/// The groups that a seat has part of. Until the bank has sold out of one, luck may complete it for nothing.
fn list_shared_groups(table: &Table, seat: Seat, shared: &mut Vec<GroupId>) {
    // Each is written and only some are kept, which spares a branch that cannot be predicted.
    shared.resize(table.group_totals.len(), GroupId::default());
    let mut count = 0;
    for (id, totals) in table.group_totals.iter_enumerated() {
        let own = totals.owned_by(seat);
        shared[count] = id;
        count += usize::from((own > 0) & (own < totals.size) & totals.is_sold_out());
    }
    shared.truncate(count);
}

fn deeds_in(table: &Table, group: GroupId, owner: Seat) -> impl Iterator<Item = DeedId> {
    table.rules.groups()[group]
        .deeds
        .iter()
        .copied()
        .filter(move |&deed| table.deed_states[deed].is_of(owner))
}

fn face_value(table: &Table, id: DeedId) -> i64 {
    let deed = &table.rules.deeds()[id];
    deed.price - if table.deed_states[id].is_mortgaged { deed.cost_to_lift() } else { 0 }
}
