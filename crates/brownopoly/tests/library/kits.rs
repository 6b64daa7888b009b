//! Kits, pictures and workbooks. `tests/python/test_print.py` reads the PDF with other programs.

use std::io::Cursor;
use std::ops::ControlFlow;
use std::path::Path;

use brownopoly::{HeatMap, Importer, Loader, OddsQuery, Part, Preset, Printer, Rules};
use image::{ImageFormat, Rgb, RgbImage};
use proptest::prelude::*;
use serde_json::Value;

use crate::boards::seeded;
use crate::{assert_mentions, preset, rules};

fn keys(rules: &Rules) -> Value {
    serde_json::from_str(&rules.to_json()).unwrap()
}

fn imported(workbook: &[u8]) -> brownopoly::Result<Rules> {
    Importer::new().read("game.xlsx", workbook)?.load()
}

/// A workbook whose sheets have a row for each line, with `|` between the cells.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut book = rust_xlsxwriter::Workbook::new();
    for (name, rows) in sheets {
        let sheet = book.add_worksheet().set_name(*name).unwrap();
        for (row, line) in (0..).zip(rows.lines()) {
            for (column, cell) in (0..).zip(line.split('|')) {
                match cell.parse::<f64>() {
                    Ok(number) => sheet.write(row, column, number),
                    Err(_) => sheet.write(row, column, cell),
                }
                .unwrap();
            }
        }
    }
    book.save_to_buffer().unwrap()
}

