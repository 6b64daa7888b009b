//! Reading dice logs: the forms that people save, and the faults.

use std::io::Read;

use brownopoly::Referee;

use crate::{assert_mentions, preset, replay};

/// The sample of the 2001 LSU contest, whose published output is $1458, $1500, $1500, $1500.
const SAMPLE: &str = "2\n3\n4\n4\n1\n3\n5\n1\n2\n5\n4\n4\n3\n";

fn cash(log: impl Read) -> Vec<i128> {
    let rules = preset("brownopoly", &[]);
    let games = Referee::new(&rules).read("log", log).unwrap();
    games.flat_map(|game| game.unwrap().players).map(|player| player.cash).collect()
}

/// Hands out one byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        Read::take(&mut self.0, 1).read(buffer)
    }
}

#[test]
fn every_form_of_the_sample_gives_its_published_output() {
    let between =
        ["\r\n", "\r", " ", "\t", ",", ", ", ";", "\u{a0}", "\u{202f}", "\n\n \n", ",,\r\n"];
    let remarks = [" roll 1, first die\n", " 1st of 2\n", "# 3\n", " - 4\n", "\t(5)\r", " é 6\n"];
    let mut forms: Vec<Vec<u8>> =
        between.iter().chain(&remarks).map(|with| SAMPLE.replace('\n', with).into()).collect();
    let wrapped =
        [("", ""), ("\u{feff}", ""), ("Dice of 25 May\n\n", "\nTotal 5\n"), ("", "\u{1a}")];
    forms.extend(wrapped.map(|(before, after)| format!("{before}{}{after}", SAMPLE.trim()).into()));
    forms.push(SAMPLE.replace('\n', &format!(" {}\n", "long ".repeat(15_000))).into());
    forms.push(b"2\xa0caf\xe9 9\n3\xa04\xa04 1 3 5 1 \"2\",\"05\",4,4,+3".to_vec());
    let units: Vec<u16> = format!("\u{feff}{SAMPLE}").encode_utf16().collect();
    forms.push(units.iter().flat_map(|unit| unit.to_le_bytes()).collect());
    forms.push(units.iter().flat_map(|unit| unit.to_be_bytes()).collect());
    for (number, form) in forms.iter().enumerate() {
        assert_eq!(cash(&form[..]), [1458, 1500, 1500, 1500], "form {number}");
        assert_eq!(cash(Trickle(form)), [1458, 1500, 1500, 1500], "form {number}, trickled");
    }
}

#[test]
fn there_may_be_no_games_and_no_rolls() {
    assert!(cash(&b"0"[..]).is_empty());
    assert_eq!(cash(&b"1 0"[..]), [1500, 1500]);
}

#[test]
fn a_fault_names_the_line_the_game_and_the_roll() {
    let faults = [
        (
            "2\n0\n2\n1\n2\n3\n7\n",
            "line 7, game 2, roll 2: die 2 shows 7, but its faces are 1 to 6",
        ),
        ("1\r\n1\r\n0\r\n1", "line 3, game 1, roll 1: die 1 shows 0"),
        ("1\r1\r1\r4294967297\r", "line 4, game 1, roll 1: die 2 shows 4294967297"),
        ("1\n2\n1 2\n3\n\n", "line 4, game 1, roll 2: the log is cut short"),
        ("1\n9999999999999999999\n", "line 2, game 1, roll 1: the log is cut short"),
        ("2\n1\n1 2\n", "line 3, game 2: the log is cut short"),
        ("1\n1\n1 2\n\n5\n", "line 5: 5 is left over after game 1, roll 1"),
        ("1\n1\n1 -2\n", "line 3, game 1, roll 1: `-2` is not a whole number"),
        ("1\n1\n1 2.5\n", "`2.5` is not a whole number"),
        ("1\n1\n1\n2x\n", "line 4, game 1, roll 1: `2x` is not a whole number"),
        ("99999999999999999999999", "too large"),
        ("\0\0\0\0", "not a text file"),
        ("1 1 first\0die", "line 1, game 1, roll 1: this is not a text file"),
        ("", "line 1: the log is empty"),
    ];
    for (log, message) in faults {
        assert_mentions(
            replay(&preset("brownopoly", &[]), log.as_bytes()).unwrap_err(),
            &[message],
        );
    }
}

#[test]
fn each_die_is_checked_against_its_own_faces() {
    let rules = preset("brownopoly", &["dice=[[1,2,3],[0,0,4,4]]"]);
    assert_eq!(replay(&rules, b"1 1 3 0").unwrap()[0].players[0].square, 3);
    assert_mentions(replay(&rules, b"1 1 3 3").unwrap_err(), &["its faces are 0 and 4"]);
}
