//! Every answer says what it leaves out, and says nothing of what the rules do not have.

use brownopoly::{CashQuery, Entrant, OddsQuery, Referee, Tournament, ValueQuery};

use crate::{assert_mentions, preset, rules};

#[test]
fn a_house_rule_that_an_engine_leaves_out_is_named() {
    let plain = preset("brownopoly", &[]);
    let house = preset("brownopoly", &["house_rules.double_go=true"]);
    let cash = |rules| CashQuery::after_turns(rules, 2).solve().unwrap().assumptions.join("; ");
    assert!(!cash(&plain).contains("leaves out"));
    assert_mentions(cash(&house), &["leaves out the second salary"]);
    assert_eq!(Referee::new(&plain).left_out(), None);
    assert_mentions(Referee::new(&house).left_out().unwrap(), &["second salary"]);

    // Money cannot change where a token rests, and the whole game plays it.
    let odds = |rules| OddsQuery::new(rules).solve().unwrap().assumptions;
    assert_eq!(odds(&house), odds(&plain));
    let bots = vec![Entrant::load("trader").unwrap(); 2];
    let standings = Tournament::new(&house, &bots).games(1).max_rounds(2).run().unwrap();
    assert!(!standings.assumptions.join("; ").contains("leaves out"));

    let no_rent = preset("classic", &["house_rules.no_rent_in_jail=true"]);
    let value = ValueQuery::new(&no_rent).solve().unwrap();
    assert_mentions(value.assumptions.join("; "), &["the ban on rent for prisoners"]);
}

#[test]
fn a_board_with_only_dice_assumes_only_dice() {
    let bare = rules("dice = '1d6'\nsize = 9\nsquares = []");
    assert_eq!(OddsQuery::new(&bare).solve().unwrap().assumptions, ["1d6"]);
}

#[test]
fn an_engine_refuses_what_it_cannot_play() {
    let in_debt = preset("classic", &["money.start=-5"]);
    let bots = vec![Entrant::load("trader").unwrap(); 2];
    assert_mentions(Tournament::new(&in_debt, &bots).run().unwrap_err(), &["start in debt"]);
    assert!(CashQuery::after_turns(&in_debt, 1).solve().is_ok());
}
