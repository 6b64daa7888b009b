//! From a rules file to [`Rules`]: parse, follow `extends`, override, check the shape, build.

mod build;
mod deeds;
mod effects;
mod format;
mod import;
mod overrides;

use std::io::Read;
use std::path::{Path, PathBuf};

use self::overrides::Override;
use super::{Preset, Rules};
use crate::document::{Bulk, Node, Sources, Value};
use crate::encoding::{read_any_text, read_unicode, read_unicode_file};
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::text::{quoted, suggestion};

/// The newest format of the rules file.
const FORMAT: i64 = 1;

pub(super) fn json_schema() -> String {
    format::RULES.json_schema("Brownopoly rules file, format 1")
}

/// Reads rules from a preset, a file or text, and applies overrides before they are checked.
///
/// ```
/// use brownopoly::Loader;
///
/// let rules = Loader::new("brownopoly").set("size=40").set("squares.Jail.at=10").load()?;
/// assert_eq!(rules.find_square("Jail")?, 10);
/// # Ok::<(), brownopoly::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Loader {
    origin: Input,
    overrides: Vec<Override>,
}

#[derive(Clone, Debug)]
enum Input {
    Rules(Origin),
    Sheet { name: String, text: String, base: Option<Box<Rules>> },
}

#[derive(Clone, Debug)]
enum Origin {
    Preset(String),
    File(PathBuf),
    /// `folder` is where `extends` looks for files, if it may.
    Text {
        name: String,
        text: String,
        folder: Option<PathBuf>,
    },
}

impl Loader {
    /// The preset of this name if there is one, and otherwise the file at this path.
    pub fn new(preset_or_path: impl AsRef<Path>) -> Self {
        Self::from(Origin::named(preset_or_path.as_ref(), Some(Path::new(""))))
    }

    /// The preset of this name. No file is read.
    pub fn preset(name: &str) -> Self {
        Self::from(Origin::Preset(name.to_owned()))
    }

    /// Rules given as text, which messages call `name`. No file is read.
    pub fn text(name: &str, text: &str) -> Self {
        Self::from(Origin::Text { name: name.to_owned(), text: text.to_owned(), folder: None })
    }

    /// Rules read from a stream. Their `extends` may name a file, from the working folder.
    pub fn reader(name: &str, input: impl Read) -> Result<Self> {
        let text = read_unicode(name, input)?;
        Ok(Self::from(Origin::Text { name: name.to_owned(), text, folder: Some(PathBuf::new()) }))
    }

    /// A board from a spreadsheet that was saved as CSV, with a row for each square.
    ///
    /// `base` gives the dice, the money, the cards and all else. Without one they are the usual
    /// two dice and doubles, and the decks are blank.
    ///
    /// ```
    /// use brownopoly::Loader;
    ///
    /// let sheet = "name;group;price;rent\nGo\nMill Lane;red;1.200;90\nJail";
    /// let rules = Loader::spreadsheet("town.csv", sheet.as_bytes(), None)?.load()?;
    /// assert!(rules.to_toml().contains("price = 1200"));
    /// # Ok::<(), brownopoly::Error>(())
    /// ```
    pub fn spreadsheet(name: &str, input: impl Read, base: Option<&Rules>) -> Result<Self> {
        let (text, base) = (read_any_text(name, input)?, base.cloned().map(Box::new));
        Ok(Self {
            origin: Input::Sheet { name: name.to_owned(), text, base },
            overrides: Vec::new(),
        })
    }

    fn from(origin: Origin) -> Self {
        Self { origin: Input::Rules(origin), overrides: Vec::new() }
    }

    /// Overrides one key, as in `jail.fine=50`. The value is TOML, or else a bare string.
    pub fn set(mut self, assignment: &str) -> Self {
        self.overrides.push(Override::Set(assignment.to_owned()));
        self
    }

    /// Removes one key, as in `doubles.jail_after`.
    pub fn unset(mut self, key: &str) -> Self {
        self.overrides.push(Override::Unset(key.to_owned()));
        self
    }

