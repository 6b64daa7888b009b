//! Options that several commands share.

mod overrides;
mod rules;
mod values;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use brownopoly::{Answer, Format, Per, Report, Rules};
use clap::Args;

pub(crate) use self::overrides::{Overrides, load};
pub(crate) use self::rules::{AgainstArg, RulesArgs, find_square};
pub(crate) use self::values::{choice, count, positive};
use crate::console::{self, Outcome, Status};
use crate::invocation::command_line;
use crate::output::OutputFile;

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
pub(crate) struct OutputArg {
    /// Write to this file in place of printing
    #[arg(long, short, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
}

impl OutputArg {
    /// Checks the path, and only then asks for the text, piece by piece.
    pub(crate) fn emit(&self, pieces: impl IntoIterator<Item = Outcome<String>>) -> Outcome {
        let Some(path) = &self.output else {
            let mut out = BufWriter::new(io::stdout().lock());
            for piece in pieces {
                out.write_all(piece?.as_bytes())?;
            }
            return Ok(out.flush().map(|()| Status::Done)?);
        };
        let mut file = OutputFile::create(path)?;
        for piece in pieces {
            file.write(&piece?)?;
        }
        file.finish("").map(|()| Status::Done)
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
