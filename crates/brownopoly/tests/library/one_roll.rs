//! Each clause of "One roll" and of the effects in docs/reference/rules.md, worked out by hand.
//!
//! The contest's board has 24 squares: Jail on 6, a $42 tax on 12 and Go to Jail on 18.

use brownopoly::{Referee, Rules};
use proptest::prelude::*;

use crate::boards::{boards, seeded};
use crate::race_oracle::Race;
use crate::{assert_mentions, preset, replay_for_the_bank as replay, rules};

/// Each player's cash, square and whether they are jailed, after rolls written like "4 4, 1 3".
fn after(rules: &Rules, rolls: &str) -> Vec<(i128, usize, bool)> {
    let log = format!("1 {} {rolls}", rolls.split(',').count());
    let games = replay(rules, log.as_bytes()).unwrap();
    games[0].players.iter().map(|player| (player.cash, player.square, player.in_jail)).collect()
}

fn contest(overrides: &[&str], rolls: &str) -> Vec<(i128, usize, bool)> {
    after(&preset("brownopoly", overrides), rolls)
}

/// The cash and square of a lone player on ten squares, with $100, a salary of $10 and one die.
fn alone(more: &str, rolls: &str) -> (i128, usize) {
    let base = "dice = [[0, 1, 2, 3, 4, 9, 25]]\nplayers = 1\nsize = 10\nmoney.start = 100\nmoney.salary = 10";
    let (cash, square, _) = after(&rules(&format!("{base}\n{more}")), rolls)[0];
    (cash, square)
}

const WAITING: (i128, usize, bool) = (1500, 0, false);
/// Player 1 goes by 8 to Go to Jail, and player 2 to square 3.
const JAILED: &str = "4 4, 4 6, 1 2";

#[test]
fn a_prisoner_who_pays_does_so_before_the_next_roll_and_is_then_free() {
    let pay = ["jail.leave=pay"];
    assert_eq!(contest(&pay, JAILED)[0], (1500, 6, true));
    // The double earns another roll, as it would for any free player.
    assert_eq!(
        contest(&pay, &format!("{JAILED}, 1 1, 1 2")),
        [(1458, 11, false), (1500, 3, false)]
    );
}

#[test]
fn a_double_frees_a_prisoner_without_a_fine_or_another_roll() {
    assert_eq!(contest(&[], &format!("{JAILED}, 2 2, 1 3")), [(1500, 10, false), (1500, 7, false)]);
}

#[test]
fn a_prisoner_stays_until_the_last_attempt_and_then_pays_and_moves() {
    let two_misses = format!("{JAILED}, 1 2, 1 3, 1 2, 1 2");
    assert_eq!(contest(&[], &two_misses)[0], (1500, 6, true));
    // Six squares on is the tax.
    assert_eq!(contest(&[], &format!("{two_misses}, 2 4"))[0], (1416, 12, false));
    assert_eq!(contest(&[], &format!("{two_misses}, 2 2"))[0], (1500, 10, false));
    assert_eq!(contest(&["jail.attempts=1"], &format!("{JAILED}, 1 2"))[0], (1458, 9, false));
}

#[test]
fn a_double_out_of_jail_starts_no_run() {
    assert_eq!(contest(&[], &format!("{JAILED}, 2 2, 1 3, 2 2, 1 1"))[0], (1500, 16, false));
}

#[test]
fn a_double_out_of_jail_can_lead_straight_back_with_fresh_attempts() {
    let rolls = format!("{JAILED}, 1 2, 1 3, 6 6, 1 2, 1 2, 1 2, 1 2");
    assert_eq!(contest(&[], &rolls)[0], (1500, 6, true));
}

#[test]
fn the_third_double_jails_without_moving_and_ends_the_turn() {
    // Moving 4 from 20 would have paid a salary.
    assert_eq!(contest(&[], "5 5, 5 5, 2 2, 1 2"), [(1500, 6, true), (1500, 3, false)]);
    let soft = ["jail.leave=pay", "jail.ends_turn=false"];
    let rolls = "5 5, 5 5, 2 2, 1 2, 1 1, 1 1";
    assert_eq!(contest(&soft, rolls), [(1458, 10, false), (1500, 3, false)]);
}

#[test]
fn any_other_throw_ends_the_run() {
    assert_eq!(contest(&[], "1 1, 1 1, 1 2, 1 2, 1 1")[0], (1500, 9, false));
}

#[test]
fn without_another_roll_the_run_carries_into_the_players_next_turn() {
    let rolls = "1 1, 2 2, 1 1, 1 2, 1 1";
    assert_eq!(contest(&["doubles.roll_again=false"], rolls), [(1500, 6, true), (1500, 7, false)]);
}

