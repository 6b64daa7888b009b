//! Finds the text of a preset or a file, and of all that it extends.

use std::path::{Path, PathBuf};

use super::format::FORMAT;
use super::presets::Preset;
use super::{overrides, pictures};
use crate::document::{Node, Sources, Value};
use crate::encoding::{read_unicode, unreadable};
use crate::error::{Error, Hint, Result};
use crate::files::{FileSource, is_unknown_word};
use crate::limits;
use crate::text::quoted;

#[derive(Clone, Debug)]
pub(super) enum Origin {
    Preset(String),
    /// `name` is the path as it was written, from `folder`.
    File {
        folder: PathBuf,
        name: PathBuf,
    },
    /// `folder` is where `extends` looks for files, if it may.
    Text {
        name: String,
        text: String,
        folder: Option<PathBuf>,
    },
}

struct Opened {
    /// For messages.
    name: String,
    text: String,
    /// Where `extends` looks for files, if it may.
    folder: Option<PathBuf>,
}

pub(super) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl Origin {
    /// A preset wins over a file of the same name.
    pub(super) fn named(name: &Path, folder: Option<&Path>) -> Self {
        let text = name.to_string_lossy();
        match folder {
            Some(folder) if Preset::find(&text).is_none() => {
                Self::File { folder: folder.to_owned(), name: name.to_owned() }
            }
            _ => Self::Preset(text.into_owned()),
        }
    }

    pub(super) fn title(&self) -> String {
        match self {
            Self::Preset(name) | Self::Text { name, .. } => name.clone(),
            Self::File { name, .. } => stem(name),
        }
    }

    /// Where the paths in it start, if it may name files.
    pub(super) fn folder(&self) -> Option<PathBuf> {
        match self {
            Self::Preset(_) => None,
            Self::File { folder, name } => folder.join(name).parent().map(Path::to_owned),
            Self::Text { folder, .. } => folder.clone(),
        }
    }

    fn open(&self, source: &dyn FileSource) -> Result<Opened> {
        match self {
            Self::Text { name, text, folder } => {
                Ok(Opened { name: name.clone(), text: text.clone(), folder: folder.clone() })
            }
            Self::Preset(name) => {
                let preset = Preset::find(name).ok_or_else(|| unknown(name))?;
                Ok(Opened {
                    name: format!("preset {name}"),
                    text: preset.text.to_owned(),
                    folder: None,
                })
            }
            Self::File { folder, name } => {
                let path = folder.join(name);
                let shown = path.display().to_string();
                if path.extension().is_some_and(|end| {
                    ["csv", "tsv", "xlsx", "ods"].iter().any(|it| end.eq_ignore_ascii_case(it))
                }) {
                    let message = format!("{shown} is a spreadsheet, and has to be imported first");
                    return Err(Error::input(message).with_hint(Hint::Import));
                }
                let file = source.open(&path);
                if is_unknown_word(&name.to_string_lossy(), &file) {
                    return Err(unknown(&name.to_string_lossy()));
                }
                let text = read_unicode(&shown, file.map_err(|cause| unreadable(&shown, &cause))?)?;
                Ok(Opened { name: shown, text, folder: path.parent().map(Path::to_owned) })
            }
        }
    }

    /// The document merged over those it extends, or `None` after a fault that hides the rest.
    ///
    /// `extenders` holds the files that led here, to catch a file that extends itself.
    pub(super) fn read(
        &self,
        source: &dyn FileSource,
        sources: &mut Sources,
        extenders: &mut Vec<PathBuf>,
    ) -> Result<Option<Node>> {
        if let Self::File { folder, name } = self {
            let path = folder.join(name);
            let identity = source.identity(&path);
            if extenders.contains(&identity) {
                return Err(Error::input(format!("{} ends up extending itself", path.display())));
            }
            extenders.push(identity);
        }
        if extenders.len() > limits::EXTENDS_DEPTH {
            let most = limits::EXTENDS_DEPTH;
            return Err(Error::too_large(format!("the limit is {most} files in a row")));
        }
        let Opened { name, text, folder } = self.open(source)?;
        let Some(mut root) = sources.parse(name, &text) else { return Ok(None) };
        if !sources.format_is_known(&root, FORMAT) {
            return Ok(None);
        }
        let set = root.remove("set");
        let mut root = Self::extended(root, folder.as_deref(), source, sources, extenders)?;
        if let (Some(root), Some(set)) = (&mut root, set) {
            overrides::apply_table(set, root, sources);
        }
        Ok(root)
    }

    /// A document merged over the one that it extends, if any.
    fn extended(
        mut root: Node,
        folder: Option<&Path>,
        source: &dyn FileSource,
        sources: &mut Sources,
        extenders: &mut Vec<PathBuf>,
    ) -> Result<Option<Node>> {
        let Some(extends) = root.remove("extends") else { return Ok(Some(root)) };
        let help = "`extends` takes a preset's name, or a path from this file's folder";
        let Value::Text(base) = &extends.value else {
            sources.error(extends.place, "`extends` must be a string", help);
            return Ok(None);
        };
        match Self::named(Path::new(base), folder).read(source, sources, extenders) {
            Ok(document) => Ok(document.map(|mut document| {
                pictures::move_into(&mut document, Path::new(base).parent());
                root.merged_over(document)
            })),
            Err(error) => {
                sources.error(extends.place, error.message(), help);
                Ok(None)
            }
        }
    }
}

fn unknown(name: &str) -> Error {
    Error::input(format!(
        "there is no preset or file {}: {}",
        quoted(name),
        Preset::suggestion(name)
    ))
}
