//! Where an effect's action, or a throw, sends a token.

use super::{EffectAction, Rival, Route, RouteId, Rules, Stop, Track};
use crate::ids::{ChoiceId, DeckId, SquareId};

/// Where an action takes a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heading {
    Stay,
    /// The track has no room for the move.
    Blocked,
    To(Stop),
    Jail,
    Draw(DeckId),
    Choose(ChoiceId),
    Swap(Rival),
    /// Whoever hears the roll walks the token along its path.
    Walk,
}

impl From<Option<Stop>> for Heading {
    fn from(stop: Option<Stop>) -> Self {
        stop.map_or(Self::Blocked, Self::To)
    }
}

impl Rules {
    /// What `move_by = "throw"` would move by after a throw. Rules without that keep it at 0.
    pub(crate) fn stride(&self, total: i32) -> i32 {
        if self.traits.repeats_throw { total } else { 0 }
    }

    /// Where an action leads on the plain board, and the [stride](Self::stride) after it.
    pub(crate) fn heading(
        &self,
        from: SquareId,
        action: EffectAction,
        stride: i32,
    ) -> (Heading, i32) {
        self.heading_along(None, from, action, stride)
    }

    /// The [heading](Self::heading) of a token that may have a route to keep to.
    #[inline(never)]
    pub(crate) fn heading_along(
        &self,
        route: Option<RouteId>,
        from: SquareId,
        action: EffectAction,
        stride: i32,
    ) -> (Heading, i32) {
        match route.zip(self.routes.as_ref()).filter(|(_, routes)| routes.are_listed) {
            None => self.heading_on(self.track, from, action, stride),
            Some((id, routes)) => self
                .heading_in_steps(routes.get(id), from, action, stride)
                .unwrap_or((Heading::Blocked, stride)),
        }
    }

    /// Takes the route as the board. It gives `None` if the route lacks the square to go to.
    fn heading_in_steps(
        &self,
        route: &Route,
        from: SquareId,
        action: EffectAction,
        stride: i32,
    ) -> Option<(Heading, i32)> {
        let step = |square| route.step_of(square).map(|step| SquareId::new(step.into()));
        let from = step(from)?;
        let action = match action {
            EffectAction::AdvanceTo(square) => EffectAction::AdvanceTo(step(square)?),
            EffectAction::JumpTo(square) => EffectAction::JumpTo(step(square)?),
            EffectAction::AdvanceToNext(group) => {
                let steps = self.groups[group].squares.iter().filter_map(|&square| step(square));
                EffectAction::AdvanceTo(steps.filter(|&step| step > from).min()?)
            }
            other => other,
        };
        let (mut heading, stride) = self.heading_on(route.track(self.track), from, action, stride);
        if let Heading::To(stop) = &mut heading {
            stop.square = route.squares[stop.square.index()];
        }
        Some((heading, stride))
    }

    #[inline(always)]
    fn heading_on(
        &self,
        track: Track,
        from: SquareId,
        action: EffectAction,
        stride: i32,
    ) -> (Heading, i32) {
        let by = |steps: i32| {
            // Where cards move the tokens, the first such move stands for the throw.
            let is_the_throw = stride == 0 && self.move_with.is_some();
            let length = if is_the_throw { self.stride(steps) } else { stride }.abs();
            let signed = if track.ends_backwards(from, steps) { -length } else { length };
            (track.moved_by(from, steps).into(), if steps == 0 { stride } else { signed })
        };
        match action {
            EffectAction::MoveBy(steps) => by(steps),
            EffectAction::RepeatThrow if stride != 0 => by(stride),
            EffectAction::Stay | EffectAction::RepeatThrow => (Heading::Stay, stride),
            EffectAction::AdvanceTo(to) => (Heading::To(track.advance(from, to)), stride.abs()),
            EffectAction::AdvanceToNext(group) => {
                (track.advance_to_next(from, &self.groups[group].squares).into(), stride.abs())
            }
            EffectAction::JumpTo(square) => (Heading::To(Stop { square, laps: 0 }), stride),
            EffectAction::GoToJail => (Heading::Jail, stride),
            EffectAction::Draw(deck) => (Heading::Draw(deck), stride),
            EffectAction::Choose(choice) => (Heading::Choose(choice), stride),
            EffectAction::SwapWith(rival) => (Heading::Swap(rival), stride),
        }
    }

    /// The square to which an action takes a token at once, if it does.
    pub(crate) fn target(
        &self,
        from: SquareId,
        action: EffectAction,
        (route, stride): (Option<RouteId>, i32),
    ) -> Option<SquareId> {
        match self.heading_along(route, from, action, stride).0 {
            Heading::To(stop) => Some(stop.square),
            Heading::Jail => self.jail.square,
            _ => None,
        }
    }

    /// Where a square always sends the token on to, if it does. Where routes would lead to
    /// different squares, it is that of the first.
    pub(crate) fn destination(&self, from: SquareId) -> Option<SquareId> {
        let passes = |routes: &super::Routes| {
            routes.ids().find(|&id| routes.get(id).step_of(from).is_some())
        };
        self.target(from, self.effects[from].action, (self.routes.as_deref().and_then(passes), 0))
    }
}
