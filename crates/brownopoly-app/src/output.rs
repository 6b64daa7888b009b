//! Files that a request writes. They are checked before the work, and replaced whole or not at all.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::failure::{Failure, Result};
use crate::host::{Draft, Host, Notice};

/// Endings that promise something other than text.
const NOT_TEXT: [&str; 5] = ["png", "jpg", "jpeg", "gif", "pdf"];

pub(crate) struct OutputFile<'a> {
    host: &'a dyn Host,
    path: PathBuf,
    pub(crate) draft: Box<dyn Draft + 'a>,
}

/// Writes `text` to `path` with the checks of any output. `in_use` are the files to keep whole.
pub fn save(host: &dyn Host, path: &Path, text: &str, in_use: &[PathBuf]) -> Result<()> {
    OutputFile::create(host, path, in_use, None)?.finish(text)
}

/// CSV as a file holds it. Excel reads more than ASCII rightly only after a byte-order mark.
pub fn csv_file(csv: String) -> String {
    if csv.is_ascii() { csv } else { format!("\u{feff}{csv}") }
}

pub(crate) fn already_in_use(path: &Path) -> Failure {
    Failure::of_file("write", path, "this command reads or writes that file already")
}

impl<'a> OutputFile<'a> {
    /// `binary` is the ending of the one format other than text that the caller can write.
    pub(crate) fn create(
        host: &'a dyn Host,
        path: &Path,
        in_use: &[PathBuf],
        binary: Option<&str>,
    ) -> Result<Self> {
        let files = host.files();
        if path == Path::new("-") {
            return Err(Failure::of_file("write", path, "give the name of a regular file"));
        }
        let identity = files.identity(path);
        // Standard output may have been sent to a file that is read.
        if in_use.contains(&identity) && !files.is_device(&identity) {
            return Err(already_in_use(path));
        }
        let ending = identity.extension().unwrap_or_default();
        let is_promised =
            |other: &&str| ending.eq_ignore_ascii_case(other) && Some(*other) != binary;
        if !files.is_device(path) && NOT_TEXT.iter().any(is_promised) {
            let cause = "this format is not written. A board is SVG or PNG, a report is HTML, a kit is PDF, and all else is text";
            return Err(Failure::of_file("write", path, cause));
        }
        host.notify(Notice::Drafting);
        let draft = files.create(path).map_err(|cause| Failure::of_file("write", path, cause))?;
        Ok(Self { host, path: path.to_owned(), draft })
    }

    #[cfg(feature = "png")]
    pub(crate) fn has_ending(&self, ending: &str) -> bool {
        self.host
            .files()
            .identity(&self.path)
            .extension()
            .is_some_and(|own| own.eq_ignore_ascii_case(ending))
    }

    pub(crate) fn write(&mut self, text: impl AsRef<[u8]>) -> Result<()> {
        self.write_with(|draft| draft.write_all(text.as_ref()))
    }

    pub(crate) fn write_with(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
    ) -> Result<()> {
        write(&mut self.draft).map_err(|cause| unwritable(&self.path, cause))
    }

    /// Adds `text`, and puts the file in its place.
    pub(crate) fn finish(mut self, text: impl AsRef<[u8]>) -> Result<()> {
        self.write(text)?;
        self.draft.commit().map_err(|cause| unwritable(&self.path, cause))
    }

    /// Writes the result of a run. One that was stopped early replaces no file.
    pub(crate) fn finish_run(self, text: &str, was_stopped: bool) -> Result<()> {
        if was_stopped && self.host.files().is_stored(&self.path) {
            let name = self.path.display().to_string();
            let warning =
                format!("the run was stopped, so {} is left as it was", name.escape_debug());
            self.host.notify(Notice::Warning(&warning));
            return Ok(());
        }
        self.finish(text)
    }
}

fn unwritable(path: &Path, cause: std::io::Error) -> Failure {
    let is_broken_pipe = cause.kind() == std::io::ErrorKind::BrokenPipe;
    Failure { is_broken_pipe, ..Failure::of_file("write", path, cause) }
}
