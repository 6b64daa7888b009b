//! Parsers for the values of flags.

use clap::builder::{PossibleValuesParser, TypedValueParser};

/// A parser for one of some words, each with its value.
pub(crate) fn choice<T: Copy + Send + Sync + 'static>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|&(word, _)| word)).map(|word| {
        choices
            .iter()
            .find(|choice| choice.0.eq_ignore_ascii_case(&word))
            .expect("only these words get here")
            .1
    })
}

/// Reads `1000000`, `1_000_000`, `1e6`, `1M` or `2.5k`, exactly.
pub(crate) fn count(text: &str) -> Result<u64, String> {
    let plain = text.trim().replace('_', "").to_ascii_lowercase();
    let suffixes = [('k', "3"), ('m', "6"), ('g', "9"), ('b', "9"), ('t', "12")];
    let suffixed =
        suffixes.iter().find_map(|&(end, power)| Some((plain.strip_suffix(end)?, power)));
    let (number, power) = suffixed.or(plain.split_once('e')).unwrap_or((&plain, "0"));
    let (whole, decimals) = number.split_once('.').unwrap_or((number, ""));
    let decimals = decimals.trim_end_matches('0');
    // "1.000" is a thousand in much of the world, so a point needs a power after it.
    let is_ambiguous = number.contains('.') && number.len() == plain.len();
    let zeros =
        power.parse::<u32>().ok().and_then(|power| power.checked_sub(decimals.len() as u32));
    let (Ok(digits), Some(zeros), false) =
        (format!("{whole}{decimals}").parse::<u128>(), zeros, is_ambiguous)
    else {
        return Err("write a whole number, such as 1000000, 1_000_000, 1e6 or 1M".to_owned());
    };
    let value = 10u128.checked_pow(zeros).and_then(|scale| scale.checked_mul(digits));
    value
        .and_then(|value| value.try_into().ok())
        .ok_or_else(|| "this number is too large".to_owned())
}

pub(crate) fn positive(text: &str) -> Result<usize, String> {
    match count(text)? {
        0 => Err("it must be 1 or more".to_owned()),
        number => number.try_into().map_err(|_| "this number is too large".to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::count;

    #[test]
    fn counts_are_read_exactly() {
        for text in ["1000000", "1_000_000", "1e6", "1E+6", "1M", "1000k", "0.001G", "1.0e6"] {
            assert_eq!(count(text), Ok(1_000_000), "{text}");
        }
        assert_eq!(count("18446744073709551615"), Ok(u64::MAX));
        for text in ["", "-1", "1.5", "1.000", "1,000", "1.25e1", "1e-3", "1e20", "1e999", "many"] {
            assert!(count(text).is_err(), "{text}");
        }
    }
}
