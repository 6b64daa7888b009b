//! A contest solution that misreads the problem. It wraps the interpreter, and never copies it.

use std::sync::Arc;

use crate::ids::{Seat, SquareId};
use crate::random::Random;
use crate::rules::{Rulebook, Rules, Throw};
use crate::turn::{Account, Decks, Event, EventSink, Release, Seats, Token};
use typed_index_collections::{TiVec, ti_vec};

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

pub(super) struct GameState<'a> {
    seats: Seats,
    accounts: TiVec<Seat, Account<'a>>,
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

    pub(super) fn first_state(&self) -> GameState<'_> {
        let rules = &self.rules;
        GameState { seats: Seats::at_start(rules), accounts: Account::of_all(rules) }
    }

    /// Whether it ends a game of these throws with this cash. `state` is what the last game left.
    pub(super) fn prints<'s>(
        &'s self,
        state: &mut GameState<'s>,
        throws: &[Throw],
        mut random: Random,
        cash: &[i128],
    ) -> bool {
        let rules = &self.rules;
        let last = std::mem::replace(state, self.first_state());
        let GameState { seats, accounts } = state;
        if self.keeps(Kept::Cash) {
            *accounts = last.accounts;
        }
        for (token, last_token) in seats.tokens.iter_mut().zip(last.seats.tokens) {
            if self.keeps(Kept::Tokens) {
                *token = last_token;
            } else if self.keeps(Kept::Jail) {
                *token = Token { square: token.square, ..last_token };
            }
        }
        if self.keeps(Kept::Turn) {
            seats.status = last.seats.status;
        }
        let mut decks = Decks::new(rules, &mut random);
        let mut shared_doubles = 0;
        let mut pending: TiVec<Seat, _> = ti_vec![false; rules.players()];
        for &dice in throws {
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
            self.misreadings
                .iter()
                .filter_map(|one| one.before.as_ref())
                .for_each(|hook| hook(&mut roll));
            let Ok(end) = decks.roll(rules, &mut roll.token, dice, &mut roll.events) else {
                return false;
            };
            self.misreadings
                .iter()
                .filter_map(|one| one.after.as_ref())
                .for_each(|hook| hook(&mut roll));
            roll.events
                .into_iter()
                .for_each(|event| (&mut seats.order, &mut accounts[mover]).emit(event));
            seats.tokens[mover] = roll.token;
            seats.after_roll(rules, mover, end, &mut |_, _| {});
        }
        accounts.iter().map(|account| &account.cash).eq(cash)
    }
}
