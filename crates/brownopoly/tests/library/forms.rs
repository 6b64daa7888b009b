//! Each reader on each form in which its files are saved. `import` has the boards' spreadsheets.

use brownopoly::{Diagnoser, Entrant, GameLog, Loader, Position, Tournament, Verdict};

use crate::saved::{as_unicode, assert_every_form, in_any_encoding};
use crate::{assert_mentions, preset, replay, rules, sample};

const RING: &str =
    "dice = '2d2'\nsquares = [{ name = 'Go' }, { name = 'Café Row' }, { name = 'Mill' }]";

#[test]
fn toml_files_and_game_logs() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file.toml");
    let frozen = rules(&sample("rules-1.toml"));
    for (form, bytes) in as_unicode(&sample("rules-1.toml")) {
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(Loader::new(&path).load().unwrap().to_json(), frozen.to_json(), "{form}");
    }
    for (form, bytes) in as_unicode(&sample("strategy-1.toml")) {
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(Entrant::load(path.to_str().unwrap()).unwrap().name(), "frozen", "{form}");
    }
    assert_mentions(Entrant::from_toml("bot.toml", "\n").unwrap_err(), &["bot.toml is empty"]);
    let bots = vec![Entrant::load("trader").unwrap(); 3];
    let play = |bytes: &[u8]| {
        let position = Position::read("position", bytes).unwrap();
        Tournament::new(&frozen, &bots).position(&position).games(2).run().unwrap()
    };
    for (form, bytes) in as_unicode(&sample("position-1.toml")) {
        assert_eq!(play(&bytes), play(sample("position-1.toml").as_bytes()), "{form}");
    }
    for (form, bytes) in as_unicode(&sample("playthroughs/brownopoly.jsonl")) {
        assert!(GameLog::starts(&bytes), "{form}");
        assert_eq!(GameLog::read(form, &bytes[..]).unwrap().map(Result::unwrap).count(), 1);
    }
}

#[test]
fn toml_in_another_encoding_is_refused_at_its_line() {
    let error = Loader::reader("old.toml", &b"dice = '2d6'\nname = 'Caf\xe9'"[..]).unwrap_err();
    assert_mentions(error, &["old.toml, line 2", "Save the file as UTF-8"]);
    assert_mentions(
        Loader::text("web", "dice =\u{a0}'2d6'").load().unwrap_err(),
        &["non-breaking"],
    );
}

#[test]
fn utf16_without_its_mark_is_refused_by_name() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let saved = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(order));
        let errors = [
            Loader::reader("rules", &saved(RING)[..]).unwrap_err(),
            Loader::spreadsheet("sheet", &saved("name\nGo")[..], None).unwrap_err(),
            Diagnoser::new(&rules(RING)).read("counts", &saved("0 5\n1 6\n2 7")[..]).unwrap_err(),
            replay(&preset("brownopoly", &[]), &saved("1\n1\n4 4\n")).unwrap_err(),
            GameLog::read("log", &saved(&sample("playthroughs/brownopoly.jsonl"))[..])
                .map(drop)
                .unwrap_err(),
        ];
        for error in errors {
            assert_mentions(error, &["UTF-16 without a byte-order mark", "Save it as UTF-8"]);
        }
    }
}

#[test]
fn counts() {
    let ring = rules(RING);
    let read = |bytes: &[u8]| {
        let diagnosis = Diagnoser::new(&ring).threads(1).read("counts", bytes)?;
        Ok((diagnosis.rolls, diagnosis.squares.iter().map(|it| it.observed).collect::<Vec<_>>()))
    };
    let expected =
        (3_000_000, [1_000_400.0, 999_100.0, 1_000_500.0].map(|count| count / 3e6).to_vec());
    for title in ["Total visits by square", "Dice simulation: square counts"] {
        assert_eq!(
            read(format!("{title}\n0 1000400\n1 999100\n2 1000500").as_bytes()).unwrap(),
            expected
        );
    }
    assert_every_form("name,count\nMill,1000500\nGo,1000400\nCafé Row,999100\n", read, &expected);
}

#[test]
fn traces() {
    // Both players throw 1 and 2 for ever, and stay on Go, until Zoé claims a square on roll 1003.
    let mut csv = "roll,player,die 1,die 2,note,square\n".to_owned();
    csv.extend(
        (1..=1002).skip(990).map(|roll| format!("{roll},{},1,2,,Go\n", ["Al", "Zoé"][roll % 2])),
    );
    csv += "1003,Zoé,2,2,,Café Row\n1004,Al,1,1,late,2\n1005,Zoé,1,2,,Mill\n";
    let ring = rules(RING);
    let read = |bytes: &[u8]| {
        let diagnosis = Diagnoser::new(&ring).read("trace", bytes)?;
        Ok((diagnosis.rolls, diagnosis.impossible_roll.map(|fault| (fault.roll, fault.allowed))))
    };
    assert_every_form(&csv, read, &(15, Some((15, vec![1]))));
}

