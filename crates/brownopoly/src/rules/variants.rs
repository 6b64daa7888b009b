//! Rules that differ from valid ones in a way that keeps them valid.

use std::sync::Arc;

use super::{BySeat, Meeting, Rulebook, Rules};
use crate::ids::SquareId;
use crate::limits;

impl Rules {
    /// A copy to be changed at will, and then checked.
    pub(crate) fn draft(&self) -> Rulebook {
        self.book.clone()
    }

    /// A copy with a change that can lead no token round in a circle.
    pub(crate) fn varied(&self, change: impl FnOnce(&mut Rulebook)) -> Self {
        let mut book = self.draft();
        change(&mut book);
        Self { source: self.source.clone(), ..Self::unchecked(book) }
    }

    /// These rules for one token, which meets no other and which no square holds.
    pub(crate) fn for_a_lone_token(&self) -> Self {
        self.varied(|book| {
            (book.players, book.meeting) = (1, Meeting::Share);
            if self.holds_tokens() || book.has_meetings() {
                for square in Arc::make_mut(&mut book.squares) {
                    (square.holds, square.meeting) = (false, None);
                }
            }
        })
    }

    /// These rules for so many players, which any lists by seat have to fit.
    pub(crate) fn seating(&self, players: usize) -> Self {
        self.varied(|book| book.players = players)
    }

    /// These rules with every token on one square at the start, if a square is given.
    pub(crate) fn starting_on(&self, square: Option<SquareId>) -> Self {
        self.varied(|book| book.starts = square.map_or_else(|| self.starts.clone(), BySeat::All))
    }

    /// These rules with no deed dealt or forced on anybody, and debts that bankrupt nobody.
    pub(crate) fn without_ruin(mut self) -> Self {
        self.book.deal.deeds = 0;
        (self.book.house_rules.must_buy, self.book.house_rules.no_auctions) = (false, true);
        self.book.money.min.get_or_insert(-limits::MONEY);
        self
    }

    /// These rules for a game in which money never keeps a token from moving. A loop never ends.
    pub(crate) fn for_the_long_run(mut self) -> Self {
        (self.book.money.min, self.book.money.max) = (None, None);
        let rounds = self.goal.rounds.filter(|_| self.goal.is_a_place());
        self.ending_after(rounds).without_ruin()
    }

    pub(crate) fn ending_after(mut self, rounds: Option<u32>) -> Self {
        self.book.goal.rounds = rounds;
        self
    }
}
