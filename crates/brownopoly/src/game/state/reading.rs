//! What the expressions of the rules come to in a game, and the prices that follow from them.

use smallvec::SmallVec;

use super::ledger::Ledger;
use super::view::View;
use crate::game::sets::deed_set::{DeedSet, Deeds};
use crate::ids::{DeedId, Seat, SquareId};
use crate::limits::{GAME_CASH, MONEY, SEATS};
use crate::rules::{Expr, Facts, Figure, Holder, Name, Scripts, Wealth, Whom};

/// A game as an expression sees it.
struct Reading<'a, S: DeedSet> {
    view: View<'a, S>,
    /// The deed that is being adjusted, with the amount so far.
    adjusted: Option<(DeedId, i64)>,
}

impl<S: DeedSet> Facts for Reading<'_, S> {
    fn read(&self, name: Name, seat: Seat) -> i64 {
        let view = self.view;
        let (state, property, ledger) = (&view.game.state, &view.game.property, view.ledger());
        let deed = || self.adjusted.map(|it| it.0).or_else(|| view.deed_under(seat));
        match name {
            Name::Counter(counter) => ledger.counter(counter, seat),
            Name::Cash => state.players[seat].cash,
            Name::Worth => view.measure(seat, Wealth::Worth) as i64,
            Name::Square => view.square_of(seat).index() as i64,
            Name::Laps => ledger.of(seat).laps.into(),
            Name::Throw => ledger.throw.map_or(0, |dice| dice.total.into()),
            Name::Double => ledger.throw.is_some_and(|dice| dice.double).into(),
            Name::Round => state.turn.round.into(),
            Name::Seat => seat.number() as i64,
            Name::Players => view.scripts().players_meant.unwrap_or(state.players.count()) as i64,
            Name::Deeds => property.of(seat).iter().count() as i64,
            Name::Buildings => {
                property.of(seat).iter().map(|it| i64::from(property.level(it))).sum()
            }
            Name::Owned(group) => {
                let deeds = view.rules.groups[group].deeds.iter();
                deeds.filter(|&&deed| property.of(seat).has(deed)).count() as i64
            }
            Name::Is(character) => (ledger.of(seat).character == Some(character)).into(),
            Name::Hand => state.cards.hand(seat).count() as i64,
            Name::ToGo if view.rules.goal.is_a_place() => state.steps_left(view.rules, seat) as i64,
            Name::ToGo => 0,
            Name::Company => view.meant(&Whom::Company, seat, &|_| true).len() as i64,
            Name::Owner => {
                deed().and_then(|it| property.owner(it)).map_or(0, |it| it.number() as i64)
            }
            Name::Price => deed().map_or(0, |deed| view.rules.deed(deed).price),
            Name::Level => deed().map_or(0, |deed| property.level(deed).into()),
            Name::Rent => ledger.rent,
            Name::Amount => self.adjusted.map_or(0, |it| it.1),
        }
    }

    fn each_player(&self, visit: &mut dyn FnMut(Seat)) {
        self.view.state.in_the_game().for_each(visit);
    }
}

/// A [`Reading`] in which one deed has another number of buildings.
struct AtLevel<'a, S: DeedSet>(Reading<'a, S>, u8);

impl<S: DeedSet> Facts for AtLevel<'_, S> {
    fn read(&self, name: Name, seat: Seat) -> i64 {
        if name == Name::Level { self.1.into() } else { self.0.read(name, seat) }
    }

    fn each_player(&self, visit: &mut dyn FnMut(Seat)) {
        self.0.each_player(visit);
    }
}

