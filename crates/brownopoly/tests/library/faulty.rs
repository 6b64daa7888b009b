//! A Project Euler 84 simulator as a student would write it, with the bugs that students make.
//! It shares nothing with the library or its catalogue.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// Each bug, with the id under which it should be reported.
pub(crate) const BUGS: [(&str, &str); 27] = [
    ("seven sides", "dice-sides"),
    ("five sides", "dice-sides"),
    ("dice from zero", "dice-sides"),
    ("one draw", "dice-uniform"),
    ("swapped", "decks-swapped"),
    ("chance of 20", "deck-rate"),
    ("chest of 10", "deck-rate"),
    ("no H2 card", "card-missing"),
    ("one railway card", "card-missing"),
    ("card to FP", "card-extra"),
    ("second GO card", "card-extra"),
    ("E3 is 23", "card-target"),
    ("forward three", "card-target"),
    ("railway does not wrap", "card-target"),
    ("CC2 on 18", "square-misplaced"),
    ("no CH3", "square-misplaced"),
    ("G2J on 31", "square-misplaced"),
    ("no chain", "no-chain"),
    ("no doubles", "doubles-ignored"),
    ("doubles add up", "doubles-not-reset"),
    ("doubles stay", "doubles-not-reset"),
    ("jail resets", "jail-ends-turn"),
    ("stays in jail", "jail-stay"),
    ("counts turns", "per-turn"),
    ("index plus one", "off-by-one"),
    ("counts G2J", "rests-on-impossible"),
    ("shuffled once", "ordered-deck"),
];

/// Bugs that only single tests switch on.
const RARE_BUGS: [&str; 3] = ["decks of 17", "stops on GO", "counts no failed throw"];

/// Calls `seen` with the dice and the resting square of each roll, and returns the counts.
pub(crate) fn run(
    bugs: &[&str],
    rolls: u64,
    seed: u64,
    mut seen: impl FnMut(usize, usize, usize),
) -> Vec<u64> {
    let on = BUGS.map(|(name, _)| bugs.contains(&name));
    let rare @ [of_17, stops_on_go, skips_held] = RARE_BUGS.map(|name| bugs.contains(&name));
    assert_eq!(on.iter().chain(&rare).filter(|&&on| on).count(), bugs.len());
    #[rustfmt::skip]
    let [seven, five, zero, one_draw, swapped, chance_20, chest_10, no_h2, one_railway, to_fp, second_go,
        e3_is_23, forward, no_wrap, cc2_on_18, no_ch3, g2j_on_31, no_chain, no_doubles, add_up, stay,
        jail_resets, stays, turns, plus_one, counts_g2j, shuffled] = on;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut below = |bound: usize| (((random.next_u64() >> 32) * bound as u64) >> 32) as usize;
    let mut decks = [if chest_10 { 10 } else { 16 }, if chance_20 { 20 } else { 16 }]
        .map(|size| (0..size + usize::from(of_17)).collect::<Vec<usize>>());
    for deck in &mut decks {
        (1..deck.len()).for_each(|at| deck.swap(at, below(at + 1)));
    }
    let (mut counts, mut drawn) = (vec![0; 40], [0, 0]);
    let (mut at, mut doubles, mut tries_left) = (0, 0, 0);
    for _ in 0..rolls {
        let sides = 6 + usize::from(seven) - usize::from(five);
        let (a, b) = (below(sides) + usize::from(!zero), below(sides) + usize::from(!zero));
        let (total, mut double) = if one_draw { (2 + below(11), false) } else { (a + b, a == b) };
        let is_held = tries_left > 1 && !double;
        double &= tries_left == 0;
        tries_left = if is_held { tries_left - 1 } else { 0 };
        doubles = if double { doubles + 1 } else { doubles * u32::from(add_up) };
        let mut is_jailed = doubles >= 3 && double && !no_doubles;
        if is_jailed {
            (doubles, double) = (doubles * u32::from(stay), false);
        } else if !is_held {
            at = if stops_on_go && at + total >= 40 { 0 } else { (at + total) % 40 };
            for _ in 0..if no_chain { 1 } else { 50 } {
                let is_chest = [2, if cc2_on_18 { 18 } else { 17 }, 33].contains(&at);
                let is_chance = at == 7 || at == 22 || (at == 36 && !no_ch3);
                let from = at;
                if at == 30 + usize::from(g2j_on_31) {
                    counts[at] += u64::from(counts_g2j);
                    is_jailed = true;
                } else if is_chest || is_chance {
                    let deck = usize::from(is_chance != swapped);
                    drawn[deck] += 1;
                    let size = decks[deck].len();
                    match (
                        deck,
                        decks[deck][if shuffled { drawn[deck] % size } else { below(size) }],
                    ) {
                        (_, 0) => at = 0,
                        (_, 1) => is_jailed = true,
                        (0, 2) if second_go => at = 0,
                        (1, 2) => at = 11,
                        (1, 3) => at = 24 - usize::from(e3_is_23),
                        (1, 4) if !no_h2 => at = 39,
                        (1, 5) => at = 5,
                        (1, 7) if one_railway => {}
                        (1, 6 | 7) if no_wrap && at > 35 => at = 35,
                        (1, 6 | 7) => at = ((at + 5) / 10 * 10 + 5) % 40,
                        (1, 8) => at = if (12..28).contains(&at) { 28 } else { 12 },
                        (1, 9) => at = (at + if forward { 3 } else { 37 }) % 40,
                        (1, 10) if to_fp => at = 20,
                        _ => {}
                    }
                }
                if is_jailed || at == from {
                    break;
                }
            }
            if is_jailed && (jail_resets || stays) {
                (doubles, double) = (0, false);
            }
        }
        if is_jailed {
            (at, tries_left) = (10, if stays { 3 } else { 0 });
        }
        counts[(at + usize::from(plus_one)) % 40] +=
            u64::from(!(turns && double || skips_held && is_held));
        seen(a, b, at);
    }
    counts
}

pub(crate) fn counts(bugs: &[&str], rolls: u64, seed: u64) -> Vec<u64> {
    run(bugs, rolls, seed, |_, _, _| {})
}
