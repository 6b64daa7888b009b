//! Files that users have stored: the samples in `tests/samples` must open whole for good.

use brownopoly::{
    Action, Entrant, Game, GameLog, Position, Preset, Rules, Standings, Table, Tournament,
};
use serde_json::{Value, json};

use crate::{assert_mentions, preset, replay_for_the_bank, rules, sample};

#[test]
fn rules_of_format_1() {
    let text = sample("rules-1.toml");
    let rules = rules(&text);
    let mut written = serde_json::to_value(text.parse::<toml::Table>().unwrap()).unwrap();
    written.as_object_mut().unwrap().remove("extends");
    assert_eq!(serde_json::from_str::<Value>(&rules.to_json()).unwrap(), written);
    assert!(rules.warnings().is_empty());

    // 1 pays the toll. 2 throws a double to Elm Lane, and a second to jail. 3 draws the way home.
    // 1 slides back to the green. 2 stays in jail.
    let game = replay_for_the_bank(&rules, b"1 6  2 1  1 1  2 2  2 4  3 4  1 2").unwrap().remove(0);
    let found: Vec<_> = game.players.iter().map(|it| (it.cash, it.square, it.in_jail)).collect();
    assert_eq!(found, [(700 - 30 + 7, 8, false), (700, 4, true), (700 + 90, 0, false)]);
}

#[test]
fn a_position_of_format_1() {
    let position = Position::read("sample", sample("position-1.toml").as_bytes()).unwrap();
    let table = Table::opening(&rules(&sample("rules-1.toml")), 3, 10, Some(&position)).unwrap();
    let players: Vec<_> =
        table.players().iter().map(|it| (it.cash(), it.square(), it.in_jail())).collect();
    assert_eq!(players, [(420, 4, true), (900, 8, false), (700, 9, false)]);
    let deeds: Vec<_> =
        table.deeds().map(|it| (it.owner.unwrap(), it.level, it.mortgaged)).collect();
    assert_eq!(deeds, [(0, 3, false), (0, 5, false), (1, 0, true), (2, 0, false)]);
    assert_eq!(
        (table.mover(), table.pot(), table.jail_cards(1), table.supply()),
        (1, 55, 1, [3, 0])
    );
}

#[test]
fn every_key_of_a_strategy_of_format_1_still_counts() {
    let play = |text: &str| {
        let bots = [Entrant::from_toml("file", text).unwrap(), Entrant::load("trader").unwrap()];
        ["money.start=1000", "money.start=4000"].map(|start| {
            Tournament::new(&preset("classic", &[start]), &bots)
                .games(30)
                .max_rounds(80)
                .run()
                .unwrap()
        })
    };
    let text = sample("strategy-1.toml");
    let whole = play(&text);
    for line in text.lines().skip(2) {
        assert!(play(&text.replace(line, "")) != whole, "{line} changes nothing");
    }
}

#[test]
fn rules_that_the_first_release_wrote() {
    for (name, size) in [("release-1/shown.toml", 40), ("release-1/imported.toml", 20)] {
        let text = sample(name);
        let written = serde_json::to_value(text.parse::<toml::Table>().unwrap()).unwrap();
        assert_eq!(serde_json::from_str::<Value>(&rules(&text).to_json()).unwrap(), written);
        assert_eq!(rules(&text).size(), size);
    }
}

#[test]
fn game_logs_of_format_1() {
    for name in ["game-log-1.jsonl", "release-1/house-rules.jsonl", "release-1/income-tax.jsonl"] {
        assert_verifies(&sample(name));
    }
}

#[test]
fn game_logs_that_the_second_release_wrote() {
    for name in ["every-bot", "small-town", "from-a-position", "funfair", "colour-trail"] {
        assert_verifies(&sample(&format!("release-2/{name}.jsonl")));
    }
}

/// Each sample has what the release did next, for a series of actions.
#[test]
fn saved_games_of_every_phase_go_on_as_they_would_have() {
    let mut questions = std::collections::HashSet::new();
    for line in sample("release-2/saved-games.jsonl").lines() {
        let stored: Value = serde_json::from_str(line).unwrap();
        let mut game = Game::restore(stored["saved"].as_str().unwrap()).unwrap();
        assert_eq!(json!(game.table().decision()), stored["decision"]);
        questions.insert(stored["decision"]["question"].to_string());
        if let Some(table) = stored["table"].as_str() {
            assert_eq!(Table::restore(table).unwrap().save(), game.table().save());
        }
        for action in serde_json::from_value::<Vec<Action>>(stored["actions"].clone()).unwrap() {
            game.act(&action).unwrap();
        }
        let (cash, squares): (Vec<_>, Vec<_>) =
            game.table().players().iter().map(|player| (player.cash(), player.square())).unzip();
        assert_eq!([&json!(cash), &json!(squares)], [&stored["cash"], &stored["squares"]]);
    }
    assert_eq!(questions.len(), 15, "the fourteen questions, and a game that is over");
}

