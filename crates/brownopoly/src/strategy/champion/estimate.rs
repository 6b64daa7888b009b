//! The champion's estimate of each player's chance to win, from which all its decisions follow.
//!
//! A player's *strength* is their cash, their estate, the gain of what they can build, and the rent
//! that is about to come, less what the rent that they may owe would force them to give up. The
//! chance to win goes by the square of the strength.

use super::accounts::Accounts;
use super::estate::{Estate, Share, Valuer};
use super::terms::Terms;
use super::weights::Weights;
use crate::game::{CompiledDeed, DeedSet, Deeds, View};
use crate::ids::Seat;
use crate::limits::SEATS;
use crate::valuation::{CERTAIN, PRICE};

/// The rents of rivals that one player's risk takes into account.
const MAX_THREATS: usize = 4;

/// What one decision keeps for the next, which mostly finds much the same game. All champions
/// at a table share it. The terms and the overview are stored with a hash of what they depend on.
#[derive(Clone, Debug, Default)]
pub(in crate::strategy) struct Memory {
    terms: (u64, Terms),
    accounts: Accounts,
    overview: (u64, Overview),
}

impl Memory {
    /// Forgets the last game, which may have had other rules.
    pub(in crate::strategy) fn forget(&mut self) {
        self.terms.0 = 0;
    }
}

/// Every player's standing, by seat, and their chances.
#[derive(Clone, Debug, Default)]
pub(super) struct Overview {
    standings: [Standing; SEATS],
    pub(super) chances: Chances,
    /// The [power](Estimate::power) of each seat.
    pub(super) powers: [i64; SEATS],
}

impl Overview {
    pub(super) fn of(&self, seat: Seat) -> &Standing {
        &self.standings[seat.index() % SEATS]
    }
}

pub(super) struct Estimate<'a, S: DeedSet> {
    pub(super) view: View<'a, S>,
    pub(super) valuer: Valuer<'a>,
    accounts: &'a Accounts,
}

/// One player's situation, real or supposed.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Standing {
    pub(super) seat: Seat,
    pub(super) cash: i64,
    pub(super) estate: Estate,
    /// What is added to the cash for building, and what is added to the strength.
    for_building: i64,
    extra: i64,
    /// Beside what its plans cost.
    useful_cash: i64,
    /// The highest first.
    threats: [Threat; MAX_THREATS],
    /// The strength in the real situation.
    pub(super) strength: i64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Threat {
    chance: i64,
    rent: i64,
}

impl<'a, S: DeedSet> Estimate<'a, S> {
    /// For decisions that concern only the player's own strength.
    pub(super) fn new(view: View<'a, S>, weights: &'a Weights, memory: &'a mut Memory) -> Self {
        Self::from_parts(view, weights, &mut memory.terms, &mut memory.accounts)
    }

    pub(super) fn with_overview(
        view: View<'a, S>,
        weights: &'a Weights,
        memory: &'a mut Memory,
    ) -> (Self, &'a Overview) {
        let estimate = Self::from_parts(view, weights, &mut memory.terms, &mut memory.accounts);
        let players = &view.game.state.players;
        let key = players.iter().fold(estimate.accounts.version, |hash, player| {
            let token = &player.token;
            let place =
                2 * token.square.index() + usize::from(token.is_jailed() | token.sits_out());
            mix(mix(hash, player.cash as u64), place as u64)
        });
        let (known, overview) = &mut memory.overview;
        if std::mem::replace(known, key) != key {
            let mut strengths = [0; SEATS];
            overview.powers = [0; SEATS];
            for seat in players.seats().filter(|&seat| !players[seat].is_out) {
                overview.standings[seat.index()] = estimate.standing(seat);
                strengths[seat.index()] = overview.of(seat).strength.max(1);
                overview.powers[seat.index()] = estimate.power(overview.of(seat), 0);
            }
            overview.chances = Chances::new(strengths);
        }
        (estimate, overview)
    }

