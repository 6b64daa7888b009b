//! `rules import` on sheets with the habits of other people's.

use assert_cmd::Command;
use serde_json::{Value, json};

use crate::{BINARY, Ran, assert_refused, run};

const IMPORT: &str = "rules import tests/cases/sheets";

/// The rules, and what was said beside them.
#[track_caller]
fn imported(line: &str, input: &str) -> (Value, String) {
    let Ran { code, out, err } = run(&format!("{line} --format json"), input);
    assert_eq!(code, 0, "{err}");
    (serde_json::from_str(&out).unwrap(), err)
}

#[track_caller]
fn case(file: &str) -> (Value, String) {
    imported(&format!("{IMPORT}/{file}"), "")
}

/// Runs the command that a refusal offers.
#[track_caller]
fn as_offered(line: &str, input: &str) -> Value {
    let refused = run(line, input);
    let offer = refused.err.lines().find_map(|line| line.strip_prefix("  brownopoly "));
    assert_eq!(refused.code, 2);
    let offer = offer.unwrap_or_else(|| panic!("{}", refused.err));
    let words = shlex::split(offer).unwrap().into_iter().chain(["--format=json".to_owned()]);
    let ran = Command::new(BINARY).args(words).write_stdin(input).output().unwrap();
    serde_json::from_slice(&ran.stdout).unwrap()
}

fn elm_row() -> Value {
    json!({ "name": "Elm Row", "group": "teal", "price": 80, "rents": [5, 20, 60] })
}

fn bare_elm_row() -> Value {
    json!({ "name": "Elm Row", "group": "teal", "price": 80, "rents": [5] })
}

#[test]
fn railways_have_one_rent_for_each_number_owned() {
    assert_eq!(case("railway-shifted.csv").0["groups"]["railway"]["rents"], json!([20, 40]));
    let (rules, said) = case("first-rent-only.csv");
    assert_eq!(rules["groups"]["railway"]["rents"], json!([20, 40]));
    assert!(said.contains("taken to be [20, 40]"));
    let filler =
        "name,price,rent,house_1,house_2\nGo\nGas Utility,150,25,4,10\nWater Works,150,25,4,10";
    assert_eq!(imported("rules import -", filler).0["groups"]["utility"]["rents"], json!([4, 10]));
    let (rules, _) = case("shared-colour.csv");
    assert_eq!(
        [&rules["squares"][1]["group"], &rules["squares"][2]["group"]],
        ["railway", "utility"]
    );
}

#[test]
fn rents_that_became_a_date_are_refused() {
    assert_refused(&format!("{IMPORT}/rents-as-date.csv"), "", "these rents have become a date");
}

#[test]
fn titles_are_matched_by_their_words_and_checked_against_their_cells() {
    let (rules, said) = case("space-and-number.csv");
    assert!(said.contains("`Space` as kind") && said.contains("`Number` is left out"));
    assert_eq!(
        rules["squares"][3],
        json!({ "name": "North Halt", "group": "railway", "price": 150 })
    );
    let (rules, said) = case("column-words.csv");
    assert_eq!((&rules["squares"][1], said.contains("warning")), (&elm_row(), false));
}

#[test]
fn a_tax_is_found_wherever_it_stands() {
    for file in ["tax-row-zeros.csv", "tax-under-rent.csv"] {
        assert_eq!(case(file).0["squares"][2]["pay"], 120, "{file}");
    }
}

#[test]
fn names_decide_where_a_kind_is_unknown_or_too_broad() {
    let (rules, said) = case("unknown-kind-word.csv");
    assert_eq!([&rules["squares"][2]["draw"], &rules["jail"]["square"]], ["chance", "Jail"]);
    assert_eq!(said.matches("where the kind is `misc`").count(), 1);
    let (rules, _) = imported("rules import -", "name,type\nGo,go\nJail,jail\nGo To Jail,jail");
    assert_eq!(rules["squares"][2]["go_to_jail"], true);
}

