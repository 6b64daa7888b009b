//! The simulator against the exact solver. Every seed is fixed.

use std::ops::ControlFlow;

use brownopoly::{Answer, Estimate, Format, OddsQuery, Per, Rules, Simulation};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::boards::{lone_boards, seeded};
use crate::odds::{per_roll, shares};
use crate::{assert_mentions, preset, rules};

/// Three half-widths are nearly six standard errors.
#[track_caller]
fn assert_agrees(estimate: &Estimate, exact: &[f64]) {
    for (square, exact) in estimate.squares.iter().zip(exact) {
        let margin = 1.5 * (square.high - square.low) + 1e-12;
        assert!((square.probability - exact).abs() <= margin, "{square:?}, not {exact}");
    }
}

fn with_order(order: &str) -> Rules {
    preset(
        "euler84",
        &[&format!("decks.chance.order={order}"), &format!("decks.chest.order={order}")],
    )
}

/// The same game, with each draw passed on by a deck of more cards than a table takes.
fn for_the_walker(board: &str) -> Rules {
    let gate = |n| {
        format!(
            "[decks.gate{n}]\norder = 'reshuffle'\ncards = [{}]\n",
            format!("{{ draw = 'd{n}' }},").repeat(257)
        )
    };
    let board = board.replace("draw = 'd", "draw = 'gate").replace("with = 'd", "with = 'gate");
    rules(&(board + &gate(0) + &gate(1)))
}

#[test]
fn with_ordered_decks_the_table_and_the_walker_agree_on_generated_boards() {
    let mut runner = TestRunner::new(seeded(0));
    let (mut close, mut compared) = (0.0, 0.0);
    for seed in 0..120 {
        let order = ["cycle", "shuffle", "reshuffle"][seed as usize % 3];
        let board = lone_boards(order).new_tree(&mut runner).unwrap().current();
        let run =
            |rules: &Rules, seed| Simulation::new(rules).rolls(200_000).seed(seed).threads(1).run();
        let (Ok(table), Ok(walked)) =
            (run(&board.rules(), seed), run(&for_the_walker(&board.to_toml()), !seed))
        else {
            continue;
        };
        for (one, other) in table.squares.iter().zip(&walked.squares).filter(|it| it.0.count > 200)
        {
            let margin = (one.high - one.low).hypot(other.high - other.low) / 2.0;
            let gap = (one.probability - other.probability).abs();
            assert!(gap <= 3.0 * margin, "{one:?}, not {other:?}\n{}", board.to_toml());
            close += f64::from(gap <= margin);
            compared += 1.0;
        }
    }
    assert!(
        compared > 250.0 && (0.92..0.99).contains(&(close / compared)),
        "{close} of {compared}"
    );
}

#[test]
fn a_deck_gives_each_card_once_before_any_again() {
    // Each lap draws one card, and one of the 16 leads to square 2. Random draws would stray by hundreds.
    for order in ["shuffle", "reshuffle"] {
        let rules = rules(&format!(
            "dice = '1d1'\nsquares = [{{ draw = 'd' }}, {{ jump_to = 0 }}, {{}}, {{ jump_to = 0 }}]\n\
             decks.d = {{ order = '{order}', cards = [{{ jump_to = 2 }}, {{ copies = 15 }}] }}"
        ));
        let estimate = Simulation::new(&rules).rolls(256 * 16_000).run().unwrap();
        assert!(estimate.squares[2].count.abs_diff(256 * 1000) < 40, "{:?}", estimate.squares[2]);
    }
}

