//! Everything about a game that its players can see.

use std::sync::Arc;

use serde::Serialize;

use super::action::{Action, Decision, Question, Trade};
use super::compiled::CompiledRules;
use super::sets::deed_set::Deeds;
use super::state::full_state::{AnyState, with_state};
use super::state::legal::Allowed;
use super::state::picks::Picks;
use super::state::property::DeedState;
use super::state::switches::{self, SwitchView};
use super::state::{Player, State};
use crate::error::{Error, Result};
use crate::ids::{DeedId, GroupId, Seat, SquareId};
use crate::limits::GAME_CASH;
use crate::rules::{Buildings, Ending, HOTEL, Rules, Wealth};

/// A game as its players see it: no order of the cards, no coming dice and no sealed bids.
#[derive(Debug)]
pub struct Table {
    pub(crate) rules: Arc<CompiledRules>,
    pub(crate) game: AnyState,
}

/// Runs code that is generic over the set of deeds on a table's [`View`].
macro_rules! with_view {
    ($table:expr, $view:ident => $code:expr) => {
        $crate::game::with_state!(&$table.game, game => {
            let $view = $crate::game::View { rules: &$table.rules, game };
            $code
        })
    };
}
pub(crate) use with_view;

/// A deed and its state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct DeedView<'a> {
    /// The deed's square.
    pub square: usize,
    /// That square's name.
    pub name: &'a str,
    /// The name of the deed's group.
    pub group: &'a str,
    /// The deed's price, with any `adjust` as it is for the player to decide.
    pub price: i64,
    /// The price of the next building on it.
    pub house_cost: i64,
    /// The deed's rents as the rules file lists them.
    pub rents: &'a [i64],
    /// The seat that owns it.
    pub owner: Option<usize>,
    /// The houses on the deed, or 5 for a hotel.
    pub level: u8,
    /// Whether it is mortgaged.
    pub mortgaged: bool,
}

/// One of the things that a player may [pick](Question::Pick).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OptionView {
    /// What the rules call it, or else what it does, such as "pay $50, to 12".
    pub text: String,
    /// The square that it moves the token to, where further effects may follow.
    pub square: Option<usize>,
    /// If the options are tokens, the square that this one stands on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<usize>,
}

impl Clone for Table {
    fn clone(&self) -> Self {
        Self { rules: self.rules.clone(), game: self.game.clone() }
    }

    /// Keeps the memory that it has, on a board with up to 64 deeds.
    fn clone_from(&mut self, source: &Self) {
        // Threads that share the rules would otherwise wait for each other's counts.
        if !Arc::ptr_eq(&self.rules, &source.rules) {
            self.rules = source.rules.clone();
        }
        self.game.copy_from(&source.game);
    }
}

impl Table {
    pub(super) fn new(rules: &Rules, players: usize, max_rounds: u32) -> Self {
        let rules = CompiledRules::new(rules.clone(), switches::places(rules));
        Self { game: AnyState::new(&rules, players, max_rounds), rules: Arc::new(rules) }
    }

    pub(crate) fn state(&self) -> &State {
        with_state!(&self.game, game => &game.state)
    }

    pub(super) fn state_mut(&mut self) -> &mut State {
        with_state!(&mut self.game, game => &mut game.state)
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The players, by seat.
    pub fn players(&self) -> &[Player] {
        &self.state().players
    }

    /// The squares of a seat's tokens, with the furthest first. There are none if there is no such seat.
    pub fn tokens(&self, seat: usize) -> Vec<usize> {
        let squares = self.seat(seat).map(|seat| self.state().tokens(&self.rules, seat));
        squares.into_iter().flatten().map(usize::from).collect()
    }

    /// The route that a seat takes, by its place in the rules' list. It is `None` unless the rules
    /// have routes or several tokens.
    pub fn route(&self, seat: usize) -> Option<usize> {
        let teams = self.state().teams.as_ref().filter(|_| self.rules.has_teams())?;
        Some(usize::from(teams.route_id(self.seat(seat)?).get()) - 1)
    }

    /// The total for which the mover has to pick a token now.
    pub fn throw(&self) -> Option<i32> {
        self.state().teams.as_ref()?.turn.total
    }

    /// Every deed, in board order.
    pub fn deeds(&self) -> impl Iterator<Item = DeedView<'_>> {
        self.rules.deeds.iter_enumerated().map(|(id, deed)| {
            let group = &self.rules.groups[deed.group];
            let state = self.deed_state(id);
            DeedView {
                square: deed.square.index(),
                name: &self.rules.squares[deed.square].name,
                group: &group.name,
                price: self.price(id),
                house_cost: with_view!(self, view => view.house_cost(state.owner.unwrap_or(self.actor()), id)),
                rents: &deed.rents,
                owner: state.owner.map(Seat::index),
                level: if state.level == self.rules.hotel_level() { HOTEL } else { state.level },
                mortgaged: state.is_mortgaged,
            }
        })
    }