#[test]
fn a_workbook_gives_the_same_keys_and_the_same_order() {
    for name in Preset::all().iter().map(|it| it.name) {
        let (before, after) =
            (preset(name, &[]), imported(&preset(name, &[]).to_workbook().unwrap()).unwrap());
        assert_eq!(keys(&after), keys(&before), "{name}");
        assert_eq!(after.summary().sentences, before.summary().sentences, "{name}");
    }
    let jumbled =
        rules("dice = '1d6'\nsquares = [{ at = 5, name = 'E' }, {}, { at = 1, pay = 3 }]");
    let again = imported(&jumbled.to_workbook().unwrap()).unwrap();
    assert_eq!(again.summary().sentences, jumbled.summary().sentences);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_text_goes_through_a_workbook(texts in prop::collection::vec(r#"([ "\\\[\]{}=#_x01'\t\n\u{a0}\u{200b}]|yes|\PC){0,6}"#, 12)) {
        let squares = Vec::from_iter(texts.iter().map(|it| serde_json::json!({ "name": it })));
        let game = serde_json::json!({
            "name": texts[0], "dice": "1d6", "squares": squares,
            "decks": { &texts[1]: { "cards": [{ "text": texts[2] }] } },
        });
        let before = rules(&toml::to_string(&game).unwrap());
        prop_assert_eq!(keys(&imported(&before.to_workbook().unwrap()).unwrap()), game);
    }
}

#[test]
fn a_workbook_is_read_as_a_designer_edits_it_or_refused_in_its_cell() {
    let settings = ("Settings", "key of the rules|value\ndice|1d6\nmoney.start|500\ncounters|");
    let with = |squares| imported(&workbook(&[("Squares", squares), settings]));
    let game = with(
        "My board\n# index|Name|Miss turns|hold|# mine\n0|Go\n|Inn|2|YES|cosy\n1|1984\n||||a note",
    )
    .unwrap();
    let squares = serde_json::json!([{ "name": "Go" }, { "name": "Inn", "miss_turns": 2, "hold": true }, { "name": "1984" }]);
    assert_eq!(keys(&game)["squares"], squares);
    let unnumbered = with("# index|name|# in words\n|Go\n||Nothing happens here.\n|Inn").unwrap();
    assert_eq!(keys(&unnumbered)["squares"][1], serde_json::json!({}));
    for (squares, fault) in [
        ("# index|name\n1|B\n0|A", "row 0 now comes after row 1"),
        ("# index|name|jump_to\n0|A|2\n2|C\n3|D", "square 2 is now square 1"),
        ("name|pay\nA|2024-01-02", "a date"),
        ("name|prise\nA|60", "did you mean `price`"),
        ("name|pay\nA|1.5", "decimal"),
        ("name|pay|pay\nA|1|2", "given twice"),
        ("name|pay\nA|1|2", "has no title"),
        ("name|group|price|rents.0|rents.1|rents.2\nA|red|60|2||30", "`rents.1`"),
    ] {
        assert_mentions(with(squares).unwrap_err(), &[fault, "sheet Squares"]);
    }
    let unsettled = imported(&workbook(&[("Squares", "name|# in words\nGo")])).unwrap_err();
    assert_mentions(unsettled, &["no visible sheet `Settings`"]);
    let decks = [("Decks", "name|order\na|cycle"), ("Cards", "# index|deck\n1|a\n0|a")];
    let sorted = imported(&workbook(&[("Squares", "name\nGo"), settings, decks[0], decks[1]]));
    assert_mentions(sorted.unwrap_err(), &["the order of these cards"]);
    let promising = ("Settings", "key of the rules|value\ndice|1d6\ncharacters|see its sheet");
    let lacking = imported(&workbook(&[("Squares", "name\nGo"), promising])).unwrap_err();
    assert_mentions(lacking, &["no visible sheet `Characters`"]);
}

fn notes(game: &str) -> Vec<(i64, usize)> {
    let kit = Printer::new(&rules(game)).parts(&[Part::Money]).kit().unwrap();
    kit.money.iter().map(|it| (it.value, it.count)).collect()
}

#[test]
fn the_notes_pay_every_amount_and_the_most_that_is_held() {
    // Two players gain 50,000 in each of 10 rounds, and so end with 1,400,000 together.
    let game =
        "dice = [[1]]\nending.rounds = 10\nmoney.start = 200000\nsquares = [{ collect = 50000 }]";
    let all = notes(game);
    let &(top, count) = all.last().unwrap();
    assert_eq!(all[0].0, 50_000);
    assert!((1_400_000..3_000_000).contains(&(top * count as i64)), "{all:?}");
    assert_eq!(notes(&game.replace("50000", "'50000 + 10 * round'"))[0].0, 10);
    let rare = "chance = 1, out_of = 1000000, then.pay = '5 * throw' }]";
    assert_eq!(notes(&game.replace("}]", &format!(", {rare}")))[0].0, 5);
    assert!(!notes(&game.replace("200000", "[200000]")).is_empty());
    let classic = notes("extends = 'classic'");
    assert_eq!(Vec::from_iter(classic.iter().map(|it| it.0)), [1, 5, 10, 20, 50, 100, 500]);
}

fn picture(path: &Path, [width, height]: [u32; 2]) {
    RgbImage::from_pixel(width, height, Rgb([255, 0, 255])).save(path).unwrap();
}

#[test]
fn a_picture_has_to_lie_with_the_rules_that_name_it() {
    let home = tempfile::tempdir().unwrap();
    let [folder, private] = ["game", "private.png"].map(|name| home.path().join(name));
    std::fs::create_dir_all(folder.join(".cache")).unwrap();
    for path in [&private, &folder.join("own.png"), &folder.join(".cache/seen.png")] {
        picture(path, [8, 8]);
    }
    std::fs::write(folder.join("notes.png"), "no picture").unwrap();
    std::fs::write(folder.join("cut.png"), &std::fs::read(&private).unwrap()[..50]).unwrap();
    let with = |path: &str| {
        let text = format!("extends = 'goose'\nset = {{ 'squares.Inn.image' = '{path}' }}");
        std::fs::write(folder.join("game.toml"), text).unwrap();
        Loader::new(folder.join("game.toml")).load().unwrap().with_pictures()
    };
    let mut refused = vec![
        ("../private.png", "within the folder"),
        ("..\\private.png", "within the folder"),
        (private.to_str().unwrap(), "within the folder"),
        (".cache/seen.png", "hidden"),
        ("gone.png", "cannot read"),
        ("notes.png", "no PNG or JPEG"),
        ("cut.png", "damaged"),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&private, folder.join("link.png")).unwrap();
        refused.push(("link.png", "within the folder"));
        // The folders that these links stand for make a longer path than the system can spell out.
        let mut deep = folder.clone();
        for _ in 0..17 {
            std::fs::create_dir(deep.join("d".repeat(250))).unwrap();
            std::os::unix::fs::symlink("d".repeat(250), deep.join("s")).unwrap();
            deep.push("s");
        }
        std::os::unix::fs::symlink(&private, deep.join("a.png")).unwrap();
        refused.push(("s/s/s/s/s/s/s/s/s/s/s/s/s/s/s/s/s/a.png", "within the folder"));
    }
    for (path, cause) in refused {
        assert_mentions(with(path).unwrap_err(), &["Inn (19)", cause]);
    }
    let own = with("own.png").unwrap();
    let map = HeatMap::of_odds(&own, &OddsQuery::new(&own).after(0).solve().unwrap()).to_svg();
    assert_eq!(map.matches("data:image/png").count(), 1);
    // A file that extends these rules finds it only from a folder that holds it.
    std::fs::create_dir(home.path().join("theirs")).unwrap();
    std::fs::write(home.path().join("theirs/a.toml"), "extends = '../game/game.toml'").unwrap();
    let theirs = Loader::new(home.path().join("theirs/a.toml")).load().unwrap();
    assert_mentions(theirs.with_pictures().unwrap_err(), &["within the folder"]);
    std::fs::write(home.path().join("fair.toml"), "extends = 'game/game.toml'").unwrap();
    let extending = Loader::new(home.path().join("fair.toml")).load().unwrap();
    assert_eq!(extending.with_pictures().unwrap().picture_files(), own.picture_files());
    assert_mentions(
        rules("extends = 'goose'\nimage = 'own.png'").with_pictures().unwrap_err(),
        &["no folder"],
    );
}

