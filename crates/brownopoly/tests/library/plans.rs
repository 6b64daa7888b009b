//! Advice on a debt, an offer and a whole turn, in last rounds whose chances can be counted.
//!
//! Three coins for dice give 3, 4, 5 and 6 in 1, 3, 3 and 1 throws of 8. The last player starts on
//! square 0, and the others stand where their own throws bring nothing.

use brownopoly::{
    Action, Advice, Adviser, Answer, Entrant, Format, Game, Position, Question, Rules, Table, Topic,
};

use crate::advice::{assert_finds, position};
use crate::{assert_close, assert_mentions, preset, rules};

fn last_round(squares: &str, more: &str) -> Rules {
    rules(&format!(
        "dice = '3d2'\nsize = 20\nending.rounds = 1\nmoney.start = 1000\nsquares = [{squares}]\n{more}"
    ))
}

/// The bots make no decisions of their own.
fn advise(rules: &Rules, text: &str, topic: Topic) -> Advice {
    let idle =
        [Entrant::from_toml("idle", "build_up_to = 0\nreserve = 99999\nbuy_from_reserve = false")
            .unwrap()];
    Adviser::new(rules, &position(&format!("round = 1\n{text}")))
        .players(&idle)
        .about(topic)
        .run()
        .unwrap()
}

#[test]
fn a_debt_is_paid_with_the_deeds_that_are_least_likely_to_be_hit() {
    let deed = |at, price| {
        format!(
            "{{ at = {at}, name = 'Lot {at}', group = 'g{at}', price = {price}, rents = [9000] }},"
        )
    };
    let rules = last_round(&[deed(3, 100), deed(4, 200), deed(5, 200), deed(6, 100)].concat(), "");
    let owing = |amount| {
        format!(
            "debt = {{ amount = {amount} }}\n[[players]]\ncash = 0\nsquare = 10\ndeeds = [3, 4, 5, 6]\n[[players]]"
        )
    };
    let advice = advise(&rules, &owing(100), Topic::Debt);
    assert_finds(
        &advice,
        &[
            ("Mortgage Lot 3 (3) and Lot 6 (6)", 6.0 / 8.0),
            ("Mortgage Lot 4 (4)", 5.0 / 8.0),
            ("Mortgage Lot 5 (5)", 5.0 / 8.0),
        ],
    );
    assert_eq!((advice.options.len(), advice.settled), (3, true));

    assert_mentions(
        advise(&rules, &owing(301), Topic::Debt).notes.join(" "),
        &["You cannot raise so much"],
    );
}

#[test]
fn a_debt_to_a_player_is_theirs_and_a_wrong_one_is_refused() {
    let rules = last_round("", "");
    let owing = |to: &str| {
        format!("debt = {{ amount = 300{to} }}\n[[players]]\ncash = 1500\n[[players]]\nname = 'Bo'")
    };
    let wins = |to| advise(&rules, &owing(to), Topic::Debt).options[0].win_rate;
    assert_eq!([wins(""), wins(", to = 'bo'"), wins(", to = 2")], [1.0, 0.0, 0.0]);
    let refusal =
        |text: &str| Adviser::new(&rules, &position(text)).about(Topic::Debt).run().unwrap_err();
    assert_mentions(
        refusal(&owing(", to = 1")),
        &["position:1", "none of the other players", "`Bo`"],
    );
    assert_mentions(refusal("round = 1\n[[players]]\n[[players]]"), &["owes nothing"]);
    let race =
        Adviser::new(&preset("goose", &[]), &position("debt.amount = 5\n[[players]]\n[[players]]"))
            .run();
    assert_mentions(race.unwrap_err(), &["no money"]);
}

const HALVES: &str = "[[players]]\ncash = 500\nsquare = 10\ndeeds = [4, 6]
    [[players]]\nname = 'Bo'\ncash = 500\nsquare = 10\ndeeds = [3, 5]\n[[players]]\ncash = 750";

/// A whole group doubles the rent to 200, and only that rent puts its owner ahead of the last player.
fn two_split_groups() -> Rules {
    let deed =
        |(at, group)| format!("{{ at = {at}, group = '{group}', price = 10, rents = [100] }},");
    last_round(
        &[(3, "rare"), (4, "likely"), (5, "likely"), (6, "rare")].map(deed).concat(),
        "house_rules.no_mortgages = true",
    )
}

#[test]
fn the_best_offer_takes_the_likely_group_and_leaves_the_partner_the_other() {
    for topic in [Topic::Offer, Topic::Turn] {
        let advice = advise(&two_split_groups(), HALVES, topic);
        let [Action::Offer(trade)] = &advice.options[0].actions[..] else { panic!("{advice:?}") };
        assert_eq!(
            (trade.to, &trade.give.squares[..], &trade.take.squares[..]),
            (1, &[6][..], &[5][..])
        );
        let chances = Vec::from_iter(advice.options[0].seats.iter().map(|it| it.win_rate));
        assert_close(&chances, &[6.0 / 8.0, 2.0 / 8.0, 0.0], 0.04);
        assert_eq!(advice.options.iter().find(|it| it.id == "done").unwrap().win_rate, 0.0);
        assert_mentions(advice.options[0].reasons.join(" "), &["Bo has reason to accept"]);
    }
}

