//! Where rules came from.

use std::path::PathBuf;
use std::sync::Arc;

use super::Pictures;
use crate::fault::Fault;

/// A key as `--set` takes it, and a value in TOML.
pub(crate) type Assignment = (String, String);

#[derive(Clone, Debug, Default)]
pub(crate) struct Source {
    pub(crate) text: Arc<str>,
    pub(crate) warnings: Vec<Fault>,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) base: Option<Base>,
    /// Whether an override asked for the number of players, which is otherwise just the usual one.
    pub(crate) sets_players: bool,
    pub(crate) pictures: Arc<Pictures>,
}

/// How another file could give the same rules.
#[derive(Clone, Debug)]
pub(crate) struct Base {
    /// A preset, or a file's path as it was given.
    pub(crate) name: PathBuf,
    pub(crate) is_preset: bool,
    pub(crate) overrides: Vec<Assignment>,
}
