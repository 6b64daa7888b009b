//! Checks from scratch that cash, deeds, cards and buildings are conserved and legal.

use super::fate::{Happening, Watcher};
use super::table::{Block, Table};
use crate::error::{Error, ErrorKind, Result};
use crate::turn::Dealer;

/// Audits a game after every step.
pub(crate) struct Auditor;

impl Watcher for Auditor {
    fn see(&mut self, _: &Table, _: Happening<'_>) {}

    fn inspect(&mut self, table: &Table, dealer: &Dealer) -> Result<()> {
        table.violation().or_else(|| lost_card(table, dealer)).map_or(Ok(()), |violation| {
            Err(Error::new(
                ErrorKind::Mismatch,
                format!("the audit failed in round {}: {violation}", table.round),
            ))
        })
    }
}

fn lost_card(table: &Table, dealer: &Dealer) -> Option<String> {
    let held = |deck: u32| table.jail_cards.iter().filter(|card| card.deck == deck).count();
    let mut decks = (0..).zip(&table.rules.decks);
    let (_, deck) = decks.find(|&(number, deck)| {
        dealer.cards(number).len() + held(number) != deck.size() as usize
    })?;
    Some(format!("the cards of {} do not add up", deck.name))
}

impl Table {
    /// The first thing about this table that no game could have led to.
    pub(super) fn violation(&self) -> Option<String> {
        let cash: i128 = self.players.iter().map(|player| i128::from(player.cash)).sum();
        if cash + i128::from(self.pot) + self.bank != 0 || self.pot < 0 {
            return Some("cash has appeared or vanished".to_owned());
        }
        let is_in = |seat: usize| self.players.get(seat).is_some_and(|player| !player.is_out);
        if (0..self.players.len()).filter(|&seat| is_in(seat)).count()
            != usize::from(self.players_left)
        {
            return Some("the players who are left are miscounted".to_owned());
        }
        if !self.jail_cards.iter().all(|card| is_in(card.holder)) {
            return Some("a jail card is held by nobody in the game".to_owned());
        }
        let mut buildings = self.supply;
        for (number, (deed, title)) in (0..).zip(self.rules.deeds.iter().zip(&self.titles)) {
            buildings = [0, 1].map(|kind| buildings[kind] + title.buildings()[kind]);
            let group =
                || self.group_of(number).1.deeds.iter().map(|&other| self.titles[other as usize]);
            let cause = match title.owner {
                None if title.level > 0 || title.is_mortgaged => {
                    "is the bank's, but built on or mortgaged"
                }
                Some(owner) if !is_in(owner.into()) => "belongs to nobody in the game",
                _ if title.level == 0 => continue,
                _ if title.level > self.rules.top_level(deed) => {
                    "has more buildings than it can take"
                }
                _ if group().any(|other| other.owner != title.owner) => {
                    "is built on, but its group is not complete"
                }
                _ if group().any(|other| other.is_mortgaged) => {
                    "is built on, but its group has a mortgage"
                }
                _ if !self.rules.house_rules.uneven_building
                    && group().any(|other| other.level + 1 < title.level) =>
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
        (0..self.players.len())
            .find_map(|seat| self.player_violation(seat))
            .or_else(|| self.stale_total())
    }

    fn player_violation(&self, seat: usize) -> Option<String> {
        let (player, rules) = (&self.players[seat], &self.rules);
        let cause = match () {
            () if self.spendable(seat) < 0
                || rules.money.max.is_some_and(|max| player.cash > max) =>
            {
                "has cash outside the bounds"
            }
            () if player.is_out && player.cash != 0 => "is bankrupt but has cash",
            () if player.token.square > rules.last_square() => "is off the board",
            () if player.token.is_jailed() && Some(player.token.square) != rules.jail.square => {
                "is a prisoner away from jail"
            }
            () if player.token.attempt > rules.jail.attempts => {
                "has had too many attempts to leave jail"
            }
            () if self.deeds_of(seat).filter(|(.., title)| title.is_mortgaged).count()
                != player.mortgages as usize =>
            {
                "has miscounted mortgages"
            }
            () if !(0..)
                .zip(&self.titles)
                .filter(|(_, title)| title.is_of(seat))
                .map(|(deed, _)| deed)
                .eq(player.deeds.iter().copied()) =>
            {
                "has a wrong list of deeds"
            }
            () if !(0..self.blocks.len() as u32)
                .filter(|&group| {
                    self.blocks[group as usize].owned[seat] > 0 && self.owns_group(seat, group)
                })
                .eq(player.groups.iter().copied()) =>
            {
                "has a wrong list of groups"
            }
            () => return None,
        };
        Some(format!("player {} {cause}", seat + 1))
    }

    fn stale_total(&self) -> Option<String> {
        let (group, _) = self.rules.groups.iter().zip(&self.blocks).find(|&(group, kept)| {
            let mut block = Block::unowned(group);
            for title in group.deeds.iter().map(|&deed| self.titles[deed as usize]) {
                title.owner.into_iter().for_each(|owner| block.owned[usize::from(owner)] += 1);
                block.levels += u32::from(title.level);
                block.mortgages += u32::from(title.is_mortgaged);
            }
            block != *kept
        })?;
        Some(format!("the totals of the group {} do not match its deeds", group.name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Fate;
    use crate::game::table::Title;
    use crate::{Game, Rules};

    #[test]
    fn every_kind_of_corruption_is_caught() {
        const OWNED: Title = Title { owner: Some(0), level: 0, is_mortgaged: false };
        type Corruption = fn(&mut Game);
        let corruptions: [(Corruption, &str); 10] = [
            (|game| game.0.table.players[0].cash += 1, "cash has appeared"),
            (
                |game| (game.0.table.players[0].cash, game.0.table.pot) = (-1, 1501),
                "outside the bounds",
            ),
            (|game| game.0.table.supply[0] -= 1, "buildings do not add up"),
            (|game| game.0.table.titles[0] = OWNED, "list of deeds"),
            (|game| game.0.table.blocks[0].levels = 1, "totals of the group"),
            (|game| game.0.table.titles[0].is_mortgaged = true, "is the bank's"),
            (|game| game.0.table.retitle(0, Title { level: 1, ..OWNED }), "not complete"),
            (
                |game| {
                    [(0, 2), (1, 0)].into_iter().for_each(|(deed, level)| {
                        game.0.table.retitle(deed, Title { level, ..OWNED })
                    })
                },
                "unevenly",
            ),
            (|game| game.0.table.players[1].token.attempt = 1, "away from jail"),
            (|game| game.0.fate.dealer().withhold(0, 0), "cards of chance"),
        ];
        let sound = Game::new(&Rules::preset("classic").unwrap(), 2, 1).unwrap();
        let audit = |mut game: Game| Auditor.inspect(&game.0.table, game.0.fate.dealer());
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
