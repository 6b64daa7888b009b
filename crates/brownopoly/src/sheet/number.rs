//! Numbers as people and programs write them, with currency signs and separators of thousands.

use crate::text::quoted;

/// Floating point holds every whole number up to this.
const MAX_EXACT: f64 = 9e15;
const MARKS: [char; 2] = ['.', ','];
const CURRENCIES: [&str; 12] =
    ["usd", "eur", "gbp", "chf", "cad", "aud", "kr", "kr.", "zł", "rs", "rs.", "r$"];

/// Whether a text in lower case is a currency's sign or code, or nothing.
pub(crate) fn is_currency(text: &str) -> bool {
    let is_sign = |c: char| "$¢£¤¥".contains(c) || ('\u{20a0}'..='\u{20cf}').contains(&c);
    text.trim().chars().all(is_sign) || CURRENCIES.contains(&text.trim())
}

/// What a file shows about its points and commas. It decides whether `1.200` is 1200 or 1.2.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Notation {
    /// One for each of [`MARKS`].
    uses: [Uses; 2],
    /// Whether there is a number with no mark below 1000.
    has_small: bool,
    /// Whether there is one from 1000 up.
    has_large: bool,
    /// Whether there is one such as `1.200`, which with decimals would not be whole.
    has_uneven: bool,
}

/// What is known of one mark.
#[derive(Clone, Copy, Debug, Default)]
struct Uses {
    /// Some number can only have it as its decimal mark.
    decimals: bool,
    /// The file shows that it separates thousands.
    thousands: bool,
    /// It does so in the countries that use the file's delimiter.
    is_customary: bool,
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
    Written::parse(text)
        .is_some_and(|it| it.decimal_mark().is_some() || it.is_grouped(it.runs.len()))
}

/// A number as it is written.
struct Written {
    is_negative: bool,
    /// Its runs of digits.
    runs: Vec<String>,
    /// What stands between them.
    marks: Vec<char>,
    /// The power of ten after an `e`.
    power: Option<i16>,
    is_percent: bool,
}

impl Written {
    fn parse(text: &str) -> Option<Self> {
        text.find(|c: char| c.is_ascii_digit())?;
        let lower = text.to_lowercase().replace('−', "-");
        let lower = if lower.starts_with('.') { format!("0{lower}") } else { lower };
        let is_percent = lower.ends_with('%');
        let lower = lower.strip_suffix('%').unwrap_or(&lower);
        let scientific =
            lower.split_once('e').and_then(|(digits, power)| Some((digits, power.parse().ok()?)));
        let (lower, power) =
            scientific.map_or((lower, None), |(digits, power)| (digits, Some(power)));
        let start = lower.find(|c: char| c.is_ascii_digit())?;
        let end = lower.rfind(|c: char| c.is_ascii_digit())? + 1;
        let before = &lower[..start];
        let after = &lower[end..];
        // "60,-" is how a round price is written in much of Europe, and "60." by NumPy.
        let after =
            [",-", ".-", "."].iter().find_map(|end| after.strip_prefix(end)).unwrap_or(after);
        let signs = before.matches(['-', '+']).count();
        if signs > 1 || !is_currency(&before.replace(['-', '+'], "")) || !is_currency(after) {
            return None;
        }
        let digits = &lower[start..end];
        let runs: Vec<String> =
            digits.split(|c: char| !c.is_ascii_digit()).map(Into::into).collect();
        let marks: Vec<char> = digits.chars().filter(|c| !c.is_ascii_digit()).collect();
        let is_sound = runs.iter().all(|run| !run.is_empty())
            && marks.iter().all(|&mark| ".,' ’_".contains(mark));
        is_sound.then(|| Self { is_negative: before.contains('-'), runs, marks, power, is_percent })
    }

    /// Whether the first `count` runs are in groups of thousands, or of lakhs and crores.
    fn is_grouped(&self, count: usize) -> bool {
        let [first, middle @ .., last] = &self.runs[..count] else { return true };
        first.len() <= 3
            && self.power.is_none()
            && !self.is_percent
            && !first.starts_with('0')
            && last.len() == 3
            && [2, 3].iter().any(|&length| middle.iter().all(|run| run.len() == length))
            && self.marks[..count - 1].iter().all(|&mark| mark == self.marks[0])
    }

    /// Its last mark, if that can be a decimal mark.
    fn decimal_mark(&self) -> Option<usize> {
        let (last, others) = self.marks.split_last()?;
        let fits = !others.contains(last) && self.is_grouped(self.runs.len() - 1);
        MARKS.iter().position(|mark| mark == last).filter(|_| fits)
    }
}

impl Notation {
    pub(crate) fn for_delimiter(delimiter: u8) -> Self {
        let uses = |mark| Uses {
            is_customary: matches!((delimiter, mark), (b';', '.') | (b',', ',')),
            ..Uses::default()
        };
        Self { uses: MARKS.map(uses), ..Self::default() }
    }

    pub(crate) fn with_decimal_point() -> Self {
        Self::default().settled(0, false)
    }

    /// Decides what the mark with this index means, unless the file has shown it.
    fn settled(mut self, mark: usize, separates_thousands: bool) -> Self {
        let uses = &mut self.uses[mark];
        if !uses.thousands && !uses.decimals {
            uses.thousands = separates_thousands;
            uses.decimals = !separates_thousands;
        }
        self
    }

    /// Reads both marks in one way, where the file has not shown what they mean.
    pub(crate) fn in_doubt(self, separates_thousands: bool) -> Self {
        self.settled(0, separates_thousands).settled(1, separates_thousands)
    }

