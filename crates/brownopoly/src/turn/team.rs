//! One player's tokens under rules that have routes.

use std::hint::select_unpredictable;

use crate::limits::TOKENS;
use crate::rules::Step;

/// The steps of a player's tokens along their route, with the furthest first. Tokens are all alike.
///
/// Which token stands where cannot be predicted, so nothing here branches on that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Team {
    /// Those that no token takes hold [`Step::MAX`].
    steps: [Step; TOKENS],
    tokens: u8,
}

impl Team {
    /// It takes no more steps than a team can have tokens.
    pub(crate) fn of(steps: impl IntoIterator<Item = Step>) -> Self {
        let mut team = Self { steps: [Step::MAX; _], tokens: 0 };
        for (place, step) in team.steps.iter_mut().zip(steps) {
            (*place, team.tokens) = (step, team.tokens + 1);
        }
        team.steps_mut().sort_unstable_by(|a, b| b.cmp(a));
        team
    }

    #[inline(always)]
    pub(crate) fn steps(&self) -> impl Iterator<Item = Step> + Clone {
        self.steps[..self.tokens.into()].iter().copied()
    }

    /// The steps to overwrite. The furthest has to come first afterwards too.
    #[inline(always)]
    pub(crate) fn steps_mut(&mut self) -> &mut [Step] {
        &mut self.steps[..self.tokens.into()]
    }

    /// The step of the token at a place in that order.
    #[inline(always)]
    pub(crate) fn step(&self, place: usize) -> Step {
        self.steps[place]
    }

    #[inline(always)]
    pub(crate) fn hindmost(&self) -> Step {
        self.steps[usize::from(self.tokens) - 1]
    }

    /// How many tokens are on a step.
    #[inline(always)]
    pub(crate) fn count(&self, step: Step) -> u16 {
        self.steps().map(|own| u16::from(own == step)).sum()
    }

    /// Whether a token is on a step, which may be any but [`Step::MAX`].
    #[inline(always)]
    pub(crate) fn has(&self, step: Step) -> bool {
        // Most teams fit one vector register.
        let among = |steps: &[Step]| steps.iter().fold(false, |has, &own| has | (own == step));
        among(&self.steps[..8]) || (self.tokens > 8 && among(&self.steps[8..]))
    }

    /// Puts the tokens of some steps on the first.
    #[inline(always)]
    pub(crate) fn send_to_start(&mut self, is_sent: impl Fn(Step) -> bool) {
        let (steps, mut kept) = (self.steps_mut(), 0);
        for place in 0..steps.len() {
            let step = std::mem::take(&mut steps[place]);
            steps[kept] = step * u16::from(!is_sent(step));
            kept += usize::from(!is_sent(step));
        }
    }

    /// Moves one of the tokens that are on a step.
    #[inline(always)]
    pub(crate) fn shift(&mut self, from: Step, to: Step) {
        let (steps, mut ahead) = (self.steps_mut(), Step::MAX);
        for place in 1..steps.len() {
            // The others close up, and the token then takes its place among them.
            let other =
                select_unpredictable(steps[place - 1] > from, steps[place - 1], steps[place]);
            (steps[place - 1], ahead) = (ahead.min(other.max(to)), other);
        }
        if let Some(last) = steps.last_mut() {
            *last = ahead.min(to);
        }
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
