//! Checks from scratch that cash, deeds, cards and buildings are conserved and legal.

use super::sets::deed_set::{DeedSet, Deeds};
use super::state::full_state::FullState;
use super::state::view::View;
use super::table::{Table, with_view};
use crate::error::{Error, ErrorKind, Result};
use crate::ids::{DeckId, DeedId, Seat, SquareId};
use crate::limits::SEATS;
use crate::rules::{Buildings, Group, HOTEL, Holding};
use crate::turn::Decks;

impl Table {
    /// The first thing about this table that no game could have led to.
    pub(super) fn violation(&self) -> Option<String> {
        with_view!(self, view => view.violation())
    }
}

impl<S: DeedSet> View<'_, S> {
    #[inline(never)]
    pub(super) fn audit(self, decks: &Decks) -> Result<()> {
        let Some(violation) = self.violation().or_else(|| self.lost_card(decks)) else {
            return Ok(());
        };
        let message = format!("the audit failed in round {}: {violation}", self.state.turn.round);
        Err(Error::new(ErrorKind::Mismatch, message))
    }

    fn lost_card(self, decks: &Decks) -> Option<String> {
        let cards = &self.state.cards;
        let held = |deck: DeckId| cards.out_of_decks().filter(|card| card.deck == deck).count();
        let mut all = self.rules.decks.iter_enumerated();
        let (_, deck) =
            all.find(|&(id, deck)| decks.cards(id).len() + held(id) != deck.size() as usize)?;
        Some(format!("the cards of {} do not add up", deck.name))
    }

    fn is_in_game(self, seat: Seat) -> bool {
        self.state.players.get(seat.index()).is_some_and(|player| !player.is_out)
    }

    fn violation(self) -> Option<String> {
        let rules = self.rules;
        let FullState { state, property } = self.game;
        if state.bank != state.balancing_bank() || state.pot < 0 {
            return Some("cash has appeared or vanished".to_owned());
        }
        let left = state.players.iter().filter(|player| !player.is_out).count();
        if left != usize::from(state.players.left) {
            return Some("the players who are left are miscounted".to_owned());
        }
        if !state.cards.out_of_decks().all(|card| self.is_in_game(card.holder)) {
            return Some("a card is held by nobody in the game".to_owned());
        }
        if let Some((scripts, ledger)) = rules.scripts.as_ref().zip(state.ledger.as_ref()) {
            let mut all =
                scripts.counters.iter().zip(ledger.counters.chunks(state.players.count()));
            if all.any(|(counter, values)| {
                !values.iter().all(|it| (counter.min..=counter.max).contains(it))
            }) {
                return Some("a counter is outside its bounds".to_owned());
            }
        }
        let mut buildings = property.supply;
        for deed in rules.deeds.keys() {
            let Buildings { houses, hotels } = self.rules.buildings_at(property.level(deed));
            buildings.houses += houses;
            buildings.hotels += hotels;
        }
        let mut groups = rules.groups.iter().filter(|group| !group.deeds.is_empty());
        if let Some(violation) = groups.find_map(|group| self.group_violation(group)) {
            return Some(violation);
        }
        if buildings != rules.supply() {
            return Some("the buildings do not add up to the bank's supply".to_owned());
        }
        state.players.seats().find_map(|seat| self.player_violation(seat))
    }

    fn group_violation(self, group: &Group) -> Option<String> {
        let totals = GroupTotals::of(self, group);
        let faults = group.deeds.iter().filter_map(|&id| {
            let deed = &self.rules.deeds[id];
            let state = self.property.state(id);
            let cause = match state.owner {
                None if state.level > 0 || state.is_mortgaged => {
                    "is the bank's, but built on or mortgaged"
                }
                Some(owner) if !self.is_in_game(owner) => "belongs to nobody in the game",
                _ if state.is_mortgaged && self.rules.house_rules.no_mortgages => {
                    "is mortgaged, which these rules forbid"
                }
                _ if state.level > self.rules.top_level(deed) => {
                    "has more buildings than it can take"
                }
                _ if self.rules.house_rules.build_on_landing
                    && !(state.is_mortgaged && state.level > 0) =>
                {
                    return None;
                }
                _ if state.level > 0 && !totals.is_whole => {
                    "is built on, but its group is not complete"
                }
                _ if state.level > 0 && totals.has_mortgage => {
                    "is built on, but its group has a mortgage"
                }
                _ if state.level > totals.lowest_level + 1
                    && !self.rules.house_rules.uneven_building =>
                {
                    "is built up unevenly"
                }

                _ => return None,
            };
            Some((id, cause))
        });
        let stale = group.deeds.iter().filter(|&&id| !self.is_current(id, &totals));
        let stale = stale.map(|&id| (id, "has a rent or totals that are out of date"));
        let (id, cause) = faults.chain(stale).next()?;
        Some(format!("{} {cause}", self.rules.label(self.rules.deed(id).square)))
    }

    /// Whether all that is kept current for a deed follows from the facts.
    fn is_current(self, id: DeedId, totals: &GroupTotals) -> bool {
        let rules = self.rules;
        let FullState { state, property } = self.game;
        let owner = property.owner(id);
        let level = property.level(id);
        let rent = {
            let holding =
                Holding { owned: owner.map_or(1, |owner| totals.owned[owner.index()]), level };
            rules.rent(&rules.deeds[id], holding, None).amount()
        };
        let deed = rules.deed(id);
        let builds_alone = rules.house_rules.build_on_landing;
        let is_open = id == deed.first_of_group
            && !builds_alone
            && totals.is_whole
            && !totals.has_mortgage
            && totals.lowest_level < deed.top_level;
        let may_sell =
            level > 0 && (rules.house_rules.uneven_building || level == totals.highest_level);
        property.rent(id) == rent
            && state.players.seats().all(|seat| property.of(seat).has(id) == (owner == Some(seat)))
            && (0..HOTEL).all(|below| property.above(below).has(id) == (level > below))
            && property.sold.has(id) == owner.is_some()
            && property.in_sold_out_group.has(id) == totals.is_sold_out
            && property.in_whole_group.has(id) == totals.is_whole
            && property.in_built_group.has(id)
                == (if builds_alone { level.into() } else { totals.levels } > 0)
            && property.open_groups.has(id) == is_open
            && property.to_sell_from.has(id) == may_sell
            && property.group_levels(deed) == totals.levels
    }

    fn player_violation(self, seat: Seat) -> Option<String> {
        let player = &self.state.players[seat];
        let rules = self.rules;
        let cause = if self.spendable(seat) < 0 || player.cash > rules.max_cash {
            "has cash outside the bounds"
        } else if player.is_out && player.cash != 0 {
            "is bankrupt but has cash"
        } else if !rules.track.has(player.token.square) {
            "is off the board"
        } else if let Some(cause) = self.state.teams.as_ref().and_then(|it| it.fault(rules, seat)) {
            cause
        } else if player.token.is_jailed() && Some(player.token.square) != rules.jail.square {
            "is a prisoner away from jail"
        } else if player.token.jail_attempt > rules.jail.attempts {
            "has had too many attempts to leave jail"
        } else if player.token.is_jailed() && player.token.sits_out() {
            "is a prisoner who also sits out turns"
        } else if player.token.is_held && !rules.squares[player.token.square].holds {
            "is held on a square that holds nobody"
        } else if player.token.is_held && self.held_on(player.token.square) > 1 {
            "is held on a square that holds another player"
        } else {
            return None;
        };
        Some(format!("player {} {cause}", seat.number()))
    }

    fn held_on(self, square: SquareId) -> usize {
        let tokens = self.state.players.iter().map(|player| player.token);
        tokens.filter(|token| token.is_held && token.square == square).count()
    }
}