#[test]
fn a_photo_is_turned_upright_and_a_huge_one_is_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    let mut jpeg = Vec::new();
    RgbImage::from_pixel(64, 16, Rgb([255, 0, 255]))
        .write_to(&mut Cursor::new(&mut jpeg), ImageFormat::Jpeg)
        .unwrap();
    let with = |jpeg: &[u8]| {
        std::fs::write(folder.path().join("a.jpg"), jpeg).unwrap();
        std::fs::write(folder.path().join("a.toml"), "extends = 'pig'\nimage = 'a.jpg'").unwrap();
        let game = Loader::new(folder.path().join("a.toml")).load().unwrap();
        Printer::new(&game).parts(&[Part::Board]).kit()
    };
    // Exif's orientation 6 says that the camera lay on its side.
    let exif =
        b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let pdf = with(&[&jpeg[..2], exif, &jpeg[2..]].concat()).unwrap().pdf;
    let pdf = String::from_utf8_lossy(&pdf);
    assert!(pdf.contains("/Width 16") && pdf.contains("/Height 64") && !pdf.contains("Exif"));
    let frame = jpeg.windows(2).position(|it| it == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&[0x27, 0x10, 0x27, 0x10]);
    assert_mentions(with(&jpeg).unwrap_err(), &["10000 by 10000", "limit"]);
}

#[test]
fn what_no_kit_can_hold_is_refused() {
    for (game, cause) in [
        ("dice = '1d6'\nsize = 1001\nsquares = []", "at most 1,000 squares"),
        ("extends = 'goose'\ndecks.a.cards = [{ copies = 2001 }]", "at most 2,000 cards"),
        ("extends = 'goose'\nplayers = 9", "at most 8 players"),
        (
            &format!(
                "dice = '1d6'\nsize = 400\nsquares = [{{ name = '{}' }}]",
                "word ".repeat(3000)
            ),
            "too small",
        ),
    ] {
        assert_mentions(Printer::new(&rules(game)).kit().unwrap_err(), &[cause]);
    }
    let goose = preset("goose", &[]);
    let printer = Printer::new(&goose);
    assert_mentions(printer.clone().board_cm(f64::NAN).kit().unwrap_err(), &["10 to 200 cm"]);
    assert_mentions(printer.clone().parts(&[Part::Deeds]).kit().unwrap_err(), &["no deeds"]);
    assert_mentions(
        printer.font("a.ttf", &b"text"[..]).unwrap().kit().unwrap_err(),
        &["a.ttf is no"],
    );
}

#[test]
fn every_card_of_the_saved_object_is_on_a_sheet() {
    let game = rules(
        "name = '[b]A'\ndice = [[0, 2]]\nsquares = [{ draw = 'a' }, {}]\ndecks.a.cards = [{ copies = 71 }]",
    );
    let files =
        Printer::new(&game).tabletop("file:///t/", |_| ControlFlow::Continue(())).unwrap().files;
    let size = |address: &Value| {
        let name = address.as_str().unwrap().strip_prefix("file:///t/").unwrap();
        let png = &files.iter().find(|it| it.0 == name).unwrap().1;
        let (width, height) = image::ImageReader::with_format(Cursor::new(png), ImageFormat::Png)
            .into_dimensions()
            .unwrap();
        assert!(width.max(height) <= 4096);
        f64::from(width) / f64::from(height)
    };
    let saved: Value = serde_json::from_slice(&files[0].1).unwrap();
    let objects = saved["ObjectStates"].as_array().unwrap();
    assert!(size(&objects[0]["CustomImage"]["ImageURL"]) > 1.0 && objects[0]["Nickname"] == "(b)A");
    let decks = Vec::from_iter(objects.iter().filter(|it| it["Name"] == "DeckCustom"));
    assert_eq!(
        Vec::from_iter(decks.iter().map(|it| it["DeckIDs"].as_array().unwrap().len())),
        [71, 2]
    );
    for deck in decks {
        for (id, card) in deck["DeckIDs"]
            .as_array()
            .unwrap()
            .iter()
            .zip(deck["ContainedObjects"].as_array().unwrap())
        {
            let id = id.as_u64().unwrap();
            let sheet = &deck["CustomDeck"][(id / 100).to_string()];
            let [columns, rows] = ["NumWidth", "NumHeight"].map(|key| sheet[key].as_u64().unwrap());
            assert!(
                (2..=10).contains(&columns) && (2..=7).contains(&rows) && id % 100 < columns * rows
            );
            assert!(
                (size(&sheet["FaceURL"]) * rows as f64 / columns as f64 - 63.0 / 88.0).abs()
                    < 0.002
            );
            assert!((size(&sheet["BackURL"]) - 63.0 / 88.0).abs() < 0.002 && card["CardID"] == id);
        }
    }
}
