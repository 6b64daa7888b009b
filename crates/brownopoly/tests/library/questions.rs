//! `--after`, `reach`, `cash` and `export`, against brute force and by hand.

use brownopoly::{CashQuery, ErrorKind, Export, Hint, OddsQuery, Per, ReachQuery, Rules};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::boards::{Board, MOST_CASH, Move, RaceRules, boards, lone_boards, seeded};
use crate::odds::{per_roll, shares};
use crate::oracle::{Player, Spread, limit};
use crate::race_oracle::Race;
use crate::{assert_close, assert_mentions, preset, rules};

/// Boards on which every roll and every turn ends.
fn playable(order: &'static str) -> impl Strategy<Value = Board> {
    lone_boards(order).prop_filter("something is endless", |board| {
        board.long_run().is_some_and(|(_, turns, _)| turns.iter().all(|share| share.is_finite()))
    })
}

/// One more roll, or turn, for all players but those who `stay`.
fn step(
    board: &Board,
    per: Per,
    from: Spread<Player>,
    stays: &dyn Fn(&Player) -> bool,
) -> Spread<Player> {
    let (mut rolling, mut done) = (from, Spread::new());
    while rolling.values().sum::<f64>() > 1e-16 {
        for (player, chance) in std::mem::take(&mut rolling) {
            let outcomes = if stays(&player) {
                Spread::from([(player, 1.0)])
            } else if per == Per::Turn && player.turns_to_miss > 0 {
                Spread::from([(Player { turns_to_miss: player.turns_to_miss - 1, ..player }, 1.0)])
            } else {
                board.roll(player).unwrap()
            };
            for (next, share) in outcomes {
                let goes_on = per == Per::Turn && next.goes_again && !stays(&next);
                *(if goes_on { &mut rolling } else { &mut done }).entry(next).or_default() +=
                    chance * share;
            }
        }
    }
    done
}

fn after(board: &Board, per: Per, steps: u64) -> Spread<Player> {
    let start = Spread::from([(board.player(0), 1.0)]);
    (0..steps).fold(start, |now, _| step(board, per, now, &|player| board.is_finish(player.square)))
}

/// Every way that a game can stand after so many rolls by all players.
fn games_after(board: &Board, rolls: u64) -> Spread<Race> {
    let mut games = Spread::from([(Race::new(board), 1.0)]);
    for _ in 0..rolls {
        for (game, chance) in std::mem::take(&mut games) {
            let Some(roller) = game.roller() else {
                *games.entry(game).or_default() += chance;
                continue;
            };
            for (player, share) in board.roll(roller).unwrap() {
                *games.entry(game.after(board, player)).or_default() += chance * share;
            }
        }
    }
    games
}

fn totals(size: i64, cases: impl IntoIterator<Item = (i64, f64)>) -> Vec<f64> {
    let mut totals = vec![0.0; size as usize];
    cases.into_iter().for_each(|(at, chance)| totals[at as usize] += chance);
    totals
}

fn by_cash(cash: &brownopoly::Cash) -> Vec<f64> {
    totals(MOST_CASH + 1, cash.distribution.iter().map(|amount| (amount.cash, amount.probability)))
}

