//! A game or a table as text, so that it can be stored and opened again.
//!
//! It holds the facts of the game. Totals, the bank's supply and the decision that is due are
//! worked out again on opening.

mod format;
mod ledger;

use serde::Deserialize;

use self::format::{
    FORMAT, SavedCard, SavedChance, SavedDeed, SavedPile, SavedPlayer, SavedTask, SavedTeams,
};
use self::ledger::SavedLedger;
use crate::error::{Error, Result};
use crate::game::Game;
use crate::game::event_log::EventLog;
use crate::game::flow::chance::{Hidden, NO_BID, SeededChance};
use crate::game::payment::Party;
use crate::game::sets::seat_set::SeatSet;
use crate::game::state::cards::KnownCards;
use crate::game::state::task::{Auction, Lot, Poll, Task};
use crate::game::state::{Player, Turn};
use crate::game::table::{Table, with_view};
use crate::ids::{DeckId, DeedId, Seat};
use crate::limits::{self, SEATS};
use crate::loader::Loader;
use crate::rules::{Alternative, Ending};
use crate::text::as_json;
use crate::turn::{Decks, Roll, Team, TeamTurn};

type Saved = format::Saved<SavedLedger>;

/// A task in the words that a saved game has for it, which never change.
pub(super) fn task_as_text(task: Task) -> String {
    as_json(&SavedTask(task))
}

impl Table {
    /// The table with its rules as text, which [`restore`](Self::restore) opens in any later version.
    pub fn save(&self) -> String {
        as_json(&Saved::of(self, None))
    }

    /// The table of what [`save`](Self::save) or [`Game::save`] wrote.
    pub fn restore(text: &str) -> Result<Self> {
        let saved = Saved::read(text)?;
        let bare = saved.bare_table()?;
        saved.table(bare)
    }
}

impl Game {
    /// The game as text, with the dice and cards to come, for [`restore`](Self::restore).
    pub fn save(&self) -> String {
        as_json(&self.saved())
    }

    /// The game without its rules, for a caller that stores those once for many games.
    pub(crate) fn save_without_rules(&self) -> String {
        as_json(&Saved { rules: String::new(), ..self.saved() })
    }

    fn saved(&self) -> Saved {
        let Hidden { chance, bids } = &self.hidden;
        let hidden = SavedChance {
            dice: chance.dice.clone(),
            ties: chance.ties.clone(),
            piles: chance.decks.piles().into_iter().map(SavedPile).collect(),
            bids: *bids,
        };
        Saved::of(&self.table, Some(hidden))
    }

    /// The game that [`save`](Self::save) wrote, in this version or an earlier one.
    pub fn restore(text: &str) -> Result<Self> {
        let saved = Saved::read(text)?;
        let bare = saved.bare_table()?;
        Self::of_saved(saved, bare)
    }

    /// The game that [`save_without_rules`](Self::save_without_rules) wrote, under those of a table.
    pub(crate) fn restore_beside(other: &Table, text: &str) -> Result<Self> {
        Self::of_saved(Saved::read(text)?, other.cleared())
    }

    fn of_saved(mut saved: Saved, bare: Table) -> Result<Self> {
        let SavedChance { dice, ties, piles, bids } =
            saved.hidden.take().ok_or_else(|| damaged("it holds only a table"))?;
        let table = saved.table(bare)?;
        let is_possible = |(seat, &bid): (usize, &i64)| {
            let bidder = table.players().get(seat).filter(|player| !player.is_out);
            bid == NO_BID
                || bidder
                    .is_some_and(|player| (0..=player.cash - table.rules.min_cash).contains(&bid))
        };
        if !bids.iter().enumerate().all(is_possible) {
            return Err(damaged("it has a bid that nobody could have made"));
        }
        if table.decision().is_none() && table.ending().is_none() {
            return Err(damaged("it neither waits for a decision nor has ended"));
        }
        let decks = Decks::from_piles(&table.rules, piles.into_iter().map(|pile| pile.0).collect())
            .filter(|decks| table.state().cards.agree_with(&table.rules, decks))
            .ok_or_else(|| damaged("its cards are not those of its rules"))?;
        let hidden = Hidden { bids, chance: SeededChance { dice, ties, decks } };
        Ok(Self { table, hidden, events: EventLog::default() })
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::input(format!("this saved game is damaged: {cause}"))
}

impl Saved {
    fn of(table: &Table, hidden: Option<SavedChance>) -> Self {
        let state = table.state();
        let turn = &state.turn;
        let players = table.players().iter().map(|player| SavedPlayer {
            token: player.token,
            cash: player.cash,
            is_out: player.is_out,
            has_lapped: player.has_lapped,
            manages_at: player.manages_at,
        });
        Self {
            format: FORMAT,
            name: table.rules.name().to_owned(),
            rules: table.rules.to_toml().to_owned(),
            max_rounds: turn.max_rounds,
            round: turn.round,
            turns: turn.count,
            transfers: state.ownership_hash,
            mover: turn.mover,
            switches: table.switches().filter(|it| it.is_on).map(|it| it.key.to_owned()).collect(),
            clock: Some(turn.clock).filter(|&clock| clock != turn.mover),
            players: players.collect(),
            teams: state.teams.as_ref().map(|teams| SavedTeams {
                steps: teams.seats().map(|seat| teams.of(seat).steps().collect()).collect(),
                turn: teams.turn,
            }),
            ledger: SavedLedger::of(table),
            deeds: table.rules.deeds.keys().map(|deed| SavedDeed(table.deed_state(deed))).collect(),
            jail_cards: state.cards.held.iter().copied().map(SavedCard).collect(),
            seen_cards: state.cards.seen().map(|cards| cards.iter().copied().collect()).collect(),
            pot: state.pot,
            phase: turn.phase,
            throw_total: turn.throw_total,
            drawn: turn.drawn,
            moved_from: turn.moved_from,
            tasks: state.tasks.iter().copied().map(SavedTask).collect(),
            offer: table.offer().map(|(seat, trade)| (Seat::new(seat), trade.clone())),
            is_waiting: turn.decision.is_some(),
            ending: turn.ending,
            hidden,
        }
    }

