//! Whole numbers with currency signs, thousands separators and decimal places of zeros.

use crate::text::quoted;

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

/// A number as it is written.
struct Written {
    is_negative: bool,
    /// Its runs of digits.
    runs: Vec<String>,
    /// What stands between them.
    marks: Vec<char>,
}

impl Written {
    fn parse(text: &str) -> Option<Self> {
        let lower = text.to_lowercase().replace('−', "-");
        let start = lower.find(|c: char| c.is_ascii_digit())?;
        let end = lower.rfind(|c: char| c.is_ascii_digit())? + 1;
        let before = &lower[..start];
        let after = &lower[end..];
        // "60,-" is how a round price is written in much of Europe.
        let after = after.strip_prefix(",-").or(after.strip_prefix(".-")).unwrap_or(after);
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
        is_sound.then(|| Self { is_negative: before.contains('-'), runs, marks })
    }

    /// Whether the first `count` runs are in groups of thousands, or of lakhs and crores.
    fn is_grouped(&self, count: usize) -> bool {
        let [first, middle @ .., last] = &self.runs[..count] else { return true };
        first.len() <= 3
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
    pub(crate) fn whole(&self, text: &str) -> Result<i64, String> {
        if let Some(number) = text.parse().ok().or_else(|| scientific(text)) {
            return Ok(number);
        }
        let fault = |cause: &str| format!("{} {cause}", quoted(text));
        let number = Written::parse(text).ok_or_else(|| fault("is not a whole number"))?;
        let has_decimals = match (number.decimal_mark(), number.is_grouped(number.runs.len())) {
            (None, false) => return Err(fault("is not one number")),
            (Some(mark), true) => !self.separates_thousands(mark).ok_or_else(|| {
                fault(&format!("is ambiguous: `{}` may mark decimals or thousands", MARKS[mark]))
            })?,
            (decimal_mark, _) => decimal_mark.is_some(),
        };
        let (whole, decimals) = number.runs.split_at(number.runs.len() - usize::from(has_decimals));
        if decimals.concat().contains(|digit| digit != '0') {
            return Err(fault("is not a whole number"));
        }
        let size: i64 = whole.concat().parse().map_err(|_| fault("is too large"))?;
        Ok(if number.is_negative { -size } else { size })
    }
}

/// `4.000e+00`, as NumPy saves whole numbers. A spreadsheet rounds the large ones that it writes so.
fn scientific(text: &str) -> Option<i64> {
    let number: f64 = text.contains(['e', 'E']).then(|| text.replace(',', ".").parse().ok())??;
    (number.fract() == 0.0 && number.abs() < 1e9).then_some(number as i64)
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
