//! Numbers as people and programs write them, with either decimal mark and any mark of thousands.

use super::cell::{Cell, Stored};
use crate::text::quoted;

/// Floating point holds every whole number up to this.
const MAX_EXACT: f64 = 9e15;
const MARKS: [char; 2] = ['.', ','];

/// What a file shows about its points and commas. It decides whether `1.200` is 1200 or 1.2.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Notation {
    /// For each of [`MARKS`], whether some number can only have it before its decimals.
    decimals: [bool; 2],
    /// For each of [`MARKS`], whether some number shows that it separates thousands.
    thousands: [bool; 2],
    /// The mark that separates thousands in the countries that use the file's delimiter.
    customary: Option<usize>,
    /// Whether some number is not a whole one with three decimals, as 60 and 1.250 are not.
    has_free_digits: bool,
    /// Whether a mark separates thousands, if the file does not show it.
    in_doubt: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Number {
    pub(crate) value: f64,
    /// What its last digit is worth.
    pub(crate) step: f64,
    pub(crate) is_percent: bool,
}

/// Whether a text is a number in some notation.
pub(crate) fn is_number(text: &str) -> bool {
    Written::parse(text).is_some()
}

/// The ways to read a text: with every mark between thousands, and with decimals after the last.
struct Written {
    whole: Option<Number>,
    fraction: Option<Number>,
    /// The last mark, by its place in [`MARKS`].
    mark: Option<usize>,
}

impl Written {
    fn parse(text: &str) -> Option<Self> {
        let is_percent = text.ends_with('%');
        let text = text.strip_suffix('%').unwrap_or(text).trim_end().replace('−', "-");
        let (text, power) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        // NumPy writes 60 as `60.`, and Fortran a half as `.5`.
        let zero = if unsigned.starts_with('.') && unsigned.len() > 1 { "0" } else { "" };
        let body = format!("{zero}{}", unsigned.strip_suffix('.').unwrap_or(unsigned));
        let is_mark = |c: char| ".,' ’_".contains(c);
        let runs: Vec<&str> = body.split(is_mark).collect();
        if !runs.iter().all(|run| !run.is_empty() && run.bytes().all(|it| it.is_ascii_digit())) {
            return None;
        }
        let power = i64::from(power.parse::<i16>().ok()?);
        let marks = Vec::from_iter(body.chars().filter(|&c| is_mark(c)));
        // In groups of thousands, or of lakhs and crores.
        let is_grouped = |runs: &[&str]| {
            let [first, middle @ .., last] = runs else { return true };
            let is_even = [2, 3].iter().any(|&length| middle.iter().all(|run| run.len() == length));
            let is_first = |mark: &char| *mark == marks[0];
            let is_plain = power == 0 && !is_percent && marks[..=middle.len()].iter().all(is_first);
            is_even && is_plain && first.len() <= 3 && !first.starts_with('0') && last.len() == 3
        };
        let number = |decimals: usize| {
            let (sign, power) = (&text[..text.len() - unsigned.len()], power - decimals as i64);
            let value =
                format!("{sign}{}e{power}", runs.concat()).parse().expect("these are digits");
            Number { value, step: 10f64.powi(power as i32), is_percent }
        };
        let (last, before) = runs.split_last()?;
        let mark = MARKS.iter().position(|mark| Some(mark) == marks.last());
        let is_single = mark.is_some_and(|at| body.matches(MARKS[at]).count() == 1);
        let fraction = (is_single && is_grouped(before)).then(|| number(last.len()));
        let whole = is_grouped(&runs).then(|| number(0));
        whole.or(fraction).map(|_| Self { whole, fraction, mark })
    }
}

impl Notation {
    pub(crate) fn for_delimiter(delimiter: u8) -> Self {
        Self { customary: b";,".iter().position(|&it| it == delimiter), ..Self::default() }
    }

    /// Reads both marks in one way, where the file has not shown what they mean.
    pub(crate) fn in_doubt(self, separates_thousands: bool) -> Self {
        Self { in_doubt: Some(separates_thousands), ..self }
    }

    /// Takes note of one of the file's numbers. A stored number says nothing of how texts are written.
    pub(crate) fn observe(&mut self, cell: &Cell) {
        let Some(Written { whole, fraction, mark }) = Written::parse(&cell.text) else { return };
        self.has_free_digits |= fraction.is_none_or(|it| it.value.fract() != 0.0);
        let Some(mark) = mark.filter(|_| cell.stored == Stored::Text) else { return };
        self.decimals[mark] |= whole.is_none();
        self.thousands[1 - mark] |= whole.is_none();
        self.thousands[mark] |= fraction.is_none();
    }

    /// Whether a mark separates thousands, if the file shows it.
    fn separates_thousands(&self, mark: usize) -> Option<bool> {
        let is_customary = self.customary == Some(mark) && self.has_free_digits;
        match (self.thousands[mark], self.decimals[mark]) {
            (true, true) => None,
            (false, false) => self.in_doubt.or(is_customary.then_some(true)),
            (separates, _) => Some(separates),
        }
    }

    /// The number in a cell, or why there is none.
    pub(crate) fn number(&self, cell: &Cell) -> Result<Number, String> {
        let fault = |cause: &str| format!("{} {cause}", quoted(&cell.text));
        let written = Written::parse(&cell.text);
        let Written { whole, fraction, mark } = written.ok_or_else(|| fault("is not a number"))?;
        let doubtful = mark.filter(|_| whole.is_some() && fraction.is_some());
        let number = match (cell.stored, doubtful.map(|mark| self.separates_thousands(mark))) {
            (Stored::Number(value), _) => fraction.or(whole).map(|it| Number { value, ..it }),
            (_, Some(None)) => None,
            (_, Some(Some(true))) => whole,
            _ => fraction.or(whole),
        };
        number.ok_or_else(|| fault("is ambiguous: its mark may stand before decimals or thousands"))
    }

    /// The whole number in a cell, or why there is none.
    pub(crate) fn whole(&self, cell: &Cell) -> Result<i64, String> {
        if let Ok(number) = cell.text.parse() {
            return Ok(number);
        }
        let fault = |cause: &str| Err(format!("{} {cause}", quoted(&cell.text)));
        let number = is_number(&cell.text).then(|| self.number(cell)).transpose()?;
        match number.filter(|it| it.value.fract() == 0.0 && !it.is_percent) {
            None => fault("is not a whole number"),
            Some(number) if number.value.abs() > MAX_EXACT => fault("is too large"),
            // A spreadsheet rounds the large numbers that it writes with an `e`.
            Some(it) if it.step > 1.0 && it.value.abs() >= 1e9 => fault("has lost its last digits"),
            Some(number) => Ok(number.value as i64),
        }
    }
}
