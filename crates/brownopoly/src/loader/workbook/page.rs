//! One sheet of a workbook, as the settings or as a table for each row.

use super::{ELSEWHERE, IN_WORDS, INDEX, NAMED, SETTINGS_TITLES, SPREAD, cells};
use crate::document::{Node, Place, Shape, Sources, Value};
use crate::loader::format::RULES;
use crate::sheet::{Cell, Row};
use crate::text::{folded, quoted};

/// A sheet that has been added to the sources.
pub(super) struct Page<'a> {
    pub(super) whole: Place,
    pub(super) titles: &'a Row,
    pub(super) rows: &'a [Row],
}

/// One row.
pub(super) struct Record {
    /// What it has in the column that names it, if its sheet has one.
    pub(super) name: String,
    pub(super) number: Option<(i64, Place)>,
    pub(super) table: Node,
}

/// A title as the key that it stands for.
pub(super) fn key(title: &str) -> String {
    folded(title).replace(' ', "_")
}

impl Page<'_> {
    fn place(&self, cell: &Cell) -> Place {
        self.whole.part(cell.span.clone())
    }

    pub(super) fn heading(&self) -> Place {
        self.place(&self.titles.cells[0])
    }

    fn title(&self, column: usize) -> String {
        self.titles.cells.get(column).map_or(String::new(), |cell| key(&cell.text))
    }

    fn column(&self, title: &str) -> Option<usize> {
        (0..self.titles.cells.len()).find(|&at| self.title(at) == key(title))
    }

    /// What a row has under `# index`, with its place.
    fn number(&self, row: &Row) -> Option<(i64, Place)> {
        let cell = row.cells.get(self.column(INDEX)?)?;
        Some((cell.text.parse().ok()?, self.place(cell)))
    }

    fn value(
        &self,
        row: &Row,
        column: usize,
        shape: Option<&Shape>,
        sources: &mut Sources,
    ) -> Node {
        let (cell, place) = (&row.cells[column], self.place(&row.cells[column]));
        match row.fault_in(column) {
            Some((message, help)) => Node { value: sources.reject(place, message, help), place },
            None => cells::read(cell, shape, place),
        }
    }

    /// Gives the keys that are said to have a sheet.
    pub(super) fn settings(&self, root: &mut Node, sources: &mut Sources) -> Vec<(String, Place)> {
        let of_keys = self.column(SETTINGS_TITLES[0]).unwrap_or(0);
        let of_values = self.column(SETTINGS_TITLES[1]).unwrap_or(of_keys + 1);
        let mut promised = Vec::new();
        for row in self.rows {
            let filled = |column| row.cells.get(column).filter(|it: &&Cell| !it.text.is_empty());
            let is_stray =
                |&at: &usize| at != of_keys && at != of_values && !self.title(at).starts_with('#');
            if let Some(cell) = (0..row.cells.len()).filter(is_stray).find_map(filled) {
                let help = "put it under `value`, or give its column a title that starts with #";
                sources.error(self.place(cell), "this cell would not be read", help);
            }
            let Some(value) = filled(of_values) else { continue };
            let Some(name) = filled(of_keys) else {
                sources.error(self.place(value), "this value has no key", "write one beside it");
                continue;
            };
            let (path, place) = (key(&name.text), self.place(name));
            let has_a_sheet = path == "squares" || NAMED.contains(&path.as_str());
            if has_a_sheet && value.text == ELSEWHERE {
                promised.push((path, place));
            } else if path == "extends" || path.split('.').next() == Some("set") {
                sources.error(
                    place,
                    format!("a workbook cannot use {}", quoted(&path)),
                    "it holds the whole game itself",
                );
            } else if !path.starts_with('#') {
                let shape = path.split('.').try_fold(&RULES, Shape::child);
                let node = self.value(row, of_values, shape, sources);
                put(root, (&path, place), node, sources);
            }
        }
        promised
    }

    /// A table for each row, for the list or the named tables at `path`. `naming` is the column that names a row.
    pub(super) fn tables(
        &self,
        path: &[&str],
        naming: Option<&str>,
        sources: &mut Sources,
    ) -> Vec<Record> {
        let shape = path.iter().chain(&[""]).try_fold(&RULES, |shape, key| shape.child(key));
        let titles = Vec::from_iter((0..self.titles.cells.len()).map(|at| self.title(at)));
        let mut all = Vec::new();
        for row in self.rows {
            let (mut name, mut table) = (None, Node::table(self.whole.part(row.span.clone())));
            let mut spread = Vec::new();
            for (column, cell) in row.cells.iter().enumerate().filter(|it| !it.1.text.is_empty()) {
                let title = titles.get(column).map_or("", String::as_str);
                let item = title
                    .strip_prefix(SPREAD)
                    .and_then(|it| it.strip_prefix('.')?.parse::<usize>().ok());
                let own = shape.and_then(|shape| title.split('.').try_fold(shape, Shape::child));
                match item {
                    _ if title.starts_with('#') => {}
                    _ if Some(title) == naming => {
                        let node = self.value(row, column, Some(&Shape::Text), sources);
                        name = Some(node.as_text().unwrap_or_default().to_owned());
                    }
                    _ if title.is_empty() => {
                        let help = "give it a key as its title, or one that starts with # for your own notes";
                        sources.error(self.place(cell), "this cell's column has no title", help);
                    }
                    _ if own.is_none() => {
                        let keys = shape.iter().flat_map(|it| it.keys()).map(|it| it.name);
                        let guess = crate::text::nearest(title, keys)
                            .map(|it| format!("did you mean `{it}`? "));
                        let help = "a title that starts with # is for your own notes";
                        let message = format!("the title {} is no key", quoted(title));
                        let place = self.place(&self.titles.cells[column]);
                        sources.error(place, message, guess.unwrap_or_default() + help);
                    }
                    Some(item) => spread.push((item, self.value(row, column, own, sources))),
                    None => {
                        let node = self.value(row, column, own, sources);
                        put(&mut table, (title, node.place), node, sources);
                    }
                }
            }
            if let Some(list) = gathered(spread, sources) {
                put(&mut table, (SPREAD, list.place), list, sources);
            }
            let number = self.number(row);
            let words = self.column(IN_WORDS).and_then(|column| row.cells.get(column));
            let was_exported = number.is_some() || words.is_some_and(|it| !it.text.is_empty());
            match (naming, name) {
                // A row of the designer's own notes is no plain square.
                (_, None) if table.entries().is_empty() && (naming.is_some() || !was_exported) => {}
                (Some(title), None) => {
                    sources.error(table.place, format!("this row has no `{title}`"), "fill it in");
                }
                (_, name) => all.push(Record { name: name.unwrap_or_default(), number, table }),
            }
        }
        all
    }
}

