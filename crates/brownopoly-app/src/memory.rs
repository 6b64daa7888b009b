//! Files in memory, for a front end that has no disk.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use brownopoly::FileSource;

use crate::host::{Draft, FileSystem, Host};

/// Files in memory. They are also a [`Host`] that shows nothing and never stops the work.
#[derive(Debug, Default)]
pub struct MemoryFiles(RefCell<BTreeMap<PathBuf, Vec<u8>>>);

impl MemoryFiles {
    /// Adds a file, or replaces one.
    pub fn insert(&self, path: impl AsRef<Path>, content: impl Into<Vec<u8>>) {
        self.0.borrow_mut().insert(self.identity(path.as_ref()), content.into());
    }

    /// The paths of all files.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.0.borrow().keys().cloned().collect()
    }

    /// A file's content.
    pub fn get(&self, path: impl AsRef<Path>) -> Option<Vec<u8>> {
        self.0.borrow().get(&self.identity(path.as_ref())).cloned()
    }
}

impl FileSource for MemoryFiles {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        let missing = || io::Error::new(io::ErrorKind::NotFound, "there is no such file");
        Ok(Box::new(Cursor::new(self.get(path).ok_or_else(missing)?)))
    }
}

impl FileSystem for MemoryFiles {
    fn create(&self, path: &Path) -> io::Result<Box<dyn Draft + '_>> {
        Ok(Box::new(MemoryDraft { files: self, path: path.to_owned(), content: Vec::new() }))
    }

    fn is_stored(&self, path: &Path) -> bool {
        self.0.borrow().contains_key(&self.identity(path))
    }
}

impl Host for MemoryFiles {
    fn files(&self) -> &dyn FileSystem {
        self
    }
}

struct MemoryDraft<'a> {
    files: &'a MemoryFiles,
    path: PathBuf,
    content: Vec<u8>,
}

impl Write for MemoryDraft<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.content.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Draft for MemoryDraft<'_> {
    fn commit(self: Box<Self>) -> io::Result<()> {
        self.files.insert(self.path, self.content);
        Ok(())
    }
}
