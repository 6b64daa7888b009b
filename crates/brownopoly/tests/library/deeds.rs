//! Deeds in the rules file, and their value.

use brownopoly::{Rules, ValueQuery};

use crate::{assert_close, assert_mentions, preset, rules};

#[test]
fn a_utility_earns_by_the_throws_that_really_lead_there() {
    // From 0 a 1 draws and a 2 lands on the utility. From there every throw leads home, so 0 has
    // half the rolls. The cards charge 3 times the throw of 1, or 10 times a fresh one of 1.5.
    let board = rules(
        "dice = '1d2'\n\
         squares = [{}, { draw = 'd' }, { group = 'u', price = 29 }, { jump_to = 0 }, { jump_to = 0 }]\n\
         groups.u = { kind = 'utility', rents = [4] }\n\
         decks.d.cards = [{ move_by = 1, rent_times = 3 }, { advance_to_next = 'u', rent_throw = 10 }]",
    );
    let level = &ValueQuery::new(&board).solve().unwrap().deeds[0].levels[0];
    let rent = 0.5 * (0.5 * 4.0 * 2.0 + 0.25 * 3.0 * 4.0 + 0.25 * 15.0);
    assert_close(&[level.rent_per_roll, level.payback_rolls.unwrap()], &[rent, 29.0 / rent], 1e-14);
}

#[test]
fn steps_outlays_and_building_by_hand() {
    // Each square has a quarter of the rolls.
    let board = rules(
        "dice = '1d1'\nsize = 4\ngroups.g.house_cost = 10\n\
         squares = [{ group = 'g', price = 20, rents = [4, 12, 48, 52] }, { group = 'g', price = 30, rents = [8, 20, 56, 60] }]",
    );
    let value = ValueQuery::new(&board).solve().unwrap();
    let paybacks: Vec<f64> =
        value.deeds[0].levels.iter().map(|level| level.payback_rolls.unwrap()).collect();
    // Bought last, the first street earns 2 and raises the other from 2 to 4.
    assert_close(&paybacks, &[20.0, 5.0, 10.0, 10.0 / 9.0, 10.0], 1e-12);
    assert_close(&[value.groups[0].levels[2].outlay_payback_rolls.unwrap()], &[90.0 / 26.0], 1e-12);
    let plan: Vec<_> =
        value.build_next.iter().map(|step| (step.label.as_str(), step.cost)).collect();
    assert_eq!(plan, [("2_houses", 40.0), ("3_houses", 20.0)]);
}

#[test]
fn prisoners_pay_no_rent_to_the_jail_square() {
    let board = rules(
        "dice = '1d1'\njail.square = 0\nsquares = [{ group = 'g', price = 1, rents = [5] }, { go_to_jail = true }]",
    );
    let level = &ValueQuery::new(&board).solve().unwrap().deeds[0].levels[0];
    assert_eq!((level.rent_per_roll, level.payback_rolls), (0.0, None));
}

#[test]
fn a_change_of_rent_is_found() {
    let (dearer, classic) =
        (preset("classic", &["squares.Boardwalk.rents.5=4000"]), preset("classic", &[]));
    let changes =
        ValueQuery::new(&dearer).against(&classic).solve().unwrap().against.unwrap().changes;
    let changed: Vec<_> = changes.iter().filter(|change| change.difference != 0.0).collect();
    assert_eq!(
        (changed.len(), changed[0].index, changed[0].value / changed[0].against),
        (1, 39, 2.0)
    );
}

#[test]
fn faulty_deeds_are_refused() {
    let faults = [
        ("{ price = 1 }", "", "needs a `group`"),
        ("{ price = 1, group = 'g' }", "", "1 to 6 `rents`"),
        ("{ price = 1, group = 'g', rents = [1, 2] }", "", "no `house_cost`"),
        (
            "{ price = 1, group = 'g', rents = [1] }, { price = 1, group = 'g', rents = [1, 2] }",
            "",
            "has 1 rent",
        ),
        ("{ price = 1, group = 'g', rents = [1], move_by = 1 }, {}", "", "cannot have `move_by`"),
        ("{ price = 1, group = 'g' }", "kind = 'railway'", "needs as many `rents`"),
        ("{ price = 1, group = 'g', rents = [1] }", "kind = 'utility', rents = [1]", "of its own"),
        ("{ group = 'g' }", "colour = 'red\" onload=\"'", "not a colour"),
        ("{ or_percent = 10 }", "", "needs a `pay`"),
        ("{ pay_each = 1, collect_each = 1 }", "", "cannot stand beside"),
    ];
    for (squares, group, message) in faults {
        let error = Rules::from_toml(&format!(
            "dice = '1d6'\nsquares = [{squares}]\ngroups.g = {{ {group} }}"
        ))
        .unwrap_err();
        assert_eq!(error.faults().len(), 1, "{error}");
        assert_mentions(error, &[message]);
    }
    assert_mentions(ValueQuery::new(&preset("euler84", &[])).solve().unwrap_err(), &["no deeds"]);
}

#[test]
fn settings_of_no_group_are_an_error_only_if_they_look_misspelt() {
    let load = |group: &str, settings: &str| {
        let squares = format!("squares = [{{ group = '{group}' }}]");
        brownopoly::Rules::from_toml(&format!("dice = '1d2'\n{squares}\n[groups]\n{settings}"))
    };
    assert!(load("red", "rde = {}").is_err());
    assert_eq!(load("a", "b = {}").unwrap().warnings().len(), 1);
}
