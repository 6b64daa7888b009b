//! Diagnosing the simulators in `faulty`. Every seed is fixed.

use brownopoly::{Answer, Diagnoser, Diagnosis, Format, Rules, Simulation, Verdict};

use crate::faulty::{self, BUGS};
use crate::unusual::{self, Bug};
use crate::{assert_mentions, preset, rules};

pub(crate) fn diagnose(rules: &Rules, output: &str) -> Diagnosis {
    Diagnoser::new(rules)
        .read("output", output.as_bytes())
        .unwrap_or_else(|error| panic!("{error}\n{output}"))
}

fn of_counts(counts: &[u64]) -> Diagnosis {
    diagnose(&preset("euler84", &[]), &format!("{counts:?}"))
}

fn ids(diagnosis: &Diagnosis) -> Vec<&str> {
    let mut ids: Vec<&str> = diagnosis.mistakes.iter().map(|mistake| mistake.id.as_str()).collect();
    ids.sort_unstable();
    ids
}

#[derive(Debug, Default)]
struct Score {
    programs: u32,
    bugs: u32,
    named: u32,
    revealed: u32,
    revealed_and_named: u32,
    wrongly_named: u32,
}

/// Diagnoses every `step`th program with one bug or two, at 10 million rolls.
///
/// The counts can reveal a bug if a plain chi-square tells them from those of the same program
/// without it: over 100, where chance gives about 39.
fn measure(step: usize) -> Score {
    const ROLLS: u64 = 10_000_000;
    let is_about_dice = |id: &str| id.starts_with("dice");
    let pairs = (0..BUGS.len()).flat_map(|a| (0..a).map(move |b| vec![BUGS[a], BUGS[b]]));
    let pairs =
        pairs.filter(|two| two[0].1 != two[1].1 && !two.iter().all(|bug| is_about_dice(bug.1)));
    let mut score = Score::default();
    let mut others = std::collections::BTreeMap::new();
    for (seed, bugs) in (1..).zip(BUGS.map(|bug| vec![bug]).into_iter().chain(pairs)).step_by(step)
    {
        let names: Vec<&str> = bugs.iter().map(|bug| bug.0).collect();
        let counts = faulty::counts(&names, ROLLS, seed);
        let diagnosis = of_counts(&counts);
        let named = ids(&diagnosis);
        let wrong = named.iter().filter(|&id| bugs.iter().all(|bug| bug.1 != *id)).count() as u32;
        let mut missed = false;
        for (name, id) in &bugs {
            let rest: Vec<&str> = names.iter().copied().filter(|other| other != name).collect();
            let other =
                others.entry(rest.clone()).or_insert_with(|| faulty::counts(&rest, ROLLS, 0));
            let gaps = counts
                .iter()
                .zip(&*other)
                .map(|(&a, &b)| (a as f64 - b as f64).powi(2) / (a + b + 1) as f64);
            let (is_revealed, is_named) = (gaps.sum::<f64>() > 100.0, named.contains(id));
            score.bugs += 1;
            score.named += u32::from(is_named);
            score.revealed += u32::from(is_revealed);
            score.revealed_and_named += u32::from(is_revealed && is_named);
            missed |= is_revealed && !is_named;
        }
        score.programs += 1;
        score.wrongly_named += wrong;
        if missed || wrong > 0 {
            println!(
                "{names:?}: {:?} {named:?}, {:.0} left",
                diagnosis.verdict,
                diagnosis.misfit.unwrap().left
            );
        }
    }
    println!("{score:?}");
    assert!(
        score.revealed_and_named * 10 >= score.revealed * 9
            && score.wrongly_named * 10 <= score.programs
    );
    score
}

#[test]
#[ignore = "slow"]
fn slow_a_share_of_the_faulty_programs_get_their_bugs_named() {
    assert!(measure(19).revealed > 20);
}

#[test]
#[ignore = "takes minutes: it measures the rate that docs/how-it-works/figures.md gives"]
fn all_faulty_programs_get_their_bugs_named() {
    assert!(measure(1).revealed > 500);
}

fn false_alarms(programs: u64) -> u64 {
    let alarms = (0..programs).filter(|&seed| {
        let rolls = [2000, 30_000, 300_000, 2_000_000][seed as usize % 4];
        let mut counts = faulty::counts(&[], rolls, seed);
        counts[[0, 30, 7][seed as usize % 3]] += 1;
        of_counts(&counts).verdict != Verdict::Consistent
    });
    alarms.count() as u64
}

