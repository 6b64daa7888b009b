//! What xlsx and ods say of their cells and sheets. The command's tests have real programs' files.

use std::io::{Cursor, Write};

use brownopoly::{Diagnoser, ErrorKind, Hint, Importer};
use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use crate::import::{import, json_of, warnings};
use crate::{assert_mentions, rules};

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in parts {
        archive.start_file(*path, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Rows of cells between commas. A cell is a number, XML, or else text, which `'` may start.
fn rows(table: &str, tag: &str, number: fn(&str) -> String, text: fn(&str) -> String) -> String {
    let cell = |cell: &str| match cell {
        _ if cell.starts_with('<') => cell.to_owned(),
        _ if cell.parse::<f64>().is_ok() => number(cell),
        _ => text(cell.trim_start_matches('\'')),
    };
    table
        .lines()
        .map(|row| format!("<{tag}>{}</{tag}>", String::from_iter(row.split(',').map(cell))))
        .collect()
}

/// `after` follows the sheet's cells, and `settings` the workbook's list of sheets.
fn xlsx(table: &str, after: &str, settings: &str) -> Vec<u8> {
    let text = |text: &str| format!("<c t='inlineStr'><is><t>{text}</t></is></c>");
    let rows = rows(table, "row", |number| format!("<c><v>{number}</v></c>"), text);
    let link = |id, kind, target| {
        let kind =
            format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(
            "<Relationships><Relationship Id='{id}' Type='{kind}' Target='{target}'/></Relationships>"
        )
    };
    zipped(&[
        ("_rels/.rels", &link("book", "officeDocument", "xl/workbook.xml")),
        (
            "xl/workbook.xml",
            &format!("<workbook><sheets><sheet name='A' r:id='a'/></sheets>{settings}</workbook>"),
        ),
        ("xl/_rels/workbook.xml.rels", &link("a", "worksheet", "worksheets/a.xml")),
        (
            "xl/worksheets/a.xml",
            &format!("<worksheet><sheetData>{rows}</sheetData>{after}</worksheet>"),
        ),
    ])
}

fn ods(sheets: &[(&str, &str)]) -> Vec<u8> {
    let sheet = |(name, table): &(&str, &str)| {
        let text =
            |text: &str| format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>");
        let number = |number: &str| format!("<table:table-cell office:value='{number}'/>");
        format!(
            "<table:table table:name='{name}'>{}</table:table>",
            rows(table, "table:table-row", number, text)
        )
    };
    zipped(&[("content.xml", &sheets.iter().map(sheet).collect::<String>())])
}

fn both(table: &str) -> [Vec<u8>; 2] {
    [xlsx(table, "", ""), ods(&[("A", table)])]
}

fn squares(bytes: &[u8]) -> Value {
    json_of(&import(bytes, None).unwrap_or_else(|error| panic!("{error}")))["squares"].take()
}

#[test]
fn a_number_is_never_read_by_the_marks_of_a_text() {
    for book in both("name,tax\nGo\nA,1.125\nB,'1.000.000") {
        assert_mentions(import(book, None).unwrap_err(), &["`1.125` is not a whole number"]);
    }
    for book in both("name,tax\nGo\nA,55.00000000000001\nB,'2.000\nC,'1.000.000") {
        let squares = squares(&book);
        assert_eq!([1, 2, 3].map(|at| &squares[at]["pay"]), [55, 2000, 1_000_000]);
    }
    for book in both("name,tax\nGo\nA,1500\nB,'2.000") {
        assert_mentions(import(book, None).unwrap_err(), &[":4:5", "`2.000` is ambiguous"]);
    }
}

#[test]
fn an_error_is_named_by_its_cell_unless_its_column_is_left_out() {
    let errors = [
        "<c t='e'><v>#DIV/0!</v></c>",
        "<table:table-cell office:value='0' calcext:value-type='error'><text:p>Fehler:502</text:p></table:table-cell>",
    ];
    for (at, error) in errors.into_iter().enumerate() {
        let book = |titles: &str| both(&format!("{titles}\nGo\nA,5,{error}"))[at].clone();
        for titles in ["name,tax,group", "name,tax,collect", "name,tax,jump_to"] {
            assert_mentions(
                import(book(titles), None).unwrap_err(),
                &["the cell `C3` holds the error"],
            );
        }
        assert_eq!(squares(&book("name,tax,ratio"))[1], json!({ "name": "a", "pay": 5 }));
    }
}

#[test]
fn a_formula_counts_only_once_it_has_been_calculated() {
    let formula = |result: &str| format!("<c><f>1+1</f><v>{result}</v></c>");
    let table =
        |first, second| format!("name,collect\nGo\nA,{}\nB,{}", formula(first), formula(second));
    let unfinished = [
        xlsx(&table("", "2"), "", ""),
        xlsx(&table("0", "0"), "", ""),
        xlsx(&table("0", "2"), "", "<calcPr fullCalcOnLoad='1'/>"),
        ods(&[("A", "name,collect\nGo\nA,<table:table-cell table:formula='of:=1+1'/>")]),
    ];
    for book in unfinished {
        assert_mentions(
            import(&book, None).unwrap_err(),
            &["the formula in `B3` has no result", "save it"],
        );
    }
    let calculated = json!([{ "name": "go" }, { "name": "a" }, { "name": "b", "collect": 2 }]);
    assert_eq!(squares(&xlsx(&table("0", "2"), "", "")), calculated);
    let totalled = format!("name,collect\nGo\nA\nB,2\nTotal,{}", formula(""));
    assert_eq!(squares(&xlsx(&totalled, "", "")), calculated);
}

#[test]
fn a_merged_cell_holds_for_its_rows_and_not_for_its_columns() {
    let merges = "<mergeCells><mergeCell ref='A2:C2'/><mergeCell ref='B3:C1048576'/></mergeCells>";
    let tall = "<table:table-cell office:value='5' table:number-rows-spanned='2' table:number-columns-spanned='2'/>";
    let covered = "<table:covered-table-cell office:value='9'/>";
    let books = [
        xlsx("name,tax,collect\nGo\nA,5\nB", merges, ""),
        ods(&[("A", &format!("name,tax,collect\nGo\nA,{tall},{covered}\nB,{covered},{covered}"))]),
    ];
    for book in books {
        assert_eq!(
            squares(&book),
            json!([{ "name": "go" }, { "name": "a", "pay": 5 }, { "name": "b", "pay": 5 }])
        );
    }
}

#[test]
fn the_text_of_an_ods_cell_is_its_paragraphs_without_its_comment() {
    let cell = "<table:table-cell><office:annotation><text:p>Ask Kim</text:p></office:annotation>\
                <text:p>B.<text:s/>&amp; <text:span>O</text:span>.</text:p><text:p>Yard</text:p></table:table-cell>";
    let rules = import(ods(&[("A", &format!("name\nGo\n{cell}"))]), None).unwrap();
    assert_eq!(
        (&json_of(&rules)["squares"][1]["name"], warnings(&rules)),
        (&json!("b. & o. yard"), String::new())
    );
}

#[test]
fn the_sheet_with_a_board_is_read_and_two_are_a_question() {
    let board = |price| format!("name,group,price,rent\nGo\nA,a,{price},5");
    let (old, new) = (board(60), board(80));
    let others = [
        ("Team", "name,group\nKim,art\nLee,rules"),
        ("Cards", "type,text,collect\nchance,Prize,50"),
    ];
    assert_eq!(squares(&ods(&[others[0], others[1], ("New", &new)]))[1]["price"], 80);
    let two = ods(&[("Old", &old), others[0], ("New", &new)]);
    let error = import(&two, None).unwrap_err();
    assert_eq!(error.hints(), [Hint::Give("sheet")]);
    assert_mentions(error, &["the sheets `Old` and `New` may hold the board"]);
    let chosen = Importer::new().sheet("new").read("book", &two[..]).unwrap().load().unwrap();
    assert_eq!(json_of(&chosen)["squares"][1]["price"], 80);
}

#[test]
fn counts_come_from_the_sheet_that_has_them() {
    let ring = rules("dice = '1d2'\nsquares = [{}, {}, {}]");
    let counts = ("Run", "square,count\n0,1000\n1,1010\n2,990");
    let read = |book: Vec<u8>| Diagnoser::new(&ring).threads(1).read("book", &book[..]);
    assert_eq!(read(ods(&[("About", "My third run"), counts])).unwrap().rolls, 3000);
    assert_mentions(read(ods(&[("Old", counts.1), counts])).unwrap_err(), &["`Old` and `Run`"]);
    let formulas = xlsx("square,count\n0,1000\n1,<c><f>B2</f><v>0</v></c>\n2,990", "", "");
    assert_mentions(read(formulas).unwrap_err(), &["the formula in `B3` has no result"]);
}

#[test]
fn a_small_file_that_unfolds_to_a_huge_table_is_refused() {
    let repeated = |text: &str, rows: u64, columns: u64| {
        let cell = format!(
            "<table:table-cell table:number-columns-repeated='{columns}'>{text}</table:table-cell>"
        );
        let row = format!(
            "<table:table-row table:number-rows-repeated='{rows}'>{cell}</table:table-row>"
        );
        format!("<table:table table:name='A'>{row}</table:table>")
    };
    let content = |xml: String| zipped(&[("content.xml", &xml)]);
    let long = format!("<text:p>{}</text:p>", "x".repeat(100_000));
    let bombs = [
        content(repeated("<text:p>x</text:p>", u64::MAX, u64::MAX)),
        content(repeated("<text:p>x</text:p>", 1000, 1000).repeat(3)),
        content(repeated(&long, 1000, 1)),
        content(repeated("", 1, 1).repeat(201)),
        zipped(&[("xl/styles.xml", &"<xf/>".repeat(2_000_000))]),
        xlsx("name\n<c r='XFD1048576'><v>1</v></c>", "", ""),
        format!("[{}{{}}]", "{\"a\":1},".repeat(1_950_000)).into_bytes(),
    ];
    for bomb in bombs {
        assert_eq!(import(bomb, None).unwrap_err().kind(), ErrorKind::TooLarge);
    }
    let blank = import(content(repeated("", u64::MAX, u64::MAX)), None).unwrap_err();
    assert_mentions(blank, &["every visible sheet of this workbook is empty"]);
}

#[test]
fn a_format_with_hundreds_of_brackets_is_refused() {
    let styles = format!("<numFmts><numFmt formatCode='{}'/></numFmts>", "[".repeat(256));
    let error = import(zipped(&[("xl/styles.xml", &styles)]), None).unwrap_err();
    assert_mentions(error, &["a number's format is too long"]);
}
