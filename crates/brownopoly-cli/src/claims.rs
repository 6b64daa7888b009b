//! The files that this command uses, so that it writes over none that it reads or writes already.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::console::{Failure, Outcome};

/// Each file, and whether it is written.
static CLAIMS: Mutex<Vec<(PathBuf, bool)>> = Mutex::new(Vec::new());

/// Where a path leads through all links, even if there is no file yet.
pub(crate) fn resolved(given: &Path) -> PathBuf {
    let mut path = std::path::absolute(given).unwrap_or_else(|_| given.to_owned());
    for _ in 0..40 {
        let Ok(target) = path.read_link() else { break };
        path = path.with_file_name("").join(target);
    }
    let in_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or(path)
}

fn claim(given: &Path, writes: bool) -> Outcome<()> {
    let (path, mut claims) = (resolved(given), CLAIMS.lock().expect("nothing panics with it"));
    if claims.iter().any(|(other, is_written)| *other == path && (writes || *is_written)) {
        let name = path.display().to_string();
        return Err(Failure::Usage(format!(
            "cannot write {}: this command reads or writes that file already",
            name.escape_debug()
        )));
    }
    claims.push((path, writes));
    Ok(())
}

pub(crate) fn reading(path: &Path) -> Outcome<()> {
    claim(path, false)
}

pub(crate) fn writing(path: &Path) -> Outcome<()> {
    claim(path, true)
}