    fn read(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u64,
        }
        let Versioned { format } = serde_json::from_str(text).map_err(damaged)?;
        if format > FORMAT {
            return Err(Error::input(format!(
                "this saved game has format {format}, and the newest known is {FORMAT}. Upgrade Brownopoly"
            )));
        }
        serde_json::from_str(text).map_err(damaged)
    }

    fn bare_table(&self) -> Result<Table> {
        let rules = Loader::text(&self.name, &self.rules).load()?;
        Table::bare(&rules, self.players.len(), self.max_rounds)
    }

    /// Sets itself up on a bare table.
    fn table(self, mut table: Table) -> Result<Table> {
        let rules = table.rules.clone();
        if self.players.len() != table.players().len() || !self.is_within(&table) {
            return Err(damaged("it names a seat, a deed or an amount that the game cannot have"));
        }
        for (deed, SavedDeed(state)) in rules.deeds.keys().zip(self.deeds) {
            if !table.buildings_left().covers(rules.buildings_at(state.level)) {
                return Err(damaged("it has more buildings than the bank"));
            }
            table.set_up_deed(deed, state);
        }
        let state = table.state_mut();
        for (player, saved) in state.players.iter_mut().zip(&self.players) {
            player.token = saved.token;
            player.cash = saved.cash;
            player.has_lapped = saved.has_lapped;
            player.manages_at = if saved.is_out {
                Player::NEVER
            } else {
                saved.manages_at.clamp(Player::AT_ONCE, Player::NEVER)
            };
        }
        for seat in state.players.seats().filter(|seat| self.players[seat.index()].is_out) {
            state.players.put_out(seat);
        }
        if let Some((teams, saved)) = state.teams.as_mut().zip(self.teams) {
            teams.all.iter_mut().zip(saved.steps).for_each(|(team, steps)| *team = Team::of(steps));
            teams.turn = saved.turn;
        }
        state.turn = Turn {
            mover: self.mover,
            clock: self.clock.unwrap_or(self.mover),
            round: self.round,
            count: self.turns,
            phase: self.phase,
            throw_total: self.throw_total,
            drawn: self.drawn,
            moved_from: self.moved_from,
            ending: self.ending,
            ..state.turn
        };
        if !self.switches.iter().all(|key| rules.turn_on(key, state)) {
            return Err(damaged("it has a switch that its rules do not"));
        }
        state.ownership_hash = self.transfers;
        let held = Vec::from_iter(self.jail_cards.iter().map(|card| card.0));
        let kept = Vec::from_iter(self.ledger.iter().flat_map(|it| &it.hands).map(|card| card.0));
        if let Some((saved, ledger)) = self.ledger.zip(state.ledger.as_deref_mut()) {
            saved.set_up(ledger);
        }
        state.cards = KnownCards::restore(&rules, [&held, &kept], &self.seen_cards)
            .ok_or_else(|| damaged("its cards are not those of its rules"))?;
        state.pot = self.pot;
        state.bank = state.balancing_bank();
        state.tasks = self.tasks.iter().map(|task| task.0).collect();
        state.offer = self.offer.map(|(seat, trade)| (seat, Box::new(trade)));
        if let Some(violation) = table.violation() {
            return Err(damaged(violation));
        }
        if table.throw().is_some() && table.state().options(&rules).is_empty() {
            return Err(damaged("it waits for a move that no token has"));
        }
        if let Some((proposer, trade)) = &table.state().offer {
            with_view!(table, view => view.may_offer(*proposer, trade)).map_err(damaged)?;
        }
        if !self.is_waiting {
            return Ok(table);
        }
        // The engine asks the open question again, which takes no chance.
        Ok(Game::at(table, 0)?.table)
    }

