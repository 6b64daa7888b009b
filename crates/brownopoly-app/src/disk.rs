//! Files on a disk, which are replaced whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf, is_separator};
use std::sync::{Mutex, MutexGuard, PoisonError};

use brownopoly::FileSource;
use tempfile::NamedTempFile;

use crate::host::{Draft, FileSystem};

/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// The drafts that this process has open.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every open draft, for a process that is about to quit. No further one can be started.
pub fn remove_drafts() {
    let drafts = drafts();
    for draft in drafts.iter() {
        // There is nobody left to tell of a failure.
        let _ = std::fs::remove_file(draft);
    }
    std::mem::forget(drafts);
}

/// The computer's own files.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

/// `given`, and each path that its links lead through.
fn links(given: &Path) -> impl Iterator<Item = PathBuf> {
    let first = std::path::absolute(given).unwrap_or_else(|_| given.to_owned());
    let next = |path: &PathBuf| Some(path.with_file_name("").join(path.read_link().ok()?));
    std::iter::successors(Some(first), next).take(MAX_LINKS)
}

/// The number of the open file that a path such as `/dev/stdout` stands for.
fn descriptor(path: &Path) -> Option<u32> {
    links(path).find_map(|link| {
        let number = link.strip_prefix("/dev/fd").or(link.strip_prefix("/proc/self/fd")).ok()?;
        number.to_str()?.parse().ok()
    })
}

impl FileSource for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(File::open(path)?))
    }

    fn is_device(&self, path: &Path) -> bool {
        descriptor(path).is_some()
            || path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
    }

    /// Where a path leads through all links, even if there is no file yet.
    fn identity(&self, given: &Path) -> PathBuf {
        let path = links(given).last().expect("the path itself comes first");
        let in_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize().ok().or_else(in_folder).unwrap_or(path)
    }
}

impl FileSystem for Disk {
    fn create(&self, given: &Path) -> io::Result<Box<dyn Draft + '_>> {
        if self.is_device(given) {
            let device: Box<dyn Write> = match descriptor(given) {
                // Opened anew, it would not share its place in a file with what is printed.
                Some(1) => Box::new(io::stdout()),
                Some(2) => Box::new(io::stderr()),
                _ => Box::new(File::options().append(true).open(given)?),
            };
            return Ok(Box::new(DeviceDraft(BufWriter::new(device))));
        }
        // A link is followed, so that its target is replaced and not the link.
        let path = self.identity(given);
        let names_folder = given.to_string_lossy().ends_with(is_separator) || path.is_dir();
        let folder = match path.parent() {
            Some(folder) if !names_folder && given.file_name().is_some() => folder,
            _ => return Err(io::Error::other("give the name of a regular file, not of a folder")),
        };
        if !folder.is_dir() {
            return Err(io::Error::other("its folder does not exist"));
        }
        let permissions = path.metadata().ok().map(|existing| existing.permissions());
        if permissions.as_ref().is_some_and(|permissions| permissions.readonly()) {
            return Err(io::Error::other("it is read-only"));
        }
        let draft = FileDraft::beside(folder, &path)?;
        if let Some(permissions) = permissions {
            draft.writer.get_ref().as_file().set_permissions(permissions)?;
        }
        Ok(Box::new(draft))
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        std::fs::create_dir_all(path)
    }

    fn is_stored(&self, path: &Path) -> bool {
        path.is_file() && !self.is_device(path)
    }
}

struct FileDraft {
    writer: BufWriter<NamedTempFile>,
    target: PathBuf,
    _listed: Listed,
}

/// A draft's entry in [`DRAFTS`].
struct Listed(PathBuf);

impl Drop for Listed {
    fn drop(&mut self) {
        drafts().retain(|draft| *draft != self.0);
    }
}

impl FileDraft {
    fn beside(folder: &Path, target: &Path) -> io::Result<Self> {
        // Locked first, so that a signal cannot come between making the file and listing it.
        let mut drafts = drafts();
        let file = tempfile::Builder::new()
            .prefix(".brownopoly-")
            .make_in(folder, |path| File::create_new(path))?;
        drafts.push(file.path().to_owned());
        Ok(Self {
            _listed: Listed(file.path().to_owned()),
            writer: BufWriter::new(file),
            target: target.to_owned(),
        })
    }
}

impl Write for FileDraft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // The error's own text would name the draft, which the user has never heard of.
        self.writer.write(bytes).map_err(|cause| cause.kind().into())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|cause| cause.kind().into())
    }
}

impl Draft for FileDraft {
    fn commit(mut self: Box<Self>) -> io::Result<()> {
        self.flush()?;
        let file = self.writer.into_inner().map_err(io::IntoInnerError::into_error)?;
        file.as_file().sync_all()?;
        file.persist(&self.target).map(drop).map_err(|failure| failure.error)
    }
}

/// A device or a pipe cannot be replaced, so it is written to as it is.
struct DeviceDraft(BufWriter<Box<dyn Write>>);

impl Write for DeviceDraft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Draft for DeviceDraft {
    fn commit(mut self: Box<Self>) -> io::Result<()> {
        self.flush()
    }
}
