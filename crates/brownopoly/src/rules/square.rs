//! A square's own settings, and all that it does in the few words that fit on a board.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{ChoiceOption, Effect, EffectAction, Meeting, Rival, Rulebook, Rules, Wording};
use crate::ids::{DeedId, SquareId};
use crate::text::{choices, listed, printable};

#[derive(Clone, Debug, Default)]
pub(crate) struct Square {
    /// Empty if the square has none.
    pub(crate) name: String,
    pub(crate) deed: Option<DeedId>,
    /// Whether the jackpot is won here.
    pub(crate) is_parking: bool,
    /// What happens to tokens that meet here, in place of what the game's `meeting` says.
    pub(crate) meeting: Option<Meeting>,
    /// Whether it holds a token until another takes its place.
    pub(crate) holds: bool,
    /// The only totals that move a token from here. Empty if all do.
    pub(crate) leave_on: BTreeSet<i32>,
    /// Whether those totals only move it to the next square.
    pub(crate) is_left_by_entering: bool,
    /// Its column and its row in pictures.
    pub(crate) place: Option<[i32; 2]>,
}

impl Square {
    /// Whether some throws fail to move a token from here. All code that takes a throw's total for
    /// the length of its move asks this first.
    pub(crate) fn restricts_throws(&self) -> bool {
        !self.leave_on.is_empty()
    }

    /// How far a throw of this total moves a token from here, if it does.
    pub(crate) fn steps_for(&self, total: i32) -> Option<i32> {
        let steps = if self.is_left_by_entering { 1 } else { total };
        (!self.restricts_throws() || self.leave_on.contains(&total)).then_some(steps)
    }
}

impl Rulebook {
    /// Moves what each square does so many places on, and leaves its name and its deed.
    pub(crate) fn shift_squares(&mut self, places: isize) {
        self.effects.raw.rotate_right(self.track.turned(SquareId::START, places).index());
        let shifted = |(id, own): (SquareId, &Square)| Square {
            name: own.name.clone(),
            deed: own.deed,
            place: own.place,
            ..self.squares[self.track.turned(id, -places)].clone()
        };
        self.squares = Arc::new(self.squares.iter_enumerated().map(shifted).collect());
    }
}

impl Rules {
    /// Whether a square does nothing to a token that comes there, or that leaves.
    pub(crate) fn is_plain(&self, id: SquareId) -> bool {
        let square = &self.squares[id];
        self.effects[id] == Effect::default() && !square.holds && !square.restricts_throws()
    }

    /// The throws that have an effect of their own from a square, with their faces in words.
    pub(super) fn throws_from(
        &self,
        id: SquareId,
    ) -> impl Iterator<Item = (String, &super::Effect)> {
        let all = self.on_throw.range((id, super::NamedFaces::MIN)..=(id, super::NamedFaces::MAX));
        all.map(|(&(_, faces), effect)| (listed(self.dice.named_faces(faces)), effect))
    }

    /// All that a square does, with what matters most first.
    pub(crate) fn square_in_words(&self, id: SquareId) -> Vec<String> {
        let square = &self.squares[id];
        let price = square.deed.map(|deed| format!("{}{}", self.currency, self.deeds[deed].price));
        let throws = self
            .throws_from(id)
            .map(|(faces, effect)| format!("{} on {faces}", self.joined(effect)));
        let verb = if square.is_left_by_entering { "enter" } else { "leave" };
        let wait =
            square.restricts_throws().then(|| format!("{verb} on {}", choices(&square.leave_on)));
        let meeting = square.meeting.map_or("", |meeting| match meeting {
            Meeting::Share => "safe",
            Meeting::Undo => "turn back if taken",
            Meeting::Swap => "swap if taken",
            Meeting::SendHome => "capture",
            Meeting::Forbid => "closed if taken",
        });
        let is_start = !self.has_teams()
            && self.starts.values() != [SquareId::START]
            && self.starts.values().contains(&id);
        let marks =
            [(square.holds, "held"), (square.meeting.is_some(), meeting), (is_start, "start")];
        let marks = marks.into_iter().filter(|mark| mark.0).map(|mark| mark.1.to_owned());
        let junction = self.paths().map(|paths| &paths.junctions[id]);
        let path = junction.into_iter().flat_map(|it| {
            let passing = || format!("in passing, {}", Wording::brief(self).script(it.on_pass));
            [
                (!it.on_pass.is_empty()).then(passing),
                it.turns_aside(id, self.track).then(|| format!("on to {}", choices(&it.next))),
            ]
        });
        price
            .into_iter()
            .chain(junction.filter(|it| it.stops).map(|_| "stop".to_owned()))
            .chain(self.effect_in_words(&self.effects[id]))
            .chain(wait)
            .chain(path.flatten())
            .chain(marks)
            .chain(throws)
            .collect()
    }

    pub(crate) fn option_in_words(&self, option: &ChoiceOption) -> String {
        if option.text.is_empty() {
            self.joined(&option.effect)
        } else {
            printable(&option.text).into_owned()
        }
    }

    fn joined(&self, effect: &Effect) -> String {
        let words = self.effect_in_words(effect);
        if words.is_empty() { "stay".to_owned() } else { words.join(", ") }
    }

    fn effect_in_words(&self, effect: &Effect) -> Vec<String> {
        let action = match effect.action {
            EffectAction::Stay => None,
            EffectAction::AdvanceTo(to) | EffectAction::JumpTo(to) => Some(format!("to {to}")),
            EffectAction::AdvanceToNext(group) => {
                Some(format!("to next {}", printable(&self.groups[group].name)))
            }
            EffectAction::MoveBy(steps @ 0..) => Some(format!("on {steps}")),
            EffectAction::MoveBy(steps) => Some(format!("back {}", -steps)),
            EffectAction::RepeatThrow => Some("move again".to_owned()),
            EffectAction::GoToJail => Some("to jail".to_owned()),
            EffectAction::Draw(_) => Some("draw".to_owned()),
            EffectAction::Choose(choice) if let Some(scripts) = &self.scripts => {
                return Wording::brief(self).steps(scripts.of_choices[choice]);
            }
            EffectAction::Choose(choice) => {
                let options = self.choices[choice].iter().map(|it| self.option_in_words(it));
                Some(options.collect::<Vec<_>>().join(" or "))
            }
            EffectAction::SwapWith(Rival::Leader) => Some("swap with leader".to_owned()),
            EffectAction::SwapWith(Rival::Last) => Some("swap with last".to_owned()),
        };
        effect.ops.iter().map(|op| op.in_words(&self.currency)).chain(action).collect()
    }
}
