//! Squares with `leave_on`, worked out by hand.

use brownopoly::{
    Action, Entrant, Event, Game, OddsQuery, Position, Question, ReachQuery, Referee, Rules, Table,
    Tournament,
};

use crate::odds::shares;
use crate::{assert_close, assert_mentions, preset, replay, rules};

/// Each player's cash, square and whether they are jailed, after rolls written like "4 4, 1 3".
fn after(text: &str, rolls: &str) -> Vec<(i128, usize, bool)> {
    let log = format!("1 {} {rolls}", rolls.split(',').count());
    let games = replay(&rules(text), log.as_bytes()).unwrap();
    games[0].players.iter().map(|player| (player.cash, player.square, player.in_jail)).collect()
}

#[test]
fn only_a_listed_total_moves_the_token_and_a_failure_meets_no_effects() {
    let board = "dice = '1d6'\nplayers = 1\nsize = 20\nmoney.start = 100\n\
        squares = [{ at = 2, pay = 10, leave_on = [6, 1] }]";
    assert_eq!(after(board, "2, 3, 5"), [(90, 2, false)]);
    assert_eq!(after(board, "2, 3, 6"), [(90, 8, false)]);
    assert_eq!(after(board, "2, 1"), [(90, 3, false)]);
    assert_eq!(after(&board.replace("6, 1", ""), "2, 3"), [(90, 5, false)]);

    let board = rules(board);
    let mut games = Referee::new(&board).read("log", &b"1 2  2 3"[..]).unwrap();
    let mut told = String::new();
    games.next_traced(|line| told += line).unwrap().unwrap();
    assert_mentions(told, &["needs a throw of 1 or 6 and stays on"]);
}

#[test]
fn failed_doubles_count_and_a_freed_prisoner_waits_too() {
    let board = "dice = '2d6'\nplayers = 1\nsize = 20\n\
        doubles = { roll_again = true, jail_after = 2 }\njail = { square = 5, leave = 'roll' }\n\
        squares = [{ leave_on = [7] }, { at = 5, leave_on = [4] }]";
    assert_eq!(after(board, "1 1, 2 2"), [(0, 5, true)]);
    assert_eq!(after(board, "1 1, 2 2, 3 3, 1 2"), [(0, 5, false)]);
    assert_eq!(after(board, "1 1, 2 2, 2 2"), [(0, 9, false)]);
}

#[test]
fn the_odds_include_the_failures() {
    // With a, b and c for the squares: b = c / 2 and c = (a + b) / 2.
    let ring = rules("dice = '1d2'\nsize = 3\nsquares = [{ leave_on = [2] }]");
    let odds = shares(&OddsQuery::new(&ring).solve().unwrap());
    assert_close(&odds, &[1.0 / 2.0, 1.0 / 6.0, 1.0 / 3.0], 1e-12);
}

#[test]
fn the_first_six_wins_in_the_solver_and_in_the_whole_game() {
    // The first seat's chance is p = 1/6 + 25/36 p.
    let wins = [6.0 / 11.0, 5.0 / 11.0];
    let race = rules("dice = '1d6'\nend = 'overshoot'\nsquares = [{ leave_on = [6] }, {}]");
    let exact = ReachQuery::new(&race).solve().unwrap();
    assert_close(&[exact.mean_rolls.unwrap()], &[6.0], 1e-9);
    assert_close(&exact.seat_wins, &wins, 1e-6);

    let bots = vec![Entrant::load("trader").unwrap(); 2];
    let played = Tournament::new(&race, &bots).games(10_000).seed(1).run().unwrap();
    assert_close(&Vec::from_iter(played.seats.iter().map(|seat| seat.win_rate)), &wins, 0.025);
}

#[test]
fn a_wait_without_end_is_refused_and_an_idle_one_gets_a_warning() {
    let refusal = |text: &str| Rules::from_toml(text).unwrap_err();
    let squares = "squares = [{ leave_on = [1] }, {}]";
    assert_mentions(refusal(&format!("dice = '2d6'\n{squares}")), &["cannot throw a total of 1"]);
    let cards = "move_with = 'd'\ndecks.d.cards = [{ move_by = 1 }]";
    assert_mentions(refusal(&format!("{cards}\n{squares}")), &["needs dice"]);

    let idle = [
        ("leave_on = [1, 7]", "cannot throw a total of 1"),
        ("leave_on = [7], jump_to = 0", "`leave_on` has no effect"),
        (
            "leave_on = [7], on_throw = [{ faces = [1, 2], move_by = 1 }]",
            "`on_throw` has no effect",
        ),
    ];
    for (keys, warning) in idle {
        let board = rules(&format!("dice = '2d6'\nsquares = [{{}}, {{ {keys} }}]"));
        assert_mentions(&board.warnings()[0], &[warning]);
    }
    let race = |at| {
        rules(&format!(
            "dice = '1d6'\nsize = 8\nend = 'exact'\nsquares = [{{ at = {at}, leave_on = [6] }}]"
        ))
    };
    assert!(race(1).warnings().is_empty());
    assert_mentions(&race(2).warnings()[0], &["can never move on", "pass the finish"]);
}

/// The game after the first throw of a player on a square of the board with the speed die.
fn first_throw(overrides: &[&str], square: usize, seed: u64) -> (Game, Option<&'static str>) {
    let text = format!("[[players]]\nsquare = {square}\n[[players]]");
    let position = Position::read("position", text.as_bytes()).unwrap();
    let table = Table::opening(&preset("classic-speed", overrides), 2, 9, Some(&position));
    let mut game = Game::at(table.unwrap(), seed).unwrap();
    loop {
        game.act(&Action::Done).unwrap();
        let thrown = game.events().find_map(|event| match event {
            Event::Threw { speed_die, .. } => Some(*speed_die),
            _ => None,
        });
        if let Some(face) = thrown {
            return (game, face);
        }
    }
}

#[test]
fn a_waiting_token_throws_without_the_speed_die() {
    let overrides = ["dice=[[1],[2,5]]", "squares.20.leave_on=[6]"];
    let games = Vec::from_iter((0..20).map(|seed| first_throw(&overrides, 20, seed)));
    let square = |game: &Game| game.table().players()[0].square();
    assert!(games.iter().all(|(game, face)| face.is_none() && [20, 26].contains(&square(game))));
    let (game, _) = games.iter().find(|(game, _)| square(game) == 20).unwrap();
    assert_eq!(game.table().mover(), 1);
    let is_told = |event: &Event| matches!(event, Event::Effect { text, .. } if text.starts_with("needs a throw of 6"));
    assert!(game.events().any(is_told));
}

#[test]
fn the_speed_die_moves_no_token_on_from_such_a_square() {
    let mut throws =
        (0..50).map(|seed| first_throw(&["dice=[[1],[2]]", "squares.20.leave_on=[3]"], 17, seed));
    let (game, _) = throws.find(|(_, face)| *face == Some("move_on")).unwrap();
    assert_eq!(game.table().players()[0].square(), 20);
    assert_eq!(game.table().decision().unwrap().question, Question::Manage);
}

#[test]
fn a_special_throw_needs_a_listed_total() {
    let board = "dice = '2d6'\nsize = 20\nplayers = 1\n[[squares]]\nleave_on = [6]
        on_throw = [{ faces = [1, 5], jump_to = 15 }, { faces = [1, 2], jump_to = 12 }]";
    assert_eq!(after(board, "1 2"), [(0, 0, false)]);
    assert_eq!(after(board, "5 1"), [(0, 15, false)]);
}
