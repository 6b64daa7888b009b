//! A full disk or a signal leaves an existing file whole, and no draft beside it.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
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
            assert_eq!(signalled(folder, ":", line, &["INT"]).code(), Some(130), "{line}");
        });
    }
}

/// Runs a command that writes `old.out`, and sends it signals once it has its draft.
fn signalled(folder: &Path, setup: &str, line: &str, signals: &[&str]) -> ExitStatus {
    let mut command = limited(folder, setup, &format!("{line} old.out"));
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let has_draft = |_: &u32| {
        std::thread::sleep(Duration::from_millis(10));
        folder.read_dir().unwrap().count() > 1
    };
    assert!((0..6000).find(has_draft).is_some(), "{line}");
    for signal in signals {
        let kill = format!("kill -{signal} {}", child.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
    }
    let _input = child.stdin.take();
    child.wait().unwrap()
}

#[test]
fn termination_and_hangup() {
    let line = "play classic --games 1e9 --log";
    with_an_old_file(|folder| {
        assert_eq!(signalled(folder, ":", line, &["TERM"]).signal(), Some(15))
    });
    // If the tests run under `nohup`, only the second signal counts.
    with_an_old_file(|folder| {
        assert!(signalled(folder, ":", line, &["HUP", "TERM"]).signal().is_some())
    });
    with_an_old_file(|folder| {
        assert_eq!(signalled(folder, "trap '' HUP", line, &["HUP", "TERM"]).signal(), Some(15));
    });
}

#[test]
fn a_device_is_written_through_and_a_folder_is_refused() {
    with_an_old_file(|folder| {
        let run = |line: &str| Ran::from(limited(folder, ":", line).output().unwrap());
        assert_eq!(run("rules show euler84 -o /dev/stdout").out, run("rules show euler84").out);
        assert!(run("board classic -o /dev/stdout").out.starts_with("<svg"));
        assert_eq!(run("play classic --games 2 --log /dev/null --report /dev/null").code, 0);
        let ran = run("board classic -o nodir/");
        assert!(ran.code == 2 && ran.err.contains("not of a folder"), "{}", ran.err);
    });
}

#[test]
fn a_report_that_cannot_be_written_does_not_cost_the_result() {
    let line = "play classic --games 9 --report /dev/full";
    let ran = Ran::from(limited(Path::new("."), ":", line).output().unwrap());
    assert!(ran.code == 2 && ran.out.contains("9 games"), "{}{}", ran.out, ran.err);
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

#[test]
fn csv_has_a_byte_order_mark_only_in_a_file_that_needs_one_for_excel() {
    let folder = tempfile::tempdir().unwrap();
    let written = |name: &str, line: &str| {
        let rules = format!("dice = '1d2'\nsquares = [{{}}, {{ name = '{name}' }}, {{}}]");
        std::fs::write(folder.path().join("r.toml"), rules).unwrap();
        assert!(limited(folder.path(), "rm -f out.csv", line).output().unwrap().status.success());
        std::fs::read_to_string(folder.path().join("out.csv")).unwrap()
    };
    for (line, to_file) in [
        ("odds r.toml --format csv", ">"),
        ("export r.toml --to csv", "-o"),
        ("export r.toml --to csv", ">"),
    ] {
        let piped = written("Café", &format!("{line} | cat > out.csv"));
        assert!(piped.contains("Café") && !piped.starts_with('\u{feff}'));
        let line = format!("{line} {to_file} out.csv");
        assert_eq!(written("Café", &line), format!("\u{feff}{piped}"), "{line}");
        assert_eq!(written("Cafe", &line), piped.replace('é', "e"), "{line}");
    }
    written("Café", "odds r.toml --format csv > out.csv");
    assert!(
        limited(folder.path(), ":", "diagnose out.csv --rules r.toml --exact")
            .output()
            .unwrap()
            .status
            .success()
    );
}