#[test]
#[ignore = "slow"]
fn slow_correct_programs_with_a_stray_count_are_consistent() {
    assert!(false_alarms(24) <= 1);
}

#[test]
#[ignore = "takes minutes: it measures the rate that docs/how-it-works/figures.md gives"]
fn false_alarms_stay_below_one_in_a_hundred() {
    let alarms = false_alarms(1000);
    println!("{alarms} false alarms in 1,000");
    assert!(alarms <= 10);
}

/// Of programs with an unknown bug: how many are found not to fit, are called `explained`, and are
/// told of a mistake that they do not have.
fn unknown_bugs(sizes: &[u64], seeds: std::ops::Range<u64>) -> [u32; 3] {
    let (mut programs, mut tally) = (0, [0; 3]);
    for (seed, bug) in seeds.flat_map(|seed| unusual::BUGS.map(|bug| (seed, bug))) {
        for &rolls in sizes {
            programs += 1;
            let diagnosis = of_counts(&unusual::counts(bug, 1, rolls, seed * 1000 + programs));
            let is_true = |id| match bug {
                Bug::CountedBeforeTheEffect => id == "rests-on-impossible",
                Bug::JailCostsOneRoll | Bug::JailCostsThreeRolls => id == "jail-stay",
                _ => false,
            };
            let is_misled = !ids(&diagnosis).into_iter().all(is_true);
            tally[0] += u32::from(diagnosis.verdict != Verdict::Consistent);
            tally[1] += u32::from(diagnosis.verdict == Verdict::Explained);
            tally[2] += u32::from(is_misled);
            if is_misled {
                println!(
                    "{bug:?}, {rolls}: {:?} {:?} {:?}",
                    diagnosis.verdict,
                    ids(&diagnosis),
                    diagnosis.misfit
                );
            }
        }
    }
    println!("of {programs} programs, [found out, explained, misled] are {tally:?}");
    tally
}

#[test]
#[ignore = "slow"]
fn slow_a_share_of_the_unknown_bugs_are_not_explained() {
    let [found, explained, misled] = unknown_bugs(&[1_000_000], 0..1);
    // At this size two of them have the effect of a known mistake, as docs/guides/check-a-simulator.md says.
    assert!(found >= 19 && explained <= 2 && misled <= 2);
}

#[test]
#[ignore = "takes minutes: it measures the rate that docs/how-it-works/figures.md gives"]
fn few_unknown_bugs_are_explained() {
    let [found, explained, _] = unknown_bugs(&[100_000, 1_000_000, 10_000_000], 1..3);
    assert!(found > 100 && explained * 12 <= found);
}

/// How many correct programs of short games are told that they do not fit.
fn false_alarms_in_short_games(programs: u64) -> usize {
    let euler = preset("euler84", &[]);
    let alarms = (0..programs).filter(|&seed| {
        let rolls = [1, 3, 10, 30, 100][seed as usize % 5];
        let games = [20_000, 1_000_000][seed as usize % 2] / rolls;
        let counts = format!("{:?}", unusual::counts(Bug::RightRules, games, rolls, seed));
        let diagnosis =
            Diagnoser::new(&euler).game_rolls(rolls).read("counts", counts.as_bytes()).unwrap();
        diagnosis.verdict != Verdict::Consistent
    });
    alarms.count()
}

#[test]
fn short_games_of_a_given_length_are_consistent() {
    assert!(false_alarms_in_short_games(10) <= 1);
}

#[test]
#[ignore = "takes minutes: it measures the rate that docs/how-it-works/figures.md gives"]
fn false_alarms_in_short_games_stay_below_one_in_a_hundred() {
    let alarms = false_alarms_in_short_games(500);
    println!("{alarms} false alarms in 500 programs of short games");
    assert!(alarms <= 5);
}

#[test]
fn a_decks_order_neither_hides_a_small_bug_nor_passes_for_one() {
    let both = of_counts(&faulty::counts(&["shuffled once", "no chain"], 100_000_000, 1));
    assert_eq!(ids(&both), ["no-chain", "ordered-deck"]);
    let counts = faulty::counts(&["shuffled once"], 30_000_000, 2);
    assert_eq!(ids(&of_counts(&counts)), ["ordered-deck"]);
    assert_mentions(&of_counts(&counts).mistakes[0].text, &["not a bug"]);
    let shuffled = preset("euler84", &["decks.chance.order=shuffle", "decks.chest.order=shuffle"]);
    assert_eq!(diagnose(&shuffled, &format!("{counts:?}")).verdict, Verdict::Consistent);
}

