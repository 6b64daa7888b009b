//! Files that a command reads.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::claims;
use crate::console::{Failure, Outcome};

pub(crate) fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

pub(crate) fn at_most_one_standard_input(paths: &[&Path]) -> Outcome<()> {
    match paths.iter().filter(|path| is_standard_input(path)).count() {
        0 | 1 => Ok(()),
        _ => Err(Failure::Usage("only one file can come from standard input".to_owned())),
    }
}

/// The file at `path`, or standard input for `-`, and its name for messages.
pub(crate) fn open(path: &Path) -> Outcome<(String, Box<dyn Read>)> {
    if is_standard_input(path) {
        claims::reading(Path::new("/dev/stdin"))?;
        return Ok(("standard input".to_owned(), Box::new(io::stdin().lock())));
    }
    claims::reading(path)?;
    let name = path.display().to_string();
    match File::open(path) {
        Ok(file) => Ok((name, Box::new(file))),
        Err(cause) => Err(Failure::Usage(format!("cannot read {}: {cause}", name.escape_debug()))),
    }
}
