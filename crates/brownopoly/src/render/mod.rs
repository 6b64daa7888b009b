//! Turns results into text. Nothing here computes an answer.

mod advice;
mod against;
mod balance;
mod cash;
mod comparison;
mod diagnosis;
mod games;
mod html;
mod kit;
mod landing;
mod page;
mod reach;
mod records;
mod rules;
mod solved;
mod standings;
mod value;

use serde::Serialize;

pub use self::games::GameWriter;
pub(crate) use self::page::Page;

const STRING_KEYS: &str = "results have only string keys";

/// A way to print a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// For people: the answer in a sentence, aligned tables, and the assumptions.
    #[default]
    Table,
    /// Everything, with numbers unrounded.
    Json,
    /// The main table, with numbers unrounded.
    Csv,
    /// The sentences and tables of `Table`, in Markdown.
    Markdown,
}

/// A result that can be printed. Only this crate's results implement it.
pub trait Answer: sealed::Layout {
    /// The result as text that ends in a line break.
    fn render(&self, format: Format) -> String {
        match format {
            Format::Table => self.page().to_text(),
            Format::Markdown => self.page().to_markdown(),
            Format::Json => serde_json::to_string_pretty(self).expect(STRING_KEYS) + "\n",
            Format::Csv => records::to_csv(self.csv_titles(), &self.records()),
        }
    }

    /// The sentences and tables of [`Format::Table`], as a fragment of HTML without styles.
    fn to_html(&self) -> String {
        crate::picture::element("div").children(self.page().blocks_in_html(false)).to_string()
            + "\n"
    }
}

impl<T: sealed::Layout> Answer for T {}

mod sealed {
    pub trait Layout: serde::Serialize {
        fn page(&self) -> super::Page;

        /// The main table: an array of objects.
        fn records(&self) -> serde_json::Value;

        /// The header of a main table that may have no rows to take it from.
        fn csv_titles(&self) -> &'static [&'static str] {
            &[]
        }
    }
}

fn json(value: &(impl Serialize + ?Sized)) -> serde_json::Value {
    serde_json::to_value(value).expect(STRING_KEYS)
}

/// One object with the keys of both.
fn joined(mut first: serde_json::Value, second: &impl Serialize) -> serde_json::Value {
    if let (Some(first), Some(second)) = (first.as_object_mut(), json(second).as_object_mut()) {
        first.append(second);
    }
    first
}

/// The name that all seats have, if they have only one.
fn shared_name<'a>(names: impl IntoIterator<Item = &'a String>) -> Option<&'a String> {
    let mut names = names.into_iter();
    names.next().filter(|&first| names.all(|name| name == first))
}

pub(crate) fn page_of(answer: &impl Answer) -> Page {
    answer.page()
}
