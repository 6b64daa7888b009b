//! A contest solution that misreads the problem. It wraps the interpreter, and never copies it.

use std::sync::Arc;

use typed_index_collections::{TiVec, ti_vec};

use crate::error::Result;
use crate::ids::{Seat, SquareId};
use crate::replay::{LoggedRolls, RefereedGame};
use crate::rules::{Rulebook, Rules, Throw};
use crate::turn::{Event, EventSink, Release, Token};

/// One game of a log, with the cash that the referee and the solution give for it.
pub(super) struct Game<'a> {
    pub(super) number: u64,
    pub(super) rolls: LoggedRolls,
    pub(super) cash: Vec<i128>,
    pub(super) theirs: &'a [i128],
}

/// One roll as a misreading sees it.
pub(super) struct Roll<'a> {
    pub(super) rules: &'a Rules,
    pub(super) dice: Throw,
    pub(super) before: Token,
    pub(super) token: Token,
    pub(super) events: Vec<Event>,
    /// Kept for the player from roll to roll, for a misreading's own use.
    pub(super) pending: &'a mut bool,
    /// The run of doubles that the previous roll, by whichever player, left behind.
    pub(super) shared_doubles: &'a mut u16,
}

impl Roll<'_> {
    pub(super) fn has(&self, test: impl Fn(&Event) -> bool) -> bool {
        self.events.iter().any(test)
    }

    pub(super) fn hit_limit(&self) -> bool {
        self.has(|event| matches!(event, Event::TooManyDoubles(_)))
    }

    pub(super) fn jailed_from(&self) -> Option<SquareId> {
        self.events.iter().find_map(|event| {
            if let Event::Jailed { from, .. } = event { Some(*from) } else { None }
        })
    }

    pub(super) fn left_by(&self, how: Release) -> bool {
        self.events.contains(&Event::Released(how))
    }

    pub(super) fn stay_in_jail(&mut self) {
        self.token = Token { rolls_again: false, ..self.before };
        self.events.clear();
    }

    pub(super) fn pay_fine(&mut self) {
        self.events.insert(0, Event::Fined(self.rules.jail.fine));
    }
}

type Hook = Arc<dyn Fn(&mut Roll<'_>)>;
type Edit = Arc<dyn Fn(&mut Rulebook)>;

/// What a solution fails to reset between two games.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kept {
    Cash,
    Turn,
    Tokens,
    /// All about the tokens but their squares.
    Jail,
}

#[derive(Clone)]
pub(super) struct Misreading {
    pub(super) id: &'static str,
    pub(super) text: String,
    /// Whether it is common enough to be tried together with another.
    pub(super) pairs: bool,
    kept: Option<Kept>,
    edit: Option<Edit>,
    before: Option<Hook>,
    after: Option<Hook>,
}

impl Misreading {
    pub(super) fn new(id: &'static str, does: &str, should: &str) -> Self {
        let text = format!("The solution {does}. By the rules, {should}.");
        Self { id, text, pairs: true, kept: None, edit: None, before: None, after: None }
    }

    pub(super) fn paired(self, pairs: bool) -> Self {
        Self { pairs, ..self }
    }

    pub(super) fn keeping(self, kept: Kept) -> Self {
        Self { kept: Some(kept), ..self }
    }

    pub(super) fn edit(self, edit: impl Fn(&mut Rulebook) + 'static) -> Self {
        Self { edit: Some(Arc::new(edit)), ..self }
    }

    pub(super) fn before(self, hook: impl Fn(&mut Roll<'_>) + 'static) -> Self {
        Self { before: Some(Arc::new(hook)), ..self }
    }

    pub(super) fn after(self, hook: impl Fn(&mut Roll<'_>) + 'static) -> Self {
        Self { after: Some(Arc::new(hook)), ..self }
    }
}

/// A solution with some misreadings.
pub(super) struct Solution<'a> {
    rules: Rules,
    misreadings: &'a [&'a Misreading],
}

impl<'a> Solution<'a> {
    pub(super) fn new(rules: &Rules, misreadings: &'a [&'a Misreading]) -> Option<Self> {
        let mut draft = rules.draft();
        for edit in misreadings.iter().filter_map(|one| one.edit.as_ref()) {
            edit(&mut draft);
        }
        Some(Self { rules: draft.checked().ok()?, misreadings })
    }

    fn keeps(&self, kept: Kept) -> bool {
        self.misreadings.iter().any(|one| one.kept == Some(kept))
    }

    /// Whether a game depends on the one before.
    pub(super) fn has_memory(&self) -> bool {
        self.misreadings.iter().any(|one| one.kept.is_some())
    }

    /// For each game in turn, whether this solution gives the cash that was printed.
    pub(super) fn agreement(&self, seed: u64, games: &[&Game<'_>]) -> impl Iterator<Item = bool> {
        let mut last = None;
        games.iter().map(move |game| {
            let mut state = RefereedGame::new(&self.rules, seed, game.number);
            if let Some(last) = last.take() {
                self.carry_over(last, &mut state);
            }
            let state = last.insert(state);
            self.play(state, &game.rolls).is_ok()
                && state.accounts.iter().map(|account| &account.cash).eq(game.theirs)
        })
    }

    /// Gives a new game what the solution fails to reset after the last.
    fn carry_over<'r>(&self, last: RefereedGame<'r>, game: &mut RefereedGame<'r>) {
        if self.keeps(Kept::Cash) {
            game.accounts = last.accounts;
        }
        for (token, last_token) in game.seats.tokens.iter_mut().zip(last.seats.tokens) {
            if self.keeps(Kept::Tokens) {
                *token = last_token;
            } else if self.keeps(Kept::Jail) {
                *token = Token { square: token.square, ..last_token };
            }
        }
        if self.keeps(Kept::Turn) {
            game.seats.status = last.seats.status;
        }
    }

    fn play(&self, game: &mut RefereedGame<'_>, rolls: &LoggedRolls) -> Result<()> {
        let rules = &self.rules;
        let RefereedGame { seats, accounts, decks, .. } = game;
        let mut shared_doubles = 0;
        let mut pending: TiVec<Seat, _> = ti_vec![false; rules.players()];
        for dice in rolls.iter().map(|faces| rules.dice.throw(faces)) {
            let Some(mover) = seats.status.mover() else { break };
            let mut roll = Roll {
                rules,
                dice,
                before: seats.tokens[mover],
                token: seats.tokens[mover],
                events: Vec::new(),
                pending: &mut pending[mover],
                shared_doubles: &mut shared_doubles,
            };
            self.misreadings.iter().flat_map(|one| &one.before).for_each(|hook| hook(&mut roll));
            let end = decks.roll(rules, &mut roll.token, dice, &mut roll.events)?;
            self.misreadings.iter().flat_map(|one| &one.after).for_each(|hook| hook(&mut roll));
            for event in roll.events {
                (&mut seats.order, &mut accounts[mover]).emit(event);
            }
            seats.tokens[mover] = roll.token;
            seats.after_roll(rules, mover, end, &mut |_, _| {});
        }
        Ok(())
    }
}