    /// The seat that is being asked, or else the one to move.
    pub(crate) fn actor(&self) -> Seat {
        Seat::new(self.decision().map_or(self.mover(), |due| due.seat))
    }

    /// What the bank would ask that seat for a deed.
    pub(crate) fn price(&self, deed: DeedId) -> i64 {
        with_view!(self, view => view.price(self.actor(), deed))
    }

    /// What a seat would pay for the next building on a street.
    pub(crate) fn house_cost(&self, seat: Seat, deed: DeedId) -> i64 {
        with_view!(self, view => view.house_cost(seat, deed))
    }

    /// How many cards a seat holds that free from jail.
    pub fn jail_cards(&self, seat: usize) -> usize {
        self.seat(seat).map_or(0, |seat| self.state().cards.held_by(seat))
    }

    /// A seat's cash, the prices of its deeds and the cost of its buildings, less what the bank has
    /// lent on mortgages. It is `None` if there is no such seat.
    pub fn net_worth(&self, seat: usize) -> Option<i64> {
        let seat = self.seat(seat)?;
        Some(with_view!(self, view => view.measure(seat, Wealth::Worth)) as i64)
    }

    /// The rent that anyone but its owner would pay now on a square, or `None` if there is no such
    /// square. `throw` is the total of the dice, which only a utility's rent depends on. Where an
    /// `adjust` reads the visitor's counters, they are the mover's.
    pub fn rent(&self, square: usize, throw: u32) -> Option<i64> {
        let Some(deed) = self.rules.squares.raw.get(square)?.deed else { return Some(0) };
        Some(with_view!(self, view => match view.property.owner(deed) {
            Some(owner) if !view.forgoes_rent(owner) && !view.property.mortgaged.has(deed) => {
                view.rent_due([view.state.turn.mover, owner], deed, view.rent(deed, throw.into()).min(GAME_CASH))
            }
            _ => 0,
        }))
    }

    /// The houses and the hotels that the bank has left.
    pub fn supply(&self) -> [u32; 2] {
        let Buildings { houses, hotels } = self.buildings_left();
        [houses, hotels]
    }

    /// The jackpot.
    pub fn pot(&self) -> i64 {
        self.state().pot
    }

    /// The facts about the whole table that are on or off. Most rules have none.
    pub fn switches(&self) -> impl Iterator<Item = SwitchView> {
        self.rules.switches_at(self.state())
    }

    /// The seat whose turn it is, or comes next.
    pub fn mover(&self) -> usize {
        self.state().turn.mover.index()
    }

    /// The round being played, from 1.
    pub fn round(&self) -> u32 {
        self.state().turn.round
    }

    /// The trade that is waiting for an answer, with the seat that proposed it.
    pub fn offer(&self) -> Option<(usize, &Trade)> {
        self.state().offer.as_ref().map(|(seat, trade)| (seat.index(), &**trade))
    }

    /// The options of the [`Pick`](Question::Pick) that is due. There are none at other times.
    pub fn options(&self) -> Vec<OptionView> {
        let Some(Decision { seat, question: Question::Pick { .. } }) = self.decision() else {
            return Vec::new();
        };
        let (rules, state) = (&self.rules, self.state());
        if rules.scripts.is_some() && self.throw().is_none() {
            let view = |(text, to): (_, Option<SquareId>)| OptionView {
                text,
                square: to.map(usize::from),
                from: None,
            };
            return with_view!(self, it => it.picks().into_iter().map(|pick| view(it.pick_in_words(Seat::new(seat), pick))).collect());
        }
        let view = |(option, [from, to]): (usize, [Option<SquareId>; 2])| {
            let text = match from.zip(to) {
                Some((from, to)) => state.move_in_words(rules, Seat::new(seat), [from, to]),
                None => rules.option_in_words(&rules.choices[state.turn.choice.0][option]),
            };
            OptionView { text, square: to.map(usize::from), from: from.map(usize::from) }
        };
        state.options(rules).into_iter().enumerate().map(view).collect()
    }

    /// What a script lets the seat that is being asked pick from.
    pub(crate) fn picks(&self) -> Picks {
        let is_asked = self.rules.scripts.is_some() && self.throw().is_none();
        if is_asked { with_view!(self, view => view.picks()) } else { Picks::new() }
    }

    /// What the game is waiting for, or `None` once it is over.
    pub fn decision(&self) -> Option<Decision> {
        self.state().turn.decision
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.state().turn.ending
    }

