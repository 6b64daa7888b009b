//! Writes rules as a workbook.

use indexmap::IndexSet;
use rust_xlsxwriter::{Color, Format, Workbook, XlsxError};

use super::cells::{Written, written};
use super::{CARDS, ELSEWHERE, IN_WORDS, INDEX, NAMED, SETTINGS, SETTINGS_TITLES, SPREAD, SQUARES};
use crate::document::{Entry, Node, Shape, Sources, Value};
use crate::error::{Error, Result};
use crate::ids::SquareId;
use crate::limits;
use crate::loader::build::square_indices;
use crate::loader::format::RULES;
use crate::rules::Rules;
use crate::sheet::too_large;
use crate::text::{capitalised, grouped};

/// Excel's limit on a cell's text.
const CELL_CHARACTERS: usize = 32_767;
const MAX_WIDTH_PIXELS: u32 = 360;

/// The cells of a row, each with its column's title. A title that starts with `#` is only for people.
type Row = Vec<(String, Written)>;

impl Rules {
    /// The whole game as an xlsx workbook, which an [`Importer`](crate::Importer) reads back.
    ///
    /// ```
    /// use brownopoly::{Importer, Rules};
    ///
    /// let workbook = Rules::preset("ludo")?.to_workbook()?;
    /// assert_eq!(Importer::new().read("ludo.xlsx", &workbook[..])?.load()?.tokens(), 4);
    /// # Ok::<(), brownopoly::Error>(())
    /// ```
    pub fn to_workbook(&self) -> Result<Vec<u8>> {
        let mut root = self.document();
        if root.get("name").is_none() {
            root.set("name", Node::text_at(&self.name, root.place));
        }
        let mut sheets = vec![
            (SQUARES.to_owned(), vec![INDEX, "name"], self.square_rows(&root)),
            (
                CARDS.to_owned(),
                vec![INDEX, "deck", "text", "copies"],
                numbered(self.card_rows(&root)),
            ),
        ];
        for key in NAMED.into_iter().filter(|key| has_a_sheet(key, root.get(key))) {
            sheets.push((capitalised(key), vec![INDEX, "name"], numbered(named_rows(&root, key))));
        }
        sheets.push((SETTINGS.to_owned(), SETTINGS_TITLES.to_vec(), settings(&root)));
        let (mut book, mut cells) = (Workbook::new(), 0);
        for (name, titles, rows) in &sheets {
            cells += add_sheet(&mut book, name, titles, rows)?;
        }
        // It would not open again.
        if cells > limits::SHEET_CELLS {
            return Err(too_large());
        }
        book.save_to_buffer().map_err(unwritable)
    }

    /// The rules' own text, in which `[set]` may be left to apply.
    fn document(&self) -> Node {
        let mut sources = Sources::default();
        let mut root = sources.parse(String::new(), self.to_toml()).expect("the rules are valid");
        if let Some(set) = root.remove("set") {
            crate::loader::overrides::apply_table(set, &mut root, &mut sources);
        }
        root
    }

    fn square_rows(&self, root: &Node) -> Vec<Row> {
        let squares = root.get("squares").map_or(&[][..], Node::items);
        let row = |(square, index): (&Node, i64)| {
            let words = self.square_in_sentences(SquareId::new(index as usize)).join(" ");
            // Without its number, this is all that tells a plain square from an empty row.
            let words = if words.is_empty() { "Nothing happens here." } else { &words };
            let mut row = cells(square.entries(), shape_at(&["squares", ""]));
            row.extend([(INDEX.to_owned(), Written::Number(index)), remark(IN_WORDS, words)]);
            row
        };
        let mut listed = Vec::from_iter(squares.iter().cloned().zip(square_indices(squares)));
        if !listed.is_sorted_by_key(|it| it.1) {
            for (square, index) in &mut listed {
                square.set("at", Node::integer_at(*index, square.place));
            }
            listed.sort_by_key(|it| it.1);
        }
        listed.iter().map(|(square, index)| row((square, *index))).collect()
    }

    fn card_rows(&self, root: &Node) -> Vec<Row> {
        let mut rows = Vec::new();
        for (entry, deck) in
            root.get("decks").map_or(&[][..], Node::entries).iter().zip(&self.decks)
        {
            let mut dealt = deck.cards.iter();
            for card in entry.node.get("cards").map_or(&[][..], Node::items) {
                let mut row = cells(card.entries(), shape_at(&["decks", "", "cards", ""]));
                let own = (card.integer("copies") != Some(0)).then(|| dealt.next()).flatten();
                let words = own.map(|it| self.card_in_a_sentence(it));
                row.extend([
                    name_cell("deck", entry),
                    remark(IN_WORDS, &words.unwrap_or_default()),
                ]);
                rows.push(row);
            }
        }
        rows
    }
}

fn shape_at(path: &[&str]) -> &'static Shape {
    path.iter().fold(&RULES, |shape, key| shape.child(key).expect("the format has this path"))
}

fn has_a_sheet(key: &str, node: Option<&Node>) -> bool {
    key == "squares" || (NAMED.contains(&key) && node.is_some_and(|it| !it.entries().is_empty()))
}

