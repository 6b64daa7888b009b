//! The page, as the host of a request.

use std::cell::RefCell;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::Path;

use brownopoly::{Fault, FileSource, Progress, SplitWork};
use brownopoly_app::{Draft, FileSystem, Host, MemoryFiles, Notice};
use js_sys::Function;
use serde::Serialize;
use ts_rs::TS;
use wasm_bindgen::JsValue;

pub(crate) struct Page {
    files: MemoryFiles,
    written: MemoryFiles,
    progress: Function,
    notices: RefCell<Notices>,
    pub(crate) split: Option<SplitWork>,
}

/// What the user should know beside an answer.
#[derive(Default, Serialize, TS)]
pub(crate) struct Notices {
    faults: Vec<Fault>,
    remarks: Vec<String>,
}

impl Page {
    pub(crate) fn new(progress: Function) -> Self {
        Self {
            files: MemoryFiles::default(),
            written: MemoryFiles::default(),
            progress,
            notices: RefCell::default(),
            split: None,
        }
    }

    pub(crate) fn add_file(&self, name: &str, content: Vec<u8>) {
        self.files.insert(name, content);
    }

    /// The files that have been written.
    pub(crate) fn written(&self) -> &MemoryFiles {
        &self.written
    }

    pub(crate) fn take_notices(&self) -> Notices {
        self.notices.take()
    }
}

impl Host for Page {
    fn files(&self) -> &dyn FileSystem {
        self
    }

    /// The page cancels work by ending its worker.
    fn progress(&self, Progress { unit, done, total, .. }: Progress) -> ControlFlow<()> {
        let total = total.map_or(JsValue::NULL, |total| (total as f64).into());
        let _ = self.progress.call3(&JsValue::NULL, &unit.into(), &(done as f64).into(), &total);
        ControlFlow::Continue(())
    }

    fn split_work(&self) -> Option<&SplitWork> {
        self.split.as_ref()
    }

    fn notify(&self, notice: Notice<'_>) {
        let mut notices = self.notices.borrow_mut();
        match notice {
            Notice::Faults(faults) => notices.faults.extend_from_slice(faults),
            Notice::Warning(text) | Notice::Remark(text) => notices.remarks.push(text.to_owned()),
            Notice::Drafting | Notice::RunStarted | Notice::RunEnded(_) => {}
        }
    }
}

/// A browser gives files without their folders, so a path is found by its last part.
impl FileSource for Page {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        let by_name = |_| self.files.open(path.file_name().map_or(path, Path::new));
        self.files.open(path).or_else(by_name)
    }
}

impl FileSystem for Page {
    fn create(&self, path: &Path) -> io::Result<Box<dyn Draft + '_>> {
        self.written.create(path)
    }

    fn is_stored(&self, path: &Path) -> bool {
        self.written.is_stored(path)
    }
}