    /// Reads and checks the rules. The error lists all [faults](Error::faults) at once.
    pub fn load(&self) -> Result<Rules> {
        let (mut sources, mut files) = (Sources::default(), Vec::new());
        let (root, title) = match &self.origin {
            Input::Rules(origin) => (origin.read(&mut sources, &mut files)?, origin.title()),
            Input::Sheet { name, text, base } => {
                let title = stem(Path::new(name));
                (import::document(name, text, &title, base.as_deref(), &mut sources), title)
            }
        };
        let rules = root.map(|mut root| {
            for change in &self.overrides {
                change.apply(&mut root, &mut sources);
            }
            format::RULES.check(&mut root, &mut sources);
            build::rules(&root, title, &mut sources)
        });
        let (mut rules, warnings) = sources.finish(rules.transpose()?, ErrorKind::Rules)?;
        if let Input::Sheet { name, .. } = &self.origin {
            check_it_opens_again(name, &rules)?;
        }
        (rules.warnings, rules.files) = (warnings, files);
        Ok(rules)
    }
}

/// A rules file is wordier than its spreadsheet, and may pass a limit that the sheet keeps.
fn check_it_opens_again(sheet: &str, rules: &Rules) -> Result<()> {
    let mut bulk = Bulk::default();
    bulk.add(rules.to_toml());
    if bulk.fits() {
        return Ok(());
    }
    Err(Error::input(format!(
        "the rules file made of {sheet} would not open again: the limit is {}",
        Bulk::limit()
    )))
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl Origin {
    fn named(name: &Path, folder: Option<&Path>) -> Self {
        let text = name.to_string_lossy();
        let Some(path) = folder.map(|folder| folder.join(name)) else {
            return Self::Preset(text.into_owned());
        };
        // A bare word that names no file is more likely a misspelt preset.
        let is_word = !text.contains(['.', '/', '\\']);
        if Preset::find(&text).is_some() || (is_word && !path.exists()) {
            Self::Preset(text.into_owned())
        } else {
            Self::File(path)
        }
    }

    fn title(&self) -> String {
        match self {
            Self::Preset(name) | Self::Text { name, .. } => name.clone(),
            Self::File(path) => stem(path),
        }
    }

    /// The name for messages, the text, and the folder in which `extends` looks.
    fn open(&self) -> Result<(String, String, Option<&Path>)> {
        match self {
            Self::Text { name, text, folder } => {
                Ok((name.clone(), text.clone(), folder.as_deref()))
            }
            Self::File(path)
                if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("csv")) =>
            {
                let path = path.display();
                Err(Error::input(format!(
                    "{path} is a spreadsheet. Make a rules file of it with `rules import`"
                )))
            }
            Self::File(path) => {
                Ok((path.display().to_string(), read_unicode_file(path)?, path.parent()))
            }
            Self::Preset(name) => match Preset::find(name) {
                Some(preset) => Ok((format!("preset {name}"), preset.text.to_owned(), None)),
                None => Err(Error::input(format!(
                    "there is no preset or file {}: {}",
                    quoted(name),
                    suggestion(name, Preset::all().iter().map(|preset| preset.name))
                ))),
            },
        }
    }

    /// The document merged over those it extends, or `None` after a fault that hides the rest.
    ///
    /// `extenders` holds the files that led here, to catch a file that extends itself.
    fn read(&self, sources: &mut Sources, extenders: &mut Vec<PathBuf>) -> Result<Option<Node>> {
        if let Self::File(path) = self {
            let real = path.canonicalize().unwrap_or_else(|_| path.clone());
            if extenders.contains(&real) {
                return Err(Error::input(format!("{} ends up extending itself", path.display())));
            }
            extenders.push(real);
        }
        if extenders.len() > limits::EXTENDS_DEPTH {
            let most = limits::EXTENDS_DEPTH;
            return Err(Error::too_large(format!("the limit is {most} files in a row")));
        }
        let (name, text, folder) = self.open()?;
        let Some(mut root) = sources.parse(name, &text) else { return Ok(None) };
        if !sources.format_is_known(&root, FORMAT) {
            return Ok(None);
        }
        let Some(extends) = root.remove("extends") else { return Ok(Some(root)) };
        let help = "`extends` takes a preset's name, or a path from this file's folder";
        let Value::Text(base) = &extends.value else {
            sources.error(extends.place, "`extends` must be a string", help);
            return Ok(None);
        };
        match Self::named(Path::new(base), folder).read(sources, extenders) {
            Ok(base) => Ok(base.map(|base| root.merged_over(base))),
            Err(error) => {
                sources.error(extends.place, error.message(), help);
                Ok(None)
            }
        }
    }
}
