//! One player's tokens under rules that have routes.

use crate::limits::TOKENS;
use crate::rules::Step;

/// Fills the places that have no token.
const NOWHERE: Step = Step::MAX;

/// The steps of a player's tokens along their route, with the furthest first. Tokens are all alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Team([Step; TOKENS + 1]);

impl Team {
    /// It takes no more steps than a team can have tokens.
    pub(crate) fn of(steps: impl IntoIterator<Item = Step>) -> Self {
        let (mut all, mut count) = ([NOWHERE; _], 0);
        for (place, step) in all[..TOKENS].iter_mut().zip(steps) {
            (*place, count) = (step, count + 1);
        }
        all[..count].sort_unstable_by(|a: &Step, b| b.cmp(a));
        Self(all)
    }

    pub(crate) fn steps(&self) -> impl Iterator<Item = Step> + Clone {
        self.0.iter().copied().take_while(|&step| step != NOWHERE)
    }

    /// The step of the token at a place in that order.
    pub(crate) fn step(&self, place: usize) -> Step {
        self.0[place]
    }

    /// How many tokens are on a step.
    pub(crate) fn count(&self, step: Step) -> u16 {
        self.0.iter().map(|&own| u16::from(own == step)).sum()
    }

    /// Puts the tokens of some steps on the first.
    #[inline(always)]
    pub(crate) fn send_to_start(&mut self, is_sent: impl Fn(Step) -> bool) {
        let mut kept = 0;
        for (place, step) in self.0.into_iter().take_while(|&step| step != NOWHERE).enumerate() {
            self.0[place] = 0;
            self.0[kept] = if is_sent(step) { 0 } else { step };
            kept += usize::from(!is_sent(step));
        }
    }

    /// Gives each token another step, in the order of the team. That order has to hold afterwards too.
    #[inline(always)]
    pub(crate) fn steps_mut(&mut self) -> impl Iterator<Item = &mut Step> {
        self.0.iter_mut().take_while(|step| **step != NOWHERE)
    }

    /// Moves one of the tokens that are on a step.
    pub(crate) fn shift(&mut self, from: Step, to: Step) {
        let Some(mut at) = self.0.iter().position(|&step| step == from) else { return };
        while at > 0 && self.0[at - 1] < to {
            self.0[at] = self.0[at - 1];
            at -= 1;
        }
        while self.0[at + 1] != NOWHERE && self.0[at + 1] > to {
            self.0[at] = self.0[at + 1];
            at += 1;
        }
        self.0[at] = to;
    }
}

/// The tokens that may make a move, as one bit for each place in their team.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Movable(pub(super) u16);

impl Movable {
    pub(crate) fn options(self) -> u32 {
        self.0.count_ones()
    }
}

impl Iterator for Movable {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let place = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(place)
    }
}
