//! Games from the studio's storage 1, which holds only a setup and the people's moves.
//!
//! Those give the same game again only while the dice, the rules and the bots are as they were, and
//! nothing in them shows whether they are. So a few trial games are played first.

use brownopoly::Entrant;
use serde_json::json;

use super::{Move, Session, SessionSetup};
use crate::failure::{Failure, Result};
use crate::memory::MemoryFiles;

const TRIAL_PRESETS: [&str; 3] = ["classic", "classic-speed", "goose"];

/// The checksum of the trial games of people and of each bot, from the engine that wrote storage 1.
/// They are facts about that engine: a changed bot is no reason to change them.
const THEN: [(Option<&str>, u32); 8] = [
    (None, 1_826_853_694),
    (Some("champion"), 1_378_742_320),
    (Some("trader"), 1_392_199_969),
    (Some("collector"), 4_063_935_365),
    (Some("swapper"), 970_807_642),
    (Some("builder"), 839_733_443),
    (Some("friedman"), 3_270_708_223),
    (Some("random"), 1_991_387_051),
];

impl Session {
    /// The game that storage 1 held. It is refused if this engine might make another game of it.
    pub fn from_first_storage(setup: &SessionSetup, moves: &[Move]) -> Result<Self> {
        exactly(setup, moves, &THEN)
    }

    /// A game with the same setup, and as many of the moves as are allowed in it.
    pub fn near_first_storage(setup: &SessionSetup, moves: &[Move]) -> Result<Self> {
        let mut session = Self::start(setup, &MemoryFiles::default())?;
        _ = moves.iter().try_for_each(|chosen| session.apply(chosen));
        Ok(session)
    }
}

fn exactly(setup: &SessionSetup, moves: &[Move], then: &[(Option<&str>, u32)]) -> Result<Session> {
    let changed = || {
        Failure::input(
            "an older studio stored only the people's moves of this game. Its bots or its rules played differently, so the game cannot be set up just as it was",
        )
    };
    let has_played = |bot: Option<&str>| {
        setup.seats.iter().any(|seat| seat.bot.as_deref() == bot)
            || (bot == Some("champion") && moves.contains(&Move::Delegate))
    };
    for &(bot, checksum) in then.iter().filter(|(bot, _)| has_played(*bot)) {
        if trial_games(bot)? != checksum {
            return Err(changed());
        }
    }
    let as_it_stood = start_as_then(setup)?.after(moves).map_err(|_| changed())?;
    // Today's bots take over.
    Session::restore(&as_it_stood.save())
}

fn start_as_then(setup: &SessionSetup) -> Result<Session> {
    Session::start_with(setup, &MemoryFiles::default(), Entrant::as_in_format_1)
}

/// A checksum of how games end among four of this bot, or four people who take the first answer.
fn trial_games(bot: Option<&str>) -> Result<u32> {
    let mut checksum = 0_u32;
    for preset in TRIAL_PRESETS {
        let game =
            json!({ "rules": { "origin": { "named": preset } }, "seed": 1, "max_rounds": 80 });
        let setup = json!({ "game": game, "seats": vec![json!({ "bot": bot }); 4] });
        let setup = serde_json::from_value(setup).expect("it is a setup");
        let mut session = start_as_then(&setup)?;
        while let Some(first) = session.game.table().legal_actions().into_iter().next() {
            session.apply(&Move::Act(first))?;
        }
        let table = session.game.table();
        let players = table.players().iter().flat_map(|it| [it.cash() as u32, it.square() as u32]);
        for number in players.chain([table.round()]) {
            checksum = checksum.wrapping_mul(31).wrapping_add(number);
        }
    }
    Ok(checksum)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_is_refused_only_if_one_of_its_own_bots_has_changed() {
        let opens = |bot: &str, moves: &[Move]| {
            let game = json!({ "rules": { "origin": { "named": "classic" } }, "seed": 1 });
            let setup = json!({ "game": game, "seats": [{}, { "bot": bot }] });
            // As if the champion had once played as the builder does.
            let builder = trial_games(Some("builder")).unwrap();
            let then = [(Some("champion"), builder), (Some("builder"), builder)];
            exactly(&serde_json::from_value(setup).unwrap(), moves, &then).is_ok()
        };
        assert!(opens("builder", &[]));
        assert!(!opens("champion", &[]));
        assert!(!opens("builder", &[Move::Delegate]));
    }
}
