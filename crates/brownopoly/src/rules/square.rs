//! A square's own settings, and all that it does in the few words that fit on a board.

use super::{ChoiceOption, Effect, EffectAction, Rival, Rules};
use crate::ids::{DeedId, SquareId};
use crate::text::{listed, printable};

#[derive(Clone, Debug, Default)]
pub(crate) struct Square {
    /// Empty if the square has none.
    pub(crate) name: String,
    pub(crate) deed: Option<DeedId>,
    /// Whether the jackpot is won here.
    pub(crate) is_parking: bool,
    /// Whether tokens share it whatever `meeting` says.
    pub(crate) is_safe: bool,
    /// Whether it holds a token until another takes its place.
    pub(crate) holds: bool,
}

impl Rules {
    /// All that a square does, with what matters most first.
    pub(crate) fn square_in_words(&self, id: SquareId) -> Vec<String> {
        let square = &self.squares[id];
        let price = square.deed.map(|deed| format!("{}{}", self.currency, self.deeds[deed].price));
        let throws =
            self.on_throw.range((id, super::NamedFaces::MIN)..=(id, super::NamedFaces::MAX));
        let throws = throws.map(|(&(_, faces), effect)| {
            format!("{} on {}", self.joined(effect), listed(self.dice.named_faces(faces)))
        });
        let is_start =
            self.starts.values() != [SquareId::START] && self.starts.values().contains(&id);
        let marks = [(square.holds, "held"), (square.is_safe, "safe"), (is_start, "start")];
        let marks = marks.into_iter().filter(|mark| mark.0).map(|mark| mark.1.to_owned());
        price
            .into_iter()
            .chain(self.effect_in_words(&self.effects[id]))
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
