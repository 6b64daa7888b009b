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
