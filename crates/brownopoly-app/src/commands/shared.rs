//! Steps that several commands take.

use std::io::{BufWriter, Write};
use std::path::Path;

use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::output::OutputFile;
use crate::response::{Content, Form, Response};

/// Lets a builder take an option that the request may have left out.
pub(super) trait Given: Sized {
    fn given<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl<Builder> Given for Builder {}

pub(super) fn at_least_one(option: &str, count: Option<usize>) -> Result<Option<usize>> {
    match count {
        Some(0) => Err(Failure::input(format!("{option} must be 1 or more"))),
        _ => Ok(count),
    }
}

/// Sends text to the file if there is one, or else to the host's stream, or else into the response.
///
/// The path is checked before the first piece is asked for.
pub(super) fn deliver(
    context: &Context<'_>,
    path: Option<&Path>,
    pieces: impl Iterator<Item = Result<String>>,
) -> Result<Response> {
    if let Some(mut file) = context.create(path)? {
        for piece in pieces {
            file.write(&piece?)?;
        }
        file.finish("")?;
    } else if let Some(stream) = context.host.stream() {
        let mut out = BufWriter::new(stream.out);
        for piece in pieces {
            out.write_all(piece?.as_bytes())?;
        }
        out.flush()?;
    } else {
        return Ok(Response::new(Content::text(pieces.collect::<Result<_>>()?)));
    }
    Ok(Response::new(Content::nothing()))
}

/// Writes one form of a response to the file, if there is one.
pub(super) fn write(
    context: &Context<'_>,
    file: Option<OutputFile<'_>>,
    response: &Response,
    form: Form,
) -> Result<()> {
    match file {
        Some(file) => file.finish_run(&response.render(form, context.host)?, response.was_stopped),
        None => Ok(()),
    }
}

/// Writes the report of a response, if one is wanted. A failure does not cost the response.
pub(super) fn with_report(
    context: &Context<'_>,
    file: Option<OutputFile<'_>>,
    mut response: Response,
) -> Response {
    response.report_failure = write(context, file, &response, Form::Report).err();
    response
}
