//! Gives each column of a spreadsheet its role: by the user's word, or by its title and its cells.

use serde::Serialize;

use super::columns::Column::{self, *};
use super::columns::key;
use super::content::Content;
use super::titles;
use crate::document::{Place, Sources};
use crate::error::{Error, Hint, Result};
use crate::sheet::{Header, Row, Sheet, starts_with_a_digit};
use crate::text::{listed, quoted, suggestion};

/// The rows from which the columns are judged.
const SAMPLE: usize = 200;

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) header: Header,
    pub(super) roles: Vec<Option<Column>>,
    /// The header's cells, or else the columns' numbers.
    pub(super) titles: Vec<String>,
    contents: Vec<Content>,
}

/// How one column of a spreadsheet is understood.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SheetColumn {
    /// The column's title, or else its number from 1.
    pub title: String,
    /// The column's role, unless it is left out.
    pub role: Option<String>,
    /// For a column that is left out, the role of which its title may be a misspelling.
    pub guess: Option<String>,
    /// The first few cells that are not empty.
    pub examples: Vec<String>,
}

impl Layout {
    /// `given` are the user's roles, each for a title or a column's number.
    pub(super) fn of(sheet: &Sheet, given: &[(String, Column)]) -> Result<Self> {
        let (header, mut titles) = titles::find(sheet, given);
        let sample: Vec<Row> = header.rows(sheet).take(SAMPLE).collect();
        if titles.is_empty() {
            let width = sample.iter().map(|row| row.cells.len()).max().unwrap_or(0);
            titles.extend((1..=width).map(|number| number.to_string()));
        }
        let contents: Vec<Content> = (0..titles.len()).map(|at| Content::of(&sample, at)).collect();
        let (mut roles, mut doubts) = (vec![None; titles.len()], vec![0; titles.len()]);
        for (at, content) in contents.iter().enumerate() {
            if let Some((titled, doubt)) = Column::titled(&titles[at]) {
                // Words under these two titles are faults, and no sign of another meaning.
                let is_plain = ["price", "rent"].contains(&&*key(&titles[at]));
                roles[at] = content.confirms(titled).or(is_plain.then_some(titled));
                let is_odd = roles[at] != Some(titled) || content.has_fractions();
                doubts[at] = 1 + doubt + usize::from(is_odd);
            } else if titles[at].is_empty() && at > 0 && content.has_amounts() {
                // An untitled column goes by its number, unless it has notes or counts the rows.
                titles[at] = (at + 1).to_string();
            }
        }
        let is_from_one = roles.contains(&Some(Rent(6))) && !roles.contains(&Some(Rent(0)));
        for role in roles.iter_mut().flatten().filter(|_| is_from_one) {
            *role = if let Rent(level) = *role { Rent(level - 1) } else { *role };
        }
        for (title, role) in given {
            let numbered = (0..titles.len()).find(|at| (at + 1).to_string() == *title);
            let Some(at) = titles.iter().position(|it| key(it) == key(title)).or(numbered) else {
                let help = suggestion(title, titles.iter().map(String::as_str));
                return Err(Error::input(format!("there is no column {}: {help}", quoted(title))));
            };
            (roles[at], doubts[at]) = (Some(*role), 0);
        }
        let mut layout = Self { header, roles, titles, contents };
        layout.drop_rivals(&doubts);
        if let (false, Some(colour)) = (layout.has(Group), layout.position(Colour)) {
            layout.roles[colour] = Some(Group);
        }
        Ok(layout)
    }

    /// Of two columns in one role, the more doubtful is left out. Amounts may be spread over several.
    fn drop_rivals(&mut self, doubts: &[usize]) {
        for at in 0..doubts.len() {
            let Some(role) = self.roles[at].filter(|&it| it != Remark) else { continue };
            let rivals = (0..doubts.len()).filter(|&other| self.roles[other] == Some(role));
            let best = rivals.min_by_key(|&other| doubts[other]).unwrap_or(at);
            let mut pairs = self.contents[at].amounts().zip(self.contents[best].amounts());
            let loses = doubts[best] < doubts[at] && pairs.any(|(a, b)| a * b != 0.0 && a != b);
            if loses || (best != at && !role.is_money()) {
                self.roles[at] = None;
            }
        }
    }

    pub(super) fn position(&self, role: Column) -> Option<usize> {
        self.roles.iter().position(|it| *it == Some(role))
    }