#[test]
fn what_is_unclear_is_named_and_no_guess_is_offered() {
    let sheet = "name,kind,price,rent\nHafen,Anfang\nNord,Kai,100,4\nTurm,jail\nWest,Kai,100,4";
    let unclear = [
        (
            format!("{IMPORT}/nothing-read.csv"),
            "say what is meant by `Feld`, `Wirkung`, as in --column",
        ),
        (format!("{IMPORT}/no-header.csv"), "say what is meant by `1`, `2`, `3`"),
        ("rules import -".to_owned(), "say what is meant by `Anfang`, `Kai`, as in --kind"),
    ];
    for (line, help) in unclear {
        let said = run(&line, sheet).err;
        assert!(said.contains(help) && !said.contains("  brownopoly "), "{said}");
    }
    let roles = ["1=index", "2=name", "3=kind", "4=group", "5=price", "6=rent0"].join(" --column ");
    assert_eq!(case(&format!("no-header.csv --column {roles}")).0["squares"][1], bare_elm_row());
    let (rules, _) = imported("rules import - --kind Anfang=go --kind kai=railway", sheet);
    assert_eq!(rules["groups"]["railway"]["rents"], json!([4, 8]));
    assert_refused("rules import - --column Preis=price", sheet, "there is no column `Preis`");
    assert_refused("rules import - --column name=prize", sheet, "did you mean `price`?");
}

#[test]
fn json_and_columns_between_spaces_are_sheets_too() {
    let (rules, said) = case("board.json");
    assert_eq!(rules["squares"], json!([{ "name": "Start" }, elm_row()]));
    assert!(said.contains("no cost of a house"));
    let fenced = "```json\n[{\"name\": null}, {\"name\": \"Toll\", \"tax\": 5}]\n```";
    assert_eq!(
        imported("rules import -", fenced).0["squares"],
        json!([{}, { "name": "Toll", "pay": 5 }])
    );
    assert_refused("rules import -", "[{\"name\": \"Go\"},]", "this JSON cannot be read");
    let jumps = json!([{ "at": 3, "jump_to": 11 }, { "at": 17, "jump_to": 4 }]);
    assert_eq!(case("spaces.txt").0["squares"], jumps);
    assert_eq!(imported("rules import -", "from,to\n3,30").0["size"], 31);
}

#[test]
fn workbooks_give_the_rules_of_their_cells() {
    for file in ["town.xlsx", "town.ods"] {
        let (rules, said) = case(&format!("{file} --sheet board"));
        assert_eq!(
            rules["squares"],
            json!([{ "name": "Start" }, elm_row(), { "name": "Toll", "pay": 1200 }])
        );
        assert!(!said.contains("warning"), "{said}");
        assert_refused(
            &format!("{IMPORT}/{file}"),
            "",
            "`Board` and `Dated` may hold the board\nhelp: add --sheet",
        );
        assert_refused(&format!("{IMPORT}/{file} --sheet Dated"), "", "have become a date");
        assert_refused(&format!("{IMPORT}/{file} --sheet Bord"), "", "did you mean `Board`?");
    }
}

#[test]
fn one_cause_is_reported_once() {
    let rows: String = (0..16).map(|at| format!("S{at},g{at},60,50,2,10,30,90,250\n")).collect();
    let sheet =
        format!("name,group,price,house cost,rent,1 house,2 houses,3 houses,hotel\nGo\n{rows}");
    let said = run("rules import -", &sheet).err;
    assert!(
        said.matches("a rent is missing").count() == 1 && said.contains("15 other places"),
        "{said}"
    );
    let taxes: String = (0..9).map(|at| format!("Toll,{at}.5\n")).collect();
    let said = run("rules import -", &format!("name,tax\n{taxes}")).err;
    assert!(
        said.matches("is not a whole number").count() == 3 && said.contains("6 other places"),
        "{said}"
    );
    assert_refused("rules import -", &format!("name,{}", "x,".repeat(1000)), "1,000 columns");
}

#[test]
fn rules_check_warns_of_rents_that_look_like_slips() {
    let slips = [
        ("squares.Boardwalk.rents=[14,7000,200,550,750,950]", "over 20 times the one before it"),
        ("groups.utility.rents=[4,10,20]", "more `rents` than its 2 deeds"),
    ];
    for (change, warning) in slips {
        assert!(run(&format!("rules check classic --set {change}"), "").err.contains(warning));
    }
    assert_eq!(run("rules check classic", "").err, "");
}

#[test]
fn a_group_that_is_named_after_a_colour_is_drawn_in_it() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("board.svg");
    let rules = "dice = '1d2'\nsquares = [{}, { group = 'Red', price = 9, rents = [1] }, {}, {}]";
    assert_eq!(run(&format!("board - -o {}", picture.display()), rules).code, 0);
    assert!(std::fs::read_to_string(picture).unwrap().contains("#dd2c2c"));
}

