//! Turns files as editors save them into UTF-8.

use std::io::{self, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, ErrorKind, Result};
use crate::limits;

/// Drops a byte-order mark and transcodes UTF-16. Any other bytes pass unchanged.
pub(crate) fn transcoded<'a>(mut input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut head = Vec::new();
    input.by_ref().take(2).read_to_end(&mut head)?;
    // Without a mark, UTF-16 shows by the zero half of its first character.
    let unmarked = match head[..] {
        [1..=255, 0] => Some(UTF_16LE),
        [0, 1..=255] => Some(UTF_16BE),
        _ => None,
    };
    let whole = io::Cursor::new(head).chain(input);
    let mut builder = DecodeReaderBytesBuilder::new();
    Ok(Box::new(builder.encoding(unmarked).utf8_passthru(true).strip_bom(true).build(whole)))
}

pub(crate) fn unreadable(name: &str, cause: &io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot read {name}: {cause}"))
}

/// The whole of a small file, transcoded.
fn read_all(name: &str, input: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    transcoded(input)
        .and_then(|input| input.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| unreadable(name, &cause))?;
    if bytes.len() as u64 > limits::FILE_BYTES {
        let megabytes = limits::FILE_BYTES >> 20;
        return Err(Error::too_large(format!("{name} is over the limit of {megabytes} MB")));
    }
    Ok(bytes)
}

/// The whole of a small file that has to be Unicode, as TOML has.
pub(crate) fn read_unicode(name: &str, input: impl Read) -> Result<String> {
    String::from_utf8(read_all(name, input)?).map_err(|error| {
        let good = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = good.iter().filter(|&&byte| byte == b'\n').count() + 1;
        Error::input(format!("{name}, line {line}: this is not UTF-8. Save the file as UTF-8"))
    })
}

/// Text with `\n` for every line end, and without the marks that editors put at its two ends.
pub(crate) fn with_plain_lines(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The whole of a small file in any common encoding, with its line ends made `\n`.
pub(crate) fn read_any_text(name: &str, input: impl Read) -> Result<String> {
    let text = String::from_utf8(read_all(name, input)?)
        .unwrap_or_else(|error| WINDOWS_1252.decode(error.as_bytes()).0.into_owned());
    if text.contains('\0') {
        let is_workbook = text.starts_with("PK") || text.starts_with("ÐÏ");
        let help = if is_workbook { ". Save the spreadsheet as CSV" } else { "" };
        return Err(Error::input(format!("{name} is not a text file{help}")));
    }
    Ok(with_plain_lines(&text).replace(['\u{1a}', '\u{feff}'], ""))
}
