//! What a front end gives to the requests that it runs.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::path::Path;

use brownopoly::{Fault, FileSource, Format, Progress, SplitWork};

/// A front end, as a request sees it. All is called on the thread that runs the request.
pub trait Host {
    /// The files that paths name.
    fn files(&self) -> &dyn FileSystem;

    /// Shows how far the work has come, and says whether it should stop.
    fn progress(&self, _: Progress) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Whether a simulation or a tournament that is stopped should respond with what it has.
    /// Otherwise it fails as cancelled, like all other work, and writes no file.
    fn takes_partial_results(&self) -> bool {
        true
    }

    /// This host's part, if several run the same request and share its whole games.
    fn split_work(&self) -> Option<&SplitWork> {
        None
    }

    /// Receives what the user should know, but that is no part of the response.
    fn notify(&self, _: Notice<'_>) {}

    /// A seed for a request that gives none. It is short enough to type.
    fn fresh_seed(&self) -> u64 {
        RandomState::new().hash_one(0) % 1_000_000_000
    }

    /// Standard input, if the front end has it.
    fn standard_input(&self) -> Option<Box<dyn Read>> {
        None
    }

    /// Where output of any length goes as it is made. Without one, the response holds it all.
    fn stream(&self) -> Option<Stream> {
        None
    }

    /// Whether the stream starts a file, and so is no pipe or terminal.
    fn prints_to_file(&self) -> bool {
        false
    }

    /// What makes this report again, given the seed if the answer depends on one.
    fn command_line(&self, _seed: Option<u64>) -> Option<String> {
        None
    }
}

/// Where output goes as it is made.
pub struct Stream {
    /// Takes the text.
    pub out: Box<dyn Write>,
    /// For output that has several formats.
    pub format: Format,
}

/// Something that the user should know, but that is no part of the response.
#[derive(Clone, Copy, Debug)]
pub enum Notice<'a> {
    /// Warnings about rules that are used all the same.
    Faults(&'a [Fault]),
    /// A reason to doubt the answer, or to look at it twice.
    Warning(&'a str),
    /// A fact about the answer that its format has no place for.
    Remark(&'a str),
    /// The draft of a file is about to be made, which should not outlive the process.
    Drafting,
    /// A simulation or a tournament begins, which can be stopped for a partial result.
    RunStarted,
    /// It has ended, after so many rolls or games.
    RunEnded(Progress),
}

/// Files that can be written too.
pub trait FileSystem: FileSource {
    /// Starts a file that will replace `path`. That shows at once whether it can be written.
    fn create(&self, path: &Path) -> io::Result<Box<dyn Draft + '_>>;

    /// Makes a folder, unless it is there.
    fn create_folder(&self, _path: &Path) -> io::Result<()> {
        Ok(())
    }

    /// Whether `path` is a file that holds something to lose, unlike a device or a pipe.
    fn is_stored(&self, path: &Path) -> bool;
}

/// A file that is being written. If it is dropped, nothing has changed.
pub trait Draft: Write {
    /// Puts the file in its place, whole.
    fn commit(self: Box<Self>) -> io::Result<()>;
}
