//! Boards from spreadsheets.

use brownopoly::{Loader, Result, Rules, ValueQuery};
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

fn import(sheet: impl AsRef<[u8]>, base: Option<&Rules>) -> Result<Rules> {
    Loader::spreadsheet("town.csv", sheet.as_ref(), base)?.load()
}

fn json_of(rules: &Rules) -> Value {
    serde_json::from_str(&rules.to_json().to_lowercase()).unwrap()
}

fn warnings(rules: &Rules) -> String {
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
    assert_eq!(warnings(&small).matches("leads nowhere").count(), 4);
    assert_eq!(json_of(&small)["decks"]["chance"]["cards"][1]["advance_to_next"], "rail");
    assert_eq!(rules(small.to_toml()).to_json(), small.to_json());
}

#[test]
fn what_is_left_out_or_guessed_is_said() {
    let doubts = [
        (SHEET.replace("tax\n", "tax,Onwer\n"), "1: the column `Onwer` is left out"),
        (SHEET.replace(",600,", ",900,"), "3: this is left out, and 600 is used"),
        (SHEET.replace("1350", "135"), "3: this rent is lower"),
        (SHEET.replace("3,Levy,tax,,,,,,,,2000\n", ""), "5: no row has the index 3"),
        (
            "name\tgroup\tprice\trent\nA\ta\t1.125\t6".to_owned(),
            "2: `1.125` is read with a thousands",
        ),
        ("name,kind\nGo,go\nSaved on Friday".to_owned(), "3: this row is taken for a plain square"),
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
        ("1200,", "#REF!,", ":3:30", "not a whole number"),
        ("1200,", ",", ":3:1", "this deed has no price"),
        (",450,", ",,", ":3:43", "a rent is missing"),
        ("500,100,", "600,100,", ":4:46", "an earlier row gives the group"),
        ("railroad", "railraod", ":6:8", "did you mean `railway`?"),
        ("railroad,Rail", "railroad,Light Blue", ":6:1", "deeds of another kind"),
        ("2000", "", ":5:1", "this tax has no amount"),
        ("4,Halt", "3,Halt", ":6:1", "index 3 is already taken"),
        ("4,Halt", ",Halt", ":6:1", "this row has no index"),
        ("Cell,jail", "Cell,plain", ":11:1", "the board has no jail"),
        ("Yard,free_parking", "Yard,jail", ":10:1", "has a jail already"),
        ("Yard,free_parking", "Yard,go", ":10:1", "tokens start on square 0"),
        ("Luck,chance,,", "Luck,chance,,70", ":8:16", "this square is no deed"),
        ("Levy", "\"Levy", ":5:1", "a quote is opened"),
        ("mortgage", "Cost", ":1:29", "means the same as the column `price`"),
        ("index,name,kind", "a,b,c", ":1:1", "no row names the columns"),
    ];
    for (right, wrong, place, message) in faults {
        let error = import(SHEET.replacen(right, wrong, 1), None).unwrap_err();
        assert_mentions(error, &[&format!("town.csv{place}"), message]);
    }
    assert_mentions(import(b"PK\x03\x04\0\0", None).unwrap_err(), &["Save the spreadsheet as CSV"]);
    assert_mentions(Loader::new("town.csv").load().unwrap_err(), &["rules import"]);
}
