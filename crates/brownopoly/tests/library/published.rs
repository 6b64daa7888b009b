//! Figures that other people published.

use brownopoly::{OddsQuery, ReachQuery, ValueQuery};

use crate::odds::{per_roll, shares};
use crate::{assert_close, preset};

/// Bill Butler's landing odds per roll (durangobill.com), leaving jail at once.
#[rustfmt::skip]
const BUTLER_PAYING: [f64; 40] = [
    0.03096123, 0.02131377, 0.01884880, 0.02162402, 0.02328523, 0.02963103, 0.02262140, 0.00865048,
    0.02320960, 0.02300335, 0.06219515, 0.02701658, 0.02604038, 0.02372090, 0.02464888, 0.02919969,
    0.02792417, 0.02594465, 0.02935585, 0.03085169, 0.02883601, 0.02835843, 0.01048033, 0.02735686,
    0.03185766, 0.03065905, 0.02707204, 0.02678858, 0.02807418, 0.02586049, 0.00000000, 0.02677370,
    0.02625173, 0.02366055, 0.02500628, 0.02432638, 0.00866873, 0.02186398, 0.02179853, 0.02625963,
];

/// Butler's odds when staying in jail for up to three throws.
#[rustfmt::skip]
const BUTLER_ROLLING: [f64; 40] = [
    0.02918262, 0.02010029, 0.01777508, 0.02039764, 0.02196594, 0.02804960, 0.02134574, 0.00816363,
    0.02190343, 0.02171177, 0.11527746, 0.02559552, 0.02615483, 0.02176000, 0.02425270, 0.02636573,
    0.02678919, 0.02295131, 0.02819684, 0.02811562, 0.02824797, 0.02614214, 0.01044953, 0.02567279,
    0.02995492, 0.02892847, 0.02540084, 0.02519201, 0.02654752, 0.02438722, 0.00000000, 0.02524915,
    0.02476921, 0.02229190, 0.02357636, 0.02292475, 0.00817445, 0.02061619, 0.02055841, 0.02486120,
];

#[test]
fn butlers_tables() {
    let cases = [("pay", BUTLER_PAYING, 1.1866239585), ("roll", BUTLER_ROLLING, 1.1658963640)];
    for (leave, table, rolls_per_turn) in cases {
        let odds =
            OddsQuery::new(&preset("classic", &[&format!("jail.leave={leave}")])).solve().unwrap();
        assert_close(&shares(&odds), &table, 1e-8);
        assert_close(&[odds.rolls_per_turn.unwrap()], &[rolls_per_turn], 1e-9);
    }
    assert_close(&per_roll(&preset("classic-pre2008", &[])), &BUTLER_PAYING, 1e-8);
}

/// From Truman Collins, "Probabilities in the Game of Monopoly".
#[test]
fn collinss_rents() {
    let rents: [(usize, &[f64]); 4] = [
        (1, &[0.0426, 0.0853, 0.2131, 0.6394, 1.9182, 3.4102, 5.3284]),
        (19, &[0.4936, 0.9873, 2.4681, 6.7874, 18.5110, 24.6814, 30.8517]),
        (39, &[1.3130, 2.6260, 5.2519, 15.7558, 36.7635, 44.6414, 52.5193]),
        (5, &[0.8130, 1.6261, 3.2521]),
    ];
    let rules = preset("classic", &[]);
    let value = ValueQuery::new(&rules).solve().unwrap();
    let levels = |index| &value.deeds.iter().find(|deed| deed.index == index).unwrap().levels;
    for (index, expected) in rents {
        let found: Vec<f64> = levels(index).iter().map(|level| level.rent_per_roll).collect();
        assert_close(&found[..expected.len()], expected, 1e-4);
    }
    // Collins has 6.5043 for all four railways, but Butler's odds give 6.50412: the two cards that
    // double the rent come up on the last Chance square 2 times for every 6 that a token stays.
    let with_cards = BUTLER_PAYING[5] + BUTLER_PAYING[36] * 2.0 / 6.0;
    assert_close(&[levels(5)[3].rent_per_roll], &[200.0 * with_cards], 1e-5);
    let third_house = &levels(19)[4];
    assert_eq!(third_house.label, "3_houses");
    assert_close(&[third_house.payback_rolls.unwrap()], &[8.53], 0.005);
    assert_close(&[OddsQuery::new(&rules).solve().unwrap().in_jail], &[0.039499], 1e-6);
}

/// Althoen, King and Schilling, "How long is a game of snakes and ladders?" (1993).
#[test]
fn althoens_mean() {
    let reach =
        ReachQuery::new(&preset("snakes-and-ladders", &[])).fractions(true).solve().unwrap();
    assert_eq!(
        reach.mean_rolls_fraction.unwrap(),
        "225837582538403273407117496273279920181931269186581786048583/\
         5757472998140039232950575874628786131130999406013041613400"
    );
}

/// Storm and FLINT agree on these fractions.
#[test]
fn the_length_of_euler_84s_fractions() {
    for (dice, digits) in [("dice=2d6", 169), ("dice=2d4", 131)] {
        let odds = OddsQuery::new(&preset("euler84", &[dice])).fractions(true).solve().unwrap();
        assert_eq!(
            odds.squares[10].fraction.as_ref().unwrap().split_once('/').unwrap().1.len(),
            digits
        );
    }
}