#[test]
fn traces_as_programs_print_them() {
    let ring = rules(RING);
    let forms = [
        "die1 die2 square\n2,2,1\n1,1,0\n",
        "dice,square\n(2, 2),1\n(1, 1),0\n",
        "dice,square\n\"2,2\",1\n1+1,0\n",
        ",d1,d2,pos\n0,2,2,1\n1,1,1,0\n",
        "| d1 | d2 | to |\n| --- | --- | --- |\n| 2 | 2 | 1 |\n| 1 | 1 | 0 |\n",
        "d1,d2,square\n2,2,1\nd1,d2,square\n1,1,0\nFinished in 2 s\n",
        "d1,d2,square\n2,2,1\n1,1,0\nNumber of rolls,2\n",
        "total square\n4 café row\n2 GO\n",
        "total,roll,square\n4,1,1\n2,2,0\n",
        r#"[{"dice": [2, 2], "square": 1}, {"dice": [1, 1], "square": 0}]"#,
        "player,d1,d2,square,player_cash\nSum Guy,2,2,1,9\n#2,1,1,2,9\n",
        "game,token,die1,die2,total of dice,dice_equal,to\n1,A,2,2,4,1,1\n2,A,2,2,4,1,1\n",
        "Die1,Die2,NewPosition,prev_pos,sent_to_jail,end_cash\n2,2,1,0,0,9\n1,1,0,1,0,9\n",
        "turn,roll,position\n0,,0\n1,4,1\n2,2,0\nDice rolled to the end\n",
        "2.0e+00 2.0e+00 1.0e+00\n1.0e+00 1.0e+00 0.0e+00\n",
    ];
    for form in forms {
        let diagnosis = Diagnoser::new(&ring)
            .read("trace", form.as_bytes())
            .unwrap_or_else(|error| panic!("{error}\n{form}"));
        assert_eq!((diagnosis.verdict, diagnosis.rolls), (Verdict::Consistent, 2), "{form}");
    }
    let numbered: String = (0..9).map(|row| format!("{row}  1  2  0\n")).collect();
    let diagnosis =
        Diagnoser::new(&ring).read("pandas", format!("  d1 d2 square\n{numbered}").as_bytes());
    assert_eq!(diagnosis.unwrap().verdict, Verdict::Consistent);
}

#[test]
fn a_trace_that_cannot_be_read_for_certain_is_refused() {
    let faults = [
        ("1,,2,1,7", "line 2: this roll has no die"),
        ("1,2,2,1,7\nn,die1,die2,pos,cash\n2,1,1,0,7", "line 3: `die1` is not a whole number"),
        ("1,2,2,1,7\n,2,2,,7", "line 3: this roll has no square. If this line is a total"),
        ("1,2,2,,7", "line 2: this roll has no square"),
        ("1,000,2,2,1,7", "more cells than the header"),
        ("1,2.000,2,1,7", "`2.000` is ambiguous"),
        ("1,2.5,2,1,7", "not a whole number"),
        ("#REF!,2,2,#N/A,7", "no square `#n/a`"),
        ("1,2,2,\"1,7\n2,1,1,0,7", "line 2: a quote is opened"),
    ];
    for (row, message) in faults {
        let trace = format!("roll,d1,d2,square,cash\n{row}\n");
        assert_mentions(
            Diagnoser::new(&rules(RING)).read("trace", trace.as_bytes()).unwrap_err(),
            &[message],
        );
    }
}

#[test]
fn dice_logs() {
    let contest = preset("brownopoly", &[]);
    // The contest's sample, whose published output starts with $1458.
    let logs = ["Café\n1\n3\n4 4\n1 3\n5 1\n", "1.0\n3.0\n4.0;4.00\n1.0e0 3.0e0\n5;1\nTotal 18\n"];
    for (form, bytes) in logs.into_iter().flat_map(in_any_encoding) {
        assert_eq!(replay(&contest, &bytes).unwrap()[0].players[0].cash, 1458, "{form}");
    }
    let long =
        |count: &str| replay(&contest, format!("1\n{count}\n{}", "1 2\n".repeat(1200)).as_bytes());
    for count in ["1'200", "1_200"] {
        assert_eq!(long(count).unwrap()[0].rolls, 1200);
    }
    for count in ["1,200", "\"1,200\"", "1 200", "1\u{a0}200", "1200,0"] {
        assert_mentions(long(count).unwrap_err(), &["on line 2 is read as two numbers"]);
    }
    assert_mentions(replay(&contest, b"1\n1\n(4, 4)").unwrap_err(), &["bracket on line 3"]);
    assert_mentions(
        replay(&contest, b"2 player game\n1\n1\n4 4").unwrap_err(),
        &["Line 1 is read as 2 games"],
    );
    assert_mentions(long("1.200").unwrap_err(), &["line 2", "`1.200` is ambiguous"]);
}
