//! Any bytes through each reader of users' files.

use std::io::{Cursor, Write};
use std::sync::LazyLock;

use brownopoly::{
    Diagnoser, Entrant, ErrorKind, GameLog, Loader, Position, Referee, Rules, Tournament,
};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::{show, show_error};

static CLASSIC: LazyLock<Rules> = LazyLock::new(|| preset("classic"));
static CONTEST: LazyLock<Rules> = LazyLock::new(|| preset("brownopoly"));
/// Small, so that the time goes into reading and not into the search for mistakes.
static RING: LazyLock<Rules> = LazyLock::new(|| {
    let squares =
        "[{ name = 'Go' }, { name = 'Jail' }, { name = 'A 1' }, {}, { go_to_jail = true }]";
    Rules::from_toml(&format!("dice = '2d2'\njail.square = 1\nsquares = {squares}")).unwrap()
});

fn preset(name: &str) -> Rules {
    Rules::preset(name).unwrap()
}

/// Valid rules are written out as a file that gives the same rules.
fn check_rules(loaded: brownopoly::Result<Rules>) {
    if let Ok(rules) = &loaded {
        let again = Rules::from_toml(rules.to_toml()).unwrap();
        assert_eq!((again.size(), again.to_json()), (rules.size(), rules.to_json()));
    }
    show(loaded.map(|rules| rules.summary()));
}

/// A rules file, in which a line that starts with `+` or `-` is an override.
pub fn rules(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (changes, file): (Vec<_>, Vec<_>) = text.lines().partition(|l| l.starts_with(['+', '-']));
    let change = |loader: Loader, line: &&str| match line.split_at(1) {
        ("+", assignment) => loader.set(assignment),
        (_, key) => loader.unset(key),
    };
    check_rules(changes.iter().fold(Loader::text("rules", &file.join("\n")), change).load());
}

/// An expression, which is read, put into words and worked out in each roll of a short game.
pub fn expression(bytes: &[u8]) {
    let Ok(text) = std::str::from_utf8(bytes) else { return };
    let escaped = String::from_iter(text.chars().map(|c| format!("\\U{:08X}", u32::from(c))));
    let loaded = Rules::from_toml(&format!(
        "dice = '1d6'\nsquares = [{{}}, {{ group = 'red', price = 5, rents = [1] }}]
counters.stars = {{ min = -9, max = 9 }}\ncharacters.Chef = {{}}\nending.rounds = 3
on_rest = {{ add = {{ stars = \"{escaped}\" }}, collect = \"{escaped}\" }}"
    ));
    if let Ok(rules) = &loaded {
        let bots = vec![Entrant::load("random").unwrap(); rules.players()];
        Tournament::new(rules, &bots).games(1).threads(1).seed(1).run().unwrap();
    }
    check_rules(loaded);
}

/// Bytes that start with `@` are zipped, since changes to an archive would only spoil its checksums.
/// Each line that starts with `@` then gives the path of a part, and the lines below are its content.
fn packed(bytes: &[u8]) -> Vec<u8> {
    if !bytes.starts_with(b"@") {
        return bytes.to_vec();
    }
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        // A path that comes twice is refused, and the rest still makes an archive.
        match line.strip_prefix(b"@") {
            Some(path) => drop(archive.start_file(String::from_utf8_lossy(path).trim(), stored)),
            None => drop(archive.write_all(line)),
        }
    }
    archive.finish().map_or(Vec::new(), Cursor::into_inner)
}

/// A board's spreadsheet, alone or on a base.
pub fn sheet(bytes: &[u8]) {
    let base = bytes.len().is_multiple_of(2).then_some(&*CLASSIC);
    check_rules(
        Loader::spreadsheet("sheet", &packed(bytes)[..], base).and_then(|loader| loader.load()),
    );
}

/// A log of dice.
pub fn dice_log(bytes: &[u8]) {
    let games = Referee::new(&CONTEST).read("log", bytes);
    if let Err(error) = games.and_then(Iterator::collect::<Result<Vec<_>, _>>) {
        show_error(&error);
    }
}

/// A contest solution's output.
pub fn solution(bytes: &[u8]) {
    let log = include_bytes!("../../examples/contest-sample.txt");
    show(Referee::new(&CONTEST).check(("log", &log[..]), ("output", bytes)));
}

/// A simulator's counts or shares.
pub fn counts(bytes: &[u8]) {
    let diagnoser = Diagnoser::new(&RING).threads(1);
    let diagnoser = if bytes.contains(&b'%') { diagnoser.rolls(10_000) } else { diagnoser };
    show(diagnoser.read("counts", &packed(bytes)[..]));
}

/// A simulator's trace. It shares its entry with the counts, and differs in its seeds and its board.
pub fn trace(bytes: &[u8]) {
    show(Diagnoser::new(&CONTEST).threads(1).read("trace", &packed(bytes)[..]));
}

/// Plays a short audited game, in which nothing that was accepted may break a rule.
fn play(entrants: &[Entrant], position: Option<&Position>) {
    let games = Tournament::new(&CLASSIC, entrants).games(1).max_rounds(30).threads(1).audit(true);
    let played = position.map_or(games, |position| games.position(position)).run();
    if let Err(error) = &played {
        assert!(
            error.kind() != ErrorKind::Mismatch && !error.message().contains(" to decide"),
            "{error}"
        );
    }
    show(played);
}

/// A position file.
pub fn position(bytes: &[u8]) {
    match Position::read("position", bytes) {
        Ok(start) => play(&vec![Entrant::load("trader").unwrap(); start.players()], Some(&start)),
        Err(error) => show_error(&error),
    }
}

/// A strategy file.
pub fn strategy(bytes: &[u8]) {
    match Entrant::from_toml("strategy", &String::from_utf8_lossy(bytes)) {
        Ok(bot) => play(&[bot.clone(), bot, Entrant::load("trader").unwrap()], None),
        Err(error) => show_error(&error),
    }
}

/// A game log, narrated.
pub fn game_log(bytes: &[u8]) {
    let verified = GameLog::read("log", bytes).and_then(|mut log| {
        std::iter::from_fn(|| log.next_traced(|_| ())).try_for_each(|game| game.map(drop))
    });
    if let Err(error) = verified {
        show_error(&error);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_seeds_of_workbooks_are_read_as_boards() {
        for seed in
            [include_str!("../seeds/sheet-xlsx.txt"), include_str!("../seeds/sheet-ods.txt")]
        {
            let loader = Loader::spreadsheet("seed", &packed(seed.as_bytes())[..], None).unwrap();
            assert_eq!(loader.load().unwrap().find_square("Oak & Row").unwrap(), 2);
        }
    }
}
