//! One request at work: it opens the files and rules that the request names, and keeps any of them
//! from being written over.

use std::cell::{Cell, RefCell};
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use brownopoly::{Entrant, Loader, Progress, Rules, Table};

use crate::failure::{Failure, Result};
use crate::host::{Host, Notice};
use crate::input::{Attachments, Input, Origin, Override, RulesSource};
use crate::output::{OutputFile, already_in_use};

pub(crate) struct Context<'a> {
    pub(crate) host: &'a dyn Host,
    attachments: &'a Attachments<'a>,
    read: RefCell<Vec<PathBuf>>,
    written: RefCell<Vec<PathBuf>>,
    /// Whether the host has asked for the work to stop.
    is_stopped: Cell<bool>,
}

/// A file that is open for reading.
pub(crate) struct OpenInput<'a> {
    /// For messages.
    pub(crate) name: String,
    pub(crate) content: Box<dyn Read + 'a>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(host: &'a dyn Host, attachments: &'a Attachments<'a>) -> Self {
        Self {
            host,
            attachments,
            read: RefCell::default(),
            written: RefCell::default(),
            is_stopped: Cell::new(false),
        }
    }

    /// The `watch` for the library's long work.
    pub(crate) fn watch(&self) -> impl FnMut(Progress) -> ControlFlow<()> {
        |progress| {
            let answer = self.host.progress(progress);
            self.is_stopped.set(self.is_stopped.get() || answer.is_break());
            answer
        }
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.is_stopped.get()
    }

    /// Makes a run that can be stopped for a partial result. `size` says how far that came.
    pub(crate) fn run<T>(
        &self,
        work: impl FnOnce() -> brownopoly::Result<T>,
        size: impl FnOnce(&T) -> Progress,
    ) -> Result<T> {
        self.host.notify(Notice::RunStarted);
        let result = work()?;
        if self.is_stopped() && !self.host.takes_partial_results() {
            return Err(Failure::cancelled());
        }
        self.host.notify(Notice::RunEnded(size(&result)));
        Ok(result)
    }

    pub(crate) fn seed(&self, given: Option<u64>) -> u64 {
        given.unwrap_or_else(|| self.host.fresh_seed())
    }

    /// Every file that has been read so far.
    pub(crate) fn files_read(&self) -> Vec<PathBuf> {
        self.read.borrow().clone()
    }

    /// Every file that has been read so far, or is being written.
    pub(crate) fn files_in_use(&self) -> Vec<PathBuf> {
        [self.files_read(), self.written.borrow().clone()].concat()
    }

    fn will_read(&self, path: &Path) -> Result<()> {
        let identity = self.host.files().identity(path);
        if self.written.borrow().contains(&identity) && !self.host.files().is_device(&identity) {
            return Err(already_in_use(path));
        }
        self.read.borrow_mut().push(identity);
        Ok(())
    }

    pub(crate) fn create(&self, path: Option<&Path>) -> Result<Option<OutputFile<'a>>> {
        path.map(|path| self.create_as(path, None)).transpose()
    }

    /// Starts to write a file that may have the ending `binary`, and so not be text.
    pub(crate) fn create_as(&self, path: &Path, binary: Option<&str>) -> Result<OutputFile<'a>> {
        let files = self.host.files();
        let file = OutputFile::create(self.host, path, &self.files_in_use(), binary)?;
        if !files.is_device(path) {
            self.written.borrow_mut().push(files.identity(path));
        }
        Ok(file)
    }

    /// Starts to write a file that has this format, and so no other ending.
    pub(crate) fn create_binary(&self, path: &Path, format: &str) -> Result<OutputFile<'a>> {
        let is_other = path.extension().is_some_and(|ending| !ending.eq_ignore_ascii_case(format));
        if is_other && !self.host.files().is_device(path) {
            return Err(Failure::of_file(
                "write",
                path,
                format!("the name has to end in .{format}"),
            ));
        }
        self.create_as(path, Some(format))
    }

    /// Writes files by their names into a folder. None is replaced until all have been written.
    pub(crate) fn fill_folder(
        &self,
        folder: &Path,
        files: impl IntoIterator<Item = (String, Vec<u8>)>,
    ) -> Result<()> {
        self.host
            .files()
            .create_folder(folder)
            .map_err(|cause| Failure::of_file("write", folder, cause))?;
        let draft = |(name, content): (String, Vec<u8>)| {
            let mut file = self.create_as(&folder.join(&name), name.rsplit('.').next())?;
            file.write(content).map(|()| file)
        };
        let drafts = files.into_iter().map(draft).collect::<Result<Vec<_>>>()?;
        drafts.into_iter().try_for_each(|file| file.finish(""))
    }

    /// Refuses at once where two files would come from standard input, before the first is waited for.
    pub(crate) fn check_standard_input<'r>(
        &self,
        rules: impl IntoIterator<Item = &'r RulesSource>,
        files: impl IntoIterator<Item = &'r Input>,
    ) -> Result<()> {
        let of_rules = rules.into_iter().filter_map(|source| match &source.origin {
            Some(Origin::Read(input)) => Some(input),
            _ => None,
        });
        match of_rules.chain(files).filter(|&input| *input == Input::StandardInput).count() {
            0 | 1 => Ok(()),
            _ => Err(Failure::input("only one file can come from standard input")),
        }
    }

    /// Keeps a file from being written over.
    pub(crate) fn will_open(&self, input: &Input) -> Result<()> {
        match input {
            Input::Path(path) => self.will_read(path),
            // It may be a file that the shell has opened.
            Input::StandardInput => self.will_read(Path::new("/dev/stdin")),
            Input::Text { .. } | Input::Attached { .. } => Ok(()),
        }
    }

    pub(crate) fn open<'i>(&'i self, input: &'i Input) -> Result<OpenInput<'i>> {
        self.will_open(input)?;
        let content: Box<dyn Read> = match input {
            Input::Path(path) => self
                .host
                .files()
                .open(path)
                .map_err(|cause| Failure::of_file("read", path, cause))?,
            Input::StandardInput => self
                .host
                .standard_input()
                .ok_or_else(|| Failure::input("there is no file to read"))?,
            Input::Text { text, .. } => Box::new(text.as_bytes()),
            Input::Attached { index, .. } => Box::new(*attached(&self.attachments.files, *index)?),
        };
        Ok(OpenInput { name: input.name(), content })
    }

    /// Opens a file of any length, whose reading shows progress and can be stopped.
    pub(crate) fn open_watched<'i>(&'i self, input: &'i Input) -> Result<OpenInput<'i>> {
        let OpenInput { name, content } = self.open(input)?;
        Ok(OpenInput {
            name,
            content: Box::new(WatchedReader { content, done: 0, watch: self.watch() }),
        })
    }

    /// The rules of a command that has no usual ones.
    pub(crate) fn rules(&self, source: &RulesSource) -> Result<Arc<Rules>> {
        if let (Some(Origin::Attached(index)), []) = (&source.origin, &source.overrides[..]) {
            return self.attached_rules(*index).cloned();
        }
        self.load(&self.loader(source)?)
    }

    /// Rules with the pictures that they name.
    pub(crate) fn pictured_rules(&self, source: &RulesSource) -> Result<Arc<Rules>> {
        let rules = self.rules(source)?.with_pictures_from(self.host.files())?;
        rules.picture_files().iter().try_for_each(|file| self.will_read(file))?;
        Ok(Arc::new(rules))
    }

    /// `usual` is the preset that serves if the request names no rules.
    pub(crate) fn rules_or(&self, source: &RulesSource, usual: &str) -> Result<Arc<Rules>> {
        match source.origin {
            Some(_) => self.rules(source),
            None => self.load(&Override::apply_all(&source.overrides, Loader::preset(usual))),
        }
    }

    pub(crate) fn loader(&self, source: &RulesSource) -> Result<Loader> {
        let loader = match &source.origin {
            None => return Err(Failure::input("say which rules to use")),
            Some(Origin::Named(name)) => Loader::new(name),
            Some(Origin::Read(input)) => {
                let OpenInput { name, content } = self.open(input)?;
                Loader::reader(&name, content)?
            }
            Some(Origin::Attached(index)) => Loader::again(self.attached_rules(*index)?),
        };
        Ok(Override::apply_all(&source.overrides, loader))
    }

    /// Loads rules, and passes their warnings to the host.
    pub(crate) fn load(&self, loader: &Loader) -> Result<Arc<Rules>> {
        let rules = loader.load_from(self.host.files())?;
        self.host.notify(Notice::Faults(rules.warnings()));
        rules.files().iter().try_for_each(|file| self.will_read(file))?;
        Ok(Arc::new(rules))
    }

    fn attached_rules(&self, index: usize) -> Result<&'a Arc<Rules>> {
        let loaded = attached(&self.attachments.rules, index)?;
        loaded.files.iter().try_for_each(|file| self.will_read(file))?;
        Ok(&loaded.rules)
    }

    /// A built-in bot, or else a strategy file.
    pub(crate) fn named_bot(&self, name: &str) -> Result<Entrant> {
        self.will_read(Path::new(name))?;
        Ok(Entrant::load_from(name, self.host.files())?)
    }

    pub(crate) fn attached_table(&self, index: usize) -> Result<&'a Table> {
        attached(&self.attachments.tables, index)
    }

    pub(crate) fn attached_bot(&self, index: usize) -> Result<Entrant> {
        attached(&self.attachments.bots, index).cloned()
    }
}

fn attached<T>(all: &[T], index: usize) -> Result<&T> {
    all.get(index).ok_or_else(|| Failure::input(format!("the request has no attachment {index}")))
}

struct WatchedReader<'a, Watch> {
    content: Box<dyn Read + 'a>,
    done: u64,
    watch: Watch,
}

impl<Watch: FnMut(Progress) -> ControlFlow<()>> Read for WatchedReader<'_, Watch> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if (self.watch)(Progress::new("bytes", self.done, None)).is_break() {
            return Err(io::Error::other("the work was cancelled"));
        }
        let count = self.content.read(buffer)?;
        self.done += count as u64;
        Ok(count)
    }
}