    fn from_parts(
        view: View<'a, S>,
        weights: &'a Weights,
        terms: &'a mut (u64, Terms),
        accounts: &'a mut Accounts,
    ) -> Self {
        let key = mix(mix(0, Terms::key(view)), weights.hash) | 1;
        if terms.0 != key {
            *terms = (key, Terms::of(view, weights));
            accounts.clear(view);
        }
        let valuer = Valuer {
            tables: view.rules.valuations.rents(),
            weights,
            terms: &terms.1,
            allows_mortgages: !view.rules.house_rules.no_mortgages,
            houses_per_hotel: i64::from(view.rules.hotel_level()) - 1,
            houses: view.property.supply.houses.into(),
        };
        accounts.update(view, &valuer);
        Self { view, valuer, accounts }
    }

    pub(super) fn points(&self, money: i64) -> i64 {
        self.valuer.tables.points(money)
    }

    pub(super) fn rivals(&self, seat: Seat) -> impl Iterator<Item = Seat> + use<'a, S> {
        let players = &self.view.game.state.players;
        players.seats().filter(move |&other| other != seat && !players[other].is_out)
    }

    pub(super) fn estate(&self, seat: Seat) -> &Estate {
        self.accounts.estate(seat)
    }

    /// What a seat has of a deed's group.
    pub(super) fn share(&self, seat: Seat, deed: &CompiledDeed) -> Share {
        self.accounts.holding(seat, deed.group).share
    }

    /// The rent that a roll costs a seat on average.
    pub(super) fn rent_per_roll(&self, seat: Seat) -> i64 {
        self.accounts.income - self.estate(seat).income
    }

    pub(super) fn standing(&self, seat: Seat) -> Standing {
        let Valuer { tables, weights, terms, .. } = self.valuer;
        let (view, property) = (self.view, &self.view.game.property);
        let mut standing = Standing {
            seat,
            cash: self.points(view.spendable(seat)),
            estate: *self.estate(seat),
            for_building: weights.salaries.of_money(tables.salary_per_roll)
                - weights.reserve_rolls.of(self.rent_per_roll(seat)),
            extra: terms.base,
            useful_cash: weights.useful_cash.of(PRICE)
                + self.accounts.unsold * PRICE / i64::from(view.state.players.left),
            threats: Default::default(),
            strength: 0,
        };
        standing.threats[0] = Threat {
            chance: weights.fee_chance.of(CERTAIN).min(CERTAIN),
            rent: weights.fee.of(PRICE),
        };
        let token = &view.state.players[seat].token;
        for deed in property.in_built_group.one_of_each(|deed| &view.rules.deed(deed).members) {
            let deed = view.rules.deed(deed);
            let buildings = property.group_levels(deed);
            if property.of(seat).has(deed.id) {
                standing.extra += self.next_rent(seat, deed, buildings.into());
                continue;
            }
            let group = &tables.groups[deed.group];
            let chance = weights.next_risk.of(tables.next_chance(token, deed.group))
                + weights.later_risk.of(group.chance);
            let rent = group.rents[buildings as usize];
            let mut threat = Threat { chance: chance.min(CERTAIN), rent };
            for known in &mut standing.threats {
                if known.rent < threat.rent {
                    std::mem::swap(known, &mut threat);
                }
            }
        }
        standing.strength = self.strength(&standing, 0);
        standing
    }

    /// What so many buildings on a group add to the rent of the rivals' next rolls.
    #[inline]
    fn next_rent(&self, seat: Seat, deed: &CompiledDeed, buildings: i64) -> i64 {
        let Valuer { tables, weights, .. } = self.valuer;
        let rents = &tables.groups[deed.group].rents;
        let chance = |rival| tables.next_chance(&self.view.state.players[rival].token, deed.group);
        let chance: i64 = self.rivals(seat).map(chance).sum();
        weights.next_rent.of(chance * (rents[buildings as usize] - rents[0]) / CERTAIN)
    }

    /// Supposes that a player's share of a deed's group were another than the real one.
    #[inline]
    pub(super) fn suppose(&self, standing: &mut Standing, deed: &CompiledDeed, after: Share) {
        let before = self.accounts.holding(standing.seat, deed.group);
        self.valuer.replace(&mut standing.estate, before, after);
        if before.share.buildings != after.buildings {
            standing.extra += self.next_rent(standing.seat, deed, after.buildings)
                - self.next_rent(standing.seat, deed, before.share.buildings);
        }
    }

    /// The rent to come from a player's deeds, and from the buildings that they can soon pay
    /// for once they have paid so many points.
    #[inline]
    pub(super) fn power(&self, standing: &Standing, paid: i64) -> i64 {
        let (estate, weights) = (&standing.estate, self.valuer.weights);
        let of_deeds = self.valuer.terms.built_rolls.of(estate.income);
        if estate.cost_of_plans == 0 {
            return of_deeds;
        }
        let per_roll = self.valuer.tables.salary_per_roll
            - weights.savings_lost.of(self.rent_per_roll(standing.seat));
        let savings = self.valuer.terms.saving_rolls.of(per_roll.max(0));
        let budget = standing.cash - paid
            + weights.loans.of_money(estate.loans)
            + standing.for_building
            + savings;
        of_deeds + estate.funded_gain(budget)
    }

    /// A player's strength after paying so many points. What cash does not cover is borrowed.
    #[inline]
    pub(super) fn strength(&self, standing: &Standing, paid: i64) -> i64 {
        let weights = self.valuer.weights;
        let estate = &standing.estate;
        let borrowed = (paid - standing.cash).max(0);
        let (cash, loans) = (standing.cash - paid + borrowed, (estate.loans - borrowed).max(0));
        let mut of_plans = 0;
        if estate.cost_of_plans > 0 {
            let budget = cash + weights.loans.of_money(loans) + standing.for_building;
            let funded = estate.funded_gain(budget);
            of_plans =
                weights.funded.of(funded) + weights.unfunded.of(estate.gain_of_plans - funded);
        }
        let mut risk = 0;
        for threat in standing.threats.iter().take_while(|threat| threat.rent > cash) {
            let short = threat.rent - cash;
            let loss = weights.forced_loan.of_money(short)
                + weights.forced_sale.of_money((short - loans).max(0));
            risk += threat.chance * loss / CERTAIN;
        }
        let idle = (cash - standing.useful_cash - estate.cost_of_plans).max(0);
        standing.cash - paid - self.valuer.terms.idle_cash.of_money(idle)
            + estate.worth
            + standing.extra
            - risk
            - weights.chosen_loan.of_money(borrowed)
            + of_plans
    }
}

