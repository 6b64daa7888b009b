//! Checks from scratch that cash, deeds, cards and buildings are conserved and legal.

use super::observer::{GameEvent, GameObserver};
use super::table::{GroupTotals, Table};
use crate::error::{Error, ErrorKind, Result};
use crate::ids::{DeckId, Seat};
use crate::turn::Decks;

/// Audits a game after every step.
pub(crate) struct Auditor;

impl GameObserver for Auditor {
    fn observe(&mut self, _: &Table, _: GameEvent<'_>) {}

    fn inspect(&mut self, table: &Table, decks: &Decks) -> Result<()> {
        table.violation().or_else(|| lost_card(table, decks)).map_or(Ok(()), |violation| {
            Err(Error::new(
                ErrorKind::Mismatch,
                format!("the audit failed in round {}: {violation}", table.round),
            ))
        })
    }
}

fn lost_card(table: &Table, decks: &Decks) -> Option<String> {
    let held = |deck: DeckId| table.jail_cards.iter().filter(|card| card.deck == deck).count();
    let mut all = table.rules.decks().iter_enumerated();
    let (_, deck) =
        all.find(|&(id, deck)| decks.cards(id).len() + held(id) != deck.size() as usize)?;
    Some(format!("the cards of {} do not add up", deck.name))
}

impl Table {
    /// The first thing about this table that no game could have led to.
    pub(super) fn violation(&self) -> Option<String> {
        let cash: i128 = self.players.iter().map(|player| i128::from(player.cash)).sum();
        if cash + i128::from(self.pot) + self.bank != 0 || self.pot < 0 {
            return Some("cash has appeared or vanished".to_owned());
        }
        let is_in = |seat: Seat| self.players.get(seat).is_some_and(|player| !player.is_out);
        if self.players.keys().filter(|&seat| is_in(seat)).count() != usize::from(self.players_left)
        {
            return Some("the players who are left are miscounted".to_owned());
        }
        if !self.jail_cards.iter().all(|card| is_in(card.holder)) {
            return Some("a jail card is held by nobody in the game".to_owned());
        }
        let mut buildings = self.supply;
        for (id, (deed, state)) in
            self.rules.deeds().keys().zip(self.rules.deeds().iter().zip(&self.deed_states))
        {
            buildings.houses += state.buildings().houses;
            buildings.hotels += state.buildings().hotels;
            let group =
                || self.rules.group_of(id).deeds.iter().map(|&other| self.deed_states[other]);
            let cause = match state.owner {
                None if state.level > 0 || state.is_mortgaged => {
                    "is the bank's, but built on or mortgaged"
                }
                Some(owner) if !is_in(owner) => "belongs to nobody in the game",
                _ if state.level == 0 => continue,
                _ if state.level > self.rules.top_level(deed) => {
                    "has more buildings than it can take"
                }
                _ if group().any(|other| other.owner != state.owner) => {
                    "is built on, but its group is not complete"
                }
                _ if group().any(|other| other.is_mortgaged) => {
                    "is built on, but its group has a mortgage"
                }
                _ if !self.rules.house_rules().uneven_building
                    && group().any(|other| other.level + 1 < state.level) =>
                {
                    "is built up unevenly"
                }
                _ => continue,
            };
            return Some(format!("{} {cause}", self.rules.label(deed.square)));
        }
        if buildings != self.rules.supply() {
            return Some("the buildings do not add up to the bank's supply".to_owned());
        }
        self.players
            .keys()
            .find_map(|seat| self.player_violation(seat))
            .or_else(|| self.stale_total())
    }

    fn player_violation(&self, seat: Seat) -> Option<String> {
        let player = &self.players[seat];
        let rules = &self.rules;
        let mortgages = self.deeds_of(seat).filter(|(.., state)| state.is_mortgaged).count();
        let deeds = self.deed_states.keys().filter(|&deed| self.deed_states[deed].is_of(seat));
        let groups = self.group_totals.keys().filter(|&group| {
            self.group_totals[group].owned_by(seat) > 0 && self.owns_group(seat, group)
        });
        let cause =
            if self.spendable(seat) < 0 || rules.money().max.is_some_and(|max| player.cash > max) {
                "has cash outside the bounds"
            } else if player.is_out && player.cash != 0 {
                "is bankrupt but has cash"
            } else if player.token.square > rules.last_square() {
                "is off the board"
            } else if player.token.is_jailed() && Some(player.token.square) != rules.jail().square {
                "is a prisoner away from jail"
            } else if player.token.jail_attempt > rules.jail().attempts {
                "has had too many attempts to leave jail"
            } else if mortgages != player.mortgages as usize {
                "has miscounted mortgages"
            } else if !deeds.eq(player.deeds.iter().copied()) {
                "has a wrong list of deeds"
            } else if !groups.eq(player.groups.iter().copied()) {
                "has a wrong list of groups"
            } else {
                return None;
            };
        Some(format!("player {} {cause}", seat.number()))
    }

    fn stale_total(&self) -> Option<String> {
        let (group, _) =
            self.rules.groups().iter().zip(&self.group_totals).find(|&(group, kept)| {
                let mut totals = GroupTotals::unowned(group);
                for state in group.deeds.iter().map(|&deed| self.deed_states[deed]) {
                    if let Some(owner) = state.owner {
                        totals.owned[owner.index()] += 1;
                    }
                    totals.levels += u32::from(state.level);
                    totals.mortgages += u32::from(state.is_mortgaged);
                }
                totals != *kept
            })?;
        Some(format!("the totals of the group {} do not match its deeds", group.name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::ChanceSource;
    use crate::game::table::DeedState;
    use crate::ids::DeedId;
    use crate::{Game, Rules};

    #[test]
    fn every_kind_of_corruption_is_caught() {
        const OWNED: DeedState =
            DeedState { owner: Some(Seat::FIRST), level: 0, is_mortgaged: false };
        type Corruption = fn(&mut Game);
        let corruptions: [(Corruption, &str); 10] = [
            (|game| game.0.table.players.raw[0].cash += 1, "cash has appeared"),
            (
                |game| (game.0.table.players.raw[0].cash, game.0.table.pot) = (-1, 1501),
                "outside the bounds",
            ),
            (|game| game.0.table.supply.houses -= 1, "buildings do not add up"),
            (|game| game.0.table.deed_states.raw[0] = OWNED, "list of deeds"),
            (|game| game.0.table.group_totals.raw[0].levels = 1, "totals of the group"),
            (|game| game.0.table.deed_states.raw[0].is_mortgaged = true, "is the bank's"),
            (
                |game| game.0.table.set_deed_state(DeedId::new(0), DeedState { level: 1, ..OWNED }),
                "not complete",
            ),
            (
                |game| {
                    [(0, 2), (1, 0)].into_iter().for_each(|(deed, level)| {
                        game.0.table.set_deed_state(DeedId::new(deed), DeedState { level, ..OWNED })
                    })
                },
                "unevenly",
            ),
            (|game| game.0.table.players.raw[1].token.jail_attempt = 1, "away from jail"),
            (|game| game.0.chance.decks().withhold(DeckId::new(0), 0), "cards of chance"),
        ];
        let sound = Game::new(&Rules::preset("classic").unwrap(), 2, 1).unwrap();
        let audit = |mut game: Game| Auditor.inspect(&game.0.table, game.0.chance.decks());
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
