//! Rules that differ from valid ones in a way that keeps them valid.

use std::sync::Arc;

use super::{BySeat, Meeting, Name, Needs, Rulebook, Rules};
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
            (book.players, book.meeting, book.opening_formula) = (1, Meeting::Share, None);
            if let Some(scripts) = &mut book.scripts {
                Arc::make_mut(scripts).players_meant.get_or_insert(self.players);
            }
            if self.holds_tokens() || book.has_meetings() {
                for square in Arc::make_mut(&mut book.squares) {
                    (square.holds, square.meeting) = (false, None);
                }
            }
        })
    }

    /// These rules for so many players, which any lists by seat have to fit.
    pub(crate) fn seating(&self, players: usize) -> Self {
        self.varied(|book| (book.players, book.goal) = (players, book.goal.for_players(players)))
    }

    /// The same, if anything but `players` itself would differ.
    pub(crate) fn seating_if_it_matters(&self, players: usize) -> Option<Self> {
        (self.opening_formula.is_some() || self.goal.turns.is_some()).then(|| self.seating(players))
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
    ///
    /// Where moves depend on what builds up in a game, its ending stays, and so does money that they
    /// read. A token that nobody else can affect is then followed alone.
    pub(crate) fn for_the_long_run(self) -> Self {
        let mut endless = self.clone();
        if let Some(scripts) = endless.book.scripts.as_mut().map(Arc::make_mut) {
            (scripts.win_if, scripts.stop_if, scripts.score, scripts.finishes_round) =
                Default::default();
        }
        let needs = Needs::of_moves(&endless, &[]);
        let has_history = self.is_steered() && needs.history();
        let mut rules =
            if has_history || self.goal.is_a_place() { self } else { endless.ending_after(None) };
        let needs = Needs::of_moves(&rules, &[]);
        if !needs.has(Name::Cash) && !needs.deeds(&rules) {
            (rules.book.money.min, rules.book.money.max) = (None, None);
            rules = rules.without_ruin();
        }
        if rules.is_steered() && !needs.others && !needs.deeds(&rules) {
            rules.for_a_lone_token()
        } else {
            rules
        }
    }

    pub(crate) fn ending_after(mut self, rounds: Option<u32>) -> Self {
        (self.book.goal.rounds, self.book.goal.turns) = (rounds, None);
        self
    }
}
