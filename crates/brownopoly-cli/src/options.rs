//! Options that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use brownopoly::{Answer, ErrorKind, Format, Loader, Per, Report, Rules};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::console::{self, Failure, Outcome};
use crate::output::OutputFile;

/// The rules as a command's first argument, with their overrides.
#[derive(Args)]
pub(crate) struct RulesArgs {
    /// A preset's name, a rules file, or - for standard input
    #[arg(value_name = "RULES")]
    pub(crate) rules: PathBuf,
    #[command(flatten)]
    pub(crate) overrides: Overrides,
}

impl RulesArgs {
    pub(crate) fn load(&self) -> Outcome<Rules> {
        self.overrides.load(&self.rules)
    }

    /// Adds the way out to the refusal of a question that is too large to solve.
    pub(crate) fn or_simulate<T>(&self, solved: brownopoly::Result<T>) -> Outcome<T> {
        solved.map_err(|error| match error.kind() {
            ErrorKind::TooLarge => Failure::Usage(format!(
                "this is too large to solve exactly: {error}.\n\
                 Landing odds can be estimated at any size: brownopoly simulate {}",
                self.typed()
            )),
            _ => error.into(),
        })
    }

    /// The rules and their overrides as they would be typed in a shell.
    pub(crate) fn typed(&self) -> String {
        let flags =
            self.overrides.0.iter().map(|(flag, value)| format!(" --{flag} {}", shell_word(value)));
        shell_word(&self.rules.to_string_lossy()) + &flags.collect::<String>()
    }
}

fn shell_word(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let is_plain = |c: char| c.is_alphanumeric() || "-_./=,:+".contains(c);
    if !text.is_empty() && text.chars().all(is_plain) {
        text
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

#[derive(Args)]
pub(crate) struct AgainstArg {
    /// Show the differences from other rules, to which the overrides do not apply
    #[arg(long, value_name = "RULES")]
    against: Option<PathBuf>,
}

impl AgainstArg {
    pub(crate) fn load(&self, main: &RulesArgs) -> Outcome<Option<Rules>> {
        let Some(other) = &self.against else { return Ok(None) };
        console::at_most_one_standard_input(&[other, &main.rules])?;
        Overrides::default().load(other).map(Some)
    }
}

pub(crate) fn find_square(rules: &Rules, name: Option<String>) -> Outcome<Option<usize>> {
    Ok(name.map(|name| rules.find_square(&name)).transpose()?)
}

/// `--set`, `--unset` and `--dice`, each with its value, in the order in which they were typed.
#[derive(Default)]
pub(crate) struct Overrides(Vec<(&'static str, String)>);

const OVERRIDES: [(&str, &str, &str); 3] = [
    ("set", "KEY=VALUE", "Override a key of the rules, as in jail.fine=50 (repeatable)"),
    ("unset", "KEY", "Remove a key from the rules (repeatable)"),
    ("dice", "DICE", "Short for --set dice=DICE"),
];

impl Overrides {
    /// Loads the rules with these overrides, and shows their warnings.
    pub(crate) fn load(&self, rules: &Path) -> Outcome<Rules> {
        let rules = self.loader(rules)?.load()?;
        console::show_faults(rules.warnings());
        Ok(rules)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn loader(&self, rules: &Path) -> Outcome<Loader> {
        let loader = if console::is_standard_input(rules) {
            let (name, input) = console::open(rules)?;
            Loader::reader(&name, input)?
        } else {
            Loader::new(rules)
        };
        let loader = self.0.iter().fold(loader, |loader, (flag, value)| match *flag {
            "set" => loader.set(value),
            "unset" => loader.unset(value),
            _ => loader.set(&format!("{flag}={value}")),
        });
        Ok(loader)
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

#[derive(Args)]
pub(crate) struct FormatArg {
    /// How to print the result
    #[arg(long, default_value = "table", value_parser = choice(&[
        ("table", Format::Table),
        ("json", Format::Json),
        ("csv", Format::Csv),
        ("markdown", Format::Markdown),
    ]))]
    pub(crate) format: Format,
}

impl FormatArg {
    /// CSV has no place for the seed, so there it goes to standard error.
    pub(crate) fn print_seeded(&self, answer: &impl Answer, seed: u64) -> Outcome {
        if self.format == Format::Csv {
            console::note(format_args!("Seed {seed}"));
        }
        self.print(answer)
    }

    pub(crate) fn print(&self, answer: &(impl Answer + ?Sized)) -> Outcome {
        console::print(&answer.render(self.format))
    }
}

#[derive(Args)]
pub(crate) struct ReportArg {
    /// Also write the result as one HTML file
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
}

impl ReportArg {
    /// Checks the path now. What it returns writes the report, given the seed if there is one.
    pub(crate) fn open<'a, Make: FnOnce(Report<'a>) -> Report<'a>>(
        &self,
        rules: &'a Rules,
    ) -> Outcome<impl FnOnce(Option<u64>, Make) -> Outcome<()> + use<'a, Make>> {
        let file = self.report.as_deref().map(OutputFile::create).transpose()?;
        Ok(move |seed, make: Make| {
            file.map_or(Ok(()), |file| {
                file.finish(&make(Report::new(rules)).command(&command_line(seed)).to_html())
            })
        })
    }
}

