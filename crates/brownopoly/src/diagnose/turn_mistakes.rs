//! Mistakes that no rules file can express. They wrap the interpreter and do not copy it.

use super::doubles_mistake::DoublesMistake;
use crate::ids::SquareId;
use crate::rules::{Rules, Throw};
use crate::turn::{self, Event, EventSink, Next, Outcome, Token};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TurnMistakes {
    pub(super) doubles: Option<DoublesMistake>,
    pub(super) no_chain: Option<NoChain>,
    /// Throws wrap round one square early.
    pub(super) short_lap: bool,
    /// A throw past the last square ends on square 0.
    pub(super) stops_at_start: bool,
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

impl TurnMistakes {
    pub(super) fn play(&self, rules: &Rules, token: &mut Token, outcome: Outcome) -> Next {
        match outcome {
            Outcome::Throw(dice) => self.throw(rules, token, dice),
            Outcome::Card { .. } => self.card(rules, token, outcome),
            Outcome::Option { .. } => outcome.play(rules, token, &mut ()),
        }
    }

    fn throw(&self, rules: &Rules, token: &mut Token, mut dice: Throw) -> Next {
        // These two work by changing the total, which must not decide whether the token moves.
        let may_change = !rules.squares[token.square].restricts_throws();
        if self.short_lap && may_change {
            dice.total += (token.square.index() as i32 + dice.total)
                / rules.track.last().index().max(1) as i32;
        }
        if self.stops_at_start && may_change {
            dice.total = dice.total.min((rules.size() - token.square.index()) as i32);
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

    fn card(&self, rules: &Rules, token: &mut Token, card: Outcome) -> Next {
        let before = *token;
        let mut recorder = StepRecorder::default();
        let next = card.play(rules, token, &mut recorder);
        match (self.no_chain, recorder.arrival) {
            (Some(NoChain::Anything), Some(square)) => *token = Token { square, ..before },
            (Some(NoChain::Draws), Some(_)) => {}
            _ => return next,
        }
        Next::Rest(None)
    }
}
