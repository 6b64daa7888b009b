//! Changes of single keys to rules that are loaded already, and a short file that makes them.

use std::path::Path;

use super::Loader;
use super::origin::Origin;
use super::overrides::{self, Override};
use super::presets::Preset;
use crate::document::{Node, Sources, toml_string};
use crate::error::{Error, Result};
use crate::files::Disk;
use crate::rules::{Assignment, Base, Rules};
use crate::text::quoted;

/// How another file could give these rules. It cannot for rules from text, or after overrides that
/// `[set]` cannot express.
pub(super) fn base(origin: &Origin, overrides: &[Override]) -> Option<Base> {
    let overrides = overrides.iter().map(Override::as_assignment).collect::<Option<_>>()?;
    match origin {
        Origin::Preset(name) => Some(Base { name: name.into(), is_preset: true, overrides }),
        Origin::File { name, .. } => Some(Base { name: name.clone(), is_preset: false, overrides }),
        Origin::Text { .. } => None,
    }
}

impl Rules {
    /// The parts of a key as `--set` takes it, with any square as its index, and its value if it has one.
    pub(crate) fn look_up(&self, key: &str) -> Result<(Vec<String>, Option<Node>)> {
        let origin =
            Origin::Text { name: self.name.clone(), text: self.to_toml().to_owned(), folder: None };
        let mut sources = Sources::default();
        let root = origin.read(&Disk, &mut sources, &mut Vec::new())?;
        let whole = sources.add("key".to_owned(), key.to_owned());
        overrides::look_up(root.expect("the rules are valid"), key, whole)
            .map_err(|cause| Error::input(format!("{}: {cause}", quoted(key))))
    }

    pub(crate) fn changed(&self, changes: &[Assignment]) -> Result<Self> {
        let set = |loader: Loader, (key, value): &Assignment| loader.set(&format!("{key}={value}"));
        let mut rules = changes.iter().fold(Loader::again(self), set).load()?;
        // As in a file, `players` then only says how many play unless others are named.
        rules.source.sets_players = false;
        Ok(rules)
    }

    /// A file that extends these rules and changes them, if they came from a preset or a file.
    /// Without a folder for it, the path stays as it was given.
    pub(crate) fn extending_file(
        &self,
        changes: &[Assignment],
        folder: Option<&Path>,
    ) -> Option<String> {
        let Base { name, is_preset, overrides } = self.source.base.as_ref()?;
        let path = match (folder, self.files().first()) {
            (Some(folder), Some(file)) if !is_preset => {
                pathdiff::diff_paths(file, folder).unwrap_or_else(|| file.clone())
            }
            _ => name.clone(),
        };
        let mut path = path.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
        if !is_preset && Preset::find(&path).is_some() {
            path.insert_str(0, "./");
        }
        let mut text = format!("extends = {}\n", toml_string(&path));
        let all: Vec<&Assignment> = overrides.iter().chain(changes).collect();
        if !all.is_empty() {
            text += "\n[set]\n";
        }
        for (at, (key, value)) in all.iter().enumerate() {
            if all[at + 1..].iter().all(|(later, _)| later != key) {
                text += &format!("{} = {value}\n", toml_string(key));
            }
        }
        Some(text)
    }
}

/// One part of a key as `--set` takes it.
pub(crate) fn key_part(name: &str) -> String {
    let needs_quotes =
        name.is_empty() || name.contains(['.', '=', '"', '\'']) || name.trim() != name;
    // A key's closing quote cannot be escaped.
    if needs_quotes { toml_string(name).replace("\\\"", "\\u0022") } else { name.to_owned() }
}