    /// Every legal action, apart from those with a free choice: of all bids it has the lowest, the
    /// list price and the highest, and it has no `Offer` and no `Wait`.
    pub fn legal_actions(&self) -> Vec<Action> {
        let mut actions = Vec::new();
        if let Some(decision) = self.decision() {
            with_view!(self, view => view.list_legal_actions(decision, &mut actions));
        }
        actions
    }

    /// Whether an action answers the decision that is due.
    pub(crate) fn check(&self, action: &Action) -> Result<()> {
        let decision = self.decision().ok_or_else(|| Error::input("the game is over"))?;
        with_view!(self, view => view.check(decision, action))
    }

    /// Whether it has ended by its rules, and not at the limit on rounds.
    pub(crate) fn is_finished(&self) -> bool {
        self.ending().is_some_and(|ending| ending != Ending::Unfinished)
    }

    pub(crate) fn winner(&self) -> Option<Seat> {
        if let Some(Ending::Winner(seat)) = self.ending() { Some(Seat::new(seat)) } else { None }
    }

    /// The seat that owns all of a deed's group.
    pub(crate) fn owner_of_group(&self, deed: DeedId) -> Option<Seat> {
        with_view!(self, view => {
            view.property.owner(deed).filter(|_| view.property.in_whole_group.has(deed))
        })
    }

    /// Why the seat that is being asked, or else the one to move, may not offer this trade.
    pub(crate) fn may_offer(&self, trade: &Trade) -> Allowed {
        with_view!(self, view => view.may_offer(self.actor(), trade))
    }

    pub(crate) fn may_pay_fine(&self, seat: Seat) -> bool {
        with_view!(self, view => view.may_pay_fine(seat).is_ok())
    }

    pub(crate) fn may_buy(&self, seat: Seat) -> bool {
        with_view!(self, view => view.may_buy(seat))
    }

    /// The cash that a seat could part with after mortgaging all its groups without buildings.
    pub(crate) fn means(&self, seat: Seat) -> i64 {
        with_view!(self, view => {
            let bare = view.property.of(seat).without(&view.property.in_built_group);
            view.spendable(seat) + bare.iter().map(|deed| view.raisable(deed)).sum::<i64>()
        })
    }

    /// The deeds that a seat could mortgage for some cash without selling a building.
    pub(crate) fn mortgageable(&self, seat: Seat) -> Vec<DeedId> {
        with_view!(self, view => {
            let bare = view.property.of(seat).without(&view.property.in_built_group);
            bare.iter().filter(|&deed| view.raisable(deed) > 0).collect()
        })
    }

    /// A copy for planning, at which a seat has these mortgages lifted and cash for any building.
    pub(crate) fn with_money_to_build(&self, seat: Seat, lifted: &[DeedId]) -> Self {
        let mut table = self.clone();
        with_state!(&mut table.game, game => {
            lifted.iter().for_each(|&deed| game.property.set_mortgage(&self.rules, deed, false));
            game.state.players[seat].cash = GAME_CASH;
        });
        table
    }

    /// The street for a group's next building, if a seat could put that up now.
    pub(crate) fn next_site(&self, seat: Seat, group: GroupId) -> Option<DeedId> {
        let streets = self.rules.groups[group].deeds.iter().rev().copied();
        with_view!(self, view => streets
            .filter(|&deed| view.property.of(seat).has(deed) && view.may_build(seat, deed).is_ok())
            .min_by_key(|&deed| view.property.level(deed)))
    }

    /// Puts a building on that street for its owner, without the auction of a shortage.
    pub(crate) fn add_building(&mut self, seat: Seat, deed: DeedId) {
        let cost = self.house_cost(seat, deed);
        with_state!(&mut self.game, game => {
            game.property.add_building(&self.rules, self.rules.deed(deed));
            game.state.players[seat].cash -= cost;
            game.state.bank += cost;
        })
    }

    pub(super) fn seat(&self, seat: usize) -> Option<Seat> {
        (seat < self.players().len()).then(|| Seat::new(seat))
    }

    pub(crate) fn deed_state(&self, deed: DeedId) -> DeedState {
        with_view!(self, view => view.property.state(deed))
    }

    pub(super) fn buildings_left(&self) -> Buildings {
        with_view!(self, view => view.property.supply)
    }

    /// Sets up a deed that the bank has, for a game that starts in the middle.
    pub(super) fn set_up_deed(&mut self, deed: DeedId, state: DeedState) {
        with_state!(&mut self.game, game => game.property.set_up(&self.rules, deed, state));
        self.state_mut().note_new_owner(deed, state.owner);
    }
}
