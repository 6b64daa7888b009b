//! A spreadsheet of squares as the document of a rules file, so that one check serves both.
//!
//! Each value keeps the place of its cell, and so faults are shown in the spreadsheet.

mod base;
mod board;
mod classify;
mod columns;
mod content;
mod deed;
mod frame;
mod groups;
mod kind;
mod layout;
mod order;
mod record;
mod records;
mod titles;
mod unit;
mod values;

use self::board::Board;
use self::columns::{Column, key, respelt};
use self::kind::Kind;
use self::layout::Layout;
pub use self::layout::SheetColumn;
use crate::document::{Node, Sources};
use crate::error::{Error, Hint, Result};
use crate::rules::Rules;
use crate::sheet::Sheet;
use crate::text::{quoted, suggestion};

/// What the user has said of a spreadsheet: the meanings of titles and of words, and the base.
#[derive(Clone, Debug, Default)]
pub(super) struct Options {
    pub(super) columns: Vec<(String, String)>,
    pub(super) kinds: Vec<(String, String)>,
    pub(super) base: Option<Rules>,
}

/// A spreadsheet whose columns have their roles.
#[derive(Clone, Debug)]
pub(super) struct Spreadsheet {
    pub(super) name: String,
    sheet: Sheet,
    layout: Layout,
    kinds: classify::Kinds,
    options: Options,
}

/// The roles that a column can be given, and the kinds that a word can.
pub(super) fn meanings() -> [Vec<&'static str>; 2] {
    [Column::roles().collect(), Kind::names().collect()]
}

impl Spreadsheet {
    /// Takes the one of a file's sheets that holds a board.
    pub(super) fn new(name: &str, sheets: Vec<Sheet>, options: Options) -> Result<Self> {
        let unknown = |meaning: &str, noun: &str, all: &[&str]| {
            let help = suggestion(meaning, all.iter().copied());
            Error::input(format!("{} is no {noun}: {help}", quoted(meaning)))
        };
        let (mut columns, mut kinds) = (Vec::new(), classify::Kinds::default());
        for (title, role) in &options.columns {
            let found = Column::titled(role).map(|it| it.0).filter(|&it| it != Column::Square);
            let found = found.ok_or_else(|| unknown(role, "role of a column", &meanings()[0]))?;
            columns.push((title.trim().to_owned(), found));
        }
        for (word, kind) in &options.kinds {
            let unknown = || unknown(kind, "kind of square", &meanings()[1]);
            kinds.insert(key(word), Kind::named(kind).ok_or_else(unknown)?);
        }
        let rank = |sheet: &Sheet| Layout::of(sheet, &columns).map_or(0, |layout| layout.rank());
        let sheet = Sheet::best(sheets, "the board", rank);
        let sheet = sheet.map_err(|error| error.at(name).with_hint(Hint::Give("sheet")))?;
        let layout = sheet.check_json().and_then(|()| Layout::of(&sheet, &columns));
        let layout = layout.map_err(|error| error.at(name))?;
        Ok(Self { name: name.to_owned(), sheet, layout, kinds, options })
    }

    pub(super) fn columns(&self) -> Vec<SheetColumn> {
        self.layout.as_understood()
    }

    /// Which sheet is read, and how its columns are.
    pub(super) fn notes(&self) -> Vec<String> {
        let read = self.columns().into_iter().filter(|it| it.role.as_deref() != Some("ignore"));
        let read = Vec::from_iter(read.flat_map(|it| Some(quoted(&it.title) + " as " + &it.role?)));
        let sentence = format!("The columns are read like this: {}.", read.join(", "));
        self.sheet.note.clone().into_iter().chain((!read.is_empty()).then_some(sentence)).collect()
    }

    /// The document, or `None` after a fault that hides the rest.
    pub(super) fn document(&self, title: &str, sources: &mut Sources) -> Option<Node> {
        let file = sources.add(self.name.clone(), self.sheet.text.clone());
        sources.is_spreadsheet = true;
        let (layout, base) = (&self.layout, self.options.base.as_ref());
        let mut frame = match base {
            Some(base) => sources.parse(format!("the base, {}", base.name), base.to_toml())?,
            None => sources.parse("the usual rules".to_owned(), include_str!("usual.toml"))?,
        };
        frame.place = layout.title_place(file, 0);
        frame.set("name", Node::text_at(title, frame.place));
        let mut rows = records::of(&self.sheet, layout, file, sources);
        order::sort(&mut rows, layout.has(Column::Index), sources);
        rows.first()?;
        classify::classify(&mut rows, &self.kinds, &base::kinds_of_groups(&frame));
        classify::report_unknown_words(&rows, sources);
        order::renumber(&mut rows, base.is_some_and(|base| !base.track.is_loop()), sources);
        deed::drop_signs(&mut rows);
        frame::fit(&mut frame, Board::new(&rows, layout, sources), base, sources);
        Some(frame)
    }

    /// The options that mend the misspellings behind an error, and the sheet to prove them on.
    pub(super) fn mended(&self, error: &Error) -> Option<(Hint, Self)> {
        let [Hint::Define(option, words)] = error.hints() else { return None };
        let mut options = self.options.clone();
        let kind = |it: &String| Some((it.clone(), respelt(&key(it), Kind::words())?.to_owned()));
        let column = |column: SheetColumn| Some((column.title, column.guess?));
        let (given, mended): (_, Vec<_>) = match *option {
            "kind" => (&mut options.kinds, words.iter().filter_map(kind).collect()),
            _ => (&mut options.columns, self.columns().into_iter().filter_map(column).collect()),
        };
        let flags = mended.iter().map(|(word, meaning)| (*option, format!("{word}={meaning}")));
        let offer = Hint::Add(flags.collect());
        mended.first()?;
        given.extend(mended);
        Some((offer, Self::new(&self.name, vec![self.sheet.clone()], options).ok()?))
    }
}