impl<'a, S: DeedSet> View<'a, S> {
    pub(crate) fn scripts(self) -> &'a Scripts {
        self.rules.scripts.as_deref().expect("only rules with scripts come here")
    }

    pub(crate) fn ledger(self) -> &'a Ledger {
        self.game.state.ledger.as_deref().expect("only rules with scripts come here")
    }

    pub(crate) fn value(self, expr: &Expr, seat: Seat) -> i64 {
        expr.value(&Reading { view: self, adjusted: None }, seat)
    }

    pub(crate) fn holds(self, condition: &Expr, seat: Seat) -> bool {
        self.value(condition, seat) != 0
    }

    /// See [`Expr::nearness`].
    pub(crate) fn nearness(self, condition: &Expr, seat: Seat) -> f64 {
        condition.nearness(&Reading { view: self, adjusted: None }, seat)
    }

    /// Of several tokens it is the one that the roll in progress has moved, or else the furthest.
    pub(crate) fn square_of(self, seat: Seat) -> SquareId {
        let has_moved = seat == self.state.turn.mover && self.ledger().throw.is_some();
        let furthest = self.state.teams.as_ref().filter(|_| !has_moved);
        let furthest = furthest.and_then(|teams| teams.squares(self.rules, seat).next());
        furthest.unwrap_or(self.state.players[seat].token.square)
    }

    /// Whether a seat's token may step forwards on to a square.
    pub(crate) fn may_enter(self, seat: Seat, square: SquareId) -> bool {
        let gate = self.rules.paths().and_then(|paths| paths.junctions[square].enter_if.as_ref());
        gate.is_none_or(|condition| self.holds(condition, seat))
    }

    pub(crate) fn deed_under(self, seat: Seat) -> Option<DeedId> {
        self.rules.squares[self.square_of(seat)].deed
    }

    /// The players whom a word means, as seen from a seat. Of equals it is the first from there in
    /// the order of play. `Chosen` gives all who could be chosen.
    pub(crate) fn meant(
        self,
        whom: &Whom,
        seat: Seat,
        may_be: &dyn Fn(Seat) -> bool,
    ) -> SmallVec<[Seat; SEATS]> {
        let state = &self.game.state;
        let all = [seat].into_iter().chain(state.others(seat)).filter(|&it| may_be(it));
        let mut others = all.clone().filter(|&other| other != seat);
        let ahead = |seat: Seat| match self.rules.goal.is_a_place() {
            true => -(state.steps_left(self.rules, seat) as i128),
            false => state.players[seat].token.square.index() as i128,
        };
        let highest = |measure: &dyn Fn(Seat) -> i128| all.clone().min_by_key(|&it| -measure(it));
        let one = match whom {
            Whom::All => return all.collect(),
            Whom::Others | Whom::Chosen => return others.collect(),
            Whom::Company => {
                let is_free = |it: Seat| !state.players[it].in_jail();
                let is_here = |&it: &Seat| match &state.teams {
                    Some(teams) => {
                        teams.squares(self.rules, it).any(|on| on == self.square_of(seat))
                    }
                    None => {
                        is_free(it) && is_free(seat) && self.square_of(it) == self.square_of(seat)
                    }
                };
                return others.filter(is_here).collect();
            }
            Whom::Next => others.next(),
            Whom::Leader => highest(&ahead),
            Whom::Last => highest(&|it| -ahead(it)),
            Whom::Richest => highest(&|it| self.wealth(it)),
            Whom::Poorest => highest(&|it| -self.wealth(it)),
            Whom::Most(measure) => highest(&|it| self.value(measure, it).into()),
            Whom::Least(measure) => highest(&|it| (-self.value(measure, it)).into()),
            Whom::Mover => all.clone().find(|&it| it == state.turn.mover),
            Whom::Owner => {
                let owner = self.deed_under(seat).and_then(|deed| self.property.owner(deed));
                all.clone().find(|&it| Some(it) == owner)
            }
        };
        one.into_iter().collect()
    }

    /// What decides a game that has stopped.
    pub(crate) fn score(self, seat: Seat) -> i128 {
        let score = self.rules.scripts.as_ref().and_then(|scripts| scripts.score.as_ref());
        score.map_or_else(|| self.wealth(seat), |score| self.value(score, seat).into())
    }

    /// How well a player stands, by whatever wins the game. Only its order has a meaning.
    pub(crate) fn standing(self, seat: Seat) -> f64 {
        let scripts = self.scripts();
        let nearest = scripts.win_if.iter().map(|it| self.nearness(it, seat)).reduce(f64::max);
        let way_left = || {
            self.state.steps_left(self.rules, seat) as f64
                / (self.rules.size() * self.rules.tokens()) as f64
        };
        let of_race = self.rules.goal.is_a_place().then(|| 1.0 - way_left());
        let of_ways = nearest.into_iter().chain(of_race).reduce(f64::max);
        of_ways.filter(|_| scripts.score.is_none()).unwrap_or_else(|| self.score(seat) as f64)
    }

    /// What a seat pays the bank for a deed now.
    #[inline(always)]
    pub(crate) fn price(self, seat: Seat, deed: DeedId) -> i64 {
        let listed = self.rules.deed(deed).price;
        if self.rules.is_adjusted {
            self.adjusted(Figure::Price, seat, (deed, 0), listed)
        } else {
            listed
        }
    }

    /// What a seat pays for the next building on a street.
    #[inline(always)]
    pub(crate) fn house_cost(self, seat: Seat, deed: DeedId) -> i64 {
        let listed = self.rules.deed(deed).house_cost;
        if !self.rules.is_adjusted {
            return listed;
        }
        self.adjusted(Figure::HouseCost, seat, (deed, self.property.level(deed)), listed)
    }

    /// What the bank pays for a street's buildings above a level.
    #[inline(always)]
    pub(crate) fn resale(self, deed: DeedId, level: u8) -> i64 {
        if self.rules.is_adjusted {
            return self.adjusted_resale(deed, level);
        }
        i64::from(self.property.level(deed) - level) * self.rules.deed(deed).resale
    }

    /// It is never above half of what they cost now, so that nobody can build and sell at a profit.
    #[inline(never)]
    fn adjusted_resale(self, deed: DeedId, level: u8) -> i64 {
        let (listed, owner) =
            (self.rules.deed(deed).house_cost, self.property.owner(deed).unwrap_or_default());
        let each = |below| {
            let half =
                self.adjusted(Figure::HouseCost, owner, (deed, below), listed).min(listed) / 2;
            self.adjusted(Figure::Resale, owner, (deed, below), half).min(half)
        };
        (level..self.property.level(deed)).map(each).sum()
    }

    /// What a visitor owes for a deed whose usual rent is so much.
    pub(crate) fn rent_due(self, [visitor, owner]: [Seat; 2], deed: DeedId, usual: i64) -> i64 {
        if !self.rules.is_adjusted {
            return usual;
        }
        let site = (deed, self.property.level(deed));
        self.adjusted(
            Figure::Rent,
            visitor,
            site,
            self.adjusted(Figure::Income, owner, site, usual),
        )
    }

    #[inline(never)]
    fn adjusted(self, figure: Figure, seat: Seat, (deed, level): (DeedId, u8), usual: i64) -> i64 {
        let (square, group) = (self.rules.deed(deed).square, self.rules.deed(deed).group);
        let holders = [Holder::Square(square), Holder::Group(group), Holder::Game];
        let character = self.ledger().of(seat).character.map(Holder::Character);
        let most = if figure >= Figure::Income { GAME_CASH } else { MONEY };
        let all = holders.into_iter().chain(character);
        all.filter_map(|holder| self.scripts().adjustments.get(&(figure, holder))).fold(
            usual,
            |amount, expr| {
                let reading = Reading { view: self, adjusted: Some((deed, amount)) };
                expr.value(&AtLevel(reading, level), seat).clamp(0, most)
            },
        )
    }
}
