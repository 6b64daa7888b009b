//! The flags that change the rules.

use std::path::Path;

use brownopoly::{Loader, Rules};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::claims;
use crate::console::{self, Outcome};
use crate::input;

/// `--set`, `--unset` and `--dice`, each with its value, in the order in which they were typed.
#[derive(Default)]
pub(crate) struct Overrides(pub(super) Vec<(&'static str, String)>);

const OVERRIDES: [(&str, &str, &str); 3] = [
    ("set", "KEY=VALUE", "Override a key of the rules, as in jail.fine=50 (repeatable)"),
    ("unset", "KEY", "Remove a key from the rules (repeatable)"),
    ("dice", "DICE", "Short for --set dice=DICE"),
];

impl Overrides {
    /// Loads the rules with these overrides, and shows their warnings.
    pub(crate) fn load(&self, rules: &Path) -> Outcome<Rules> {
        load(&self.loader(rules)?)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn loader(&self, rules: &Path) -> Outcome<Loader> {
        let loader = if input::is_standard_input(rules) {
            let (name, file) = input::open(rules)?;
            Loader::reader(&name, file)?
        } else {
            Loader::new(rules)
        };
        Ok(self.apply(loader))
    }

    pub(crate) fn apply(&self, loader: Loader) -> Loader {
        self.0.iter().fold(loader, |loader, (flag, value)| match *flag {
            "set" => loader.set(value),
            "unset" => loader.unset(value),
            _ => loader.set(&format!("{flag}={value}")),
        })
    }
}

// By hand, because the derived form forgets the order between different flags.
impl FromArgMatches for Overrides {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut typed = Vec::new();
        for (flag, ..) in OVERRIDES {
            let values = matches.get_many::<String>(flag).into_iter().flatten();
            let places = matches.indices_of(flag).into_iter().flatten();
            typed.extend(places.zip(values.map(|value| (flag, value.clone()))));
        }
        typed.sort();
        Ok(Self(typed.into_iter().map(|(_, change)| change).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}

impl Args for Overrides {
    fn augment_args(command: Command) -> Command {
        command.args(OVERRIDES.map(|(flag, value, help)| {
            let arg = Arg::new(flag).long(flag).value_name(value).help(help);
            arg.action(ArgAction::Append).help_heading("Changing the rules")
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

/// Loads rules, shows their warnings, and keeps their files from being written over.
pub(crate) fn load(loader: &Loader) -> Outcome<Rules> {
    let rules = loader.load()?;
    console::show_faults(rules.warnings());
    rules.files().iter().try_for_each(|file| claims::reading(file))?;
    Ok(rules)
}
