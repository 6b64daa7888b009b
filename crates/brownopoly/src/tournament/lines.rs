//! Reads the lines of a game log, one at a time.

use std::io::{self, BufRead, BufReader, Read};

use serde::Deserialize;

use super::log::{FORMAT, Header, Line};
use crate::encoding::{NOT_TEXT, transcoded, unreadable};
use crate::error::{Error, Result};
use crate::limits;

pub(super) struct Lines<'a> {
    name: String,
    input: BufReader<PlainLines<'a>>,
    number: u64,
    bytes: Vec<u8>,
}

/// Ends every line with `\n`. The second half of a CRLF becomes a space, which JSON ignores.
struct PlainLines<'a> {
    input: Box<dyn Read + 'a>,
    follows_return: bool,
}

impl Read for PlainLines<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        for byte in &mut buffer[..count] {
            let follows_return = std::mem::replace(&mut self.follows_return, *byte == b'\r');
            *byte = match *byte {
                b'\r' => b'\n',
                b'\n' if follows_return => b' ',
                0x1a => b' ',
                other => other,
            };
        }
        Ok(count)
    }
}

/// The one key that the header of every later format will have.
#[derive(Deserialize)]
struct Versioned {
    format: u64,
}

impl<'a> Lines<'a> {
    pub(super) fn new(name: &str, log: impl Read + 'a) -> Self {
        let input = BufReader::new(PlainLines { input: transcoded(log), follows_return: false });
        Self { name: name.to_owned(), input, number: 0, bytes: Vec::new() }
    }

    /// The next line that is not blank, or `None` at the end.
    fn next_text(&mut self, most: u64) -> Result<Option<&[u8]>> {
        loop {
            self.bytes.clear();
            let read = self.input.by_ref().take(most + 1).read_until(b'\n', &mut self.bytes);
            let length = read.map_err(|cause| unreadable(&self.name, &cause))?;
            if length == 0 {
                return Ok(None);
            }
            self.number += 1;
            if length as u64 > most {
                let megabytes = most >> 20;
                return Err(Error::too_large(format!(
                    "this line is over the limit of {megabytes} MB"
                )));
            }
            if self.number == 1 && self.bytes.contains(&0) {
                return Err(Error::input(NOT_TEXT));
            }
            if !self.bytes.iter().all(u8::is_ascii_whitespace) {
                return Ok(Some(&self.bytes));
            }
        }
    }

    fn due_text(&mut self, most: u64) -> Result<&[u8]> {
        self.next_text(most)?.ok_or_else(|| Error::input("the log is cut short"))
    }

    pub(super) fn header(&mut self) -> Result<Header> {
        let text = self.due_text(limits::LOG_HEADER_BYTES)?;
        if let Ok(Versioned { format }) = serde_json::from_slice(text)
            && format > FORMAT
        {
            return Err(Error::input(format!(
                "this log has format {format}, and the newest known is {FORMAT}. Upgrade Brownopoly"
            )));
        }
        serde_json::from_slice(text)
            .map_err(|cause| Error::input(format!("a game log starts with its header: {cause}")))
    }

    pub(super) fn next(&mut self) -> Result<Line> {
        serde_json::from_slice(self.due_text(limits::LOG_LINE_BYTES)?)
            .map_err(|cause| Error::input(format!("this is no line of a game log: {cause}")))
    }

    pub(super) fn has_ended(&mut self) -> Result<bool> {
        Ok(self.next_text(limits::LOG_LINE_BYTES)?.is_none())
    }

    pub(super) fn placed(&self, error: Error) -> Error {
        error.at(format!("{}, line {}", self.name, self.number.max(1)))
    }
}
