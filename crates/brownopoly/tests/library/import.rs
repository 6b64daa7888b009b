//! Boards from spreadsheets.

use brownopoly::{Hint, Loader, Result, Rules, ValueQuery};
use serde_json::{Value, json};

use crate::saved::assert_every_form;
use crate::{assert_mentions, preset, rules};

const SHEET: &str = "\
index,name,kind,group,price,mortgage,house_cost,rent0,rent1,rent2,tax
0,Go,go,,,,,,,,
1,Café Row,street,Light Blue,1200,600,500,90,450,1350,
2,Mill Lane,street,light-blue,1400000,700000,500,100,500,1500,
3,Levy,tax,,,,,,,,2000
4,Halt,railroad,Rail,200,100,,25,50,,
5,Cell,jail,,,,,,,,
6,Luck,chance,,,,,,,,
7,Pump,utility,,150,75,,4,,,
8,Yard,free_parking,,,,,,,,
9,Watch,go_to_jail,,,,,,,,
";

pub(crate) fn import(sheet: impl AsRef<[u8]>, base: Option<&Rules>) -> Result<Rules> {
    Loader::spreadsheet("town.csv", sheet.as_ref(), base)?.load()
}

pub(crate) fn json_of(rules: &Rules) -> Value {
    serde_json::from_str(&rules.to_json().to_lowercase()).unwrap()
}

pub(crate) fn warnings(rules: &Rules) -> String {
    rules.warnings().iter().map(|fault| format!("{}: {}\n", fault.line, fault.message)).collect()
}

fn town() -> Value {
    json!({
        "format": 1, "name": "town", "dice": "2d6", "players": 4,
        "squares": [
            { "name": "go" },
            { "name": "café row", "group": "light blue", "price": 1200, "rents": [90, 450, 1350] },
            { "name": "mill lane", "group": "light blue", "price": 1_400_000, "rents": [100, 500, 1500] },
            { "name": "levy", "pay": 2000 },
            { "name": "halt", "group": "rail", "price": 200 },
            { "name": "cell" },
            { "name": "luck", "draw": "chance" },
            { "name": "pump", "group": "utility", "price": 150 },
            { "name": "yard", "parking": true },
            { "name": "watch", "go_to_jail": true },
        ],
        "doubles": { "roll_again": true, "jail_after": 3 },
        "jail": { "square": "cell", "leave": "pay", "fine": 50 },
        "money": { "start": 1500, "salary": 200 },
        "groups": {
            "light blue": { "house_cost": 500 },
            "rail": { "kind": "railway", "rents": [25, 50] },
            "utility": { "kind": "utility", "rents": [4] },
        },
        "decks": { "chance": { "cards": [{}] } },
    })
}

#[test]
fn every_form_of_a_sheet_gives_the_same_rules() {
    assert_every_form(SHEET, |bytes| import(bytes, None).map(|rules| json_of(&rules)), &town());
}

#[test]
fn other_titles_orders_and_habits_give_the_same_rules() {
    let (header, rows) = SHEET.split_once('\n').unwrap();
    let each_line = |change: &dyn Fn(&str) -> String| {
        SHEET.lines().map(|line| change(line) + "\n").collect::<String>()
    };
    let from_one =
        (1..).zip(rows.lines()).map(|(index, row): (u8, _)| format!("{index}{}\n", &row[1..]));
    let forms = [
        format!(
            "#,Property,Type,Colour,Price (£),Mortgage Value,House Price,Rent,Rent (1 house),2 Houses,Fee\n{rows}"
        ),
        format!("{header}\n{}", rows.lines().rev().collect::<Vec<_>>().join("\n")),
        format!("{header}\n{}", from_one.collect::<String>()),
        format!("{SHEET}{header}\n,,,,1401550,,,,,,\nSaved on Friday\n"),
        each_line(&|line| line.split_once(',').unwrap().1.to_owned()) + "Grand total,,,1401550\n",
        each_line(&|line| line.split(',').rev().collect::<Vec<_>>().join(",")),
        each_line(&|line| format!("{line},\"two\nlines, and \"\"quotes\"\"\"")),
        SHEET.replace(",,,,,,,,\n", ",-,0,0,0,0,0,N/A,0\n").replace("4,,,", "4,0,0,"),
        SHEET.replace(",1200,", ",\"$1,200\",").replace("2000\n", "2 000 €\n"),
        SHEET.replace("Levy,tax,,,,,,,,2000", "Levy,tax,,2000,,,,,,"),
    ];
    for form in forms {
        let rules = import(&form, None).unwrap_or_else(|error| panic!("{error}\n{form}"));
        assert_eq!(json_of(&rules), town(), "{form}");
    }
}