proptest! {
    #![proptest_config(seeded(240))]

    #[test]
    fn after_and_cash_by_turns(board in prop_oneof![playable("random"), playable("cycle")], steps in 0..4u64) {
        let rules = board.rules();
        for per in [Per::Roll, Per::Turn] {
            let cases = after(&board, per, steps);
            let squares = totals(board.last() + 1, cases.iter().map(|(player, &p)| (player.square, p)));
            for fractions in [false, true] {
                let odds = OddsQuery::new(&rules).per(per).after(steps).fractions(fractions).solve().unwrap();
                assert_close(&shares(&odds), &squares, 1e-12);
            }
            if per == Per::Turn {
                let cash = CashQuery::after_turns(&rules, steps).solve().unwrap();
                let expected = totals(MOST_CASH + 1, cases.iter().map(|(player, &p)| (player.cash, p)));
                assert_close(&by_cash(&cash), &expected, 1e-12);
            }
        }
    }

    #[test]
    fn cash_after_rolls_by_all_players(board in boards("random"), rolls in 0..5u64) {
        let race = RaceRules { meeting: "share", holds: Vec::new(), ..board.race.clone() };
        let board = Board { race, ..board.without_choices() };
        let Ok(rules) = Rules::from_toml(&board.to_toml()) else { return Ok(()) };
        let games = games_after(&board, rolls);
        let cash = CashQuery::after_rolls(&rules, rolls).solve().unwrap();
        let first = games.iter().map(|(Race { players, .. }, &chance)| (players[0].cash, chance));
        assert_close(&by_cash(&cash), &totals(MOST_CASH + 1, first), 1e-12);
        let leaders = games.iter().filter_map(|(Race { players, .. }, &chance)| {
            let rivals = |seat: &usize| players.iter().filter(|other| other.cash >= players[*seat].cash).count();
            Some(((0..players.len()).find(|seat| rivals(seat) == 1)? as i64, chance))
        });
        assert_close(&cash.seat_ahead, &totals(board.players as i64, leaders), 1e-12);
    }

    #[test]
    fn reach(board in prop_oneof![playable("random"), playable("cycle")], goal in 0..10i64) {
        let goal = goal % (board.last() + 1);
        let rules = board.rules();
        // On a square where no token can rest, the question is another.
        prop_assume!(board.squares[goal as usize].movement == Move::Stay || board.is_finish(goal));
        let reach = ReachQuery::new(&rules).to(goal as usize).fractions(true).solve().unwrap();

        // State 0 is the start. It may stand on the goal, so the first roll is always made.
        let (states, mut rows) = board.chain(board.player(0)).unwrap();
        let first = rows[0].clone();
        for (at, state) in states.iter().enumerate() {
            if state.square == goal || board.is_finish(state.square) {
                rows[at] = (0..states.len()).map(|to| f64::from(to == at)).collect();
            }
        }
        let advance = |now: &[f64], rows: &[Vec<f64>]| -> Vec<f64> {
            (0..now.len()).map(|to| now.iter().zip(rows).map(|(share, row)| share * row[to]).sum()).collect()
        };
        let on_goal = |now: &[f64]| -> f64 { now.iter().zip(&states).filter(|(_, s)| s.square == goal).map(|(p, _)| p).sum() };
        assert_close(&[reach.probability], &[on_goal(&advance(&first, &limit(rows.clone())))], 1e-12);
        let (Some(rolls), Some(turns)) = (&reach.rolls, &reach.turns) else { return Ok(()) };
        prop_assert_eq!(reach.mean_rolls.is_some(), reach.probability_fraction.unwrap() == "1/1");

        let (mut now, mut before) = (first, 0.0);
        for &chance in rolls.distribution.iter().skip(1).take(50) {
            assert_close(&[chance], &[on_goal(&now) - before], 1e-12);
            (before, now) = (on_goal(&now), advance(&now, &rows));
        }
        let stays = |player: &Player| player.square == goal || board.is_finish(player.square);
        let (again, ended): (Spread<_>, Spread<_>) = board.roll(board.player(0)).unwrap().into_iter().partition(|(p, _)| p.goes_again);
        let one_turn = step(&board, Per::Turn, again, &stays).into_iter().chain(ended);
        assert_close(&turns.distribution[1..2], &[one_turn.filter(|(p, _)| p.square == goal).map(|(_, p)| p).sum()], 1e-12);

        // The moments are solved for, and the distribution is stepped through.
        for waiting in [rolls, turns].into_iter().filter(|waiting| waiting.left_over < 1e-13) {
            let moment = |power| (0..).zip(&waiting.distribution).map(|(n, p)| f64::from(n).powi(power) * p).sum::<f64>() / reach.probability;
            let found = [waiting.mean / moment(1), (waiting.deviation.powi(2) + waiting.mean.powi(2)) / moment(2)];
            assert_close(&found, &[1.0, 1.0], 1e-9);
        }
    }
}

#[test]
fn where_tokens_meet_the_cash_of_played_games_agrees_with_the_oracle() {
    let mut runner = TestRunner::new(seeded(0));
    let mut played = 0;
    while played < 6 {
        let board = boards("random").new_tree(&mut runner).unwrap().current().without_choices();
        let meets = board.players > 1 && board.race.meeting != "share";
        let (true, Ok(rules)) = (meets, Rules::from_toml(&board.to_toml())) else { continue };
        let mean =
            games_after(&board, 5).into_iter().map(|(game, p)| game.players[0].cash as f64 * p);
        let cash = CashQuery::after_rolls(&rules, 5).solve().unwrap();
        assert_close(&[cash.mean], &[mean.sum()], 0.06 * cash.deviation + 1e-6);
        played += usize::from(cash.games.is_some());
    }
}

#[test]
fn a_coin_race_by_hand() {
    // Each turn finishes with chance 1/2, so three seats win in the ratio 4 : 2 : 1.
    let race = rules("dice = [[0, 1]]\nplayers = 3\nsize = 2\nend = 'exact'\nsquares = []");
    let reach = ReachQuery::new(&race).solve().unwrap();
    assert_close(&reach.seat_wins, &[4.0 / 7.0, 2.0 / 7.0, 1.0 / 7.0], 1e-14);
    let rolls = reach.rolls.unwrap();
    assert_close(&[rolls.mean, rolls.deviation], &[2.0, 2f64.sqrt()], 1e-14);
    assert!(rolls.quantiles.iter().map(|quantile| quantile.within).eq([1, 1, 1, 1, 2, 4, 5, 7]));
}

