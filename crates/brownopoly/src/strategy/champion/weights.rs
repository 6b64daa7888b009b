//! The numbers in the champion's estimate, which self-play fits. None is about any one board.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use serde::Deserialize;

use crate::error::{Error, Result};

/// A factor, as a whole number of parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(from = "u32")]
pub(super) struct Weight(i64);

impl Weight {
    const BITS: u32 = 12;
    pub(super) const ZERO: Self = Self(0);
    pub(super) const HALF: Self = Self(1 << (Self::BITS - 1));
    pub(super) const ONE: Self = Self(1 << Self::BITS);

    pub(super) fn ratio(part: i64, whole: i64) -> Self {
        Self((part << Self::BITS) / whole.max(1))
    }

    pub(super) fn of(self, amount: i64) -> i64 {
        ((i128::from(amount) * i128::from(self.0)) >> Self::BITS) as i64
    }

    /// The same, and quicker, for a few sums of money or of prices. A weight from a file times those fits 64 bits.
    pub(super) fn of_money(self, amount: i64) -> i64 {
        (amount * self.0) >> Self::BITS
    }

    /// An amount divided by it.
    pub(super) fn dividing(self, amount: i64) -> i64 {
        (amount << Self::BITS) / self.0.max(1)
    }

    pub(super) fn times(self, other: Self) -> Self {
        Self(self.of(other.0))
    }

    /// With so many times another added.
    pub(super) fn plus(self, times: i64, other: Self) -> Self {
        Self(self.0 + times * other.0)
    }

    /// A share of the way from this to another.
    pub(super) fn towards(self, other: Self, share: Self) -> Self {
        Self(self.0 + share.of(other.0 - self.0))
    }
}