/// The strengths of all seats, as chances to win.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Chances {
    strengths: [i64; SEATS],
    /// Strengths are shifted by this, so that the sum of their squares fits.
    shift: u32,
    total: u64,
}

impl Chances {
    fn new(strengths: [i64; SEATS]) -> Self {
        let shift =
            strengths.iter().max().map_or(0, |most| most.max(&1).ilog2().saturating_sub(19));
        let mut chances = Self { strengths, shift, total: 0 };
        chances.total = strengths.iter().map(|&strength| chances.squared(strength)).sum();
        chances
    }

    fn squared(&self, strength: i64) -> u64 {
        ((strength >> self.shift).clamp(0, 1 << 24) as u64).pow(2)
    }

    pub(super) fn strength(&self, seat: Seat) -> i64 {
        self.strengths[seat.index() % SEATS]
    }

    #[inline(always)]
    pub(super) fn set(&mut self, seat: Seat, strength: i64) {
        let before = std::mem::replace(&mut self.strengths[seat.index() % SEATS], strength);
        self.total = self.total + self.squared(strength) - self.squared(before);
    }

    /// The chances of two seats, if they had these strengths.
    #[inline(always)]
    pub(super) fn supposing(&self, changes: [(Seat, i64); 2]) -> [i64; 2] {
        let [(one, first), (other, second)] = changes.map(|(seat, it)| (seat, self.squared(it)));
        let before = self.squared(self.strength(one)) + self.squared(self.strength(other));
        let total = self.total + first + second - before;
        [chance(first, total), chance(second, total)]
    }

    pub(super) fn of(&self, seat: Seat) -> i64 {
        chance(self.squared(self.strength(seat)), self.total)
    }
}

/// In parts of 2^30.
fn chance(part: u64, total: u64) -> i64 {
    ((part << 14) / ((total >> 16) + 1)) as i64
}

#[inline(always)]
fn mix(hash: u64, word: u64) -> u64 {
    // 2^64 over the golden ratio, which spreads every bit over the hash.
    (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
