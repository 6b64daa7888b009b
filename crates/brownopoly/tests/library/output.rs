//! Users' text stays text in every format.

use brownopoly::{Answer, Format, OddsQuery};

use crate::{assert_mentions, rules};

#[test]
fn names_cannot_act_in_a_terminal_a_spreadsheet_or_markdown() {
    let rules = rules(
        r#"dice = "1d1"
        name = "\u001b[2J"
        squares = [{ name = "=1+1" }, { name = "a,\"b\"" }, { name = "<b>|\u0007" }, { name = "東京" }]"#,
    );
    let odds = OddsQuery::new(&rules).solve().unwrap();
    for format in [Format::Table, Format::Csv, Format::Markdown, Format::Json] {
        assert!(!odds.render(format).contains(['\u{1b}', '\u{7}']));
    }
    assert_mentions(
        odds.render(Format::Csv),
        &["index,name,probability\n0,'=1+1,0.25\n", r#""a,""b""""#],
    );
    assert_mentions(odds.render(Format::Markdown), &[r"\<b\>\|"]);
    assert_mentions(odds.render(Format::Table), &["=1+1   25.0000%", "東京   25.0000%"]);
}
