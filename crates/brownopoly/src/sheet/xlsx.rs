//! The sheets of an xlsx workbook.

use std::io::Cursor;
use std::iter::from_fn;

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Xlsx};
use quick_xml::events::{BytesStart, Event};

use super::cell::{Cell, Stored};
use super::grid::Grid;
use super::package::{Package, attribute, damaged, reader, says};
use crate::error::Result;

const ON: &[&str] = &["1", "true"];

pub(super) fn read(bytes: &[u8], package: &mut Package<'_>, grid: &mut Grid) -> Result<()> {
    // calamine counts the brackets of a number's format in one byte.
    let styles = package.part("xl/styles.xml").unwrap_or_default();
    let mut formats = tags(&styles, "numFmt").filter_map(|tag| attribute(&tag, "formatCode"));
    if formats.any(|format| format.matches('[').count() > 255) {
        return Err(damaged("a number's format is too long"));
    }
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    // calamine tells neither of hidden rows nor of a wish to be calculated.
    let workbook = package.part("xl/workbook.xml").unwrap_or_default();
    let links = package.part("xl/_rels/workbook.xml.rels").unwrap_or_default();
    grid.is_uncalculated = tags(&workbook, "calcPr").any(|tag| says(&tag, "fullCalcOnLoad", ON));
    let position = |(row, column): (u32, u32)| (row as usize, column as usize);
    for (at, sheet) in book.sheets_metadata().to_vec().iter().enumerate() {
        let is_visible = sheet.visible == SheetVisible::Visible;
        if !grid.open(&sheet.name, is_visible)? || sheet.typ != SheetType::WorkSheet {
            continue;
        }
        // Cell by cell, because one far cell would make the whole range too large to hold.
        let mut cells = book.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        while let Some(found) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
            grid.add(position(found.pos), cell(found.value), found.formula.is_some())?;
        }
        drop(cells);
        let id = tags(&workbook, "sheet").nth(at).and_then(|tag| attribute(&tag, "r:id"));
        let link = tags(&links, "Relationship").find(|tag| attribute(tag, "Id") == id);
        let path = link.and_then(|tag| attribute(&tag, "Target")).unwrap_or_default();
        let xml = package.part(&format!("xl/{}", path.trim_start_matches("/xl/")));
        for tag in tags(xml.as_deref().unwrap_or(""), "row").filter(|it| says(it, "hidden", ON)) {
            grid.hide(attribute(&tag, "r").and_then(|it| it.parse().ok()).unwrap_or(0).max(1) - 1);
        }
        let merged = book.merge_cells_by_sheet_name(&sheet.name).map_err(damaged)?;
        grid.close(merged.iter().map(|it| (position(it.start), position(it.end).0)).collect())?;
    }
    Ok(())
}

fn cell(data: DataRef<'_>) -> Option<Cell> {
    Some(match Data::from(data) {
        Data::Empty => return None,
        Data::Float(number) => Cell::of_number(number),
        Data::Error(error) => Cell { stored: Stored::Error, ..Cell::of_text(&error.to_string()) },
        // The number behind a date must not pass for an amount.
        Data::DateTime(moment) if (0.0..3e6).contains(&moment.as_f64()) => {
            let (year, month, day, ..) = moment.to_ymd_hms_milli();
            Cell::of_text(&format!("{year}-{month:02}-{day:02}"))
        }
        Data::DateTime(_) => Cell::of_text("####"),
        other => Cell::of_text(&other.to_string()),
    })
}

fn tags<'a>(xml: &'a str, name: &'a str) -> impl Iterator<Item = BytesStart<'a>> {
    let mut reader = reader(xml);
    let events = from_fn(move || reader.read_event().ok().filter(|event| *event != Event::Eof));
    let tags = events.filter_map(|it| if let Event::Start(tag) = it { Some(tag) } else { None });
    tags.filter(move |tag| tag.local_name().as_ref() == name)
}
