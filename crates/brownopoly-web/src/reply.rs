//! What a worker sends back.

use brownopoly::{ErrorKind, Fault, Hint};
use brownopoly_app::{Failure, Form, Response, Result};
use serde::Serialize;
use ts_rs::TS;

use crate::host::{Notices, Page};

#[derive(Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reply {
    /// Those of the wanted forms that the response has.
    Answer {
        forms: Vec<(Form, String)>,
        notices: Notices,
    },
    /// This worker's part of the next batch of split work.
    Part(String),
    Refusal(Refusal),
}

#[derive(Serialize, TS)]
pub(crate) struct Refusal {
    message: String,
    faults: Vec<Fault>,
    is_too_large: bool,
    /// The options that would help.
    wants: Vec<&'static str>,
    /// Words of a spreadsheet that may be kinds of square, and need a meaning.
    unknown_kinds: Vec<String>,
}

impl Reply {
    pub(crate) fn of(response: &Response, wanted: &[Form], page: &Page) -> Result<Self> {
        let forms = response.forms().filter(|form| wanted.contains(form));
        let forms =
            forms.map(|form| Ok((form, response.render(form, page)?))).collect::<Result<_>>()?;
        Ok(Self::Answer { forms, notices: page.take_notices() })
    }

    pub(crate) fn of_data(data: &impl Serialize) -> Self {
        Self::Answer { forms: vec![(Form::Json, json(data))], notices: Notices::default() }
    }

    pub(crate) fn to_json(&self) -> String {
        json(self)
    }
}

impl From<Failure> for Reply {
    fn from(Failure { kind, message, faults, hints, .. }: Failure) -> Self {
        let (mut wants, mut unknown_kinds) = (Vec::new(), Vec::new());
        for hint in hints {
            match hint {
                Hint::Define("kind", words) => unknown_kinds.extend(words),
                Hint::Give(option) | Hint::Define(option, _) => wants.push(option),
                Hint::Add(options) => {
                    for (option, value) in options {
                        match value.rsplit_once('=').filter(|_| option == "kind") {
                            Some((word, _)) => unknown_kinds.push(word.to_owned()),
                            None => wants.push(option),
                        }
                    }
                }
                _ => {}
            }
        }
        let is_too_large = kind == ErrorKind::TooLarge;
        Self::Refusal(Refusal { message, faults, is_too_large, wants, unknown_kinds })
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("its keys are strings")
}
