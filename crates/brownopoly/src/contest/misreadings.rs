//! Ways to misread the contest problem.

use super::layouts::layouts;
use super::solution::{Kept, Misreading, Roll};
use crate::diagnose::DoublesMistake;
use crate::ids::SquareId;
use crate::rules::{Leave, Money, Rules};
use crate::turn::{Event, Release, Token};

/// Every misreading of these rules, likeliest first.
pub(super) fn all(rules: &Rules) -> Vec<Misreading> {
    let mut all = Vec::new();
    if let Some(jail) = rules.jail.square {
        jail_turns(rules, &mut all);
        jail_money(rules, jail, &mut all);
        visitors(jail, &mut all);
    }
    runs(&mut all);
    let only_passing = Misreading::new(
        "salary-only-passing",
        "pays no salary for landing on square 0",
        "reaching it earns one too",
    );
    all.push(only_passing.after(|roll| {
        let lands = roll.token.square == SquareId::START;
        roll.events.retain(|event| !(lands && matches!(event, Event::Salary { .. })));
    }));
    resets(&mut all);
    if rules.money.min.is_some() || rules.money.max.is_some() {
        let unbounded = Misreading::new(
            "bounds-ignored",
            "lets cash pass its bounds",
            "it is held within them after every payment",
        );
        all.push(
            unbounded.edit(|draft| draft.money = Money { min: None, max: None, ..draft.money }),
        );
    }
    layouts(rules, &mut all);
    all
}

fn resets(all: &mut Vec<Misreading>) {
    let kinds = [
        ("cash-not-reset", Kept::Cash, "keeps the players' cash"),
        ("turn-not-reset", Kept::Turn, "keeps whose turn it is"),
        ("tokens-not-reset", Kept::Tokens, "leaves the tokens where they stand"),
        ("tokens-not-reset", Kept::Jail, "keeps who is in jail, and the runs of doubles,"),
    ];
    for (id, kept, does) in kinds {
        let does = format!("{does} from one game to the next");
        all.push(Misreading::new(id, &does, "every game starts afresh").keeping(kept));
    }
}

fn visitors(jail: SquareId, all: &mut Vec<Misreading>) {
    for ends_turn in [true, false] {
        let misreading = Misreading::new(
            "visitor-jailed",
            "jails a player who only lands on the jail square",
            "that player is just visiting",
        );
        all.push(misreading.after(move |roll| {
            if roll.token.square == jail && !roll.token.is_jailed() {
                let rolls_again = roll.token.rolls_again && !ends_turn;
                roll.token = Token { jail_attempt: 1, rolls_again, ..Token::on(jail) };
            }
        }));
    }
}

fn jail_turns(rules: &Rules, all: &mut Vec<Misreading>) {
    for (run, counted) in [(0, ""), (1, ", and counts it towards a run")] {
        let does = format!("gives another roll after a double out of jail{counted}");
        all.push(
            Misreading::new("roll-after-jail-double", &does, "the turn ends with that roll").after(
                move |roll| {
                    if roll.left_by(Release::Double) && !roll.token.is_jailed() {
                        roll.token.rolls_again = true;
                        roll.token.doubles_in_a_row = run;
                    }
                },
            ),
        );
    }
    if rules.jail.ends_turn {
        let does = "gives another roll to a player whom a double takes to a square that jails them";
        all.push(Misreading::new("roll-after-jailed", does, "being jailed ends the turn").after(
            |roll| {
                roll.token.rolls_again |= roll.dice.double
                    && roll.jailed_from().is_some()
                    && !roll.hit_limit()
                    && !roll.before.is_jailed();
            },
        ));
    }
}

