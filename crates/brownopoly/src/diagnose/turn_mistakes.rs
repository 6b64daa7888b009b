//! Mistakes that no rules file can express. They wrap the turn code and do not copy it.

use super::doubles_mistake::DoublesMistake;
use crate::exact::TurnRules;
use crate::ids::{DeckId, SquareId};
use crate::rules::{Rules, Throw};
use crate::turn::{self, Event, EventSink, Next, Token};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TurnMistakes {
    pub(super) doubles: Option<DoublesMistake>,
    pub(super) no_chain: Option<NoChain>,
    /// Throws wrap round one square early.
    pub(super) short_lap: bool,
}

/// What a card's move fails to trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NoChain {
    Anything,
    Draws,
}

/// Where a step first arrives, and whether it made one double too many.
#[derive(Default)]
struct StepRecorder {
    arrival: Option<SquareId>,
    hit_limit: bool,
}

impl EventSink for StepRecorder {
    fn emit(&mut self, event: Event) {
        if let Event::Moved { to, .. } = event {
            self.arrival.get_or_insert(to);
        }
        self.hit_limit |= matches!(event, Event::TooManyDoubles(_));
    }
}

impl TurnRules for TurnMistakes {
    fn throw(&self, rules: &Rules, token: &mut Token, mut dice: Throw) -> Next {
        if self.short_lap {
            dice.total += (token.square.index() as u32 + dice.total)
                / rules.last_square().index().max(1) as u32;
        }
        let before = *token;
        let mut recorder = StepRecorder::default();
        if let Some(mistake) = self.doubles {
            mistake.before_throw(rules, token);
        }
        let next = turn::throw(rules, token, dice, &mut recorder);
        if let Some(mistake) = self.doubles {
            mistake.after_throw(rules, &before, token, dice, recorder.hit_limit);
        }
        next
    }

    fn card(&self, rules: &Rules, token: &mut Token, deck: DeckId, card: u32) -> Next {
        let before = *token;
        let mut recorder = StepRecorder::default();
        let next = turn::card(rules, token, deck, card, &mut recorder);
        match (self.no_chain, recorder.arrival) {
            (Some(NoChain::Anything), Some(square)) => *token = Token { square, ..before },
            (Some(NoChain::Draws), Some(_)) => {}
            _ => return next,
        }
        Next::Rest
    }
}
