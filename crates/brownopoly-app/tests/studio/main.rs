//! What the studio asks of the request layer: edits that keep comments, games at one screen, and split work.

mod table;

use brownopoly::{Action, Question, SplitWork};
use brownopoly_app::{
    Attachments, FileSystem, Form, Host, MemoryFiles, Move, Request, Session, SessionSetup,
};
use serde_json::{Value, json};

fn ask(request: &Value) -> Result<Value, String> {
    ask_with(request, &Attachments::default())
}

fn ask_with(request: &Value, attachments: &Attachments<'_>) -> Result<Value, String> {
    ask_host(&MemoryFiles::default(), request, attachments)
}

fn ask_host(
    host: &dyn Host,
    request: &Value,
    attachments: &Attachments<'_>,
) -> Result<Value, String> {
    let response =
        Request::from_json(&request.to_string()).and_then(|it| it.run(host, attachments));
    let json = response.and_then(|it| it.render(Form::Json, host)).map_err(|it| it.to_string())?;
    Ok(serde_json::from_str(&json).unwrap())
}

fn revised(text: &str, revisions: Value) -> String {
    let answer = ask(&json!({ "revise": { "text": text, "revisions": revisions } })).unwrap();
    answer["text"].as_str().unwrap().to_owned()
}

fn source(text: &str) -> Value {
    json!({ "origin": { "read": { "text": { "name": "rules", "text": text } } } })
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

fn session(rules: &Value, bots: &[Option<&str>], seed: u64) -> Session {
    let seats: Vec<Value> = bots.iter().map(|bot| json!({ "name": "", "bot": bot })).collect();
    let setup =
        json!({ "game": { "rules": rules, "seed": seed, "max_rounds": 60 }, "seats": seats });
    Session::start(&serde_json::from_value::<SessionSetup>(setup).unwrap(), &MemoryFiles::default())
        .unwrap()
}

#[test]
fn people_can_play_any_preset_to_its_end_with_advice_at_each_kind_of_question() {
    let mut advised = Vec::new();
    for (seed, preset) in (0..).zip(brownopoly::Preset::all()) {
        let rules = json!({ "origin": { "named": preset.name } });
        let mut game = session(&rules, &[None, Some("champion"), None, Some("trader")], seed);
        for count in 0.. {
            let view = game.view();
            let Some(decision) = view.decision else { break };
            assert!([0, 2].contains(&decision.seat) && count < 5000);
            for choice in &view.actions {
                assert!(!choice.text.is_empty(), "{choice:?}");
                let digits = choice.text.replace(',', "");
                assert!(
                    choice.amount.is_none_or(|it| digits.ends_with(&it.to_string())),
                    "{choice:?}"
                );
            }
            let kind = std::mem::discriminant(&decision.question);
            if !advised.contains(&kind) {
                advised.push(kind);
                let tables = vec![brownopoly::Table::restore(&view.saved_table).unwrap()];
                let request = json!({ "advise_on": { "advise": { "games": 2 } } });
                let advice =
                    ask_with(&request, &Attachments { tables, ..Attachments::default() }).unwrap();
                assert_eq!(advice["seat"], decision.seat);
            }
            let next = if count % 3 == 0 {
                Move::Delegate
            } else {
                Move::Act(view.actions[0].action.clone())
            };
            game.make(&next).unwrap();
        }
    }
    assert!(advised.len() >= 7, "{advised:?}");
}

#[test]
fn advice_in_a_game_plays_out_the_decision_that_is_due() {
    // Whoever owns the one deed wins, and the second player would get it next.
    let text = "dice = [[1]]\nmoney.start = 100\nhouse_rules.no_auctions = true\nending.rounds = 3
        squares = [{}, { group = 'a', price = 50, rents = [10] }]";
    let mut game = session(&source(text), &[None, Some("builder")], 1);
    assert!(
        game.make(&Move::Act(Action::Buy)).unwrap_err().message.starts_with("that is not allowed")
    );
    game.make(&Move::Act(Action::Done)).unwrap();
    assert_eq!(game.view().decision.unwrap().question, Question::Buy { square: 1 });
    let tables = vec![brownopoly::Table::restore(&game.view().saved_table).unwrap()];
    let request = json!({ "advise_on": { "names": ["Ann"], "advise": { "games": 20, "players": [{ "named": "builder" }] } } });
    let advice = ask_with(&request, &Attachments { tables, ..Attachments::default() }).unwrap();
    let rates: Vec<_> = advice["options"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| (&it["id"], &it["win_rate"]))
        .collect();
    assert_eq!(json!(rates), json!([["buy", 1.0], ["decline", 0.0]]));
}

#[test]
fn a_person_gets_advice_on_a_trade_before_the_turn_of_another() {
    let text = "dice = [[1]]\nmoney.start = 500\nending.rounds = 3
        squares = [{}, { group = 'a', price = 50, rents = [10] }, {}]";
    let mut game = session(&source(text), &[None, Some("builder")], 1);
    game.make(&Move::Act(Action::Done)).unwrap();
    game.make(&Move::Act(Action::Buy)).unwrap();
    let view = game.view();
    assert_eq!((view.decision.unwrap().seat, view.table.mover), (0, 1));
    let tables = vec![brownopoly::Table::restore(&view.saved_table).unwrap()];
    let advise = json!({ "about": "trade", "give": ["1"], "cash": -400, "games": 20 });
    let request = json!({ "advise_on": { "partner": 1, "advise": advise } });
    let advice = ask_with(&request, &Attachments { tables, ..Attachments::default() }).unwrap();
    assert_eq!((&advice["seat"], &advice["options"][0]["id"]), (&json!(0), &json!("accept")));
}

/// A game against three bots, with what it showed before each move and after the last.
fn played(bot: &str, moves: usize) -> (Session, Vec<Value>) {
    let classic = json!({ "origin": { "named": "classic" } });
    let mut game = session(&classic, &[Some(bot), None, Some(bot), Some(bot)], 4);
    let mut views = vec![json!(game.view())];
    for _ in 0..moves {
        game.make(&Move::Delegate).unwrap();
        views.push(json!(game.view()));
    }
    (game, views)
}

#[test]
fn a_saved_game_goes_on_as_if_it_had_never_been_closed() {
    for bot in ["champion", "swapper", "random"] {
        let (_, views) = played(bot, 50);
        let mut game = Session::restore(&played(bot, 30).0.save()).unwrap();
        for view in &views[30..50] {
            assert_eq!(json!(game.view()), *view, "{bot}");
            game.make(&Move::Delegate).unwrap();
        }
    }
}

#[test]
fn a_saved_game_and_its_earlier_moves_stay_the_same_when_its_bots_change() {
    let (game, views) = played("champion", 40);
    let saved = game.save().replace("champion", "random");
    assert!(saved.contains("random"));
    let mut game = Session::restore(&saved).unwrap();
    for view in views[1..].iter().rev() {
        assert_eq!(json!(game.view()), *view);
        game = game.taken_back().unwrap();
    }
    assert_eq!(json!(game.view()), views[0]);
    assert!(game.taken_back().is_err());
}

#[test]
fn a_saved_game_stays_as_it_stood_when_its_moves_no_longer_lead_there() {
    let (game, mut views) = played("trader", 40);
    let mut saved: Value = serde_json::from_str(&game.save()).unwrap();
    // As if the salary had been paid wrongly when the game was played.
    let start = saved["start"]["game"].as_str().unwrap();
    saved["start"]["game"] = json!(start.replace("salary = 200", "salary = 201"));
    let mut game = Session::restore(&saved.to_string()).unwrap();
    views[40]["can_take_back"] = json!(false);
    views[40]["scenes"] = json!([]);
    assert_eq!(json!(game.view()), views[40]);
    game.make(&Move::Delegate).unwrap();
    assert_eq!(json!(game.taken_back().unwrap().view()), views[40]);
}

#[test]
fn a_saved_game_that_is_damaged_or_newer_is_refused() {
    let saved: Value = serde_json::from_str(&played("trader", 1).0.save()).unwrap();
    for (key, value, message) in [
        ("format", json!(2), "a newer studio"),
        ("seats", json!([{}]), "damaged"),
        ("now", json!(null), "damaged"),
    ] {
        let mut changed = saved.clone();
        changed[key] = value;
        let failure = Session::restore(&changed.to_string()).err().unwrap();
        assert!(failure.message.contains(message), "{failure}");
    }
}

/// One of the hosts that share a request.
struct Instance {
    files: MemoryFiles,
    split: SplitWork,
}

impl Host for Instance {
    fn files(&self) -> &dyn FileSystem {
        &self.files
    }

    fn split_work(&self) -> Option<&SplitWork> {
        Some(&self.split)
    }
}

#[test]
fn work_that_is_split_gives_the_answer_of_one_instance() {
    let named = |name: &str| json!({ "origin": { "named": name } });
    let tournament = json!({ "rules": named("classic"), "games": 70, "seed": 1, "threads": 1 });
    let position =
        json!({ "text": { "name": "p", "text": "[[players]]\nin_jail = true\n[[players]]" } });
    let traders = json!([{ "named": "trader" }]);
    let requests = [
        json!({ "play": { "tournament": tournament } }),
        json!({ "compare": { "tournament": tournament, "against": named("classic-short") } }),
        json!({ "advise": { "rules": named("classic"), "position": position, "players": traders, "games": 400, "seed": 1, "threads": 1 } }),
        json!({ "balance": { "rules": named("classic-short"), "players": traders, "games": 20, "fair_seats": true, "seed": 1, "threads": 1 } }),
        json!({ "balance": { "rules": named("snakes-and-ladders"), "games": 20, "rounds": 19, "seed": 1, "threads": 1 } }),
    ];
    for request in requests {
        let mut instances = [0, 1, 2]
            .map(|part| Instance { files: MemoryFiles::default(), split: SplitWork::new(part, 3) });
        let run = |it: &Instance| it.split.run(|| ask_host(it, &request, &Attachments::default()));
        let mut batches = 0;
        let answer = loop {
            match instances.each_ref().map(run) {
                [Ok(answer), Ok(_), Ok(_)] => break answer,
                parts => {
                    let parts = parts.map(Result::unwrap_err);
                    instances.iter_mut().for_each(|it| it.split.add_batch(parts.to_vec()));
                    batches += 1;
                }
            }
        };
        assert!(batches > 0);
        assert_eq!(answer.unwrap(), ask(&request).unwrap());
    }
}

#[test]
fn split_work_that_is_stopped_answers_from_its_batches() {
    let race = source("dice = '1d6'\nplayers = 2\nend = 'overshoot'\nsize = 9\nsquares = [{}]");
    let play = |games: u64| json!({ "play": { "tournament": { "rules": race, "games": games, "seed": 1, "threads": 1 } } });
    let mut alone = Instance { files: MemoryFiles::default(), split: SplitWork::new(0, 1) };
    let run = |it: &Instance| it.split.run(|| ask_host(it, &play(20_000), &Attachments::default()));
    let part = run(&alone).unwrap_err();
    alone.split.add_batch(vec![part]);
    alone.split.stop();
    let stopped = run(&alone).unwrap().unwrap();
    let games = stopped["games"].as_u64().unwrap();
    assert!((320..400).contains(&games) && stopped["interrupted"] == true, "{games}");
    assert_eq!(stopped["seats"], ask(&play(games)).unwrap()["seats"]);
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

#[test]
fn declining_all_offers_is_declining_each_until_the_next_roll() {
    let classic = json!({ "origin": { "named": "classic" } });
    let seats = [None, Some("champion"), Some("champion"), Some("champion")];
    let [mut each, mut all] = [(); 2].map(|()| session(&classic, &seats, 4));
    assert_eq!(all.make(&Move::DeclineOffers).unwrap_err().message, "no trade is on offer");
    let (mut declines, mut series, mut is_declining) = (0, 0, false);
    while let Some(decision) = each.view().decision {
        let is_trade = decision.question == Question::Trade;
        if !(is_trade && is_declining) {
            assert_eq!(all.view().saved_table, each.view().saved_table);
            all.make(if is_trade { &Move::DeclineOffers } else { &Move::Delegate }).unwrap();
            series += u32::from(is_trade);
        }
        let table = brownopoly::Table::restore(&each.view().saved_table).unwrap();
        let is_to_roll = decision.question == Question::Manage && table.mover() == 0;
        is_declining = (is_declining || is_trade) && !is_to_roll;
        declines += u32::from(is_trade);
        each.make(&if is_trade { Move::Act(Action::Decline) } else { Move::Delegate }).unwrap();
    }
    assert!(all.view().decision.is_none());
    assert!(series > 1 && declines > 2 * series, "{series} series of {declines} offers");
}