#[test]
fn any_key_of_a_square_can_be_a_column() {
    let sheet = "square;name;jump to;move by;Go to jail;collect;draw\n\
                 1;Start\n2;;TOP\n4;;2;;no;5\n5;Top;;-2;;;\n6;Jail\n7;;;;x\n8;;;;;;Fate\n9;;;;;;fate\n";
    let rules = import(sheet, None).unwrap();
    let squares = json!([
        { "name": "start" }, { "jump_to": "top" }, { "at": 3, "jump_to": 1, "collect": 5 },
        { "name": "top", "move_by": -2 }, { "name": "jail" }, { "go_to_jail": true },
        { "draw": "fate" }, { "draw": "fate" },
    ]);
    assert_eq!(json_of(&rules)["squares"], squares);
    assert_mentions(
        warnings(&rules),
        &["numbered from 1", "no row has the index 3", "`Fate` has only a blank"],
    );
}

#[test]
fn a_row_is_read_by_its_contents_where_the_header_leaves_a_doubt() {
    let cases = [
        ("Square,Property\n2,Mill\n0,Go", json!([{ "name": "go" }, { "at": 2, "name": "mill" }])),
        (
            "| Name | Notes |\n|:-|:-|\n| Go | |\n| - | |\n| #1 | |",
            json!([{ "name": "go" }, {}, { "name": "#1" }]),
        ),
        (
            "name,go_to_jail,move_by\nChance 2,no,0",
            json!([{ "name": "chance 2", "draw": "chance" }]),
        ),
        (
            "name,kind\nChance,none\nChance (red),card",
            json!([{ "name": "chance" }, { "name": "chance (red)", "draw": "chance" }]),
        ),
        (
            "name,group,price\nLuck,Chest\nIncome Tax,none,200",
            json!([{ "name": "luck", "draw": "chest" }, { "name": "income tax", "pay": 200 }]),
        ),
        (
            "name,jump_to\nA,0\nB,2\nC,0",
            json!([{ "name": "a" }, { "name": "b", "jump_to": "c" }, { "name": "c" }]),
        ),
        (
            "name,group,price,houses cost,Rent 1,Rent 2,Rent 3,Rent 4,Rent 5,Rent 6\nA,a,9,5,1,2,3,4,5,6",
            json!([{ "name": "a", "group": "a", "price": 9, "rents": [1, 2, 3, 4, 5, 6] }]),
        ),
    ];
    for (sheet, squares) in cases {
        let rules = import(sheet, None).unwrap_or_else(|error| panic!("{error}\n{sheet}"));
        assert_eq!(json_of(&rules)["squares"], squares, "{sheet}");
    }
    let rents = |row: &str, base: Option<&Rules>| {
        json_of(&import(format!("name,kind,group,price,rent,1H,2H\n{row}"), base).unwrap())["groups"]["g"]["rents"].clone()
    };
    assert_eq!(rents("A,station,g,200,0,25,50", None), json!([25, 50]));
    assert_eq!(rents("A,utility,g,150,4x dice,10 ×", None), json!([4, 10]));
    assert_eq!(
        rents("A,station,g,200,25", Some(&preset("classic", &[]))),
        json!([25, 50, 100, 200])
    );
    assert!(
        import("name,price\nGo\nJail\n\ngroup,colour,house cost,name\nred,#f00,50,Reds", None)
            .is_err()
    );
}

