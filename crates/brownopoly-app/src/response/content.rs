//! What a response holds.

use std::sync::Arc;

use brownopoly::{Format, GameWriter, Preset, ReplayedGame, Rules};

use super::form::Form;
use super::results::{PAGE, Printed, Shown};

pub(crate) enum Content {
    /// The forms that it has, and what writes one of them.
    Text(&'static [Form], Box<dyn Fn(Form) -> String + Send + Sync>),
    /// One of the library's results.
    Result(Box<dyn Shown>),
}

impl<T: Shown> From<T> for Content {
    fn from(result: T) -> Self {
        Self::Result(Box::new(result))
    }
}

impl Content {
    /// Nothing to show, as when all has gone to a file or to the host's stream.
    pub(crate) fn nothing() -> Self {
        Self::Text(&[], Box::new(|_| String::new()))
    }

    pub(crate) fn text(text: String) -> Self {
        Self::Text(&[Form::Table], Box::new(move |_| text.clone()))
    }

    pub(super) fn json(text: String) -> Self {
        Self::Text(&[Form::Json], Box::new(move |_| text.clone()))
    }

    pub(crate) fn presets() -> Self {
        Self::Text(&PAGE, Box::new(|form| Preset::all().text(form)))
    }

    pub(crate) fn rules(rules: Arc<Rules>) -> Self {
        let write = move |form| match form {
            Form::Json => listing(&rules.to_json(), form),
            _ => listing(rules.to_toml(), form),
        };
        Self::Text(&[Form::Table, Form::Json, Form::Markdown], Box::new(write))
    }
}

/// The games of a log, for a host that has no stream.
pub(crate) struct Replayed {
    /// Each with its trace.
    pub(crate) games: Vec<(Vec<String>, ReplayedGame)>,
    pub(crate) shows_squares: bool,
    pub(crate) currency: String,
}

impl From<Replayed> for Content {
    fn from(replayed: Replayed) -> Self {
        let write = move |form: Form| {
            replayed
                .render(form.format().unwrap_or_default())
                .expect("writing to memory cannot fail")
        };
        Self::Text(&[Form::Table, Form::Json, Form::Csv, Form::Markdown], Box::new(write))
    }
}

impl Replayed {
    fn render(&self, format: Format) -> std::io::Result<String> {
        let mut writer = GameWriter::new(format, Vec::new())
            .winners(self.shows_squares)
            .currency(&self.currency);
        for (trace, game) in &self.games {
            trace.iter().try_for_each(|sentence| writer.roll(sentence))?;
            writer.game(game)?;
        }
        Ok(String::from_utf8_lossy(&writer.finish()?).into_owned())
    }
}

/// The text of a rules file, which is safe to print.
pub(super) fn listing(text: &str, form: Form) -> String {
    // TOML allows these in text, but a terminal would obey them.
    let is_command = |c: char| c.is_control() && !c.is_ascii();
    let escape =
        |c: char| if is_command(c) { format!("\\u{:04X}", u32::from(c)) } else { c.into() };
    let safe = text.trim_end().chars().map(escape).collect::<String>() + "\n";
    match form {
        Form::Markdown => safe.lines().map(|line| format!("    {line}\n")).collect(),
        _ => safe,
    }
}
