//! `cargo run --release -p champion-bench -- COMMAND`, where the command is one of these:
//!
//! - `exploit [GAMES] [FILE]` plays each exploiter against three first champions, and against three of today's.
//! - `fit [GENERATIONS] [SPREAD] [FILE] [WEIGHT…]` improves the weights in the file, or the named ones, against a mixed field on many boards.
//! - `attack [GENERATIONS] [SPREAD] [FILE] [WEIGHT…]` fits the weights in the file to beat three of today's champions, and nobody else.

mod boards;
mod dealers;
mod fit;
mod haggler;
mod score;
mod scripts;
mod stand_in;

use std::error::Error;

use brownopoly::{Entrant, Record, Rules, SeatingOrder, Tournament};

const WEIGHTS: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates/brownopoly/bots/champion.toml");
const ATTACKER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/attacker.toml");
/// No fit has seen it, since those use seeds above 2^32.
const SEED: u64 = 2702;

fn from_file(name: &str, path: &str) -> Result<Entrant, Box<dyn Error>> {
    Ok(Entrant::champion_with(name, &std::fs::read_to_string(path)?)?)
}

/// The record of a bot on `classic` against three of another.
fn against_three(bot: &Entrant, other: &Entrant, games: u64) -> brownopoly::Result<Record> {
    let (rules, entrants) =
        (Rules::preset("classic")?, [bot, other, other, other].map(Entrant::clone));
    let tournament = Tournament::new(&rules, &entrants).seating(SeatingOrder::All);
    Ok(tournament.games(games).seed(SEED).run()?.players.remove(0))
}

fn exploit(games: u64, path: &str) -> Result<(), Box<dyn Error>> {
    let today = from_file("champion", path)?;
    let first = today.clone().as_in_format_1();
    let cell = |bot, champion| -> brownopoly::Result<String> {
        let it = against_three(bot, champion, games)?;
        Ok(format!("{:.1}% ({:.1} to {:.1})", 100.0 * it.win_rate, 100.0 * it.low, 100.0 * it.high))
    };
    let others = [from_file("attacker", ATTACKER)?, today.clone()];
    let [then, now] = [&first, &today]
        .map(|it| [&scripts::exploiters(it)[..], &dealers::all(it), &others].concat());
    println!("| Bot | Against three first champions | Against three champions |");
    for (then, now) in then.iter().zip(&now) {
        println!("| {} | {} | {} |", now.name(), cell(then, &first)?, cell(now, &today)?);
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let word = |at: usize, usual| words.get(at).map_or(usual, String::as_str);
    let names = words.get(4..).unwrap_or_default();
    match word(0, "exploit") {
        "exploit" => exploit(word(1, "2400").parse()?, word(2, WEIGHTS)),
        "fit" => fit::run(
            word(1, "200").parse()?,
            word(2, "0.2").parse()?,
            (word(3, WEIGHTS), names),
            fit::mixed_field,
        ),
        "attack" => {
            let today = from_file("champion", WEIGHTS)?;
            let field = |generation, _: &Entrant| fit::three_of(&today, generation);
            fit::run(
                word(1, "60").parse()?,
                word(2, "0.3").parse()?,
                (word(3, ATTACKER), names),
                field,
            )
        }
        other => Err(format!("there is no command {other}: give exploit, fit or attack").into()),
    }
}
