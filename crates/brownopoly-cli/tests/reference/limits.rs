//! The limits, from their constants.

use syn::{BinOp, Expr, ItemConst, Lit};

use crate::markdown::{heading, number, table};
use crate::source::library_file;

const INTRODUCTION: &str = "\
# Limits

Past one of these a command stops with a message and exit status 2, unless its row says otherwise. They
are set so that a command fits in 2 GB of memory. The [glossary](../how-it-works/glossary.md#the-answers)
explains *chain*, *state* and *transition*.
";

/// Limits of the request layer: the file, the constant and its meaning.
const ELSEWHERE: &[(&str, &str, &str)] = &[(
    "../../brownopoly-app/src/commands/compare.rs",
    "MAX_SWEPT_MILLIONS_OF_SQUARES",
    "Millions of squares in all the boards of a sweep.",
)];

pub(crate) fn page() -> String {
    let mut page = INTRODUCTION.to_owned();
    let text = library_file("limits.rs");
    let mut sections = text.split("\n// # ");
    assert!(!sections.next().unwrap().contains("const "), "a limit stands under no heading");
    for section in sections {
        let (title, constants) = section.split_once('\n').unwrap();
        let (mut rows, mut doc) = (Vec::new(), Vec::new());
        for line in constants.lines() {
            if let Some(words) = line.strip_prefix("/// ") {
                doc.push(words);
            } else if let Ok(constant) = syn::parse_str::<ItemConst>(line) {
                assert!(!doc.is_empty(), "{line} needs a doc comment");
                rows.push([size(&text, &constant.ident.to_string()), doc.join(" ")]);
                doc.clear();
            } else {
                assert!(line.is_empty() || line.starts_with("//"), "this is no limit: {line}");
            }
        }
        page += &(heading(2, title) + &table(["At most", "Of what"], rows));
    }
    let row = |&(file, name, meaning): &(&str, &str, &str)| {
        [size(&library_file(file), name), meaning.to_owned()]
    };
    page + &heading(2, "Requests") + &table(["At most", "Of what"], ELSEWHERE.iter().map(row))
}

fn size(file: &str, name: &str) -> String {
    match value(file, name) {
        count if !name.ends_with("_BYTES") => number(count),
        bytes if bytes % (1 << 20) == 0 => format!("{} MB", bytes >> 20),
        bytes => format!("{} MB", bytes / 1_000_000),
    }
}

fn value(file: &str, name: &str) -> i128 {
    let line = file.lines().find(|line| line.contains(&format!("const {name}:")));
    let line = line.unwrap_or_else(|| panic!("the limit {name} has moved"));
    evaluated(file, &syn::parse_str::<ItemConst>(line).unwrap().expr).expect(line)
}

fn evaluated(file: &str, expression: &Expr) -> Option<i128> {
    match expression {
        Expr::Lit(literal) => match &literal.lit {
            Lit::Int(whole) => whole.base10_parse().ok(),
            Lit::Float(float) => {
                float.base10_parse().ok().filter(|it: &f64| it.fract() == 0.0).map(|it| it as i128)
            }
            _ => None,
        },
        Expr::Path(other) => Some(value(file, &other.path.get_ident()?.to_string())),
        Expr::Binary(sum) => {
            let (left, right) = (evaluated(file, &sum.left)?, evaluated(file, &sum.right)?);
            match sum.op {
                BinOp::Mul(_) => Some(left * right),
                BinOp::Shl(_) => Some(left << right),
                _ => None,
            }
        }
        _ => None,
    }
}
