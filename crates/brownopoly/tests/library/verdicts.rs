//! A verdict of `balance` is as sure as its games allow, and what it offers is of use.

use brownopoly::{Answer, Balancer, Entrant, Format, GroupsVerdict, Loader, Rules, SeatsVerdict};

use crate::{assert_mentions, preset, rules};

/// A game of one round in which the seats win in these proportions, and the rest is a tie.
///
/// Each seat draws a card. A prize beats those of all later seats.
fn lottery(wins: &[u32], ties: u32) -> Rules {
    let (mut squares, mut decks) = (String::new(), String::new());
    for (seat, won) in wins.iter().enumerate() {
        let lost = wins[seat + 1..].iter().sum::<u32>() + ties;
        let blanks = if lost > 0 { format!("{{ copies = {lost} }}") } else { String::new() };
        squares += &format!("{{}}, {{ draw = 'd{seat}' }}, ");
        let prize = 100 - seat;
        decks +=
            &format!("decks.d{seat}.cards = [{{ collect = {prize}, copies = {won} }}, {blanks}]\n");
    }
    let starts = Vec::from_iter((0..wins.len()).map(|seat| 2 * seat));
    rules(&format!(
        "dice = [[1]]\nstart = {starts:?}\nending.rounds = 1\nsquares = [{squares}]\n{decks}"
    ))
}

/// How many seeds give the wrong verdict, and how many give none.
fn misses(rules: &Rules, truth: SeatsVerdict, seeds: u64) -> [usize; 2] {
    let verdict = |seed| Balancer::new(rules).seed(seed).assess().unwrap().seats_verdict;
    let verdicts = Vec::from_iter((1000..1000 + seeds).map(verdict));
    let unsettled = verdicts.iter().filter(|&&it| it == SeatsVerdict::Unsettled).count();
    [verdicts.iter().filter(|&&it| it != truth).count() - unsettled, unsettled]
}

fn games_with_a_gap(points: u32) -> [Rules; 3] {
    let four = [50 + points, 50, 50, 50 - points];
    [lottery(&[100 + points, 100 - points], 0), lottery(&four, 0), lottery(&four, 100)]
}

fn truth(points: u32) -> SeatsVerdict {
    if points < 3 { SeatsVerdict::Fair } else { SeatsVerdict::Unfair }
}

#[test]
fn seats_that_are_clearly_fair_or_unfair_are_called_so_despite_ties() {
    for points in [1, 5] {
        for rules in games_with_a_gap(points) {
            assert_eq!(misses(&rules, truth(points), 4), [0, 0], "{}", rules.to_toml());
        }
    }
}

#[test]
#[ignore = "takes some minutes"]
fn a_verdict_on_the_seats_is_wrong_at_most_once_in_twenty() {
    for points in [1, 2, 4, 5] {
        for (kind, rules) in ["two", "four", "four with ties"].iter().zip(games_with_a_gap(points))
        {
            let [wrong, unsettled] = misses(&rules, truth(points), 100);
            println!("{points} points, {kind}: {wrong} wrong, {unsettled} unsettled");
            assert!(wrong <= 5 && (unsettled <= 10 || [2, 4].contains(&points)));
        }
    }
}

#[test]
fn a_few_games_leave_it_unsettled() {
    let verdict = Balancer::new(&lottery(&[102, 98], 0)).games(500).assess().unwrap();
    assert_eq!(verdict.seats_verdict, SeatsVerdict::Unsettled);
    assert_mentions(verdict.findings.join(" "), &["unsettled"]);
}

#[test]
fn railways_that_decide_the_game_are_named_and_weak_ones_are_no_fault() {
    let bots = [Entrant::load("trader").unwrap()];
    let assess = |rules: &Rules| Balancer::new(rules).players(&bots).games(400).assess().unwrap();
    let strong = assess(&preset("classic", &["groups.railway.rents=[200,400,800,1600]"]));
    assert_eq!(strong.groups_verdict, Some(GroupsVerdict::Uneven));
    assert_mentions(strong.findings.join(" "), &["The group railway decides the game"]);
    let usual = assess(&preset("classic", &[])).findings.join(" ");
    assert!(!usual.contains("decides") && !usual.contains("utility is too"), "{usual}");
}

#[test]
fn fair_seats_are_for_one_number_of_players() {
    let race = preset("snakes-and-ladders", &["players=4", "start=[30, 0, 0, 0]"]);
    let balanced = Balancer::new(&race).games(10).fair_seats(true).search().unwrap();
    assert_mentions(balanced.render(Format::Table), &["fair seats for 4 players"]);
    let for_three = Loader::text("fair", &balanced.file).set("players=3").load().unwrap_err();
    assert_mentions(for_three, &["balance", "--seats 3"]);
}

#[test]
fn the_finish_stays_last_when_a_race_grows() {
    let race = rules(
        "dice = '1d6'\nend = 'overshoot'\nsize = 21
         squares = [{ at = 2, jump_to = 20, name = 'Tunnel' }, { at = 20, name = 'Finish' }]",
    );
    let balancer = Balancer::new(&race).games(10).rounds(12).keep("starts");
    let balanced = balancer.vary("size", 21..=90).search().unwrap();
    let longer = balanced.rules();
    assert!(balanced.met && longer.size() > 30);
    assert_eq!(longer.find_square("Finish").unwrap(), longer.size() - 1);
    assert_mentions(longer.to_toml(), &[&format!("jump_to = {}", longer.size() - 1)]);
}

#[test]
fn a_game_of_over_a_thousand_rounds_gets_its_true_length() {
    let by_rule = "dice = '1d2'\nsquares = [{}, { collect = 1 }]\nending.rounds = 1500";
    let by_ruin = "dice = [[1]]\nsquares = [{ pay = 1 }]\nmoney.start = 2999";
    for (text, rounds) in [(by_rule, 1500), (by_ruin, 3000)] {
        let verdict = Balancer::new(&rules(text)).games(20).assess().unwrap();
        assert_eq!(verdict.median_rounds, Some(rounds));
    }
}
