//! What effects and squares do, in the few words that fit on a board.

use super::Rules;
use super::effect::{ChoiceOption, Effect, EffectAction, Rival, Step};
use super::property::{GameEffect, Rank, Surcharge};
use crate::ids::SquareId;
use crate::text::{counted, listed, printable};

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

    #[deny(clippy::wildcard_enum_match_arm)]
    fn effect_in_words(&self, effect: &Effect) -> Vec<String> {
        let sign = &self.currency;
        let terms = |terms: Option<GameEffect>| {
            terms.map_or(String::new(), |terms| format!(" {}", self.game_effect_in_words(terms)))
        };
        let steps = effect.steps.iter().map(|&step| match step {
            Step::Game(game_effect) => self.game_effect_in_words(game_effect),
            Step::Pay { amount, terms: own } => format!("pay {sign}{amount}{}", terms(own)),
            Step::Collect { amount, from } => {
                format!("get {sign}{amount}{}", terms(from.map(GameEffect::CollectFrom)))
            }
            Step::MissTurns(turns) => format!("miss {}", counted(turns.into(), "turn")),
            Step::RollAgain => "roll again".to_owned(),
        });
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
        steps.chain(action).collect()
    }

    fn game_effect_in_words(&self, game_effect: GameEffect) -> String {
        let sign = &self.currency;
        let who = |rank| if rank == Rank::Richest { "richest" } else { "poorest" };
        match game_effect {
            GameEffect::PayEach(amount) => format!("pay each {sign}{amount}"),
            GameEffect::CollectEach(amount) => format!("get {sign}{amount} from each"),
            GameEffect::PayTo(rank) => format!("to {}", who(rank)),
            GameEffect::CollectFrom(rank) => format!("from {}", who(rank)),
            GameEffect::Repairs { .. } => "repairs".to_owned(),
            GameEffect::JailCard => "jail card".to_owned(),
            GameEffect::Rent(Surcharge::Times(times)) => format!("rent × {times}"),
            GameEffect::Rent(Surcharge::Throw(times)) => format!("rent of {times} throws"),
            GameEffect::OrDraw(_) => "or draw".to_owned(),
            GameEffect::OrPercent(percent) => format!("or {percent}%"),
        }
    }
}

/// The way out for a list by seat that was made for another number of players.
pub(crate) fn how_to_balance(key: &str, players: usize) -> String {
    format!(
        "`brownopoly balance RULES --set players={players} --fair-seats` finds a fair list, from rules with one value for `{key}`"
    )
}