    /// Takes note of one of the file's numbers.
    pub(crate) fn observe(&mut self, text: &str) {
        let Some(number) = Written::parse(text) else { return };
        let Some(first) = number.marks.first() else {
            self.has_small |= number.runs[0].len() <= 3;
            self.has_large |= number.runs[0].len() > 3;
            return;
        };
        match (number.decimal_mark(), number.is_grouped(number.runs.len())) {
            (Some(mark), false) => {
                (self.uses[mark].decimals, self.uses[1 - mark].thousands) = (true, true)
            }
            (None, true) => {
                (0..2).for_each(|mark| self.uses[mark].thousands |= MARKS[mark] == *first)
            }
            (Some(_), true) => self.has_uneven |= number.runs[1] != "000",
            (None, false) => {}
        }
    }

    /// Whether a mark separates thousands, if the file shows it.
    fn separates_thousands(&self, mark: usize) -> Option<bool> {
        let small = self.has_small;
        let large = self.has_large;
        let uses = self.uses[mark];
        match (uses.thousands, uses.decimals) {
            (true, true) => None,
            (false, false) if uses.is_customary => {
                (small || large || self.has_uneven).then_some(true)
            }
            // Fixed decimal places would show on the small numbers too.
            (false, false) => (small && !large).then_some(true),
            (groups, _) => Some(groups),
        }
    }

    /// Whether [`whole`](Self::whole) reads a separator of thousands in `text` that nothing proves.
    pub(crate) fn is_guess(&self, text: &str) -> bool {
        let doubtful = Written::parse(text).filter(|number| number.is_grouped(number.runs.len()));
        doubtful.and_then(|number| number.decimal_mark()).is_some_and(|mark| {
            !self.uses[mark].thousands
                && !self.uses[mark].is_customary
                && self.separates_thousands(mark) == Some(true)
        })
    }

    /// The number that `text` is, or why it is none.
    pub(crate) fn number(&self, text: &str) -> Result<Number, String> {
        let fault = |cause: &str| format!("{} {cause}", quoted(text));
        let written = Written::parse(text).ok_or_else(|| fault("is not a number"))?;
        let has_decimals = match (written.decimal_mark(), written.is_grouped(written.runs.len())) {
            (None, false) => return Err(fault("is not one number")),
            (Some(mark), true) => !self.separates_thousands(mark).ok_or_else(|| {
                fault(&format!("is ambiguous: `{}` may mark decimals or thousands", MARKS[mark]))
            })?,
            (decimal_mark, _) => decimal_mark.is_some(),
        };
        let decimals =
            written.runs.last().filter(|_| has_decimals).map_or(0, |run| run.len().min(999));
        let power = i32::from(written.power.unwrap_or(0)) - decimals as i32;
        let size: f64 =
            format!("{}e{power}", written.runs.concat()).parse().expect("these are digits");
        let value = if written.is_negative { -size } else { size };
        Ok(Number { value, step: 10f64.powi(power), is_percent: written.is_percent })
    }

    /// The same for one that has to be whole.
    pub(crate) fn whole(&self, text: &str) -> Result<i64, String> {
        if let Ok(number) = text.parse() {
            return Ok(number);
        }
        let fault = |cause: &str| Err(format!("{} {cause}", quoted(text)));
        let number = Written::parse(text).map(|_| self.number(text)).transpose()?;
        match number.filter(|it| it.value.fract() == 0.0 && !it.is_percent) {
            None => fault("is not a whole number"),
            Some(number) if number.value.abs() > MAX_EXACT => fault("is too large"),
            // A spreadsheet rounds the large numbers that it writes with an `e`.
            Some(number) if number.step > 1.0 && number.value.abs() >= 1e9 => {
                fault("has lost its last digits")
            }
            Some(number) => Ok(number.value as i64),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, delimiter: u8, others: &[&str]) -> Result<i64, String> {
        let mut notation = Notation::for_delimiter(delimiter);
        others.iter().chain([&text]).for_each(|number| notation.observe(number));
        notation.whole(text)
    }

    #[test]
    fn a_number_that_can_be_read_in_one_way_needs_no_others() {
        let forms = [
            "1200",
            "+1200",
            "1 200",
            "1'200",
            "1_200",
            "1200.0",
            "1200,000",
            "1,200.00",
            "1.200,00",
            "1 200,00 €",
            "$1200",
            "£ 1,200.00",
            "1200 USD",
            "1200,-",
            "1.2e3",
            "1,2E+03",
        ];
        for form in forms {
            assert_eq!(read(form, b'\t', &[]), Ok(1200), "{form}");
        }
        assert_eq!(read("-$1.234.567", b',', &[]), Ok(-1_234_567));
        assert_eq!(read("12,34,567", b',', &[]), Ok(1_234_567));
    }

    #[test]
    fn the_other_numbers_decide_between_thousands_and_decimals() {
        assert_eq!(read("2.000", b',', &["1.000.000"]), Ok(2000));
        assert_eq!(read("2.000", b',', &["60,00"]), Ok(2000));
        assert_eq!(read("2.000", b';', &["1500"]), Ok(2000));
        assert_eq!(read("2,000", b',', &["1,200"]), Ok(2000));
        assert_eq!(read("2,000", b'\t', &["60"]), Ok(2000));
        assert_eq!(read("2.000", b';', &["1500.000", "60"]), Ok(2));
        for others in [&[][..], &["60.000"], &["1500", "60"], &["1.5", "1.000.000"]] {
            assert!(read("2.000", b'\t', others).unwrap_err().contains("ambiguous"), "{others:?}");
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for form in
            ["1.5", "0.600", "1,20,0", "2 10", "1.2M", "10%", "6O", "1e15", "--3", "3-", "9e"]
        {
            assert!(read(form, b';', &["60"]).is_err(), "{form}");
        }
        assert!(read("99999999999999999999", b';', &[]).unwrap_err().contains("too large"));
    }
}
