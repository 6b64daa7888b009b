//! Ctrl-C. It asks a long run to stop, and otherwise quits and leaves no draft behind.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use crate::console::Status;

static ASKS_FIRST: AtomicBool = AtomicBool::new(false);
static WAS_ASKED: AtomicBool = AtomicBool::new(false);
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn listen() {
    static HANDLER: Once = Once::new();
    // Without the handler Ctrl-C still ends the process, so a failure here can be borne.
    HANDLER.call_once(|| {
        let _ = ctrlc::set_handler(|| {
            if WAS_ASKED.swap(true, SeqCst) || !ASKS_FIRST.load(SeqCst) {
                let drafts = drafts();
                drafts.iter().for_each(|draft| drop(std::fs::remove_file(draft)));
                std::process::exit(Status::Interrupted as i32);
            }
        });
    });
}

/// From now on only a second Ctrl-C quits.
pub(crate) fn ask_first() {
    ASKS_FIRST.store(true, SeqCst);
    listen();
}

pub(crate) fn was_asked() -> bool {
    WAS_ASKED.load(SeqCst)
}

/// Creates a file that is removed if Ctrl-C quits.
pub(crate) fn create_draft(path: &Path) -> std::io::Result<std::fs::File> {
    listen();
    let mut drafts = drafts();
    std::fs::File::create_new(path).inspect(|_| drafts.push(path.to_owned()))
}
