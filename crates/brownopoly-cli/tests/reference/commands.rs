//! The commands and their flags, in the words of `--help`.

use clap::{Arg, Command};

use crate::markdown::{anchor, code, heading, paragraph, sentence, table};

/// A flag that so many commands have is explained only once.
const SHARED_BY: usize = 6;

pub(crate) fn page() -> String {
    let mut program = brownopoly_cli::definitions().disable_help_subcommand(true);
    program.build();
    let commands = leaves(&program);
    let all_rows: Vec<[String; 2]> = commands.iter().flat_map(|command| rows(command)).collect();
    let mut shared = Vec::new();
    for row in &all_rows {
        if all_rows.iter().filter(|it| *it == row).count() >= SHARED_BY && !shared.contains(row) {
            shared.push(row.clone());
        }
    }

    let mut page = "# Commands\n".to_owned();
    page += &paragraph(
        "`brownopoly COMMAND --help` says the same as this page, and `-h` gives it in short.",
    );
    let overview = commands.iter().map(|command| {
        let name = name(command);
        [format!("[`{name}`](#{})", anchor(name)), command.get_about().unwrap().to_string()]
    });
    page += &table(["Command", "What it does"], overview);
    page += &heading(2, "All commands");
    page += &paragraph(about(&program).split_once("\n\n").unwrap().1);
    page += &(heading(2, "Shared flags") + &table(["Flag", "Meaning"], shared.clone()));
    for command in commands {
        page += &section(command, &shared);
    }
    page
}

fn section(command: &Command, shared: &[[String; 2]]) -> String {
    let mut text = heading(2, name(command)) + &paragraph(&about(command));
    let help = command.get_after_help().unwrap().to_string();
    let (remark, examples) = help.split_once("Example").unwrap();
    if !remark.is_empty() {
        text += &paragraph(remark.trim());
    }
    let examples: Vec<&str> = examples.lines().skip(1).map(str::trim).collect();
    text += &paragraph(&format!("```sh\n{}\n```", examples.join("\n")));
    let (common, own): (Vec<_>, Vec<_>) = rows(command).partition(|row| shared.contains(row));
    if !own.is_empty() {
        text += &table(["Flag", "Meaning"], own);
    }
    if !common.is_empty() {
        let flags: Vec<String> = common.into_iter().map(|[flag, _]| flag).collect();
        text += &paragraph(&format!("[Shared flags](#shared-flags): {}.", flags.join(", ")));
    }
    text
}

fn leaves(command: &Command) -> Vec<&Command> {
    if command.has_subcommands() {
        command.get_subcommands().flat_map(leaves).collect()
    } else {
        vec![command]
    }
}

fn name(command: &Command) -> &str {
    command.get_bin_name().unwrap().trim_start_matches("brownopoly ")
}

fn about(command: &Command) -> String {
    sentences(&command.get_long_about().or(command.get_about()).unwrap().to_string())
}

/// Help has no full stop after its first paragraph, and gives a default there in brackets.
fn sentences(help: &str) -> String {
    let paragraphs = help.split("\n\n").map(|text| match text.split_once(" [default: ") {
        Some((text, usual)) => {
            format!("{} Default: {}.", sentence(text), usual.trim_end_matches(']'))
        }
        None => sentence(text),
    });
    paragraphs.collect::<Vec<_>>().join("\n\n")
}

fn rows(command: &Command) -> impl Iterator<Item = [String; 2]> {
    command.get_arguments().filter(|flag| flag.get_id() != "help").map(row)
}

fn row(flag: &Arg) -> [String; 2] {
    let mut usage = code(&flag.to_string().replace(['<', '>'], ""));
    if let Some(letter) = flag.get_short() {
        usage += &format!(", `-{letter}`");
    }
    let help = sentences(&flag.get_long_help().or(flag.get_help()).unwrap().to_string());
    let (summary, details) = help.split_at(help.find("\n\n").unwrap_or(help.len()));
    let mut meaning = summary.to_owned();
    if flag.get_action().takes_values() {
        let values = flag.get_possible_values();
        let values: Vec<String> = values.iter().map(|value| code(value.get_name())).collect();
        if !values.is_empty() {
            meaning += &format!(" One of {}.", values.join(", "));
        }
        if let [usual] = flag.get_default_values() {
            meaning += &format!(" Default: `{}`.", usual.display());
        }
    }
    if let Some(variable) = flag.get_env() {
        meaning += &format!(" `{}=1` does the same.", variable.display());
    }
    if flag.is_required_set() && !flag.is_positional() {
        meaning += " Required.";
    }
    [usage, meaning + details]
}
