//! Edits of a rules file, which keep its comments.

use serde_json::{Value, json};

use super::{ask, source};

fn revised(text: &str, revisions: Value) -> String {
    let answer = ask(&json!({ "revise": { "text": text, "revisions": revisions } })).unwrap();
    answer["text"].as_str().unwrap().to_owned()
}

const TOWN: &str = r#"# A small town.
dice = "1d6" # one die
squares = [ # in order
  { name = "Go" }, # the start
  # Two reds.
  { name = "Mill", group = "red", price = 60, rents = [2] },
  { name = "Dam", group = "red", price = 80, rents = [4] }, # the dearer
  { at = 5, jump_to = 2 },
  { name = "Gate", advance_to = "Dam" }, # the last
]

# The colours.
[groups]
red = { colour = "red" } # bright
"#;

#[test]
fn an_edit_changes_only_its_own_text() {
    let cases = [
        (json!({ "set": { "path": ["dice"], "value": "2d4" } }), "\"1d6\"", "\"2d4\""),
        (
            json!({ "set_in_square": { "square": 2, "path": ["rents", 1], "value": 9 } }),
            "[4]",
            "[4, 9]",
        ),
        (
            json!({ "set_in_square": { "square": 0, "path": ["pay"], "value": 5 } }),
            "\"Go\" }",
            "\"Go\", pay = 5 }",
        ),
        (
            json!({ "set_in_square": { "square": 5, "path": ["jump_to"], "value": null } }),
            ", jump_to = 2",
            "",
        ),
        (
            json!({ "set_in_square": { "square": 2, "path": ["name"], "value": "Weir" } }),
            "\"Dam\"",
            "\"Weir\"",
        ),
        (
            json!({ "set_in_square": { "square": 4, "path": ["pay"], "value": 5 } }),
            "  { at = 5",
            "  { at = 4, pay = 5 },\n  { at = 5",
        ),
        (
            json!({ "set": { "path": ["money", "salary"], "value": 9 } }),
            "# bright\n",
            "# bright\n\n[money]\nsalary = 9\n",
        ),
        (json!({ "set": { "path": ["money", "salary"], "value": null } }), "", ""),
    ];
    for (revision, old, new) in cases {
        assert_eq!(revised(TOWN, json!([revision])), TOWN.replace(old, new));
    }
    let renamed = revised(TOWN, json!([{ "rename_group": { "from": "red", "to": "a b" } }]));
    assert_eq!(
        renamed,
        TOWN.replace("group = \"red\"", "group = \"a b\"").replace("red = {", "\"a b\" = {")
    );
}

#[test]
fn comments_and_jumps_follow_their_squares() {
    let moved = revised(TOWN, json!([{ "move_square": { "square": 2, "to": 0 } }]));
    let squares = r#"[ # in order
  { name = "Dam", group = "red", price = 80, rents = [4] }, # the dearer
  { name = "Go" }, # the start
  # Two reds.
  { name = "Mill", group = "red", price = 60, rents = [2] },
  { at = 5, jump_to = 0 },
  { name = "Gate", advance_to = "Dam" }, # the last
]"#;
    assert!(moved.contains(squares), "{moved}");
    let there_and_back =
        json!([{ "insert_square": { "square": 1 } }, { "remove_square": { "square": 1 } }]);
    assert_eq!(revised(TOWN, there_and_back), TOWN);
    let twin = revised(
        TOWN,
        json!([{ "set_in_square": { "square": 0, "path": ["name"], "value": "Dam" } }]),
    );
    assert!(twin.contains("advance_to = 2"), "{twin}");

    let headed = "dice = '1d2'\n\n# First.\n[[squares]]\nname = 'A'\n\n# Second.\n[[squares]]\njump_to = 0\n\n[money]\nstart = 1\n";
    let swapped = "dice = '1d2'\n\n# Second.\n[[squares]]\njump_to = 1\n\n# First.\n[[squares]]\nname = 'A'\n\n[money]\nstart = 1\n";
    assert_eq!(revised(headed, json!([{ "move_square": { "square": 0, "to": 1 } }])), swapped);
}

