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
    /// Options that would help, each with a value if one is known.
    wants: Vec<(&'static str, Option<String>)>,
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
        let wants = hints.into_iter().flat_map(|hint| match hint {
            Hint::Give(option) => vec![(option, None)],
            Hint::Add(options) => {
                options.into_iter().map(|(option, value)| (option, Some(value))).collect()
            }
            Hint::Define(option, words) => {
                words.into_iter().map(|word| (option, Some(word + "="))).collect()
            }
            _ => Vec::new(),
        });
        let is_too_large = kind == ErrorKind::TooLarge;
        Self::Refusal(Refusal { message, faults, is_too_large, wants: wants.collect() })
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("its keys are strings")
}