#[test]
fn what_no_row_says_is_a_warning_and_what_one_row_lacks_is_an_error() {
    let (rules, said) =
        imported("rules import -", "type\nGo\nProperty\nStation\nIncomeTax\nJail\nGoToJail");
    assert!(said.contains("no prices") && rules["squares"][5]["go_to_jail"] == true);
    assert_eq!(
        [&rules["squares"][1], &rules["squares"][2]],
        [&json!({}), &json!({ "group": "railway" })]
    );
    let (rules, said) = imported("rules import -", "name,type,cost,rent\nGo,0\nA,1,60,2\nB,1,80,4");
    let coded =
        "name,type,cost,rent\nGo,0\nA,1,200,2\nB,1,80,4\nNorth Station,2,200,0\nShort Line,2,200,0";
    let squares = &imported("rules import -", coded).0["squares"];
    assert_eq!([&squares[1]["group"], &squares[4]["group"]], ["streets", "railway"]);
    assert!(said.contains("no groups") && rules["squares"][2]["group"] == "streets");
    assert_refused(
        "rules import -",
        "name,kind,group,price,rent\nA,street,a,60,2\nB,street,a,,2",
        "no price",
    );
}

#[test]
fn a_column_of_lists_may_hold_a_tax_and_a_word_for_the_dice() {
    let sheet = "name,color,cost,rent\nGo\nElm Row,teal,80,\"[5, 20, 60]\"\nIncome Tax,,,200\nWater Works,,150,dice";
    let (rules, _) = imported("rules import -", sheet);
    assert_eq!((&rules["squares"][1], &rules["squares"][2]["pay"]), (&elm_row(), &json!(200)));
    assert_eq!(rules["groups"]["utility"]["rents"], json!([4]));
}

#[test]
fn a_header_may_have_spaces_two_rows_and_notes_below_its_table() {
    let (rules, _) = imported("rules import -", "Square name, Price, Rent\nGo,0,0\nElm Row,80,5");
    assert_eq!(rules["squares"][1]["name"], "Elm Row");
    let sheet = "My game\n,,,Cost,Rent,1 house,2 houses\nPosition,Name,Group,£,£,£,£\n0,Go\n1,Elm Row,teal,80,5,20,60\n2,Yard\n3,Mill\n\
                 Notes,,,House costs\nRent doubles,,,Teal,50";
    let (rules, said) = imported("rules import -", sheet);
    assert!(rules["squares"][1] == elm_row() && said.contains("taken for notes"), "{said}");
}

#[test]
fn columns_of_analysis_are_not_taken_for_the_rules() {
    let sheet = "name,color,chance of monopoly,cost,rent,1 house,2 houses,2 houses\nGo\nElm Row,teal,0.05,80,5,20,60,11.5";
    assert_eq!(imported("rules import -", sheet).0["squares"][1], elm_row());
    let twice = sheet.replace("11.5", "11");
    assert_refused("rules import -", &twice, "`2 houses` means the same as the column `2 houses`");
    assert_eq!(imported("rules import - --column 8=ignore", &twice).0["squares"][1], elm_row());
}

#[test]
fn a_street_may_be_named_like_a_railway() {
    for kind in ["street", "property", ""] {
        let sheet = format!(
            "name,kind,group,price,rent\nGo\nFire Station,{kind},Red,60,2\nMill Lane,{kind},Red,60,2"
        );
        assert_eq!(
            imported("rules import -", &sheet).0["squares"][1]["rents"],
            json!([2]),
            "{kind}"
        );
    }
}

#[test]
fn nothing_is_dropped_in_silence() {
    let jumps =
        json!([{ "at": 1, "jump_to": 38 }, { "at": 4, "jump_to": 14 }, { "at": 16, "jump_to": 6 }]);
    let maps = r#"{"ladders":{"1":38,"4":14},"snakes":{"16":6}}"#;
    assert!(run("rules import -", maps).err.contains("joins the lists `ladders` and `snakes`"));
    assert_eq!(
        imported("rules import - --column 1=index --column 2=jump_to", maps).0["squares"],
        jumps
    );
    let (_, said) =
        imported("rules import -", "index,name,group,price,rent\n0,Go\n1,A,a,60,2\n2,Cárcel");
    assert!(said.contains("taken for plain squares: `Cárcel`"));
    assert_refused(&format!("{IMPORT}/formula.xlsx"), "", "the formula in `B3` has no result");
}

