//! What a worker of the studio calls. Requests and replies cross as JSON.

mod game;
mod host;
mod reply;
mod typescript;

use brownopoly::{SplitWork, Table};
use brownopoly_app::{Attachments, Failure, Form, Request};
use js_sys::{Function, Uint8Array};
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::wasm_bindgen;

pub use self::game::LiveGame;
use self::host::Page;
use self::reply::Reply;

/// One request with its files, which may be run several times if its work is split.
#[wasm_bindgen]
pub struct Job {
    request: String,
    forms: String,
    page: Page,
    table: Option<String>,
}

#[wasm_bindgen]
impl Job {
    /// `forms` is a JSON list of those to render. `progress` gets the unit, what is done and the total.
    #[wasm_bindgen(constructor)]
    pub fn new(request: String, forms: String, progress: Function) -> Self {
        Self { request, forms, page: Page::new(progress), table: None }
    }

    /// Adds a file that the request, or rules in it, may name.
    pub fn add_file(&self, name: &str, content: &Uint8Array) {
        self.page.add_file(name, content.to_vec());
    }

    /// Attaches the table of a game in progress.
    pub fn set_table(&mut self, saved: String) {
        self.table = Some(saved);
    }

    /// Makes this worker one of several that share the work.
    pub fn split(&mut self, part: u32, parts: u32) {
        self.page.split = Some(SplitWork::new(part, parts));
    }

    /// Takes every worker's part of the last batch.
    pub fn add_batch(&mut self, parts: Vec<String>) {
        if let Some(split) = &mut self.page.split {
            split.add_batch(parts);
        }
    }

    /// Has the next run end the work with the batches that it has.
    pub fn stop(&mut self) {
        if let Some(split) = &mut self.page.split {
            split.stop();
        }
    }

    /// Gives a `Reply`.
    pub fn run(&self) -> String {
        let answer = || self.answer().unwrap_or_else(Reply::from);
        let reply = match &self.page.split {
            Some(split) => split.run(answer).unwrap_or_else(Reply::Part),
            None => answer(),
        };
        reply.to_json()
    }

    /// The paths of the files that the request has written.
    pub fn written(&self) -> Vec<String> {
        self.page.written().paths().iter().map(|path| path.display().to_string()).collect()
    }

    /// The content of one of those.
    pub fn file(&self, path: &str) -> Vec<u8> {
        self.page.written().get(path).unwrap_or_default()
    }

    fn answer(&self) -> Result<Reply, Failure> {
        self.page.take_notices();
        let tables = Vec::from_iter(self.table.as_deref().map(Table::restore).transpose()?);
        let attachments = Attachments { tables, ..Attachments::default() };
        let response = Request::from_json(&self.request)?.run(&self.page, &attachments)?;
        Reply::of(&response, &parsed::<Vec<Form>>(&self.forms)?, &self.page)
    }
}

/// The declarations of everything that crosses as JSON.
#[wasm_bindgen]
pub fn declarations() -> String {
    typescript::declarations()
}

fn parsed<T: DeserializeOwned>(json: &str) -> Result<T, Failure> {
    serde_json::from_str(json)
        .map_err(|cause| Failure::input(format!("this cannot be read: {cause}")))
}