#[test]
fn several_bugs_at_once_are_untangled() {
    let bugs = ["seven sides", "swapped", "chance of 20", "chest of 10", "counts G2J"];
    let diagnosis = of_counts(&faulty::counts(&bugs, 10_000_000, 1));
    assert_eq!(
        ids(&diagnosis),
        ["deck-rate", "deck-rate", "decks-swapped", "dice-sides", "rests-on-impossible"]
    );
}

#[test]
fn no_story_is_forced_on_counts_that_were_tampered_with() {
    let mut counts = faulty::counts(&[], 10_000_000, 1);
    for (square, extra) in [(3, 9000), (19, 14_000), (27, 11_000)] {
        counts[square] += extra;
    }
    let diagnosis = of_counts(&counts);
    assert_eq!(diagnosis.verdict, Verdict::Unexplained);
    assert_mentions(diagnosis.render(Format::Table), &["A2 (3)", "D3 (19)", "F2 (27)"]);
}

#[test]
fn a_small_sample_says_what_it_cannot_show() {
    let spots = of_counts(&faulty::counts(&[], 100_000, 1)).blind_spots;
    let rolls = |id: &str| spots.iter().find(|spot| spot.id == id).map(|spot| spot.rolls);
    assert!(
        (5_000_000..50_000_000).contains(&rolls("no-chain").unwrap())
            && rolls("decks-swapped").is_none()
    );
}

#[test]
fn the_catalogue_works_on_other_boards() {
    let output = |name: &str, change: &[&str]| {
        Simulation::new(&preset(name, change)).rolls(3_000_000).run().unwrap().render(Format::Csv)
    };
    let cases = [
        ("brownopoly", "jail.leave=pay", "jail-stay"),
        ("snakes-and-ladders", "squares.47.at=48", "square-misplaced"),
        ("classic-uk", "dice=2d5", "dice-sides"),
    ];
    for (name, change, id) in cases {
        assert_eq!(ids(&diagnose(&preset(name, &[]), &output(name, &[change]))), [id]);
        assert_eq!(diagnose(&preset(name, &[]), &output(name, &[])).verdict, Verdict::Consistent);
    }
}

#[test]
fn one_run_may_end_up_in_either_trap_and_in_a_period() {
    let board = rules(
        "dice = '1d1'\nsquares = [{}, { draw = 'd' }, {}, { jump_to = 2 }, {}, {}, { jump_to = 4 }]\n\
         decks.d.cards = [{ jump_to = 2 }, { jump_to = 4 }]",
    );
    for counts in ["[1, 0, 999, 0, 0, 0, 0]", "[0, 0, 0, 0, 500, 499, 0]"] {
        assert_eq!(diagnose(&board, counts).verdict, Verdict::Consistent);
    }
    assert_ne!(diagnose(&board, "[0, 0, 0, 0, 520, 480, 0]").verdict, Verdict::Consistent);
}

fn trace(bugs: &[&str], header: &str, row: fn(usize, usize, usize, usize) -> String) -> Diagnosis {
    let (mut text, mut number) = (format!("{header}\n"), 0);
    faulty::run(bugs, 5000, 3, |a, b, at| {
        number += 1;
        text += &(row(number, a, b, at) + "\n");
    });
    diagnose(&preset("euler84", &[]), &text)
}

#[test]
fn traces_are_checked_roll_by_roll_in_several_layouts() {
    type Row = fn(usize, usize, usize, usize) -> String;
    let layouts: [(&str, Row); 5] = [
        ("die1,die2,square", |_, a, b, at| format!("{a},{b},{at}")),
        ("My trace\nRoll\tD1\tD2\tTotal\tPosition", |n, a, b, at| {
            format!("{n}\t{a}\t{b}\t{}\t{at}", a + b)
        }),
        ("dice;square", |_, a, b, at| format!("{a} {b};{at}")),
        ("", |_, a, b, at| format!("({a}, {b}) {at}").replace(')', "),")),
        ("", |n, a, b, at| format!("{n} {a} {b} {at}")),
    ];
    for (header, row) in layouts {
        let right = trace(&[], header, row);
        assert_eq!((right.verdict, right.rolls), (Verdict::Consistent, 5000), "{header}");
        assert_eq!(ids(&trace(&["no doubles"], header, row)), ["doubles-ignored"]);
    }
}

