//! Reads types and their doc comments from the library's source, since no running program has them.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use syn::{Attribute, Expr, ExprLit, Fields, Item, Lit, Meta, Type, Visibility};

use crate::ROOT;

/// A public type that derives `Serialize`.
pub(crate) struct Definition {
    pub(crate) name: String,
    pub(crate) doc: String,
    /// Those of a struct.
    pub(crate) fields: Vec<Field>,
    /// Those of an enum.
    pub(crate) variants: Vec<Variant>,
}

pub(crate) struct Field {
    pub(crate) name: String,
    pub(crate) doc: String,
    /// Its type, without any `Option`, `Box` or `Vec` round it.
    pub(crate) holds: String,
    pub(crate) is_list: bool,
    pub(crate) is_public: bool,
    pub(crate) is_flattened: bool,
    pub(crate) may_be_absent: bool,
}

pub(crate) struct Variant {
    /// As Rust spells it.
    pub(crate) name: String,
    pub(crate) doc: String,
    pub(crate) fields: Vec<Field>,
}

static DEFINITIONS: LazyLock<Vec<Definition>> = LazyLock::new(|| {
    let files = files_under(&Path::new(ROOT).join("crates/brownopoly/src"), "rs");
    let texts = files.iter().map(|file| fs::read_to_string(file).unwrap());
    let parsed = texts.filter(|text| text.contains("Serialize")).map(|text| syn::parse_file(&text));
    parsed.flat_map(|file| file.unwrap().items).filter_map(definition).collect()
});

pub(crate) fn find(name: &str) -> Option<&'static Definition> {
    let mut found = DEFINITIONS.iter().filter(|definition| definition.name == name);
    let first = found.next();
    assert!(found.next().is_none(), "two public types that serialize are called {name}");
    first
}

pub(crate) fn get(name: &str) -> &'static Definition {
    find(name).unwrap_or_else(|| panic!("no public type that serializes is called {name}"))
}

/// The text of a file under `crates/brownopoly/src`.
pub(crate) fn library_file(name: &str) -> String {
    let path = format!("{ROOT}/crates/brownopoly/src/{name}");
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"))
}

pub(crate) fn files_under(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files.extend(files_under(&path, extension));
        } else if path.extension().is_some_and(|it| it == extension) {
            files.push(path);
        }
    }
    files
}

/// A variant's name as JSON and Python spell it.
pub(crate) fn snake_case(name: &str) -> String {
    let spaced = name.chars().flat_map(|c| c.is_uppercase().then_some('_').into_iter().chain([c]));
    spaced.skip(1).collect::<String>().to_lowercase()
}

fn definition(item: Item) -> Option<Definition> {
    let (attrs, vis, name, fields, variants) = match item {
        Item::Struct(it) => (it.attrs, it.vis, it.ident, fields(&it.fields), Vec::new()),
        Item::Enum(it) => {
            let variant = |it: &syn::Variant| Variant {
                name: it.ident.to_string(),
                doc: doc(&it.attrs),
                fields: fields(&it.fields),
            };
            (it.attrs, it.vis, it.ident, Vec::new(), it.variants.iter().map(variant).collect())
        }
        _ => return None,
    };
    (matches!(vis, Visibility::Public(_)) && says(&attrs, "derive", "Serialize"))
        .then(|| Definition { name: name.to_string(), doc: doc(&attrs), fields, variants })
}

fn fields(fields: &Fields) -> Vec<Field> {
    let field = |field: &syn::Field| {
        let (holds, is_list) = unwrapped(&field.ty);
        Field {
            name: field.ident.as_ref().map(ToString::to_string).unwrap_or_default(),
            doc: doc(&field.attrs),
            holds,
            is_list,
            is_public: matches!(field.vis, Visibility::Public(_)),
            is_flattened: field.ident.is_none() || says(&field.attrs, "serde", "flatten"),
            may_be_absent: says(&field.attrs, "serde", "skip_serializing_if"),
        }
    };
    fields.iter().filter(|it| !says(&it.attrs, "serde", "skip")).map(field).collect()
}

/// The name of the innermost type, and whether there is a list of them.
fn unwrapped(outer: &Type) -> (String, bool) {
    let last = match outer {
        Type::Path(path) => path.path.segments.last().unwrap(),
        Type::Array(array) => return (unwrapped(&array.elem).0, true),
        _ => return (String::new(), false),
    };
    if let syn::PathArguments::AngleBracketed(arguments) = &last.arguments
        && let Some(syn::GenericArgument::Type(inner)) = arguments.args.first()
    {
        let (name, is_list) = unwrapped(inner);
        return (name, is_list || last.ident == "Vec");
    }
    (last.ident.to_string(), false)
}

/// Whether an attribute such as `#[serde(…)]` has this word in it.
fn says(attrs: &[Attribute], attribute: &str, word: &str) -> bool {
    let lists = attrs.iter().filter_map(|attr| attr.meta.require_list().ok());
    lists.filter(|list| list.path.is_ident(attribute)).any(|list| {
        let text = list.tokens.to_string();
        text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|it| it == word)
    })
}

/// The first paragraph of a doc comment, without its links to other Rust items.
fn doc(attrs: &[Attribute]) -> String {
    let lines = attrs.iter().filter_map(|attr| match &attr.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => string(&pair.value),
        _ => None,
    });
    let text: String = lines.take_while(|line| !line.is_empty()).collect();
    let mut plain = String::new();
    let mut rest = text.trim();
    while let Some((before, link)) = rest.split_once('[') {
        let (words, after) = link.split_once(']').unwrap();
        plain.extend([before, words]);
        rest = after.strip_prefix('(').map_or(after, |target| target.split_once(')').unwrap().1);
    }
    plain + rest
}

pub(crate) fn string(expression: &Expr) -> Option<String> {
    match expression {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    }
}