#[test]
fn a_double_needs_two_or_more_dice_all_alike() {
    assert_eq!(contest(&["dice=3d6"], "1 1 2, 1 1 1, 1 1 2"), [(1500, 4, false), (1500, 7, false)]);
    assert_eq!(contest(&["dice=1d6"], "2, 2"), [(1500, 2, false); 2]);
}

#[test]
fn salary_is_paid_each_time_square_0_is_reached_or_passed() {
    assert_eq!(alone("squares = []", "9, 1"), (110, 0));
    assert_eq!(alone("squares = []", "9, 1, 3"), (110, 3));
    assert_eq!(alone("squares = []", "9, 25"), (130, 4));
}

#[test]
fn a_throw_of_0_arrives_again_without_salary() {
    assert_eq!(alone("squares = [{ pay = 7 }]", "0, 0"), (86, 0));
}

#[test]
fn being_jailed_by_a_square_ends_the_turn_and_the_run() {
    let rolls = "4 4, 5 5, 1 1";
    assert_eq!(contest(&[], rolls), [(1500, 6, true), (1500, 2, false)]);
    assert_eq!(contest(&["jail.leave=pay"], "4 4, 5 5, 1 2, 1 1")[0], (1458, 8, false));
    // Where it does not, player 1 pays, throws a third double and is jailed again.
    assert_eq!(
        contest(&["jail.leave=pay", "jail.ends_turn=false"], rolls),
        [(1458, 6, true), WAITING]
    );
}

#[test]
fn the_turn_goes_on_only_after_a_double_with_roll_again() {
    assert_eq!(contest(&[], "1 1, 1 2"), [(1500, 5, false), WAITING]);
    assert_eq!(
        contest(&["doubles.roll_again=false"], "1 1, 1 2"),
        [(1500, 2, false), (1500, 3, false)]
    );
    let squares = contest(&["players=3"], "1 2, 1 3, 1 4, 1 3").into_iter().map(|player| player.1);
    assert!(squares.eq([7, 4, 5]));
}

#[test]
fn only_moves_forwards_earn_salary() {
    let on_two = |effect: &str| {
        alone(&format!("squares = [{{ at = 2, {effect} }}, {{ group = 'g' }}]"), "2")
    };
    assert_eq!(on_two("advance_to = 1"), (110, 1));
    assert_eq!(on_two("advance_to = 5"), (100, 5));
    assert_eq!(on_two("jump_to = 1"), (100, 1));
    assert_eq!(on_two("move_by = 8"), (110, 0));
    assert_eq!(on_two("move_by = -2"), (100, 0));
    assert_eq!(on_two("move_by = -3"), (100, 9));
    assert_eq!(on_two("advance_to_next = 'g'"), (100, 3));
    assert_eq!(alone("squares = [{ group = 'g' }, { advance_to_next = 'g' }]", "1"), (110, 0));
}

#[test]
fn the_jail_squares_effects_meet_visitors_but_not_prisoners() {
    let board = "jail.square = 1\nsquares = [{ at = 1, pay = 5 }, { go_to_jail = true }]";
    assert_eq!([alone(board, "1"), alone(board, "2")], [(95, 1), (100, 1)]);
}

#[test]
fn effects_chain_and_each_payment_is_held_within_the_bounds() {
    // 100 − 150 is held at 0, the salary makes 10, and 500 more is held at 200.
    let board =
        "money.min = 0\nsquares = [{ at = 1, collect = 500 }, { pay = 150, advance_to = 1 }]";
    assert_eq!(alone(board, "2"), (510, 1));
    assert_eq!(alone(&format!("money.max = 200\n{board}"), "2"), (200, 1));
}

#[test]
fn advancing_to_ones_own_square_is_a_lap_and_an_arrival() {
    let board = "squares = [{ at = 2, pay = 1, draw = 'd' }]\n\
                 decks.d = { order = 'cycle', cards = [{ advance_to = 2, copies = 2 }, {}] }";
    assert_eq!(alone(board, "2"), (117, 2));
}

#[test]
fn the_three_ends_of_a_race() {
    let race = |end: &str, rolls| {
        alone(&format!("end = '{end}'\nsquares = [{{ at = 8, pay = 1 }}]"), rolls)
    };
    assert_eq!(race("exact", "4, 4, 3"), (99, 8), "a blocked move has no effects");
    assert_eq!(race("overshoot", "4, 4, 3"), (99, 9));
    assert_eq!(race("bounce", "4, 4, 2"), (98, 8));
    assert_eq!(race("bounce", "25"), (100, 0));
    assert_eq!(alone("end = 'exact'\nsquares = [{ at = 2, move_by = 8 }]", "2"), (100, 2));
    assert_eq!(alone("end = 'exact'\nsquares = [{ at = 2, move_by = -8 }]", "2"), (100, 0));
}

#[test]
fn a_race_ends_when_it_is_won() {
    let race = rules("dice = '1d3'\nsize = 4\nend = 'exact'\nsquares = []");
    let game = &replay(&race, b"1 3  1 3 2").unwrap()[0];
    assert_eq!((game.winner, game.unplayed_rolls, game.players[0].square), (Some(1), 1, 1));
}