#[test]
fn a_trace_may_give_only_the_total() {
    let diagnosis = trace(&[], "roll,total,square", |n, a, b, at| format!("{n},{},{at}", a + b));
    assert_eq!((diagnosis.verdict, diagnosis.rolls), (Verdict::Consistent, 5000));
}

#[test]
fn the_first_impossible_roll_is_told_with_what_the_rules_allow() {
    // Chance on 7 can lead to GO, T1 by going back, R1, JAIL, C1, U1, R2, E3 and H2.
    let diagnosis = diagnose(&preset("euler84", &[]), "d1,d2,square\n1,2,A2\n1,3,r3\n");
    let roll = diagnosis.impossible_roll.unwrap();
    assert_eq!(
        (roll.line, roll.roll, &roll.allowed[..]),
        (3, 2, &[0, 4, 5, 7, 10, 11, 12, 15, 24, 39][..])
    );
    assert_mentions(roll.text, &["throws 1 and 3 from A2 (3) and rests on R3 (25)"]);
}

#[test]
fn failed_throws_in_jail_that_are_not_counted_are_a_way_of_counting() {
    let rules = preset("euler84", &["jail.leave=roll", "jail.ends_turn=true"]);
    let counts = faulty::counts(&["stays in jail", "counts no failed throw"], 2_000_000, 1);
    let diagnosis = diagnose(&rules, &format!("{counts:?}"));
    assert_eq!(ids(&diagnosis), ["jail-throws-uncounted"]);
}

#[test]
fn a_stop_on_go_and_decks_of_17_leave_no_false_lead() {
    let diagnosis = of_counts(&faulty::counts(&["stops on GO", "decks of 17"], 2_000_000, 2));
    assert_eq!(ids(&diagnosis), ["deck-rate", "stops-at-start"]);
    assert!(diagnosis.verdict == Verdict::Explained && diagnosis.leads.is_empty());
    assert_mentions(diagnosis.render(Format::Json), &["17 cards"]);
}

#[test]
fn a_plain_mistake_is_named_beside_a_small_unknown_one() {
    let mut counts = faulty::counts(&["no doubles"], 100_000_000, 3);
    for (from, to) in [(13, 37), (26, 3), (8, 34)] {
        counts[from] -= 15_000;
        counts[to] += 15_000;
    }
    let diagnosis = of_counts(&counts);
    assert_eq!(
        (diagnosis.verdict, ids(&diagnosis)),
        (Verdict::PartlyExplained, vec!["doubles-ignored"])
    );
}

#[test]
fn only_the_impossible_square_is_named_as_one() {
    let diagnosis = of_counts(&faulty::counts(&["counts G2J"], 1_000_000, 4));
    assert_eq!(diagnosis.mistakes[0].squares, [30]);
}

#[test]
fn an_answer_alone_is_right_or_gets_the_mistakes_that_give_it() {
    let rules = preset("euler84", &["dice=2d4"]);
    assert_eq!(Diagnoser::new(&rules).answer("101524").unwrap().verdict, Verdict::Consistent);
    let wrong = diagnose(&rules, "Answer: 101516\n");
    assert!(wrong.verdict == Verdict::Unexplained && wrong.mistakes.is_empty());
    assert_mentions(wrong.render(Format::Table), &["Wrong", "print(square, count)"]);
    assert_mentions(Diagnoser::new(&rules).answer("10152").unwrap_err(), &["2 digits for each"]);

    let counts = faulty::counts(&["swapped"], 10_000_000, 5);
    let mut squares = Vec::from_iter(0..40);
    squares.sort_by_key(|&square| std::cmp::Reverse(counts[square]));
    let answer = String::from_iter(squares[..3].iter().map(|square| format!("{square:02}")));
    let leads = Diagnoser::new(&preset("euler84", &[])).answer(&answer).unwrap().leads;
    assert!(leads.iter().any(|lead| lead.id == "decks-swapped"), "{answer}: {leads:?}");
}

#[test]
fn a_missing_card_is_not_taken_for_a_deck_of_another_size() {
    assert_eq!(ids(&of_counts(&faulty::counts(&["no H2 card"], 10_000_000, 8))), ["card-missing"]);
}
