//! Games at one screen: their questions, their advice, and saving them.

use brownopoly::{Action, Question};
use brownopoly_app::{Attachments, Move, Session};
use serde_json::{Value, json};

use super::{ask_with, session, source};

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
    // Only the table as it stands is left to show.
    let (seat, table) = (&json!(game.view())["scenes"][0]["seat"], &views[40]["table"]);
    views[40]["scenes"] = json!([{ "seat": seat, "sight": null, "line": null, "table": table }]);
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
