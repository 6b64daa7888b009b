//! Imports run one way: down the table of modules in `docs/architecture.md`.

use std::path::{Path, PathBuf};

fn files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

#[test]
fn a_module_imports_only_those_below_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manual = std::fs::read_to_string(root.join("../../docs/architecture.md")).unwrap();
    let cells = manual
        .lines()
        .filter(|line| line.starts_with("| `"))
        .map(|line| line.split('|').nth(1).unwrap());
    let order: Vec<&str> = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    let place = |module: &str| {
        order
            .iter()
            .position(|&it| it == module)
            .unwrap_or_else(|| panic!("no `{module}` in the table"))
    };
    for file in files(&root.join("src")).iter().filter(|file| !file.ends_with("lib.rs")) {
        let module = Path::new(file.strip_prefix(root.join("src")).unwrap().iter().next().unwrap());
        let text = std::fs::read_to_string(file).unwrap();
        let code =
            text.split("#[cfg(test)]").next().unwrap().lines().filter(|line| !line.contains("///"));
        for path in code.flat_map(|line| line.split("crate::").skip(1)) {
            let used = path.split(|c: char| !c.is_alphabetic()).next().unwrap();
            assert!(
                place(used) >= place(module.file_stem().unwrap().to_str().unwrap()),
                "{} uses {used}",
                file.display()
            );
        }
    }
}