#[test]
fn routes_keep_their_squares_when_one_is_added_or_removed() {
    let text = "dice = '1d2'\nsize = 7\nend = 'exact'\nsquares = []
routes = [[0, { from = 1, to = 3 }, 6], [0, 5, 4, 6]]";
    let routes = |edit: Value| {
        let keys = brownopoly::Rules::from_toml(&revised(text, json!([edit]))).unwrap().to_json();
        serde_json::from_str::<Value>(&keys).unwrap()["routes"].take()
    };
    let removed = json!([[0, { "from": 1, "to": 2 }, 5], [0, 4, 3, 5]]);
    assert_eq!(routes(json!({ "remove_square": { "square": 3 } })), removed);
    let added = json!([[0, { "from": 1, "to": 4 }, 7], [0, 6, 5, 7]]);
    assert_eq!(routes(json!({ "insert_square": { "square": 2 } })), added);
}

/// Lists and tables in each of the ways to write them. Every `|` is a place where a comment may stand.
const SHAPES: &str = r#"|
dice = [|[|1|,|2|]|,|[1, 2]|]|
again_on = [|2|,|3|,|4|,|]|
note = """
# no comment
"""|
squares = [|{|name = "Go"|,|pay = 1|}|,|{ name = "Mill", group = "red", rents = [|2|,|4|] }|,|
  { choose = [|{ text = "A" }|,|{ text = "B" }|] }|]|
groups.red.house_cost = 50|
groups.blue = { rents = [|1|,|2|] }|
[money]|
start = [|1500|,|1600|]|
salary = 200|
[decks.luck]|
order = "cycle"|
[[decks.luck.cards]]|
text = "One"|
pay = 5|
[[decks.luck.cards]]|
text = "Two"|
[decks.luck.cards.repairs]|
house = 5|
"#;

/// The path of every key and every item within `keys`.
fn paths(keys: &Value, path: &[Value], found: &mut Vec<Vec<Value>>) {
    let inner: Vec<(Value, &Value)> = match keys {
        Value::Object(table) => table.iter().map(|(key, value)| (json!(key), value)).collect(),
        Value::Array(items) => items.iter().enumerate().map(|(at, it)| (json!(at), it)).collect(),
        _ => Vec::new(),
    };
    for (step, value) in inner {
        let path = [path, &[step]].concat();
        paths(value, &path, found);
        found.push(path);
    }
}

#[test]
fn no_edit_loses_a_comment_wherever_it_stands() {
    let keys = |text: &str| ask(&json!({ "open": { "text": text } })).unwrap()["keys"].take();
    let bare = SHAPES.replace('|', "\n");
    let comments: Vec<String> =
        (0..SHAPES.matches('|').count()).map(|at| format!("# remark {at}.")).collect();
    let numbered = comments
        .iter()
        .fold(SHAPES.to_owned(), |text, it| text.replacen('|', &format!(" {it}\n"), 1));
    let alike = SHAPES.replace('|', " # alike\r\n");

    let mut all = Vec::new();
    paths(&keys(&bare), &[], &mut all);
    assert!(all.len() > 50);
    let values = [json!(null), json!(7), json!([]), json!([7]), json!([[7], [8], [9], [9]])];
    let set = |path| values.iter().map(move |it| json!({ "set": { "path": path, "value": it } }));
    let others = [
        json!({ "insert_square": { "square": 1 } }),
        json!({ "remove_square": { "square": 0 } }),
        json!({ "remove_square": { "square": 2 } }),
        json!({ "move_square": { "square": 2, "to": 0 } }),
        json!({ "rename_group": { "from": "red", "to": "pink" } }),
        json!({ "rename_deck": { "from": "luck", "to": "fate" } }),
    ];
    for revision in all.iter().flat_map(set).chain(others) {
        let wanted = keys(&revised(&bare, json!([revision])));
        let edited = revised(&numbered, json!([revision]));
        assert!(wanted.is_object() && keys(&edited) == wanted, "{revision}\n{edited}");
        for comment in &comments {
            assert_eq!(edited.matches(comment).count(), 1, "{comment} {revision}\n{edited}");
        }
        let edited = revised(&alike, json!([revision]));
        assert_eq!(edited.matches("# alike").count(), comments.len(), "{revision}\n{edited}");
    }
}

#[test]
fn a_comment_whose_value_has_gone_stays_in_its_place() {
    let text = "[money]\nstart = [\n  1500, # first\n  1600, # second\n]\nsalary = 9 # a lap\n";
    let set =
        |value| revised(text, json!([{ "set": { "path": ["money", "start"], "value": value } }]));
    assert_eq!(set(json!([1, 2])), text.replace("1500", "1").replace("1600", "2"));
    assert_eq!(set(json!([1500])), text.replace("1600, ", ""));
    assert_eq!(set(json!(5)), "[money]\n  # first\n  # second\nstart = 5\nsalary = 9 # a lap\n");
}

