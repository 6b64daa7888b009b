//! Where the files come from that rules and bots name.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

/// Files by their paths, on a disk or anywhere else.
///
/// A map from paths to texts is one, so `extends` works where there is no disk:
///
/// ```
/// use std::collections::BTreeMap;
///
/// use brownopoly::Loader;
///
/// let files = BTreeMap::from([
///     ("games/short.toml".into(), "extends = '../board.toml'\nsize = 12".to_owned()),
///     ("board.toml".into(), "dice = '1d4'\nsquares = []".to_owned()),
/// ]);
/// assert_eq!(Loader::new("games/short.toml").load_from(&files)?.size(), 12);
/// # Ok::<(), brownopoly::Error>(())
/// ```
pub trait FileSource {
    /// Opens a file. One that is not there is an error of the kind `NotFound`.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>>;

    /// Whether `path` is a device or a pipe, which may keep a reader waiting, and which outputs may share.
    fn is_device(&self, _path: &Path) -> bool {
        false
    }

    /// The one path that stands for all the ways to name this file.
    fn identity(&self, path: &Path) -> PathBuf {
        let mut plain = PathBuf::new();
        for part in path.components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
                _ => plain.push(part),
            }
        }
        plain
    }
}

impl FileSource for BTreeMap<PathBuf, String> {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        match self.get(&self.identity(path)) {
            Some(text) => Ok(Box::new(text.as_bytes())),
            None => Err(io::Error::new(io::ErrorKind::NotFound, "there is no such file")),
        }
    }
}

pub(crate) struct Disk;

impl FileSource for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(std::fs::File::open(path)?))
    }

    fn is_device(&self, path: &Path) -> bool {
        path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
    }

    fn identity(&self, path: &Path) -> PathBuf {
        match path.canonicalize() {
            Ok(found) => found,
            // Links that lead too deep to follow may end anywhere, so such a file is in no folder.
            Err(cause) if cause.kind() == io::ErrorKind::InvalidFilename => PathBuf::new(),
            Err(_) => path.to_owned(),
        }
    }
}

/// Whether `name` is one word that names no file, and so more likely a misspelt built-in name.
pub(crate) fn is_unknown_word(name: &str, opened: &io::Result<impl Read>) -> bool {
    let is_missing = opened.as_ref().is_err_and(|cause| cause.kind() == io::ErrorKind::NotFound);
    is_missing && !name.contains(['.', '/', '\\'])
}
