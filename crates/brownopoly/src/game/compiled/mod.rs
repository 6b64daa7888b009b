//! Rules with all that a game would otherwise look up or work out again and again.

pub(super) mod moves;

use std::hint::cold_path;
use std::ops::Deref;
use std::sync::OnceLock;

use typed_index_collections::TiVec;

use self::moves::Moves;
use crate::game::payment::Party;
use crate::game::sets::deed_set::{DeedSet, GroupMask, LargeSet, SmallSet};
use crate::game::sets::ranking::Ranking;
use crate::ids::{DeedId, DiceId, GroupId, SquareId};
use crate::limits::GAME_CASH;
use crate::rules::{Deed, GroupKind, HOTEL, Holding, Rules};
use crate::turn::DiceRoller;
use crate::valuation::Valuations;

/// What all games from one opening share.
#[derive(Debug)]
pub(crate) struct CompiledRules {
    rules: Rules,
    /// The deeds of a small board are inline, which spares each look-up a pointer and a length.
    first: [CompiledDeed; SmallSet::CAPACITY],
    further: Vec<CompiledDeed>,
    /// The deed of each square that has one.
    deeds_by_square: Vec<DeedId>,
    /// The deeds that can be built on.
    pub(crate) streets: LargeSet,
    /// The first deed of every group.
    pub(crate) first_deeds: LargeSet,
    pub(crate) by_price: Ranking,
    pub(crate) lowest_house_cost: i64,
    pub(crate) roller: DiceRoller,
    pub(crate) other_rollers: TiVec<DiceId, DiceRoller>,
    /// Whether prices, rents or the costs of buildings are worked out each time.
    pub(crate) is_adjusted: bool,
    /// The cash that a player cannot part with, and the most that they can hold.
    pub(crate) min_cash: i64,
    pub(crate) max_cash: i64,
    /// The round after which the richest wins, or one that is never reached.
    pub(crate) last_round: u32,
    /// Who gets fines and taxes.
    pub(crate) fee_recipient: Party,
    /// The places in `SWITCHES` of those that these rules have.
    pub(crate) switches: Vec<usize>,
    /// It takes time to make, and only games between bots need it.
    moves: OnceLock<Moves>,
    /// What the bots have worked out about these rules. The engine only keeps it for them.
    pub(crate) valuations: Valuations,
}

/// A deed with the facts of its group.
#[derive(Clone, Debug, Default)]
pub(crate) struct CompiledDeed {
    pub(crate) id: DeedId,
    pub(crate) square: SquareId,
    pub(crate) group: GroupId,
    pub(crate) members: GroupMask,
    pub(crate) first_of_group: DeedId,
    pub(crate) group_size: u16,
    /// 2^32 over the size, rounded up, which spares a division.
    size_reciprocal: u64,
    pub(crate) kind: GroupKind,
    pub(crate) top_level: u8,
    /// The sum of its group's levels up to which its owner can build between turns.
    pub(crate) top_group_levels: u32,
    pub(crate) price: i64,
    pub(crate) mortgage: i64,
    pub(crate) interest: i64,
    pub(crate) cost_to_lift: i64,
    pub(crate) house_cost: i64,
    pub(crate) resale: i64,
    /// The rent for an owner of no other deed of the group.
    pub(crate) lone_rent: i64,
    /// The rent at each level, for an owner of the whole group.
    pub(crate) rents: [i64; HOTEL as usize + 1],
}

