//! Imports run one way: down the table of modules in `docs/architecture.md`, and never in a circle
//! between the parts of one module, apart from the names that its `mod.rs` exports.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

fn entries(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

/// A path and all that lies below it.
fn tree(path: &Path) -> Vec<PathBuf> {
    entries(path).iter().flat_map(|entry| tree(entry)).chain([path.to_owned()]).collect()
}

fn name(path: &Path) -> String {
    path.file_stem().unwrap().to_str().unwrap().to_owned()
}

/// The words that follow `prefix` in the code of a file or a folder, apart from tests and comments.
fn named_after(prefix: &str, path: &Path) -> BTreeSet<String> {
    let files =
        tree(path).into_iter().filter(|file| file.extension().is_some_and(|end| end == "rs"));
    let mut names = BTreeSet::new();
    for file in files {
        let text = std::fs::read_to_string(file).unwrap();
        let code = text.split("#[cfg(test)]").next().unwrap();
        for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
            for rest in line.split(prefix).skip(1) {
                let paths =
                    rest.strip_prefix('{').map_or(vec![rest], |list| list.split(", ").collect());
                names.extend(paths.iter().map(|path| {
                    path.chars()
                        .take_while(|&c| c.is_alphanumeric() || c == '_')
                        .collect::<String>()
                }));
            }
        }
    }
    names
}

#[test]
fn a_module_imports_only_those_below_it() {
    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/architecture.md");
    let manual = std::fs::read_to_string(manual).unwrap();
    let table = manual.split("| Module |").nth(1).unwrap().split("\n\n").next().unwrap();
    let cells = table.lines().skip(2).map(|line| line.split('|').nth(1).unwrap());
    let order: Vec<&str> = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    let place = |module: &str| {
        let found = order.iter().position(|&listed| listed == module);
        found.unwrap_or_else(|| panic!("no `{module}` in the table"))
    };
    for module in entries(SOURCE.as_ref()).iter().filter(|path| name(path) != "lib") {
        for used in named_after("crate::", module) {
            assert!(place(&used) >= place(&name(module)), "{} uses {used}", name(module));
        }
    }
}

#[test]
fn the_parts_of_a_module_form_no_circle() {
    let mut circles = Vec::new();
    for folder in tree(SOURCE.as_ref()).iter().filter(|path| path.is_dir()) {
        let module = folder.strip_prefix(SOURCE).unwrap().iter().map(|part| part.to_str().unwrap());
        let from_root = module.fold("crate::".to_owned(), |path, part| path + part + "::");
        let imports = |part: &PathBuf| {
            let own_file = if part.is_dir() { part.join("mod.rs") } else { part.clone() };
            (name(part), &named_after("super::", &own_file) | &named_after(&from_root, part))
        };
        let parts =
            entries(folder).into_iter().filter(|part| !["mod", "lib"].contains(&&*name(part)));
        let mut left: BTreeMap<String, BTreeSet<String>> =
            parts.map(|part| imports(&part)).collect();
        // Parts that import none of the others are taken away, until only circles are left.
        while let Some(free) = left
            .iter()
            .find(|(part, used)| used.iter().all(|used| used == *part || !left.contains_key(used)))
            .map(|(part, _)| part.clone())
        {
            left.remove(&free);
        }
        if !left.is_empty() {
            circles.push(format!("{}: {left:?}", folder.display()));
        }
    }
    assert!(circles.is_empty(), "{circles:#?}");
}
