//! The flags that change the rules.

use brownopoly_app::Override;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::invocation::shell_word;

/// `--set`, `--unset` and `--dice`, each with its value, in the order in which they were typed.
pub(crate) struct Overrides(Vec<(&'static str, String)>);

const OVERRIDES: [(&str, &str, &str); 3] = [
    ("set", "KEY=VALUE", "Override a key of the rules, as in jail.fine=50 (repeatable)"),
    ("unset", "KEY", "Remove a key, a square or a card from the rules (repeatable)"),
    ("dice", "DICE", "Short for --set dice=DICE"),
];

const MORE_ABOUT_SET: &str = "\
Write the value as in a rules file. Plain text needs no quotes. Overrides apply in the order typed, \
after `extends` and before the rules are checked.

Pick a square by its name, as in `squares.Tax.pay=5`, or by its index, as in `squares.9.pay=5`. \
Digits always mean an index, even of a square that the file does not list. Quote a name that has \
a dot: `'squares.\"St. James\".pay=5'`. Pick a card by its place from 0, as in \
`decks.chance.cards.0.copies=3`.

An override is an edit of the file. So moving or removing a square also moves those listed after \
it that have no `at` of their own.";

impl Overrides {
    pub(crate) fn changes(self) -> Vec<Override> {
        let change = |(flag, value)| match flag {
            "set" => Override::Set(value),
            "unset" => Override::Unset(value),
            key => Override::Set(format!("{key}={value}")),
        };
        self.0.into_iter().map(change).collect()
    }

    /// As they would be typed in a shell, each with a space before it.
    pub(crate) fn typed(&self) -> String {
        self.0.iter().map(|(flag, value)| format!(" --{flag} {}", shell_word(value))).collect()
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
            let mut arg = Arg::new(flag).long(flag).value_name(value).help(help);
            if flag == "set" {
                arg = arg.long_help(format!("{help}\n\n{MORE_ABOUT_SET}"));
            }
            arg.action(ArgAction::Append).help_heading("Changing the rules")
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}
