//! The rules in words, which players have to referee a game by.

use crate::{assert_mentions, rules};

#[test]
fn a_rent_that_follows_a_small_counter_is_told_for_each_value() {
    let told = |formula: &str| {
        let game = format!(
            "dice = '1d6'\ncounters.tide = {{ max = 2, shared = true }}\nadjust.rent = '{formula}'
             squares = [{{ add.tide = 1 }}, {{ group = 'a', price = 60, rents = [6] }}]"
        );
        rules(&game).summary().sentences.join(" ")
    };
    let cases = "$5 if the shared count of tide is 0; the usual amount if that is 1; 2 times the usual amount less $5 if that is 2";
    assert_mentions(told("amount * tide + 5 - 5 * tide"), &[cases]);
    assert_mentions(told("amount * tide / 2"), &["divided by 2"]);
}

#[test]
fn the_rules_in_words_speak_only_of_what_the_game_has() {
    let game = rules(
        "dice = '1d6'\nmoney.start = 100\nhouse_rules = { no_mortgages = true, no_trading = true }
         decks.lucky_dip.cards = [{ pay = 1 }]
         squares = [{ draw = 'lucky_dip' }, { group = 'a', price = 60, rents = [6] }]",
    );
    let told = game.summary().sentences.join(" ").replace("Deeds cannot be mortgaged", "");
    for word in ["mortgage", "building", "lucky_dip"] {
        assert!(!told.contains(word), "{told}");
    }
    assert_mentions(told, &["Draw from lucky dip", "If your cash cannot cover a debt"]);
    for on_landing in [false, true] {
        let game = rules(&format!(
            "dice = '1d6'\nmoney.start = 100\ngroups.a.house_cost = 5
             house_rules = {{ no_mortgages = true, build_on_landing = {on_landing} }}
             squares = [{{}}, {{ group = 'a', price = 60, rents = [6, 9] }}]"
        ));
        let told = game.summary().sentences.join(" ").replace("Deeds cannot be mortgaged", "");
        assert!(told.contains("building") && !told.contains("mortgage"), "{told}");
    }
}

#[test]
fn a_game_of_mere_rents_has_an_end_and_rules_for_debts() {
    let game = rules(
        "dice = '1d6'\nmoney.start = 100\nsquares = [{}, { group = 'a', price = 60, rents = [6] }]",
    );
    assert_mentions(
        game.summary().sentences.join(" "),
        &["The last player left wins", "you are bankrupt"],
    );
}

#[test]
fn what_a_referee_needs_is_told_where_it_applies_and_only_there() {
    let faces = Vec::from_iter((1..=20).map(|it| 2 * it));
    let (many_faces, plain) = (format!("dice = [{faces:?}]"), "dice = '1d6'");
    let street = "group = 'a', price = 60, rents = [1, 2, 3, 4, 5, 6]";
    let told = |keys: &str, square: &str| {
        let game = format!(
            "{keys}\nmoney.start = 500\ngroups.a.house_cost = 50\ncounters.stars = {{ max = 9 }}
             squares = [{{ add.stars = 1 }}, {{ {square} }}, {{ {street} }}, {{}}]"
        );
        rules(&game).summary().sentences.join(" ")
    };
    let with = |keys: &str| format!("{plain}\n{keys}");
    let race = "ending = { win_if = 'stars >= 5', finish_round = true";
    for (keys, square, words) in [
        (with(&format!("{race} }}")), "", "if several players have won, it is a tie"),
        (with(&format!("{race}, score = 'cash' }}")), "", "highest score wins, which is your cash"),
        (many_faces, "", "36, 38 and 40"),
        (with("before_roll = { use_dice = [[1, 1, 2]] }"), "", "throw a die that shows 1, 1 and 2"),
        ("dice = '3d6'\ndoubles.roll_again = true".to_owned(), "", "all dice are alike"),
        (with("after_throw = { add_to_throw = -3 }"), "", "below 0 moves you backwards"),
        (with("end = 'overshoot'"), "move_by = '-stars'", "backwards stops at the first square"),
        (with(""), "pay = '10 * buildings'", "a hotel counts as 5"),
        (with(""), "advance_to_next = 'a', rent_times = 2", "2 times any rent of this roll"),
        (with(""), "pay = 5, pay_to = 'last'", "whatever the laps"),
        (with(""), "swap_with = 'leader'", "only if they are on a higher square"),
        (with("on_round = { pay = 1 }"), "", "whoever has moved last"),
        (with("adjust.resale = 100"), "", "never more than the usual amount"),
    ] {
        assert_mentions(told(&keys, square), &[words]);
        assert!(!told(plain, "swap_with = 'richest'").contains(words), "{words}");
    }
}