/// What the deeds of a group add up to.
struct GroupTotals {
    owned: [usize; SEATS],
    is_sold_out: bool,
    is_whole: bool,
    has_mortgage: bool,
    levels: u32,
    lowest_level: u8,
    highest_level: u8,
}

impl GroupTotals {
    fn of<S: DeedSet>(view: View<'_, S>, group: &Group) -> Self {
        let states = || group.deeds.iter().map(|&deed| view.property.state(deed));
        let mut owned = [0; _];
        states().filter_map(|state| state.owner).for_each(|owner| owned[owner.index()] += 1);
        Self {
            owned,
            is_sold_out: owned.iter().sum::<usize>() == group.deeds.len(),
            is_whole: owned.contains(&group.deeds.len()),
            has_mortgage: states().any(|state| state.is_mortgaged),
            levels: states().map(|state| u32::from(state.level)).sum(),
            lowest_level: states().map(|state| state.level).min().unwrap_or(0),
            highest_level: states().map(|state| state.level).max().unwrap_or(0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::ChanceSource;
    use crate::game::sets::deed_set::SmallSet;
    use crate::game::state::full_state::AnyState;
    use crate::game::state::property::{DeedState, Property};
    use crate::{Game, Rules};

    const FIRST: DeedId = DeedId::new(0);

    fn property(game: &mut Game) -> &mut Property<SmallSet> {
        let AnyState::Small(game) = &mut game.table.game else { unreachable!() };
        &mut game.property
    }

    fn own(game: &mut Game, levels: &[u8]) {
        for (deed, &level) in levels.iter().enumerate() {
            let state = DeedState { owner: Some(Seat::FIRST), level, is_mortgaged: false };
            game.table.set_up_deed(DeedId::new(deed), state);
        }
    }

    #[test]
    fn every_kind_of_corruption_is_caught() {
        type Corruption = fn(&mut Game);
        let corruptions: [(Corruption, &str); 10] = [
            (|game| game.table.state_mut().players[Seat::FIRST].cash += 1, "cash has appeared"),
            (
                |game| {
                    game.table.state_mut().players[Seat::FIRST].cash = -1;
                    game.table.state_mut().pot = 1501;
                },
                "outside the bounds",
            ),
            (|game| property(game).supply.houses -= 1, "buildings do not add up"),
            (|game| property(game).sold.set(FIRST, true), "out of date"),
            (|game| property(game).in_built_group.set(FIRST, true), "out of date"),
            (|game| property(game).mortgaged.set(FIRST, true), "is the bank's"),
            (|game| own(game, &[1]), "not complete"),
            (|game| own(game, &[2, 0]), "unevenly"),
            (
                |game| game.table.state_mut().players[Seat::FIRST].token.jail_attempt = 1,
                "away from jail",
            ),
            (|game| game.hidden.chance.decks().withhold(DeckId::new(0), 0), "cards of chance"),
        ];
        let sound = Game::new(&Rules::preset("classic").unwrap(), 2, 1).unwrap();
        let audit =
            |mut game: Game| with_view!(game.table, view => view.audit(game.hidden.chance.decks()));
        audit(sound.clone()).unwrap();
        for (corrupt, message) in corruptions {
            let mut game = sound.clone();
            corrupt(&mut game);
            let error = audit(game).unwrap_err();
            assert!(
                error.kind() == ErrorKind::Mismatch && error.message().contains(message),
                "{error}"
            );
        }
    }
}