    /// Whether every number that serves as an index, or that is added to, is in its range.
    fn is_within(&self, table: &Table) -> bool {
        let rules = &table.rules;
        let is_seat = |seat: Seat| seat.index() < self.players.len();
        let is_set = |seats: SeatSet| seats.iter().all(is_seat);
        let is_deed = |deed: DeedId| deed.index() < rules.deeds.len();
        let takes_a_building =
            |deed: DeedId| is_deed(deed) && self.deeds[deed.index()].0.level < rules.hotel_level();
        let is_unsold = |deed: DeedId| is_deed(deed) && self.deeds[deed.index()].0.owner.is_none();
        let is_deck = |deck: DeckId| deck.index() < rules.decks.len();
        let is_cash = |cash: i64| cash.unsigned_abs() <= limits::GAME_CASH as u64;
        let is_party = |party: Party| !matches!(party, Party::Seat(seat) if !is_seat(seat));
        let longest_move = limits::FACE * limits::DICE as i64;
        let teams = table.state().teams.as_ref().filter(|_| is_seat(self.mover));
        let route = teams.map(|teams| teams.route_id(self.mover));
        let is_roll =
            |roll: Roll| i64::from(roll.stride).abs() <= longest_move && roll.route == route;
        let turn = self.teams.as_ref().map(|teams| teams.turn).unwrap_or_default();
        let are_teams = |SavedTeams { steps, .. }: &SavedTeams| {
            let TeamTurn { again_throws, tries_to_enter, total, moving, last_moved, .. } = turn;
            let is_own = |step| steps.get(self.mover.index()).is_some_and(|own| own.contains(step));
            steps.len() == self.players.len()
                && steps.iter().all(|team| team.len() == rules.tokens())
                && moving.iter().chain(&last_moved).all(is_own)
                && i64::from(again_throws.max(tries_to_enter)) <= limits::REPEATS
                && total.is_none_or(|total| i64::from(total).abs() <= longest_move)
                && total.is_some() == matches!(self.tasks.first(), Some(SavedTask(Task::PickToken)))
                && self.tasks.iter().skip(1).all(|task| !matches!(task.0, Task::PickToken))
        };
        let is_task = |task: &SavedTask| match task.0 {
            Task::Pay(payment) => {
                is_party(payment.from)
                    && is_party(payment.to)
                    && payment.amount >= 0
                    && payment.rent_of.is_none_or(is_deed)
            }
            Task::Choose { amount, instead } => {
                amount >= 0 && !matches!(instead, Alternative::Draw(deck) if !is_deck(deck))
            }
            Task::Draw { deck, roll } => is_deck(deck) && is_roll(roll),
            Task::Pick { choice, roll } => {
                choice.index() < rules.choices.len() && is_roll(roll) && self.ledger.is_none()
            }
            Task::PickToken => turn.total.is_some(),
            Task::FollowCapture => turn.moving.is_some(),
            Task::Land { square, .. } => rules.track.has(square),
            Task::Sale { deed } | Task::Receive { deed } => is_unsold(deed),
            Task::Deal { .. } | Task::Triple | Task::MoveOn => true,
            Task::Bus { faces } => faces.iter().all(|&face| i64::from(face) <= limits::FACE),
            Task::PayByRank { amount, .. } => amount >= 0,
            Task::Auction(Auction { lot, first, .. }) => {
                is_seat(first)
                    && match lot {
                        Lot::Deed(deed) => is_unsold(deed),
                        Lot::Building { deed, builder } => {
                            takes_a_building(deed) && is_seat(builder)
                        }
                    }
            }
            Task::Poll(Poll { deed, builder, to_ask, .. }) => {
                takes_a_building(deed) && is_seat(builder) && is_set(to_ask)
            }
            Task::Place { seat, .. } => is_seat(seat),
            Task::TakeOver { seat, deed } => is_seat(seat) && is_deed(deed),
            Task::Answer => self.offer.is_some(),
        };

        self.deeds.len() == rules.deeds.len()
            && self.teams.is_some() == teams.is_some()
            && self.teams.iter().all(are_teams)
            && self
                .ledger
                .as_ref()
                .map_or(rules.scripts.is_none(), |it| it.is_within(table, is_roll))
            && self.deeds.iter().all(|SavedDeed(deed)| {
                deed.owner.is_none_or(is_seat) && deed.level <= rules.hotel_level()
            })
            && (1..=self.max_rounds).contains(&self.round)
            && is_seat(self.mover)
            && self.clock.is_none_or(is_seat)
            && rules.track.has(self.moved_from)
            && i64::from(self.throw_total) <= longest_move
            && self.turns <= u64::from(limits::ROUNDS) * SEATS as u64
            && !matches!(self.ending, Some(Ending::Winner(seat)) if seat >= self.players.len())
            && is_cash(self.pot)
            && self.players.iter().all(|player| is_cash(player.cash))
            && self.players.iter().any(|player| !player.is_out)
            && self.offer.as_ref().is_none_or(|(seat, _)| is_seat(*seat))
            && self.jail_cards.iter().all(|held| is_seat(held.0.holder))
            && self.tasks.iter().all(is_task)
    }
}
