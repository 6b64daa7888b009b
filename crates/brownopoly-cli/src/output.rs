//! Files that a command writes. They are checked before the work, and replaced whole or not at all.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::console::{self, Failure, Outcome};
use crate::{claims, interrupt};

pub(crate) struct OutputFile {
    path: PathBuf,
    pub(crate) writer: BufWriter<NamedTempFile>,
}

fn unwritable(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::Usage(format!("cannot write {}: {cause}", path.display().to_string().escape_debug()))
}

impl OutputFile {
    /// Opens a temporary file beside `path`, which shows at once whether it can be written.
    pub(crate) fn create(given: &Path) -> Outcome<Self> {
        // A link is followed, so that its target is replaced and not the link.
        let path = claims::resolved(given);
        let existing = path.metadata().ok();
        if given == Path::new("-")
            || path.file_name().is_none()
            || existing.as_ref().is_some_and(|it| !it.is_file())
        {
            return Err(unwritable(given, "give the name of a regular file"));
        }
        if existing.as_ref().is_some_and(|it| it.permissions().readonly()) {
            return Err(unwritable(given, "it is read-only"));
        }
        claims::writing(given)?;
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        if ["png", "jpg", "jpeg", "gif", "pdf"].iter().any(|other| extension == *other) {
            return Err(unwritable(
                given,
                "Brownopoly writes only text, such as SVG for a picture and HTML for a report",
            ));
        }
        let folder =
            path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));

        let file = tempfile::Builder::new()
            .prefix(".brownopoly-")
            .make_in(folder, interrupt::create_draft);
        let file = file.map_err(|cause| unwritable(given, cause.kind()))?;
        if let Some(existing) = existing {
            file.as_file()
                .set_permissions(existing.permissions())
                .map_err(|cause| unwritable(given, cause))?;
        }
        Ok(Self { path, writer: BufWriter::new(file) })
    }

    pub(crate) fn write(&mut self, text: &str) -> Outcome<()> {
        self.writer.write_all(text.as_bytes()).map_err(|cause| unwritable(&self.path, cause.kind()))
    }

    /// Adds `text`, and puts the file in its place. What Ctrl-C cut short replaces nothing.
    pub(crate) fn finish(mut self, text: &str) -> Outcome<()> {
        if interrupt::was_asked() && self.path.exists() {
            let name = self.path.display().to_string();
            console::warn(format_args!(
                "the run was stopped, so {} is left as it was",
                name.escape_debug()
            ));
            return Ok(());
        }
        let done = self.writer.write_all(text.as_bytes()).and_then(|()| {
            let file = self.writer.into_inner().map_err(io::IntoInnerError::into_error)?;
            file.as_file().sync_all()?;
            file.persist(&self.path).map(drop).map_err(|error| error.error)
        });
        done.map_err(|cause| unwritable(&self.path, cause.kind()))
    }
}