#[test]
fn a_goal_that_may_be_passed_has_a_chance_and_no_mean() {
    let race = rules("dice = '1d2'\nsize = 4\nend = 'overshoot'\nsquares = []");
    let reach = ReachQuery::new(&race).to(2).fractions(true).solve().unwrap();
    assert_eq!((reach.probability_fraction.as_deref(), reach.mean_rolls), (Some("3/4"), None));
    assert_eq!(ReachQuery::new(&race).from(2).to(1).solve().unwrap().probability, 0.0);
    let no_goal = ReachQuery::new(&preset("euler84", &[])).solve().unwrap_err();
    assert_eq!(no_goal.hints(), [Hint::Give("to")]);
}

#[test]
fn a_very_rare_goal_keeps_its_whole_tail_in_the_mean() {
    // Thirty heads in a row take 2³¹ − 2 tosses.
    let squares = "{ draw = 'coin' },".repeat(30);
    let race = format!(
        "dice = '1d1'\nend = 'exact'\nsquares = [{{}}, {squares}]\ndecks.coin.cards = [{{}}, {{ jump_to = 0 }}]"
    );
    let reach = ReachQuery::new(&rules(&race)).solve().unwrap();
    assert_close(&[reach.mean_rolls.unwrap() / (2f64.powi(31) - 2.0)], &[1.0], 1e-13);
}

#[test]
fn a_long_race_keeps_the_digits_of_its_deviation() {
    // Each of 5,000 squares takes a number of tosses whose variance is 2.
    let race = rules("dice = [[0, 1]]\nsize = 5001\nend = 'exact'\nsquares = []");
    let rolls = ReachQuery::new(&race).solve().unwrap().rolls.unwrap();
    assert_close(&[rolls.mean / 1e4, rolls.deviation / 100.0], &[1.0, 1.0], 1e-12);
}

#[test]
fn after_a_great_many_rolls_comes_the_long_run() {
    let rules = preset("classic", &[]);
    let odds = OddsQuery::new(&rules).from(21).after(1 << 50).solve().unwrap();
    assert_close(&shares(&odds), &per_roll(&rules), 1e-13);
}

#[test]
fn fractions_and_group_totals_by_hand() {
    // Half the rolls from 0 lead to 1, and every roll from 1 leads back.
    let board =
        rules("dice = '1d2'\nsquares = [{ group = 'g' }, { group = 'g' }, { jump_to = 0 }]");
    let odds = OddsQuery::new(&board).fractions(true).solve().unwrap();
    assert!(
        odds.squares
            .iter()
            .map(|square| square.fraction.as_deref().unwrap())
            .eq(["2/3", "1/3", "0/1"])
    );
    assert_eq!(odds.groups[0].fraction.as_deref(), Some("1/1"));
}

#[test]
fn a_change_is_shown_square_by_square() {
    let [four, five] =
        [4, 5].map(|size| rules(&format!("dice = '1d2'\nsize = {size}\nsquares = []")));
    let changes = OddsQuery::new(&four).against(&five).solve().unwrap().against.unwrap().changes;
    let differences: Vec<f64> = changes.iter().map(|change| change.difference).collect();
    assert_close(&differences, &[0.05, 0.05, 0.05, 0.05, -0.2], 1e-15);
}

#[test]
fn cash_without_bounds_or_end() {
    // Each card pays 1 and draws again, or stops: 1, 2, 3… with chances 1/4, 1/8, 1/16…
    let board = rules(
        "dice = '1d1'\nsquares = [{ draw = 'd' }]\ndecks.d.cards = [{ pay = 1, draw = 'd' }, {}]",
    );
    let cash = CashQuery::after_turns(&board, 3).solve().unwrap();
    assert_close(&[cash.mean, cash.deviation, cash.left_over], &[-3.0, 6f64.sqrt(), 0.0], 1e-12);
    let classic = CashQuery::after_turns(&preset("classic", &[]), 1).solve().unwrap();
    assert_mentions(classic.assumptions.join(";"), &["no deed is sold"]);
}

#[test]
fn questions_that_are_too_large_are_refused() {
    let large = preset("euler84", &["size=3000"]);
    let refusals = [
        OddsQuery::new(&large).fractions(true).solve().err(),
        OddsQuery::new(&large).after(1 << 40).solve().err(),
        CashQuery::after_turns(&large, u64::MAX).solve().err(),
        CashQuery::after_rolls(&large, u64::MAX).solve().err(),
    ];
    assert_eq!(
        refusals.map(|error| error.map(|error| error.kind())),
        [Some(ErrorKind::TooLarge); 4]
    );
}

#[test]
fn exports_of_a_small_chain_by_hand() {
    let board = rules("dice = '1d3'\nsquares = [{ name = 'A' }, { name = \"B\\nC\" }]");
    let prism = Export::Prism.chain(&board).unwrap();
    assert_mentions(
        prism,
        &["[] s=0 -> 1/3:(s'=0)&(square'=0) + 2/3:(s'=1)&(square'=1);", "name=B C\n"],
    );
    let matrix = Export::MatrixMarket.chain(&board).unwrap();
    assert_mentions(matrix, &["% state 2 square=1", "\n2 2 4\n1 1 3.333333333333333e-1\n"]);
}