/// The list of these numbered items, if there are any.
fn gathered(mut items: Vec<(usize, Node)>, sources: &mut Sources) -> Option<Node> {
    items.sort_by_key(|item| item.0);
    if let Some((at, (_, node))) = items.iter().enumerate().find(|(at, item)| item.0 != *at) {
        let message = format!("this row needs one `{SPREAD}.{at}` before this");
        sources.error(node.place, message, "fill in the rents from the first on");
    }
    let place = items.first()?.1.place;
    Some(Node::list_at(items.into_iter().map(|item| item.1).collect(), place))
}

/// Sets a key such as `jail.fine`, which must not have a value yet.
fn put(table: &mut Node, (path, place): (&str, Place), node: Node, sources: &mut Sources) {
    let (first, rest) = path.split_once('.').map_or((path, None), |it| (it.0, Some(it.1)));
    let is_taken =
        table.get(first).is_some_and(|old| rest.is_none() || !matches!(old.value, Value::Table(_)));
    if is_taken || path.matches('.').count() >= crate::limits::KEY_DEPTH {
        let message = format!("{} is given twice, or has too many parts", quoted(path));
        return sources.error(place, message, "give each key once");
    }
    let Some(rest) = rest else { return table.set(first, node) };
    if table.get(first).is_none() {
        table.set(first, Node::table(place));
    }
    if let Some(inner) = table.get_mut(first) {
        put(inner, (rest, place), node, sources);
    }
}