#[test]
fn players_share_a_deck_that_starts_afresh_in_each_game() {
    let board = rules(
        "dice = '1d1'\nsquares = [{ draw = 'd' }]\n\
         decks.d = { order = 'cycle', cards = [{ collect = 1 }, { collect = 10 }, { collect = 100 }] }",
    );
    for game in replay(&board, b"2  4 1 1 1 1  4 1 1 1 1").unwrap() {
        assert_eq!([game.players[0].cash, game.players[1].cash], [101, 11]);
    }
}

#[test]
fn each_order_deals_as_it_says() {
    // Each of 12 players draws once, so their cash spells out the deal of the 4 cards.
    let deals = |order: &str| -> Vec<Vec<i128>> {
        let cards = "[{ collect = 1 }, { collect = 2 }, { collect = 3 }, { collect = 4 }]";
        let board = rules(&format!(
            "dice = '1d1'\nplayers = 12\nsquares = [{{ draw = 'd' }}]\ndecks.d = {{ order = '{order}', cards = {cards} }}"
        ));
        let log = format!("400 {}", format!("12 {}", "1 ".repeat(12)).repeat(400));
        let games = replay(&board, log.as_bytes()).unwrap();
        games.iter().map(|game| game.players.iter().map(|player| player.cash).collect()).collect()
    };
    let is_whole =
        |deal: &Vec<i128>| deal.chunks(4).all(|round| (1..=4).all(|card| round.contains(&card)));
    let repeats = |deal: &Vec<i128>| deal[..8] == deal[4..];
    for (order, whole, repeating) in
        [("random", false, false), ("shuffle", true, true), ("reshuffle", true, false)]
    {
        let deals = deals(order);
        assert_eq!(
            (deals.iter().all(is_whole), deals.iter().all(repeats)),
            (whole, repeating),
            "{order}"
        );
        let openings: std::collections::BTreeSet<_> = deals.iter().map(|deal| &deal[..4]).collect();
        assert!(openings.len() >= 24, "{order} reaches every permutation");
    }
}

#[test]
fn ordered_decks_that_loop_stop_the_run() {
    // Going back from Left would be a way out, but that card always comes up on Right.
    let board = rules(
        "dice = '1d1'\nplayers = 1\nsquares = [{}, { name = 'Left', draw = 'd' }, { name = 'Right', draw = 'd' }]\n\
         decks.d = { order = 'cycle', cards = [{ move_by = 1 }, { move_by = -1 }] }",
    );
    assert_mentions(
        replay(&board, b"1 1 1").unwrap_err(),
        &["game 1, roll 1", "Left (1) and Right (2)", "same places"],
    );
    assert_mentions(
        brownopoly::OddsQuery::new(&board).solve().unwrap_err(),
        &["Left (1) and Right (2)"],
    );
    assert_mentions(
        brownopoly::Simulation::new(&board).run().unwrap_err(),
        &["Left (1) and Right (2)"],
    );
}

#[test]
fn the_trace_tells_every_payment() {
    let rules = preset("brownopoly", &["jail.leave=pay", "money.start=50"]);
    let mut games = Referee::new(&rules).read("log", "1 4  4 4 4 6 1 2 3 3".as_bytes()).unwrap();
    let mut lines = Vec::new();
    assert!(games.next_traced(|line| lines.push(line.to_owned())).unwrap().unwrap().touched_bound);
    assert_eq!(
        lines[3],
        "Roll 4: Player 1 pays the $42 fine (now $8), leaves jail, throws 3 and 3 (a double), \
         moves from Jail (6) to Tax (12), pays $42 (held at $0), rolls again."
    );
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_referee_agrees_with_the_oracle(board in boards("cycle"), picks in prop::collection::vec(0..1000usize, 1..60)) {
        let throws = board.all_throws();
        let (mut race, mut log, mut ends) = (Race::new(&board), Vec::new(), true);
        for faces in picks.iter().map(|pick| &throws[pick % throws.len()]) {
            let Some(roller) = race.roller() else { break };
            log.push(faces.iter().map(|face| format!("{face} ")).collect::<String>());
            let Some((player, _)) = board.roll_of(roller, faces).pop_first() else {
                ends = false;
                break;
            };
            race = race.after(&board, player);
        }
        if ends {
            let expected = race.players.iter().map(|p| (p.cash.into(), p.square as usize, p.jailed.is_some()));
            prop_assert_eq!(after(&board.rules(), &log.join(",")), expected.collect::<Vec<_>>());
        } else {
            let log = format!("1 {} {}", log.len(), log.concat());
            assert_mentions(replay(&board.rules(), log.as_bytes()).unwrap_err(), &["never comes to rest"]);
        }
    }
}