#[test]
fn no_offer_is_advised_that_the_partner_can_only_lose_by() {
    let two = "[[players]]\ncash = 500\nsquare = 10\ndeeds = [4, 6]\n[[players]]\ncash = 750\ndeeds = [3, 5]";
    let advice = advise(&two_split_groups(), two, Topic::Offer);
    assert_eq!(Vec::from_iter(advice.options.iter().map(|it| &*it.id)), ["done"]);
    assert_mentions(advice.notes.join(" "), &["No trade was found"]);
}

#[test]
fn a_turn_mortgages_the_idle_deed_to_build_on_the_likely_one() {
    let rules = last_round(
        "{ at = 3, group = 'rare', price = 200, rents = [0, 9000] }, { at = 4, group = 'likely', price = 20, rents = [0, 9000] },
         { at = 6, group = 'dear', price = 200, rents = [9000] }",
        "groups = { rare.house_cost = 100, likely.house_cost = 100 }",
    );
    // One house can be paid for by either large mortgage, and two by neither.
    let advice = advise(
        &rules,
        "[[players]]\ncash = 0\nsquare = 10\ndeeds = [3, 4, 6]\n[[players]]",
        Topic::Turn,
    );
    assert_finds(
        &advice,
        &[("build likely", 4.0 / 8.0), ("build rare", 1.0 / 8.0), ("Just roll", 1.0 / 8.0)],
    );
    assert_eq!(
        advice.options[0].actions,
        [Action::Mortgage { square: 3 }, Action::Build { square: 4 }]
    );
    assert_mentions(
        advice.options[0].reasons.join(" "),
        &["You have won within 10 rounds in", "with the next best option"],
    );
}

#[test]
fn a_debt_that_takes_many_steps_gets_ways_without_a_needless_one() {
    let built =
        [6, 8, 9, 16, 18, 19].map(|at| format!("{{ square = {at}, houses = 4 }},")).concat();
    let owing = position(&format!(
        "debt.amount = 1900\n[[players]]\ncash = 10\ndeeds = [{built} 5, 12, 15, 21, 26, 31, 39]\n[[players]]"
    ));
    let rules = preset("classic", &[]);
    let advice = Adviser::new(&rules, &owing).games(4).run().unwrap();
    assert!(advice.options.len() > 1);
    let is_enough = |actions: &[Action]| {
        let mut game = Game::at(Table::opening(&rules, 2, 9, Some(&owing)).unwrap(), 0).unwrap();
        actions.iter().for_each(|action| drop(game.act(action)));
        !matches!(game.table().decision().unwrap().question, Question::Debt { .. })
    };
    for actions in advice.options.iter().map(|it| &it.actions) {
        assert!(is_enough(actions));
        assert!(
            (0..actions.len()).all(|at| !is_enough(&[&actions[..at], &actions[at + 1..]].concat()))
        );
    }
}

#[test]
fn it_says_when_the_best_option_depends_on_the_others() {
    // A sure 5 beats only a rival who gambles and loses. A win of 60 beats all but one who gambles and wins.
    let rules = rules(
        "dice = [[1]]\nstart = [0, 2]\nmoney.start = 500\nending.rounds = 1
         squares = [{}, { choose = [{ collect = 5 }, { draw = 'own' }] }, {}, { choose = [{ collect = 50 }, { draw = 'rival' }] }]
         decks.own.cards = [{ collect = 60 }, { pay = 9, copies = 2 }]\ndecks.rival.cards = [{ collect = 96 }, {}]",
    );
    let (table, bots) = (
        position("round = 1\n[[players]]\n[[players]]\nsquare = 2"),
        [Entrant::load("cautious").unwrap()],
    );
    let advice = Adviser::new(&rules, &table).players(&bots).throw(1).run().unwrap();
    assert_close(
        &[advice.options[0].win_rate, advice.options[1].win_rate],
        &[1.0 / 3.0, 0.0],
        0.04,
    );
    assert!(advice.depends_on_players);
    assert_mentions(
        advice.render(Format::Table).replace('\n', " "),
        &["Against eager players you win"],
    );
    assert!(!advise(&two_split_groups(), HALVES, Topic::Offer).depends_on_players);
}

fn example_table() -> Position {
    position(include_str!("../../../../examples/table.toml"))
}

#[test]
fn every_plan_for_a_turn_can_be_played_as_it_is_given() {
    let (rules, position) = (preset("classic", &[]), example_table());
    let advice = Adviser::new(&rules, &position).about(Topic::Turn).games(300).run().unwrap();
    assert!(advice.options.iter().any(
        |it| it.id == "offer" && it.actions.iter().any(|it| matches!(it, Action::Build { .. }))
    ));
    // Rivals have a say in buildings that are scarce.
    for option in advice.options.iter().filter(|it| !it.text.contains("scarce")) {
        let table = Table::opening(&rules, 4, 1000, Some(&position)).unwrap();
        let mut game = Game::at(table, 0).unwrap();
        for action in &option.actions {
            // The others accept, and do nothing else.
            while game.table().decision().unwrap().seat != advice.seat || game.act(action).is_err()
            {
                assert!(
                    game.act(&Action::Accept)
                        .or_else(|_| game.act(&Action::Keep))
                        .or_else(|_| game.act(&Action::Done))
                        .is_ok(),
                    "{option:?}"
                );
            }
            assert_eq!(game.table().round(), 1);
        }
        assert!(!option.reasons.is_empty());
    }
}
