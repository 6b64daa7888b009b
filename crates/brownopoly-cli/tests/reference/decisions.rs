//! What a bot is asked, what it can answer, and what it can observe.

use crate::markdown::{code, heading, paragraph, table};
use crate::source::{self, Field, snake_case};

const INTRODUCTION: &str = "\
# Questions, actions and events

This is what [a bot](../guides/write-a-bot.md) is asked, what it can answer, and what it can observe. Seats
count from 0, and a deed is named by the index of its square. Game logs use the Python names.
";

const SECTIONS: [(&str, &str, &str); 3] = [
    (
        "Questions",
        "Question",
        "A `Decision` has the `seat` that is asked, and one of these as its `question`. A player may also sell and mortgage when asked to buy a deed or bid for one.",
    ),
    (
        "Actions",
        "Action",
        "In Python, write `Action(\"bid\", amount=80)`. In Rust, that is `Action::Bid { amount: 80 }`.",
    ),
    (
        "Events",
        "Event",
        "Events happen in sight of all players, so a sealed bid is none. In Python, `event.event` is the name. Later \
         versions may add kinds, which a bot should pass over.",
    ),
];

pub(crate) fn page() -> String {
    let mut page = INTRODUCTION.to_owned();
    for (title, name, remark) in SECTIONS {
        let rows = source::get(name).variants.iter().map(|it| {
            [code(&snake_case(&it.name)), code(&it.name), it.doc.clone(), listed(&it.fields)]
        });
        page += &(heading(2, title) + &paragraph(remark));
        page += &table(["Python", "Rust", "Meaning", "Fields"], rows);
    }
    page
}

fn listed(fields: &[Field]) -> String {
    let line = |field: &Field| {
        if field.is_flattened {
            listed(&source::get(&field.holds).fields)
        } else {
            format!("{}: {}", code(&field.name), field.doc)
        }
    };
    fields.iter().map(line).collect::<Vec<_>>().join("<br>")
}