fn numbered(mut rows: Vec<Row>) -> Vec<Row> {
    (0..).zip(&mut rows).for_each(|(at, row)| row.push((INDEX.to_owned(), Written::Number(at))));
    rows
}

fn remark(title: &str, text: &str) -> (String, Written) {
    (title.to_owned(), Written::Text(text.chars().take(CELL_CHARACTERS).collect()))
}

fn name_cell(title: &str, entry: &Entry) -> (String, Written) {
    (title.to_owned(), written(&Node::text_at(&entry.key, entry.key_place), &Shape::Text))
}

fn cells<'a>(entries: impl IntoIterator<Item = &'a Entry>, table: &Shape) -> Row {
    let mut row = Vec::new();
    for Entry { key, node, .. } in entries {
        let shape = table.child(key).expect("the rules are valid");
        if key == SPREAD && !node.items().is_empty() {
            let items = node.items().iter().enumerate();
            row.extend(items.map(|(at, item)| (format!("{key}.{at}"), written(item, shape))));
        } else {
            row.push((key.clone(), written(node, shape)));
        }
    }
    row
}

fn named_rows(root: &Node, key: &str) -> Vec<Row> {
    let row = |entry: &Entry| {
        let own = |it: &&Entry| it.key != "cards" || it.node.items().is_empty();
        let mut row = cells(entry.node.entries().iter().filter(own), shape_at(&[key, ""]));
        row.push(name_cell("name", entry));
        row
    };
    root.get(key).map_or(&[][..], Node::entries).iter().map(row).collect()
}

/// A row for each key at the top, or for each key of its table if that has fixed ones.
fn settings(root: &Node) -> Vec<Row> {
    let row = |table: &Shape, prefix: &str, Entry { key, node, .. }: &Entry| {
        let known = table.keys().find(|it| it.name == key).expect("the rules are valid");
        let value = match prefix.is_empty() && has_a_sheet(key, Some(node)) {
            true => Written::Text(ELSEWHERE.to_owned()),
            false => written(node, &known.shape),
        };
        let [of_key, of_value, of_meaning] = SETTINGS_TITLES;
        let meaning = remark(of_meaning, &(capitalised(known.about) + "."));
        vec![remark(of_key, &format!("{prefix}{key}")), (of_value.to_owned(), value), meaning]
    };
    let rows = |entry: &Entry| match (shape_at(&[&entry.key]), &entry.node.value) {
        (table @ Shape::Table(_), Value::Table(inner)) if !inner.is_empty() => {
            Vec::from_iter(inner.iter().map(|it| row(table, &format!("{}.", entry.key), it)))
        }
        _ => vec![row(&RULES, "", entry)],
    };
    root.entries().iter().flat_map(rows).collect()
}

/// Gives the number of its cells. `first` are the columns that it always has.
fn add_sheet(book: &mut Workbook, name: &str, first: &[&str], rows: &[Row]) -> Result<usize> {
    let used = rows.iter().flatten().map(|cell| cell.0.as_str());
    let mut titles = IndexSet::<&str>::from_iter(first.iter().copied().chain(used));
    titles.sort_by_key(|&title| title == IN_WORDS);
    if rows.len() >= limits::SHEET_ROWS || titles.len() > limits::COLUMNS {
        return Err(too_large());
    }
    let heading = Format::new().set_bold().set_background_color(Color::RGB(0xe8e2d2));
    let sheet = book.add_worksheet().set_name(name).map_err(unwritable)?;
    sheet.write_row_with_format(0, 0, titles.iter().copied(), &heading).map_err(unwritable)?;
    for (line, (title, cell)) in
        (1..).zip(rows).flat_map(|(at, row)| row.iter().map(move |it| (at, it)))
    {
        let column = titles.get_index_of(title.as_str()).expect("every title is listed") as u16;
        let mut format = Format::new();
        if title.starts_with('#') {
            format = format.set_font_color(Color::Gray);
        }
        match cell {
            Written::Number(number) => sheet.write_with_format(line, column, *number as f64, &format),
            Written::Text(text) if text.chars().count() > CELL_CHARACTERS => {
                let (most, row) = (grouped(CELL_CHARACTERS as u64), line + 1);
                return Err(Error::too_large(format!(
                    "`{title}` in row {row} of {name} is longer than the {most} characters that a cell holds"
                )));
            }
            // With the prefix it stays text even when somebody edits the cell.
            Written::Text(text) if text.starts_with(['=', '+', '-', '@', '\'']) => {
                sheet.write_with_format(line, column, text, &format.set_quote_prefix())
            }
            Written::Text(text) => sheet.write_with_format(line, column, text, &format),
        }
        .map_err(unwritable)?;
    }
    sheet
        .set_freeze_panes(1, 0)
        .map_err(unwritable)?
        .set_autofit_max_width(MAX_WIDTH_PIXELS)
        .autofit();
    Ok((rows.len() + 1) * (titles.len() + 1))
}

fn unwritable(cause: XlsxError) -> Error {
    Error::input(format!("these rules do not fit a workbook: {cause}"))
}
