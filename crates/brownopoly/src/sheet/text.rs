//! A file as the text of a table. Workbooks and JSON become cells between tabs.

use std::io::Read;

use super::number::Notation;
use super::rows::Rows;
use super::{json, workbook};
use crate::encoding::{read_any_text, read_bytes};
use crate::error::{Error, Result};

/// How the workbooks of Excel before 2007 start.
const OLD_WORKBOOK: [u8; 4] = [0xd0, 0xcf, 0x11, 0xe0];

#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    pub(crate) text: String,
    /// Whether it was made from cells, so that its delimiter and its decimal mark are known.
    pub(crate) is_typed: bool,
    /// Which of several tables was taken.
    pub(crate) note: Option<String>,
}

impl Sheet {
    /// `part` names a workbook's sheet, or a list in JSON.
    pub(crate) fn read(name: &str, input: impl Read, part: Option<&str>) -> Result<Self> {
        let bytes = read_bytes(name, input)?;
        if bytes.starts_with(&OLD_WORKBOOK) {
            return Err(
                Error::input("this workbook is old or locked. Save it as xlsx or CSV").at(name)
            );
        }
        let (rows, note) = if bytes.starts_with(b"PK\x03\x04") {
            workbook::cells(&bytes, part).map_err(|error| error.at(name))?
        } else {
            let text = read_any_text(name, &bytes[..])?;
            // Text that is copied from a chat or a README has these round it.
            let text: String = text
                .split_inclusive('\n')
                .map(|line| if line.starts_with("```") { "\n" } else { line })
                .collect();
            match json::cells(&text, part).map_err(|error| error.at(name))? {
                Some(table) => table,
                None if part.is_some() => {
                    return Err(Error::input("this file has no sheets").at(name));
                }
                None => return Ok(Self { text, is_typed: false, note: None }),
            }
        };
        let written = |cell: &String| match cell.replace(['\t', '\n', '\r'], " ") {
            cell if cell.contains('"') => format!("\"{}\"", cell.replace('"', "\"\"")),
            cell => cell,
        };
        let lines =
            rows.iter().map(|row| row.iter().map(written).collect::<Vec<_>>().join("\t") + "\n");
        Ok(Self { text: lines.collect(), is_typed: true, note })
    }

    /// Why it is no JSON, if it starts as that does. Counts may be another language's literal.
    pub(crate) fn json_fault(&self) -> Option<serde_json::Error> {
        let mut marks = self
            .text
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
            .flat_map(str::chars)
            .filter(|c| !c.is_whitespace());
        let is_like_json =
            !self.is_typed && matches!((marks.next()?, marks.next()?), ('[', '{') | ('{', '"'));
        is_like_json.then(|| serde_json::from_str::<serde::de::IgnoredAny>(&self.text).err())?
    }

    /// The marks that may separate its cells, the least ambiguous first.
    pub(crate) fn delimiters(&self) -> &'static [u8] {
        if self.is_typed { b"\t" } else { b"\t;|, " }
    }

    pub(crate) fn rows(&self, start: usize, delimiter: u8) -> Rows<'_> {
        Rows::new(&self.text, start, delimiter)
    }

    /// As much of its start as it takes to find the header and judge the columns.
    pub(crate) fn head(&self) -> &str {
        &self.text[..self.text.floor_char_boundary(1 << 16)]
    }

    /// What is known of its numbers before any is seen.
    pub(crate) fn notation(&self, delimiter: u8) -> Notation {
        if self.is_typed {
            Notation::with_decimal_point()
        } else {
            Notation::for_delimiter(delimiter)
        }
    }
}
