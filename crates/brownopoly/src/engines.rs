//! What each engine does with each concern of the rules: it plays it, simplifies it or refuses it.
//!
//! An answer that simplifies something stands only if played games agree with it. The line of
//! assumptions under every answer comes from here, and so does the manual's table of commands.

use crate::error::{Error, Hint, Result};
use crate::rules::{Concern, Feature, Leave, Rules};
use crate::text::listed;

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
    /// Best play.
    Solve,
}

/// What an engine does with a concern.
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
const ABOUT_A_LONE_TOKEN: &str = "this question is about a lone token on the plain board, and these rules have several tokens or a route for each seat";

pub(crate) fn about_a_lone_token() -> Error {
    Error::input(ABOUT_A_LONE_TOKEN).with_hint(Hint::Ask("solve")).with_hint(Hint::Ask("play"))
}

impl Engine {
    fn treatment(self, concern: Concern, rules: &Rules) -> Treatment {
        use Concern::*;
        let (is_alone, is_a_race) = (rules.players() == 1, rules.goal.is_a_place());
        let is_scripted = rules.scripts.is_some();
        match (self, concern) {
            // Under scripts, these two run the whole game's engine.
            (Self::Solve, Jail) if is_scripted => self.usual_treatment(concern),
            (Self::Solve, _) if is_scripted && concern != OpeningDebt => Played,
            (Self::Replay, PlayerCash | OtherCash | KeptCards | EarlyEnding) if is_scripted => {
                Played
            }
            // Nobody can go bankrupt, so cash cannot change who wins.
            (Self::Solve, BankCash | OpeningDebt | PlayerCash | OtherCash | Buildings)
                if !rules.can_ruin() =>
            {
                Irrelevant
            }
            (Self::Solve, Jail) if rules.jail.fine > 0 => LeftOut,
            (Self::Play | Self::Replay | Self::Solve, _) => self.usual_treatment(concern),
            (_, OtherTokens) if is_alone => PlayedAs("a token alone, which no square holds"),
            (Self::Diagnose, _) => self.usual_treatment(concern),
            (_, CycleDeck) if is_alone => Played,
            // On a loop the long run has no end, and a token's trip takes no money.
            (Self::Odds | Self::Simulate | Self::Value, EarlyEnding) if !is_a_race => Irrelevant,
            (Self::Reach | Self::ReachTogether, BankCash | PlayerCash | Deeds)
                if is_alone || !is_a_race =>
            {
                Irrelevant
            }
            (Self::Cash, ForcedDeeds) if rules.deeds.is_empty() => Irrelevant,
            (Self::Odds | Self::OddsAfter | Self::Simulate, BankCash) if is_a_race => {
                PlayedAs("nobody goes bankrupt")
            }
            _ => self.usual_treatment(concern),
        }
    }