#[test]
fn on_generated_boards_kernel_walker_and_solver_agree_and_intervals_cover() {
    let mut runner = TestRunner::new(seeded(0));
    let mut covered = [(0.0, 0.0); 2];
    for seed in 0..200 {
        let board = lone_boards("random").new_tree(&mut runner).unwrap().current();
        let rules = board.rules();
        let walked = for_the_walker(&board.to_toml());
        let per = if seed % 4 == 0 { Per::Turn } else { Per::Roll };
        let Ok(exact) = OddsQuery::new(&rules).per(per).solve().map(|odds| shares(&odds)) else {
            continue;
        };
        for (rules, (hits, trials)) in [&rules, &walked].into_iter().zip(&mut covered) {
            let simulation = Simulation::new(rules).per(per).rolls(300_001).seed(seed).threads(1);
            let estimate = simulation.run().unwrap();
            assert_agrees(&estimate, &exact);
            for (square, exact) in
                estimate.squares.iter().zip(&exact).filter(|&(_, &p)| p > 0.001 && p < 0.999)
            {
                *hits += f64::from((square.low..=square.high).contains(exact));
                *trials += 1.0;
            }
        }
    }
    for (hits, trials) in covered {
        println!("{hits} of {trials} intervals cover");
        assert!(trials > 400.0 && (0.92..0.98).contains(&(hits / trials)), "{hits} of {trials}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_simulator_agrees_with_the_solver_on_cycle_decks(board in lone_boards("cycle")) {
        let rules = board.rules();
        if let Ok(odds) = OddsQuery::new(&rules).solve() {
            assert_agrees(&Simulation::new(&rules).rolls(200_000).run().unwrap(), &shares(&odds));
        }
    }
}

#[test]
fn a_long_run_of_euler_84_agrees_on_all_squares() {
    let rules = preset("euler84", &[]);
    let estimate = Simulation::new(&rules).rolls(300_000_000).seed(1).run().unwrap();
    assert_agrees(&estimate, &per_roll(&rules));
    assert!(estimate.warnings.is_empty());
    assert_eq!((estimate.squares[30].count, estimate.squares[30].high), (0, 0.0));
}

#[test]
fn a_board_of_hundreds_of_squares_agrees_too() {
    let rules = preset("euler84", &["size=300"]);
    assert_agrees(&Simulation::new(&rules).rolls(20_000_000).run().unwrap(), &per_roll(&rules));
}

#[test]
fn very_short_walks_do_not_remember_their_start() {
    // Each walk tallies one roll, so without a warm-up all would lie on squares 2 to 12.
    let rules = preset("euler84", &["dice=2d4"]);
    let mut far = 0;
    for seed in 0..40 {
        let estimate = Simulation::new(&rules).rolls(256).seed(seed).run().unwrap();
        far += estimate.squares[20..].iter().map(|square| square.count).sum::<u64>();
    }
    let expected: f64 = per_roll(&rules)[20..].iter().sum();
    assert!((far as f64 / (40.0 * 256.0) - expected).abs() < 0.02);
}

#[test]
fn a_periodic_board_has_no_bias() {
    let rules = rules("dice = '1d1'\nsize = 7\nsquares = []");
    assert_agrees(&Simulation::new(&rules).rolls(256 * 100).run().unwrap(), &[1.0 / 7.0; 7]);
}

#[test]
fn exactly_the_rolls_asked_for_are_tallied() {
    for order in ["random", "cycle", "shuffle", "reshuffle"] {
        for rolls in [1, 7, 255, 257, 1_000_003] {
            let estimate = Simulation::new(&with_order(order)).rolls(rolls).run().unwrap();
            assert_eq!(estimate.squares.iter().map(|square| square.count).sum::<u64>(), rolls);
            assert!(
                estimate.squares.iter().all(|s| s.low <= s.probability && s.probability <= s.high)
            );
        }
    }
}

#[test]
fn one_seed_gives_one_output_on_any_threads_and_without_vectors() {
    for rules in ["random", "shuffle", "reshuffle"].map(with_order) {
        let simulation = Simulation::new(&rules).rolls(3_000_001).seed(5);
        let output = |simulation: Simulation<'_>| simulation.run().unwrap().render(Format::Json);
        let expected = output(simulation.clone().threads(1));
        assert_eq!(output(simulation.clone().threads(2)), expected);
        assert_eq!(output(simulation.clone().threads(7)), expected);
        assert_eq!(output(simulation.clone().vector_instructions(false)), expected);
        assert_ne!(output(simulation.seed(6)).replace("\"seed\": 6", "\"seed\": 5"), expected);
    }
}

#[test]
fn each_walk_has_its_own_shuffle() {
    // The two cards alternate on squares 1 and 3, so one shuffle alone would favour 2 or 4 for good.
    let rules = rules(
        "dice = '1d1'\nsquares = [{}, { draw = 'd' }, {}, { draw = 'd' }, {}]\n\
         decks.d = { order = 'shuffle', cards = [{ move_by = 1 }, {}] }",
    );
    let estimate = Simulation::new(&rules).rolls(1_000_000).run().unwrap();
    assert_agrees(&estimate, &[0.25, 0.125, 0.25, 0.125, 0.25]);
    assert!(estimate.squares[1].high - estimate.squares[1].low > 0.02);
}

#[test]
fn ranking_goes_on_until_third_and_fourth_are_apart() {
    let rules = preset("euler84", &[]);
    assert!(!Simulation::new(&rules).rolls(2_000_000).run().unwrap().settled);
    let estimate = Simulation::new(&rules).until_ranked(3).run().unwrap();
    assert_eq!((estimate.settled, estimate.modal.as_str()), (true, "102400"));
    let capped = Simulation::new(&rules).until_ranked(3).rolls(1000).run().unwrap();
    assert_eq!((capped.settled, capped.rolls), (false, 1000));
}

#[test]
fn a_true_tie_is_too_close_to_call() {
    let rules = rules("dice = '1d3'\nsize = 5\nsquares = []");
    let estimate = Simulation::new(&rules).until_ranked(2).tolerance(3e-4).run().unwrap();
    assert!(estimate.too_close_to_call && !estimate.settled);
    assert_mentions(estimate.render(Format::Table).replace('\n', " "), &["too close to call"]);
}

#[test]
fn a_board_that_mixes_slowly_gets_a_warning() {
    let rules = rules("dice = '2d6'\nsize = 5000\nsquares = []");
    assert_mentions(
        &Simulation::new(&rules).rolls(1000).run().unwrap().warnings[0],
        &["forget where it started"],
    );
}

#[test]
fn the_warm_up_outlasts_a_cycle_deck_that_holds_the_token_back() {
    // The token circles for 5,000 laps before the first card that lets it into the trap.
    let rules = rules(
        "dice = '1d1'\nsquares = [{}, { draw = 'd' }, {}, { jump_to = 2 }]\n\
         decks.d = { order = 'cycle', cards = [{ jump_to = 0, copies = 5000 }, { copies = 5000 }] }",
    );
    assert_eq!(Simulation::new(&rules).rolls(100_000).run().unwrap().squares[2].count, 100_000);
}

#[test]
fn a_stopped_run_gives_its_finished_walks() {
    let rules = preset("euler84", &[]);
    let stop = |_| ControlFlow::Break(());
    let estimate = Simulation::new(&rules).rolls(1 << 40).run_watched(stop).unwrap();
    assert!(estimate.interrupted && estimate.rolls < 1 << 30);
    assert_eq!(estimate.squares.iter().map(|square| square.count).sum::<u64>(), estimate.rolls);
    assert_agrees(&estimate, &per_roll(&rules));
}
