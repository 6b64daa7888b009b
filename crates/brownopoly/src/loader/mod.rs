//! From a rules file to [`Rules`]: parse, follow `extends`, override, check the shape, build.

mod build;
mod changes;
mod checks;
mod deeds;
mod dice;
mod edit;
mod effects;
mod expression;
mod format;
mod import;
mod importer;
mod loops;
mod names;
mod origin;
mod overrides;
mod pictures;
mod presets;
mod routes;
mod script;
mod script_checks;
mod scripts;
mod workbook;

use std::io::Read;
use std::path::{Path, PathBuf};

pub(crate) use self::changes::key_part;
pub use self::import::SheetColumn;
use self::import::Spreadsheet;
pub use self::importer::Importer;
use self::origin::{Origin, stem};
use self::overrides::Override;
pub use self::presets::Preset;
use self::workbook::Workbook;
use crate::document::{Sources, TomlSize};
use crate::encoding::read_unicode;
use crate::error::{Error, ErrorKind, Result};
use crate::files::{Disk, FileSource};
use crate::rules::{Pictures, Rules};

impl Rules {
    /// The preset of this name. [`Loader`] also reads files and applies overrides.
    pub fn preset(name: &str) -> Result<Self> {
        Loader::preset(name).load()
    }

    /// The rules that this text gives. It may extend a preset, but not a file.
    pub fn from_toml(text: &str) -> Result<Self> {
        Loader::text("rules", text).load()
    }

    /// The JSON Schema of the rules file, for editors.
    pub fn json_schema() -> String {
        format::json_schema()
    }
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
    Sheet(Box<Spreadsheet>),
    Workbook(Workbook),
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

    /// Rules that have been loaded already, so that they can be overridden.
    pub fn again(rules: &Rules) -> Self {
        let (name, text) = (rules.name().to_owned(), rules.to_toml().to_owned());
        Self::from(Origin::Text { name, text, folder: rules.source.pictures.folder.clone() })
    }

    /// Rules read from a stream. Their `extends` may name a file, from the working folder.
    pub fn reader(name: &str, input: impl Read) -> Result<Self> {
        let text = read_unicode(name, input)?;
        Ok(Self::from(Origin::Text { name: name.to_owned(), text, folder: Some(PathBuf::new()) }))
    }

    /// A board from a spreadsheet with a row for each square. [`Importer`] has more options.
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
        base.into_iter().fold(Importer::new(), Importer::base).read(name, input)
    }

    /// The text, if the rules were given as text or read from a stream.
    pub fn given_text(&self) -> Option<&str> {
        if let Input::Rules(Origin::Text { text, .. }) = &self.origin { Some(text) } else { None }
    }

    /// How a spreadsheet's columns are understood, in sentences. Other rules have no notes.
    pub fn notes(&self) -> Vec<String> {
        match &self.origin {
            Input::Rules(_) => Vec::new(),
            Input::Sheet(sheet) => sheet.notes(),
            Input::Workbook(workbook) => vec![workbook.note()],
        }
    }

    /// How each of a spreadsheet's columns is understood.
    pub fn columns(&self) -> Vec<SheetColumn> {
        if let Input::Sheet(sheet) = &self.origin { sheet.columns() } else { Vec::new() }
    }

    fn from(origin: Origin) -> Self {
        Self::of(Input::Rules(origin))
    }

    fn of(origin: Input) -> Self {
        Self { origin, overrides: Vec::new() }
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
        self.load_from(&Disk)
    }

    /// Reads and checks the rules, with every file taken from `source` in place of the disk.
    pub fn load_from(&self, source: &dyn FileSource) -> Result<Rules> {
        self.load_input(&self.origin, source).map_err(|error| {
            let Input::Sheet(sheet) = &self.origin else { return error };
            let Some((offer, mended)) = sheet.mended(&error) else { return error };
            // Only options that have been seen to work are offered.
            let works = self.load_input(&Input::Sheet(Box::new(mended)), source).is_ok();
            if works { error.with_only_hint(offer) } else { error }
        })
    }

    fn load_input(&self, input: &Input, source: &dyn FileSource) -> Result<Rules> {
        let mut sources = Sources::default();
        let mut files = Vec::new();
        let (root, title) = match input {
            Input::Rules(origin) => {
                (origin.read(source, &mut sources, &mut files)?, origin.title())
            }
            Input::Sheet(sheet) => {
                let title = stem(Path::new(&sheet.name));
                (sheet.document(&title, &mut sources), title)
            }
            Input::Workbook(workbook) => {
                (Some(workbook.document(&mut sources)), stem(Path::new(&workbook.name)))
            }
        };
        let rules = root.map(|mut root| {
            for change in &self.overrides {
                change.apply(&mut root, &mut sources);
            }
            format::RULES.check(&mut root, &mut sources);
            let mut rules = build::rules(&root, title, &mut sources)?;
            let folder = if let Input::Rules(origin) = input { origin.folder() } else { None };
            let folder = folder.map(|it| source.identity(&it.join(".")));
            rules.source.pictures = Pictures { all: pictures::named(&root), folder }.into();
            Ok::<_, Error>(rules)
        });
        let (mut rules, warnings) = sources.finish(rules.transpose()?, ErrorKind::Rules)?;
        match input {
            Input::Rules(origin) => rules.source.base = changes::base(origin, &self.overrides),
            Input::Sheet(sheet) => check_it_opens_again(&sheet.name, &rules)?,
            Input::Workbook(workbook) => check_it_opens_again(&workbook.name, &rules)?,
        }
        let mut assignments = self.overrides.iter().filter_map(Override::as_assignment);
        rules.source.sets_players = assignments.any(|(key, _)| key == "players");
        rules.source.warnings = warnings;
        rules.source.files = files;
        Ok(rules)
    }
}

/// A rules file is wordier than its spreadsheet, and may pass a limit that the sheet keeps.
fn check_it_opens_again(sheet: &str, rules: &Rules) -> Result<()> {
    let mut size = TomlSize::default();
    size.add(rules.to_toml());
    if size.fits() {
        return Ok(());
    }
    Err(Error::input(format!(
        "the rules file made of {sheet} would not open again: the limit is {}",
        TomlSize::limit()
    )))
}
