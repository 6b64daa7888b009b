//! Effects with `reverse_order`, worked out by hand.

use brownopoly::{Action, Bot, EnvBuilder, Game, Position, ReachQuery, Rules, Table};

use crate::{assert_close, assert_mentions, replay, rules};

const RING: &str = "dice = '1d1'\nplayers = 3\nsize = 10\nsquares = [{}, { reverse_order = true }]";

/// The squares of three players after these throws of one die.
fn after(more: &str, throws: &str) -> Vec<usize> {
    let ring = rules(&format!("dice = '1d6'\nplayers = 3\nsize = 20\n{more}"));
    let log = format!("1 {} {throws}", throws.split(' ').count());
    replay(&ring, log.as_bytes()).unwrap()[0].players.iter().map(|it| it.square).collect()
}

/// The squares at the end of a game that is saved and opened again at every decision.
fn played_out(table: Table) -> Vec<usize> {
    let mut game = Game::at(table, 1).unwrap();
    while game.table().decision().is_some() {
        game = Game::restore(&game.save()).unwrap();
        game.act(&Action::Done).unwrap();
    }
    game.table().players().iter().map(|player| player.square()).collect()
}

fn without_reversal() -> Rules {
    rules(&RING.replace("true", "false"))
}

#[test]
fn the_turns_go_the_other_way_until_the_next_reversal() {
    let board = "squares = [{ at = 2, reverse_order = true }]";
    assert_eq!(after(board, "2 1 3 4"), [6, 3, 1]);
    assert_eq!(after(board, "2 2 3 4"), [5, 4, 2]);
    let card = "squares = [{ at = 2, draw = 'd' }]\ndecks.d.cards = [{ reverse_order = true }]";
    assert_eq!(after(card, "2 1 3 4"), [6, 3, 1]);
}

#[test]
fn the_mover_finishes_the_turn_in_which_two_reversals_cancel_out() {
    let board = "squares = [{ at = 2, reverse_order = true, roll_again = true }, \
        { at = 4, reverse_order = true }]";
    assert_eq!(after(board, "2 1 5"), [3, 0, 5]);
    assert_eq!(after(board, "2 2 5"), [4, 5, 0]);
}

#[test]
fn of_equals_a_swap_takes_the_next_in_the_new_order() {
    let board =
        "start = [0, 9, 9]\nsquares = [{ at = 2, reverse_order = true, swap_with = 'leader' }]";
    assert_eq!(after(board, "2"), [9, 9, 2]);
}

#[test]
fn the_solver_follows_the_order() {
    // Whoever rolls second wins, and that is the third seat if the first throws a 1.
    let race = rules(
        "dice = '1d2'\nend = 'overshoot'\nstart = [0, 2, 2]\n\
         squares = [{}, { reverse_order = true }, {}, {}]",
    );
    assert_close(&ReachQuery::new(&race).solve().unwrap().seat_wins, &[0.0, 0.5, 0.5], 1e-12);
}

#[test]
fn a_round_has_a_turn_for_each_player_whoever_gets_them() {
    // The turns go to players 1, 3 and 1, and then to 2, 1 and 3.
    let opening = |rounds| Table::opening(&rules(RING), 3, rounds, None).unwrap();
    assert_eq!(played_out(opening(1)), [2, 0, 1]);
    assert_eq!(played_out(opening(2)), [3, 1, 2]);
}

#[test]
fn a_position_gives_the_direction() {
    let text =
        format!("reversed = true\nturns_played = 1\n{}", "[[players]]\nsquare = 3\n".repeat(3));
    let position = Position::read("position", text.as_bytes()).unwrap();
    let opening = |rules: &Rules| Table::opening(rules, 3, 1, Some(&position));
    assert_eq!(played_out(opening(&rules(RING)).unwrap()), [4, 3, 4]);
    assert_mentions(opening(&without_reversal()).err().unwrap(), &["cannot happen"]);
}

#[test]
fn a_policy_that_never_saw_the_direction_is_refused() {
    let opening = |rules: &Rules| Table::opening(rules, 3, 9, None).unwrap();
    let env = |rules: &Rules| EnvBuilder::new(opening(rules)).build().unwrap();
    let fields = |rules: &Rules| env(rules).fields().iter().any(|it| it == "game.reversed");
    let classic = Rules::preset("classic").unwrap();
    let reversing = crate::preset("classic", &["squares.20.reverse_order=true"]);
    assert_eq!([fields(&classic), fields(&reversing)], [false, true]);

    let game = Game::at(opening(&reversing), 1).unwrap();
    let mut bot = env(&classic).bot(|_: &[f32], _: &[bool]| Ok(0), 1);
    let refusal = bot.decide(game.table(), game.table().decision().unwrap()).unwrap_err();
    assert_mentions(refusal, &["another board"]);
}

/// A ring on which every throw is a 1, with these keys on square 1.
fn ring(square: &str) -> Rules {
    rules(&format!("dice = '1d1'\nsize = 20\nmoney.start = 100\nsquares = [{{}}, {{ {square} }}]"))
}

/// Four players, of whom only the first is about to reach square 1.
fn position(head: &str) -> Position {
    let text = format!("{head}\n[[players]]\n{}", "[[players]]\nsquare = 5\n".repeat(3));
    Position::read("position", text.as_bytes()).unwrap()
}

fn game(rules: &Rules, head: &str) -> Game {
    Game::at(Table::opening(rules, 4, 9, Some(&position(head))).unwrap(), 1).unwrap()
}

/// Lets so many turns pass, and gives the mover and the round after each.
fn turns(game: &mut Game, count: usize) -> Vec<(usize, u32)> {
    let turn = |_| {
        let mover = game.table().mover();
        while game.table().mover() == mover {
            game.act(&Action::Done).unwrap();
        }
        (game.table().mover(), game.table().round())
    };
    (0..count).map(turn).collect()
}

#[test]
fn a_turn_is_missed_from_either_side() {
    let board = "squares = [{ at = 1, miss_turns = 1 }, { at = 2, reverse_order = true }]";
    assert_eq!(after(board, "1 2 3 4 6"), [7, 6, 3]);
}

#[test]
fn a_card_that_jails_still_reverses() {
    let board = "jail.square = 10\nsquares = [{ at = 2, draw = 'a' }]
        decks.a.cards = [{ reverse_order = true, go_to_jail = true }]";
    assert_eq!(after(board, "2 3"), [10, 0, 3]);
}

#[test]
fn a_bankrupt_mover_still_reverses_and_is_passed_over() {
    let mut game = game(&ring("reverse_order = true, pay = 500"), "");
    assert!(turns(&mut game, 4).iter().map(|turn| turn.0).eq([3, 2, 1, 3]));
}

#[test]
fn of_equally_poor_players_the_next_in_the_new_order_is_paid() {
    let mut game = game(&ring("reverse_order = true, pay = 30, pay_to = 'poorest'"), "");
    turns(&mut game, 1);
    assert!(game.table().players().iter().map(|it| it.cash()).eq([70, 100, 100, 130]));
}

#[test]
fn a_position_says_how_far_the_round_has_come() {
    let board = ring("reverse_order = true");
    let mut game = game(&board, "to_move = 3\nreversed = true\nturns_played = 3");
    assert_eq!(turns(&mut game, 2), [(1, 2), (0, 2)]);
    let too_many = Table::opening(&board, 4, 9, Some(&position("turns_played = 4")));
    assert_mentions(too_many.unwrap_err(), &["over after 4 turns"]);
}
