//! Opens a file of any kind as one table.

use std::io::Read;

use super::grid::Grid;
use super::package::Package;
use super::table::Sheet;
use super::{json, ods, xlsx};
use crate::encoding::{read_any_text, read_bytes};
use crate::error::{Error, Result};
use crate::text::{listed, quoted, suggestion};

/// How the workbooks of Excel before 2007 start.
const OLD_WORKBOOK: [u8; 4] = [0xd0, 0xcf, 0x11, 0xe0];

impl Sheet {
    /// The file's table, or a workbook's visible sheets. `part` names a sheet, or a list in JSON.
    pub(crate) fn read(name: &str, input: impl Read, part: Option<&str>) -> Result<Vec<Self>> {
        let bytes = read_bytes(name, input)?;
        let sheets = if bytes.starts_with(&OLD_WORKBOOK) {
            Err(Error::input("this workbook is old or locked. Save it as xlsx or CSV"))
        } else if bytes.starts_with(b"PK\x03\x04") {
            of_workbook(&bytes, part)
        } else {
            of_text(&read_any_text(name, &bytes[..])?, part).map(|sheet| vec![sheet])
        };
        sheets.map_err(|error| error.at(name))
    }

    /// The one sheet that ranks highest. If several do, the error says that they hold `what`.
    pub(crate) fn best(mut all: Vec<Self>, what: &str, rank: impl Fn(&Self) -> u8) -> Result<Self> {
        let names = |sheets: &[Self]| listed(sheets.iter().map(|sheet| quoted(&sheet.name)));
        if let [_, _, ..] = all[..] {
            let of_all = names(&all);
            let mut ranks = Vec::from_iter(all.iter().map(rank)).into_iter();
            let best = ranks.clone().max();
            all.retain(|_| ranks.next() == best);
            all[0].note = Some(format!("Of the sheets {of_all}, only {} is read.", names(&all)));
        }
        let several = Error::input(format!("each of the sheets {} may hold {what}", names(&all)));
        all.pop().filter(|_| all.is_empty()).ok_or(several)
    }
}

fn of_text(text: &str, part: Option<&str>) -> Result<Sheet> {
    // Text that is copied from a chat or a README has these round it.
    let unfenced = |line| if str::starts_with(line, "```") { "\n" } else { line };
    let text: String = text.split_inclusive('\n').map(unfenced).collect();
    match json::sheet(&text, part)? {
        Some(sheet) => Ok(sheet),
        None if part.is_some() => Err(Error::input("this file has no sheets")),
        None => Ok(Sheet { text, ..Sheet::default() }),
    }
}

fn of_workbook(bytes: &[u8], wanted: Option<&str>) -> Result<Vec<Sheet>> {
    let mut package = Package::open(bytes)?;
    let mut grid = Grid::wanting(wanted);
    match package.part("content.xml") {
        Some(content) => ods::read(&content, &mut grid)?,
        None => xlsx::read(bytes, &mut package, &mut grid)?,
    }
    let help = |wanted| suggestion(wanted, grid.names.iter().map(String::as_str));
    let missing = wanted.map(|it| format!("no sheet {} has cells: {}", quoted(it), help(it)));
    let missing = missing.unwrap_or("every visible sheet of this workbook is empty".to_owned());
    if grid.sheets.is_empty() { Err(Error::input(missing)) } else { Ok(grid.sheets) }
}