/// The command line after the program's name.
pub(crate) static WORDS: OnceLock<Vec<String>> = OnceLock::new();

pub(crate) fn words() -> &'static [String] {
    WORDS.get().map_or(&[], Vec::as_slice)
}

/// The command as it was typed, with the seed added if it was left to chance.
pub(crate) fn command_line(seed: Option<u64>) -> String {
    let words: Vec<String> = words().iter().map(|word| shell_word(word)).collect();
    let seed = seed.filter(|_| !words.iter().any(|word| word.starts_with("--seed")));
    format!(
        "brownopoly {}{}",
        words.join(" "),
        seed.map(|seed| format!(" --seed {seed}")).unwrap_or_default()
    )
}

#[derive(Args)]
pub(crate) struct PerArg {
    /// Count where each roll ends, or where each turn ends
    #[arg(long, default_value = "roll", value_parser = choice(&[("roll", Per::Roll), ("turn", Per::Turn)]))]
    pub(crate) per: Per,
}

/// What landing odds count, and how many squares lead the answer.
#[derive(Args)]
pub(crate) struct LandingArgs {
    #[command(flatten)]
    pub(crate) count: PerArg,
    /// Join the K likeliest squares in the modal string (default 3), and list only those
    #[arg(long, value_name = "K", value_parser = positive)]
    pub(crate) top: Option<usize>,
}

#[derive(Args)]
pub(crate) struct RandomArgs {
    /// The seed. The same one gives the same output on any machine [default: a fresh one]
    #[arg(long, value_name = "N", value_parser = count)]
    pub(crate) seed: Option<u64>,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = positive)]
    pub(crate) threads: Option<usize>,
}

impl RandomArgs {
    /// The seed given, or a fresh one that is short enough to type.
    pub(crate) fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000)
    }
}

/// Lets a builder take an option that the user may have left out.
#[doc(hidden)]
pub trait Given: Sized {
    fn given<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl<Builder> Given for Builder {}

/// A parser for one of some words, each with its value.
pub(crate) fn choice<T: Copy + Send + Sync + 'static>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|&(word, _)| word)).map(|word| {
        choices.iter().find(|choice| choice.0 == word).expect("only these words get here").1
    })
}

/// Reads `1000000`, `1_000_000`, `1e6`, `1M` or `2.5k`, exactly.
pub(crate) fn count(text: &str) -> Result<u64, String> {
    let plain = text.trim().replace('_', "").to_ascii_lowercase();
    let suffixes = [('k', "3"), ('m', "6"), ('g', "9"), ('b', "9"), ('t', "12")];
    let suffixed =
        suffixes.iter().find_map(|&(end, power)| Some((plain.strip_suffix(end)?, power)));
    let (number, power) = suffixed.or(plain.split_once('e')).unwrap_or((&plain, "0"));
    let (whole, decimals) = number.split_once('.').unwrap_or((number, ""));
    let decimals = decimals.trim_end_matches('0');
    // "1.000" is a thousand in much of the world, so a point needs a power after it.
    let is_ambiguous = number.contains('.') && number.len() == plain.len();
    let zeros =
        power.parse::<u32>().ok().and_then(|power| power.checked_sub(decimals.len() as u32));
    let (Ok(digits), Some(zeros), false) =
        (format!("{whole}{decimals}").parse::<u128>(), zeros, is_ambiguous)
    else {
        return Err("write a whole number, such as 1000000, 1_000_000, 1e6 or 1M".to_owned());
    };
    let value = 10u128.checked_pow(zeros).and_then(|scale| scale.checked_mul(digits));
    value
        .and_then(|value| value.try_into().ok())
        .ok_or_else(|| "this number is too large".to_owned())
}

pub(crate) fn positive(text: &str) -> Result<usize, String> {
    match count(text)? {
        0 => Err("it must be 1 or more".to_owned()),
        number => number.try_into().map_err(|_| "this number is too large".to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::count;

    #[test]
    fn counts_are_read_exactly() {
        for text in ["1000000", "1_000_000", "1e6", "1E+6", "1M", "1000k", "0.001G", "1.0e6"] {
            assert_eq!(count(text), Ok(1_000_000), "{text}");
        }
        assert_eq!(count("18446744073709551615"), Ok(u64::MAX));
        for text in ["", "-1", "1.5", "1.000", "1,000", "1.25e1", "1e-3", "1e20", "1e999", "many"] {
            assert!(count(text).is_err(), "{text}");
        }
    }
}