    pub(super) fn has(&self, role: Column) -> bool {
        self.roles.contains(&Some(role))
    }

    pub(super) fn has_any(&self, test: impl Fn(Column) -> bool) -> bool {
        self.roles.iter().flatten().any(|&role| test(role))
    }

    fn left_out(&self) -> Vec<usize> {
        let is_left_out = |&at: &usize| self.roles[at].is_none() && !self.titles[at].is_empty();
        (0..self.roles.len()).filter(is_left_out).collect()
    }

    pub(super) fn leaves_out_amounts(&self) -> bool {
        self.left_out().into_iter().any(|at| self.contents[at].has_amounts())
    }

    /// How much this looks like a board, from 0 for a page of prose.
    pub(super) fn rank(&self) -> u8 {
        let filled = self.contents.iter().filter(|content| content.filled().count() > 1).count();
        match (self.has_any(Column::is_label), self.has(Price), self.has_any(Column::is_rent)) {
            (true, true, true) => 3,
            (true, ..) if self.has(Key("jump_to")) => 3,
            (true, true, _) | (true, _, true) => 2,
            (is_labelled, ..) => u8::from(is_labelled || filled > 1),
        }
    }

    pub(super) fn as_understood(&self) -> Vec<SheetColumn> {
        let column = |(at, title): (usize, &String)| {
            let guess = Column::respelt(title).and_then(|role| self.contents[at].confirms(role));
            let guess =
                guess.filter(|&it| self.roles[at].is_none() && it != Remark && !self.has(it));
            let [role, guess] = [self.roles[at], guess].map(|it| Some(it?.name().to_owned()));
            let examples = self.contents[at].filled().take(4).map(Into::into).collect();
            SheetColumn { title: title.clone(), role, guess, examples }
        };
        self.titles.iter().enumerate().map(column).collect()
    }

    /// False if some of what the squares are or do may stand in columns that are left out.
    fn is_understood(&self) -> bool {
        let is_whole = match (self.has(Price), self.has_any(Column::is_rent)) {
            (false, false) => self.has_any(|it| matches!(it, Tax | Amount | Key(_))),
            (has_prices, has_rents) => has_prices && has_rents,
        };
        let has_words = |at: usize| self.contents[at].filled().any(|it| !starts_with_a_digit(it));
        let loses_groups = !self.has(Group) && self.left_out().into_iter().any(has_words);
        let has_names = self.has(Name) || self.has(Kind);
        let loses_nothing = !self.leaves_out_amounts() && (has_names || self.left_out().is_empty());
        let is_spelt_right = self.as_understood().iter().all(|column| column.guess.is_none());
        let is_sound = is_spelt_right && !(loses_groups && self.has(Price));
        self.has_any(Column::is_label) && (is_whole || loses_nothing) && is_sound
    }

    pub(super) fn title_place(&self, file: Place, at: usize) -> Place {
        file.part(self.header.row.cells.get(at).map_or(0..0, |cell| cell.span.clone()))
    }

    /// Reports what is wrong with the columns.
    pub(super) fn check(&self, file: Place, sources: &mut Sources) {
        let titles = Vec::from_iter(self.left_out().into_iter().map(|at| self.titles[at].clone()));
        let all = listed(titles.iter().map(|title| quoted(title)));
        let place = self.title_place(file, self.left_out().first().copied().unwrap_or(0));
        let help = "a column can be given its role, such as `name`, `price`, `rent0` or `ignore`";
        match (self.is_understood(), titles.len()) {
            (true, 0) => {}
            (true, 1) => sources.warn(place, format!("the column {all} is left out"), help),
            (true, _) => sources.warn(place, format!("the columns {all} are left out"), help),
            _ if self.titles.is_empty() => {
                sources.error(place, "this is empty", "list the squares")
            }
            (false, 0) => sources.error(place, "no column names or numbers the squares", help),
            (false, _) => {
                sources.error(place, format!("it is unclear what is in {all}"), help);
                sources.hint = Some(Hint::Define("column", titles));
            }
        }
        if let Some(span) = self.header.passed_over.clone() {
            let message = format!("all above line {} is taken for a title", self.header.row.line);
            sources.warn(file.part(span), message, "keep one table in a sheet");
        }
        if let Some(at) = self.position(Rent(6)) {
            let message = format!("{} is a seventh rent", quoted(&self.titles[at]));
            let help = "a street has six. For more railways or utilities, use a column `rents`";
            sources.error(self.title_place(file, at), message, help);
        }
    }
}