#[test]
fn one_board_gives_the_same_rules_whichever_program_has_saved_it() {
    let rules = |file: &str| case(&format!("quay/{file} --set name=quay")).0;
    let of_csv = rules("board.csv");
    let cafe =
        json!({ "name": "Café Row", "group": "teal", "price": 1200, "rents": [90, 450, 1350] });
    assert_eq!((&of_csv["squares"][1], of_csv["squares"].as_array().unwrap().len()), (&cafe, 11));
    let plain =
        ["libreoffice.xlsx", "libreoffice.ods", "openpyxl.xlsx", "xlsxwriter.xlsx", "pandas.ods"];
    for file in plain {
        assert_eq!(rules(file), of_csv, "{file}");
    }
    // These have a chart first, a hidden draft, a title, merged cells, formulas and a hidden row.
    for file in ["dressed-xlsxwriter.xlsx", "dressed-libreoffice.xlsx", "dressed-libreoffice.ods"] {
        assert_eq!(rules(file), of_csv, "{file}");
        let said = case(&format!("quay/{file}")).1;
        assert!(
            said.contains("only `Board` is read") && said.contains("this hidden row is read"),
            "{said}"
        );
        assert_eq!(rules(&format!("{file} --sheet Draft"))["squares"][1]["price"], 600, "{file}");
    }
}

#[test]
fn a_workbook_is_read_by_what_it_says_of_its_sheets_and_cells() {
    let oak_row = json!({ "name": "Oak Row", "group": "teal", "price": 100, "rents": [7, 30, 90] });
    for file in ["streamed-zip", "hidden-first", "read-me-first", "merged-groups"] {
        let (rules, said) = case(&format!("{file}.xlsx"));
        assert_eq!([&rules["squares"][1], &rules["squares"][2]], [&elm_row(), &oak_row], "{file}");
        assert!(rules["groups"]["teal"]["house_cost"] == 50 && !said.contains("warning"), "{said}");
    }
}

#[test]
fn a_doubtful_sheet_is_refused_with_its_cause_and_its_place() {
    let refusals = [
        ("text-thousands.xlsx", "`1.000` is ambiguous"),
        ("text-thousands.json", "`1.000` is ambiguous"),
        ("formulas.xlsx", "the formula in `E3` has no result"),
        ("error-name.xlsx", "the cell `A4` holds the error `#N/A`"),
        ("go-not-first.csv", "a lap starts on square 0, and this is not it"),
        ("repeated-cell.ods", "2,000,000 cells"),
    ];
    for (file, message) in refusals {
        assert_refused(&format!("{IMPORT}/{file}"), "", message);
    }
}

#[test]
fn signs_and_vague_columns_do_not_change_an_amount() {
    for file in ["pounds-1252.csv", "pawn-amount.csv", "negative-prices.csv"] {
        assert_eq!(case(file).0["squares"][1], bare_elm_row(), "{file}");
    }
    let (rules, said) = case("pawn-amount.csv");
    assert!(rules["squares"][3]["pay"] == 120 && said.contains("`pawn amount` is left out"));
    assert_eq!(case("negative-prices.csv").0["squares"][3]["pay"], 120);
}

#[test]
fn large_prices_get_money_in_scale_or_a_warning() {
    let (rules, said) = case("large-prices.csv");
    assert_eq!(rules["money"], json!({ "start": 1_500_000, "salary": 200_000 }));
    assert!(!said.contains("no deed can be bought"));
    let poor = run(
        &format!("{IMPORT}/large-prices.csv --set money.start=1500 --set money.salary=200"),
        "",
    );
    assert!(run("rules check -", &poor.out).err.contains("no deed can be bought"));
}

#[test]
fn the_command_that_is_offered_for_misspelt_titles_gives_the_board() {
    let rules = as_offered(&format!("{IMPORT}/near-titles.csv"), "");
    assert_eq!(
        (&rules["squares"][1], &rules["groups"]["teal"]["house_cost"]),
        (&elm_row(), &json!(70))
    );
}

#[test]
fn a_note_in_the_margin_is_left_out_and_words_for_a_rent_are_one_error() {
    let said = run(&format!("{IMPORT}/margin-note.csv"), "").err;
    assert!(said.contains("1 fault in") && said.contains("`see below` is not a whole"), "{said}");
    let mended = std::fs::read_to_string("tests/cases/sheets/margin-note.csv")
        .unwrap()
        .replace("see below", "25");
    assert_eq!(imported("rules import -", &mended).0["squares"][1], bare_elm_row());
}