fn assert_verifies(text: &str) {
    let games = GameLog::read("sample", text.as_bytes()).unwrap().map(Result::unwrap);
    let lines = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let ends: Vec<Value> =
        lines.filter(|line| line["type"] == "end").map(|end| end["cash"].clone()).collect();
    let found: Vec<Value> =
        games.map(|game| game.players.iter().map(|it| it.cash as i64).collect()).collect();
    assert!(!ends.is_empty());
    assert_eq!(found, ends);
}

#[test]
fn a_saved_game_of_format_1() {
    // Saved in the auction of Boardwalk, after the first two of three bids: 120 and 300.
    let mut game = Game::restore(&sample("game-1.json")).unwrap();
    game.act(&Action::Decline).unwrap();
    let cash: Vec<i64> = game.table().players().iter().map(|player| player.cash()).collect();
    assert_eq!(cash, [1500, 1500 - 121, 1500]);
    let deeds: Vec<_> = game
        .table()
        .deeds()
        .filter_map(|deed| Some((deed.square, deed.owner?, deed.level)))
        .collect();
    assert_eq!(deeds, [(1, 0, 2), (3, 0, 1), (39, 1, 0)]);
}

#[test]
fn standings_in_json_still_add_up_and_false_ones_are_refused() {
    let stored: Value = serde_json::from_str(&sample("standings-1.json")).unwrap();
    let changed = |key: &str, value: Value| -> Standings {
        let mut json = stored.clone();
        json[key] = value;
        serde_json::from_value(json).unwrap()
    };
    let first = changed("game_numbers", json!([[1, 20]]));
    let sum = first.clone().merged(&changed("game_numbers", json!([[21, 40]]))).unwrap();
    assert_eq!(
        (sum.games, sum.players[0].wins),
        (40, 2 * stored["players"][0]["wins"].as_u64().unwrap())
    );
    for key in ["games", "turns", "finished"] {
        assert_mentions(
            first.clone().merged(&changed(key, u64::MAX.into())).unwrap_err(),
            &["add up"],
        );
    }
}

#[test]
fn every_preset_plays_its_recorded_game() {
    for Preset { name, .. } in Preset::all() {
        let log = sample(&format!("playthroughs/{name}.jsonl"));
        // The log carries the rules of its day, and here today's take their place.
        let (header, moves) = log.split_once('\n').unwrap();
        let mut header: Value = serde_json::from_str(header).unwrap();
        header["rules"] = Rules::preset(name).unwrap().to_toml().into();
        let (log, mut told) = (format!("{header}\n{moves}"), Vec::new());
        let mut games = GameLog::read(name, log.as_bytes()).unwrap();
        while let Some(game) = games.next_traced(|sentence| told.push(sentence.to_owned())) {
            game.unwrap();
        }
        assert_eq!(told, sample(&format!("playthroughs/{name}.txt")).lines().collect::<Vec<_>>());
    }
}

/// Each line has a game that was saved within a script, and how its next turns go with the last legal actions.
#[test]
fn saved_games_and_logs_with_counters_open() {
    for line in sample("counters/saved-games.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let mut game = brownopoly::Game::restore(case["saved"].as_str().unwrap()).unwrap();
        let options = Vec::from_iter(game.table().options().into_iter().map(|it| it.text));
        assert_eq!(serde_json::json!(options), case["options"]);
        for _ in 0..12 {
            let Some(action) = game.table().legal_actions().pop() else { break };
            game.act(&action).unwrap();
        }
        let players = game.table().players().iter().enumerate();
        let ends = players.map(|(seat, it)| {
            (
                it.square(),
                it.cash(),
                Vec::from_iter(game.table().counters(Some(seat)).iter().map(|it| it.value)),
            )
        });
        assert_eq!(serde_json::json!(Vec::from_iter(ends)), case["ends"]);
    }
    let log = sample("counters/game-log.jsonl");
    assert_eq!(GameLog::read("log", log.as_bytes()).unwrap().map(Result::unwrap).count(), 1);
}

/// In both logs a player with 1,000 and a mortgaged Boardwalk pays 10% of their worth.
#[test]
fn each_log_format_keeps_its_own_worth_of_a_mortgaged_deed() {
    for (file, format, tax) in
        [("release-1/mortgaged-worth.jsonl", 1, 120), ("game-log-2.jsonl", 2, 140)]
    {
        let (log, mut told) = (sample(file), String::new());
        let mut games = GameLog::read(file, log.as_bytes()).unwrap();
        games.next_traced(|sentence| told.push_str(sentence)).unwrap().unwrap();
        assert_mentions(told, &[&format!("pays ${tax}")]);
        let other =
            log.replacen(&format!("\"format\":{format}"), &format!("\"format\":{}", 3 - format), 1);
        assert!(GameLog::read(file, other.as_bytes()).unwrap().next().unwrap().is_err());
    }
}
