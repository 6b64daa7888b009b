//! What each engine does with each feature of the rules: it plays it, simplifies it or refuses it.
//!
//! An answer that simplifies a feature stands only if played games agree with it. The line of
//! assumptions under every answer comes from here, and so does the table in `docs/engines.md`.
//! No match has a catch-all, so a new feature needs an answer from every engine.

#![deny(clippy::wildcard_enum_match_arm)]

use crate::error::{Error, Hint, Result};
use crate::rules::{EndingRules, Feature, Leave, Rules, Wealth};
use crate::text::{counted, listed};

/// A part of the library that answers one kind of question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Engine {
    /// Exact odds in the long run, and the chain that is exported.
    Odds,
    /// Exact odds after a number of rolls or turns.
    OddsAfter,
    Simulate,
    /// The time that a lone token takes.
    Reach,
    /// Which seat gets there first, where the tokens fit in one chain.
    ReachTogether,
    Cash,
    Value,
    Diagnose,
    /// The referee of dice logs.
    Replay,
    /// The games that stand in for the engines above.
    TokenGames,
    /// The whole game.
    Play,
}

/// What an engine does with a feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Treatment {
    Played,
    /// Played in the way that the question asks for, which the assumptions state in these words.
    PlayedAs(&'static str),
    /// Played in a simpler way, which the assumptions state in these words.
    Simplified(&'static str),
    /// Left out although it could change the answer, so the assumptions name it.
    LeftOut,
    /// Left out because it cannot change the answer.
    Irrelevant,
    /// The engine gives no answer for such rules, but this message.
    Refused(&'static str),
}

use Treatment::{Irrelevant, LeftOut, Played, PlayedAs, Refused, Simplified};

pub(crate) const BEST_CHOICES: &str = "every choice made so as to get there in the fewest turns";
pub(crate) const BOT_CHOICES: &str = "a trader bot makes each choice";
const RESTARTS: Treatment = PlayedAs("a token that finishes starts again");
const FIRST_START: Treatment = Simplified("the token starts where the first seat's does");
const FIRST_OPTION: Treatment = Simplified("the first option at every choice");
const OWN_DECK: Treatment = Simplified("cards drawn in the listed order, by this token alone");
const AS_RANDOM: Treatment = Simplified("shuffled decks treated as random draws from a full deck");

/// The features that matter only to who owns what, and to what they pay for it.
macro_rules! property {
    () => {
        Buildings
            | RentCards
            | Repairs
            | NoRentInJail
            | UnevenBuilding
            | UnlimitedBuildings
            | NoAuctions
            | NoBuyingFirstLap
            | NoTrading
            | MustBuy
            | NoMortgages
            | Deal
    };
}

/// Payments that only the whole game makes.
macro_rules! whole_game_payments {
    () => {
        PlayerPayments | PayOrPercent | Jackpot | DoubleGo | DoubleOnesBonus
    };
}

/// What takes more than one token.
macro_rules! other_tokens {
    () => {
        Meeting | Holding | Swapping
    };
}

impl Engine {
    fn treatment(self, feature: Feature, rules: &Rules) -> Treatment {
        use Feature::*;
        let is_alone = rules.players() == 1;
        match (self, feature) {
            (Self::Play | Self::Replay, _) => self.usual_treatment(feature),
            (_, other_tokens!()) if is_alone => PlayedAs("a token alone, which no square holds"),
            (Self::Diagnose, _) => self.usual_treatment(feature),
            (_, CycleDeck) if is_alone => Played,
            // On a loop the long run has no end, and a token's trip takes no money.
            (Self::Odds | Self::Simulate | Self::Value, RichestWins) if !rules.is_race() => {
                Irrelevant
            }
            (Self::Reach | Self::ReachTogether, Money | PlayerPayments | Deeds)
                if is_alone || !rules.is_race() =>
            {
                Irrelevant
            }
            (Self::Cash, Deal | MustBuy) if rules.deeds().is_empty() => Irrelevant,
            (Self::Odds | Self::OddsAfter | Self::Simulate, Money) if rules.is_race() => {
                PlayedAs("nobody goes bankrupt")
            }
            _ => self.usual_treatment(feature),
        }
    }

    /// The treatment where several players race.
    fn usual_treatment(self, feature: Feature) -> Treatment {
        match (self, feature) {
            (Self::OddsAfter, Feature::Race) => PlayedAs("a token that finishes stays there"),
            (Self::Odds | Self::OddsAfter, _) => odds(feature),
            (Self::Simulate, _) => simulate(feature),
            (Self::Reach, _) => reach(feature),
            (Self::ReachTogether, _) => reach_together(feature),
            (Self::Cash, _) => cash(feature),
            (Self::Value, _) => value(feature),
            (Self::Diagnose, _) => diagnose(feature),
            (Self::Replay, _) => replay(feature),
            (Self::TokenGames, _) => token_games(feature),
            (Self::Play, _) => play(feature),
        }
    }

    /// What an answer under these rules takes for granted, in phrases, or else the refusal.
    ///
    /// Each engine calls this before it starts.
    pub(crate) fn assumptions(self, rules: &Rules) -> Result<Vec<String>> {
        let mut phrases = Vec::new();
        for feature in rules.features() {
            match self.treatment(feature, rules) {
                Played => phrases.extend(setting(feature, rules)),
                PlayedAs(phrase) | Simplified(phrase) => phrases.push(phrase.to_owned()),
                LeftOut | Irrelevant => {}
                Refused(message) => return Err(Error::input(message)),
            }
        }
        phrases.dedup();
        let mut left_out = self.simplified(rules);
        left_out.retain(|&feature| self.treatment(feature, rules) == LeftOut);
        phrases.extend((!left_out.is_empty()).then(|| format!("leaves out {}", named(&left_out))));
        Ok(phrases)
    }

    /// The features of these rules that it simplifies or leaves out, although they could matter.
    pub(crate) fn simplified(self, rules: &Rules) -> Vec<Feature> {
        let features = rules.features().into_iter();
        features
            .filter(|&it| matches!(self.treatment(it, rules), Simplified(_) | LeftOut))
            .collect()
    }

    /// The error for a question about these rules that only played games can answer.
    pub(crate) fn refusal(self, rules: &Rules, what: &str, command: &'static str) -> Error {
        let features = named(&self.simplified(rules));
        Error::input(format!(
            "{what} would be about another game, since it cannot follow {features}"
        ))
        .with_hint(Hint::Ask(command))
    }
}

fn named(features: &[Feature]) -> String {
    listed(features.iter().map(|feature| feature.name()))
}

/// The settings that people most often differ on, which are stated even where they are played.
#[expect(clippy::wildcard_enum_match_arm, reason = "most features that are played need no words")]
fn setting(feature: Feature, rules: &Rules) -> Option<String> {
    Some(match feature {
        Feature::Dice => rules.moved_by(),
        Feature::JailPolicy => match rules.jail().leave {
            Leave::Pay => "prisoners pay to leave at once".to_owned(),
            Leave::Roll => {
                format!("prisoners try for a double up to {} times", rules.jail().attempts)
            }
        },
        Feature::RandomDeck => "cards drawn at random from a full deck".to_owned(),
        Feature::CycleDeck => "cards drawn in the listed order".to_owned(),
        Feature::ShuffleDeck => "decks shuffled once a game".to_owned(),
        Feature::ReshuffleDeck => "decks reshuffled when they run out".to_owned(),
        Feature::SpeedDie => "the speed die after the first lap".to_owned(),
        Feature::RichestWins => ending(rules),
        _ => return None,
    })
}

/// Who wins a game that has an ending, and when.
pub(crate) fn ending(rules: &Rules) -> String {
    let &EndingRules { rounds, bankruptcies, richest_by } = rules.ending();
    let rounds = rounds.map(|rounds| counted(rounds.into(), "round"));
    let bankruptcies = bankruptcies.map(|count| match count {
        1 => "the first bankruptcy".to_owned(),
        _ => format!("{count} bankruptcies"),
    });
    let who = match richest_by {
        Wealth::Worth => "the richest",
        Wealth::Cash => "the player with the most cash",
    };
    let when: Vec<String> = rounds.into_iter().chain(bankruptcies).collect();
    let when = when.join(" or ");
    if rules.is_race() {
        format!("the first to finish wins, or {who} if nobody has finished after {when}")
    } else {
        format!("{who} wins after {when}")
    }
}

fn odds(feature: Feature) -> Treatment {
    use Feature::*;
    match feature {
        Dice | Track | Doubles | Jail | JailPolicy | Moves | RandomDeck => Played,
        ExtraRolls | MissedTurns => Played,
        SeatStarts => FIRST_START,
        Choices => FIRST_OPTION,
        CycleDeck => OWN_DECK,
        ShuffleDeck | ReshuffleDeck => AS_RANDOM,
        Race => RESTARTS,
        SpeedDie | JailCards | PayOrDraw | RichestWins | other_tokens!() => LeftOut,
        Players | Money | CashBounds | OpeningDebt | Deeds => Irrelevant,
        property!() | whole_game_payments!() => Irrelevant,
    }
}

#[expect(clippy::wildcard_enum_match_arm, reason = "`odds` has answered for all others")]
fn simulate(feature: Feature) -> Treatment {
    match feature {
        Feature::ShuffleDeck => PlayedAs("an average over many shuffles of the decks"),
        Feature::ReshuffleDeck => Played,
        _ => odds(feature),
    }
}

fn reach(feature: Feature) -> Treatment {
    use Feature::*;
    match feature {
        Dice | Track | Players | Doubles | Jail | JailPolicy | Moves | RandomDeck | Race => Played,
        SeatStarts | ExtraRolls | MissedTurns => Played,
        Choices => PlayedAs(BEST_CHOICES),
        CycleDeck => OWN_DECK,
        ShuffleDeck | ReshuffleDeck => AS_RANDOM,
        SpeedDie | JailCards | PayOrDraw | RichestWins | other_tokens!() => LeftOut,
        // A player who goes bankrupt drops out of the race.
        Money | PlayerPayments | Deeds => LeftOut,
        CashBounds | OpeningDebt | PayOrPercent | Jackpot | DoubleGo | DoubleOnesBonus => {
            Irrelevant
        }
        property!() => Irrelevant,
    }
}

#[expect(clippy::wildcard_enum_match_arm, reason = "`reach` has answered for all others")]
fn reach_together(feature: Feature) -> Treatment {
    use Feature::*;
    match feature {
        other_tokens!() => PlayedAs("the token alone meets no other, and no square holds it"),
        CycleDeck => PlayedAs("cards drawn in the listed order, and shared in the chances to win"),
        _ => reach(feature),
    }
}

fn cash(feature: Feature) -> Treatment {
    use Feature::*;
    match feature {
        Dice | Track | Players | Doubles | Jail | JailPolicy | Moves | RandomDeck | Race => Played,
        SeatStarts | ExtraRolls | MissedTurns => Played,
        Choices => FIRST_OPTION,
        Money | CashBounds | OpeningDebt => Played,
        CycleDeck => OWN_DECK,
        ShuffleDeck | ReshuffleDeck => AS_RANDOM,
        Deeds => PlayedAs("no deed is sold"),
        SpeedDie | JailCards | PayOrDraw | RichestWins | whole_game_payments!() => LeftOut,
        other_tokens!() => LeftOut,
        Deal | MustBuy => Refused(
            "under these rules the players get deeds whatever they decide, so their cash depends on rent: the log of `play` has it",
        ),
        // While no deed is sold, these have nothing to act on.
        Buildings | RentCards | Repairs | NoRentInJail | UnevenBuilding => Irrelevant,
        UnlimitedBuildings | NoAuctions | NoBuyingFirstLap | NoTrading | NoMortgages => Irrelevant,
    }
}

#[expect(clippy::wildcard_enum_match_arm, reason = "`odds` has answered for all others")]
fn value(feature: Feature) -> Treatment {
    use Feature::*;
    match feature {
        Buildings | RentCards | Repairs | NoRentInJail | UnevenBuilding => Played,
        Deeds => PlayedAs("one opponent, and nothing mortgaged"),
        _ => odds(feature),
    }
}

#[expect(clippy::wildcard_enum_match_arm, reason = "`odds` has answered for all others")]
fn diagnose(feature: Feature) -> Treatment {
    use Feature::*;
    match feature {
        CycleDeck | ShuffleDeck => PlayedAs("cards drawn in any one fixed order"),
        RichestWins => Irrelevant,
        _ => odds(feature),
    }
}

fn replay(feature: Feature) -> Treatment {
    use Feature::*;
    match feature {
        Dice | Track | Players | Doubles | Jail | JailPolicy | Moves | Race => Played,
        SeatStarts | ExtraRolls | MissedTurns | other_tokens!() => Played,
        Choices => FIRST_OPTION,
        RandomDeck | CycleDeck | ShuffleDeck | ReshuffleDeck => Played,
        Money | CashBounds | OpeningDebt => Played,
        Deeds | SpeedDie | JailCards | PayOrDraw | RichestWins | whole_game_payments!() => LeftOut,
        property!() => Irrelevant,
    }
}

#[expect(clippy::wildcard_enum_match_arm, reason = "`play` has answered for all others")]
fn token_games(feature: Feature) -> Treatment {
    use Feature::*;
    match feature {
        JailPolicy => Played,
        Choices | PayOrDraw => PlayedAs(BOT_CHOICES),
        _ => play(feature),
    }
}

fn play(feature: Feature) -> Treatment {
    use Feature::*;
    match feature {
        Dice | SpeedDie | Track | Players | Doubles | Jail | Moves | Race => Played,
        SeatStarts | ExtraRolls | MissedTurns | Choices | other_tokens!() => Played,
        RandomDeck | CycleDeck | ShuffleDeck | ReshuffleDeck => Played,
        Money | CashBounds | Deeds | JailCards | PayOrDraw | RichestWins => Played,
        property!() | whole_game_payments!() => Played,
        JailPolicy => PlayedAs("prisoners choose how to leave jail"),
        OpeningDebt => {
            Refused("players cannot start in debt: raise `money.start`, or set `money.min`")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::keys_by_feature;

    #[test]
    fn the_manual_has_this_table() {
        use Engine::*;
        let mut table = String::new();
        for (feature, keys) in keys_by_feature() {
            table += &format!("| {} | `{}` |", feature.name(), keys.join("`, `"));
            for engine in [Odds, Simulate, ReachTogether, Cash, Value, Diagnose, Replay, Play] {
                table += match (engine.usual_treatment(feature), engine) {
                    (Played | PlayedAs(_), _) => " yes |",
                    (Simplified(_) | LeftOut, Replay) | (Refused(_), _) => " refuses |",
                    (Simplified(_) | LeftOut, Diagnose) => " checks |",
                    (Simplified(_) | LeftOut, _) => " games |",
                    (Irrelevant, _) => " – |",
                };
            }
            table += "\n";
        }
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/engines.md");
        let manual = std::fs::read_to_string(path).unwrap();
        assert!(manual.contains(&format!("- |\n{table}\n")), "docs/engines.md needs:\n{table}");
    }
}
