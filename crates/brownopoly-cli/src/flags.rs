//! Flags that several commands share.

use std::path::PathBuf;

use brownopoly::Per;
use brownopoly_app::{Form, Override, RulesSource};
use clap::{Arg, Args};

use crate::invocation::shell_word;
use crate::overrides::Overrides;
use crate::translate::Translate;
use crate::values::{choice, count, positive};

/// Declares one flag as a type of its own, which a command takes with `#[command(flatten)]`.
macro_rules! shared_flag {
    ($name:ident { $(#[$help:meta])* $option:ident: $typed:ty }) => {
        #[derive(Args)]
        pub(crate) struct $name { $(#[$help])* pub(crate) $option: $typed }

        impl Translate<$typed> for $name {
            fn translate(self) -> $typed {
                self.$option
            }
        }
    };
}

shared_flag!(FormatFlag {
    /// How to print the result
    ///
    /// `table` is for people, and `markdown` is the same for pasting into a document. `json` has
    /// everything, and `csv` has the main table, both unrounded. In CSV, text that a spreadsheet
    /// would run as a formula gets an apostrophe in front.
    #[arg(long, default_value = "table", value_parser = choice(&[
        ("table", Form::Table), ("json", Form::Json), ("csv", Form::Csv), ("markdown", Form::Markdown),
    ]))]
    format: Form
});

shared_flag!(RulesFormatFlag {
    /// How to print the rules: table is the rules file itself
    #[arg(long, default_value = "table", value_parser = choice(&[
        ("table", Form::Table), ("json", Form::Json), ("markdown", Form::Markdown),
    ]))]
    format: Form
});

shared_flag!(OutputFlag {
    /// Write to this file in place of printing
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>
});

shared_flag!(ReportFlag {
    /// Also write the result as one HTML file
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>
});

shared_flag!(PerFlag {
    /// Count where each roll ends, or where each turn ends
    ///
    /// A failed throw in jail counts as a roll, and a missed turn as a turn.
    #[arg(long, default_value = "roll", value_parser = choice(&[("roll", Per::Roll), ("turn", Per::Turn)]))]
    per: Per
});

shared_flag!(TopFlag {
    /// List only the K likeliest squares, and join K of them in the modal string in place of 3
    #[arg(long, value_name = "K", value_parser = positive)]
    top: Option<usize>
});

shared_flag!(SeedFlag {
    /// The seed. The same one gives the same output on any machine and any number of threads [default: a fresh one]
    #[arg(long, value_name = "N", value_parser = count)]
    seed: Option<u64>
});

shared_flag!(ThreadsFlag {
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = positive)]
    threads: Option<usize>
});

// A command whose result has all the usual formats. A doc comment would replace its help.
#[derive(Args)]
pub(crate) struct Formatted<Command: Args> {
    #[command(flatten)]
    pub(crate) command: Command,
    #[command(flatten)]
    pub(crate) format: FormatFlag,
}

/// The rules as a command's first argument, with their overrides.
#[derive(Args)]
pub(crate) struct RulesArgument {
    /// A preset's name, a rules file, or - for standard input
    ///
    /// If a file has the same name as a preset, write `./euler84` to get the file.
    #[arg(value_name = "RULES")]
    rules: PathBuf,
    #[command(flatten)]
    overrides: Overrides,
}

impl Translate<RulesSource> for RulesArgument {
    fn translate(self) -> RulesSource {
        RulesSource {
            label: Some(shell_word(&self.rules.to_string_lossy()) + &self.overrides.typed()),
            origin: Some(self.rules.translate()),
            overrides: self.overrides.changes(),
        }
    }
}

/// The rules as a flag, for a command that has usual rules.
#[derive(Args)]
pub(crate) struct RulesFlag {
    #[arg(long)]
    rules: Option<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
}

impl RulesFlag {
    /// Gives the flag its help, which names the command's usual rules.
    pub(crate) fn usually(preset: &str) -> impl FnOnce(Arg) -> Arg {
        move |flag| flag.help(format!("A preset's name or a rules file [default: {preset}]"))
    }
}

impl Translate<RulesSource> for RulesFlag {
    fn translate(self) -> RulesSource {
        RulesSource {
            label: None,
            origin: self.rules.map(Translate::translate),
            overrides: self.overrides.changes(),
        }
    }
}

impl Translate<Vec<Override>> for Overrides {
    fn translate(self) -> Vec<Override> {
        self.changes()
    }
}