#[test]
fn a_total_is_known_by_its_label_or_by_having_none() {
    let board = "name,group,price,house cost,rent,tax\nA,red,60,50,2\nB,red,80,50,4\nC,,,,,200\nD,,,,,100\n";
    let totals =
        [",,,,,300", ",,,100", "Board total,,9\n# end", ",Total,140", "Total,2 deeds,140", "Σ"];
    for total in totals {
        let rules =
            import(format!("{board}{total}"), None).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(rules.size(), 4, "{total}");
        assert_mentions(warnings(&rules), &["6: this row is taken for", "is left out"]);
    }
    let error = import(format!("{board}All,,140,100,6,300"), None).unwrap_err();
    assert_mentions(error, &["town.csv:6:1", "needs a group"]);
    assert_eq!(import("index,name,tax\n0,A,5\n1,Total,5", None).unwrap().size(), 1);
    for square in ["Luxury Tax,,,,,300", "E,red,140,50,6", "E,,,,,300", "E,,,,,301"] {
        assert_eq!(import(format!("{board}{square}"), None).unwrap().size(), 5, "{square}");
    }
}

#[test]
fn a_race_comes_from_its_base_or_from_its_finish() {
    let jumps = json!([{ "at": 1, "jump_to": 38 }, { "at": 17, "jump_to": 7 }]);
    let based =
        json_of(&import("From,To\n1,38\n17,7", Some(&preset("snakes-and-ladders", &[]))).unwrap());
    assert_eq!(
        (&based["squares"], &based["size"], &based["end"]),
        (&jumps, &json!(101), &json!("exact"))
    );
    let own = import("Square,Type,Goes to\n1,Ladder,3\n2\n3\n4,Finish", None).unwrap();
    assert_eq!((own.is_race(), own.size(), warnings(&own)), (true, 5, String::new()));
}

#[test]
fn a_board_on_a_base_keeps_the_cards_that_lead_somewhere() {
    let classic = preset("classic", &[]);
    let all: Value = serde_json::from_str(&classic.to_json()).unwrap();
    let sheet = |names: &str| -> String {
        let row = |square: &Value| {
            let keys = [names, "group", "price", "rents", "pay", "draw", "go_to_jail"];
            keys.map(|key| square.get(key).map_or(String::new(), Value::to_string)).join(";") + "\n"
        };
        "name;group;price;rents;pay;draw;go_to_jail\n".to_owned()
            + &all["squares"].as_array().unwrap().iter().map(row).collect::<String>()
    };
    let rents = |rules: &Rules| -> Vec<f64> {
        let deeds = ValueQuery::new(rules).solve().unwrap().deeds;
        deeds.iter().flat_map(|deed| &deed.levels).map(|level| level.rent_per_roll).collect()
    };
    let named = import(sheet("name"), Some(&classic)).unwrap();
    assert_eq!((rents(&named), warnings(&named)), (rents(&classic), String::new()));
    let nameless = import(sheet("none").replace("\n;;;;;;", "\n-x;;;;;;"), Some(&classic)).unwrap();
    assert_eq!(rents(&nameless), rents(&classic));
    assert_mentions(warnings(&nameless), &["this leads to 39"]);

    let small = import(SHEET, Some(&classic)).unwrap();
    assert_mentions(warnings(&small), &["leads nowhere", "3 other places"]);
    assert_eq!(json_of(&small)["decks"]["chance"]["cards"][1]["advance_to_next"], "rail");
    assert_eq!(rules(small.to_toml()).to_json(), small.to_json());
}