impl CompiledRules {
    pub(crate) fn new(rules: Rules, switches: Vec<usize>) -> Self {
        let masks: TiVec<GroupId, GroupMask> =
            rules.groups.iter().map(|group| GroupMask::of(&group.deeds)).collect();
        let compile = |deed: &Deed| CompiledDeed::new(&rules, deed, masks[deed.group].clone());
        let deeds: TiVec<DeedId, CompiledDeed> = rules.deeds.iter().map(compile).collect();
        let mut first_deeds = LargeSet::empty(deeds.len());
        let mut streets = first_deeds.clone();
        for (id, deed) in deeds.iter_enumerated() {
            first_deeds.set(deed.first_of_group, true);
            streets.set(id, deed.top_level > 0);
        }
        let costs = deeds.iter().filter(|deed| deed.top_level > 0).map(|deed| deed.house_cost);
        Self {
            by_price: Ranking::new(rules.deeds.keys(), |deed| deeds[deed].price),
            streets,
            first_deeds,
            lowest_house_cost: costs.min().unwrap_or(0),
            roller: DiceRoller::new(&rules.dice),
            other_rollers: rules
                .scripts
                .iter()
                .flat_map(|it| &it.dice)
                .map(DiceRoller::new)
                .collect(),
            is_adjusted: rules.scripts.as_ref().is_some_and(|it| !it.adjustments.is_empty()),
            min_cash: rules.money.min.unwrap_or(0),
            max_cash: rules.money.max.unwrap_or(GAME_CASH),
            fee_recipient: if rules.house_rules.jackpot { Party::Pot } else { Party::Bank },
            last_round: rules.goal.rounds.unwrap_or(u32::MAX),
            switches,
            moves: OnceLock::new(),
            valuations: Valuations::default(),
            first: std::array::from_fn(|at| deeds.raw.get(at).cloned().unwrap_or_default()),
            further: deeds.iter().skip(SmallSet::CAPACITY).cloned().collect(),
            deeds_by_square: rules
                .squares
                .iter()
                .map(|square| square.deed.unwrap_or_default())
                .collect(),
            rules,
        }
    }

    #[inline(always)]
    pub(crate) fn deed(&self, deed: DeedId) -> &CompiledDeed {
        match self.first.get(deed.index()) {
            Some(deed) => deed,
            None => {
                cold_path();
                &self.further[deed.index() - SmallSet::CAPACITY]
            }
        }
    }

    /// The deed on a square, which a checked action has.
    pub(crate) fn deed_on(&self, square: usize) -> DeedId {
        self.deeds_by_square[square]
    }

    pub(crate) fn compile_moves(&self) {
        self.moves.get_or_init(|| Moves::of(&self.rules));
    }

    pub(crate) fn moves(&self) -> Option<&Moves> {
        self.moves.get()
    }
}

impl Deref for CompiledRules {
    type Target = Rules;

    fn deref(&self) -> &Rules {
        &self.rules
    }
}

impl CompiledDeed {
    /// So many levels shared among its group's streets, rounded down.
    pub(crate) fn mean_level(&self, levels: u32) -> u8 {
        ((u64::from(levels) * self.size_reciprocal) >> 32) as u8
    }

    fn new(rules: &Rules, deed: &Deed, members: GroupMask) -> Self {
        let group = &rules.groups[deed.group];
        let top_level = rules.top_level(deed);
        let rent = |level: usize| {
            let holding = Holding { owned: group.deeds.len(), level: top_level.min(level as u8) };
            rules.rent(deed, holding, None).amount()
        };
        Self {
            id: rules.squares[deed.square].deed.expect("a deed is on its square"),
            square: deed.square,
            group: deed.group,
            members,
            first_of_group: group.deeds[0],
            group_size: group.deeds.len() as u16,
            size_reciprocal: (1u64 << 32).div_ceil(group.deeds.len() as u64),
            kind: group.kind,
            top_level,
            top_group_levels: match rules.house_rules.build_on_landing {
                true => 0,
                false => u32::from(top_level) * group.deeds.len() as u32,
            },
            price: deed.price,
            mortgage: deed.mortgage(),
            interest: deed.interest(),
            cost_to_lift: deed.cost_to_lift(),
            house_cost: deed.house_cost,
            resale: deed.house_cost / 2,
            lone_rent: rules.rent(deed, Holding { owned: 1, level: 0 }, None).amount(),
            rents: std::array::from_fn(rent),
        }
    }
}