impl From<u32> for Weight {
    fn from(thousandths: u32) -> Self {
        Self::ratio(thousandths.min(1_000_000).into(), 1000)
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::strategy) struct Weights {
    /// That of their text, by which champions with other weights keep their estimates apart.
    #[serde(skip)]
    pub(super) hash: u64,
    /// What every player counts as having, in mean prices of a deed.
    pub(super) base: Weight,
    /// The cash that it has a use for beyond its plans and the deeds for sale, in mean prices.
    pub(super) useful_cash: Weight,
    /// The part of any further cash that does not count.
    pub(super) idle_cash: Weight,
    /// A deed, as a share of its price.
    pub(super) deed: Weight,
    /// What a mortgage takes from that, as a share of the loan.
    pub(super) debt: Weight,
    /// A building, as a share of its cost.
    pub(super) building: Weight,
    /// The opposing rolls whose rent counts, for deeds without buildings.
    pub(super) bare_rolls: Weight,
    /// So many more for each rival.
    pub(super) bare_rolls_per_rival: Weight,
    /// The opposing rolls whose rent counts for buildings, and so many more for each rival.
    pub(super) built_rolls: Weight,
    pub(super) built_rolls_per_rival: Weight,
    /// The rent that the rivals' next rolls can be expected to pay.
    pub(super) next_rent: Weight,
    /// The gain of buildings that are not there yet, if there is money for them.
    pub(super) funded: Weight,
    /// The gain of such buildings if there is no money for them.
    pub(super) unfunded: Weight,
    /// The share of what could be borrowed that counts as such money.
    pub(super) loans: Weight,
    /// The rolls whose salary does.
    pub(super) salaries: Weight,
    /// The rolls whose rent is set aside from it.
    pub(super) reserve_rolls: Weight,
    /// The loss from each house that the bank has for rivals who want it, in mean prices.
    pub(super) houses_left: Weight,
    /// The gain of building on a group, as it counts before the chance to complete it.
    pub(super) prospect: Weight,
    /// That chance, for each missing deed that the bank has.
    pub(super) from_bank: Weight,
    /// For each that a rival has.
    pub(super) from_rival: Weight,
    /// The chance to get a missing deed from the only rival.
    pub(super) from_last_rival: Weight,
    /// What any part of a group is worth because nobody can build there without it, as a share of the gain of building.
    pub(super) veto: Weight,
    /// What a deed outside a whole group of streets is worth as a thing to trade, as a share of its price.
    pub(super) part: Weight,
    /// The rolls that are feared from the token's own square.
    pub(super) next_risk: Weight,
    /// Those that are feared from anywhere.
    pub(super) later_risk: Weight,
    /// An ordinary payment, in mean prices.
    pub(super) fee: Weight,
    /// The chance of an ordinary payment.
    pub(super) fee_chance: Weight,
    /// The loss from each coin that has to be borrowed to pay a rent.
    pub(super) forced_loan: Weight,
    /// From each that takes more than that.
    pub(super) forced_sale: Weight,
    /// From each that is borrowed to buy or to build.
    pub(super) chosen_loan: Weight,
    /// The gain from arriving on a deed of the bank's, as a share of its price.
    pub(super) deed_for_sale: Weight,
    /// The rent that a roll spent in jail avoids.
    pub(super) rent_avoided: Weight,
    /// The part of the fine that staying saves.
    pub(super) fine: Weight,
    /// The rounds before a fixed end over which the future fades.
    pub(super) last_rounds: Weight,
    /// The part of the future that counts if a bankruptcy can end the game early.
    pub(super) sudden_end: Weight,
    /// The share of what a rival could borrow that they are taken to bid with.
    pub(super) rival_loans: Weight,
    /// How far a first offer lies beyond what the partner should accept, as a share of the joint gain.
    pub(super) greed: Weight,
    /// The share of that gain which it offers at least to a partner who has refused several.
    pub(super) opening_share: Weight,
    /// The joint gain that makes a trade worth offering, in mean prices.
    pub(super) least_gain: Weight,
    /// The bot's least gain from its own offer, as a share of the partner's.
    pub(super) offer_share: Weight,
    /// The bot's least gain from an offer that it gets, as a share of the partner's.
    pub(super) accept_share: Weight,
    /// What it deducts from a trade for errors of its own, as a share of all that changes hands.
    pub(super) caution: Weight,
    /// The deduction for its own errors if there is only one rival.
    pub(super) caution_with_last_rival: Weight,
    /// The further deduction from another player's offer, since they may know better.
    pub(super) suspicion: Weight,
    /// The further deduction for each offer of that player's that it has just refused.
    pub(super) stiffening: Weight,
    /// The further deduction for each that it has taken. Whoever keeps coming back has found a flaw in the estimate.
    pub(super) wariness: Weight,
    /// What it asks for parting with a deed, beyond the estimate, as a share of the price.
    pub(super) attachment: Weight,
    /// What the rent that a trade brings a partner is worth beyond itself, if nobody else can charge as much.
    pub(super) feared_head_start: Weight,
    /// The same in an offer of its own, where the partner has not shown that they want it.
    pub(super) offered_head_start: Weight,
    /// How much of a head start is undone by the rent that the other side can then charge, as a share of that.
    pub(super) answered: Weight,
    /// What such a head start is worth to the bot itself.
    pub(super) own_head_start: Weight,
    /// The rolls whose salary it expects a player to save for a head start.
    pub(super) saving_rolls: Weight,
    /// The share of the rent of those rolls that is taken from the savings.
    pub(super) savings_lost: Weight,
    /// Its first concession goes so many times into the range from the lowest price to the highest.
    pub(super) concessions: Weight,
    /// How much larger each concession is than the one before.
    pub(super) haste: Weight,
    /// What a new group of its own gains in worth with every ten rounds of a deadlock, as a share of its plans.
    pub(super) impatience: Weight,
    pub(super) habits: Habits,
}

/// How often it bargains, and what it does without thinking. These trade strength for speed, and are not fitted.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Habits {
    /// The rounds for which it does not look for trades again, unless a deed changes hands.
    pub(super) search_every: u32,
    /// The rounds before it weighs an exchange again. Well past these it waits longer, and asks for less.
    pub(super) patience: u32,
    /// It counts up to so many refusals of each partner, and takes off so many for an offer that is accepted.
    pub(super) most_refusals: u8,
    pub(super) forgiven: u8,
    /// A partner who has refused so many offers gets only those that seem good for them too.
    pub(super) firm_after: u8,
    /// A partner who has refused so many is no longer offered spare deeds for cash.
    pub(super) sales_until: u8,
    /// The round from which a game between the last two players counts as a deadlock.
    pub(super) deadlock_round: u32,
    /// Whether it spares such a partner every offer that it would refuse in their place.
    pub(super) foresees_refusals: bool,
    /// Whether it weighs exchanges that hardly ever come off: those of parts that lead to no group of
    /// streets, and those for which the buyer lacks even the list price.
    pub(super) weighs_long_shots: bool,
    /// Early in the game it buys without a thought if that leaves it so many mean prices.
    pub(super) ample_cash: u32,
    /// Whether it raises money on the cheapest deeds outside its whole groups without a thought,
    /// leaves those mortgaged while it has room to build, and then considers only the dearest for lifting.
    pub(super) mortgages_cheapest: bool,
    /// The houses on one group that it may decide on at once.
    pub(super) longest_run: u8,
}

impl Weights {
    pub(in crate::strategy) fn read(text: &str) -> Result<Self> {
        let weights = toml::from_str(text).map_err(|cause| Error::input(cause.to_string()))?;
        Ok(Self { hash: FxBuildHasher.hash_one(text), ..weights })
    }
}
