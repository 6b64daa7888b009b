//! Turns files as editors save them into UTF-8.

use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, ErrorKind, Result};
use crate::limits;

/// Drops a byte-order mark, and transcodes the UTF-16 that one announces. Other bytes are kept.
pub(crate) fn transcoded<'a>(input: impl Read + 'a) -> Box<dyn Read + 'a> {
    Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input))
}

/// What is said of a file with zero bytes, which no text has but UTF-16 without its mark.
pub(crate) const NOT_TEXT: &str =
    "this is not a text file, or it is UTF-16 without a byte-order mark. Save it as UTF-8";

pub(crate) fn unreadable(name: &str, cause: &io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot read {name}: {cause}"))
}

/// The whole of a small file.
pub(crate) fn read_bytes(name: &str, input: impl Read) -> Result<Vec<u8>> {
    read_at_most(limits::FILE_BYTES, name, input)
}

/// The whole of a file of up to so many bytes.
pub(crate) fn read_at_most(most: u64, name: &str, input: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut input = input.take(most + 1);
    input.read_to_end(&mut bytes).map_err(|cause| unreadable(name, &cause))?;
    if bytes.len() as u64 > most {
        let megabytes = most >> 20;
        return Err(Error::too_large(format!("{name} is over the limit of {megabytes} MB")));
    }
    Ok(bytes)
}

fn read_all(name: &str, input: impl Read) -> Result<Vec<u8>> {
    let bytes = read_bytes(name, transcoded(input))?;
    if bytes.contains(&0) { Err(Error::input(NOT_TEXT).at(name)) } else { Ok(bytes) }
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

/// The whole of a small file in any common encoding, with `\n` for line ends and no colour codes.
pub(crate) fn read_any_text(name: &str, input: impl Read) -> Result<String> {
    let bytes = read_all(name, input)?;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes, true);
    let text = detector.guess(None, Utf8Detection::Allow).decode(&bytes).0;
    Ok(with_plain_lines(&anstream::adapter::strip_str(&text).to_string()).replace('\u{feff}', ""))
}
