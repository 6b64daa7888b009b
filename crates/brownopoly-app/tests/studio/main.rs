//! What the studio asks of the request layer: edits that keep comments, games at one screen, and split work.

mod edits;
mod sessions;
mod split_work;
mod table;

use brownopoly_app::{Attachments, Form, Host, MemoryFiles, Request, Session, SessionSetup};
use serde_json::{Value, json};

fn ask(request: &Value) -> Result<Value, String> {
    ask_with(request, &Attachments::default())
}

fn ask_with(request: &Value, attachments: &Attachments<'_>) -> Result<Value, String> {
    ask_host(&MemoryFiles::default(), request, attachments)
}

fn ask_host(
    host: &dyn Host,
    request: &Value,
    attachments: &Attachments<'_>,
) -> Result<Value, String> {
    let response =
        Request::from_json(&request.to_string()).and_then(|it| it.run(host, attachments));
    let json = response.and_then(|it| it.render(Form::Json, host)).map_err(|it| it.to_string())?;
    Ok(serde_json::from_str(&json).unwrap())
}

fn source(text: &str) -> Value {
    json!({ "origin": { "read": { "text": { "name": "rules", "text": text } } } })
}

fn session(rules: &Value, bots: &[Option<&str>], seed: u64) -> Session {
    let seats: Vec<Value> = bots.iter().map(|bot| json!({ "name": "", "bot": bot })).collect();
    let setup =
        json!({ "game": { "rules": rules, "seed": seed, "max_rounds": 60 }, "seats": seats });
    Session::start(&serde_json::from_value::<SessionSetup>(setup).unwrap(), &MemoryFiles::default())
        .unwrap()
}