#[test]
fn what_is_left_out_or_guessed_is_said() {
    let doubts = [
        (SHEET.replace("tax\n", "tax,Onwer\n"), "1: the column `Onwer` is left out"),
        (SHEET.replace(",600,", ",900,"), "3: this is left out, because a mortgage is always half"),
        ("name,tax\nGo\nTotal Eclipse,5".to_owned(), "3: this row is taken for a total"),
        (
            "name,kind\nGo\nIncome Tax,special".to_owned(),
            "3: this row says `tax`, but its square does nothing",
        ),
        (
            "Name,Group,Date\nAnna,4B,today\n\nindex,name,tax\n0,Go\n1,A,2".to_owned(),
            "1: all above line 4 is taken for a title",
        ),
        (
            SHEET.replace("Luck,chance,,", "Luck,chance,,70"),
            "8: this amount does not fit the square's kind",
        ),
        ("name,collect\nGo,200".to_owned(), "2: this is paid for landing here"),
        ("name,price (k)\nGo".to_owned(), "1: the column `price (k)` is left out"),
        ("name,group,colour\nGo,a,dusk".to_owned(), "2: colours such as this are left out"),
        (
            "name,group,price,rent,notes\nA,a,1,400,60".to_owned(),
            "2: this rent is higher than the price",
        ),
        ("name,jump_to\nA,0\nB,2\nC,0".to_owned(), "2: most of this column is 0"),
        (SHEET.replace("1350", "135"), "3: this rent is lower"),
        (SHEET.replace("3,Levy,tax,,,,,,,,2000\n", ""), "5: no row has the index 3"),
        (
            "name,kind\nGo,go\nSaved on Friday".to_owned(),
            "3: taken for plain squares: `Saved on Friday`",
        ),
    ];
    for (sheet, warning) in doubts {
        assert_mentions(warnings(&import(sheet, None).unwrap()), &[warning]);
    }
}

#[test]
fn a_fault_is_marked_in_its_cell() {
    let faults = [
        ("1200,", "1200.5,", ":3:30", "`1200.5` is not a whole number"),
        ("1200,", "1.200,", ":3:30", "`1.200` is ambiguous"),
        ("1200,", "1,200,", ":3:1", "12 cells, and the header has 11"),
        ("1200,", "-1200,", ":3:30", "a whole number from 0"),
        ("1200,", "#REF!,", ":3:30", "the cell `E3` holds the error `#REF!`"),
        ("1200,", ",", ":3:1", "this deed has no price"),
        (",450,", ",,", ":3:43", "a rent is missing"),
        ("500,100,", "600,100,", ":4:46", "differs from an earlier row of its group"),
        (
            "Halt,railroad,Rail",
            "Halt,railraod,",
            ":6:8",
            "what kind of square is meant by `railraod`",
        ),
        ("street,Light Blue", "street,", ":3:1", "needs a group and a rent"),
        ("rent1,", "1 storey,", ":1:55", "`1 storey` is left out"),
        ("2000", "", ":5:1", "this tax has no amount"),
        ("4,Halt", "3,Halt", ":6:1", "an earlier row has the index 3 too"),
        ("4,Halt", ",Halt", ":6:1", "this row has no index"),
        ("Cell,jail", "Cell,plain", ":11:1", "the board has no jail"),
        ("Yard,free_parking", "Yard,jail", ":10:1", "has a jail already"),
        ("Yard,free_parking", "Yard,go", ":10:1", "a lap starts on square 0"),
        ("Levy", "\"Levy", ":5:1", "a quote is opened"),
        ("mortgage", "Cost", ":1:29", "means the same as the column `price`"),
        ("mortgage", "rent6", ":1:29", "`rent6` is a seventh rent"),
        ("index,name,kind", "a,b,c", ":1:1", "it is unclear what is in `a`, `b` and `c`"),
    ];
    for (right, wrong, place, message) in faults {
        let error = import(SHEET.replacen(right, wrong, 1), None).map(drop).expect_err(wrong);
        assert_mentions(error, &[&format!("town.csv{place}"), message]);
    }
    assert_mentions(import(b"PK\x03\x04\0\0", None).unwrap_err(), &["Save it as CSV"]);
    assert_eq!(Loader::new("town.csv").load().unwrap_err().hints(), [Hint::Import]);
}

