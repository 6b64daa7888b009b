//! A whole rules file as a workbook, whose columns are the file's keys. So a new key needs no code here.

mod cells;
mod order;
mod page;
mod read;
mod write;

pub(super) use self::read::Workbook;

const SETTINGS: &str = "Settings";
/// The titles of that sheet. The first tells these workbooks from all others.
const SETTINGS_TITLES: [&str; 3] = ["key of the rules", "value", "# meaning"];
const SQUARES: &str = "Squares";
/// The title of the rows' numbers, which only show whether they have been moved.
const INDEX: &str = "# index";
const IN_WORDS: &str = "# in words";
const CARDS: &str = "Cards";
/// The keys whose tables the designer names. Each has a sheet, with a row for each name.
const NAMED: [&str; 4] = ["decks", "groups", "counters", "characters"];
/// What the settings say of a key that has a sheet. So a sheet that goes missing is noticed.
const ELSEWHERE: &str = "see its sheet";
/// The list that is spread over columns, so that formulas can work out each item.
const SPREAD: &str = "rents";
