//! Splits one line of a table into numbers, square names and other words.

use crate::rules::Rules;
use crate::text::folded;

/// One way to read the commas, points and spaces among digits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dialect {
    commas_separate: bool,
    decimal_mark: char,
    spaces_group: bool,
}

impl Dialect {
    /// Commonest first. The first that makes sense of a whole table is taken.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let marks = [(true, '.'), (false, '.'), (false, ','), (true, ',')];
        [false, true].into_iter().flat_map(move |spaces_group| {
            marks.map(|(commas_separate, decimal_mark)| Self {
                commas_separate,
                decimal_mark,
                spaces_group,
            })
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Number {
    pub(super) value: f64,
    /// What its last digit is worth.
    pub(super) step: f64,
    pub(super) is_percent: bool,
}

impl Number {
    pub(super) fn is_whole(&self) -> bool {
        self.value.fract() == 0.0 && !self.is_percent
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Row<'a> {
    pub(super) line: usize,
    pub(super) numbers: Vec<Number>,
    /// For each name in the row, the squares that have it.
    pub(super) names: Vec<&'a [u32]>,
    /// In lower case.
    pub(super) words: Vec<String>,
    /// How many words come before the first number.
    pub(super) leading_words: usize,
}

/// The board's names in lower case, longest first, each with its squares.
pub(super) struct Names(Vec<(String, Vec<u32>)>);

impl Names {
    pub(super) fn of(rules: &Rules) -> Self {
        let mut names = std::collections::BTreeMap::<String, Vec<u32>>::new();
        for (index, square) in (0..).zip(rules.squares()) {
            if square.name.contains(char::is_alphabetic) {
                names.entry(folded(square.name.trim())).or_default().push(index);
            }
        }
        let mut names: Vec<_> = names.into_iter().collect();
        names.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
        Self(names)
    }

    pub(super) fn of_square(&self, square: u32) -> Option<&[u32]> {
        self.0.iter().map(|(_, squares)| &squares[..]).find(|squares| squares.contains(&square))
    }

    /// The length and the squares of the name that `text` starts with.
    fn starting(&self, text: &str) -> Option<(usize, &[u32])> {
        let is_whole = |rest: &str| !rest.starts_with(char::is_alphanumeric);
        let found =
            self.0.iter().find(|(name, _)| text.strip_prefix(name.as_str()).is_some_and(is_whole));
        found.map(|(name, squares)| (name.len(), &squares[..]))
    }
}

impl<'a> Row<'a> {
    /// `None` if the line cannot be in this dialect.
    pub(super) fn read(
        line: usize,
        text: &str,
        dialect: Dialect,
        names: &'a Names,
    ) -> Option<Self> {
        let mut row = Self { line, ..Self::default() };
        let text = folded(text);
        let mut rest = text.as_str();
        let mut in_quotes = false;
        let mut cells = 0;
        // Commas that separate cells do so all along a line, so "GO 3,09" is not two numbers.
        let mut after_comma = false;
        let mut has_other_gap = false;
        let mut has_tight_comma = false;
        while let Some(first) = rest.chars().next() {
            let number = number(rest, dialect, in_quotes);
            let name =
                names.starting(rest).filter(|name| number.is_none_or(|number| name.0 > number.0));
            let length = if let Some((length, squares)) = name {
                row.names.push(squares);
                length
            } else if let Some((length, number)) = number {
                if row.numbers.is_empty() {
                    row.leading_words = row.words.len();
                }
                row.numbers.push(number);
                has_other_gap |= cells > 0 && !after_comma;
                let tail = rest[length..].strip_prefix([',', '.']);
                if tail.is_some_and(|tail| tail.starts_with(|c: char| c.is_ascii_digit())) {
                    has_tight_comma = true;
                    has_other_gap |=
                        !dialect.commas_separate || in_quotes || rest[length..].starts_with('.');
                }
                length
            } else if first.is_alphanumeric() {
                let length = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len());
                row.words.push(rest[..length].to_owned());
                length
            } else {
                in_quotes ^= first == '"';
                after_comma |= first == ',';
                rest = &rest[first.len_utf8()..];
                continue;
            };
            rest = &rest[length..];
            cells += 1;
            after_comma = false;
        }
        (!(has_tight_comma && has_other_gap)).then_some(row)
    }

    pub(super) fn says(&self, words: &[&str]) -> bool {
        self.words.iter().any(|word| words.contains(&word.as_str()))
    }
}

/// The number that `text` starts with, and its length.
fn number(text: &str, dialect: Dialect, in_quotes: bool) -> Option<(usize, Number)> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let is_usable = |mark: char| mark != ',' || in_quotes || !dialect.commas_separate;
    let sign = usize::from(text.starts_with('-'));
    let mut length = sign + digits(&text[sign..]);
    let mut plain = text[..length].to_owned();
    let may_group = (1..=3).contains(&(length - sign)) && !text[sign..].starts_with('0');
    while let Some(mark) = text[length..].chars().next().filter(|_| may_group)
        && match mark {
            '\'' | '_' => true,
            ' ' => dialect.spaces_group,
            ',' | '.' => mark != dialect.decimal_mark && is_usable(mark),
            _ => false,
        }
        && digits(&text[length + 1..]) == 3
    {
        plain += &text[length + 1..length + 4];
        length += 4;
    }
    let mut decimals = 0;
    if let Some(after) = text[length..]
        .strip_prefix(dialect.decimal_mark)
        .filter(|_| is_usable(dialect.decimal_mark))
        && digits(after) > 0
    {
        decimals = digits(after);
        plain = format!("{plain}.{}", &after[..decimals]);
        length += 1 + decimals;
    }
    let mut power = 0;
    if let Some(after) = text[length..].strip_prefix('e') {
        let sign = usize::from(after.starts_with(['+', '-']));
        let written = &after[..sign + digits(&after[sign..])];
        if let Ok(exponent) = written.parse::<i16>() {
            power = i32::from(exponent);
            length = length + 1 + written.len();
        }
    }
    if text[length..].starts_with(char::is_alphanumeric) {
        return None;
    }
    let value = format!("{plain}e{power}").parse().ok()?;
    let is_percent = text[length..].trim_start_matches(' ').starts_with('%');
    Some((length, Number { value, step: 10f64.powi(power - decimals.min(300) as i32), is_percent }))
}
