//! The zip archive of XML files that a workbook is.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use quick_xml::events::BytesStart;
use quick_xml::{Reader, XmlVersion};
use zip::ZipArchive;

use crate::error::{Error, Result};
use crate::limits::{STYLES_BYTES, WORKBOOK_BYTES};

pub(super) struct Package<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Package<'a> {
    /// Counts the bytes as they are unpacked, since the sizes in an archive may be absent or false.
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut room = WORKBOOK_BYTES;
        for at in 0..archive.len() {
            let part = archive.by_index(at).map_err(damaged)?;
            let is_styles = part.name_raw().to_ascii_lowercase().ends_with(b"styles.xml");
            let most = if is_styles { room.min(STYLES_BYTES) } else { room };
            let size = io::copy(&mut part.take(most + 1), &mut io::sink()).map_err(damaged)?;
            if size > most {
                let [all, styles] = [WORKBOOK_BYTES >> 20, STYLES_BYTES >> 20];
                let message = format!("the limit is {all} MB unpacked, with {styles} MB of styles");
                return Err(Error::too_large(message + ". Save the sheet as CSV"));
            }
            room -= size;
        }
        Ok(Self(archive))
    }

    pub(super) fn part(&mut self, path: &str) -> Option<String> {
        io::read_to_string(self.0.by_name(path).ok()?).ok()
    }
}

pub(super) fn damaged(cause: impl Display) -> Error {
    let message = format!("this is no xlsx or ods workbook that can be read ({cause})");
    Error::input(message + ". Save it as CSV")
}

/// A reader for which `<a/>` both starts and ends.
pub(super) fn reader(xml: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    reader
}

pub(super) fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let found = tag.try_get_attribute(name).ok()??;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

/// Whether an attribute has one of these values.
pub(super) fn says(tag: &BytesStart<'_>, name: &str, values: &[&str]) -> bool {
    attribute(tag, name).is_some_and(|value| values.contains(&&*value))
}