#[test]
fn a_misspelling_is_offered_only_if_the_sheet_then_imports() {
    let hints = |sheet: String| import(sheet, None).unwrap_err().hints().to_vec();
    let offer = |option, value: &str| [Hint::Add(vec![(option, value.to_owned())])];
    assert_eq!(hints(SHEET.replace("price", "prise")), offer("column", "prise=price"));
    assert_eq!(
        hints(SHEET.replace("house_cost", "Hous cost")),
        offer("column", "Hous cost=house_cost")
    );
    let misspelt = SHEET.replace("Halt,railroad,Rail", "Halt,railraod,");
    assert_eq!(hints(misspelt.clone()), offer("kind", "railraod=railroad"));
    let unproved = [Hint::Define("kind", vec!["railraod".to_owned()])];
    assert_eq!(hints(misspelt.replace("2000", "10%")), unproved);
    let foreign = ["Feld", "Farbe", "Preis", "Miete"];
    let unknown = [Hint::Define("column", foreign.map(String::from).to_vec())];
    assert_eq!(hints(foreign.join(";") + "\nLos\nBadweg;rot;60;2"), unknown);
}

#[test]
fn one_vague_word_gives_no_role() {
    for title in ["pawn amount", "pawn value", "entry fee", "loan bonus", "Amount"] {
        let sheet = format!("name,group,price,rent,{title}\nGo\nA,a,80,5,40\nYard,,,,7");
        let rules = import(sheet, None).unwrap();
        let street = json!({ "name": "a", "group": "a", "price": 80, "rents": [5] });
        assert_eq!(
            json_of(&rules)["squares"],
            json!([{ "name": "go" }, street, { "name": "yard" }]),
            "{title}"
        );
        assert_mentions(warnings(&rules), &["is left out"]);
    }
    let taxed = import("name,amount\nGo,200\nIncome Tax,75", None).unwrap();
    assert_eq!(
        json_of(&taxed)["squares"],
        json!([{ "name": "go" }, { "name": "income tax", "pay": 75 }])
    );
}

#[test]
fn the_usual_money_is_in_scale_with_the_prices() {
    let money = |low: u64, high: u64| {
        let sheet = format!("name,group,price,rent\nGo\nA,a,{low},1\nB,a,{high},1\nJail");
        let rules = json_of(&import(sheet, None).unwrap());
        [&rules["money"]["start"], &rules["money"]["salary"], &rules["jail"]["fine"]]
            .map(|it| it.as_i64().unwrap())
    };
    assert_eq!(money(60, 400), [1500, 200, 50]);
    assert_eq!(money(1200, 8000), [15_000, 2000, 500]);
    assert_eq!(money(2_000_000, 4_000_000), [15_000_000, 2_000_000, 500_000]);
    assert_eq!(money(2, 5), [15, 2, 1]);
    let on_base = |price: u64| {
        let sheet = format!("name,group,price,rent\nGo\nA,a,{price},1");
        warnings(&import(sheet, Some(&preset("classic", &[]))).unwrap())
            .contains("no deed can be bought")
    };
    // 1,500 and ten salaries of 200.
    assert_eq!([on_base(3500), on_base(3501)], [false, true]);
}

#[test]
fn a_loop_whose_start_is_not_first_is_refused() {
    for sheet in
        ["name\nA\nGO - collect $200\nB", "index,name\n1,A\n2,B\n3,Start", "name,kind\nA\nPier,go"]
    {
        assert_mentions(import(sheet, None).unwrap_err(), &["a lap starts on square 0"]);
    }
    assert_eq!(import("name\nGo\nA\nStart", None).unwrap().size(), 3);
}

