//! The sheets of an ods workbook.
//!
//! calamine is no use here: it leaves out merged cells, and unfolds repeated ones without a limit.

use std::borrow::Cow;
use std::ops::Range;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashSet;

use super::cell::{Cell, Stored};
use super::grid::Grid;
use super::package::{attribute, damaged, reader, says};
use crate::error::Result;

pub(super) fn read(content: &str, grid: &mut Grid) -> Result<()> {
    let (mut reader, mut style, mut hiding) = (reader(content), None, FxHashSet::default());
    let (mut rows, mut columns, mut is_hidden) = (0..0_usize, 0..0_usize, false);
    let following = |last: &Range<usize>, count| last.end..last.end.saturating_add(count);
    let mut merged = Vec::new();
    loop {
        let tag = match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => tag,
            Event::End(tag) if tag.name().as_ref() == "table:table" => {
                rows = 0..0;
                grid.close(std::mem::take(&mut merged))?;
                continue;
            }
            Event::Eof => return Ok(()),
            _ => continue,
        };
        let table = |name: &str| attribute(&tag, &format!("table:{name}"));
        let count = |name| table(name).and_then(|it| it.parse().ok()).unwrap_or(1).max(1);

        let is_off = |name| table(name).is_some_and(|value| value == "false");
        let is_visible = || !hiding.contains(&table("style-name").unwrap_or_default());
        match tag.name().as_ref() {
            "style:style" => style = attribute(&tag, "style:name"),
            "style:table-properties" if is_off("display") => hiding.extend(style.take()),
            "table:table" if grid.open(&table("name").unwrap_or_default(), is_visible())? => {}
            "table:table" | "table:shapes" | "table:dde-links" => drop(inner(&tag, &mut reader)?),
            "table:table-row" => {
                (rows, columns) = (following(&rows, count("number-rows-repeated")), 0..0);
                is_hidden = says(&tag, "table:visibility", &["collapse", "filter"]);
            }
            name @ ("table:table-cell" | "table:covered-table-cell") => {
                columns = following(&columns, count("number-columns-repeated"));
                let (cell, is_formula) = (cell(&tag, &mut reader)?, table("formula").is_some());
                // A blank cell may be repeated to the ends of the sheet.
                let is_blank = cell.as_ref().map_or(!is_formula, |cell| cell.text.is_empty());
                if is_blank || name.contains("covered") {
                    continue;
                }
                for at in rows.clone().flat_map(|row| columns.clone().map(move |it| (row, it))) {
                    grid.add(at, cell.clone(), is_formula)?;
                    is_hidden.then(|| grid.hide(at.0));
                }
                let last_row = rows.start.saturating_add(count("number-rows-spanned") - 1);
                merged.push(((rows.start, columns.start), last_row));
            }
            _ => {}
        }
    }
}

/// The cell that starts with this tag, unless it has neither a value nor a paragraph.
fn cell(tag: &BytesStart<'_>, reader: &mut Reader<&[u8]>) -> Result<Option<Cell>> {
    let is_paragraph = |tag: &BytesStart<'_>| tag.name().as_ref() == "text:p";
    let mut paragraphs = Vec::new();
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Start(it) if is_paragraph(&it) => paragraphs.push(plain(&inner(&it, reader)?)?),
            // A comment or a drawing has paragraphs too, but deeper down.
            Event::Start(child) => drop(inner(&child, reader)?),
            Event::End(_) | Event::Eof => break,
            _ => {}
        }
    }
    let shown = paragraphs.first().map(|_| Cell::of_text(&paragraphs.join(" ")));
    if says(tag, "calcext:value-type", &["error"]) || shown.as_ref().is_some_and(Cell::is_faulty) {
        return Ok(shown.map(|cell| Cell { stored: Stored::Error, ..cell }));
    }
    let number = attribute(tag, "office:value").and_then(|it| it.parse().ok()).map(Cell::of_number);
    let text = |name| attribute(tag, &format!("office:{name}-value")).map(|it| Cell::of_text(&it));
    Ok(number.or(text("date")).or(text("boolean")).or(shown).or(text("string")))
}

/// The XML inside the element that starts with this tag.
fn inner<'a>(tag: &BytesStart<'_>, reader: &mut Reader<&'a [u8]>) -> Result<Cow<'a, str>> {
    Ok(reader.read_text(tag.name()).map_err(damaged)?.into_inner())
}

/// A paragraph's text. An element without content, such as a tab, is a space too.
fn plain(xml: &str) -> Result<String> {
    let xml = format!(">{}", xml.replace("/>", "> "));
    let text = String::from_iter(xml.split('<').filter_map(|it| Some(it.split_once('>')?.1)));
    Ok(quick_xml::escape::unescape(&text).map_err(damaged)?.into_owned())
}
