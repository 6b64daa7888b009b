//! A full disk or Ctrl-C leaves an existing file whole, and no draft beside it.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::{Ran, limited};

fn with_an_old_file(test: impl FnOnce(&Path)) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("old.out"), "old").unwrap();
    test(folder.path());
    assert_eq!(std::fs::read_to_string(folder.path().join("old.out")).unwrap(), "old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_full_disk() {
    let sheet =
        concat!("rules import ", env!("CARGO_MANIFEST_DIR"), "/../../examples/lagoon/board.csv -o");
    let lines = [
        sheet,
        "board classic -o",
        "generate -o",
        "export classic --to prism -o",
        "report euler84 -o",
        "play classic --games 9 --log",
        "play classic --games 9 --report",
        "simulate euler84 --rolls 1k --report",
    ];
    for line in lines {
        with_an_old_file(|folder| {
            // Past this size a write fails, as it does on a full disk.
            let mut command =
                limited(folder, "trap '' XFSZ; ulimit -f 1", &format!("{line} old.out"));
            let ran = Ran::from(command.output().unwrap());
            assert!(ran.code == 2 && ran.err.contains("cannot write"), "{line}: {}", ran.err);
        });
    }
    let ran = Ran::from(limited(Path::new("."), ":", "odds euler84 > /dev/full").output().unwrap());
    assert!(ran.code == 2 && ran.err.contains("No space left"), "{}", ran.err);
}

#[test]
fn ctrl_c() {
    let lines = [
        "play classic --games 1e9 --log",
        "simulate euler84 --rolls 1e14 --report",
        "report euler84 --set size=300000 -o",
        "diagnose - --report",
    ];
    for line in lines {
        with_an_old_file(|folder| {
            let mut command = limited(folder, ":", &format!("{line} old.out"));
            let mut child = command
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap();
            let has_draft = |_: &u32| {
                std::thread::sleep(Duration::from_millis(10));
                folder.read_dir().unwrap().count() > 1
            };
            assert!((0..6000).find(has_draft).is_some(), "{line}");
            Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
            let _input = child.stdin.take();
            assert_eq!(child.wait().unwrap().code(), Some(130), "{line}");
        });
    }
}

#[test]
fn no_file_that_a_command_reads_is_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("a,b.csv", "name\nGo"),
        ("base.toml", "extends = 'classic'"),
        ("mine.toml", "extends = 'base.toml'"),
        ("bot.toml", "trade = true"),
    ];
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let run = |line: &str| {
        Ran::from(limited(folder.path(), "ln -sf base.toml link", line).output().unwrap())
    };
    let lines = [
        "rules import a,b.csv -o./a,b.csv",
        "rules import - -o a,b.csv < a,b.csv",
        "rules show mine.toml -o base.toml",
        "board mine.toml -o link",
        "diagnose a,b.csv --report a,b.csv",
        "play classic --players bot.toml,trader --log bot.toml",
    ];
    for line in lines {
        let ran = run(line);
        assert!(
            ran.code == 2 && ran.err.contains("reads or writes that file"),
            "{line}: {}",
            ran.err
        );
    }
    for (name, text) in files {
        assert_eq!(std::fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
    // A preset is no file, and each of these can replace the last one's output.
    for line in [
        "board classic",
        "export classic --to prism",
        "generate --rules classic",
        "rules show classic",
    ] {
        assert_eq!(run(&format!("{line} -o classic")).code, 0, "{line}");
    }
}