#[test]
fn a_cell_beyond_the_header_is_a_note_unless_it_may_have_been_pushed_there() {
    let board = |header: &str, row: &str| import(format!("{header}\nGo\n{row}"), None);
    let noted = board("name,group,price,rent", "A,a,80,5,,ask Kim, or Lee").unwrap();
    assert_eq!(json_of(&noted)["squares"][1]["rents"], json!([5]));
    assert_mentions(warnings(&noted), &["3: the note beside this row is left out"]);
    assert_eq!(board("name,price,rent,group", "A,80,5,a,too cheap?").unwrap().size(), 2);
    let unquoted = board("name,group,price,rent", "A,a,1,200,5\nB,a,1,400,7").unwrap_err();
    assert_mentions(unquoted, &["5 cells, and the header has 4"]);
    let pushed = [
        ("name,group,price,rent", "A,a,£1,200,£5"),
        ("name,price,rent,group", "A,1,200,5,a"),
        ("group,price,rent,name", "a,80,5,The Angel, Islington"),
    ];
    for (header, row) in pushed {
        assert_mentions(board(header, row).unwrap_err(), &["5 cells, and the header has 4"]);
    }
}

#[test]
fn a_row_that_starts_with_a_colour_is_no_comment() {
    let rules = import("colour,name,group,price,rent\n,Go\n#f08c24,A,a,80,5", None).unwrap();
    assert_eq!(json_of(&rules)["groups"]["a"]["colour"], "#f08c24");
}

#[test]
fn a_header_of_two_rows_is_read_whichever_has_the_names() {
    let street = json!({ "name": "a", "group": "a", "price": 80, "rents": [5, 20, 60] });
    let headers = [
        "Name,Group,Price,Rent,,\n,,,Bare rent,1 house,2 houses",
        "Name,Group,Price,Rent,,\nName,Group,Price,0,1,2",
        ",,Cost,Rent,1 house,2 houses\nName,Group,£,£,£,£",
    ];
    for header in headers {
        let rules = import(format!("{header}\nGo\nA,a,80,5,20,60"), None).unwrap();
        assert_eq!(json_of(&rules)["squares"], json!([{ "name": "go" }, street]), "{header}");
    }
}

#[test]
fn json_as_pandas_writes_it_gives_the_same_board() {
    let forms = [
        r#"[{"name":"Go","tax":null},{"name":"Toll","tax":1200.0}]"#,
        "{\"name\":\"Go\",\"tax\":null}\n{\"name\":\"Toll\",\"tax\":1200.0}\n",
        r#"{"name":{"0":"Go","1":"Toll"},"tax":{"0":null,"1":1200.0}}"#,
        r#"{"columns":["name","tax"],"index":[0,1],"data":[["Go",null],["Toll",1200.0]]}"#,
        r#"{"columns":["name","tax"],"data":[["Go",null],["Toll",1200.0]]}"#,
        r#"{"schema":{"fields":[]},"data":[{"name":"Go","tax":null},{"name":"Toll","tax":1.2e3}]}"#,
    ];
    for form in forms {
        let rules = import(form, None).unwrap_or_else(|error| panic!("{error}\n{form}"));
        assert_eq!(
            json_of(&rules)["squares"],
            json!([{ "name": "go" }, { "name": "toll", "pay": 1200 }]),
            "{form}"
        );
    }
}

#[test]
fn a_column_that_the_board_needs_is_never_passed_over() {
    let faults = [
        ("name,group,price,rent\nGo\nA,a,80,ask Kim", "`ask Kim` is not a whole number"),
        ("name,Farbe,price,rent\nGo\nA,rot,80,5", "it is unclear what is in `Farbe`"),
        ("name,group,price,Miete\nGo\nA,a,80,5", "it is unclear what is in `Miete`"),
        ("name,kind,Betrag,collect\nGo\nLevy,tax,200", "this tax has no amount"),
        ("", "this is empty"),
    ];
    for (sheet, message) in faults {
        assert_mentions(import(sheet, None).expect_err(sheet), &[message]);
    }
}
