//! The request layer. A front end translates what its user says into a [`Request`], runs it against
//! its own [`Host`], and shows the [`Response`] in the [`Form`] that is wanted.
//!
//! Everything else about a command is here, once: its defaults and limits, the files that it may
//! write, and how it is stopped. This crate serves Brownopoly's own front ends, and its API may
//! change with any version. Other programs use the crate `brownopoly`.
//!
//! ```
//! use brownopoly_app::{Attachments, Form, MemoryFiles, Request};
//!
//! // Files in memory are the simplest host: one that shows nothing and never stops the work.
//! let host = MemoryFiles::default();
//! host.insert("mine.toml", "extends = 'euler84'\ndice = '2d4'");
//! let request = Request::from_json(r#"{ "odds": { "rules": { "origin": { "named": "mine.toml" } } } }"#)?;
//! let response = request.run(&host, &Attachments::default())?;
//! assert!(response.render(Form::Json, &host)?.contains("101524"));
//! # Ok::<(), brownopoly_app::Failure>(())
//! ```

mod commands;
mod context;
#[cfg(feature = "disk")]
mod disk;
mod editor;
mod failure;
mod host;
mod input;
mod memory;
mod output;
#[cfg(feature = "png")]
mod png;
mod request;
mod response;
mod session;
mod views;

pub use self::commands::*;
#[cfg(feature = "disk")]
pub use self::disk::{Disk, remove_drafts};
pub use self::editor::{Document, Locate, Open, PathStep, Revise, Revised, Revision};
pub use self::failure::{Failure, Result};
pub use self::host::{Draft, FileSystem, Host, Notice, Stream};
pub use self::input::{Attachments, Input, LoadedRules, Origin, Override, RulesSource};
pub use self::memory::MemoryFiles;
pub use self::output::{csv_file, save};
pub use self::request::Request;
pub use self::response::{Form, Outcome, Response};
pub use self::session::{
    Choice, LogLine, Move, SceneView, SeatSetup, Session, SessionSetup, SessionView,
};
pub use self::views::{PlayerView, TableView};
