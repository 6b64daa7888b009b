//! The ways in which editors and spreadsheets save one text or one table.

/// A text with each kind of line end and each mark round it, in UTF-8 and UTF-16.
pub(crate) fn as_unicode(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let windows = text.replace('\n', "\r\n");
    let utf16 =
        |text: String, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    vec![
        ("plain", text.into()),
        ("CRLF", windows.clone().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("no last line end", text.trim_end_matches('\n').into()),
        ("blank lines", format!("\n{}", text.replace('\n', "\n \n\n")).into()),
        ("byte-order mark", format!("\u{feff}{windows}").into()),
        ("Ctrl-Z", format!("{windows}\u{1a}").into()),
        ("UTF-16LE", utf16(format!("\u{feff}{windows}"), u16::to_le_bytes)),
        ("UTF-16BE", utf16(format!("\u{feff}{text}"), u16::to_be_bytes)),
    ]
}

/// A text in each form of Unicode, and in Windows-1252.
pub(crate) fn in_any_encoding(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let byte = |c: char| if c == '€' { 0x80 } else { u8::try_from(c).unwrap() };
    let mut forms = as_unicode(text);
    forms.push(("Windows-1252", text.chars().map(byte).collect()));
    forms
}

fn grouped(digits: &str, mark: &str) -> String {
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(mark)
}

/// A table of plain CSV with a header, as it is written in other countries and by other programs.
pub(crate) fn in_any_layout(csv: &str) -> Vec<(&'static str, String)> {
    let rows: Vec<Vec<&str>> = csv.lines().map(|line| line.split(',').collect()).collect();
    let written = |mark: &str, cell: &dyn Fn(&str) -> String| -> String {
        rows.iter()
            .map(|row| row.iter().map(|text| cell(text)).collect::<Vec<_>>().join(mark) + "\n")
            .collect()
    };
    let numbers = |mark: &str, number: &dyn Fn(&str) -> String| {
        written(mark, &|text| if text.parse::<u64>().is_ok() { number(text) } else { text.into() })
    };
    let empty = ",".repeat(rows[0].len() - 1);
    vec![
        ("commas", csv.to_owned()),
        ("tabs", csv.replace(',', "\t")),
        ("semicolons", csv.replace(',', ";")),
        ("a sep= line", format!("sep=;\n{}", csv.replace(',', ";"))),
        ("bars", csv.lines().map(|line| format!("| {} |\n", line.replace(',', " | "))).collect()),
        ("quotes", written(", ", &|text| format!("\"{text}\""))),
        (
            "non-breaking spaces",
            written(",", &|text| format!("\u{a0}{}\u{a0}", text.replace(' ', "\u{a0}"))),
        ),
        ("trailing commas", csv.replace('\n', ",,\n")),
        ("empty rows", csv.replace('\n', &format!("\n{empty}\n"))),
        ("decimal points", numbers(",", &|digits| format!("{digits}.0"))),
        ("decimal commas", numbers(";", &|digits| format!("{},00", grouped(digits, ".")))),
        ("thousands with commas", numbers(",", &|digits| format!("\"{}\"", grouped(digits, ",")))),
        ("thousands with points", numbers(";", &|digits| grouped(digits, "."))),
        ("thousands with spaces", numbers("\t", &|digits| grouped(digits, "\u{a0}"))),
        ("thousands with apostrophes", numbers(";", &|digits| grouped(digits, "'"))),
        ("a title", format!("Mine: the 12\" edition; by name, with 2 dice{empty}\n\n{csv}")),
        ("a total", format!("{csv}Total{empty}12345\n")),
        ("a comment", format!("# draft\n{csv}# the end\n")),
        ("capitals", csv.to_uppercase()),
    ]
}

/// Checks that each layout of a table in each encoding reads as `expected`.
pub(crate) fn assert_every_form<T: PartialEq + std::fmt::Debug>(
    csv: &str,
    read: impl Fn(&[u8]) -> brownopoly::Result<T>,
    expected: &T,
) {
    for (layout, text) in in_any_layout(csv) {
        for (encoding, bytes) in in_any_encoding(&text) {
            let found =
                read(&bytes).unwrap_or_else(|error| panic!("{layout}, {encoding}: {error}"));
            assert_eq!(&found, expected, "{layout}, {encoding}");
        }
    }
}
