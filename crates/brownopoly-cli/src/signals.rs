//! Signals. Ctrl-C asks a long run to stop. Otherwise they end the process, and leave no draft behind.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use brownopoly_app::remove_drafts;

use crate::console::Status;

static ASKS_FIRST: AtomicBool = AtomicBool::new(false);
static WAS_ASKED: AtomicBool = AtomicBool::new(false);

/// Takes over the signals. That starts threads, which most commands can do without.
pub(crate) fn listen() {
    static HANDLERS: Once = Once::new();
    // Without a handler a signal still ends the process, so a failure here can be borne.
    HANDLERS.call_once(|| {
        let _ = ctrlc::set_handler(on_ctrl_c);
        #[cfg(unix)]
        let _ = listen_for_termination();
    });
}

/// From now on only a second Ctrl-C quits.
pub(crate) fn ask_before_quitting() {
    ASKS_FIRST.store(true, SeqCst);
    listen();
}

pub(crate) fn was_asked_to_stop() -> bool {
    WAS_ASKED.load(SeqCst)
}

fn on_ctrl_c() {
    if !ASKS_FIRST.load(SeqCst) || WAS_ASKED.swap(true, SeqCst) {
        remove_drafts();
        std::process::exit(Status::Interrupted as i32);
    }
}

#[cfg(unix)]
fn listen_for_termination() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGTERM};

    // `nohup` ignores SIGHUP, and that must hold. Only Linux says which signals are ignored.
    let is_free = |&signal: &i32| match ignored_signals() {
        Some(ignored) => ignored & (1 << (signal - 1)) == 0,
        None => signal != SIGHUP,
    };
    let mut signals =
        signal_hook::iterator::Signals::new([SIGTERM, SIGHUP].into_iter().filter(is_free))?;
    std::thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            remove_drafts();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

/// One bit for each signal.
#[cfg(unix)]
fn ignored_signals() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u64::from_str_radix(mask.trim(), 16).ok()
}
