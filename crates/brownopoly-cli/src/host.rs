//! The terminal and the disk, as the host of a request.

use std::cell::RefCell;
use std::ffi::OsString;
use std::io::{self, Read};
use std::ops::ControlFlow;

use brownopoly::Progress;
use brownopoly_app::{Disk, FileSystem, Form, Host, Notice, Stream};

use crate::progress::ProgressDisplay;
use crate::{console, invocation, signals};

pub(crate) struct Terminal<'a> {
    /// The command line after the program's name.
    arguments: &'a [OsString],
    form: Form,
    display: RefCell<ProgressDisplay>,
}

impl<'a> Terminal<'a> {
    pub(crate) fn new(arguments: &'a [OsString], form: Form) -> Self {
        Self { arguments, form, display: RefCell::new(ProgressDisplay::start()) }
    }

    pub(crate) fn clear_progress(&self) {
        self.display.replace(ProgressDisplay::start());
    }
}

impl Host for Terminal<'_> {
    fn files(&self) -> &dyn FileSystem {
        &Disk
    }

    fn progress(&self, progress: Progress) -> ControlFlow<()> {
        self.display.borrow_mut().show(progress);
        if signals::was_asked_to_stop() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn notify(&self, notice: Notice<'_>) {
        self.display.borrow_mut().hide();
        match notice {
            Notice::Faults(faults) => console::show_faults(faults),
            Notice::Warning(warning) => console::warn(warning),
            Notice::Remark(remark) => console::note(remark),
            Notice::Drafting => signals::listen(),
            Notice::RunStarted => {
                self.clear_progress();
                signals::ask_before_quitting();
            }
            Notice::RunEnded(progress) => {
                self.display.replace(ProgressDisplay::start()).finish(progress);
            }
        }
    }

    fn standard_input(&self) -> Option<Box<dyn Read>> {
        Some(Box::new(io::stdin().lock()))
    }

    fn stream(&self) -> Option<Stream> {
        // A bar would be drawn over the output.
        self.display.borrow_mut().make_way_for_output();
        Some(Stream { out: Box::new(io::stdout().lock()), format: self.form.format()? })
    }

    fn prints_to_file(&self) -> bool {
        console::prints_to_new_file()
    }

    fn command_line(&self, seed: Option<u64>) -> Option<String> {
        Some(invocation::command_line(self.arguments, seed))
    }
}
