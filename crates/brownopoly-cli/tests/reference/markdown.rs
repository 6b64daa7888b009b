//! The few pieces of Markdown that the pages are made of.

pub(crate) fn heading(level: usize, title: &str) -> String {
    format!("\n{} {title}\n", "#".repeat(level))
}

pub(crate) fn paragraph(text: &str) -> String {
    format!("\n{text}\n")
}

pub(crate) fn table<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let line = |cells: [String; N]| {
        let cells = cells.map(|cell| cell.replace('|', "\\|").replace("\n\n", "<br>"));
        format!("| {} |\n", cells.join(" | "))
    };
    let body: String = rows.into_iter().map(line).collect();
    format!("\n{}{}{body}", line(header.map(String::from)), line(header.map(|_| "---".into())))
}

pub(crate) fn code(text: &str) -> String {
    format!("`{text}`")
}

/// The anchor that GitHub gives to a heading.
pub(crate) fn anchor(title: &str) -> String {
    let is_kept = |c: &char| c.is_alphanumeric() || " -_".contains(*c);
    title.chars().filter(is_kept).collect::<String>().to_lowercase().replace(' ', "-")
}

/// A link to a heading on the same page.
pub(crate) fn link(title: &str) -> String {
    format!("[{title}](#{})", anchor(title))
}

/// A phrase with a capital letter and a full stop.
pub(crate) fn sentence(phrase: &str) -> String {
    let mut letters = phrase.trim_end_matches('.').chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// A number with commas between its thousands, or as a power if it is too long to read so.
pub(crate) fn number(value: i128) -> String {
    let digits = value.to_string();
    let leading = digits.trim_end_matches('0');
    if value >= 1_000_000_000 && leading.len() == 1 {
        let factor = if leading == "1" { String::new() } else { format!("{leading} × ") };
        return format!("{factor}10<sup>{}</sup>", digits.len() - 1);
    }
    if value >= 1 << 40 && value.count_ones() == 1 {
        return format!("2<sup>{}</sup>", value.ilog2());
    }
    grouped(value)
}

fn grouped(value: i128) -> String {
    match value {
        ..1000 => value.to_string(),
        _ => format!("{},{:03}", grouped(value / 1000), value % 1000),
    }
}
