//! A game that is saved and restored goes on as if it had not been.

use brownopoly::{Action, Bundle, Game, Position, Question, Table};
use serde_json::{Value, json};

use crate::{assert_mentions, preset, sample};

/// Some legal action, chosen by the step's number, and now and then an offer.
fn some_action(table: &Table, step: usize) -> Action {
    let decision = table.decision().unwrap();
    let seat = decision.seat;
    let to = (seat + 1) % table.players().len();
    let may_offer = table.players()[seat].cash() > 0 && !table.players()[to].is_bankrupt();
    let wanted = table.deeds().find(|deed| deed.owner == Some(to) && deed.group == "railway");
    if let (Question::Manage, Some(deed), true, 0) =
        (decision.question, wanted, may_offer, step % 31)
    {
        return Action::offer(to, Bundle::new(1, [], 0), Bundle::new(0, [deed.square], 0));
    }
    let legal = table.legal_actions();
    legal[step * step % 7 % legal.len()].clone()
}

fn game_with_few_houses(seed: u64) -> Game {
    let rules = preset("classic-pre2008", &["buildings.houses=3", "house_rules.jackpot=true"]);
    let position =
        "[[players]]\ndeeds = [1, 3, 5]\n[[players]]\ndeeds = [6, 8, 9, 15]\n[[players]]";
    let position = Position::read("position", position.as_bytes()).unwrap();
    Game::at(Table::opening(&rules, 3, 40, Some(&position)).unwrap(), seed).unwrap()
}

#[test]
fn a_game_survives_a_round_trip_at_every_decision() {
    let mut questions = std::collections::HashSet::new();
    for seed in 0..3 {
        let mut game = game_with_few_houses(seed);
        for step in 0..400 {
            let mut twin = Game::restore(&game.save()).unwrap_or_else(|error| panic!("{error}"));
            assert_eq!(twin.table().decision(), game.table().decision());
            assert_eq!(twin.table().legal_actions(), game.table().legal_actions());
            let Some(decision) = game.table().decision() else { break };
            questions.insert(std::mem::discriminant(&decision.question));
            let action = some_action(game.table(), step);
            assert_eq!(game.act(&action).is_ok(), twin.act(&action).is_ok());
            assert!(twin.save() == game.save(), "seed {seed}, step {step}: {action:?}");
        }
    }
    assert!(questions.len() >= 7, "{questions:?}");
}

#[test]
fn a_saved_table_gives_away_no_dice_and_no_cards() {
    let [first, second] = [1, 2].map(game_with_few_houses);
    assert!(first.save() != second.save());
    assert_eq!(first.table().save(), second.table().save());
    assert_mentions(Game::restore(&first.table().save()).unwrap_err(), &["only a table"]);
}

/// The path of every number in a JSON value.
fn numbers(value: &Value, path: String) -> Vec<String> {
    let below = |key: &dyn std::fmt::Display, item| numbers(item, format!("{path}/{key}"));
    match value {
        Value::Number(_) => vec![path],
        Value::Array(items) => {
            items.iter().enumerate().flat_map(|(at, item)| below(&at, item)).collect()
        }
        Value::Object(keys) => keys.iter().flat_map(|(key, item)| below(key, item)).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn a_damaged_game_is_refused_or_plays_on() {
    let saved: Value = serde_json::from_str(&sample("game-1.json")).unwrap();
    let mut refused = 0;
    for path in numbers(&saved, String::new()) {
        for wrong in [json!(0), json!(200), json!(u32::MAX), json!(i64::MAX), json!(i64::MIN)] {
            let mut damaged = saved.clone();
            *damaged.pointer_mut(&path).unwrap() = wrong;
            let Ok(mut game) = Game::restore(&damaged.to_string()) else {
                refused += 1;
                continue;
            };
            for step in 0..40 {
                if game.table().decision().is_some() {
                    let _ = game.act(&some_action(game.table(), step));
                }
            }
        }
    }
    assert!(refused > 100);
    assert_mentions(Game::restore(r#"{"format": 2}"#).unwrap_err(), &["Upgrade"]);
}