fn jail_money(rules: &Rules, jail: SquareId, all: &mut Vec<Misreading>) {
    let ways = [
        (false, true, "a square sends there"),
        (true, true, "goes there from a later square"),
        (true, false, "goes there in any way"),
    ];
    for (for_doubles, only_round, who) in ways {
        let does = format!(
            "pays a salary on the way to jail to a player who{} {who}",
            if for_doubles { "" } else { "m" }
        );
        all.push(
            Misreading::new("salary-to-jail", &does, "a player goes to jail without salary").after(
                move |roll| {
                    if roll.jailed_from().is_some_and(|from| {
                        (from > jail || !only_round) && (for_doubles || !roll.hit_limit())
                    }) {
                        roll.events.push(Event::Salary { laps: 1, each: roll.rules.money.salary });
                    }
                },
            ),
        );
    }
    let sign = rules.currency();
    let should = match rules.jail.leave {
        Leave::Pay => format!("a prisoner pays {sign}{} before the next roll", rules.jail.fine),
        Leave::Roll => format!(
            "a prisoner who misses throw {} pays {sign}{} and moves by that throw",
            rules.jail.attempts, rules.jail.fine
        ),
    };
    let late = |does: &str| Misreading::new("fine-late", does, &should);
    all.push(
        Misreading::new("fine-forgotten", "never charges the fine for leaving jail", &should)
            .edit(|draft| draft.jail.fine = 0),
    );
    all.push(
        late("allows one throw too many before the fine").edit(|draft| draft.jail.attempts += 1),
    );
    for pays_at_once in [false, true] {
        let does = if pays_at_once {
            "charges the fine after the last miss, but lets the player move only on their next turn"
        } else {
            "keeps a player in jail after the last miss, and charges the fine on their next turn"
        };
        let misreading = late(does).before(move |roll| {
            if *roll.pending {
                roll.token.jail_attempt = 0;
            }
        });
        let after = move |roll: &mut Roll<'_>, rolls_again: bool| {
            if std::mem::take(roll.pending) {
                roll.token.rolls_again &= rolls_again;
                roll.token.doubles_in_a_row *= u16::from(rolls_again);
                if !pays_at_once {
                    roll.pay_fine();
                }
            } else if roll.left_by(Release::Fine) {
                roll.stay_in_jail();
                if pays_at_once {
                    roll.pay_fine();
                }
                *roll.pending = true;
            }
        };
        all.extend(
            [true, false]
                .map(|rolls_again| misreading.clone().after(move |roll| after(roll, rolls_again))),
        );
    }
    all.push(
        late("moves a player by the last miss, but charges the fine only on their next turn")
            .after(|roll| {
                let owed = *roll.pending;
                let owes = roll.left_by(Release::Fine);
                roll.events.retain(|event| !matches!(event, Event::Fined(_)));
                if owed {
                    roll.pay_fine();
                }
                *roll.pending = owes;
            }),
    );
    if rules.jail.attempts > 1 {
        all.push(
            Misreading::new("fine-early", "allows one throw too few before the fine", &should)
                .edit(|draft| draft.jail.attempts -= 1),
        );
    }
}

fn runs(all: &mut Vec<Misreading>) {
    let should = "any other throw, or going to jail, ends a run of doubles";
    let not_reset = |does: &str| Misreading::new("doubles-not-reset", does, should);
    for mistake in DoublesMistake::ALL {
        // Throws in jail may or may not reach the code that resets the count.
        for jail_resets in [false, true] {
            all.push(
                not_reset(mistake.described())
                    .before(move |roll| mistake.before_throw(roll.rules, &mut roll.token))
                    .after(move |roll| {
                        let hit_limit = roll.hit_limit();
                        if !roll.before.is_jailed() {
                            mistake.after_throw(
                                roll.rules,
                                &roll.before,
                                &mut roll.token,
                                roll.dice,
                                hit_limit,
                            );
                        } else if roll.jailed_from().is_none() {
                            roll.token.doubles_in_a_row = if jail_resets && !roll.dice.double {
                                0
                            } else {
                                roll.before.doubles_in_a_row
                            };
                        }
                        if jail_resets
                            && mistake == DoublesMistake::SurvivesMisses
                            && roll.token.is_jailed()
                        {
                            roll.token.doubles_in_a_row = 0;
                        }
                    }),
            );
        }
    }
    let run_so_far = |roll: &Roll<'_>, run: u16| {
        if roll.before.is_jailed() { run } else { (run + 1) * u16::from(roll.dice.double) }
    };
    for (after_limit, how) in [(false, "a square jails the player"), (true, "the player is jailed")]
    {
        for jail_resets in [false, true] {
            all.push(not_reset(&format!("keeps its count of doubles when {how}")).after(
                move |roll| {
                    if roll.before.is_jailed() && jail_resets && !roll.dice.double {
                        roll.token.doubles_in_a_row = 0;
                    } else if roll.jailed_from().is_some() && (after_limit || !roll.hit_limit()) {
                        roll.token.doubles_in_a_row =
                            run_so_far(roll, roll.before.doubles_in_a_row).min(1000);
                    }
                },
            ));
        }
        let does = format!("has one count of doubles for all players, and keeps it when {how}");
        all.push(
            not_reset(&does)
                .before(|roll| roll.token.doubles_in_a_row = *roll.shared_doubles)
                .after(move |roll| {
                    let is_reset = roll.hit_limit() && !after_limit;
                    *roll.shared_doubles =
                        if is_reset { 0 } else { run_so_far(roll, *roll.shared_doubles).min(1000) };
                }),
        );
    }
    let ignored = Misreading::new(
        "doubles-ignored",
        "never jails a player for doubles",
        "a run of doubles does",
    );
    all.push(ignored.edit(|draft| draft.doubles.jail_after = None));
    let no_roll = Misreading::new(
        "no-second-roll",
        "gives no further roll after a double",
        "a double earns one",
    );
    all.push(no_roll.edit(|draft| draft.doubles.roll_again = false));
}
