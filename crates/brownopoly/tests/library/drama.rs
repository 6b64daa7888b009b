//! The figures of drama, against games whose every course can be listed.

use brownopoly::{Balancer, Drama, Rules};

use crate::balance::traders;
use crate::{assert_close, preset, rules};

fn drama(rules: &Rules) -> Drama {
    Balancer::new(rules).players(&traders(1)).games(2000).assess().unwrap().drama.unwrap()
}

/// In each of six rounds a player gains 2 or nothing, after some squares that come first. Nobody can tie.
fn walk(first: &[&str]) -> Rules {
    rules(&format!(
        "dice = [[1]]\nmoney.start = [101, 100]\nending.rounds = {}\nsquares = [{{}}, {} {}]
         decks.luck = {{ order = 'random', cards = [{{ collect = 2 }}, {{}}] }}",
        first.len() + 6,
        first.concat(),
        "{ draw = 'luck' },".repeat(6),
    ))
}

#[test]
fn the_lead_changes_and_the_last_comes_back_as_often_as_all_courses_say() {
    let (mut changes, mut comebacks) = (0, 0);
    for luck in 0..1 << 12 {
        let lead = |rounds: i32| {
            1 + 2
                * (0..rounds)
                    .map(|round| (luck >> round & 1) - (luck >> (6 + round) & 1))
                    .sum::<i32>()
        };
        changes += (1..6).filter(|&round| (lead(round) > 0) != (lead(round + 1) > 0)).count();
        comebacks += usize::from((lead(3) > 0) != (lead(6) > 0));
    }
    let found = drama(&walk(&[]));
    assert_close(&[found.lead_changes], &[changes as f64 / 4096.0], 0.07);
    assert_close(&[found.comeback_rate], &[comebacks as f64 / 4096.0], 0.03);
    assert_eq!(found.decisions_that_matter, 0.0);
}

#[test]
fn of_two_choices_only_the_one_that_moves_the_chances_matters() {
    let choices =
        ["{ choose = [{}, { collect = 2 }] },", "{ choose = [{ pay = 5, collect = 5 }, {}] },"];
    assert_close(&[drama(&walk(&choices)).decisions_that_matter], &[1.0], 0.1);
    assert_eq!(drama(&preset("snakes-and-ladders", &[])).decisions_that_matter, 0.0);
}

#[test]
fn of_players_who_are_given_a_chance_about_so_many_win() {
    for rules in [preset("classic", &[]), preset("goose", &[]), preset("ur", &[])] {
        let estimates = drama(&rules).estimates;
        let sure = Vec::from_iter(estimates.iter().filter(|it| it.count >= 500));
        // An estimate that gives everybody the same would come true as well.
        assert!(sure.iter().any(|it| it.given > 0.65) && sure.iter().any(|it| it.given < 0.25));
        assert!(
            sure.iter().all(|it| (it.given - it.won).abs() < 0.07),
            "{}: {estimates:?}",
            rules.name()
        );
    }
}