    /// The treatment where several players race. Each engine names where it differs from a lone token.
    fn usual_treatment(self, concern: Concern) -> Treatment {
        use Concern::*;
        use Engine::*;
        match (self, concern) {
            (Play | TokenGames, OpeningDebt) => {
                Refused("players cannot start in debt: raise `money.start`, or set `money.min`")
            }
            (Play | Solve, Jail) => PlayedAs("prisoners choose how to leave jail"),
            (TokenGames, Teams) => PlayedAs(
                "a trader bot picks each token, and a roll with no move counts for the square of the player's hindmost token",
            ),
            (TokenGames, Choices | OfferedCards) => PlayedAs(BOT_CHOICES),
            (Play | TokenGames, _) => Played,

            (Solve, Teams | MoveRules | OwnStart | Choices | Finish | OtherTokens) => Played,
            (Solve, RandomDeck | CycleDeck) => Played,
            (Solve | Replay, Scripts | Steering | Adjustments) => Played,
            (Solve, _) => LeftOut,

            (Odds | Simulate, Teams) => LeftOut,
            (_, Teams) => Refused(ABOUT_A_LONE_TOKEN),
            (Diagnose | Replay, MoveRules) => Refused(
                "this follows one token by its throws alone, and under these rules a throw's move may depend on more",
            ),
            (_, MoveRules) => LeftOut,

            (Diagnose, Steering) => Refused(
                "this follows one token by its throws alone, and under these rules its moves depend on counters, conditions or paths",
            ),
            (Value, Adjustments) => {
                PlayedAs("prices and rents as they are listed, before any `adjust`")
            }
            (_, Steering) | (Cash, Scripts) => LeftOut,
            (_, Scripts | Adjustments) => Irrelevant,

            (OddsAfter, Finish) => PlayedAs("a token that finishes stays there"),
            (Simulate, ShuffleDeck) => PlayedAs("an average over many shuffles of the decks"),
            (Simulate, ReshuffleDeck) => Played,
            (Value, Buildings) => Played,
            (Value, Deeds) => PlayedAs("one opponent, and nothing mortgaged"),
            (Diagnose, CycleDeck | ShuffleDeck) => PlayedAs("cards drawn in any one fixed order"),
            (Diagnose, EarlyEnding) => Irrelevant,

            (Reach | ReachTogether | Cash | Replay, OwnStart | Finish) => Played,
            (Reach | ReachTogether, Choices) => PlayedAs(BEST_CHOICES),
            // A player who goes bankrupt drops out of the race.
            (Reach | ReachTogether, BankCash | PlayerCash | Deeds) => LeftOut,
            (ReachTogether, OtherTokens) => {
                PlayedAs("the token alone meets no other, and no square holds it")
            }
            (ReachTogether, CycleDeck) => {
                PlayedAs("cards drawn in the listed order, and shared in the chances to win")
            }

            (Cash | Replay, BankCash | OpeningDebt) => Played,
            (Cash | Replay, PlayerCash | OtherCash) => LeftOut,
            (Cash, Deeds) => PlayedAs("no deed is sold"),
            (Cash, ForcedDeeds) => Refused(
                "under these rules the players get deeds whatever they decide, so their cash depends on rent: the log of `play` has it",
            ),
            (Replay, OtherTokens | CycleDeck | ShuffleDeck | ReshuffleDeck) => Played,
            (Replay, Deeds) => LeftOut,

            // What the chain of a lone token makes of each.
            (_, Jail | RandomDeck) => Played,
            (_, OwnStart) => Simplified("the token starts where the first seat's does"),
            (_, Choices) => Simplified("the first option at every choice"),
            (_, CycleDeck) => Simplified("cards drawn in the listed order, by this token alone"),
            (_, ShuffleDeck | ReshuffleDeck) => {
                Simplified("shuffled decks treated as random draws from a full deck")
            }
            (_, Finish) => PlayedAs("a token that finishes starts again"),
            (_, SpeedDie | OtherTokens | KeptCards | OfferedCards | EarlyEnding) => LeftOut,
            (_, BankCash | OpeningDebt | PlayerCash | OtherCash) => Irrelevant,
            (_, Deeds | Buildings | ForcedDeeds) => Irrelevant,
        }
    }

    /// What an answer under these rules takes for granted, in phrases, or else the refusal.
    ///
    /// Each engine calls this before it starts.
    pub(crate) fn assumptions(self, rules: &Rules) -> Result<Vec<String>> {
        let (mut phrases, mut left_out) = (vec![rules.moved_by()], Vec::new());
        for feature in rules.features() {
            match self.treatment(feature.concern, rules) {
                Played => phrases.extend(setting(feature.concern, rules)),
                PlayedAs(phrase) | Simplified(phrase) => phrases.push(phrase.to_owned()),
                LeftOut => left_out.push(feature),
                Irrelevant => {}
                Refused(ABOUT_A_LONE_TOKEN) => return Err(about_a_lone_token()),
                Refused(message) => return Err(Error::input(message)),
            }
        }
        phrases.dedup();
        phrases.extend((!left_out.is_empty()).then(|| format!("leaves out {}", named(&left_out))));
        Ok(phrases)
    }

    /// The features of these rules that it simplifies or leaves out, although they could matter.
    pub(crate) fn simplified(self, rules: &Rules) -> Vec<Feature> {
        let features = rules.features().into_iter();
        features
            .filter(|it| matches!(self.treatment(it.concern, rules), Simplified(_) | LeftOut))
            .collect()
    }

