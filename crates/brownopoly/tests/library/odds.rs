//! Exact long-run odds.

use brownopoly::{Odds, OddsQuery, Per, Rules};
use proptest::prelude::*;

use crate::boards::{lone_boards, seeded};
use crate::{assert_close, assert_mentions, preset, rules};

pub(crate) fn shares(odds: &Odds) -> Vec<f64> {
    odds.squares.iter().map(|square| square.probability).collect()
}

pub(crate) fn per_roll(rules: &Rules) -> Vec<f64> {
    shares(&OddsQuery::new(rules).solve().unwrap())
}

/// The modal strings are Project Euler's. The digits are those on which Storm and FLINT agree.
#[test]
fn euler_84() {
    let odds = OddsQuery::new(&preset("euler84", &[])).solve().unwrap();
    assert_eq!(odds.modal, "102400");
    let top = [10, 24, 0, 30].map(|at| odds.squares[at].probability);
    assert_close(&top, &[0.062422364669, 0.031838219737, 0.030952418150, 0.0], 1e-12);

    let odds = OddsQuery::new(&preset("euler84", &["dice=2d4"])).solve().unwrap();
    assert_eq!(odds.modal, "101524");
    assert_close(&[odds.squares[10].probability], &[0.070225515664], 1e-12);
}

#[test]
fn a_periodic_walk_with_unreachable_squares() {
    let odds =
        OddsQuery::new(&rules("dice = [[2]]\nsize = 6\nsquares = []")).top(4).solve().unwrap();
    let third = 1.0 / 3.0;
    assert_close(&shares(&odds), &[third, 0.0, third, 0.0, third, 0.0], 1e-15);
    assert_eq!(odds.modal, "00020401");
}

#[test]
fn each_trap_weighs_as_much_as_the_chance_to_fall_into_it() {
    // The first card decides: 1 time in 4 stuck on 2, otherwise going between 4 and 5.
    let board = rules(
        "dice = '1d1'\nsquares = [{}, { draw = 'd' }, {}, { jump_to = 2 }, {}, {}, { jump_to = 4 }]\n\
         decks.d.cards = [{ jump_to = 2 }, { jump_to = 4, copies = 3 }]",
    );
    assert_close(&per_roll(&board), &[0.0, 0.0, 0.25, 0.0, 0.375, 0.375, 0.0], 1e-15);
}

#[test]
fn a_chain_of_cards_that_may_loop() {
    // From 1 the token rests on 1 with chance p = 1/2 + p/4, so 2/3. A lap is then 2 rolls or 3.
    let board = rules(
        "dice = '1d1'\nsquares = [{}, { draw = 'on' }, { jump_to = 0 }, { draw = 'back' }, {}]\n\
         decks.on.cards = [{ move_by = 2 }, {}]\ndecks.back.cards = [{ move_by = -2 }, {}]",
    );
    assert_close(&per_roll(&board), &[3.0 / 7.0, 2.0 / 7.0, 0.0, 1.0 / 7.0, 1.0 / 7.0], 1e-15);
}

#[test]
fn turns_that_never_end_cannot_be_counted() {
    let board = rules("dice = '2d1'\nsize = 3\nsquares = []\ndoubles.roll_again = true");
    assert_mentions(OddsQuery::new(&board).per(Per::Turn).solve().unwrap_err(), &["for ever"]);
}

/// A board on which every square is like every other has even odds, whatever the moves.
#[test]
fn large_symmetric_boards_have_even_odds() {
    let far = "{ move_by = 1237 }, { move_by = -2749 }";
    for (size, cards) in [(20_000, "{ move_by = -3 }"), (3000, "{ move_by = -150 }"), (7000, far)] {
        let squares = "{ draw = 'd' },".repeat(size);
        let board = rules(&format!(
            "dice = '2d6'\nsquares = [{squares}]\ndecks.d.cards = [{cards}, {{ copies = 3 }}]"
        ));
        assert_close(&per_roll(&board), &vec![1.0 / size as f64; size], 1e-15);
    }
}

#[test]
fn odds_that_fall_below_floating_point_do_no_harm() {
    // Half of all rolls send the token home, so square k has the chance 2^−(k+1).
    let squares = "{ draw = 'd' },".repeat(4999);
    let board = format!(
        "dice = '1d1'\nsquares = [{{}}, {squares}]\ndecks.d.cards = [{{ jump_to = 0 }}, {{}}]"
    );
    let expected: Vec<f64> = (1..=5000).map(|k| 0.5f64.powi(k)).collect();
    assert_close(&per_roll(&rules(&board)), &expected, 1e-15);

    // Here the token steps back 3 times in 4, so each square has a third of the one before.
    let squares = "{ draw = 'd' }, {}, ".repeat(3000);
    let board = format!(
        "dice = '1d1'\nsquares = [{{ jump_to = 2 }}, {{ jump_to = 2 }}, {{}}, {squares} {{ jump_to = 2 }}]\n\
         decks.d.cards = [{{ move_by = -3, copies = 3 }}, {{ move_by = 1 }}]"
    );
    let odds = per_roll(&rules(&board));
    assert_close(&[odds[2], odds[4], odds[6]], &[2.0 / 3.0, 2.0 / 9.0, 2.0 / 27.0], 1e-15);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_solver_agrees_with_the_oracle(board in prop_oneof![lone_boards("random"), lone_boards("cycle")]) {
        let rules = board.rules();
        let odds = OddsQuery::new(&rules).solve();
        let Some((rolls, turns, prisoners)) = board.long_run() else {
            assert_mentions(odds.unwrap_err(), &["never comes to rest"]);
            return Ok(());
        };
        let odds = odds.unwrap();
        assert_close(&shares(&odds), &rolls, 1e-12);
        assert_close(&[odds.in_jail], &[prisoners], 1e-12);
        let exact = OddsQuery::new(&rules).fractions(true).solve().unwrap();
        assert_close(&shares(&exact), &rolls, 1e-12);
        match OddsQuery::new(&rules).per(Per::Turn).solve() {
            Ok(odds) => assert_close(&shares(&odds), &turns, 1e-12),
            Err(_) => prop_assert!(turns.iter().any(|share| share.is_nan())),
        }
    }
}