#[test]
fn a_fault_does_not_hide_the_name_of_a_file() {
    let name = |text: &str| ask(&json!({ "open": { "text": text } })).unwrap()["name"].take();
    assert_eq!(name("name = 'Harbour'\nsquares = [{"), "Harbour");
    assert_eq!(name("dice = \nname = 'Harbour'"), "Harbour");
    assert_eq!(name("extends = 'goose'"), "Game of the Goose");
    assert_eq!(name("[[squares]]\nname = 'Go'"), Value::Null);
}

#[test]
#[ignore = "slow"]
fn slow_every_preset_is_the_same_game_after_edits_that_cancel_out() {
    let has_room =
        |it: &&brownopoly::Preset| brownopoly::Rules::preset(it.name).unwrap().size() > 17;
    for preset in brownopoly::Preset::all().iter().filter(has_room) {
        let text = format!(
            "# Mine.\nextends = '{}' # the base\n\n[set]\nplayers = 3 # a trio\n",
            preset.name
        );
        let edits = json!([
            { "insert_square": { "square": 2 } },
            { "move_square": { "square": 17, "to": 4 } },
            { "move_square": { "square": 4, "to": 17 } },
            { "remove_square": { "square": 2 } },
        ]);
        let edited = revised(&text, edits);
        assert!(
            ["# Mine.", "# the base", "# a trio"].iter().all(|it| edited.contains(it)),
            "{edited}"
        );
        let odds = |text: &str| ask(&json!({ "odds": { "rules": source(text) } })).unwrap();
        assert_eq!(odds(&edited), odds(&text), "{edited}");
    }
}

#[test]
fn forks_and_expressions_follow_a_moved_square_and_a_renamed_group() {
    let text = "dice = '1d6'\ncounters.next.max = 3\nsquares = [{ next = [1, 2] }, { add = { next = 1 }, take_deed = 'red' },
{ group = 'red', price = 1, rents = [1], collect = \"owned('red')\" }]";
    let edits = json!([{ "insert_square": { "square": 1 } }, { "rename_group": { "from": "red", "to": "pink" } }]);
    let edited = revised(text, edits);
    let parts = ["next = [2, 3]", "{ next = 1 }", "owned('pink')"];
    assert!(parts.iter().all(|it| edited.contains(it)) && !edited.contains("red"), "{edited}");
}

#[test]
fn an_edit_with_no_place_is_refused() {
    let cases = [
        ("dice = ", json!({ "insert_square": { "square": 0 } }), "has a fault"),
        (TOWN, json!({ "remove_square": { "square": 7 } }), "no square 7"),
        (TOWN, json!({ "set": { "path": ["dice", "x"], "value": 1 } }), "no place"),
        (TOWN, json!({ "set": { "path": ["squares", 99], "value": {} } }), "no place"),
        (TOWN, json!({ "set": { "path": [], "value": 1 } }), "a table of keys"),
        (TOWN, json!({ "rename_group": { "from": "blue", "to": "red" } }), "not in use"),
        ("squares = [1]", json!({ "insert_square": { "square": 0 } }), "has to be a table"),
        ("squares = [{}]", json!({ "remove_square": { "square": 0 } }), "at least one square"),
    ];
    for (text, revision, message) in cases {
        let failure =
            ask(&json!({ "revise": { "text": text, "revisions": [revision] } })).unwrap_err();
        assert!(failure.contains(message), "{failure}");
    }
}

#[test]
fn the_key_at_a_place_of_the_text_is_found() {
    let text = "name = 'Café'\nsquares = [{}, { name = 'É', pay = 5 }]\n[money]\nstart = 7\n[[decks.a.cards]]\n[[decks.a.cards]]\npay = 1";
    let places = [(2, 36), (2, 30), (2, 16), (4, 9), (3, 2), (7, 7), (99, 1)];
    let paths = json!([
        ["squares", 1, "pay"],
        ["squares", 1, "pay"],
        ["squares", 1],
        ["money", "start"],
        ["money"],
        ["decks", "a", "cards", 1, "pay"],
        []
    ]);
    assert_eq!(ask(&json!({ "locate": { "text": text, "places": places } })).unwrap(), paths);
}