    /// What an exact answer takes for granted that has run the whole game's engine on every case.
    pub(crate) fn assumptions_if_carried(rules: &Rules) -> Result<Vec<String>> {
        let mut phrases = Self::TokenGames.assumptions(rules)?;
        phrases.retain(|phrase| phrase != BOT_CHOICES);
        phrases.extend((!rules.deeds.is_empty()).then(|| "no deed is sold".to_owned()));
        Ok(phrases)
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
    listed(features.iter().map(|feature| feature.name))
}

/// The settings that people most often differ on, which are stated even where they are played.
fn setting(concern: Concern, rules: &Rules) -> Option<String> {
    Some(match concern {
        Concern::Jail => match rules.jail.leave {
            Leave::Pay => "prisoners pay to leave at once".to_owned(),
            Leave::Roll => {
                format!("prisoners try for a double up to {} times", rules.jail.attempts)
            }
        },
        Concern::RandomDeck => "cards drawn at random from a full deck".to_owned(),
        Concern::CycleDeck => "cards drawn in the listed order".to_owned(),
        Concern::ShuffleDeck => "decks shuffled once a game".to_owned(),
        Concern::ReshuffleDeck => "decks reshuffled when they run out".to_owned(),
        Concern::SpeedDie => "the speed die after the first lap".to_owned(),
        Concern::EarlyEnding => rules.ending_in_words(),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use Concern::*;

    const ROWS: [(&str, Concern); 23] = [
        ("`tokens` and `routes`", Teams),
        (
            "With one token: `\"forbid\"`, `finish_squares`, `enter_tries`, `again_limit` and `on_capture`",
            MoveRules,
        ),
        ("The speed die", SpeedDie),
        ("Counters, conditions, characters and kept cards", Scripts),
        ("Moves that depend on those, and `next` and `stop`", Steering),
        ("`adjust`", Adjustments),
        ("A `start` for each seat", OwnStart),
        ("Jail", Jail),
        ("`choose`", Choices),
        ("A `random` deck", RandomDeck),
        ("A `cycle` deck", CycleDeck),
        ("A `shuffle` deck", ShuffleDeck),
        ("A `reshuffle` deck", ReshuffleDeck),
        (
            "Rules between tokens, such as `meeting`, `hold`, `swap_with` and `reverse_order`",
            OtherTokens,
        ),
        ("Payments to and from the bank", BankCash),
        ("Starting in debt", OpeningDebt),
        ("Deeds and rent", Deeds),
        ("`deal` and `must_buy`", ForcedDeeds),
        ("Payments between players", PlayerCash),
        ("`get_out_of_jail`", KeptCards),
        ("`or_draw`", OfferedCards),
        ("`or_percent`, `jackpot`, `double_go` and `double_ones_bonus`", OtherCash),
        ("An `ending`", EarlyEnding),
    ];

    #[test]
    fn the_manual_has_this_table() {
        use Engine::*;
        let mut table = "<!-- Generated from engines.rs by `UPDATE_REFERENCE=1 cargo test -p brownopoly --lib`. -->\n\
            # Which command follows which rule\n\n\
            Every command plays the rules that move one token, such as dice, doubles, moves and missed turns. \
            [When games are played](../how-it-works/methods.md#when-games-are-played) explains the marks. \
            Under rules with counters or conditions, `solve` also takes money and an `ending`, if the positions are few enough.\n\n\
            | Rule | `odds` | `simulate` | `reach` | `cash` | `value` | `diagnose` | `replay` | `play` | `solve` |\n".to_owned();
        table += &format!("{}|\n", "| --- ".repeat(10));
        for (name, concern) in ROWS {
            table += &format!("| {name} |");
            for engine in
                [Odds, Simulate, ReachTogether, Cash, Value, Diagnose, Replay, Play, Solve]
            {
                table += match (engine.usual_treatment(concern), engine) {
                    (Played | PlayedAs(_), _) => " yes |",
                    (LeftOut, Odds | ReachTogether | Cash)
                        if matches!(concern, Scripts | Steering) =>
                    {
                        " carries |"
                    }
                    (Simplified(_) | LeftOut, Replay | Solve) | (Refused(_), _) => " refuses |",
                    (Simplified(_) | LeftOut, Diagnose) => " checks |",
                    (Simplified(_) | LeftOut, _) => " games |",
                    (Irrelevant, _) => " – |",
                };
            }
            table += "\n";
        }
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/reference/engines.md");
        if std::env::var_os("UPDATE_REFERENCE").is_some() {
            std::fs::write(path, &table).unwrap();
        }
        assert_eq!(std::fs::read_to_string(path).unwrap(), table);
    }
}
