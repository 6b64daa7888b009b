//! Every player's estate, kept current. Most turns change no deed and most others one group, so only
//! the groups that differ from the last look are valued again.

use super::estate::{Estate, Holding, Share, Valuer};
use crate::game::{CompiledDeed, DeedSet, Deeds, View};
use crate::ids::{GroupId, Seat};
use crate::limits::SEATS;
use crate::rules::HOTEL;

/// One word of each set that an estate depends on: the mortgages, the levels and each seat's deeds.
type Words = [u64; 1 + HOTEL as usize + SEATS];

#[derive(Clone, Debug, Default)]
pub(super) struct Accounts {
    seen: Vec<Words>,
    /// The houses that the bank had then.
    houses: i64,
    /// Group by group, and within a group by seat.
    holdings: Vec<Holding>,
    seats: usize,
    estates: [Estate; SEATS],
    /// The income of all players.
    pub(super) income: i64,
    /// The deeds that the bank has.
    pub(super) unsold: i64,
    /// It rises with every change.
    pub(super) version: u64,
}

impl Accounts {
    pub(super) fn estate(&self, seat: Seat) -> &Estate {
        &self.estates[seat.index() % SEATS]
    }

    pub(super) fn holding(&self, seat: Seat, group: GroupId) -> &Holding {
        &self.holdings[group.index() * self.seats + seat.index()]
    }

    /// Starts from a table at which nobody owns anything.
    #[cold]
    pub(super) fn clear<S: DeedSet>(&mut self, view: View<'_, S>) {
        self.seats = view.state.players.count();
        self.seen.clear();
        self.seen.resize(view.property.sold.words().len(), Words::default());
        self.holdings.clear();
        for (id, group) in view.rules.groups.iter_enumerated() {
            let share = Share { group: id, unsold: group.deeds.len() as i64, ..Share::default() };
            self.holdings.extend((0..self.seats).map(|_| Holding { share, ..Holding::default() }));
        }
        (self.estates, self.income) = Default::default();
        self.unsold = view.rules.deeds.len() as i64;
        self.version += 1;
    }

    #[inline(always)]
    pub(super) fn update<S: DeedSet>(&mut self, view: View<'_, S>, valuer: &Valuer<'_>) {
        let property = &view.game.property;
        let mut changed = S::empty(view.rules.deeds.len());
        for (at, (changed, seen)) in changed.words_mut().iter_mut().zip(&mut self.seen).enumerate()
        {
            let now: Words = std::array::from_fn(|set| match set.checked_sub(1 + HOTEL as usize) {
                Some(seat) => property.of(Seat::new(seat)).word(at),
                None if set == 0 => property.mortgaged.word(at),
                None => property.above(set as u8 - 1).word(at),
            });
            *changed = now.iter().zip(&*seen).fold(0, |bits, (now, then)| bits | now ^ then);
            *seen = now;
        }
        if !changed.is_empty() {
            self.revalue(view, valuer, &changed);
        }
    }

    #[inline(never)]
    fn revalue<S: DeedSet>(&mut self, view: View<'_, S>, valuer: &Valuer<'_>, changed: &S) {
        let (rules, property) = (view.rules, &view.game.property);
        let mut has_new_plans = [false; SEATS];
        for deed in changed.one_of_each(|deed| &rules.deed(deed).members) {
            self.revalue_group(view, valuer, rules.deed(deed), &mut has_new_plans);
        }
        let fewest_houses = std::mem::replace(&mut self.houses, valuer.houses).min(valuer.houses);
        let has_new_limits = fewest_houses < valuer.tables.largest_group * valuer.houses_per_hotel;
        for seat in view.state.players.seats() {
            if has_new_plans[seat.index() % SEATS] || has_new_limits {
                let estate = &mut self.estates[seat.index() % SEATS];
                estate.drop_all_plans();
                let whole = property.of(seat).and(&property.in_whole_group).and(&rules.first_deeds);
                for deed in whole.iter() {
                    let at = rules.deed(deed).group.index() * self.seats + seat.index();
                    valuer.plan(estate, self.holdings[at].share);
                }
            }
        }
        self.version += 1;
    }

    #[inline(always)]
    fn revalue_group<S: DeedSet>(
        &mut self,
        view: View<'_, S>,
        valuer: &Valuer<'_>,
        deed: &CompiledDeed,
        has_new_plans: &mut [bool; SEATS],
    ) {
        let (property, size) = (&view.game.property, i64::from(deed.group_size));
        let holdings = &mut self.holdings[deed.group.index() * self.seats..][..self.seats];
        let unsold = size - property.sold.count_in(&deed.members) as i64;
        self.unsold += unsold - holdings[0].share.unsold;
        for (seat, holding) in view.state.players.seats().zip(holdings) {
            if holding.share.deeds == 0 && !property.of(seat).has_any(&deed.members) {
                holding.share.unsold = unsold;
                continue;
            }
            let mut share = Share { group: deed.group, unsold, ..Share::default() };
            for id in property.of(seat).iter_in(&deed.members) {
                share.add(1, valuer.tables.prices[id], property.mortgaged.has(id));
                share.buildings = property.group_levels(deed).into();
            }
            let before = std::mem::replace(holding, valuer.holding(share));
            self.estates[seat.index() % SEATS].replace(&before, holding);
            self.income += holding.income - before.income;
            has_new_plans[seat.index() % SEATS] |= before.share.deeds.max(share.deeds) == size;
        }
    }
}
