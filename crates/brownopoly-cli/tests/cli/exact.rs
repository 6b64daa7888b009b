//! `reach`, `cash`, `value` and `export`.

use crate::{assert_has_keys, assert_refused, json, run};

#[test]
fn json_has_the_promised_keys() {
    assert_has_keys(&json("odds classic --per turn --fractions", "")["squares"][0], "fraction");
    assert_has_keys(&json("reach classic --to boardwalk", ""), "mean_rolls mean_turns seat_wins");
    let cash = json("cash classic --turns 2", "");
    assert_has_keys(&cash, "mean");
    assert_has_keys(&cash["distribution"][0], "cash probability");
    let deed = &json("value classic-uk", "")["deeds"][0];
    assert_has_keys(deed, "index name");
    assert_has_keys(&deed["levels"][0], "label rent_per_roll payback_rolls");
}

#[test]
fn a_wide_spread_of_debts_is_shown_in_bands() {
    // Two turns each pay any one of these, so no amount is as likely as 1 in 100,000.
    let taxes: Vec<u64> = (0..500_u64).map(|at| at.pow(4) * 10 + at).collect();
    let squares: String = taxes.iter().map(|tax| format!("{{ pay = {tax} }},")).collect();
    let ran = run("cash /dev/stdin --turns 2", &format!("dice = '1d500'\nsquares = [{squares}]"));
    let mean = 2 * taxes.iter().sum::<u64>() / 500;
    assert!(ran.out.contains(&format!("-${mean}.")), "{}{}", ran.out, ran.err);
    let bands =
        ran.out.lines().filter(|line| line.trim_start().starts_with("-$") && line.contains(" to "));
    assert!(bands.count() > 10, "{}", ran.out);
}

#[test]
fn every_answer_comes_in_every_format() {
    let questions = [
        "odds classic --fractions",
        "odds classic --against classic-uk",
        "reach classic --to 39",
        "reach snakes-and-ladders --to 50 --fractions",
        "cash classic --rolls 9",
        "value classic",
        "value classic --against classic-uk",
    ];
    for question in questions {
        let [table, csv, markdown] = ["table", "csv", "markdown"].map(|format| {
            let ran = run(&format!("{question} --format {format}"), "");
            assert_eq!(ran.code, 0, "{question}: {}", ran.err);
            ran.out
        });
        let commas: Vec<usize> = csv.lines().map(|line| line.matches(',').count()).collect();
        assert!(
            commas.len() > 1 && commas.iter().all(|&count| count == commas[0] && count > 0),
            "{csv}"
        );
        assert!(markdown.contains("\n| ") && markdown.contains("---"), "{markdown}");
        assert!(table.contains("Assumes: ") && !table.contains('|'), "{table}");
    }
}

#[test]
fn a_refusal_names_the_simulation_to_run() {
    assert_refused(
        "odds euler84 --set size=3000 --fractions",
        "",
        "brownopoly simulate euler84 --set size=3000",
    );
    assert_refused("odds classic --from Chance", "", "squares 7, 22 and 36");
    assert_refused("cash classic", "", "--turns");
    assert_refused("reach classic", "", "add --to");
    assert_refused("odds monopoly", "", "classic");
}
